"""Find what relates the samples: columns, parts of names, and groups that only the values show.

A candidate becomes a factor if it explains more of the expression than chance would, beyond those already taken.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import combinations

import numpy as np
from scipy.special import betainc

from regloom.core.arrays import Floats, Ints
from regloom.core.errors import InputError
from regloom.core.problem import Design, Factor, Problem, standardise
from regloom.io.tables import Columns, Names
from regloom.prepare.clusters import FEWEST_GENES, bimodal_split, compact_groups, separate_groups, tight_groups
from regloom.prepare.columns import column_roles, has_groups, label_codes, measurements
from regloom.prepare.counts import SAMPLES_FOR_OWN_TREND
from regloom.prepare.matrix import Matrix
from regloom.prepare.sample_names import name_parts, namings
from regloom.prepare.sample_table import heading_of
from regloom.prepare.settings import Preparation
from regloom.stats.design import (
    MANY_GROUPS,
    groups_of,
    has_units,
    indicators,
    levels_of,
    n_levels,
    nested,
    outside,
    same_groups,
    standardised_residuals,
    usual_knots,
    without_missing,
)
from regloom.stats.design import codes as combined_codes
from regloom.stats.fdr import benjamini_hochberg
from regloom.stats.projection import Projection

_PROBE_GENES = 1000
"""The most variable ones, on which candidates are tested."""
_TESTED_SAMPLES = 3000
"""More add only time to a test that such numbers already decide."""
_LEVEL = 0.005
"""Of a candidate's test. It is low because many candidates are tried."""
_MOST_COMBINED = 5
"""Factors whose pairs are tried as interactions."""
_ROUNDS = 4
"""Groupings without a label that are sought, each in what the ones before it leave."""
_FEW_VALUES = 12
"""So few different numbers more often label groups, such as plates, than measure something."""
_FINEST_TREND = 17
"""Knots of a curve. Each step halves their spacing: 3, 5, 9, 17."""
_PERTURBED = ("deleted_genes", "overexpressed_genes")
_FEWEST_DIMENSIONS = 8
"""With fewer left, what was removed shapes the samples' distances more than the data does."""


def with_factors(problem: Problem, matrix: Matrix, settings: Preparation, *, shallow: bool) -> Problem:
    """The problem with its design's factors: those that the data bears out, or else those that the user names.

    `shallow` says that most values are a few counts or none, as in cells.
    """
    design, columns, automatic = problem.design, matrix.columns, settings.related_by == "auto"
    wanted = () if isinstance(settings.related_by, str) else settings.related_by
    search = _Search(_probe(problem))
    search.factors += [_named_factor(columns, name) for name in wanted if name not in ("names", "data")]
    if design.removed_batch is not None and settings.remove_batch:
        search.factors.append(Factor(heading_of(columns, settings.remove_batch, "remove"), design.removed_batch))
    candidates: list[Factor] = []
    if automatic:
        candidates += _column_factors(columns, design)
    if automatic or "names" in wanted:
        candidates += _name_factors(matrix.samples, columns, design)
    candidates = list(_beyond_time(candidates, design))
    search.consider([*candidates, *_finer_trends([*search.factors, *candidates])])
    if automatic:
        search.consider(_interactions(search.factors))
    if (automatic or "data" in wanted) and problem.n_genes >= FEWEST_GENES:
        search.add_unlabelled(design)
    if matrix.depths is not None and (automatic or (shallow and wanted)):
        search.add_depth(np.log(matrix.depths), shallow=shallow)
    return replace(problem, design=replace(design, factors=tuple(search.factors)))


def _probe(problem: Problem) -> Floats:
    """The most variable genes, most variable first and centred. The top fiftieth is scaled down, so that none rules."""
    variance = problem.moments.variances
    chosen = np.argsort(-variance, kind="stable")[:_PROBE_GENES]
    probe = without_missing(problem)[chosen]
    probe *= np.sqrt(np.minimum(variance[chosen] / np.quantile(variance[chosen], 0.98), 1))[:, None]
    return probe


def _named_factor(columns: Columns, name: str) -> Factor:
    heading = heading_of(columns, name, "relate the samples by")
    codes, values = label_codes(columns[heading]), measurements(columns[heading])
    if values is not None and n_levels(codes) > len(codes) / 2:
        return Factor(heading, 0 * codes, values=values)
    if not has_groups(codes):
        raise InputError(f"The column '{heading}' cannot relate the samples, since it does not put them in groups.")
    return Factor(heading, codes)


def _column_factors(columns: Columns, design: Design) -> Iterator[Factor]:
    """A column of numbers may be a measurement, such as age, or number the groups, such as plates.

    The condition comes after other labels, so that a column from which it was made keeps its own heading.
    """
    roles = column_roles(columns)
    perturbed = [label_codes(columns[name]) for name in _PERTURBED if name in columns]
    if any(codes.max() >= 0 for codes in perturbed):
        strains = design.group if "condition" in columns else combined_codes(*perturbed)
        name = "condition with perturbed genes" if "condition" in columns else "perturbed genes"
        yield Factor(name, np.where(design.series < 0, strains, -1))
        columns = {name: cells for name, cells in columns.items() if name not in (*_PERTURBED, "condition")}
    for name, cells in sorted(
        columns.items(), key=lambda item: (roles[item[0]] == "text", item[0] == "condition", item[0])
    ):
        codes, values = label_codes(cells), measurements(cells)
        if name in ("time", "series", "condition", "perturbation_on"):
            codes, values = np.where(design.series < 0, codes, -1), None
        if values is not None and n_levels(codes) > min(_FEW_VALUES, len(codes) / 4):
            yield Factor(name, 0 * codes, values=values)
        if values is None or n_levels(codes) <= len(codes) / 2:
            yield Factor(name, codes)


def _name_factors(samples: Names, columns: Columns, design: Design) -> Iterator[Factor]:
    """The labels of a column with many groups have parts too: a condition may name a cell line and a drug."""
    named = namings(samples, columns)
    if len(set(columns.get("condition", ()))) >= MANY_GROUPS:
        named.append(columns["condition"])
    timed = design.series >= 0
    for labels in dict.fromkeys(part for names in named for part in name_parts(names)):
        numbers = {"": -1}
        codes = np.array([numbers.setdefault(label.casefold(), len(numbers) - 1) for label in labels])
        # In time courses, names add only what tells replicates apart, such as the day on which each was made.
        if n_levels(codes) <= len(codes) * 0.9 and not (timed.all() and nested(design.group, codes)):
            yield Factor("names", codes if timed.all() else np.where(timed, -1, codes), "names")


def _beyond_time(candidates: Iterable[Factor], design: Design) -> Iterator[Factor]:
    """Without those that hold no groups, or restate the times, which shape the null and are never removed."""
    times = np.unique(np.nan_to_num(design.time, nan=-np.inf), return_inverse=True)[1]
    for factor in candidates:
        codes = factor.codes if factor.values is None else np.unique(factor.values, return_inverse=True)[1]
        restates = design.n_transitions and has_groups(codes) and nested(codes, times)
        if (factor.values is not None or has_groups(factor.codes)) and not restates:
            yield factor


def _finer_trends(factors: Iterable[Factor]) -> Iterator[Factor]:
    """A response to dose may be a step or a pulse, which takes more knots than a trend with age."""
    for factor in factors:
        if factor.values is not None:
            knots = usual_knots(n_known := int(np.isfinite(factor.values).sum()))
            while (knots := 2 * knots - 1) <= min(n_known / 4, _FINEST_TREND):
                yield replace(factor, knots=knots)


def _interactions(factors: Sequence[Factor]) -> Iterator[Factor]:
    """A treatment may act in one cell type only."""
    grouping = [factor for factor in factors if factor.values is None and factor.origin == "column"]
    for first, second in combinations(grouping[:_MOST_COMBINED], 2):
        codes = combined_codes(first.codes, second.codes)
        # Two ways of naming the same cell types share few of their possible combinations.
        if n_levels(first.codes) * n_levels(second.codes) / 2 < codes.max() < len(codes) / 2:
            yield Factor(f"{first.name} with {second.name}", codes, independent=has_units(first) or has_units(second))


class _Search:
    """Forward selection of factors, on the most variable genes."""

    def __init__(self, probe: Floats) -> None:
        self.factors: list[Factor] = []
        self._probe = probe
        self._tested = np.sort(np.random.default_rng(0).permutation(probe.shape[1])[:_TESTED_SAMPLES])
        self._profiles = standardise(probe.take(self._tested, axis=1))

    def consider(self, candidates: Iterable[Factor]) -> None:
        """Coarse factors go first, so that a finer one cannot hide them. A weak one may show only beside a strong."""
        waiting = sorted(candidates, key=_turn)
        rest = self._residuals(self.factors) if waiting else None
        for _ in range(2):
            before = len(waiting)
            for factor in list(waiting):
                left = self._residuals([*self.factors, factor])
                if rest is not None and _explains(rest, left):
                    self.factors = [*(other for other in self.factors if not _replaces(factor, other)), factor]
                    rest, waiting = left, [other for other in waiting if other is not factor]
            if len(waiting) == before:
                break

    def _residuals(self, factors: Sequence[Factor]) -> tuple[Floats, int]:
        projection = Projection([factor.take(self._tested) for factor in factors], len(self._tested))
        return projection(self._profiles), projection.degrees_of_freedom

    def add_depth(self, depths: Floats, *, shallow: bool) -> None:
        """Where groups differ in depth, the trend that was removed over all samples is not the one within them.

        In shallow data, depth also decides which genes are seen at all, which no correction of the values undoes.
        """
        overall = Factor("depth", np.zeros(len(depths), dtype=np.int64), "data", depths)
        most = min(_FEW_VALUES, len(depths) // 50)
        few = [factor.codes for factor in self.factors if factor.values is None and n_levels(factor.codes) <= most]
        if self.factors and len(depths) >= SAMPLES_FOR_OWN_TREND:
            self.consider([replace(overall, codes=codes) for codes in few] or [overall])
        if shallow and np.ptp(depths) > 0 and not any(factor.values is depths for factor in self.factors):
            self.factors.append(overall)

    def add_unlabelled(self, design: Design) -> None:
        """Look for gaps in what the factors leave, and among the means of many groups, until none is left.

        In time courses a gap may be a response, so there only replicates are compared, and the means of whole series.
        """
        timed = design.series >= 0
        times = [Factor("time", design.group)] if timed.mean() >= 0.5 else []
        series = [Factor("series", design.series)] if timed.all() else []
        for _ in range(_ROUNDS):
            known = [levels_of(factor) for factor in self.factors]
            new = (
                codes
                for codes in self._unlabelled(times, series)
                if not any(same_groups(codes, other) for other in known)
            )
            if (codes := next(new, None)) is None:
                return
            self.factors.append(Factor("data", codes, "data", independent=not self._few_kinds(codes)))

    def _few_kinds(self, codes: Ints) -> bool:
        """Whether many groups differ in only a few directions, as when six plates cross four treatments."""
        units, n_genes = groups_of(codes), len(self._probe)
        sizes = np.bincount(units)
        if not MANY_GROUPS <= len(sizes) <= min(len(units) / 2, n_genes):
            return False
        sums = self._probe @ indicators(units) / np.sqrt(sizes)
        noise = (np.square(self._probe).sum() - np.square(sums).sum()) / (len(units) - len(sizes))
        # Marchenko and Pastur's bound on the eigenvalues of noise.
        directions = np.sum(np.linalg.eigvalsh(sums.T @ sums) > noise * (1 + np.sqrt(len(sizes) / n_genes)) ** 2)
        return bool(directions < min(len(sizes) / 2, MANY_GROUPS))

    def _unlabelled(self, times: list[Factor], series: list[Factor]) -> Iterator[Ints]:
        n_samples = self._probe.shape[1]
        projection = Projection([*times, *self.factors], n_samples)
        if projection.degrees_of_freedom >= _FEWEST_DIMENSIONS or not (self.factors or times):
            residuals = projection(self._probe)
            if len(projection.varying) < n_samples:
                residuals = residuals.take(projection.varying, axis=1)
            if (found := _gaps(residuals, projection.degrees_of_freedom)) is not None:
                codes = np.full(n_samples, -1)
                codes[projection.varying] = found
                yield codes
        for factor in filter(has_units, series if times else self.factors):
            units, coarser = levels_of(factor), outside(factor, self.factors)
            rest = Projection(coarser, n_samples)
            means = (rest(self._probe) @ indicators(units) / np.bincount(units)).astype(np.float32)
            degrees_of_freedom = rest.degrees_of_freedom - Projection([*coarser, factor], n_samples).degrees_of_freedom
            if degrees_of_freedom >= _FEWEST_DIMENSIONS and (found := _gaps(means, degrees_of_freedom)) is not None:
                yield found[units]


def _gaps(values: Floats, degrees_of_freedom: int) -> Ints | None:
    # Exact copies of a sample leave only rounding error, in which groups would be found.
    if np.einsum("ij,ij->", values, values) < 1e-9 * values.size:
        return None
    if (found := tight_groups(values)) is not None:
        return groups_of(found)
    independent = (degrees_of_freedom + 1) / values.shape[1]
    tried = (find(values, independent) for find in (compact_groups, separate_groups, bimodal_split))
    return next((codes for codes in tried if codes is not None), None)


def _turn(factor: Factor) -> tuple[bool, bool, int]:
    """Among few groups and among many, the user's own columns go before parts of names."""
    return n_levels(factor.codes) >= MANY_GROUPS, factor.origin == "names", n_levels(factor.codes)


def _replaces(new: Factor, old: Factor) -> bool:
    """Numbers that turn out to label groups are no measurement, and a finer trend takes in a coarser one."""
    return new.name == old.name and old.values is not None and (new.values is None or new.knots > old.knots)


def _explains(before: tuple[Floats, int], after: tuple[Floats, int]) -> bool:
    """Whether a factor lowers the residuals beyond chance, in two genes or on average.

    By chance, the share of a gene's variance left in d of d + k dimensions is Beta(d / 2, k / 2). The average has both
    multiplied by the number of independent genes, 1 / (mean r^2 - 1 / d), as in Huynh and Feldt's correction.
    """
    (old, old_degrees_of_freedom), (new, degrees_of_freedom) = before, after
    if not 0 < degrees_of_freedom < old_degrees_of_freedom:
        return False
    old_squares, squares = (np.einsum("ij,ij->i", rows, rows, dtype=np.float64) for rows in (old, new))
    varying = old_squares > 1e-6 * old.shape[1]
    if varying.sum() < 2:
        return False
    left = np.minimum(squares[varying] / old_squares[varying], 1)
    shape = np.array([degrees_of_freedom, old_degrees_of_freedom - degrees_of_freedom]) / 2
    if np.sum(benjamini_hochberg(betainc(*shape, left), len(left)) <= _LEVEL) >= 2:
        return True
    some = standardised_residuals(new[varying][:: 1 + len(left) // 200])
    correlations = (some @ some.T / some.shape[1])[np.triu_indices(len(some), 1)]
    shared = max(float(np.mean(np.square(correlations))) - 1 / degrees_of_freedom, 0)
    return bool(betainc(*shape / (shared + 1 / len(left)), left.mean()) <= _LEVEL)
