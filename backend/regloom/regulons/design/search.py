"""What the search for replicates and the search for blocks share: the groups, the columns, and what is found."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from regloom.core.arrays import Bools, Floats, Ints
from regloom.prepare.sample_table import Column, SampleTable
from regloom.regulons.comparisons import Contrast
from regloom.regulons.design.groups import Frame, Groups, Question
from regloom.regulons.design.probe import Probe, Trial
from regloom.regulons.design.resolution import Resolver, indicator_terms, slope_terms
from regloom.stats.design import codes as combined
from regloom.stats.design import groups_of, nested

LEVEL = 0.02
"""The chance, over all the columns tried, that a search takes one that has no effect. Such a column costs power, and
one that is missed has little effect. benchmarks/designs.py measures both."""
UNNAMED = "unnamed groups"
"""The heading of the groups that only the expression values show."""


@dataclass
class Findings:
    """By heading: why a column is used or is not, and what the verdict must say of it."""

    reasons: dict[str, str] = field(default_factory=dict)
    cautions: dict[str, str] = field(default_factory=dict)
    readings: dict[str, str] = field(default_factory=dict)
    """How labels that recur in several groups were read."""
    from_values: set[str] = field(default_factory=set)
    """The columns that were taken because of what they explain."""
    tried: set[str] = field(default_factory=set)
    """The columns that the models were to adjust for."""

    def add(self, other: "Findings") -> None:
        for name, part in vars(other).items():
            getattr(self, name).update(part)


@dataclass(frozen=True, eq=False)
class Search:
    """Among the samples of some contrasts that share their groups."""

    resolver: Resolver
    probe: Probe
    questions: Sequence[Question]
    by: Column | None
    columns: Sequence[Column]
    """Those that the user gave no role, and that are not compared."""
    findings: Findings
    as_written: Sequence[Column] = ()
    """The columns in which one label is one level, whatever the groups."""
    known: Sequence[Floats] = ()
    """Terms that every trial has."""

    @property
    def table(self) -> SampleTable:
        return self.resolver.table

    @property
    def of_cells(self) -> bool:
        return self.resolver.cells is not None

    @property
    def of_cell_types(self) -> bool:
        """Whether it is for the markers of cells. Every donor has each type, so what describes donors hardly matters,
        and an atlas need not be read an extra time for it."""
        return self.of_cells and self.questions[0].contrast.kind == "marker"

    @property
    def frame(self) -> Frame:
        return self.questions[0].frame

    @cached_property
    def sides(self) -> Groups:
        return self.resolver.groups(self.frame)

    @cached_property
    def groups(self) -> Groups:
        """The sides, within each level of `by`."""
        apart = (self.by.name,) if self.by else ()
        return self.resolver.groups(self.frame._replace(factors=self.frame.factors + apart))

    @cached_property
    def used(self) -> Bools:
        return self.groups.codes >= 0

    @cached_property
    def contrasts(self) -> list[Contrast]:
        return [one for question in self.questions if (one := self.sides.contrast(question.contrast))]

    def trial(self, replicate: Column | None, terms: Sequence[Floats] = ()) -> Trial:
        """A replicate that is in several groups, as a donor of pairs is, is a block too."""
        units = self.resolver.units(self.groups, replicate.name if replicate else "")
        paired = [indicator_terms(replicate.codes)] if replicate and self.spans(replicate, self.groups.settings) else []
        every = np.hstack([slope_terms(self.groups), *paired, *self.known, *terms])
        return Trial(self.probe, np.where(units >= 0, self.groups.codes, -1), units, every)

    def spans(self, column: Column, groups: Ints) -> bool:
        """Whether at least half of its levels are in several groups."""
        rows = self.used & (column.codes >= 0)
        firsts = np.unique(combined(column.codes[rows], groups[rows]), return_index=True)[1]
        counts = np.unique(column.codes[rows][firsts], return_counts=True)[1]
        return bool(2 * np.count_nonzero(counts > 1) >= len(counts) > 0)

    def is_constant_in(self, units: Ints, column: Column) -> bool:
        rows = self.used & (units >= 0)
        return not rows.any() or nested(units[rows], column.codes[rows])

    def are_several_on_each_side(self, codes: Ints) -> bool:
        """Whether two of the compared groups, and half of them all, have at least two of these levels each."""
        rows = self.used & (codes >= 0)
        sides = self.sides.codes[rows]
        firsts = np.unique(combined(sides, codes[rows]), return_index=True)[1]
        compared = np.unique(np.concatenate([one.members for one in self.contrasts]))
        counts = np.bincount(sides[firsts], minlength=self.sides.count)[compared]
        return bool(np.count_nonzero(counts > 1) >= max(min(2, len(counts)), len(counts) / 2))

    def count_units(self, codes: Ints) -> int:
        """How many replicates there would be, if the samples of one level and group were one."""
        return int(combined(self.groups.settings[self.used], groups_of(codes)[self.used]).max(initial=-1)) + 1
