"""The supervisor's side of the nursery and of each child."""

import multiprocessing
import os
from contextlib import suppress
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from threading import Lock

import psutil

from regloom.server.settings import Settings
from regloom_worker import fork_server
from regloom_worker.child import Ending, Order, Started


class Child:
    def __init__(self, pipe: Connection, parent: BaseProcess) -> None:
        self._pipe, self._parent = pipe, parent
        self._process: psutil.Process | None = None
        self.progress = 0.0
        self.ending: Ending | None = None
        self.status: int | None = None
        """How it exited, if it did so without an ending. None when the nursery itself has gone."""

    def listen(self, seconds: float) -> bool:
        """Take the child's next message if one comes in time. False once the child has ended."""
        try:
            if not self._pipe.poll(seconds):
                return self._parent.is_alive()
            message = self._pipe.recv()
        except (EOFError, OSError):
            return False
        match message:
            case Started(pid):
                with suppress(psutil.Error):
                    self._process = psutil.Process(pid)
            case float():
                self.progress = min(message, 1.0)
            case Ending():
                self.ending = message
            case fork_server.Exit(status):
                self.status = status
        return isinstance(message, Started | float)

    def memory(self) -> int:
        with suppress(psutil.Error):
            return self._process.memory_info().rss if self._process else 0
        return 0

    def close(self) -> None:
        self._pipe.close()
        with suppress(psutil.Error):
            if self._process:
                self._process.kill()


class Launcher:
    def __init__(self, settings: Settings) -> None:
        self._settings, self._lock = settings, Lock()
        # BLAS runs on one thread in any case, and a pool of its threads would only slow each fork.
        os.environ["OPENBLAS_NUM_THREADS"] = "1"
        # A module in the user's working folder must not stand in for one of ours.
        os.environ["PYTHONSAFEPATH"] = "1"
        self._start_nursery()

    @property
    def warm(self) -> bool:
        """The nursery's one message is never read, so it stays there to be seen."""
        with self._lock:
            return self._nursery.is_alive() and self._orders.poll()

    def start(self, order: Order) -> Child:
        with self._lock:
            if not self._nursery.is_alive():
                self._start_nursery()
            ours, theirs = multiprocessing.Pipe()
            with theirs, suppress(ConnectionError):
                self._orders.send((order, theirs))
            return Child(ours, self._nursery)

    def close(self) -> None:
        self._orders.close()
        self._nursery.join(1)
        self._nursery.kill()

    def _start_nursery(self) -> None:
        self._orders, theirs = multiprocessing.Pipe()
        with theirs:
            context = multiprocessing.get_context("spawn")
            self._nursery = context.Process(target=fork_server.main, args=(self._settings, theirs))
            self._nursery.start()
