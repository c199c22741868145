"""The order and the colours of a sample column's values."""

from collections.abc import Iterable, Sequence

import pandas as pd

from regloom.figures.figure import Spec
from regloom.figures.marks import NO_VALUE, keyed, palette, shaded
from regloom.figures.style import CATEGORIES, PALE
from regloom.prepare.sample_table import Column

OTHERS = "Others"


def in_order(values: Iterable[str], first: Sequence[str] = ()) -> list[str]:
    """The distinct values: `first`, such as the control, and then times and doses by size, and words by name."""
    levels = set(values)
    named = sorted(levels - {*first, NO_VALUE})
    # A value that is no amount, though the others are, has the code -1 and comes last.
    places = Column.of("", named).codes % (len(named) + 1)
    ordered = (named[at] for at in places.argsort(kind="stable"))
    return [level for level in dict.fromkeys((*first, *ordered, NO_VALUE)) if level in levels]


def as_levels(cells: Iterable[object]) -> "pd.Series[str]":
    """Cells as text, with a name for the empty ones."""
    column = pd.Series(list(cells), dtype=object)
    texts = column.map(lambda cell: f"{cell:g}" if isinstance(cell, float) else str(cell))
    return texts.where(column.notna() & (texts != ""), NO_VALUE)


def colouring(
    cells: Iterable[object], title: str, width: int, first: Sequence[str] = ()
) -> "tuple[pd.Series[str] | pd.Series[float], Spec]":
    """The values to keep in the field `colour`, and its channel: shades for many numbers, and otherwise a colour each.

    Colours are never used twice, so the rarest of many values share grey.
    """
    levels = as_levels(cells)
    known = levels[levels != NO_VALUE]
    if known.nunique() > len(CATEGORIES) and pd.to_numeric(known, errors="coerce").notna().all():
        missing = {"condition": {"test": "datum.colour === null", "value": PALE}}
        return pd.to_numeric(levels, errors="coerce"), shaded("colour", title) | missing
    common = known.value_counts().index[: len(CATEGORIES)]
    rare = ~levels.isin([*common, NO_VALUE])
    colours = palette(in_order(levels[~rare], first)) | ({OTHERS: PALE} if rare.any() else {})
    return levels.mask(rare, OTHERS), keyed("colour", colours, width, title or None)
