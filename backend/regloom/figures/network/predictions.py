"""A network against what is known, and what its model predicts."""

from typing import Literal

import pandas as pd
from pydantic import Field

from regloom.analysis.evaluation import Curves
from regloom.core.record import Model
from regloom.figures.choice import Plot, Text
from regloom.figures.curves import curve_layers, time_title
from regloom.figures.figure import Figure
from regloom.figures.marks import amount, keyed, layer, palette, ticks
from regloom.figures.style import FLAGGED, INK, MUTED

_AXES = {
    "recall": "Recall: share of known edges found",
    "precision": "Precision: share of edges that are known",
    "false_positive_rate": "False positive rate",
}


class MethodCurves(Model):
    method: Text
    curves: Curves


class AccuracyPlot(Plot):
    """The curves that `/evaluation` gave."""

    figure: Literal["precision_recall", "roc"]
    methods: list[MethodCurves] = Field(min_length=1, max_length=50)
    """The whole, and then its members."""
    chance: float

    def draw(self) -> Figure:
        is_roc = self.figure == "roc"
        x, y = ("false_positive_rate", "recall") if is_roc else ("recall", "precision")
        steps = [
            (one.method, *point)
            for one in self.methods
            for point in zip(getattr(one.curves, x), getattr(one.curves, y), strict=False)
        ]
        table = pd.DataFrame(steps, columns=["method", x, y])
        chance = pd.DataFrame({"method": "Chance", x: [0, 1], y: [0, 1] if is_roc else self.chance})
        whole, *members = (one.method for one in self.methods)
        lines = table.assign(step=range(len(table)), tip=table["method"])
        channels = {
            "x": amount(x, _AXES[x], ticks(self.width), domain=[0, 1], clamp=True),
            "y": amount(y, "True positive rate" if is_roc else _AXES[y], domain=[0, 1], clamp=True),
            "color": keyed("method", {whole: INK} | palette(members) | {"Chance": MUTED}, self.width),
        }
        channels["color"]["legend"] |= {"symbolType": "stroke", "symbolStrokeWidth": 2.2}
        layers = [
            layer(chance, "line", {"strokeDash": [5, 4], "strokeWidth": 1.2}, **channels),
            layer(lines[lines["method"] != whole], "line", {"strokeWidth": 1.3}, order=amount("step"), **channels),
            layer(lines[lines["method"] == whole], "line", {"strokeWidth": 2.2}, order=amount("step"), **channels),
        ]
        return Figure("ROC curve" if is_roc else "Precision-recall curve", "", layers, self.width, 240, table)


class ResponsePlot(Plot):
    """One of the responses that `/what-if` gave."""

    figure: Literal["response"]
    held: Text
    gene: Text
    time_unit: Text
    times: list[float]
    unclamped: list[float]
    clamped: list[float]
    lower: list[float]
    upper: list[float]

    def draw(self) -> Figure | None:
        steps = zip(self.times, self.unclamped, self.clamped, self.lower, self.upper, strict=False)
        table = pd.DataFrame(steps, columns=["time", "left_alone", "held", "low", "high"], dtype=float)
        if not len(table):
            return None
        held, alone = f"{self.held} held", "Left alone"
        lines = pd.concat(
            [
                table[["time"]].assign(curve=alone, level=table["left_alone"]),
                table.assign(curve=held, level=table["held"]),
            ]
        )
        colour = keyed("curve", {held: FLAGGED, alone: MUTED}, self.width)
        layers = curve_layers(lines, lines[:0], colour, (time_title(self.time_unit), "Predicted level"), self.width)
        return Figure(f"Predicted response of {self.gene} to holding {self.held}", "", layers, self.width, 105, table)
