"""Hand memory back to the system between the steps of a run."""

import ctypes
import sys
import tempfile
from contextlib import suppress

import numpy as np
import pyarrow as pa

from regloom.core.arrays import Floats

_LARGE_BYTES = 50_000_000
"""A smaller array is little beside the libraries themselves."""


def release_freed_memory() -> None:
    """NumPy, Arrow and the engine that draws figures each have an allocator, and none reuses what another has freed."""
    pa.default_memory_pool().release_unused()
    # NumPy's is malloc, and glibc's keeps all that lies below any block that is still in use.
    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        trim(0)


def set_aside(values: Floats) -> Floats:
    """A large array as a map of a nameless temporary file, which takes memory only as it is read."""
    if values.nbytes >= _LARGE_BYTES:
        with suppress(OSError), tempfile.TemporaryFile() as file:  # A full disk only costs the memory.
            values.tofile(file)
            return np.memmap(file, values.dtype, "r", shape=values.shape)
    return values
