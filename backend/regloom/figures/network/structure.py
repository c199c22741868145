"""How a network's edges are shared among its genes."""

from typing import Literal

import pandas as pd

from regloom.analysis.filtering import EdgeFilter
from regloom.analysis.graph import Graph
from regloom.analysis.indexed import IndexedNetwork
from regloom.analysis.regulators import DegreeCount, rank_regulators
from regloom.figures.choice import Choice, Plot
from regloom.figures.figure import Figure
from regloom.figures.marks import ROW, amount, keyed, layer, palette, present, row_names, ticks
from regloom.figures.style import ACCENT


def regulators(network: IndexedNetwork, choice: Choice) -> Figure | None:
    """A bar for each of the regulators with most selected edges."""
    leading = rank_regulators(Graph(network, EdgeFilter(selected=True)), slice(choice.count or 20))
    if not leading:
        return None
    table = pd.DataFrame(
        {"regulator": [one.label for one in leading], "edges": [one.targets + one.partners for one in leading]}
    )
    rows = table.assign(label=table["regulator"], row=range(len(table)))
    across = amount("edges", "Selected edges", ticks(choice.width) | {"tickMinStep": 1}, zero=True, padding=0)
    layers = [*row_names(rows, choice.width), layer(rows, "bar", {"size": 13, "color": ACCENT}, x=across, y=ROW)]
    return Figure("The regulators with most selected edges", "", layers, choice.width, 20 * len(rows), table)


class DegreePlot(Plot):
    """The counts that `/degrees` gave."""

    figure: Literal["degrees"]
    total: list[DegreeCount]
    outgoing: list[DegreeCount]
    incoming: list[DegreeCount]

    def draw(self) -> Figure | None:
        series = {"All edges": self.total, "Targets of a gene": self.outgoing, "Regulators of a gene": self.incoming}
        counts = [
            (name, one.degree, one.genes) for name, rows in series.items() for one in rows if one.degree > 0 < one.genes
        ]
        if not counts:
            return None
        table = pd.DataFrame(counts, columns=["counted", "edges", "genes"])
        points = layer(
            table.assign(tip=[f"{name}: {genes:,} with {edges:,}" for name, edges, genes in counts]),
            "circle",
            {"size": 40, "opacity": 0.8},
            x=amount("edges", "Edges of a gene", ticks(self.width), type="log"),
            y=amount("genes", "Genes", type="log"),
            color=keyed("counted", present(palette(series), table["counted"]), self.width),
        )
        return Figure("Degree distribution", "", [points], self.width, 200, table)
