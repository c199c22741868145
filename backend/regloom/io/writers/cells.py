"""Table columns as text, a whole column at a time."""

from collections.abc import Callable, Iterable
from typing import Any, Literal

import numpy as np
import orjson
import pandas as pd

ColumnType = Literal["string", "boolean", "long", "double"]
"""GraphML and CX2 share these names."""

_TYPES: dict[str, ColumnType] = {"b": "boolean", "i": "long", "u": "long", "f": "double"}


def column_type(column: "pd.Series[Any]") -> ColumnType:
    return _TYPES.get(column.dtype.kind, "string")


def cells(column: "pd.Series[Any]", quote: Callable[[str], str], before: str = "", after: str = "") -> list[str]:
    """Each value between `before` and `after`, or "" where it is missing.

    Names go through `quote`. Numbers take the shortest form that reads back to the same value.
    """
    if column.empty:
        return []
    if column_type(column) == "string":
        codes, names = pd.factorize(column)
        quoted = [before + quote(str(name)) + after for name in names.tolist()]
        return list(np.array([*quoted, ""], dtype=object)[codes].tolist())
    values = column.to_numpy(np.dtype(column.dtype.type), na_value=0)
    text = orjson.dumps(np.ascontiguousarray(values), option=orjson.OPT_SERIALIZE_NUMPY).decode()[1:-1].split(",")
    if before or after:
        text = [before + value + after for value in text]
    for row in np.flatnonzero(column.isna().to_numpy() | ~np.isfinite(values)).tolist():
        text[row] = ""
    return text


def lines(columns: Iterable[list[str]], separator: str = "", start: str = "", end: str = "\n") -> bytes:
    rows = list(map(separator.join, zip(*columns, strict=True)))
    return (start + (end + start).join(rows) + end).encode() if rows else b""
