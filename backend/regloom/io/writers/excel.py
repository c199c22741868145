"""Excel workbooks."""

import tempfile
from collections.abc import Iterable, Iterator
from typing import Any

import pandas as pd

from regloom.core.context import blocks
from regloom.core.errors import InputError
from regloom.core.network import Network
from regloom.io.writers.cells import cells, column_type
from regloom.io.writers.excerpt import Excerpt

SHEET_ROWS = 1_000_000
"""Excel holds little more, so a longer ranking goes on in further sheets."""
SHEET_COLUMNS = 16_384
MAX_TABLE_CELLS = 30_000_000
"""Each million takes seconds to write, before the first byte can be sent."""
_MOST_FURTHER_CELLS = 5_000_000
"""Of a table that comes along with a run's main one, such as the activities of very many cells."""
_FIRST_SHEETS = ("activity", "shortlist", "pathways", "pathway_links", "complexes", "contrasts", "genes")

_WRITERS = {"string": "write_string", "boolean": "write_boolean", "long": "write_number", "double": "write_number"}
_Sheet = tuple[str, Iterable[str], Iterable[pd.DataFrame]]
"""A sheet's name, its headings, and its rows in blocks."""


def xlsx(excerpt: Excerpt) -> Iterator[bytes]:
    """A network's edges, their genes, and what the columns mean."""
    network, record = excerpt.network, excerpt.network.record
    facts = {"method": record.method, "version": record.version, "verdict": record.verdict.headline}
    about = pd.DataFrame([*facts.items(), *record.columns.items()], columns=["name", "meaning"])
    edges: list[_Sheet] = [
        (name, excerpt.header.columns, map(network.to_frame, Excerpt(network, excerpt.rows[block], {}).row_blocks()))
        for name, block in _parts("Edges", len(excerpt.rows))
    ]
    return _workbook([*edges, ("Genes", excerpt.genes.columns, [excerpt.genes]), ("About", about.columns, [about])])


def table_xlsx(table: pd.DataFrame) -> Iterator[bytes]:
    """Any other table. One that is too large is refused at the call, and not once the file has begun."""
    if table.shape[1] > SHEET_COLUMNS or table.size > MAX_TABLE_CELLS:
        raise InputError(
            f"The table has {len(table):,} rows and {table.shape[1]:,} columns, but a workbook is limited to "
            f"{SHEET_COLUMNS:,} columns and {MAX_TABLE_CELLS:,} cells. Take it as TSV or CSV."
        )
    return _workbook((name, table.columns, [table.iloc[block]]) for name, block in _parts("Table", len(table)))


def results_xlsx(network: Network) -> Iterator[bytes]:
    """A sheet for each of a run's tables, the answers first, and a last one that says what they hold."""
    names = [name for name in dict.fromkeys((*_FIRST_SHEETS, *network.tables)) if name in network.tables]
    record = network.record
    about = [("", "verdict", f"{record.verdict.headline} {record.verdict.detail}"), ("", "version", record.version)]
    sheets: list[_Sheet] = []
    for name in names:
        table = network.tables[name]
        most = MAX_TABLE_CELLS if name == names[0] else _MOST_FURTHER_CELLS
        if len(table.names) > SHEET_COLUMNS or len(table) * len(table.names) > most:
            size = f"{len(table):,} rows and {len(table.names):,} columns"
            about.append((name, "", f"{table.description} With {size} it is too large for this file. Take it as TSV."))
            continue
        frame = table.read_only_frame
        sheets += [(part, table.names, [frame.iloc[block]]) for part, block in _parts(name, len(table))]
        about.append((name, "", table.description))
        about += [(name, column.name, column.meaning) for column in table.columns if column.meaning]
    meanings = pd.DataFrame(about, columns=["sheet", "name", "meaning"])
    return _workbook([*sheets, ("About", meanings.columns, [meanings])])


def _parts(name: str, n_rows: int) -> Iterator[tuple[str, slice]]:
    for number, block in enumerate(blocks(max(n_rows, 1), SHEET_ROWS), 1):
        yield name if number == 1 else f"{name} {number}", block


def _workbook(sheets: Iterable[_Sheet]) -> Iterator[bytes]:
    import xlsxwriter  # Late, so that other formats do not wait for it.

    with tempfile.TemporaryFile() as file:
        with xlsxwriter.Workbook(file, {"constant_memory": True, "use_zip64": True}) as book:
            for sheet in sheets:
                _add_sheet(book, *sheet)
        file.seek(0)
        yield from iter(lambda: file.read(2**20), b"")


def _add_sheet(book: Any, name: str, header: Iterable[str], tables: Iterable[pd.DataFrame]) -> None:
    """Each cell is written by its column's type, so no name can become a formula, a link or a number."""
    sheet, bold = book.add_worksheet(name), book.add_format({"bold": True})
    sheet.freeze_panes(1, 0)
    for place, title in enumerate(header):
        sheet.set_column(place, place, max(14, len(title) + 2))
        sheet.write_string(0, place, title, bold)
    row = 0
    for table in tables:
        writers = [getattr(sheet, _WRITERS[column_type(column)]) for _, column in table.items()]
        for values in zip(*(_values(column) for _, column in table.items()), strict=True):
            row += 1
            for place, value in enumerate(values):
                if value is not None:
                    writers[place](row, place, value)


def _values(column: "pd.Series[Any]") -> list[Any]:
    if column_type(column) in ("string", "boolean"):
        return [None if absent else value for value, absent in zip(column.tolist(), column.isna(), strict=True)]
    # By way of text, since a 32-bit 0.9 would otherwise show as 0.899999976.
    return [float(text) if text else None for text in cells(column, str)]
