"""Removing what has expired or is no longer needed."""

from datetime import timedelta

from sqlalchemy import delete

from regloom.server.accounts.credentials import unexpired
from regloom.server.db import DatabaseClock, now
from regloom.server.installation import Installation
from regloom.server.models import Credential, Job, LoginAttempt, Worker

_KEPT = timedelta(hours=1)


def tidy(here: Installation) -> None:
    with here.sessions.begin() as session:
        session.execute(delete(Job).where(Job.kind == "check", Job.finished_at < now() - _KEPT))
        session.execute(delete(LoginAttempt).where(LoginAttempt.created_at < now() - _KEPT))
        session.execute(delete(Credential).where(~unexpired(Credential)))
        session.execute(delete(Worker).where(Worker.seen < DatabaseClock() - _KEPT.total_seconds()))
    here.store.collect()
    here.store.keep_reserve(here.settings.min_free_disk)
    here.store.clear_scratch(_KEPT.total_seconds())
