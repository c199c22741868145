"""Find the links that fall and then rise, or rise and then fall. No one sign describes them."""

from dataclasses import replace

import numpy as np

from regloom.core.arrays import Bools, Floats, Ints
from regloom.core.context import Context, blocks
from regloom.core.kernels import kernel
from regloom.core.network import Edges
from regloom.core.problem import Problem
from regloom.stats.binning import cut
from regloom.stats.ranking import quantiles

N_BINS = 5
LEAST_Z = 3.0
LEAST_ARM = 0.25
"""The shorter arm of a U, as a share of the longer. Under it, the link is a trend that levels off."""
_FEWEST_SAMPLES, _MOST_SAMPLES = 15, 500


def without_u_signs(problem: Problem, edges: Edges, context: Context) -> Edges:
    """The edges, with no sign on those that are U-shaped. A sign that comes from a perturbed gene stays."""
    if problem.n_samples < _FEWEST_SAMPLES:
        return edges
    pairs, sign = edges.both_ways((edges.sign != 0) & ~edges.flag("by_perturbation")), edges.sign.copy()
    sign[pairs.row[u_shaped(problem, pairs.regulator, pairs.target, context)]] = 0
    return replace(edges, sign=sign)


def u_shaped(problem: Problem, first: Ints, second: Ints, context: Context) -> Bools:
    """(n_pairs,) whether the second gene's means, over the fifths of the first, turn back.

    The means of the two outer fifths must lie on the same side of an inner one, each by `LEAST_Z` standard errors.
    Beyond 500 samples, an evenly spaced subset is used.
    """
    samples = np.s_[:: -(-problem.n_samples // _MOST_SAMPLES)]
    genes, rows = np.unique(first, return_inverse=True)
    places, values = quantiles(problem.values[genes, samples]), problem.values[:, samples]
    # Centred, so that sums of squares keep their precision in float32.
    values = np.where(np.isnan(values), np.float32(np.nan), problem.standardised[:, samples])
    bins = np.where(np.isnan(places), np.uint8(N_BINS), cut(np.nan_to_num(places), N_BINS))
    second = second.astype(np.int64)
    parts = context.map(lambda part: _turns_back(bins, values, rows[part], second[part]), blocks(len(first), 8192))
    return np.concatenate([np.zeros(0, dtype=bool), *parts])


@kernel
def _turns_back(bins: Ints, values: Floats, rows: Ints, genes: Ints) -> Bools:
    turns, means, counts = np.zeros(len(rows), dtype=np.bool_), np.empty(N_BINS), np.empty(N_BINS)
    for pair in range(len(rows)):
        codes, profile, squares = bins[rows[pair]], values[genes[pair]], 0.0
        for code in range(N_BINS):
            # One masked pass for each bin vectorises, and is faster than scattering the samples.
            count, total, square = np.float32(0), np.float32(0), np.float32(0)
            for sample in range(len(codes)):
                inside = (codes[sample] == code) & (profile[sample] == profile[sample])
                value = profile[sample] if inside else np.float32(0)
                count, total, square = count + np.float32(inside), total + value, square + value * value
            counts[code], means[code] = count, total / count if count else 0
            squares += square - total * means[code]
        variance, low, high = max(squares, 0.0) / max(counts.sum() - N_BINS, 1), 0, N_BINS - 1
        while low < high and counts[low] == 0:
            low += 1
        while low < high and counts[high] == 0:
            high -= 1
        for code in range(low + 1, high):
            left, right = means[low] - means[code], means[high] - means[code]
            clear = counts[code] > 0 and left * right > LEAST_ARM * max(left * left, right * right)
            clear = clear and left * left > LEAST_Z**2 * variance * (1 / counts[low] + 1 / counts[code])
            turns[pair] |= clear and right * right > LEAST_Z**2 * variance * (1 / counts[high] + 1 / counts[code])
    return turns
