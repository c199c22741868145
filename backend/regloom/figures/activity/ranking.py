"""Regulators in the order of their ranking: bars for one contrast, and dots for many."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from regloom.figures.activity import words
from regloom.figures.activity.results import ActivityResults, Row, best
from regloom.figures.choice import Choice
from regloom.figures.figure import Figure, Spec
from regloom.figures.marks import (
    ROW,
    amount,
    bands,
    frame_width,
    keyed,
    layer,
    name_limit,
    present,
    row_names,
    shaded,
    short,
    ticks,
    zero_line,
)
from regloom.figures.style import ACCENT, DOWN, GRID, INK, LETTER, LINE, MUTED, UP

FEWEST_BARS, MOST_BARS = 10, 30
"""Selected findings are all drawn, up to the most. Others only fill the chart up to the fewest."""
MOST_DOT_ROWS = 400
_STANDINGS = {"More active": UP, "Less active": DOWN, "Over-represented": ACCENT, "Not selected": LINE}
_NOT_SELECTED = 0.2
"""The area of a dot that is not selected, against one that is."""
DOT_ROW, _WIDEST_DOT_COLUMN = 19, 56


def bars(run: ActivityResults, choice: Choice) -> Figure | None:
    """A bar for each of a contrast's leading findings."""
    contrast = run.contrast(choice.contrast)
    name = contrast["contrast"]
    rows = run.ranked(name) if choice.one_by_one else run.findings(name)
    shown = best(rows, choice.count or int(np.clip(rows["selected"].sum(), FEWEST_BARS, MOST_BARS)))
    if not len(shown):
        return None
    letters = int(name_limit(choice.width) / (0.8 * LETTER))
    scores = shown.to_dict("records")
    notes = [", ".join(words.cautions(one)) or words.company(one.get("members", ()), letters) for one in scores]
    named = shown.assign(label=shown["regulator"], pick=shown["regulator"], note=notes)
    every = run.ranked(name)
    left_out = int(rows["selected"].sum() - shown["selected"].sum())
    caption = [
        words.explained(contrast, run.unit),
        "Regulators that rest on the same targets are one finding, under the first one's name."
        * any(one.get("members") for one in scores),
        words.GREY_BARS * (contrast["tested"] and not shown["selected"].all()),
        f"Another {left_out:,} are selected, and are in the table." * bool(left_out),
    ]
    return Figure(
        f"Regulator activity in {name}",
        " ".join(filter(None, caption)),
        score_bars(
            named, contrast, "Specificity score" if contrast["kind"] == "marker" else "Activity score", choice.width
        ),
        choice.width,
        bars_height(named),
        every[
            every["regulator"].isin(shown["regulator"])
            | every["group"].isin([] if choice.one_by_one else shown["regulator"])
        ],
    )


def score_bars(rows: pd.DataFrame, contrast: Row, axis: str, width: int) -> list[Spec]:
    """Rows with a `label`, a `note` to go under it, a `score`, a `q_value` and `selected`."""
    doubted = [bool(words.cautions(one)) for one in rows.to_dict("records")]
    believed = rows["selected"] | (~np.array(doubted) & (not contrast["tested"]))
    rises = "More active" if words.is_directed(contrast) else "Over-represented"
    rows = rows.assign(
        row=range(len(rows)),
        strong=rows["selected"],
        standing=np.where(believed, np.where(rows["score"] > 0, rises, "Less active"), "Not selected"),
        tip=list(map(words.tip, rows["label"], rows["score"], rows["q_value"])),
    )
    has_note = rows["note"] != ""
    small = {"align": "right", "x": -7, "dy": 7, "fontSize": 9.5, "color": MUTED, "limit": name_limit(width)}
    return [
        bands(rows),
        *row_names(rows[has_note], width, {"fontSize": 12, "dy": -5}),
        *row_names(rows[~has_note], width, {"fontSize": 12}),
        layer(rows[has_note], "text", small, y=ROW, text={"field": "note"}),
        layer(
            rows,
            "bar",
            {"size": 13, "cornerRadius": 1.5},
            x=amount("score", axis, ticks(width), zero=True) | {"stack": None},
            y=ROW,
            color=keyed("standing", present(_STANDINGS, rows["standing"]), width - name_limit(width) // 2),
        ),
        zero_line("x"),
    ]


def bars_height(rows: pd.DataFrame) -> int:
    return len(rows) * (28 if (rows["note"] != "").any() else 21)


def is_by_contrast(run: ActivityResults) -> bool:
    return len(run.contrasts) > 1 and all(one["kind"] != "marker" for one in run.contrasts.values())


def dot_plot(run: ActivityResults, choice: Choice) -> Figure | None:
    """Regulators by contrast or, where cell types were compared with each other, by type."""
    by_contrast = is_by_contrast(run)
    if not by_contrast and not run.has("group_activity"):
        return None
    leaders = _leaders(run, list(run.contrasts), choice)
    names = list(leaders)[:MOST_DOT_ROWS] or list(run.sample_regulators)[: choice.count or 12]
    rows = pd.DataFrame({"label": names, "pick": names})
    which = (
        "Every selected regulator" if choice.all_selected else "The leading regulators" if leaders else "Regulators"
    ) + (f", up to {MOST_DOT_ROWS} of {len(leaders):,}." if len(leaders) > MOST_DOT_ROWS else ".")
    if not by_contrast:
        return _by_group(run, rows, which, choice.width)
    table = run.rows("activity", regulator=names)
    layers = score_dots(table.assign(pick=table["regulator"]), rows, run, "Activity score", choice.width)
    caption = f"{which} {words.DOT_COLOURS}"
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
    shade = shaded("shade", title, float(scores["score"].abs().max()) or 1)
    return _dots(dots, rows, list(run.contrasts), shade, key if tested else None, width)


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
    room = frame_width(rows, width)
    longest = LETTER * max(map(len, columns))
    # Slanted headings reach past the last column, and a phone has no room for that.
    upright = (room - 0.7 * longest) / len(columns) < 2 * DOT_ROW
    step = min(_WIDEST_DOT_COLUMN, (room - (0 if upright else 0.7 * longest)) / len(columns))
    heading = {"orient": "top", "title": None, "labelColor": INK, "labelLimit": 260, "domain": False, "ticks": False}
    slant = {"labelAngle": -90 if upright else -45, "labelAlign": "left", "labelBaseline": "middle", "labelPadding": 7}
    across = {
        "field": "column",
        "type": "nominal",
        "scale": {"domain": columns, "range": [0, step * len(columns)]},
        "axis": heading | slant | {"grid": True, "gridColor": GRID, "labelOverlap": step < 10},
    }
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
        layer(dots, "circle", style, x=across, y=ROW, color=shade, size=area),
    ]
