"""The regulators' tables over time, in the order and with the findings of the contrasts behind them."""

from collections.abc import Sequence

import numpy as np

from regloom.core.arrays import Floats, Ints
from regloom.core.context import Context
from regloom.core.result_tables import ResultTable
from regloom.io.tables import Names
from regloom.regulons.columns import curve_columns, stacked, texts, timing_columns
from regloom.regulons.course_rows import TimeCourseRow, TimingRow
from regloom.regulons.evidence import Evidence
from regloom.regulons.outcome import Outcome
from regloom.regulons.timing import ActivityCourse


def course_tables(
    outcome: Outcome, evidence: Sequence[Evidence], regulators: Names, context: Context
) -> dict[str, ResultTable]:
    curves, events = [], []
    place = {name: row for row, name in enumerate(regulators)}
    for course in outcome.courses:
        score, order, group = _over_time(course, outcome, evidence)
        rank = np.argsort(order)
        curve = curve_columns(course, regulators)
        rows = np.argsort([rank[place[name]] for name in curve["regulator"]], kind="stable")
        curves.append({name: column[rows] for name, column in curve.items()})
        timed = timing_columns(course, regulators, context)
        rows = np.array([place[name] for name in timed["regulator"]], dtype=np.int64)
        ranks = np.argsort(np.argsort(rank[rows])) + 1
        events.append(timed | {"score": score[rows], "rank": ranks, "group": texts(regulators, group[rows])})
    return {
        "time_course": ResultTable.typed(TimeCourseRow, stacked(curves, curves[0])),
        "timing": ResultTable.typed(TimingRow, stacked(events, events[0])),
    }


def _over_time(course: ActivityCourse, outcome: Outcome, evidence: Sequence[Evidence]) -> tuple[Floats, Ints, Ints]:
    """Each regulator's largest score, the regulators in that order, and the timed leader of each one's finding.

    Along pseudotime, a regulator may rise and fall back between the two ends, so its largest change is its score.
    """
    rows = np.arange(len(course.timed))
    if not course.contrasts:
        curves = np.nan_to_num(course.activity)
        score = curves[rows, np.abs(curves).argmax(axis=1)]
        return score, np.argsort(-np.abs(score), kind="stable"), rows
    scores = np.array([outcome.scores[number].score * outcome.scores[number].testable for number in course.contrasts])
    groups = np.array([evidence[number].group for number in course.contrasts])
    score = scores[np.abs(scores).argmax(axis=0), rows]
    order, group = np.argsort(-np.abs(score), kind="stable"), rows.copy()
    leaders = groups[(np.abs(scores) * (groups >= 0)).argmax(axis=0), rows]
    for row, leader in zip(order.tolist(), leaders[order].tolist(), strict=True):
        if leader >= 0 and course.timed[leader] and abs(score[leader]) > abs(score[row]):
            group[row] = group[leader]
    return score, order, group
