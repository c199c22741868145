"""The contrasts that a user writes, as COLUMN, COLUMN:CASE:CONTROL, or two of those joined by a star."""

import re
from collections.abc import Sequence

import numpy as np

from regloom.core.errors import InputError
from regloom.core.words import examples, quoted
from regloom.prepare.history import History
from regloom.prepare.sample_table import Column, SampleTable
from regloom.regulons.design import contrasts
from regloom.regulons.design.groups import Question
from regloom.regulons.design.obvious import courses_of, is_replicated, looks_like_follow_up


def asked_columns(texts: Sequence[str], table: SampleTable) -> list[Column]:
    """The sample columns that the written contrasts speak of."""
    return [_split(part, table)[0] for text in texts for part in _parts(text, table)]


def asked_for(texts: Sequence[str], table: SampleTable, others: Sequence[Column], history: History) -> list[Question]:
    """`others` are the columns that may hold the conditions of a time course."""
    questions: list[Question] = []
    for text in dict.fromkeys(texts):
        (column, levels), *second = (_split(part, table) for part in _parts(text, table))
        if second:
            questions.append(_interaction(table, column, levels, *second[0]))
        elif levels:
            questions.append(contrasts.two_groups(column, *_sides(column, levels)))
        else:
            questions += of_column(table, column, others, history)
    return questions


def of_column(table: SampleTable, column: Column, others: Sequence[Column], history: History) -> list[Question]:
    """What a column is asked by its type: each time against the first, a trend, or each level against the control."""
    if column.type == "times" and not looks_like_follow_up(column, others):
        return contrasts.time_course(table, column, courses_of(table, column, others), history)
    if column.type == "doses":
        trends = contrasts.dose_trends(table, column, None)
        return trends + (contrasts.against_control(column, history) if is_replicated(column) or not trends else [])
    if column.amounts is None or (len(column.levels) <= 3 and column.type == "groups"):
        return contrasts.against_control(column, history)
    # Numbers in even steps, each with replicates, may be groups such as stages as well as a scale.
    planned = column.is_set or np.ptp(np.diff(np.sort(column.amounts))) < 1e-9 or column.hint not in ("", "time")
    also_groups = planned and column.hint != "age" and np.bincount(column.codes + 1)[1:].min() > 1
    levels = contrasts.against_control(column, history) if also_groups else []
    return levels if levels and column.hint else [contrasts.slope(column), *levels]


def _parts(text: str, table: SampleTable) -> list[str]:
    """One contrast, or the two of an interaction. A star elsewhere belongs to a label, as in HLA-B*27."""
    headings = {heading.casefold() for heading in table}
    for star in re.finditer(r"\*", text):
        if text[star.end() :].partition(":")[0].strip().casefold() in headings:
            return [text[: star.start()].strip(), text[star.end() :].strip()]
    return [text.strip()]


def _split(text: str, table: SampleTable) -> tuple[Column, str]:
    """The column, whose heading may hold a colon, and what follows it."""
    starts = [name for name in table if f"{text}:".casefold().startswith(f"{name.casefold()}:")]
    name = text[: max(map(len, starts))] if starts else text.partition(":")[0]
    return table.named(name.strip(), "make a contrast from"), text[len(name) + 1 :]


def _sides(column: Column, text: str) -> tuple[int, int]:
    """The levels in CASE:CONTROL, which may hold colons themselves. A column of two levels needs neither."""
    if not text and len(column.levels) == 2:
        return 1 - column.control[0], column.control[0]
    cuts = [(text[: colon.start()], text[colon.end() :]) for colon in re.finditer(":", text)]
    if not cuts:
        raise InputError(
            f"Write a contrast as COLUMN:CASE:CONTROL. The column {quoted(column.name)} holds "
            f"{examples(column.levels, 20)}."
        )
    case, control = map(column.level, next((cut for cut in cuts if None not in map(column.find, cut)), cuts[0]))
    if case == control:
        raise InputError(f"The contrast {quoted(text)} compares a group with itself.")
    return case, control


def _interaction(table: SampleTable, first: Column, levels: str, second: Column, across: str) -> Question:
    if second.type == "numbers" and not across:
        first, levels, second, across = second, across, first, levels
    sloped = first.type == "numbers" and not levels
    inner = contrasts.slope(first) if sloped else contrasts.two_groups(first, *_sides(first, levels))
    outer = _sides(second, across)
    halves = [contrasts.at_level(inner, second, code) for code in outer]
    for half, fits in zip(halves, contrasts.possible(table, halves), strict=True):
        if not fits:
            raise InputError(
                f"The interaction needs both {quoted(inner.contrast.case)} and {quoted(inner.contrast.control)} among "
                f"the samples with {quoted(half.contrast.level)}."
            )
    return contrasts.interaction(inner, second, *outer)
