"""Tab-separated text: the edge table and SIF."""

import re
from collections.abc import Iterator

import pandas as pd

from regloom.formats.exports.cells import cells, lines
from regloom.formats.exports.excerpt import Excerpt

# A name that already starts with apostrophes gains one too, so that a reader can always take exactly one off.
_FORMULA = re.compile(r"'*[=+\-@]")
_NEEDS_QUOTES = re.compile(r'[\t\r\n"]')
_BREAKS = re.compile(r"[\t\r\n]")


def tsv(excerpt: Excerpt) -> Iterator[bytes]:
    yield table_header(excerpt.header)
    for rows in excerpt.row_blocks():
        yield table_rows(excerpt.network.to_frame(rows))


def table_header(table: pd.DataFrame) -> bytes:
    return lines(([_spreadsheet_text(name)] for name in table.columns), "\t")


def table_rows(table: pd.DataFrame) -> bytes:
    return lines((cells(column, _spreadsheet_text) for _, column in table.items()), "\t")


def sif(excerpt: Excerpt) -> Iterator[bytes]:
    for rows in excerpt.row_blocks():
        table = excerpt.attributes(rows)
        # SIF has no quoting.
        columns = (cells(table[name], lambda text: _BREAKS.sub(" ", text)) for name in _SIF_COLUMNS)
        yield lines(columns, "\t")


_SIF_COLUMNS = ("regulator", "interaction", "target")


def _spreadsheet_text(name: str) -> str:
    text = "'" + name if _FORMULA.match(name) else name
    return '"' + text.replace('"', '""') + '"' if _NEEDS_QUOTES.search(text) else text
