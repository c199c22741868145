"""Where a result is written: its name is checked first, and a failure leaves the previous file whole."""

import gzip
import os
import secrets
import shutil
import signal
import threading
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from regloom.core.errors import InputError

_TSV_SUFFIXES = ("", "txt", "tab")


def format_of(path: Path, suffixes: Sequence[str]) -> str:
    """Which of these suffixes a name has, before any .gz. A name with none, .txt or .tab means TSV."""
    suffix = Path(path.name.lower().removesuffix(".gz")).suffix[1:]
    if suffix in _TSV_SUFFIXES and "tsv" in suffixes:
        return "tsv"
    if suffix not in suffixes:
        raise InputError(
            f"Cannot write {path}: its suffix must name the format, as {', '.join(f'.{known}' for known in suffixes)}."
        )
    return suffix


def check_outputs(outputs: Iterable[tuple[Path | None, Sequence[str]]], inputs: Collection[Path]) -> None:
    """Refuse, before any work, a path that cannot be written or that would destroy an input.

    Each output comes with the suffixes that it may have, or with none if any will do.
    """
    given = [(path, suffixes) for path, suffixes in outputs if path is not None]
    if len({path.resolve() for path, _ in given}) < len(given):
        raise InputError("Two outputs have the same name. Each needs a file of its own.")
    for path, suffixes in given:
        _check_output(path, inputs)
        if suffixes:
            format_of(path, suffixes)


def _check_output(path: Path, inputs: Iterable[Path]) -> None:
    if path.is_dir():
        raise InputError(f"Cannot write {path}: it is a folder.")
    if not path.parent.is_dir():
        raise InputError(f"Cannot write {path}: the folder {path.parent} does not exist.")
    if path.is_file() and any(source.exists() and path.samefile(source) for source in inputs):
        raise InputError(f"Writing {path} would overwrite an input file. Choose another name.")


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
