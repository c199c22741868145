"""What a run compares: the contrasts that were asked for or are obvious, and the columns that are left over."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from regloom.core.design_spec import ContrastSpec, GroupWeight
from regloom.core.errors import InputError
from regloom.core.words import examples, quoted
from regloom.io.text.headings import heading_key
from regloom.prepare.history import History
from regloom.prepare.sample_table import Column, SampleTable
from regloom.regulons.comparisons import MIN_CELLS
from regloom.regulons.design import contrasts, formulas
from regloom.regulons.design.asked import asked_columns, asked_for, of_column
from regloom.regulons.design.choices import Choices
from regloom.regulons.design.groups import Frame, Groups, Question
from regloom.regulons.design.guides import Screen, against_controls, find_screen
from regloom.regulons.design.observed import incidental, with_measurements
from regloom.regulons.design.obvious import event_beside, is_course, looks_like_follow_up, obvious
from regloom.regulons.design.probe import NO_VALUES, Probe
from regloom.regulons.design.search import Findings
from regloom.stats.design import nested

_STRETCHES = 5
"""Along pseudotime, the contrast is of the last fifth of the cells against the first."""
_MOST_CELL_TYPES = 500
"""A column of more clusters is compared only if it is asked for."""
_MOST_LINES = 3
"""More cell lines than this are replicates, as donors are."""


@dataclass(frozen=True)
class Agenda:
    questions: Sequence[Question]
    by: Column | None
    """The column within whose levels they are to be made."""
    pseudotime: Column | None
    along: Sequence[Question]
    """The contrast of the ends of pseudotime, if it is made."""
    shown_by: Column | None
    free: Sequence[Column]
    """The columns that the proposal may use as it sees fit."""
    screen: Screen | None = None


def agenda(
    table: SampleTable, choices: Choices, probe: Probe, findings: Findings, history: History, *, of_cells: bool
) -> Agenda:
    free = _without_roles(table, choices)
    if of_cells and (screen := find_screen(_may_hold_guides(free, choices), probe.gene_names)):
        return _of_screen(table, screen, _of_many_cells(table, free, findings), choices, findings, history)
    if of_cells:
        free = _of_many_cells(table, free, findings)
    else:
        free = with_measurements(_without_follow_up(free, probe, findings), probe)
    questions, by = _questions(table, free, choices, probe, history, of_cells=of_cells), choices.by
    if choices.leaves_contrasts_open and not by:
        compared = {name for one in questions for name in one.frame.columns}
        others = [one for one in free if one.name not in compared]
        by = _cell_types(others) if of_cells else _tissues(table, others, questions)
    shown_by = choices.by or (_cell_types(free) if of_cells else None)
    if by and not questions:
        questions, by = contrasts.markers(by), None
    pseudotime = _pseudotime(table, choices)
    along = [_late_and_early(table, pseudotime)] if pseudotime and _compares_along(choices) else []
    return Agenda(questions, by, pseudotime, along, shown_by or _groups_shown(table, questions, by), free)


def _without_roles(table: SampleTable, choices: Choices) -> list[Column]:
    """A column that is asked for as one contrast may still be a block of another."""
    taken = {name for name, role in choices.roles.items() if role != "contrast"}
    return [one for one in table.given if not taken & {one.name, *table.sources_of(one.name)} and one.levels]


def _may_hold_guides(free: Sequence[Column], choices: Choices) -> Sequence[Column]:
    """Any column if the contrasts are left open, and else the one column that was asked for as a whole."""
    if choices.formula or choices.pseudotime or choices.contrasts == ():
        return []
    asked = {*(text.casefold() for text in choices.contrasts or ()), *(one.name.casefold() for one in choices.compared)}
    if not asked:
        return free if choices.leaves_contrasts_open else []
    return [one for one in free if {one.name.casefold()} == asked]


def _of_screen(
    table: SampleTable, screen: Screen, free: Sequence[Column], choices: Choices, findings: Findings, history: History
) -> Agenda:
    """Cells get their guides at random, so the control guides differ by lane, donor and type as any guide does."""
    kept = [] if screen.replicated else [one for one in free if one.hint in ("donor", "library")]
    for one in (one for one in free if one not in kept):
        findings.reasons[one.name] = "In a pooled screen, each guide's cells are summed over its levels."
    return Agenda(against_controls(table, screen, history), choices.by, None, [], screen.guides, kept, screen)


def _of_many_cells(table: SampleTable, columns: Sequence[Column], findings: Findings) -> list[Column]:
    """A label that only a few cells share is a part of their names, or a measurement of each."""
    fits = [
        one for one in columns if MIN_CELLS * len(one.levels) <= len(table.samples) or one.hint in ("donor", "time")
    ]
    findings.reasons |= {one.name: "It describes single cells, not samples." for one in columns if one not in fits}
    donor = next((one for one in fits if one.hint == "donor"), None)
    return _without_donors_follow_up(fits, donor, findings) if donor else fits


def _without_donors_follow_up(fits: Sequence[Column], donor: Column, findings: Findings) -> list[Column]:
    """Whether times follow a plan shows among the donors, and not in the numbers of cells."""
    if not any(one.type == "times" for one in fits):
        return list(fits)
    firsts = np.unique(donor.codes, return_index=True)[1]
    of_donors = [one.take(firsts) for one in fits if nested(donor.codes, one.codes)]
    times = [one for one in of_donors if one.type == "times" and looks_like_follow_up(one, of_donors)]
    kept = _without_follow_up(of_donors, NO_VALUES, findings) if times else of_donors
    lost = {one.name for one in of_donors if one not in kept}
    return [one for one in fits if one.name not in lost]


def _without_follow_up(columns: Sequence[Column], probe: Probe, findings: Findings) -> list[Column]:
    """Times that are no course, and the outcome that goes with them, are neither compared nor adjusted for."""
    kept = list(columns)
    for time in [one for one in columns if one.type == "times" and not is_course(one, columns, probe)]:
        findings.reasons[time.name] = (
            "Its times follow no plan, and so are no time course: they may be survival times. For a slope, give it as "
            "the contrast."
        )
        if event := event_beside(time, columns):
            findings.reasons[event.name] = f"It reads like the outcome at the end of {quoted(time.name)}."
        kept = [one for one in kept if one not in (time, event)]
    return kept


def _questions(
    table: SampleTable, free: Sequence[Column], choices: Choices, probe: Probe, history: History, *, of_cells: bool
) -> list[Question]:
    # Cells have many other columns, such as the phase of the cell cycle, that are results and no part of the design.
    conditions = [one for one in free if not of_cells or one.hint in ("condition", "dose", "time", "donor")]
    if choices.formula and choices.contrasts != ():
        questions = _of_formula(choices.formula, choices, table, conditions, history)
    elif choices.leaves_contrasts_open:
        subjects = [replace(choices.replicate, hint="donor")] if choices.replicate else []
        observed = [] if of_cells else incidental(conditions, probe)
        conditions = [one for one in conditions if one not in observed]
        questions = obvious(
            table, [*conditions, *subjects], probe, history, guess=not choices.compared, of_cells=of_cells
        )
    else:
        questions = asked_for(choices.contrasts or (), table, conditions, history)
    compared = {name for one in questions for own in one.frame.columns for name in table.sources_of(own)}
    for column in (one for one in choices.compared if one.name not in compared):
        questions += of_column(table, column, conditions, history)
    return questions


def _of_formula(
    formula: formulas.Formula, choices: Choices, table: SampleTable, others: Sequence[Column], history: History
) -> list[Question]:
    if choices.contrasts is None:
        return [] if choices.compared else formulas.tested_by(formula, table, history)
    questions = []
    for text in choices.contrasts:
        column = asked_columns([text], table)[0]
        whole = ":" not in text.replace(column.name, "") and "*" not in text
        questions += (
            formulas.asked_in(formula, column, table, others, history)
            if whole
            else asked_for([text], table, [], history)
        )
    return list(formulas.at_interacting_levels(formula, questions, table))


def _cell_types(columns: Sequence[Column]) -> Column | None:
    """The coarsest column of cell types, or else of clusters."""
    typed = [one for one in columns if one.hint in ("cell_type", "cluster") and 1 < len(one.levels) <= _MOST_CELL_TYPES]
    return min(typed, key=lambda one: (one.hint != "cell_type", len(one.levels), one.name), default=None)


def _tissues(table: SampleTable, columns: Sequence[Column], questions: Sequence[Question]) -> Column | None:
    """Bulk samples' tissues, cell types or few cell lines, if each has replicates in every group."""
    every = [Groups.of(table, frame) for frame in {question.frame for question in questions} or [Frame()]]
    for one in columns:
        count = len(one.levels)
        if count > 1 and (
            one.hint in ("cell_type", "tissue") or (heading_key(one.name) == "cellline" and count <= _MOST_LINES)
        ):
            used = [(groups, (groups.codes >= 0) & (one.codes >= 0)) for groups in every]
            sizes = (
                np.bincount(groups.codes[rows] * count + one.codes[rows], None, groups.count * count)
                for groups, rows in used
            )
            if all(part.min(initial=2) > 1 for part in sizes):
                return one
    return None


def _groups_shown(table: SampleTable, questions: Sequence[Question], by: Column | None) -> Column | None:
    """A slope's numbers are shown as groups only if they repeat."""
    specs = [question.contrast for question in questions]
    whole = [one.column for one in specs if (not one.level and not by) or one.kind == "time"]
    names = [
        *whole,
        "condition",
        *(one.column for one in specs),
        *(name for one in questions for name in one.frame.factors),
    ]
    fits = (table[name] for name in names if name in table)
    return next((one for one in fits if one.type != "numbers" and (one.repeats or one.type == "times")), None)


def _pseudotime(table: SampleTable, choices: Choices) -> Column | None:
    """Cells off the trajectory have no value, or an infinite one."""
    found = (table[name] for name in sorted(table) if table[name].hint == "pseudotime" and name not in choices.roles)
    column = choices.pseudotime or next(found, None)
    if column is None:
        return None
    words = [cell for _, cell in column.odd if cell.lower().strip("+-") not in ("inf", "infinity")]
    if column.amounts is not None and not words and len(column.levels) >= 2 * _STRETCHES:
        return column
    if choices.pseudotime:
        raise InputError(
            f"The column {quoted(column.name)} must hold at least {2 * _STRETCHES} different numbers, and no "
            f"words, to order the cells. It holds {examples(words or column.levels)}."
        )
    return None


def _compares_along(choices: Choices) -> bool:
    return bool(choices.pseudotime or choices.leaves_contrasts_open)


def _late_and_early(table: SampleTable, pseudotime: Column) -> Question:
    ends = np.nanquantile(pseudotime.values, [1 / _STRETCHES, 1 - 1 / _STRETCHES])
    stretch = table.derive(f"end of {pseudotime.name}", [pseudotime.name], cuts=(float(ends[0]), float(ends[1])))
    contrast = ContrastSpec(
        name=f"{pseudotime.name}: late vs early",
        kind="pseudotime",
        column=pseudotime.name,
        case="late",
        control="early",
        groups=(GroupWeight(levels=("high",), weight=1), GroupWeight(levels=("low",), weight=-1)),
    )
    return Question(Frame((stretch.name,)), contrast)
