"""Every change of a job's state.

Each is one conditional UPDATE, and a claim raises the job's attempt, so a worker that lost its job can write nothing.
A run's row is always locked before its jobs' rows.
"""

from dataclasses import dataclass, field
from functools import cache
from typing import Any

from sqlalchemy import ColumnElement, Select, and_, exists, func, select, update
from sqlalchemy.orm import Session, aliased

from regloom.server.db import DatabaseClock, changes_rows, now
from regloom.server.jobs.workers import live_workers
from regloom.server.models import ENGINE_JOBS, UNFINISHED, Job, JobKind, JobOrder, Run, State, User

MAX_LOSSES = 2


@dataclass(frozen=True)
class Claim:
    job_id: str
    attempt: int
    kind: JobKind
    run_id: str | None
    memory: int = field(default=0, compare=False)
    """Expected peak bytes."""

    @property
    def labels(self) -> dict[str, object]:
        """For the log."""
        return {"job": self.job_id, "attempt": self.attempt, "kind": self.kind, "run": self.run_id}


@cache
def is_ready() -> ColumnElement[bool]:
    earlier = aliased(Job)
    waits = exists().where(JobOrder.job_id == Job.id, JobOrder.after_id == earlier.id, earlier.state.in_(UNFINISHED))
    return and_(Job.state == "queued", ~waits)


def count_startable(session: Session) -> int:
    """The ready jobs that some worker has room for."""
    ready = session.scalar(select(func.count(Job.id)).where(is_ready()))
    if not ready:
        return 0
    taken = session.scalar(select(func.count(Job.id)).filter_by(state="running", quick=False)) or 0
    return max(0, min(ready, sum(worker.slots for worker in live_workers(session)) - taken))


def next_job(session: Session, *, quick_only: bool) -> Job | None:
    """Users take turns: first whoever has the fewest engines running, then whoever was served longest ago."""
    return session.scalar(_next_job_query(quick_only))


@cache
def _next_job_query(quick_only: bool) -> Select[Job]:
    # Workers ask several times a second, and building it costs far more than running it.
    other = aliased(Job)
    running = select(func.count()).where(
        other.user_id == Job.user_id, other.state == "running", other.kind.in_(ENGINE_JOBS)
    )
    query = select(Job).join(User).outerjoin(Run, Run.id == Job.run_id).where(is_ready())
    query = query.order_by(
        # In a quick slot, what someone is looking at comes before anyone's runs.
        *([Job.run_id.is_not(None)] if quick_only else []),
        running.scalar_subquery(),
        User.served,
        Job.kind.in_(ENGINE_JOBS),
        func.coalesce(Run.created_at, Job.created_at),
        Job.seconds.desc(),
    )
    return (query.where(Job.quick) if quick_only else query).limit(1)


def claim(session: Session, job: Job, worker: str, lease_seconds: float) -> Claim | None:
    """None when another worker was first."""
    _lock_run(session, job.run_id)
    taken = Claim(job.id, job.attempt + 1, job.kind, job.run_id, job.memory)
    unclaimed = and_(Job.id == job.id, Job.state == "queued", Job.attempt == job.attempt)
    lease = {"worker": worker, "lease_until": DatabaseClock() + lease_seconds, "started_at": now()}
    if not _change(session, unclaimed, state="running", attempt=taken.attempt, progress=0, **lease):
        return None
    if job.kind in ENGINE_JOBS:
        start_run(session, job.run_id)
        session.execute(update(User).filter_by(id=job.user_id).values(served=DatabaseClock()))
    return taken


def start_run(session: Session, run_id: str | None) -> None:
    """Unless it has started or ended already."""
    session.execute(update(Run).filter_by(id=run_id, state="queued").values(state="running", started_at=now()))


def renew(session: Session, held: Claim, progress: float, seconds: float) -> bool:
    """False when the job was cancelled, deleted or given to another worker."""
    return _change(session, _holds(held), progress=progress, lease_until=DatabaseClock() + seconds)


def succeed(session: Session, held: Claim) -> bool:
    """Only if this returns True may the same transaction write the job's result."""
    _lock_run(session, held.run_id)
    return _change(session, _holds(held), state="succeeded", progress=1, finished_at=now())


def fail(session: Session, held: Claim, error: str, *, refused: bool = False) -> None:
    _lock_run(session, held.run_id)
    error = error.replace("\0", "").encode(errors="replace").decode()
    if _change(session, _holds(held), state="failed", error=error, refused=refused, finished_at=now()) and held.run_id:
        end_run(session, held.run_id, "failed", error)


def release(session: Session, held: Claim, *, memory: int = 0) -> None:
    """Hand a job back at a planned stop, which is not held against it. It then waits for `memory` free bytes."""
    _change(session, _holds(held), state="queued", progress=0, memory=max(memory, held.memory))


def release_all(session: Session) -> None:
    """Queue again the jobs that a backup caught running. Their workers never held them here, so none was lost."""
    _change(session, Job.state == "running", state="queued", progress=0, worker=None, lease_until=None)


def lose(session: Session, held: Claim) -> None:
    """Requeue a job whose worker vanished, unless it keeps happening: the job itself may be the cause."""
    _lock_run(session, held.run_id)
    if not _change(session, and_(_holds(held), Job.losses + 1 < MAX_LOSSES), state="queued", losses=Job.losses + 1):
        fail(session, held, "Its worker stopped twice while doing it, perhaps for want of memory. Try fewer genes.")


def reap(session: Session, held: Claim) -> bool:
    """Take back a job that `expired` gave, unless its lease has been renewed since."""
    _lock_run(session, held.run_id)
    # The write locks the row, so no renewal can come between this test and the loss.
    if not _change(session, and_(_holds(held), Job.lease_until < DatabaseClock()), progress=0):
        return False
    lose(session, held)
    return True


def expired(session: Session) -> list[Claim]:
    query = select(Job.id, Job.attempt, Job.kind, Job.run_id).filter_by(state="running")
    return [Claim(*row) for row in session.execute(query.where(Job.lease_until < DatabaseClock()))]


def cancel(session: Session, which: ColumnElement[bool]) -> None:
    _change(session, and_(which, Job.state.in_(UNFINISHED)), state="cancelled", finished_at=now())


def end_run(session: Session, run_id: str, state: State, error: str | None = None) -> None:
    """A run ends once. Its other jobs stop, and it lets go of its working files."""
    ending = update(Run).where(Run.id == run_id, Run.state.in_(UNFINISHED))
    if changes_rows(session, ending.values(state=state, error=error, finished_at=now(), study_file=None)):
        cancel(session, Job.run_id == run_id)
        _change(session, Job.run_id == run_id, result_file=None)


def _holds(held: Claim) -> ColumnElement[bool]:
    return and_(Job.id == held.job_id, Job.attempt == held.attempt, Job.state == "running")


def _change(session: Session, which: ColumnElement[bool], **values: Any) -> bool:
    return changes_rows(session, update(Job).where(which).values(**values))


def _lock_run(session: Session, run_id: str | None) -> None:
    if run_id:
        session.execute(select(Run.id).filter_by(id=run_id).with_for_update(key_share=True))
