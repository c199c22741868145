"""Edges and genes as rows, in sorted pages."""

from typing import Any, Literal

import numpy as np
from pydantic import Field

from regloom.analysis.filtering import (
    MAX_PAGE,
    EdgeFilter,
    Name,
    SortedFilter,
    selected_unless_given,
    sorted_page,
    sorted_rows,
)
from regloom.analysis.graph import AnalysedEdges, Gene, Graph
from regloom.analysis.indexed import IndexedNetwork, Support, plain
from regloom.analysis.regulators import Regulator, rank_regulators
from regloom.core.arrays import Ints
from regloom.core.network import GENE_COLUMNS
from regloom.core.record import Model
from regloom.server.paging import Page


class Edge(Model):
    rank: int
    """1 is the best of the whole ranking. It also identifies the edge."""
    regulator: str
    target: str
    regulator_label: str
    target_label: str
    score: float
    sign: Literal[1, -1] | None
    directed: bool
    selected: bool
    p_value: float | None
    q_value: float | None
    stability: float | None = None
    complex: str | None = None
    """The complex as whose member the regulator acts."""
    rival: str | None = None
    """A gene through which, by the method, the link may run instead."""
    support: Support | None = None
    """What the data say of a known edge."""
    ranks: dict[str, int | None]
    """Each member method's rank."""
    flags: dict[str, bool]
    """The method's own true-or-false columns."""
    values: dict[str, float | None]
    """The method's other numeric columns."""


class PageQuery(EdgeFilter):
    offset: int = Field(default=0, ge=0, le=10**9)
    limit: int = Field(default=100, ge=1, le=MAX_PAGE)

    @property
    def page(self) -> slice:
        return slice(self.offset, self.offset + self.limit)


class EdgeQuery(PageQuery, SortedFilter):
    pass


class GeneQuery(PageQuery):
    sort: Literal["label", "degree", "out_degree", "in_degree", "is_regulator"] = "degree"
    descending: bool = True
    search: Name = ""
    """Part of an id, symbol or alias."""
    unconnected: bool = False
    """Also list the genes that have no edge under the filter."""


class RegulatorPage(Page[Regulator]):
    scope: AnalysedEdges


def edge_rows(indexed: IndexedNetwork, rows: Ints) -> list[Edge]:
    table, extra = _readable_columns(indexed, rows), indexed.network.edges.extra
    # An uploaded table may mean something else by `support`.
    own = [name for name in table if name in Edge.model_fields and (name != "support" or indexed.support)]
    flags = [name for name in extra if name in indexed.flags]
    values = [name for name in extra if name not in own + flags and not name.startswith("rank_")]
    return [
        Edge(
            **{name: table[name][row] for name in own},
            ranks={method: table[f"rank_{method}"][row] for method in indexed.ranks},
            flags={name: table[name][row] for name in flags},
            values={name: table[name][row] for name in values},
        )
        for row in range(len(rows))
    ]


def _readable_columns(indexed: IndexedNetwork, rows: Ints) -> dict[str, list[Any]]:
    """The rows' columns, with names and words in place of the numbers that stand for them."""
    network = indexed.network
    table = {name: plain(column) for name, column in network.edges.take(rows).columns.items()}
    # The None at the end is what the index -1 picks.
    complexes = (*(found.name for found in network.record.complexes), None)
    table |= {
        "rank": (rows + 1).tolist(),
        "regulator_label": [network.labels[gene] for gene in table["regulator"]],
        "target_label": [network.labels[gene] for gene in table["target"]],
        "sign": [sign or None for sign in table["sign"]],
        "complex": [complexes[index] for index in table.get("complex", [-1] * len(rows))],
    }
    for name in table.keys() & GENE_COLUMNS:
        table[name] = [network.genes[gene] if gene >= 0 else None for gene in table[name]]
    if indexed.support:
        table["support"] = [next((word for word, has in indexed.support.items() if has[row]), None) for row in rows]
    return table


def edge_page(indexed: IndexedNetwork, query: EdgeQuery) -> Page[Edge]:
    rows, total = sorted_rows(indexed, query, query.page)
    return Page(items=edge_rows(indexed, rows), total=total, offset=query.offset, limit=query.limit)


def gene_page(indexed: IndexedNetwork, query: GeneQuery) -> Page[Gene]:
    graph = Graph(indexed, query)
    listed = (graph.degree > 0) | query.unconnected
    if text := query.search.strip().lower():
        listed &= [text in names for names in indexed.spellings]
    genes = np.flatnonzero(listed)
    keys = {"label": indexed.label_order, "is_regulator": indexed.is_regulator}.get(query.sort)
    keys = getattr(graph, query.sort) if keys is None else keys
    items = graph.with_degrees(genes[sorted_page(keys[genes], query.page, query.descending)])
    return Page(items=items, total=len(genes), offset=query.offset, limit=query.limit)


def regulator_page(indexed: IndexedNetwork, query: PageQuery) -> RegulatorPage:
    graph = Graph(indexed, selected_unless_given(indexed, query))
    items = rank_regulators(graph, query.page)
    total = len(graph.ranked_regulators)
    return RegulatorPage(scope=graph.scope, items=items, total=total, offset=query.offset, limit=query.limit)
