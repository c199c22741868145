"""The pathways' scores, and their activities in samples and over time, as tables."""

from collections.abc import Sequence

import numpy as np

from regloom.core.context import Context
from regloom.core.result_tables import ResultTable, Row
from regloom.io.text.headings import numbered
from regloom.regulons.columns import Part, curve_columns, group_columns, name_lists, stacked, texts, timing_columns
from regloom.regulons.course_rows import PathwayTimeCourseRow, PathwayTimingRow
from regloom.regulons.evidence import evidence
from regloom.regulons.gene_sets import Collection
from regloom.regulons.network import findings
from regloom.regulons.outcome import Outcome, PlannedScoring
from regloom.regulons.pathways.rows import PathwayGroupActivityRow, PathwayRow
from regloom.regulons.scoring import Scores

Scored = Sequence[tuple[Collection, Outcome]]


def pathway_tables(work: PlannedScoring, outcome: Outcome, fdr: float, context: Context) -> dict[str, ResultTable]:
    scored = list(zip(work.targets.collections, outcome.collections, strict=True))
    if not scored:
        return {}
    each = [(number, one, own.scores[number]) for number in range(len(work.contrasts)) for one, own in scored]
    ranked = list(context.map(lambda one: _ranked(work, *one, fdr), each))
    tables = {"pathways": ResultTable.from_rows(PathwayRow, [])}
    if ranked:
        tables["pathways"] = ResultTable.typed(PathwayRow, stacked(ranked, ranked[0]))
    if outcome.samples:
        tables["pathway_per_sample"] = _per_sample(outcome.samples.names, scored)
    if outcome.samples and outcome.samples.shown_by:
        groups = [(one, group_columns(own.samples, one.names)) for one, own in scored if own.samples]
        tables["pathway_group_activity"] = _of_pathways(PathwayGroupActivityRow, groups)
    if courses := [(collection, course) for collection, own in scored for course in own.courses]:
        curves = [(collection, curve_columns(course, collection.names)) for collection, course in courses]
        events = [(collection, timing_columns(course, collection.names, context)) for collection, course in courses]
        tables["pathway_time_course"] = _of_pathways(PathwayTimeCourseRow, curves)
        tables["pathway_timing"] = _of_pathways(PathwayTimingRow, events)
    return tables


def _ranked(work: PlannedScoring, number: int, collection: Collection, scores: Scores, fdr: float) -> Part:
    contrast, rows = work.contrasts[number], scores.order
    found, unknown = evidence(collection.weights, scores, findings(scores, fdr)), np.full(len(scores.score), np.nan)
    measured = {
        "score": scores.score,
        "p_value": scores.p_value,
        "q_value": unknown if scores.q_value is None else scores.q_value,
        "selected": scores.selected(fdr),
        "genes": scores.targets,
        "p_genes": unknown if contrast.untested else scores.p_targets,
        "p_replicates": scores.difference.p_value if scores.difference else unknown,
    }
    return {name: column[rows] for name, column in measured.items()} | {
        "contrast": texts([contrast.name], rows * 0),
        "collection": texts([collection.title], rows * 0),
        "pathway": texts(collection.names, rows),
        "leading_genes": name_lists(found.leading, work.targets.labels, rows),
        "group": texts(collection.names, found.group[rows]),
    }


def _per_sample(sample_names: Sequence[str], scored: Scored) -> ResultTable:
    """A set goes by its own name, unless an earlier collection has taken that."""
    headings, columns = dict.fromkeys(["sample"]), []
    for collection, own in scored:
        assert own.samples
        for row, activities in zip(own.samples.regulators.tolist(), own.samples.activities, strict=True):
            name = collection.names[row]
            headings[numbered([*headings, f"{name} ({collection.title})"])[-1] if name in headings else name] = None
            columns.append(activities)
    description = "Each pathway's activity in each sample, against the average sample."
    return ResultTable.of(description, dict(zip(headings, (sample_names, *columns), strict=True)))


def _of_pathways(row: type[Row], parts: Sequence[tuple[Collection, Part]]) -> ResultTable:
    named = [
        part | {"pathway": part["regulator"], "collection": np.full(len(part["regulator"]), collection.title, object)}
        for collection, part in parts
    ]
    return ResultTable.typed(row, stacked(named, row.model_fields))
