"""A job process: it does one job after another, and a crash or a kill here costs only the job that it was doing."""

import logging
import multiprocessing
import os
import signal
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from multiprocessing.connection import Connection, wait
from pathlib import Path
from threading import Lock, Thread
from typing import TypeVar

import psutil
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
from regloom_worker.warm_up import WarmUp, warm_up

Value = TypeVar("Value")

_LEAST_STEP = 0.005
"""A smaller gain in progress would not show on a bar, and is not sent."""

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Order:
    claim: job_table.Claim
    scratch: Path
    threads: int


@dataclass(frozen=True)
class Ending:
    """The answer to an order. The messages before it are shares of the work done."""

    error: str | None = None
    refused: bool = False


def main(settings: Settings, supervisor: Connection) -> None:
    # Ctrl-C reaches the whole process group, and it is for the supervisor to act on it.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=_exit_with_parent, daemon=True).start()
    start_logging(settings)
    here, sending, reported = Installation(settings), Lock(), 0.0

    def progress(share: float) -> None:
        nonlocal reported
        if abs(share - reported) > _LEAST_STEP:
            reported = float(share)
            with sending, suppress(ConnectionError):
                supervisor.send(reported)

    with suppress(EOFError, ConnectionError):
        while True:
            order, reported = supervisor.recv(), 0.0
            supervisor.send(_obey(here, order, progress))


def _obey(here: Installation, order: Order | WarmUp, progress: Callable[[float], None]) -> Ending:
    if order == "every method" or (isinstance(order, Order) and order.claim.run_id):
        _lower_priority()
    try:
        if isinstance(order, Order):
            logger.info("Job started", extra=order.claim.labels | {"pid": os.getpid()})
            # An unpacked copy of an upload can be large, and the system's temporary folder is often memory.
            tempfile.tempdir = str(order.scratch)
            do_job(here, order, progress)
        else:
            warm_up(order)
    except Exception as error:
        return explain(error)
    finally:
        tempfile.tempdir = None
    return Ending()


@cache
def _lower_priority() -> None:
    """So that pages stay quick while runs take every core. It is done once, and cannot be undone."""
    if sys.platform == "win32":
        psutil.Process().nice(psutil.BELOW_NORMAL_PRIORITY_CLASS)
    else:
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


def _exit_with_parent() -> None:
    parent = multiprocessing.parent_process()
    assert parent
    wait([parent.sentinel])
    os._exit(1)
