"""The relevance network of Pearson's or Spearman's correlation."""

from operator import itemgetter
from typing import Literal

import numpy as np
from scipy.special import gammaln

from regloom.core.arrays import Floats
from regloom.core.context import Context
from regloom.core.fitted import Fitted
from regloom.core.problem import Problem, standardise
from regloom.engines.base import Engine, Plan, Result
from regloom.engines.relevance import network
from regloom.engines.within_groups import also_within_groups
from regloom.stats.effective_samples import EffectiveSamples
from regloom.stats.pairs import Pairs
from regloom.stats.ranking import gene_quantiles
from regloom.stats.significance import correlation_p_values


class CorrelationSettings(network.RelevanceSettings):
    measure: Literal["pearson", "spearman"] = "pearson"
    """Spearman's uses ranks, so it resists outliers and finds any link that only rises or only falls."""


def _plan(problem: Problem, settings: CorrelationSettings) -> Plan:
    seconds, memory = network.cost(problem, settings, problem.n_samples / 5e10)
    ranked = settings.measure == "spearman"
    seconds += problem.values.size * (3e-8 if ranked else 1.4e-8)
    memory += problem.values.size * (9 if ranked else 5) + 4 * len(problem.regulators) * problem.n_samples
    return Plan(lambda context, _: _infer(problem, settings, context), seconds, memory)


def _infer(problem: Problem, settings: CorrelationSettings, context: Context) -> Result:
    ranked = settings.measure == "spearman"
    profiles = standardise(gene_quantiles(problem, context.span(0, 0.1))) if ranked else problem.standardised
    regulators = profiles[problem.regulators].T / np.float32(problem.n_samples)
    samples = EffectiveSamples(problem, profiles)

    def values(targets: slice) -> Floats:
        correlations = profiles[targets] @ regulators
        return np.asarray(np.clip(correlations, -1, 1, out=correlations))

    def p_values(pairs: Pairs) -> Floats:
        n_samples = samples(pairs["regulator"], pairs["target"])
        if ranked:
            return _rank_p_values(pairs["value"], n_samples)
        return correlation_p_values(pairs["value"], n_samples - 2)

    measure = network.Measure(_name(settings), "t test", values, p_values, itemgetter("value"), samples.notices)
    return network.relevance_network(problem, measure, settings, context.span(0.1, 1))


def _rank_p_values(correlation: Floats, n_samples: Floats) -> Floats:
    """Ranks have only n! orders, so two genes agree perfectly far more often than the t test allows.

    This is the t test of a correlation one step less extreme, and never under the chance of a perfect match.
    """
    step = 12 / (n_samples**3 - n_samples)
    lesser = correlation_p_values(np.maximum(np.abs(correlation) - step, 0), n_samples - 2)
    return np.asarray(np.clip(lesser, np.minimum(2 * np.exp(-gammaln(n_samples + 1)), 1), 1))


def _name(settings: CorrelationSettings) -> str:
    return f"absolute {settings.measure.title()} correlation"


def _describe(settings: CorrelationSettings, _: Fitted) -> str:
    return network.describe(_name(settings), "t test", settings)


ENGINE = Engine(
    name="correlation",
    title="Correlation",
    summary="Links genes that rise and fall together. The quickest first look, but most of its links are indirect.",
    settings=CorrelationSettings,
    plan=also_within_groups(_plan),
    describe=_describe,
    citations=tuple(network.CITATIONS.values()),
    cite=network.cite,
)
