"""Every figure, by the names that the browser, the report and Python ask for."""

from collections.abc import Callable
from typing import Annotated

from pydantic import Field

from regloom.analysis.indexed import IndexedNetwork
from regloom.figures import preview
from regloom.figures.activity import genes, ranking, samples, timing
from regloom.figures.activity.results import ActivityResults
from regloom.figures.choice import Choice
from regloom.figures.figure import Figure
from regloom.figures.network import expression, predictions, structure

OF_ACTIVITY: dict[str, Callable[[ActivityResults, Choice], Figure | None]] = {
    "bars": ranking.bars,
    "dot_plot": ranking.dot_plot,
    "by_group": samples.by_group,
    "heat_map": samples.heat_map,
    "volcano": genes.target_volcano,
    "genes": genes.gene_volcano,
    "events": timing.events,
    "curves": timing.curves,
    "regulator_curves": timing.regulator_curves,
}
"""Each gives None where the run has nothing for it to draw."""

OF_NETWORK: dict[str, Callable[[IndexedNetwork, Choice], Figure | None]] = {
    "regulators": structure.regulators,
    "edge": expression.edge,
    "expression": expression.levels,
    "expression_over_time": expression.over_time,
    "expression_heat_map": expression.heat_map,
}

AnyPlot = Annotated[
    preview.ComponentsPlot
    | preview.HistogramPlot
    | preview.SpreadsPlot
    | structure.DegreePlot
    | predictions.AccuracyPlot
    | predictions.ResponsePlot,
    Field(discriminator="figure"),
]
"""Figures of answers that are not stored, whose numbers come with the request."""
