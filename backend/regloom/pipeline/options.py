"""Everything that decides a run besides its files."""

from collections.abc import Mapping
from difflib import get_close_matches
from typing import Any, Self, TypeVar

from pydantic import Field, JsonValue, ValidationError

from regloom.core.context import DEFAULT_MAX_EDGES, DEFAULT_SEED
from regloom.core.errors import InputError
from regloom.core.record import Model
from regloom.core.words import examples
from regloom.engines.registry import DEFAULT_METHOD, ENGINES
from regloom.prepare.settings import Preparation

MAX_EDGES = 5_000_000

Validated = TypeVar("Validated", bound=Model)


class RunOptions(Model):
    method: str = DEFAULT_METHOD
    settings: dict[str, JsonValue] = Field(default_factory=dict)
    preparation: Preparation = Preparation()
    seed: int = Field(DEFAULT_SEED, ge=0, lt=2**53)
    max_edges: int = Field(DEFAULT_MAX_EDGES, ge=1, le=MAX_EDGES)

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
        if name not in ENGINES:
            raise InputError(f"Unknown method '{examples([name])}'. The methods are {', '.join(ENGINES)}.")
        engine = ENGINES[name]
        if not isinstance(preparation, Preparation):
            preparation = validated(Preparation, preparation or {}, "preparation")
        if engine.needs == "time" and preparation.times_from_names == "auto":
            preparation = preparation.model_copy(update={"times_from_names": "always"})
        given = {
            "method": name,
            "settings": validated(engine.settings, settings or {}, name).model_dump(mode="json"),
            "preparation": preparation,
            "seed": seed,
            "max_edges": max_edges,
        }
        return validated(cls, {key: value for key, value in given.items() if value is not None}, "the run")


def validated(model: type[Validated], values: Mapping[str, Any], owner: str) -> Validated:
    """Build settings, or raise one message about the first that is wrong."""
    for name in values:
        if name not in model.model_fields:
            close = get_close_matches(name[:100].lower(), model.model_fields, n=1)
            hint = f" Did you mean '{close[0]}'?" if close else ""
            raise InputError(
                f"Unknown setting '{examples([name])}' for {owner}.{hint} "
                f"Its settings are {', '.join(model.model_fields)}."
            )
    try:
        return model.model_validate(values)
    except ValidationError as error:
        first = error.errors()[0]
        cause = first["msg"].removeprefix("Value error, ").replace("Input should", "It should").rstrip(".")
        if not first["loc"]:
            raise InputError(f"The settings for {owner} do not fit together. {cause}.") from None
        raise InputError(
            f"The setting {first['loc'][0]}={examples([str(first['input'])])} is not valid for {owner}. {cause}."
        ) from None
