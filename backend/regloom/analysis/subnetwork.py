"""A part of a network that is small enough to draw: the leading regulators, chosen genes, or shortest paths."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import pandas as pd
from pydantic import Field
from scipy.sparse.csgraph import dijkstra

from regloom.analysis.filtering import EdgeFilter, GeneNames
from regloom.analysis.graph import Arcs, Direction, Graph
from regloom.analysis.indexed import IndexedNetwork
from regloom.core.arrays import Ints, ordered_keys
from regloom.core.record import Model, Notice

MAX_DRAWN_GENES, MAX_DRAWN_EDGES = 5_000, 20_000
"""Beyond these a browser stalls in laying out and drawing."""
OPENING_GENES, OPENING_EDGES = 60, 100
"""As many as can be read in one picture, labels included."""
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


@dataclass(frozen=True)
class Subnetwork:
    graph: Graph
    genes: Ints
    rows: Ints
    total_edges: int
    """The filtered edges among these genes, drawn or not."""
    omitted_genes: int = 0
    """Genes and neighbours that were asked for and did not fit."""

    @property
    def notices(self) -> list[Notice]:
        notices = []
        if self.total_edges > len(self.rows):
            message = f"{len(self.rows):,} of the {self.total_edges:,} edges among these genes are drawn."
            notices.append(Notice(code="edges_not_drawn", message=message))
        if self.omitted_genes:
            message = f"{self.omitted_genes:,} more genes are not drawn. Those with the strongest edges were kept."
            notices.append(Notice(code="genes_not_drawn", message=message))
        return notices


def subnetwork(indexed: IndexedNetwork, request: SubgraphRequest) -> Subnetwork:
    """The genes that the request names or implies, and the best filtered edges among them."""
    graph, edges = Graph(indexed, request.filter), indexed.network.edges
    hidden = indexed.among(indexed.genes(request.hidden))
    if request.genes or request.expand:
        chosen = indexed.genes(request.genes + request.expand)
        around = graph.arcs(request.direction, indexed.genes(request.expand))
        around = around.take(~(hidden | indexed.among(chosen))[around.end])
        around = around.take(_first_of_each_pair(around))
        linking_rows = np.sort(around.best_of_each(request.neighbours).row)
        wanted = pd.unique(np.concatenate([chosen[~hidden[chosen]], around.end]))
    else:
        chosen = wanted = np.arange(0)
        stars = graph.arcs("targets", graph.ranked_regulators[: request.max_genes // _STAR]).best_of_each(_STAR - 1)
        # Then the best other edges, of which a hundred for each gene are far more than it takes to fill the view.
        linking_rows = np.concatenate([np.sort(stars.row), graph.rows[: 100 * request.max_genes]])
    ends = np.column_stack([edges.regulator[linking_rows], edges.target[linking_rows]])
    candidates = np.concatenate([chosen, ends.ravel()])
    first = np.sort(np.unique(candidates, return_index=True)[1])
    first = first[~hidden[candidates[first]]][: request.max_genes]
    # The edges that brought the genes in are drawn before any other, so that none is left floating.
    needed = linking_rows[(first[first >= len(chosen)] - len(chosen)) // 2]
    genes, among = candidates[first], graph.rows_among(candidates[first])
    if not len(chosen):
        genes = genes[indexed.links(among)[genes]]
    rows = np.sort(among[np.argsort(~np.isin(among, needed), stable=True)[: request.max_edges]])
    return Subnetwork(graph, genes, rows, len(among), max(len(wanted) - len(genes), 0))


def overview(indexed: IndexedNetwork, where: EdgeFilter) -> Subnetwork:
    """The leading regulators and best edges, as many as can be read in one picture."""
    return subnetwork(indexed, SubgraphRequest(filter=where, max_genes=OPENING_GENES, max_edges=OPENING_EDGES))


def shortest_paths(graph: Graph, source: int, target: int, *, directed: bool) -> Iterator[tuple[list[int], list[int]]]:
    """The genes and the edges' rows of every shortest path, those that leave by stronger edges first."""
    arcs, n_genes = graph.arcs("targets" if directed else "both"), graph.indexed.n_genes
    steps_left = dijkstra(Arcs(arcs.end, arcs.start, arcs.row).matrix(n_genes), indices=target, unweighted=True)
    if np.isinf(steps_left[source]):
        return
    before, after = steps_left[arcs.start], steps_left[arcs.end]
    arcs = arcs.take((before <= steps_left[source]) & (after == before - 1))
    arcs = arcs.take(_first_of_each_pair(arcs))
    pending: list[tuple[list[int], list[int]]] = [([source], [])]
    while pending:
        genes, rows = pending.pop()
        onward = np.flatnonzero(arcs.start == genes[-1])
        if not onward.size:
            yield genes, rows
        pending += [([*genes, int(arcs.end[arc])], [*rows, int(arcs.row[arc])]) for arc in onward[::-1]]


def _first_of_each_pair(arcs: Arcs) -> Ints:
    """The strongest arc of each step, in order of strength."""
    order = np.argsort(arcs.row, stable=True)
    return np.asarray(order[~pd.Index(ordered_keys(arcs.start, arcs.end)[order]).duplicated()])
