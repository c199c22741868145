"""The warm interpreter that children are forked from, so that a job starts in milliseconds and yet in a new process."""

import gc
import multiprocessing
import signal
import sys
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from importlib import import_module
from multiprocessing.connection import Connection, wait
from multiprocessing.process import BaseProcess

from sqlalchemy.orm import configure_mappers

from regloom.server.operations.logs import start_logging
from regloom.server.settings import Settings
from regloom_worker import child

# Elsewhere, system libraries do not survive a fork. Children there start afresh, and gain only the kernels' cache.
_CONTEXT = multiprocessing.get_context("fork") if sys.platform == "linux" else multiprocessing.get_context("spawn")


@dataclass(frozen=True)
class Exit:
    status: int | None


def main(settings: Settings, orders: Connection) -> None:
    """Start a child for each order, and report on its pipe how it ended. Say on `orders` when kernels are ready."""
    # Ctrl-C reaches the whole process group, and it is for the supervisor to act on it.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    start_logging(settings)
    for module in ("regloom_worker.handlers", "sqlalchemy.dialects.postgresql.psycopg"):
        import_module(module)
    configure_mappers()
    # Setting numba up takes a second, which every child that calls a kernel would spend again.
    import_module("numba").njit(lambda: None)()
    gc.freeze()  # Otherwise each child's first collection would copy every page that it shares.
    children: dict[BaseProcess, Connection] = {}
    # Compiling takes a minute the first time, so a child does it while jobs go on.
    compiler: BaseProcess | None = _start(_compile, False) if settings.warm_up else None
    try:
        if compiler is None:
            orders.send("warm")
        while True:
            ready = wait([orders, *(process.sentinel for process in [*children, compiler] if process)])
            for process in [process for process in children if process.sentinel in ready]:
                process.join()
                with children.pop(process) as pipe, suppress(OSError):
                    pipe.send(Exit(process.exitcode))
            if orders in ready:
                order, pipe = orders.recv()
                children[_start(child.main, order, pipe)] = pipe
            elif compiler and compiler.sentinel in ready:
                _load_kernels(compiler)
                compiler = None
                orders.send("warm")
    except (EOFError, ConnectionError):
        for process in multiprocessing.active_children():
            process.kill()


def _start(target: Callable[..., None], *arguments: object) -> BaseProcess:
    process = _CONTEXT.Process(target=target, args=arguments)
    process.start()
    return process


def _compile(everything: bool) -> None:
    if everything:
        child.yield_to_others()
    _warm_up(everything)


def _load_kernels(compiler: BaseProcess) -> None:
    """Take the default method's kernels from the cache, and have the other methods' compiled in the background."""
    compiler.join()
    if compiler.exitcode == 0:
        _warm_up(everything=False)
        gc.freeze()
    _start(_compile, True)


def _warm_up(everything: bool) -> None:
    # The supervisor imports this module, and needs no numerics.
    from regloom.pipeline.warming import warm_up
    from regloom_worker.warm_up import rehearse

    warm_up(everything=everything)
    if not everything:
        rehearse()
