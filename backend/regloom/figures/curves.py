"""The layers of curves over time."""

import pandas as pd

from regloom.figures.figure import Spec
from regloom.figures.marks import amount, layer, short, ticks


def curve_layers(
    lines: pd.DataFrame, points: pd.DataFrame, colour: Spec, titles: tuple[str, str], width: int
) -> list[Spec]:
    """Both tables have `curve`, `time` and `level`. Lines get a band where they have `low` and `high`."""
    across, up = amount("time", titles[0], ticks(width)), amount("level", titles[1])
    bands = lines.reindex(columns=["curve", "time", "low", "high"]).dropna()
    tips = [
        f"{name} at {short(time)}: {short(level)}"
        for name, time, level in points[["curve", "time", "level"]].to_numpy()
    ]
    style = {"size": 30 if len(points) <= 150 else 14, "opacity": 0.85}
    return [
        layer(bands, "area", {"opacity": 0.14}, x=amount("time"), y=amount("low"), y2={"field": "high"}, color=colour),
        layer(lines, "line", {"strokeWidth": 1.8, "strokeJoin": "round"}, x=across, y=up, color=colour),
        layer(points.assign(tip=tips), "circle", style, x=amount("time"), y=amount("level"), color=colour),
    ]


def time_title(unit: str) -> str:
    return f"Time ({unit})" if unit else "Time"
