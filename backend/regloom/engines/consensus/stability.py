"""How often an edge is among the best when a third of the samples is left out."""

from collections.abc import Sequence

import numpy as np

from regloom.core.arrays import Floats, Ints
from regloom.core.problem import Design, Problem
from regloom.engines.consensus.ranking import Evidence
from regloom.engines.shuffling import Nesting

SHARE = 2 / 3
BEST_PER_GENE = 3
FEWEST_UNITS = 8
_FEWEST_SAMPLES = 4


def resampled_units(design: Design) -> tuple[str, Ints]:
    """The coarsest units that are numerous enough to leave some out: their name, and each sample's unit."""
    nesting = Nesting.of(design)
    levels = {"series": nesting.unit if design.n_transitions else None, "replicate groups": nesting.state}
    for name, units in levels.items():
        if units is not None and FEWEST_UNITS <= units.max() + 1 < len(units):
            return name, units
    return "samples", np.arange(len(design.group))


def draw(design: Design, rng: np.random.Generator) -> Ints:
    units = resampled_units(design)[1]
    n_units = units.max() + 1
    return np.flatnonzero(rng.permutation(n_units)[units] < max(SHARE * n_units, _FEWEST_SAMPLES))


def best_edges(problem: Problem, ranking: Evidence) -> Ints:
    return ranking.best(BEST_PER_GENE * problem.n_genes).keys


def recurrence(resamples: Sequence[Ints], keys: Ints, reverses: Ints) -> Floats:
    """The share of resamples whose best edges hold a pair, under its key or its reverse's, which may be -1."""
    return np.mean([np.isin(keys, best) | np.isin(reverses, best) for best in resamples], axis=0)
