"""Bagged boosting as a scorer of target profiles, and what it costs."""

import numpy as np
from numpy.typing import NDArray

from regloom.core.arrays import Floats, Ints
from regloom.core.context import Context
from regloom.core.problem import Problem, standardise
from regloom.engines.boost.regression import Regression, without_own_perturbations
from regloom.engines.boost.settings import BoostSettings
from regloom.engines.boost.stumps import Stumps
from regloom.stats.pairs import regulator_positions
from regloom.stats.shortlists import TargetScorer

BAG_SHARE = 0.8
LARGEST_BAG = 4096
OFFERED_SHARE = 0.3
"""Of the shortlist, at each step. Without this, the best of several similar regulators would take all the credit."""
_TIE_ROWS = 64
"""Ties between stumps go by the correlation over this many rows. With more rows, there are hardly any."""
_MOST_CUTS = 4
_MOST_STUMPS = 8000


def scorer(problem: Problem, settings: BoostSettings, context: Context) -> TargetScorer:
    """The share of a target's variance that each regulator's stumps explain, averaged over the bags."""
    regression, positions = Regression.of(problem, lagged=settings.lagged), regulator_positions(problem)
    predictors = regression.predictors()
    n_regulators, n_rows = predictors.shape
    n_cuts, length = _n_cuts(n_regulators), min(settings.shortlist, n_regulators)

    def draw(bag: int) -> tuple[Stumps, NDArray[np.int32]]:
        rng = context.rng("bag", bag)
        stumps = Stumps.draw(predictors, np.sort(rng.permutation(n_rows)[: _bag_size(n_rows)]), n_cuts, rng)
        # Among a handful of regulators, a small offer would often hold only indirect ones.
        offered = rng.random((settings.steps, length)) < max(OFFERED_SHARE, 8 / length)
        return stumps, np.repeat(-offered.astype(np.int32), n_cuts, axis=1)

    bags = list(context.span(0, 0).map(draw, range(settings.bags)))

    tie_breakers = standardise(predictors[:, :_TIE_ROWS]).T / np.float32(min(n_rows, _TIE_ROWS))

    def score(profiles: Floats, genes: Ints) -> Floats:
        responses = regression.responses(without_own_perturbations(profiles, genes, problem.design))
        credit = np.zeros((len(genes), n_regulators), dtype=np.float32)
        affinity = np.abs(standardise(responses[:, :_TIE_ROWS]) @ tie_breakers)
        for stumps, offered in bags:
            stumps.boost(responses, positions[genes], affinity, offered, settings.learning_rate, credit)
        credit /= len(bags)
        return credit

    return score


def seconds(settings: BoostSettings, n_targets: float, n_regulators: int, n_samples: int) -> float:
    """To draw the bags and score some targets on one core."""
    size, n_cuts = _bag_size(n_samples), _n_cuts(n_regulators)
    step = 1.2e-7 + min(settings.shortlist, n_regulators) * n_cuts * (4e-10 + 1e-10 * size / 64)
    target = n_regulators * (n_cuts * (size * 2.4e-11 + 1.6e-9) + 4e-9) + size * 3e-9 + settings.steps * step
    return settings.bags * (3e-4 + n_regulators * size * (8e-9 + 3e-9 * n_cuts) + n_targets * target)


def memory(settings: BoostSettings, n_regulators: int, n_samples: int) -> int:
    n_stumps = n_regulators * _n_cuts(n_regulators)
    return 4 * (settings.bags * n_stumps * _bag_size(n_samples) + 256 * (n_stumps + 2 * n_regulators))


def _bag_size(n_rows: int) -> int:
    return min(int(np.ceil(BAG_SHARE * n_rows)), LARGEST_BAG)


def _n_cuts(n_regulators: int) -> int:
    return int(np.clip(_MOST_STUMPS // n_regulators, 1, _MOST_CUTS))
