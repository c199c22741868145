"""The order and the colours of a sample column's values."""

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress

import pandas as pd

from regloom.core.errors import InputError
from regloom.figures.figure import Spec
from regloom.figures.marks import NO_VALUE, keyed, palette, shaded
from regloom.figures.style import CATEGORIES, PALE
from regloom.prepare.times import parse_times

_NUMBER = re.compile(r"(\d+(?:\.\d+)?)")
"""The 10 of "cluster 10", or the 0.5 of "0.5 mM"."""
OTHERS = "Others"


def in_order(values: Iterable[str], first: Sequence[str] = ()) -> list[str]:
    """The distinct values: `first`, such as the control, and then by time, or by name with numbers as numbers."""
    levels = sorted(set(values), key=_by_name)
    named = tuple(level for level in levels if level not in (*first, NO_VALUE))
    with suppress(InputError):
        named = tuple(named[at] for at in parse_times(named, named).values.argsort(kind="stable"))
    return [level for level in dict.fromkeys((*first, *named, NO_VALUE)) if level in levels]


def _by_name(level: str) -> tuple[list[str | float], str]:
    return [float(part) if at % 2 else part.lower() for at, part in enumerate(_NUMBER.split(level))], level


def as_levels(cells: Iterable[object]) -> "pd.Series[str]":
    """Cells as text, with a name for the empty ones."""
    column = pd.Series(list(cells), dtype=object)
    texts = column.map(lambda cell: f"{cell:g}" if isinstance(cell, float) else str(cell))
    return texts.where(column.notna() & (texts != ""), NO_VALUE)


def colouring(cells: Iterable[object], title: str, width: int) -> "tuple[pd.Series[str] | pd.Series[float], Spec]":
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
    colours = palette(in_order(levels[~rare])) | ({OTHERS: PALE} if rare.any() else {})
    return levels.mask(rare, OTHERS), keyed("colour", colours, width, title or None)
