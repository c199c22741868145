"""The kinds of contrast: groups against a control, markers, factorial designs, time courses, slopes and dose trends."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from regloom.core.design_spec import ContrastSpec, GroupWeight
from regloom.core.errors import InputError
from regloom.core.words import examples, quoted
from regloom.io.limits import MAX_CONTRASTS
from regloom.prepare.history import History
from regloom.prepare.sample_table import SEPARATOR, Column, SampleTable
from regloom.prepare.times import columns_from_names, parse_times
from regloom.prepare.vocabulary import find_control
from regloom.regulons.design.groups import Frame, Groups, Question
from regloom.stats.design import nested

FEWEST_DOSES = 3
"""A trend through two doses is only their contrast."""
_BLANK = "(blank)"
Levels = tuple[str, ...]


def _changed(question: Question, frame: Frame | None = None, **fields: Any) -> Question:
    return Question(frame or question.frame, question.contrast.model_copy(update=fields))


def _difference(case: Levels, control: Levels, sign: int = 1) -> tuple[GroupWeight, ...]:
    return GroupWeight(levels=case, weight=sign), GroupWeight(levels=control, weight=-sign)


def _levels(column: Column) -> range:
    if not 2 <= len(column.levels) <= MAX_CONTRASTS:
        raise InputError(
            f"A column to compare by needs 2 to {MAX_CONTRASTS:,} levels, but {quoted(column.name)} has "
            f"{len(column.levels):,} ({examples(column.levels)})."
        )
    return range(len(column.levels))


def two_groups(column: Column, case: int, control: int) -> Question:
    names = column.levels[case], column.levels[control]
    groups = _difference(names[:1], names[1:])
    return Question(
        Frame((column.name,)),
        ContrastSpec(
            name=" vs ".join(names), kind="groups", column=column.name, case=names[0], control=names[1], groups=groups
        ),
    )


def markers(column: Column) -> list[Question]:
    """Each level against the mean of the others."""
    return [
        Question(
            Frame((column.name,)),
            ContrastSpec(
                name=level,
                kind="marker",
                column=column.name,
                case=level,
                control="the rest",
                groups=(GroupWeight(levels=(level,), weight=1),),
            ),
        )
        for level in (column.levels[code] for code in _levels(column))
    ]


def slope(column: Column, numbers: Column | None = None) -> Question:
    """The change for each unit of a column, or of the `numbers` that were made from it."""
    scale = (numbers or column).name
    return Question(
        Frame(slope=scale),
        ContrastSpec(
            name=f"trend with {column.name}",
            kind="slope",
            column=column.name,
            case=f"higher {column.name}",
            control=f"lower {column.name}",
            groups=(GroupWeight(levels=(), weight=1),),
        ),
    )


def at_level(question: Question, other: Column, code: int) -> Question:
    """A contrast at one level of another column, in a model of all the groups."""
    level, contrast = other.levels[code], question.contrast
    return _changed(
        question,
        question.frame._replace(factors=(*question.frame.factors, other.name)),
        name=f"{level}: {contrast.name}",
        level=level,
        within=other.name,
        groups=tuple(GroupWeight(levels=(*group.levels, level), weight=group.weight) for group in contrast.groups),
    )


def _only_in(question: Question, column: Column, level: str, *borrowed: str) -> Question:
    """A contrast in a model of one level's samples alone, and of any that it borrows."""
    contrast, frame = question.contrast, question.frame
    return _changed(
        question,
        frame._replace(where=(*frame.where, (column.name, (level, *borrowed)))),
        name=f"{level}: {contrast.name}",
        level=f"{level}, {contrast.level}" if contrast.level else level,
        within=column.name,
    )


def possible(table: SampleTable, questions: Sequence[Question]) -> list[bool]:
    """Whether each has samples in all of its groups."""
    groups = {frame: Groups.of(table, frame) for frame in {question.frame for question in questions}}
    return [groups[frame].contrast(contrast) is not None for frame, contrast in questions]


def within(table: SampleTable, questions: Sequence[Question], column: Column, history: History) -> list[Question]:
    """The contrasts within each level. Each level is fitted alone, since cell types differ in their variance."""
    codes = _levels(column) if len(column.levels) > 1 else [0]
    every = [_only_in(question, column, column.levels[code]) for code in codes for question in questions]
    fits = possible(table, every)
    if not any(fits):
        raise InputError(
            f"No level of {quoted(column.name)} has samples on both sides of {quoted(questions[0].contrast.name)}."
        )
    if lacking := [one.contrast.name for one, fit in zip(every, fits, strict=True) if not fit]:
        history.warn("contrasts_left_out", f"Left out, because one side has no sample: {examples(lacking)}.")
    return [one for one, fit in zip(every, fits, strict=True) if fit]


def interaction(inner: Question, second: Column, case: int, control: int) -> Question:
    """How much larger a contrast is in the case of a second column than in its control."""
    first, outer = inner.contrast, two_groups(second, case, control).contrast
    in_case, in_control = at_level(inner, second, case), at_level(inner, second, control)
    negated = (GroupWeight(levels=group.levels, weight=-group.weight) for group in in_control.contrast.groups)
    return Question(
        in_case.frame,
        ContrastSpec(
            name=f"interaction of {first.name} with {outer.name}",
            kind="interaction",
            column=f"{first.column} * {second.name}",
            case=f"{first.name} in {outer.case}",
            control=f"{first.name} in {outer.control}",
            groups=(*in_case.contrast.groups, *negated),
        ),
    )


def _control(column: Column, history: History) -> tuple[int, list[int]]:
    """The control and the other levels."""
    levels, (control, recognised) = _levels(column), column.control
    if not recognised:
        history.warn(
            "control_guessed",
            f"No level of {quoted(column.name)} is clearly the control, so {quoted(column.levels[control])} is "
            "taken for it. To choose, give a contrast as COLUMN:CASE:CONTROL.",
        )
    return control, [code for code in levels if code != control]


def against_control(column: Column, history: History) -> list[Question]:
    control, cases = _control(column, history)
    questions = [two_groups(column, case, control) for case in cases]
    # Labels such as ctrl, LPS_2h and LPS_6h are a time course that starts from the control.
    timed = columns_from_names(("0", *(column.levels[case] for case in cases)), insist=False)
    if "condition" not in timed or columns_from_names((column.levels[control], *timed["time"]), insist=False):
        return questions
    steps = zip(questions, timed["condition"][1:], parse_times(timed["time"], timed["time"]).values[1:], strict=True)
    in_order = sorted(steps, key=lambda step: step[1:])
    return [_changed(one, kind="time", level=course, times=(0.0, float(time))) for one, course, time in in_order]


def across(table: SampleTable, questions: Sequence[Question], other: Column, history: History) -> list[Question]:
    """Some contrasts at each level of another column, and then how they differ from those at its control."""
    usual, unusual = _control(other, history)
    every = [at_level(question, other, code) for code in (usual, *unusual) for question in questions]
    every += [interaction(question, other, code, usual) for code in unusual for question in questions]
    return [one for one, fit in zip(every, possible(table, every), strict=True) if fit]


def factorial(
    table: SampleTable, treatment: Column, background: Column, history: History, named: Column | None = None
) -> list[Question]:
    """The treatment in each background, the backgrounds without it, and how the response differs between them.

    Combinations may be missing. If no treatment is clearly the control, the backgrounds are compared under each.
    `named` labels each combination in the user's own words.
    """
    (untreated, treated), (usual, unusual) = _control(treatment, history), _control(background, history)
    responses = across(table, [two_groups(treatment, case, untreated) for case in treated], background, history)
    frame = Frame((treatment.name, background.name))
    apart = []
    for code in [untreated] if treatment.control[1] or treatment.hint == "condition" else [untreated, *treated]:
        level = treatment.levels[code]
        for case in unusual:
            groups = _difference((level, background.levels[case]), (level, background.levels[usual]))
            apart.append(_changed(at_level(two_groups(background, case, usual), treatment, code), frame, groups=groups))
    simple = [one for one in responses if one.contrast.kind != "interaction"]
    simple += [one for one, fit in zip(apart, possible(table, apart), strict=True) if fit]
    if named:
        simple = [_renamed(one, named, treatment, background) for one in simple]
    return simple + [one for one in responses if one.contrast.kind == "interaction"]


def _renamed(question: Question, named: Column, *factors: Column) -> Question:
    def label_of(group: GroupWeight) -> int:
        own = [factor.codes == factor.level(level) for factor, level in zip(factors, group.levels, strict=True)]
        return int(named.codes[np.all(own, axis=0)][0])

    plain = two_groups(named, *map(label_of, question.contrast.groups))
    return _changed(plain, question.frame, groups=question.contrast.groups)


def time_course(table: SampleTable, time: Column, condition: Column | None, history: History) -> list[Question]:
    """In each condition, each time against the first; then the conditions against each other at each time."""
    timed = time.codes >= 0
    if condition is not None and condition.control[1] and condition.control[0] not in condition.present(timed):
        # A control that has no time of its own serves for all of them.
        joined = table.derive(f"{condition.name} and {time.name}", [condition.name, time.name])
        return [_changed(one, column=condition.name) for one in against_control(joined, history)]
    if condition is None or nested(time.codes, condition.codes):
        return [_step(time, later, 0) for later in range(1, len(time.levels))]
    factor = condition
    if (condition.codes[timed] < 0).any():
        labels = {"": _BLANK} | {level: level for level in condition.levels}
        factor = table.derive(f"{condition.name} or none", [condition.name], labels)
    questions = list(_steps(time, condition, Frame((time.name, factor.name))))
    if condition.name == "series" or not (condition.control[1] or len(condition.levels) == 2):
        return questions
    overall = against_control(condition, history)
    if np.bincount(Groups.of(table, Frame((time.name, factor.name))).codes + 1)[1:].max() == 1:
        # Without replicates at any one time, the times are the blocks of one comparison.
        return questions + overall
    control = condition.control[0]
    for code, label in enumerate(time.levels):
        present = condition.present(time.codes == code)
        for case in (case for case in present if case != control and control in present):
            groups = _difference((label, condition.levels[case]), (label, condition.levels[control]))
            plain = at_level(two_groups(condition, case, control), time, code)
            questions.append(_changed(plain, Frame((time.name, factor.name)), groups=groups))
    return questions


def _step(time: Column, later: int, first: int) -> Question:
    assert time.amounts is not None
    span = float(time.amounts[first]), float(time.amounts[later])
    return _changed(two_groups(time, later, first), kind="time", times=span)


def _steps(time: Column, condition: Column, frame: Frame) -> Iterator[Question]:
    """Treated cultures often have no time 0 of their own, because the untreated one serves for all."""
    assert time.amounts is not None
    at_start = [condition.levels[code] for code in condition.present(time.codes == 0)] or [_BLANK]
    lender, is_control = find_control(at_start)
    control, recognised = condition.control
    untreated = time.amounts[0] <= 0 or condition.levels[control] in at_start or not recognised
    lends = untreated if len(at_start) == 1 else is_control
    # The control's course comes first, so that the results open on it.
    for code, course in sorted(enumerate(condition.levels), key=lambda level: not (recognised and level[0] == control)):
        times = time.present(condition.codes == code)
        borrows = bool(times) and times[0] > 0 and lends
        first = 0 if borrows or not times else times[0]
        start = time.levels[first], at_start[lender] if borrows else course
        for later in (later for later in times if later > first):
            step = _step(time, later, first)
            yield _changed(
                step,
                frame,
                name=f"{course}: {step.contrast.name}",
                level=course,
                within="" if borrows else condition.name,
                groups=_difference((time.levels[later], course), start),
            )


def dose_trends(table: SampleTable, dose: Column, other: Column | None) -> list[Question]:
    """A trend with the dose within each level of `other`, such as the drug. One without the dose zero borrows the
    control, if that has no dose but zero."""
    assert dose.amounts is not None
    if other is None or (nested(dose.codes, other.codes) and len(dose.present(other.codes == other.control[0])) > 1):
        scale = _dose_scale(table, dose, [dose], {level: code for code, level in enumerate(dose.levels)})
        return [slope(dose, scale)] if len(dose.levels) >= FEWEST_DOSES else []
    control, recognised = other.control
    lends = recognised and not np.any(dose.values[other.codes == control] > 0)
    doses = {
        SEPARATOR.join([level, dose.levels[own]]): own
        for code, level in enumerate(other.levels)
        for own in dose.present(other.codes == code)
    }
    doses |= {SEPARATOR.join([other.levels[control], ""]): -1} if lends else {}
    trend, questions = slope(dose, _dose_scale(table, dose, [other, dose], doses)), []
    for code, level in enumerate(other.levels):
        own = dose.amounts[dose.present(other.codes == code)]
        borrowed = [other.levels[control]] if lends and code != control and own.all() else []
        if len(own) >= FEWEST_DOSES:
            questions.append(_only_in(trend, other, level, *borrowed))
    return questions


def _dose_scale(table: SampleTable, dose: Column, sources: Sequence[Column], codes: dict[str, int]) -> Column:
    """The numbers of a trend, for the dose's level (or -1 for none) at each combination of some labels.

    Doses that rise by factors are logged, with zero one typical step below the lowest. Those in even steps are not.
    """
    assert dose.amounts is not None
    amounts = np.append(dose.amounts, 0)
    given, steps = np.log10(amounts[amounts > 0]), np.diff(dose.amounts)
    if len(given) < 2 or (len(steps) > 1 and steps.max() <= 1.5 * steps.min()):
        name, scaled = f"{dose.name} in steps", amounts / steps.mean()
    else:
        name, scaled = f"log10 {dose.name}", np.full(len(amounts), given[0] - np.median(np.diff(given)))
        scaled[amounts > 0] = given
    labels = {key: f"{scaled[code]:.6g}" for key, code in codes.items()}
    return table.derive(name, [source.name for source in sources], labels)


def distinct_names(questions: Sequence[Question]) -> list[str]:
    """A name that recurs gains its column. So does one that a spreadsheet would take for a formula, such as +dox."""
    columns: dict[str, set[str]] = {}
    for _, contrast in questions:
        columns.setdefault(contrast.name, set()).add(contrast.column)
    names = []
    for _, contrast in questions:
        name = f"{contrast.name} ({contrast.column})" if len(columns[contrast.name]) > 1 else contrast.name
        heading = contrast.within or contrast.column
        if re.match(r"'*[=+\-@]", name):
            name = f"{heading if heading[:1].isalnum() else 'contrast'} {name}"
        names.append(name)
    return names
