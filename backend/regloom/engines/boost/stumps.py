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

from regloom.core.arrays import Bools, Floats, Ints
from regloom.core.kernels import kernel
from regloom.stats.binning import count_bits


def _above_cuts(levels: Floats, offsets: Floats) -> Bools:
    """(n_regulators, n_cuts, n_samples) where the levels exceed each cut, given (n_cuts,) offsets from 0 to 1.

    Cut k lies at the quantile sin^2(pi / 2 * (k + offset) / n_cuts), which leans to the tails, where a regulator's
    rare strong states lie.
    """
    quantiles = np.sin((np.arange(len(offsets)) + offsets) / len(offsets) * np.pi / 2) ** 2
    cuts = np.sort(levels, axis=1)[:, (quantiles * (levels.shape[1] - 1)).astype(np.int64)]
    return np.ascontiguousarray(levels[:, None, :] > cuts[:, :, None])


@dataclass(frozen=True)
class Stumps:
    """The stumps of one bag of samples."""

    samples: Ints
    above: NDArray[np.uint8]
    """(n_regulators, n_cuts, n_samples) 1 where a sample lies above the cut."""
    bits: NDArray[np.uint64]
    """(n_regulators, n_cuts, n_words) the same, packed."""
    share: Floats
    """(n_regulators, n_cuts) the share of samples above the cut."""

    @classmethod
    def draw(cls, regulators: Floats, samples: Ints, n_cuts: int, rng: np.random.Generator) -> Self:
        """Cut all the (n_regulators, n) levels at the same random quantiles of some samples."""
        above = _above_cuts(np.take(regulators, samples, axis=1), rng.random(n_cuts))
        packed = np.zeros((len(above), n_cuts, -(-len(samples) // 64) * 8), dtype=np.uint8)
        packed[:, :, : -(-len(samples) // 8)] = np.packbits(above, axis=2)
        return cls(samples, above.view(np.uint8), packed.view(np.uint64), above.mean(axis=2, dtype=np.float32))

    def boost(self, targets: Floats, shortlist: Ints, offered: NDArray[np.int32], rate: float) -> Floats:
        """(n_targets, n_shortlisted) the share of each target's variance that a shortlisted regulator explains.

        `targets` is (n_targets, n) over all samples. `shortlist` holds places among the regulators, or -1 for none.
        Of equal stumps, the last is taken. `offered` (n_steps, n_shortlisted * n_cuts) is all ones for the stumps that
        a step may use, and else 0.
        """
        bagged = np.take(targets, self.samples, axis=1)
        bagged -= bagged.mean(axis=1, keepdims=True)
        # The floor keeps the rounding errors of a target that is constant in this bag from being fitted.
        bagged /= np.sqrt(np.maximum(np.einsum("ij,ij->i", bagged, bagged), 1e-3) * len(self.samples))[:, None]
        spread = np.sqrt(self.share * (1 - self.share))
        scales = np.divide(1, spread, out=np.zeros_like(spread), where=spread > 0)
        credit = np.zeros(shortlist.shape, dtype=np.float32)
        bits = np.empty((self.bits.shape[2] + 1, offered.shape[1]), dtype=np.uint64)
        rows = np.empty((3, offered.shape[1]), dtype=np.float32)
        work = bits, rows, rows[0].view(np.int32)
        _boost(bagged, shortlist, self.above, self.bits, self.share, scales, offered, rate, *work, credit)
        return credit


@kernel
def _boost(
    targets: Floats,
    shortlist: Ints,
    above: NDArray[np.uint8],
    all_bits: NDArray[np.uint64],
    all_shares: Floats,
    all_scales: Floats,
    offered: NDArray[np.int32],
    rate: float,
    bits: NDArray[np.uint64],
    rows: Floats,
    c_bits: NDArray[np.int32],
    credit: Floats,
) -> None:
    """`bits` and `rows` are room for one target's stumps, and `c_bits` is the first of `rows` as integers."""
    _, n_cuts, n_words = all_bits.shape
    n_steps, size = offered.shape
    n_samples = targets.shape[1]
    both = bits[n_words]
    c, share, scale = rows[0], rows[1], rows[2]
    # Floats of one sign order as their bits do. With its index in the low bits, the largest is one vector maximum.
    index_mask = 1
    while index_mask < size:
        index_mask = 2 * index_mask + 1
    size_mask = np.int32(0x7FFFFFFF - index_mask)
    for target in range(len(shortlist)):
        for slot in range(shortlist.shape[1]):
            regulator = shortlist[target, slot]
            for cut in range(n_cuts):
                stump, total = slot * n_cuts + cut, np.float32(0)
                for sample in range(n_samples):
                    total += targets[target, sample] * np.float32(above[regulator, cut, sample])
                share[stump] = all_shares[regulator, cut]
                scale[stump] = all_scales[regulator, cut] if regulator >= 0 else np.float32(0)
                c[stump] = total * scale[stump]
                for word in range(n_words):
                    bits[word, stump] = all_bits[regulator, cut, word]
        for step in range(n_steps):
            top = np.int32(0)
            for stump in range(size):
                top = max(top, np.int32(((c_bits[stump] & size_mask) | stump) & offered[step, stump]))
            if top == 0:
                continue
            best = top & index_mask
            credit[target, best // n_cuts] += rate * (2 - rate) * c[best] * c[best]
            for stump in range(size):
                both[stump] = 0
            for word in range(n_words):
                chosen = bits[word, best]
                for stump in range(size):
                    both[stump] += count_bits(bits[word, stump] & chosen)
            move = np.float32(rate * c[best] * scale[best])
            per_sample, by_chance = move / np.float32(n_samples), move * share[best]
            for stump in range(size):
                c[stump] -= (np.float32(np.int32(both[stump])) * per_sample - share[stump] * by_chance) * scale[stump]
