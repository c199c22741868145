"""A guard against the one kind of damage that the HDF5 library does not report, but loops on for ever.

HDF5 2.0.0 never returns from a heap of text that holds an object of size 0, as a run of zeroed bytes leaves it. It has
no setting against that, and the loop cannot be interrupted from Python.
"""

import io
import struct
from typing import IO, Any

_SIGNATURE = b"GCOL\x01"
_HEADER = struct.Struct("<H6xQ")
"""An object's index and size. The heap's own header has its size in the same place."""


class CheckedHeaps(io.RawIOBase):
    """An HDF5 file whose heaps of text are checked as the library asks for them."""

    def __init__(self, file: IO[bytes]) -> None:
        self._file = file

    def seek(self, offset: int, whence: int = io.SEEK_SET) -> int:
        return self._file.seek(offset, whence)

    def tell(self) -> int:
        return self._file.tell()

    def readinto(self, buffer: Any) -> int:
        start, data = self.tell(), self._file.read(len(buffer))
        if data.startswith(_SIGNATURE) and len(data) >= _HEADER.size:
            self._check(start, _HEADER.unpack_from(data)[1])
            self.seek(start + len(data))
        memoryview(buffer)[: len(data)] = data
        return len(data)

    def _check(self, start: int, length: int) -> None:
        """The library steps from object to object by their sizes, so each step must move on and stay inside."""
        place = _HEADER.size
        while place + _HEADER.size <= length:
            self.seek(start + place)
            index, size = _HEADER.unpack(self._file.read(_HEADER.size).ljust(_HEADER.size, b"\0"))
            step = _HEADER.size + -(-size // 8) * 8 if index else size
            if not 0 < step <= length - place:
                raise OSError("a heap of text is broken")
            place += step
