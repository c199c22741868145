"""Fisher's combination of p-values, with Brown's correction for tests that share their data."""

import numpy as np
from scipy.special import chdtrc

from regloom.core.arrays import Bools, Floats


def resolution(p_values: Floats, extrapolated: Bools) -> float:
    """The least p-value to let into a combination: the least that is not extrapolated, or 0 if none is extrapolated.

    An extrapolated p-value orders its edge, but its size is a guess, and one tiny term would decide Fisher's sum.
    """
    exact = p_values[~extrapolated & ~np.isnan(p_values)]
    if not extrapolated.any():
        return 0
    return float(exact.min() if len(exact) else np.nanmax(p_values))


def fisher_terms(p_values: Floats) -> Floats:
    """-2 ln p, of any shape. Fisher's statistic T is their sum over the tests of one hypothesis."""
    return np.asarray(np.abs(2 * np.log(np.maximum(p_values, np.finfo(p_values.dtype).tiny))))


def fisher_p_values(statistic: Floats, n_tests: int, covariance: float = 0) -> Floats:
    """The p-value of T over k tests, where `covariance` sums Cov(-2 ln p_i, -2 ln p_j) over i < j (Brown 1975).

    With V = 4k + 2 covariance, T / c is chi-square on f degrees of freedom, for c = V / 4k and f = 2k / c. Where T can
    be computed on permuted data, that null is the better one.
    """
    scale = 1 + max(covariance, 0) / (2 * n_tests)
    return np.asarray(chdtrc(2 * n_tests / scale, statistic / scale))
