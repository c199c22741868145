"""Hubs and modules. Both ignore direction, which inferred networks often lack."""

from typing import Literal

import numpy as np
from pydantic import Field
from scipy import sparse
from scipy.sparse.csgraph import connected_components

from regloom.analysis.filtering import EdgeFilter
from regloom.analysis.graph import AnalysedEdges, Gene, Graph
from regloom.analysis.indexed import GeneName, IndexedNetwork
from regloom.analysis.louvain import louvain, modularity
from regloom.core.arrays import Floats, Ints
from regloom.core.context import Progress, blocks, ignore_progress
from regloom.core.errors import InputError
from regloom.core.kernels import kernel
from regloom.core.record import Model, Notice

EXACT_BETWEENNESS_WORK = 200_000_000
"""Genes times edges, which is a few seconds."""
_FEWEST_SOURCES = 200
"""Genes whose paths estimate betweenness, however large the network is."""
_SOURCES_BETWEEN_REPORTS = 100


class AnalysisRequest(Model):
    filter: EdgeFilter = EdgeFilter(selected=True)
    seed: int = Field(default=0, ge=0, lt=2**32)


class ListingRequest(AnalysisRequest):
    whole: bool = False
    """Every row, as a file at `/analyses/{id}/export`, in place of a result with the best 2,000."""


class CentralityRequest(AnalysisRequest):
    kind: Literal["centrality"]


class ModulesRequest(AnalysisRequest):
    kind: Literal["modules"]
    resolution: float = Field(default=1, ge=0.05, le=20)
    """Higher gives more and smaller modules."""
    min_size: int = Field(default=3, ge=2, le=1000)


class CentralGene(Gene):
    betweenness: float
    """The share of shortest paths between other genes that pass through this one."""
    clustering: float
    """The share of pairs of its neighbours that are linked."""


class ClusteringAtDegree(Model):
    degree: int
    clustering: float


class Centrality(Model):
    kind: Literal["centrality"] = "centrality"
    scope: AnalysedEdges
    genes: list[CentralGene]
    """Every gene with an edge, highest betweenness first."""
    components: int
    mean_clustering: float
    clustering_by_degree: list[ClusteringAtDegree]
    """It falls with degree in a hierarchical network."""
    notices: list[Notice]


class Module(Model):
    number: int
    genes: list[str]
    """Best connected first."""
    labels: list[str] = Field(default=[])
    """Their symbols, where known."""
    edges: int
    hubs: list[GeneName]


class Modules(Model):
    kind: Literal["modules"] = "modules"
    scope: AnalysedEdges
    modules: list[Module]
    """Largest first, numbered from 1."""
    modularity: float
    unassigned: int
    """Connected genes in groups smaller than `min_size`."""


def nonempty_graph(indexed: IndexedNetwork, where: EdgeFilter) -> Graph:
    graph = Graph(indexed, where)
    if not len(graph.rows):
        raise InputError(f"There is nothing to analyse in {graph.scope.description}. Loosen the filter.")
    return graph


def centrality(indexed: IndexedNetwork, request: CentralityRequest, progress: Progress = ignore_progress) -> Centrality:
    """Each connected gene's betweenness and clustering coefficient."""
    graph, notices = nonempty_graph(indexed, request.filter), []
    genes, links = _connected(graph)
    n_sources = max(2 * EXACT_BETWEENNESS_WORK // links.nnz, _FEWEST_SOURCES)
    sources = np.sort(np.random.default_rng(request.seed).permutation(len(genes))[:n_sources])
    if len(sources) < len(genes):
        message = f"Betweenness is estimated from the paths that start at {n_sources:,} of the {len(genes):,} genes."
        notices.append(Notice(code="betweenness_estimated", message=message))
    bounds, neighbours, paths = links.indptr.astype(np.int64), links.indices.astype(np.int32), np.zeros(len(genes))
    for block in blocks(len(sources), _SOURCES_BETWEEN_REPORTS):
        progress(block.start / len(sources))
        _add_paths_through(bounds, neighbours, sources[block], paths)
    betweenness = paths * len(genes) / len(sources) / max((len(genes) - 1) * (len(genes) - 2), 1)
    degree = np.diff(links.indptr)
    closed = [(links[block] @ links).multiply(links[block]).sum(axis=1) for block in blocks(len(genes), 500)]
    clustering = np.concatenate(closed) / np.maximum(degree * (degree - 1.0), 1)
    order = np.lexsort((-degree, -betweenness))
    return Centrality(
        scope=graph.scope,
        genes=[
            CentralGene(**dict(gene), betweenness=betweenness[node], clustering=clustering[node])
            for node, gene in zip(order, graph.with_degrees(genes[order]), strict=True)
        ],
        components=connected_components(links, directed=False, return_labels=False),
        mean_clustering=clustering.mean(),
        clustering_by_degree=[
            ClusteringAtDegree(degree=size, clustering=clustering[degree == size].mean())
            for size in np.unique(degree[degree > 1])
        ],
        notices=notices,
    )


def modules(indexed: IndexedNetwork, request: ModulesRequest) -> Modules:
    """Groups of genes that are linked more among themselves than to the rest."""
    graph = nonempty_graph(indexed, request.filter)
    genes, links = _connected(graph)
    found = louvain(links, request.resolution, np.random.default_rng(request.seed))
    _, first, group, sizes = np.unique(found, return_index=True, return_inverse=True, return_counts=True)
    start, end = links.nonzero()
    inner_degree = np.bincount(start[group[start] == group[end]], minlength=len(genes))
    members = np.split(np.lexsort((-inner_degree, group)), np.cumsum(sizes)[:-1])
    kept = [members[code] for code in np.lexsort((first, -sizes)) if sizes[code] >= request.min_size]
    return Modules(
        scope=graph.scope,
        modules=[
            Module(
                number=number,
                genes=[indexed.network.genes[gene] for gene in genes[nodes]],
                labels=[indexed.network.labels[gene] for gene in genes[nodes]],
                edges=int(inner_degree[nodes].sum()) // 2,
                hubs=[indexed.name(gene) for gene in genes[nodes[:3]]],
            )
            for number, nodes in enumerate(kept, 1)
        ],
        modularity=modularity(links, group),
        unassigned=len(genes) - sum(map(len, kept)),
    )


def _connected(graph: Graph) -> tuple[Ints, sparse.csr_array]:
    """The genes that have an edge, and the symmetric links among them."""
    genes = np.flatnonzero(graph.degree)
    return genes, graph.arcs("both").matrix(graph.indexed.n_genes)[genes][:, genes]


@kernel
def _add_paths_through(bounds: Ints, neighbours: Ints, sources: Ints, through: Floats) -> None:
    """Add to `through`, (n_genes,), the shortest paths from the sources that pass through each gene, by Brandes (2001).

    A path from s to t counts 2 d(s, v) / d(s, t) for a gene v on it (Geisberger et al. 2008). With its reverse it
    counts twice, so all sources give the exact sum, and a sample of them does not overrate its own neighbours.
    """
    n_genes = len(bounds) - 1
    queue = np.empty(n_genes, np.int32)
    for source in sources:
        distance, paths, beyond = np.full(n_genes, -1, np.int32), np.zeros(n_genes), np.zeros(n_genes)
        queue[0], distance[source], paths[source] = source, 0, 1
        visited, found = 0, 1
        while visited < found:
            gene = queue[visited]
            visited += 1
            for other in neighbours[bounds[gene] : bounds[gene + 1]]:
                if distance[other] < 0:
                    distance[other], queue[found] = distance[gene] + 1, other
                    found += 1
                if distance[other] == distance[gene] + 1:
                    paths[other] += paths[gene]
        for gene in queue[1:found][::-1]:
            through[gene] += 2 * distance[gene] * paths[gene] * beyond[gene]
            onward = 1 / (distance[gene] * paths[gene]) + beyond[gene]
            for other in neighbours[bounds[gene] : bounds[gene + 1]]:
                if distance[other] == distance[gene] - 1:
                    beyond[other] += onward
