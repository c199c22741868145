"""Opening HDF5 files, and saying when they are damaged."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import h5py

from regloom.core.errors import InputError
from regloom.io.containers.hdf5_heaps import CheckedHeaps
from regloom.io.containers.source import DamagedFile

HDF5_ERRORS = (OSError, LookupError, ValueError, TypeError, AttributeError, RuntimeError, OverflowError)
"""h5py reports damage, and parts that are absent or of another type, as any of these."""


@contextmanager
def damage_explained() -> Iterator[None]:
    try:
        yield
    except InputError:
        raise
    except HDF5_ERRORS as error:
        raise DamagedFile(
            f"The HDF5 file is cut off, damaged or incomplete ({error}). Copy or save it again."
        ) from None


@contextmanager
def opened_node(path: str, node: str) -> Iterator[Any]:
    """A dataset or group. What goes wrong while it is open is reported as damage."""
    with Path(path).open("rb") as stream, damage_explained(), h5py.File(CheckedHeaps(stream)) as file:
        yield file[node]
