"""SVG as text, for reports and notebooks."""

import os
from collections.abc import Sequence
from html import escape
from pathlib import Path

from regloom.io.writers.replacing import write_file

POSITIVE, NEGATIVE, NEUTRAL = "#0072b2", "#c4520a", "#7c8591"
INK, SOFT = "#1b2430", "#566170"


class Svg(str):
    """Markup that is already escaped. A notebook shows it as a picture."""

    __slots__ = ()

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the figure as an SVG file."""
        write_file(Path(path), [self.encode()])

    def __html__(self) -> str:
        return self

    def _repr_svg_(self) -> str:
        return str(self)


def element(tag: str, *children: str, **attributes: str | float | None) -> Svg:
    """Text is escaped. `stroke_width` is written as `stroke-width`, and an attribute of None is left out."""
    written = "".join(
        f' {name.replace("_", "-")}="{escape(value) if isinstance(value, str) else format(value, ".5g")}"'
        for name, value in attributes.items()
        if value is not None
    )
    inner = "".join(child if isinstance(child, Svg) else escape(child) for child in children)
    return Svg(f"<{tag}{written}>{inner}</{tag}>")


def document(width: float, height: float, label: str, *children: str) -> Svg:
    """A whole figure, on white. `label` describes it for those who cannot see it."""
    return element(
        "svg",
        element("rect", width=width, height=height, fill="#fff"),
        *children,
        xmlns="http://www.w3.org/2000/svg",
        width=width,
        height=height,
        viewBox=f"0 0 {width:.5g} {height:.5g}",
        role="img",
        aria_label=label,
        font_family="Helvetica, Arial, sans-serif",
        font_size=11,
        fill=INK,
    )


def bars(labels: Sequence[str], values: Sequence[float], axis_title: str) -> Svg:
    """A horizontal bar for each label, with its value. Negative ones point left."""
    left, span, step = 20 + 6.5 * max(map(len, labels), default=0), 480, 20
    low, high = min([0, *values]), max([0, *values])
    scale = span / (high - low or 1)
    zero, bottom = left - low * scale, 10 + step * len(labels)
    marks = [element("path", d=f"M{zero:.1f} 8V{bottom}", stroke=SOFT)]
    for row, (label, value) in enumerate(zip(labels, values, strict=True)):
        top, length, colour = 10 + step * row, value * scale, NEGATIVE if value < 0 else POSITIVE
        marks += [
            element("text", label, x=left - 8, y=top + 12, text_anchor="end"),
            element("rect", x=zero + min(length, 0), y=top + 1, width=abs(length), height=step - 6, fill=colour),
            element("text", f"{value:,.4g}", x=zero + max(length, 0) + 5, y=top + 12, fill=SOFT),
        ]
    title = element("text", axis_title, x=left + span / 2, y=bottom + 18, text_anchor="middle")
    return document(left + span + 60, bottom + 30, axis_title, *marks, title)
