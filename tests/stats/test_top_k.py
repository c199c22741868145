import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from regloom.core.context import Context
from regloom.stats.pairs import count_pairs
from regloom.stats.top_k import best_pairs, ranked_columns, top_columns
from support.problems import noise

SCORES = st.sampled_from([-np.inf, -2.5, 0, 0, 1, np.inf]) | st.floats(allow_nan=False, width=32).map(lambda x: x + 0)


@given(arrays(np.float32, st.tuples(st.just(3), st.integers(1, 40)), elements=SCORES), st.integers(0, 45))
def test_the_top_columns_are_those_of_a_stable_sort(scores, count):
    expected = np.argsort(-scores, axis=1, kind="stable")[:, :count]
    np.testing.assert_array_equal(ranked_columns(scores, count), expected)
    np.testing.assert_array_equal(top_columns(scores, count), np.sort(expected, axis=1))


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
