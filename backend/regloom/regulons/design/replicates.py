"""Which samples are no independent evidence: aliquots of one patient, lanes of one library, cells of one donor.

A heading such as `donor` is believed. Under any other, a column names the replicates if its levels lie within the
compared groups and their samples are alike.
"""

import re
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from regloom.core.arrays import Floats, Ints
from regloom.core.words import counted, joined, quoted
from regloom.io.text.headings import heading_key
from regloom.prepare.sample_table import SEPARATOR, Column, crossed
from regloom.prepare.vocabulary import is_innate
from regloom.regulons.comparisons import MIN_CELLS
from regloom.regulons.design.groups import renumbered
from regloom.regulons.design.probe import Trial
from regloom.regulons.design.resolution import indicator_terms, linear_terms
from regloom.regulons.design.search import LEVEL, Search
from regloom.stats.design import codes as combined
from regloom.stats.design import n_levels, nested

_ALIKE, VERY_ALIKE = 0.1, 0.3
"""The median gene's correlation between samples of one level, from which the levels are replicates and no subtypes. The
second is asked of levels that are named by words, as subtypes are, and of groups that no column names. Numbered levels
that each lie within one group, and have the sizes of aliquots, need neither."""
_ALIQUOTS = 0.5
"""From this correlation, numbered levels are subjects even if a side has only one."""
_FEW_ALIQUOTS, _UNEVEN = 6, 1.5
"""Levels of up to so many samples cost little if counted once. Larger ones were planned if their sizes are within this
factor."""
_MANY_LEVELS = 3
"""With so many in each group, even levels that are named by words are more like subjects than subtypes."""
_CLEARLY_SHARED, _PERHAPS_SHARED = 0.01, 0.2
"""The p-values at which samples with one number in different groups are alike, and may be alike."""
_KINDS = ("tissue", "cell_type", "cluster", "sex")
"""Such a heading may stand over subjects, as tissues T1 to T6 or the villages of a trial, if they are numbered, lie
within the groups and are alike in most genes."""
_FEW_KINDS = 6
"""Subjects may be numbered within the levels of a column of so few words, whatever its heading."""
_FEW_GROUPS = 50
"""Among more, a term for each group under each condition would make the trials slow."""
_MOST_MARKER_POOLS, _FEWEST_SETS = 600, 6


def find_replicates(search: Search, named: Column | None, blocks: Sequence[Column]) -> Column | None:
    """The column whose samples count once in each group. The user `named` it, or the `blocks`, whose labels stand."""
    search = replace(search, known=_known_terms(search))
    if named:
        return named if named in blocks else _restarted(search, named, search.trial(None), believed=True, insisted=True)
    search = replace(search, columns=[*search.columns, *blocks], as_written=blocks)
    if headed := _by_heading(search):
        search.findings.reasons[headed.name] = "Its heading says so."
        chosen = _restarted(search, headed, search.trial(None), believed=True)
        return chosen if search.of_cell_types else _by_structure(search, chosen)
    return _by_structure(search, None if search.of_cells else _sequenced_again(search))


def _by_structure(search: Search, chosen: Column | None) -> Column | None:
    """From the finest column to the coarsest, each must show among the replicates that the one before it gave."""
    taken = search.table.sources_of(chosen.name)[0] if chosen else ""
    candidates = [one for one in search.columns if may_name_subjects(search, one) and one.name != taken]
    for column in sorted(candidates, key=lambda one: (search.spans(one, search.sides.settings), -len(one.levels))):
        if search.spans(column, search.sides.settings):
            better = _crossing_subjects(search, column, chosen)
        else:
            better = column if _are_nested_replicates(search, column, chosen) else None
        if better and (chosen or not search.of_cells):
            search.findings.from_values.add(column.name)
        chosen = better or chosen
    return chosen


def _known_terms(search: Search) -> list[Floats]:
    """Samples of one batch, or of one combination of set conditions, are alike without being replicates."""
    crossing = [one for one in search.columns if one.repeats and search.spans(one, search.sides.settings)]
    terms = [indicator_terms(one.codes) for one in crossing if one.hint == "batch" or one.is_set]
    if not search.of_cells and search.sides.count <= _FEW_GROUPS and (factors := other_factors(search)):
        terms.append(indicator_terms(combined(search.sides.codes, *(one.codes for one in factors))))
    return terms


def other_factors(search: Search) -> list[Column]:
    """The columns that make a full factorial design with the compared groups, such as salt and heat: yes or no."""
    factors: list[Column] = []
    fits = [one for one in search.columns if one.is_set or (not one.is_numbered and not one.hint and one.control[1])]
    for column in sorted(fits, key=lambda one: len(one.levels)):
        cells = combined(search.sides.codes, *(one.codes for one in factors))[search.used]
        sizes = np.bincount(combined(cells, column.codes[search.used]))
        if len(sizes) == n_levels(cells) * len(column.levels) and sizes.max() <= 2 * sizes.min():
            factors.append(column)
    return factors


def may_name_subjects(search: Search, column: Column) -> bool:
    whole = column.type == "numbers" and not column.hint and not np.any(np.nan_to_num(column.values) % 1)
    if column.hint in _KINDS and (
        search.of_cells or not column.is_numbered or search.spans(column, search.sides.settings)
    ):
        return False
    fits = column.type == "groups" or whole
    return fits and column.repeats and (column.hint in _KINDS or not column.is_set) and column.hint != "label"


def _by_heading(search: Search) -> Column | None:
    """Without donors, libraries or clones will do, unless they only restate the groups.

    Among bulk samples, replicates 1, 2 and 3 of each group are labels, and say nothing of pairs.
    """
    n_samples = len(search.used) if search.resolver.cells is None else search.resolver.cells.sum() / 2
    repeated = [one for one in search.columns if 0 < len(one.levels) < n_samples and one.type != "numbers"]
    fits = [one for one in repeated if one.hint == "donor" and len(one.levels) > 1]
    for one in repeated:
        finer = not nested(search.sides.codes[search.used], one.codes[search.used])
        if one.hint == "library" and finer and (search.of_cells or one.name != "replicate"):
            fits.append(one)
    fits = fits or [one for one in repeated if one.hint == "donor" and search.of_cells]
    return min(
        fits, key=lambda one: (one.hint != "donor", one.name in ("series", "replicate"), len(one.levels)), default=None
    )


def _sequenced_again(search: Search) -> Column | None:
    """Samples with one replicate number that differ only in their lane or run are one replicate."""
    names = [one.name for one in search.columns]
    technical = [name for name in names if re.fullmatch(r"lane|run|flowcell|tech\w*rep\w*", heading_key(name))]
    if not technical or "replicate" not in names or (search.table["replicate"].codes < 0).any():
        return None
    others = [one for one in search.columns if one.name not in (*technical, "replicate") and one.type == "groups"]
    shared = [search.table["replicate"], *(one for one in others if one.repeats)]
    if search.count_units(combined(*(one.codes for one in shared))) == search.used.sum():
        return None
    search.findings.reasons["replicate"] = f"Its samples differ only in {joined(list(map(quoted, technical)))}."
    return _within(search, *shared, *search.groups.factors)


def _within(search: Search, subject: Column, *factors: Column) -> Column:
    """A column in which one label in two groups is two subjects."""
    if not factors:
        return subject
    firsts = np.unique(crossed(subject, *factors), return_index=True)[1]
    rows = [row for row in zip(*(one.take(firsts).cells for one in (subject, *factors)), strict=True) if all(row)]
    names = [one.name for one in (subject, *factors)]
    labels = {SEPARATOR.join(row): " ".join((*row[1:], row[0])) for row in rows}
    return search.table.derive(f"{names[0]} within {joined(names[1:])}", names, labels)


def _are_nested_replicates(search: Search, column: Column, chosen: Column | None) -> bool:
    """Whether a column whose levels lie within the groups has better replicates than those chosen so far."""
    reasons, trial = search.findings.reasons, search.trial(chosen)
    count = search.count_units(column.codes)
    if nested(search.sides.codes[search.used], column.codes[search.used]):
        return False
    if count >= len(trial.firsts) and (chosen or not search.of_cells):
        if column.hint != "batch" and column.type == "groups":
            reasons.setdefault(column.name, "It adds nothing to what is known of the replicates.")
        return False
    if search.of_cells and chosen is None:
        reasons[column.name] = "Its levels lie within the compared groups."
        return search.are_several_on_each_side(column.codes)
    if not search.is_constant_in(trial.units, column):
        trial = search.trial(None, [indicator_terms(chosen.codes)] if chosen else [])
    if column.amounts is not None and (column.type == "numbers" or not _lies_within(search, column)):
        # Samples of one rounded purity or age are alike too, but no more than a straight line accounts for.
        trial = trial.with_terms(linear_terms(column.values))
    divided = trial.divided_by(column.codes)
    if divided.least_squares.degrees_of_freedom == trial.least_squares.degrees_of_freedom and search.known:
        if column.is_numbered:
            # Two patients a side, one of them a smoker, look like a factorial design but for their numbers.
            return _are_nested_replicates(replace(search, known=()), column, chosen)
        reasons[column.name] = "It only combines other columns."
        return False
    if not trial.is_improved_by(divided, LEVEL, closely=True):
        reasons[column.name] = (
            "Its levels lie within the compared groups, but samples of one level are no more alike than others, so "
            "each counts on its own."
        )
        return False
    return _are_subjects(search, column, trial.correlation_within(divided, count))


def _lies_within(search: Search, column: Column) -> bool:
    labelled = search.used & (column.codes >= 0)
    return nested(column.codes[labelled], search.sides.codes[labelled])


def _has_sizes_of_aliquots(codes: Ints) -> bool:
    """Subjects give a few samples each, or about equally many. Subtypes and stages are large, and of any size."""
    sizes = np.unique(codes[codes >= 0], return_counts=True)[1]
    return bool(sizes.mean() <= _FEW_ALIQUOTS or sizes.max() <= _UNEVEN * sizes.min())


def _are_subjects(search: Search, column: Column, correlation: float) -> bool:
    """Whether levels that explain expression are subjects and no subtypes. Subjects may differ in one regulon only."""
    reasons = search.findings.reasons
    many = n_levels(column.codes[search.used]) >= _MANY_LEVELS * search.sides.count
    like_subjects = (column.is_numbered or many) and column.hint not in _KINDS
    as_sampled = _lies_within(search, column) and _has_sizes_of_aliquots(column.codes[search.used])
    alike = (correlation >= _ALIKE or as_sampled) if like_subjects else correlation >= VERY_ALIKE
    complete = bool((column.codes[search.used] >= 0).all())
    aliquots = column.is_numbered and complete and correlation >= _ALIQUOTS
    if aliquots or (alike and search.are_several_on_each_side(column.codes)):
        reasons[column.name] = "Its levels lie within the compared groups, and samples of one level are alike " + (
            f"(r = {correlation:.2f} in the median gene)."
            if correlation >= _ALIKE
            else "in some genes. If they are subtypes and no subjects, give it the role unused."
        )
        return True
    if not _lies_within(search, column):
        return False
    reasons[column.name] = "Its levels lie within the compared groups and differ, as subtypes do."
    search.findings.cautions[column.name] = (
        f"The levels of {quoted(column.name)} differ within the compared groups. They were taken for subtypes, whose "
        "samples count one by one. If each is one subject, give it the role replicate."
    )
    return False


def _crossing_subjects(search: Search, column: Column, chosen: Column | None) -> Column | None:
    """The replicates that a column with levels in several groups names, if it has several samples for each."""
    if search.of_cells and chosen is None:
        return _donors_of_cells(search, column)
    trial = search.trial(chosen)
    visits = all(re.fullmatch(r"(?i)(t|tp|v|visit|w)[ _]?\d+", level) for level in column.levels)
    like_subjects = (column.is_numbered or len(column.levels) > 2) and not visits
    if column.hint == "batch" or not like_subjects or not search.is_constant_in(trial.units, column):
        return None
    apart = _restarted(search, column, trial, believed=False)
    if apart is not column:
        search.findings.reasons[column.name] = "Samples with one of its labels in one group are alike."
        return apart if chosen is None or search.count_units(apart.codes) < len(trial.firsts) else None
    added, count = trial.with_terms(indicator_terms(column.codes)), search.count_units(column.codes)
    divided = added.divided_by(column.codes)
    if count >= len(trial.firsts) or not added.is_improved_by(divided, LEVEL):
        return None
    if added.correlation_within(divided, count) < (_ALIKE if column.is_numbered else VERY_ALIKE):
        return None
    search.findings.reasons[column.name] = "Samples of one level and group are more alike than the two account for."
    return column


def _donors_of_cells(search: Search, column: Column) -> Column | None:
    """Donors have every type of cell under every condition. Clusters, which are numbered too, do not.

    Names, such as Anna and Bert, count only beside the cell types, which they might be, and if their cells differ.
    """
    cells = search.resolver.cells
    assert cells is not None
    typed = search.by is not None or search.of_cell_types
    counts_up = column.amounts is not None and column.amounts[0] <= 1 and np.all(np.diff(column.amounts) == 1)
    if len(column.levels) < 3 or column.hint == "batch" or ((counts_up or not column.is_numbered) and not typed):
        return None
    rows = search.used & (column.codes >= 0)
    table = np.zeros((len(column.levels), search.groups.count))
    np.add.at(table, (column.codes[rows], search.groups.codes[rows]), cells[rows])
    expected = np.outer(table.sum(axis=1), table.sum(axis=0)) / table.sum()
    if np.abs(table - expected).sum() > table.sum() / 2 or np.median(table.sum(axis=1)) < 2 * MIN_CELLS:
        return None
    trial = search.trial(None)
    if not column.is_numbered and not trial.is_improved_by(trial.with_terms(indicator_terms(column.codes)), LEVEL):
        return None
    search.findings.reasons[column.name] = "Each of its levels has cells of every group, as a donor has."
    search.findings.cautions[column.name] = (
        f"The error rate takes the levels of {quoted(column.name)} for donors. If they are not, give it the "
        "role unused."
    )
    return _restarted(search, column, trial, believed=True)


def _restarted(search: Search, subject: Column, trial: Trial, *, believed: bool, insisted: bool = False) -> Column:
    """The subjects, told apart by each factor in whose levels their numbers start again.

    A column that is not `believed` to name subjects must show them: samples of one label and level must be alike.
    """
    if subject in search.as_written:
        return subject
    apart: list[Column] = []
    for factor in (one for one in _factors_of_subjects(search) if one is not subject):
        innate = is_innate(factor.name, factor.levels)
        people = crossed(subject, *apart)
        finer = crossed(subject, *apart, factor)
        starts_again = subject.is_numbered and len(factor.present(subject.codes == 0)) > 1 and not insisted
        if n_levels(finer) <= n_levels(people[finer >= 0]) or not (innate or (starts_again and not search.of_cells)):
            continue
        if _are_different(search, subject, factor, (people, finer), trial, believed=believed):
            apart.append(factor)
    if not apart:
        return subject
    made = _within(search, subject, *apart)
    search.findings.readings[subject.name] = (
        f"Its labels start again in each {joined([quoted(one.name) for one in apart])}, and were read as "
        f"{counted(len(made.levels), 'different subject')}. If one label is one subject, give it the role block."
    )
    return made


def _factors_of_subjects(search: Search) -> list[Column]:
    """Those by which subjects may be numbered, first the ones that a subject cannot have twice."""
    factors = [search.table[name] for one in search.groups.factors for name in search.table.sources_of(one.name)]
    kinds = [one for one in search.columns if not one.hint and not one.is_numbered and len(one.levels) <= _FEW_KINDS]
    factors += [
        one for one in search.columns if one.type == "groups" and (one.is_set or one.hint == "sex" or one in kinds)
    ]
    fits = [one for one in dict.fromkeys(factors) if not search.of_cells or one.hint not in ("cell_type", "cluster")]
    return sorted(fits, key=lambda one: not is_innate(one.name, one.levels))


def _are_different(
    search: Search, subject: Column, factor: Column, codes: tuple[Ints, Ints], trial: Trial, *, believed: bool
) -> bool:
    """Whether one label in two levels of a factor is two subjects. `codes` are the two readings."""
    people, finer = codes
    used = search.used & (finer >= 0)
    means = Trial(search.probe, renumbered(used, factor.codes), renumbered(used, finer), np.empty((len(used), 0)))
    innate = is_innate(factor.name, factor.levels)
    if not used.any() or not (believed or n_levels(finer) < len(trial.firsts)):
        return False
    shared = means.with_terms(indicator_terms(people))
    if means.is_improved_by(shared, _CLEARLY_SHARED):
        return False
    if believed and innate:
        return True
    one, two = trial.with_terms(indicator_terms(people)), trial.with_terms(indicator_terms(finer))
    if one.is_improved_by(two, LEVEL) and one.correlation_within(two, n_levels(finer)) >= _ALIKE:
        return True
    if not factor.is_set and factor.name not in search.frame.factors:
        return False
    could_show = shared.least_squares.degrees_of_freedom > 1
    if believed and subject.amounts is not None and could_show and not means.is_improved_by(shared, _PERHAPS_SHARED):
        return True
    if believed:
        search.findings.readings[subject.name] = (
            f"One label in different levels of {quoted(factor.name)} was read as one subject, though the expression "
            "does not show it. If the labels start again in each, make them distinct."
        )
    return False


def sets_of_donors(search: Search, donor: Column) -> Column:
    """In an atlas, sets of donors stand in for donors. They are as independent, and keep the model of markers small."""
    most = max(_FEWEST_SETS, _MOST_MARKER_POOLS // search.sides.count)
    if len(donor.levels) <= most:
        return donor
    search.findings.readings[search.table.sources_of(donor.name)[0]] = (
        f"Its {len(donor.levels):,} levels count as {most:,} sets, each a replicate."
    )
    labels = {level: f"set {code % most + 1}" for code, level in enumerate(donor.levels)}
    return search.table.derive(f"sets of {donor.name}", [donor.name], labels)
