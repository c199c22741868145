"""The Louvain method (Blondel et al. 2008), with the moves repeated on the way back to single nodes.

The libraries that have it either lack wheels for a supported system or are under the GPL.
"""

import numpy as np
from scipy import sparse

from regloom.core.arrays import Floats, Ints
from regloom.core.kernels import kernel

_MOST_PASSES = 32
"""A bound on the work. Most nodes have settled after the first few."""


def modularity(links: sparse.csr_array, group: Ints) -> float:
    """Q = sum over groups of (inner weight / W - (weight at the group's nodes / W)^2), where W = sum(links)."""
    pairs, total = links.tocoo(), links.sum()
    inner = pairs.data[group[pairs.row] == group[pairs.col]].sum()
    return float(inner / total - np.square(np.bincount(group, links.sum(axis=1)) / total).sum())


def louvain(links: sparse.csr_array, resolution: float, rng: np.random.Generator) -> Ints:
    """(n,) each node's group, from symmetric (n, n) weights. A higher `resolution` gives smaller groups."""
    nodes = np.arange(links.shape[0])
    graph = (links.indptr.astype(np.int64), links.indices.astype(np.int32), links.data, links.sum(axis=1))
    group = _moved(*graph, nodes.copy(), rng.permutation(nodes), float(resolution))
    codes, group = np.unique(group, return_inverse=True)
    if len(codes) == len(nodes):
        return group
    members = sparse.csr_array((np.ones(len(nodes)), (group, nodes)))
    merged = louvain(members @ links @ members.T, resolution, rng)
    return _moved(*graph, merged[group], rng.permutation(nodes), float(resolution))


@kernel
def _moved(
    bounds: Ints, neighbours: Ints, weights: Floats, strength: Floats, group: Ints, order: Ints, resolution: float
) -> Ints:
    """Move each node to the neighbouring group where its gain, w - resolution k K / W, is greatest, until none moves.

    w is its weight into the group, k its strength, and K the group's. A node is looked at again when a neighbour moves.
    """
    volume, into, pending = np.zeros(len(group)), np.zeros(len(group)), np.ones(len(group), np.bool_)
    for node in order:
        volume[group[node]] += strength[node]
    scale = resolution / strength.sum()
    for _ in range(_MOST_PASSES):
        for node in order[pending[order]]:
            pending[node], own, around = False, group[node], neighbours[bounds[node] : bounds[node + 1]]
            for link in range(bounds[node], bounds[node + 1]):
                if neighbours[link] != node:
                    into[group[neighbours[link]]] += weights[link]
            volume[own] -= strength[node]
            best, best_gain = own, into[own] - scale * strength[node] * volume[own] + 1e-9
            for other in around:
                gain = into[group[other]] - scale * strength[node] * volume[group[other]]
                into[group[other]] = 0
                if gain > best_gain:
                    best, best_gain = group[other], gain
            volume[best] += strength[node]
            if best != own:
                group[node] = best
                for other in around:
                    pending[other] = True
    return group
