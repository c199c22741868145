"""Samples on their first two principal components."""

from typing import Literal

import pandas as pd
from pydantic import Field

from regloom.core.record import Model
from regloom.figures.choice import Plot, Text
from regloom.figures.figure import Figure
from regloom.figures.levels import colouring
from regloom.figures.marks import point_names
from regloom.figures.points import scatter_layers

_ALL_NAMED = 12
"""With no more samples than this, each is named."""


class PlacedSample(Model):
    name: Text
    x: float
    y: float
    group: Text
    flagged: bool


class ComponentsPlot(Plot):
    figure: Literal["components"]
    samples: list[PlacedSample] = Field(min_length=1)
    shares: tuple[float, float]
    """Of the variance."""
    column: Text
    """What the groups are."""
    order: list[Text] = Field(default_factory=list)
    """Of the groups. By default, by size or name."""

    def draw(self) -> Figure:
        table = pd.DataFrame([dict(one) for one in self.samples])
        points, colour = table.assign(ringed=table["flagged"], label=table["name"]), None
        if (table["group"] != "").any():
            points["colour"], colour = colouring(table["group"], self.column, self.width, self.order)
        titles = f"PC 1 ({self.shares[0]:.0%} of the variance)", f"PC 2 ({self.shares[1]:.0%})"
        height = min(max(int(0.55 * self.width), 180), 300)
        named = points.sort_values("flagged", ascending=False, kind="stable")
        named = named if len(named) <= _ALL_NAMED else named[named["flagged"]].head(_ALL_NAMED)
        return Figure(
            "Samples on their first two principal components",
            "Samples that are alike lie close together." + " Rings mark the flagged ones." * any(table["flagged"]),
            [
                *scatter_layers(points, titles, colour, self.width),
                *point_names(named, points, self.width - 80, height),
            ],
            self.width,
            height,
            table.rename(columns={"name": "sample", "x": "PC1", "y": "PC2"}),
        )
