"""What the user may choose about preparation."""

from typing import Any, Literal

from pydantic import Field, field_validator

from regloom.core.record import Model


class Preparation(Model):
    transform: Literal["auto", "counts", "log", "none"] = "auto"
    """counts: filter, correct for depth and take logs. log: take logs and correct unequal loading.
    none: leave the values alone, as for data normalised to spike-ins. auto chooses from the values."""
    related_by: Literal["auto", "none"] | tuple[str, ...] = "auto"
    """What relates the samples. auto finds it, and none takes them as independent. Or list sample columns, with
    `names` for groups in the samples' names and `data` for groups seen in the values."""
    min_depth: float = Field(0.02, ge=0, lt=1)
    """Leave out a bulk library with under this share of the median library's counts."""
    max_missing: float = Field(0.5, ge=0, lt=1)
    """Leave out a gene when more than this share of its values is missing."""
    variable_genes: int | None = Field(None, ge=2)
    """Keep this many of the most variable genes, and every listed regulator."""
    subset: dict[str, tuple[str, ...]] = Field({}, max_length=50)
    """Keep the samples that have one of the given values in each named sample column."""
    leave_out: tuple[str, ...] = Field((), max_length=5000)
    """Leave out the samples of these names."""
    remove_batch: str | None = None
    """Remove the differences between the levels of this sample column, keeping those between conditions."""
    max_cells: int | None = Field(None, ge=4)
    """Use a random sample of this many cells or samples. Without it, 30,000 are drawn from any more, evenly across
    cell types."""
    pool_size: int | None = Field(None, ge=2)
    """Pool cells at random, this many at a time, within each condition, time, donor and cell type."""
    pool_by: str | None = None
    """Pool all cells that share a value of this sample column, such as the donor."""
    times_from_names: Literal["auto", "always", "never"] = "auto"
    """Read times from sample names when no sheet gives any. auto needs units (15min, 1h) or plain times
    (0, 10, 30); always also accepts t0, t1 and 0, 1, 2."""
    prior_ignore_case: bool = False
    """Use a prior whose names match only when letter case is ignored, which usually means another species."""

    @field_validator("related_by", mode="before")
    @classmethod
    def _as_list(cls, names: Any) -> Any:
        return (names,) if isinstance(names, str) and names not in ("auto", "none") else names

    @field_validator("leave_out", mode="before")
    @classmethod
    def _as_names(cls, names: Any) -> Any:
        return tuple(map(str, names if isinstance(names, list | tuple | set) else [names]))

    @field_validator("subset", mode="before")
    @classmethod
    def _as_lists_of_text(cls, subset: Any) -> Any:
        if not isinstance(subset, dict):
            return subset
        return {
            name: tuple(map(str, wanted if isinstance(wanted, list | tuple) else [wanted]))
            for name, wanted in subset.items()
        }
