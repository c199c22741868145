"""What the checks found, as a row for each sample and as result tables."""

from dataclasses import dataclass
from typing import Literal

import numpy as np
import pandas as pd
from pydantic import ConfigDict

from regloom.core.arrays import Floats, Ints
from regloom.core.record import Model, Notice
from regloom.core.result_tables import ResultTable, Row
from regloom.io.tables import Names

Flag = Literal["degraded", "shallow", "swap", "duplicate", "sex"]


class _Measures(Row):
    sample: str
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


class SampleCheck(_Measures):
    """One sample's quality, as a dry run gives it."""

    model_config = ConfigDict(json_schema_serialization_defaults_required=True)

    flags: tuple[Flag, ...]
    """Empty for a sound sample."""


class _Flagged(Row):
    sample: str
    flags: str
    """Empty for a sound sample. Otherwise degraded, shallow, swap, duplicate or sex."""


class QualityRow(_Measures, _Flagged):
    """Whether each sample is sound."""

    PC1: float | None
    """Its place on the first principal component of the most variable genes; likewise PC2 and PC3."""
    PC2: float | None = None
    PC3: float | None = None


class ComponentRow(Row):
    """The samples' principal components."""

    component: str
    variance_explained: float
    """Its share of the variance of the most variable genes."""


class CorrelationRow(Row):
    """How alike each two samples are, among at most 60."""

    sample: str
    other: str
    correlation: float
    """Pearson's correlation of their logged values."""


class SampleCorrelations(Model):
    samples: list[str]
    correlations: list[float]
    """Between each two of them, row after row."""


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

    @property
    def correlated(self) -> SampleCorrelations:
        names = [self.samples[sample].sample for sample in self.drawn.tolist()]
        return SampleCorrelations(
            samples=names, correlations=np.nan_to_num(self.correlations).round(4).ravel().tolist()
        )

    def flagged(self, flag: Flag) -> Names:
        return tuple(one.sample for one in self.samples if flag in one.flags)

    def tables(self) -> dict[str, ResultTable]:
        rows = pd.DataFrame([dict(one) | {"flags": ", ".join(one.flags)} for one in self.samples])
        rows = rows.astype(dict.fromkeys(("depth", "correlation", "noise"), float))
        components = [f"PC{number + 1}" for number in range(self.components.shape[1])]
        measures = {str(name): column.to_numpy() for name, column in rows.items()}
        shares = {"component": components, "variance_explained": self.variance_explained}
        names = measures["sample"][self.drawn]
        pairs = {"sample": np.repeat(names, len(names)), "other": np.tile(names, len(names))}
        return {
            "quality": ResultTable.typed(QualityRow, measures | dict(zip(components, self.components.T, strict=True))),
            "quality_components": ResultTable.typed(ComponentRow, shares),
            "sample_correlations": ResultTable.typed(
                CorrelationRow, pairs | {"correlation": self.correlations.ravel()}
            ),
        }
