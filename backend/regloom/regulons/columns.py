"""The columns that the tables of regulators and of pathways have in common. `names` are those of either."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from regloom.core.arrays import Ints
from regloom.core.context import Context
from regloom.io.tables import Names
from regloom.regulons.evidence import IndexLists
from regloom.regulons.outcome import PerSample
from regloom.regulons.scoring import group_moments
from regloom.regulons.timing import ActivityCourse, timing

Part = dict[str, Any]
"""Some rows of a table, by column."""


def stacked(parts: Sequence[Mapping[str, Any]], names: Iterable[str]) -> Part:
    """Columns of NumPy's or of Arrow's."""
    columns = {name: [part[name] for part in parts] for name in names}
    return {
        name: pa.concat_arrays(own) if isinstance(own[0], pa.Array) else np.concatenate(own)
        for name, own in columns.items()
    }


def texts(names: Sequence[str], rows: Ints) -> Any:
    """The index -1 picks the empty text."""
    return np.array([*names, ""], dtype=object)[rows]


def name_lists(lists: IndexLists, names: Names, rows: Ints) -> pa.Array:
    """Each row's list as one cell, such as "FKBP5,PER1"."""
    chosen = lists.padded[rows]
    used, places = np.unique(chosen[chosen >= 0], return_inverse=True)
    items = pa.array([names[item] for item in used.tolist()], pa.string()).take(places)
    starts = np.append(0, np.cumsum((chosen >= 0).sum(axis=1)))
    return pc.binary_join(pa.ListArray.from_arrays(starts, items), ",")


def group_columns(samples: PerSample, names: Names) -> Part:
    """The activities in each level of the column by which the samples are shown."""
    group = samples.shown_by
    assert group
    n_levels, shifted = len(group.levels), group.codes + 1
    means, spreads, active = group_moments(samples.activities, group.codes, n_levels)
    sizes = np.bincount(shifted, minlength=n_levels + 1)[1:]
    level, row = np.divmod(np.arange(n_levels * len(samples.regulators)), len(samples.regulators))
    return {
        "level": texts(group.levels, level),
        "regulator": texts(names, samples.regulators[row]),
        "mean": means.T.ravel(),
        "sd": spreads.T.ravel(),
        "share_active": active.T.ravel(),
        "n": sizes[level],
    }


def curve_columns(course: ActivityCourse, names: Names) -> Part:
    rows, steps = np.nonzero(~np.isnan(course.activity))
    activity, margin = course.activity[rows, steps], course.margin[rows, steps]
    return {
        "course": texts([course.name], rows * 0),
        "regulator": texts(names, rows),
        "time": course.times[steps],
        "activity": activity,
        "low": activity - margin,
        "high": activity + margin,
        "time_unit": texts([course.unit], rows * 0),
    }


def timing_columns(course: ActivityCourse, names: Names, context: Context) -> Part:
    timed = timing(course, context.rng("timing", course.name))
    columns = {
        "course": texts([course.name], timed.regulators * 0),
        "regulator": texts(names, timed.regulators),
        "direction": timed.direction,
    }
    for event, times in (("onset", timed.onset), ("peak", timed.peak)):
        columns |= {event: times[:, 0], f"{event}_low": times[:, 1], f"{event}_high": times[:, 2]}
    return columns | {"time_unit": texts([course.unit], timed.regulators * 0)}
