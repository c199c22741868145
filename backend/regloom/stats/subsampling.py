"""Subsamples for stability, which leave related samples out together."""

import numpy as np

from regloom.core.arrays import Ints
from regloom.core.context import Context
from regloom.core.problem import Design
from regloom.stats.design import codes, groups_of, unit_factors
from regloom.stats.permutation import Nesting

FOLDS = 3
"""Each subsample leaves out one part in so many."""
SHARE = 1 - 1 / FOLDS
"""Of the units, in each subsample."""
FEWEST_UNITS = 8
"""With fewer donors or series, leaving out a third changes the study, so finer units are left out instead."""
_FEWEST_KEPT = 3
"""Units that a correlation needs."""
_STRETCH = 3
"""Neighbouring times resemble each other, so this many in a row are left out together."""


def subsample_units(design: Design) -> tuple[str, Ints]:
    """The coarsest units that are numerous enough to leave some out: their name, and each sample's unit, from 0."""
    nesting = Nesting.of(design)
    candidates = [("series", nesting.unit)] if design.n_transitions else []
    for factor in unit_factors(design):
        name = f"groups by {factor.name}" if factor.origin == "column" else f"groups seen in the {factor.origin}"
        candidates.append((name, groups_of(factor.codes)))
    if design.n_transitions:
        candidates.append(("stretches of time", codes(nesting.unit, nesting.state // _STRETCH)))
    for name, units in (*candidates, ("replicate groups", nesting.state)):
        if FEWEST_UNITS <= units.max() + 1 < len(units):
            return name, units
    return "samples", np.arange(len(design.group))


def subsample(units: Ints, index: int, context: Context) -> Ints:
    """The ascending samples of subsample number `index`, given each one's unit.

    Each three subsamples leave out every unit once, so no edge that rests on one unit is stable.
    """
    (turn, fold), n_units = divmod(index, FOLDS), int(units.max()) + 1
    places = context.rng("resample", turn).permutation(n_units)[units]
    start, stop = fold * n_units // FOLDS, (fold + 1) * n_units // FOLDS
    return np.flatnonzero((places < start) | (places >= min(stop, start + n_units - _FEWEST_KEPT)))
