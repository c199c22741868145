"""A network as files: exports, the methods paragraph and the report."""

import re
from collections.abc import Iterable
from typing import Annotated, Any

import numpy as np
from fastapi import APIRouter, Depends, Query
from fastapi.responses import HTMLResponse, StreamingResponse

from regloom.analysis.filtering import default_filter, sorted_rows
from regloom.analysis.indexed import IndexedNetwork
from regloom.core.arrays import Ints
from regloom.core.errors import InputError
from regloom.io import writers
from regloom.io.writers import excel
from regloom.report.activity import activity_report
from regloom.report.methods import MethodsText, methods_text
from regloom.report.network import CitedSets, network_report
from regloom.report.network_figure import Look
from regloom.server.access import ReadableNetwork
from regloom.server.accounts.callers import CurrentCaller
from regloom.server.datasets.tables import dataset_table
from regloom.server.dependencies import Db, Here
from regloom.server.models import Dataset, StoredNetwork
from regloom.server.networks.schemas import ExportQuery, ExportRequest
from regloom.server.networks.service import InQuery, Opened
from regloom.server.networks.views.finding import saved_state
from regloom.server.networks.views.schemas import ViewState
from regloom.server.networks.views.service import (
    gene_values,
    saved_values,
    view_figure,
    view_positions,
    view_rows,
)

router = APIRouter(prefix="/networks/{network_id}", tags=["exports"])

_MEDIA_TYPES = {"csv": "text/csv; charset=utf-8"} | {name: each.media_type for name, each in writers.FORMATS.items()}
FILE: dict[int | str, dict[str, Any]] = {
    200: {"description": "The file", "content": {media_type: {} for media_type in _MEDIA_TYPES.values()}}
}


def _gene_sets(
    caller: CurrentCaller,
    session: Db,
    here: Here,
    gene_sets: Annotated[str | None, Query(max_length=100, description="An uploaded GMT file, for enrichment")] = None,
) -> CitedSets | None:
    if gene_sets is None:
        return None
    sets = dataset_table(session, here.store, caller.user, gene_sets, "gene_sets")
    return CitedSets(sets, session.get_one(Dataset, gene_sets).name)


Title = Annotated[str, Query(max_length=200, description="By default, the run's name")]
ReportSets = Annotated[CitedSets | None, Depends(_gene_sets)]


@router.get("/export", response_class=StreamingResponse, responses=FILE)
def export_network(
    stored: ReadableNetwork, network: Opened, caller: CurrentCaller, session: Db, query: InQuery[ExportQuery]
) -> StreamingResponse:
    """The whole ranking, the part that a filter keeps, or a saved view. Unfiltered, SIF has the selected edges."""
    rows, _ = sorted_rows(network, query)
    if not query.model_dump(exclude={"format"}, exclude_defaults=True):
        rows = writers.rows_to_write(network.network, query.format)
    if query.view is None:
        return _export(stored, network, rows, ExportRequest(format=query.format))
    state = saved_state(session, caller, stored, query.view)
    request = ExportRequest(**dict(state), format=query.format, values=saved_values(state))
    return _export(stored, network, rows[np.isin(rows, view_rows(network, state))], request)


@router.post("/export", response_class=StreamingResponse, responses=FILE)
def export_view(stored: ReadableNetwork, network: Opened, request: ExportRequest) -> StreamingResponse:
    """What is drawn, with its positions in the formats that hold them."""
    if request.ranks is None:
        return _export(stored, network, view_rows(network, request), request)
    if max(request.ranks, default=0) > len(network.network.edges):
        raise InputError(f"The ranking ends at {len(network.network.edges):,}, before {max(request.ranks):,}.")
    return _export(stored, network, np.unique(np.array(request.ranks, dtype=np.int64)) - 1, request)


@router.get("/workbook", response_class=StreamingResponse, responses=FILE)
def export_tables(stored: ReadableNetwork, network: Opened) -> StreamingResponse:
    """Every result table as a sheet of one Excel file, with what its columns mean."""
    return download(stored, "-tables", "xlsx", excel.results_xlsx(network.network))


@router.get("/methods")
def get_methods_text(network: Opened) -> MethodsText:
    """A paragraph for a paper, its references, and the command that repeats the run."""
    return methods_text(network.network.record)


@router.get("/report", response_class=HTMLResponse)
def get_report(
    stored: ReadableNetwork,
    network: Opened,
    caller: CurrentCaller,
    session: Db,
    gene_sets: ReportSets,
    view: Annotated[str | None, Query(max_length=100)] = None,
    title: Title = "",
) -> HTMLResponse:
    """One self-contained page, whose figure is the opening view or a saved one."""
    state = ViewState(filter=default_filter(network)) if view is None else saved_state(session, caller, stored, view)
    return report_view(stored, network, state, gene_sets, title)


@router.post("/report", response_class=HTMLResponse)
def report_view(
    stored: ReadableNetwork, network: Opened, state: ViewState, gene_sets: ReportSets, title: Title = ""
) -> HTMLResponse:
    """The report, with this view as its figure. That of an activity run has its own figures."""
    if network.network.record.method == "activity":
        page = activity_report(title or stored.name, network.network)
    else:
        look = Look(state.positions, state.colours, state.colour_key)
        page = network_report(title or stored.name, view_figure(network, state), look, gene_sets)
    return HTMLResponse(page, headers=_attachment(stored, "-report.html"))


def download(stored: StoredNetwork, ending: str, suffix: str, data: Iterable[bytes]) -> StreamingResponse:
    """A file to save, named after the network."""
    media_type = _MEDIA_TYPES.get(suffix, "application/octet-stream")
    return StreamingResponse(data, headers=_attachment(stored, f"{ending}.{suffix}"), media_type=media_type)


def _export(stored: StoredNetwork, network: IndexedNetwork, rows: Ints, request: ExportRequest) -> StreamingResponse:
    positions, values = view_positions(network, request), gene_values(network, request.values)
    return download(
        stored, "", request.format, writers.stream(network.network, request.format, rows, positions, values)
    )


def _attachment(stored: StoredNetwork, ending: str) -> dict[str, str]:
    stem = re.sub(r"[^A-Za-z0-9_]+", "-", stored.name).strip("-")[:80] or "network"
    return {"Content-Disposition": f'attachment; filename="{stem}{ending}"'}
