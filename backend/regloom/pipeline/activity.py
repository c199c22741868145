"""Plan an activity run, which raises every refusal, and then make it."""

import time
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import PurePath

import numpy as np

from regloom.core.context import Context, ignore_progress, one_blas_thread
from regloom.core.errors import InputError
from regloom.core.network import Network
from regloom.core.record import DesignRecord, InputFile, NameMatch, Notice, Step
from regloom.core.words import joined
from regloom.io.cell_rows import CellRows, loaded
from regloom.io.tables import Expression, GeneTable
from regloom.pipeline.options import RunOptions
from regloom.prepare.description import MOST_LISTED_SAMPLES
from regloom.prepare.history import History
from regloom.prepare.inputs import Inputs
from regloom.prepare.matrix import Matrix
from regloom.prepare.orientation import oriented
from regloom.prepare.samples import in_subset
from regloom.prepare.scale import Survey, survey
from regloom.prepare.selection import holds_cells, read_matrix
from regloom.prepare.settings import Preparation
from regloom.prepare.study import Study
from regloom.regulons import bulk, finished, wording
from regloom.regulons.evidence import evidence
from regloom.regulons.network import EDGE_COLUMNS, findings, leading_edges
from regloom.regulons.outcome import ContrastSummary, PerSample, PlannedScoring, activity_type
from regloom.regulons.settings import PREPARATION_USED, ActivitySettings
from regloom.regulons.tables import result_tables
from regloom.regulons.variables import meaning_of

_INTERPRETER_BYTES = 250_000_000
_FEWEST_CELLS, _PROBE_CELLS = 20, 500
_STEADY_SHARE = 0.15
"""In bulk data, well over this share of the detected genes is detected in nearly every sample. In cells, under it."""


@dataclass(frozen=True)
class ActivityPlan:
    options: RunOptions
    work: PlannedScoring
    files: tuple[InputFile, ...]
    steps: tuple[Step, ...]
    matches: tuple[NameMatch, ...]
    notices: tuple[Notice, ...]

    @property
    def contrasts(self) -> tuple[ContrastSummary, ...]:
        return tuple(self.work.contrasts)

    @property
    def study(self) -> Study | None:
        """The values behind the network, for bulk samples. A regulator that is not measured has an empty row."""
        return self.work.study

    @property
    def seconds(self) -> float:
        """Expected time on one core."""
        work = self.work
        per_contrast = 3e-7 * int(work.targets.weights.nnz) + 5e-7 * len(work.targets.genes)
        return 0.1 + 3e-8 * (work.n_values + self._n_activities) + per_contrast * len(work.contrasts)

    @property
    def memory(self) -> int:
        """Expected peak bytes."""
        work = self.work
        held = min(work.n_values, 100_000_000) * (20 if work.unit == "cells" else 50)
        activities = self._n_activities * np.dtype(activity_type(self._n_activities)).itemsize
        return _INTERPRETER_BYTES + held + activities + 100 * len(work.contrasts) * len(work.targets.genes)

    @property
    def _n_activities(self) -> int:
        return self.work.n_samples * len(self.work.targets.regulators)


def plan_activity(inputs: Inputs, options: RunOptions) -> ActivityPlan:
    """`inputs.expression` may also be a GeneTable of differential expression."""
    if not inputs.prior:
        raise InputError(
            "Activity needs a prior: a table of regulators and their known targets, such as CollecTRI. "
            "--resources human (or mouse) fetches one."
        )
    settings, preparation, history = ActivitySettings.model_validate(options.settings), options.preparation, History()
    if unused := [
        name for name, value in preparation if name not in PREPARATION_USED and value != getattr(Preparation(), name)
    ]:
        history.warn("unused_preparation", f"Activity does not use {joined(unused)}. It adjusts for batches as blocks.")
    data: Expression | GeneTable = inputs.expression
    with one_blas_thread():
        if isinstance(data, GeneTable):
            name = next((file.name for file in inputs.files[:1] if not file.name.endswith("in memory)")), "contrast")
            work = finished.plan_table(
                data, PurePath(name.removesuffix(".gz")).stem, inputs, settings, preparation, history
            )
        else:
            work = _plan_matrix(inputs, settings, preparation, history)
    notices = tuple(dict.fromkeys(history.notices))
    return ActivityPlan(options, work, inputs.files, tuple(history.steps), tuple(history.matches), notices)


def _plan_matrix(
    inputs: Inputs, settings: ActivitySettings, preparation: Preparation, history: History
) -> PlannedScoring:
    expression = oriented(inputs, history)
    if settings.signatures:
        history.notices.extend(expression.notices)
        matrix = Matrix(loaded(expression.values), expression.genes, expression.samples, {})
        history.step("read", f"Read the contrasts ({expression.layout.format}).", matrix.shape)
        return finished.plan_signatures(matrix, replace(inputs, expression=expression), settings, preparation, history)
    matrix = read_matrix(expression, inputs, preparation, history)
    found, of_cells = survey_units(matrix, expression, settings)
    if of_cells:
        # Only cells need compiled code, which takes longer to load than a bulk study takes to score.
        from regloom.regulons.cells import plan_cells

        return plan_cells(expression, matrix.columns, found, inputs, settings, preparation, history)
    if preparation.subset:
        matrix = matrix.with_samples(in_subset(matrix.columns, preparation.subset, len(matrix.samples)))
        wanted = "; ".join(f"{name} {' or '.join(values)}" for name, values in preparation.subset.items())
        history.step("subset", f"Kept the samples with {wanted}.", matrix.shape)
    return bulk.plan_samples(
        replace(matrix, values=loaded(matrix.values)), found, expression, inputs, settings, preparation, history
    )


def survey_units(matrix: Matrix, expression: Expression, settings: ActivitySettings) -> tuple[Survey, bool]:
    """What the values are, and whether an activity run takes the samples for cells."""
    if isinstance(matrix.values, CellRows):
        matrix = replace(matrix, values=matrix.values[:, :_PROBE_CELLS].load(), samples=matrix.samples[:_PROBE_CELLS])
    found, unit = survey(matrix), settings.unit
    return found, _holds_cells(matrix, expression, found, settings) if unit == "auto" else unit == "cells"


def _holds_cells(matrix: Matrix, expression: Expression, found: Survey, settings: ActivitySettings) -> bool:
    """To take cells for replicates would be the worse mistake, so a plain table may hold them too."""
    if holds_cells(expression, found) or len(matrix.samples) < _FEWEST_CELLS:
        return holds_cells(expression, found)
    probe = matrix.dense(np.arange(0, len(matrix.genes), 1 + len(matrix.genes) // 300))
    detected = np.mean(probe != 0, axis=1)
    patchy = np.sum(detected >= 0.95) < _STEADY_SHARE * np.count_nonzero(detected)
    ordered = bool(settings.pseudotime) or any(meaning_of(name) == "pseudotime" for name in matrix.columns)
    typed = any(meaning_of(name) in ("cell_type", "cluster") for name in matrix.columns)
    imputed = expression.layout.single_cell and (found.scale == "z_scaled" or (typed and found.scale != "counts"))
    return bool(patchy or (typed and found.sparse) or ordered or imputed)


def run_activity(
    plan: ActivityPlan, *, threads: int = 1, progress: Callable[[float], None] = ignore_progress
) -> Network:
    started, work, options = time.perf_counter(), plan.work, plan.options
    settings, targets = ActivitySettings.model_validate(options.settings), work.targets
    context = Context(options.seed, threads, options.max_edges, progress)
    with one_blas_thread():
        outcome = work.compute(context.span(0, 0.9))
        found = [evidence(targets.weights, scores, findings(scores, settings.fdr)) for scores in outcome.scores]
    edges = leading_edges(targets, outcome.scores, found, settings.fdr).best(options.max_edges)
    tables = result_tables(work, outcome, found, settings.fdr, context)
    samples, along = outcome.samples, next((one for one in outcome.courses if one.adjusted_for is not None), None)
    record = options.record(
        settings,
        edges,
        genes=len(targets.genes),
        samples=work.n_samples,
        regulators=len(samples.regulators if samples else targets.regulators),
        verdict=wording.verdict(work, outcome.scores, found, settings.fdr),
        inputs=plan.files,
        steps=plan.steps,
        matches=plan.matches,
        design=_design(samples, plan.notices) if samples else None,
        notices=plan.notices,
        columns=EDGE_COLUMNS,
        fitted={
            **work.facts,
            "unit": work.unit,
            "contrasts": [contrast.model_dump(mode="json") for contrast in work.contrasts],
            "selected_regulators": int(np.any([one.selected(settings.fdr) for one in outcome.scores], axis=0).sum()),
            "group_column": samples.shown_by.name if samples and samples.shown_by else None,
            "embedding": samples.embedding[0] if samples and samples.embedding else None,
            "timed": bool(outcome.courses),
            **({"pseudotime": along.name, "pseudotime_blocks": [*(along.adjusted_for or ())]} if along else {}),
        },
        timings={"score": round(time.perf_counter() - started, 3)},
    )
    progress(1.0)
    genes, symbols, regulators = targets.nodes
    return Network(genes, symbols, np.unique(regulators), edges, record, tables=tables)


def _design(samples: PerSample, notices: tuple[Notice, ...]) -> DesignRecord:
    """What was compared, and each sample's columns. The record would otherwise only name a pasted table."""
    said = " ".join(notice.message for notice in notices if notice.code in ("contrasts", "blocks"))
    listed = len(samples.names) <= MOST_LISTED_SAMPLES
    return DesignRecord(
        sentence=said or "No groups were compared.",
        factors=(),
        samples=samples.names if listed else (),
        columns=dict(samples.columns) if listed else {},
    )
