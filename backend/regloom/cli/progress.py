"""The progress bar of a run, and the notices that are printed beside it."""

import sys
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path
from threading import Event, Thread

from tqdm import tqdm

from regloom.core.record import Notice
from regloom.core.stages import WRITING, begin_stage, on_stage

_BAR = "{desc} {percentage:3.0f}%|{bar}| {elapsed} spent, {remaining} left"
_CLOCK = "{desc}, {elapsed} spent"
"""Until some share of the work is done."""
_SECONDS_BETWEEN_DRAWINGS = 0.5
"""So that the clock shows every second."""


@contextmanager
def progress_bar(title: str, *, quiet: bool = False, stage: str = "") -> Iterator[Callable[[float], None]]:
    """Gives the function that takes the share done. Nothing is drawn unless standard error is a terminal.

    The title is followed by `stage`, until the work begins another.
    """
    with tqdm(total=1.0, desc=title, bar_format=_CLOCK, leave=False, disable=quiet or None) as bar:

        def advance(done: float) -> None:
            bar.bar_format = _BAR
            bar.update(max(0, done - bar.n))

        with _clock_running(bar.refresh), on_stage(lambda name: bar.set_description_str(f"{title}: {name.lower()}")):
            if stage:
                begin_stage(stage)
            yield advance


def writing_bar(title: str, output: Path | None, *, quiet: bool = False) -> AbstractContextManager[object]:
    """None is drawn if the output is printed, since its lines would run into the bar."""
    return progress_bar(title, quiet=quiet or str(output) == "-", stage=WRITING)


@contextmanager
def _clock_running(draw: Callable[[], object]) -> Iterator[None]:
    """tqdm draws only when it is told of progress, which a long step may not do for many seconds."""
    finished = Event()

    def keep_drawing() -> None:
        while not finished.wait(_SECONDS_BETWEEN_DRAWINGS):
            draw()

    thread = Thread(target=keep_drawing, daemon=True)
    thread.start()
    try:
        yield
    finally:
        finished.set()
        # An interrupt in the middle of a drawing leaves tqdm's lock held, and the thread waiting for it.
        thread.join(_SECONDS_BETWEEN_DRAWINGS)


def tell_beside_bar(message: str) -> None:
    tqdm.write(message, sys.stderr)


def notice_line(notice: Notice) -> str:
    return f"{'warning' if notice.level == 'warning' else 'note'}: {notice.message}"
