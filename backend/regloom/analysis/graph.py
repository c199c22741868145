"""Filtered edges as a graph: who links to whom, and how often."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal, Self

import numpy as np
from scipy import sparse

from regloom.analysis.filtering import EdgeFilter, describe, matching_rows
from regloom.analysis.indexed import GeneName, IndexedNetwork
from regloom.core.arrays import Ints, ParallelArrays, ordered_keys
from regloom.core.record import Model

Direction = Literal["both", "targets", "regulators"]


class AnalysedEdges(Model):
    """The network that a result was computed on."""

    description: str
    edges: int
    genes: int
    """Those with at least one edge."""


class Gene(GeneName):
    """Degrees are in the filtered network. Only `degree` counts undirected edges."""

    is_regulator: bool
    degree: int
    out_degree: int
    in_degree: int


@dataclass(frozen=True)
class Arcs(ParallelArrays):
    """Steps from one gene to another, each along the edge in `row`."""

    start: Ints
    end: Ints
    row: Ints

    def best_of_each(self, count: int) -> Self:
        """Each gene's strongest arcs, grouped by gene."""
        ordered = self.take(np.argsort(ordered_keys(self.start, self.row)))
        first = np.searchsorted(ordered.start, ordered.start)
        return ordered.take(np.arange(len(first)) - first < count)

    def matrix(self, n_genes: int) -> sparse.csr_array:
        """1 where there is a step, however many edges make it."""
        steps = sparse.csr_array((np.ones(len(self.row)), (self.start, self.end)), shape=(n_genes, n_genes))
        steps.data[:] = 1
        return steps


class Graph:
    """The edges that pass a filter. `rows` are their places in the ranking, and degrees have shape (n_genes,)."""

    def __init__(self, indexed: IndexedNetwork, where: EdgeFilter) -> None:
        edges = indexed.network.edges
        self.indexed, self.where = indexed, where
        self.rows = matching_rows(indexed, where)
        # A cut-off keeps the head of the ranking, which needs no copy.
        is_head = len(self.rows) > 0 and self.rows[-1] == len(self.rows) - 1
        kept = slice(len(self.rows)) if is_head else self.rows
        self.regulator, self.target, self.directed = edges.regulator[kept], edges.target[kept], edges.directed[kept]

    @cached_property
    def out_degree(self) -> Ints:
        """Like `in_degree`, it counts directed edges only."""
        return self._count(self.regulator[self.directed])

    @cached_property
    def in_degree(self) -> Ints:
        return self._count(self.target[self.directed])

    @cached_property
    def degree(self) -> Ints:
        return self._count(self.regulator) + self._count(self.target)

    @cached_property
    def scope(self) -> AnalysedEdges:
        return AnalysedEdges(
            description=describe(self.where), edges=len(self.rows), genes=np.count_nonzero(self.degree)
        )

    @cached_property
    def ranked_regulators(self) -> Ints:
        """Regulators by how many genes they may act on: their targets and their partners of unknown direction."""
        reach = np.where(self.indexed.is_regulator, self.degree - self.in_degree, 0)
        best_row = np.full(self.indexed.n_genes, len(self.indexed.network.edges))
        np.minimum.at(best_row, self.regulator, self.rows)
        return np.lexsort((best_row, -reach))[: np.count_nonzero(reach)]

    def arcs(self, direction: Direction, genes: Ints | None = None) -> Arcs:
        """The steps that leave these genes, or any gene. An undirected edge can be walked either way."""
        forward = np.ones_like(self.directed) if direction != "regulators" else ~self.directed
        backward = np.ones_like(self.directed) if direction != "targets" else ~self.directed
        if genes is not None:
            listed = self.indexed.among(genes)
            forward, backward = forward & listed.take(self.regulator), backward & listed.take(self.target)
        return Arcs(
            np.concatenate([self.regulator[forward], self.target[backward]]),
            np.concatenate([self.target[forward], self.regulator[backward]]),
            np.concatenate([self.rows[forward], self.rows[backward]]),
        )

    def with_degrees(self, genes: Ints) -> list[Gene]:
        # Counting only these genes' edges is several times quicker than counting all.
        listed = self.indexed.among(genes)
        leaving, entering = (np.flatnonzero(listed.take(end)) for end in (self.regulator, self.target))
        starts, ends = self.regulator[leaving], self.target[entering]
        degree = self._count(starts) + self._count(ends)
        out_degree, in_degree = self._count(starts[self.directed[leaving]]), self._count(ends[self.directed[entering]])
        return [
            Gene(
                id=self.indexed.network.genes[gene],
                label=self.indexed.network.labels[gene],
                is_regulator=bool(self.indexed.is_regulator[gene]),
                degree=int(degree[gene]),
                out_degree=int(out_degree[gene]),
                in_degree=int(in_degree[gene]),
            )
            for gene in genes.tolist()
        ]

    def rows_among(self, genes: Ints) -> Ints:
        """The edges with both ends among these genes."""
        listed = self.indexed.among(genes)
        return self.rows[listed.take(self.regulator) & listed.take(self.target)]

    def _count(self, genes: Ints) -> Ints:
        return np.bincount(genes, minlength=self.indexed.n_genes)
