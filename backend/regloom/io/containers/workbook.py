"""The sheets of an Excel or OpenDocument workbook as tab-separated text, so that one reader serves both."""

import csv
import io
import re
import zipfile
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import cache, partial
from typing import IO, Any

from python_calamine import CalamineError, CalamineWorkbook, MergedCellsNotSupported, SheetTypeEnum, SheetVisibleEnum

from regloom.core.errors import InputError
from regloom.io import limits

_SMALL_SHEET = 200_000
"""Cells. Finding merged cells takes a second pass, and it is sheets written by hand that have them."""


def is_workbook(archive: zipfile.ZipFile) -> bool:
    names = set(archive.namelist())
    return bool(names & {"xl/workbook.xml", "xl/workbook.bin"}) or {"mimetype", "content.xml"} <= names


def check_size(archive: zipfile.ZipFile) -> None:
    """A sheet is held as a full rectangle, so one stray cell far from the table could take all the memory."""
    limits.check_size(sum(entry.file_size for entry in archive.infolist()), limits.MAX_WORKBOOK_BYTES)
    for name in archive.namelist():
        if name.startswith("xl/worksheets/"):
            with archive.open(name) as sheet:
                corner = re.search(rb'dimension ref="\w+:([A-Z]{1,3})(\d{1,9})"', sheet.read(2**12))
            if corner:
                columns = sum((letter - 64) * 26**place for place, letter in enumerate(reversed(corner[1])))
                limits.check_count(columns * int(corner[2]), limits.MAX_WORKBOOK_CELLS, "cells in a sheet")


def sheets(file: IO[bytes]) -> dict[str, Callable[[], IO[bytes]]]:
    """What opens each sheet, with hidden ones last."""
    file.seek(0)
    with _explained():
        book = CalamineWorkbook.from_filelike(file)

    @cache
    def text(name: str) -> bytes:
        with _explained():
            sheet = book.get_sheet_by_name(name, load_merged_cells=False)
            last_row, last_column = sheet.end or (0, 0)
            limits.check_count((last_row + 1) * (last_column + 1), limits.MAX_WORKBOOK_CELLS, "cells in a sheet")
            rows = sheet.to_python(skip_empty_area=False)
            if sum(map(len, rows)) <= _SMALL_SHEET:
                with suppress(MergedCellsNotSupported):
                    _fill_down(rows, book.get_sheet_by_name(name, load_merged_cells=True).merged_cell_ranges or [])
            return tab_separated(rows)

    def stream(name: str) -> IO[bytes]:
        return io.BytesIO(text(name))

    found = sorted(book.sheets_metadata, key=lambda sheet: sheet.visible != SheetVisibleEnum.Visible)
    names = [sheet.name for sheet in found if sheet.typ == SheetTypeEnum.WorkSheet]
    with _explained():
        filled = [
            name for name in names if len(names) > 1 and book.get_sheet_by_name(name, load_merged_cells=False).height
        ]
    return {name: partial(stream, name) for name in filled or names[:1]}


def _fill_down(rows: list[list[Any]], merged: Iterable[tuple[tuple[int, int], tuple[int, int]]]) -> None:
    """A label merged over several rows belongs to each of them."""
    for (top, column), (bottom, last_column) in merged:
        if column == last_column and top < len(rows) and column < len(rows[top]):
            for row in rows[top + 1 : bottom + 1]:
                row[column] = rows[top][column]


def tab_separated(rows: Iterable[Iterable[object]]) -> bytes:
    text = io.StringIO()
    csv.writer(text, delimiter="\t", lineterminator="\n").writerows(map(cell_text, row) for row in rows)
    return text.getvalue().encode("utf-8-sig", errors="replace")


def cell_text(value: object) -> str:
    """A spreadsheet holds the Entrez id 7157 as 7157.0."""
    if isinstance(value, float):
        return "" if value != value else str(value).removesuffix(".0")
    return "" if value is None else str(value)


@contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except CalamineError as error:
        raise InputError(f"The workbook cannot be opened ({error}). Save it again, without a password.") from None
