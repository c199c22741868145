"""Each target's strongest regulators, and what conditioning finds out about them.

A gene z explains the link between x and y away only if it tells more about y than x does. So whatever could remove a
shortlisted regulator on its own is on the shortlist too, and each target can be worked on alone.
"""

from dataclasses import dataclass
from typing import Protocol

import numpy as np

from regloom.core.arrays import Floats, Ints
from regloom.core.record import Notice
from regloom.stats.pairs import Pairs
from regloom.stats.top_k import ranked_columns


@dataclass(frozen=True)
class Neighbourhoods:
    """Arrays are (n_targets, n_places), or (n_targets, n_places, n_orders) with order 0 first."""

    regulators: Ints
    """Places among the regulators, strongest first, and -1 where there are no more."""
    marginal: Floats
    """The estimator's measure with nothing held fixed."""
    score: Floats
    """The least information over all the sets tried."""
    weakest: Floats
    """Each order's least test statistic, or infinity where the order was not reached."""
    confounders: Ints
    """The place on the shortlist of the regulator that did most to give it, or -1."""


class Estimator(Protocol):
    """A measure of conditional dependence, and its test."""

    max_order: int
    profiles: Floats
    """(n_genes, n_samples), for `condition`."""
    notices: tuple[Notice, ...]

    def condition(self, profiles: Floats, own: Ints) -> Neighbourhoods:
        """Prune the shortlists of (n_targets, n_samples) profiles. `own` is each one's place as a regulator, or -1."""

    def p_values(self, pairs: Pairs, order: int) -> Floats:
        """(n_pairs,) of each pair's weakest statistic among the conditioning sets of this size."""

    def signs(self, pairs: Pairs) -> Floats:
        """(n_pairs,) numbers with the sign of each link, or 0."""


def shortlist(values: Floats, own: Ints, length: int, max_order: int) -> Neighbourhoods:
    """The regulators with the largest absolute values, with room for the results."""
    sizes = np.abs(values)
    sizes[own >= 0, own[own >= 0]] = -1
    regulators = ranked_columns(sizes, length)
    marginal = np.take_along_axis(values, regulators, axis=1)
    marginal[regulators == own[:, None]] = 0
    regulators[regulators == own[:, None]] = -1
    by_order = (*regulators.shape, max_order + 1)
    weakest, confounders = np.full(by_order, np.inf, dtype=np.float32), np.full(by_order, -1, dtype=np.int32)
    return Neighbourhoods(regulators, marginal, np.zeros_like(marginal), weakest, confounders)
