"""What every kind of input comes to: genes matched to regulons, and scores."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Literal

import numpy as np

from regloom.core.arrays import Floats, Ints
from regloom.core.context import Context
from regloom.core.design_spec import ContrastLabels, DesignSpec
from regloom.core.fitted import ActivityFacts
from regloom.io.tables import Columns, Names
from regloom.prepare.sample_table import Column
from regloom.prepare.study import Study
from regloom.quality.result import SampleQuality
from regloom.regulons.comparisons import ContrastModel
from regloom.regulons.explained_away import ExplainedAway
from regloom.regulons.scoring import Scores
from regloom.regulons.targets import Targets
from regloom.regulons.timing import ActivityCourse

Unit = Literal["samples", "cells", "signatures"]
_MOST_IN_FULL_PRECISION = 2**29


def activity_type(count: int) -> type[np.floating]:
    """Beyond 2 GB, activities are held to three significant digits, which is still far finer than their noise."""
    return np.float32 if count <= _MOST_IN_FULL_PRECISION else np.float16


class ContrastSummary(ContrastLabels):
    """A contrast as it will be made."""

    n_case: int = 0
    """Replicates; likewise `n_control`. Cells count by donor, or themselves where there is no error rate."""
    n_control: int = 0
    blocks: tuple[str, ...] = ()
    formula: str = ""
    """Its model, as R would write it."""
    untested: str = ""
    """Why it has no error rate. Empty if it has one."""
    directed: bool = True
    """False for a list of genes without a direction, where a score says how involved a regulator is, but not how."""

    @property
    def replicates(self) -> str:
        """Such as "4 against 4", or for a slope "12 in all"."""
        return f"{self.n_case:,} in all" if self.kind == "slope" else f"{self.n_case:,} against {self.n_control:,}"

    @classmethod
    def of(cls, comparison: ContrastModel, cells: Ints | None = None) -> "ContrastSummary":
        words = {name: getattr(comparison.contrast, name) for name in ContrastLabels.model_fields}
        n_case, n_control = comparison.sizes
        if cells is not None and comparison.untested:
            n_case, n_control = (int(cells[comparison.contrast.side(sign)].sum()) for sign in (1, -1))
            n_case, n_control = (n_case + n_control, 0) if words["kind"] == "slope" else (n_case, n_control)
        return cls(
            **words,
            n_case=n_case,
            n_control=n_control,
            blocks=comparison.blocks,
            formula=comparison.formula,
            untested=comparison.untested,
        )


@dataclass(frozen=True)
class PerSample:
    """Each sample's own activities, in the order of the file."""

    names: Names
    columns: Columns
    regulators: Ints
    activities: Floats
    """(len(regulators), n_samples) of `activity_type`."""
    shown_by: Column | None
    embedding: tuple[str, Floats] | None = None
    """Its name, and (n_samples, 2) coordinates."""


@dataclass(frozen=True)
class Outcome:
    scores: Sequence[Scores]
    """For each contrast."""
    samples: PerSample | None = None
    courses: Sequence[ActivityCourse] = ()
    collections: Sequence["Outcome"] = ()
    """The same for each collection of gene sets, whose sets stand where the regulators do."""
    explained: Sequence[ExplainedAway] = ()


@dataclass(frozen=True)
class PlannedScoring:
    """A run that has passed every check."""

    unit: Unit
    n_samples: int
    targets: Targets
    contrasts: Sequence[ContrastSummary]
    compute: Callable[[Context], Outcome]
    columns: Columns = field(default_factory=dict)
    study: Study | None = None
    n_values: int = 0
    """How many values it reads."""
    facts: ActivityFacts = field(default_factory=ActivityFacts)
    """What the methods paragraph needs to know."""
    design: DesignSpec | None = None
    quality: SampleQuality | None = None
