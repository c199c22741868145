"""Rank pairs by evidence from elsewhere, such as motifs or ChIP peaks, together with the expression.

Most such evidence is false, so it is not learned from as a prior is. A true target tends to be co-expressed with the
regulator's other candidates, which is the idea of SCENIC (Aibar et al. 2017), and a false one does not. A pair's score
is a weighted sum of:

    own         the evidence for the pair: in each library, its strength over the mean of the regulator's
    neighbours  the root of the mean evidence of the target's nearest genes
    excess      by how many standard errors that mean exceeds the mean of all genes, or 0
    activity    the target's correlation with the sum of the other candidates, as a z-score among all genes, or 0
    coherence   how far the regulator's candidates move together in this data, against those of the median regulator
    expression  ln(n / rank) of the pair in the ranking that was made without evidence

benchmarks/evidence.py fits the first five weights. The last is measured in each run: see `expression_weight`.
"""

from collections.abc import Mapping
from typing import Any

import numpy as np
from scipy import sparse

from regloom.core.arrays import Bools, Floats, Ints
from regloom.core.context import Context
from regloom.core.problem import KnownEdges, standardise
from regloom.stats.design import standardised_residuals
from regloom.stats.prior_features import Similarity
from regloom.stats.projection import SparseProduct

WEIGHTS = {"own": 0.95, "neighbours": 1.6, "excess": 0.1, "activity": 0.33, "coherence": 0.9}
INTERCEPT = -6.0
"""Brings the scores near the log odds of a known edge. It changes no rank."""
SIGNIFICANCE = 0.005
"""For a library to be used. It is strict, since a library that is wrongly trusted reorders the whole network."""
LEAST_ENRICHMENT = 4
"""Predicted edges are those whose co-expression is this many times as common with evidence as without."""
_CLEAR_COHERENCE = 24
"""A z-score beyond this shows a broad programme more often than it shows a still more active regulator."""
_LEAST_EXPRESSION_WEIGHT = 0.2
"""So that the expression still orders the pairs that have no evidence."""
_BEST_PAIRS_PER_GENE = 2
"""As many of the expression's pairs are looked at as a run may select."""
_MOST_TESTED, _STAND_INS = 500, 600
"""The regulators that test a library, and the genes, themselves included, that stand in for them under the null."""
_DRAWS = 1999
"""So the least p-value is 0.0005, a tenth of SIGNIFICANCE."""
_CALIBRATION_PAIRS = 2_000_000
"""Enough to place the cut-off without scoring every pair twice."""
_FEWEST_ABOVE = 20
"""With fewer pairs than this above a cut-off, their enrichment could be chance."""

Strengths = Any
"""A scipy.sparse.csr_array of (n_genes, n_regulators) float32."""


def strengths(library: KnownEdges, positions: Ints, n_regulators: int) -> Strengths:
    """Each regulator's have a mean of 1, so that neither a library's units nor its number of experiments matter."""
    listed = positions[library.regulator] >= 0
    column, size = positions[library.regulator[listed]], np.abs(library.weight[listed])
    means = np.bincount(column, size, n_regulators) / np.maximum(np.bincount(column, minlength=n_regulators), 1)
    values = (size / means[column]).astype(np.float32)
    return sparse.csr_array((values, (library.target[listed], column)), (len(positions), n_regulators))


def agreement(
    libraries: Mapping[str, Strengths], whitened: Floats, regulators: Ints, context: Context
) -> dict[str, float]:
    """For each library, the p-value that its regulators follow their candidates no more than other genes do.

    A regulator follows a gene by their correlation and by its square, since a set may hold both induced and repressed
    genes. Evidence with its targets or its regulators shuffled fails this test, even if its sets are co-expressed.
    """
    rng = context.rng("agreement")
    with_evidence = np.flatnonzero(sum(library.sum(axis=0) for library in libraries.values()))
    tested = np.sort(rng.permutation(with_evidence)[:_MOST_TESTED])
    others = rng.permutation(np.setdiff1d(np.arange(len(whitened)), regulators[tested]))
    genes = np.append(regulators[tested], others[: _STAND_INS - len(tested)])
    correlations = whitened[genes] @ whitened.T
    correlations[np.arange(len(genes)), genes] = 0
    following = standardised_residuals(np.square(correlations))
    following += standardised_residuals(correlations)
    p_values = {}
    for name, library in libraries.items():
        own = np.flatnonzero(library.sum(axis=0)[tested])
        sums = SparseProduct(library[:, tested[own]])(following) / np.sqrt(library.power(2).sum(axis=0)[tested[own]])
        # Some genes follow every set. Dividing by one more than the count leaves something of a single set.
        sums = standardise((sums - sums.sum(axis=1, keepdims=True) / (len(own) + 1)).T) if len(own) else sums.T
        sets = np.arange(len(own))
        drawn = sums[sets, rng.integers(len(genes), size=(_DRAWS, len(own)))].sum(axis=1)
        p_values[name] = (1 + int((drawn >= sums[sets, own].sum()).sum())) / (1 + _DRAWS)
    return p_values


def expression_weight(evidence: Strengths, expression: sparse.csr_array) -> float:
    """The log of how much more evidence the expression's best pairs have than their regulators' other pairs.

    So the expression counts for much in a compendium that finds real edges alone, and for little in a small study.
    """
    ranked = expression.tocoo()
    best = np.argsort(-ranked.data, kind="stable")[: _BEST_PAIRS_PER_GENE * evidence.shape[0]]
    found = float(evidence[ranked.row[best], ranked.col[best]].sum()) if len(best) else 0.0
    expected = float(evidence.mean(axis=0)[ranked.col[best]].sum())
    return max(float(np.log((found + 1) / (expected + 1))), _LEAST_EXPRESSION_WEIGHT)


class EvidenceFeatures:
    """Call it with some targets for their (len(WEIGHTS), n_targets, n_regulators) features."""

    def __init__(self, similarity: Similarity, evidence: Strengths) -> None:
        self._similarity, self._evidence = similarity, evidence
        whitened, tiny = similarity.whitened, np.float32(1e-12)
        self._means = evidence.mean(axis=0).astype(np.float32)
        self._spreads = np.sqrt(np.maximum(evidence.power(2).mean(axis=0) - self._means**2, tiny), dtype=np.float32)
        self._centre = whitened.mean(axis=0)
        self._activities = evidence.T @ whitened - np.outer(evidence.sum(axis=0), self._centre)
        covariance = whitened.T @ whitened / len(whitened) - np.outer(self._centre, self._centre)
        variances = np.einsum("ij,ij->i", self._activities @ covariance, self._activities)
        self._activity_spreads = np.sqrt(np.maximum(variances, tiny))
        self._coherence = self._relative_coherence()

    def _relative_coherence(self) -> Floats:
        """(n_regulators,) the log of a z-score that the candidates follow each other, less its median. 0 with none.

        The candidates of a regulator that does nothing in this study are no more alike than any genes, and then even
        its true targets cannot be told from the false ones.
        """
        squares = self._evidence.power(2).sum(axis=0)
        # The sum of the `activity` feature over the candidates, weighted by their evidence.
        total = np.square(self._activities).sum(axis=1) - squares + self._means * self._evidence.sum(axis=0)
        z_scores = total / self._activity_spreads / np.sqrt(np.maximum(squares, 1e-12))
        logs = np.log1p(np.clip(z_scores, 0, _CLEAR_COHERENCE))
        return np.where(squares > 0, logs - np.median(logs[squares > 0]), 0)

    def __call__(self, targets: Ints) -> Floats:
        neighbours = self._similarity.neighbours[targets]
        features = np.empty((len(WEIGHTS), len(targets), len(self._means)), dtype=np.float32)
        own, near, excess, activity, coherence = features
        coherence[:] = self._coherence
        own[:] = self._evidence[targets].toarray()
        near[:] = (neighbours @ self._evidence).toarray()
        errors = np.sqrt(np.maximum(neighbours.power(2).sum(axis=1), 1e-12), dtype=np.float32)
        np.divide(near - self._means, np.outer(errors, self._spreads), out=excess)
        np.sqrt(near, out=near)
        # A target's profile has length 1, so taking away its evidence takes it out of the sum.
        products = (self._similarity.whitened[targets] - self._centre) @ self._activities.T - (own - self._means)
        np.divide(products, self._activity_spreads, out=activity)
        np.maximum(features[2:4], 0, out=features[2:4])
        return features


def log_odds(features: Floats) -> Floats:
    """Without the expression's own term."""
    return np.tensordot(np.array(list(WEIGHTS.values()), dtype=np.float32), features, 1) + np.float32(INTERCEPT)


def co_expression(features: Floats) -> Floats:
    """The part of the score that says how far the target behaves like the regulator's other candidates."""
    return np.asarray(WEIGHTS["excess"] * features[2] + WEIGHTS["activity"] * features[3])


def cut_off(features: EvidenceFeatures, evidence: Strengths, context: Context) -> float:
    """The least `co_expression` that pairs with evidence reach LEAST_ENRICHMENT times as often as those without."""
    n_genes, n_regulators = evidence.shape
    targets = np.sort(context.rng("cut-off").permutation(n_genes)[: max(_CALIBRATION_PAIRS // n_regulators, 500)])
    values = features(targets)[:, :, evidence.sum(axis=0) > 0]
    scores, listed = co_expression(values), values[0] > 0
    levels, others = -np.sort(-scores[listed]), np.sort(scores[~listed])
    above = np.arange(1, len(levels) + 1)
    share_of_others = (1 + len(others) - np.searchsorted(others, levels)) / (1 + len(others))
    enriched: Bools = (above / max(len(levels), 1) >= LEAST_ENRICHMENT * share_of_others) & (above >= _FEWEST_ABOVE)
    return float(levels[enriched].min(initial=np.inf))
