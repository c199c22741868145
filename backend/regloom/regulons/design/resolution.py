"""From a `DesignSpec` to linear models. Nothing here is guessed, and no heading or label has a meaning."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import numpy as np
from scipy import sparse

from regloom.core.arrays import Floats, Ints
from regloom.core.design_spec import DesignSpec, ModelSpec
from regloom.core.errors import InputError
from regloom.core.words import counted, joined, quoted
from regloom.prepare.sample_table import SampleTable
from regloom.regulons.comparisons import (
    FEWEST_CONTROL_GUIDES,
    MIN_CELLS,
    Contrast,
    ContrastModel,
    LinearModel,
    TooFewSamples,
    UnsupportedContrast,
)
from regloom.regulons.design.groups import Frame, Groups, against_the_rest, renumbered
from regloom.stats.design import codes as combined
from regloom.stats.design import groups_of, indicators

_FEWEST_FOR_SLOPE = 3
_MOST_TERM_VALUES = 100_000_000
"""800 MB: 7,000 pairs of samples, each pair a block."""


def averaging(units: Ints) -> sparse.csr_array:
    """(n_units, n_samples) the matrix that takes each replicate's mean."""
    used = np.flatnonzero(units >= 0)
    shares = 1 / np.bincount(units[used])[units[used]]
    return sparse.csr_array((shares, (units[used], used)), (units.max() + 1, len(units)))


def indicator_terms(codes: Ints) -> Floats:
    """(n_samples, n_levels) where the samples without a value share a level."""
    terms = indicators(codes)
    if terms.shape[0] * terms.shape[1] > _MOST_TERM_VALUES:
        raise InputError(f"A column with {terms.shape[1]:,} levels has too many to adjust {len(codes):,} samples for.")
    return np.asarray(terms.toarray(), dtype=np.float64)


def linear_terms(values: Floats) -> Floats:
    """(n_samples, 2) standardised numbers, and a level for the samples without one."""
    missing = np.isnan(values)
    known = values[~missing] if not missing.all() else np.zeros(1)
    return np.column_stack([np.where(missing, 0, (values - known.mean()) / (known.std() or 1)), missing])


def slope_terms(groups: Groups, rows: Ints | slice = slice(None)) -> Floats:
    """(len(rows), n_groups) the numbers of each group's slope, or no column if there is none."""
    codes = groups.codes[rows]
    if groups.along is None:
        return np.empty((len(codes), 0))
    return np.asarray((codes[:, None] == np.arange(groups.count)) * np.nan_to_num(groups.along[rows])[:, None])


def with_derived(table: SampleTable, spec: DesignSpec) -> SampleTable:
    table = table.copy()
    for recipe in spec.derived:
        if table.derive(recipe.name, recipe.sources, recipe.labels, recipe.cuts).name != recipe.name:
            raise InputError(f"The design makes a column {quoted(recipe.name)}, but the samples already have one.")
    return table


def adjusted_for(spec: ModelSpec) -> tuple[str, ...]:
    return (*spec.blocks, *spec.covariates, *(":".join(names) for names in spec.interactions))


def model_columns(spec: ModelSpec) -> list[str]:
    terms = (name for term in spec.interactions for name in term)
    names = (*Frame.of(spec).columns, spec.replicate, *spec.blocks, *spec.covariates, *terms)
    return [name for name in names if name]


def used_columns(spec: DesignSpec) -> set[str]:
    """All that a design names, and those from which they are derived."""
    names = {spec.shown_by, spec.pseudotime, *spec.pseudotime_blocks}
    names.update(*map(model_columns, spec.models))
    for recipe in reversed(spec.derived):
        names.update(recipe.sources if recipe.name in names else ())
    return names


@dataclass(frozen=True)
class Resolver:
    table: SampleTable
    cells: Ints | None = None
    """(n_samples,) how many cells each sample sums, if the data is of single cells."""
    _groups: dict[Frame, Groups] = field(default_factory=dict)
    _pooled: dict[tuple[int, bytes], LinearModel] = field(default_factory=dict)

    def groups(self, frame: Frame) -> Groups:
        if frame not in self._groups:
            self._groups[frame] = Groups.of(self.table, frame)
        return self._groups[frame]

    def units(self, groups: Groups, replicate: str, compared: Ints | None = None) -> Ints:
        """(n_samples,) each one's replicate, or -1. With `compared`, only those groups have any."""
        used = groups.codes >= 0 if compared is None else np.isin(groups.codes, compared)
        if not replicate:
            return renumbered(used, groups.settings, np.arange(len(used)))
        owners = self.table.named(replicate, "take replicates from").codes
        units = renumbered(used, groups.settings, groups_of(owners))
        if self.cells is None:
            return units
        return renumbered(used & (owners >= 0) & (np.bincount(units + 1, self.cells)[units + 1] >= MIN_CELLS), units)

    def linear_model(self, spec: ModelSpec, contrasts: Sequence[Contrast]) -> LinearModel:
        groups = self.groups(Frame.of(spec))
        compared = np.concatenate([one.members for one in contrasts]) if spec.only_compared else None
        units = self.units(groups, spec.replicate, compared)
        rows = np.flatnonzero(units >= 0)

        def terms_of(names: Sequence[str]) -> Floats:
            columns = [(self.table.named(name, "adjust for").take(rows), name in spec.covariates) for name in names]
            lines = [linear_terms(column.values) for column, linear in columns if linear]
            if len(lines) == len(names) == 1:
                return lines[0]
            if tuple(names) == (spec.replicate,):  # Two samples whose donors are unknown are no pair.
                return indicator_terms(groups_of(columns[0][0].codes))
            levels = combined(0 * rows, *(column.codes for column, linear in columns if not linear))
            return np.asarray(indicator_terms(levels) * np.prod([line[:, :1] for line in lines], axis=0))

        every = [*((name,) for name in (*spec.blocks, *spec.covariates)), *spec.interactions] if len(rows) else []
        terms = np.hstack([slope_terms(groups, rows), *map(terms_of, every)])
        firsts = rows[np.unique(units[rows], return_index=True)[1]]
        means = averaging(units[rows]) @ terms if len(rows) else terms
        model = LinearModel(units, groups.codes[firsts], groups.count, means, sloped=groups.along is not None)
        if not spec.screen or self.cells is None or not len(rows):
            return model
        cells = np.bincount(units[rows], self.cells[rows])
        return replace(model, weights=cells / cells.mean(), of_guides=True)

    def among_present(self, contrast: Contrast, model: LinearModel) -> Contrast:
        """A marker is set against those of the other groups that have replicates."""
        if contrast.kind != "marker" or model.sizes.all() or np.count_nonzero(model.sizes) < 2:
            return contrast
        members, weights = against_the_rest(int(contrast.members[contrast.weights.argmax()]), model.sizes.nonzero()[0])
        return replace(contrast, members=members, weights=weights)

    def comparisons(self, spec: ModelSpec, contrasts: Sequence[Contrast]) -> list[ContrastModel | UnsupportedContrast]:
        """Of contrasts that share a model. One of cells that cannot be tested is ranked, and one of samples refused."""
        if self.cells is not None and (spec.untested or not spec.replicate):
            lacking = f"the donors or {FEWEST_CONTROL_GUIDES} control guides" if spec.screen else "the donors"
            reason = spec.untested or f"no column names {lacking}, and cells are not replicates"
            return [self._ranked(spec, contrast, reason) for contrast in contrasts]
        model = self.linear_model(spec, contrasts)
        present = [self.among_present(contrast, model) for contrast in contrasts]
        determined = ~np.isnan(model.least_squares.unit_variances(model.vectors(present)))
        joined_by = spec.replicate if len(model.groups) < np.count_nonzero(model.units >= 0) else ""
        unadjusted = self.linear_model(_without(spec, spec.tracking), contrasts) if spec.tracking else None
        made: list[ContrastModel | UnsupportedContrast] = []
        for whole, contrast, is_determined in zip(contrasts, present, determined, strict=True):
            untested = spec.untested or self._obstacle(spec, model, contrast, determined=is_determined)
            if untested and self.cells is not None:
                made.append(self._ranked(spec, whole, untested))
            elif untested and (refusal := _refusal(spec, contrast, determined=is_determined)):
                made.append(refusal)
            else:
                facts = adjusted_for(spec), _sizes(contrast, model), untested, joined_by, spec.formula
                made.append(ContrastModel(contrast, model, *facts, spec.tracking, unadjusted))
        return made

    def _obstacle(self, spec: ModelSpec, model: LinearModel, contrast: Contrast, *, determined: bool) -> str:
        """Why a contrast has no error rate, or ""."""
        counts, sizes = model.sizes[contrast.members], _sizes(contrast, model)
        if not counts.all():
            return f"a side has no donor with {MIN_CELLS} cells"
        if not determined:
            return f"it is confounded with {joined([quoted(name) for name in adjusted_for(spec)] or ['its groups'])}"
        if model.sloped and counts.min() < _FEWEST_FOR_SLOPE:
            return f"a slope needs {_FEWEST_FOR_SLOPE} replicates"
        fewest = min(sizes) if contrast.kind == "marker" else counts.min()
        lenders = FEWEST_CONTROL_GUIDES if spec.screen else 2 if contrast.kind == "time" else np.inf
        if fewest < 2 and max(sizes) < lenders:  # With so many, one side's replicates give the variance of both.
            return f"a side has only one {spec.replicate or 'sample'}"
        return "the blocks leave no degree of freedom" if model.least_squares.degrees_of_freedom < 1 else ""

    def _ranked(self, spec: ModelSpec, contrast: Contrast, reason: str) -> ContrastModel | UnsupportedContrast:
        """One sum of cells for each group, or for each number of a slope."""
        groups = self.groups(Frame.of(spec))
        members = np.arange(groups.count) if spec.screen else np.sort(contrast.members)
        key = id(groups), members.tobytes()
        if key not in self._pooled:
            units = renumbered(np.isin(groups.codes, members), groups.settings)
            firsts = np.unique(units, return_index=True)[1][int(units.min() < 0) :]
            sloped = groups.along is not None
            self._pooled[key] = LinearModel(
                units, groups.codes[firsts], groups.count, slope_terms(groups, firsts), sloped
            )
        model = self._pooled[key]
        if model.sloped and model.sizes[contrast.members].min() < 2:
            return _flat(contrast)
        return ContrastModel(
            contrast, model, (), (1, 1), reason, formula=spec.formula if not adjusted_for(spec) else ""
        )


def _without(spec: ModelSpec, names: Sequence[str]) -> ModelSpec:
    kept = {part: tuple(name for name in getattr(spec, part) if name not in names) for part in ("blocks", "covariates")}
    interactions = tuple(term for term in spec.interactions if not set(term) & set(names))
    return spec.model_copy(update=kept | {"interactions": interactions})


def _sizes(contrast: Contrast, model: LinearModel) -> tuple[int, int]:
    counts = model.sizes[contrast.members]
    return int(counts[contrast.weights > 0].sum()), int(counts[contrast.weights < 0].sum())


def _flat(contrast: Contrast) -> UnsupportedContrast:
    return TooFewSamples(
        f"The contrast {quoted(contrast.name)} needs at least {_FEWEST_FOR_SLOPE} samples, with different values of "
        f"{quoted(contrast.column)}."
    )


def _refusal(spec: ModelSpec, contrast: Contrast, *, determined: bool) -> UnsupportedContrast | None:
    """Why a bulk contrast that has no error rate cannot even be ranked, if it cannot."""
    if not determined and adjusted_for(spec):
        return UnsupportedContrast(
            f"The contrast {quoted(contrast.name)} is confounded with "
            f"{joined([quoted(name) for name in adjusted_for(spec)])}: the effect of one cannot be told from that of "
            "the other."
        )
    samples = np.bincount(contrast.groups + 1)[contrast.members + 1]
    if contrast.along is not None:
        return _flat(contrast) if not determined or samples.min() < _FEWEST_FOR_SLOPE else None
    if contrast.kind == "marker":
        samples = np.array([samples[contrast.weights > 0].sum(), samples[contrast.weights < 0].sum()])
    if contrast.kind == "time" or samples.min() > 1:
        return None
    return TooFewSamples(
        f"The contrast {quoted(contrast.name)} has {counted(int(contrast.side(1).sum()), 'sample')} against "
        f"{int(contrast.side(-1).sum()):,}. One sample in a group cannot show whether replicates agree: each "
        "needs at least 2. To rank regulators with no error rate, give the log fold changes as signatures."
    )


def resolve(
    spec: DesignSpec, table: SampleTable, cells: Ints | None = None
) -> list[ContrastModel | UnsupportedContrast]:
    """For each contrast, its model or the reason why the samples cannot support it.

    `table` has the design's derived columns. For single cells its samples are pools, of so many `cells`.
    """
    resolver, sharing = Resolver(table, cells), [list[int]() for _ in spec.models]
    for place, contrast in enumerate(spec.contrasts):
        sharing[contrast.model].append(place)
    made: dict[int, ContrastModel | UnsupportedContrast] = {}
    for model, places in zip(spec.models, sharing, strict=True):
        groups = resolver.groups(Frame.of(model))
        found = {place: one for place in places if (one := groups.contrast(spec.contrasts[place]))}
        if found:
            made |= zip(found, resolver.comparisons(model, list(found.values())), strict=True)
    return [
        made.get(place) or TooFewSamples(f"A side of the contrast {quoted(contrast.name)} has no sample.")
        for place, contrast in enumerate(spec.contrasts)
    ]
