"""The prior log odds of each candidate edge, and how much an interaction should add to them."""

import numpy as np
from scipy import sparse

from regloom.core.arrays import Floats, Ints, pair_keys
from regloom.engines.bayes.search import Graph
from regloom.engines.bayes.vertices import Vertices

CERTAIN = 1e7
"""Log odds that no data can outweigh. Finite, so that the evidence can still be read by subtracting it."""
_EXPECTED_PARENTS = 2
_MOST_ODDS = 0.25
_STRENGTHS = np.arange(0, 10.1, 0.25)
_LEAST_SUPPORT = 2.0
"""The log Bayes factor by which an interaction list must prove itself before it is used."""


def base_log_odds(vertices: Vertices) -> Floats:
    """(n_vertices, 1) for an ordinary edge: a gene expects two parents, however many regulators its group has."""
    n_regulators = np.bincount(vertices.group[vertices.regulators])[vertices.group]
    return np.log(np.minimum(_EXPECTED_PARENTS / n_regulators, _MOST_ODDS))[:, None]


def lookup(links: sparse.csr_array, vertices: Vertices, nodes: Ints) -> Floats:
    """For each candidate that is a single gene, its entry in a (target, regulator) matrix; 0 for the others."""
    rows, slots = np.nonzero((nodes >= 0) & (nodes < len(vertices.regulators)))
    values = np.zeros(nodes.shape)
    if len(rows) and links.nnz:
        values[rows, slots] = links[rows, vertices.regulators[nodes[rows, slots]]]
    return values


def log_odds(vertices: Vertices, nodes: Ints, ppi_strength: float) -> Floats:
    """An interaction can at most make an edge as likely as not, so the expression data always have the last word."""
    prior = np.minimum(base_log_odds(vertices) + ppi_strength * lookup(vertices.interactions, vertices, nodes), 0)
    return np.where(lookup(vertices.required, vertices, nodes) > 0, CERTAIN, prior)


def choose_strength(vertices: Vertices, graph: Graph, prior: Floats) -> float:
    """The strength s under which the listed pairs' evidence is most probable (empirical Bayes).

    A pair with Bayes factor B in `graph`, and prior odds o, contributes (1 + o B) / (1 + o); the divisor is the
    normalising constant without which the greatest strength would always win. A pair that no shortlist holds has B = 0.
    """
    pairs = sparse.triu(vertices.interactions).tocoo()
    directions = vertices.listed[pairs.row].astype(int) + vertices.listed[pairs.col]
    keys = pair_keys(pairs.row, pairs.col)
    order = np.argsort(keys)
    rows, slots = np.nonzero(lookup(vertices.interactions, vertices, graph.nodes))
    parents = vertices.regulators[graph.nodes[rows, slots]]
    pair = order[np.searchsorted(keys[order], pair_keys(rows, parents))]
    factor, chosen = (graph.log_odds - prior)[rows, slots], graph.chosen[rows, slots]
    # A descendant predicts its ancestor too, so a pair outside the graph is only as good as its weaker direction.
    evidence = np.full(len(keys), np.inf)
    np.minimum.at(evidence, pair, np.where(graph.open[rows, slots], factor, np.inf))
    evidence[pair[chosen]] = factor[chosen]
    evidence[evidence == np.inf] = -np.inf

    usable = directions > 0
    base, confidence, both_ways = base_log_odds(vertices)[pairs.row[usable], 0], pairs.data[usable], directions[usable]
    scored = np.flatnonzero(evidence[usable] > -np.inf)
    evidence = evidence[usable][scored]
    support = np.empty(len(_STRENGTHS))
    for index, strength in enumerate(_STRENGTHS):
        odds = both_ways * np.exp(np.minimum(base + strength * confidence, 0))
        support[index] = np.logaddexp(0, np.log(odds[scored]) + evidence).sum() - np.log1p(odds).sum()
    best = int(np.argmax(support))
    return float(_STRENGTHS[best]) if support[best] - support[0] > _LEAST_SUPPORT else 0.0
