"""The groups of genes that the graphical lasso can fit apart.

Its solution has the same connected components as the graph of the pairs with |r| above the penalty (Witten, Friedman
and Simon 2011; Mazumder and Hastie 2012), so fitting each alone is exact.
"""

import numpy as np
from scipy import sparse
from scipy.sparse import csgraph

from regloom.core.arrays import Floats, Ints
from regloom.core.context import Context, blocks

_BLOCK_CELLS = 2**21
"""Correlations that are held at once, in place of all pairs'."""
_POOLED_GENES = 200
"""Smaller components are fitted together, up to about this size, since each fit has a fixed cost."""


def label_components(profiles: Floats, penalty: float, largest: int, context: Context) -> Ints | None:
    """(n_genes,) each standardised profile's component, or None as soon as one has more than `largest` genes."""
    n_genes, n_samples = profiles.shape
    labels = np.arange(n_genes)

    def links(rows: slice) -> tuple[Ints, Ints]:
        """The pairs of these genes and later ones that are not yet known to be joined."""
        known, products = labels, profiles[rows] @ profiles[rows.start :].T
        linked = (np.abs(products, out=products) > penalty * n_samples) & (known[rows, None] != known[rows.start :])
        first, second = np.divmod(np.flatnonzero(linked), n_genes - rows.start)
        return first + rows.start, second + rows.start

    for first, second in context.map(links, blocks(n_genes, max(_BLOCK_CELLS // n_genes, 64))):
        graph = sparse.coo_array((np.ones(len(first), dtype=bool), (labels[first], labels[second])), (n_genes,) * 2)
        labels = csgraph.connected_components(graph, directed=False)[1][labels]
        if np.bincount(labels).max() > largest:
            return None
    return labels


def pool_components(labels: Ints) -> list[Ints]:
    """The genes of each fit: a large component, or several small ones. Lone genes need no fit.

    Genes with neighbouring names are often alike, and the solver updates neighbours together, so the order is mixed.
    """
    sizes = np.bincount(labels)
    small = np.where((sizes > 1) & (sizes < _POOLED_GENES), sizes, 0)
    pools = np.where(small, -1 - np.cumsum(small) // _POOLED_GENES, np.arange(len(sizes)))[labels]
    genes = np.random.default_rng(0).permutation(np.flatnonzero(sizes[labels] > 1))
    return [genes[pools[genes] == pool] for pool in np.unique(pools[genes])]
