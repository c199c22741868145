"""What a user may choose of boosted regression."""

from pydantic import Field

from regloom.core.record import Model
from regloom.stats.fdr import FalseDiscoveryRate


class BoostSettings(Model):
    bags: int = Field(12, ge=1, le=500)
    """How many random subsets of the samples are fitted and averaged."""
    steps: int = Field(40, ge=1, le=5000)
    """How many one-split trees are added for each gene in each bag."""
    learning_rate: float = Field(0.1, gt=0, le=1)
    """How much of each tree is added. A lower rate needs more steps."""
    shortlist: int = Field(48, ge=2, le=2000)
    """How many of a gene's most related regulators compete to explain it."""
    lagged: bool = True
    """In a time course, explain each gene's change by the regulators at the time point before."""
    hub_prior: float = Field(0, ge=0, le=3)
    """Favour regulators that explain many genes. It helps on simulated networks and harms on real organisms."""
    fdr: FalseDiscoveryRate = 0.05
