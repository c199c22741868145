"""Rows of a matrix in an HDF5 file, read on demand."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import h5py
from scipy import sparse

from regloom.core.errors import InputError
from regloom.io import limits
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


class _SparseRows:
    """AnnData's CSR encoding."""

    def __init__(self, group: Any) -> None:
        self.shape = tuple(map(int, group.attrs["shape"]))
        self._data, self._indices, self._starts = group["data"], group["indices"], group["indptr"]

    def __getitem__(self, rows: slice) -> Any:
        starts = self._starts[rows.start : rows.stop + 1]
        stored = slice(int(starts[0]), int(starts[-1]))
        limits.check_count(stored.stop - stored.start, limits.MAX_VALUES, "values in one block of cells")
        shape = (rows.stop - rows.start, self.shape[1])
        block = sparse.csr_array((self._data[stored], self._indices[stored], starts - starts[0]), shape=shape)
        block.check_format(full_check=True)  # An index out of range would otherwise corrupt memory.
        return block


@contextmanager
def opened_rows(path: str, node: str) -> Iterator[Any]:
    with Path(path).open("rb") as stream, damage_explained(), h5py.File(CheckedHeaps(stream)) as file:
        yield file[node] if isinstance(file[node], h5py.Dataset) else _SparseRows(file[node])
