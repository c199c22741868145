"""What a user may choose."""

from typing import Literal

from pydantic import Field

from regloom.core.record import Model
from regloom.stats.fdr import FalseDiscoveryRate


class StateSpaceSettings(Model):
    model: Literal["linear", "sigmoid"] = "linear"
    """How a regulator's level drives its targets: in proportion, or saturating at both ends, which is slower to fit."""
    fdr: FalseDiscoveryRate = 0.05
    min_stability: float = Field(0.5, ge=0, le=1)
    """The least share of resamples that must support a selected edge."""
    resamples: int = Field(9, ge=2, le=1000)
    """Random subsets of the series, or of stretches of time, which give each edge its stability."""
    penalty: float | None = Field(None, ge=0, le=1000)
    """The lasso penalty of the fitted dynamics; higher is sparser. Default: the best at predicting held-out data."""
    prior_strength: float | None = Field(None, ge=0, le=10)
    """How much an edge of the prior network raises its prior log odds. Default: chosen from the data."""
    find_switch: bool = True
    """Without a `perturbation_on` column, look for one time at which a treatment ended in every series."""
    iterations: int = Field(100, ge=1, le=10_000)
    """The most EM iterations."""
    candidates: int | None = Field(None, ge=2, le=500)
    """How many regulators are shortlisted for each gene. Default: 16 or 32, by the size of the data."""
    max_state: int | None = Field(None, ge=0, le=1000)
    """The most genes that share one Kalman filter. Default: at most 300, by the size of the data."""

    @property
    def sigmoid(self) -> bool:
        return self.model == "sigmoid"
