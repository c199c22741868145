"""Tight groups of samples that show in the values, and that no column names."""

import numpy as np

from regloom.core.arrays import Ints
from regloom.core.words import counted, examples, joined
from regloom.prepare.sample_table import Column
from regloom.regulons.design.probe import Trial
from regloom.regulons.design.replicates import VERY_ALIKE, may_name_subjects, other_factors
from regloom.regulons.design.search import UNNAMED, Search
from regloom.stats.design import codes as combined
from regloom.stats.design import groups_of, n_levels, nested, same_groups

_FEWEST_TO_REPORT = 6
"""Degrees of freedom. With fewer, samples often fall into groups by chance."""


def unnamed_groups(search: Search, trial: Trial, *, last: bool, insisted: bool) -> Column | None:
    """Tight groups that no column names, if they lie strictly inside the compared groups with several on each side.

    At the `last` look, any others are reported.
    """
    found = None if search.of_cells else trial.tight_groups()
    if found is None or _are_named(search, found):
        return None
    rows, count = search.used & (found >= 0), n_levels(found)
    inside = nested(found[rows], search.sides.settings[rows])
    adopted = inside and search.are_several_on_each_side(found)
    if adopted:
        divided = trial.divided_by(np.where(found >= 0, found, found.max() + 1 + trial.units))
        adopted = trial.correlation_within(divided, search.count_units(found)) >= VERY_ALIKE
    adopted |= insisted
    if not adopted and not (last and trial.least_squares.degrees_of_freedom >= _FEWEST_TO_REPORT):
        return None
    column = _as_column(search, found, trial.units)
    first = joined([search.table.samples[row] for row in np.flatnonzero(column.codes == 0).tolist()[:4]])
    said = f"{counted(count, 'tight group')} of samples that no column names, such as that of {examples([first], 1)}"
    if adopted:
        search.findings.reasons[column.name] = "The samples of each are as alike as aliquots of one subject."
        search.findings.cautions[column.name] = f"The values show {said}. Each counts as one replicate."
        return column
    search.findings.reasons[column.name] = (
        "They may be subtypes." if inside else "They span the compared groups, as a batch or a donor would."
    )
    search.findings.cautions[column.name] = (
        f"The values show {said}. Nothing was changed for them: if you know what they are, add a column for it."
    )
    return None


def _are_named(search: Search, found: Ints) -> bool:
    """Whether the groups are those of some column, or only combine what the experimenter set."""
    used, sides = search.used, search.groups.settings
    own = groups_of(found)[used]
    # A measurement of each subject, such as its weight, marks the aliquots but cannot stand for them.
    measured = [one for one in search.columns if one.type == "numbers" and not search.spans(one, sides)]
    given = [
        one for one in search.table.given if one.repeats and (one not in measured or may_name_subjects(search, one))
    ]
    readings = [codes for one in given for codes in (one.codes, combined(one.codes, sides))]
    factors = [*other_factors(search), *(one for one in given if one.is_set)]
    conditions = combined(sides, *(one.codes for one in factors))
    return nested(conditions[used], own) or any(same_groups(codes[used], own) for codes in readings)


def _as_column(search: Search, found: Ints, units: Ints) -> Column:
    """A replicate that is in no group is a group of its own."""
    owners = np.where(found >= 0, found, found.max() + 1 + units)
    rows = np.flatnonzero(search.used)
    numbers: dict[int, int] = {}
    for row in sorted(rows.tolist(), key=lambda row: (found[row] < 0, search.table.samples[row])):
        numbers.setdefault(owners[row], len(numbers) + 1)
    return search.table.derive(
        UNNAMED, (), {search.table.samples[row]: f"group {numbers[owners[row]]}" for row in rows}
    )
