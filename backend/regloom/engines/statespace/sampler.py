"""Which candidates belong in a regression: Gibbs sampling over subsets, with the weights and noise integrated out.

A candidate is absent, or present in one of two shapes with weight ~ N(0, s2 / ridge), and the noise variance s2 has
the prior 1 / s2. Adding a column multiplies the marginal likelihood by (ridge / d)^(1/2) (Q / Q')^(n/2), where d is its
sum of squares given the present columns, ridge included, and Q and Q' are the residual sums before and after.
"""

from dataclasses import dataclass

import numpy as np

from regloom.core.arrays import Floats, Ints
from regloom.core.kernels import kernel

BURN_IN = 2
"""Sweeps that are not counted, while the sampler forgets its start."""
TEMPER = 0.65
"""The likelihood's exponent. No model of a cell is right, and at full strength a chain trusts the first that fits."""


@dataclass(frozen=True)
class Inclusion:
    """Arrays are (n_targets, n_candidates) unless stated."""

    log_odds: Floats
    direction: Floats
    """Its sign is the weight's."""


def sample_subsets(
    columns: Floats, targets: Floats, kept: Floats, ridge: Floats, log_prior: Floats, draws: Floats
) -> Inclusion:
    """`columns` is (n_targets, n_candidates, 2, n) and is overwritten; `targets` and the 0/1 `kept` are (n_targets, n).

    `ridge` and `log_prior` (log odds) are (n_targets, n_candidates). `draws` is (n_sweeps, n_candidates) uniform.
    """
    columns = columns.reshape(len(targets), -1, targets.shape[1])
    if not kept.all():
        columns *= kept[:, None]
        targets = targets * kept
    size = kept.sum(axis=1, dtype=np.float64)
    # The small addition keeps a perfect fit finite, and above the rounding of float32 sums.
    total = np.einsum("gt,gt->g", targets, targets, dtype=np.float64) * (1 + 1e-4) + 1e-3
    tallies = np.zeros((3, *ridge.shape))
    cross = np.matvec(columns, targets).astype(np.float64)
    draws = np.ascontiguousarray(draws[:, : ridge.shape[1]])
    _sample(columns @ columns.mT, cross, total, TEMPER * size / 2, ridge, log_prior, draws, tallies)
    present, absent, direction = tallies
    return Inclusion(np.log(present + 1e-300) - np.log(absent), direction)


@kernel
def _sample(
    gram: Floats,
    cross: Floats,
    total: Floats,
    power: Floats,
    ridge: Floats,
    log_prior: Floats,
    draws: Floats,
    tallies: Floats,
) -> None:
    """Tally each candidate's probability given the others, which is far steadier than counting visits."""
    n_targets, width = cross.shape
    rows, pivots, column = np.empty((width, width)), np.empty(width), np.empty(width)
    present, chosen = np.empty(width, np.int64), np.empty(width // 2, np.int64)
    for target in range(n_targets):
        pull, residual, n_present = cross[target], total[target], 0
        for term in range(width):
            pivots[term], chosen[term // 2] = gram[target, term, term] + ridge[target, term // 2], -1
        prior = np.exp(log_prior[target]) * np.sqrt(ridge[target]) / 2
        for sweep in range(len(draws)):
            for candidate in range(width // 2):
                term = chosen[candidate]
                if term >= 0:
                    residual -= pull[term] ** 2 / pivots[term]
                    n_present = _pivot(gram[target], rows, pivots, pull, column, present, n_present, term)
                first, second = 2 * candidate, 2 * candidate + 1
                one = prior[candidate] * _bayes_factor(pull[first], pivots[first], residual, power[target])
                other = prior[candidate] * _bayes_factor(pull[second], pivots[second], residual, power[target])
                absent = 1 / (1 + one + other)
                if sweep >= BURN_IN:
                    tallies[0, target, candidate] += (one + other) * absent
                    tallies[1, target, candidate] += absent
                    tallies[2, target, candidate] += (one * pull[first] + other * pull[second]) * absent
                draw = draws[sweep, candidate]
                term = first if draw < one * absent else second if draw < (one + other) * absent else -1
                chosen[candidate] = term
                if term >= 0:
                    residual -= pull[term] ** 2 / pivots[term]
                    n_present = _pivot(gram[target], rows, pivots, pull, column, present, n_present, term)


@kernel
def _bayes_factor(pull: float, pivot: float, residual: float, power: float) -> float:
    """(Q / Q')^power / sqrt(d), capped short of overflow. It is 0 where rounding has left nothing of the column."""
    if pivot <= 0 or pull * pull >= pivot * residual:
        return 0.0
    return float(np.exp(min(-power * np.log(1 - pull * pull / (pivot * residual)), 600.0)) / np.sqrt(pivot))


@kernel
def _pivot(
    gram: Floats, rows: Floats, pivots: Floats, pull: Floats, column: Floats, present: Ints, n_present: int, term: int
) -> int:
    """Add a column, or remove it if present, by the sweep operator. Returns the new number present.

    Of the swept matrix, only the diagonal, the target's row and the present columns' rows are kept.
    """
    width, pivot = len(pivots), pivots[term]
    leaving = pivot < 0
    for index in range(width):
        column[index] = rows[term, index] if leaving else gram[term, index]
    if leaving:
        n_present -= 1
        for place in range(n_present):
            if present[place] == term:
                present[place] = present[n_present]
    else:
        for place in range(n_present):
            overlap, row = gram[term, present[place]], rows[present[place]]
            for index in range(width):
                column[index] -= overlap * row[index]
        for place in range(n_present):
            column[present[place]] = rows[present[place], term]
    sign = -1.0 if leaving else 1.0
    for place in range(n_present):
        share, row = column[present[place]] / pivot, rows[present[place]]
        for index in range(width):
            row[index] -= share * column[index]
        row[term] = sign * share
    share = pull[term] / pivot
    for index in range(width):
        pull[index] -= share * column[index]
        pivots[index] -= column[index] * column[index] / pivot
        rows[term, index] = sign * column[index] / pivot
    pull[term], pivots[term], rows[term, term] = sign * share, -1 / pivot, -1 / pivot
    present[n_present] = term
    return n_present + (not leaving)
