"""What a user may choose of the consensus."""

from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field, JsonValue, field_validator

from regloom.core.record import Model
from regloom.engines.base import Engine
from regloom.stats.fdr import FalseDiscoveryRate


def available() -> dict[str, Engine[Any]]:
    # The registry lists the consensus too, so it cannot be imported first.
    from regloom.engines.registry import ENGINES

    return {name: engine for name, engine in ENGINES.items() if engine.settings is not ConsensusSettings}


def _list_choices(schema: dict[str, JsonValue]) -> None:
    schema["items"] = {"type": "string", "enum": list(available())}


def _names(value: object) -> object:
    """Names in any order and case, as a list or between commas, become one sorted tuple."""
    parts = [] if value is None else value.replace(",", " ").split() if isinstance(value, str) else value
    if isinstance(parts, list | tuple) and all(isinstance(part, str) for part in parts):
        return tuple(sorted({part.strip().lower() for part in parts}))
    return value


class ConsensusSettings(Model):
    engines: Annotated[tuple[str, ...], BeforeValidator(_names)] = Field((), json_schema_extra=_list_choices)
    """The methods to combine. When empty: pmi, ggm and boost, plus bayes with interactions and statespace with a time
    course."""
    recipe: Literal["adaptive", "plain"] = "adaptive"
    """Adaptive suits the weights and priors to the data. Plain is Fisher's statistic with equal weights."""
    fdr: FalseDiscoveryRate = 0.05
    min_stability: float = Field(0.7, ge=0, le=1)
    """The share of resamples in which a selected edge must be among the best."""
    resamples: int = Field(9, ge=2, le=200)
    """How many subsets of the samples are refitted to measure stability."""
    shuffles: int | None = Field(None, ge=1, le=200)
    """How many shuffled copies of the data calibrate the test. When empty, small networks get more than large ones."""

    @field_validator("engines")
    @classmethod
    def _exist(cls, names: tuple[str, ...]) -> tuple[str, ...]:
        for name in names:
            if name not in available():
                raise ValueError(f"'{name}' is no method to combine. Choose from {', '.join(available())}")
        return names
