"""The part of a network that is exported, as tables of genes and edges."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from regloom.core.arrays import Ints
from regloom.core.context import blocks
from regloom.core.network import Network

Positions = Mapping[int, tuple[float, float]]
"""Where genes are drawn, by gene index."""

BLOCK_ROWS = 20_000
_INTERACTIONS = np.array(["associates", "represses", "regulates", "activates"], dtype=object)


@dataclass(frozen=True)
class Excerpt:
    network: Network
    rows: Ints
    positions: Positions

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
        return table[present]

    @cached_property
    def header(self) -> pd.DataFrame:
        """The edge table without its rows."""
        return self.network.to_frame(slice(0))

    def row_blocks(self) -> Iterator[Ints]:
        return (self.rows[block] for block in blocks(len(self.rows), BLOCK_ROWS))

    def attributes(self, rows: Ints) -> pd.DataFrame:
        """The edge table with one word for direction and sign, on which graph viewers base an edge's style.

        Cytoscape keeps the column name `selected` for what the mouse has picked, so ours is `is_selected`.
        """
        edges = self.network.edges
        word = _INTERACTIONS[np.where(edges.directed[rows], edges.sign[rows] + 2, 0)]
        return self.network.to_frame(rows).rename(columns={"selected": "is_selected"}).assign(interaction=word)
