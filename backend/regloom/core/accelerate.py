"""Keeping Apple's BLAS, Accelerate, on one thread. threadpoolctl, which limits every other BLAS, cannot.

Accelerate reads VECLIB_MAXIMUM_THREADS once, so the package sets that when it is imported. This module is for a
program that had loaded NumPy by then.
"""

import ctypes
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache

_SINGLE_THREADED = 1


@contextmanager
def single_threaded() -> Iterator[None]:
    """The setting belongs to the calling thread, and exists from macOS 15. Elsewhere this does nothing."""
    library = _library()
    if library is None:
        yield
        return
    before = library.BLASGetThreading()
    library.BLASSetThreading(_SINGLE_THREADED)
    try:
        yield
    finally:
        library.BLASSetThreading(before)


@cache
def _library() -> ctypes.CDLL | None:
    is_mac = sys.platform == "darwin"
    library = ctypes.CDLL("/System/Library/Frameworks/Accelerate.framework/Accelerate") if is_mac else None
    return library if hasattr(library, "BLASSetThreading") else None
