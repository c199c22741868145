"""Between Arrow arrays and NumPy, through buffers.

Arrow's own conversions import pandas, which takes longer than reading most files.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from regloom.core.arrays import Bools, Floats, Ints

Cells = Any
"""An Arrow array of strings."""


def strings(texts: Sequence[str]) -> Cells:
    encoded = [text.encode() for text in texts]
    offsets = np.cumsum([0, *map(len, encoded)], dtype=np.int32)
    return pa.StringArray.from_buffers(len(encoded), pa.py_buffer(offsets), pa.py_buffer(b"".join(encoded)))


def take(cells: Cells, positions: Ints) -> Cells:
    packed = np.ascontiguousarray(positions, dtype=np.int32).ravel()
    return cells.take(pa.Array.from_buffers(pa.int32(), len(packed), [None, pa.py_buffer(packed)]))


def integers(array: Any) -> Ints:
    return np.frombuffer(array.buffers()[1] or b"", dtype=np.int32)[array.offset :][: len(array)]


def booleans(array: Any) -> Bools:
    numeric = array.cast(pa.uint8())
    return np.frombuffer(numeric.buffers()[1] or b"", dtype=np.bool_)[numeric.offset :][: len(numeric)]


def floats(cells: Cells) -> Floats:
    """With NaN for null. Raises ArrowInvalid unless every other cell is a number."""
    array = cells.cast(pa.float64())
    values = np.frombuffer(array.buffers()[1] or b"", dtype=np.float64)[array.offset :][: len(array)]
    return np.where(booleans(array.is_null()), np.nan, values) if array.null_count else values


def distinct(cells: Cells) -> tuple[list[str], Ints]:
    """The different cells, and which of them each cell is."""
    encoded = cells.dictionary_encode()
    return encoded.dictionary.to_pylist(), integers(encoded.indices)


def equal(cells: Cells, text: str) -> Bools:
    return booleans(pc.equal(cells, strings([text])[0]))


def replaced(cells: Cells, texts: Sequence[str], instead: Cells) -> Cells:
    """The cells, with those that are one of the texts taken from `instead`."""
    return pc.if_else(pc.is_in(cells, strings(texts)), instead, cells)
