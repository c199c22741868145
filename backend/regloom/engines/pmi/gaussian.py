"""Part and conditional mutual information of normal variables, from correlations alone."""

import numpy as np
from scipy.special import betaincinv

from regloom.core.arrays import Floats, Ints
from regloom.core.context import Context
from regloom.core.kernels import kernel
from regloom.core.problem import Problem
from regloom.engines.filling import fill
from regloom.engines.independence import EffectiveSamples
from regloom.engines.pairs import Pairs
from regloom.engines.pmi.settings import PmiSettings
from regloom.engines.pmi.shortlist import Shortlists, shortlist
from regloom.engines.rivals import COPY_VARIANCE
from regloom.engines.significance import correlation_p_values

MAX_TABLE = 4_096
"""Up to this many regulators, all their correlations are kept. Beyond it, each shortlist's are computed afresh."""
POOL = 12
"""Sets of two or more are drawn from this many of a target's strongest remaining regulators."""


class GaussianEstimator:
    """Its test statistic is the squared partial correlation."""

    def __init__(self, problem: Problem, settings: PmiSettings, context: Context) -> None:
        filled = fill(problem, problem.regulators, context)
        self.profiles = filled.problem.standardised
        self.samples = EffectiveSamples(problem, self.profiles)
        self.notices = self.samples.notices + filled.notices
        self.max_order = max(min(settings.max_order, problem.n_samples - 3), 0)
        self._settings = settings
        self._regulators = self.profiles[problem.regulators] / np.float32(np.sqrt(problem.n_samples))
        self._table = self._regulators @ self._regulators.T if len(problem.regulators) <= MAX_TABLE else None
        # By the full count of samples, so that no pair is removed that its own test could still select.
        freedom = np.maximum(problem.n_samples - 2 - np.arange(self.max_order + 1), 1)
        self._critical = betaincinv(0.5, freedom / 2, 1 - settings.alpha)

    def condition(self, profiles: Floats, own: Ints) -> Shortlists:
        correlations = (profiles / np.float32(np.sqrt(profiles.shape[1]))) @ self._regulators.T
        lists = shortlist(correlations, own, self._settings.neighbours, self.max_order)
        table, rows, columns = self._among(lists.regulators)
        part = self._settings.measure == "pmi"
        _prune(table, rows, columns, lists.marginal, self._critical, part, lists.score, lists.weakest, lists.rivals)
        return lists

    def p_values(self, pairs: Pairs, order: int) -> Floats:
        freedom = self.samples(pairs["regulator"], pairs["target"]) - order - 2
        return correlation_p_values(np.sqrt(pairs["weakest"][:, order]), freedom)

    def signs(self, pairs: Pairs) -> Floats:
        return pairs["marginal"]

    def _among(self, regulators: Ints) -> tuple[Floats, Ints, Ints]:
        """A table of correlations, and the row and column in it of each shortlisted regulator."""
        if self._table is not None:
            return self._table, regulators, regulators
        n_targets, length = regulators.shape
        table = np.empty((n_targets, length, length), dtype=np.float32)
        for target, places in enumerate(regulators):
            rows = self._regulators[places]
            np.matmul(rows, rows.T.copy(), out=table[target])
        places = np.arange(regulators.size).reshape(regulators.shape)
        return table.reshape(-1, length), places, places % length


@kernel
def information_ratio(squared: float, left: float, other_left: float, part: bool) -> float:
    """exp(2 CMI), or with `part` exp(2 PMI), from the squared partial correlation and each gene's variance left."""
    gain = (left + squared * (1 - left)) * (other_left + squared * (1 - other_left)) if part else left * other_left
    return gain / (left * other_left * (1 - squared))


@kernel
def _prune(
    table: Floats,
    rows: Ints,
    columns: Ints,
    marginal: Floats,
    critical: Floats,
    part: bool,
    score: Floats,
    weakest: Floats,
    rivals: Ints,
) -> None:
    """Take each target's shortlist through the orders. Those alive at the start of an order supply all its sets."""
    n_targets, length = marginal.shape
    alive, ratio = np.empty(length, dtype=np.int64), np.empty(length)
    among = np.empty((length, length + 1))
    for target in range(n_targets):
        for place in range(length):
            weakest[target, place, 0] = min(marginal[target, place] ** 2, 1 - 1e-7)
            ratio[place] = 1 / (1.0 - weakest[target, place, 0])
        for order in range(1, len(critical)):
            count = 0
            for place in range(length):
                if critical[order - 1] < weakest[target, place, order - 1] < np.inf:
                    alive[count], count = place, count + 1
            if count <= order:
                break
            pool = count if order == 1 else min(count, POOL)
            for row in range(pool):
                source = table[rows[target, alive[row]]]
                for column in range(count):
                    among[row, column] = source[columns[target, alive[column]]]
                among[row, count] = marginal[target, alive[row]]
            direct = np.empty(count)
            for column in range(count):
                direct[column] = marginal[target, alive[column]]
            least_ratio, least_squared, blamed = try_sets(among, pool, direct, order, part)
            for column in range(count):
                place = alive[column]
                ratio[place] = min(ratio[place], least_ratio[column])
                weakest[target, place, order], rivals[target, place, order] = (
                    least_squared[column],
                    alive[blamed[column]],
                )
        for place in range(length):
            score[target, place] = np.log(ratio[place]) / 2


@kernel
def try_sets(among: Floats, pool: int, direct: Floats, order: int, part: bool) -> tuple[Floats, Floats, Ints]:
    """Condition every regulator on each set of `order` among the first `pool`, by a Cholesky sweep.

    Row i of `among` holds regulator i's correlations with the others and then the target; `direct` holds the target's.
    Returns each regulator's least information ratio and squared partial correlation, and the rival behind the latter.
    """
    count = len(direct)
    least_ratio, least_squared = np.full(count, np.inf), np.full(count, np.inf)
    blamed, suspect = np.zeros(count, dtype=np.int64), np.zeros(count, dtype=np.int64)
    factor, left, shared, blame = np.empty((order, count + 1)), np.empty(count + 1), np.empty(count), np.empty(count)
    members = np.arange(order)
    while members[0] <= pool - order:
        left[:] = 1
        for column in range(count):
            shared[column], blame[column] = direct[column], -1.0
        for depth in range(order):
            member, row = members[depth], factor[depth]
            # A member that the earlier ones determine adds nothing.
            scale = 1 / np.sqrt(left[member]) if left[member] > COPY_VARIANCE else 0.0
            for column in range(count + 1):
                row[column] = among[member, column] * scale
            for earlier in range(depth):
                weight = factor[earlier, member] * scale
                for column in range(count + 1):
                    row[column] -= weight * factor[earlier, column]
            to_target, member_to_target = row[count], among[member, count]
            left[count] -= to_target * to_target
            for column in range(count):
                left[column] -= row[column] * row[column]
                shared[column] -= row[column] * to_target
            for column in range(count):
                detour = abs(among[member, column] * member_to_target)
                suspect[column] = member if detour > blame[column] else suspect[column]
                blame[column] = max(detour, blame[column])
        for member in members:
            left[member] = np.nan
        target_left = left[count]
        for column in range(count):
            squared = min(shared[column] ** 2 / (left[column] * target_left), 1 - 1e-7)
            ratio = information_ratio(squared, left[column], target_left, part)
            # A copy of the set cannot be tested against it. CMI is then 0, whereas PMI has no bound.
            copy = (left[column] <= COPY_VARIANCE) | (target_left <= COPY_VARIANCE)
            squared, ratio = (0.0 if copy else squared), ((np.inf if part else 1.0) if copy else ratio)
            outside = left[column] == left[column]
            weaker = outside & (squared < least_squared[column])
            least_ratio[column] = ratio if outside & (ratio < least_ratio[column]) else least_ratio[column]
            least_squared[column] = squared if weaker else least_squared[column]
            blamed[column] = suspect[column] if weaker else blamed[column]
        depth = order - 1
        while depth > 0 and members[depth] == pool - order + depth:
            depth -= 1
        members[depth] += 1
        for later in range(depth + 1, order):
            members[later] = members[later - 1] + 1
    return least_ratio, least_squared, blamed
