"""For one pair of genes, the third gene that best explains their link away."""

from dataclasses import dataclass, replace

import numpy as np

from regloom.core.problem import Problem, standardise
from regloom.stats.effective_samples import EffectiveSamples
from regloom.stats.significance import correlation_p_values

COPY_VARIANCE = 1e-5
"""A gene with less variance left than this is a copy of those held fixed, as far as float32 can tell."""


@dataclass(frozen=True)
class Confounder:
    gene: int
    correlation: float
    """Of the pair, with nothing held fixed."""
    partial_correlation: float
    """Of the pair, with the confounder held fixed."""
    p_value: float
    """Of the partial correlation. When it is large, the link cannot be told from one through the confounder."""


def best_confounder(problem: Problem, regulator: int, target: int) -> Confounder | None:
    """The other regulator z that leaves the pair the least partial correlation, or None if there is no other.

    That is (r_xy - r_xz r_yz) / sqrt((1 - r_xz^2) (1 - r_yz^2)).
    """
    others = np.setdiff1d(problem.regulators, [regulator, target])
    if not len(others):
        return None
    pair = replace(problem, values=problem.values[[regulator, target]])
    # The whole matrix is kept once it is standardised, but a list of regulators is quicker done anew.
    if 4 * len(others) < problem.n_genes:
        products = standardise(problem.values[others]) @ pair.standardised.T
    else:
        products = (problem.standardised @ pair.standardised.T)[others]
    with_pair = products.astype(np.float64) / problem.n_samples
    correlation = pair.standardised.prod(axis=0).mean(dtype=np.float64)
    left = 1 - np.square(with_pair)
    partial = (correlation - with_pair.prod(axis=1)) / np.sqrt(np.maximum(left, COPY_VARIANCE).prod(axis=1))
    partial[left.min(axis=1) < COPY_VARIANCE] = 0
    best = np.abs(partial).argmin(keepdims=True)
    n_samples = EffectiveSamples(pair, pair.standardised)(np.array([0]), np.array([1]))
    p_value = correlation_p_values(partial[best], n_samples - 3)
    return Confounder(
        others[best].item(), float(correlation), float(np.clip(partial[best], -1, 1).item()), p_value.item()
    )
