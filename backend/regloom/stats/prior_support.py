"""Whether each known edge is seen in this data.

A target is compared with its regulator's activity, the weighted sum of the other known targets. With the target left
in, it would correlate with itself, and most edges of small regulons would look real in shuffled data.
"""

from dataclasses import dataclass

import numpy as np

from regloom.core.arrays import Floats, Ints
from regloom.core.problem import KnownEdges, Problem, standardise
from regloom.stats.activity import weight_matrix
from regloom.stats.design import without_missing
from regloom.stats.fdr import benjamini_hochberg
from regloom.stats.pairs import pair_products
from regloom.stats.prior_features import correlation_without
from regloom.stats.stratified import Ends, StratifiedTest

BACKGROUND_QUANTILE = 0.95
"""A supported target follows the activity better than this share of the other genes."""
_BACKGROUND_GENES = 1000
"""Enough to place that quantile."""


@dataclass(frozen=True)
class EdgeSupport:
    """Arrays are (n_known_edges,)."""

    correlation: Floats
    q_value: Floats
    state: Ints
    """1 supported, -1 contradicted in sign, 0 not seen."""


def support(problem: Problem, known: KnownEdges, fdr: float) -> EdgeSupport:
    """An edge is seen if its correlation passes the design's test, and exceeds that of 95% of the other genes.

    The second condition is needed because broad programmes make any sum of genes correlate with most genes. Where a
    regulator has one known target, its own expression stands for its activity.
    """
    regulators, row, sizes = np.unique(known.regulator, return_inverse=True, return_counts=True)
    lone = np.flatnonzero(sizes == 1)
    weights = weight_matrix(
        np.append(row, lone),
        np.append(known.target, regulators[lone]),
        np.append(known.weight, np.ones(len(lone))),
        (len(regulators), problem.n_genes),
    ).astype(np.float32)

    genes, levels = np.unique(weights.indices), without_missing(problem)
    of_genes, target = weights[:, genes], np.searchsorted(genes, known.target)

    def compare(profiles: Floats) -> tuple[Floats, Floats]:
        """The activities in some profiles of `genes`, and each edge's correlation."""
        sums = of_genes @ profiles
        squares = np.einsum("ij,ij->i", sums, sums) / profiles.shape[1]
        products = pair_products(sums, row, target, others=profiles) / profiles.shape[1]
        varies = np.count_nonzero(profiles, axis=1)[target] > 0
        return sums, varies * correlation_without(products, squares[row], known.weight)

    activities, overall = compare(levels[genes])
    activities = standardise(activities)
    test = StratifiedTest(problem)
    acting, targets = test.split(np.arange(len(activities)), values=activities), test.split(genes)
    p_values, correlation = test.test(
        Ends(acting, row), Ends(targets, target), lambda stratum: compare(targets.strata[stratum].profiles)[1]
    )
    q_values = benjamini_hochberg(p_values, len(p_values))

    others = np.arange(0, problem.n_genes, -(-problem.n_genes // _BACKGROUND_GENES))
    background = np.abs(activities @ levels[others].T) / problem.n_samples
    is_target = weights[:, others].toarray() != 0
    background[is_target] = 0
    places = len(others) - 1 - ((~is_target).sum(axis=1) * (1 - BACKGROUND_QUANTILE)).astype(np.int64)
    usual = np.take_along_axis(np.sort(background, axis=1), places[:, None], axis=1).ravel()
    seen = (q_values <= fdr) & (np.abs(overall) > usual[row])
    opposed = known.signed & (correlation * known.weight < 0)
    return EdgeSupport(correlation, q_values, np.where(seen, np.where(opposed, -1, 1), 0).astype(np.int8))
