"""The other figures, by name. An activity run's are in `activity/catalogue.py`, so that its report loads only those."""

from collections.abc import Callable
from typing import Annotated

from pydantic import Field

from regloom.analysis.indexed import IndexedNetwork
from regloom.figures import components, preview
from regloom.figures.activity import quality
from regloom.figures.choice import Choice
from regloom.figures.figure import Figure
from regloom.figures.network import expression, predictions, structure

OF_NETWORK: dict[str, Callable[[IndexedNetwork, Choice], Figure | None]] = {
    "regulators": structure.regulators,
    "edge": expression.edge,
    "expression": expression.levels,
    "expression_over_time": expression.over_time,
    "expression_heat_map": expression.heat_map,
}

AnyPlot = Annotated[
    components.ComponentsPlot
    | preview.HistogramPlot
    | preview.SpreadsPlot
    | quality.LibrariesPlot
    | quality.CorrelationsPlot
    | structure.DegreePlot
    | predictions.AccuracyPlot
    | predictions.ResponsePlot,
    Field(discriminator="figure"),
]
"""Figures of answers that are not stored, whose numbers come with the request."""
