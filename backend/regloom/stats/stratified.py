"""Select an edge only on evidence that the study's design cannot explain.

A method tests its edges as if no factor related the samples. Each is then tested again in the strata of the design, as
in the analysis of variance of a split plot:

    within groups    the residuals from all factors
    across groups    for each factor, its groups' means, without the coarser and the crossed factors
    within times     in a time course with replicates, the residuals from the times too, tested alone

In a stratum of d dimensions, the correlation of unrelated genes has a t test with d - 1 degrees of freedom. One more
test pools the strata by Stouffer's method with weights sqrt(d), and the least p-value is corrected by Bonferroni's.
A factor with few groups enters only the pooled test, and with no larger a correlation than holds within them.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from scipy.special import ndtr

from regloom.core.arrays import Bools, Floats, Ints, Rows
from regloom.core.context import Context, blocks, row_blocks, spaced
from regloom.core.network import Edges
from regloom.core.problem import Design, Factor, Problem, standardise
from regloom.stats.design import (
    factors_of,
    has_units,
    indicators,
    levels_of,
    missing_as,
    n_levels,
    outside,
    same_groups,
    standardised_residuals,
    with_missing,
)
from regloom.stats.effective_samples import EffectiveSamples, loud_samples
from regloom.stats.fdr import benjamini_hochberg
from regloom.stats.pairs import count_pairs, map_by_target, pair_correlations, pair_products
from regloom.stats.projection import Projection, SparseProduct

BETWEEN_GROUPS_MEANING = (
    "The genes go together over all samples, but only through differences between groups, such as cell types, donors "
    "or batches. That may be real, and the edge keeps its rank, but it is not selected."
)
_FEWEST_DIMENSIONS = 3
"""A stratum with fewer leaves its t test a single degree of freedom, or none."""
_ANY_EDGE_MARGIN = 10
"""Nothing is selected unless the best edge passes by this factor. See `allow_for_design`."""
_FEWEST_REPLICATES = 8
"""The degrees of freedom within times that are worth a test of their own, which the others pay for by Bonferroni."""
_PROBES = 200
"""Unrelated genes on which the degrees of freedom are measured. Their 19,900 pairs are ample."""
_LARGE_GROUP = 20
"""Samples enough to measure a gene's variance in a group."""
_PROBED_VALUES, _FEWEST_PROBED_ROWS = 2**20, 256
"""Of a larger matrix, evenly spaced rows tell which samples are loud."""


@dataclass(frozen=True)
class _Stratum:
    projection: Projection
    units: Ints | None
    """(n_samples,) the groups whose means are taken, or None to keep the samples."""
    samples: Ints
    """A sample for each observation of the stratum."""
    degrees_of_freedom: float
    decisive: bool = True
    """False across a few groups, which can only confirm what holds within them."""
    pooled: bool = True
    """False for a part of another stratum."""

    def profiles(self, values: Floats) -> Floats:
        """(n_rows, n_observations) the standardised part of some (n_rows, n_samples) values that lies in it."""
        residuals = self.projection(values)
        if self.units is None:
            whole = len(self.samples) == values.shape[1]
            return standardised_residuals(residuals if whole else residuals.take(self.samples, axis=1))
        return standardised_residuals(self._totals(residuals))

    @cached_property
    def _totals(self) -> SparseProduct:
        assert self.units is not None
        # The power lies between the best for exact replicates (1) and for noisy ones (1/2).
        return SparseProduct(indicators(self.units) * np.bincount(self.units) ** -0.75)

    def design(self, whole: Design) -> Design:
        """What still relates its observations: only the time course."""
        # Within times, the stratum's own degrees of freedom have paid for the time course already.
        if not self.pooled:
            return Design.independent(len(self.samples))
        design = whole.take(self.samples)
        group = np.where(design.series >= 0, design.group, design.group.max() + 1 + self.samples)
        return replace(design, factors=(), removed_batch=None, group=group)


def _strata(design: Design) -> list[_Stratum]:
    factors, n_samples = factors_of(design), len(design.group)
    whole = Projection(factors, n_samples)
    strata = [_Stratum(whole, None, whole.varying, whole.degrees_of_freedom)]
    taken: list[Ints] = []
    for factor in factors:
        units, many = levels_of(factor), has_units(factor)
        # A few groups add nothing to the evidence of ten times as many samples.
        adds = many or units.max() >= max(whole.degrees_of_freedom / 10, _FEWEST_DIMENSIONS)
        is_grouping = factor.values is None and factor.independent
        if adds and is_grouping and not any(same_groups(units, other) for other in taken):
            others = outside(factor, factors)
            rest = Projection(others, n_samples)
            degrees_of_freedom = rest.degrees_of_freedom - Projection([*others, factor], n_samples).degrees_of_freedom
            stratum = _Stratum(rest, units, np.unique(units, return_index=True)[1], degrees_of_freedom, many)
            effective = min(degrees_of_freedom, _effective_degrees_of_freedom(stratum, units))
            strata.append(replace(stratum, degrees_of_freedom=effective))
            taken.append(units)
    within, *across = strata
    if within.degrees_of_freedom < _FEWEST_DIMENSIONS:
        strata = [stratum for stratum in across if stratum.decisive]
    if design.n_transitions and n_samples - n_levels(design.group) >= _FEWEST_REPLICATES:
        # A response to time is worth few observations, and must not drown what the replicates show.
        rest = Projection([*factors, Factor("time", design.group)], n_samples)
        strata.append(_Stratum(rest, None, rest.varying, rest.degrees_of_freedom, pooled=False))
    return [stratum for stratum in strata if stratum.degrees_of_freedom >= _FEWEST_DIMENSIONS]


def _effective_degrees_of_freedom(stratum: _Stratum, units: Ints) -> float:
    """Satterthwaite's degrees of freedom, 1 / mean(r^2), which unequal groups and crossed factors lower.

    They are measured on a fixed draw of unrelated genes: some that vary only between groups, and some that ignore them.
    """
    noise = np.random.default_rng(0).standard_normal((_PROBES, len(units)), dtype=np.float32)
    variances = []
    for profiles in map(stratum.profiles, (noise[:, units], noise)):
        correlations = profiles @ profiles.T / profiles.shape[1]
        variances.append(np.mean(np.square(correlations[np.triu_indices(_PROBES, 1)])))
    return 1 / max(float(max(variances)), 1e-9)


@dataclass(frozen=True)
class Split:
    """Some profiles, as they lie in each stratum."""

    present: Floats
    """(n_rows,) the share of samples that have a value."""
    strata: list[EffectiveSamples]


@dataclass(frozen=True)
class Ends:
    """One end of each of some pairs."""

    among: Split
    rows: Ints

    def products(self, other: "Ends", stratum: int) -> Floats:
        """(n_pairs,) the correlations with the other ends in one stratum."""
        ours, theirs = (ends.among.strata[stratum].profiles for ends in (self, other))
        return np.asarray(pair_products(ours, self.rows, other.rows, others=theirs) / ours.shape[1])


class StratifiedTest:
    """Call it with two arrays of genes for the p-value of each pair's correlation, allowing for the design.

    It holds no copy of the matrix. A caller with more to do for each block of targets can `split` and `test` itself.
    """

    def __init__(self, problem: Problem, values: Rows | None = None) -> None:
        """`values` are (n_rows, n_samples) standardised profiles to test in place of the genes, NaN where missing."""
        self._problem, self._values = problem, with_missing(problem) if values is None else values
        self._strata = _strata(problem.design)
        probe = self._values[spaced(len(self._values), max(_FEWEST_PROBED_ROWS, _PROBED_VALUES // problem.n_samples))]
        self._loud = [loud_samples(stratum.profiles(probe)) for stratum in self._strata]
        self._designs = [stratum.design(problem.design) for stratum in self._strata]
        self._groupings = [_large_groupings(problem.design.take(stratum.samples)) for stratum in self._strata]

    def __call__(self, first: Ints, second: Ints) -> Floats:
        return self.pairs(first, second, Context())[0]

    def pairs(self, first: Ints, second: Ints, context: Context) -> list[Floats]:
        """What `test` gives for two arrays of rows. Only the distinct ones of `first` are held at once."""
        distinct, rows = np.unique(first, return_inverse=True)
        held = self.split(distinct, context)

        def test(targets: Ints, pairs: Ints, places: Ints) -> tuple[Floats, Floats]:
            return self.test(Ends(held, rows[pairs]), Ends(self.split(targets), places))

        return map_by_target(test, second, self._problem.n_samples, context)

    def split(self, rows: Ints, context: Context | None = None, values: Rows | None = None) -> Split:
        """Of some rows of the test's own values, or of others in the same samples."""
        rows, source = rows if len(rows) else np.zeros(1, dtype=np.int64), self._values if values is None else values
        present = np.ones(len(rows))
        parts = [np.empty((len(rows), len(stratum.samples)), dtype=np.float32) for stratum in self._strata]

        def fill(block: slice) -> None:
            part = source[rows[block]]
            if (missing := np.isnan(part)).any():
                present[block] -= missing.mean(axis=1)
            for stratum, profiles in zip(self._strata, parts, strict=True):
                profiles[block] = stratum.profiles(part)

        list((context or Context()).span(0, 0).map(fill, row_blocks((len(rows), self._problem.n_samples))))
        strata = [
            EffectiveSamples(replace(self._problem, values=profiles, design=design), profiles, groupings, loud)
            for profiles, design, groupings, loud in zip(parts, self._designs, self._groupings, self._loud, strict=True)
        ]
        return Split(present, strata)

    def test(
        self, first: Ends, second: Ends, partial: Callable[[int], Floats] | None = None, n_given: Ints | int = 0
    ) -> tuple[Floats, Floats]:
        """Each pair's two-sided p-value, and its correlation in the stratum with the most evidence.

        To hold `n_given` other genes fixed, give `partial`, which takes a stratum's number and returns the pairs'
        partial correlations in it.
        """
        n_pairs = len(first.rows)
        if not self._strata:
            return np.ones(n_pairs), np.zeros(n_pairs)
        scores, weights, correlations = np.empty((3, len(self._strata), n_pairs))
        for row, stratum in enumerate(self._strata):
            correlations[row] = partial(row) if partial else first.products(second, row)
            if not stratum.decisive:
                correlations[row] = np.clip(correlations[row], -np.abs(correlations[0]), np.abs(correlations[0]))
            worth = first.among.strata[row].worth(first.rows, second.rows, second.among.strata[row])
            weights[row] = stratum.degrees_of_freedom * worth
            if stratum.units is None:
                weights[row] *= np.minimum(first.among.present[first.rows], second.among.present[second.rows])
            scores[row] = normal_scores(correlations[row], weights[row] - 1 - n_given)
        counted = np.array([stratum.pooled for stratum in self._strata])
        weights *= counted[:, None]
        pooled = (np.sqrt(weights) * scores).sum(axis=0) / np.sqrt(weights.sum(axis=0))
        decisive = np.array([stratum.decisive for stratum in self._strata])
        alone = np.abs(scores) * decisive[:, None]
        # With a single stratum, the pooled test is that stratum's own, and needs no correction.
        n_tests = decisive.sum() + (counted.sum() > 1)
        p_values = n_tests * 2 * ndtr(-np.maximum(alone.max(axis=0), np.abs(pooled)))
        return np.minimum(p_values, 1), correlations[alone.argmax(axis=0), np.arange(n_pairs)]


def _large_groupings(design: Design) -> list[Ints]:
    groupings = [levels_of(factor) for factor in factors_of(design) if factor.values is None]
    return [levels for levels in groupings if _LARGE_GROUP * (levels.max() + 1) <= len(levels)]


def normal_scores(correlation: Floats, degrees_of_freedom: Floats | float) -> Floats:
    """The normal deviate with the p-value of a correlation's t test, by Wallace's (1959) formula, which errs low."""
    degrees_of_freedom = np.maximum(degrees_of_freedom, 0)
    surprise = -np.log1p(-np.minimum(np.square(correlation), 1 - 1e-6))
    correction = (8 * degrees_of_freedom + 1) / (8 * degrees_of_freedom + 3)
    return np.asarray(np.sign(correlation) * correction * np.sqrt(degrees_of_freedom * surprise))


def allow_for_design(problem: Problem, edges: Edges, fdr: float) -> Edges:
    """The edges with `selected`, p- and q-values that hold in this design, and the column `between_groups`.

    An edge must pass its method's test and the stratified one, so it has the larger p- and q-value of the two. Where
    the column `by_perturbation` is true, the evidence is an experiment, and the method's own test stands. A method that
    gives `between_groups` itself has made the stratified test already.
    """
    edges, repeated = _without_repeated_rows(problem, edges)
    if not factors_of(problem.design):
        return edges
    if "between_groups" in edges.extra:
        rates = edges.q_value
    else:
        edges, design_rates = _tested_in_strata(problem, edges, repeated, fdr)
        rates = np.fmax(edges.q_value, design_rates)
    # A false discovery rate of 5% lets one run in twenty find an edge in nothing, and more where the tests are only
    # approximate, as they are here. So the least q-value, which is Simes's test of any edge at all, must do better.
    floor = min(_ANY_EDGE_MARGIN * float(np.fmin.reduce(rates, initial=1)), 1)
    return replace(edges, selected=edges.selected & (floor <= fdr), q_value=np.maximum(edges.q_value, floor))


def _tested_in_strata(problem: Problem, edges: Edges, repeated: Ints, fdr: float) -> tuple[Edges, Floats]:
    """The edges after the stratified test, and that test's own q-values."""
    first, second, n_pairs = edges.regulator, edges.target, count_pairs(problem, symmetric=True)
    p_values, within = StratifiedTest(problem).pairs(first, second, Context())
    doubted = np.flatnonzero(edges.selected & (p_values * n_pairs > fdr))
    p_values[doubted] = np.minimum(p_values[doubted], _other_shapes(problem, first[doubted], second[doubted]))
    p_values[edges.flag("by_perturbation")] = 0
    p_values[repeated] = 1
    q_values = benjamini_hochberg(p_values, n_pairs)
    # The rate must hold among the edges that the method selected, which are fewer than those that correlate.
    q_values[edges.selected] = benjamini_hochberg(p_values[edges.selected], n_pairs)
    overall = pair_correlations(problem, first, second, Context())
    between_groups = (q_values > fdr) & only_between_groups(problem, overall, within, fdr)
    tested = replace(
        edges,
        selected=edges.selected & (q_values <= fdr),
        p_value=np.maximum(edges.p_value, p_values),
        q_value=np.maximum(edges.q_value, q_values),
        extra={**edges.extra, "between_groups": between_groups},
    )
    return tested, q_values


def _without_repeated_rows(problem: Problem, edges: Edges) -> tuple[Edges, Ints]:
    """Two rows with the very same values are one measurement under two names, as repeated probes are, and no edge."""
    values, first, second = problem.values, edges.regulator, edges.target
    means = problem.moments.means
    alike = np.flatnonzero(means[first] == means[second])
    for samples in blocks(problem.n_samples, 16):
        left, right = values[first[alike], samples], values[second[alike], samples]
        alike = alike[((left == right) | (np.isnan(left) & np.isnan(right))).all(axis=1)]
    repeated = np.isin(np.arange(len(edges)), alike)
    rates = {name: np.maximum(getattr(edges, name), repeated) for name in ("p_value", "q_value")}
    return replace(edges, selected=edges.selected & ~repeated, **rates), alike


def only_between_groups(problem: Problem, overall: Floats, within: Floats, fdr: float) -> Bools:
    """The pairs whose correlation over all samples would pass a plain test, and is a quarter lower within groups."""
    p_values = 2 * ndtr(-np.abs(normal_scores(overall, problem.n_samples - 2)))
    apparent = benjamini_hochberg(p_values, count_pairs(problem, symmetric=True)) <= fdr
    return np.asarray(apparent & (within * np.sign(overall) < np.abs(overall) * 3 / 4))


def _other_shapes(problem: Problem, first: Ints, second: Ints) -> Floats:
    """P-values for links that are U-shaped or act a time step later, which a correlation misses.

    They are raised tenfold beyond Bonferroni's correction, so that this second chance adds little to the error rate.
    """
    if not len(first):
        return np.empty(0)
    genes, places = np.unique([first, second], return_inverse=True)
    (first, second), values = places.reshape(2, -1), with_missing(problem)[genes]
    shapes = [np.abs(values)]
    if problem.design.n_transitions:
        shapes.append(previous_values(values, problem.design))
    rows = [missing_as(shape, standardise(shape)) for shape in shapes]
    test = StratifiedTest(problem, np.concatenate([values, *rows]))
    starts = len(genes) * np.arange(1, len(shapes) + 1)
    p_values = [test(start + one, other) for start in starts for one, other in ((first, second), (second, first))]
    return np.asarray(np.minimum(10 * len(p_values) * np.min(p_values, axis=0), 1))


def previous_values(values: Floats, design: Design) -> Floats:
    """(n_genes, n_samples) the mean at the time before each sample's in its series, or NaN."""
    states, state = np.unique(np.column_stack([design.series, np.nan_to_num(design.time)]), axis=0, return_inverse=True)
    state = state.ravel()
    means = (np.nan_to_num(values) @ indicators(state) / np.bincount(state)).astype(np.float32)
    follows = (state > 0) & (design.series >= 0) & (states[state - 1, 0] == design.series)
    return np.where(follows, means[:, state - 1], np.float32(np.nan))
