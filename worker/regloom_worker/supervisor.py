"""A worker: it claims jobs, watches the child that does each, and keeps the lease. Both ways of running use it."""

import logging
import os
import secrets
import signal
import socket
import time
from collections.abc import Callable
from contextlib import closing, suppress
from functools import partial
from threading import Condition, Event, Thread
from typing import TypeVar

from sqlalchemy import delete
from sqlalchemy.exc import SQLAlchemyError
from sqlalchemy.orm import Session

from regloom.core.context import available_cores
from regloom.server.db import DatabaseClock
from regloom.server.installation import Installation
from regloom.server.jobs import job_table
from regloom.server.jobs.job_table import Claim
from regloom.server.models import Worker
from regloom.server.quotas import size_text
from regloom_worker.child import Ending, Order, explain
from regloom_worker.housekeeping import tidy
from regloom_worker.launcher import Child, Launcher

Value = TypeVar("Value")

RENEW_SECONDS = 0.5
"""Also about how long a cancelled job runs on."""
QUICK_SLOTS = 2
"""Beside the main slots, for reading files and analyses while a long run goes on."""
TIDY_SECONDS = 60
_LOST = (-signal.SIGTERM, None)
"""The exit statuses of a child whose whole service is being stopped, or whose nursery has gone."""

logger = logging.getLogger(__name__)


class Supervisor:
    def __init__(self, here: Installation, slots: int, announce: Callable[[int], None] | None = None) -> None:
        """`announce` tells other workers, too, that so many jobs are ready."""
        self.here, self.slots = here, slots
        self.announce = announce or (lambda _: self.wake())
        self.name = f"{socket.gethostname()}:{os.getpid()}:{secrets.token_hex(2)}"
        self.threads = here.settings.threads or max(1, available_cores() // slots)
        self.stopping = Event()
        self.busy: set[Claim] = set()
        """The jobs in the main slots."""
        self._held: set[Claim] = set()
        self._launcher = Launcher(here.settings)
        self._woken = Condition()
        self._wakings = 0
        self._attempt(self._report)
        self._threads = [Thread(target=self._sweep)]
        self._threads[0].start()

    def poll(self, *, quick_only: bool, pause: float = 2) -> None:
        """Start a slot that looks in the database for jobs whenever it is woken, and after each pause.

        A quick slot rests while a main slot is free.
        """

        def work() -> None:
            while not self.stopping.is_set():
                seen = self._wakings
                if (quick_only and len(self.busy) < self.slots) or not self.take_job(quick_only=quick_only):
                    with self._woken:
                        if seen == self._wakings:
                            self._woken.wait(pause)

        self._threads.append(Thread(target=work))
        self._threads[-1].start()

    def wake(self) -> None:
        with self._woken:
            self._wakings += 1
            self._woken.notify_all()

    def take_job(self, *, quick_only: bool = False) -> bool:
        """Do the job whose turn it is. False if there is none."""
        claim = None if self.stopping.is_set() else self._attempt(lambda session: self._claim(session, quick_only))
        if claim is None:
            return False
        self._held.add(claim)
        if not quick_only:
            self.busy.add(claim)
            self.wake()
        try:
            self.run_job(claim)
        finally:
            self.busy.discard(claim)
            self._held.discard(claim)
        self._announce_startable()
        if claim.kind != "prepare":
            with suppress(SQLAlchemyError, OSError):
                self.here.store.collect()
        return True

    def run_job(self, claim: Claim) -> None:
        start, about = time.monotonic(), claim.labels
        try:
            with self.here.store.scratch() as scratch:
                order = Order(self.here.settings, claim, scratch, self.threads)
                with closing(self._launcher.start(order)) as child:
                    ending, status = self._watch(child, order), child.status
        except Exception as error:
            ending, status = explain(error), None
        logger.info("Job ended", extra=about | {"seconds": time.monotonic() - start, "error": ending and ending.error})

        def settle(session: Session) -> bool:
            if ending and ending.error:
                job_table.fail(session, claim, ending.error, refused=ending.refused)
            elif self.stopping.is_set():
                job_table.release(session, claim)
            elif status in _LOST:
                job_table.lose(session, claim)
            else:
                job_table.fail(session, claim, _cause_of_death(status))
            return True

        while ending != Ending() and not self._attempt(settle) and not self.stopping.wait(1):
            pass

    def close(self) -> None:
        """Hand the running jobs back, so that the next worker starts on them at once."""
        self.stopping.set()
        self.wake()
        for thread in self._threads:
            thread.join()
        self._launcher.close()
        self._attempt(lambda session: session.execute(delete(Worker).filter_by(name=self.name)))

    def _announce_startable(self) -> None:
        if count := self._attempt(job_table.count_startable):
            self.announce(count)

    def _claim(self, session: Session, quick_only: bool) -> Claim | None:
        while job := job_table.next_job(session, quick_only=quick_only):
            if claim := job_table.claim(session, job, self.name, self.here.settings.lease_seconds):
                return claim
            session.expire_all()
        return None

    def _watch(self, child: Child, order: Order) -> Ending | None:
        """None when the child died without a word, or the worker is stopping."""
        settings, claim, start = order.settings, order.claim, time.monotonic()
        renewed = start
        while child.listen(RENEW_SECONDS / 2) and not self.stopping.is_set():
            if child.memory() > settings.job_memory:
                limit = size_text(settings.job_memory)
                return Ending(f"It needed more than the limit of {limit} of memory. Keep fewer genes or samples.")
            if time.monotonic() - start > settings.job_seconds:
                return Ending(f"It passed the time limit of {settings.job_seconds:,g} seconds. Keep fewer genes.")
            if time.monotonic() - renewed > RENEW_SECONDS:
                if self._attempt(lambda s: job_table.renew(s, claim, child.progress, settings.lease_seconds)) is False:
                    return Ending()
                os.utime(order.scratch)  # A scratch folder that lies untouched is cleared away.
                renewed = time.monotonic()
        return child.ending

    def _sweep(self) -> None:
        """Say that this worker lives, take back the jobs of those that do not, and make up for lost signals."""
        tidied = outage = -float("inf")
        while not self.stopping.is_set():
            if not self._attempt(self._report):
                outage = time.monotonic()
            # No one could renew while the database was down, so every worker gets a full lease to catch up.
            if time.monotonic() - outage > self.here.settings.lease_seconds:
                self._reap()
            if len(self.busy) < self.slots:
                self._announce_startable()
            if time.monotonic() - tidied > TIDY_SECONDS:
                with suppress(SQLAlchemyError, OSError):
                    tidy(self.here)
                tidied = time.monotonic()
            self.stopping.wait(min(self.here.settings.lease_seconds / 4, 4 if self._launcher.warm else 1))

    def _reap(self) -> None:
        # This worker's own leases also run out when its machine sleeps, and those jobs are still going.
        for claim in set(self._attempt(job_table.expired) or ()) - self._held:
            logger.warning("A job's worker went silent", extra=claim.labels)
            self._attempt(partial(job_table.lose, held=claim))

    def _report(self, session: Session) -> Worker:
        about = {"slots": self.slots, "threads": self.threads, "memory": int(self.here.settings.job_memory)}
        return session.merge(Worker(name=self.name, warm=self._launcher.warm, seen=DatabaseClock(), **about))

    def _attempt(self, action: Callable[[Session], Value]) -> Value | None:
        """One transaction. None when the database is down or full, which a worker outlives."""
        try:
            with self.here.sessions.begin() as session:
                return action(session)
        except SQLAlchemyError as error:
            logger.warning("The database did not answer: %s", getattr(error, "orig", error))
            return None


def _cause_of_death(status: int | None) -> str:
    if status == -signal.SIGKILL:
        return "Its process was killed. The usual cause is that the machine ran out of memory."
    return f"Its process crashed with status {status}. The details are in the server's log."
