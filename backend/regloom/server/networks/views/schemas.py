"""A view: which genes are drawn, where, and how."""

from datetime import datetime
from typing import Annotated

import orjson
from pydantic import Field, JsonValue, field_validator

from regloom.analysis.filtering import EdgeFilter, GeneNames, Name
from regloom.analysis.subnetwork import MAX_DRAWN_GENES
from regloom.core.record import Model

MAX_STYLE_BYTES = 500_000
Coordinate = Annotated[float, Field(ge=-1e9, le=1e9)]


class ViewState(Model):
    filter: EdgeFilter = EdgeFilter()
    genes: GeneNames = ()
    """The genes that are drawn. Without any, those that have a position, or else all."""
    hidden: GeneNames = ()
    positions: dict[Name, tuple[Coordinate, Coordinate]] = Field(default={}, max_length=MAX_DRAWN_GENES)
    style: dict[str, JsonValue] = Field(default={})
    """Whatever else the client wants back, such as the layout and the colouring."""

    @field_validator("style")
    @classmethod
    def _small(cls, style: dict[str, JsonValue]) -> dict[str, JsonValue]:
        try:
            text = orjson.dumps(style)
        except TypeError as error:
            raise ValueError(str(error)) from error
        if len(text) > MAX_STYLE_BYTES:
            raise ValueError(f"may hold at most {MAX_STYLE_BYTES:,} bytes")
        # Reading it back turns NaN, which no database stores as JSON, into null.
        return dict(orjson.loads(text))


class ViewRequest(Model):
    name: str = Field(min_length=1, max_length=200)
    state: ViewState


class ViewEntry(Model):
    id: str
    network: str
    name: str
    created_at: datetime
    updated_at: datetime


class View(ViewEntry):
    state: ViewState
