"""A run's state and progress, put together from its jobs."""

from collections import defaultdict
from collections.abc import Sequence

from sqlalchemy import select
from sqlalchemy.orm import Session

from regloom.core.roles import role_of
from regloom.core.stages import PREPARING, READING
from regloom.pipeline.goals import goal_of
from regloom.server.db import now
from regloom.server.jobs.workers import reporting_workers
from regloom.server.models import UNFINISHED, Job, Run, RunInput, StoredNetwork, User, Worker
from regloom.server.runs.schemas import RunInputView, RunView

_ENDED = {"succeeded": "Finished", "failed": "Failed", "cancelled": "Cancelled"}
_NO_WORKER = "Waiting for a worker to start"
_PACE_KNOWN_FROM = 0.25
"""The share of a run after which its pace alone gives the time left."""


def describe_run(session: Session, run: Run) -> RunView:
    return describe_runs(session, [run])[0]


def describe_runs(session: Session, runs: Sequence[Run]) -> list[RunView]:
    """With a fixed number of queries, however many runs there are."""
    ids, unfinished = [run.id for run in runs], [run.id for run in runs if run.state in UNFINISHED]
    inputs: dict[str, list[RunInput]] = defaultdict(list)
    for given in session.scalars(select(RunInput).where(RunInput.run_id.in_(ids))):
        inputs[given.run_id].append(given)
    jobs: dict[str | None, list[Job]] = defaultdict(list)
    for job in session.scalars(select(Job).where(Job.run_id.in_(unfinished))) if unfinished else ():
        jobs[job.run_id].append(job)
    networks = {row.run_id: row for row in session.scalars(select(StoredNetwork).where(StoredNetwork.run_id.in_(ids)))}
    users = {user.id: user.name for user in session.scalars(select(User).where(User.id.in_({r.user_id for r in runs})))}
    workers = reporting_workers(session) if unfinished else ()

    def describe(run: Run) -> RunView:
        # The run may have ended between the queries above.
        network = networks.get(run.id) if run.state == "succeeded" else None
        progress = 1.0 if network else _progress(jobs[run.id])
        is_stalled = _is_stalled(jobs[run.id], workers)
        stage = _NO_WORKER if is_stalled else _stage(run, inputs[run.id], jobs[run.id], workers)
        return RunView(
            id=run.id,
            state=run.state,
            progress=progress,
            network=network.id if network else None,
            error=run.error,
            stage=_ENDED.get(run.state, stage),
            seconds_left=None if is_stalled else _seconds_left(run, progress),
            name=run.name,
            tags=run.tags,
            project=run.project_id,
            user=users[run.user_id],
            parent=run.parent_id,
            inputs={given.role: _describe_input(given) for given in inputs[run.id]},
            selected=network.selected if network else None,
            created_at=run.created_at,
            started_at=run.started_at,
            finished_at=run.finished_at,
            **{"estimate": run.estimate, "verdict": network and network.verdict, **run.options},
        )

    return [describe(run) for run in runs]


def _describe_input(given: RunInput) -> RunInputView:
    file = given.reading
    return RunInputView(
        role=role_of(given.role).name,
        dataset=given.dataset_id,
        filename=file.filename,
        sha256=file.source_file,
        options=file.options,
    )


def _progress(jobs: list[Job]) -> float:
    if expected := sum(job.seconds for job in jobs):
        return sum(job.seconds * job.progress for job in jobs) / expected
    # A run that was expected to be short is all done by the job that prepares it, which has no estimate.
    return max((job.progress for job in jobs if job.state == "running"), default=0.0)


def _is_stalled(jobs: list[Job], workers: Sequence[Worker]) -> bool:
    """Whether no worker is doing one of the jobs, and none could take one."""
    doing = {job.worker for job in jobs if job.state == "running"}
    return all(worker.problem and worker.name not in doing for worker in workers)


def _stage(run: Run, inputs: list[RunInput], jobs: list[Job], workers: Sequence[Worker]) -> str:
    if any(given.reading.job.state in UNFINISHED for given in inputs):
        return READING
    running = [job for job in jobs if job.state == "running"]
    if not running:
        return "Waiting its turn"
    if not run.estimate:
        return PREPARING
    stage = goal_of(run.options["method"]).stage
    if any(worker.name == running[0].worker and not worker.warm for worker in workers):
        return f"{stage}. The first run after installing also compiles the methods, for about a minute"
    return stage


def _seconds_left(run: Run, progress: float) -> float | None:
    """From the estimate at first, and more and more from the pace so far."""
    if run.state != "running" or not run.estimate or not run.started_at:
        return None
    if not progress:
        return float(run.estimate["seconds"])
    by_pace = (now() - run.started_at).total_seconds() / progress
    trust = min(1.0, progress / _PACE_KNOWN_FROM)
    whole = (1 - trust) * run.estimate["seconds"] + trust * by_pace
    return float(max(0, whole * (1 - progress)))
