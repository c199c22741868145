"""Two samples that are one library, listed or sequenced twice."""

import numpy as np

from regloom.core.arrays import Floats, Ints
from regloom.core.context import blocks

_BELOW_COUNTING = 0.6
"""In units of counting noise. Two libraries that are closer than this share their reads."""
_AT_COUNTING = 1.25
"""Two runs of one library differ by counting noise alone, and so by about 1."""
_REPLICATES_FROM = 2.5
"""That tells them from replicates only where the study's replicates differ by this much."""
_NEARER = 0.05
"""Without counts: the squared distance between duplicates, as a share of that between typical neighbours."""
_BLOCK = 1000


def nearest_samples(profiles: Floats, variances: Floats | None = None) -> tuple[Ints, Floats]:
    """Each column's nearest other column, and their mean squared difference, over the sum of any `variances`."""
    count, norms = profiles.shape[1], (profiles**2).sum(axis=0)
    nearest, distances = np.empty(count, dtype=np.int64), np.empty(count)
    for part in blocks(count, _BLOCK):
        apart = np.maximum(norms[part, None] + norms - 2 * profiles[:, part].T @ profiles, 0) / len(profiles)
        if variances is not None:
            apart /= variances[part, None] + variances
        apart[np.arange(len(apart)), np.arange(count)[part]] = np.inf
        nearest[part], distances[part] = apart.argmin(axis=1), apart.min(axis=1)
    return nearest, distances


def find_duplicates(profiles: Floats, counts: Floats | None, replicates: Ints) -> list[tuple[int, int]]:
    """Pairs of samples, from (n_genes, n_samples) logged values or, better, from the counts behind them.

    Samples that are known to come from one source are expected to be alike, and are a pair only if they are copies.
    """
    if counts is None:
        nearest, distances = nearest_samples(profiles - profiles.mean(axis=0))
        copied = distances < 1e-9
        alike = distances < _NEARER * np.median(distances)
    else:
        # The root of a Poisson count has a variance of 1/4.
        totals = np.maximum(counts.sum(axis=0), 1)
        nearest, distances = nearest_samples(np.sqrt(counts / totals), 1 / (4 * totals))
        copied = distances < _BELOW_COUNTING * min(1.0, float(np.quantile(distances, 0.75))) + 1e-6
        alike = (distances < _AT_COUNTING) & (np.median(distances) > _REPLICATES_FROM)
    twins = np.flatnonzero(copied | (alike & (replicates != replicates[nearest])))
    return sorted(
        {(min(one, other), max(one, other)) for one, other in zip(twins.tolist(), nearest[twins].tolist(), strict=True)}
    )
