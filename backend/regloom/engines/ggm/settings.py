"""What a user may choose of a Gaussian graphical model."""

from typing import Literal, Self

from pydantic import Field, model_validator

from regloom.core.record import Model
from regloom.stats.fdr import FalseDiscoveryRate


class GgmSettings(Model):
    estimator: Literal["shrinkage", "glasso"] = "shrinkage"
    """Shrinkage scores and tests every pair at any size. The graphical lasso sets most pairs to exactly zero."""
    given: Literal["regulators", "all"] = "regulators"
    """Shrinkage only: hold the other regulators fixed, or all other genes. They are the same without a list."""
    shrinkage: float | None = Field(None, ge=0.001, le=0.999)
    """How far correlations are pulled towards zero. When empty, it is estimated from the data."""
    min_shrinkage: float = Field(0.2, ge=0, le=0.999)
    """The least estimated shrinkage to use, because the estimate is too weak to rank edges well. 0 leaves it alone."""
    penalty: float | None = Field(None, ge=0.001, le=1)
    """Graphical lasso only: a higher penalty gives fewer edges. When empty, it is set at the level of chance."""
    tolerance: float = Field(1e-4, ge=1e-10, le=0.1)
    """Graphical lasso only: stop when no gene's covariances change by more than this share of their usual size."""
    fdr: FalseDiscoveryRate = 0.05

    @model_validator(mode="after")
    def _suit_the_estimator(self) -> Self:
        if self.estimator == "shrinkage" and self.penalty is not None:
            raise ValueError("penalty belongs to the graphical lasso: set estimator=glasso too, or leave penalty out")
        if self.estimator == "glasso" and self.shrinkage is not None:
            raise ValueError("the graphical lasso has no shrinkage: set its penalty instead")
        return self
