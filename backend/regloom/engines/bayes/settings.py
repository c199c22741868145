"""What a user may choose."""

import re
from typing import Annotated, Literal

from pydantic import BeforeValidator, Field

from regloom.core.record import Model


def _listed(value: object) -> object:
    if isinstance(value, str | int):
        return [item.strip() for item in re.split(r"[,;\n]", str(value)) if item.strip()]
    return value


Names = Annotated[tuple[str, ...], BeforeValidator(_listed)]


class BayesSettings(Model):
    model: Literal["spline", "linear"] = "spline"
    """How a gene depends on each parent: any smooth curve, or a straight line, which is several times faster."""
    max_parents: int = Field(4, ge=1, le=8)
    """The most parents that one gene may have. A complex counts as one."""
    resamples: int | None = Field(None, ge=0, le=1000)
    """Searches on random subsets of the samples, which give each edge its support. Default: 6 to 21, by size."""
    ppi_strength: float | None = Field(None, ge=0, le=10)
    """How much an interaction raises an edge's prior log odds. Default: chosen from the data."""
    prior_strength: float | None = Field(None, ge=0, le=10)
    """How much an edge of the prior network raises its prior log odds. Default: chosen from the data."""
    complexes: bool = True
    """Let interacting, co-expressed genes act as one parent where that fits better."""
    complex_correlation: float = Field(0.4, gt=0, lt=1)
    """The least correlation between the members of a complex."""
    compare_ppi: bool = False
    """Also give the networks from expression alone and from the interactions alone, to show what the list changed."""
    genes: Names = ()
    """Fit only these genes, for example to orient one module."""
    required: Names = ()
    """Edges that the graph must hold, each written REGULATOR>TARGET."""
    forbidden: Names = ()
    """Edges that the graph must not hold, each written REGULATOR>TARGET."""
    candidates: int = Field(20, ge=8, le=200)
    """How many possible parents are shortlisted for each gene, besides its interaction partners and complexes."""
    splines: int | None = Field(None, ge=4, le=20)
    """Cubic B-splines in each curve. More allow sharper curves and take longer. Default: 5 to 13, by size."""
    max_samples: int | None = Field(None, ge=10)
    """Use a random subset of this many samples if there are more. Default: 20 million values' worth."""
