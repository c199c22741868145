"""Bagged boosting as a scorer of target profiles, and what it costs."""

import numpy as np
from numpy.typing import NDArray

from regloom.core.arrays import Floats, Ints
from regloom.core.context import Context, spaced
from regloom.core.problem import Problem, standardise
from regloom.engines.boost.regression import Regression, without_own_perturbations
from regloom.engines.boost.settings import BoostSettings
from regloom.engines.boost.stumps import N_CUTS, Stumps
from regloom.stats.design import standardised_residuals
from regloom.stats.pairs import regulator_positions
from regloom.stats.shortlists import TargetScorer
from regloom.stats.top_k import ranked_columns

BAG_SHARE = 0.8
"""Of the samples. Each bag leaves some out, so that no single sample decides every bag's splits."""
LARGEST_BAG = 4096
"""A step costs in proportion to the bag, and more samples hardly change which split is best. So many also choose
the shortlists."""
OFFERED_SHARE = 0.3
"""Of the shortlist, at each step. Without this, the best of several similar regulators would take all the credit."""


def scorer(problem: Problem, regulators: Floats, settings: BoostSettings, context: Context) -> TargetScorer:
    """The share of a target's variance that each regulator's stumps explain, averaged over the bags.

    `regulators` are their (n_regulators, n_samples) standardised profiles.

    Only a target's shortlist competes: the regulators with the largest r^2 + s^2, where r is the target's correlation
    with the regulator's level, and s that with its distance from the mean, which shows thresholds and U-shapes.
    """
    regression, positions = Regression.of(problem, lagged=settings.lagged), regulator_positions(problem)
    predictors = regulators if regression.state is None else standardise(regression.predictors(regulators))
    n_regulators, n_rows = predictors.shape
    length, screened = min(settings.shortlist, n_regulators), spaced(n_rows, LARGEST_BAG)
    levels = predictors if n_rows <= LARGEST_BAG else standardise(predictors[:, screened])
    curvatures = curvature(levels)

    def draw(bag: int) -> tuple[Stumps, NDArray[np.int32]]:
        rng = context.rng("bag", bag)
        stumps = Stumps.draw(predictors, np.sort(rng.permutation(n_rows)[: _bag_size(n_rows)]), rng)
        # Among a handful of regulators, a small offer would often hold only indirect ones.
        offered = rng.random((settings.steps, length)) < max(OFFERED_SHARE, 8 / length)
        return stumps, np.repeat(-offered.astype(np.int32), N_CUTS, axis=1)

    bags = list(context.span(0, 0).map(draw, range(settings.bags)))

    def score(profiles: Floats, genes: Ints) -> Floats:
        responses = regression.responses(without_own_perturbations(profiles, genes, problem.design))
        rows, own = np.arange(len(genes))[:, None], positions[genes, None]
        some = np.ascontiguousarray(responses[:, screened])
        strength, curved = some @ levels.T, some @ curvatures.T
        np.square(strength, out=strength)
        strength += np.square(curved, out=curved)
        strength[rows[own >= 0], own[own >= 0]] = -1
        # With few samples many stumps are the same. The last of those is taken, so the strongest regulator goes last.
        shortlist = ranked_columns(strength, length)[:, ::-1]
        usable = np.where(shortlist == own, -1, shortlist)
        credits = [stumps.boost(responses, usable, offered, settings.learning_rate) for stumps, offered in bags]
        scores = np.zeros_like(strength)
        scores[rows, shortlist] = np.mean(credits, axis=0)
        return scores

    return score


def curvature(levels: Floats) -> Floats:
    """The part of min(|x|, 2) that is uncorrelated with x, standardised, for each standardised row x."""
    distance = np.minimum(np.abs(levels), 2)
    distance -= distance.mean(axis=1, keepdims=True)
    return standardised_residuals(distance - levels * np.mean(distance * levels, axis=1, keepdims=True))


def seconds(settings: BoostSettings, n_targets: float, n_regulators: int, n_samples: int) -> float:
    """To draw the bags and score some targets on one core."""
    size, n_stumps = _bag_size(n_samples), min(settings.shortlist, n_regulators) * N_CUTS
    fit = n_stumps * (4e-9 + size * 3.5e-11) + settings.steps * (3e-8 + n_stumps * (2e-10 + 2e-11 * size / 64))
    screen = n_regulators * (min(n_samples, LARGEST_BAG) * 3.6e-11 + 4e-9)
    return settings.bags * (3e-4 + n_regulators * size * 1.5e-8 + n_targets * fit) + n_targets * screen


def memory(settings: BoostSettings, n_regulators: int, n_samples: int) -> int:
    """Bytes of the bags, the predictors and one block of scores."""
    return n_regulators * ((2 * settings.bags + 12) * _bag_size(n_samples) + 16 * n_samples + 4096)


def _bag_size(n_rows: int) -> int:
    return min(int(np.ceil(BAG_SHARE * n_rows)), LARGEST_BAG)
