"""Hand freed memory back to the system between the steps of a run."""

import ctypes
import sys

import pyarrow as pa


def release_freed_memory() -> None:
    """NumPy, Arrow and the engine that draws figures each have an allocator, and none reuses what another has freed."""
    pa.default_memory_pool().release_unused()
    # NumPy's is malloc, and glibc's keeps all that lies below any block that is still in use.
    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        trim(0)
