"""The times that each fold of the cross-validation holds out."""

import numpy as np

from regloom.core.arrays import Ints
from regloom.engines.statespace.timeline import Timeline

MANY_SERIES = 5
"""From so many, a fold hides the ends of some series. With fewer, it hides a little of each."""
N_FOLDS = 4
"""Among many series, a fold takes every fourth."""


def many_series(timeline: Timeline) -> bool:
    """Whether the series are enough for each fold to test some of them, and leave the others whole."""
    return sum(len(nodes) > 1 for nodes in timeline.measured_courses) >= MANY_SERIES


def held_out_nodes(timeline: Timeline, fold: int) -> tuple[Ints, Ints]:
    """The nodes hidden from a fit, and those among them that it must predict.

    A fold hides the ends of series: most of every fourth or, if they are few, a little of each. Scattered times would
    not do, since a fit that has seen both neighbours of a time beats the baseline even on unrelated genes. Nor would
    whole series, since nothing would then be known of their own treatments.
    """
    none, many = timeline.arrivals[:0], many_series(timeline)
    hidden, tested = [none], [none]
    for index, nodes in enumerate(nodes for nodes in timeline.measured_courses if len(nodes) > 1):
        length = len(nodes) * 2 // 3 if many else max(round(len(nodes) / 5), 1)
        start = len(nodes) - length * (1 if many else fold + 1)
        in_fold = index % N_FOLDS == fold if many else start >= 2
        if in_fold:
            hidden.append(nodes[start:])
            tested.append(nodes[start : start + length])
    return np.concatenate(hidden), np.concatenate(tested)
