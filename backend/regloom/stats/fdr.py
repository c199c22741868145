"""The one false discovery rate rule. It takes p-values of any origin, from a t test or from permutations."""

from typing import Annotated

import numpy as np
from pydantic import Field

from regloom.core.arrays import Floats

FalseDiscoveryRate = Annotated[
    float, Field(gt=0, lt=1, title="False discovery rate", description="The share of selected edges that may be false.")
]
Q_VALUE_MEANING = (
    "The false discovery rate (Benjamini-Hochberg, over all candidate pairs) at which the edge is selected."
)


def benjamini_hochberg(p_values: Floats, n_tests: float) -> Floats:
    """The (n,) q-values of n among `n_tests` tests: q_(i) = min over j >= i of p_(j) n_tests / j, and at most 1.

    The tests that are left out count as p = 1, which can only raise a q-value. With permutation p-values, p n_tests is
    the expected number of false calls, so this is also the usual permutation estimate of the false discovery rate.
    """
    order = np.argsort(p_values)
    rates = p_values[order].astype(np.float64) * n_tests / np.arange(1, len(order) + 1)
    q_values = np.empty(len(order))
    q_values[order] = np.minimum.accumulate(rates[::-1])[::-1]
    return np.minimum(q_values, 1)


def q_values_of_tested(p_values: Floats) -> Floats:
    """Benjamini and Hochberg's q-values, among the p-values that are not NaN, in an array of any shape."""
    tested, q_values = ~np.isnan(p_values), np.full(p_values.shape, np.nan)
    q_values[tested] = benjamini_hochberg(p_values[tested], int(tested.sum()))
    return q_values
