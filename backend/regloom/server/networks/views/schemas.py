"""A view: which genes are drawn, where, and how."""

from datetime import datetime
from typing import Annotated, Literal, Self

import orjson
from pydantic import Field, JsonValue, field_validator, model_validator

from regloom.analysis.filtering import EdgeFilter, GeneNames, Name
from regloom.analysis.subnetwork import MAX_DRAWN_GENES
from regloom.core.record import Model

MAX_VIEWS = 200
MAX_STYLE_BYTES = 3_000_000
"""Room for two columns of a user's values for 30,000 genes."""
Coordinate = Annotated[float, Field(ge=-1e9, le=1e9)]
Colour = Annotated[str, Field(pattern="^#[0-9a-fA-F]{6}$")]


class GeneColumn(Model):
    """One value for each of the table's `genes`, in `numbers` or in `labels`."""

    name: str
    kind: Literal["number", "text"]
    numbers: list[float | None] | None = None
    labels: list[str] | None = None


class OwnValues(Model):
    """A user's own values for genes, such as fold changes."""

    genes: list[str]
    columns: list[GeneColumn] = Field(max_length=10_000)

    @model_validator(mode="after")
    def _one_for_each_gene(self) -> Self:
        if any(len(column.numbers or column.labels or ()) != len(self.genes) for column in self.columns):
            raise ValueError("each column needs one value for each gene")
        return self


class ViewState(Model):
    filter: EdgeFilter = EdgeFilter()
    genes: GeneNames = ()
    """The genes that are drawn. Without any, those that have a position, or else all."""
    hidden: GeneNames = ()
    positions: dict[Name, tuple[Coordinate, Coordinate]] = Field(default={}, max_length=MAX_DRAWN_GENES)
    colours: dict[Name, Colour] = Field(default={}, max_length=MAX_DRAWN_GENES)
    """The genes' colours in a report. Without any, they go by role."""
    colour_key: Annotated[tuple[tuple[Name, Colour], ...], Field(max_length=20)] = ()
    """What those colours mean."""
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
