"""The targets behind a regulator's score, and the regulators that owe theirs to the same targets."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from regloom.core.arrays import Bools, Floats, Ints
from regloom.regulons.scoring import Scores
from regloom.stats.activity import Weights, pattern, with_values

MOST_LEADING = 10
MOST_OPPOSING = 5
_MOST_SHARING = 5
_SHARED_FROM = 0.3
"""The cosine between two regulators' evidence from which they are one finding."""
_EXPLAINED_FROM = 0.4
_DISTINCT_FROM = 3.0
"""A regulator is also part of a stronger one's finding if that share of its evidence lies on the other's targets, and
its remaining targets do not reach this z."""
_MOST_GROUPED = 1000
_LONG_ROW = 200
"""Of a longer regulon, only the two ends are sorted."""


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
    measured = ~np.isnan(scores.changes.signature)
    signature = np.nan_to_num(scores.changes.signature)
    direction = np.sign(scores.activity if scores.own_expression is not None else scores.score)
    if not scores.changes.directed:
        weights, direction = abs(weights), np.ones(len(direction))
    clear = np.abs(signature) >= np.sqrt(np.sum(signature**2) / max(int(measured.sum()), 1))
    contribution = weights.data * signature[weights.indices] * np.repeat(direction, np.diff(weights.indptr))
    contributions = with_values(weights, contribution)
    order = scores.order[findings[scores.order]][:_MOST_GROUPED]
    group = np.where(findings, np.arange(len(findings)), -1)
    sharing: list[list[int]] = [[] for _ in findings]
    if len(order):
        centred = np.where(measured, signature - signature[measured].mean(), 0)
        closeness = _closeness(contributions[order], clear)
        explained = _explained(weights[order], centred, scores.activity[order])
        group[order] = order[_leaders(np.maximum(closeness * (closeness >= _SHARED_FROM), explained))]
        for regulator, cosines in zip(order.tolist(), closeness, strict=True):
            closest = np.argsort(-cosines, kind="stable")[:_MOST_SHARING]
            sharing[regulator] = order[closest[cosines[closest] >= _SHARED_FROM]].tolist()
    against = with_values(weights, -contribution * clear[weights.indices])
    return Evidence(_strongest(contributions, MOST_LEADING), _strongest(against, MOST_OPPOSING), group, sharing)


def _strongest(contributions: Weights, most: int) -> list[list[int]]:
    """For each row, the columns of its largest positive entries."""
    values, bounds, sizes = contributions.data, contributions.indptr, np.diff(contributions.indptr)
    least = np.zeros(len(sizes))
    for row in np.flatnonzero(sizes > _LONG_ROW).tolist():
        least[row] = np.partition(values[bounds[row] : bounds[row + 1]], -most)[-most]
    entries = np.flatnonzero((values > 0) & (values >= np.repeat(least, sizes)))
    owner = np.searchsorted(bounds, entries, "right") - 1
    genes = contributions.indices[entries[np.lexsort((-values[entries], owner))]].tolist()
    starts = np.searchsorted(owner, np.arange(len(sizes) + 1)).tolist()
    return [genes[start : min(start + most, stop)] for start, stop in pairwise(starts)]


def _closeness(contributions: Weights, clear: Bools) -> Floats:
    """(n, n) the cosines between regulators' contributions from the genes that clearly moved their way."""
    support = with_values(contributions, np.maximum(contributions.data, 0) * clear[contributions.indices]).copy()
    support.eliminate_zeros()
    overlap = (support @ support.T).toarray()
    norms = np.sqrt(np.maximum(np.diag(overlap), 1e-300))
    return np.asarray(overlap / norms / norms[:, None] * (1 - np.eye(len(norms))))


def _explained(weights: Weights, signature: Floats, z: Floats) -> Floats:
    """(n, n) the share of a row's evidence that lies on a column's targets, or 0 if it stands out without them."""
    contributions, members = with_values(weights, weights.data * signature[weights.indices]), pattern(weights).T.tocsr()
    squares = with_values(weights, weights.data**2)
    totals = contributions.sum(axis=1)[:, None]
    share = (contributions @ members).toarray() / np.where(totals != 0, totals, np.inf)
    others = np.maximum(1 - (squares @ members).toarray() / np.maximum(squares.sum(axis=1), 1e-300)[:, None], 0)
    distinct = np.abs(z)[:, None] * (1 - share) > _DISTINCT_FROM * np.sqrt(others) + 1e-9
    return np.asarray(np.where(distinct | (share < _EXPLAINED_FROM), 0, np.minimum(share, 1)))


def _leaders(links: Floats) -> Ints:
    """In order of strength, a regulator joins the finding of the stronger one that it is most linked to, if any."""
    leaders = np.arange(len(links))
    for place in range(1, len(links)):
        if links[place, closest := int(links[place, :place].argmax())] > 0:
            leaders[place] = leaders[closest]
    return leaders
