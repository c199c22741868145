"""Which complexes to offer to the search, and which of them to keep.

The score can only say that one summary of some genes predicts a target well, which is true of any co-expressed genes.
That they are a complex rests on the interaction list, so a pair must convince on both counts before it is offered.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np
from scipy import sparse

from regloom.core.arrays import Floats, Ints
from regloom.core.context import blocks
from regloom.engines.bayes.nodes import MAX_MEMBERS, Members
from regloom.engines.bayes.search import ParentGraph
from regloom.engines.bayes.vertices import Vertices
from regloom.stats.pairs import pair_products

MOST_OFFERED = 2000
"""New candidates of each kind in a round. Each is scored against every target, so this bounds the time."""
_BACKGROUND_PAIRS = 5000
"""Random pairs, enough to show how strongly unrelated genes correlate in this data."""
_MOST_SPREAD = 0.3
"""In a small set of genes the complexes themselves make the background, and must not hide each other."""
_LEAST_Z = 2.33
"""Of a correlation against sampling error: one-sided 1%."""
_OVERLAP_WEIGHT = 2.0
"""What shared interaction partners count for, beside a pair's correlation in standard deviations of chance."""
_LEAST_CONVICTION = 1.0
"""A pair whose correlation and shared partners add up to less is not offered as a complex."""
_MOST_COST = 5.0
"""In log odds: what forming a complex costs where the listed pairs are no more co-expressed than random ones."""


@dataclass(frozen=True)
class ComplexRule:
    """Which interacting genes are co-expressed enough, against random pairs, to be offered as a complex."""

    vertices: Vertices
    least_correlation: float
    spread: float
    """The standard deviation of Fisher's z among random pairs, which is wide in a cell cycle or a stress response."""
    chance: float
    """The share of random pairs that reach the least correlation."""

    @classmethod
    def learn(cls, vertices: Vertices, least_correlation: float, rng: np.random.Generator) -> Self:
        """Measure the background on random pairs. The least correlation is raised if sampling error exceeds it."""
        first = rng.integers(len(vertices), size=_BACKGROUND_PAIRS)
        second = (first + rng.integers(1, len(vertices), size=_BACKGROUND_PAIRS)) % len(vertices)
        background = _correlations(vertices, first, second)
        spread = np.clip(np.arctanh(np.median(np.abs(background))) / 0.6745, 1e-3, _MOST_SPREAD)
        least = max(least_correlation, float(np.tanh(_LEAST_Z / np.sqrt(max(vertices.effective_samples - 3, 1)))))
        return cls(vertices, least, float(spread), float((1 + (background >= least).sum()) / _BACKGROUND_PAIRS))

    @cached_property
    def _alike(self) -> tuple[Ints, Ints, Floats, Floats]:
        """The two ends, the confidence and the correlation of the interactions that are co-expressed."""
        pairs = sparse.triu(self.vertices.interactions).tocoo()
        correlation = _correlations(self.vertices, pairs.row, pairs.col)
        alike = correlation >= self.least_correlation
        return pairs.row[alike], pairs.col[alike], pairs.data[alike], correlation[alike]

    @cached_property
    def cost(self) -> float:
        """What forming a complex takes off the log posterior: the log odds that its co-expression is a coincidence.

        It is highest when the list holds no more co-expressed pairs than a random list would.
        """
        expected = self.chance * self.vertices.interactions.nnz / 2
        excess = len(self._alike[0]) - expected - 2 * np.sqrt(expected)
        return float(np.clip(np.log(expected / excess), 0, _MOST_COST)) if excess > 0 else _MOST_COST

    @cached_property
    def pairs(self) -> list[Members]:
        """The interacting pairs that could lie in one complex, the most convincing first.

        Conviction is the correlation, in spreads, plus the log of the share of their partners that the two have in
        common: subunits bind the same proteins, whereas a kinase and its substrate do not. A pair that has no other
        partner has all in common.
        """
        links = self.vertices.interactions
        first, second, confidence, correlation = self._alike
        degree = links.sum(axis=1)
        shared = np.empty(len(first))
        for rows in blocks(len(first), 1000):
            shared[rows] = links[first[rows]].minimum(links[second[rows]]).sum(axis=1)
        overlap = (shared + 2 * confidence) / (degree[first] + degree[second] - shared)
        conviction = np.arctanh(correlation) / self.spread + _OVERLAP_WEIGHT * np.log(overlap)
        order = np.lexsort((second, first, -conviction))[: np.count_nonzero(conviction >= _LEAST_CONVICTION)]
        return list(zip(first[order].tolist(), second[order].tolist(), strict=True))

    @cached_property
    def _partners(self) -> dict[int, list[int]]:
        partners: dict[int, list[int]] = {}
        for first, second in self.pairs:
            partners.setdefault(first, []).append(second)
            partners.setdefault(second, []).append(first)
        return partners

    def seeds(self, kept: Sequence[Members], tried: set[Members]) -> list[Members]:
        """The most convincing new pairs that hold a regulator, and share no gene with each other or with `kept`."""
        taken = {member for members in kept for member in members}
        seeds: list[Members] = []
        for pair in self.pairs:
            if pair not in tried and taken.isdisjoint(pair) and self.vertices.listed[list(pair)].any():
                taken.update(pair)
                seeds.append(pair)
        return seeds[:MOST_OFFERED]

    def grown(self, kept: Sequence[Members]) -> list[Members]:
        """Each complex joined with a partner, with that partner's own complex, or with all its partners at once."""
        home = {member: members for members in kept for member in members}
        offers = []
        for members in kept:
            near = dict.fromkeys(p for member in members for p in self._partners[member][:MAX_MEMBERS])
            room = MAX_MEMBERS - len(members)
            fitting = [partner for partner in near if partner not in members and self._fits(members, partner)][:room]
            others = dict.fromkeys(home[partner] for partner in fitting if partner in home)
            joinings = [other for other in others if all(self._fits(members, partner) for partner in other)]
            joinings += [(partner,) for partner in fitting]
            larger = (tuple(sorted(members + new)) for new in [tuple(fitting), *joinings] if 0 < len(new) <= room)
            offers += list(dict.fromkeys(larger))[: max(MOST_OFFERED // len(kept), 1)]
        return offers

    def _fits(self, members: Members, partner: int) -> bool:
        """It must bind most of the members, or half of them and little else."""
        links = self.vertices.interactions
        bound = links.indices[links.indptr[partner] : links.indptr[partner + 1]].tolist()
        inside = len(set(members).intersection(bound))
        if 2 * inside <= len(members) and 2 * inside < max(len(members), len(bound) + 1):
            return False
        correlations = _correlations(self.vertices, np.array(members), np.full(len(members), partner))
        return bool(correlations.mean() >= self.least_correlation)

    def winners(self, offered: Sequence[Members], graph: ParentGraph) -> list[Members]:
        """The complexes that pay their cost in `graph`, and share no gene with a worthier one. The rest dissolve.

        An edge pays what it gains over having a single member, or nothing, in its place. Among rivals, predicting a
        gene that could itself be a member is worth nothing, or a part would always beat the whole.
        """
        regulators = self.vertices.regulators
        gain, worth = defaultdict[Members, float](float), defaultdict[Members, float](float)
        for target, slot in zip(*np.nonzero(graph.chosen & (graph.nodes >= len(regulators))), strict=True):
            nodes, log_odds = graph.nodes[target], graph.log_odds[target]
            members = offered[nodes[slot] - len(regulators)]
            genes = np.flatnonzero((nodes >= 0) & (nodes < len(regulators)))
            swaps = log_odds[genes[(regulators[nodes[genes], None] == members).any(axis=1)]]
            gain[members] -= swaps.max(initial=-log_odds[slot])
            worth[members] += log_odds[slot] * len(members) * set(members).isdisjoint(self._partners.get(target, ()))
        home: dict[int, Members] = {}
        kept = []
        for members in sorted(worth, key=lambda members: (-worth[members], -len(members), members)):
            names = tuple(self.vertices.genes[list(members)].tolist())
            # The same genes may win in several groups.
            if gain[members] > self.cost and all(home.get(gene, names) == names for gene in names):
                home |= dict.fromkeys(names, names)
                kept.append(members)
        return sorted(kept)


def _correlations(vertices: Vertices, first: Ints, second: Ints) -> Floats:
    """With a missing value at the gene's mean, which shrinks the correlation of patchy profiles."""
    products = pair_products(vertices.filled, first.astype(np.int64), second.astype(np.int64))
    return np.asarray(np.clip(products / vertices.filled.shape[1], -0.999, 0.999))
