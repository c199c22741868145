"""The relevance network of mutual information."""

from dataclasses import replace

import numpy as np
from pydantic import Field

from regloom.core.arrays import Floats
from regloom.core.context import DEFAULT_MAX_EDGES, Context
from regloom.core.fitted import Fitted
from regloom.core.problem import Problem
from regloom.engines.base import Engine, Plan, Result
from regloom.engines.relevance import network
from regloom.engines.within_groups import also_within_groups
from regloom.stats.binning import MAX_BINS, BinnedGenes, binning_cost
from regloom.stats.pairs import Pairs, count_pairs


class MiSettings(network.RelevanceSettings):
    bins: int | None = Field(None, ge=2, le=MAX_BINS)
    """How many levels each gene is cut into. When empty, it grows with the samples from 2 to 8."""


def _plan(problem: Problem, settings: MiSettings) -> Plan:
    n_bins = settings.bins or int(np.clip((np.e * problem.n_samples) ** 0.25, 2, 8))
    pair_seconds, setup_seconds, setup_memory = binning_cost(problem, n_bins)
    seconds, memory = network.cost(problem, settings, pair_seconds)
    seconds += setup_seconds + min(count_pairs(problem, symmetric=True), DEFAULT_MAX_EDGES) * problem.n_samples * 1e-9
    return Plan(lambda context, _: _infer(problem, settings, n_bins, context), seconds, memory + setup_memory)


def _infer(problem: Problem, settings: MiSettings, n_bins: int, context: Context) -> Result:
    genes = BinnedGenes(problem, n_bins, context.span(0, 0.1))

    def p_values(pairs: Pairs) -> Floats:
        ends = pairs["regulator"], pairs["target"]
        return genes.p_values(*ends, genes.statistics(*ends, pairs["value"]))

    measure = network.Measure(
        name="mutual information in nats",
        test="chi-square test",
        values=lambda targets: genes.information(genes.codes[targets]),
        p_values=p_values,
        signs=lambda pairs: genes.trends(pairs["regulator"], pairs["target"], pairs["value"]),
        notices=genes.notices,
    )
    result = network.relevance_network(problem, measure, settings, context.span(0.1, 1))
    return replace(result, fitted={"bins": n_bins})


def _describe(settings: MiSettings, fitted: Fitted) -> str:
    measure = f"mutual information over {fitted['bins']} bins of equal frequency"
    return network.describe(measure, "chi-square test", settings)


ENGINE = Engine(
    name="mi",
    title="Mutual information",
    summary="Links genes that depend on each other in any way, even one that rises and then falls. It needs about "
    "a hundred samples, and most of its links are indirect unless ARACNE prunes them.",
    settings=MiSettings,
    plan=also_within_groups(_plan),
    describe=_describe,
    citations=tuple(network.CITATIONS.values()),
    cite=network.cite,
)
