"""From the sample columns, the values and the settings to a `DesignSpec`. All of the guessing is done here."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from regloom.core.arrays import Ints
from regloom.core.design_spec import ContrastSpec, DesignSpec, GroupWeight, ModelSpec
from regloom.core.errors import InputError
from regloom.core.words import examples, quoted
from regloom.io.text.headings import heading_key
from regloom.prepare.history import History
from regloom.prepare.sample_table import Column, SampleTable
from regloom.regulons.comparisons import MIN_CELLS, UnsupportedContrast
from regloom.regulons.design import contrasts, formulas
from regloom.regulons.design.accounts import accounts
from regloom.regulons.design.adjustments import Adjustment, find_adjustments
from regloom.regulons.design.asked import asked_columns, asked_for, of_column
from regloom.regulons.design.choices import Choices
from regloom.regulons.design.groups import Frame, Groups, Question
from regloom.regulons.design.models import Modeller, Sharing
from regloom.regulons.design.obvious import event_beside, is_course, obvious
from regloom.regulons.design.probe import Probe
from regloom.regulons.design.replicates import find_replicates, sets_of_donors, unnamed_groups
from regloom.regulons.design.resolution import Resolver, used_columns
from regloom.regulons.design.search import UNNAMED, Findings, Search
from regloom.regulons.settings import ActivitySettings
from regloom.stats.design import nested
from regloom.stats.permutation import codes as combined

_STRETCHES = 5
"""Along pseudotime, the contrast is of the last fifth of the cells against the first."""
_MOST_LINES = 3
"""More cell lines than this are replicates, as donors are."""


@dataclass(frozen=True)
class Proposal:
    spec: DesignSpec
    refused: dict[str, UnsupportedContrast]
    """By name, the contrasts that are confounded with a batch or with a block that the user named."""


@dataclass(frozen=True)
class _Relations:
    replicate: Column | None
    adjustments: Sequence[Adjustment]
    pairs: bool


def propose(
    table: SampleTable, probe: Probe, settings: ActivitySettings, history: History, *, of_cells: bool
) -> Proposal:
    table, findings = table.copy(), Findings()
    choices = Choices.of(settings, table)
    free = _free_columns(table, choices, probe, findings, of_cells=of_cells)
    questions, by = _questions(table, free, choices, probe, history, of_cells=of_cells)
    pseudotime = _pseudotime(table, choices)
    along = [_late_and_early(table, pseudotime)] if pseudotime and _compares_along(choices) else []
    shown_by = choices.by or (_cell_types(free) if of_cells else None) or _groups_shown(table, questions, by)
    cells = None
    if of_cells:
        names = [name for question in (*questions, *along) for name in question.frame.columns]
        names += [name for name, role in choices.roles.items() if role != "unused" and name != UNNAMED]
        names += [by.name] if by else []
        free = _of_samples(table, free, [name for name in names if not pseudotime or name != pseudotime.name], findings)
        names += [one.name for one in free]
        pools = pools_of(table, [name for name in names if not pseudotime or name != pseudotime.name])
        whole, table = table, table.take(np.unique(pools, return_index=True)[1])
        free, probe, cells = [table[one.name] for one in free], probe.summed_by(pools), np.bincount(pools)
    resolver = Resolver(table, cells)
    sharing, relations, asked = [], list[_Relations](), []
    for alike, apart in [*((alike, by) for alike in _by_frame(questions)), *(([one], None) for one in along)]:
        search = _search(resolver, probe, alike, table[apart.name] if apart else None, free, findings)
        relations.append(_relations(search, choices))
        split = contrasts.within(table, alike, table[apart.name], history) if apart else alike
        asked += split
        sharing += [(one, relations[-1]) for one in _by_frame(split)]
    order = _order(asked, questions, by)
    spec, refused = _specified(resolver, findings, sharing, order)
    spec = spec.model_copy(
        update={
            "shown_by": shown_by.name if shown_by else "",
            "pseudotime": pseudotime.name if pseudotime else "",
            "pseudotime_blocks": _pseudotime_blocks(free, choices, relations) if pseudotime else (),
            "time_unit": _time_unit(table, spec),
        }
    )
    needed = used_columns(spec.model_copy(update={"derived": tuple(table.derived.values())}))
    spec = spec.model_copy(update={"derived": tuple(one for one in table.derived.values() if one.name in needed)})
    told = accounts(spec, whole if of_cells else table, table, choices.roles, findings)
    return Proposal(spec.model_copy(update={"columns": told}), refused)


def pools_of(table: SampleTable, names: Sequence[str]) -> Ints:
    """(n_cells,) the sets of cells that are alike in all of these columns."""
    return combined(np.zeros(len(table.samples), dtype=np.int64), *(table[name].codes for name in dict.fromkeys(names)))


def _free_columns(
    table: SampleTable, choices: Choices, probe: Probe, findings: Findings, *, of_cells: bool
) -> list[Column]:
    """Those that the proposal may use as it sees fit."""
    taken = {name for name, role in choices.roles.items() if role != "contrast"}
    free = [one for one in table.given if not taken & {one.name, *table.sources_of(one.name)} and one.levels]
    if of_cells:
        # A label that only a few cells share is a part of their names, or a measurement of each.
        fits = [
            one for one in free if MIN_CELLS * len(one.levels) <= len(table.samples) or one.hint in ("donor", "time")
        ]
        findings.reasons |= {one.name: "It describes single cells, not samples." for one in free if one not in fits}
        return fits
    for time in [one for one in free if one.type == "times" and not is_course(one, free, probe)]:
        findings.reasons[time.name] = (
            "Its times follow no plan, as survival times do not, so they are no time course. For a slope, give it as "
            "the contrast."
        )
        if event := event_beside(time, free):
            findings.reasons[event.name] = f"It reads like the outcome at the end of {quoted(time.name)}."
        free = [one for one in free if one not in (time, event)]
    return free


def _of_samples(table: SampleTable, free: Sequence[Column], used: Sequence[str], findings: Findings) -> list[Column]:
    """Of the columns of cells, those that may describe the samples from which they came."""
    origins = [one.name for one in free if one.hint in ("donor", "library", "batch")]
    known = any(table[name].hint != "batch" for name in origins)
    samples, fits = pools_of(table, [*used, *origins]), []
    for one in free:
        if one.hint in ("cluster", "cell_type", "label") or (known and not nested(samples, one.codes)):
            findings.reasons[one.name] = "It describes single cells, not samples."
        else:
            fits.append(one)
    return fits


def _questions(
    table: SampleTable, free: Sequence[Column], choices: Choices, probe: Probe, history: History, *, of_cells: bool
) -> tuple[list[Question], Column | None]:
    """The contrasts, and the column within whose levels they are to be made."""
    # Cells have many other columns, such as the phase of the cell cycle, that are results and no part of the design.
    conditions = [one for one in free if not of_cells or one.hint in ("condition", "dose", "time", "donor")]
    decides = choices.contrasts is None and not choices.formula and not choices.by
    if choices.formula and choices.contrasts != ():
        questions = _of_formula(choices.formula, choices, table, conditions, history)
    elif decides:
        questions = obvious(table, conditions, probe, history, guess=not choices.compared, of_cells=of_cells)
    else:
        questions = asked_for(choices.contrasts or (), table, conditions, history)
    for column in choices.compared:
        if column.name not in {
            name for one in questions for own in one.frame.columns for name in table.sources_of(own)
        }:
            questions += of_column(table, column, conditions, history)
    by = choices.by
    if decides:
        compared = {name for one in questions for name in one.frame.columns}
        others = [one for one in free if one.name not in compared]
        by = _cell_types(others) if of_cells else _tissues(table, others, questions)
    if by and not questions:
        return contrasts.markers(by), None
    if by and any(by.name in one.frame.columns for one in questions if one.frame.factors == (by.name,)):
        raise InputError(f"No level of {quoted(by.name)} has samples on both sides of a contrast of that same column.")
    return questions, by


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
    typed = [
        one for one in columns if one.hint in ("cell_type", "cluster") and 1 < len(one.levels) <= contrasts.MOST_LEVELS
    ]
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
    return bool(choices.pseudotime or (choices.contrasts is None and not choices.by and not choices.formula))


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


def _pseudotime_blocks(free: Sequence[Column], choices: Choices, relations: Sequence[_Relations]) -> tuple[str, ...]:
    named = [one.columns[0] for one in choices.adjustments]
    if not choices.finds_blocks:
        return tuple(named)
    donors = [*(one.replicate for one in relations), choices.replicate, *(one for one in free if one.hint == "donor")]
    batches = [one.name for one in free if one.hint == "batch" and one.type == "groups"]
    return tuple(dict.fromkeys([*(one.name for one in filter(None, donors))][:1] + named + batches))


def _by_frame(questions: Sequence[Question]) -> list[list[Question]]:
    alike: dict[Frame, list[Question]] = {}
    for question in questions:
        alike.setdefault(question.frame, []).append(question)
    return list(alike.values())


def _search(
    resolver: Resolver,
    probe: Probe,
    questions: Sequence[Question],
    by: Column | None,
    free: Sequence[Column],
    findings: Findings,
) -> Search:
    table = resolver.table
    names = (*questions[0].frame.columns, *([by.name] if by else []))
    compared = {origin for name in names for origin in (name, *table.sources_of(name))}
    columns = [one for one in free if one.name not in compared and one.name not in table.made]
    return Search(resolver, probe, questions, by, columns, findings)


def _relations(search: Search, choices: Choices) -> _Relations:
    """Hidden aliquots would make any column of their subjects seem to matter, and a strong batch would hide them. So
    they are sought both before the blocks are chosen and after."""
    table, compared = search.table, search.frame.columns
    given = [one for one in choices.adjustments if one.columns[0] not in compared]
    given += choices.formula.adjustments(compared) if choices.formula else []
    blocks = [table[one.columns[0]] for one in given if not one.linear and not one.columns[1:]]
    named = table[choices.replicate.name] if choices.replicate else None
    replicate = find_replicates(search, named, blocks)
    if replicate and search.of_cells and search.contrasts[0].kind == "marker":
        replicate = sets_of_donors(search, replicate)
    seeks = not named and choices.roles.get(UNNAMED) != "unused" and not search.of_cells
    seeks = seeks and not (replicate and search.spans(replicate, search.groups.settings))
    insisted = choices.roles.get(UNNAMED) == "replicate"
    hidden = unnamed_groups(search, search.trial(replicate), last=False, insisted=False) if seeks else None
    adjustments, trial = find_adjustments(search, hidden or replicate, given, automatic=choices.finds_blocks)
    if seeks and not hidden and (hidden := unnamed_groups(search, trial, last=True, insisted=insisted)):
        adjustments, _ = find_adjustments(search, hidden, given, automatic=choices.finds_blocks)
    replicate = hidden or replicate
    random = choices.formula is not None and choices.formula.replicate is not None
    return _Relations(replicate, adjustments, choices.finds_blocks or random or replicate in blocks)


def _order(asked: Sequence[Question], questions: Sequence[Question], by: Column | None) -> list[Question]:
    """The contrasts as they were asked, level by level of `by`."""
    places = {(*question.contrast.groups, question.frame): place for place, question in enumerate(questions)}

    def key(question: Question) -> tuple[int, int]:
        frame, level = question.frame, 0
        if by and frame.where and frame.where[-1][0] == by.name:
            frame, level = frame._replace(where=frame.where[:-1]), by.level(frame.where[-1][1][0])
        place = places.get((*question.contrast.groups, frame))
        return (level, place) if place is not None else (contrasts.MOST_LEVELS, 0)

    return sorted(asked, key=key)


def _specified(
    resolver: Resolver,
    findings: Findings,
    frames: Sequence[tuple[Sequence[Question], _Relations]],
    order: Sequence[Question],
) -> tuple[DesignSpec, dict[str, UnsupportedContrast]]:
    named = contrasts.distinct_names(order)
    models: list[ModelSpec] = []
    placed: dict[int, int | UnsupportedContrast] = {}
    for questions, relations in frames:
        for sharing, own in _modelled(resolver, findings, questions, relations):
            placed |= dict.fromkeys(map(id, own), sharing.refusal or len(models))
            if not sharing.refusal:
                models.append(
                    sharing.spec.model_copy(update={"formula": formulas.written(sharing.spec, resolver.table)})
                )
    specs, refused = {}, {}
    for question, name in zip(order, named, strict=True):
        model = placed[id(question)]
        if isinstance(model, UnsupportedContrast):
            refused[name] = model
        else:
            specs.setdefault(name, question.contrast.model_copy(update={"name": name, "model": model}))
    return DesignSpec(contrasts=tuple(specs.values()), models=tuple(models)), refused


def _modelled(
    resolver: Resolver, findings: Findings, questions: Sequence[Question], relations: _Relations
) -> Iterator[tuple[Sharing, list[Question]]]:
    frame = questions[0].frame
    found = {resolver.groups(frame).contrast(question.contrast): question for question in questions}
    if lacking := found.get(None):
        raise InputError(f"A side of the contrast {quoted(lacking.contrast.name)} has no sample.")
    every = Modeller(resolver, findings).models(
        frame, [one for one in found if one], relations.replicate, relations.adjustments, pairs=relations.pairs
    )
    for sharing in every:
        yield sharing, [found[contrast] for contrast in sharing.contrasts]


def _time_unit(table: SampleTable, spec: DesignSpec) -> str:
    """Times that were read from labels, such as LPS_2h, are in minutes too."""
    timed = next((spec.models[one.model] for one in spec.contrasts if one.times), None)
    if timed is None:
        return ""
    column = table[timed.factors[0]]
    return column.unit if column.type == "times" else "min"
