"""Hand an activity run's samples, and the design that its contrasts imply, to the checks of their quality."""

from dataclasses import replace

import numpy as np

from regloom.core.arrays import Ints, factorise
from regloom.core.words import shortened
from regloom.io.tables import Columns, Names
from regloom.prepare.history import History
from regloom.prepare.matrix import Matrix
from regloom.quality.checks import check_samples
from regloom.quality.design import SampleDesign
from regloom.quality.libraries import Libraries
from regloom.quality.result import SampleCheck, SampleQuality
from regloom.quality.sex import SexGenes
from regloom.regulons.design.planning import StudyDesign
from regloom.stats.design import codes, groups_of, n_levels, nested


def checked_samples(
    raw: Matrix,
    logged: Matrix,
    transform: str,
    design: StudyDesign,
    history: History,
    *,
    weighted: bool,
) -> SampleQuality:
    """`raw` has the genes that normalising left out of `logged` too. What is found is added to `history`."""
    place = {gene: row for row, gene in enumerate(raw.genes)}
    analysed = np.array([place[gene] for gene in logged.genes])
    sex_genes = SexGenes.among(raw.genes, tuple(history.symbols.get(gene, "") for gene in raw.genes))
    libraries = Libraries(raw.samples, raw.columns, raw.values, sex_genes, transform, analysed, logged.values)
    quality = check_samples(libraries, _design(raw.columns, design), weighted=weighted)
    history.notices.extend(quality.notices)
    if design.comparisons and (
        lighter := [f"{one.sample} ({one.weight:g})" for one in quality.samples if one.weight < 1]
    ):
        done = f"Weighted degraded or shallow libraries by their inverse relative variance: {', '.join(lighter)}."
        history.step("weights", done, logged.shape)
    return quality


def with_failed_libraries(quality: SampleQuality, given: Matrix, transform: str) -> SampleQuality:
    """With a row also for each sample of `given` that was too empty to be used at all."""
    checked = {one.sample for one in quality.samples}
    failed = [
        SampleCheck(
            sample=name,
            flags=("shallow",),
            note=f"{shortened(name)} is all but empty, and was left out.",
            weight=0,
            depth=np.nansum(given.values[:, row], dtype=np.float64) if transform == "counts" else None,
            genes_detected=np.sum(given.values[:, row] > 0),
        )
        for row, name in enumerate(given.samples)
        if name not in checked
    ]
    unplaced = np.pad(quality.components, ((0, len(failed)), (0, 0)), constant_values=np.nan)
    return replace(quality, samples=(*quality.samples, *failed), components=unplaced)


def _design(columns: Columns, design: StudyDesign) -> SampleDesign:
    """Samples are of one group if no contrast tells them apart."""
    comparisons, count = design.comparisons, len(design.pools)
    nothing = np.zeros((count, 0))
    if not comparisons:
        return SampleDesign(np.full(count, -1), ("",) * count, nothing, np.arange(count))
    groupings = list({one.contrast.groups.tobytes(): one.contrast.groups for one in comparisons}.values())
    groups = np.where(np.max(groupings, axis=0) >= 0, codes(*groupings), -1)
    replicates = np.arange(count)
    for units in {one.units.tobytes(): one.units for one in comparisons}.values():
        replicates = np.where(
            units >= 0, np.unique(groups_of(units), return_index=True)[1][groups_of(units)], replicates
        )
    compared = [name for one in comparisons for name in (one.contrast.within, *one.contrast.column.split(" * "))]
    labels = _labels({name: columns[name] for name in (*compared, *columns) if name in columns}, groups)
    return SampleDesign(groups, labels, design.terms, replicates)


def _labels(columns: Columns, groups: Ints) -> Names:
    """Each sample's group, in the words of the first columns that together tell the groups apart."""
    grouped = groups >= 0
    chosen, told_apart = list[Names](), np.zeros(grouped.sum(), dtype=np.int64)
    for cells in columns.values():
        own = factorise(cells)[grouped]
        if nested(groups[grouped], own) and not nested(told_apart, own):
            told_apart = codes(told_apart, own)
            chosen = [cells] if n_levels(own) == n_levels(told_apart) else [*chosen, cells]
    return tuple(
        (" ".join(cells[row] for cells in chosen).strip() or "all") * bool(grouped[row]) for row in range(len(groups))
    )
