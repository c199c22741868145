"""The supervisor's side of the job processes, which are started ahead of need and used again.

They are spawned, as every system can do: Windows has no fork, and on macOS system libraries do not survive one. A new
process takes seconds to load the numerics, so it is replaced only when it has been stopped, has failed or has grown.
The standard library's pools cannot stop one running task, which cancelling and the limits need.
"""

import multiprocessing
import os
from contextlib import closing, suppress
from threading import Lock, Thread

import psutil

from regloom.server.settings import Settings
from regloom_worker import child
from regloom_worker.child import Ending, Order
from regloom_worker.warm_up import WarmUp

MAX_GROWTH = 512 * 2**20
"""Bytes that a process may keep from its jobs, in caches and fragments, before it is replaced."""


class JobProcess:
    """One thread at a time may use it."""

    def __init__(self, settings: Settings) -> None:
        self._pipe, theirs = multiprocessing.Pipe()
        with theirs:
            self._process = multiprocessing.get_context("spawn").Process(target=child.main, args=(settings, theirs))
            self._process.start()
        self._unanswered: list[Order | WarmUp] = []
        self._memory_when_warm = 0
        self.progress = 0.0
        self.ending: Ending | None = None
        """The answer to the last order, once it has come."""

    def send(self, order: Order | WarmUp) -> None:
        self._unanswered.append(order)
        self.progress, self.ending = 0.0, None
        with suppress(ConnectionError):
            self._pipe.send(order)

    def listen(self, seconds: float) -> bool:
        """Take the messages that come in time. False once every order is answered, or the process has died."""
        try:
            while self._unanswered and self._pipe.poll(seconds):
                message, seconds = self._pipe.recv(), 0
                if not isinstance(message, Ending):
                    self.progress = min(message, 1.0)
                    continue
                if not isinstance(self._unanswered.pop(0), Order):
                    self._memory_when_warm = self.memory()
                self.ending = None if self._unanswered else message
        except (EOFError, OSError):
            self._process.join(5)
            return False
        return bool(self._unanswered)

    def is_busy(self) -> bool:
        return self.listen(0)

    @property
    def status(self) -> int | None:
        """How it exited, or None while it lives."""
        return self._process.exitcode

    def memory(self) -> int:
        with suppress(psutil.Error):
            return psutil.Process(self._process.pid).memory_info().rss
        return 0

    def growth(self) -> int:
        return self.memory() - self._memory_when_warm

    def kill(self) -> None:
        """Any thread may call this."""
        self._process.kill()

    def close(self) -> None:
        self._process.kill()
        self._process.join(5)
        self._pipe.close()


class Pool:
    """A process for each slot, and a spare once a job has run long enough for another to want to pass it."""

    def __init__(self, settings: Settings, slots: int) -> None:
        # BLAS runs on one thread in any case, and starting a pool of its threads takes time.
        os.environ["OPENBLAS_NUM_THREADS"] = "1"
        # A module in the user's working folder must not stand in for one of ours.
        os.environ["PYTHONSAFEPATH"] = "1"
        self._settings, self._slots, self._lock = settings, slots, Lock()
        self._is_compiled = self._is_closed = False
        self._idle = [self._start() for _ in range(slots)]
        # Compiling takes a minute the first time, so a process of its own does it while jobs go on.
        self._compiler = JobProcess(settings) if settings.warm_up else None
        if self._compiler:
            Thread(target=self._compile, args=[self._compiler], daemon=True).start()

    @property
    def is_warm(self) -> bool:
        """Whether the default method's kernels are compiled, or nobody is compiling them."""
        return self._is_compiled or not self._compiler

    def has_ready(self) -> bool:
        """Whether a process could start on a job this moment."""
        with self._lock:
            return not all(process.is_busy() for process in self._living())

    def take(self) -> JobProcess:
        with self._lock:
            process = min(self._living(), key=JobProcess.is_busy, default=None)
            if process is None:
                return self._start("imports")
            self._idle.remove(process)
            return process

    def give_back(self, process: JobProcess) -> None:
        """Keep the process if its job ended in good order."""
        is_sound = process.ending is not None and (process.ending.refused or not process.ending.error)
        if is_sound and process.growth() < min(MAX_GROWTH, self._settings.job_memory / 4):
            with self._lock:
                # First, since it has the most loaded.
                self._idle.insert(0, process)
                n_kept = 0 if self._is_closed else self._slots + 1
                self._idle, surplus = self._idle[:n_kept], self._idle[n_kept:]
        else:
            surplus = [process]
        for each in surplus:
            each.close()
        self.keep_one_idle()

    def keep_one_idle(self) -> None:
        with self._lock:
            if not self._is_closed and not self._living():
                self._idle.append(self._start())

    def close(self) -> None:
        with self._lock:
            self._is_closed = True
            while self._idle:
                self._idle.pop().close()
        if self._compiler:
            self._compiler.kill()

    def _living(self) -> list[JobProcess]:
        for process in [process for process in self._idle if process.status is not None]:
            self._idle.remove(process)
            process.close()
        return self._idle

    def _start(self, extent: WarmUp | None = None) -> JobProcess:
        process = JobProcess(self._settings)
        process.send(extent or ("default method" if self._is_compiled else "imports"))
        return process

    def _compile(self, compiler: JobProcess) -> None:
        def warm(extent: WarmUp) -> None:
            compiler.send(extent)
            while compiler.listen(60):
                pass

        with closing(compiler):
            warm("default method")
            with self._lock:
                self._is_compiled = True
                for process in self._living():
                    process.send("default method")
            warm("every method")
