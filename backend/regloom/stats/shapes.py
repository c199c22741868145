"""Find the links that fall and then rise, or rise and then fall. No one sign describes them."""

from dataclasses import replace

import numpy as np

from regloom.core.arrays import Bools, Floats, Ints
from regloom.core.context import Context, blocks, spaced
from regloom.core.kernels import kernel
from regloom.core.network import Edges
from regloom.core.problem import Problem, standardise
from regloom.stats.binning import cut
from regloom.stats.design import missing_as
from regloom.stats.ranking import quantiles

N_BINS = 5
"""Enough for two arms and a turn that may lie off centre."""
LEAST_Z = 3.0
"""In standard errors. It is high because every listed edge is looked at."""
LEAST_ARM = 0.25
"""The shorter arm of a U, as a share of the longer. Under it, the link is a trend that levels off."""
_FEWEST_SAMPLES, _MOST_SAMPLES = 15, 500
"""A bin needs three samples for its mean, and a hundred show any clear turn."""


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
    samples = spaced(problem.n_samples, _MOST_SAMPLES)
    genes, rows = np.unique(first, return_inverse=True)
    places, values = quantiles(problem.values[genes, samples]), problem.values[:, samples]
    # Centred, so that sums of squares keep their precision in float32.
    values = missing_as(values, standardise(values))
    bins = np.where(np.isnan(places), np.uint8(N_BINS), cut(np.nan_to_num(places), N_BINS))
    bins, values, pairs = np.ascontiguousarray(bins), np.ascontiguousarray(values), np.column_stack([rows, second])

    def judge(part: slice) -> Bools:
        moments = np.empty((3, N_BINS, part.stop - part.start), dtype=np.float32)
        _bin_moments(bins, values, pairs[part], moments)
        return _turns_back(*moments.astype(np.float64))

    return np.concatenate([np.zeros(0, dtype=bool), *context.map(judge, blocks(len(first), 8192))])


def _turns_back(counts: Floats, totals: Floats, squares: Floats) -> Bools:
    """From (N_BINS, n_pairs) sums. Where ties leave an outer bin empty, the next filled one stands for it."""
    filled, inverse, pairs = counts > 0, 1 / np.maximum(counts, 1), np.arange(counts.shape[1])
    means = totals * inverse
    variance = np.maximum((squares - totals * means).sum(axis=0), 0) / np.maximum(counts.sum(axis=0) - N_BINS, 1)
    ends = np.array([filled.argmax(axis=0), N_BINS - 1 - filled[::-1].argmax(axis=0)])[:, None]
    arms = means[ends, pairs] - means
    clear = (np.square(arms) > LEAST_Z**2 * variance * (inverse[ends, pairs] + inverse)).all(axis=0)
    return np.asarray((filled & clear & (arms.prod(axis=0) > LEAST_ARM * np.square(arms).max(axis=0))).any(axis=0))


@kernel
def _bin_moments(bins: Ints, values: Floats, pairs: Ints, moments: Floats) -> None:
    """Fill (3, N_BINS, n_pairs) with the count, sum and sum of squares of the second gene in each bin of the first."""
    for pair in range(len(pairs)):
        row, gene = pairs[pair, 0], pairs[pair, 1]
        for code in range(N_BINS):
            # One masked pass for each bin vectorises, and is faster than scattering the samples.
            count, total, square = np.float32(0), np.float32(0), np.float32(0)
            for sample in range(bins.shape[1]):
                inside = (bins[row, sample] == code) & (values[gene, sample] == values[gene, sample])
                value = values[gene, sample] if inside else np.float32(0)
                count, total, square = count + np.float32(inside), total + value, square + value * value
            moments[0, code, pair], moments[1, code, pair], moments[2, code, pair] = count, total, square
