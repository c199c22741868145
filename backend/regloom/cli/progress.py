"""The progress bar of a run, and the notices that are printed beside it."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from tqdm import tqdm

from regloom.core.record import Notice

_BAR = "{desc} {percentage:3.0f}%|{bar}| {elapsed} spent, {remaining} left"


@contextmanager
def progress_bar(title: str, *, quiet: bool) -> Iterator[Callable[[float], None]]:
    """Gives the function that takes the share done. Nothing is drawn unless standard error is a terminal."""
    with tqdm(total=1.0, desc=title, bar_format=_BAR, leave=False, disable=quiet or None) as bar:

        def advance(done: float) -> None:
            bar.update(max(0, done - bar.n))

        yield advance


def tell_beside_bar(message: str) -> None:
    tqdm.write(message, sys.stderr)


def notice_line(notice: Notice) -> str:
    return f"{'warning' if notice.level == 'warning' else 'note'}: {notice.message}"
