"""The design as a row of nodes, one for each state of each series, and the measurements laid on it."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np

from regloom.core.arrays import Bools, Floats, Ints, ParallelArrays
from regloom.core.problem import Design, Problem

LONGEST_STEP = 1.25
"""In typical intervals. A longer Euler step would carry a quickly decaying gene past its resting level."""
MOST_STEPS_IN_A_GAP = 8
"""Bounds the cost of a last sample that was taken long after the others."""
CHANGE_PRIOR = 6.0
"""The variance of a changing gene's states, over the error variance of their means."""


@dataclass(frozen=True)
class Timeline:
    """Series follow one another, each in time order. Unmeasured nodes divide the long gaps. Arrays are (n_nodes,)."""

    series: Ints
    time: Floats
    step: Floats
    """The time to the next node in typical intervals. It is 0 at the end of a series, so no step joins two."""
    replicates: Ints
    """How many samples measure the node."""
    inputs: Floats
    """(n_inputs, n_nodes) known causes that act over each step. The first is the constant 1."""
    sample_nodes: Ints
    """(n_samples,) the node of each sample, or -1."""
    interval: float
    """The typical (median) time between measurements."""
    shortened_gaps: int

    @property
    def n_nodes(self) -> int:
        return len(self.step)

    @cached_property
    def first(self) -> Bools:
        return np.append(True, self.step[:-1] == 0)

    @cached_property
    def courses(self) -> list[Ints]:
        """The nodes of each series."""
        return np.split(np.arange(self.n_nodes), np.flatnonzero(self.first)[1:])

    @cached_property
    def measured_courses(self) -> list[Ints]:
        return [nodes[self.replicates[nodes] > 0] for nodes in self.courses]

    @cached_property
    def arrivals(self) -> Ints:
        """The measured nodes that follow another: one for each transition."""
        return np.flatnonzero((self.replicates > 0) & ~self.first)


def lay_out(design: Design) -> Timeline:
    """A node for each distinct series and time, and unmeasured ones within long gaps."""
    timed = np.flatnonzero(design.series >= 0)
    states, state_of, replicates = np.unique(
        np.column_stack([design.series[timed], design.time[timed]]), axis=0, return_inverse=True, return_counts=True
    )
    series, time = states[:, 0].astype(np.int64), states[:, 1]
    gap = np.append(np.where(np.diff(series) == 0, np.diff(time), 0), 0)
    interval = float(np.median(gap[gap > 0]))
    needed = np.ceil(gap / interval - (LONGEST_STEP - 1))
    parts = np.clip(needed, 1, MOST_STEPS_IN_A_GAP).astype(np.int64)

    state = np.repeat(np.arange(len(states)), parts)
    node_of_state = np.cumsum(parts) - parts
    part = np.arange(len(state)) - node_of_state[state]
    sample_nodes = np.full(len(design.series), -1)
    sample_nodes[timed] = node_of_state[state_of]

    perturbation = np.bincount(state_of, design.perturbation_on[timed]) / replicates
    condition = np.full(len(states), -1)
    np.maximum.at(condition, state_of, design.condition[timed])
    return Timeline(
        series=series[state],
        time=time[state] + part * (gap / parts)[state],
        step=np.minimum(gap / parts / interval, LONGEST_STEP)[state],
        replicates=np.where(part == 0, replicates[state], 0),
        inputs=_inputs(series, condition, perturbation, gap > 0)[:, state],
        sample_nodes=sample_nodes,
        interval=interval,
        shortened_gaps=int((gap / parts / interval > LONGEST_STEP).sum()),
    )


def _inputs(series: Ints, condition: Ints, perturbation: Floats, acts: Bools) -> Floats:
    """The constant, the perturbation, each condition, and what is peculiar to each series.

    The last is the series' own perturbation if it has one, since each series may have been given another treatment.
    """
    perturbation = perturbation / (np.abs(perturbation).max() or 1)
    inputs = [np.ones(len(series)), perturbation]
    inputs += [1.0 * (condition == code) for code in np.unique(condition[condition >= 0])]
    for code in np.unique(series[acts]):
        own = perturbation * (series == code)
        inputs.append(own if own[acts].any() else 1.0 * (series == code))
    distinct: dict[bytes, Floats] = {}
    for row in inputs:
        if row[acts].any():
            distinct.setdefault(row[acts].tobytes(), row)
    return np.array(list(distinct.values()), dtype=np.float32)


@dataclass(frozen=True)
class Measurements(ParallelArrays):
    """Standardised values, averaged over the replicates of each node."""

    mean: Floats
    """(n_genes, n_nodes), 0 where there is none."""
    count: Floats
    """(n_genes, n_nodes) how many values each mean holds."""
    scatter: Floats
    """(n_genes,) the sum of squares of replicates about their means."""
    degrees_of_freedom: Floats
    centre: Floats
    """(n_genes,) a measured value is `centre + scale * standardised`."""
    scale: Floats
    log_varies: Floats
    """(n_genes,) 0, or the log Bayes factor of change where the replicates' scatter can explain all that was seen."""

    def without(self, nodes: Ints) -> Self:
        """The measurements, with those at some nodes hidden."""
        mean, count = self.mean.copy(), self.count.copy()
        mean[:, nodes] = count[:, nodes] = 0
        return replace(self, mean=mean, count=count)


def measure(problem: Problem, timeline: Timeline) -> Measurements:
    """Standardise each gene over the timed samples, and average it at each node."""
    timed = np.flatnonzero(timeline.sample_nodes >= 0)
    timed = timed[np.argsort(timeline.sample_nodes[timed], kind="stable")]
    nodes, starts = np.unique(timeline.sample_nodes[timed], return_index=True)
    values = problem.values[:, timed]
    present = ~np.isnan(values)
    values[~present] = 0
    total = np.maximum(present.sum(axis=1), 1)
    centre = values.sum(axis=1, dtype=np.float64) / total
    values -= centre[:, None]
    values *= present
    spread = np.sqrt(np.einsum("ij,ij->i", values, values, dtype=np.float64) / total)
    scale = np.where(spread > 0, spread, 1)
    values /= scale[:, None]

    mean, count = np.zeros((2, problem.n_genes, timeline.n_nodes), dtype=np.float32)
    count[:, nodes] = np.add.reduceat(present, starts, axis=1, dtype=np.float32)
    mean[:, nodes] = np.add.reduceat(values, starts, axis=1)
    mean /= np.maximum(count, 1)
    values -= mean[:, timeline.sample_nodes[timed]]
    values *= present
    scatter = np.einsum("ij,ij->i", values, values, dtype=np.float64)
    degrees_of_freedom = np.maximum(count - 1, 0).sum(axis=1, dtype=np.float64)
    # One-way analysis of variance, with Zellner's g prior on the states' means.
    twice_log = degrees_of_freedom * np.log1p(CHANGE_PRIOR) - (total - 1) * np.log1p(CHANGE_PRIOR * scatter / total)
    log_varies = twice_log / 2
    return Measurements(mean, count, scatter, degrees_of_freedom, centre, scale, np.clip(log_varies, -10, 0))
