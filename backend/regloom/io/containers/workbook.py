"""The cells of each sheet of an Excel or OpenDocument workbook.

The library holds a sheet as the full rectangle around its filled cells, and ends the process if there is no memory for
that. One stray cell far from the table is enough, so each sheet is measured before it is loaded.
"""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import cache, partial
from typing import IO, Any
from xml.etree import ElementTree
from zipfile import ZipFile

from python_calamine import (
    CalamineError,
    CalamineWorkbook,
    MergedCellsNotSupported,
    PasswordError,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from regloom.core.errors import InputError
from regloom.core.words import quoted
from regloom.io import limits

Rows = Sequence[Sequence[object]]

_SMALL_SHEET = 200_000
"""Cells. Finding merged cells takes a second pass, and it is sheets written by hand that have them."""
_ADDRESS = rb"([A-Z]{1,3})(\d{1,9})"
"""As in AB12."""
_FILLED_CELL = re.compile(rb'<(?:\w+:)?c\s[^>]*?\br="%b"[^>]*(?<!/)>\s*<[^/]' % _ADDRESS)
"""As in <c r="B2"><v>, but not the empty <c r="B2"/>."""
_OPEN_DOCUMENT_TAG = re.compile(rb"<table:(table|table-row|(?:covered-)?table-cell)(?=[\s/>])([^>]*)>")
"""As in <table:table-row table:number-rows-repeated="9">."""


def is_workbook(archive: ZipFile) -> bool:
    names = set(archive.namelist())
    return bool(names & {"xl/workbook.xml", "xl/workbook.bin"}) or {"mimetype", "content.xml"} <= names


def sheets(file: IO[bytes], archive: ZipFile | None = None) -> dict[str, Callable[[], Rows]]:
    """What reads each sheet that is not empty, with hidden ones last. `archive` is the same file, if it is a zip."""
    parts = archive.namelist() if archive else []
    if archive:
        limits.check_size(sum(entry.file_size for entry in archive.infolist()), limits.MAX_WORKBOOK_BYTES)
    if archive and "content.xml" in parts:  # Opening such a workbook loads all its sheets.
        _check_open_document(archive.read("content.xml"))
    file.seek(0)
    with _explained():
        book = CalamineWorkbook.from_filelike(file)

    def load(name: str) -> Any:
        with _explained():
            if archive and "xl/workbook.xml" in parts:
                _check_xlsx_sheet(archive, name)
            return book.get_sheet_by_name(name, load_merged_cells=False)

    @cache
    def rows(name: str) -> Rows:
        sheet = load(name)
        _check_corner(name, *(place + 1 for place in sheet.end or (0, 0)))
        cells = sheet.to_python(skip_empty_area=False)
        if sum(map(len, cells)) <= _SMALL_SHEET:
            _fill_down(cells, _merged_ranges(book, name))
        return [row if row.count("") < len(row) else () for row in cells]

    def is_filled(name: str) -> bool:
        with suppress(InputError):  # The refusal comes again if this sheet is wanted.
            return bool(load(name).height)
        return True

    found = sorted(book.sheets_metadata, key=lambda sheet: sheet.visible != SheetVisibleEnum.Visible)
    names = [sheet.name for sheet in found if sheet.typ == SheetTypeEnum.WorkSheet]
    filled = list(filter(is_filled, names)) if len(names) > 1 else []
    return {name: partial(rows, name) for name in filled or names[:1]}


def address(row: int, column: int) -> str:
    """A cell as a spreadsheet names it, such as Z5. Both numbers count from 1."""
    letters = ""
    while column:
        column, letter = divmod(column - 1, 26)
        letters = chr(ord("A") + letter) + letters
    return f"{letters}{row}"


def _column_number(letters: bytes) -> int:
    return sum((letter - 64) * 26**place for place, letter in enumerate(reversed(letters)))


def _check_corner(sheet: str, row: int, column: int) -> None:
    if row * column > limits.MAX_WORKBOOK_CELLS:
        raise InputError(
            f"Sheet {quoted(sheet)} reaches to {address(row, column)}, which is more than the limit of "
            f"{limits.MAX_WORKBOOK_CELLS:,} cells in a sheet. Clear any stray cell far from the table."
        )


def _check_xlsx_sheet(archive: ZipFile, name: str) -> None:
    """The size that a sheet declares includes cells that are only coloured, so it can only vouch for a small sheet."""
    book, links = (
        ElementTree.fromstring(archive.read(f"xl/{part}")) for part in ("workbook.xml", "_rels/workbook.xml.rels")
    )
    ids = {
        value for sheet in book.iterfind(".//{*}sheet") if sheet.get("name") == name for value in sheet.attrib.values()
    }
    target = next((link.attrib["Target"] for link in links if link.get("Id") in ids), "")
    path = target[1:] if target.startswith("/") else f"xl/{target}"
    with archive.open(path) as sheet:
        declared = re.search(rb'dimension ref="\w+:%b"' % _ADDRESS, sheet.read(2**12))
    if not declared or _column_number(declared[1]) * int(declared[2]) > limits.MAX_WORKBOOK_CELLS:
        last_row, columns = 0, set()
        for cell in _FILLED_CELL.finditer(archive.read(path)):
            last_row = max(last_row, int(cell[2]))
            columns.add(cell[1])
        _check_corner(name, last_row, max(map(_column_number, columns), default=0))


def _check_open_document(content: bytes) -> None:
    """Rows and cells there have no addresses, but say how often they repeat."""
    sheet, row, column, last_column = "", 0, 0, 0
    for tag, attributes in (found.groups() for found in _OPEN_DOCUMENT_TAG.finditer(content)):
        repeated = re.search(rb'-repeated="(\d{1,18})"', attributes)
        count = int(repeated[1]) if repeated else 1
        if tag == b"table":
            name = re.search(rb'table:name="([^"]*)"', attributes)
            sheet, row, last_column = name[1].decode(errors="replace") if name else "", 0, 0
        elif tag == b"table-row":
            row, column = row + count, 0
        else:
            column += count
            if b"value-type" in attributes:
                last_column = max(last_column, column)
                _check_corner(sheet, row, last_column)


def _merged_ranges(book: CalamineWorkbook, name: str) -> list[tuple[tuple[int, int], tuple[int, int]]]:
    with _explained(), suppress(MergedCellsNotSupported):
        return book.get_sheet_by_name(name, load_merged_cells=True).merged_cell_ranges or []
    return []


def _fill_down(rows: list[list[Any]], merged: Iterable[tuple[tuple[int, int], tuple[int, int]]]) -> None:
    """A label merged over several rows belongs to each of them."""
    for (top, column), (bottom, last_column) in merged:
        if column == last_column and top < len(rows) and column < len(rows[top]):
            for row in rows[top + 1 : bottom + 1]:
                row[column] = rows[top][column]


@contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except PasswordError:
        raise InputError("The workbook has a password. Save it without one.") from None
    except (CalamineError, ElementTree.ParseError, LookupError) as error:
        raise InputError(f"The workbook cannot be opened ({error}). Save it again, or as CSV.") from None
