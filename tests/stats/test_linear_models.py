"""The moderated t against limma, and the univariate linear model against a plain regression."""

import numpy as np
import pytest
from scipy import stats

from regloom.stats.activity import ulm, weight_matrix
from regloom.stats.linear_models import fit, moderated_t

ROWS = [0, 7, 8, 59]
LIMMA = {
    False: (
        1.47802421,
        [2.4063398502, -0.6515600175, 5.0952388201, 1.2671474041],
        [0.08349720458, 0.56997603617, 0.06533878670, 0.28329996833],
    ),
    True: (
        1.729729321,
        [2.4352668570, -0.6652245096, 4.3672164644, 1.4979166230],
        [0.07618358824, 0.55776846452, 0.06271172844, 0.21351649912],
    ),
}
"""By `trend`: df.prior, t and p.value from limma 3.54.1's eBayes(lmFit(x, model.matrix(~ donor + treated)))."""


@pytest.mark.parametrize("trend", LIMMA)
def test_moderated_t_equals_limma(trend):
    rng = np.random.RandomState(0)
    values = rng.normal(size=(60, 6)) * rng.gamma(3, 0.2, (60, 1)) * np.linspace(2, 0.5, 60)[:, None]
    values += np.linspace(2, 12, 60)[:, None]
    values[:5, 3:] += 3
    values[7, 0] = values[8, [1, 5]] = np.nan
    redundant = np.hstack([np.repeat(np.eye(2), 3, axis=0), np.tile(np.eye(3), (2, 1))])
    fitted = fit(values, redundant, np.array([[-1.0, 1, 0, 0, 0]]).T)
    test = moderated_t(fitted, np.nanmean(values, axis=1) if trend else None)
    prior_degrees_of_freedom, t, p_values = LIMMA[trend]
    assert fitted.effects[ROWS, 0] == pytest.approx([2.9937556011, -0.7960227748, 2.7759276377, 0.4869960119])
    assert test.prior_degrees_of_freedom == pytest.approx(prior_degrees_of_freedom)
    assert test.t[ROWS, 0] == pytest.approx(t)
    assert test.p_values[ROWS, 0] == pytest.approx(p_values)


def test_a_gene_missing_on_one_side_has_no_effect():
    values = np.array([[1, 2, np.nan, np.nan], [1, 2, 4, 5.0]])
    effects = fit(values, np.repeat(np.eye(2), 2, axis=0), np.array([[-1.0], [1]])).effects
    assert effects[:, 0] == pytest.approx([np.nan, 3], nan_ok=True)


def test_ulm_is_the_t_of_a_regression_on_the_weights():
    rng = np.random.default_rng(0)
    weights = weight_matrix(np.repeat([0, 1], 8), rng.permutation(40)[:16], rng.normal(size=16), (3, 40))
    values = rng.normal(size=(40, 2))
    values[:6, 1] = np.nan
    found = ulm(weights, values)
    for (regulator, profile), t in np.ndenumerate(found[:2]):
        present = ~np.isnan(values[:, profile])
        line = stats.linregress(weights.toarray()[regulator, present], values[present, profile])
        assert t == pytest.approx(line.slope / line.stderr)
    assert found[2].tolist() == [0, 0]


def test_absorbed_groups_and_weights_give_the_plain_weighted_fit():
    rng = np.random.default_rng(0)
    groups, terms, weights = np.arange(14) % 3, rng.normal(size=(14, 2)), rng.uniform(0.1, 1, 14)
    values, contrasts = rng.normal(size=(5, 14)), np.array([[1, -1, 0, 0, 0], [0, 0, 0, 0, 1]], dtype=float).T
    design = np.hstack([np.eye(3)[groups], terms])
    inverse = np.linalg.inv(design.T * weights @ design)
    coefficients = values * weights @ design @ inverse
    found = fit(values, terms, contrasts, weights, groups)
    assert found.effects == pytest.approx(coefficients @ contrasts)
    assert found.unit_variances[0] == pytest.approx(np.diag(contrasts.T @ inverse @ contrasts))
    assert found.variances == pytest.approx((values - coefficients @ design.T) ** 2 @ weights / 9)
