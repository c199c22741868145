"""Bayesian networks with spline regression, an interaction prior and complex nodes.

Nariai, Kim, Imoto and Miyano (2004). Departures from the paper: the score is the exact marginal likelihood under
proper priors, in place of BNRC's Laplace approximation; a complex is only ever a parent, so that every graph is a
density of the same data; and edges are selected against shuffled data.
"""

from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import Literal

import numpy as np

from regloom.core.arrays import Arrays, Floats, Ints
from regloom.core.codec import pack, unpack
from regloom.core.context import Context, blocks
from regloom.core.errors import InputError
from regloom.core.problem import Problem
from regloom.core.record import Complex
from regloom.engines.base import Done, Engine, Plan, Result, Task
from regloom.engines.bayes import complexes, report
from regloom.engines.bayes.constraints import Constraints, resolve
from regloom.engines.bayes.costs import Costs, estimate
from regloom.engines.bayes.fit import GraphFit, fit_graph
from regloom.engines.bayes.nodes import Nodes, complex_nodes, gene_nodes, member_lists
from regloom.engines.bayes.settings import BayesSettings
from regloom.engines.bayes.stability import resample
from regloom.engines.bayes.table import Support, edge_table
from regloom.engines.bayes.vertices import Vertices, build_vertices
from regloom.stats.effective_samples import EffectiveSamples

MIN_SAMPLES = 5
_TASK_SECONDS = 5


def plan(problem: Problem, settings: BayesSettings) -> Plan:
    """One task fits the graph, and others then repeat its search on subsamples."""
    if problem.n_samples < MIN_SAMPLES:
        raise InputError(f"A Bayesian network needs at least {MIN_SAMPLES} samples, and there are {problem.n_samples}.")
    if settings.compare_ppi and problem.ppi is None:
        raise InputError("compare_ppi shows what protein interactions change, so it needs a file of them.")
    constraints = resolve(problem, settings)
    costs = estimate(problem, constraints, settings)
    settings = settings.model_copy(update={"max_samples": costs.n_samples})
    run = _Run(problem, settings, constraints, costs)
    tasks = [Task("graph", run.graph, costs.graph)]
    if problem.ppi is not None and settings.complexes and len(problem.regulators) < problem.n_genes:
        few = {"": np.unique(np.concatenate(list(constraints.groups.values())))[: report.UNLISTED_GENES]}
        seconds = estimate(_without_list(problem), replace(constraints, groups=few), settings).graph
        tasks.append(Task("complexes", run.unlisted_complexes, seconds))
    for draws in run.batches:
        seconds = costs.setup + len(draws) * costs.resample
        tasks.append(Task(_batch_name(draws), partial(run.resamples, draws), seconds, after=("graph",)))
    given: dict[Literal["ppi", "groups", "perturbations"], bool] = {
        "ppi": problem.ppi is not None,
        "groups": bool(problem.groups),
        "perturbations": len(problem.design.perturbed) > 0,
    }
    uses = frozenset(name for name, present in given.items() if present)
    notices = report.plan_notices(problem, settings, constraints, costs)
    return Plan(run.finish, costs.table, costs.memory, tuple(tasks), notices, uses)


@dataclass(frozen=True)
class _Run:
    problem: Problem
    settings: BayesSettings
    constraints: Constraints
    costs: Costs

    @property
    def batches(self) -> list[range]:
        # An even size keeps two threads busy.
        size = 2 * max(1, round(_TASK_SECONDS / 2 / self.costs.resample))
        return [range(block.start, block.stop) for block in blocks(self.costs.resamples, size)]

    def graph(self, context: Context, _: Done) -> Arrays:
        return pack(fit_graph(self._vertices(context), self.settings, self.costs, context))

    def resamples(self, draws: range, context: Context, done: Done) -> Arrays:
        vertices, fit = self._vertices(context), unpack(GraphFit, done["graph"])
        nodes, restarts = self._nodes(vertices, fit), self.costs.resample_restarts
        return resample(vertices, nodes, fit, self.settings.max_parents, restarts, draws, context)

    def unlisted_complexes(self, context: Context, _: Done) -> Arrays:
        """A regulator list shuts most complexes out of the network, so look for them in a fit that has none."""
        vertices = self._vertices(context)
        genes = np.unique(vertices.genes)
        if len(genes) > report.UNLISTED_GENES:
            rule = complexes.ComplexRule.learn(vertices, self.settings.complex_correlation, context.rng("background"))
            paired = vertices.genes[np.array(rule.pairs, dtype=int).ravel()]
            genes = np.array(list(dict.fromkeys([*paired.tolist(), *genes.tolist()]))[: report.UNLISTED_GENES])
        constraints = replace(self.constraints, groups={"": np.sort(genes)})
        problem = _without_list(self.problem)
        vertices = build_vertices(problem, constraints, self._samples(context), self._weight)
        fit = fit_graph(vertices, self.settings, estimate(problem, constraints, self.settings), context)
        return pack(report.found_complexes(problem, vertices, fit)[0])

    def finish(self, context: Context, done: Done) -> Result:
        vertices, fit = self._vertices(context), unpack(GraphFit, done["graph"])
        means: dict[str, Floats] = {}
        for draws in self.batches:
            for name, total in done[_batch_name(draws)].items():
                means[name] = means.get(name, 0) + total / self.costs.resamples
        support = Support(self.costs.resamples, **means) if means else None
        found, complex_of = report.found_complexes(self.problem, vertices, fit)
        unlisted = report.apart(unpack(tuple[Complex, ...], done["complexes"]), found) if "complexes" in done else ()
        compare = self.settings.compare_ppi
        nodes = self._nodes(vertices, fit)
        edges = edge_table(vertices, nodes, fit, support, complex_of, compare=compare, max_edges=context.max_edges)
        context.progress(1)
        return Result(
            edges,
            report.columns(edges),
            report.fitted(vertices, fit, edges, self.constraints, self.costs),
            report.fit_notices(self.problem, self.settings, vertices, fit, len(unlisted)),
            report.numbered(found + unlisted),
        )

    @cached_property
    def _weight(self) -> float:
        """Replicates and neighbouring times are not fresh evidence, and would fill the graph if counted in full."""
        effective = EffectiveSamples(self.problem, self.problem.standardised).typical
        return min(1.0, effective / self.costs.n_samples)

    def _samples(self, context: Context) -> Ints:
        return np.sort(context.rng("samples").permutation(self.problem.n_samples)[: self.costs.n_samples])

    def _vertices(self, context: Context) -> Vertices:
        return build_vertices(self.problem, self.constraints, self._samples(context), self._weight)

    def _nodes(self, vertices: Vertices, fit: GraphFit) -> Nodes:
        size = self.costs.splines
        return gene_nodes(vertices, size) + complex_nodes(vertices, member_lists(fit.complexes), size)


def _batch_name(draws: range) -> str:
    return f"resamples-{draws.start + 1}-{draws.stop}"


def _without_list(problem: Problem) -> Problem:
    return replace(problem, regulators=np.arange(problem.n_genes))


ENGINE = Engine(
    name="bayes",
    title="Bayesian network",
    summary=(
        "Gives each gene a few parents, through straight or curved links, and says where the data decide an edge's "
        "direction. Uses protein interactions as a soft prior and to find complexes."
    ),
    settings=BayesSettings,
    plan=plan,
    describe=report.describe,
    citations=(
        "Nariai N, Kim S, Imoto S, Miyano S (2004). Using protein-protein interactions for refining gene networks "
        "estimated from microarray data by Bayesian networks. Pacific Symposium on Biocomputing 9:336-347.",
    ),
)
