"""The function that does each kind of job."""

from collections.abc import Callable

from regloom.server.analyses.work import compute
from regloom.server.datasets.work import read_dataset
from regloom.server.jobs.work import Commit, Work
from regloom.server.models import JobKind
from regloom.server.runs.work import check_run, do_tasks, finish_run, prepare_run

HANDLERS: dict[JobKind, Callable[[Work], Commit]] = {
    "read": read_dataset,
    "check": check_run,
    "prepare": prepare_run,
    "tasks": do_tasks,
    "finish": finish_run,
    "analysis": compute,
}
