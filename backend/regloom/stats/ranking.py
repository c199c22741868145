"""Ranks within rows."""

import numpy as np

from regloom.core.arrays import Floats, Ints
from regloom.core.context import Context, blocks
from regloom.core.kernels import kernel
from regloom.core.problem import Problem
from regloom.stats.design import factors_of

_FEWEST_IN_STRATUM, _MOST_STRATA = 40, 50
"""Strata of depth must be narrow, and yet hold enough cells to rank."""
_NOISE = 0.15
"""In standard deviations of the gene: more than depth moves its zeros within a stratum, and 2% of its variance."""


def quantiles(values: Floats, context: Context | None = None) -> Floats:
    """Each value's place in its row, between 0 and 1, in float32. Ties share their mean place, and NaN stays NaN."""
    places = np.full(values.shape, np.nan, dtype=np.float32)

    def rank(rows: slice) -> None:
        block = np.ascontiguousarray(values[rows], dtype=np.float32)
        _share_ties(block, np.argsort(block, axis=1), places[rows])

    chunks = blocks(len(values), max(1, 2**18 // values.shape[1]))
    list(context.map(rank, chunks) if context else map(rank, chunks))
    return places


def gene_quantiles(problem: Problem, context: Context) -> Floats:
    """(n_genes, n_samples) `quantiles` of the genes: for cells of known depth, among the cells of like depth.

    A correction for depth orders a gene's zeros by depth, so every two genes would agree in their ranks. Among cells of
    like depth the zeros are nearly tied, and a little noise then orders them at random.
    """
    factors = factors_of(problem.design)
    depths = [factor.values for factor in factors if (factor.name, factor.origin) == ("depth", "data")]
    if not depths or depths[0] is None:
        return quantiles(problem.values, context)
    order, places = np.argsort(depths[0], kind="stable"), np.empty(problem.values.shape, dtype=np.float32)
    strata = np.array_split(order, min(max(problem.n_samples // _FEWEST_IN_STRATUM, 1), _MOST_STRATA))

    def rank(stratum: int) -> None:
        cells, rng = strata[stratum], context.rng("ties", stratum)
        noise = _NOISE * rng.standard_normal((problem.n_genes, len(cells)), dtype=np.float32)
        noise[np.isnan(problem.values[:, cells])] = np.nan
        places[:, cells] = quantiles(problem.standardised[:, cells] + noise)

    list(context.map(rank, range(len(strata))))
    return places


@kernel
def _share_ties(values: Floats, orders: Ints, places: Floats) -> None:
    for gene in range(len(values)):
        row, order = values[gene], orders[gene]
        observed = len(row)
        while observed > 0 and np.isnan(row[order[observed - 1]]):
            observed -= 1
        start = 0
        for stop in range(1, observed + 1):
            if stop == observed or row[order[stop]] != row[order[start]]:
                for position in range(start, stop):
                    places[gene, order[position]] = (start + stop) / (2 * observed)
                start = stop
