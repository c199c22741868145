"""A worker: it claims jobs, watches the process that does each, and keeps the lease. Both ways of running use it."""

import logging
import os
import secrets
import signal
import socket
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from threading import Condition, Event, Lock, Thread
from typing import TypeVar

from sqlalchemy import delete
from sqlalchemy.exc import SQLAlchemyError
from sqlalchemy.orm import Session

from regloom.core.context import available_cores
from regloom.server.db import DatabaseClock
from regloom.server.installation import Installation
from regloom.server.jobs import job_table
from regloom.server.jobs.dispatch import Broker
from regloom.server.jobs.job_table import Claim
from regloom.server.models import Worker
from regloom.server.quotas import size_text
from regloom_worker.child import Ending, Order, explain
from regloom_worker.housekeeping import tidy
from regloom_worker.memory import MemoryBudget
from regloom_worker.pool import JobProcess, Pool

Value = TypeVar("Value")

RENEW_SECONDS = 0.5
"""Also about how long a cancelled job runs on."""
QUICK_SLOTS = 2
"""Beside the main slots, for reading files and analyses while a long run goes on."""
LONG_JOB_SECONDS = 2
"""A job that has run so long is worth the start of a spare process."""
TIDY_SECONDS = 60
_KILLED = -9
"""The exit status after SIGKILL, for which Windows has no name."""

logger = logging.getLogger(__name__)


class _OutOfRoom(Exception):
    """The worker's jobs together need more memory than it has, and this one must wait for the others."""

    def __init__(self, needed: int) -> None:
        self.needed = needed


class Supervisor:
    def __init__(self, here: Installation, slots: int, broker: Broker | None = None) -> None:
        self.here, self.slots, self.broker = here, slots, broker
        self.name = f"{socket.gethostname()}:{os.getpid()}:{secrets.token_hex(2)}"
        self.threads = here.settings.threads or max(1, available_cores() // slots)
        self.stopping = Event()
        self.busy: set[Claim] = set()
        """The jobs in the main slots."""
        self.memory = MemoryBudget.of(here.settings, slots)
        self._pool = Pool(here.settings, slots)
        self._claiming, self._woken, self._wakings = Lock(), Condition(), 0
        self._problem: str | None = None
        self._tidied = self._outage = -float("inf")
        self._loops: list[Thread] = []
        self._report()
        self._repeat(self._sweep)

    def poll(self, *, quick_only: bool, pause: float = 2) -> None:
        """Start a slot that looks in the database for jobs whenever it is woken, and after each pause."""

        def turn() -> None:
            seen = self._wakings
            # A quick slot steps in only while the main ones are full, and a spare process is ready for it.
            is_needed = not quick_only or (len(self.busy) >= self.slots and self._pool.has_ready())
            if not is_needed or not self.take_job(quick_only=quick_only):
                with self._woken:
                    if seen == self._wakings:
                        self._woken.wait(RENEW_SECONDS if self.busy and not is_needed else pause)

        self._repeat(turn)

    def wake(self) -> None:
        with self._woken:
            self._wakings += 1
            self._woken.notify_all()

    def take_job(self, *, quick_only: bool = False) -> bool:
        """Do the job whose turn it is. False if there is none, or it must wait for memory."""
        with self._claiming:
            claim = None if self.stopping.is_set() else self._attempt(partial(self._claim, quick_only=quick_only))
            if claim is None:
                return False
            self.memory.add(claim)
        try:
            if not quick_only:
                self.busy.add(claim)
            self._run(claim)
        finally:
            self.busy.discard(claim)
            self.memory.remove(claim)
        self._announce_startable()
        if claim.kind != "prepare":
            with suppress(SQLAlchemyError, OSError):
                self.here.store.collect()
        return True

    def close(self) -> None:
        """Hand the running jobs back, so that the next worker starts on them at once."""
        self.stopping.set()
        self.wake()
        self._pool.close()
        for loop in self._loops:
            loop.join()
        self._attempt(lambda session: session.execute(delete(Worker).filter_by(name=self.name)))

    def _repeat(self, step: Callable[[], None]) -> None:
        """Run a step over and over in a thread that nothing but stopping ends, so that a live worker has its slots."""

        def loop() -> None:
            while not self.stopping.is_set():
                try:
                    step()
                except BaseException:
                    logger.exception("A part of the worker failed, and starts again")
                    self.stopping.wait(1)

        self._loops.append(Thread(target=loop))
        self._loops[-1].start()

    def _claim(self, session: Session, quick_only: bool) -> Claim | None:
        # The main slot waits for room rather than pass a large job over, which might then never have its turn.
        while (job := job_table.next_job(session, quick_only=quick_only)) and self.memory.has_room(job.memory):
            if not self.here.store.is_marked(session):
                return None
            if claim := job_table.claim(session, job, self.name, self.here.settings.lease_seconds):
                return claim
            session.expire_all()
        return None

    def _run(self, claim: Claim) -> None:
        start, ending, status, needed = time.monotonic(), None, None, 0
        try:
            with self.here.store.scratch() as scratch:
                process = self._pool.take()
                try:
                    self.wake()
                    ending, status = self._watch(process, Order(claim, scratch, self.threads)), process.status
                finally:
                    self._pool.give_back(process)
        except _OutOfRoom as crowded:
            needed = crowded.needed
        except Exception as error:
            ending = explain(error)
        about = {"seconds": time.monotonic() - start, "error": ending and ending.error, "exit_status": status}
        logger.info("Job ended", extra=claim.labels | about)

        def settle(session: Session) -> bool:
            if ending and ending.error:
                job_table.fail(session, claim, ending.error, refused=ending.refused)
            elif needed or self.stopping.is_set():
                job_table.release(session, claim, memory=needed)
            elif status == -signal.SIGTERM:  # Its whole service is being stopped.
                job_table.lose(session, claim)
            else:
                job_table.fail(session, claim, _cause_of_death(status))
            return True

        if ending == Ending():  # It stored its own result, or is no longer this worker's job.
            return
        while not self._attempt(settle) and not self.stopping.wait(1):
            pass  # The database is down, and the job's end must not be lost.

    def _watch(self, process: JobProcess, order: Order) -> Ending | None:
        """None when the process died without a word, or the worker is stopping."""
        settings, claim, start = self.here.settings, order.claim, time.monotonic()
        renewed = start
        process.send(order)
        while process.listen(RENEW_SECONDS / 2) and not self.stopping.is_set():
            used, spent = process.memory(), time.monotonic() - start
            if used > settings.job_memory:
                limit = size_text(settings.job_memory)
                return Ending(f"It needed more than the limit of {limit} of memory. Keep fewer genes or samples.")
            if spent > settings.job_seconds:
                return Ending(f"It passed the time limit of {settings.job_seconds:,g} seconds. Keep fewer genes.")
            if self.memory.must_yield(claim, used):
                raise _OutOfRoom(2 * used)  # It was still growing, so it must wait for more room than it had.
            if time.monotonic() - renewed > RENEW_SECONDS:
                renew = partial(job_table.renew, held=claim, progress=process.progress, seconds=settings.lease_seconds)
                if self._attempt(renew) is False:
                    process.listen(RENEW_SECONDS / 2)  # If it has just finished, its process is worth keeping.
                    return Ending()
                os.utime(order.scratch)  # A scratch folder that lies untouched is cleared away.
                renewed = time.monotonic()
                if spent > LONG_JOB_SECONDS:
                    self._pool.keep_one_idle()
        return process.ending

    def _sweep(self) -> None:
        """Say that this worker lives, take back the jobs of those that do not, and make up for lost messages."""
        if not self._report():
            self._outage = time.monotonic()
        # No one could renew while the database was down, so every worker gets a full lease to catch up.
        if time.monotonic() - self._outage > self.here.settings.lease_seconds:
            self._reap()
        if not self._problem and len(self.busy) < self.slots:
            self._announce_startable()
        if not self._problem and time.monotonic() - self._tidied > TIDY_SECONDS:
            self._tidied = time.monotonic()
            with suppress(SQLAlchemyError, OSError):
                tidy(self.here)
        # Well within a lease, and sooner while the Server page has a change to wait for.
        is_settled = self._pool.is_warm and not self._problem
        self.stopping.wait(min(self.here.settings.lease_seconds / 4, 4 if is_settled else 1))

    def _reap(self) -> None:
        # This worker's own leases also run out when its machine sleeps, and those jobs are still going.
        for claim in set(self._attempt(job_table.expired) or ()) - self.memory.claims():
            if self._attempt(partial(job_table.reap, held=claim)):
                logger.warning("A job's worker went silent", extra=claim.labels)

    def _announce_startable(self) -> None:
        if count := self._attempt(job_table.count_startable):
            if self.broker:
                self.broker.wake(count)
            else:
                self.wake()

    def _report(self) -> bool:
        problem = "cannot reach the queue" if self.broker and not self.broker.is_up() else None
        if self._attempt(self.here.store.is_marked) is False:
            problem = "has another data folder than the server"
        if problem and problem != self._problem:
            logger.error("This worker takes no jobs: it %s.", problem)
        self._problem = problem
        about = {"slots": self.slots, "threads": self.threads, "memory": int(self.here.settings.job_memory)}
        row = Worker(name=self.name, warm=self._pool.is_warm, problem=problem, seen=DatabaseClock(), **about)
        return self._attempt(lambda session: session.merge(row)) is not None

    def _attempt(self, action: Callable[[Session], Value]) -> Value | None:
        """One transaction. None when the database is down or full, which a worker outlives."""
        try:
            with self.here.sessions.begin() as session:
                return action(session)
        except SQLAlchemyError as error:
            logger.warning("The database did not answer: %s", getattr(error, "orig", error))
            return None


def _cause_of_death(status: int | None) -> str:
    if status == _KILLED:
        return "Its process was killed. The usual cause is that the machine ran out of memory."
    return f"Its process crashed with status {status}. The details are in the server's log."
