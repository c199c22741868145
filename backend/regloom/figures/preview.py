"""The values as they will be analysed."""

from typing import Literal

import pandas as pd
from pydantic import Field

from regloom.core.record import Model
from regloom.figures.choice import Plot, Text
from regloom.figures.figure import Figure
from regloom.figures.marks import amount, layer
from regloom.figures.points import histogram_layers
from regloom.figures.style import ACCENT, FLAGGED
from regloom.prepare.overview import ValueHistogram

_HEIGHT = 190


class HistogramPlot(Plot):
    figure: Literal["values_as_read", "prepared_values"]
    histogram: ValueHistogram

    def draw(self) -> Figure | None:
        edges, axis = self.histogram.edges, "Value as read" if self.figure == "values_as_read" else "Prepared value"
        bins = zip(edges, edges[1:], (100 * share for share in self.histogram.shares), strict=False)
        table = pd.DataFrame(bins, columns=["from", "to", "percent"])
        layers = histogram_layers(table, (axis, "% of values"), self.width)
        return Figure(f"Histogram: {axis}", "", layers, self.width, _HEIGHT, table) if len(table) else None


class SampleSpread(Model):
    name: Text
    percentiles: tuple[float, float, float, float, float]
    """The 5th, 25th, 50th, 75th and 95th."""
    flagged: bool


class SpreadsPlot(Plot):
    figure: Literal["spreads"]
    samples: list[SampleSpread] = Field(min_length=1)

    def draw(self) -> Figure:
        least, low, median, high, most = (f"percentile_{share}" for share in (5, 25, 50, 75, 95))
        table = pd.DataFrame(
            [(one.name, *one.percentiles, one.flagged) for one in self.samples],
            columns=["sample", least, low, median, high, most, "flagged"],
        )
        rows = table.assign(place=range(1, len(table) + 1), tip=table["sample"])
        thick = min(14, max(0.5, 0.6 * (self.width - 60) / len(rows)))
        shared = {
            "x": amount("place", "Sample, in order of name", {"tickMinStep": 1}, padding=14),
            "color": {
                "field": "flagged",
                "scale": {"domain": [False, True], "range": [ACCENT, FLAGGED]},
                "legend": None,
            },
        }
        whisker = {"strokeWidth": min(1, thick), "opacity": 0.35}
        layers = [
            layer(rows, "rule", whisker, y=amount(least, "Prepared value"), y2={"field": most}, **shared),
            layer(rows, "rule", {"strokeWidth": thick, "opacity": 0.45}, y=amount(low), y2={"field": high}, **shared),
            layer(rows, "rect", {"width": thick, "height": 2}, y=amount(median), **shared),
        ]
        caption = "A box holds the middle half of a sample's values, and its line the middle 90%."
        return Figure("The spread of each sample's prepared values", caption, layers, self.width, _HEIGHT, table)
