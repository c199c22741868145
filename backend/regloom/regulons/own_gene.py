"""What a regulator's own gene adds to the evidence of its targets, as log odds of its being the driver."""

import numpy as np

from regloom.core.arrays import Bools, Floats, Ints
from regloom.regulons.presence import Presence

OWN_CHANGE_WEIGHT = 0.5
FAINT_WEIGHT = 0.5
"""Signatures of perturbations lack the regulator's own gene, so neither weight is fitted. See benchmarks/drivers.py."""
_EXCEPTIONAL_SHARE = 0.002
"""A deleted or overexpressed regulator is often among this share of the genes that change most."""
_TAIL = (10, 100)
"""The places between which the fall in the genes' changes is measured."""
_BEST_PLACE, _PERTURBED_PLACE = 0.01, 0.1
_FAINT_FROM, _FAINTEST = 0.1, 0.015
"""Shares of the mean gene's count: about 5 reads in a million, and the gene filter of an ordinary library."""
_UNLISTED = 0.025
"""The share that is assumed for a gene which a large table lacks, as most tables lack those with few reads."""


def places(sizes: Floats, own_genes: Ints) -> Floats:
    """(n_regulators,) its own gene's place by the (n_genes,) sizes of the changes, or infinity if it has not changed.

    A gene far beyond the others' exponential tail gets the fraction of a place that this tail would give it. That tells
    a deleted regulator from one that the response induces, which lies within the tail.
    """
    ordered, own = np.sort(sizes[~np.isnan(sizes)]), np.nan_to_num(np.append(sizes, 0)[own_genes])
    found = len(ordered) - (np.searchsorted(ordered, own, "left") + np.searchsorted(ordered, own, "right") - 1) / 2
    near, far = _TAIL
    if len(ordered) >= 10 * far and (scale := (ordered[-near] - ordered[-far]) / np.log(far / near)) > 0:
        beyond = near * np.exp(-np.maximum(own - ordered[-near], 0) / scale)
        found = np.where(found < near, np.clip(beyond, _BEST_PLACE, np.maximum(found, _BEST_PLACE)), found)
    return np.where(own > 0, found, np.inf)


def change_odds(place: Floats, n_genes: int, cycling: Floats) -> Floats:
    """Most regulators are switched on without a change in their own expression, so an ordinary change costs nothing.

    A gene that is `cycling`, from 0 to 1, changes whenever division does, so there only an outlier counts.
    """
    telling = np.where(place <= _PERTURBED_PLACE, 1, 1 - cycling)
    return np.asarray(OWN_CHANGE_WEIGHT * telling * np.log1p(_EXCEPTIONAL_SHARE * n_genes / place))


def looks_perturbed(place: Floats, p_values: Floats, own_genes: Ints) -> Bools:
    """Its own gene is an outlier, and the replicates bear that out even after Bonferroni's correction."""
    sure = np.append(p_values, np.nan)[own_genes] * np.count_nonzero(~np.isnan(p_values)) < 0.01
    return np.asarray((place <= _PERTURBED_PLACE) & sure)


def faint_odds(presence: Presence, unlisted: Bools) -> Floats:
    """At most 0. Of two relatives with the same targets, the one with a few dozen reads is seldom the driver."""
    share = np.where(unlisted, _UNLISTED, np.nan_to_num(presence.share, nan=1))
    return np.asarray(FAINT_WEIGHT * np.log(np.clip(share, _FAINTEST, _FAINT_FROM) / _FAINT_FROM))
