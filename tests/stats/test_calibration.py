"""Shuffles within a design, and the error rates that come from them."""

import numpy as np
import pytest
from scipy.stats import norm

from regloom.stats.calibration import Null
from regloom.stats.design import codes
from regloom.stats.permutation import Shuffler
from regloom.stats.projection import within_groups
from support.problems import noise, replicated_noise, series_noise


def test_codes_number_combinations_in_sorted_order():
    assert codes(np.array([2, -1, 2, 2]), np.array([0.5, -np.inf, 0.5, 0.1])).tolist() == [2, 0, 2, 1]


def spread_of_correlations(first, second):
    return np.std(first @ second.T) / first.shape[1]


@pytest.mark.parametrize(
    ("problem", "within"),
    [
        (noise(200, 60), False),
        (replicated_noise(200, 20, 3), True),
        (series_noise(200, 6, 10), False),
        (series_noise(200, 1, 40), False),
    ],
    ids=["free", "replicates", "series", "one series"],
)
def test_shuffled_genes_correlate_by_chance_as_much_as_unrelated_ones(problem, within):
    profiles = within_groups(problem)
    copies = Shuffler(problem.design, profiles, within=within)(profiles[100:], np.random.default_rng(0))
    expected = spread_of_correlations(profiles[:100], profiles[100:])
    assert spread_of_correlations(profiles[:100], copies) == pytest.approx(expected, rel=0.1)
    assert abs(np.mean(copies * profiles[100:])) < 0.1


def test_p_values_follow_the_null_distribution():
    null = Null.of(np.abs(np.random.default_rng(0).normal(size=200_000)), 200_000)
    scores = np.array([1.0, 2.0, 3.0])
    np.testing.assert_allclose(null.test(scores, 50_000)[0], 2 * norm.sf(scores), rtol=0.15)


@pytest.mark.parametrize("n_shuffled", [1000, 4000, 16_000])
def test_the_false_discovery_rate_holds_however_much_is_shuffled(n_shuffled):
    rng, alarms, false_shares = np.random.default_rng(0), 0, []
    for _ in range(100):
        null, scores = Null.of(rng.exponential(size=n_shuffled), n_shuffled), rng.exponential(size=4000)
        alarms += (null.test(scores, 4000)[1] <= 0.05).any()
        scores[:400] += 8
        called = null.test(scores, 4000)[1] <= 0.05
        assert called[:400].mean() > 0.9
        false_shares.append(called[400:].sum() / called.sum())
    assert alarms <= 2
    assert np.mean(false_shares) <= 0.055


def test_a_lone_clear_edge_passes():
    rng = np.random.default_rng(0)
    q_values = Null.of(rng.exponential(size=400), 400).test(np.append(40, rng.exponential(size=99)), 100)[1]
    assert np.flatnonzero(q_values <= 0.05).tolist() == [0]
