"""Part and conditional mutual information of normal variables, from correlations alone."""

import numpy as np

from regloom.core.arrays import Floats, Ints
from regloom.core.context import Context
from regloom.core.kernels import kernel
from regloom.core.problem import Problem
from regloom.engines.pmi.settings import PmiSettings
from regloom.engines.pmi.shortlist import Neighbourhoods, shortlist
from regloom.stats.confounders import COPY_VARIANCE
from regloom.stats.effective_samples import EffectiveSamples
from regloom.stats.imputation import impute
from regloom.stats.pairs import Pairs
from regloom.stats.significance import correlation_p_values, critical_square

MAX_TABLE = 4_096
"""Up to this many regulators, all their correlations are kept. Beyond it, each shortlist's are computed afresh."""
POOL = 12
"""Sets of two or more are drawn from this many of a target's strongest remaining regulators."""


class GaussianEstimator:
    """Its test statistic is the squared partial correlation."""

    def __init__(self, problem: Problem, settings: PmiSettings, context: Context) -> None:
        imputed = impute(problem, problem.regulators, context)
        self.profiles = imputed.problem.standardised
        self.samples = EffectiveSamples(problem, self.profiles)
        self.notices = self.samples.notices + imputed.notices
        self.max_order = max(min(settings.max_order, problem.n_samples - 3), 0)
        self._settings = settings
        self._regulators = self.profiles[problem.regulators] / np.float32(np.sqrt(problem.n_samples))
        self._table = self._regulators @ self._regulators.T if len(problem.regulators) <= MAX_TABLE else None
        # By the full count of samples, so that no pair is removed that its own test could still select.
        degrees_of_freedom = np.maximum(problem.n_samples - 2 - np.arange(self.max_order + 1), 1)
        self._critical = critical_square(degrees_of_freedom, settings.alpha)

    def condition(self, profiles: Floats, own: Ints) -> Neighbourhoods:
        """Shortlist by correlation, then hold sets of growing size fixed. See `Estimator` for the shapes."""
        correlations = (profiles / np.float32(np.sqrt(profiles.shape[1]))) @ self._regulators.T
        lists = shortlist(correlations, own, self._settings.neighbours, self.max_order)
        table, rows, columns = self._among(lists.regulators)
        part, results = self._settings.measure == "pmi", (lists.score, lists.weakest, lists.confounders)
        _prune(table, rows, columns, lists.marginal, self._critical, POOL, part, *results)
        return lists

    def p_values(self, pairs: Pairs, order: int) -> Floats:
        """(n_pairs,) t tests of the weakest partial correlation, on n - order - 2 effective degrees of freedom."""
        degrees_of_freedom = self.samples(pairs["regulator"], pairs["target"]) - order - 2
        return correlation_p_values(np.sqrt(pairs["weakest"][:, order]), degrees_of_freedom)

    def signs(self, pairs: Pairs) -> Floats:
        """(n_pairs,) the plain correlation."""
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
    largest_pool: int,
    part: bool,
    score: Floats,
    weakest: Floats,
    confounders: Ints,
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
            pool = count if order == 1 else min(count, largest_pool)
            for row in range(pool):
                source = table[rows[target, alive[row]]]
                for column in range(count):
                    among[row, column] = source[columns[target, alive[column]]]
                among[row, count] = marginal[target, alive[row]]
            direct = np.empty(count)
            for column in range(count):
                direct[column] = marginal[target, alive[column]]
            least_ratio, least_squared, responsible = try_sets(among, pool, direct, order, part)
            for column in range(count):
                place = alive[column]
                ratio[place] = min(ratio[place], least_ratio[column])
                weakest[target, place, order], confounders[target, place, order] = (
                    least_squared[column],
                    alive[responsible[column]],
                )
        for place in range(length):
            score[target, place] = np.log(ratio[place]) / 2


@kernel
def try_sets(among: Floats, pool: int, direct: Floats, order: int, part: bool) -> tuple[Floats, Floats, Ints]:
    """Condition every regulator on each set of `order` among the first `pool`, by a Cholesky sweep.

    Row i of `among` holds regulator i's correlations with the others and then the target; `direct` holds the target's.
    Returns each regulator's least information ratio and squared partial correlation, and the latter's confounder.
    """
    count = len(direct)
    least_ratio, least_squared = np.full(count, np.inf), np.full(count, np.inf)
    weakest_set = np.zeros(count, dtype=np.int64)
    # Row d holds what remains once the first d members are fixed, so sets that begin alike share their work.
    factor, left, shared = np.empty((order, count + 1)), np.ones((order + 1, count + 1)), np.empty((order + 1, count))
    for column in range(count):
        shared[0, column] = direct[column]
    members, changed = np.arange(order), 0
    while members[0] <= pool - order:
        for depth in range(changed, order):
            _condition_on(among, members[depth], depth, factor, left, shared)
        digits = 0
        for depth in range(order):
            digits = digits * pool + members[depth]
        _compare(left[order], shared[order], part, digits, least_ratio, least_squared, weakest_set)
        changed = order - 1
        while changed > 0 and members[changed] == pool - order + changed:
            changed -= 1
        members[changed] += 1
        for later in range(changed + 1, order):
            members[later] = members[later - 1] + 1
    responsible = np.zeros(count, dtype=np.int64)
    for column in range(count):
        digits, strongest = weakest_set[column], -1.0
        for _ in range(order):
            digits, member = digits // pool, digits % pool
            detour = abs(among[member, column] * among[member, count])
            if detour > strongest:
                responsible[column], strongest = member, detour
    return least_ratio, least_squared, responsible


@kernel
def _condition_on(among: Floats, member: int, depth: int, factor: Floats, left: Floats, shared: Floats) -> None:
    """Fix one more regulator: each gene's variance left, and its covariance with the target, fall. Its own is NaN."""
    count = shared.shape[1]
    # A member that the earlier ones determine adds nothing.
    scale = 1 / np.sqrt(left[depth, member]) if left[depth, member] > COPY_VARIANCE else 0.0
    for column in range(count + 1):
        factor[depth, column] = among[member, column] * scale
    for earlier in range(depth):
        weight = factor[earlier, member] * scale
        for column in range(count + 1):
            factor[depth, column] -= weight * factor[earlier, column]
    to_target = factor[depth, count]
    for column in range(count + 1):
        left[depth + 1, column] = left[depth, column] - factor[depth, column] * factor[depth, column]
    for column in range(count):
        shared[depth + 1, column] = shared[depth, column] - factor[depth, column] * to_target
    left[depth + 1, member] = np.nan


@kernel
def _compare(
    left: Floats, shared: Floats, part: bool, label: int, least_ratio: Floats, least_squared: Floats, weakest_set: Ints
) -> None:
    """Keep the least values so far. No comparison holds for the NaN of the set's own members."""
    target_left = left[len(shared)]
    # A copy of the set cannot be tested against it. CMI is then 0, whereas PMI has no bound.
    copy_below, copy_ratio = (COPY_VARIANCE if target_left > COPY_VARIANCE else np.inf), (np.inf if part else 1.0)
    for column in range(len(shared)):
        own, before_ratio, before_squared = left[column], least_ratio[column], least_squared[column]
        squared = shared[column] * shared[column] / (own * target_left)
        squared = 1 - 1e-7 if squared > 1 - 1e-7 else squared
        ratio = information_ratio(squared, own, target_left, part)
        ratio = copy_ratio if own <= copy_below else ratio
        squared = 0.0 if own <= copy_below else squared
        least_ratio[column] = ratio if ratio < before_ratio else before_ratio
        least_squared[column] = squared if squared < before_squared else before_squared
        weakest_set[column] += (label - weakest_set[column]) * (squared < before_squared)
