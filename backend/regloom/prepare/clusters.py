"""Groups of samples that show in the expression values, with no label.

Only a gap counts. Samples that merely spread along a programme of genes are what a network is inferred from.
"""

import numpy as np
from scipy.cluster.hierarchy import fcluster, linkage
from scipy.spatial.distance import squareform
from scipy.special import bdtr, betainc, gammaln

from regloom.core.arrays import Bools, Floats, Ints
from regloom.stats.design import indicators

FEWEST_GENES = 30
"""Among fewer, the samples' distances follow single genes, and so say nothing of groups."""
_MOST_PAIRED_SAMPLES = 2500
"""The distances between all pairs are held at once."""
_TIGHTNESS = ((0.85, 0.75), (0.6, 0.4), (0.25, 0.1))
"""A group's mean squared distance over that to its nearest outsider, and the share of samples that must lie in groups
so tight. Among many samples a few loose groups arise by chance."""
_MOST_COMPACT = 24
"""Principal components among which groups such as batches are sought."""
_COMPACTNESS = 0.85
"""Of the least variance that clusters can leave in normal samples. Real groups leave less than this share of it."""
_COMPONENTS = 10
"""Principal components in which a gap is sought."""
_SMALLEST_SIDE = 3
"""One or two samples that stand apart are outliers, and no group."""
_FEWEST_MARKERS = 5
"""Genes that must differ across a gap."""
_BIMODAL_GENES = 20
"""About as many as tell the sexes apart."""
_FEWEST_BIMODAL = 40
"""With fewer samples, some normal genes look as bimodal by chance."""


def tight_groups(values: Floats) -> Ints | None:
    """Replicates among (n_genes, n_samples) centred values: each sample's group or -1, or None if there are none."""
    n_genes, n = values.shape
    if not 4 <= n <= _MOST_PAIRED_SAMPLES:
        return None
    products = values.T @ values
    distances = np.maximum(np.add.outer(np.diag(products), np.diag(products)) - 2 * products, 0)
    tree = linkage(squareform(distances, checks=False), "single")
    children = tree[:, :2].astype(np.int64)
    members, totals, nearest = [np.array([sample]) for sample in range(n)], np.zeros(2 * n - 1), np.zeros(2 * n - 1)
    for node, (left, right) in enumerate(children.tolist(), n):
        totals[node] = totals[left] + totals[right] + distances[members[left][:, None], members[right]].sum()
        members.append(np.concatenate([members[left], members[right]]))
    nearest[children] = tree[:, 2:3]
    sizes = np.array(list(map(len, members)))
    ratios = (totals / np.maximum(sizes * (sizes - 1) / 2, 1) + 1e-6 * distances.mean()) / np.maximum(nearest, 1e-30)
    for loosest, coverage in _TIGHTNESS:
        tight = (sizes > 1) & (sizes <= 0.75 * n) & (ratios < min(loosest, 1 - 2.5 / np.sqrt(n_genes)))
        groups = _best_nodes(children, np.where(tight, -sizes * np.log(ratios), 0))
        if len(groups) > 1 and sizes[groups].sum() >= coverage * n:
            codes = np.full(n, -1)
            for code, node in enumerate(groups):
                codes[members[node]] = code
            return codes
    return None


def _best_nodes(children: Ints, worth: Floats) -> list[int]:
    """The nodes of a tree, none inside another, with the highest total worth."""
    n, best = len(children) + 1, worth.copy()
    for node, (left, right) in enumerate(children.tolist(), n):
        best[node] = max(worth[node], best[left] + best[right])
    chosen, waiting = [], [len(worth) - 1]
    while waiting:
        node = waiting.pop()
        if 0 < best[node] == worth[node]:
            chosen.append(node)
        elif best[node] > 0:
            waiting += children[node - n].tolist()
    return chosen


def compact_groups(values: Floats, independent: float = 1.0) -> Ints | None:
    """Groups that many genes each tell apart a little, as batches or donors are, or None if there are none.

    K such groups make K - 1 principal components stand out. No K centres can take more than 1 - K^(-2/k) of the
    variance of normal samples in k dimensions (Shannon's bound), so k-means must do clearly better than that.
    """
    n = values.shape[1]
    most = min(_MOST_COMPACT, int(n * independent) // 4, len(values) // 4)
    if most < 3:
        return None
    # What normalising leaves of a sample's depth moves all genes alike, and would count as one more direction.
    values = values - values.mean(axis=0)
    scores = _components(values, most)
    variances = np.square(values @ scores).sum(axis=0) + 1e-12
    steepest_falls = np.argsort(variances[2:] / variances[1:-1])[:2] + 2
    for k in steepest_falls.tolist():
        points, some = scores[:, :k].astype(np.float64), slice(None, None, 1 + n // 1000)
        first = fcluster(linkage(points[some], "ward"), k + 1, "maxclust") - 1
        codes = _k_means(points, np.array([points[some][first == code].mean(axis=0) for code in np.unique(first)]))
        if _are_compact(points, codes, independent):
            return codes
    return None


def _are_compact(points: Floats, codes: Ints, independent: float) -> bool:
    """Whether k + 1 clusters of (n_samples, k) orthonormal scores leave less variance than normal samples could."""
    n, k = points.shape
    sizes = np.bincount(codes, minlength=k + 1)
    if sizes.min() < _SMALLEST_SIDE:
        return False
    within = 1 - np.sum(np.square(indicators(codes).T @ points) / sizes[:, None]) / k
    # The bound is for many samples. Few can be divided in so many ways that one of those may beat it by chance.
    chance = betainc((n * independent - k - 1) * k / 2, k * k / 2, max(within, 0))
    log_divisions = n * independent * np.log(k + 1) - gammaln(k + 2)
    beyond_chance = n >= 500 or chance < 0.01 * np.exp(-log_divisions)
    return bool(within < _COMPACTNESS * (k + 1) ** (-2 / k) and beyond_chance)


def _k_means(points: Floats, centres: Floats) -> Ints:
    codes = np.zeros(len(points), dtype=np.int64)
    for _ in range(20):
        codes, before = np.argmax(points @ centres.T - np.square(centres).sum(axis=1) / 2, axis=1), codes
        if np.array_equal(codes, before):
            break
        members = codes == np.unique(codes)[:, None]
        centres = members @ points / members.sum(axis=1, keepdims=True)
    return codes


def separate_groups(values: Floats, independent: float = 1.0) -> Ints | None:
    """Each sample's group, from splitting (n_genes, n_samples) values at gaps until none is left. None without a gap.

    The genes come in order of falling variance. `independent` is the degrees of freedom for each sample.
    """
    codes, waiting = np.zeros(values.shape[1], dtype=np.int64), [np.arange(values.shape[1])]
    while waiting:
        samples = waiting.pop()
        if (side := _split(values.take(samples, axis=1), independent)) is not None:
            codes[samples[side]] = codes.max() + 1
            waiting += [samples[side], samples[~side]]
    return codes if codes.any() else None


def bimodal_split(values: Floats, independent: float = 1.0) -> Ints | None:
    """Two groups that only a handful of genes tell apart, as sex does, and that no leading component need show."""
    squares = np.square(values)
    variances = squares.mean(axis=1)
    kurtosis = np.mean(np.square(squares, out=squares), axis=1) / np.maximum(np.square(variances), 1e-20)
    flattest = np.argsort(np.where(kurtosis > 0, kurtosis, np.inf), kind="stable")[:_BIMODAL_GENES]
    side = _split(values[np.sort(flattest)], independent) if values.shape[1] * independent >= _FEWEST_BIMODAL else None
    return None if side is None else side.astype(np.int64)


def _split(values: Floats, independent: float) -> Bools | None:
    """The clearest gap that 2-means finds among the whitened principal components, starting from each in turn.

    The values are centred in place.
    """
    n = values.shape[1]
    if n * independent < 2 * _SMALLEST_SIDE:
        return None
    values -= values.mean(axis=1, keepdims=True)
    scores = _components(values, int(np.clip(n * independent // 10, 1, _COMPONENTS)))
    found = []
    for start in (*scores.T, *(scores[:, 1:] + scores[:, :-1]).T):
        is_skewed = abs(np.mean(start**3)) > n**-1.5  # A small group lies far out in one tail.
        side = start > ((start.max() + start.min()) / 2 if is_skewed else 0)
        for _ in range(20):
            if not _SMALLEST_SIDE <= side.sum() <= n - _SMALLEST_SIDE:
                break
            along = scores @ (scores[side].mean(axis=0) - scores[~side].mean(axis=0))
            side, before = along > (along[side].mean() + along[~side].mean()) / 2, side
            if np.array_equal(side, before):
                found.append((_gap_surprise(along, side, scores.shape[1], independent), side))
                break
    for surprise, side in sorted(found, key=lambda split: -split[0]):
        if surprise > 0 and _count_markers(values, side) >= _FEWEST_MARKERS:
            return np.asarray(side)
    return None


def _components(values: Floats, count: int) -> Floats:
    """(n_samples, count) orthonormal leading components, by subspace iteration from the first genes."""
    axes = values[: count + 6].T
    for _ in range(4):
        axes = np.linalg.qr(values.T @ (values @ axes))[0]
    loadings = values @ axes
    return np.asarray(axes @ np.linalg.eigh(loadings.T @ loadings)[1][:, ::-1][:, :count])


def _gap_surprise(along: Floats, side: Bools, n_directions: int, independent: float) -> float:
    """Positive if there is a gap, and higher for a clearer one.

    With one mode, the middle third between the sides' means holds as many samples as an equal window about the emptier
    mean, which has a binomial test. Few samples cannot pass it. For them a valley suffices if, of all the ways to split
    normal samples in any direction, none should leave so small a share of variance within the sides.
    """
    low, high, n, size = along[~side].mean(), along[side].mean(), len(along), int(side.sum())
    first, middle, last = (int(np.sum(np.abs((along - low) / (high - low) - at) < 1 / 6)) for at in (0, 0.5, 1))
    peak = min(first, last)
    by_count = np.log(1e-5) - np.log(bdtr(int(middle * independent), int((middle + peak) * independent), 0.5) + 1e-300)
    within = np.var(along - np.where(side, high, low)) / np.var(along)
    ways = np.log(n) + gammaln(n + 1) - gammaln(size + 1) - gammaln(n - size + 1)
    chance = betainc((n * independent - 1 - n_directions) / 2, n_directions / 2, within)
    by_variance = np.log(0.01) - ways * independent - np.log(float(chance) + 1e-300)
    return float(max(by_count, by_variance if 4 * middle < peak else -1))


def _count_markers(values: Floats, side: Bools) -> int:
    """The genes that differ clearly between two sides. A gene that is on or off, with a few targets, is no grouping."""
    contrast = (side - side.mean()).astype(np.float32)
    explained = (values @ contrast) ** 2 / (contrast @ contrast)
    return int(np.sum(explained > min(0.8, 25 / len(side)) * np.einsum("ij,ij->i", values, values)))
