"""An activity run's results as named tables."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import numpy as np
import pyarrow as pa

from regloom.core.arrays import Floats, Ints
from regloom.core.context import Context
from regloom.core.result_tables import ResultTable
from regloom.io.tables import Names
from regloom.io.text import numbers
from regloom.io.text.headings import numbered
from regloom.regulons.evidence import Evidence
from regloom.regulons.outcome import ContrastSummary, Outcome, PerSample, PlannedScoring, Targets
from regloom.regulons.rows import (
    ActivityRow,
    ContrastRow,
    GeneChangeRow,
    GroupActivityRow,
    RegulonRow,
    TimeCourseRow,
    TimingRow,
)
from regloom.regulons.scoring import Changes, Scores, group_moments, score_changes
from regloom.regulons.timing import ActivityCourse, timing
from regloom.regulons.variables import as_numbers
from regloom.stats.fdr import q_values_of_tested

_MOST_GENE_ROWS = 5_000_000
_MOST_LABELS = 100
_SPECIFICITY = ("activity", "own_expression")
"""The columns that only the markers of cell types have."""
Part = Mapping[str, Any]
"""Some rows of a table, by column."""


def result_tables(
    work: PlannedScoring, outcome: Outcome, evidence: Sequence[Evidence], fdr: float, context: Context
) -> dict[str, ResultTable]:
    targets, contrasts = work.targets, work.contrasts
    each = list(zip(contrasts, outcome.scores, evidence, strict=True))
    has_markers = any(one.own_expression is not None for one in outcome.scores)
    names = [name for name in ActivityRow.model_fields if has_markers or name not in _SPECIFICITY]
    nothing = score_changes(targets.weights, Changes.of(np.full(len(targets.genes), np.nan)), 1)
    blank = ContrastSummary(name="", kind="given"), nothing, Evidence([], [], nothing.targets, [])
    activity = _stacked([_activity(targets, *one, fdr) for one in each or [blank]], names)
    tables = {
        "activity": ResultTable.typed(ActivityRow, activity),
        "contrasts": _contrasts(contrasts, outcome.scores, fdr),
        "regulons": _regulons(targets),
    }
    if 0 < len(contrasts) * len(targets.genes) <= _MOST_GENE_ROWS or work.unit != "signatures":
        tables["genes"] = _genes(targets, contrasts, outcome.scores)
    if outcome.samples:
        tables |= _per_sample(outcome.samples, targets.regulators)
    if outcome.courses:
        tables |= _courses(outcome.courses, targets.regulators, context)
    return tables


def ranking(scores: Scores) -> Ints:
    """The scored regulators, strongest first: whichever way they change, but a cell type's most specific first."""
    rows = np.flatnonzero(scores.scored)
    strength = np.abs(scores.score) if scores.own_expression is None else scores.score
    return rows[np.argsort(-strength[rows], kind="stable")]


def _stacked(parts: Sequence[Part], names: Iterable[str]) -> dict[str, Any]:
    return {name: np.concatenate([part[name] for part in parts]) for name in names}


def _texts(names: Sequence[str], rows: Ints) -> Any:
    """The index -1 picks the empty text."""
    return np.array([*names, ""], dtype=object)[rows]


def _joined(lists: Sequence[Sequence[int]], names: Names, rows: Ints) -> Any:
    return np.array([",".join([names[item] for item in lists[row]]) for row in rows.tolist()], dtype=object)


def _activity(targets: Targets, contrast: ContrastSummary, scores: Scores, evidence: Evidence, fdr: float) -> Part:
    rows = ranking(scores)
    unknown = np.full(len(scores.score), np.nan)
    tested = not contrast.untested and scores.difference is not None
    measured = {
        "score": scores.score,
        "p_value": scores.p_value,
        "q_value": unknown if scores.q_value is None else scores.q_value,
        "selected": scores.selected(fdr),
        "targets": scores.targets,
        "log2_fold_change": np.append(scores.changes.fold_change, np.nan)[targets.own_genes],
        "p_targets": scores.p_targets if tested else unknown,
        "p_replicates": scores.difference.p_value if scores.difference else unknown,
        "activity": unknown if scores.own_expression is None else scores.activity,
        "own_expression": unknown if scores.own_expression is None else scores.own_expression,
    }
    return {name: column[rows] for name, column in measured.items()} | {
        "contrast": _texts([contrast.name], rows * 0),
        "regulator": _texts(targets.regulators, rows),
        "leading_targets": _joined(evidence.leading, targets.labels, rows),
        "opposing_targets": _joined(evidence.opposing, targets.labels, rows),
        "group": _texts(targets.regulators, evidence.group[rows]),
        "shares_with": _joined(evidence.sharing, targets.regulators, rows),
    }


def _contrasts(contrasts: Sequence[ContrastSummary], scores: Sequence[Scores], fdr: float) -> ResultTable:
    words = ("kind", "column", "case", "control", "level", "within")
    columns = {
        "contrast": [one.name for one in contrasts],
        **{name: [getattr(one, name) for one in contrasts] for name in words},
        **{name: np.array([getattr(one, name) for one in contrasts], dtype=int) for name in ("n_case", "n_control")},
        "blocks": [",".join(one.blocks) for one in contrasts],
        "tested": np.array([not one.untested for one in contrasts], dtype=bool),
        "selected": np.array([one.selected(fdr).sum() for one in scores], dtype=int),
    }
    return ResultTable.typed(ContrastRow, columns)


def _regulons(targets: Targets) -> ResultTable:
    edges = targets.weights.tocoo()
    columns = {
        "regulator": _coded(targets.regulators, edges.row),
        "target": _coded(targets.genes, edges.col),
        "weight": edges.data,
    }
    return ResultTable.typed(RegulonRow, columns)


def _coded(names: Sequence[str], rows: Ints) -> pa.Array:
    return pa.array(names, pa.string()).take(rows)


def _genes(targets: Targets, contrasts: Sequence[ContrastSummary], scores: Sequence[Scores]) -> ResultTable:
    parts = []
    for number, changes in enumerate(one.changes for one in scores):
        rows = np.flatnonzero(~np.isnan(changes.fold_change) | ~np.isnan(changes.t))
        columns = (changes.fold_change, changes.t, changes.p_value, q_values_of_tested(changes.p_value), changes.mean)
        parts.append((np.full(len(rows), number), rows, *(column[rows] for column in columns)))
    contrast, gene, *values = map(np.concatenate, zip(*parts, strict=True)) if parts else [np.empty(0, dtype=int)] * 7
    named = {
        "contrast": _coded([one.name for one in contrasts], contrast),
        "gene": _coded(targets.genes, gene),
        "symbol": _coded(targets.symbols, gene),
    }
    measured = dict(zip(("log2_fold_change", "t", "p_value", "q_value", "mean_expression"), values, strict=True))
    return ResultTable.typed(GeneChangeRow, named | measured)


def _typed(cells: Names) -> Any:
    """A measurement, such as pseudotime, as numbers. Numbers that label a few groups stay text."""
    start = cells[:5000]
    if not numbers.all_numbers(start) or (len(set(start)) <= _MOST_LABELS and not any(map(numbers.is_fraction, start))):
        return cells
    return as_numbers(cells)


def _per_sample(samples: PerSample, regulators: Names) -> dict[str, ResultTable]:
    names = [regulators[row] for row in samples.regulators.tolist()]
    placed: dict[str, Floats] = {}
    if samples.embedding:
        placed = {f"embedding_{axis + 1}": np.ascontiguousarray(samples.embedding[1][:, axis]) for axis in range(2)}
    headings = numbered(["sample", *placed, *samples.columns])
    described = dict(
        zip(headings, (samples.names, *placed.values(), *map(_typed, samples.columns.values())), strict=True)
    )
    tables = {
        "samples": ResultTable.of("What is known of each sample.", described),
        "per_sample": ResultTable.wide(
            "Each regulator's activity in each sample, against the average sample.",
            "sample",
            samples.names,
            numbered(["sample", *names])[1:],
            samples.activities,
        ),
    }
    if group := samples.shown_by:
        count = len(group.levels)
        means, spreads = group_moments(samples.activities, group.codes, count)
        sizes = np.bincount(group.codes + 1, minlength=count + 1)[1:]
        shifted = group.codes + 1
        active = np.array([np.bincount(shifted, row > 0, count + 1)[1:] for row in samples.activities])
        level, regulator = np.divmod(np.arange(count * len(names)), len(names))
        columns = {
            "level": _coded(group.levels, level),
            "regulator": _coded(names, regulator),
            "mean": means.T.ravel(),
            "sd": spreads.T.ravel(),
            "share_active": (active / np.maximum(sizes, 1)).T.ravel(),
            "n": sizes[level],
        }
        tables["group_activity"] = ResultTable.typed(
            GroupActivityRow, columns, f"Activity in each level of {group.name}."
        )
    return tables


def _courses(courses: Sequence[ActivityCourse], regulators: Names, context: Context) -> dict[str, ResultTable]:
    curves, events = [], []
    for course in courses:
        rows, steps = np.nonzero(~np.isnan(course.activity))
        activity, margin = course.activity[rows, steps], course.margin[rows, steps]
        named = {"course": _texts([course.name], rows * 0), "regulator": _texts(regulators, rows)}
        curves.append(
            named
            | {"time": course.times[steps], "activity": activity, "low": activity - margin, "high": activity + margin}
        )
        timed = timing(course, context.rng("timing", course.name))
        named = {
            "course": _texts([course.name], timed.regulators * 0),
            "regulator": _texts(regulators, timed.regulators),
        }
        times = {
            f"{event}{end}": getattr(timed, event)[:, place]
            for event in ("onset", "peak")
            for place, end in enumerate(("", "_low", "_high"))
        }
        events.append(named | {"direction": timed.direction} | times)
    return {
        "time_course": ResultTable.typed(TimeCourseRow, _stacked(curves, curves[0])),
        "timing": ResultTable.typed(TimingRow, _stacked(events, events[0])),
    }
