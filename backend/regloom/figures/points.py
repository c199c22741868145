"""The layers of scatter plots and histograms."""

import pandas as pd

from regloom.figures.figure import Spec
from regloom.figures.marks import amount, dots, layer, ticks
from regloom.figures.style import ACCENT, FLAGGED


def scatter_layers(points: pd.DataFrame, titles: tuple[str, str], colour: Spec | None, width: int) -> list[Spec]:
    """Each point has a `name`, an `x` and a `y`. It may have a `colour`, and be `ringed`."""
    points = points.dropna(subset=["x", "y"])
    is_named = colour is not None and colour["type"] == "nominal"
    points = points.assign(tip=points["name"] + ": " + points["colour"] if is_named else points["name"])
    across, up = amount("x", titles[0], ticks(width), padding=12), amount("y", titles[1], padding=12)
    ringed = points[points["ringed"]] if "ringed" in points else points[:0]
    ring = {"size": 170, "color": FLAGGED, "strokeWidth": 1.2, "opacity": 1}
    return [
        layer(points, "circle", dots(len(points)), x=across, y=up, color=colour or {"value": ACCENT}),
        layer(ringed, "point", ring, x=amount("x"), y=amount("y")),
    ]


def histogram_layers(bins: pd.DataFrame, titles: tuple[str, str], width: int) -> list[Spec]:
    """The three columns are each bin's two ends and its height."""
    bars = bins.set_axis(["start", "end", "height"], axis=1)
    across, up = amount("start", titles[0], ticks(width)), amount("height", titles[1], zero=True, padding=0, nice=True)
    style = {"color": ACCENT, "opacity": 0.8, "x2Offset": -0.7}
    return [layer(bars, "rect", style, x=across, x2={"field": "end"}, y=up, y2={"datum": 0})]
