"""Everything that decides a run besides its files."""

from typing import Any

from pydantic import Field, JsonValue

from regloom import __version__
from regloom.core.context import DEFAULT_MAX_EDGES, DEFAULT_SEED
from regloom.core.network import Edges
from regloom.core.record import Model, Record
from regloom.engines.registry import DEFAULT_METHOD
from regloom.prepare.settings import Preparation

MAX_EDGES = 5_000_000


class RunOptions(Model):
    method: str = DEFAULT_METHOD
    settings: dict[str, JsonValue] = Field(default_factory=dict)
    preparation: Preparation = Preparation()
    seed: int = Field(DEFAULT_SEED, ge=0, lt=2**53)
    max_edges: int = Field(DEFAULT_MAX_EDGES, ge=1, le=MAX_EDGES)

    def record(self, settings: Model, edges: Edges, **facts: Any) -> Record:
        """Of a run with these options, whose method filled in `settings` and ranked `edges`."""
        options = self.model_dump(mode="json") | {"settings": settings.model_dump(mode="json")}
        return Record(version=__version__, **options, edges=len(edges), selected=int(edges.selected.sum()), **facts)
