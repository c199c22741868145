"""What the checks found, as a row for each sample and as result tables."""

from dataclasses import dataclass
from typing import Literal

import numpy as np
import pandas as pd

from regloom.core.arrays import Floats, Ints
from regloom.core.record import Model, Notice
from regloom.core.result_tables import ResultTable
from regloom.io.tables import Names

Flag = Literal["degraded", "shallow", "swap", "duplicate", "sex"]


class SampleCheck(Model):
    """One sample's quality."""

    sample: str
    flags: tuple[Flag, ...]
    """Empty for a sound sample. Otherwise degraded, shallow, swap, duplicate or sex."""
    note: str
    """What is wrong with it, in words."""
    group: str = ""
    """The samples that it is expected to resemble."""
    weight: float
    """How much it counts in the comparisons. Only a degraded or shallow library counts for less than 1."""
    depth: float | None
    """Its total count, if the values are counts."""
    genes_detected: int
    """Genes with a count or abundance above zero, or else with a value."""
    correlation: float | None = None
    """Its median correlation with the other samples of its group."""
    noise: float | None = None
    """The variance of its differences from its replicates, over that of the typical sample."""
    nearest: str = ""
    """The sample that is most like it."""
    sex: Literal["female", "male", ""] = ""
    """As the genes of the Y chromosome and XIST show it."""


@dataclass(frozen=True)
class SampleQuality:
    samples: tuple[SampleCheck, ...]
    notices: tuple[Notice, ...]
    components: Floats
    """(n_samples, up to 3) the leading principal components."""
    variance_explained: Floats
    drawn: Ints
    """The samples whose correlations are kept, in the order of their groups."""
    correlations: Floats
    """(len(drawn), len(drawn))"""

    @property
    def weights(self) -> Floats:
        return np.array([one.weight for one in self.samples])

    def flagged(self, flag: Flag) -> Names:
        return tuple(one.sample for one in self.samples if flag in one.flags)

    def tables(self) -> dict[str, ResultTable]:
        rows = pd.DataFrame([dict(one) | {"flags": ", ".join(one.flags)} for one in self.samples])
        rows = rows.astype(dict.fromkeys(("depth", "correlation", "noise"), float))
        components = [f"PC{number + 1}" for number in range(self.components.shape[1])]
        meanings = {name: field.description or "" for name, field in SampleCheck.model_fields.items()}
        meanings |= dict.fromkeys(components, "Its place on a principal component of the most variable genes.")
        names = rows["sample"].to_numpy()[self.drawn]
        return {
            "quality": ResultTable.of(
                "Whether each sample is sound",
                {name: column.to_numpy() for name, column in rows.items()}
                | dict(zip(components, self.components.T, strict=True)),
                meanings,
            ),
            "quality_components": ResultTable.of(
                "The samples' principal components",
                {"component": components, "variance_explained": self.variance_explained},
                {"variance_explained": "Its share of the variance of the most variable genes."},
            ),
            "sample_correlations": ResultTable.of(
                "How alike each two samples are",
                {
                    "sample": np.repeat(names, len(names)),
                    "other": np.tile(names, len(names)),
                    "correlation": self.correlations.ravel(),
                },
                {"correlation": "Pearson's correlation of their logged values."},
            ),
        }
