"""The targets behind a regulator's score, and the regulators that owe theirs to the same targets."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from scipy import sparse

from regloom.core.arrays import Bools, Floats, Ints
from regloom.regulons.scoring import Scores
from regloom.stats.activity import Weights

MOST_LEADING = 10
MOST_OPPOSING = 5
_MOST_SHARING = 5
_SHARED_FROM = 0.3
"""The cosine between two regulators' evidence from which they are one finding."""
_MOST_GROUPED = 1000


@dataclass(frozen=True)
class Evidence:
    """Of one contrast. Each list has an entry for each regulator."""

    leading: list[list[int]]
    """The genes that add most to its score, strongest first."""
    opposing: list[list[int]]
    """The genes that clearly go against it."""
    group: Ints
    """(n_regulators,) the regulator that leads its finding, or -1 if it is no finding."""
    sharing: list[list[int]]
    """The other findings that rest on the same targets, closest first."""


def evidence(weights: Weights, scores: Scores, findings: Bools) -> Evidence:
    """A target's contribution is its weight times its signature, in the direction of the regulator's activity."""
    signature = np.nan_to_num(scores.changes.signature)
    owner = np.repeat(np.arange(weights.shape[0]), np.diff(weights.indptr))
    moved = signature[weights.indices]
    contribution = weights.data * moved * np.sign(scores.activity)[owner]
    clear = np.abs(moved) >= np.sqrt(np.sum(signature**2) / max(int(np.sum(~np.isnan(scores.changes.signature))), 1))
    support = sparse.csr_array(
        (np.where(clear, np.maximum(contribution, 0), 0), weights.indices, weights.indptr), weights.shape
    )
    return Evidence(
        _strongest(weights, owner, contribution, MOST_LEADING),
        _strongest(weights, owner, -contribution * clear, MOST_OPPOSING),
        *_grouped(support, scores.score, findings),
    )


def _strongest(weights: Weights, owner: Ints, contribution: Floats, most: int) -> list[list[int]]:
    rows = np.flatnonzero(contribution > 0)
    rows = rows[np.lexsort((-contribution[rows], owner[rows]))]
    starts = np.searchsorted(owner[rows], np.arange(weights.shape[0] + 1)).tolist()
    genes = weights.indices[rows].tolist()
    return [genes[start : min(start + most, stop)] for start, stop in pairwise(starts)]


def _grouped(support: Weights, score: Floats, findings: Bools) -> tuple[Ints, list[list[int]]]:
    """Strongest first, a regulator joins the group of the stronger one that it is closest to, or starts its own."""
    order = np.flatnonzero(findings)
    order = order[np.argsort(-np.abs(score[order]), kind="stable")][:_MOST_GROUPED]
    overlap = (support[order] @ support[order].T).toarray()
    norms = np.sqrt(np.maximum(np.diag(overlap), 1e-300))
    cosine = overlap / norms / norms[:, None]
    np.fill_diagonal(cosine, 0)
    group = np.where(findings, np.arange(len(score)), -1)
    sharing: list[list[int]] = [[] for _ in score]
    for place, regulator in enumerate(order.tolist()):
        closest = np.argsort(-cosine[place], kind="stable")
        closest = closest[cosine[place, closest] >= _SHARED_FROM]
        sharing[regulator] = order[closest[:_MOST_SHARING]].tolist()
        if len(stronger := closest[closest < place]):
            group[regulator] = group[order[stronger[0]]]
    return group, sharing
