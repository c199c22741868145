"""Each gene's most similar genes, without holding the products of all pairs."""

from contextlib import nullcontext
from threading import Lock

import numpy as np
from numpy.typing import NDArray

from regloom.core.arrays import Floats, Ints
from regloom.core.context import Context, blocks
from regloom.core.kernels import kernel
from regloom.stats.binning import count_bits

_TILE = 512
"""Genes on each side of a block of products, which then stays in the cache."""
_RUN = 32
"""So many products are first compared at once, since few are among a gene's best."""
_FLAGS = (1 << np.arange(_RUN)).astype(np.int32)
_LOW_HALF = 2**32 - 1
"""The 32 bits of a key that name the other gene."""


def nearest(profiles: Floats, count: int, context: Context, *, signed: bool) -> tuple[Ints, Floats]:
    """(n_genes, count) the other rows with the largest positive dot products, and those products, largest first.

    Unless `signed`, a product counts by its size. Ties go to the first row. A place left over has row 0 and product 0.
    """
    cuts = blocks(len(profiles), _TILE)
    # A key is a product's bits, which order as positive floats do, and then the complement of the other row.
    keys = np.full((len(profiles), 2 * count + _RUN), _LOW_HALF, dtype=np.int64)
    floors, lengths = np.ones(len(profiles), dtype=np.int32), np.zeros(len(profiles), dtype=np.int32)
    locks = [Lock() for _ in cuts]

    def search(tile: tuple[int, int]) -> None:
        rows, columns = cuts[tile[0]], cuts[tile[1]]
        products = np.asarray(profiles[rows] @ profiles[columns].T, dtype=np.float32)
        if rows == columns:
            products = np.triu(products, 1)
        mask = np.int32(-1 if signed else 0x7FFFFFFF)
        with locks[tile[0]], nullcontext() if rows == columns else locks[tile[1]]:
            _offer_pairs(products.view(np.int32), mask, rows.start, columns.start, count, keys, lengths, floors)

    # Along diagonals, so that threads seldom wait for the same genes.
    list(context.map(search, [(row, row + gap) for gap in range(len(cuts)) for row in range(len(cuts) - gap)]))
    keys[np.arange(keys.shape[1]) >= lengths[:, None]] = _LOW_HALF
    keys.sort(axis=1)
    keys = keys[:, : -count - 1 : -1]
    return (~keys).astype(np.int32), (keys >> 32).astype(np.int32).view(np.float32)


@kernel
def _offer_pairs(
    bits: NDArray[np.int32],
    mask: np.int32,
    first_row: int,
    first_column: int,
    count: int,
    keys: Ints,
    lengths: Ints,
    floors: Ints,
) -> None:
    """Add each product to the keys of those of its two genes whose floor it reaches. `mask` may clear its sign."""
    width = bits.shape[1]
    for row in range(len(bits)):
        gene = np.uint64(first_row + row)
        for start in range(0, width, _RUN):
            first, first_other = np.uint64(start), np.uint64(first_column + start)
            floor, ours, theirs = floors[gene], np.int32(0), np.int32(0)
            for lane in range(np.uint64(min(_RUN, width - start))):
                value, flag = np.int32(bits[row, first + lane] & mask), _FLAGS[lane]
                ours = np.int32(ours | (flag if value >= floor else np.int32(0)))
                theirs = np.int32(theirs | (flag if value >= floors[first_other + lane] else np.int32(0)))
            wanted = np.uint64(np.uint32(ours)) | np.uint64(np.uint32(theirs)) << np.uint64(_RUN)
            while wanted:
                position = count_bits(~wanted & wanted - np.uint64(1))
                wanted &= wanted - np.uint64(1)
                place = position % np.uint64(_RUN)
                owner, other = (gene, first_other + place) if position < _RUN else (first_other + place, gene)
                length = np.uint64(lengths[owner])
                keys[owner, length] = np.int64(bits[row, first + place] & mask) << 32 | _LOW_HALF - np.int64(other)
                lengths[owner] += 1
                if lengths[owner] == keys.shape[1]:
                    lengths[owner], floors[owner] = _keep_best(keys[owner], count)


@kernel
def _keep_best(keys: Ints, count: int) -> tuple[int, int]:
    """Move the largest `count` or a few more to the front. Returns their number, and a floor that they reach."""
    low, high = keys[0], keys[0]
    for place in range(len(keys)):
        low, high = min(low, keys[place]), max(high, keys[place])
    found = len(keys)
    while found > count + count // 8:
        middle, reaching = low + (high - low + 1) // 2, 0
        for place in range(len(keys)):
            reaching += keys[place] >= middle
        if reaching >= count:
            low, found = middle, reaching
        else:
            high = middle - 1
    filled = np.uint64(0)
    for place in range(len(keys)):
        key = keys[filled] = keys[place]
        filled += np.uint64(key >= low)
    return found, low >> 32
