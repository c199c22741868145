"""Pool cells into larger samples.

Pools are random or follow a column. Pooling cells because they look alike would turn noise into co-expression.
"""

import numpy as np
from scipy import sparse

from regloom.core.arrays import factorise
from regloom.core.words import counted
from regloom.io.readers.samples import label
from regloom.prepare.columns import cell_type_column, column_roles
from regloom.prepare.design import DESIGN_COLUMNS
from regloom.prepare.history import History
from regloom.prepare.matrix import Matrix, merge_rows
from regloom.prepare.samples import column_named
from regloom.prepare.selection import require_samples
from regloom.prepare.settings import Preparation


def pool_cells(
    matrix: Matrix, settings: Preparation, rng: np.random.Generator, history: History, *, add: bool
) -> Matrix:
    """One sample for each pool: the sum of its cells if `add`, and else their mean."""
    apart = [matrix.columns[name] for name in (*DESIGN_COLUMNS, "batch") if name in matrix.columns]
    if settings.pool_by:
        apart.append(column_named(matrix.columns, settings.pool_by, "pool by"))
    else:
        # Pools that mixed donors or cell types would differ in their make-up, and their markers would go together.
        kinds = [name for name, role in column_roles(matrix.columns).items() if role == "block"]
        apart += [matrix.columns[name] for name in (*kinds, cell_type_column(matrix.columns)) if name]
    n_cells = len(matrix.samples)
    pools = factorise([tuple(label(cells[cell]) for cells in apart) for cell in range(n_cells)])
    if settings.pool_size:
        places = np.empty(n_cells, dtype=np.int64)
        for stratum in range(pools.max() + 1):
            cells = rng.permutation(np.flatnonzero(pools == stratum))
            places[cells] = np.arange(len(cells)) % max(1, len(cells) // settings.pool_size)
        pools = factorise(list(zip(pools.tolist(), places.tolist(), strict=True)))
    n_pools = int(pools.max()) + 1
    pooled = merge_rows(matrix.values.T, pools, add=add).T
    firsts = np.unique(pools, return_index=True)[1].tolist()
    columns = {
        name: tuple(cells[first] for first in firsts)
        for name, cells in matrix.columns.items()
        if len(set(zip(pools.tolist(), map(label, cells), strict=True))) == n_pools
    }
    result = Matrix(
        sparse.csr_array(pooled) if sparse.issparse(pooled) else pooled,
        matrix.genes,
        tuple(f"pool{number + 1:0{len(str(n_pools))}}" for number in range(n_pools)),
        columns,
    )
    how = "summing" if add else "averaging"
    history.step("pool", f"Pooled {counted(n_cells, 'cell')} into {counted(n_pools, 'sample')} by {how}.", result.shape)
    require_samples(result, history)
    return result
