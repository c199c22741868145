"""A matrix on its way through preparation. It stays sparse until the genes are chosen."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np
from scipy import sparse

from regloom.core.arrays import Floats, Ints
from regloom.core.context import blocks
from regloom.io.tables import Columns, Names
from regloom.prepare.samples import take

_BLOCK_VALUES = 2**20


@dataclass(frozen=True)
class Matrix:
    values: Any
    """(n_genes, n_samples) float32, dense or CSR. Until the samples are chosen, it may be unread `CellRows`."""
    genes: Names
    samples: Names
    columns: Columns
    depths: Floats | None = None
    """(n_samples,) relative depths, once the values have been corrected for them."""
    removed_batch: Ints | None = None
    """(n_samples,) the batches whose differences were removed."""

    @property
    def shape(self) -> tuple[int, int]:
        return len(self.genes), len(self.samples)

    @property
    def least(self) -> float:
        """The least value that is stored, or 0 if none is negative."""
        return float(np.fmin.reduce(self.values.data if sparse.issparse(self.values) else self.values, None, initial=0))

    def dense(self, rows: slice | Ints) -> Floats:
        part = self.values[rows]
        return np.ascontiguousarray(part.toarray() if sparse.issparse(part) else part)

    def parts(self, genes: Ints | None = None) -> Iterator[tuple[Ints, Floats]]:
        """Blocks of all or some genes, with their dense values.

        Genes are normalised in these, so that a sparse file gives the same numbers as a dense one.
        """
        genes = np.arange(len(self.genes)) if genes is None else genes
        for block in blocks(len(genes), max(1, _BLOCK_VALUES // len(self.samples))):
            yield genes[block], self.dense(genes[block])

    def stored_in(self, n_samples: int) -> Ints:
        """The genes that may differ from 0 in so many samples, which are all unless the matrix is sparse."""
        if not sparse.issparse(self.values):
            return np.arange(len(self.genes))
        return np.flatnonzero(np.diff(self.values.indptr) >= n_samples)

    def totals(self) -> Floats:
        """(n_samples,) in float64, without the missing values."""
        totals = np.zeros(len(self.samples))
        if sparse.issparse(self.values):
            for block in blocks(self.values.nnz, _BLOCK_VALUES):
                stored = self.values.data[block]
                totals += np.bincount(self.values.indices[block], np.where(np.isnan(stored), 0, stored), len(totals))
            return totals
        return sum((np.nansum(part, axis=0, dtype=np.float64) for _, part in self.parts()), totals)

    def with_genes(self, rows: Ints) -> Self:
        if np.array_equal(rows, np.arange(len(self.genes))):
            return self
        return replace(self, values=self.values[rows], genes=tuple(self.genes[row] for row in rows.tolist()))

    def with_samples(self, rows: Ints) -> Self:
        if np.array_equal(rows, np.arange(len(self.samples))):
            return self
        values = self.values.take(rows, axis=1) if isinstance(self.values, np.ndarray) else self.values[:, rows]
        samples = tuple(self.samples[row] for row in rows.tolist())
        return replace(self, values=values, samples=samples, columns=take(self.columns, rows))


def name_order(names: Names) -> Ints:
    """The indices that sort the names."""
    return np.array(sorted(range(len(names)), key=names.__getitem__), dtype=np.int64)


def merge_rows(values: Any, owners: Ints, *, add: bool) -> Any:
    """One row for each owner: the sum, or else the mean, of its rows' values that are not missing."""
    members = sparse.csr_array((np.ones(len(owners)), (owners, np.arange(len(owners)))))
    sizes = np.bincount(owners)
    if sparse.issparse(values):
        total = sparse.csr_array(members @ values)
        total.data /= 1 if add else np.repeat(sizes, np.diff(total.indptr))
        return total.astype(np.float32)
    present = ~np.isnan(values)
    counts = members @ present
    total = members @ np.where(present, values, 0) / (1 if add else np.maximum(counts, 1))
    return np.where(counts > 0, total, np.nan).astype(np.float32)
