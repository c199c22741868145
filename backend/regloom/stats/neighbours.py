"""Each gene's most similar genes, without holding the products of all pairs."""

from contextlib import nullcontext
from threading import Lock

import numpy as np
from numpy.typing import NDArray

from regloom.core.arrays import Floats, Ints
from regloom.core.context import Context, blocks
from regloom.core.kernels import kernel

_TILE = 512
"""Genes on each side of a block of products, which then stays in the cache."""
_RUN = 32
"""So many products are first compared at once, since few enter a heap."""
_LOW_HALF = 2**32 - 1
"""The 32 bits of a key that name the other gene."""


def nearest(profiles: Floats, count: int, context: Context, *, signed: bool) -> tuple[Ints, Floats]:
    """(n_genes, count) the other rows with the largest positive dot products, and those products, largest first.

    Unless `signed`, a product counts by its size. Ties go to the first row. A place left over has row 0 and product 0.
    """
    cuts = blocks(len(profiles), _TILE)
    # A key is a product's bits, which order as positive floats do, and then the complement of the other row.
    keys = np.full((len(profiles), count + 1), _LOW_HALF, dtype=np.int64)
    keys[:, count] = np.iinfo(np.int64).max
    floors, locks = np.ones(len(profiles), dtype=np.int32), [Lock() for _ in cuts]

    def search(tile: tuple[int, int]) -> None:
        rows, columns = cuts[tile[0]], cuts[tile[1]]
        products = np.asarray(profiles[rows] @ profiles[columns].T, dtype=np.float32)
        if not signed:
            np.abs(products, out=products)
        if rows == columns:
            products = np.triu(products, 1)
        with locks[tile[0]], nullcontext() if rows == columns else locks[tile[1]]:
            _offer_pairs(products.view(np.int32), rows.start, columns.start, keys, floors)

    # Along diagonals, so that threads seldom wait for the same genes.
    list(context.map(search, [(row, row + gap) for gap in range(len(cuts)) for row in range(len(cuts) - gap)]))
    keys = np.sort(keys[:, :count], axis=1)[:, ::-1]
    return (~keys).astype(np.int32), (keys >> 32).astype(np.int32).view(np.float32)


@kernel
def _offer_pairs(bits: NDArray[np.int32], first_row: int, first_column: int, keys: Ints, floors: Ints) -> None:
    """Offer each product to both of its genes.

    A gene's keys are a heap with the least first, whose product `floors` repeats. The last key only spares a test.
    """
    count, width = keys.shape[1] - 1, bits.shape[1]
    for row in range(len(bits)):
        for start in range(0, width, _RUN):
            columns, wanted = range(np.uint64(start), np.uint64(min(start + _RUN, width))), False
            floor = floors[first_row + row]
            for column in columns:
                wanted |= bits[row, column] >= min(floor, floors[np.uint64(first_column) + column])
            for column in columns if wanted else range(np.uint64(0)):
                gene, other = np.uint64(first_row + row), np.uint64(first_column) + column
                if bits[row, column] < min(floor, floors[other]):
                    continue
                for _ in range(2):
                    key = np.int64(bits[row, column]) << 32 | _LOW_HALF - np.int64(other)
                    if key > keys[gene, 0]:
                        place, child = 0, 1
                        while child < count:
                            child += keys[gene, np.uint64(child + 1)] < keys[gene, np.uint64(child)]
                            if key < keys[gene, np.uint64(child)]:
                                break
                            keys[gene, np.uint64(place)] = keys[gene, np.uint64(child)]
                            place, child = child, 2 * child + 1
                        keys[gene, np.uint64(place)] = key
                        floors[gene] = keys[gene, 0] >> 32
                    gene, other = other, gene
