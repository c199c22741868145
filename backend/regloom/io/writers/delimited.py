"""Delimited text: the edge table and SIF."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache

import pandas as pd

from regloom.core.context import blocks
from regloom.core.result_tables import ResultTable
from regloom.io.spreadsheets import cell_text
from regloom.io.writers.cells import cells, lines
from regloom.io.writers.excerpt import Excerpt

_NAMES_REMEMBERED = 100_000
_BLOCK_CELLS = 500_000
"""Turned into text at a time, so that a large table is never held whole as text."""
_SIF_COLUMNS = ("regulator", "interaction", "target")
_BREAKS = re.compile(r"[\t\r\n]")


def tsv(excerpt: Excerpt) -> Iterator[bytes]:
    header = excerpt.with_gene_values(excerpt.rows[:0]).columns
    return _separated(header, map(excerpt.with_gene_values, excerpt.row_blocks()), "\t")


def table_text(table: pd.DataFrame, separator: str = "\t") -> Iterator[bytes]:
    """Any other table, by the same rules as the edge table."""
    rows = max(1, _BLOCK_CELLS // max(1, table.shape[1]))
    return _separated(table.columns, (table.iloc[block] for block in blocks(len(table), rows)), separator)


def results_text(table: ResultTable, separator: str) -> Iterator[bytes]:
    """A block at a time, since a long table's names take several times its size once they are spelled out."""
    rows = max(1, _BLOCK_CELLS // len(table.names))
    parts = (ResultTable(table.data.slice(start, rows)).read_only_frame for start in range(0, len(table), rows))
    return _separated(table.names, parts, separator)


def sif(excerpt: Excerpt) -> Iterator[bytes]:
    for rows in excerpt.row_blocks():
        table = excerpt.attributes(rows)
        # SIF has no quoting.
        columns = (cells(table[name], lambda text: _BREAKS.sub(" ", text)) for name in _SIF_COLUMNS)
        yield lines(columns, "\t")


def _separated(header: Iterable[str], tables: Iterable[pd.DataFrame], separator: str) -> Iterator[bytes]:
    @lru_cache(_NAMES_REMEMBERED)
    def spreadsheet_text(name: str) -> str:
        return cell_text(name, separator)

    yield lines(([spreadsheet_text(name)] for name in header), separator)
    for table in tables:
        yield lines((cells(column, spreadsheet_text) for _, column in table.items()), separator)
