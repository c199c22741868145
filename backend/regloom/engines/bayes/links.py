"""What can be said of each edge's curve and direction."""

from collections import defaultdict
from dataclasses import dataclass
from graphlib import TopologicalSorter

import numpy as np

from regloom.core.arrays import Bools, Floats, Ints
from regloom.core.context import Context, blocks
from regloom.engines.bayes.fit import GraphFit
from regloom.engines.bayes.nodes import Nodes
from regloom.engines.bayes.vertices import Vertices
from regloom.stats.pairs import Pairs

_MONOTONE_SHARE = 0.5
"""A curve has a sign only if its straight part carries more than this share of its variance."""
_LEAST_NONLINEARITY = 25.0
"""In squared z-scores, which the few nonlinear terms that the prior allows seldom reach by chance."""


@dataclass(frozen=True)
class LinkShapes:
    signs: Ints
    """The slope, or 0 for a curve that is mostly nonlinear."""
    curved: Bools
    """Clearly no straight line."""


def curves(vertices: Vertices, nodes: Nodes, fit: GraphFit, rows: Pairs, context: Context) -> LinkShapes:
    """An edge of the best graph is fitted beside its target's other parents, and any other edge alone."""
    signs, nonlinear = np.zeros(len(rows["node"]), dtype=np.int8), np.zeros(len(rows["node"]))
    n_parents = np.where(rows["chosen"], fit.chosen.sum(axis=1)[rows["target"]], 1)

    def fit_alike(these: Ints) -> None:
        """Some edges whose targets have equally many parents."""
        targets, parents = rows["target"][these], rows["node"][these, None]
        if n_parents[these[0]] > 1:
            others = fit.chosen[targets] & (fit.nodes[targets] != parents)
            parents = np.hstack([parents, fit.nodes[targets][others].reshape(len(these), -1)])
        signs[these], nonlinear[these] = _first_curve(nodes.features[parents], vertices.targets[targets])

    parts = []
    for count in np.unique(n_parents):
        alike = np.flatnonzero(n_parents == count)
        parts += [alike[block] for block in blocks(len(alike), max(1, 2**20 // (count * nodes.features[0].size)))]
    list(context.map(fit_alike, parts))
    return LinkShapes(signs, nonlinear * vertices.effective_samples > _LEAST_NONLINEARITY)


def _first_curve(features: Floats, targets: Floats) -> tuple[Ints, Floats]:
    """Ridge fits of (n, n_samples) targets on (n, n_parents, width, n_samples) features.

    Returns the first parent's sign, and the variance of its nonlinear terms over that of the noise.
    """
    width, targets = features.shape[2], np.nan_to_num(targets)
    columns = features.reshape(len(features), -1, features.shape[3])
    gram, products = (columns @ columns.mT).astype(np.float64), columns @ targets[..., None]
    weights = np.linalg.solve(gram + np.eye(gram.shape[1]), products)[..., 0]
    noise = np.einsum("ij,ij->i", targets, targets) - np.einsum("ij,ij->i", weights, products[..., 0])
    variance = (np.square(weights) * np.diagonal(gram, axis1=1, axis2=2))[:, :width]
    signs = np.where(variance[:, 0] > _MONOTONE_SHARE * variance.sum(axis=1), np.sign(weights[:, 0]), 0)
    return signs.astype(np.int8), variance[:, 1:].sum(axis=1) / np.maximum(noise, 1e-6)


def compelled(vertices: Vertices, rows: Pairs, decided: Bools) -> Bools:
    """The selected edges that point the same way in every graph that fits as well, given those already `decided`.

    Resampling alone cannot tell: most equivalent graphs point away from the middle of a tree, though none fits better.
    So an edge must be part of a collider, or turning it must make a new collider or a cycle (Meek's first two rules).
    """
    result, genes = decided.copy(), vertices.genes.tolist()
    edges = np.flatnonzero(rows["selected"])
    parents, adjacent = defaultdict[int, dict[int, int]](dict), set[tuple[int, int]]()
    for row, parent, child in np.column_stack([edges, rows["regulator"][edges], rows["target"][edges]]).tolist():
        parents[child][parent] = row
        adjacent |= {(genes[parent], genes[child]), (genes[child], genes[parent])}
    for child in TopologicalSorter(parents).static_order():
        own = parents[child]
        for parent, row in own.items():
            collides = any(other != parent and (genes[other], genes[parent]) not in adjacent for other in own)
            result[row] |= collides or any(
                result[above] and (genes[other], genes[child]) not in adjacent
                for other, above in parents[parent].items()
            )
        for parent, row in own.items():
            if not result[row]:
                result[row] = any(
                    parent in parents[other] and result[parents[other][parent]] and result[below]
                    for other, below in own.items()
                )
    return result
