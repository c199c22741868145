"""Gradient boosting of one-split trees in Gram form, where a step never touches the samples.

A stump is the standardised indicator that a regulator lies above a cut. With c the stumps' correlations with the
target, a step takes the stump b with the largest |c|, credits its regulator with c_b^2 and subtracts
rate * c_b * G[b] from c, where G is the stumps' correlation matrix. Indicators are bits, so a row of G is a few
population counts, and G is never stored.
"""

from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray

from regloom.core.arrays import Floats, Ints
from regloom.core.kernels import kernel
from regloom.stats.binning import count_bits

N_CUTS = 4
"""Of each regulator in a bag. Bags cut at different quantiles, so together they try many more. `_correlate`
keeps a sum for each of the four."""
_SAMPLES_AT_ONCE, _WORDS_AT_ONCE = 64, 2
"""Rows are padded to multiples of these, so that the kernel's loops have no remainder."""


def _cuts(levels: Floats, offsets: Floats) -> Floats:
    """(n_regulators, N_CUTS) ascending, given (N_CUTS,) offsets from 0 to 1.

    Cut k lies at the quantile sin^2(pi / 2 * (k + offset) / N_CUTS), which leans to the tails, where a regulator's
    rare strong states lie.
    """
    quantiles = np.sin((np.arange(N_CUTS) + offsets) / N_CUTS * np.pi / 2) ** 2
    return np.sort(levels, axis=1)[:, (quantiles * (levels.shape[1] - 1)).astype(np.int64)]


def _padded(count: int, multiple: int) -> int:
    return -(-count // multiple) * multiple


@dataclass(frozen=True)
class Stumps:
    """The stumps of one bag of samples."""

    samples: Ints
    bins: NDArray[np.uint8]
    """(n_regulators, n_samples or more) how many of the cuts a sample lies above."""
    bits: NDArray[np.uint64]
    """(n_regulators, n_words, N_CUTS) 1 where a sample lies above the cut, packed."""
    share: Floats
    """(n_regulators, N_CUTS) the share of samples above the cut."""

    @classmethod
    def draw(cls, regulators: Floats, samples: Ints, rng: np.random.Generator) -> Self:
        """Cut all the (n_regulators, n) levels at the same random quantiles of some samples."""
        levels = np.take(regulators, samples, axis=1)
        above = np.zeros((len(levels), N_CUTS, _padded(len(samples), 64 * _WORDS_AT_ONCE)), dtype=np.uint8)
        np.greater(levels[:, None, :], _cuts(levels, rng.random(N_CUTS))[:, :, None], out=above[:, :, : len(samples)])
        bins = above[:, :, : _padded(len(samples), _SAMPLES_AT_ONCE)].sum(axis=1, dtype=np.uint8)
        bits = np.packbits(above, axis=2).view(np.uint64)
        share = np.bitwise_count(bits).sum(axis=2, dtype=np.float32) / np.float32(len(samples))
        return cls(samples, bins, np.ascontiguousarray(bits.transpose(0, 2, 1)), share)

    def boost(self, targets: Floats, shortlist: Ints, offered: NDArray[np.int32], rate: float) -> Floats:
        """(n_targets, n_shortlisted) the share of each target's variance that a shortlisted regulator explains.

        `targets` is (n_targets, n) over all samples. `shortlist` holds places among the regulators, or -1 for none.
        Of equal stumps, the last is taken. `offered` (n_steps, n_shortlisted * N_CUTS) is all ones for the stumps that
        a step may use, and else 0.
        """
        spread, (n_steps, size) = np.sqrt(self.share * (1 - self.share)), offered.shape
        scales = np.divide(1, spread, out=np.zeros_like(spread), where=spread > 0)
        correlations = np.empty((len(targets), size), dtype=np.float32)
        bagged = np.zeros(self.bins.shape[1], dtype=np.float32)
        targets = np.ascontiguousarray(targets, dtype=np.float32)
        _correlate(targets, self.samples.astype(np.uint32), shortlist, self.bins, bagged, correlations)
        credit = np.zeros(shortlist.shape, dtype=np.float32)
        bits = np.empty((self.bits.shape[1] + 1, size), dtype=np.uint64)
        rows = np.empty((3 + min(n_steps, size), size), dtype=np.float32)
        work = bits, rows, rows[0].view(np.int32), np.empty(size, dtype=np.int32)
        _boost(correlations, shortlist, self.bits, self.share, scales, len(self.samples), offered, rate, *work, credit)
        return credit


@kernel
def _correlate(
    targets: Floats, samples: NDArray[np.uint32], shortlist: Ints, bins: NDArray[np.uint8], bagged: Floats, sums: Floats
) -> None:
    """Standardise each target in the bag, and fill `sums` with its mean above each cut times the share above it."""
    n_samples, zero = len(samples), np.float32(0)
    for target in range(len(targets)):
        total = squares = zero
        for sample in range(n_samples):
            bagged[sample] = targets[target, samples[sample]]
        for sample in range(n_samples):
            total += bagged[sample]
        for sample in range(n_samples):
            bagged[sample] -= total / np.float32(n_samples)
            squares += bagged[sample] * bagged[sample]
        # The floor keeps the rounding errors of a target that is constant in this bag from being fitted.
        scale = 1 / np.sqrt(max(squares, np.float32(1e-3)) * n_samples)
        for slot in range(shortlist.shape[1]):
            regulator = np.uint64(max(shortlist[target, slot], 0))
            first = second = third = fourth = zero
            for sample in range(len(bagged)):
                level, value = bins[regulator, sample], bagged[sample]
                first += value if level > np.uint8(0) else zero
                second += value if level > np.uint8(1) else zero
                third += value if level > np.uint8(2) else zero
                fourth += value if level > np.uint8(3) else zero
            stump = slot * N_CUTS
            sums[target, stump], sums[target, stump + 1] = first * scale, second * scale
            sums[target, stump + 2], sums[target, stump + 3] = third * scale, fourth * scale


@kernel
def _boost(
    sums: Floats,
    shortlist: Ints,
    all_bits: NDArray[np.uint64],
    all_shares: Floats,
    all_scales: Floats,
    n_samples: int,
    offered: NDArray[np.int32],
    rate: float,
    bits: NDArray[np.uint64],
    rows: Floats,
    c_bits: NDArray[np.int32],
    row_of: NDArray[np.int32],
    credit: Floats,
) -> None:
    """`bits` and `rows` are room for one target's stumps, and `c_bits` is the first of `rows` as integers.

    A stump is often taken again, so its row of G is kept among `rows`, at its place in `row_of`.
    """
    n_words, (n_steps, size) = all_bits.shape[1], offered.shape
    both = bits[n_words]
    c, share, scale = rows[0], rows[1], rows[2]
    # Floats of one sign order as their bits do. With its index in the low bits, the largest is one vector maximum.
    index_mask = 1
    while index_mask < size:
        index_mask = 2 * index_mask + 1
    size_mask = np.int32(0x7FFFFFFF - index_mask)
    for target in range(len(shortlist)):
        for slot in range(shortlist.shape[1]):
            regulator, listed = np.uint64(max(shortlist[target, slot], 0)), np.float32(shortlist[target, slot] >= 0)
            for cut in range(N_CUTS):
                share[slot * N_CUTS + cut] = all_shares[regulator, cut]
                scale[slot * N_CUTS + cut] = all_scales[regulator, cut] * listed
            for word in range(n_words):
                for cut in range(N_CUTS):
                    bits[word, slot * N_CUTS + cut] = all_bits[regulator, word, cut]
        for stump in range(size):
            c[stump], row_of[stump] = sums[target, stump] * scale[stump], 0
        last_row = 2
        for step in range(n_steps):
            top = np.int32(0)
            for stump in range(size):
                top = max(top, np.int32(((c_bits[stump] & size_mask) | stump) & offered[step, stump]))
            if top == 0:
                continue
            best = np.uint64(top & index_mask)
            if row_of[best] == 0:
                row_of[best] = last_row = last_row + 1
                for stump in range(size):
                    both[stump] = 0
                for word in range(0, n_words, _WORDS_AT_ONCE):
                    one, other = bits[word, best], bits[word + 1, best]
                    for stump in range(size):
                        both[stump] += count_bits(bits[word, stump] & one) + count_bits(bits[word + 1, stump] & other)
                per_sample, by_chance = scale[best] / np.float32(n_samples), scale[best] * share[best]
                for stump in range(size):
                    together = np.float32(np.int32(both[stump])) * per_sample - share[stump] * by_chance
                    rows[last_row, stump] = together * scale[stump]
            credit[target, best // np.uint64(N_CUTS)] += rate * (2 - rate) * c[best] * c[best]
            move, row = np.float32(rate * c[best]), np.uint64(row_of[best])
            for stump in range(size):
                c[stump] -= move * rows[row, stump]
