"""From the sample columns, the values and the settings to a `DesignSpec`. All of the guessing is done here."""

from collections.abc import Iterator, Sequence
from copy import deepcopy
from dataclasses import dataclass, replace

import numpy as np

from regloom.core.arrays import Ints
from regloom.core.design_spec import ContrastSpec, DesignSpec, ModelSpec
from regloom.core.errors import InputError
from regloom.core.words import quoted
from regloom.io.limits import MAX_CONTRASTS
from regloom.prepare.history import History
from regloom.prepare.sample_table import Column, SampleTable
from regloom.regulons.comparisons import UnsupportedContrast
from regloom.regulons.design import contrasts, formulas
from regloom.regulons.design.accounts import accounts
from regloom.regulons.design.adjustments import Adjustment, find_adjustments
from regloom.regulons.design.agenda import Agenda, agenda
from regloom.regulons.design.choices import Choices
from regloom.regulons.design.groups import Frame, Question
from regloom.regulons.design.guides import Screen
from regloom.regulons.design.models import Modeller, Sharing
from regloom.regulons.design.probe import Probe
from regloom.regulons.design.replicates import find_replicates, sets_of_donors
from regloom.regulons.design.resolution import Resolver, used_columns
from regloom.regulons.design.search import UNNAMED, Findings, Search
from regloom.regulons.design.unnamed import unnamed_groups
from regloom.regulons.settings import ActivitySettings
from regloom.stats.design import codes as combined
from regloom.stats.design import nested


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
    screen: bool = False


def propose(
    table: SampleTable, probe: Probe, settings: ActivitySettings, history: History, *, of_cells: bool
) -> Proposal:
    table, findings = table.copy(), Findings()
    choices = Choices.of(settings, table)
    asked, resolver = agenda(table, choices, probe, findings, history, of_cells=of_cells), Resolver(table)
    if of_cells:
        asked, resolver, probe = _pooled(table, asked, choices, probe, findings)
    frames: list[tuple[Sequence[Question], _Relations]] = []
    for questions, by in ((asked.questions, asked.by), (asked.along, None)):
        for alike in _by_frame(questions):
            search = _search(resolver, probe, alike, by, asked.free, findings)
            relations = _of_screen(search, asked.screen, choices) if asked.screen else _relations(search, choices)
            split = contrasts.within(resolver.table, alike, by, history) if by else alike
            frames += [(own, relations) for own in _by_frame(split)]
    order = _order([question for own, _ in frames for question in own], asked.questions, asked.by)
    spec, refused = _specified(resolver, findings, frames, order)
    spec = _completed(spec, resolver.table, asked, _pseudotime_blocks(asked, choices, [one for _, one in frames]))
    told = accounts(spec, table, resolver.table, choices.roles, findings)
    return Proposal(spec.model_copy(update={"columns": told}), refused)


def _completed(spec: DesignSpec, table: SampleTable, asked: Agenda, pseudotime_blocks: tuple[str, ...]) -> DesignSpec:
    """With what is no part of any model, and the derived columns that it uses."""
    parts = {
        "shown_by": asked.shown_by.name if asked.shown_by else "",
        "pseudotime": asked.pseudotime.name if asked.pseudotime else "",
        "pseudotime_blocks": pseudotime_blocks,
        "time_unit": _time_unit(table, spec),
    }
    needed = used_columns(spec.model_copy(update=parts | {"derived": tuple(table.derived.values())}))
    derived = tuple(one for one in table.derived.values() if one.name in needed)
    return spec.model_copy(update=parts | {"derived": derived})


def pools_of(table: SampleTable, names: Sequence[str]) -> Ints:
    """(n_cells,) the sets of cells that are alike in all of these columns."""
    return combined(np.zeros(len(table.samples), dtype=np.int64), *(table[name].codes for name in dict.fromkeys(names)))


def _pooled(
    table: SampleTable, asked: Agenda, choices: Choices, probe: Probe, findings: Findings
) -> tuple[Agenda, Resolver, Probe]:
    """The same, of the pools of cells that no column of interest tells apart."""
    used = [name for question in (*asked.questions, *asked.along) for name in question.frame.columns]
    used += [name for name, role in choices.roles.items() if role not in ("unused", "pseudotime") and name in table]
    used += [one.column.name for term in (choices.formula.terms if choices.formula else ()) for one in term]
    used += [asked.by.name] if asked.by else []
    used += [asked.screen.guides.name] if asked.screen else []
    free = _of_samples(table, asked.free, used, findings)
    pools = pools_of(table, [*used, *(one.name for one in free)])
    pooled = table.take(np.unique(pools, return_index=True)[1])
    asked = replace(asked, free=[pooled[one.name] for one in free], by=pooled[asked.by.name] if asked.by else None)
    return asked, Resolver(pooled, np.bincount(pools)), probe.summed_by(pools)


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


def _pseudotime_blocks(asked: Agenda, choices: Choices, relations: Sequence[_Relations]) -> tuple[str, ...]:
    if asked.pseudotime is None:
        return ()
    free = asked.free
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
    table, compared = search.table, search.frame.columns
    given = choices.adjustments_beside(compared)
    blocks = [table[one.columns[0]] for one in given if not one.linear and not one.columns[1:]]
    named = table[choices.replicate.name] if choices.replicate else None
    replicate = find_replicates(search, named, blocks)
    if replicate and search.of_cell_types:
        replicate = sets_of_donors(search, replicate)
    paired = replicate is not None and search.spans(replicate, search.groups.settings)
    if named or paired or search.of_cells or choices.roles.get(UNNAMED) == "unused":
        adjustments = find_adjustments(search, replicate, given, automatic=choices.finds_blocks)[0]
    else:
        replicate, adjustments = _with_unnamed_groups(search, replicate, given, choices)
    return _Relations(replicate, adjustments, choices.finds_blocks or choices.has_random_term or replicate in blocks)


def _of_screen(search: Search, screen: Screen, choices: Choices) -> _Relations:
    """The guides are the replicates if there are enough control guides, unless the user names others."""
    if screen.replicated and not choices.replicate:
        return _Relations(search.table[screen.guides.name], choices.adjustments, pairs=False, screen=True)
    return replace(_relations(search, choices), screen=True)


def _with_unnamed_groups(
    search: Search, replicate: Column | None, given: Sequence[Adjustment], choices: Choices
) -> tuple[Column | None, list[Adjustment]]:
    """Hidden aliquots would make any column of their subjects seem to matter, and a strong batch would hide them. So
    they are sought both before the blocks are chosen and after."""
    hidden = unnamed_groups(search, search.trial(replicate), last=False, insisted=False)
    if hidden is None:
        tentative = replace(search, findings=deepcopy(search.findings))
        adjustments, trial = find_adjustments(tentative, replicate, given, automatic=choices.finds_blocks)
        hidden = unnamed_groups(search, trial, last=True, insisted=choices.roles.get(UNNAMED) == "replicate")
        if hidden is None:
            search.findings.add(tentative.findings)
            return replicate, adjustments
    return hidden, find_adjustments(search, hidden, given, automatic=choices.finds_blocks)[0]


def _order(asked: Sequence[Question], questions: Sequence[Question], by: Column | None) -> list[Question]:
    """The contrasts as they were asked, level by level of `by`."""
    places = {(*question.contrast.groups, question.frame): place for place, question in enumerate(questions)}

    def key(question: Question) -> tuple[int, int]:
        frame, level = question.frame, 0
        if by and frame.where and frame.where[-1][0] == by.name:
            frame, level = frame._replace(where=frame.where[:-1]), by.level(frame.where[-1][1][0])
        place = places.get((*question.contrast.groups, frame))
        return (level, place) if place is not None else (MAX_CONTRASTS, 0)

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
    specs, refused = dict[str, ContrastSpec](), {}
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
    every = Modeller(resolver, findings, relations.screen).models(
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
