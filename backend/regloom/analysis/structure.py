"""Hubs and modules, by NetworKit. Both ignore direction, which inferred networks often lack."""

from typing import Any, Literal

import numpy as np
from pydantic import Field
from scipy import sparse

from regloom.analysis.filtering import EdgeFilter
from regloom.analysis.graph import Graph, Scope
from regloom.analysis.indexed import GeneName, IndexedNetwork
from regloom.analysis.listing import Gene, gene_rows
from regloom.core.arrays import Ints
from regloom.core.errors import InputError
from regloom.core.record import Model, Notice

EXACT_BETWEENNESS_WORK = 200_000_000
"""Genes times edges, which is about half a minute."""
_FEWEST_SOURCES = 200


class AnalysisRequest(Model):
    filter: EdgeFilter = EdgeFilter(selected=True)
    seed: int = Field(default=0, ge=0, lt=2**32)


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
    scope: Scope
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
    edges: int
    hubs: list[GeneName]


class Modules(Model):
    kind: Literal["modules"] = "modules"
    scope: Scope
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


def library(seed: int) -> Any:
    """NetworKit, set so that it repeats itself. It is slow to load, and only jobs need it."""
    import networkit

    networkit.setNumberOfThreads(1)
    networkit.setSeed(seed, False)
    return networkit


def library_graph(networkit: Any, links: sparse.csr_array, *, directed: bool) -> Any:
    pairs = sparse.coo_array(links) if directed else sparse.triu(links)
    graph = networkit.Graph(links.shape[0], directed=directed)
    graph.addEdges((pairs.row.astype(np.uint64), pairs.col.astype(np.uint64)))
    return graph


def centrality(indexed: IndexedNetwork, request: CentralityRequest) -> Centrality:
    graph, networkit = nonempty_graph(indexed, request.filter), library(request.seed)
    genes, links = _connected(graph)
    simple, notices = library_graph(networkit, links, directed=False), []
    sources = max(EXACT_BETWEENNESS_WORK // simple.numberOfEdges(), _FEWEST_SOURCES)
    if sources >= len(genes):
        paths = networkit.centrality.Betweenness(simple, normalized=False)
    else:
        paths = networkit.centrality.EstimateBetweenness(simple, sources, False, False)
        message = f"Betweenness is estimated from the paths that start at {sources:,} of the {len(genes):,} genes."
        notices.append(Notice(code="betweenness_estimated", message=message))
    betweenness = np.array(paths.run().scores()) / max((len(genes) - 1) * (len(genes) - 2), 1)
    clustering = np.array(networkit.centrality.LocalClusteringCoefficient(simple, True).run().scores())
    degree = np.diff(links.indptr)
    order = np.lexsort((-degree, -betweenness))
    return Centrality(
        scope=graph.scope,
        genes=[
            CentralGene(**dict(gene), betweenness=betweenness[node], clustering=clustering[node])
            for node, gene in zip(order, gene_rows(graph, genes[order]), strict=True)
        ],
        components=networkit.components.ConnectedComponents(simple).run().numberOfComponents(),
        mean_clustering=clustering.mean(),
        clustering_by_degree=[
            ClusteringAtDegree(degree=size, clustering=clustering[degree == size].mean())
            for size in np.unique(degree[degree > 1])
        ],
        notices=notices,
    )


def modules(indexed: IndexedNetwork, request: ModulesRequest) -> Modules:
    """The Louvain method (Blondel et al. 2008), with a refinement pass on each level."""
    graph, networkit = nonempty_graph(indexed, request.filter), library(request.seed)
    genes, links = _connected(graph)
    simple = library_graph(networkit, links, directed=False)
    louvain = networkit.community.PLM(simple, refine=True, gamma=request.resolution, par="none")
    partition = louvain.run().getPartition()
    _, first, group, sizes = np.unique(
        partition.getVector(), return_index=True, return_inverse=True, return_counts=True
    )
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
                edges=int(inner_degree[nodes].sum()) // 2,
                hubs=[indexed.name(gene) for gene in genes[nodes[:3]]],
            )
            for number, nodes in enumerate(kept, 1)
        ],
        modularity=networkit.community.Modularity().getQuality(partition, simple),
        unassigned=len(genes) - sum(map(len, kept)),
    )


def _connected(graph: Graph) -> tuple[Ints, sparse.csr_array]:
    """The genes that have an edge, and the symmetric links among them."""
    genes = np.flatnonzero(graph.degree)
    return genes, graph.arcs("both").matrix(graph.indexed.n_genes)[genes][:, genes]
