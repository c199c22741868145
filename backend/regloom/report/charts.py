"""Charts with axes: a heat map, volcano and scatter plots, values by group, and curves."""

from collections.abc import Callable, Sequence

import numpy as np

from regloom.core.arrays import Floats, Ints
from regloom.report.svg import INK, NEGATIVE, NEUTRAL, POSITIVE, SOFT, Svg, document, element

_LETTER = 6.2
"""The width of a letter, in pixels."""
_PALETTE = ("#0072b2", "#c4520a", "#009e73", "#aa4499", "#8c6d00", "#332288", "#882255", "#566170")
_MOST_BACKGROUND = 2500
Scale = Callable[[float], float]


def _short(label: str, most: int = 24) -> str:
    return label if len(label) <= most else label[: most - 1] + "…"


def _ticks(low: float, high: float) -> list[float]:
    rough = (high - low) / 6
    power = 10 ** np.floor(np.log10(rough))
    step = power * next(multiple for multiple in (1, 2, 5, 10) if multiple * power >= rough)
    return [float(count * step) for count in range(int(np.ceil(low / step)), int(np.floor(high / step)) + 1)]


def _scale(values: Floats, start: float, stop: float) -> tuple[Scale, list[float]]:
    """From values to pixels, with a margin, and the ticks."""
    finite = values[np.isfinite(values)]
    low, high = (float(finite.min()), float(finite.max())) if len(finite) else (0.0, 1.0)
    margin = 0.06 * (high - low) or 1
    low, high = low - margin, high + margin
    return (lambda value: start + (value - low) / (high - low) * (stop - start)), _ticks(low, high)


def _dot(x: float, y: float, radius: float, fill: str, opacity: float) -> Svg:
    return element("circle", cx=x, cy=y, r=radius, fill=fill, opacity=opacity)


def _turned(text: str, x: float, y: float, degrees: int, anchor: str | None = None) -> Svg:
    return element("text", text, transform=f"translate({x:.1f} {y:.1f}) rotate({degrees})", text_anchor=anchor)


def _axes(
    x: Floats | None, y: Floats, box: tuple[float, float, float, float], titles: tuple[str, str]
) -> tuple[Scale, Scale, list[Svg]]:
    """`box` is left, top, right and bottom. Without `x`, the horizontal axis has no ticks."""
    left, top, right, bottom = box
    (across, x_ticks), (up, y_ticks) = _scale(np.zeros(1) if x is None else x, left, right), _scale(y, bottom, top)
    marks = [element("path", d=f"M{left} {top}V{bottom}H{right}", stroke=SOFT, fill="none")]
    marks += [
        element("text", f"{tick:g}", x=left - 5, y=up(tick) + 4, text_anchor="end", fill=SOFT) for tick in y_ticks
    ]
    for tick in () if x is None else x_ticks:
        marks.append(element("text", f"{tick:g}", x=across(tick), y=bottom + 14, text_anchor="middle", fill=SOFT))
    marks.append(element("text", titles[0], x=(left + right) / 2, y=bottom + 30, text_anchor="middle"))
    return across, up, [*marks, _turned(titles[1], left - 34, (top + bottom) / 2, -90, "middle")]


def _diverging(share: float) -> str:
    """White at 0, and the colours of a rise and a fall at 1 and -1."""
    if np.isnan(share):
        return "#dfe3e8"
    full = bytes.fromhex((POSITIVE if share > 0 else NEGATIVE)[1:])
    return "#" + bytes(round(255 - min(abs(share), 1) * (255 - channel)) for channel in full).hex()


def heat_map(rows: Sequence[str], columns: Sequence[str], values: Floats, title: str) -> Svg:
    """(n_rows, n_columns) values that are centred on 0, with a key."""
    left, top = (14 + _LETTER * max(len(_short(label)) for label in labels) for labels in (rows, columns))
    width, height = min(36, 640 / len(columns)), 15
    limit = float(np.quantile(np.abs(np.nan_to_num(values)), 0.98)) or 1
    marks = [
        element("text", _short(label), x=left - 6, y=top + height * row + 11, text_anchor="end")
        for row, label in enumerate(rows)
    ]
    for column, label in enumerate(columns if width >= 9 else ()):
        marks.append(_turned(_short(label), left + width * (column + 0.5) + 4, top - 6, -90))
    for (row, column), value in np.ndenumerate(values):
        x, y = left + width * column, top + height * row
        marks.append(element("rect", x=x, y=y, width=width, height=height, fill=_diverging(float(value) / limit)))
    key = left + width * len(columns) + 20
    marks += [
        element("rect", x=key, y=top + 5 * step, width=12, height=5.3, fill=_diverging(1 - step / 8))
        for step in range(17)
    ]
    marks += [
        element("text", f"{share * limit:.2g}", x=key + 17, y=top + 46 - 40 * share, fill=SOFT) for share in (1, 0, -1)
    ]
    marks.append(element("text", title, x=key, y=top - 8))
    return document(max(key + 90, 760), top + max(height * len(rows), 90) + 12, title, *marks)


def volcano(x: Floats, y: Floats, signs: Floats, labels: dict[int, str], titles: tuple[str, str]) -> Svg:
    """Genes whose sign is 0 are the grey background, which is thinned; the others are the regulator's targets."""
    across, up, marks = _axes(x, y, (50, 14, 420, 250), titles)
    drawn = np.isfinite(x) & np.isfinite(y)
    others = np.flatnonzero(drawn & (signs == 0))
    spots = np.unique(np.round([[across(x[gene]) / 2, up(y[gene]) / 2] for gene in others]).reshape(-1, 2), axis=0) * 2
    dots = "".join(f"M{spot[0]:.0f} {spot[1]:.0f}h0" for spot in spots[:: 1 + len(spots) // _MOST_BACKGROUND])
    marks.append(element("path", d=dots, stroke="#cfd5dc", stroke_width=3, stroke_linecap="round"))
    for gene in np.flatnonzero(drawn & (signs != 0))[:_MOST_BACKGROUND]:
        marks.append(_dot(across(x[gene]), up(y[gene]), 2.4, POSITIVE if signs[gene] > 0 else NEGATIVE, 0.8))
    taken: list[tuple[float, float]] = []
    for gene, label in labels.items():
        left, top = across(x[gene]), up(y[gene])
        if drawn[gene] and all(abs(left - at) > 50 or abs(top - level) > 11 for at, level in taken):
            taken.append((left, top))
            marks.append(element("text", _short(label, 12), x=left, y=top - 5, text_anchor="middle", font_size=10))
    return document(450, 290, "The targets among all genes", *marks)


def scatter(x: Floats, y: Floats, titles: tuple[str, str]) -> Svg:
    """A dot for each pair of values, thinned evenly if they are many."""
    across, up, marks = _axes(x, y, (50, 14, 420, 290), titles)
    drawn = np.flatnonzero(np.isfinite(x) & np.isfinite(y))
    marks += [
        _dot(across(x[point]), up(y[point]), 2.4, POSITIVE, 0.6)
        for point in drawn[:: 1 + len(drawn) // _MOST_BACKGROUND]
    ]
    return document(450, 330, f"{titles[1]} against {titles[0]}", *marks)


def by_group(levels: Sequence[str], groups: Ints, values: Floats, title: str) -> Svg:
    """Each value as a dot over its level, or for many values their quartiles, with a bar at the mean."""
    _, up, marks = _axes(None, values, (50, 14, 420, 200), ("", title))
    step = 370 / len(levels)
    for code, level in enumerate(levels):
        own, centre = values[groups == code], 50 + step * (code + 0.5)
        if len(own) > 40:
            least, low, high, most = (up(float(value)) for value in np.quantile(own, [0.05, 0.25, 0.75, 0.95]))
            marks.append(element("path", d=f"M{centre:.1f} {least:.1f}V{most:.1f}", stroke=NEUTRAL))
            marks.append(
                element("rect", x=centre - step / 5, y=high, width=step / 2.5, height=low - high, fill="#b9d6e8")
            )
        for place, value in enumerate(own if len(own) <= 40 else ()):
            offset = (place + 0.5) / len(own) - 0.5
            marks.append(_dot(centre + offset * min(step / 2, 30), up(value), 3.2, POSITIVE, 0.8))
        if len(own):
            bar = f"M{centre - step / 4:.1f} {up(float(own.mean())):.1f}h{step / 2:.1f}"
            marks.append(element("path", d=bar, stroke=INK, stroke_width=1.5))
        slanted = _LETTER * max(map(len, levels)) > step
        label = _short(level, 16 if slanted else 40)
        marks.append(_turned(label, centre + 4 * slanted, 214, -45 * slanted, "end" if slanted else "middle"))
    return document(450, 290, f"{title} by group", *marks)


def curves(names: Sequence[str], times: Floats, values: Floats, titles: tuple[str, str]) -> Svg:
    """A line for each name. `values` is (3, n_names, n_times): the estimate, and the ends of its interval or NaN."""
    across, up, marks = _axes(times, values.ravel(), (50, 14, 620, 260), titles)

    def points(when: Floats, heights: Floats) -> str:
        return " ".join(f"{across(time):.1f},{up(height):.1f}" for time, height in zip(when, heights, strict=True))

    for row, (name, colour) in enumerate(zip(names, _PALETTE, strict=False)):
        estimate, low, high = values[:, row]
        if np.isfinite(low).all():
            band = f"{points(times, low)} {points(times[::-1], high[::-1])}"
            marks.append(element("polygon", points=band, fill=colour, opacity=0.13))
        marks.append(element("polyline", points=points(times, estimate), fill="none", stroke=colour, stroke_width=2))
        marks.append(element("text", _short(name, 18), x=636, y=28 + 17 * row, fill=colour, font_weight=600))
    return document(760, 300, titles[1], *marks)
