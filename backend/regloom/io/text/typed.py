"""The cells of a workbook's sheet or of a table in memory, which have their types already.

Nothing here is decoded, split or unquoted, and a number stays the number that it is, whatever the decimal mark of any
numbers that were typed as text beside it.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain

import numpy as np
import pyarrow.compute as pc

from regloom.core.arrays import Bools, Floats, Ints
from regloom.io.containers.source import Source
from regloom.io.containers.workbook import Rows
from regloom.io.options import Separator
from regloom.io.text import arrow
from regloom.io.text.arrow import Cells
from regloom.io.text.tokenizer import Block, Text, cleaned, split

_BLOCK_CELLS = 50_000
"""Converted at a time, so that a sheet is never held twice."""


class TypedNumber(str):
    """The text of a cell that holds a number, and so says nothing of a decimal mark."""


def cell_text(value: object) -> str:
    """A cell as a name. A spreadsheet holds the Entrez id 7157 as 7157.0."""
    if isinstance(value, float):
        return "" if value != value else str(value).removesuffix(".0")
    return "" if value is None else str(value)


def text_of(source: Source) -> Text:
    return Text(source) if source.rows is None else TypedCells(source.rows())


class TypedCells(Text):
    def __init__(self, rows: Rows) -> None:
        self._rows = rows
        self._read_head()

    def _lines(self) -> Iterator[str]:
        return (cleaned("\t".join(map(cell_text, row))) for row in self._rows)

    def whole(self, limit: int) -> str:
        return "\n".join(self._lines())

    def blocks(self, separator: Separator, first_line: int = 1) -> Iterator[Block]:
        step = max(1, _BLOCK_CELLS // max(1, max(map(len, self._rows))))
        for start in range(first_line - 1, len(self._rows), step):
            rows = [row or [""] for row in self._rows[start : start + step]]
            if separator == "tab":
                yield _TypedBlock.of(rows, start + 1)
            else:  # A CSV file that a spreadsheet failed to split is all in the first column.
                yield split(cleaned("\n".join("\t".join(map(cell_text, row)) for row in rows)), separator, start + 1)


@dataclass(frozen=True)
class _TypedBlock(Block):
    values: Floats
    """Of each cell that holds a number, for which `cells` is empty. NaN for any other."""

    @classmethod
    def of(cls, rows: Rows, first_line: int) -> Block:
        cells = list(chain.from_iterable(rows))
        texts = ["" if cell is None or isinstance(cell, float) else str(cell) for cell in cells]
        texts = texts if "".join(texts).isascii() else list(map(cleaned, texts))
        values = np.array([cell if isinstance(cell, float) else np.nan for cell in cells])
        widths = np.array(list(map(len, rows)), dtype=np.int32)
        trimmed = pc.ascii_trim_whitespace(arrow.strings(texts))
        return cls(trimmed, np.cumsum(widths) - widths, widths, first_line + np.arange(len(rows)), values)

    def at(self, positions: Ints) -> Cells:
        has_numbers = not np.isnan(self._values(positions)).all()
        return arrow.strings(self._texts(positions)) if has_numbers else super().at(positions)

    def row(self, index: int) -> list[str]:
        return self._texts(self.starts[index] + np.arange(self.widths[index]))

    def numbers_and_text(self, columns: Sequence[int]) -> tuple[Floats | None, Cells]:
        positions = self.positions(columns)
        return self._values(positions), super().at(positions)

    def filled(self) -> Bools:
        return super().filled() | ~np.isnan(self.values)

    def _values(self, positions: Ints) -> Floats:
        return np.where(positions < len(self.values), self.values.take(positions, mode="clip"), np.nan).ravel()

    def _texts(self, positions: Ints) -> list[str]:
        both = zip(super().at(positions).to_pylist(), self._values(positions).tolist(), strict=True)
        return [text or TypedNumber(cell_text(value)) for text, value in both]
