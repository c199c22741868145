import numpy as np
import pytest

from regloom.stats.explained import Residuals, p_explains, typical_correlation
from regloom.stats.linear_models import LeastSquares


def left(values, terms):
    model = LeastSquares(np.column_stack([np.ones(values.shape[1]), terms]))
    return Residuals(model.residuals(values), model.degrees_of_freedom)


@pytest.mark.parametrize(("n_samples", "n_terms"), [(6, 1), (8, 3), (30, 1)])
def test_terms_with_no_effect_are_seldom_taken_though_the_genes_move_together(n_samples, n_terms):
    rng = np.random.default_rng(0)
    values = rng.normal(size=(100, 2)) @ rng.normal(size=(2, n_samples)) + rng.normal(size=(100, n_samples))
    before = left(values, np.empty((n_samples, 0)))
    p_values = [p_explains(before, left(values, rng.normal(size=(n_samples, n_terms)))) for _ in range(300)]
    assert np.mean(np.array(p_values) <= 0.05) <= 0.07


def test_groups_are_found_with_their_correlation():
    rng, groups = np.random.default_rng(0), np.arange(24) // 4
    values = rng.normal(size=(500, 6))[:, groups] + rng.normal(size=(500, 24))
    before, after = left(values, np.empty((24, 0))), left(values, np.eye(6)[groups])
    assert p_explains(before, after) < 1e-6
    assert typical_correlation(before, after, 4) == pytest.approx(0.5, abs=0.05)
