import tracemalloc

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from scipy.stats import rankdata

from regloom.engines import ggm, pmi
from regloom.engines.relevance import correlation, mi
from regloom.stats.pairs import pair_products
from regloom.stats.ranking import quantiles
from support.problems import make_problem, noise, planted, run_engine, selected_pairs

ENGINES = pytest.mark.parametrize(
    "engine", [pmi.ENGINE, ggm.ENGINE, correlation.ENGINE, mi.ENGINE], ids=lambda engine: engine.name
)


@pytest.mark.parametrize(("n_samples", "n_pairs"), [(7, 50), (2500, 50), (2500, 1), (2500, 0)])
@pytest.mark.parametrize("squared", [False, True])
def test_pair_products_keep_the_order_of_repeated_pairs(n_samples, n_pairs, squared):
    rng = np.random.default_rng(0)
    rows, (first, second) = rng.normal(size=(5, n_samples)).astype(np.float32), rng.integers(5, size=(2, n_pairs))
    expected = ((rows[first] * rows[second].astype(float)) ** (1 + squared)).sum(axis=1)
    np.testing.assert_allclose(pair_products(rows, first, second, squared=squared), expected, rtol=1e-4, atol=1e-4)


@given(arrays(np.float32, (3, 7), elements=st.sampled_from([-1, 0, 0.5, 2, np.nan])))
def test_quantiles_share_ties_and_skip_gaps(values):
    expected = (rankdata(values, axis=1, nan_policy="omit") - 0.5) / np.isfinite(values).sum(axis=1, keepdims=True)
    np.testing.assert_allclose(quantiles(values), expected, rtol=1e-6)


@ENGINES
def test_renaming_the_genes_selects_the_same_network(engine):
    problem, _ = planted(40, 200)
    order = np.random.default_rng(0).permutation(40)
    renamed = selected_pairs(run_engine(engine, make_problem(problem.values[order])).edges)
    assert {frozenset(order[list(pair)]) for pair in renamed} == selected_pairs(run_engine(engine, problem).edges)


@ENGINES
def test_memory_grows_with_the_genes_and_not_with_their_pairs(engine):
    def peak(problem):
        tracemalloc.start()
        run_engine(engine, problem)
        size = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return size

    run_engine(engine, noise(10, 20))
    assert peak(noise(4500, 20)) < 3.3 * peak(noise(1500, 20))
