"""The name of what a run is doing, for whoever waits for it. Reading and preparing have no share done to report."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

READING, PREPARING = "Reading the files", "Preparing the data"
WRITING, DRAWING = "Writing the results", "Drawing the report"

_listener: ContextVar[Callable[[str], None] | None] = ContextVar("stage_listener", default=None)


@contextmanager
def on_stage(listener: Callable[[str], None]) -> Iterator[None]:
    """Within this, the listener is told each stage that this thread begins."""
    token = _listener.set(listener)
    try:
        yield
    finally:
        _listener.reset(token)


def begin_stage(name: str) -> None:
    if listener := _listener.get():
        listener(name)
