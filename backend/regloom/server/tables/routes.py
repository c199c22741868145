"""Listing, paging and downloading any result table."""

from typing import Annotated, Literal

import orjson
from fastapi import APIRouter, Depends, Response
from fastapi.responses import StreamingResponse
from pydantic import Field, JsonValue

from regloom.analysis.tables import result_tables
from regloom.core.arrays import Ints
from regloom.core.errors import InputError
from regloom.core.record import Model
from regloom.core.result_tables import Column, ResultTable
from regloom.core.words import quoted
from regloom.io.writers import stream_table
from regloom.server.access import ReadableNetwork
from regloom.server.errors import not_found
from regloom.server.networks.downloads import FILE, download
from regloom.server.networks.service import InQuery, Opened
from regloom.server.paging import Page

router = APIRouter(prefix="/networks/{network_id}/tables", tags=["tables"])

MAX_PAGE_CELLS = 1_000_000
Text = Annotated[str, Field(max_length=1000)]


class TableInfo(Model):
    name: str
    description: str
    rows: int
    columns: list[Column]


class RowFilter(Model):
    column: list[Text] = Field(default_factory=list, max_length=500)
    """The columns to give. By default, all."""
    where: list[Text] = Field(default_factory=list, max_length=500)
    """`COLUMN=VALUE`. Repeat a column to keep any of several values."""
    sort: Text | None = None
    descending: bool = False

    def rows(self, table: ResultTable) -> Ints:
        wanted: dict[str, list[str]] = {}
        for name, equals, value in (condition.partition("=") for condition in self.where):
            if not equals:
                raise InputError(f"where takes COLUMN=VALUE, but was given {quoted(name)}.")
            wanted.setdefault(name, []).append(value)
        return table.rows(wanted, self.sort, descending=self.descending)

    def columns(self, table: ResultTable) -> ResultTable:
        return table.select(self.column) if self.column else table


class RowQuery(RowFilter):
    offset: int = Field(0, ge=0, le=10**9)
    limit: int = Field(50, ge=1, le=MAX_PAGE_CELLS)


class TableExport(RowFilter):
    format: Literal["tsv", "csv", "xlsx"] = "tsv"


def _named(table: str, network: Opened) -> ResultTable:
    tables = result_tables(network.network, network.study)
    if table not in tables:
        raise not_found("table")
    return tables[table]


Named = Annotated[ResultTable, Depends(_named)]


@router.get("")
def list_tables(network: Opened) -> list[TableInfo]:
    """The run's results besides its edges, with what each column means."""
    return [
        TableInfo(name=name, description=table.description, rows=len(table), columns=table.columns)
        for name, table in result_tables(network.network, network.study).items()
    ]


@router.get("/{table}", response_model=Page[dict[str, JsonValue]])
def list_table_rows(found: Named, query: InQuery[RowQuery]) -> Response:
    """A page of rows, with null where a value is empty."""
    rows, shown = query.rows(found), query.columns(found)
    page = rows[query.offset : query.offset + query.limit]
    if len(page) * len(shown.names) > MAX_PAGE_CELLS:
        raise InputError(f"A page holds at most {MAX_PAGE_CELLS:,} values. Ask for fewer rows or columns, or export.")
    items = shown.take(page).data.to_pylist()
    answer = {"items": items, "total": len(rows), "offset": query.offset, "limit": query.limit}
    return Response(orjson.dumps(answer), media_type="application/json")


@router.get("/{table}/values", response_class=Response, responses={200: {"content": {"application/octet-stream": {}}}})
def get_table_column(found: Named, column: Text) -> Response:
    """One whole column as little-endian float32. Text comes as its place among the column's `levels`."""
    return Response(found.numbers(column).astype("<f4").tobytes(), media_type="application/octet-stream")


@router.get("/{table}/export", response_class=StreamingResponse, responses=FILE)
def export_table(table: str, stored: ReadableNetwork, found: Named, query: InQuery[TableExport]) -> StreamingResponse:
    shown = query.columns(found)
    if query.where or query.sort:
        shown = shown.take(query.rows(found))
    return download(stored, f"-{table}", query.format, stream_table(shown.read_only_frame, query.format))
