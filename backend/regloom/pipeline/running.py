"""The one path from a run's files to its result: read, prepare, plan, and carry the plan out."""

import time
from collections.abc import Iterator, Sequence
from dataclasses import replace

from regloom.core.arrays import Arrays
from regloom.core.context import Context, Progress, ignore_progress, one_blas_thread
from regloom.core.digest import digest
from regloom.core.network import Network
from regloom.core.stages import PREPARING, READING, begin_stage
from regloom.engines.base import Done, Plan
from regloom.engines.execution import execute, execute_task
from regloom.pipeline.goals import METHODS, Prepared, goal_of
from regloom.pipeline.loading import ReadingOptions, Sources, load_inputs
from regloom.pipeline.options import RunOptions
from regloom.prepare.inputs import Inputs


def read_files(sources: Sources, reading: ReadingOptions, options: RunOptions) -> Inputs:
    begin_stage(READING)
    return load_inputs(sources, reading, METHODS[options.method])


def prepare_files(sources: Sources, reading: ReadingOptions, options: RunOptions) -> Prepared:
    return prepare_inputs(read_files(sources, reading, options), options)


@one_blas_thread()
def prepare_inputs(inputs: Inputs, options: RunOptions) -> Prepared:
    """Raises InputError, before the long work starts, when the data or the design cannot be used."""
    begin_stage(PREPARING)
    started = time.perf_counter()
    prepared = goal_of(options.method).prepare(inputs, options)
    return replace(prepared, timings={"prepare": time.perf_counter() - started})


@one_blas_thread()
def run(
    plan: Plan[Network],
    options: RunOptions,
    done: Done | None = None,
    *,
    threads: int = 1,
    progress: Progress = ignore_progress,
) -> Network:
    """Do the tasks that are not in `done`, and finish the network."""
    begin_stage(goal_of(options.method).stage)
    started = time.perf_counter()
    network = execute(plan, Context(options.seed, threads, options.max_edges, progress), done)
    network = replace(network, record=network.record.model_copy(update={"digest": digest(network)}))
    progress(1.0)
    return network.with_timings({goal_of(options.method).timing: time.perf_counter() - started})


def run_tasks(
    plan: Plan[Network],
    options: RunOptions,
    names: Sequence[str],
    done: Done,
    *,
    threads: int = 1,
    progress: Progress = ignore_progress,
) -> Iterator[Arrays]:
    """The results of some tasks, none of which waits for another. They share whatever the plan has cached."""
    tasks = {task.name: task for task in plan.tasks}
    context = Context(options.seed, threads, options.max_edges, progress)
    for number, name in enumerate(names):
        yield execute_task(tasks[name], context.span(number / len(names), (number + 1) / len(names)), done)
