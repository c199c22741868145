"""A figure as a Vega-Lite specification, or as a file."""

from typing import Annotated, Any, Literal

import orjson
from fastapi import APIRouter, Path, Response

from regloom.core.errors import InputError
from regloom.core.record import Model
from regloom.figures.activity.catalogue import OF_ACTIVITY
from regloom.figures.activity.results import ActivityResults
from regloom.figures.catalogue import OF_NETWORK, AnyPlot
from regloom.figures.choice import Choice
from regloom.figures.figure import MEDIA_TYPES, Figure, FileFormat
from regloom.regulons.settings import METHOD as ACTIVITY
from regloom.server.accounts.callers import CurrentCaller
from regloom.server.errors import not_found
from regloom.server.networks.service import InQuery, Opened

router = APIRouter(tags=["figures"])

Format = Literal["json"] | FileFormat
_FILES: dict[int | str, dict[str, Any]] = {200: {"content": {media_type: {} for media_type in MEDIA_TYPES.values()}}}


class Drawing(Model):
    title: str
    caption: str
    chosen: dict[str, str]
    """Defaults that it took, such as the `course`."""
    specification: dict[str, Any]
    """Vega-Lite, with its data."""


class FigureQuery(Choice):
    format: Format = "json"


@router.get("/networks/{network_id}/figures/{figure}", response_model=Drawing | None, responses=_FILES)
def get_figure(
    network: Opened,
    figure: Annotated[str, Path(json_schema_extra={"enum": [*OF_ACTIVITY, *OF_NETWORK]})],
    query: InQuery[FigureQuery],
) -> Response:
    """One of a run's figures, or null if the run has nothing for it to draw. As TSV, the numbers that are drawn."""
    if figure in OF_NETWORK:
        return _answer(OF_NETWORK[figure](network, query), query.format)
    if figure not in OF_ACTIVITY or network.network.record.method != ACTIVITY:
        raise not_found("figure")
    return _answer(OF_ACTIVITY[figure](ActivityResults(network.network), query), query.format)


@router.post("/figures", response_model=Drawing | None, responses=_FILES)
def draw_figure(_: CurrentCaller, plot: AnyPlot, format: Format = "json") -> Response:
    """A figure of an answer that is not stored: a dry run, an evaluation or a prediction."""
    return _answer(plot.draw(), format)


def _answer(figure: Figure | None, format: Format) -> Response:
    if format == "json":
        drawing = figure and {
            "title": figure.title,
            "caption": figure.caption,
            "chosen": figure.chosen,
            "specification": figure.specification(titled=False),
        }
        return Response(orjson.dumps(drawing), media_type="application/json")
    if figure is None:
        raise InputError("There is nothing to draw in this figure.")
    attachment = {"Content-Disposition": f'attachment; filename="figure.{format}"'}
    return Response(figure.file(format), media_type=MEDIA_TYPES[format], headers=attachment)
