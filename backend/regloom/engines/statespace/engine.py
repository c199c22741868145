"""Weigh the edges, choose the penalty on held-out data, fit the dynamics."""

from dataclasses import fields, replace
from functools import partial

import numpy as np

from regloom.core.arrays import Floats
from regloom.core.context import Context, blocks
from regloom.core.errors import InputError
from regloom.core.problem import Problem
from regloom.core.words import counted
from regloom.engines.base import Done, Engine, Plan, Result, Task
from regloom.engines.statespace.costs import estimate
from regloom.engines.statespace.course import TimeCourse
from regloom.engines.statespace.edges import COLUMNS, edge_table, gather
from regloom.engines.statespace.em import FORBIDDEN
from regloom.engines.statespace.fitting import Fitted, choose_candidates, fit_genes, hold_out, penalties_tried
from regloom.engines.statespace.report import FEW_TRANSITIONS, describe, design_notices, fit_notices
from regloom.engines.statespace.selection import EdgeOdds
from regloom.engines.statespace.settings import StateSpaceSettings
from regloom.engines.statespace.sizes import choose_sizes
from regloom.engines.statespace.stored import StoredModel
from regloom.engines.statespace.switch import find_switch
from regloom.engines.statespace.timeline import lay_out, measure
from regloom.stats.edge_prior import prior_notice
from regloom.stats.pairs import pairs_to_keep

FEWEST_TRANSITIONS = 4
"""With fewer, a gene's decay, its drive and one regulator would fit any course exactly."""
TASK_SECONDS = 8.0
"""Targets are bundled into tasks of at least this length, so that handing one to a worker costs little beside it."""


def prepare_course(problem: Problem, settings: StateSpaceSettings) -> TimeCourse:
    """Lay the samples out in time. Raises InputError if they hold too few transitions."""
    n_timed, n_transitions = int((problem.design.series >= 0).sum()), problem.design.n_transitions
    if n_transitions < FEWEST_TRANSITIONS:
        found = (
            f"This design has {n_transitions}, from {counted(n_timed, 'sample')} with a time; replicates add none. "
            "Add times or series"
            if n_timed
            else f"There are 0, because none of the {problem.n_samples:,} samples has a time. Add a `time` column to "
            "the sample sheet, or put times such as 15min in the sample names"
        )
        raise InputError(
            f"The state-space model needs at least {FEWEST_TRANSITIONS} transitions (steps between two times of a "
            f"series), and {FEW_TRANSITIONS} or more to find much. {found}, or choose another method."
        )
    timeline = lay_out(problem.design)
    data = measure(problem, timeline)
    undeclared = settings.find_switch and not problem.design.perturbation_on.any()
    switch = find_switch(timeline, data) if undeclared else None
    if switch is not None:
        timeline = lay_out(replace(problem.design, perturbation_on=1.0 * (problem.design.time < switch)))
    sizes = choose_sizes(problem, timeline, data, settings)
    return TimeCourse(problem, settings, sizes, timeline, data, timeline.replicates, switch)


def plan(problem: Problem, settings: StateSpaceSettings) -> Plan:
    """Tasks score the edges of blocks of targets and test held-out folds. The last step fits the dynamics."""
    course = prepare_course(problem, settings)
    costs, genes = estimate(course), np.arange(problem.n_genes)
    n_parts = int(np.ceil(costs.edges / max(TASK_SECONDS, 5 * costs.pilot)))
    seconds = costs.pilot + costs.edges / n_parts
    edge_tasks = tuple(
        Task(f"edges-{index}", partial(gather, course, genes[part]), seconds)
        for index, part in enumerate(blocks(len(genes), -(-len(genes) // n_parts)))
    )
    fold_tasks = tuple(
        Task(f"held-out-{fold}", partial(hold_out, course, fold), costs.fold) for fold in range(course.sizes.n_folds)
    )
    return Plan(
        finish=partial(_finish, course, edge_tasks, fold_tasks),
        seconds=costs.fit,
        memory=costs.memory,
        tasks=edge_tasks + fold_tasks,
        notices=tuple(design_notices(course)),
        uses=frozenset({"time", "perturbations", "prior"}),
    )


def _finish(
    course: TimeCourse, edge_tasks: tuple[Task, ...], fold_tasks: tuple[Task, ...], context: Context, done: Done
) -> Result:
    parts, folds = [done[task.name] for task in edge_tasks], [done[task.name] for task in fold_tasks]
    gathered = {name: np.concatenate([part[name] for part in parts]) for name in parts[0]}
    odds = EdgeOdds(**{field.name: gathered[field.name] for field in fields(EdgeOdds)})

    # The baseline is not among the choices: a few real edges among thousands of genes hardly move the overall error.
    penalties, count = penalties_tried(course), sum(float(fold["count"]) for fold in folds)
    errors = np.sum([fold["errors"] for fold in folds], axis=0) / (count or np.nan)
    choice = 1 + int(np.argmin(errors[1:]))
    held_out = errors[[choice, penalties.index(FORBIDDEN)]]

    candidates = choose_candidates(course, np.arange(course.problem.n_genes), odds)
    fitted = fit_genes(course, candidates, penalties[choice], context, iterations=course.settings.iterations)
    known, strength = course.problem.prior is not None, float(gathered["strength"][0])
    notices = [prior_notice(strength, fitted=course.settings.prior_strength is None)] if known else []
    return Result(
        edges=edge_table(course, odds, gathered["null"], fitted.dynamics, pairs_to_keep(context)),
        columns=COLUMNS,
        fitted={
            "series": sum(len(nodes) > 1 for nodes in course.timeline.courses),
            "transitions": len(course.timeline.arrivals),
            "interval": course.timeline.interval,
            "switch_time": course.switch,
            "state_genes": len(course.sizes.state),
            "shuffles": course.sizes.n_permutations,
            "penalty": penalties[choice],
            "iterations": fitted.iterations,
            "converged": fitted.converged,
            "held_out_error": float(held_out[0]) if count else None,
            "baseline_error": float(held_out[1]) if count else None,
            "process_noise": float(np.median(fitted.dynamics.process_noise)),
            "measurement_noise": float(np.median(fitted.dynamics.measurement_noise)),
            **({"prior_strength": strength} if known else {}),
        },
        notices=(*fit_notices(fitted, *held_out), *notices),
        model=_stored(course, fitted, held_out).to_arrays(),
    )


def _stored(course: TimeCourse, fitted: Fitted, held_out: Floats) -> StoredModel:
    problem, timeline, dynamics = course.problem, course.timeline, fitted.dynamics
    drivers = np.append(problem.regulators, problem.n_genes + np.arange(len(timeline.inputs)))
    return StoredModel(
        series=timeline.series.astype(np.int32),
        time=timeline.time,
        step=timeline.step,
        measured=timeline.replicates > 0,
        inputs=timeline.inputs,
        centre=course.data.centre,
        scale=course.data.scale,
        rate=dynamics.rate.astype(np.float32),
        process_noise=dynamics.process_noise.astype(np.float32),
        measurement_noise=dynamics.measurement_noise.astype(np.float32),
        sources=drivers[dynamics.sources].astype(np.int32),
        weights=dynamics.weights.astype(np.float32),
        mean=fitted.mean.astype(np.float16),
        deviation=np.sqrt(np.maximum(fitted.variance, 0)).astype(np.float16),
        sigmoid=np.array(course.settings.sigmoid),
        held_out_errors=held_out,
    )


ENGINE = Engine(
    name="statespace",
    title="State-space model",
    summary="For time courses. Finds which genes' levels predict the later change in others, and separates true "
    "expression from measurement noise. Gives signed, directed edges, smoothed curves and knockout predictions.",
    settings=StateSpaceSettings,
    plan=plan,
    describe=describe,
    citations=(
        "Shumway RH, Stoffer DS (1982). An approach to time series smoothing and forecasting using the EM algorithm. "
        "Journal of Time Series Analysis 3:253-264.",
        "George EI, McCulloch RE (1997). Approaches for Bayesian variable selection. Statistica Sinica 7:339-373.",
    ),
    needs="time",
)
