"""The plan of the run that this process last worked on, kept for that run's next job.

A plan holds its study and what its tasks have derived from it, such as the whitened matrix, which each job would
otherwise load and work out again.
"""

from regloom.core.errors import InputError
from regloom.core.network import Network
from regloom.engines.base import Plan
from regloom.pipeline.goals import goal_of
from regloom.pipeline.options import RunOptions
from regloom.prepare.study import Study
from regloom.server.models import Run
from regloom.server.store import Store

_LARGEST_KEPT = 64 * 2**20
"""Bytes of matrix. A plan holds up to three copies, and a worker replaces a process that keeps 512 MB."""

_kept: dict[str, Plan[Network]] = {}


def resumed_plan(store: Store, run: Run, *, keep: bool) -> Plan[Network]:
    """`keep` says that more of the run's jobs will follow."""
    options = RunOptions.model_validate(run.options)
    resume = goal_of(options.method).resume
    if run.study_file is None or resume is None:
        raise InputError("The run has already ended.")
    plan = _kept.get(run.id)
    _kept.clear()
    if plan is None:
        study = Study.load(store.path(run.study_file))
        plan, keep = resume(study, options), keep and study.problem.values.nbytes <= _LARGEST_KEPT
    if keep:
        _kept[run.id] = plan
    return plan
