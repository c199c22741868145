"""Adding jobs, and telling the workers once they are committed."""

from collections.abc import Callable, Iterable

from sqlalchemy import event
from sqlalchemy.orm import Session, sessionmaker

from regloom.server.models import Job, JobOrder


def enqueue(session: Session, job: Job, after: Iterable[str] = ()) -> Job:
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
