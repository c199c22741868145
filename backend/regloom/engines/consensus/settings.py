"""What a user may choose of the consensus."""

from collections.abc import Collection
from typing import Annotated, Literal

from pydantic import BeforeValidator, Field, JsonValue, field_validator

from regloom.core.record import Model
from regloom.stats.fdr import FalseDiscoveryRate


def _names(value: object) -> object:
    """Names in any order and case, as a list or between commas, become one sorted tuple."""
    parts = [] if value is None else value.replace(",", " ").split() if isinstance(value, str) else value
    if isinstance(parts, list | tuple) and all(isinstance(part, str) for part in parts):
        return tuple(sorted({part.strip().lower() for part in parts}))
    return value


class CommonSettings(Model):
    engines: tuple[str, ...] = ()
    recipe: Literal["adaptive", "plain"] = "adaptive"
    """Adaptive suits the weights and priors to the data. Plain is Fisher's statistic with equal weights."""
    fdr: FalseDiscoveryRate = 0.05
    min_stability: float = Field(0.7, ge=0, le=1)
    """The share of resamples in which a selected edge must keep at least half of its squared correlation."""
    resamples: int = Field(9, ge=2, le=200)
    """How many subsets of the samples measure stability."""
    shuffles: int | None = Field(None, ge=1, le=200)
    """Also test each edge against this many shuffled copies of every gene. When empty, the t test alone decides."""
    trust_perturbations: bool = False
    """Run even if a deleted gene is clearly higher in its knockout samples, or an overexpressed one clearly lower."""


def settings_with(methods: Collection[str]) -> type[CommonSettings]:
    """The settings of a consensus that may combine these methods. The collection is read when it is needed."""

    def choices() -> list[str]:
        return [name for name in methods if name != "consensus"]

    def list_choices(schema: dict[str, JsonValue]) -> None:
        schema["items"] = {"type": "string", "enum": [*choices()]}

    class ConsensusSettings(CommonSettings):
        engines: Annotated[tuple[str, ...], BeforeValidator(_names)] = Field((), json_schema_extra=list_choices)
        """The methods to combine. When empty: ggm and boost, plus bayes with interactions and statespace with a time
        course."""

        @field_validator("engines")
        @classmethod
        def _exist(cls, names: tuple[str, ...]) -> tuple[str, ...]:
            for name in names:
                if name not in choices():
                    raise ValueError(f"'{name}' is no method to combine. Choose from {', '.join(choices())}")
            return names

    return ConsensusSettings
