"""Part and conditional mutual information from counts, given at most one other gene."""

import numpy as np
from scipy.special import chdtri

from regloom.core.arrays import Floats, Ints
from regloom.core.context import Context
from regloom.core.kernels import kernel
from regloom.core.problem import Problem
from regloom.engines.pmi.settings import PmiSettings
from regloom.engines.pmi.shortlist import Neighbourhoods, shortlist
from regloom.stats.binning import BinnedGenes, count_bins, cut
from regloom.stats.pairs import Pairs
from regloom.stats.ranking import quantiles

MIN_SAMPLES_TO_CONDITION = 40
"""With fewer, a table of three binned genes is mostly empty cells."""
POOL = 32
"""A link's confounders come from this many of the target's strongest regulators."""
CONFOUNDERS = 16
"""How many of them are held fixed in turn, beginning with those that tell most about both genes."""


def choose_bins(n_samples: int, settings: PmiSettings) -> int:
    """About five samples to a cell of the three-way table, but three bins as soon as may be: two cannot see a U."""
    return settings.bins or int(np.clip(np.cbrt(n_samples / 5), 2 if n_samples < 60 else 3, 6))


class BinnedEstimator:
    """Its test statistics are chi-square, with the degrees of freedom of the pair's two-way table."""

    def __init__(self, problem: Problem, settings: PmiSettings, context: Context) -> None:
        self._settings = settings
        self._genes = genes = BinnedGenes(problem, choose_bins(problem.n_samples, settings), context)
        self.profiles, self.notices = genes.places, genes.notices
        self.max_order = min(settings.max_order, int(problem.n_samples >= MIN_SAMPLES_TO_CONDITION))
        self._codes = genes.codes[problem.regulators]
        self._used_bins = genes.used_bins[problem.regulators]
        # Within a wide bin the third gene still varies, and would make the other two look linked.
        self._strata = cut(genes.places[problem.regulators], min(int(np.sqrt(problem.n_samples)), 255))
        self._critical = chdtri(np.maximum(np.arange((genes.n_bins - 1) ** 2 + 1), 1), settings.alpha)

    def condition(self, profiles: Floats, own: Ints) -> Neighbourhoods:
        """Shortlist by mutual information, then hold one regulator fixed at a time. See `Estimator` for the shapes."""
        n_bins, codes = self._genes.n_bins, cut(quantiles(profiles), self._genes.n_bins)
        lists = shortlist(self._genes.information(codes), own, self._settings.neighbours, self.max_order)
        lists.score[:], lists.weakest[..., 0] = lists.marginal, 2 * profiles.shape[1] * lists.marginal
        if self.max_order:
            degrees_of_freedom = (count_bins(codes, n_bins) - 1)[:, None] * (self._used_bins - 1)[lists.regulators]
            part, critical = self._settings.measure == "pmi", self._critical[degrees_of_freedom]
            for target, linked in enumerate(lists.weakest[..., 0] > critical):
                alive = np.flatnonzero(linked)
                if len(alive) < 2:
                    continue
                regulators, pool = lists.regulators[target, alive], alive[:POOL]
                detours = self._genes.information_among(regulators[:POOL], regulators)
                detours *= lists.marginal[target, pool, None]
                tables = codes[target], regulators, self._codes, self._strata, n_bins
                information, statistic, confounder = _prune(
                    *tables, detours, CONFOUNDERS, critical[target, alive], part
                )
                lists.score[target, alive] = np.minimum(lists.score[target, alive], information)
                lists.weakest[target, alive, 1], lists.confounders[target, alive, 1] = statistic, alive[confounder]
        return lists

    def p_values(self, pairs: Pairs, order: int) -> Floats:
        """(n_pairs,) chi-square tests: of the pair's own table at order 0, and of its weakest stratified one at 1."""
        ends = pairs["regulator"], pairs["target"]
        statistics = pairs["weakest"][:, order] if order else self._genes.statistics(*ends, pairs["marginal"])
        return self._genes.p_values(*ends, statistics)

    def signs(self, pairs: Pairs) -> Floats:
        """(n_pairs,) the rank correlation, or 0 where the link is no trend."""
        return self._genes.trends(pairs["regulator"], pairs["target"], pairs["marginal"])


@kernel
def _prune(
    target: Ints,
    regulators: Ints,
    codes: Ints,
    strata: Ints,
    n_bins: int,
    detours: Floats,
    n_confounders: int,
    critical: Floats,
    part: bool,
) -> tuple[Floats, Floats, Ints]:
    """Hold each regulator's likeliest confounders fixed in turn, until one removes the edge.

    `detours` is (confounder, regulator), and is used up. Returns the least information, and the least
    statistic with its confounder.
    """
    count = len(regulators)
    score, weakest, confounders = np.full(count, np.inf), np.full(count, np.inf), np.zeros(count, dtype=np.int64)
    for place in range(count):
        own, in_pool = codes[regulators[place]], place < len(detours)
        if in_pool:
            detours[place, place] = -1
        for _ in range(min(n_confounders, len(detours) - in_pool)):
            other = 0
            for candidate in range(len(detours)):
                other = candidate if detours[candidate, place] > detours[other, place] else other
            detours[other, place] = -1
            information = table_information(count_table(codes[regulators[other]], own, target, n_bins), part)
            score[place] = min(score[place], information)
            statistic = mantel_haenszel(count_table(strata[regulators[other]], own, target, n_bins))
            if statistic < weakest[place]:
                weakest[place], confounders[place] = statistic, other
            if statistic <= critical[place]:
                break
    return score, weakest, confounders


@kernel
def count_table(given: Ints, first: Ints, second: Ints, n_bins: int) -> Floats:
    """The (z, x, y) table, with the sums over x and over y in a last row and column."""
    levels = 0
    for level in given:
        levels = max(levels, level + 1)
    table = np.zeros((levels, n_bins + 1, n_bins + 1))
    for sample in range(len(given)):
        table[given[sample], first[sample], second[sample]] += 1
    for z in range(levels):
        for x in range(n_bins):
            for y in range(n_bins):
                table[z, x, n_bins] += table[z, x, y]
                table[z, n_bins, y] += table[z, x, y]
            table[z, n_bins, n_bins] += table[z, x, n_bins]
    return table


@kernel
def table_information(table: Floats, part: bool) -> float:
    """E ln p(x,y|z) / (p(x|z) p(y|z)) of a table from `count_table`, or with `part` the same with p* below.

    p*(x|z) is the mean of p(x|y,z) over p(y). Where y and z never meet, p(x|z) stands in for p(x|y,z): any other
    rule finds information in tables that are conditionally independent.
    """
    b = table.shape[1] - 1
    overall, margins = np.zeros((2, b + 1)), np.zeros((2, b))
    for z in range(len(table)):
        for code in range(b + 1):
            overall[0, code] += table[z, code, b]
            overall[1, code] += table[z, b, code]
    n_samples, total = overall[0, b], 0.0
    for z in range(len(table)):
        cells, size = table[z], table[z, b, b]
        margins[:] = 0
        for x in range(b):
            for y in range(b):
                of_x = cells[x, y] / cells[b, y] if part and cells[b, y] > 0 else cells[x, b] / size
                of_y = cells[x, y] / cells[x, b] if part and cells[x, b] > 0 else cells[b, y] / size
                margins[0, x] += of_x * overall[1, y] / n_samples
                margins[1, y] += of_y * overall[0, x] / n_samples
        for x in range(b):
            for y in range(b):
                if cells[x, y] > 0:
                    total += cells[x, y] * np.log(cells[x, y] / (size * margins[0, x] * margins[1, y]))
    return max(total / n_samples, 0.0)


@kernel
def mantel_haenszel(table: Floats) -> float:
    """The generalised Cochran-Mantel-Haenszel statistic of a table from `count_table`.

    It sums observed minus expected counts over the strata, with the exact covariance of shuffling within each, so it
    is chi-square even when each stratum holds few samples.
    """
    b = table.shape[1] - 1
    free = b - 1
    excess, covariance, of_y = np.zeros(free**2), np.zeros((free**2, free**2)), np.empty(free**2)
    for cells in table:
        size = cells[b, b]
        if size < 2:
            continue
        for y in range(free):
            for other in range(free):
                of_y[y * free + other] = cells[b, y] * ((y == other) - cells[b, other] / size) / (size - 1)
        for x in range(free):
            for y in range(free):
                excess[x * free + y] += cells[x, y] - cells[x, b] * cells[b, y] / size
            for other in range(x + 1):
                of_x, sums = cells[x, b] * ((x == other) - cells[other, b] / size), covariance[x * free + other]
                for column in range(free**2):
                    sums[column] += of_x * of_y[column]
    # That order of cells let the sums vectorise. Elimination needs rows and columns that are each an (x, y).
    upper = np.empty_like(covariance)
    for row in range(free**2):
        for column in range(row + 1):
            upper[column, row] = covariance[row // free * free + column // free, row % free * free + column % free]
    statistic = 0.0
    for pivot in range(free**2):
        if upper[pivot, pivot] > 1e-9:
            statistic += excess[pivot] ** 2 / upper[pivot, pivot]
            for row in range(pivot + 1, free**2):
                weight = upper[pivot, row] / upper[pivot, pivot]
                excess[row] -= weight * excess[pivot]
                for column in range(row, free**2):
                    upper[row, column] -= weight * upper[pivot, column]
    return statistic
