"""The groups of a model, found among the samples by their labels."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, Self

import numpy as np

from regloom.core.arrays import Floats, Ints
from regloom.core.design_spec import ContrastSpec, ModelSpec
from regloom.prepare.sample_table import Column, SampleTable
from regloom.regulons.comparisons import Contrast
from regloom.stats.design import codes as combined


class Frame(NamedTuple):
    """The part of a `ModelSpec` that says which samples it has and what is compared among them."""

    factors: tuple[str, ...] = ()
    slope: str = ""
    where: tuple[tuple[str, tuple[str, ...]], ...] = ()

    @classmethod
    def of(cls, model: ModelSpec) -> Self:
        return cls(model.factors, model.slope, tuple(model.where.items()))

    @property
    def columns(self) -> tuple[str, ...]:
        return (*self.factors, *filter(None, [self.slope]), *(name for name, _ in self.where))


class Question(NamedTuple):
    """A contrast that has no replicates and no blocks yet."""

    frame: Frame
    contrast: ContrastSpec


@dataclass(frozen=True, eq=False)
class Groups:
    factors: Sequence[Column]
    codes: Ints
    """(n_samples,) from 0 with no gap, and -1 for a sample that is left out."""
    along: Floats | None
    """(n_samples,) the numbers of the slope."""

    @classmethod
    def of(cls, table: SampleTable, frame: Frame) -> Self:
        factors = [table.named(name, "compare") for name in frame.factors]
        along = table.named(frame.slope, "fit a slope to").values if frame.slope else None
        used = np.ones(len(table.samples), dtype=bool) if along is None else ~np.isnan(along)
        for name, labels in frame.where:
            column = table.named(name, "choose samples by")
            used &= np.isin(column.codes, [column.level(label) for label in labels])
        for factor in factors:
            used &= factor.codes >= 0
        return cls(factors, renumbered(used, *(factor.codes for factor in factors)), along)

    @cached_property
    def count(self) -> int:
        return int(self.codes.max()) + 1

    @cached_property
    def settings(self) -> Ints:
        """(n_samples,) the groups, divided further by the numbers of a slope. Samples that share one are alike."""
        return self.codes if self.along is None else renumbered(self.codes >= 0, self.codes, self.along)

    @cached_property
    def _by_levels(self) -> dict[tuple[int, ...], int]:
        groups, firsts = np.unique(self.codes, return_index=True)
        return {
            tuple(int(factor.codes[first]) for factor in self.factors): int(group)
            for group, first in zip(groups, firsts, strict=True)
            if group >= 0
        }

    def contrast(self, spec: ContrastSpec) -> Contrast | None:
        """None if one of its groups has no sample."""
        keys = [tuple(map(Column.level, self.factors, group.levels)) for group in spec.groups]
        if not keys or any(key not in self._by_levels for key in keys):
            return None
        members = np.array([self._by_levels[key] for key in keys])
        weights = np.array([group.weight for group in spec.groups])
        if spec.kind == "marker":
            members, weights = against_the_rest(int(members[0]), np.arange(self.count))
        words = spec.name, spec.kind, spec.column, spec.case, spec.control, spec.level, spec.within
        return Contrast(*words, spec.times, self.codes, members, weights, self.along)


def against_the_rest(own: int, present: Ints) -> tuple[Ints, Floats]:
    """The groups and weights that compare one with the mean of the others, which count alike whatever their size."""
    members = np.union1d(present, [own])
    return members, np.where(members == own, 1, -1 / max(len(members) - 1, 1))


def renumbered(used: np.ndarray, *keys: Ints | Floats) -> Ints:
    """(n_samples,) the combinations of some keys among the samples that are used, from 0, and -1 for the others."""
    codes = np.full(len(used), -1)
    codes[used] = combined(*(key[used] for key in keys)) if keys else 0
    return codes
