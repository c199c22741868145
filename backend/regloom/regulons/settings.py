"""What the user may choose about an activity run."""

from typing import Literal, Self

from pydantic import Field, model_validator

from regloom.core.design_spec import DesignSpec, Role
from regloom.core.record import Model

METHOD = "activity"
"""What an activity run has in place of an inference method's name."""
PREPARATION_USED = (
    "transform",
    "max_missing",
    "min_depth",
    "subset",
    "leave_out",
    "times_from_names",
    "prior_ignore_case",
)
"""The other settings of preparation concern inference alone."""
DESIGN_SETTINGS = ("contrasts", "by", "design", "roles", "blocks", "donor", "pseudotime")
"""Those from which a design is proposed."""


class ActivitySettings(Model):
    contrasts: tuple[str, ...] = Field((), max_length=1000)
    """Each is COLUMN:CASE:CONTROL, two of those joined by * for their interaction, or a COLUMN for each of its levels
    against the control, or for the slope of its numbers. Unset, the obvious ones are chosen; none asks for no
    contrast."""
    by: str | None = None
    """Compare each level of this sample column with the rest or, if contrasts are given, make them within each."""
    design: str | None = Field(None, max_length=1000)
    """The model as a formula, such as ~ donor + age + group. Without a contrast, its last term is tested."""
    roles: dict[str, Role] = Field({}, max_length=200)
    """What to do with some sample columns. The roles of the others are chosen from the design."""
    spec: DesignSpec | None = None
    """A whole design, as a record holds it, to be run as it stands."""
    signatures: bool = False
    """Each column of the matrix is a finished contrast, such as log fold changes."""
    blocks: tuple[str, ...] = Field((), max_length=20)
    """The sample columns to adjust for, or none. Unset, they are chosen from the design."""
    donor: str | None = None
    """The sample column that names the biological replicates. Unset, it is found from the design."""
    pseudotime: str | None = None
    """The sample column that orders the cells. Unset, it is recognised by its heading."""
    unit: Literal["auto", "samples", "cells"] = "auto"
    """Whether the matrix holds bulk samples, which are replicates, or single cells, which are not."""
    sample_weights: Literal["auto", "equal"] = "auto"
    """auto lets a library that is flagged as degraded or shallow count for less. equal counts all alike."""
    prior_learned_from: Literal["auto", "these_samples", "other_samples"] = "auto"
    """Regulons that were learned from these samples give no error rate. auto takes a regloom network to be, unless
    its record shows otherwise."""
    fdr: float = Field(0.05, gt=0, lt=1, title="False discovery rate")
    """The share of selected regulators that may be false."""
    min_targets: int = Field(5, ge=2)
    """Score only the regulators with this many measured targets."""

    @property
    def names_contrasts(self) -> bool:
        """Whether the user said what to compare."""
        return bool(self.contrasts or self.by or self.design or self.spec or "contrast" in self.roles.values())

    @model_validator(mode="after")
    def _check_spec_is_alone(self) -> Self:
        if self.spec and (others := [name for name in DESIGN_SETTINGS if getattr(self, name)]):
            raise ValueError(f"spec is the whole design, so it cannot be given with {', '.join(others)}")
        return self
