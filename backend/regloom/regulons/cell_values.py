"""Single cells a block at a time, on a logged scale and as counts, whatever the file holds."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy import sparse

from regloom.core.arrays import Floats, Ints
from regloom.io.cell_rows import CellRows

Block = Any
"""(n_cells, n_genes) scipy.sparse.csr_array of float32."""

TOTAL = 10_000
"""Each cell's counts are scaled to this sum before the logarithm, as Seurat and scanpy do."""


def by_cell(values: Any) -> CellRows:
    """Any (n_genes, n_cells) matrix, so that it can be read in blocks of cells."""
    if isinstance(values, CellRows):
        return values
    rows = values.T if isinstance(values, np.ndarray) else sparse.csr_array(values.T)
    return CellRows.of(rows.shape, rows.size, held=rows)


@dataclass(frozen=True)
class CellScale:
    """How a block's stored values become logged values and counts."""

    unlogged: bool
    """The values are counts, or in proportion to them."""
    base: float | None = None
    """For logged values: the base of the logarithm, if undoing it gives whole multiples of each cell's least value."""

    @classmethod
    def of(cls, block: Block, *, unlogged: bool) -> "CellScale":
        block = block[:200]
        if unlogged or not block.nnz or not 0 <= block.data.min() <= block.data.max() < 50:
            return cls(unlogged)
        for base in (np.e, 2.0, 10.0):
            counts = cls(False, base).counts(block)
            few = counts[(counts > 1.01) & (counts < 20)]
            if len(few) and np.mean(np.abs(few - np.round(few)) < 0.05) > 0.9:
                return cls(False, base)
        return cls(False)

    @property
    def has_counts(self) -> bool:
        return self.unlogged or self.base is not None

    def logged(self, block: Block) -> Floats:
        """(nnz,) log(1 + 10,000 count / the cell's total), or the values themselves if they are logged."""
        if not self.unlogged:
            return np.asarray(block.data)
        factors = (TOTAL / np.maximum(_by_cell(np.add, block.data, block), 1e-30)).astype(np.float32)
        values = np.repeat(factors, np.diff(block.indptr))
        values *= block.data
        values += 1  # NumPy has vector instructions for log on more processors than for log1p.
        return np.asarray(np.log(values, out=values))

    @staticmethod
    def detected(block: Block) -> Ints:
        """(n_cells,) how many genes each has. Among scaled values, those above their mean."""
        scaled = block.nnz and block.data.min() < 0
        return np.asarray(np.diff((block > 0 if scaled else block).indptr))

    def counts(self, block: Block) -> Floats:
        """(nnz,) what is summed by donor: counts, or the logged values if no counts can be had."""
        if self.base is None:
            return np.asarray(block.data)
        amounts = np.expm1(block.data * np.float32(np.log(self.base)))
        least = _by_cell(np.minimum, np.where(amounts > 0, amounts, np.inf), block)
        return np.asarray(amounts / np.repeat(least, np.diff(block.indptr)))


def _by_cell(reduction: np.ufunc, values: Floats, block: Block) -> Floats:
    """(n_cells,) with 1 for a cell that has no values."""
    filled = np.diff(block.indptr) > 0
    reduced = np.ones(len(filled), dtype=values.dtype)
    reduced[filled] = reduction.reduceat(values, block.indptr[:-1][filled])
    return reduced
