"""Whether the samples are sound: their depth, and how alike they are. A dry run and a stored run both show these."""

from typing import Literal

import numpy as np
import pandas as pd
from pydantic import Field

from regloom.core.record import Model
from regloom.figures.activity.results import ActivityResults
from regloom.figures.choice import Choice, Plot, Text
from regloom.figures.components import ComponentsPlot, PlacedSample
from regloom.figures.figure import Figure, Spec
from regloom.figures.heat import heat_layers
from regloom.figures.levels import colouring, in_order
from regloom.figures.marks import amount, layer, limit_for, shaded
from regloom.figures.style import ACCENT, FLAGGED
from regloom.io.text.headings import numbered

Measure = Literal["depth", "genes_detected"]
_MEASURES = {
    "depth": ("Depth of each sample", "Depth (total count)"),
    "genes_detected": ("Genes detected in each sample", "Genes detected"),
}
_NARROWEST_NAMED = 9
"""Pixels that a sample's bar or row needs for its name to be read."""
_MOST_CORRELATED = 100


class MeasuredSample(Model):
    name: Text
    group: Text
    value: float
    flags: Text


class LibrariesPlot(Plot):
    figure: Measure
    samples: list[MeasuredSample] = Field(min_length=1)
    order: list[Text] = Field(default_factory=list)
    """Of the groups. By default, by size or name."""

    def draw(self) -> Figure:
        title, axis = _MEASURES[self.figure]
        table = pd.DataFrame([dict(one) for one in self.samples])
        rows = table.assign(name=numbered(table["name"].tolist()))
        colour: Spec = {"value": ACCENT}
        if (table["group"] != "").any():
            rows["colour"], colour = colouring(table["group"], "", self.width, self.order)
            rank = {name: at for at, name in enumerate(colour["scale"].get("domain", ()))}
            rows = rows.sort_values("colour", key=lambda groups: groups.map(rank), kind="stable")
        rows["tip"] = [f"{one['name']}: {one['value']:,.0f} {one['flags']}" for one in rows.to_dict("records")]
        is_named = (self.width - 60) / len(rows) >= _NARROWEST_NAMED
        names = {
            "title": None,
            "labelAngle": -90,
            "labelFontSize": 10,
            "labelLimit": limit_for(rows["name"], 120, 10),
            "ticks": False,
            "labelPadding": 4,
        }
        across = {
            "field": "name",
            "type": "nominal",
            "scale": {"domain": rows["name"].tolist(), "paddingInner": 0.2},
            "axis": names if is_named else {"title": "Samples, by group", "labels": False, "ticks": False},
        }
        up = amount("value", axis, {"format": "~s", "tickCount": 4}, zero=True, padding=0, nice=True)
        flagged = rows[rows["flags"] != ""]
        layers = [
            layer(rows, "bar", x=across, y=up, color=colour),
            layer(
                flagged,
                "point",
                {"shape": "triangle-down", "filled": True, "color": FLAGGED, "yOffset": -7, "size": 60, "opacity": 1},
                x=across,
                y=amount("value"),
            ),
        ]
        table = table.rename(columns={"name": "sample", "value": self.figure})
        return Figure(title, "Triangles mark the flagged samples." * bool(len(flagged)), layers, self.width, 100, table)


class CorrelationsPlot(Plot):
    figure: Literal["correlations"]
    samples: list[Text] = Field(min_length=1, max_length=_MOST_CORRELATED)
    correlations: list[float]
    """Row after row."""
    groups: list[Text] = Field(default_factory=list)
    """Of each sample, to show where there is no room for names."""

    def draw(self) -> Figure | None:
        count = len(self.samples)
        if len(self.correlations) != count**2:
            return None
        values = np.reshape(self.correlations, (count, count))
        table = pd.DataFrame(values, columns=numbered(["sample", *self.samples])[1:])
        table.insert(0, "sample", self.samples)
        # A sample's correlation of 1 with itself would take up most of the colours.
        apart = np.where(np.eye(count, dtype=bool), np.nan, values)
        step = int(np.clip((self.width - 120) / count, 4, 24))
        rows = pd.DataFrame({"label": self.samples if step >= _NARROWEST_NAMED else [""] * count})
        groups = self.groups if step < _NARROWEST_NAMED and len(self.groups) == count and any(self.groups) else None
        layers = heat_layers(apart, rows, self.samples, groups, shaded("value", "Correlation"), self.width, step, step)
        caption = "The darker a square, the more alike its two samples. They are in the order of their groups."
        return Figure(
            "Correlations between the samples",
            caption,
            layers,
            self.width,
            step * count,
            table,
            {"color": "independent"},
        )


def _checked(run: ActivityResults) -> tuple[pd.DataFrame, list[str]]:
    """The samples' rows and the order of their groups, which are named and coloured as in the run's other figures."""
    rows, conditions = run.rows("quality"), run.conditions
    if conditions is None:
        return rows, []
    by_sample = dict(zip(run.network.tables["samples"]["sample"], conditions, strict=True))
    return rows.assign(group=rows["sample"].map(by_sample).fillna(rows["group"])), list(conditions.categories)


def components(run: ActivityResults, choice: Choice) -> Figure | None:
    if not run.has("quality") or len(run.network.tables["quality_components"]) < 2:
        return None
    rows, order = _checked(run)
    samples = [
        PlacedSample.model_construct(
            name=one["sample"], x=one["PC1"], y=one["PC2"], group=one["group"], flagged=bool(one["flags"])
        )
        for one in rows.dropna(subset=["PC1", "PC2"]).to_dict("records")
    ]
    first, second = run.rows("quality_components")["variance_explained"][:2]
    plot = ComponentsPlot.model_construct(
        figure="components", samples=samples, shares=(first, second), column="", order=order, width=choice.width
    )
    return plot.draw() if samples else None


def libraries(measure: Measure, run: ActivityResults, choice: Choice) -> Figure | None:
    if not run.has("quality"):
        return None
    rows, order = _checked(run)
    samples = [
        MeasuredSample.model_construct(name=one["sample"], group=one["group"], value=one[measure], flags=one["flags"])
        for one in rows.dropna(subset=measure).to_dict("records")
    ]
    plot = LibrariesPlot.model_construct(figure=measure, samples=samples, order=order, width=choice.width)
    return plot.draw() if samples else None


def correlations(run: ActivityResults, choice: Choice) -> Figure | None:
    if not run.has("sample_correlations"):
        return None
    (rows, order), pairs = _checked(run), run.rows("sample_correlations")
    matrix = pairs.pivot_table("correlation", "sample", "other", dropna=False)
    rows = rows[rows["sample"].isin(matrix.index)]
    rows = rows.iloc[
        pd.Index(in_order(rows["group"], order)).get_indexer(pd.Index(rows["group"])).argsort(kind="stable")
    ]
    samples = rows["sample"].tolist()
    values = matrix.loc[samples, samples].to_numpy().ravel().tolist()
    return CorrelationsPlot.model_construct(
        figure="correlations", samples=samples, correlations=values, groups=rows["group"].tolist(), width=choice.width
    ).draw()
