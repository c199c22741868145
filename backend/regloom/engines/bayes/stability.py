"""Repeat the search on subsets of the samples, to see which edges and directions hold."""

import numpy as np

from regloom.core.arrays import Arrays
from regloom.core.context import Context
from regloom.engines.bayes.fit import GraphFit
from regloom.engines.bayes.moves import regressions
from regloom.engines.bayes.nodes import Nodes
from regloom.engines.bayes.search import ParentGraph, backward, search
from regloom.engines.bayes.vertices import Vertices
from regloom.stats.subsampling import subsample, subsample_units

_ORDER_NUDGE = 1.0
"""In log odds. Each resample favours a random order of the genes by this, so that a trifling difference between two
directions does not decide them all."""


def resample(
    vertices: Vertices, nodes: Nodes, fit: GraphFit, max_parents: int, restarts: int, draws: range, context: Context
) -> Arrays:
    """For each candidate edge, `count`: the graphs that hold it, and `belief`: the sum of theirs."""
    _, units = subsample_units(vertices.design)

    def one(draw: int) -> ParentGraph:
        rng = context.rng("gene order", draw)
        samples = subsample(units, draw, context)
        data = regressions(
            nodes.features.take(samples, axis=2), nodes.members, vertices.targets[:, samples], vertices.weight
        )
        # Equivalent graphs differ by a trifle that every subset would agree on. Favouring a random order of the genes
        # outweighs it, so that only a direction with real evidence comes out the same each time.
        against = backward(nodes.members, fit.nodes, rng.permutation(len(vertices)))
        prior = fit.prior + np.where(against, -_ORDER_NUDGE, _ORDER_NUDGE)
        return search(
            data, fit.nodes, prior, max_parents, restarts=[rng.permutation(len(vertices)) for _ in range(restarts)]
        )

    count, belief = np.zeros(fit.nodes.shape, dtype=np.int16), np.zeros(fit.nodes.shape)
    for graph in context.map(one, draws):
        count += graph.chosen
        belief += graph.belief
    return {"count": count, "belief": belief}
