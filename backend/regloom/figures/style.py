"""The colours and type that every figure shares."""

from typing import Any

INK, MUTED, LINE, GRID, PALE = "#1b2233", "#596072", "#b9bcc4", "#ededf0", "#d8dade"
ACCENT, FLAGGED, CURRENT = "#2c4596", "#c4520a", "#e9edf9"
DIVERGING = ("#2166ac", "#92c5de", "#f7f7f7", "#f4a582", "#b2182b")
"""ColorBrewer's RdBu, whose ends stay apart under the common kinds of colour blindness. Up is red and down is blue."""
DOWN, PALE_DOWN, _, PALE_UP, UP = DIVERGING
SEQUENTIAL = ("#f3efd0", "#9fd0bd", "#3f97b5", "#20305c")
CATEGORIES = (
    *("#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00"),
    *("#332288", "#999933", "#882255", "#f0e442", "#44aa99", "#000000", "#aa4499", "#8c510a"),
)
"""Okabe and Ito's colours, then some of Paul Tol's, black and brown."""

FONT = "Helvetica, Arial, sans-serif"
"""Fonts that a journal's software has."""
FONT_SIZE = 11
LETTER = 6.6
"""About how many pixels a letter of a name takes."""

_TEXT = {"labelFontSize": FONT_SIZE, "titleFontSize": FONT_SIZE, "titleFontWeight": "normal", "titleColor": INK}
CONFIG: dict[str, Any] = {
    "font": FONT,
    # Vega-Lite would write the titles, which hold users' names, into an expression that describes each mark.
    "aria": False,
    "view": {"stroke": None},
    "axis": _TEXT | {"labelColor": MUTED, "domainColor": LINE, "tickColor": LINE, "gridColor": GRID, "titlePadding": 7},
    "axisX": {"grid": False, "labelFlush": False},
    "axisQuantitative": {"labelLimit": 0},  # Numbers are short, and a limit takes time: see `marks.limit_for`.
    "legend": _TEXT
    | {"labelColor": MUTED, "orient": "bottom", "offset": 10, "symbolOpacity": 1, "columnPadding": 14}
    | {"layout": {"bottom": {"direction": "vertical", "margin": 8}}},
    "text": {"color": INK, "fontSize": FONT_SIZE},
    "title": {"anchor": "start", "frame": "bounds", "color": INK, "subtitleColor": MUTED, "offset": 12, "fontSize": 13},
}
