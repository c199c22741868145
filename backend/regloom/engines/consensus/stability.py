"""How often an edge is among the best when a third of the samples is left out."""

from collections.abc import Sequence

import numpy as np

from regloom.core.arrays import Floats, Ints
from regloom.core.context import Context
from regloom.core.problem import Design, Problem
from regloom.engines.consensus.ranking import Evidence
from regloom.stats.permutation import Nesting

_FOLDS = 3
SHARE = 1 - 1 / _FOLDS
BEST_PER_GENE = 3
DEPTH = 16
"""Pairs a gene that each source ranks in a resample, where only the top matters."""
FEWEST_UNITS = 8
_FEWEST_SAMPLES = 3


def resampled_units(design: Design) -> tuple[str, Ints]:
    """The coarsest units that are numerous enough to leave some out: their name, and each sample's unit."""
    nesting = Nesting.of(design)
    levels = {"series": nesting.unit if design.n_transitions else None, "replicate groups": nesting.state}
    for name, units in levels.items():
        if units is not None and FEWEST_UNITS <= units.max() + 1 < len(units):
            return name, units
    return "samples", np.arange(len(design.group))


def draw(design: Design, index: int, context: Context) -> Ints:
    """The samples of one resample. Each three leave out every unit once, so no edge that rests on one is stable."""
    units, (turn, fold) = resampled_units(design)[1], divmod(index, _FOLDS)
    n_units = int(units.max()) + 1
    places = context.rng("resample", turn).permutation(n_units)[units]
    start, stop = fold * n_units // _FOLDS, (fold + 1) * n_units // _FOLDS
    return np.flatnonzero((places < start) | (places >= min(stop, start + n_units - _FEWEST_SAMPLES)))


def best_edges(problem: Problem, ranking: Evidence) -> Ints:
    return ranking.best(BEST_PER_GENE * problem.n_genes).keys


def recurrence(resamples: Sequence[Ints], keys: Ints, reverses: Ints) -> Floats:
    """The share of resamples whose best edges hold a pair, under its key or its reverse's, which may be -1."""
    counts = Evidence.total(Evidence(best, np.ones(len(best))) for best in resamples)
    found, either = counts.at(keys), np.flatnonzero(reverses >= 0)
    found[either] = sum(np.isin(keys[either], best) | np.isin(reverses[either], best) for best in resamples)
    return found / len(resamples)
