"""From the sample columns and the settings to the comparisons that a run will make."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from regloom.core.arrays import Floats, Ints
from regloom.core.errors import InputError
from regloom.core.fitted import ActivityFacts
from regloom.core.words import counted, examples, joined, listed, quoted
from regloom.io.tables import Columns, Names
from regloom.io.text import numbers
from regloom.io.text.headings import heading_key
from regloom.prepare.history import History
from regloom.prepare.samples import column_named
from regloom.prepare.times import parse_times
from regloom.regulons import contrasts as choosing
from regloom.regulons.comparisons import (
    MIN_CELLS,
    ContrastModel,
    Replication,
    TooFewSamples,
    UnsupportedContrast,
    compare,
)
from regloom.regulons.contrasts import Contrast
from regloom.regulons.settings import ActivitySettings
from regloom.regulons.variables import Variable, as_numbers, categorical, meaning_of, variable_named
from regloom.stats.design import nested
from regloom.stats.permutation import codes

_NONE = ("none",)
_STRETCHES = 5
"""Along pseudotime, the contrast is of the last fifth of the cells against the first."""
_MOST_MARKER_POOLS, _FEWEST_SETS = 600, 6
_FOR_CELLS = ("donor", "library", "batch", "condition", "cell_type", "cluster", "time")
"""Cells have many other columns, such as the phase of the cell cycle, that are results and no part of the design."""
_MOST_LINES = 3
"""More cell lines than this are replicates, as donors are."""


@dataclass(frozen=True)
class Pseudotime:
    name: str
    times: Floats
    """(n_samples,) NaN off the trajectory."""
    blocks: Sequence[Variable]


@dataclass(frozen=True)
class StudyLayout:
    """Cells that are alike in every column of the design form a pool. A bulk sample is a pool of its own."""

    pools: Ints
    """(n_samples,) each one's pool. The comparisons' samples are the pools."""
    comparisons: list[ContrastModel]
    shown_by: Variable | None
    """The column by which activities are summed up and drawn."""
    pseudotime: Pseudotime | None
    facts: ActivityFacts
    """For the record: `donor`, the column of replicates; `averaged`, if that joins bulk samples; and `time_unit`."""


def lay_out(
    columns: Columns, n_samples: int, settings: ActivitySettings, history: History, *, of_cells: bool
) -> StudyLayout:
    asked = () if _is_none(settings.contrasts) else settings.contrasts
    by = variable_named(columns, settings.by, "compare by") if settings.by else None
    donor = variable_named(columns, settings.donor, "take replicates from") if settings.donor else None
    blocks = [
        variable_named(columns, name, "adjust for").as_block() for name in settings.blocks if not _is_none([name])
    ]
    named = {one.name: one for one in (*choosing.named_columns(asked, columns), by, donor, *blocks) if one}
    others = [name for name in columns if name not in named and (not of_cells or meaning_of(name) in _FOR_CELLS)]
    # A label that only a few cells share is a part of their names, and no condition.
    found = [
        one
        for one in categorical(columns, others)
        if not of_cells or one.meaning != "condition" or MIN_CELLS * len(one.levels) <= n_samples
    ]
    variables = {one.name: one for one in found} | named
    types = _cell_types(list(variables.values())) if of_cells else None

    if asked:
        contrasts = choosing.asked_for(asked, columns, list(variables.values()), history)
    else:
        contrasts = [] if by or settings.contrasts else choosing.obvious(list(variables.values()), history)
    apart = by
    if not by and not settings.contrasts:
        apart = types if of_cells else _tissues(list(variables.values()), contrasts, blocks, donor)
    if apart:
        contrasts = choosing.within(contrasts, apart, history) if contrasts else choosing.markers(apart)
    pseudotime = _pseudotime(columns, settings.pseudotime)
    if pseudotime and (settings.pseudotime or not (settings.contrasts or settings.by)):
        contrasts.append(_along(*pseudotime))
    donor = donor or _donor([one for one in variables.values() if one is not apart], contrasts, of_cells=of_cells)
    if not donor and not of_cells:
        donor = _sequenced_again(variables)
    if of_cells and donor and contrasts and contrasts[0].kind == "marker":
        donor = _fewer_donors(donor, len(contrasts[0].weights), history)
    if not settings.blocks:
        blocks = _possible_blocks(variables, donor, of_cells=of_cells)

    pools = _pools(n_samples, contrasts, [one for one in (donor, *blocks) if one]) if of_cells else np.arange(n_samples)
    firsts = np.unique(pools, return_index=True)[1]
    pooled = {one.name: one.take(firsts) for one in (*blocks, donor) if one}
    replication = Replication(
        pooled[donor.name] if donor else None,
        [pooled[one.name] for one in blocks],
        insisted=bool(settings.blocks),
        cells=np.bincount(pools) if of_cells else None,
    )
    comparisons = _compared(
        [replace(c, groups=c.groups[firsts]) for c in contrasts], replication, history, asked=bool(asked and not by)
    )
    _announce(comparisons, settings, history, of_cells=of_cells or bool(pseudotime))
    used = {name for comparison in comparisons for name in comparison.blocks}
    if settings.blocks and comparisons and (unused := [one.name for one in blocks if one.name not in used]):
        history.warn(
            "blocks_unused",
            f"Not adjusted for {listed(unused)}: a block must add to the design, and be the same throughout "
            "each replicate.",
        )
    facts: ActivityFacts = {"donor": donor.name} if donor else {}
    if not of_cells and (joined_by := next((one.joined_by for one in comparisons if one.joined_by), "")):
        facts["averaged"] = joined_by
        history.tell("replicates_joined", f"Samples of one group and {quoted(joined_by)} count as one replicate.")
    if timed := next((variables[contrast.column] for contrast in contrasts if contrast.times), None):
        in_labels = timed.meaning != "time"
        facts["time_unit"] = "min" if in_labels else parse_times(timed.levels, timed.levels).unit
    nuisances = (
        blocks
        if settings.blocks
        else [one for one in (donor, *blocks) if one and (one is donor or one.meaning == "batch")]
    )
    along = Pseudotime(*pseudotime, [one for one in nuisances if one]) if pseudotime else None
    return StudyLayout(pools, comparisons, by or types or _groups_shown(contrasts, variables), along, facts)


def _pools(n_cells: int, contrasts: Sequence[Contrast], variables: Sequence[Variable]) -> Ints:
    groupings = {id(contrast.groups): contrast.groups for contrast in contrasts}
    related = [one.codes for one in variables if contrasts]
    return codes(np.zeros(n_cells, dtype=np.int64), *groupings.values(), *related)


def _fewer_donors(donor: Variable, n_levels: int, history: History) -> Variable:
    """In an atlas, sets of donors stand in for donors. They are as independent, and keep the model of markers small."""
    most = max(_FEWEST_SETS, _MOST_MARKER_POOLS // n_levels)
    if len(donor.levels) <= most:
        return donor
    history.tell(
        "donors_joined",
        f"The {len(donor.levels):,} levels of {quoted(donor.name)} count as {most:,} sets, each a replicate.",
    )
    return Variable(f"sets of {donor.name}", np.where(donor.codes < 0, -1, donor.codes % most), donor.levels[:most])


def _is_none(texts: Sequence[str]) -> bool:
    return tuple(text.lower() for text in texts) == _NONE


def _tissues(
    variables: Sequence[Variable], contrasts: Sequence[Contrast], blocks: Sequence[Variable], donor: Variable | None
) -> Variable | None:
    """Bulk samples' tissues, cell types or few cell lines, if each has replicates for every contrast."""
    taken = {one.name for one in (*blocks, donor) if one}
    for one in variables:
        key, count = heading_key(one.name), len(one.levels)
        kinds = one.meaning == "cell_type" or key in ("tissue", "organ") or (key == "cellline" and count <= _MOST_LINES)
        groups = [c.groups == group for c in contrasts for group in np.flatnonzero(c.weights)] or [one.codes >= 0]
        if kinds and count > 1 and one.name not in taken:
            sizes = [np.bincount(one.codes[group] + 1, minlength=count + 1)[1:] for group in groups]
            if np.min(sizes) > 1:
                return one
    return None


def _sequenced_again(variables: dict[str, Variable]) -> Variable | None:
    """Samples with one replicate number that differ only in their lane or run are one replicate."""
    technical = [name for name in variables if re.fullmatch(r"lane|run|flowcell|tech\w*rep\w*", heading_key(name))]
    if not technical or "replicate" not in variables or (variables["replicate"].codes < 0).any():
        return None
    shared = [
        one.codes for name, one in variables.items() if name not in technical and len(one.levels) < len(one.codes)
    ]
    replicates = codes(variables["replicate"].codes, *shared)
    return Variable.of("replicate", list(map(str, replicates))) if replicates.max() + 1 < len(replicates) else None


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
    """Without donors, libraries or clones will do, unless they only restate the groups.

    Among bulk samples, replicates 1, 2 and 3 of each group are labels, and say nothing of pairs.
    """
    compared = {name for contrast in contrasts for name in contrast.column.split(" * ")}
    repeated = [
        one for one in variables if len(one.levels) < len(one.codes) / (1 + of_cells) and one.name not in compared
    ]
    fits = [one for one in repeated if one.meaning == "donor" and len(one.levels) > 1]
    for one in repeated:
        finer = contrasts and not nested(
            contrasts[0].groups[contrasts[0].groups >= 0], one.codes[contrasts[0].groups >= 0]
        )
        if one.meaning == "library" and finer and (of_cells or one.name != "replicate"):
            fits.append(one)
    fits = fits or [one for one in repeated if one.meaning == "donor" and of_cells]
    return min(
        fits,
        key=lambda one: (one.meaning != "donor", one.name in ("series", "replicate"), len(one.levels)),
        default=None,
    )


def _possible_blocks(variables: dict[str, Variable], donor: Variable | None, *, of_cells: bool) -> list[Variable]:
    """Batches first, since the others are only taken while degrees of freedom last. Clusters come from the data."""
    never = ("cluster", "label", *(("cell_type", "donor", "library") if of_cells else ()))
    fits = [
        one
        for one in variables.values()
        if one.meaning not in never and one.name not in ("replicate", donor and donor.name)
    ]
    return sorted(fits, key=lambda one: (one.meaning != "batch", len(one.levels), one.name))


def _pseudotime(columns: Columns, wanted: str | None) -> tuple[str, Floats] | None:
    """Cells off the trajectory have no value, or an infinite one."""
    name = wanted or next((name for name in sorted(columns) if meaning_of(name) == "pseudotime"), None)
    if name is None:
        return None
    cells = column_named(columns, name, "order the cells by")
    words = [cell for cell in cells[:10_000] if numbers.is_word(cell)]
    values = as_numbers(cells)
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


def _compared(
    contrasts: Sequence[Contrast], replication: Replication, history: History, *, asked: bool
) -> list[ContrastModel]:
    """Among several contrasts, one that lacks replicates is left out, as is a confounded one that nobody asked for."""
    comparisons: list[ContrastModel] = []
    refused = {}
    for contrast in contrasts:
        try:
            made = compare(contrast, replication)
            shared = next(
                (one.design for one in comparisons[-1:] if np.array_equal(one.design, made.design)), made.design
            )
            comparisons.append(replace(made, design=shared))
        except UnsupportedContrast as error:
            if asked and not isinstance(error, TooFewSamples):
                raise
            refused[contrast.name] = error
    if refused and not comparisons:
        raise next(iter(refused.values()))
    if lone := [name for name, error in refused.items() if isinstance(error, TooFewSamples)]:
        history.warn("contrasts_left_out", f"Left out, because a group has only one sample: {examples(lone)}.")
    if confounded := [name for name in refused if name not in lone]:
        history.warn("contrasts_left_out", f"Left out: {examples(confounded)}. {refused[confounded[0]]}")
    return comparisons


def _announce(
    comparisons: Sequence[ContrastModel], settings: ActivitySettings, history: History, *, of_cells: bool
) -> None:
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
    history.tell("contrasts", told)
    if unlabelled := int(np.all([one.contrast.groups < 0 for one in comparisons], axis=0).sum() * (not of_cells)):
        history.warn(
            "samples_not_compared",
            f"No contrast uses {counted(unlabelled, 'sample')} that {'has' if unlabelled == 1 else 'have'} no group.",
        )
    if blocks := list(dict.fromkeys(name for one in comparisons for name in one.blocks)):
        history.tell(
            "blocks", f"Adjusted for {joined([quoted(name) for name in blocks])}. The setting blocks changes this."
        )
    for reason in dict.fromkeys(one.untested for one in comparisons if one.untested):
        affected: Names = tuple(one.contrast.name for one in comparisons if one.untested == reason)
        history.warn("no_error_rate", f"Ranked with no error rate, because {reason}: {examples(affected)}.")
