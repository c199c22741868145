"""Copying the whole of a file from the web or from a folder."""

import hashlib
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING
from urllib.parse import urlsplit
from urllib.request import url2pathname

from regloom import __version__
from regloom.core.errors import InputError

if TYPE_CHECKING:
    import httpx

MAX_BYTES = 2**29
_CHUNK = 2**16
_PATIENCE = 120
"""Seconds of silence. OmniPath works out its answer before it sends anything."""
_BUSY = (429, 503)
"""Too Many Requests and Service Unavailable, with which a server asks to be tried again."""
_PAUSES = (1, 2, 4)
"""Seconds before each further try, where the server names none."""
_LONGEST_PAUSE = 60
"""Someone is waiting, so a server that asks for more seconds than this is reported instead."""
_COMPRESSED = (b"\x1f\x8b", b"PK")
"""How gzip and zip files start. Their own checksums show whether they are whole."""
_CUT_OFF = "It was cut off before its end."

Progress = Callable[[int, int | None], None]
"""Takes the bytes so far, and the total if it is known."""


def copy(address: str, target: Path, progress: Progress) -> None:
    if address.lower().startswith(("http://", "https://")):
        _from_web(address, target, progress)
    else:
        _from_folder(address, target, progress)


def _from_web(address: str, target: Path, progress: Progress) -> None:
    """Without a stated length, a table that is cut off looks like a shorter table, so it has more to show."""
    headers = _download(address, target, progress)
    if "Content-Length" in headers:
        return
    with target.open("rb") as file:
        if file.read(2) in _COMPRESSED:
            return
        file.seek(max(0, target.stat().st_size - 1))
        if file.read() != b"\n":
            raise InputError(_CUT_OFF)
    # A chunked answer marks its end. Any other just stops, perhaps between two lines, so it must come the same twice.
    if "chunked" not in headers.get("Transfer-Encoding", "").lower():
        first = _checksum(target)
        _download(address, target, progress)
        if _checksum(target) != first:
            raise InputError("It came differently twice, so it was probably cut off.")


def _download(address: str, target: Path, progress: Progress) -> "httpx.Headers":
    import httpx  # Slow to import, and most runs fetch nothing.

    try:
        with _answer(address) as response:
            total = int(response.headers.get("Content-Length", 0)) or None
            _write(response.iter_bytes(_CHUNK), target, lambda _: progress(response.num_bytes_downloaded, total))
            return response.headers
    except (httpx.HTTPError, httpx.InvalidURL) as error:
        raise InputError(f"The connection failed ({str(error) or type(error).__name__}).") from None


@contextmanager
def _answer(address: str) -> Iterator["httpx.Response"]:
    """The server's successful answer, after waiting a few times for one that is busy."""
    import httpx

    headers, pauses = {"User-Agent": f"regloom/{__version__}"}, list(_PAUSES)
    while True:
        with httpx.stream("GET", address, headers=headers, follow_redirects=True, timeout=_PATIENCE) as response:
            if response.status_code == 200:
                yield response
                return
        refusal = f"The answer was {response.status_code} {response.reason_phrase}."
        if response.status_code not in _BUSY or not pauses:
            raise InputError(refusal)
        pause = _retry_after(response.headers.get("Retry-After", ""), default=pauses.pop(0))
        if pause > _LONGEST_PAUSE:
            raise InputError(f"{refusal} It asks to be tried again in about {pause / 60:,.0f} min.")
        time.sleep(pause)


def _retry_after(header: str, default: float) -> float:
    """Seconds to wait, from a header such as "120" or "Fri, 01 Jan 2027 09:30:00 GMT"."""
    try:
        if header.isdecimal():
            return float(header)
        return max(0, (parsedate_to_datetime(header) - datetime.now(UTC)).total_seconds())
    except (ValueError, TypeError):
        return default


def _from_folder(address: str, target: Path, progress: Progress) -> None:
    path = Path(url2pathname(urlsplit(address).path) if address.startswith("file:") else address).expanduser()
    try:
        source = path.open("rb")
    except OSError as error:
        raise InputError(f"{error.strerror}.") from None
    with source:
        total = path.stat().st_size
        _write(iter(partial(source.read, _CHUNK), b""), target, lambda done: progress(done, total))


def _write(chunks: Iterable[bytes], target: Path, on_written: Callable[[int], None]) -> None:
    with target.open("wb") as file:
        for chunk in chunks:
            file.write(chunk)
            if file.tell() > MAX_BYTES:
                raise InputError(f"It is larger than the limit of {MAX_BYTES // 2**20} MB.")
            on_written(file.tell())


def _checksum(path: Path) -> bytes:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").digest()
