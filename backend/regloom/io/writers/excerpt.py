"""The part of a network that is exported, as tables of genes and edges."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from regloom.core.arrays import Ints
from regloom.core.context import blocks
from regloom.core.network import Network
from regloom.core.regulons import INTERACTIONS

Positions = Mapping[int, tuple[float, float]]
"""Where genes are drawn, by gene index."""

BLOCK_ROWS = 20_000
"""Edges that are written at a time, so that a download starts at once."""
_RESERVED = ("name", "label", "is_regulator", "x", "y", "id", "value", "symbol", "selected", "parent")
_INTERACTIONS = np.array(INTERACTIONS, dtype=object)


@dataclass(frozen=True)
class Excerpt:
    network: Network
    rows: Ints
    positions: Positions
    gene_values: pd.DataFrame | None = None
    """The user's own columns, such as fold changes, indexed like `genes`."""

    @cached_property
    def own_columns(self) -> pd.DataFrame:
        """A row for every gene. A column is renamed where a format has its own use for the name."""
        table = pd.DataFrame() if self.gene_values is None else self.gene_values
        return table.rename(columns={name: f"own_{name}" for name in _RESERVED}).reindex(range(len(self.network.genes)))

    @cached_property
    def genes(self) -> pd.DataFrame:
        """The genes that have an edge or a position, indexed by their place in the network."""
        network = self.network
        present = np.zeros(len(network.genes), dtype=bool)
        present[network.edges.regulator[self.rows]] = present[network.edges.target[self.rows]] = True
        present[list(self.positions)] = True
        table = pd.DataFrame({"name": network.genes, "label": network.labels}, dtype=object)
        table["is_regulator"] = table.index.isin(network.regulators)
        if self.positions:
            table = table.join(pd.DataFrame.from_dict(dict(self.positions), "index", float, ["x", "y"]))
        return table.join(self.own_columns)[present]

    @cached_property
    def header(self) -> pd.DataFrame:
        """The edge table without its rows."""
        return self.network.to_frame(slice(0))

    def with_gene_values(self, rows: Ints) -> pd.DataFrame:
        """The edge table with the user's own columns for both ends, for a format that has no table of genes."""
        table, edges = self.network.to_frame(rows), self.network.edges
        for name, column in self.own_columns.items():
            table[f"regulator_{name}"] = column.to_numpy()[edges.regulator[rows]]
            table[f"target_{name}"] = column.to_numpy()[edges.target[rows]]
        return table

    def row_blocks(self) -> Iterator[Ints]:
        return (self.rows[block] for block in blocks(len(self.rows), BLOCK_ROWS))

    def attributes(self, rows: Ints) -> pd.DataFrame:
        """The edge table with one word for direction and sign, on which graph viewers base an edge's style.

        Cytoscape keeps the column name `selected` for what the mouse has picked, so ours is `is_selected`.
        """
        edges = self.network.edges
        word = _INTERACTIONS[np.where(edges.directed[rows], edges.sign[rows] + 2, 0)]
        return self.network.to_frame(rows).rename(columns={"selected": "is_selected"}).assign(interaction=word)
