"""Shuffles, subsets and held-out times that respect the design."""

import numpy as np

from regloom.core.arrays import Floats, Ints
from regloom.engines.statespace.scope import N_FOLDS
from regloom.engines.statespace.timeline import Timeline

MANY_SERIES = 5
"""With fewer, whole series are too few to shuffle or to sample, and stretches of time are used as well."""
KEPT_SHARE = 0.75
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
            times = np.append(times, times[::-1])[
                (times + rng.integers(margin, 2 * length - margin + 1)) % (2 * length)
            ]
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


def held_out_nodes(timeline: Timeline, fold: int) -> Ints:
    """Every fourth measured time. Long series hold out the same ones, so that they still share their covariances."""
    held = []
    for index, nodes in enumerate(timeline.measured_courses):
        places = np.arange(len(nodes) - 1) + (0 if len(nodes) > N_FOLDS else index)
        # The first two folds lie apart, since large runs stop after them.
        held.append(nodes[1:][places % N_FOLDS == (1, 3, 0, 2)[fold]])
    return np.concatenate(held)
