"""The layers of a heat map, with its columns in groups."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from regloom.core.arrays import Floats
from regloom.figures.figure import Spec
from regloom.figures.marks import ROW, frame_width, keyed, layer, limit_for, palette, row_names, short
from regloom.io.text.headings import numbered

HEAT_ROW = 14
_NARROWEST_NAMED = 10
"""Pixels that a column needs for its name to be read."""
_MOST_TIPS = 5000


def heat_layers(
    values: Floats,
    rows: pd.DataFrame,
    columns: Sequence[str],
    groups: Sequence[str] | None,
    shade: Spec,
    width: int,
    row_height: int = HEAT_ROW,
    widest_column: int = 48,
) -> list[Spec]:
    """(n_rows, n_columns) values, in the field `value`. Each of `rows` has a `label`, and each column has a group.

    The figure must give the layers their own scales of `color`, which is the groups' as well.
    """
    rows, columns = rows.assign(row=range(len(rows))), numbered(columns)
    row, column = np.divmod(np.arange(values.size), len(columns))
    cells = pd.DataFrame(
        {"row": row, "column": np.array(columns)[column], "value": np.round(values.astype(float), 3).ravel()}
    )
    if "pick" in rows:
        cells["pick"] = rows["pick"].to_numpy()[row]
    if values.size <= _MOST_TIPS:
        places = zip(rows["label"].to_numpy()[row], column, cells["value"], strict=True)
        cells["tip"] = [f"{name}, {columns[at]}: {short(value)}" for name, at, value in places]
    step = min(widest_column, frame_width(rows, width) / len(columns))
    heading = {
        "title": None,
        "labelAngle": -90,
        "labelFontSize": 10,
        "labelLimit": limit_for(columns, 140, 10),
        "domain": False,
        "ticks": False,
    }
    across = {
        "field": "column",
        "type": "nominal",
        "scale": {"domain": columns, "range": [0, step * len(columns)]},
        "axis": heading | {"labelPadding": 5} if step >= _NARROWEST_NAMED else None,
    }
    # The overlap hides the seams that smoothing leaves between squares.
    squares = {"width": step + 0.4, "height": row_height + 0.4}
    layers = [
        *row_names(rows, width, {"fontSize": min(11, row_height)}),
        layer(cells.dropna(), "rect", squares, x=across, y=ROW, color=shade),
    ]
    if groups is not None:
        strip = pd.DataFrame({"column": columns, "group": groups, "tip": groups})
        colours = keyed("group", palette(dict.fromkeys(groups)), int(frame_width(rows, width)))
        layers.append(layer(strip, "rect", {"y": -12, "y2": -4, "width": step + 0.4}, x=across, color=colours))
    return layers
