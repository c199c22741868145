"""Ranked regulators, the degree distribution, and genes near a list."""

import numpy as np
from pydantic import Field

from regloom.analysis.filtering import MAX_PAGE, EdgeFilter, GeneNames, selected_unless_given
from regloom.analysis.graph import AnalysedEdges, Gene, Graph
from regloom.analysis.indexed import GeneName, IndexedNetwork
from regloom.core.errors import InputError
from regloom.core.record import Model

_NAMED_TARGETS = 8
"""As many as fit on a line of a table."""
_WALK_TOLERANCE = 1e-10
"""The walk stops when less than this share of it has yet to restart."""


class Regulator(GeneName):
    targets: int
    partners: int
    """Genes linked by an edge of unknown direction."""
    positive: int
    negative: int
    best_rank: int
    top_targets: list[GeneName]


class DegreeCount(Model):
    degree: int
    genes: int


class Degrees(Model):
    scope: AnalysedEdges
    total: list[DegreeCount]
    outgoing: list[DegreeCount]
    incoming: list[DegreeCount]
    hubs: list[Gene]


class ClosenessRequest(Model):
    filter: EdgeFilter = EdgeFilter(selected=True)
    genes: GeneNames = Field(min_length=1)
    restart: float = Field(default=0.7, ge=0.1, le=0.95)
    """The chance, at each step, that the walk returns to the list."""
    limit: int = Field(default=100, ge=1, le=MAX_PAGE)


class CloseGene(GeneName):
    score: float
    """The share of its time that the walk spends here."""
    fold: float
    """The score over what random lists of genes with like degrees give. A hub is near any list, and has about 1."""
    degree: int


class Closeness(Model):
    scope: AnalysedEdges
    genes: list[CloseGene]
    """Closest first, without the listed genes."""
    unconnected: list[GeneName]
    """Listed genes that have no edge, and so played no part."""


def rank_regulators(graph: Graph, places: slice) -> list[Regulator]:
    """Some places of the ranking of regulators by their number of linked genes."""
    indexed, genes = graph.indexed, graph.ranked_regulators[places]
    arcs = graph.arcs("targets", genes).best_of_each(len(graph.rows))
    signs = indexed.network.edges.sign[arcs.row]
    starts, stops = np.searchsorted(arcs.start, genes), np.searchsorted(arcs.start, genes, side="right")
    return [
        Regulator(
            **dict(indexed.name(gene)),
            targets=int(graph.out_degree[gene]),
            partners=int(stop - start - graph.out_degree[gene]),
            positive=int((signs[start:stop] > 0).sum()),
            negative=int((signs[start:stop] < 0).sum()),
            best_rank=int(arcs.row[start]) + 1,
            top_targets=[indexed.name(target) for target in arcs.end[start:stop][:_NAMED_TARGETS]],
        )
        for gene, start, stop in zip(genes, starts, stops, strict=True)
    ]


def degree_distribution(indexed: IndexedNetwork, where: EdgeFilter) -> Degrees:
    """How many genes have each number of edges, and the best connected."""
    graph = Graph(indexed, selected_unless_given(indexed, where))
    total, outgoing, incoming = (
        [DegreeCount(degree=degree, genes=genes) for degree, genes in enumerate(np.bincount(each)) if degree and genes]
        for each in (graph.degree, graph.out_degree, graph.in_degree)
    )
    hubs = graph.with_degrees(np.argsort(-graph.degree, stable=True)[: min(20, graph.scope.genes)])
    return Degrees(scope=graph.scope, total=total, outgoing=outgoing, incoming=incoming, hubs=hubs)


def closeness(indexed: IndexedNetwork, request: ClosenessRequest) -> Closeness:
    """Random walk with restart, ignoring direction (Köhler et al. 2008): s = (1 - a) W s + a s0.

    The walk is linear in s0, so the mean over all degree-matched lists is one walk from their mean.
    """
    graph = Graph(indexed, request.filter)
    links = graph.arcs("both").matrix(indexed.n_genes)
    degree = np.diff(links.indptr)
    listed = indexed.among(indexed.genes(request.genes))
    seeds = listed & (degree > 0)
    if not seeds.any():
        raise InputError(f"None of the listed genes has an edge among {graph.scope.description}. Loosen the filter.")
    octave = np.frexp(degree)[1]
    matched = np.bincount(octave, seeds)[octave] / np.bincount(octave)[octave]
    start = np.column_stack([seeds, matched]) / seeds.sum()
    visits = start
    for _ in range(int(np.log(_WALK_TOLERANCE) / np.log(1 - request.restart)) + 1):
        visits = (1 - request.restart) * (links @ (visits / np.maximum(degree, 1)[:, None])) + request.restart * start
    score, expected = np.where(listed, 0, visits[:, 0]), visits[:, 1]
    closest = np.argsort(-score, stable=True)[: min(request.limit, np.count_nonzero(score))]
    return Closeness(
        scope=graph.scope,
        genes=[
            CloseGene(
                **dict(indexed.name(gene)), score=score[gene], fold=score[gene] / expected[gene], degree=degree[gene]
            )
            for gene in closest
        ],
        unconnected=[indexed.name(int(gene)) for gene in np.flatnonzero(listed & ~seeds)],
    )
