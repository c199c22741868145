"""Run a method on a study, whole or some tasks at a time."""

import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

import numpy as np

from regloom.core.arrays import Arrays, find_keys, pair_keys
from regloom.core.context import Context, ignore_progress, one_blas_thread
from regloom.core.network import Edges, Network
from regloom.core.problem import Problem
from regloom.core.record import Model, Notice
from regloom.engines.base import Done, Plan
from regloom.engines.execution import execute, execute_task
from regloom.engines.registry import DEFAULT_METHOD, ENGINES
from regloom.pipeline.options import RunOptions
from regloom.pipeline.prior import prior_cost, with_prior
from regloom.pipeline.prior_text import extend_verdict
from regloom.pipeline.verdict import verdict
from regloom.prepare.description import describe_design
from regloom.prepare.study import Study
from regloom.stats.shapes import without_u_signs
from regloom.stats.stratified import BETWEEN_GROUPS_MEANING, allow_for_design

Progress = Callable[[float], None]

_INTERPRETER_BYTES = 250_000_000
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


class TaskOutline(Model):
    name: str
    seconds: float
    after: tuple[str, ...]


class Outline(Model):
    """What a run will do and cost, known before it starts."""

    notices: tuple[Notice, ...]
    seconds: float
    """Expected time on one core, tasks included."""
    memory: int
    """Expected peak bytes."""
    tasks: tuple[TaskOutline, ...]


def outline(study: Study, options: RunOptions) -> Outline:
    plan = _plan(study, options)
    seconds, memory = prior_cost(study.problem, ranks=options.method == DEFAULT_METHOD)
    n_edges = min(options.max_edges, len(study.problem.regulators) * study.problem.n_genes)
    memory = max(plan.memory, memory) + _EDGE_BYTES * n_edges
    return Outline(
        notices=(*plan.notices, *_unused_inputs(study.problem, plan, options.method)),
        seconds=plan.total_seconds + seconds,
        memory=_INTERPRETER_BYTES + 2 * study.problem.values.nbytes + memory,
        tasks=tuple(TaskOutline(name=task.name, seconds=task.seconds, after=task.after) for task in plan.tasks),
    )


def run_tasks(
    study: Study,
    options: RunOptions,
    names: Sequence[str],
    done: Done,
    *,
    threads: int = 1,
    progress: Progress = ignore_progress,
) -> Iterator[Arrays]:
    """The results of some tasks, none of which waits for another. They share one plan and whatever it has cached."""
    tasks = {task.name: task for task in _plan(study, options).tasks}
    context = Context(options.seed, threads, options.max_edges, progress)
    for number, name in enumerate(names):
        yield execute_task(tasks[name], context.span(number / len(names), (number + 1) / len(names)), done)


@one_blas_thread()
def run(
    study: Study,
    options: RunOptions,
    done: Done | None = None,
    *,
    threads: int = 1,
    progress: Progress = ignore_progress,
) -> Network:
    """Do the tasks that are not in `done`, and finish the network."""
    started, problem, plan = time.perf_counter(), study.problem, _plan(study, options)
    context, ranks = Context(options.seed, threads, options.max_edges, progress), options.method == DEFAULT_METHOD
    share = plan.total_seconds / (plan.total_seconds + prior_cost(problem, ranks=ranks)[0] or 1)
    result = execute(plan, context.span(0, share), done)
    settings = ENGINES[options.method].settings.model_validate(options.settings)
    fdr = getattr(settings, "fdr", 0.05)
    result = replace(result, edges=allow_for_design(problem, result.edges, fdr))
    result = with_prior(problem, result, fdr, context.span(share, 1), ranks=ranks)
    edges = _with_ppi(_best(result.edges, options.max_edges), problem)
    if ENGINES[options.method].needs != "time":
        edges = without_u_signs(problem, edges, Context(threads=threads))
    notices = (*study.notices, *plan.notices, *_unused_inputs(problem, plan, options.method), *result.notices)
    meanings = {**_STANDARD_COLUMNS, **_PPI_COLUMNS, **result.columns}
    record = options.record(
        settings,
        edges,
        genes=problem.n_genes,
        samples=problem.n_samples,
        regulators=len(problem.regulators),
        verdict=extend_verdict(verdict(problem, edges, options.method, single_cell=study.single_cell), result.fitted),
        inputs=study.inputs,
        steps=study.steps,
        matches=study.matches,
        design=describe_design(study),
        notices=tuple(dict.fromkeys((*notices, *_cut_short(result.edges, edges, options.max_edges)))),
        complexes=result.complexes,
        columns={name: meanings[name] for name in edges.columns if name in meanings},
        fitted=dict(result.fitted),
        timings={"infer": round(time.perf_counter() - started, 3)},
    )
    progress(1.0)
    return Network(problem.genes, study.symbols, problem.regulators, edges, record, result.model, result.tables)


def _plan(study: Study, options: RunOptions) -> Plan:
    engine = ENGINES[options.method]
    return engine.plan(study.problem, engine.settings.model_validate(options.settings))


def _best(edges: Edges, count: int) -> Edges:
    """A prior's ranking ignores the selection, so there the selected edges are the last to go."""
    if "predicted" not in edges.extra:
        return edges.best(count)
    edges = edges.best(len(edges))
    return edges.take(np.sort(np.argsort(~edges.selected, kind="stable")[:count]))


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
        "groups": (bool(problem.groups), "the gene groups"),
        "time": (design.n_transitions > 0, "the order of the samples in time"),
        "perturbations": (len(design.perturbed) > 0, "the deleted or overexpressed genes"),
    }
    for name, (present, words) in given.items():
        if present and name not in plan.uses:
            yield Notice(code=f"unused_{name}", message=f"This {method} run does not use {words}.")


def _cut_short(found: Edges, kept: Edges, max_edges: int) -> Iterator[Notice]:
    last = slice(None) if "predicted" in kept.extra else slice(-1, None)
    if len(kept) == max_edges and (kept.selected[last].all() or found.selected.sum() > kept.selected.sum()):
        yield Notice(
            code="max_edges_reached",
            level="warning",
            message=f"More edges may pass the cut-off than the {max_edges:,} that are kept. Raise max_edges for them.",
        )
