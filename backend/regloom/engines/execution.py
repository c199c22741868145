"""Carry out a plan in this process."""

from collections import ChainMap
from collections.abc import MutableMapping
from typing import cast

from regloom.core.arrays import Arrays
from regloom.core.context import Context, one_blas_thread
from regloom.engines.base import Done, Finished, Plan, Task


def execute_task(task: Task, context: Context, done: Done) -> Arrays:
    """Run one task, given the results of those that it comes after."""
    with one_blas_thread():
        return task.run(context, done)


def execute(plan: Plan[Finished], context: Context, done: Done | None = None) -> Finished:
    """Run the tasks that are not yet done, then finish."""
    results = ChainMap({}, cast(MutableMapping[str, Arrays], {} if done is None else done))
    tasks = [task for task in plan.tasks if task.name not in results]
    total = sum(task.seconds for task in tasks) + plan.seconds or 1.0
    spent = 0.0
    with one_blas_thread():
        for task in tasks:
            results[task.name] = task.run(context.span(spent / total, (spent + task.seconds) / total), results)
            spent += task.seconds
        return plan.finish(context.span(spent / total, 1), results)
