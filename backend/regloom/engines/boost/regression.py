"""What is regressed on what: a gene on its regulators, in the same sample or one time point earlier."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from regloom.core.arrays import Floats, Ints
from regloom.core.problem import Design, Problem, standardise
from regloom.engines.ggm.ridge import Spectrum
from regloom.stats.pairs import pair_products
from regloom.stats.permutation import Nesting, means_by

FEWEST_ROWS = 4
"""With fewer steps in time, there is next to nothing to regress on."""
_SIGN_ROWS = 2000
"""Enough for the sign of a slope."""
MEMORY = 0.7
"""The share of a gene's own autocorrelation that is taken out. The rest is owed to its regulators' persistence."""


@dataclass(frozen=True)
class Regression:
    """A row is a sample or, with a time course, a step between two states or a state outside any series."""

    problem: Problem
    state: Ints | None = None
    """(n_samples,) when the rows are lagged."""
    before: Ints | None = None
    """(n_rows,) the state whose regulators act."""
    after: Ints | None = None
    """(n_rows,) the state that they act on: the same one at steady state."""

    @classmethod
    def of(cls, problem: Problem, *, lagged: bool) -> Self:
        """The rows are steps in time if `lagged` asks for that and the design allows it, and samples otherwise."""
        if not (lagged and can_lag(problem.design)):
            return cls(problem)
        nesting = Nesting.of(problem.design)
        unit = nesting.unit[np.unique(nesting.state, return_index=True)[1]]
        steps, steady = np.flatnonzero(np.diff(unit) == 0), np.flatnonzero(np.bincount(unit)[unit] == 1)
        return cls(problem, nesting.state, np.append(steps, steady), np.append(steps + 1, steady))

    def predictors(self, regulators: Floats) -> Floats:
        """(n_regulators, n_rows), from their (n_regulators, n_samples) profiles."""
        return regulators if self.state is None else means_by(regulators, self.state)[:, self.before]

    def responses(self, profiles: Floats) -> Floats:
        """(n_targets, n_rows): y(t + 1) - a y(t), which is (1 - a) y at steady state."""
        if self.state is None:
            return profiles
        states, moving = means_by(profiles, self.state), self.before != self.after
        before, after = states[:, self.before], states[:, self.after]
        persistence = np.mean(standardise(before[:, moving]) * standardise(after[:, moving]), axis=1, keepdims=True)
        return np.asarray(after - MEMORY * np.maximum(persistence, 0) * before)

    def signs(self, places: Ints, targets: Ints) -> Ints:
        """The signs of a ridge regression's slopes, which a regulator's indirect effects mislead less than r."""
        predictors = self.predictors(self.problem.standardised[self.problem.regulators])
        # The cost is cubic in the smaller side, and a sign needs far fewer rows than a ranking does.
        kept = slice(None, None, -(-predictors.shape[1] // _SIGN_ROWS) if len(predictors) > _SIGN_ROWS else 1)
        predictors = predictors[:, kept]
        spectrum = Spectrum.of(standardise(predictors).astype(np.float64))
        weights = (spectrum.coordinates / (1 + spectrum.eigenvalues)).astype(np.float32)
        coordinates = spectrum.project(self.responses(self.problem.standardised)[:, kept])
        slopes = pair_products(np.concatenate([weights, coordinates]), places, targets + len(weights))
        return np.asarray(np.sign(slopes), dtype=np.int8)


def can_lag(design: Design) -> bool:
    """Whether the time courses have enough steps to regress a gene on the time before."""
    return design.n_transitions >= FEWEST_ROWS


def without_own_perturbations(profiles: Floats, genes: Ints, design: Design) -> Floats:
    """Where a gene was deleted or overexpressed, its level says nothing of its regulators, so it counts as missing."""
    samples, forced = design.perturbed.T
    rows, events = np.nonzero(genes[:, None] == forced)
    if not len(rows):
        return profiles
    profiles = profiles.copy()
    profiles[rows, samples[events]] = np.nan
    changed = np.unique(rows)
    profiles[changed] = standardise(profiles[changed])
    return profiles
