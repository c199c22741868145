"""Values in groups: a point for each or, for many, a box."""

from collections.abc import Callable, Mapping
from typing import Any

import pandas as pd

from regloom.core.arrays import Ints
from regloom.figures.figure import Figure, Spec
from regloom.figures.marks import ROW, amount, keyed, layer, row_names, scattered, short, ticks
from regloom.figures.style import INK

_MOST_POINTS = 300
_PERCENTILES = (5, 25, 50, 75, 95)


def strips(
    samples: pd.DataFrame,
    names: Callable[[Ints], Any],
    colours: Mapping[str, str],
    *,
    title: str,
    axis: str,
    unit: str,
    width: int,
) -> Figure | None:
    """`samples` has the columns `group` and a measure. `names` names them by their index, if they are few."""
    if not len(samples):
        return None
    drawn = set(samples["group"].unique())
    rows = pd.DataFrame({"label": [name for name in colours if name in drawn]})
    rows["row"] = range(len(rows))
    step = 16 if len(rows) > 12 else 22 if len(rows) > 4 else 32
    colour = keyed("group", colours, width, legend=False)
    across = amount("value", axis, ticks(width) | {"grid": True})
    if len(samples) <= _MOST_POINTS:
        table = samples.astype({"group": str})
        table.insert(0, "sample", names(samples.index.to_numpy()))
        caption, marks = (
            f"A point is a {unit}, and the line is the group's mean.",
            _points(table, rows, across, colour, step),
        )
    else:
        values = samples.groupby("group", observed=True)[samples.columns[1]]
        summary = {f"percentile_{share}": values.quantile(share / 100) for share in _PERCENTILES}
        table = (
            pd.DataFrame({"n": values.size(), "mean": values.mean(), **summary}).reset_index().astype({"group": str})
        )
        caption = f"A box holds the middle half of the {unit}s, around their median, and its line the middle 90%."
        marks = _boxes(table, rows, across, colour, step)
    return Figure(title, caption, [*row_names(rows, width, limit=width // 2), *marks], width, step * len(rows), table)


def _points(table: pd.DataFrame, rows: pd.DataFrame, across: Spec, colour: Spec, step: int) -> list[Spec]:
    points = table.set_axis(["sample", "group", "value"], axis=1).merge(rows, left_on="group", right_on="label")
    points = points.sort_values(["row", "value"])
    points["offset"] = scattered(len(points))
    points["tip"] = [f"{name}: {short(value)}" for name, value in zip(points["sample"], points["value"], strict=True)]
    offset = {"field": "offset", "type": "quantitative", "scale": {"domain": [-1, 1]}}
    means = points.groupby("row", as_index=False)[["value"]].mean()
    style = {"size": 55 if len(points) <= 20 * len(rows) else 22, "opacity": 0.8}
    return [
        layer(points, "circle", style, x=across, y=ROW, yOffset=offset, color=colour),
        layer(
            means, "tick", {"color": INK, "thickness": 1.6, "size": 0.66 * step, "opacity": 1}, x=amount("value"), y=ROW
        ),
    ]


def _boxes(table: pd.DataFrame, rows: pd.DataFrame, across: Spec, colour: Spec, step: int) -> list[Spec]:
    boxes = table.merge(rows, left_on="group", right_on="label")
    boxes["tip"] = [
        f"{name}: median {short(median)}, of {count:,}"
        for name, median, count in zip(boxes["group"], boxes["percentile_50"], boxes["n"], strict=True)
    ]
    least, low, median, high, most = ({"field": f"percentile_{share}"} for share in _PERCENTILES)
    size = 0.62 * step
    return [
        layer(boxes, "rule", x=across | least, x2=most, y=ROW, color=colour),
        layer(boxes, "bar", {"size": size, "cornerRadius": 2}, x=amount("") | low, x2=high, y=ROW, color=colour),
        layer(
            boxes,
            "tick",
            {"color": "white", "thickness": 1.6, "size": size, "opacity": 1},
            x=amount("") | median,
            y=ROW,
        ),
    ]
