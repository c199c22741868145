"""Lines of text cut into cells, a block at a time, so that a large file is never held whole."""

import csv
import io
import re
import string
import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from itertools import islice
from typing import IO, Self

import charset_normalizer
import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from regloom.core.arrays import Bools, Floats, Ints
from regloom.core.errors import InputError
from regloom.io import limits
from regloom.io.containers.source import Source
from regloom.io.options import Separator
from regloom.io.text import arrow
from regloom.io.text.arrow import Cells

BLOCK = 2**21
"""Characters that are cut into cells at a time."""
HEAD_LINES = 200
"""The lines from which the separator, the headings and the kind of file are judged."""
MARKS: dict[Separator, str] = {"tab": "\t", "semicolon": ";", "comma": ",", "pipe": "|", "space": " "}
_COMMENT = re.compile(r'"?(#(?!N/A|NAME\?|REF!|VALUE!)|![A-Za-z]|\^[A-Z][A-Za-z]+( =|\s*$)|> +[A-Z]|```)|sep=.\W*$')
"""As in '# note', GEO's '!Series_title' and '^SAMPLE =', ARACNE's '> Input', or Excel's 'sep=;'. Not '#N/A'."""
_QUOTED = re.compile(r'(?<![^\t,;| \n])"[^"]*(?:""[^"]*)*"(?![^\t,;| \n])')
"""A whole cell in quotes, within which a separator is none."""
_PLAIN = (
    dict.fromkeys("\ufeff\u200b\x1a", "")
    | dict.fromkeys("\xa0\u202f\u3000", " ")
    | {chr(ord(letter) + 0xFEE0): letter for letter in string.ascii_letters + string.digits + "+-._"}
)
"""Invisible characters, odd spaces and full-width letters, each with what it should be."""
_LOOKALIKE = re.compile(f"[{''.join(_PLAIN)}]")
_SPACED_DECIMAL = re.compile(r" -?[0-9]+,[0-9]+(?![0-9,])")
"""As in 'TP53 1,5', where the comma separates no cells."""
_NOT_TEXT = (
    "It is not text in UTF-8, UTF-16 or Windows-1252, a workbook, an archive or an HDF5 file, or it has zero bytes "
    "among its text. Export the table as TSV or CSV in UTF-8 (Parquet and CEL files cannot be read)."
)
_NOT_TABLES = {
    r"<(!doctype html|html|\?xml)": "It is a web page or XML, not a table. A failed download often leaves one.",
    r"version https://git-lfs": "It is a Git LFS pointer. Fetch the file itself with 'git lfs pull'.",
    r"(\S+\t){3}\d+\t\d+\t\S+\t[-+.]\t[.012]\t(gene_id |id=)": (
        "It is a GTF or GFF annotation. For an identifier map, export the gene ids and names as two columns."
    ),
    r"%pdf-|\{\\rtf": "It is a PDF or RTF document. Save the table as plain text or as a workbook.",
    r"@\S.*\n[acgtn]+\n\+|>\S.*\n[acgtn]{30}": "It holds sequences. Count the reads first, with salmon for example.",
}
"""How files that are no tables start, with what to say of each."""


@dataclass(frozen=True)
class Block:
    """Rows of cells, without surrounding spaces."""

    cells: Cells
    starts: Ints
    widths: Ints
    lines: Ints
    """The line of the file on which each row starts, from 1."""

    def __len__(self) -> int:
        return len(self.starts)

    def __getitem__(self, rows: Bools | slice) -> Self:
        return replace(self, starts=self.starts[rows], widths=self.widths[rows], lines=self.lines[rows])

    def take(self, columns: Sequence[int]) -> Cells:
        """The cells of these columns, row after row, empty where a row is too short."""
        return self.at(self.positions(columns))

    def numbers_and_text(self, columns: Sequence[int]) -> tuple[Floats | None, Cells]:
        """As `take`, but with any cells that are numbers already given apart, and NaN there for the others."""
        return None, self.take(columns)

    def positions(self, columns: Sequence[int]) -> Ints:
        """(n_rows, n_columns) places in `cells`. The place after the last stands for an empty cell."""
        wanted = np.asarray(columns, dtype=np.int32)
        positions = self.starts[:, None] + wanted
        if wanted.max(initial=0) < self.widths.min(initial=2**30):
            return positions
        return np.where(wanted < self.widths[:, None], positions, len(self.cells))

    def at(self, positions: Ints) -> Cells:
        inside = positions.max(initial=0) < len(self.cells)
        return arrow.take(self.cells if inside else pa.concat_arrays([self.cells, arrow.strings([""])]), positions)

    def filled(self) -> Bools:
        return arrow.integers(pc.binary_length(self.cells)) > 0

    def row(self, index: int) -> list[str]:
        return list(self.cells.slice(self.starts[index], self.widths[index]).to_pylist())

    def extents(self) -> Ints:
        """The width of each row up to its last filled cell."""
        filled = self.filled()
        ends = self.starts + self.widths
        if filled[ends - 1].all():
            return self.widths
        last_filled = np.maximum.accumulate(np.where(filled, np.arange(1, len(filled) + 1, dtype=np.int32), 0))
        return np.asarray(np.maximum(last_filled[ends - 1] - self.starts, 0))


class Text:
    """A text file, of which the first lines are at hand."""

    def __init__(self, source: Source) -> None:
        self._source = source
        self._read_head()

    def _read_head(self) -> None:
        self.comments: dict[int, str] = {}
        """The comment lines above the first row, by line number."""
        self.head: dict[int, str] = {}
        """The first other lines that are not blank, by line number."""
        size = 0
        for number, line in enumerate(self._lines(), start=1):
            size += len(line)
            if _COMMENT.match(line):
                if not self.head:
                    self.comments[number] = line
            elif line.strip(' \t,;"'):
                self.head[number] = line
            if len(self.head) >= HEAD_LINES or (size > BLOCK and len(self.head) >= 30):
                break
            limits.check_count(number, 100_000, "blank and comment lines at its start")
            limits.check_count(size, 8 * limits.MAX_LINE, "characters in its first lines")
        if not self.head:
            raise InputError("It holds only comment lines." if self.comments else "It is empty.")
        start = "\n".join(line[:1000] for line in islice(self.head.values(), 3))
        for pattern, message in _NOT_TABLES.items():
            if re.match(pattern, start, re.IGNORECASE):
                raise InputError(message)

    def _lines(self) -> Iterator[str]:
        with self._open() as stream:
            while line := _line(stream):
                yield _decoded(line).rstrip("\n")

    @contextmanager
    def _open(self) -> Iterator[IO[str]]:
        """The bytes, one a character, with any kind of line ending as \\n. `_decoded` makes text of them."""
        with self._source.open() as stream, io.TextIOWrapper(stream, "latin-1") as text:
            yield text

    def whole(self, limit: int) -> str:
        with self._open() as stream:
            text = stream.read(limit + 1)
        limits.check_size(len(text), limit)
        return _decoded(text)

    def separator(self) -> Separator:
        """The mark that cuts the first lines most evenly. Spaces count only when nothing else does."""
        lines = _QUOTED.sub("q", "\n".join(self.head.values())).split("\n")
        if "," not in _SPACED_DECIMAL.sub("", "\n".join(lines)):
            lines = [line.replace(",", ".") for line in lines]
        evenness: dict[Separator, float] = {}
        for name, mark in MARKS.items():
            counts = [len(line.split()) - 1 if mark == " " else line.count(mark) for line in lines]
            used = [count for count in counts if count]
            if 2 * len(used) > len(counts) or (counts[-1] and mark != " " and len(used) > 1):
                evenness[name] = len(used) + Counter(used).most_common(1)[0][1]
        if "tab" in evenness or not evenness:
            return "tab"
        return max(evenness, key=lambda name: evenness[name] - (name == "space") * len(lines) / 2)

    def blocks(self, separator: Separator, first_line: int = 1) -> Iterator[Block]:
        """Every row from a line on, blank ones included."""
        with self._open() as stream:
            for _ in range(first_line - 1):
                _line(stream)
            while text := stream.read(BLOCK):
                text += _line(stream)
                if text.count('"') % 2:
                    text += _rest_of_quote(stream)
                block = split(_decoded(text).removesuffix("\n"), separator, first_line)
                yield block
                first_line = int(block.lines[-1]) + 1 + "".join(block.row(-1)).count("\n")


def is_comment(cell: str) -> bool:
    return bool(_COMMENT.match(cell))


def split(text: str, separator: Separator, first_line: int = 1) -> Block:
    mark = MARKS[separator]
    bare = _without_needless_quotes(text, mark)
    if bare is None:
        return _split_quoted(text, mark, first_line)
    lines = pc.split_pattern(arrow.strings([bare]), "\n").values
    rows = pc.ascii_split_whitespace(pc.ascii_trim_whitespace(lines)) if mark == " " else pc.split_pattern(lines, mark)
    offsets = arrow.integers(rows.offsets)
    padded = mark != " " and (" " in bare or (mark != "\t" and "\t" in bare))
    cells = pc.ascii_trim_whitespace(rows.values) if padded else rows.values
    return Block(cells, offsets[:-1], np.diff(offsets), np.arange(first_line, first_line + len(lines)))


def _without_needless_quotes(text: str, mark: str) -> str | None:
    """R quotes every name. None if some quotes do matter, by holding a separator, a line break or a quote."""
    if '"' not in text:
        return text
    parts = f"\n{text}\n".split('"')
    inside, outside = parts[1::2], parts[::2]
    held, borders = "".join(inside), (mark, "\n")
    if len(parts) % 2 == 0 or mark in held or "\n" in held or (mark == " " and "" in inside):
        return None
    if not all(part.startswith(borders) and part.endswith(borders) for part in outside):
        return None
    return "".join(parts)[1:-1]


def _split_quoted(text: str, mark: str, first_line: int) -> Block:
    lines = [(line.replace("\t", " ").strip() if mark == " " else line) + "\n" for line in text.split("\n")]
    rows: list[list[str]] = []
    numbers: list[int] = []
    done = 0
    while done < len(lines):
        following = (lines[index] for index in range(done, min(done + HEAD_LINES, len(lines))))
        reader = csv.reader(following, delimiter=mark, skipinitialspace=True, strict=True)
        numbers.append(first_line + done)
        try:
            rows.append(next(reader) or [""])
            done += reader.line_num
        except csv.Error:
            # A quote that is never closed, as in 5" UTR, is part of the text.
            rows.append([_unquoted(cell.strip()) for cell in lines[done].split(mark)])
            done += 1
    widths = np.array([len(row) for row in rows], dtype=np.int32)
    cells = pc.ascii_trim_whitespace(arrow.strings([cell for row in rows for cell in row]))
    return Block(cells, np.cumsum(widths) - widths, widths, np.array(numbers))


def _unquoted(cell: str) -> str:
    return cell[1:-1] if len(cell) > 1 and cell[0] == cell[-1] == '"' else cell


def _rest_of_quote(stream: IO[str]) -> str:
    rest = ""
    for _ in range(HEAD_LINES):
        line = _line(stream)
        rest += line
        if line.count('"') % 2 or len(rest) > BLOCK:
            break
    return rest


def _line(stream: IO[str]) -> str:
    line = stream.readline(limits.MAX_LINE + 1)
    if "\0" in line:
        raise InputError(_NOT_TEXT)
    limits.check_count(len(line), limits.MAX_LINE, "characters in a line")
    return line


def _decoded(lines: str) -> str:
    if "\0" in lines:
        raise InputError("It has zero bytes among its text, so it is damaged. Copy or download it again.")
    if lines.isascii():
        return cleaned(lines)
    # A table is not prose, so none of it is sampled for how natural it looks: the first encoding that fits is taken.
    text = charset_normalizer.from_bytes(
        lines.encode("latin-1"), steps=1, chunk_size=1, cp_isolation=["utf_8", "cp1252"], preemptive_behaviour=False
    ).best()
    if text is None:
        raise InputError(_NOT_TEXT)
    return cleaned(str(text))


def cleaned(text: str) -> str:
    """Without the invisible and full-width characters that come with pasting and with East Asian keyboards."""
    if text.isascii():
        return text.replace("\x1a", "")
    return unicodedata.normalize("NFC", _LOOKALIKE.sub(lambda found: _PLAIN[found[0]], text))
