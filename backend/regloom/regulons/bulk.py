"""Activity in bulk samples, which are their own replicates."""

from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np

from regloom.core.arrays import Floats, Ints
from regloom.core.context import Context, Progress, ignore_progress
from regloom.core.errors import InputError
from regloom.core.problem import Problem
from regloom.core.words import counted, examples
from regloom.io.tables import Expression, Names
from regloom.prepare import counts
from regloom.prepare.design import build_design
from regloom.prepare.genes import merge_repeated_genes
from regloom.prepare.history import History
from regloom.prepare.inputs import Inputs
from regloom.prepare.matching import GeneIndex
from regloom.prepare.matrix import Matrix, merge_rows, name_order
from regloom.prepare.normalising import Rules, choose_transform, normalise
from regloom.prepare.sample_table import Column, SampleTable
from regloom.prepare.scale import Survey
from regloom.prepare.selection import MIN_SAMPLES, without_failed_libraries
from regloom.prepare.settings import Preparation
from regloom.prepare.study import Study
from regloom.regulons import presence
from regloom.regulons.comparisons import ContrastModel, sharing_models, with_weights
from regloom.regulons.design.planning import StudyDesign, plan_design
from regloom.regulons.design.probe import Probe
from regloom.regulons.explained_away import Scorer, explained_away
from regloom.regulons.gene_sets import with_shared_q_values
from regloom.regulons.naming import with_design_in_names
from regloom.regulons.outcome import ContrastSummary, Outcome, PerSample, PlannedScoring
from regloom.regulons.presence import Presence
from regloom.regulons.ranking import ranked
from regloom.regulons.sample_checks import checked_samples, with_failed_libraries
from regloom.regulons.scoring import Scores, fit_genes, precision, scaled, score_sets, with_q_values
from regloom.regulons.settings import ActivitySettings
from regloom.regulons.targets import Targets, match_targets
from regloom.regulons.timing import pseudotime_course, time_courses
from regloom.stats.activity import Weights, ulm

_FEWEST_READS = 5
"""In a very shallow library, a read or two would otherwise pass for expression."""
_MOST_SAMPLES_NEEDED = 10


def plan_samples(
    matrix: Matrix,
    found: Survey,
    expression: Expression,
    inputs: Inputs,
    settings: ActivitySettings,
    preparation: Preparation,
    history: History,
) -> PlannedScoring:
    transform = choose_transform(found, preparation, history)
    given = replace(matrix, values=matrix.dense(slice(None)))
    matrix = _without_empty_samples(given, transform, history)
    if transform == "counts" and len(matrix.samples) > MIN_SAMPLES:
        matrix = without_failed_libraries(matrix, found, preparation, history)
    matrix = replace(matrix, columns=with_design_in_names(matrix.columns, matrix.samples, inputs, history))
    matrix = merge_repeated_genes(matrix.with_genes(name_order(matrix.genes)), history, add=transform == "counts")
    probe = _probe(matrix, transform, expression, inputs, settings, preparation)
    design = plan_design(SampleTable.of(matrix.samples, matrix.columns), probe, settings, history, of_cells=False)
    needed = samples_needed(design.comparisons, len(matrix.samples))
    raw, matrix = matrix, _normalised(matrix, transform, found, needed, preparation, history)
    filtered_out = tuple(sorted(set(raw.genes) - set(matrix.genes)))
    targets = match_targets(matrix.genes, expression, inputs, settings, preparation, history, filtered_out=filtered_out)
    weighted = settings.sample_weights == "auto"
    quality = checked_samples(raw, matrix, transform, design, history, weighted=weighted)
    if (quality.weights < 1).any():
        design = replace(design, comparisons=with_weights(design.comparisons, quality.weights), weights=quality.weights)

    genes = (*matrix.genes, *filtered_out)
    presences = _presences(replace(raw, depths=matrix.depths), transform, found, genes, design.comparisons, targets)
    quality = with_failed_libraries(quality, given, transform)
    del given, raw, probe  # Copies of the matrix, which the study is about to copy again.
    study = _study(matrix, targets, found, inputs, history)
    if matrix.values.dtype == study.problem.values.dtype:
        matrix = replace(matrix, values=study.problem.values[: len(matrix.genes)])

    def compute(context: Context) -> Outcome:
        return _outcome(matrix, design, targets, presences, settings, context)

    contrasts = list(map(ContrastSummary.of, design.comparisons))
    return PlannedScoring(
        "samples",
        len(matrix.samples),
        targets,
        contrasts,
        compute,
        matrix.columns,
        study,
        matrix.values.size,
        design.facts,
        design=design.spec,
        quality=quality,
    )


def _probe(
    matrix: Matrix,
    transform: str,
    expression: Expression,
    inputs: Inputs,
    settings: ActivitySettings,
    preparation: Preparation,
) -> Probe:
    """The genes to analyse depend on the design, so the probe matches the regulons itself, if it needs them."""

    def regulons() -> Weights:
        few = replace(inputs, gene_sets=(), evidence=() if inputs.prior else inputs.evidence)
        return match_targets(matrix.genes, expression, few, settings, preparation, History()).weights

    return Probe(lambda _: matrix.values, unlogged=transform != "none", regulons=regulons)


def _without_empty_samples(matrix: Matrix, transform: str, history: History) -> Matrix:
    filled = (matrix.values > 0 if transform == "counts" else ~np.isnan(matrix.values)).any(axis=0)
    if filled.sum() < 2:
        raise InputError(
            f"Activity compares samples, but the matrix has only {counted(int(filled.sum()), 'sample')} with values. "
            "If a column is a finished contrast, such as log fold changes, set signatures (--signatures)."
        )
    if not filled.all():
        empty = [matrix.samples[row] for row in np.flatnonzero(~filled)]
        history.warn("empty_samples", f"Left out {counted(len(empty), 'sample')} with no values ({examples(empty)}).")
    return matrix.with_samples(np.flatnonzero(filled))


def samples_needed(comparisons: Sequence[ContrastModel], n_samples: int) -> int:
    """In how many samples a gene must be expressed: those of the smallest group, since it may be on in that alone."""
    if not comparisons:
        return counts.samples_needed(n_samples, shallow=False)
    return min(_MOST_SAMPLES_NEEDED, *(size for comparison in comparisons for size in comparison.sizes if size))


def logged_counts(values: Floats, needed: int) -> Floats:
    """(n_genes, n_samples) counts over their size factors and logged, with NaN for a gene that is too weak."""
    factors = counts.size_factors(Matrix(values, ("",) * len(values), ("",) * values.shape[1], {}))
    expressed = (values >= counts.enough_counts(factors, _FEWEST_READS)).sum(axis=1) >= needed
    return np.where(expressed[:, None], counts.logged(values, factors), np.nan)


def _normalised(
    matrix: Matrix, transform: str, found: Survey, needed: int, preparation: Preparation, history: History
) -> Matrix:
    rules = Rules(fewest_present=2, samples_needed=needed, fewest_reads=_FEWEST_READS)
    return normalise(
        replace(matrix, values=matrix.values.astype(precision(matrix.values.size), copy=False)),
        transform,
        found,
        rules,
        preparation,
        history,
    )


def score_all(
    libraries: Sequence[Weights],
    comparisons: Sequence[ContrastModel],
    profiles: Callable[[Ints, int], Floats],
    min_targets: int,
    backgrounds: Sequence[Floats] = (),
    progress: Progress = ignore_progress,
) -> list[list[Scores]]:
    """For the regulators and then each collection of gene sets, the scores in each comparison.

    `profiles` gives the (n_genes, n_units) values for each sample's unit, and the samples that a gene needs.
    `backgrounds` are allowed for in the regulators' test.
    """
    scores: list[dict[ContrastModel, Scores]] = [{} for _ in libraries]
    for alike in sharing_models(comparisons):
        genes = fit_genes(profiles(alike[0].units, samples_needed(alike, 0)), alike)
        for weights, own in zip(libraries, scores, strict=True):
            first = weights is libraries[0]
            found = score_sets(
                weights, genes, min_targets, of_regulators=first, backgrounds=backgrounds if first else ()
            )
            own.update(zip(alike, found, strict=True))
            progress(sum(map(len, scores)) / (len(libraries) * len(comparisons)))
    return [[own[comparison] for comparison in comparisons] for own in scores]


def scorer(
    targets: Targets, profiles: Callable[[Ints, int], Floats], presences: Sequence[Presence], settings: ActivitySettings
) -> Scorer:
    def score(models: Sequence[ContrastModel], places: Sequence[int]) -> Sequence[Scores]:
        (scores,) = score_all(targets.libraries[:1], models, profiles, settings.min_targets, targets.backgrounds.terms)
        return ranked(targets, scores, [presences[place] for place in places], settings.min_targets)

    return score


def _presences(
    raw: Matrix, transform: str, found: Survey, genes: Names, comparisons: Sequence[ContrastModel], targets: Targets
) -> list[Presence]:
    """`genes` are those of the raw matrix, in the order of `targets.own_rows`."""
    place = {gene: row for row, gene in enumerate(raw.genes)}
    own = np.array([place[genes[row]] if row >= 0 else -1 for row in targets.own_rows.tolist()])
    sides = [presence.sides_of(one.contrast) for one in comparisons]
    if transform == "counts" and raw.depths is not None:
        return presence.in_counts(raw.values, raw.depths, sides, own, targets.unlisted & targets.whole_genome)
    return presence.in_levels(raw.values, sides, own, found.unit if transform == "log" else None)


def _outcome(
    matrix: Matrix,
    design: StudyDesign,
    targets: Targets,
    presences: Sequence[Presence],
    settings: ActivitySettings,
    context: Context,
) -> Outcome:
    def profiles(units: Ints, _: int) -> Floats:
        used = np.flatnonzero(units >= 0)
        if np.array_equal(units, np.arange(len(units))):
            return np.asarray(matrix.values)
        if len(used) == units.max() + 1:
            return np.asarray(matrix.values[:, used[np.argsort(units[used])]])
        values = matrix.values[:, used].T
        weights = np.where(np.isnan(values), np.nan, 1 if design.weights is None else design.weights[used, None])
        totals, shares = (merge_rows(part, units[used], add=True) for part in (values * weights, weights))
        return np.asarray((totals / shares).T)

    backgrounds = targets.backgrounds.terms if design.comparisons else []
    of_regulators, *of_sets = score_all(
        targets.libraries,
        design.comparisons,
        profiles,
        settings.min_targets,
        backgrounds,
        context.span(0, 0.5).progress,
    )
    centred = scaled(matrix.values)
    centred[np.isnan(matrix.values)] = np.nan

    def outcome(weights: Weights, scores: Sequence[Scores]) -> Outcome:
        activities, rows = ulm(weights, centred).astype(np.float32), np.arange(weights.shape[0])
        courses = time_courses(design, scores, settings.fdr)
        if design.pseudotime:
            courses.append(pseudotime_course(design.pseudotime, activities, rows, len(rows), settings.fdr))
        return Outcome(scores, PerSample(matrix.samples, matrix.columns, rows, activities, design.shown_by), courses)

    collections = list(map(outcome, targets.libraries[1:], with_shared_q_values(of_sets)))
    scores = with_q_values(
        ranked(targets, of_regulators, presences, settings.min_targets, context.span(0.6, 1).progress)
    )
    explained = explained_away(design.comparisons, scores, scorer(targets, profiles, presences, settings), settings.fdr)
    return replace(outcome(targets.joined, scores), collections=collections, explained=explained)


def _study(matrix: Matrix, targets: Targets, found: Survey, inputs: Inputs, history: History) -> Study:
    """The values behind the network. A regulator that is not measured has a row with nothing in it."""
    genes, symbols, regulators = targets.nodes
    added, nodes = len(genes) - len(matrix.genes), set(genes)
    values = np.pad(matrix.values.astype(np.float32, copy=False), ((0, added), (0, 0)), constant_values=np.nan)
    identifiers = {name: (*cells, *[""] * added) for name, cells in targets.identifiers.items()}
    timed = {name: cells for name, cells in matrix.columns.items() if name in ("series", "time", "condition")}
    if "time" in timed:
        time = Column.of("time", timed.pop("time"))
        timed |= {"time": time.cells} if time.type == "times" else {}
    design = build_design(matrix.samples, timed, GeneIndex(genes, {}), History())
    return Study(
        Problem(values, genes, np.unique(regulators), design),
        matrix.samples,
        symbols,
        matrix.columns,
        identifiers,
        removed={gene: reason for gene, reason in history.removed.items() if gene not in nodes},
        scale=found.scale,
        raw_quantiles=tuple(found.quantiles.tolist()),
        steps=tuple(history.steps),
        matches=tuple(history.matches),
        notices=tuple(history.notices),
        inputs=inputs.files,
    )
