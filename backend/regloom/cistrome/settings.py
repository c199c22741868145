"""What a user may choose about how binding is scored."""

from pydantic import Field

from regloom.core.record import Model

MAX_PROMOTER = 100_000


class BindingSettings(Model):
    upstream: int | None = Field(None, ge=0, le=MAX_PROMOTER)
    """Bases of promoter before each start site (default: 500 where genes are close together, otherwise 1,000)."""
    downstream: int | None = Field(None, ge=0, le=MAX_PROMOTER)
    """Bases of promoter after each start site (default: 0 where genes are close together, otherwise 200)."""
    targets: int = Field(500, ge=1, le=5_000)
    """How many genes to keep for each motif."""
    skip_masked: bool = False
    """Leave out lower-case bases, with which most genomes mark repeats."""
    half_distance: int | None = Field(None, ge=10, le=1_000_000)
    """The distance from a gene's start at which a peak counts half (default: 10,000, or less in a compact genome)."""
    force: bool = False
    """Use files that seem to be of different genome builds."""
