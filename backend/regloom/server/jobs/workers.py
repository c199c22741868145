"""Which workers are alive."""

from collections.abc import Sequence

from sqlalchemy import select
from sqlalchemy.orm import Session

from regloom.server.db import DatabaseClock
from regloom.server.models import Worker

SILENCE_SECONDS = 20


def reporting_workers(session: Session) -> Sequence[Worker]:
    return session.scalars(select(Worker).where(Worker.seen > DatabaseClock() - SILENCE_SECONDS).order_by("name")).all()


def live_workers(session: Session) -> Sequence[Worker]:
    """Those that can take jobs."""
    return [worker for worker in reporting_workers(session) if not worker.problem]
