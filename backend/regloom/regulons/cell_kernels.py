"""Loops over the stored values of a block of cells, which is a CSR matrix with a row for each cell.

Indices are unsigned, which spares each access a test for a negative one.
"""

import numpy as np

from regloom.core.arrays import Floats, Ints
from regloom.core.kernels import kernel


@kernel
def add_by_group(starts: Ints, genes: Ints, values: Floats, groups: Ints, sums: Floats) -> None:
    """Add each cell to its group's row of (n_groups, n_genes). Group -1 is left out."""
    for cell in range(len(groups)):
        if groups[cell] >= 0:
            row = sums[groups[cell]]
            for entry in range(np.uint64(starts[cell]), np.uint64(starts[cell + 1])):
                row[np.uint32(genes[entry])] += values[entry]


@kernel
def add_moments(genes: Ints, values: Floats, moments: Floats) -> None:
    """Add to (n_genes, 3) the number of values other than 0, their sum and the sum of their squares."""
    for entry in range(len(values)):
        value, gene = np.float64(values[entry]), np.uint32(genes[entry])
        moments[gene, 0] += value != 0
        moments[gene, 1] += value
        moments[gene, 2] += value * value


@kernel
def weighted_sums(
    starts: Ints,
    genes: Ints,
    values: Floats,
    scaling: Floats,
    gene_starts: Ints,
    regulators: Ints,
    weights: Floats,
    products: Floats,
    sums: Floats,
) -> None:
    """Add to (n_cells, n_regulators) the weighted sums of u = min(value / sd, cap), which is 0 where the value is.

    `scaling` is (n_genes, 3): 1 / sd, the cap, and m = mean / sd. The scaled value is z = u - m, so its sums follow
    from those of u without a visit to the zeros. (n_cells, 2) `sums` gets the sums of u and of z^2 - m^2.
    """
    for cell in range(len(products)):
        row, total, squares = products[cell], 0.0, 0.0
        for entry in range(np.uint64(starts[cell]), np.uint64(starts[cell + 1])):
            gene = np.uint32(genes[entry])
            value = min(values[entry] * scaling[gene, 0], scaling[gene, 1])
            total += value
            squares += value * (value - 2 * scaling[gene, 2])
            for edge in range(gene_starts[gene], gene_starts[gene + np.uint32(1)]):
                row[regulators[edge]] += weights[edge] * value
        sums[cell, 0], sums[cell, 1] = total, squares
