"""Everything that decides a run besides its files."""

from collections.abc import Mapping
from typing import Any, Self

from pydantic import Field, JsonValue

from regloom import __version__
from regloom.core.context import DEFAULT_MAX_EDGES, DEFAULT_SEED
from regloom.core.errors import InputError
from regloom.core.network import Edges
from regloom.core.record import Model, Record
from regloom.core.roles import Goal
from regloom.core.validation import validated
from regloom.core.words import quoted
from regloom.engines.registry import DEFAULT_METHOD, ENGINES
from regloom.prepare.settings import Preparation
from regloom.regulons.settings import METHOD, ActivitySettings

MAX_EDGES = 5_000_000


class RunOptions(Model):
    method: str = DEFAULT_METHOD
    settings: dict[str, JsonValue] = Field(default_factory=dict)
    preparation: Preparation = Preparation()
    seed: int = Field(DEFAULT_SEED, ge=0, lt=2**53)
    max_edges: int = Field(DEFAULT_MAX_EDGES, ge=1, le=MAX_EDGES)

    @property
    def goal(self) -> Goal:
        return "activity" if self.method == METHOD else "infer"

    @classmethod
    def parse(
        cls,
        *,
        method: str | None = None,
        settings: Mapping[str, Any] | None = None,
        preparation: Preparation | Mapping[str, Any] | None = None,
        seed: int | None = None,
        max_edges: int | None = None,
    ) -> Self:
        """Check what a user typed, and fill in every default."""
        name = (method or DEFAULT_METHOD).strip().lower()
        if name not in ENGINES and name != METHOD:
            raise InputError(f"Unknown method {quoted(name)}. The methods are {', '.join(ENGINES)}.")
        engine = ENGINES.get(name)
        if not isinstance(preparation, Preparation):
            preparation = validated(Preparation, preparation or {}, "preparation")
        if engine and engine.needs == "time" and preparation.times_from_names == "auto":
            preparation = preparation.model_copy(update={"times_from_names": "always"})
        given = {
            "method": name,
            "settings": validated(engine.settings if engine else ActivitySettings, settings or {}, name).model_dump(
                mode="json"
            ),
            "preparation": preparation,
            "seed": seed,
            "max_edges": max_edges,
        }
        return validated(cls, {key: value for key, value in given.items() if value is not None}, "the run")

    def record(self, settings: Model, edges: Edges, **facts: Any) -> Record:
        """Of a run with these options, whose method filled in `settings` and ranked `edges`."""
        options = self.model_dump(mode="json") | {"settings": settings.model_dump(mode="json")}
        return Record(version=__version__, **options, edges=len(edges), selected=int(edges.selected.sum()), **facts)
