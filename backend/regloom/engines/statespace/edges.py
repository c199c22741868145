"""From the evidence on real and permuted targets to the edge table."""

from dataclasses import replace

import numpy as np

from regloom.core.arrays import Arrays, Floats, Ints
from regloom.core.context import Context
from regloom.core.network import Edges
from regloom.engines.base import Done
from regloom.engines.statespace.course import TimeCourse
from regloom.engines.statespace.em import Dynamics
from regloom.engines.statespace.selection import EdgeOdds
from regloom.stats.calibration import EXTRAPOLATED_MEANING, LEAST_LOG_ODDS, Null
from regloom.stats.edge_prior import NEEDS_PRIOR_MEANING
from regloom.stats.pairs import count_pairs

COLUMNS = {
    "score": "Evidence that the regulator's level helps to predict the target's next, given the other regulators: "
    "-log10 of the model's probability that it does not. 0.3 is even odds, and 2 is 99 to 1.",
    "selected": "Within the false discovery rate, more likely than not, stable, and part of the fitted dynamics.",
    "p_value": "The share of pairs that score as high when the targets' time courses are permuted.",
    "q_value": "The false discovery rate against those permutations. It measures dependence over time, not regulation.",
    "stability": "The share of random subsets of the data in which the edge was more likely than not, with this sign.",
    "effect": "The fitted change in the target over a typical interval, for each unit of the regulator, both in "
    "standard deviations. 0 where the lasso left the edge out.",
    "sign": "1 where more of the regulator predicts a later rise in the target, -1 where it predicts a fall.",
    "extrapolated": EXTRAPOLATED_MEANING,
    "needs_prior": NEEDS_PRIOR_MEANING,
}


def gather(course: TimeCourse, genes: Ints, context: Context, _: Done) -> Arrays:
    """The `EdgeOdds` of some targets, as `null` the regulators' log odds when they are permuted, and the `strength`.

    The permuted edges gain as much from the prior network as the real ones do.
    """
    sizes, share = course.sizes, 1 / (2 + course.sizes.n_permutations)
    prior = course.learn_prior(context.span(0, 0.2 * share))
    real = course.edge_odds(genes, prior, context.span(0.2 * share, 2 * share), resamples=course.subsamples(context))
    null = []
    for index in range(sizes.n_permutations):
        part = context.span((2 + index) * share, (3 + index) * share)
        own = replace(course.learn_prior(part.span(0, 0.2), index), strength=prior.strength)
        null.append(course.edge_odds(genes, own, part.span(0.2, 1), index).log_odds[:, sizes.sampler.inputs :])
    return vars(real) | {"null": np.hstack(null, dtype=np.float32), "strength": np.array([prior.strength])}


def edge_table(course: TimeCourse, odds: EdgeOdds, permuted: Floats, dynamics: Dynamics, max_edges: int) -> Edges:
    """The best shortlisted pairs, tested against the log odds of the `permuted` targets."""
    problem, settings, n_pairs = course.problem, course.settings, count_pairs(course.problem, symmetric=False)
    targets, places = np.nonzero((odds.sources != course.positions[:, None]) & (odds.sources < len(problem.regulators)))
    best = np.argsort(-odds.log_odds[targets, places], kind="stable")
    null = Null.of(permuted.ravel(), course.sizes.n_permutations * n_pairs, LEAST_LOG_ODDS)
    p_value, q_value = (column[:max_edges] for column in null.test(odds.log_odds[targets, places][best], n_pairs))

    targets, places = targets[best[:max_edges]], places[best[:max_edges]]
    pairs = EdgeOdds(**{name: column[targets, places] for name, column in vars(odds).items()})
    effect = np.sum(dynamics.weights[targets], axis=1, where=dynamics.sources[targets] == pairs.sources[:, None])
    passing = (q_value <= settings.fdr) & (pairs.log_odds > 0)
    selected = passing & (pairs.stability >= settings.min_stability) & (effect * pairs.sign > 0)
    extra = {"stability": pairs.stability, "effect": effect, "extrapolated": null.extrapolated(pairs.log_odds)}
    if problem.prior is not None:
        extra["needs_prior"] = selected & (pairs.log_odds - pairs.gain < pairs.log_odds[passing].min(initial=np.inf))
    return Edges(
        regulator=problem.regulators[pairs.sources],
        target=targets,
        score=np.logaddexp(0, pairs.log_odds) / np.log(10),
        sign=pairs.sign,
        directed=np.ones(len(targets), dtype=bool),
        selected=selected,
        p_value=p_value,
        q_value=q_value,
        extra=extra,
    )
