"""Bayesian networks with spline regression, an interaction prior and complex nodes.

Nariai, Kim, Imoto and Miyano (2004). Departures from the paper: the score is the exact marginal likelihood under
proper priors, in place of BNRC's Laplace approximation; a complex is only ever a parent, so that every graph is a
density of the same data; and edges are selected against permuted data.
"""

from dataclasses import dataclass, replace
from functools import partial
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
from regloom.engines.bayes.costs import estimate
from regloom.engines.bayes.fit import GraphFit, fit_graph
from regloom.engines.bayes.nodes import Nodes, complex_nodes, gene_nodes, member_lists
from regloom.engines.bayes.settings import BayesSettings
from regloom.engines.bayes.sizes import SearchSizes, choose_sizes
from regloom.engines.bayes.stability import resample
from regloom.engines.bayes.table import ResampleMeans, edge_table
from regloom.engines.bayes.vertices import Vertices, build_vertices

MIN_SAMPLES = 5
"""With fewer, a resample of two thirds leaves nothing to estimate the noise from."""
_TASK_SECONDS = 5
"""Resamples are bundled into tasks of about this length, so that handing one to a worker costs little beside it."""


def plan(problem: Problem, settings: BayesSettings) -> Plan:
    """One task fits the graph, and others then repeat its search on subsamples."""
    if problem.n_samples < MIN_SAMPLES:
        raise InputError(f"A Bayesian network needs at least {MIN_SAMPLES} samples, and there are {problem.n_samples}.")
    if settings.compare_ppi and problem.ppi is None:
        raise InputError("compare_ppi shows what protein interactions change, so it needs a file of them.")
    constraints = resolve(problem, settings)
    sizes = choose_sizes(problem, constraints, settings)
    settings = settings.model_copy(update={"max_samples": sizes.n_samples})
    run, costs = _Run(problem, settings, constraints, sizes), estimate(problem, constraints, settings, sizes)
    # An even size keeps two threads busy.
    per_task = 2 * max(1, round(_TASK_SECONDS / 2 / costs.resample))
    batches = {f"resamples-{block.start + 1}-{block.stop}": block for block in blocks(sizes.resamples, per_task)}
    tasks = [Task("graph", run.graph, costs.graph)]
    if problem.ppi is not None and settings.complexes and len(problem.regulators) < problem.n_genes:
        few = {"": np.unique(np.concatenate(list(constraints.groups.values())))[: report.UNLISTED_GENES]}
        seconds = estimate(_without_list(problem), replace(constraints, groups=few), settings, sizes).graph
        tasks.append(Task("complexes", run.unlisted_complexes, seconds))
    for name, block in batches.items():
        draws = range(sizes.resamples)[block]
        seconds = costs.setup + len(draws) * costs.resample
        tasks.append(Task(name, partial(run.resamples, draws), seconds, after=("graph",)))
    given: dict[Literal["ppi", "prior", "groups", "perturbations"], bool] = {
        "ppi": problem.ppi is not None,
        "prior": problem.prior is not None,
        "groups": bool(problem.groups),
        "perturbations": len(problem.design.perturbed) > 0,
    }
    uses = frozenset(name for name, present in given.items() if present)
    notices = report.plan_notices(problem, settings, constraints, sizes)
    return Plan(partial(run.finish, tuple(batches)), costs.table, costs.memory, tuple(tasks), notices, uses)


@dataclass(frozen=True)
class _Run:
    problem: Problem
    settings: BayesSettings
    constraints: Constraints
    sizes: SearchSizes

    def graph(self, context: Context, _: Done) -> Arrays:
        return pack(fit_graph(self._vertices(context), self.settings, self.sizes, context))

    def resamples(self, draws: range, context: Context, done: Done) -> Arrays:
        vertices, fit = self._vertices(context), unpack(GraphFit, done["graph"])
        nodes, restarts = self._nodes(vertices, fit), self.sizes.resample_restarts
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
        vertices = build_vertices(problem, constraints, self._samples(context))
        fit = fit_graph(vertices, self.settings, choose_sizes(problem, constraints, self.settings), context)
        return pack(report.found_complexes(problem, vertices, fit)[0])

    def finish(self, batches: tuple[str, ...], context: Context, done: Done) -> Result:
        vertices, fit = self._vertices(context), unpack(GraphFit, done["graph"])
        means: dict[str, Floats] = {}
        for batch in batches:
            for name, total in done[batch].items():
                means[name] = means.get(name, 0) + total / self.sizes.resamples
        support = ResampleMeans(self.sizes.resamples, **means) if means else None
        found, complex_of = report.found_complexes(self.problem, vertices, fit)
        unlisted = report.apart(unpack(tuple[Complex, ...], done["complexes"]), found) if "complexes" in done else ()
        compare = self.settings.compare_ppi
        nodes = self._nodes(vertices, fit)
        edges = edge_table(vertices, nodes, fit, support, complex_of, compare=compare, context=context)
        context.progress(1)
        return Result(
            edges,
            report.columns(edges),
            report.fitted(vertices, fit, edges, self.constraints, self.sizes),
            report.fit_notices(self.problem, self.settings, vertices, fit, len(unlisted)),
            report.numbered(found + unlisted),
        )

    def _samples(self, context: Context) -> Ints:
        return np.sort(context.rng("samples").permutation(self.problem.n_samples)[: self.sizes.n_samples])

    def _vertices(self, context: Context) -> Vertices:
        return build_vertices(self.problem, self.constraints, self._samples(context))

    def _nodes(self, vertices: Vertices, fit: GraphFit) -> Nodes:
        size = self.sizes.splines
        return gene_nodes(vertices, size) + complex_nodes(vertices, member_lists(fit.complexes), size)


def _without_list(problem: Problem) -> Problem:
    return replace(problem, regulators=np.arange(problem.n_genes), prior=None)


ENGINE = Engine(
    name="bayes",
    title="Bayesian network",
    summary=(
        "Gives each gene a few parents, through straight or curved links, and says where the data decide an edge's "
        "direction. Takes protein interactions and known edges as soft priors, and finds complexes."
    ),
    settings=BayesSettings,
    plan=plan,
    describe=report.describe,
    citations=(
        "Nariai N, Kim S, Imoto S, Miyano S (2004). Using protein-protein interactions for refining gene networks "
        "estimated from microarray data by Bayesian networks. Pacific Symposium on Biocomputing 9:336-347.",
    ),
)
