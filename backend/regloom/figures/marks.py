"""The layers and channels that figures are made of."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import product
from typing import Any

import numpy as np
import pandas as pd

from regloom.figures.figure import Spec
from regloom.figures.style import CATEGORIES, CURRENT, DIVERGING, FONT_SIZE, LETTER, LINE, PALE, SEQUENTIAL

ROW: Spec = {"field": "row", "type": "ordinal", "axis": None}
"""The vertical channel of a figure with named rows, which are numbered from the top."""
NO_VALUE = "No value"
_PIXELS_A_TICK = 75
_AXIS_WIDTH, _LONGEST_IN_LEGEND = 50, 230
_WIDEST_LETTER = 1.02
"""Of ASCII in the figures' fonts, in units of the font's size. It is the @."""
_FEW_POINTS = 40
_GOLDEN_RATIO = 0.618034
_RAISED = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


def layer(rows: pd.DataFrame, mark: str, style: Spec | None = None, **channels: Spec) -> Spec:
    """A mark for each row. The column `tip` shows on hovering, and a click hands the column `pick` to the page."""
    style = {"type": mark} | ({"cursor": "pointer"} if "pick" in rows else {}) | (style or {})
    channels |= {"tooltip": {"field": "tip"}} if "tip" in rows else {}
    if "limit" in style:
        texts = rows[str(channels["text"]["field"])]
        style["limit"] = limit_for(texts, style["limit"], style.get("fontSize", FONT_SIZE))
    used = [channel.get("field") for channel in channels.values()]
    kept = [name for name in rows.columns if name in used or name == "pick"]
    return {"data": {"values": rows[kept]}, "mark": style, "encoding": channels}


def limit_for(texts: Iterable[str], pixels: float, font_size: float = FONT_SIZE) -> float:
    """The width at which to cut these texts, or 0 for none if they surely fit.

    Vega measures a text twice more if it has a limit, and measuring is most of the time that a file takes to draw.
    """
    letters = pixels / (_WIDEST_LETTER * font_size)
    return 0 if all(text.isascii() and len(text) < letters for text in texts) else pixels


def amount(field: str, title: str | Sequence[str] | None = None, axis: Spec | None = None, **scale: Any) -> Spec:
    """A position by a number. Layers share an axis, which the one with the title describes."""
    if title is None:
        return {"field": field, "type": "quantitative"}
    return {
        "field": field,
        "type": "quantitative",
        "scale": ({} if scale.get("type") == "log" else {"zero": False}) | {"nice": False, "padding": 8} | scale,
        "axis": {"title": title or None, "tickCount": 5} | (axis or {}),
    }


def ticks(width: int) -> Spec:
    """As many as a horizontal axis has room for."""
    return {"tickCount": max(4, width // _PIXELS_A_TICK)}


def keyed(field: str, colours: Mapping[str, str], width: int, title: str | None = None, *, legend: bool = True) -> Spec:
    """A colour for each of these values, with a legend in as many columns as fit."""
    widths = [min(0.9 * LETTER * len(name), _LONGEST_IN_LEGEND) + 28 for name in colours]
    room = width - _AXIS_WIDTH
    columns = len(widths) if sum(widths) <= room else max(1, int(room // max(widths)))
    limit = limit_for(colours, min(_LONGEST_IN_LEGEND, room))
    key = {"title": title, "columns": columns, "labelLimit": limit, "symbolType": "circle"}
    return {
        "field": field,
        "type": "nominal",
        "scale": {"domain": list(colours), "range": list(colours.values())},
        "legend": key | {"symbolStrokeWidth": 0, "symbolSize": 80} if legend and colours else None,
    }


def shaded(field: str, title: str, reach: float | None = None) -> Spec:
    """A colour by a number: from blue through white to red as far as `reach`, or without one from pale to dark."""
    scale: Spec = {"range": SEQUENTIAL, "zero": False}
    if reach is not None:
        scale = {"range": DIVERGING, "domain": np.linspace(-reach, reach, len(DIVERGING)).tolist(), "clamp": True}
    key = {"title": title, "gradientLength": 130, "gradientThickness": 9, "format": ".3~g"}
    key |= {"titleLimit": limit_for([title], 260), "labelLimit": 0}
    return {"field": field, "type": "quantitative", "scale": scale | {"interpolate": "rgb"}, "legend": key}


def palette(names: Iterable[str]) -> dict[str, str]:
    """Colours in turn. Samples with no value are grey."""
    return {name: PALE if name == NO_VALUE else CATEGORIES[at % len(CATEGORIES)] for at, name in enumerate(names)}


def present(colours: Mapping[str, str], values: Iterable[str]) -> dict[str, str]:
    """A legend's entries that are drawn."""
    drawn = set(values)
    return {name: colour for name, colour in colours.items() if name in drawn}


def row_names(rows: pd.DataFrame, width: int, style: Spec | None = None, limit: int = 0) -> list[Spec]:
    """Each `row`'s `label` at the left, bold where `strong`."""
    limit = limit or name_limit(width)
    text = {"align": "right", "x": -7, "limit": limit} | (style or {})
    rows = rows.assign(label=[_abridged(name, int(limit / (0.87 * LETTER))) for name in rows["label"]])
    bold = {"fontWeight": {"expr": "datum.strong ? 'bold' : 'normal'"}}
    return [layer(rows, "text", text | bold, y=ROW, text={"field": "label"}, detail={"field": "strong"})]


def _abridged(name: str, letters: int) -> str:
    """Without its middle, since names often differ only at their ends: "CD14+ Mo…, stim"."""
    end = letters // 3
    return name if len(name) <= letters else f"{name[: letters - end - 1]}…{name[-end:]}"


def name_limit(width: int) -> int:
    """The most pixels that a row's name may take."""
    return max(width // 3, 110)


def frame_width(rows: pd.DataFrame, width: int) -> float:
    """About how many pixels the rows' names leave."""
    return float(width - 20 - min(1.1 * LETTER * rows["label"].str.len().max(), name_limit(width)))


def bands(rows: pd.DataFrame, style: Spec | None = None) -> Spec:
    """Behind each `row`, something to click. The page lights the one under the pointer, and the current one."""
    lit = {"condition": {"test": "datum.pick === current", "value": 1}, "value": 0}
    look = {"fill": CURRENT, "cornerRadius": 3} | (style or {})
    return layer(rows, "rect", look, y=ROW, fillOpacity=lit) | {"name": "band"}


def zero_line(channel: str) -> Spec:
    return layer(pd.DataFrame({"zero": [0]}), "rule", {"color": LINE}, **{channel: amount("zero")})


def scattered(count: int) -> Any:
    """(count,) offsets from -0.5 to 0.5 that keep neighbouring points apart, and are the same every time."""
    return (np.arange(count) * _GOLDEN_RATIO + 0.5) % 1 - 0.5


def dots(count: int) -> Spec:
    """The style of this many points: smaller and fainter where they are many."""
    size = 9 if count > 1000 else 20 if count > 150 else 50
    return {"size": size, "opacity": 0.6 if count > 150 else 0.85}


def point_names(named: pd.DataFrame, among: pd.DataFrame, width: int, height: int) -> list[Spec]:
    """A `label` beside each point `x`, `y`, on the side with room. One that would cover an earlier one is left out.

    `among` has all the points, which span a frame of about this size.
    """
    least, spans = among[["x", "y"]].min(), np.ptp(among[["x", "y"]].to_numpy(), axis=0)
    pixels = np.array([width, height]) / np.where(spans > 0, spans, 1)
    # Among few points, a name that covered another point would seem to be that one's.
    others = (among[["x", "y"]] - least).to_numpy() * pixels if len(among) <= _FEW_POINTS else ()
    taken, shown = [(x - 1, x + 1, y) for x, y in others], []
    for point, (x, y) in zip(named.to_dict("records"), (named[["x", "y"]] - least).to_numpy() * pixels, strict=True):
        length = LETTER * min(len(point["label"]), 20) + 5
        for shift, side in product((0, -8, 8), ("left", "right")):
            start, end = (x + 4, x + 4 + length) if side == "left" else (x - 4 - length, x - 4)
            if start >= 0 and end <= width and not _covers((start, end, y - shift), taken):
                taken.append((start, end, y - shift))
                shown.append((point["label"], point["x"], point["y"], [side, shift]))
                break
    # Each name is drawn twice: first in white and thick, so that it can be read over other points.
    halo = {"color": "white", "stroke": "white", "strokeWidth": 2.5, "strokeJoin": "round", "opacity": 0.8}
    beside = {"align": "datum.place[0]", "dx": "datum.place[0] === 'left' ? 6 : -6", "dy": "datum.place[1]"}
    style = {name: {"expr": code} for name, code in beside.items()} | {"fontSize": 10, "limit": 20 * LETTER}
    channels = {"x": amount("x"), "y": amount("y"), "text": {"field": "label"}, "detail": {"field": "place"}}
    names = pd.DataFrame(shown, columns=["label", "x", "y", "place"])
    return [layer(names, "text", style | look, **channels) for look in (halo, {})]


def _covers(line: tuple[float, float, float], taken: Sequence[tuple[float, float, float]]) -> bool:
    """Whether a line of text, given by its two ends and its height, touches any other."""
    start, end, height = line
    return any(start <= right and end >= left and abs(height - other) <= 11 for left, right, other in taken)


def short(value: float | None, digits: int = 3) -> str:
    """A number as a tip or a table shows it."""
    if value is None or np.isnan(value):
        return ""
    text = f"{value:,.0f}" if abs(value) >= 10**digits - 0.5 else f"{value:.{digits}g}"
    mantissa, _, power = text.partition("e")
    # 1.2e-05 becomes 1.2 times 10 with a raised -5.
    raised = f"\N{MULTIPLICATION SIGN}10{str(int(power)).translate(_RAISED)}" if power else ""
    return mantissa.replace("-", "\N{MINUS SIGN}") + raised
