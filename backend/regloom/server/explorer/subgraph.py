"""A subnetwork or the paths between two genes, as the explorer draws them."""

from itertools import islice

import numpy as np
import pandas as pd
from pydantic import Field

from regloom.analysis.filtering import EdgeFilter, Name
from regloom.analysis.graph import Gene, Graph
from regloom.analysis.indexed import IndexedNetwork
from regloom.analysis.subnetwork import Subnetwork, shortest_paths
from regloom.core.record import Complex, Model, Notice
from regloom.server.explorer.listing import Edge, edge_rows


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


def drawn(part: Subnetwork) -> Subgraph:
    edges = edge_rows(part.graph.indexed, part.rows)
    acting = {edge.complex for edge in edges}
    return Subgraph(
        genes=part.graph.with_degrees(part.genes),
        edges=edges,
        complexes=[found for found in part.graph.indexed.network.record.complexes if found.name in acting],
        total_edges=part.total_edges,
        omitted_genes=part.omitted_genes,
        notices=part.notices,
    )


def paths(indexed: IndexedNetwork, query: PathQuery) -> Paths:
    graph, ids, notices = Graph(indexed, query), indexed.network.genes, []
    source, target = indexed.gene(query.source), indexed.gene(query.target)
    found = list(islice(shortest_paths(graph, source, target, directed=query.directed), query.limit + 1))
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
        subgraph=drawn(Subnetwork(graph, genes, rows, len(rows))),
        notices=notices,
    )
