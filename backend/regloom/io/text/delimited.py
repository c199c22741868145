"""Finds the table in a text file: its separator, its headings, and the titles and notes around it."""

import re
from collections import Counter
from collections.abc import Callable, Container, Iterator, Sequence
from dataclasses import replace
from functools import cached_property

import numpy as np
import pyarrow.compute as pc

from regloom.core.arrays import Floats
from regloom.core.errors import InputError
from regloom.core.record import Notice
from regloom.core.words import counted, listed, quoted
from regloom.io import limits
from regloom.io.containers.workbook import address
from regloom.io.options import ReadOptions, Separator
from regloom.io.tables import Choices, Names, offered
from regloom.io.text import arrow, numbers
from regloom.io.text.headings import heading_key, numbered, plain
from regloom.io.text.tokenizer import Block, Text, is_comment, split

Row = list[str]
HeaderTest = Callable[[Row, Sequence[Row]], bool]
"""Whether a row holds the headings of the rows below it."""


class Delimited:
    """A table whose first rows are at hand, and whose other rows are read on demand."""

    def __init__(self, text: Text, options: ReadOptions, is_header: HeaderTest) -> None:
        self.text = text
        self.separator: Separator = options.separator or text.separator()
        self._skipped: list[str] = []
        self._strays: dict[str, None] = {}
        self._notices: list[Notice] = []
        self.ended = False
        """Whether a line that marks the end of the table has been read."""
        lines, rows = self._first_rows(options.skip_lines)
        top = 0 if options.skip_lines is not None else _count_titles(rows, lines, self.separator, is_header)
        self._skipped += [" ".join(filter(None, row)) for row in rows[:top]]
        lines, rows = lines[top:], rows[top:]
        self._margin = min(next(index for index, cell in enumerate(row) if cell) for row in rows)
        rows = [row[self._margin :] for row in rows]

        self.short_header = len(rows) > 1 and _is_short_header(rows)
        header, found = self._header(rows, options.header, is_header)
        top_line = lines[0]
        if found:
            lines, rows = lines[1:], rows[1:]
        self.has_header = header is not None
        self.first_line = lines[0] if lines else None
        self.width = _headed_width(header, rows) if header else _width(rows)
        self._header_cells = len(header or ())
        """With the empty ones that make a sheet a rectangle."""
        limits.check_count(self.width, limits.MAX_NAMES, "columns")
        self.written: Names = tuple((header or [""] * self.width)[: self.width])
        """The headings as the file has them."""
        self.headings = numbered([name or f"column {index + 1}" for index, name in enumerate(self.written)])
        self.sample = [(row + [""] * self.width)[: self.width] for row in rows[: max(12, 20_000 // self.width)]]
        """The first rows below the headings."""
        self.options = options.model_copy(
            update={"separator": self.separator, "header": self.has_header, "skip_lines": top_line - 1}
            if found or header is None
            else {"separator": self.separator}
        )

    def _header(self, rows: list[Row], stated: bool | None, is_header: HeaderTest) -> tuple[Row | None, bool]:
        """The headings, if there are any, and whether they are the first of `rows` rather than a comment above."""
        looks_like_one = is_header(rows[0], [row[self.short_header :] for row in rows[1:]])
        if stated is not False and not looks_like_one and (commented := self._commented_header(rows, is_header)):
            return commented, False
        if not (looks_like_one if stated is None else stated):
            return None, False
        return ["", *rows[0]] if self.short_header else rows[0], True

    def _first_rows(self, skip_lines: int | None) -> tuple[list[int], list[Row]]:
        lines: list[int] = []
        rows: list[Row] = []
        cells = 0
        for block in self.text.blocks(self.separator, min(self.text.head) if skip_lines is None else skip_lines + 1):
            for index in np.flatnonzero(block.extents()).tolist():
                row = block.row(index)
                if not _is_remark(row) or (skip_lines is not None and not rows):
                    lines.append(int(block.lines[index]))
                    rows.append(row)
                    cells += len(row)
                if len(rows) >= len(self.text.head) or (cells > 50_000 and len(rows) >= 30):
                    return lines, rows
        if not rows:
            raise InputError("It has no rows." if skip_lines is None else f"It has no rows below line {skip_lines}.")
        return lines, rows

    def _commented_header(self, rows: list[Row], is_header: HeaderTest) -> Row | None:
        """Many databases start the line of headings with '#'."""
        for comment in list(self.text.comments.values())[:-4:-1]:
            row = split(re.sub(r'^("?)#+ *', r"\1", comment), self.separator).row(0)
            if len(row) == len(rows[0]) > 1 and is_header(row, rows):
                return row
        return None

    def blocks(self, max_rows: int, *, complete: bool = False) -> Iterator[Block]:
        """The rows that hold data. A row with too many cells is refused, and if `complete`, one with too few."""
        count, self.ended = 0, False
        for whole in self.text.blocks(self.separator, self.first_line) if self.first_line else ():
            idle = int(whole.lines[0]) - count
            limits.check_count(idle, limits.MAX_IDLE_LINES, "blank and comment lines")
            block = self._data_rows(whole)
            extents = block.extents() - self._margin
            widths = block.widths - self._margin
            stray = (extents > self.width) & (widths <= self._header_cells)
            for row in np.flatnonzero(stray).tolist():
                self._strays[address(int(block.lines[row]), int(extents[row]) + self._margin)] = None
            wrong = ((extents > self.width) & ~stray & (self.has_header or complete)) | (
                (widths < self.width) & complete
            )
            if wrong.any():
                row = int(wrong.argmax())
                cause = "A cell may hold the separator" if extents[row] > self.width else "The file may be cut off"
                raise InputError(
                    f"Line {block.lines[row]:,} ({quoted(block.row(row)[0])}) has {counted(int(widths[row]), 'cell')}, "
                    f"but the table has {counted(self.width, 'column')}. {cause}, or the row may be misaligned."
                )
            count += len(block)
            limits.check_count(count, max_rows, "rows")
            if len(block):
                yield replace(block, starts=block.starts + self._margin, widths=widths)
            if self.ended:
                break
        if not count:
            raise InputError("It has headings but no rows below them.")

    def _data_rows(self, block: Block) -> Block:
        extents = block.extents()
        keep = extents > 0
        first = block.take([0])
        marked = np.any([arrow.booleans(pc.starts_with(first, mark)) for mark in "#!`"], axis=0)
        for index in np.flatnonzero(marked).tolist():
            row = block.row(index)
            keep[index] = not _is_remark(row)
            if row[0].endswith("_table_end"):  # GEO's files may go on with other tables.
                keep[index:], self.ended = False, True
                break
        if self.has_header and self.width > 1:  # Files that were joined end to end repeat their headings.
            last = block.take([self._margin + self.width - 1])
            for index in np.flatnonzero(arrow.equal(last, self.written[-1]) & keep).tolist():
                keep[index] = tuple(block.row(index)[self._margin :][: self.width]) != self.written
        for index in np.flatnonzero(keep)[::-1][:20].tolist():  # Notes below the table, each in a single cell.
            note = " ".join(filter(None, block.row(index)))
            apart = index > 0 and not extents[index - 1]
            is_sentence = note.count(" ") >= (1 if apart else 3)
            if self.width < 2 or extents[index] > self._margin + 1 or not is_sentence:
                break
            keep[index] = False
            self._skipped.append(note)
        return block[keep]

    def rows(self, first_line: int | None) -> Iterator[Row]:
        """Rows of any length, for files that are not rectangular."""
        count = 0
        for whole in self.text.blocks(self.separator, first_line) if first_line else ():
            block = whole[whole.extents() > 0]
            count += int(whole.widths.sum())
            limits.check_count(count, limits.MAX_ROWS, "names")
            yield from (row for row in map(block.row, range(len(block))) if not _is_remark(row))

    def columns(self, wanted: Sequence[int]) -> list[Names]:
        """Whole columns as text. Equal cells share one string."""
        parts: list[list[str]] = [[] for _ in wanted]
        for block in self.blocks(limits.MAX_ROWS):
            for part, column in zip(parts, wanted, strict=True):
                distinct, codes = arrow.distinct(block.take([column]))
                part += np.array(distinct, dtype=object)[codes].tolist()
        return [tuple(part) for part in parts]

    def decimal(self, columns: Sequence[int]) -> numbers.Decimal:
        # Setting a column aside does not change how the file writes its numbers.
        aside = [index for index, heading in enumerate(self.headings) if heading in self.options.set_aside]
        mark = numbers.decimal_mark(map(self.first_cells, sorted({*columns, *aside})), self.options)
        self.settle(decimal=mark)
        if mark == "comma":
            self.tell("decimal_comma", "Numbers were read with a decimal comma.")
        return mark

    def numbers(self, block: Block, columns: Sequence[int], decimal: numbers.Decimal) -> Floats:
        return numbers.parse(block, columns, self.headings, decimal)

    def first_cells(self, column: int) -> list[str]:
        return [row[column] for row in self.sample]

    @cached_property
    def keys(self) -> list[str]:
        return [heading_key(heading) for heading in self.written]

    def find(self, *patterns: str, besides: Container[int | None] = ()) -> int | None:
        """The first column whose plain heading fits a pattern, trying the patterns in turn."""
        fits = (i for pattern in patterns for i, key in enumerate(self.keys) if re.fullmatch(pattern, key))
        return next((index for index in fits if index not in besides), None)

    def named(self, name: str) -> int:
        """The column that the user means by a heading or a number."""
        if name in self.headings:
            return self.headings.index(name)
        if plain(name) and plain(name) in self.keys:
            return self.keys.index(plain(name))
        if re.fullmatch("[0-9]{1,7}", name) and 1 <= int(name) <= self.width:
            return int(name) - 1
        raise InputError(f"It has no column {quoted(name)}. Its columns are {listed(self.headings, 12)}.")

    def content(self) -> list[int]:
        """The columns other than the row numbers that R and pandas write, and those that hold nothing."""
        counts = self.has_header and self.keys[0] in ("", "index", "unnamed0") and self.width > 1
        first = int(counts and all(cell.isdecimal() for cell in self.first_cells(0)))
        return [index for index in range(first, self.width) if self.written[index] or any(self.first_cells(index))]

    def name_columns(self, headings: Names) -> None:
        """Give the first columns of a table without headings those that its format implies."""
        self.written = (*headings, *self.written[len(headings) :])
        self.headings = (*headings, *self.headings[len(headings) :])
        self.keys = [heading_key(heading) for heading in self.written]

    def settle(self, **understood: object) -> None:
        self.options = self.options.model_copy(update=understood)

    def tell(self, code: str, message: str, *, warn: bool = False) -> None:
        self._notices.append(Notice(code=code, message=message, level="warning" if warn else "info"))

    @property
    def choices(self) -> Choices:
        return Choices(columns=offered(self.headings), id_columns=self.headings[:100])

    @property
    def notices(self) -> tuple[Notice, ...]:
        notices = list(self._notices)
        if self._skipped:
            message = f"Text above or below the table was skipped: {listed(dict.fromkeys(self._skipped))}."
            notices.append(Notice(code="lines_skipped", message=message))
        if self._strays:
            message = f"Cells to the right of the table, under no heading, were skipped: {listed(self._strays)}."
            notices.append(Notice(code="stray_cells", message=message, level="warning"))
        return tuple(notices)


def headed_by(*patterns: str) -> HeaderTest:
    """A row is the header if it has a known heading, an empty corner, or words above numbers or accessions."""
    known = re.compile("|".join(patterns))

    def is_header(row: Row, below: Sequence[Row]) -> bool:
        for index, top in enumerate(row[:100]):
            rest = [other[index] for other in below[:50] if index < len(other) and other[index]]
            stem = top.rstrip("0123456789")
            # 'gene1' above 'gene7' is a gene.
            if known.fullmatch(heading_key(top)) and not (
                stem != top and any(cell.rstrip("0123456789") == stem for cell in rest)
            ):
                return True
            if (
                len(rest) > 1
                and numbers.is_word(top)
                and not numbers.is_error(top)
                and all(map(numbers.is_number, rest))
            ):
                return True
        digits = [[bool(re.search(r"\d{4}", cell)) for cell in other[:2]] for other in (row, *below[:50])]
        return not row[0] or (len(below) > 4 and len(row) > 1 and not any(digits[0]) and all(map(all, digits[1:])))

    return is_header


def _extent(row: Row) -> int:
    return next((index for index in range(len(row), 0, -1) if row[index - 1]), 0)


def _is_remark(row: Row) -> bool:
    return is_comment(row[0]) and (_extent(row) == 1 or row[0] == "#" or row[0].startswith(("# ", "##", "!")))


def _usual(values: Iterator[int]) -> int:
    return max(Counter(values).items(), key=lambda item: item[::-1])[0]


def _width(rows: Sequence[Row]) -> int:
    lengths = [len(row) for row in rows if len(row) > 1] or [1]
    return min(max(map(_extent, rows)), _usual(iter(lengths)))


def _headed_width(header: Row, rows: Sequence[Row]) -> int:
    """Up to the last column that has a heading, or is mostly filled. A lone note beside the headings is no column."""
    for index in range(len(header) - 1, 0, -1):
        filled = sum(index < len(row) and bool(row[index]) for row in rows)
        if 2 * filled > len(rows) or (header[index] and (filled or header[index - 1] or not rows)):
            return index + 1
    return 1


def _is_short_header(rows: Sequence[Row]) -> bool:
    """R writes no heading above the row names."""
    width = len(rows[0]) + 1
    return _usual(map(len, rows[1:])) == width and any(_extent(row) == width for row in rows[1:])


def _count_titles(rows: Sequence[Row], lines: Sequence[int], separator: Separator, is_header: HeaderTest) -> int:
    """The rows above the table: titles, notes, and the upper row of a two-row header."""
    wide = [_extent(row) for row in rows if sum(map(bool, row)) > 1]
    if len(wide) < 2:
        return 0
    width = _usual(iter(wide))
    for top, row in enumerate(rows[:30][:-1]):
        extent, filled = _extent(row), sum(map(bool, row))
        fits = extent == width or (extent > width and separator != "space")
        stands_apart = " " in row[0] or lines[top + 1] > lines[top] + 1 or len(row) > 1
        is_title = filled == 1 and (width > 2 or (not fits and stands_apart))
        if is_title or _is_upper_header(rows[top:], width, is_header, fits=fits):
            continue
        if fits or abs(extent - width) <= 1 or not (_is_prose(row) or separator == "space"):
            return top
    return 0


def _is_upper_header(rows: Sequence[Row], width: int, is_header: HeaderTest, *, fits: bool) -> bool:
    """Whether the second row makes better headings than the first, which `fits` the table's width or does not."""
    row, below = rows[:2]
    if _extent(below) < width or any(map(numbers.is_number, below[:100])) or not is_header(below, rows[2:]):
        return False
    more_names = len(set(below) - {""}) - len(set(row[1:]) - {""}) - 1
    return (not fits and _extent(row) != width - 1) or more_names > 1 or not is_header(row, rows[1:])


def _is_prose(row: Row) -> bool:
    return numbers.mostly_words(row) and any(" " in cell or ":" in cell for cell in row)
