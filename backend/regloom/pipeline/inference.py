"""The goal of inferring a network: an engine's plan, followed by the design's test and any prior."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache, partial

import numpy as np

from regloom.core.arrays import find_keys, pair_keys
from regloom.core.context import Context
from regloom.core.network import Edges, Network
from regloom.core.problem import Problem
from regloom.core.record import Notice
from regloom.engines.base import Done, Plan, Result
from regloom.engines.registry import DEFAULT_METHOD, ENGINES
from regloom.pipeline import evidence_text, inference_text, prior_text
from regloom.pipeline.evidence import evidence_cost, library_strengths, marked, with_evidence
from regloom.pipeline.goals import INTERPRETER_BYTES, Goal, Prepared
from regloom.pipeline.options import RunOptions
from regloom.pipeline.prior import prior_cost, with_prior
from regloom.pipeline.verdict import verdict
from regloom.prepare.description import describe_design
from regloom.prepare.inputs import Inputs
from regloom.prepare.study import Study
from regloom.prepare.workflow import prepare
from regloom.stats.design import without_missing
from regloom.stats.prior_features import MOST_COMPONENTS, Similarity
from regloom.stats.shapes import without_u_signs
from regloom.stats.stratified import BETWEEN_GROUPS_MEANING, allow_for_design

_EDGE_BYTES = 250
"""At the peak, for each edge that is kept: its columns, and their copies while they are sorted and stored."""
_STANDARD_COLUMNS = {
    "sign": "1 where the two genes rise together, -1 where one falls as the other rises. Empty for a U-shaped link.",
    "directed": "Whether the data or the regulator list decides which gene is the regulator.",
    "between_groups": BETWEEN_GROUPS_MEANING,
}
_PPI_COLUMNS = {
    "ppi": "The interaction file lists the two proteins. That is context, and no proof of regulation.",
    "ppi_score": "The interaction's score in that file, from 0 to 1.",
}


def _prepare(inputs: Inputs, options: RunOptions) -> Prepared:
    study = prepare(inputs, options.preparation, options.seed)
    return Prepared(partial(plan_inference, study, options), study.steps, study.matches, study.notices, study)


def plan_inference(study: Study, options: RunOptions) -> Plan[Network]:
    problem, engine = study.problem, ENGINES[options.method]
    plan = engine.plan(problem, engine.settings.model_validate(options.settings))
    prior_seconds, prior_memory = _ranking_cost(problem, ranks=options.method == DEFAULT_METHOD)
    seconds, notices = plan.seconds + prior_seconds, (*plan.notices, *_unused_inputs(problem, plan, options.method))
    engine_share = plan.seconds / (seconds or 1)

    def finish(context: Context, done: Done) -> Network:
        result = plan.finish(context.span(0, engine_share), done)
        return _network(study, options, result, notices, context.span(engine_share, 1))

    n_edges = min(options.max_edges, len(problem.regulators) * problem.n_genes)
    memory = INTERPRETER_BYTES + 2 * problem.values.nbytes + max(plan.memory, prior_memory) + _EDGE_BYTES * n_edges
    return Plan(finish, seconds, memory, plan.tasks, notices, plan.uses)


def _ranking_cost(problem: Problem, *, ranks: bool) -> tuple[float, int]:
    """The seconds and bytes that a prior and evidence add. They share the search for each gene's neighbours."""
    costs = prior_cost(problem, ranks=ranks), evidence_cost(problem, ranks=ranks)
    seconds, memory = sum(cost[0] for cost in costs), max(cost[1] for cost in costs)
    components = min(problem.n_samples, MOST_COMPONENTS)
    search = problem.n_genes**2 * (1e-9 + components * 1e-11) + problem.values.size * components * 7e-11
    return seconds + (search if ranks and memory else 0), memory


def with_knowledge(problem: Problem, result: Result, fdr: float, context: Context, *, ranks: bool) -> Result:
    """Apply the evidence, and then the prior. Unless they may change the `ranks`, they only mark the edges."""
    similarity = cache(lambda: Similarity.of(without_missing(problem), context.span(0, 0.5))) if ranks else None
    libraries = library_strengths(problem)
    result = with_evidence(problem, libraries, result, context.span(0.5, 0.7), similarity)
    return marked(problem, libraries, with_prior(problem, result, fdr, context.span(0.7, 1), similarity))


def _network(
    study: Study, options: RunOptions, result: Result, plan_notices: Sequence[Notice], context: Context
) -> Network:
    problem = study.problem
    settings = ENGINES[options.method].settings.model_validate(options.settings)
    fdr = getattr(settings, "fdr", 0.05)
    result = replace(result, edges=allow_for_design(problem, result.edges, fdr))
    result = with_knowledge(problem, result, fdr, context, ranks=options.method == DEFAULT_METHOD)
    edges = _with_ppi(result.edges.best(options.max_edges), problem)
    if ENGINES[options.method].needs != "time":
        edges = without_u_signs(problem, edges, Context(threads=context.threads))
    notices = (*study.notices, *plan_notices, *result.notices)
    meanings = {**_STANDARD_COLUMNS, **_PPI_COLUMNS, **result.columns}
    judged = verdict(problem, edges, options.method, single_cell=study.single_cell)
    record = options.record(
        settings,
        edges,
        genes=problem.n_genes,
        samples=problem.n_samples,
        regulators=len(problem.regulators),
        verdict=prior_text.extend_verdict(evidence_text.extend_verdict(judged, result.fitted), result.fitted),
        inputs=study.inputs,
        steps=study.steps,
        matches=study.matches,
        design=describe_design(study),
        notices=tuple(dict.fromkeys((*notices, *_cut_short(result.edges, edges, options.max_edges)))),
        complexes=result.complexes,
        columns={name: meanings[name] for name in edges.columns if name in meanings},
        fitted=result.fitted,
    )
    return Network(problem.genes, study.symbols, problem.regulators, edges, record, result.model, result.tables)


def _with_ppi(edges: Edges, problem: Problem) -> Edges:
    ppi = problem.ppi
    if ppi is None:
        return edges
    rows = find_keys(pair_keys(ppi.first, ppi.second), pair_keys(edges.regulator, edges.target))
    extra = {**edges.extra, "ppi": rows >= 0}
    if ppi.score is not None:
        extra["ppi_score"] = np.append(ppi.score, np.float32(np.nan))[rows]
    return replace(edges, extra=extra)


def _unused_inputs(problem: Problem, plan: Plan, method: str) -> Iterator[Notice]:
    design = problem.design
    given = {
        "ppi": (problem.ppi is not None, "the interactions, except to mark the edges that they list"),
        "prior": (problem.prior is not None and method != DEFAULT_METHOD, "the known edges, except to mark them"),
        "evidence": (bool(problem.evidence) and method != DEFAULT_METHOD, "the evidence, except to mark the edges"),
        "groups": (bool(problem.groups), "the gene groups"),
        "time": (design.n_transitions > 0, "the order of the samples in time"),
        "perturbations": (len(design.perturbed) > 0, "the deleted or overexpressed genes"),
    }
    for name, (present, words) in given.items():
        if present and name not in plan.uses:
            yield Notice(code=f"unused_{name}", message=f"This {method} run does not use {words}.")


def _cut_short(found: Edges, kept: Edges, max_edges: int) -> Iterator[Notice]:
    last = slice(None) if "predicted" in kept.extra else slice(-1, None)
    n_selected = int(found.selected.sum())
    if n_selected > kept.selected.sum():
        message = (
            f"{n_selected:,} edges pass the cut-off, and only the best {len(kept):,} are kept, as asked. Raise "
            "max_edges to keep them all."
        )
    elif len(kept) >= max_edges and kept.selected[last].all():
        message = f"More edges may pass the cut-off than the {len(kept):,} that are kept. Raise max_edges for them."
    else:
        return
    yield Notice(code="max_edges_reached", level="warning", message=message)


GOAL = Goal(
    name="infer",
    settings=lambda method: ENGINES[method].settings,
    prepare=_prepare,
    describe=inference_text.describe,
    cite=inference_text.cite,
    arguments=inference_text.arguments,
    stage="Inferring the network",
    timing="infer",
    to_save_memory="Give a regulator list, keep fewer genes (variable_genes), cells (max_cells) or edges (max_edges), "
    "or choose a lighter method.",
    resume=plan_inference,
)
