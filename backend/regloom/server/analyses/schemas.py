"""Requests for slow work, and its results."""

from typing import Annotated, Literal

from pydantic import Field, TypeAdapter

from regloom.analysis.combining import MAX_SOURCES, CombiningSettings
from regloom.analysis.differential import Differential, DifferentialRequest
from regloom.analysis.enrichment import Enrichment, EnrichmentRequest
from regloom.analysis.filtering import Name
from regloom.analysis.motifs import Motifs, MotifsRequest
from regloom.analysis.structure import Centrality, CentralityRequest, Modules, ModulesRequest
from regloom.core.record import Model
from regloom.server.models import State

Ids = Annotated[tuple[Name, ...], Field(max_length=MAX_SOURCES)]
AnalysisParameters = Annotated[
    CentralityRequest | ModulesRequest | MotifsRequest | EnrichmentRequest | DifferentialRequest,
    Field(discriminator="kind"),
]
Answer = Annotated[Centrality | Modules | Motifs | Enrichment | Differential, Field(discriminator="kind")]
PARAMETERS: TypeAdapter[AnalysisParameters] = TypeAdapter(AnalysisParameters)
ANSWERS: TypeAdapter[Answer] = TypeAdapter(Answer)


class CombineRequest(CombiningSettings):
    """Two or more sources are combined. One dataset alone becomes a network as it is."""

    networks: Ids = ()
    datasets: Ids = ()
    """Uploaded edge tables."""
    name: str | None = Field(default=None, min_length=1, max_length=200)
    project: Name | None = None
    """By default, the caller's own."""


class AnalysisStatus(Model):
    id: str
    kind: Literal["centrality", "modules", "motifs", "enrichment", "differential", "combine"]
    state: State
    progress: float
    error: str | None
    network: str | None
    """The network that was analysed or, once it exists, the one that was made."""
    result: Answer | None
    """Once it has succeeded. Combining has none, nor has a request for the `whole` table."""
