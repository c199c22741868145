"""Ranks within rows."""

import numpy as np

from regloom.core.arrays import Floats, Ints
from regloom.core.context import Context, blocks
from regloom.core.kernels import kernel


def quantiles(values: Floats, context: Context | None = None) -> Floats:
    """Each value's place in its row, between 0 and 1, in float32. Ties share their mean place, and NaN stays NaN."""
    places = np.full(values.shape, np.nan, dtype=np.float32)

    def rank(rows: slice) -> None:
        block = np.ascontiguousarray(values[rows], dtype=np.float32)
        _share_ties(block, np.argsort(block, axis=1), places[rows])

    chunks = blocks(len(values), max(1, 2**18 // values.shape[1]))
    list(context.map(rank, chunks) if context else map(rank, chunks))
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
