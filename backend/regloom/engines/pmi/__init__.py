"""Path consistency with part mutual information (Zhao et al. 2016), made independent of the order of the genes."""

from regloom.core.context import DEFAULT_MAX_EDGES
from regloom.core.fitted import Fitted
from regloom.core.problem import Problem
from regloom.engines.base import Engine, Plan
from regloom.engines.pmi.binned import choose_bins
from regloom.engines.pmi.gaussian import MAX_TABLE
from regloom.engines.pmi.search import MEASURES, infer
from regloom.engines.pmi.settings import PmiSettings
from regloom.engines.within_groups import also_within_groups
from regloom.stats.binning import binning_cost
from regloom.stats.effective_samples import testing_seconds
from regloom.stats.imputation import imputation_cost
from regloom.stats.pairs import count_pairs

__all__ = ["ENGINE", "PmiSettings"]


def _plan(problem: Problem, settings: PmiSettings) -> Plan:
    n_genes, n_samples, n_regulators = problem.n_genes, problem.n_samples, len(problem.regulators)
    length = min(settings.neighbours, n_regulators)
    kept = min(count_pairs(problem, symmetric=True), DEFAULT_MAX_EDGES)
    if settings.estimator == "binned":
        n_bins = choose_bins(n_samples, settings)
        per_pair, seconds, memory = binning_cost(problem, n_bins)
        seconds += n_genes * length * min(n_samples / 300, 1) * (n_samples * 6e-9 + n_bins**4 * 2e-8 + 1.5e-6)
    else:
        per_pair, (seconds, memory) = n_samples / 5e10, imputation_cost(problem, problem.regulators)
        seconds += problem.values.size * 1.6e-8
        memory += 5 * problem.values.size + 8 * n_regulators * n_samples
        seconds += n_genes * length**2 * (9e-9 + 5e-9 * min(n_samples / 500, 1) + (n_regulators > MAX_TABLE) * per_pair)
    seconds += 0.005 + n_genes * (n_regulators * (per_pair + 6e-9) + length * 2e-7)
    seconds += min(settings.max_order + 1, 3) * testing_seconds(problem, kept)
    memory += 150 * n_regulators * length + 150 * kept + 16 * min(n_genes * n_regulators, 2**20)
    return Plan(lambda context, _: infer(problem, settings, context), seconds, memory)


def _describe(settings: PmiSettings, fitted: Fitted) -> str:
    if settings.estimator == "binned":
        estimate, test = f"over {fitted['bins']} bins of equal frequency", "Cochran-Mantel-Haenszel tests"
    else:
        estimate, test = "in its Gaussian form", "t tests of partial correlation"
    return (
        f"Indirect links were removed by order-independent path consistency among each gene's {settings.neighbours} "
        f"most informative regulators, holding up to {fitted['max_order']} fixed at once. Pairs were ranked by their "
        f"least {MEASURES[settings.measure]}, {estimate}. Edges were selected by the largest p-value of their {test}, "
        f"at a Benjamini-Hochberg false discovery rate of {settings.fdr:g}."
    )


ENGINE = Engine(
    name="pmi",
    title="Part mutual information",
    summary="Starts from all related genes and removes each link that a few other regulators explain. Gives a "
    "sparse network, and names the rival gene wherever the data cannot tell two explanations apart.",
    settings=PmiSettings,
    plan=also_within_groups(_plan),
    describe=_describe,
    citations=(
        "Zhao J, Zhou Y, Zhang X, Chen L (2016). Part mutual information for quantifying direct associations in "
        "networks. Proceedings of the National Academy of Sciences 113:5130-5135.",
    ),
)
