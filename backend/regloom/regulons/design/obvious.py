"""The contrasts that a design calls for when none is asked."""

import re
from collections.abc import Sequence
from itertools import combinations

import numpy as np

from regloom.core.arrays import Ints
from regloom.core.words import listed, quoted
from regloom.prepare.history import History
from regloom.prepare.sample_table import Column, SampleTable, crossed
from regloom.prepare.vocabulary import are_events, has_control, is_innate
from regloom.regulons.design import contrasts
from regloom.regulons.design.groups import Question, renumbered
from regloom.regulons.design.probe import Probe, Trial
from regloom.regulons.design.resolution import indicator_terms
from regloom.stats.design import n_levels, nested, same_groups

_LEVEL = 0.005
"""A column that is compared because it explains expression must do so clearly, or its test would be biased."""
_MOST_COMBINATIONS = 500
"""More labels than this are a screen, and no factorial design."""
_MOST_WITHIN = 4
"""A factor within patients, such as the site of a biopsy, has no more levels than this."""
_PLANNED_SHARE = 0.6
"""In a planned course, at least this share of the times have the same number of samples, though some get lost."""
_PLANNED_BESIDE_EVENTS = 0.85
"""Survival times in whole years reach the lower share by chance."""


def obvious(
    table: SampleTable, columns: Sequence[Column], probe: Probe, history: History, *, guess: bool, of_cells: bool
) -> list[Question]:
    """A time course, a factorial design or groups against their control, and the trend of any series of doses.

    With `guess`, a column is compared even if neither its heading nor its labels speak for it.
    """
    conditions = condition_columns(columns) or (_guessed(columns, history) if guess else [])
    times = [one for one in columns if one.type == "times" and len(one.levels) > 1]
    time = min(times, key=lambda one: one.hint != "time", default=None)
    trends, whole = _trends(table, conditions, time), _combination(table, conditions)
    if trends and whole is not None and not is_replicated(whole):
        return trends
    if time is not None:
        return trends + contrasts.time_course(table, time, courses_of(table, time, columns), history)
    if whole is None:
        is_sole_measure = (
            guess and len(columns) == 1 and columns[0].type == "numbers" and columns[0].hint != "pseudotime"
        )
        return [contrasts.slope(columns[0])] if is_sole_measure else []
    return trends + _of_groups(table, conditions, whole, () if of_cells else columns, probe, history)


def _trends(table: SampleTable, conditions: Sequence[Column], time: Column | None) -> list[Question]:
    """With a series of doses, within each combination of the other conditions."""
    dose = next((one for one in conditions if one.type == "doses" and len(one.levels) >= contrasts.FEWEST_DOSES), None)
    if dose is None:
        return []
    others = [one for one in (*conditions, time) if one and one is not dose and not _restates(one, dose)]
    return contrasts.dose_trends(table, dose, _combination(table, others))


def _of_groups(
    table: SampleTable,
    conditions: Sequence[Column],
    whole: Column,
    columns: Sequence[Column],
    probe: Probe,
    history: History,
) -> list[Question]:
    """`whole` combines the conditions. Any of `columns` may be a further factor, which varies within subjects."""
    if factors := _crossed_pair(conditions, whole) or _crossed_pair(_factors_in_labels(table, whole), whole):
        questions = contrasts.factorial(table, *factors, history, whole if whole in conditions else None)
    elif factors := _within_subjects(conditions, whole, columns, probe):
        questions = contrasts.factorial(table, *factors, history)
    else:
        questions = contrasts.against_control(whole, history)
    return [_as_written(one, table) for one in questions]


def _as_written(question: Question, table: SampleTable) -> Question:
    """A contrast of derived columns goes by the headings of their sources."""
    names = (
        " and ".join(table.derived[name].sources) if name in table.derived else name
        for name in question.contrast.column.split(" * ")
    )
    return question._replace(contrast=question.contrast.model_copy(update={"column": " * ".join(names)}))


def _restates(column: Column, dose: Column) -> bool:
    """As a column of labels such as 'drug 10 nM' does."""
    return n_levels(column.codes) >= n_levels(dose.codes) and nested(column.codes, dose.codes)


def is_replicated(column: Column) -> bool:
    """Whether at least two levels, and half of all, have several samples."""
    sizes = np.bincount(column.codes + 1)[1:]
    return bool(np.count_nonzero(sizes > 1) >= max(2, len(sizes) / 2))


def is_even(codes: Ints) -> bool:
    """Whether all groups have as many samples, as in a planned design, but for a lost library here and there."""
    sizes = np.bincount(codes + 1)[1:]
    return bool(np.ptp(sizes) <= 1 and np.mean(sizes == sizes.max()) >= 3 / 4)


def condition_columns(columns: Sequence[Column]) -> list[Column]:
    """The columns that say what was done, without those that only restate another."""
    varying = [one for one in columns if len(one.levels) > 1]
    found = [one for one in varying if one.hint in ("condition", "dose") and one.type != "numbers"]
    found += [one for one in varying if one.type == "doses" and one not in found and (not found or one.repeats)]
    found = found or _with_controls(columns)[:2]
    # The reader joins several columns into `condition`, whose own labels are the better names.
    found = [one for one in found if len(found) == 1 or not all(" / " in level for level in one.levels)] or found
    distinct: list[Column] = []
    for one in sorted(found, key=lambda one: (not one.control[1], one.name == "condition", one.name)):
        if not any(same_groups(one.codes, kept.codes) for kept in distinct):
            distinct.append(one)
    return distinct


def _with_controls(columns: Sequence[Column]) -> list[Column]:
    """A column of 0 and 1 has a control too, but gives way to words before it, or to any that name a control."""
    found, after_words = [], any(has_control(one.levels) for one in comparable(columns))
    for one in comparable(columns):
        if one.control[1] and not (after_words and are_events(one.levels)):
            found.append(one)
        after_words |= not one.is_numbered and one.hint != "sex"
    return found


def comparable(columns: Sequence[Column]) -> list[Column]:
    hints = ("", "sex", "tissue", "nuisance")
    return [one for one in columns if one.type == "groups" and one.hint in hints and one.repeats and one.levels[1:]]


def _guessed(columns: Sequence[Column], history: History) -> list[Column]:
    """The only column of groups. Of several, the first with the fewest levels, and words before numbers or sexes."""
    fits = comparable(columns)
    if len(fits) < 2:
        return fits
    replicated = [one for one in fits if is_replicated(one)]
    best = min(replicated, key=lambda one: (bool(one.hint), one.is_numbered, len(one.levels)), default=None)
    if best is None:
        return []
    history.warn(
        "contrast_guessed",
        f"No column is clearly the condition, so {quoted(best.name)} is compared, and not "
        f"{listed(one.name for one in fits if one is not best)}. To choose, give a contrast.",
    )
    return [best]


def _combination(table: SampleTable, conditions: Sequence[Column]) -> Column | None:
    """One column for all of them: one that is finer than the rest, or else their combinations."""
    if not conditions:
        return None
    # The vehicle's dose of 0.1% is known for the control only by the column beside it.
    named = [one for one in conditions if one.control[1] or one.type != "groups"]
    for one in conditions if len(conditions) > 2 else named or conditions:
        if all(nested(one.codes, other.codes) and (one.codes >= 0)[other.codes >= 0].all() for other in conditions):
            return one
    names = [one.name for one in sorted(conditions, key=lambda one: one.type in ("doses", "times"))]
    return table.derive(" and ".join(names), names)


def _factors_in_labels(table: SampleTable, column: Column) -> list[Column]:
    """The two factors in labels such as WT_mock, WT_IR, KO_mock and KO_IR, or WT, WT_IR, KO and KO_IR."""
    if not 4 <= len(column.levels) <= _MOST_COMBINATIONS:
        return []
    parts = {level: (re.findall(r"(.+)[_. +-](.+)", level) or [(level, "untreated")])[0] for level in column.levels}
    return [
        table.derive(f"{word} part of {column.name}", [column.name], {level: own[half] for level, own in parts.items()})
        for half, word in enumerate(("first", "last"))
    ]


def _crossed_pair(factors: Sequence[Column], whole: Column) -> tuple[Column, Column] | None:
    """The treatment and its background, if every combination of two factors occurs and they make up the design."""
    for first, second in combinations(factors, 2):
        sizes, groups = (len(first.levels), len(second.levels)), crossed(first, second)
        if min(sizes) > 1 and groups.max() + 1 == sizes[0] * sizes[1] and nested(groups, whole.codes):
            return treatment_and_background(first, second)
    return None


def treatment_and_background(first: Column, second: Column) -> tuple[Column, Column]:
    """A factor with no control, such as sex or the cell line, is more of a background than even a genotype."""

    def likeness(column: Column) -> tuple[bool, bool]:
        innate = is_innate(column.name, column.levels) or column.name.casefold() in ("sirna", "shrna", "knockdown")
        applied = column.hint in ("condition", "dose") and column.name != "condition" and not innate
        return not applied and not column.control[1], innate

    background, treatment = sorted((first, second), key=likeness, reverse=True)
    return treatment, background


def _within_subjects(
    conditions: Sequence[Column], whole: Column, columns: Sequence[Column], probe: Probe
) -> tuple[Column, Column] | None:
    """A factor that varies within subjects, as lesional and healthy skin do, and the condition that it crosses."""
    if len(conditions) == 2:
        pairs = [(conditions[0], conditions[1]), (conditions[1], conditions[0])]
    else:
        pairs = [(one, whole) for one in comparable(columns) if one.hint in ("", "tissue") and not one.is_numbered]
    subjects = [one for one in columns if one.hint == "donor" or (not one.hint and one.type == "groups")]
    # Where the subjects' numbers start again, their disease seems to vary within them too.
    for factor, condition in sorted(
        pairs, key=lambda pair: (is_innate(pair[0].name, pair[0].levels), len(pair[0].levels))
    ):
        if len(factor.levels) > _MOST_WITHIN or nested(condition.codes, factor.codes):
            continue
        for subject in subjects:
            if subject not in (factor, condition) and _varies_within(factor, condition, subject, probe):
                return factor, condition
    return None


def _varies_within(factor: Column, condition: Column, subject: Column, probe: Probe) -> bool:
    """Subjects are taken within conditions, since their numbers may start again in each."""
    people, groups, samples = (
        crossed(subject, condition),
        crossed(factor, condition),
        crossed(subject, condition, factor),
    )
    used = samples >= 0
    if not used.any() or (subject.hint != "donor" and not subject.is_numbered and len(subject.levels) <= _MOST_WITHIN):
        return False
    sizes = np.bincount(people[used][np.unique(samples[used], return_index=True)[1]])
    if np.count_nonzero(sizes > 1) < max(2, len(sizes) / 3):
        return False
    plain = Trial(
        probe, renumbered(used, condition.codes), renumbered(used, np.arange(len(used))), np.empty((len(used), 0))
    )
    paired, both = plain.divided_by(people), plain.divided_by(groups)
    if subject.hint != "donor" and not both.is_improved_by(both.with_terms(indicator_terms(people)), _LEVEL):
        return False
    if factor.is_set or (factor.control[1] and is_even(samples)):
        return True
    return paired.is_improved_by(paired.with_terms(indicator_terms(groups)), _LEVEL, closely=True)


def _numbers_the_repeats(column: Column, time: Column) -> bool:
    """Whether it is like experiments 1 to 3 or mice A to F, each sampled once at each time."""
    once = np.bincount(crossed(time, column) + 1)[1:].max(initial=0) == 1
    return bool(column.is_numbered and len(column.levels) > 2 and not column.control[1] and once)


def courses_of(table: SampleTable, time: Column, columns: Sequence[Column]) -> Column | None:
    """The conditions; or else the series, if those follow schedules of their own and so are no replicates."""
    others = [one for one in columns if one is not time]
    fits = [one for one in comparable(others) if not _numbers_the_repeats(one, time)]
    condition = _combination(table, condition_columns(others) or (fits if len(fits) == 1 else []))
    series = next((one for one in columns if one.name == "series"), None)
    if condition is not None or series is None:
        return condition
    count = crossed(time, series).max() + 1
    return series if 3 * len(series.levels) <= count < len(series.levels) * len(time.levels) / 2 else None


def _is_planned(time: Column, conditions: Sequence[Column], share: float = _PLANNED_SHARE) -> bool:
    """Whether times were chosen: most have equally many samples, or each has one and they follow a schedule."""
    assert time.amounts is not None
    if len(time.levels) < 4:
        return True
    sizes = np.bincount(crossed(time, *conditions) + 1)[1:]
    if np.bincount(sizes).max() < share * len(sizes):
        return False
    shared = np.mean(np.bincount(time.codes + 1)[1:] > 1) >= _PLANNED_SHARE
    return bool(
        shared or len(np.unique(np.diff(time.amounts).round(6))) <= len(time.levels) / 3 or time.amounts[0] <= 0
    )


def event_beside(time: Column, columns: Sequence[Column]) -> Column | None:
    """A column that says whether follow-up ended in an event. Unlike a switch in a course, it ignores the time."""
    for one in columns:
        if not one.hint and are_events(one.levels):
            in_order = one.codes[np.lexsort((one.codes, time.codes))]
            if np.count_nonzero(np.diff(in_order)) > 2:
                return one
    return None


def looks_like_follow_up(time: Column, columns: Sequence[Column]) -> bool:
    """Whether they are times that were observed until an event, as in a study of survival."""
    conditions = [one for one in condition_columns([one for one in columns if one.hint]) if one.type == "groups"]
    return event_beside(time, columns) is not None and not _is_planned(time, conditions, _PLANNED_BESIDE_EVENTS)


def is_course(time: Column, columns: Sequence[Column], probe: Probe) -> bool:
    """Whether samples were taken at these times. Times that follow no plan must explain the expression."""
    if looks_like_follow_up(time, columns):
        return False
    others = [one for one in columns if one is not time]
    conditions = condition_columns(others) or comparable(others)[:1]
    if not conditions or any(one.name == "series" for one in columns) or _is_planned(time, conditions):
        return True
    if is_replicated(time) and is_even(time.codes):
        return True
    used = crossed(time, *conditions) >= 0
    groups = renumbered(used, *(one.codes for one in conditions))
    plain = Trial(probe, groups, renumbered(used, np.arange(len(used))), np.empty((len(used), 0)))
    ranks = time.codes / len(time.levels)
    curved = plain.with_terms(np.column_stack([ranks, ranks**2]))
    return bool(used.any()) and plain.is_improved_by(curved, _LEVEL, closely=True)
