"""Write a file beside its place and move it there, so that a failure leaves the previous one whole."""

import gzip
import os
import secrets
import shutil
import signal
import threading
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

_STOP_SIGNALS = tuple(getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name))
"""By default these end Python at once, without running any `finally`."""
_drafts: set[Path] = set()


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """A path to write to, which becomes `path` if the block succeeds. A pipe or a device is written to directly."""
    if path.exists() and not path.is_file():
        yield path
        return
    target = path.resolve()
    draft = target.with_name(f".{secrets.token_hex(6)}.{target.name[-100:]}")
    try:
        if target.exists():
            target.open("ab").close()  # Moving a file into place would get round a write protection.
            draft.touch(0o600)
        with _removed_if_stopped(draft):
            yield draft
            with draft.open("ab") as file:
                os.fsync(file.fileno())
        if target.exists():
            shutil.copymode(target, draft)
        draft.replace(target)
    except OSError as error:
        raise OSError(error.errno, error.strerror or str(error), str(path)) from None
    finally:
        draft.unlink(missing_ok=True)


@contextmanager
def _removed_if_stopped(draft: Path) -> Iterator[None]:
    """A scheduler's time limit must not leave a hidden file behind. A program's own handlers stay in charge."""
    is_main = threading.current_thread() is threading.main_thread()
    unhandled = [number for number in _STOP_SIGNALS if is_main and signal.getsignal(number) is signal.SIG_DFL]
    _drafts.add(draft)
    for number in unhandled:
        signal.signal(number, _remove_drafts_and_stop)
    try:
        yield
    finally:
        for number in unhandled:
            signal.signal(number, signal.SIG_DFL)
        _drafts.discard(draft)


def _remove_drafts_and_stop(number: int, _frame: object) -> None:
    for draft in tuple(_drafts):
        with suppress(OSError):
            draft.unlink()
    signal.signal(number, signal.SIG_DFL)
    signal.raise_signal(number)


def write_file(path: Path, chunks: Iterable[bytes]) -> None:
    """Replace a file with these bytes, compressed if its name ends in .gz."""
    with replacing(path) as draft, draft.open("wb") as file:
        if path.suffix.lower() == ".gz":
            # Without a name or a time in its header, the same table gives the same compressed bytes.
            with gzip.GzipFile("", "wb", 3, file, mtime=0) as compressed:
                compressed.writelines(chunks)
        else:
            file.writelines(chunks)
