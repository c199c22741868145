"""Activity in single cells, in two passes over blocks of them: one for the genes' moments and sums, one for the scores.

A cell's activity is the ULM t of its logged values, with each gene centred and scaled over all the cells. Contrasts sum
the cells of each donor, since cells are not replicates (Squair et al. 2021).
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np
from scipy import sparse

from regloom.core.arrays import Bools, Floats, Ints, factorise
from regloom.core.context import Context, blocks
from regloom.core.errors import InputError
from regloom.core.fitted import ActivityFacts
from regloom.core.words import counted, examples, joined
from regloom.io.cell_rows import CellRows
from regloom.io.tables import Columns, Expression, Names
from regloom.prepare.history import History
from regloom.prepare.inputs import Inputs
from regloom.prepare.sample_table import SampleTable
from regloom.prepare.samples import chosen_rows, take
from regloom.prepare.scale import DESCRIPTIONS, Survey
from regloom.prepare.settings import Preparation
from regloom.regulons import cell_kernels, presence
from regloom.regulons.bulk import logged_counts, score_all, scorer
from regloom.regulons.cell_values import Block, CellScale, by_cell
from regloom.regulons.comparisons import Contrast
from regloom.regulons.design.planning import StudyDesign, plan_design
from regloom.regulons.design.probe import Probe
from regloom.regulons.embedding import own_embedding, principal_axes
from regloom.regulons.explained_away import explained_away
from regloom.regulons.gene_sets import with_shared_q_values
from regloom.regulons.libraries import joined_weights, known_or_bound, naming_targets
from regloom.regulons.outcome import ContrastSummary, Outcome, PerSample, PlannedScoring, activity_type
from regloom.regulons.presence import Presence
from regloom.regulons.ranking import ranked
from regloom.regulons.scoring import Scores, count_targets, group_moments, precision, with_q_values
from regloom.regulons.settings import ActivitySettings
from regloom.regulons.targets import Targets, match_targets
from regloom.regulons.timing import pseudotime_course, time_courses
from regloom.stats.activity import Sums, Weights, remove_trends, t_values
from regloom.stats.design import indicators

_FEWEST_CELLS = 3
"""In which a gene must be detected."""
_CAP = 10
"""Standard deviations. Without it, a gene that is seen in a handful of cells would decide their scores."""
_CELLS_FOR_AXES = 3000
_CELLS_IN_CACHE = 128
_PROBE_VALUES = 10_000_000
_VALUES_A_GENE = 10
"""A gene in a contrast takes about as long as this many stored values do in the first pass, and a target as one."""
_MOST_EVIDENCE_A_CELL = 50_000
"""Edges of a library: about as many as a large prior has."""


@dataclass(frozen=True)
class _Cells:
    """The chosen cells, with each gene once."""

    names: Names
    columns: Columns
    stored: CellRows
    owners: Ints
    """For each of the file's genes, its place among the distinct ones."""

    def __iter__(self) -> Iterator[tuple[slice, Block]]:
        merging = indicators(self.owners) if self.owners.max() + 1 < len(self.owners) else None
        done = 0
        for part in self.stored.blocks():
            if np.isnan(part.data.sum()):
                part = sparse.csr_array((np.nan_to_num(part.data), part.indices, part.indptr), part.shape)
            yield slice(done, done := done + part.shape[0]), part if merging is None else part @ merging


def plan_cells(
    expression: Expression,
    columns: Columns,
    found: Survey,
    inputs: Inputs,
    settings: ActivitySettings,
    preparation: Preparation,
    history: History,
) -> PlannedScoring:
    names, stored = expression.samples, by_cell(expression.values)
    genes = tuple(dict.fromkeys(expression.genes))
    rows = chosen_rows(names, len(genes), columns, preparation, history)
    rows = _with_counts(rows, stored, names, history)
    if len(rows) < len(names):
        names, columns = tuple(names[row] for row in rows.tolist()), take(columns, rows)
    if len(names) < _FEWEST_CELLS:
        raise InputError(f"Activity compares cells with each other, but there are only {len(names)}.")
    cells = _Cells(names, columns, stored[:, rows], factorise(expression.genes))
    scale = _scale(next(iter(cells))[1], found, preparation, history, (len(genes), len(names)))
    gene_names = set(genes).union(*expression.identifiers.values())
    probe = Probe(lambda pools: _pooled_probe(cells, scale, pools), unlogged=scale.has_counts, gene_names=gene_names)
    design = plan_design(SampleTable.of(names, columns), probe, settings, history, of_cells=True)
    targets = match_targets(genes, expression, inputs, settings, preparation, history)
    _report_evidence(targets, history)
    embedding = own_embedding(expression.embeddings, columns, rows)

    def compute(context: Context) -> Outcome:
        return _outcome(cells, scale, design, targets, embedding, settings, context)

    facts: ActivityFacts = {
        **design.facts,
        "summed": "counts" if scale.unlogged else "recovered counts" if scale.has_counts else "values",
    }
    contrasts = [ContrastSummary.of(comparison, np.bincount(design.pools)) for comparison in design.comparisons]
    return PlannedScoring(
        "cells", len(names), targets, contrasts, compute, columns, None, stored.size, facts, design.spec
    )


def _pooled_probe(cells: _Cells, scale: CellScale, pools: Ints | None) -> Floats:
    """(n_genes, n_pools) sums of the genes that are seen most often in the first cells."""
    assert pools is not None
    members, first = indicators(pools), next(iter(cells))[1]
    count = int(np.clip(_PROBE_VALUES // members.shape[1], 100, 2000))
    genes = np.sort(np.argsort(-np.bincount(first.indices, minlength=first.shape[1]), kind="stable")[:count])
    sums = np.zeros((len(genes), members.shape[1]), dtype=np.float32)
    for rows, block in cells:
        values = sparse.csr_array((scale.counts(block), block.indices, block.indptr), block.shape)[:, genes]
        sums += (values.T @ members[rows]).toarray()
    return sums


def _with_counts(rows: Ints, stored: CellRows, names: Names, history: History) -> Ints:
    """An empty cell would score as one in which every gene is switched off."""
    filled = stored[:, rows].filled()
    if not filled.all():
        empty = (
            f"{counted(int((~filled).sum()), 'cell')} with no counts ({examples(names[row] for row in rows[~filled])})"
        )
        history.step("empty_cells", f"Left out {empty}.", (stored.shape[0], int(filled.sum())))
        history.warn("empty_cells", f"Left out, and given no activities: {empty}.")
    return np.asarray(rows[filled])


def _scale(
    block: Block, found: Survey, preparation: Preparation, history: History, shape: tuple[int, int]
) -> CellScale:
    unlogged = found.scale in ("counts", "abundances", "other") and not (block.data < 0).any()
    if preparation.transform != "auto":
        unlogged = preparation.transform != "none"
    if unlogged and (block.data < 0).any():
        raise InputError(
            f"transform={preparation.transform} needs values of zero or more. The data may be scaled already."
        )
    done = "corrected for depth and logged" if unlogged else "left as they are"
    history.tell(f"values_{found.scale}", f"The values look like {DESCRIPTIONS[found.scale]}. They are {done}.")
    if unlogged:
        history.step("cell_depth", "Scaled each cell to 10,000 counts and took log(count + 1).", shape)
    return CellScale.of(block, unlogged=unlogged)


@dataclass(frozen=True)
class _Genes:
    """What the first pass learns."""

    detected: Bools
    mean: Floats
    inverse_sd: Floats
    """0 for a gene that is not detected."""
    pooled: Floats
    """(n_pools, n_genes) sums of counts."""
    by_level: Floats
    """(n_levels, n_genes) sums of logged values, for the levels whose markers are sought."""
    sample: Block
    """Logged values of evenly spaced cells."""
    per_cell: Ints
    """(n_cells,) how many genes each cell has."""


def _first_pass(cells: _Cells, scale: CellScale, design: StudyDesign, levels: Ints, context: Context) -> _Genes:
    n_cells, n_genes = len(cells.names), int(cells.owners.max()) + 1
    moments, by_level = np.zeros((n_genes, 3)), np.zeros((levels.max() + 1, n_genes))
    pooled = np.zeros((design.pools.max() + 1 if design.comparisons else 0, n_genes), dtype=np.float32)
    step, sample, per_cell = -(-n_cells // _CELLS_FOR_AXES), [], np.empty(n_cells, dtype=np.int64)
    for rows, block in cells:
        logged, per_cell[rows] = scale.logged(block), scale.detected(block)
        cell_kernels.add_moments(block.indices, logged, moments)
        cell_kernels.add_by_group(block.indptr, block.indices, logged, levels[rows], by_level)
        if len(pooled):
            cell_kernels.add_by_group(block.indptr, block.indices, scale.counts(block), design.pools[rows], pooled)
        sample.append(sparse.csr_array((logged, block.indices, block.indptr), block.shape)[-rows.start % step :: step])
        context.progress(rows.stop / n_cells)
    mean = moments[:, 1] / n_cells
    variance = moments[:, 2] / n_cells - mean**2
    detected = (moments[:, 0] >= _FEWEST_CELLS) & (variance > 1e-9 * mean**2)
    inverse_sd = 1 / np.sqrt(np.where(detected, variance, np.inf))
    return _Genes(detected, mean, inverse_sd, pooled, by_level, sparse.vstack(sample, format="csr"), per_cell)


def _second_pass(
    cells: _Cells, scale: CellScale, genes: _Genes, weights: Weights, axes: Floats, context: Context
) -> tuple[Floats, Floats]:
    """(n_regulators, n_cells) activities, and (n_cells, n_axes) coordinates on (n_axes, n_genes) of scaled genes."""
    offsets, n_genes, n_regulators = genes.mean * genes.inverse_sd, int(genes.detected.sum()), weights.shape[0]
    scaling = np.column_stack([genes.inverse_sd, (_CAP + offsets) * genes.detected, offsets]).astype(np.float32)
    own = Sums(weights @ genes.detected, weights.power(2) @ genes.detected)
    every = sparse.vstack([weights, sparse.csr_array(axes)])
    by_gene, at_zero = sparse.csc_array(every, dtype=np.float32), -(every @ offsets).astype(np.float32)
    by_gene = by_gene.indptr.astype(np.uint32), by_gene.indices.astype(np.uint32), by_gene.data
    activities = np.empty((n_regulators, len(cells.names)), dtype=activity_type(n_regulators * len(cells.names)))
    coordinates = np.empty((len(cells.names), len(axes)), dtype=np.float32)
    least = offsets.sum(), offsets @ offsets
    for rows, block in cells:
        logged = scale.logged(block)

        def score(part: slice, rows: slice = rows, block: Block = block, logged: Floats = logged) -> None:
            products, sums = np.tile(at_zero, (part.stop - part.start, 1)), np.empty((part.stop - part.start, 2))
            cell_kernels.weighted_sums(
                block.indptr[part.start :], block.indices, logged, scaling, *by_gene, products, sums
            )
            cell = Sums(sums[:, :1] - least[0], sums[:, 1:] + least[1])
            activities[:, rows][:, part] = t_values(products[:, :n_regulators], own, cell, n_genes).T
            coordinates[rows][part] = products[:, n_regulators:]

        spanned = context.span(rows.start / len(cells.names), rows.stop / len(cells.names))
        list(spanned.map(score, blocks(block.shape[0], _CELLS_IN_CACHE)))
    return activities, coordinates


def _outcome(
    cells: _Cells,
    scale: CellScale,
    design: StudyDesign,
    targets: Targets,
    embedding: tuple[str, Floats] | None,
    settings: ActivitySettings,
    context: Context,
) -> Outcome:
    marking = [one.contrast for one in design.comparisons if one.contrast.kind == "marker"]
    levels = marking[0].groups[design.pools] if marking else np.full(len(cells.names), -1)
    first_done, scored_done, ranked_done = _shares_of_work(cells, design, targets)
    genes = _first_pass(cells, scale, design, levels, context.span(0, first_done))
    sizes = np.bincount(design.pools)

    def profiles(units: Ints, needed: int) -> Floats:
        members = indicators(np.append(units, -1))[:-1, 1:]
        sums = (members.T.astype(np.float32) @ genes.pooled).T
        sums = np.ascontiguousarray(sums, dtype=precision(sums.size))
        if not scale.has_counts:
            return _without_trend(sums / (members.T @ sizes), genes.detected, _detection(genes))
        logged = logged_counts(sums, needed)
        if not design.spec.is_screen:
            return logged
        expressed = ~np.isnan(logged[:, 0])
        return _without_trend(logged, expressed, 1 / np.sqrt(1 + sums[expressed].mean(axis=1, dtype=np.float64)))

    in_cells = [_per_cell_weights(targets), *targets.libraries[1:]]
    of_types = score_all(in_cells, design.comparisons[: len(marking)], profiles, settings.min_targets)
    others = design.comparisons[len(marking) :]
    backgrounds = targets.backgrounds.terms if others else []
    progress = context.span(first_done, scored_done).progress
    scores = score_all(targets.libraries, others, profiles, settings.min_targets, backgrounds, progress)
    presences = _presences([one.contrast for one in design.comparisons], genes, scale, targets)
    progress = context.span(scored_done, ranked_done).progress
    scores[0] = ranked(targets, scores[0], presences[len(marking) :], settings.min_targets, progress)
    of_types[0] = [replace(one, presence=own) for one, own in zip(of_types[0], presences, strict=False)]
    scores = [[*types, *rest] for types, rest in zip(of_types, scores, strict=True)]
    rest, score = slice(len(marking), None), scorer(targets, profiles, presences[len(marking) :], settings)
    explained = explained_away(design.comparisons[rest], with_q_values(scores[0][rest]), score, settings.fdr)
    axes = np.empty((0, len(genes.mean))) if embedding else principal_axes(genes.sample, genes.mean, genes.inverse_sd)
    genes = replace(genes, pooled=genes.pooled[:0].copy(), sample=None)
    sizes_of_sets = [count_targets(weights, genes.detected) for weights in in_cells]
    scored = [np.flatnonzero(counts >= settings.min_targets) for counts in sizes_of_sets]
    if not len(scored[0]):
        raise InputError(
            f"No regulator has {settings.min_targets} targets among the {counted(int(genes.detected.sum()), 'gene')} "
            f"that are detected in {_FEWEST_CELLS} cells."
        )
    # Regulators and gene sets share one pass over the cells.
    stacked = sparse.vstack([weights[rows] for weights, rows in zip(in_cells, scored, strict=True)], "csr")
    every, coordinates = _second_pass(cells, scale, genes, stacked, axes, context.span(ranked_done, 1))
    samples = [
        PerSample(cells.names, cells.columns, rows, activities, design.shown_by, embedding or ("PCA", coordinates))
        for rows, activities in zip(scored, np.split(every, np.cumsum(list(map(len, scored)))[:-1]), strict=True)
    ]
    own_genes = [targets.own_genes, *(np.full(len(collection.names), -1) for collection in targets.collections)]
    for library, counts in enumerate(sizes_of_sets if marking else ()):
        specific = _specificity(scores[library][: len(marking)], levels, genes, samples[library], own_genes[library])
        scores[library][: len(marking)] = [
            replace(one, targets=counts, scored=counts >= settings.min_targets) for one in specific
        ]

    def outcome(tested: Sequence[Scores], own: PerSample, weights: Weights) -> Outcome:
        courses = time_courses(design, tested, settings.fdr)
        if along := design.pseudotime:
            count = weights.shape[0]
            courses.append(
                pseudotime_course(along, own.activities, own.regulators, count, settings.fdr, genes.per_cell)
            )
        return Outcome(tested, own, courses)

    collections = list(map(outcome, with_shared_q_values(scores[1:]), samples[1:], targets.libraries[1:]))
    return replace(
        outcome(with_q_values(scores[0]), samples[0], targets.weights), collections=collections, explained=explained
    )


def _report_evidence(targets: Targets, history: History) -> None:
    prior, *evidence = targets.sources
    if prior.kind != "known targets" or not evidence:
        return
    too_large = _too_large_for_cells(targets)
    small = [one.title for one in naming_targets(targets.sources)[1:] if one.title not in too_large]
    added = f", and on {joined(small)} for regulators that the prior lacks" if small else ""
    history.tell(
        "evidence_not_per_cell",
        f"Each cell's activities, and the regulators of cell types, rest on the prior{added}. Evidence from "
        f"{joined([one.title for one in evidence])} is joined to the prior only in contrasts between conditions.",
    )


def _too_large_for_cells(targets: Targets) -> list[str]:
    prior, *evidence = targets.sources
    large = [one.title for one in evidence if one.weights.nnz > _MOST_EVIDENCE_A_CELL]
    return large if prior.kind == "known targets" else []


def _per_cell_weights(targets: Targets) -> Weights:
    """Beside a prior, the regulators of a large library of evidence would take most of the time and the memory."""
    prior, *evidence = targets.sources
    if prior.kind != "known targets":
        return targets.weights
    small = [one for one in evidence if one.title not in _too_large_for_cells(targets)]
    return known_or_bound([prior], joined_weights([prior, *small]))


def _presences(contrasts: Sequence[Contrast], genes: _Genes, scale: CellScale, targets: Targets) -> list[Presence]:
    if not scale.has_counts:
        return [Presence.unknown(len(targets.regulators))] * len(contrasts)

    @lru_cache(2)  # Many contrasts in a row share their control.
    def summed(side: bytes) -> Floats:
        return np.asarray(genes.pooled[np.frombuffer(side, dtype=bool)].sum(axis=0, dtype=np.float64))

    sums = ([summed(side.tobytes()) for side in presence.sides_of(one)] for one in contrasts)
    return [presence.in_cells(np.array(own).T, targets.own_genes) for own in sums]


def _detection(genes: _Genes) -> Floats:
    """(n_detected,) the root of the share of cells that have each gene."""
    sample = sparse.csc_array(genes.sample[:, genes.detected])
    lowest = np.repeat(sample.min(axis=0).toarray().ravel(), np.diff(sample.indptr))
    return np.asarray(np.sqrt(np.diff(np.append(0, np.cumsum(sample.data > lowest))[sample.indptr]) / sample.shape[0]))


def _without_trend(logged: Floats, rows: Bools, abundance: Floats) -> Floats:
    """The `rows` of (n_genes, n_units) less each unit's trend with a measure of their abundance, and NaN in the others.

    A mean of logged values falls with the cells' depth, by an amount that depends on the gene's abundance. So does the
    logarithm of a sum that has few counts, as a rare guide's has.
    """
    kept = logged[rows]
    remove_trends(kept, abundance)
    corrected = np.full(logged.shape, np.nan, logged.dtype)
    corrected[rows] = kept
    return corrected


def _shares_of_work(cells: _Cells, design: StudyDesign, targets: Targets) -> list[float]:
    """For the progress bar: what is done after the first pass, after the contrasts' fits and after their ranking."""
    of_contrasts = len(design.comparisons) * (targets.joined.nnz + _VALUES_A_GENE * len(targets.genes))
    work = np.cumsum([cells.stored.size, of_contrasts, of_contrasts, 2 * cells.stored.size])
    return list(work[:-1] / work[-1])


def _specificity(
    scores: Sequence[Scores], levels: Ints, genes: _Genes, cells: PerSample, own_genes: Ints
) -> Iterator[Scores]:
    """How far a level's cells are from the other cells, in standard deviations: in activity, plus in own expression.

    Members of a family share their targets, and only their own expression tells which of them a cell type has.
    """
    sizes = np.bincount(levels + 1, minlength=len(scores) + 1)[1:]

    def against_rest(sums: Floats) -> Floats:
        return np.asarray(
            sums / np.maximum(sizes, 1) - (sums.sum(axis=1, keepdims=True) - sums) / np.maximum(sizes.sum() - sizes, 1)
        )

    means, spreads, _ = group_moments(cells.activities, levels, len(scores))
    overall = (spreads**2 @ np.maximum(sizes - 1, 0) + means**2 @ sizes) / sizes.sum() - (
        means @ sizes / sizes.sum()
    ) ** 2
    activity = np.zeros((len(own_genes), len(scores)))
    activity[cells.regulators] = against_rest(means * sizes) / np.sqrt(np.maximum(overall, 1e-12))[:, None]
    expression = against_rest(genes.by_level.T) * genes.inverse_sd[:, None]
    own = np.where(own_genes[:, None] >= 0, expression[own_genes], np.nan)
    for level, one in enumerate(scores):
        changes = replace(one.changes, scored_as=np.where(genes.detected, expression[:, level], np.nan))
        score = activity[:, level] + np.nan_to_num(own[:, level])
        yield replace(one, changes=changes, score=score, activity=activity[:, level], own_expression=own[:, level])
