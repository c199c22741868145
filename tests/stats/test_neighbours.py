import numpy as np
import pytest

from regloom.core.context import Context
from regloom.stats.neighbours import nearest


@pytest.mark.parametrize("signed", [True, False])
@pytest.mark.parametrize(("n_genes", "count"), [(1, 3), (5, 8), (70, 1), (1100, 8), (1100, 101)])
@pytest.mark.parametrize("threads", [1, 3])
def test_the_nearest_genes_are_those_of_a_stable_sort(n_genes, count, signed, threads):
    # Small whole numbers give exact products, and many ties.
    profiles = np.random.default_rng(n_genes).integers(-3, 4, (n_genes, 6)).astype(np.float32)
    products = profiles @ profiles.T
    products = np.maximum(products, 0) if signed else np.abs(products)
    np.fill_diagonal(products, 0)
    products = np.pad(products, ((0, 0), (0, count)))
    order = np.argsort(-products, axis=1, kind="stable")[:, :count]
    expected = np.take_along_axis(products, order, axis=1)

    genes, sizes = nearest(profiles, count, Context(threads=threads), signed=signed)

    np.testing.assert_array_equal(sizes, expected)
    np.testing.assert_array_equal(genes, order * (expected > 0))
