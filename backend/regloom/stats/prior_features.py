"""What a prior network and the expression say of a pair that the prior does not list.

From the expression, with the samples whitened so that broad programmes do not make every gene alike:

    likeness       the share of the target's nearest genes, weighted by r^4, that are the regulator's known targets
    activity       the target's correlation with the weighted sum of those known targets
    expression     ln(n / rank) of the pair in the ranking that was made without the prior

From the prior's shape alone, which mostly tells how well two genes have been studied:

    degrees        ln(1 + known targets of the regulator), ln(1 + known regulators of the target), and their product
    co-regulation  how many targets the regulator shares with the target's known regulators, as a sum of cosines
"""

from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy import sparse

from regloom.core.arrays import Floats, Ints, Rows
from regloom.core.context import Context
from regloom.stats.activity import Weights
from regloom.stats.components import leading_components
from regloom.stats.neighbours import nearest

NEIGHBOURS = 100
POWER = 4
RIDGE = 0.1
"""Added to the eigenvalues of the samples' covariance, whose mean is 1. benchmarks/prior.py varies these three."""
MOST_COMPONENTS = 384
"""Later principal components are mostly noise, and each costs as much time as a leading one. With 256, accuracy
on E. coli falls by up to 5%."""

NAMES = (
    *("expression", "likeness", "root_likeness", "with_activity", "against_activity"),
    *("regulator_degree", "target_degree", "both_degrees", "co_regulation"),
)
EXPRESSION, DATA, SHAPE, ALL = slice(0, 1), slice(0, 5), slice(5, None), slice(None)


@dataclass(frozen=True)
class Similarity:
    """How alike the genes are. It does not depend on the prior, so every split of the prior shares it."""

    whitened: Floats
    """(n_genes, n_components) rows of length 1."""
    neighbours: sparse.csr_array
    """(n_genes, n_genes) each gene's nearest others, with weights that sum to 1."""

    @classmethod
    def of(cls, profiles: Rows, context: Context) -> Self:
        """`profiles` are (n_genes, n_samples), standardised."""
        whitened, n_genes = _whiten(profiles, context), len(profiles)
        genes, correlations = nearest(whitened, NEIGHBOURS, context, signed=True)
        weights = correlations**POWER
        weights /= np.maximum(weights.sum(axis=1, keepdims=True), 1e-30)
        starts = np.arange(n_genes + 1) * genes.shape[1]
        return cls(whitened, sparse.csr_array((weights.ravel(), genes.ravel(), starts), (n_genes, n_genes)))


def _whiten(profiles: Rows, context: Context) -> Floats:
    """The leading components of Z (Z'Z / n_genes + RIDGE I)^(-1/2).

    With many cells, Z is first cut to a few more than are kept.
    """
    many = profiles.shape[1] > 4 * MOST_COMPONENTS
    profiles = leading_components(profiles, MOST_COMPONENTS + 64, context)[2] if many else profiles[:]
    variances, axes = np.linalg.eigh((profiles.T @ profiles).astype(np.float64) / len(profiles))
    # With few genes to a sample, the small eigenvalues are noise, and whitening them would leave no two genes alike.
    ridge = RIDGE + (profiles.shape[1] / len(profiles)) ** 2
    variances, axes = variances[-MOST_COMPONENTS:], axes[:, -MOST_COMPONENTS:]
    return _unit_rows(profiles @ (axes / np.sqrt(np.maximum(variances, 0) + ridge)).astype(np.float32))


def _unit_rows(rows: Floats) -> Floats:
    rows /= np.maximum(np.sqrt(np.einsum("ij,ij->i", rows, rows)), 1e-30)[:, None]
    return rows


class Features:
    """Call it with some targets for their (n_features, n_targets, n_regulators) features, in the order of NAMES."""

    def __init__(
        self, similarity: Similarity, weights: Weights, expression: sparse.csr_array, share: float = 1
    ) -> None:
        """`expression` is (n_genes, n_regulators), and `weights` are the `share` of the prior that may be seen.

        Each edge counts 1 / share, so that what is learned on a part of the prior holds for the whole.
        """
        self._similarity, self._expression = similarity, expression
        self._weights = weights.T.tocsr().astype(np.float32)
        self._known = (self._weights != 0).astype(np.float32) / np.float32(share)
        self._activities = self._weights.T @ similarity.whitened
        self._squares = np.square(self._activities).sum(axis=1)
        self._n_targets, self._n_regulators = self._known.sum(axis=0), self._known.sum(axis=1)
        self._shared = sparse.diags_array(np.maximum(self._n_regulators, 1) ** -0.5) @ self._known
        scaled = self._shared @ sparse.diags_array(np.maximum(self._n_targets, 1) ** -0.5)
        self._cosines = (scaled.T @ scaled).tocsr()
        self._cosines -= sparse.diags_array(self._cosines.diagonal())

    def __call__(self, targets: Ints) -> Floats:
        features = np.empty((len(NAMES), len(targets), len(self._n_targets)), dtype=np.float32)
        features[0] = self._expression[targets].toarray()
        features[1] = (self._similarity.neighbours[targets] @ self._known).toarray()
        np.sqrt(features[1], out=features[2])
        correlations = self._correlations(targets)
        np.maximum(correlations, 0, out=features[3])
        np.subtract(features[3], correlations, out=features[4])
        features[5] = np.log1p(self._n_targets)
        features[6] = np.log1p(self._n_regulators[targets, None])
        np.multiply(features[5], features[6], out=features[7])
        np.sqrt(np.maximum((self._shared[targets] @ self._cosines).toarray(), 0), out=features[8])
        return features

    def _correlations(self, targets: Ints) -> Floats:
        """A known target is taken out of the activity that it is compared with."""
        products = self._similarity.whitened[targets] @ self._activities.T
        own = self._weights[targets].tocoo()
        cells = own.row, own.col
        left_out = correlation_without(products[cells], self._squares[own.col], own.data)
        products /= np.sqrt(np.maximum(self._squares, 1e-30))
        products[cells] = left_out
        return np.asarray(products)


def correlation_without(products: Floats, squares: Floats, weights: Floats) -> Floats:
    """The correlation of a target t of length 1 with a - w t, given t.a, a.a and its weight w. 0 if nothing is left."""
    rest = squares - 2 * weights * products + weights**2
    return np.where(rest > 1e-4 * squares, (products - weights) / np.sqrt(np.maximum(rest, 1e-30)), 0)
