"""SVG as text, for the figure of a network."""

from html import escape

from regloom.figures.figure import Svg
from regloom.figures.style import FONT, INK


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
        font_family=FONT,
        font_size=11,
        fill=INK,
    )
