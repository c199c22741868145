"""A request for evidence."""

from typing import Annotated

from pydantic import Field

from regloom.cistrome.settings import BindingSettings
from regloom.cistrome.workflow import MAX_PEAK_FILES
from regloom.core.record import Model
from regloom.core.roles import MAX_FILES
from regloom.server.datasets.binding import KINDS, Source
from regloom.server.fields import Identifier, Name


class BindingRequest(Model):
    """Each input is the id of a dataset, or the name of a public resource."""

    motifs: list[Identifier] = Field([], max_length=MAX_FILES)
    promoters: Identifier | None = None
    genome: Identifier | None = None
    annotation: Identifier | None = None
    regions: Identifier | None = None
    """Open chromatin, to scan in the place of promoters."""
    peaks: dict[Name, Annotated[list[Identifier], Field(min_length=1, max_length=MAX_FILES)]] = Field(
        {}, max_length=MAX_PEAK_FILES
    )
    """Each regulator's files."""
    id_map: Identifier | None = None
    orthologs: Identifier | None = None
    settings: BindingSettings = BindingSettings()
    name: Name | None = None
    project: Identifier | None = None

    def sources(self) -> list[Source]:
        single = self.model_dump(include=set(KINDS) - {"motifs", "peaks"}, exclude_none=True)
        return [
            *(Source(role="motifs", id=id_) for id_ in self.motifs),
            *(Source(role="peaks", id=id_, regulator=name) for name, ids in self.peaks.items() for id_ in ids),
            *(Source(role=role, id=id_) for role, id_ in single.items()),
        ]
