"""Bytes out of their wrapping: compression, archives and folders, all recognised by content."""

import bz2
import codecs
import gzip
import io
import lzma
import re
import shutil
import tarfile
import tempfile
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, replace
from functools import cached_property, partial
from itertools import islice
from pathlib import Path, PurePosixPath
from typing import IO, Any

import pyarrow as pa

from regloom.core.errors import InputError
from regloom.core.words import quoted
from regloom.io import limits
from regloom.io.containers import workbook

DAMAGE = (OSError, EOFError, UnicodeDecodeError, zlib.error, lzma.LZMAError, zipfile.BadZipFile, tarfile.TarError)
_UNWRAPPERS: dict[bytes, Callable[[IO[bytes]], Any]] = {
    b"\x1f\x8b": gzip.open,
    b"\xfd7zXZ\x00": lzma.open,
    **{b"BZh%d1AY&SY" % level: bz2.open for level in range(1, 10)},
    # Text is decoded some lines at a time, and the lines of UTF-16 cannot be told from its bytes.
    **dict.fromkeys(
        (codecs.BOM_LE, codecs.BOM_BE),
        lambda file: pa.transcoding_input_stream(pa.PythonFile(file, "r"), "utf-16", "utf-8"),
    ),
}
HDF5 = b"\x89HDF\r\n\x1a\n"
_OLD_WORKBOOK = b"\xd0\xcf\x11\xe0"


class DamagedFile(InputError):
    """The bytes are cut off or corrupt, so no reading option can help."""


@contextmanager
def blamed_on(file: "Source") -> Iterator[None]:
    """Say which of several files an error is about."""
    try:
        yield
    except InputError as error:
        raise type(error)(f"In {quoted(file.name)}: {error}") from None


class Scratch(ExitStack):
    """The open files of one reading. Its temporary copies share one size limit, however many archives it holds."""

    copied = 0

    def copy(self, stream: IO[bytes]) -> IO[bytes]:
        copy = self.enter_context(tempfile.TemporaryFile())  # noqa: SIM115
        while data := stream.read(2**20):
            self.copied += len(data)
            limits.check_size(self.copied, limits.MAX_BYTES)
            copy.write(data)
        copy.seek(0)
        return copy


@dataclass(frozen=True)
class Source:
    """A file that can be read from its start any number of times."""

    name: str
    opener: Callable[[], Any]
    """Gives a context manager of a binary stream."""
    path: Path | None = None
    """Set if these are the very bytes of a file."""
    rows: Callable[[], workbook.Rows] | None = None
    """A sheet of a workbook has cells in place of bytes."""

    @contextmanager
    def open(self) -> Iterator[IO[bytes]]:
        with self.opener() as stream, io.BufferedReader(_Bounded(stream), 2**16) as bounded:
            yield bounded

    @cached_property
    def start(self) -> bytes:
        with self.open() as stream:
            return stream.read(2**10)

    def seekable(self, stack: Scratch) -> IO[bytes]:
        """The bytes with random access, which for anything compressed takes a temporary copy."""
        if self.path:
            file: IO[bytes] = stack.enter_context(self.opener())
            return file
        with self.open() as stream:
            return stack.copy(stream)


class _Bounded(io.RawIOBase):
    def __init__(self, stream: IO[bytes]) -> None:
        self._stream = stream
        self._size = 0

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        data = self._stream.read(len(buffer))
        self._size += len(data)
        limits.check_size(self._size, limits.MAX_BYTES)
        buffer[: len(data)] = data
        return len(data)


def from_bytes(data: bytes, stack: Scratch) -> list[Source]:
    """As `from_path`, for the bytes of a file."""
    return unpack(Source("", partial(io.BytesIO, data)), stack)


def from_path(path: Path, stack: Scratch) -> list[Source]:
    """The file, or the files in the folder, archive or workbook, each decompressed."""
    if path.is_dir():
        files = [file for file in islice(path.rglob("*"), limits.MAX_MEMBERS + 1) if file.is_file()]
        return _members([_on_disk(file, file.relative_to(path).as_posix()) for file in files], stack, 0)
    if not path.exists():
        raise InputError("There is no such file.")
    if not path.is_file():  # A pipe can be read only once.
        copy = Path(stack.enter_context(tempfile.TemporaryDirectory())) / "pipe"
        with _on_disk(path, "").open() as pipe, copy.open("wb") as file:
            shutil.copyfileobj(pipe, file)
        return unpack(replace(_on_disk(copy, ""), path=None), stack)
    return unpack(_on_disk(path, ""), stack)


def beside(path: Path, pattern: str, stack: Scratch) -> list[Source]:
    """The files in the same folder whose names hold a pattern."""
    files = [file for file in path.parent.iterdir() if re.search(pattern, file.name) and file.is_file()]
    return _members([_on_disk(file, file.name) for file in files], stack, 0)


def _on_disk(path: Path, name: str) -> Source:
    source, size = Source(name, partial(path.open, "rb"), path), path.stat().st_size
    is_large_hdf5 = size > limits.MAX_BYTES and source.start.startswith(HDF5)
    limits.check_size(size, limits.MAX_HDF5_BYTES if is_large_hdf5 else limits.MAX_BYTES)
    return source


def unpack(source: Source, stack: Scratch, depth: int = 0) -> list[Source]:
    limits.check_count(depth, limits.MAX_NESTING, "levels of compression and archives")
    for magic, unwrap in _UNWRAPPERS.items():
        if source.start.startswith(magic):
            return unpack(Source(source.name, partial(_unwrapped, source, unwrap)), stack, depth + 1)
    if source.start.startswith(_OLD_WORKBOOK):
        return _sheets(source, source.seekable(stack))
    if source.start.startswith((b"PK\x03\x04", b"PK\x05\x06")):
        return _zip_members(source, stack, depth)
    if source.start[257:262] == b"ustar" and b"\0" in source.start[:257]:
        tar = stack.enter_context(tarfile.TarFile(fileobj=source.seekable(stack)))
        entries = [entry for entry in islice(tar, limits.MAX_MEMBERS + 1) if entry.isfile()]
        limits.check_size(sum(entry.size for entry in entries), limits.MAX_BYTES)
        return _members([Source(entry.name, partial(tar.extractfile, entry)) for entry in entries], stack, depth + 1)
    return [source]


@contextmanager
def _unwrapped(source: Source, unwrap: Callable[[IO[bytes]], Any]) -> Iterator[IO[bytes]]:
    with source.open() as packed, unwrap(packed) as stream:
        yield stream


def _zip_members(source: Source, stack: Scratch, depth: int) -> list[Source]:
    file = source.seekable(stack)
    try:
        archive = stack.enter_context(zipfile.ZipFile(file))
        entries = [entry for entry in archive.infolist() if not entry.filename.endswith("/")]
        limits.check_size(sum(entry.file_size for entry in entries), limits.MAX_BYTES)
        if any(entry.flag_bits & 1 for entry in entries):
            raise InputError("The archive has a password. Unpack it first.")
        if workbook.is_workbook(archive):
            return _sheets(source, file, archive)
        return _members([Source(entry.filename, partial(archive.open, entry)) for entry in entries], stack, depth + 1)
    except (RuntimeError, UnicodeDecodeError) as error:
        raise InputError(f"The archive cannot be opened ({error}). Unpack it first.") from None


def _sheets(source: Source, file: IO[bytes], archive: zipfile.ZipFile | None = None) -> list[Source]:
    prefix = f"{source.name}/" if source.name else ""
    return [Source(prefix + name, io.BytesIO, rows=rows) for name, rows in workbook.sheets(file, archive).items()]


def _members(files: list[Source], stack: Scratch, depth: int) -> list[Source]:
    members: list[Source] = []
    for file in sorted(files, key=lambda file: file.name):
        if not any(part.startswith((".", "__MACOSX")) for part in PurePosixPath(file.name).parts):
            members += unpack(file, stack, depth)
            limits.check_count(max(len(files), len(members)), limits.MAX_MEMBERS, "files")
    return members
