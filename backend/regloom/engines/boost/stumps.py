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
from regloom.stats.top_k import top_columns


@dataclass(frozen=True)
class Stumps:
    """The stumps of one bag of samples."""

    samples: Ints
    values: Floats
    """(n_cuts * n_regulators, n_samples) with mean 0 and length 1, or 0 where a cut splits nothing."""
    bits: NDArray[np.uint64]
    """(n_regulators, n_cuts, n_words)"""
    share: Floats
    """(n_regulators, n_cuts), the share of samples above the cut."""

    @classmethod
    def draw(cls, regulators: Floats, samples: Ints, n_cuts: int, rng: np.random.Generator) -> Self:
        """Cut at random quantiles that lean to the tails, where a regulator's rare strong states lie."""
        levels, n_samples = np.take(regulators, samples, axis=1), len(samples)
        grid = (np.arange(n_cuts) + rng.random((len(levels), n_cuts))) / n_cuts
        positions = (np.sin(grid * np.pi / 2) ** 2 * (n_samples - 1)).astype(np.int64)
        cuts = np.take_along_axis(np.sort(levels, axis=1), positions, axis=1)
        above = levels > cuts.T[:, :, None]
        share = above.mean(axis=2, dtype=np.float32)
        values = above - share[:, :, None]
        values /= np.sqrt(np.maximum(n_samples * share * (1 - share), 1e-6))[:, :, None]
        packed = np.zeros((len(levels), n_cuts, -(-n_samples // 64) * 8), dtype=np.uint8)
        packed[:, :, : -(-n_samples // 8)] = np.packbits(above, axis=2).transpose(1, 0, 2)
        return cls(samples, values.reshape(-1, n_samples), packed.view(np.uint64), share.T.copy())

    def boost(
        self, targets: Floats, own: Ints, affinity: Floats, offered: NDArray[np.int32], rate: float, credit: Floats
    ) -> None:
        """Add to `credit` (n_targets, n_regulators) the share of each target's variance that a regulator explains.

        `targets` is (n_targets, n_samples) over all samples, and `own` is each one's place among the regulators, or -1.
        `offered` (n_steps, n_shortlisted * n_cuts) is all ones for the stumps that a step may use, and else 0.
        `affinity` (n_targets, n_regulators), from 0 to 1, breaks ties: with few samples, many stumps are the same.
        """
        n_regulators, n_cuts = self.share.shape
        bagged = np.take(targets, self.samples, axis=1)
        bagged -= bagged.mean(axis=1, keepdims=True)
        # The floor keeps the rounding errors of a target that is constant in this bag from being fitted.
        bagged /= np.sqrt(np.maximum(np.einsum("ij,ij->i", bagged, bagged), 1e-3))[:, None]
        correlations = (bagged @ self.values.T).reshape(len(targets), n_cuts, n_regulators)
        shortlist = top_columns(_strongest_cut(correlations, own, affinity), offered.shape[1] // n_cuts)
        # A step takes the last of equal stumps.
        rows = np.arange(len(targets))[:, None]
        shortlist = shortlist[rows, np.argsort(affinity[rows, shortlist], axis=1)]
        _boost(correlations, shortlist, own, self.bits, self.share, len(self.samples), offered, rate, credit)


@kernel
def _strongest_cut(correlations: Floats, own: Ints, affinity: Floats) -> Floats:
    n_targets, n_cuts, n_regulators = correlations.shape
    strength = np.zeros((n_targets, n_regulators), dtype=np.float32)
    for target in range(n_targets):
        for cut in range(n_cuts):
            for regulator in range(n_regulators):
                size = abs(correlations[target, cut, regulator])
                best = strength[target, regulator]
                strength[target, regulator] = size if size > best else best
        for regulator in range(n_regulators):
            strength[target, regulator] += np.float32(1e-4) * affinity[target, regulator]
        if own[target] >= 0:
            strength[target, own[target]] = 0
    return strength


@kernel
def _boost(
    correlations: Floats,
    shortlist: Ints,
    own: Ints,
    all_bits: NDArray[np.uint64],
    all_shares: Floats,
    n_samples: int,
    offered: NDArray[np.int32],
    rate: float,
    credit: Floats,
) -> None:
    _, n_cuts, n_words = all_bits.shape
    n_steps, size = offered.shape
    bits = np.empty((n_words, size), dtype=np.uint64)
    both = np.empty(size, dtype=np.uint64)
    c, share, scale = np.empty(size, np.float32), np.empty(size, np.float32), np.empty(size, np.float32)
    # Floats of one sign order as their bits do. With its index in the low bits, the largest is one vector maximum.
    c_bits, index_mask = c.view(np.int32), 1
    while index_mask < size:
        index_mask = 2 * index_mask + 1
    size_mask = np.int32(0x7FFFFFFF - index_mask)
    for target in range(len(shortlist)):
        for slot in range(shortlist.shape[1]):
            regulator = shortlist[target, slot]
            for cut in range(n_cuts):
                stump = slot * n_cuts + cut
                share[stump] = all_shares[regulator, cut] if regulator != own[target] else 0
                c[stump] = correlations[target, cut, regulator] if regulator != own[target] else 0
                for word in range(n_words):
                    bits[word, stump] = all_bits[regulator, cut, word]
        for stump in range(size):
            variance = share[stump] * (np.float32(1) - share[stump])
            scale[stump] = np.float32(1) / np.sqrt(variance) if variance > 0 else np.float32(0)
        for step in range(n_steps):
            top = np.int32(0)
            for stump in range(size):
                top = max(top, np.int32(((c_bits[stump] & size_mask) | stump) & offered[step, stump]))
            if top == 0:
                continue
            best = top & index_mask
            credit[target, shortlist[target, best // n_cuts]] += rate * (2 - rate) * c[best] ** 2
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
