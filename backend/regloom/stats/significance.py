"""The t test of a correlation, and the edge table of a symmetric score."""

import numpy as np
from scipy.special import betaincinv, stdtr

from regloom.core.arrays import Arrays, Bools, Floats, Ints
from regloom.core.network import Edges
from regloom.core.problem import Problem
from regloom.stats.fdr import benjamini_hochberg
from regloom.stats.pairs import Pairs, count_pairs, oriented


def critical_square(degrees_of_freedom: Floats | Ints | float, p_value: float) -> Floats:
    """The squared correlation that has this two-sided p-value."""
    return np.asarray(1 - betaincinv(degrees_of_freedom / 2, 0.5, p_value))


def correlation_p_values(correlation: Floats, degrees_of_freedom: Floats | float) -> Floats:
    """The two-sided t test of (partial) correlations. n samples leave n - k - 2 degrees, with k genes held fixed."""
    # Correlations come from float32 products, so one that rounds to 1 shows no more than this.
    squared = np.minimum(np.square(correlation, dtype=np.float64), 1 - 1e-6)
    testable = np.asarray(degrees_of_freedom) > 0
    degrees_of_freedom = np.where(testable, degrees_of_freedom, 1)
    return np.where(
        testable, 2 * stdtr(degrees_of_freedom, -np.sqrt(degrees_of_freedom * squared / (1 - squared))), 1.0
    )


def symmetric_edges(
    problem: Problem,
    pairs: Pairs,
    *,
    sign: Floats,
    p_values: Floats,
    fdr: float,
    eligible: Bools | bool = True,
    extra: Arrays | None = None,
) -> Edges:
    """The edges of a symmetric score. Those that are eligible and pass the false discovery rate are selected."""
    q_values = benjamini_hochberg(p_values, count_pairs(problem, symmetric=True))
    return Edges(
        regulator=pairs["regulator"],
        target=pairs["target"],
        score=pairs["score"],
        sign=np.sign(sign).astype(np.int8),
        directed=oriented(problem, pairs["target"]),
        selected=(q_values <= fdr) & eligible,
        p_value=p_values,
        q_value=q_values,
        extra=extra or {},
    )
