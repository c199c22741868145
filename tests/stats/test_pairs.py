import tracemalloc

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from scipy.stats import rankdata

from regloom.core.context import Context
from regloom.engines import correlation, ggm, mi, pmi
from regloom.stats.pairs import best_pairs, count_pairs
from regloom.stats.ranking import quantiles
from support.problems import make_problem, noise, planted, run_engine, selected_pairs

ENGINES = pytest.mark.parametrize(
    "engine", [pmi.ENGINE, ggm.ENGINE, correlation.ENGINE, mi.ENGINE], ids=lambda engine: engine.name
)


@given(st.sets(st.integers(0, 599), min_size=1, max_size=6), st.integers(1, 4000), st.booleans(), st.integers(1, 50))
def test_the_best_pairs_are_those_of_a_full_sort(regulators, count, symmetric, n_levels):
    problem = noise(600, 3, list(regulators))
    scores = np.random.default_rng(0).integers(n_levels, size=(600, len(regulators))).astype(np.float32)
    candidates = sorted(
        (-scores[target, place], regulator, target)
        for place, regulator in enumerate(problem.regulators)
        for target in range(600)
        if target != regulator and not (symmetric and target in regulators and target < regulator)
    )
    found = best_pairs(problem, Context(), lambda rows: {"score": scores[rows]}, symmetric=symmetric, count=count)
    assert list(zip(-found["score"], found["regulator"], found["target"], strict=True)) == candidates[:count]
    assert count_pairs(problem, symmetric=symmetric) == len(candidates)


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
