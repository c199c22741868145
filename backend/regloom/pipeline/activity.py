"""The goal of scoring activity, in bulk samples, in single cells or in finished contrasts."""

from dataclasses import replace
from pathlib import PurePath

import numpy as np

from regloom.core.context import Context
from regloom.core.design_spec import DesignSpec
from regloom.core.errors import InputError
from regloom.core.fitted import ActivityFacts
from regloom.core.memory import release_freed_memory
from regloom.core.network import Network
from regloom.core.record import DesignRecord, InputFile, Notice, Record
from regloom.core.words import joined
from regloom.engines.base import Plan
from regloom.io.cell_rows import loaded
from regloom.io.readers.differential import has_results
from regloom.io.tables import Expression, GeneTable
from regloom.pipeline.commands import as_typed, changed, flag, preparation_words
from regloom.pipeline.goals import INTERPRETER_BYTES, Cost, Goal, Prepared
from regloom.pipeline.methods_text import source_sentences
from regloom.pipeline.options import RunOptions
from regloom.prepare.description import MOST_LISTED_SAMPLES
from regloom.prepare.history import History
from regloom.prepare.inputs import Inputs
from regloom.prepare.orientation import oriented
from regloom.prepare.samples import chosen_rows
from regloom.prepare.scale import survey
from regloom.prepare.selection import read_matrix
from regloom.prepare.settings import Preparation
from regloom.prepare.units import holds_cells, probed
from regloom.regulons import bulk, design_wording, finished, screens, wording
from regloom.regulons.evidence import Evidence, evidence
from regloom.regulons.finished_options import refuse_list_inputs
from regloom.regulons.gene_lists import plan_lists
from regloom.regulons.learned import guard_against_circularity, with_origin
from regloom.regulons.network import EDGE_COLUMNS, findings, leading_edges
from regloom.regulons.outcome import Outcome, PerSample, PlannedScoring, activity_type
from regloom.regulons.pathways import wording as pathway_wording
from regloom.regulons.pathways.results import with_pathways
from regloom.regulons.scoring import Scores
from regloom.regulons.settings import PREPARATION_USED, ActivitySettings
from regloom.regulons.tables import result_tables
from regloom.regulons.targets import Targets

_SECONDS_PER_VALUE, _SECONDS_PER_TARGET, _SECONDS_PER_GENE = 3e-8, 3e-7, 5e-7
"""On one core: for a value that is read or an activity that is made; and in each contrast, for a target and a gene."""
_BYTES_PER_CHANGE = 60
"""Of one gene in one contrast: its statistics, and its row of the table."""
_MANY_CONTRASTS = 30
_MOST_VALUES_HELD = 100_000_000
"""A larger matrix is streamed."""
_USUAL_REGULATORS = 1000
"""About as many as a public prior has, for a cost that is wanted before the prior is matched."""


def _prepare(inputs: Inputs, options: RunOptions) -> Prepared:
    history = History(notices=list(inputs.notices))
    work = plan_scoring(inputs, options, history)
    n_genes, n_contrasts, libraries = len(work.targets.genes), len(work.contrasts), work.targets.libraries
    cost = _cost(
        work.n_values, work.n_samples * sum(weights.shape[0] for weights in libraries), of_cells=work.unit == "cells"
    )
    per_contrast = _SECONDS_PER_TARGET * sum(int(weights.nnz) for weights in libraries) + _SECONDS_PER_GENE * n_genes
    files = inputs.files
    plan = Plan(
        lambda context, _: _network(work, options, files, history, context),
        cost.seconds + per_contrast * n_contrasts,
        cost.memory + _BYTES_PER_CHANGE * n_contrasts * n_genes,
    )
    notices = tuple(dict.fromkeys(history.notices))
    return Prepared(
        lambda: plan,
        tuple(history.steps),
        tuple(history.matches),
        notices,
        work.study,
        tuple(work.contrasts),
        design=work.design,
        quality=work.quality,
    )


def _cost(n_values: int, n_activities: int, *, of_cells: bool) -> Cost:
    """Cells stay sparse and in single precision, while bulk samples are copied in double precision."""
    values = min(n_values, _MOST_VALUES_HELD) * (20 if of_cells else 50)
    activities = n_activities * np.dtype(activity_type(n_activities)).itemsize
    return Cost(0.1 + _SECONDS_PER_VALUE * (n_values + n_activities), INTERPRETER_BYTES + values + activities)


def _whole_cost(inputs: Inputs, options: RunOptions) -> Cost:
    data: Expression | GeneTable = inputs.expression
    if isinstance(data, GeneTable) or options.settings["signatures"]:
        n_changes = len(data.genes) if isinstance(data, GeneTable) else data.values.size
        return Cost(
            (_SECONDS_PER_TARGET + _SECONDS_PER_GENE) * n_changes, INTERPRETER_BYTES + _BYTES_PER_CHANGE * n_changes
        )
    n_scored = _USUAL_REGULATORS + sum(len(collection.sets) for collection in inputs.gene_sets)
    return _cost(data.values.size, len(data.samples) * n_scored, of_cells=data.layout.single_cell)


def plan_scoring(inputs: Inputs, options: RunOptions, history: History) -> PlannedScoring:
    """`inputs.expression` may also be a GeneTable, of differential expression or of lists of genes."""
    if not inputs.prior and not inputs.evidence:
        lost = "".join(f" {notice.message}" for notice in inputs.notices if notice.code == "resource_left_out")
        alone = " Gene sets are scored beside regulators; to score them alone, give them as the prior."
        raise InputError(
            "Activity needs a prior, which is a table of regulators and their known targets, or evidence from motifs "
            f"or peaks, which `regloom binding` makes.{lost or ' Or set resources to your organism.'}"
            f"{alone if inputs.gene_sets else ''}"
        )
    settings, preparation = ActivitySettings.model_validate(options.settings), options.preparation
    if unused := [
        name for name, value in preparation if name not in PREPARATION_USED and value != getattr(Preparation(), name)
    ]:
        history.warn("unused_preparation", f"Activity does not use {joined(unused)}. It adjusts for batches as blocks.")
    data: Expression | GeneTable = inputs.expression
    if not isinstance(data, GeneTable):
        return with_origin(_plan_matrix(inputs, settings, preparation, history), inputs, settings)
    plan = finished.plan_table if has_results(data) else plan_lists
    work = plan(data, _contrast_name(inputs), inputs, settings, preparation, history)
    return with_origin(work, inputs, settings)


def _contrast_name(inputs: Inputs) -> str:
    """For a table that does not name its contrast: its file's name, such as `dex` for dex.tsv.gz."""
    if not inputs.files or inputs.files[0].name.endswith("in memory)"):
        return "contrast"
    return PurePath(inputs.files[0].name.removesuffix(".gz")).stem


def _plan_matrix(
    inputs: Inputs, settings: ActivitySettings, preparation: Preparation, history: History
) -> PlannedScoring:
    refuse_list_inputs(inputs)
    expression = oriented(inputs, history)
    if settings.signatures:
        return finished.plan_signatures(expression, inputs, settings, preparation, history)
    work = _plan_samples(expression, inputs, settings, preparation, history)
    return guard_against_circularity(work, expression, inputs, settings, history)


def _plan_samples(
    expression: Expression, inputs: Inputs, settings: ActivitySettings, preparation: Preparation, history: History
) -> PlannedScoring:
    matrix = read_matrix(expression, inputs, preparation, history)
    probe = probed(matrix)
    found, has_pseudotime = survey(probe), bool(settings.pseudotime)
    if settings.unit == "cells" or (
        settings.unit == "auto" and holds_cells(probe, expression, found, has_pseudotime=has_pseudotime)
    ):
        # Only cells need compiled code, which takes longer to load than a bulk study takes to score.
        from regloom.regulons.cells import plan_cells

        return plan_cells(expression, matrix.columns, found, inputs, settings, preparation, history)
    matrix = matrix.with_samples(chosen_rows(matrix.samples, len(matrix.genes), matrix.columns, preparation, history))
    return bulk.plan_samples(
        replace(matrix, values=loaded(matrix.values)), found, expression, inputs, settings, preparation, history
    )


def _network(
    work: PlannedScoring, options: RunOptions, files: tuple[InputFile, ...], history: History, context: Context
) -> Network:
    settings, targets = ActivitySettings.model_validate(options.settings), work.targets
    notices = tuple(dict.fromkeys(history.notices))
    # With many contrasts, their tables take as long as their scores. That work holds the GIL, so threads cannot help.
    scored = 0.9 if len(work.contrasts) < _MANY_CONTRASTS else 0.6
    outcome, rest = work.compute(context.span(0, scored)), replace(context, threads=1).span(scored, 1)
    if is_screen := bool(work.design and work.design.is_screen):
        work, outcome = screens.strongest_first(work, outcome, settings.fdr)
    found = list(rest.span(0, 0.4).map(lambda one: _evidence(targets, one, settings.fdr), outcome.scores))
    verdict = wording.verdict(work, outcome, found, settings.fdr)
    if is_screen:
        verdict = screens.verdict(verdict, work, outcome.scores, found, settings.fdr)
    edges = leading_edges(targets, outcome.scores, found, settings.fdr).best(options.max_edges)
    tables = result_tables(work, outcome, found, settings.fdr, rest.span(0.4, 0.7))
    if work.quality:
        tables |= work.quality.tables()
    samples, explained = outcome.samples, design_wording.explained_notices(outcome.explained, targets.regulators)
    record = options.record(
        settings,
        edges,
        genes=len(targets.genes),
        samples=work.n_samples,
        regulators=len(samples.regulators if samples else targets.regulators),
        verdict=design_wording.with_design(verdict, work.design, explained),
        inputs=files,
        steps=history.steps,
        matches=history.matches,
        design=_design(samples, work.design, notices) if samples else None,
        notices=(*notices, *explained),
        columns=EDGE_COLUMNS,
        fitted=_facts(work, outcome, settings.fdr),
    )
    genes, symbols, regulators = targets.nodes
    network = Network(genes, symbols, np.unique(regulators), edges, record, tables=tables)
    del found
    release_freed_memory()
    return with_pathways(network, work, outcome, settings, rest.span(0.7, 0.9))


def _evidence(targets: Targets, scores: Scores, fdr: float) -> Evidence:
    """From the weights that gave these scores. A cell type's come from the activities of its cells."""
    return evidence(targets.weights if scores.support is None else targets.joined, scores, findings(scores, fdr))


def _facts(work: PlannedScoring, outcome: Outcome, fdr: float) -> ActivityFacts:
    samples = outcome.samples
    facts: ActivityFacts = {
        **work.facts,
        "unit": work.unit,
        "contrasts": [contrast.model_dump(mode="json") for contrast in work.contrasts],
        "selected_regulators": int(np.any([one.selected(fdr) for one in outcome.scores], axis=0).sum()),
        "group_column": samples.shown_by.name if samples and samples.shown_by else None,
        "embedding": samples.embedding[0] if samples and samples.embedding else None,
        "timed": bool(outcome.courses),
        "libraries": {one.title: one.kind for one in work.targets.sources},
    }
    if any(one.support for one in outcome.scores):
        facts["allowed_for"] = list(work.targets.backgrounds.allowed_for)
    if outcome.explained:
        names = work.targets.regulators
        facts["explained_away"] = {one.contrast: [names[row] for row in one.regulators] for one in outcome.explained}
    for course in outcome.courses:
        if course.adjusted_for is not None:
            facts |= {"pseudotime": course.name, "pseudotime_blocks": list(course.adjusted_for)}
    return facts


def _design(samples: PerSample, spec: DesignSpec | None, notices: tuple[Notice, ...]) -> DesignRecord:
    """What was compared, and each sample's columns. The record would otherwise only name a pasted table."""
    said = " ".join(notice.message for notice in notices if notice.code in ("contrasts", "blocks"))
    listed = len(samples.names) <= MOST_LISTED_SAMPLES
    return DesignRecord(
        sentence=said or "No groups were compared.",
        factors=(),
        samples=samples.names if listed else (),
        columns=dict(samples.columns) if listed else {},
        spec=spec,
    )


def _arguments(record: Record) -> list[str]:
    words = ["-o", "activity.tsv" if record.fitted["contrasts"] else "activity.h5ad"]
    for name, value in changed(ActivitySettings, record.settings).items():
        if name == "contrasts" and isinstance(value, list):
            words += [f"--contrast={contrast}" for contrast in value]
        elif name == "roles" and isinstance(value, dict):
            words += [f"--role={column}={role}" for column, role in value.items()]
        elif name == "spec":
            words.append("--spec=run.json")
        else:
            words.append(flag(name) if value is True else f"{flag(name)}={as_typed(value)}")
    used = {name: value for name, value in record.preparation.items() if name in PREPARATION_USED}
    return [*words, *preparation_words(changed(Preparation, used))]


GOAL = Goal(
    name="activity",
    settings=lambda _: ActivitySettings,
    prepare=_prepare,
    describe=lambda record: [
        *source_sentences(record),
        *wording.method_sentences(record),
        *pathway_wording.method_sentences(record),
    ],
    cite=lambda record: [*wording.cited(record), *pathway_wording.cited(record)],
    arguments=_arguments,
    stage="Scoring the regulators",
    timing="score",
    to_save_memory="Keep some of the samples (subset), or score fewer regulators (min_targets).",
    whole_cost=_whole_cost,
)
