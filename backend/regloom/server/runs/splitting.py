"""Packing a run's tasks into jobs: enough to share among the workers, and few enough that their overhead is small."""

from collections import defaultdict
from dataclasses import dataclass

from regloom.engines.base import Plan, Task

SHORTEST_JOB = 1.0
LONGEST_JOB = 30.0
"""Seconds of a job on all its threads. It bounds both the wait for a turn and the work lost with a worker."""
_JOBS_A_SLOT = 6
"""Several, so that the workers finish together even if the estimates are off."""


@dataclass(frozen=True)
class Batch:
    tasks: tuple[str, ...]
    seconds: float
    after: frozenset[int]
    """The earlier batches whose results it reads."""


def split(plan: Plan[object], slots: int, threads: int) -> list[Batch]:
    """The batches that go before the finishing job. A small run has none: that job does it all."""
    job_seconds = plan.total_seconds / threads / (slots * _JOBS_A_SLOT) if slots > 1 else LONGEST_JOB
    core_seconds = threads * min(max(job_seconds, SHORTEST_JOB), LONGEST_JOB)
    if sum(task.seconds for task in plan.tasks) < 2 * core_seconds:
        return []
    batches: list[Batch] = []
    batch_of: dict[str, int] = {}
    for level in _levels(plan.tasks):
        for tasks in _pack(level, core_seconds):
            after = frozenset(batch_of[name] for task in tasks for name in task.after)
            batch_of |= dict.fromkeys((task.name for task in tasks), len(batches))
            batches.append(Batch(tuple(task.name for task in tasks), sum(task.seconds for task in tasks), after))
    return batches


def _levels(tasks: tuple[Task, ...]) -> list[list[Task]]:
    """Tasks by their depth. Those of one depth never wait for each other."""
    depth: dict[str, int] = {}
    levels: dict[int, list[Task]] = defaultdict(list)
    for task in tasks:
        depth[task.name] = 1 + max((depth[name] for name in task.after), default=0)
        levels[depth[task.name]].append(task)
    return list(levels.values())


def _pack(tasks: list[Task], size: float) -> list[list[Task]]:
    packs: list[list[Task]] = []
    filled = 0.0
    for task in tasks:
        if not packs or filled + task.seconds > size:
            packs.append([])
            filled = 0.0
        packs[-1].append(task)
        filled += task.seconds
    return packs
