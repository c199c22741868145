"""The targets behind a regulator's score, and the regulators that owe theirs to the same targets."""

from dataclasses import dataclass
from typing import Self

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


@dataclass(frozen=True)
class IndexLists:
    """A short list for each regulator. Python's own lists would take gigabytes in a run of many contrasts."""

    padded: Ints
    """(n_regulators, longest) filled up with -1."""

    @classmethod
    def empty(cls, count: int, longest: int, n_items: int) -> Self:
        return cls(np.full((count, longest), -1, dtype=np.min_scalar_type(-n_items - 1)))

    def __getitem__(self, row: int) -> list[int]:
        return [item for item in self.padded[row].tolist() if item >= 0]


@dataclass(frozen=True)
class Evidence:
    """Of one contrast. A regulator that is not scored has empty lists."""

    leading: IndexLists
    """The genes that add most to its score, strongest first."""
    opposing: IndexLists
    """The genes that clearly go against it."""
    group: Ints
    """(n_regulators,) the regulator that leads its finding, or -1 if it is no finding."""
    sharing: IndexLists
    """The other findings that rest on the same targets, closest first."""


def evidence(weights: Weights, scores: Scores, findings: Bools) -> Evidence:
    """A target's contribution is its weight times its signature, in the direction of the regulator's activity."""
    signature = scores.changes.signature.astype(np.float64)
    measured = ~np.isnan(signature)
    signature[~measured] = 0
    rows, count = scores.order, len(findings)
    direction = np.sign(scores.activity if scores.own_expression is not None else scores.score)[rows]
    weights = weights[rows]
    if not scores.changes.directed:
        weights, direction = abs(weights), np.ones(len(direction))
    clear = np.abs(signature) >= np.sqrt(np.sum(signature**2) / max(int(measured.sum()), 1))
    contribution = weights.data * signature[weights.indices] * np.repeat(direction, np.diff(weights.indptr))
    contributions = with_values(weights, contribution)
    leading, opposing = (IndexLists.empty(count, most, len(signature)) for most in (MOST_LEADING, MOST_OPPOSING))
    sharing = IndexLists.empty(count, _MOST_SHARING, count)
    leading.padded[rows] = _strongest(contributions, MOST_LEADING)
    opposing.padded[rows] = _strongest(with_values(weights, -contribution * clear[weights.indices]), MOST_OPPOSING)
    group, found = np.where(findings, np.arange(count), -1), np.flatnonzero(findings[rows])[:_MOST_GROUPED]
    if len(found) > 1:
        order, centred = rows[found], np.where(measured, signature - signature[measured].mean(), 0)
        closeness = _closeness(contributions[found], clear)
        explained = _explained(weights[found], centred, scores.activity[order])
        group[order] = order[_leaders(np.maximum(closeness * (closeness >= _SHARED_FROM), explained))]
        closest = np.argsort(-closeness, axis=1, kind="stable")[:, :_MOST_SHARING]
        is_close = np.take_along_axis(closeness, closest, axis=1) >= _SHARED_FROM
        sharing.padded[order, : closest.shape[1]] = np.where(is_close, order[closest], -1)
    return Evidence(leading, opposing, group, sharing)


def _strongest(contributions: Weights, most: int) -> Ints:
    """(n_rows, most) the columns of each row's largest positive entries, filled up with -1."""
    values, bounds, sizes = contributions.data, contributions.indptr, np.diff(contributions.indptr)
    least = np.full(len(sizes), np.finfo(values.dtype).tiny)
    # A long row is cut into runs, each with a maximum. What is below `most` of those needs no sorting.
    n_runs = 2 * most
    if len(long := np.flatnonzero(sizes > n_runs)):
        edges = bounds[long, None] + sizes[long, None] * np.arange(n_runs + 1) // n_runs
        largest = np.maximum.reduceat(np.append(values, 0), edges.ravel()).reshape(edges.shape)[:, :-1]
        least[long] = np.maximum(least[long], np.partition(largest, -most)[:, -most])
    entries = np.flatnonzero(values >= np.repeat(least, sizes))
    owner = np.searchsorted(bounds, entries, "right") - 1
    genes = contributions.indices[entries[np.lexsort((-values[entries], owner))]]
    place = np.arange(len(owner)) - np.searchsorted(owner, owner)
    strongest = np.full((len(sizes), most), -1)
    strongest[owner[place < most], place[place < most]] = genes[place < most]
    return strongest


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
