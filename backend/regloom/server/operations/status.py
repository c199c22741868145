"""How the workers, the queue and the disk stand."""

import shutil
from datetime import datetime

from sqlalchemy import func, select
from sqlalchemy.orm import Session

from regloom.core.record import Model
from regloom.server.db import DatabaseClock, now
from regloom.server.errors import DISK_FULL
from regloom.server.installation import Installation
from regloom.server.jobs.dispatch import Dispatcher
from regloom.server.jobs.workers import reporting_workers
from regloom.server.models import UNFINISHED, File, Job, JobKind, Run, State, StoredNetwork, User


class RunningJob(Model):
    kind: JobKind
    user: str
    progress: float
    started_at: datetime | None


class WorkerStatus(Model):
    name: str
    slots: int
    threads: int
    memory: int
    """The limit of each job, in bytes."""
    warm: bool
    """Its kernels are compiled, so jobs start at once."""
    problem: str | None
    """Why it takes no jobs, in words that follow "it"."""
    jobs: list[RunningJob]


class UserQueue(Model):
    user: str
    queued: int
    running: int
    longest_wait: float
    """Seconds since the oldest queued job was added."""


class Disk(Model):
    total: int
    free: int
    files: int
    """Bytes of uploads, tables and prepared data."""
    networks: int
    """Bytes of networks, which are in the database."""


class Status(Model):
    """It names people and counts jobs, and tells nothing of their data."""

    database: str
    workers: list[WorkerStatus]
    queue: list[UserQueue]
    runs: dict[State, int]
    """A run is `running` while a worker is doing one of its jobs. Any other unfinished run is `queued`."""
    stalled: int
    """Of the queued runs, those that lost their worker, or that no worker could take."""
    disk: Disk


def problems(session: Session, here: Installation, dispatcher: Dispatcher | None) -> list[str]:
    """Whatever keeps a new upload or run from going on, a sentence each."""
    workers, found = reporting_workers(session), []
    if dispatcher and not dispatcher.is_up():
        found.append("The queue is not answering, so uploads and runs wait.")
    elif not workers:
        found.append("No worker is running, so uploads and runs wait.")
    elif all(worker.problem for worker in workers):
        found.append(f"The worker {workers[0].problem}, so uploads and runs wait.")
    if here.store.free_bytes() < here.settings.min_free_disk:
        found.append(DISK_FULL)
    return found


def status(session: Session, here: Installation) -> Status:
    query = select(User.name, Job).join(Job).where(Job.state.in_(UNFINISHED)).order_by(User.name)
    jobs: dict[str, list[Job]] = {}
    for name, job in session.execute(query):
        jobs.setdefault(name, []).append(job)
    reporting = reporting_workers(session)
    leased = select(Job.id).where(Job.state == "running", Job.lease_until >= DatabaseClock())
    going = set(session.scalars(leased))
    workers = [
        WorkerStatus(
            **{name: getattr(worker, name) for name in WorkerStatus.model_fields.keys() - {"jobs"}},
            jobs=[
                RunningJob(kind=job.kind, user=name, progress=job.progress, started_at=job.started_at)
                for name, theirs in jobs.items()
                for job in theirs
                if job.id in going and job.worker == worker.name
            ],
        )
        for worker in reporting
    ]
    unfinished = [job for theirs in jobs.values() for job in theirs]
    runs, stalled = _runs(session, unfinished, going, has_worker=any(not worker.problem for worker in reporting))
    disk = shutil.disk_usage(here.store.folder)
    files, networks = (int(session.scalar(select(func.sum(size))) or 0) for size in (File.size, StoredNetwork.size))
    return Status(
        database=here.engine.dialect.name,
        workers=workers,
        queue=[_queue(name, theirs, going) for name, theirs in jobs.items()],
        runs=runs,
        stalled=stalled,
        disk=Disk(total=disk.total, free=disk.free, files=files, networks=networks),
    )


def _runs(session: Session, jobs: list[Job], going: set[str], *, has_worker: bool) -> tuple[dict[State, int], int]:
    """The runs in each state, and how many are stalled, by what is being done with their unfinished jobs."""
    ended = select(Run.state, func.count()).where(Run.state.not_in(UNFINISHED)).group_by(Run.state)
    running = {job.run_id for job in jobs if job.run_id and job.id in going}
    queued = {job.run_id for job in jobs if job.run_id} - running
    abandoned = {job.run_id for job in jobs if job.state == "running"} & queued
    counts: dict[State, int] = {"running": len(running), "queued": len(queued)}
    counts.update(session.execute(ended).all())
    return {state: count for state, count in counts.items() if count}, len(abandoned if has_worker else queued)


def _queue(name: str, jobs: list[Job], going: set[str]) -> UserQueue:
    waits = [(now() - job.created_at).total_seconds() for job in jobs if job.id not in going]
    return UserQueue(user=name, queued=len(waits), running=len(jobs) - len(waits), longest_wait=max(waits, default=0))
