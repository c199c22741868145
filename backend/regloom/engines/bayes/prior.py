"""The prior log odds of each candidate edge, and how much an interaction or a known edge should add to them."""

from dataclasses import dataclass

import numpy as np
from scipy import sparse

from regloom.core.arrays import Floats, Ints, find_keys, pair_keys
from regloom.engines.bayes.search import ParentGraph
from regloom.engines.bayes.vertices import Vertices
from regloom.stats.edge_prior import fit_strength, raised

CERTAIN = 1e7
"""Log odds that no data can outweigh. Finite, so that the evidence can still be read by subtracting it."""
_EXPECTED_PARENTS = 2
"""Of a gene, a priori. Known networks are sparse, with a few regulators a gene."""
_MOST_ODDS = 0.25
"""Keeps an edge unlikely a priori even where there are only a handful of regulators."""


@dataclass(frozen=True)
class Strengths:
    """What an interaction, and an edge of the prior network, add to an edge's prior log odds at confidence 1."""

    ppi: float = 0.0
    known: float = 0.0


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


def soft_log_odds(vertices: Vertices, nodes: Ints, strengths: Strengths) -> Floats:
    """(n_vertices, n_candidates) prior log odds, as if no edge were required."""
    gain = strengths.ppi * lookup(vertices.interactions, vertices, nodes)
    return raised(base_log_odds(vertices), gain + strengths.known * lookup(vertices.known, vertices, nodes))


def log_odds(vertices: Vertices, nodes: Ints, strengths: Strengths) -> Floats:
    """(n_vertices, n_candidates) prior log odds of the candidate parents `nodes`."""
    return np.where(lookup(vertices.required, vertices, nodes) > 0, CERTAIN, soft_log_odds(vertices, nodes, strengths))


def known_strength(vertices: Vertices, graph: ParentGraph, prior: Floats) -> float:
    """The fitted strength of the prior network, from a graph that was searched with the log odds `prior`."""
    known = vertices.known.tocoo()
    rows, slots = np.nonzero(lookup(vertices.known, vertices, graph.nodes) * graph.open)
    places = sparse.csr_array((np.arange(known.nnz), known.coords), known.shape)
    evidence = np.full(known.nnz, -np.inf)
    if len(rows):
        evidence[places[rows, vertices.regulators[graph.nodes[rows, slots]]]] = (graph.log_odds - prior)[rows, slots]
    return fit_strength(evidence, base_log_odds(vertices)[known.row, 0], known.data)


def ppi_strength(vertices: Vertices, graph: ParentGraph, prior: Floats) -> float:
    """The same for the interactions, each of which may be an edge in either direction."""
    pairs = sparse.triu(vertices.interactions).tocoo()
    directions = vertices.listed[pairs.row].astype(int) + vertices.listed[pairs.col]
    rows, slots = np.nonzero(lookup(vertices.interactions, vertices, graph.nodes))
    parents = vertices.regulators[graph.nodes[rows, slots]]
    pair = find_keys(pair_keys(pairs.row, pairs.col), pair_keys(rows, parents))
    factor, chosen = (graph.log_odds - prior)[rows, slots], graph.chosen[rows, slots]
    # A descendant predicts its ancestor too, so a pair outside the graph is only as good as its weaker direction.
    evidence = np.full(pairs.nnz, np.inf)
    np.minimum.at(evidence, pair, np.where(graph.open[rows, slots], factor, np.inf))
    evidence[pair[chosen]] = factor[chosen]
    evidence[evidence == np.inf] = -np.inf

    usable = directions > 0
    base = base_log_odds(vertices)[pairs.row[usable], 0]
    return fit_strength(evidence[usable], base, pairs.data[usable], directions[usable])
