"""From the evidence on real and shuffled targets to the edge table."""

import numpy as np

from regloom.core.arrays import Arrays, Floats, Ints
from regloom.core.context import Context
from regloom.core.network import Edges
from regloom.engines.base import Done
from regloom.engines.statespace.course import TimeCourse
from regloom.engines.statespace.em import Dynamics
from regloom.engines.statespace.resampling import shuffled_nodes, subsets
from regloom.engines.statespace.selection import EdgeOdds
from regloom.stats.fdr import benjamini_hochberg

COLUMNS = {
    "score": "Evidence that the regulator's level helps to predict the target's next, given the other regulators: "
    "-log10 of the model's probability that it does not. 0.3 is even odds, and 2 is 99 to 1.",
    "selected": "Within the false discovery rate, more likely than not, stable, and part of the fitted dynamics.",
    "p_value": "The share of pairs that score as high when the targets' series are swapped or shifted in time.",
    "q_value": "The false discovery rate against those shuffles. It measures dependence over time, not regulation.",
    "stability": "The share of random subsets of the data in which the edge was more likely than not, with this sign.",
    "effect": "The fitted change in the target over a typical interval, for each unit of the regulator, both in "
    "standard deviations. 0 where the lasso left the edge out.",
}


def gather(course: TimeCourse, genes: Ints, context: Context, _: Done) -> Arrays:
    """The evidence for some targets, with their resamples, and the regulators' log odds for their shuffles."""
    timeline, n_shuffles, n_inputs = course.timeline, course.sizes.n_shuffles, course.sizes.sampler.inputs
    resamples = subsets(timeline, course.settings.resamples, context.rng("statespace", "subsets"))
    share = 1 / (2 + n_shuffles)
    real = course.edge_odds(genes, context.span(0, 2 * share), resamples=resamples)
    shuffles = [
        course.edge_odds(
            genes,
            context.span((2 + index) * share, (3 + index) * share),
            nodes=shuffled_nodes(timeline, index, context.rng("statespace", "shuffle", index)),
        )
        for index in range(n_shuffles)
    ]
    return vars(real) | {"null": np.hstack([shuffle.log_odds[:, n_inputs:] for shuffle in shuffles], dtype=np.float32)}


def edge_table(course: TimeCourse, odds: EdgeOdds, null: Floats, dynamics: Dynamics, max_edges: int) -> Edges:
    """The best shortlisted pairs, tested against `null`, the log odds of the permuted targets."""
    problem, settings, n_shuffles = course.problem, course.settings, course.sizes.n_shuffles
    n_regulators, shortlist = len(problem.regulators), np.s_[:, course.sizes.sampler.inputs :]
    sources, log_odds = odds.sources[shortlist], odds.log_odds[shortlist].astype(np.float32)
    null_log_odds = np.sort(null, axis=None)

    targets, places = np.nonzero(sources != course.positions[:, None])
    best = np.argsort(-log_odds[targets, places], kind="stable")
    targets, places = targets[best], places[best]
    ranked = log_odds[targets, places]
    as_high = 1 + len(null_log_odds) - np.searchsorted(null_log_odds, ranked)
    n_pairs = n_regulators * (problem.n_genes - 1)
    p_value = np.minimum(as_high / (n_shuffles * n_pairs), 1)
    p_value, q_value = p_value[:max_edges], benjamini_hochberg(p_value, n_pairs)[:max_edges]

    targets, pairs, ranked = targets[:max_edges], (targets[:max_edges], places[:max_edges]), ranked[:max_edges]
    effect = np.sum(dynamics.weights[targets], axis=1, where=dynamics.sources[targets] == sources[pairs][:, None])
    sign, stability = odds.sign[shortlist][pairs], odds.stability[shortlist][pairs]
    return Edges(
        regulator=problem.regulators[sources[pairs]],
        target=targets,
        score=np.logaddexp(0, ranked, dtype=np.float64) / np.log(10),
        sign=sign,
        directed=np.ones(len(targets), dtype=bool),
        selected=(q_value <= settings.fdr) & (ranked > 0) & (stability >= settings.min_stability) & (effect * sign > 0),
        p_value=p_value,
        q_value=q_value,
        extra={"stability": stability, "effect": effect},
    )
