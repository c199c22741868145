"""Tests and false discovery rates that several engines share."""

import numpy as np
from scipy.special import stdtr

from regloom.core.arrays import Floats


def benjamini_hochberg(p_values: Floats, n_tests: int) -> Floats:
    """The q-values of some of `n_tests` tests. Those left out count as p = 1, which can only raise a q-value."""
    order = np.argsort(p_values)
    scaled = p_values[order].astype(np.float64) * n_tests / np.arange(1, len(order) + 1)
    q_values = np.empty(len(order))
    q_values[order] = np.minimum(np.minimum.accumulate(scaled[::-1])[::-1], 1)
    return q_values


def correlation_p_values(correlation: Floats, freedom: Floats | float) -> Floats:
    """The two-sided t test of (partial) correlations. With n samples and k genes held fixed, `freedom` is n - k - 2."""
    # Correlations come from float32 products, so one that rounds to 1 shows no more than this.
    squared = np.minimum(np.square(correlation, dtype=np.float64), 1 - 1e-6)
    testable = np.asarray(freedom) > 0
    freedom = np.where(testable, freedom, 1)
    return np.where(testable, 2 * stdtr(freedom, -np.sqrt(freedom * squared / (1 - squared))), 1.0)
