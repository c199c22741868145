"""The process that does one job. A crash, a leak or a kill here costs that job and nothing else."""

import logging
import os
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from multiprocessing.connection import Connection
from pathlib import Path
from threading import Lock, Thread
from typing import TypeVar

from sqlalchemy.exc import OperationalError
from sqlalchemy.orm import undefer

from regloom.core.errors import InputError
from regloom.server.errors import DISK_FULL, is_disk_full
from regloom.server.installation import Installation
from regloom.server.jobs import job_table
from regloom.server.jobs.work import Commit, Work
from regloom.server.models import Job
from regloom.server.operations.logs import start_logging
from regloom.server.settings import Settings

Value = TypeVar("Value")

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Order:
    settings: Settings
    claim: job_table.Claim
    scratch: Path
    threads: int


@dataclass(frozen=True)
class Started:
    """The child's first message. The next ones are shares of the work done."""

    pid: int


@dataclass(frozen=True)
class Ending:
    """The child's last message."""

    error: str | None = None
    refused: bool = False


def main(order: Order, supervisor: Connection) -> None:
    Thread(target=_exit_with, args=[supervisor], daemon=True).start()
    supervisor.send(Started(os.getpid()))
    start_logging(order.settings)
    # An unpacked copy of an upload can be large, and the system's temporary folder is often memory.
    tempfile.tempdir = str(order.scratch)
    logger.info("Job started", extra=order.claim.labels | {"pid": os.getpid()})
    if order.claim.run_id:
        yield_to_others()
    sending, reported = Lock(), 0.0

    def send(message: float | Ending) -> None:
        with sending, suppress(ConnectionError):
            supervisor.send(message)

    def progress(share: float) -> None:
        nonlocal reported
        if abs(share - reported) > 0.005:
            reported = float(share)
            send(reported)

    try:
        do_job(Installation(order.settings), order, progress)
    except Exception as error:
        send(explain(error))
    else:
        send(Ending())


def yield_to_others() -> None:
    """So that pages stay quick while runs take every core."""
    if sys.platform != "win32":
        os.nice(5)


def explain(error: Exception) -> Ending:
    if isinstance(error, InputError):
        return Ending(str(error), refused=True)
    if isinstance(error, MemoryError):
        return Ending("It ran out of memory. Keep fewer genes or samples, or give a regulator list.")
    if is_disk_full(error):
        return Ending(DISK_FULL)
    logger.error("A job failed", exc_info=error)
    return Ending(f"It met a fault in regloom ({type(error).__name__}). The details are in the server's log.")


def do_job(here: Installation, order: Order, progress: Callable[[float], None]) -> None:
    from regloom_worker.handlers import HANDLERS  # The supervisor imports this module, and needs no numerics.

    def compute() -> Commit:
        with here.sessions() as session:
            job = session.get_one(Job, order.claim.job_id, options=[undefer(Job.payload)])
        return HANDLERS[job.kind](Work(here, job, order.scratch, order.threads, progress))

    def store() -> None:
        with here.sessions.begin() as session:
            if job_table.succeed(session, order.claim):
                commit(session)

    commit = _persist(compute)
    _persist(store)


def _persist(action: Callable[[], Value]) -> Value:
    """Wait out a database that is down, rather than throw the work away."""
    while True:
        try:
            return action()
        except OperationalError as error:
            if is_disk_full(error):
                raise
            logger.warning("Waiting for the database: %s", error.orig)
            time.sleep(1)


def _exit_with(supervisor: Connection) -> None:
    """The supervisor sends nothing, so this wakes only when it has gone."""
    supervisor.poll(None)
    os._exit(1)
