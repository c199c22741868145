"""From the sample columns and the settings to the comparisons that a run will make."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from regloom.core.arrays import Floats, Ints
from regloom.core.errors import InputError
from regloom.core.words import examples, joined, quoted
from regloom.io.tables import Columns, Names
from regloom.io.text import numbers
from regloom.prepare.journal import Journal
from regloom.prepare.samples import column_named
from regloom.prepare.times import parse_times
from regloom.regulons import contrasts as choosing
from regloom.regulons.comparisons import Comparison, Replication, TooFewSamples, compare
from regloom.regulons.contrasts import Contrast
from regloom.regulons.settings import ActivitySettings
from regloom.regulons.variables import Variable, categorical, joint, meaning_of, variable_named

_NONE = ("none",)
_STRETCHES = 5
"""Along pseudotime, the contrast is of the last fifth of the cells against the first."""
_FOR_CELLS = ("donor", "library", "batch", "condition", "cell_type", "cluster", "time")
"""Cells have many other columns, such as the phase of the cell cycle, that are results and no part of the design."""


@dataclass(frozen=True)
class Layout:
    """Cells that are alike in every column of the design form a pool. A bulk sample is a pool of its own."""

    pools: Ints
    """(n_samples,) each one's pool. The comparisons' samples are the pools."""
    comparisons: list[Comparison]
    shown_by: Variable | None
    """The column by which activities are summed up and drawn."""
    pseudotime: tuple[str, Floats] | None
    facts: dict[str, str]
    """For the record: `donor`, the column of replicates, and `time_unit`."""


def lay_out(
    columns: Columns, n_samples: int, settings: ActivitySettings, journal: Journal, *, of_cells: bool
) -> Layout:
    asked = () if _is_none(settings.contrasts) else settings.contrasts
    blocks = () if _is_none(settings.blocks) else settings.blocks
    by = variable_named(columns, settings.by, "compare by") if settings.by else None
    named = [variable_named(columns, name, "adjust for") for name in blocks]
    named += [variable_named(columns, settings.donor, "take replicates from")] if settings.donor else []
    used = {*choosing.named_columns(asked, columns), *(one.name for one in (*named, by) if one)}
    found = categorical(
        columns, [n for n in columns if n not in used and (not of_cells or meaning_of(n) in _FOR_CELLS)]
    )
    variables = {one.name: one for one in (*found, *(Variable.of(name, columns[name]) for name in sorted(used)))}
    pseudotime = _pseudotime(columns, settings.pseudotime)
    if by is None and of_cells and not settings.contrasts:
        by = _cell_types(found)

    contrasts = _contrasts(asked, columns, list(variables.values()), by, settings, journal)
    if pseudotime and (settings.pseudotime or not (settings.contrasts or settings.by)):
        contrasts.append(_along(*pseudotime))
    shown_by = by or _cell_types(found if of_cells else []) or _groups_shown(contrasts, variables)
    donor = variables[named[-1].name] if settings.donor else _donor(found, contrasts, of_cells=of_cells)
    adjusted = (
        [variables[one.name] for one in named[: len(blocks)]] if settings.blocks else _possible_blocks(variables, donor)
    )

    pools: Ints = np.arange(n_samples)
    firsts = pools
    if of_cells:
        groupings = {id(contrast.groups): contrast.groups for contrast in contrasts}
        pools = joint(
            np.zeros(n_samples, dtype=np.int64),
            *groupings.values(),
            *(one.codes for one in (donor, *adjusted) if one and contrasts),
        )
        firsts = np.unique(pools, return_index=True)[1]
    pooled = {one.name: one.take(firsts) for one in (donor, *adjusted) if one}
    replication = Replication(
        pooled[donor.name] if donor else None,
        [pooled[one.name] for one in adjusted],
        insisted=bool(settings.blocks),
        cells=np.bincount(pools) if of_cells else None,
    )
    comparisons = _compared([replace(c, groups=c.groups[firsts]) for c in contrasts], replication, journal)
    _announce(comparisons, settings, journal)
    facts = {"donor": donor.name} if donor else {}
    if timed := next((variables[contrast.column].levels for contrast in contrasts if contrast.times), None):
        facts["time_unit"] = parse_times(timed, timed).unit
    return Layout(pools, comparisons, shown_by, pseudotime, facts)


def _is_none(texts: Sequence[str]) -> bool:
    return tuple(text.lower() for text in texts) == _NONE


def _contrasts(
    asked: Sequence[str],
    columns: Columns,
    variables: Sequence[Variable],
    by: Variable | None,
    settings: ActivitySettings,
    journal: Journal,
) -> list[Contrast]:
    if asked:
        contrasts = choosing.asked_for(asked, columns, variables, journal)
    else:
        contrasts = [] if settings.by or settings.contrasts else choosing.obvious(variables, journal)
    if by is None:
        return contrasts
    return choosing.within(contrasts, by, journal) if contrasts else choosing.markers(by)


def _cell_types(variables: Sequence[Variable]) -> Variable | None:
    """The coarsest column of cell types, or else of clusters."""
    typed = [one for one in variables if one.meaning in ("cell_type", "cluster") and 1 < len(one.levels) <= 500]
    return min(typed, key=lambda one: (one.meaning != "cell_type", len(one.levels)), default=None)


def _groups_shown(contrasts: Sequence[Contrast], variables: dict[str, Variable]) -> Variable | None:
    names = [
        *(c.column for c in contrasts if not c.level or c.kind == "time"),
        "condition",
        *(c.column for c in contrasts),
    ]
    return next((variables[name] for name in names if name in variables), None)


def _donor(variables: Sequence[Variable], contrasts: Sequence[Contrast], *, of_cells: bool) -> Variable | None:
    """For cells a library will do, since it is at least a separate sample."""
    meanings = ("donor", "library") if of_cells else ("donor",)
    fits = [one for one in variables if one.meaning in meanings and all(one.name != c.column for c in contrasts)]
    fits = [one for one in fits if len(one.levels) < len(one.codes) / (2 if of_cells else 1)]
    fits = [one for one in fits if len(one.levels) > 1] or (fits if of_cells else [])
    return min(fits, key=lambda one: (meanings.index(one.meaning), one.name == "series", len(one.levels)), default=None)


def _possible_blocks(variables: dict[str, Variable], donor: Variable | None) -> list[Variable]:
    """Batches first, since the others are only taken while degrees of freedom last. Clusters come from the data."""
    fits = [
        one for one in variables.values() if one.meaning not in ("cluster", "library", "label") and one is not donor
    ]
    return sorted(fits, key=lambda one: (one.meaning != "batch", len(one.levels), one.name))


def _pseudotime(columns: Columns, wanted: str | None) -> tuple[str, Floats] | None:
    """Cells off the trajectory have no value, or an infinite one."""
    name = wanted or next((name for name in sorted(columns) if meaning_of(name) == "pseudotime"), None)
    if name is None:
        return None
    cells = column_named(columns, name, "order the cells by")
    words = [cell for cell in cells[:10_000] if numbers.is_word(cell)]
    values = np.asarray(pd.to_numeric(pd.Series(cells).str.replace(",", "."), errors="coerce"), dtype=float)
    values = np.where(np.isfinite(values), values, np.nan)
    if words or len(np.unique(values[~np.isnan(values)])) < 2 * _STRETCHES:
        if wanted:
            raise InputError(
                f"The column {quoted(name)} must hold at least {2 * _STRETCHES} different numbers, and no "
                f"words, to order the cells. It holds {examples(words or dict.fromkeys(cells))}."
            )
        return None
    return name, values


def _along(name: str, times: Floats) -> Contrast:
    early, late = np.nanquantile(times, [1 / _STRETCHES, 1 - 1 / _STRETCHES])
    groups = np.select([times <= early, times >= late], [0, 1], -1)
    return Contrast(f"{name}: late vs early", "pseudotime", name, "late", "early", groups, np.array([-1.0, 1.0]))


def _compared(contrasts: Sequence[Contrast], replication: Replication, journal: Journal) -> list[Comparison]:
    """Among several contrasts, one that lacks replicates is left out. Alone, it is refused."""
    comparisons, refused = [], {}
    for contrast in contrasts:
        try:
            comparisons.append(compare(contrast, replication))
        except TooFewSamples as error:
            refused[contrast.name] = error
    if refused and not comparisons:
        raise next(iter(refused.values()))
    if refused:
        journal.warn("contrasts_left_out", f"Left out, because a group has only one sample: {examples(refused)}.")
    return comparisons


def _announce(comparisons: Sequence[Comparison], settings: ActivitySettings, journal: Journal) -> None:
    if not comparisons:
        return
    first = comparisons[0].contrast
    chosen = "Comparing" if settings.contrasts or settings.by else "No contrast was given, so the run compares"
    names = "; ".join(one.contrast.name for one in comparisons[:8]) + "; ..." * (len(comparisons) > 8)
    if first.kind == "marker":
        told = f"{chosen} each level of {quoted(first.column)} with the rest. A positive score means more active in it."
    else:
        told = (
            f"{chosen} {names}. A positive score means more active in {quoted(first.case)} than in "
            f"{quoted(first.control)}"
        )
        told += ", and so on." if comparisons[1:] else "."
    journal.tell("contrasts", told)
    if blocks := list(dict.fromkeys(name for one in comparisons for name in one.blocks)):
        journal.tell(
            "blocks", f"Adjusted for {joined([quoted(name) for name in blocks])}. The setting blocks changes this."
        )
    for reason in dict.fromkeys(one.untested for one in comparisons if one.untested):
        affected: Names = tuple(one.contrast.name for one in comparisons if one.untested == reason)
        journal.warn("no_error_rate", f"Ranked with no error rate, because {reason}: {examples(affected)}.")
