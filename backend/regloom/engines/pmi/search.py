"""Path consistency: condition each target's regulators on each other, then join the two ends of each pair."""

from dataclasses import replace
from functools import partial

import numpy as np

from regloom.core.arrays import Bools, Floats, Ints
from regloom.core.context import Context
from regloom.core.fitted import Fitted
from regloom.core.problem import Problem
from regloom.core.record import Notice
from regloom.engines.base import Result
from regloom.engines.pmi.binned import BinnedEstimator, choose_bins
from regloom.engines.pmi.gaussian import GaussianEstimator
from regloom.engines.pmi.settings import PmiSettings
from regloom.engines.pmi.shortlist import Estimator
from regloom.stats.fdr import Q_VALUE_MEANING, benjamini_hochberg
from regloom.stats.pairs import (
    Pairs,
    count_pairs,
    join_pairs,
    map_pairs,
    pairs_to_keep,
    regulator_positions,
    take_pairs,
    target_blocks,
)
from regloom.stats.significance import symmetric_edges
from regloom.stats.top_k import BestPairs

MEASURES = {"pmi": "part mutual information", "cmi": "conditional mutual information"}


def infer(problem: Problem, settings: PmiSettings, context: Context) -> Result:
    """Score each shortlisted pair by its least information over the conditioning sets, and test it by its largest p."""
    estimator = _estimator(problem, settings, context.span(0, 0.05))
    pairs = _search(problem, estimator, context.span(0.05, 0.9))
    testing = context.span(0.9, 0.9)
    by_order = np.column_stack(
        [map_pairs(testing, partial(_p_values, estimator, order), pairs) for order in range(estimator.max_order + 1)]
    )
    p_values, order = by_order.max(axis=1), by_order.argmax(axis=1)
    signs = map_pairs(context.span(0.9, 1), estimator.signs, pairs)
    edges = symmetric_edges(
        problem, pairs, sign=signs, p_values=p_values, fdr=settings.fdr, eligible=p_values <= settings.alpha
    )
    linked = benjamini_hochberg(by_order[:, 0], count_pairs(problem, symmetric=True)) <= settings.fdr
    confounder = np.where(linked & ~edges.selected, pairs["confounders"][np.arange(len(order)), order], -1)
    fitted: Fitted = {"max_order": estimator.max_order}
    if settings.estimator == "binned":
        fitted["bins"] = choose_bins(problem.n_samples, settings)
    return Result(
        replace(edges, extra={"rival": confounder}),
        columns={
            "score": f"The least {MEASURES[settings.measure]}, in nats, left by any set of other regulators tried.",
            "selected": f"No set of other regulators explains the link away: the q-value is at most {settings.fdr:g}.",
            "p_value": "The largest p-value of the tests that the two genes are independent, over all the sets tried.",
            "q_value": Q_VALUE_MEANING,
            "rival": "The two genes are related, but the data cannot separate their link from one through this gene.",
        },
        fitted=fitted,
        notices=estimator.notices + _limits(problem, settings, estimator) + _unresolved(edges.selected, confounder),
    )


def _estimator(problem: Problem, settings: PmiSettings, context: Context) -> Estimator:
    if settings.estimator == "binned":
        return BinnedEstimator(problem, settings, context)
    return GaussianEstimator(problem, settings, context)


def _search(problem: Problem, estimator: Estimator, context: Context) -> Pairs:
    positions, best = regulator_positions(problem), BestPairs(pairs_to_keep(context))

    def condition(targets: slice) -> tuple[Pairs, Pairs]:
        """The pairs of two regulators, which wait for their other end, and the other pairs that may be kept."""
        lists = estimator.condition(estimator.profiles[targets], positions[targets])
        two_ended = positions[targets] >= 0
        rows, places = np.nonzero((lists.regulators >= 0) & (two_ended[:, None] | (lists.score >= best.floor)))
        genes, confounders = problem.regulators[lists.regulators].astype(np.int32), lists.confounders[rows, places]
        pairs = {
            "regulator": genes[rows, places].astype(np.int64),
            "target": rows + targets.start,
            "score": lists.score[rows, places],
            "marginal": lists.marginal[rows, places],
            "weakest": lists.weakest[rows, places],
            "confounders": np.where(confounders >= 0, genes[rows[:, None], confounders], -1),
        }
        return take_pairs(pairs, two_ended[rows]), take_pairs(pairs, ~two_ended[rows])

    waiting = []
    for halves, whole in context.map(condition, target_blocks(problem)):
        waiting.append(halves)
        best.add(whole)
    halves = join_pairs(waiting)
    waiting.clear()
    best.add(_join_ends(halves, problem.n_genes))
    return best.result()


def _join_ends(pairs: Pairs, n_genes: int) -> Pairs:
    """List each pair of regulators once, with the weaker of what the two shortlists found."""
    ends = pairs["regulator"], pairs["target"]
    pairs = pairs | {"regulator": np.minimum(*ends), "target": np.maximum(*ends)}
    keys = 2 * (pairs["regulator"] * n_genes + pairs["target"]) + (ends[0] < ends[1])
    order = np.argsort(keys)
    repeated = np.flatnonzero(np.diff(keys[order] // 2) == 0)
    kept, merged = order[repeated], order[repeated + 1]
    weaker = pairs["weakest"][merged] < pairs["weakest"][kept]
    for name in ("weakest", "confounders"):
        pairs[name][kept] = np.where(weaker, pairs[name][merged], pairs[name][kept])
    pairs["score"][kept] = np.minimum(pairs["score"][kept], pairs["score"][merged])
    return take_pairs(pairs, np.delete(np.arange(len(keys)), merged))


def _p_values(estimator: Estimator, order: int, pairs: Pairs) -> Floats:
    """0 for the pairs that did not reach this order."""
    reached = np.isfinite(pairs["weakest"][:, order])
    p_values = np.zeros(len(reached))
    p_values[reached] = estimator.p_values(take_pairs(pairs, reached), order)
    return p_values


def _limits(problem: Problem, settings: PmiSettings, estimator: Estimator) -> tuple[Notice, ...]:
    notices = []
    if len(problem.regulators) > settings.neighbours:
        message = (
            f"Each gene was scored against its {settings.neighbours:,} most informative regulators of "
            f"{len(problem.regulators):,}. Other pairs are not listed; raise `neighbours` to include them."
        )
        notices.append(Notice(code="regulators_shortlisted", message=message))
    if estimator.max_order < min(settings.max_order, 1 if settings.estimator == "binned" else settings.max_order):
        message = (
            f"{problem.n_samples} samples are too few to hold more than {estimator.max_order} other genes fixed, so "
            "indirect links may remain."
        )
        notices.append(Notice(code="order_limited", message=message, level="warning"))
    return tuple(notices)


def _unresolved(selected: Bools, confounder: Ints) -> tuple[Notice, ...]:
    related = np.count_nonzero(confounder >= 0)
    if related <= 100 * max(int(selected.sum()), 1):
        return ()
    message = (
        f"{related:,} listed pairs are related, but these samples cannot tell their links from paths through other "
        "genes, which the rival column names. Correlation selects such pairs; more samples would separate them."
    )
    return (Notice(code="links_unresolved", message=message),)
