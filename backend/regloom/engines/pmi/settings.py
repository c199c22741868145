"""What a user may choose of path consistency."""

from typing import Literal, Self

from pydantic import Field, model_validator

from regloom.core.record import Model
from regloom.stats.binning import MAX_BINS
from regloom.stats.fdr import FalseDiscoveryRate


class PmiSettings(Model):
    measure: Literal["pmi", "cmi"] = "pmi"
    """Part mutual information keeps an edge high in the ranking where a near copy of one gene hides it from CMI."""
    estimator: Literal["gaussian", "binned"] = "gaussian"
    """Gaussian is exact for linear links. Binned finds links of any shape, but needs hundreds of samples."""
    max_order: int = Field(3, ge=0, le=5)
    """The most genes to hold fixed at once. The binned estimator holds at most one."""
    alpha: float = Field(0.05, gt=0, lt=1)
    """An edge is removed, and tested no further, once a p-value is above this."""
    neighbours: int = Field(100, ge=1, le=2000)
    """How many of each gene's most informative regulators are scored, and used to explain each other away."""
    bins: int | None = Field(None, ge=2, le=MAX_BINS)
    """Binned only: how many levels each gene is cut into. When empty, it grows with the samples from 2 to 6."""
    fdr: FalseDiscoveryRate = 0.05

    @model_validator(mode="after")
    def _suit_the_estimator(self) -> Self:
        if self.estimator == "gaussian" and self.bins is not None:
            raise ValueError("bins belongs to the binned estimator: set estimator=binned too, or leave bins out")
        return self
