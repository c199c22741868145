"""The permutation null: genes that are unrelated to every other gene, yet vary over time as the real ones do.

Samples outside time courses are permuted freely; `stats.stratified` then allows for the factors that relate them. In a
time course, neighbouring times are not independent, and thousands of chance correlations would pass as edges. So there
a profile is split into nested parts, and each is permuted among its like:

    condition means      among conditions of about the same size
    series means         within the condition
    time courses         among series of the same length and condition
    replicates           within their series and time

A series with too few partners also has the signs of its cosine components redrawn. That keeps its smoothness and
trend, which a circular shift breaks at the seam.
"""

from dataclasses import dataclass, replace

import numpy as np

from regloom.core.arrays import Floats, Ints
from regloom.core.problem import Design, Factor, standardise
from regloom.stats.design import codes, factors_of
from regloom.stats.projection import Projection

ENOUGH_PARTNERS = 5
"""Fewer series have too few orders for exchanging them to make a null."""
_PRIOR_GENES = 20
"""A sample's spread is taken as if so many more genes had the spread 1."""


def means_by(values: Floats, labels: Ints) -> Floats:
    """(n_rows, n_labels) means of the columns that share a label. Labels count from 0 with no gap."""
    sizes = np.bincount(labels)
    totals = np.add.reduceat(values[:, np.argsort(labels, kind="stable")], np.cumsum(sizes) - sizes, axis=1)
    return np.asarray(totals / sizes.astype(np.float32))


def spread_from_squares(squares: Floats, n_genes: int) -> Floats:
    """Each sample's root mean square, from its sum over standardised genes. It is drawn towards 1 when they are few."""
    return np.asarray(np.sqrt((squares + _PRIOR_GENES) / (n_genes + _PRIOR_GENES), dtype=np.float32))


@dataclass(frozen=True)
class Nesting:
    """Each sample's codes, from coarse to fine. The states of a series are numbered in time order."""

    condition: Ints
    unit: Ints
    state: Ints

    @classmethod
    def of(cls, design: Design) -> "Nesting":
        """A unit is a series or, outside any, a group of replicates. A state is a unit at one time."""
        timed = design.series >= 0
        unit = codes(design.series, np.where(timed, -1, design.group))
        # A series may change condition as it goes, and a unit with none is a condition of its own.
        unit_condition = np.full(unit.max() + 1, -1)
        np.maximum.at(unit_condition, unit, design.condition)
        named = unit_condition[unit]
        return cls(codes(named, np.where(named < 0, unit, -1)), unit, codes(unit, np.where(timed, design.time, 0)))


class Shuffler:
    def __init__(self, design: Design, profiles: Floats, *, within: bool = False) -> None:
        """`profiles` are all the standardised genes. A sample in which they all vary more does so when permuted.

        `within` says that they are residuals from the design's factors, as `stats.projection.within_groups` gives.
        """
        self._spread = spread_from_squares(np.einsum("ij,ij->j", profiles, profiles), len(profiles))
        batches = [] if design.removed_batch is None else [Factor("batch", design.removed_batch)]
        removed, timed = factors_of(design) if within else batches, design.series >= 0
        self._projection = Projection(removed, len(timed)) if removed else None
        in_time = replace(design, condition=np.where(timed, design.condition, -1), group=np.arange(len(timed)))
        self._nesting = nesting = Nesting.of(in_time)
        self._unit_condition = _parents(nesting.unit, nesting.condition)
        self._state_unit = _parents(nesting.state, nesting.unit)
        self._size_classes = np.log2(np.bincount(nesting.condition)).astype(np.int64)
        lengths = np.bincount(self._state_unit)
        shared = np.bincount(self._unit_condition)[self._unit_condition] > 1
        kinds = codes(lengths, np.where(shared, self._unit_condition, -1))
        starts = np.cumsum(lengths) - lengths
        self._courses = [
            starts[kinds == kind, None] + np.arange(lengths[kinds == kind][0]) for kind in np.unique(kinds[lengths > 1])
        ]
        """For each kind of series, its (n_series, n_times) states."""
        n_samples = len(nesting.state)
        self.free = len(self._size_classes) == n_samples or len(self._state_unit) == 1
        """The design holds no time course, so samples are simply permuted."""

    def __call__(self, profiles: Floats, rng: np.random.Generator, *, together: bool = False) -> Floats:
        """Permute each row on its own or, with `together`, all by one draw, so that alike genes stay alike."""
        scaled, n_draws = profiles / self._spread, 1 if together else len(profiles)
        if not self.free:
            shuffled = self._nested(scaled, rng, n_draws)
        else:
            shuffled = rng.permutation(scaled, axis=1) if together else rng.permuted(scaled, axis=1)
        shuffled *= self._spread
        # The real genes lost these dimensions, which makes their chance correlations larger.
        return standardise(shuffled if self._projection is None else self._projection(shuffled))

    def _nested(self, profiles: Floats, rng: np.random.Generator, n_draws: int) -> Floats:
        def permute(values: Floats, classes: Ints) -> Floats:
            """Each row's columns, within their classes."""
            places = np.argsort(classes + rng.random((n_draws, len(classes))), axis=1)
            permuted = np.empty_like(values)
            permuted[:, np.argsort(classes, kind="stable")] = np.take_along_axis(values, places, axis=1)
            return permuted

        nesting = self._nesting
        conditions, units, states = (means_by(profiles, part) for part in vars(nesting).values())
        mixed = permute(profiles - states[:, nesting.state], nesting.state)
        mixed += self._exchange_courses(states - units[:, self._state_unit], rng, n_draws)[:, nesting.state]
        mixed += permute(units - conditions[:, self._unit_condition], self._unit_condition)[:, nesting.unit]
        mixed += permute(conditions, self._size_classes)[:, nesting.condition]
        # Sums of parts have lighter tails than the gene, so it gets its own values back, in the new order.
        np.put_along_axis(mixed, np.argsort(mixed, axis=1), np.sort(profiles, axis=1), axis=1)
        return mixed

    def _exchange_courses(self, states: Floats, rng: np.random.Generator, n_draws: int) -> Floats:
        rows = np.arange(len(states))[:, None]
        # One draw serves all series, so that a response which they share stays shared.
        longest = max((course.shape[1] for course in self._courses), default=1)
        signs = rng.choice(np.array([-1, 1], dtype=np.float32), (n_draws, 1, longest))
        signs[..., 0] = 1
        for course in self._courses:
            n_series, n_times = course.shape
            moved = states[:, course][rows, np.argsort(rng.random((n_draws, n_series)), axis=1)]
            if n_series < ENOUGH_PARTNERS:
                basis = _cosines(n_times)
                moved = ((moved @ basis) * signs[..., :n_times]) @ basis.T
            states[:, course] = moved
        return states


def _parents(children: Ints, parents: Ints) -> Ints:
    return parents[np.unique(children, return_index=True)[1]]


def _cosines(n_times: int) -> Floats:
    """An orthonormal basis, as columns, in which a drifting series has nearly independent components."""
    basis = np.cos(np.pi / n_times * np.outer(np.arange(n_times) + 0.5, np.arange(n_times)))
    return np.asarray(basis / np.linalg.norm(basis, axis=0), dtype=np.float32)
