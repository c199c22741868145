"""A large matrix with a row for each cell, left where it is and read a block of cells at a time."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any, Self

import numpy as np

from regloom.core.arrays import Bools, Ints
from regloom.core.errors import InputError
from regloom.io import limits

if TYPE_CHECKING:
    from scipy import sparse

LEFT_IN_PLACE_FROM = 10_000_000
"""Stored values. A smaller matrix is simply read."""
_BLOCK_VALUES = 2**22
"""About 32 MB with their indices: large enough for fast reads, and small beside the results."""


@dataclass(frozen=True)
class CellRows:
    """It stands for a (n_genes, n_cells) matrix. Indexing and transposing are free; `blocks` and `load` read."""

    genes: Ints
    """The source's columns that it holds; likewise `cells` of its rows."""
    cells: Ints
    size: int
    """How many values the source stores."""
    width: int
    """How many columns the source has."""
    path: str = ""
    node: str = ""
    """Where the source is in the HDF5 file at `path`: a dense array, or a group that holds a CSR matrix."""
    held: Any = None
    """Or else the source itself: anything whose rows can be sliced, such as an AnnData object's X."""
    turned: bool = False

    @classmethod
    def of(cls, shape: tuple[int, int], size: int, **source: Any) -> Self:
        """`shape` is the source's own, (n_cells, n_genes)."""
        limits.check_count(max(shape), limits.MAX_NAMES, "genes or samples")
        limits.check_count(size, limits.MAX_STREAMED_VALUES, "values")
        return cls(np.arange(shape[1]), np.arange(shape[0]), int(size), int(shape[1]), **source)

    @property
    def shape(self) -> tuple[int, int]:
        return (len(self.cells), len(self.genes)) if self.turned else (len(self.genes), len(self.cells))

    @property
    def T(self) -> Self:
        return replace(self, turned=not self.turned)

    def __getitem__(self, index: Any) -> Self:
        both = index if isinstance(index, tuple) else (index, slice(None))
        genes, cells = both[::-1] if self.turned else both
        return replace(self, genes=self.genes[genes], cells=self.cells[cells])

    def blocks(self) -> Iterator["sparse.csr_array"]:
        """(n_cells, n_genes) float32 blocks, of the cells in the order of the source."""
        wanted = np.sort(self.cells)
        every_gene = np.array_equal(self.genes, np.arange(self.width))
        with self._opened() as rows:
            step = self._step(rows)
            for part in np.split(wanted, np.flatnonzero(np.diff(wanted // step)) + 1) if len(wanted) else ():
                block = _checked(rows[int(part[0]) : int(part[-1]) + 1], int(part[0]))
                block = block if len(part) == block.shape[0] else block[part - part[0]]
                yield block if every_gene else block[:, self.genes]

    def filled(self) -> Bools:
        """(n_cells,) whether each cell has any value but 0. It costs far less than reading the blocks."""
        with self._opened() as rows:
            if isinstance(rows, _SparseRows):
                return np.asarray(rows.filled()[self.cells])
            step = self._step(rows)
            parts = (rows[start : start + step] for start in range(0, rows.shape[0], step))
            found = [_SparseRows.of(part).filled() if hasattr(part, "tocsr") else part.any(axis=1) for part in parts]
        return np.asarray(np.concatenate(found)[self.cells])

    def _step(self, rows: Any) -> int:
        """How many of the source's rows make a block."""
        return max(1, _BLOCK_VALUES * int(rows.shape[0]) // max(self.size, 1))

    def load(self) -> Any:
        """(n_genes, n_cells) CSR."""
        from scipy import sparse

        parts, stored = [], 0
        for block in self.blocks():
            parts.append(block)
            if (stored := stored + block.nnz) > limits.MAX_VALUES:
                raise InputError(f"These cells hold more than {limits.MAX_VALUES:,} values. Lower max_cells.")
        by_cell = sparse.vstack(parts, format="csr")
        parts.clear()
        by_cell = by_cell[np.argsort(np.argsort(self.cells))]
        by_gene = sparse.csr_array(by_cell.T)
        by_gene.sum_duplicates()  # Only now, since it needs sorted indices, and transposing has sorted them.
        return by_gene

    @contextmanager
    def _opened(self) -> Iterator[Any]:
        if hasattr(self.held, "tocsr"):
            yield _SparseRows.of(self.held)
        elif self.held is not None:
            yield self.held
        else:
            # Imported late, because h5py takes longer to load than most tables take to read.
            from regloom.io.containers.hdf5_files import opened_node

            with opened_node(self.path, self.node) as node:
                parts = ("data", "indices", "indptr")
                yield (
                    node
                    if hasattr(node, "shape")
                    else _SparseRows(node.attrs["shape"], *(node[part] for part in parts))
                )


@dataclass(frozen=True)
class _SparseRows:
    """The three arrays of a CSR matrix, in memory or in a file."""

    shape: Any
    data: Any
    indices: Any
    starts: Any

    @classmethod
    def of(cls, matrix: Any) -> Self:
        return cls(matrix.shape, matrix.data, matrix.indices, matrix.indptr)

    def filled(self) -> Bools:
        """Whether each row holds a value. Of a file only the rows' starts are read, so a stored 0 counts there."""
        starts = self.starts[()]
        if isinstance(self.data, np.ndarray) and not self.data.all():
            starts = starts - np.searchsorted(np.flatnonzero(self.data == 0), starts)
        return np.asarray(np.diff(starts) > 0)

    def __getitem__(self, rows: slice) -> Any:
        from scipy import sparse

        starts = self.starts[rows.start : rows.stop + 1]
        stored = slice(int(starts[0]), int(starts[-1]))
        limits.check_count(stored.stop - stored.start, limits.MAX_VALUES, "values in one block of cells")
        parts = self.data[stored], self.indices[stored], (starts - starts[0]).astype(np.int32)
        block = sparse.csr_array(parts, shape=(rows.stop - rows.start, int(self.shape[1])))
        block.check_format(full_check=True)  # An index out of range would otherwise corrupt memory.
        return block


def loaded(values: Any) -> Any:
    """Any matrix of expression, in memory."""
    return values.load() if isinstance(values, CellRows) else values


def _checked(rows: Any, first: int) -> "sparse.csr_array":
    from scipy import sparse

    if rows.dtype.kind not in "fiub":
        raise InputError(f"The values are not numbers, but of the type {rows.dtype}.")
    block = sparse.csr_array(rows if rows.dtype == np.float32 else rows.astype(np.float32))
    # A missing value fails the quick test too.
    plain = -limits.MAX_MAGNITUDE <= block.data.min(initial=0) <= block.data.max(initial=0) <= limits.MAX_MAGNITUDE
    if not plain and (np.abs(block.data) > limits.MAX_MAGNITUDE).any():
        cell = first + np.searchsorted(block.indptr, np.argmax(np.abs(block.data) > limits.MAX_MAGNITUDE), "right")
        raise InputError(
            f"Cell number {cell:,} has a value that is infinite, or over {limits.MAX_MAGNITUDE:g} in size."
        )
    return block
