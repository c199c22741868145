"""Columns that read like conditions, times or doses, but were only observed: nobody planned the study around them."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from regloom.core.arrays import Bools, Ints
from regloom.prepare.sample_table import Column, crossed
from regloom.prepare.vocabulary import has_control
from regloom.regulons.design.groups import renumbered
from regloom.regulons.design.obvious import comparable, condition_columns, is_even, is_replicated
from regloom.regulons.design.probe import NO_VALUES, Probe, Trial
from regloom.regulons.design.search import LEVEL
from regloom.stats.design import nested


def with_measurements(columns: Sequence[Column], probe: Probe) -> list[Column]:
    """With amounts such as the RNA's concentration or the minutes on ice as plain numbers, and no doses or times."""
    fits = [one for one in columns if one.type == "groups" and one.is_set and one.control[1] and is_replicated(one)]
    groups = max(fits, key=lambda one: len(one.levels), default=None)
    return [
        replace(one, type="numbers", hint="nuisance") if groups and _is_measurement(one, groups, probe) else one
        for one in columns
    ]


def _is_measurement(column: Column, groups: Column, probe: Probe) -> bool:
    """A planned series starts from zero, or leaves the control out, or has the same steps in each group."""
    if column.type not in ("times", "doses") or column.hint == "time" or np.nanmin(column.values) <= 0:
        return False
    used = crossed(column, groups) >= 0
    if len(column.present(groups.codes == groups.control[0])) < 2:
        return False
    steps = np.unique(crossed(column, groups), return_index=True)[1][int(not used.all()) :]
    n_groups = np.bincount(column.codes[steps], minlength=len(column.levels))
    if np.mean(n_groups > 1) <= 1 / 2:
        return True
    if probe is NO_VALUES or (is_even(crossed(column, groups)) and n_groups.min() > 1):
        return False
    plain, ranks = _groups_alone(probe, used, groups.codes), column.codes / len(column.levels)
    by_group = (groups.codes[:, None] == np.arange(len(groups.levels))) * ranks[:, None]
    return not plain.is_improved_by(plain.with_terms(by_group), LEVEL, closely=True)


def incidental(columns: Sequence[Column], probe: Probe) -> list[Column]:
    """The columns that read like conditions but were only observed, as the patients' diet is beside their disease.

    Dividing the samples by one would cost the main contrast its replicates. It has no plain control, falls unevenly
    across a column that has one or holds times or doses, and explains no expression.
    """
    planned = [one for one in columns if one.type in ("times", "doses") or (one.is_set and has_control(one.levels))]
    planned = [one for one in planned if one.levels[1:]]
    if not planned:
        return []
    others = [one for one in columns if one not in planned and one.type == "groups" and one.levels[1:]]
    fits = comparable(columns)
    rivals = [*condition_columns(columns), *(fits if len(fits) == 1 else [])]
    return [one for one in others if one in rivals and _is_incidental(one, crossed(*planned), probe)]


def _is_incidental(column: Column, planned: Ints, probe: Probe) -> bool:
    used = (planned >= 0) & (column.codes >= 0)
    if not used.any() or nested(column.codes[used], planned[used]) or nested(planned[used], column.codes[used]):
        return False
    if is_even(renumbered(used, planned, column.codes)):
        return False
    plain = _groups_alone(probe, used, planned)
    divided = plain.divided_by(column.codes)
    can_tell = probe is not NO_VALUES and divided.least_squares.degrees_of_freedom > 1
    return can_tell and not plain.is_improved_by(divided, LEVEL, closely=True)


def _groups_alone(probe: Probe, used: Bools, groups: Ints) -> Trial:
    return Trial(probe, renumbered(used, groups), renumbered(used, np.arange(len(used))), np.empty((len(used), 0)))
