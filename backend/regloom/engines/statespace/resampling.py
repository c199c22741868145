"""Shuffles, subsets and held-out times that respect the design."""

import numpy as np

from regloom.core.arrays import Floats, Ints
from regloom.engines.statespace.timeline import Timeline

MANY_SERIES = 5
"""With fewer, whole series are too few to shuffle or to sample, and stretches of time are used as well."""
KEPT_SHARE = 0.75
N_FOLDS = 4
STRETCH = 3


def shuffled_nodes(timeline: Timeline, index: int, rng: np.random.Generator) -> Ints:
    """For each node, the node whose value a shuffled target takes. The target keeps its own drift in time.

    A series takes the values of another of its length, which also keeps any response that all series share, so genes
    are not linked merely for answering the same stimulus. Where such swaps run out, time is shifted too. The shift
    turns back at the end of the series, because wrapping round would add a jump that real targets lack.
    """
    source = np.arange(timeline.n_nodes)
    for length in sorted({len(nodes) for nodes in timeline.measured_courses}):
        alike = np.array([nodes for nodes in timeline.measured_courses if len(nodes) == length])
        times = np.arange(length)
        if len(alike) >= MANY_SERIES:
            alike = rng.permutation(alike)
        elif index >= len(alike) - 1:
            margin = max(length // 4, 1)
            there_and_back, shift = np.append(times, times[::-1]), rng.integers(margin, 2 * length - margin + 1)
            times = there_and_back[(times + shift) % (2 * length)]
        source[alike] = np.roll(alike, 1 + index % max(len(alike) - 1, 1), axis=0)[:, times]
    return source


def subsets(timeline: Timeline, count: int, rng: np.random.Generator) -> Floats:
    """(count, n_nodes) 1 for the nodes in each of some random subsets."""
    arrivals = timeline.arrivals
    _, series = np.unique(timeline.series[arrivals], return_inverse=True)
    stretch = STRETCH if len(arrivals) >= 8 * STRETCH else 1
    units = series if series.max() + 1 >= MANY_SERIES else np.arange(len(arrivals)) // stretch
    n_units = units.max() + 1
    kept = np.zeros((count, timeline.n_nodes), dtype=np.float32)
    for row in kept:
        row[arrivals] = (rng.permutation(n_units) < round(KEPT_SHARE * n_units))[units]
    return kept


def many_series(timeline: Timeline) -> bool:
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
