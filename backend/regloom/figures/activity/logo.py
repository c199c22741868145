"""The logo of a regulator's motif."""

import numpy as np
import pandas as pd
from scipy.special import xlogy

from regloom.core.arrays import Floats
from regloom.figures.activity.results import ActivityResults
from regloom.figures.choice import Choice
from regloom.figures.figure import Figure
from regloom.figures.marks import amount, layer

_BASES = {"A": "#009e73", "C": "#0072b2", "G": "#e69f00", "T": "#d55e00"}
_HEIGHT, _WIDEST_LETTER, _MOST_BITS = 64, 22, 2


def _ring(start: float, stop: float, inner_end: list[tuple[float, float]]) -> Floats:
    """The outline of a ring between two angles in degrees, with some points where its outside turns inward."""
    angles = np.radians(np.linspace(start, stop, 24))
    arc = np.column_stack([np.cos(angles), np.sin(angles)])
    return np.vstack([0.5 * arc, np.reshape(inner_end, (-1, 2)), 0.31 * arc[::-1]])


_OUTLINES = {
    "A": np.array(
        [
            (-5, -5),
            (-1, 5),
            (1, 5),
            (5, -5),
            (3, -5),
            (0, 2.8),
            (-1.4, -0.9),
            (1.4, -0.9),
            (2, -2.5),
            (-2, -2.5),
            (-3, -5),
        ]
    )
    / 10,
    "C": _ring(40, 320, []),
    "G": _ring(40, 345, [(0.49, 0.04), (0.02, 0.04), (0.02, -0.12), (0.29, -0.12)]),
    "T": np.array([(-5, 5), (5, 5), (5, 3.2), (1.1, 3.2), (1.1, -5), (-1.1, -5), (-1.1, 3.2), (-5, 3.2)]) / 10,
}
"""Each letter in a square of side 1 around the origin. Text cannot be stretched, so the letters are shapes."""


def logo(run: ActivityResults, choice: Choice) -> Figure | None:
    """A regulator's first motif. A position is as high as its information, which its bases share by frequency."""
    if not run.has("motifs"):
        return None
    regulator = choice.regulator or run.first_regulator(choice.contrast)
    motifs = run.rows("motifs", regulator=regulator)
    if not len(motifs):
        return None
    table = motifs[motifs["motif"] == motifs["motif"].iloc[0]]
    counts = table[list(_BASES)].to_numpy(dtype=float)
    shares = counts / np.maximum(counts.sum(axis=1, keepdims=True), np.finfo(float).tiny)
    heights = shares * (_MOST_BITS + xlogy(shares, shares).sum(axis=1, keepdims=True) / np.log(2))
    step, letters = min(_WIDEST_LETTER, (choice.width - 50) / len(table)), []
    for position, bits in enumerate(heights, 1):
        stacked = pd.Series(bits, list(_BASES)).sort_values()
        for base, size, top in zip(stacked.index, stacked, stacked.cumsum(), strict=True):
            corners = _OUTLINES[base] * (0.94 * step, -size * _HEIGHT / _MOST_BITS)
            shape = "M" + "L".join(f"{x:.1f},{y:.1f}" for x, y in corners) + "Z"
            letters += [(position, top - size / 2, _BASES[base], shape)] * bool(size > 0.02)
    marks = layer(
        pd.DataFrame(letters, columns=["position", "bits", "colour", "shape"]),
        "point",
        # At this size a shape's units are pixels.
        {"filled": True, "size": 4, "opacity": 1, "strokeWidth": 0},
        x=amount(
            "position", "", {"tickMinStep": 1}, domain=[0.5, len(table) + 0.5], range=[0, step * len(table)], padding=0
        ),
        y=amount(
            "bits", "Bits", {"values": [0, 1, 2], "grid": False, "format": "d"}, domain=[0, _MOST_BITS], padding=0
        ),
        color={"field": "colour", "type": "nominal", "scale": None},
        shape={"field": "shape", "type": "nominal", "scale": None},
    )
    others = motifs["motif"].nunique() - 1
    caption = (
        f"The motif {table['motif'].iloc[0]}, by which its targets were found{f', with {others} more' * bool(others)}."
    )
    return Figure(f"Motif of {regulator}", caption, [marks], choice.width, _HEIGHT, table)
