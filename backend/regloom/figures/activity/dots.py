"""Dot plots: regulators by contrast, or by cell type."""

import textwrap
from collections.abc import Sequence

import numpy as np
import pandas as pd

from regloom.figures.activity import words
from regloom.figures.activity.results import ActivityResults, best
from regloom.figures.choice import Choice
from regloom.figures.figure import Figure, Spec
from regloom.figures.marks import (
    ROW,
    bands,
    frame_width,
    layer,
    row_names,
    shaded,
    short,
)
from regloom.figures.style import GRID, INK, LETTER, LINE

MOST_DOT_ROWS = 400
DOT_ROW = 19
_NOT_SELECTED = 0.2
"""The area of a dot that is not selected, against one that is."""
_WIDEST_COLUMN, _MOST_HEADING_LINES = 130, 4


def is_by_contrast(run: ActivityResults) -> bool:
    return len(run.contrasts) > 1 and all(one["kind"] != "marker" for one in run.contrasts.values())


def dot_plot(run: ActivityResults, choice: Choice) -> Figure | None:
    """Regulators by contrast or, where cell types were compared with each other, by type."""
    by_contrast = is_by_contrast(run)
    if not by_contrast and not run.has("group_activity"):
        return None
    leaders = _leaders(run, run.drawn_contrasts, choice)
    names = list(leaders)[:MOST_DOT_ROWS] or list(run.sample_regulators)[: choice.count or 12]
    if not names:
        return None
    rows = pd.DataFrame({"label": names, "pick": names})
    which = (
        "Every selected regulator" if choice.all_selected else "The leading regulators" if leaders else "Regulators"
    ) + (f", up to {MOST_DOT_ROWS} of {len(leaders):,}." if len(leaders) > MOST_DOT_ROWS else ".")
    if not by_contrast:
        return _by_group(run, rows, which, choice.width)
    table = run.rows("activity", contrast=run.drawn_contrasts, regulator=names)
    layers = score_dots(table.assign(pick=table["regulator"]), rows, run, "Activity score", choice.width)
    caption = f"{which} {words.dot_colours(run)}"
    return Figure("Regulators by contrast", caption, layers, choice.width, DOT_ROW * len(rows), table)


def _leaders(run: ActivityResults, contrasts: Sequence[str], choice: Choice) -> dict[str, None]:
    """Each contrast's best regulators in turn, so that they fall along the diagonal."""
    leaders: dict[str, None] = {}
    for contrast in contrasts:
        if choice.all_selected:
            rows = run.ranked(contrast).query("selected")
        else:
            rows = best(run.findings(contrast), choice.count or (3 if len(contrasts) > 2 else 12))
            rows = rows[rows["selected"]] if any(one["selected"] for one in run.contrasts.values()) else rows
        leaders |= dict.fromkeys(rows["regulator"])
    return leaders


def score_dots(scores: pd.DataFrame, rows: pd.DataFrame, run: ActivityResults, title: str, width: int) -> list[Spec]:
    """A dot for each row's `pick` and each `contrast`, coloured by its `score` and large where it is `selected`."""
    tested = any(one["tested"] for one in run.contrasts.values())
    dots = scores.assign(
        column=scores["contrast"],
        shade=scores["score"],
        area=np.where(scores["selected"] | (not tested), 1, _NOT_SELECTED),
        tip=list(map(words.tip, scores["pick"] + " in " + scores["contrast"], scores["score"], scores["q_value"])),
    )
    key = {"values": [1, _NOT_SELECTED], "labelExpr": "datum.value < 1 ? 'Not selected' : 'Selected'", "title": None}
    reach = float(scores["score"].abs().max()) or 1
    shade = shaded("shade", title, reach)
    # On a straight scale, one very strong regulator would leave all the others white.
    shade["scale"] |= {"type": "sqrt", "domain": [-reach, -reach / 4, 0, reach / 4, reach]}
    return _dots(dots, rows, run.drawn_contrasts, shade, key if tested else None, width)


def _by_group(run: ActivityResults, rows: pd.DataFrame, which: str, width: int) -> Figure:
    table = run.rows("group_activity", regulator=rows["label"].tolist())
    table["share_active"] = _shares_above_average(run, table)
    means = table.groupby("regulator")["mean"]
    dots = table.assign(
        pick=table["regulator"],
        column=table["level"],
        shade=((table["mean"] - means.transform("mean")) / means.transform("std", ddof=0)).fillna(0),
        area=table["share_active"],
        tip=[
            f"{one['regulator']} in {one['level']}: mean {short(one['mean'])}, "
            f"above its average in {one['share_active']:.0%}"
            for one in table.to_dict("records")
        ],
    )
    key = {"values": [0.1, 0.5, 1], "format": ".0%", "title": f"{run.unit.capitalize()} above its average"}
    columns = list(dict.fromkeys(table["level"]))
    layers = _dots(dots, rows, columns, shaded("shade", "Mean activity, in SD across groups", 2), key, width)
    caption = (
        f"{which} Red is more active in the group than in the others. A larger dot means that more of the group's "
        f"{run.unit} are above the regulator's average over all {run.unit}."
    )
    title = f"Regulators by {run.group_column.replace('_', ' ')}"
    return Figure(title, caption, layers, width, DOT_ROW * len(rows), table)


def _shares_above_average(run: ActivityResults, table: pd.DataFrame) -> "pd.Series[float]":
    """As stored, except that release 0.2.0 counted the samples above 0, which for cells is not their average."""
    if "expressed" in run.network.tables["activity"].names:
        return table["share_active"]
    levels = run.levels(run.group_column)
    activities = pd.DataFrame({name: run.activities(name) for name in dict.fromkeys(table["regulator"])})
    shares = (activities > activities.mean()).groupby(np.asarray(levels)).mean().unstack()
    return pd.Series(shares.reindex(pd.MultiIndex.from_frame(table[["regulator", "level"]])).to_numpy(), table.index)


def _dots(
    dots: pd.DataFrame, rows: pd.DataFrame, columns: list[str], shade: Spec, key: Spec | None, width: int
) -> list[Spec]:
    rows = rows.assign(row=range(len(rows)))
    dots = dots.merge(rows, on="pick")
    step, lines = _wrapped(columns, frame_width(rows, width))
    plain = {"orient": "top", "title": None, "labelColor": INK, "labelLimit": 260, "domain": False, "ticks": False}
    upright = {"labelAngle": -90, "labelAlign": "left", "labelBaseline": "middle", "labelPadding": 7}
    across = {
        "field": "column",
        "type": "nominal",
        "scale": {"domain": columns, "range": [0, step * len(columns)]},
        "axis": plain | upright | {"grid": True, "gridColor": GRID, "labels": not lines, "labelOverlap": step < 10},
    }
    level = {"y": 0, "dy": {"expr": "4 - 13 * length(datum.lines)"}, "lineHeight": 13}
    headings = pd.DataFrame({"column": columns[: len(lines)], "lines": lines})
    stacked = {"orient": "bottom", "direction": "horizontal"}
    area = {
        "field": "area",
        "type": "quantitative",
        "scale": {"domain": [0, 1], "range": [3, min(step, DOT_ROW - 2) ** 2]},
        "legend": key and key | stacked | {"symbolFillColor": LINE, "symbolStrokeWidth": 0},
    }
    style = {"opacity": 1, "stroke": LINE, "strokeWidth": 0.6}
    return [
        bands(rows, {"x": 0, "x2": step * len(columns)}),
        *row_names(rows, width),
        layer(headings, "text", level, x=across, text={"field": "lines"}),
        layer(dots, "circle", style, x=across, y=ROW, color=shade, size=area),
    ]


def _wrapped(columns: list[str], room: float) -> tuple[float, list[list[str]]]:
    """A column's width, and each heading in a few lines. With no lines, the headings do not fit and stand upright."""
    step = min(_WIDEST_COLUMN, room / len(columns), max(2 * DOT_ROW, LETTER * max(map(len, columns)) + 16))
    letters = max(1, int((step - 6) / (0.88 * LETTER)))
    lines = [textwrap.wrap(name, letters, break_long_words=False) or [""] for name in columns]
    if any(len(own) > _MOST_HEADING_LINES or max(map(len, own)) > letters for own in lines):
        return min(step, 3 * DOT_ROW), []
    return step, lines
