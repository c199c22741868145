"""Adding jobs, and telling the workers once they are committed."""

from collections.abc import Callable, Iterable

from fastapi import HTTPException
from sqlalchemy import event, func, select
from sqlalchemy.orm import Session, sessionmaker

from regloom.server.models import ENGINE_JOBS, UNFINISHED, Job, JobOrder

MAX_WAITING = 1000


def enqueue(session: Session, job: Job, after: Iterable[str] = ()) -> Job:
    waiting = select(func.count()).where(Job.user_id == job.user_id, Job.state.in_(UNFINISHED), Job.kind != "tasks")
    if job.kind not in ENGINE_JOBS and (session.scalar(waiting) or 0) >= MAX_WAITING:
        raise HTTPException(429, f"You have {MAX_WAITING:,} jobs waiting. Let some finish, or cancel them.")
    session.add(job)
    session.flush()
    session.add_all(JobOrder(job_id=job.id, after_id=earlier) for earlier in after)
    session.info["enqueued"] = session.info.get("enqueued", 0) + 1
    return job


def announce_jobs(sessions: sessionmaker[Session], wake: Callable[[int], None]) -> None:
    """Call `wake` with the number of new jobs after each commit that adds some."""

    @event.listens_for(sessions, "after_commit")
    def announce(session: Session) -> None:
        if count := session.info.pop("enqueued", 0):
            wake(count)
