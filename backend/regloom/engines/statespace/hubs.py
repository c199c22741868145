"""The prior that each regulator has its own chance of acting on a gene, learnt from a first look at the targets."""

import numpy as np
from scipy.special import expit

from regloom.core.arrays import Floats, Ints

ROUNDS = 3
"""The counts of targets and the prior that they give depend on each other, so they are updated in turn."""
LEAST_SHRINKAGE = 0.2
"""The counts are uncertain, so they are always drawn somewhat towards their mean."""


def hub_prior(sources: Ints, log_odds: Floats, n_regulators: int) -> Floats:
    """(n_regulators,) what to add to the log odds of a regulator's edges, from (n_targets, n_candidates) evidence.

    A regulator's expected number of targets is shrunk towards the mean, by as much as chance explains the spread of
    those numbers. So the prior vanishes from a network that has no hubs.
    """
    probability = expit(log_odds)
    n_targets = np.bincount(sources.ravel(), probability.ravel(), n_regulators)
    by_chance = np.square(probability).sum() / n_regulators
    shrinkage = max(by_chance / max(n_targets.var() - by_chance, 1e-12), LEAST_SHRINKAGE)
    for _ in range(ROUNDS):
        typical = n_targets.mean() + 1e-12
        # A pair does not vouch for itself.
        others = np.maximum(n_targets[sources] - probability, 0)
        probability = expit(log_odds + np.log((others / typical + shrinkage) / (1 + shrinkage)))
        n_targets = np.bincount(sources.ravel(), probability.ravel(), n_regulators)
    return np.asarray(np.log((n_targets / (n_targets.mean() + 1e-12) + shrinkage) / (1 + shrinkage)))
