"""The part of a network that is drawn: an opening view, chosen genes and their neighbours, or paths."""

from collections.abc import Iterator
from itertools import islice

import numpy as np
import pandas as pd
from pydantic import Field
from scipy.sparse.csgraph import dijkstra

from regloom.analysis.filtering import EdgeFilter, GeneNames, Name
from regloom.analysis.graph import Arcs, Direction, Graph
from regloom.analysis.indexed import IndexedNetwork
from regloom.analysis.listing import Edge, Gene, edge_rows, gene_rows
from regloom.core.arrays import Ints
from regloom.core.record import Complex, Model, Notice

MAX_DRAWN_GENES, MAX_DRAWN_EDGES = 5_000, 20_000
_STAR = 10
"""The opening view is made of stars of this many genes: a leading regulator and its best targets."""


class SubgraphRequest(Model):
    """Without `genes` or `expand`, the leading regulators and best edges that fit in `max_genes`."""

    filter: EdgeFilter = EdgeFilter()
    genes: GeneNames = ()
    expand: GeneNames = ()
    """Genes to show with their best neighbours, beyond those in `genes`."""
    neighbours: int = Field(default=25, ge=1, le=MAX_DRAWN_GENES)
    direction: Direction = "both"
    hidden: GeneNames = ()
    max_genes: int = Field(default=500, ge=2, le=MAX_DRAWN_GENES)
    max_edges: int = Field(default=3_000, ge=1, le=MAX_DRAWN_EDGES)


class Subgraph(Model):
    genes: list[Gene]
    edges: list[Edge]
    complexes: list[Complex]
    """Those that a drawn edge comes from."""
    total_edges: int
    """The filtered edges among these genes, drawn or not."""
    omitted_genes: int
    """Genes and neighbours that were asked for and did not fit."""
    notices: list[Notice]


class PathQuery(EdgeFilter):
    source: Name
    target: Name
    directed: bool = True
    """Follow directed edges from regulator to target only."""
    limit: int = Field(default=10, ge=1, le=100)


class GenePath(Model):
    genes: list[str]
    edges: list[int]
    """The rank of the edge at each step."""


class Paths(Model):
    paths: list[GenePath]
    """Shortest paths, those that leave by stronger edges first."""
    subgraph: Subgraph
    notices: list[Notice]


def subgraph(indexed: IndexedNetwork, request: SubgraphRequest) -> Subgraph:
    graph, edges = Graph(indexed, request.filter), indexed.network.edges
    hidden = indexed.among(indexed.genes(request.hidden))
    if request.genes or request.expand:
        chosen = indexed.genes(request.genes + request.expand)
        around = graph.arcs(request.direction, indexed.genes(request.expand))
        around = around.take(~(hidden | indexed.among(chosen))[around.end])
        around = around.take(_first_of_each_pair(around, indexed.n_genes))
        ties = np.sort(around.best_of_each(request.neighbours).row)
        wanted = pd.unique(np.concatenate([chosen[~hidden[chosen]], around.end]))
    else:
        chosen = wanted = np.arange(0)
        stars = graph.arcs("targets", graph.ranked_regulators[: request.max_genes // _STAR]).best_of_each(_STAR - 1)
        ties = np.concatenate([np.sort(stars.row), graph.rows[: 100 * request.max_genes]])
    ends = np.column_stack([edges.regulator[ties], edges.target[ties]])
    candidates = np.concatenate([chosen, ends.ravel()])
    first = np.sort(np.unique(candidates, return_index=True)[1])
    first = first[~hidden[candidates[first]]][: request.max_genes]
    # The edges that brought the genes in are drawn before any other, so that none is left floating.
    needed = ties[(first[first >= len(chosen)] - len(chosen)) // 2]
    genes, among = candidates[first], graph.rows_among(candidates[first])
    if not len(chosen):
        genes = genes[indexed.links(among)[genes]]
    rows = np.sort(among[np.argsort(~np.isin(among, needed), stable=True)[: request.max_edges]])
    return drawn(graph, genes, rows, len(among), max(len(wanted) - len(genes), 0))


def drawn(graph: Graph, genes: Ints, rows: Ints, total_edges: int, omitted_genes: int = 0) -> Subgraph:
    edges = edge_rows(graph.indexed, rows)
    acting = {edge.complex for edge in edges}
    notices = []
    if total_edges > len(rows):
        message = f"{len(rows):,} of the {total_edges:,} edges among these genes are drawn."
        notices.append(Notice(code="edges_not_drawn", message=message))
    if omitted_genes:
        message = f"{omitted_genes:,} more genes are not drawn. Those with the strongest edges were kept."
        notices.append(Notice(code="genes_not_drawn", message=message))
    return Subgraph(
        genes=gene_rows(graph, genes),
        edges=edges,
        complexes=[found for found in graph.indexed.network.record.complexes if found.name in acting],
        total_edges=total_edges,
        omitted_genes=omitted_genes,
        notices=notices,
    )


def shortest_paths(indexed: IndexedNetwork, query: PathQuery) -> Paths:
    graph, ids = Graph(indexed, query), indexed.network.genes
    source, target = indexed.gene(query.source), indexed.gene(query.target)
    arcs = graph.arcs("targets" if query.directed else "both")
    steps_left = dijkstra(Arcs(arcs.end, arcs.start, arcs.row).matrix(indexed.n_genes), indices=target, unweighted=True)
    found, notices = [], []
    if np.isfinite(steps_left[source]):
        before, after = steps_left[arcs.start], steps_left[arcs.end]
        closer = arcs.take((before <= steps_left[source]) & (after == before - 1))
        found = list(islice(_walks(closer.take(_first_of_each_pair(closer, indexed.n_genes)), source), query.limit + 1))
    if len(found) > query.limit:
        message = f"More paths are as short as these {query.limit}."
        notices.append(Notice(code="more_paths", message=message))
        found.pop()
    if not found:
        advice = "Loosen the filter" + (" or ignore direction." if query.directed else ".")
        notices.append(Notice(code="no_path", message=f"No path joins them in {graph.scope.description}. {advice}"))
    genes = pd.unique(np.array([source, *(gene for walk, _ in found for gene in walk), target]))
    rows = np.unique(np.array([row for _, along in found for row in along], dtype=np.int64))
    return Paths(
        paths=[GenePath(genes=[ids[gene] for gene in walk], edges=[row + 1 for row in along]) for walk, along in found],
        subgraph=drawn(graph, genes, rows, len(rows)),
        notices=notices,
    )


def _first_of_each_pair(arcs: Arcs, n_genes: int) -> Ints:
    """The strongest arc of each step, in order of strength."""
    order = np.argsort(arcs.row, stable=True)
    steps = arcs.start.astype(np.int64) * n_genes + arcs.end
    return np.asarray(order[~pd.Index(steps[order]).duplicated()])


def _walks(arcs: Arcs, source: int) -> Iterator[tuple[list[int], list[int]]]:
    """The genes and rows of every walk along arcs that all lead towards one last gene."""
    pending: list[tuple[list[int], list[int]]] = [([source], [])]
    while pending:
        genes, rows = pending.pop()
        onward = np.flatnonzero(arcs.start == genes[-1])
        if not onward.size:
            yield genes, rows
        pending += [([*genes, int(arcs.end[arc])], [*rows, int(arcs.row[arc])]) for arc in onward[::-1]]
