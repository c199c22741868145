"""What the network routes take and give, beyond the models of `regloom.analysis`."""

from typing import Annotated

from pydantic import Field

from regloom.analysis.evaluation import EvaluationSettings
from regloom.analysis.filtering import Name, Rank, SortedFilter
from regloom.analysis.subnetwork import MAX_DRAWN_EDGES
from regloom.io.writers import FormatName
from regloom.server.networks.views.schemas import OwnValues, ViewState


class EvaluationQuery(EvaluationSettings):
    reference: Name
    """The id of an uploaded reference network."""
    exclude: Name | None = None
    """The id of an uploaded reference or prior, whose edges count neither as right nor as wrong."""


class ExportQuery(SortedFilter):
    format: FormatName = "tsv"
    view: Name | None = None
    """The id of a saved view, to export in place of the filtered ranking."""


class ExportRequest(ViewState):
    """A view that need not have been saved."""

    format: FormatName = "tsv"
    ranks: Annotated[tuple[Rank, ...], Field(max_length=MAX_DRAWN_EDGES)] | None = None
    """Exactly these edges, in place of those that the filter leaves among the genes."""
    values: OwnValues | None = None
    """Values to write with the genes, such as fold changes."""
