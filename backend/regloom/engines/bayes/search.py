"""Greedy search for the best directed acyclic graph."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy import sparse
from scipy.sparse import csgraph

from regloom.core.arrays import Bools, Floats, Ints
from regloom.engines.bayes.climbing import LEAST_GAIN, Climb
from regloom.engines.bayes.moves import Regressions

_PERTURBATION_SHARE = 0.25
"""Of a typical edge's evidence: enough to turn an edge, and too little to break it."""


@dataclass(frozen=True)
class ParentGraph:
    """Every array is (n_targets, n_candidates)."""

    nodes: Ints
    """Each target's candidate parents, padded at the end with -1."""
    chosen: Bools
    log_odds: Floats
    """The posterior log odds of each edge, given the rest of its target's parents."""

    @property
    def open(self) -> Bools:
        """False for an edge that its target wants but cannot have, because of a cycle or the limit on parents."""
        return self.chosen | (self.log_odds < LEAST_GAIN)

    @property
    def belief(self) -> Floats:
        """Minus the log probability that the edge is absent. Unlike the probability, it tells strong edges apart."""
        return np.where(self.open, np.logaddexp(0, self.log_odds), 0)

    def narrowed(self, slots: Ints) -> "ParentGraph":
        """The graph of only some (n_targets, n_kept) places among the candidates."""
        cells = np.arange(len(slots))[:, None], slots
        return ParentGraph(self.nodes[cells], self.chosen[cells], self.log_odds[cells])


def search(
    data: Regressions,
    nodes: Ints,
    prior: Floats,
    max_parents: int,
    *,
    acyclic: bool = True,
    restarts: Sequence[Ints] = (),
    threads: int = 1,
) -> ParentGraph:
    """Climb from the empty graph. `nodes` and `prior`, their prior log odds, are (n_targets, n_candidates).

    Without `acyclic`, the targets are not the nodes' own genes, and each chooses its parents freely.

    An edge that a climb has turned the wrong way needs false edges around it, and no single move undoes that. So this
    is an iterated local search: each of `restarts` is a random order of the genes, and the climb goes on with a penalty
    on the edges that run against it. That turns the edges that the data barely direct, after which the false ones fall
    away. A chain turns only as a whole, so every other restart orders the genes outward from a random one.
    """
    nodes, prior = np.ascontiguousarray(nodes), np.ascontiguousarray(prior)
    climb = Climb(data, nodes, max_parents, acyclic, threads)
    chosen, gains = climb.chosen, climb.gains

    def ascend(penalties: Floats) -> float:
        """The rise in the log posterior itself, without the penalties."""
        penalised = penalties[chosen].sum()
        rise = climb.ascend(prior - penalties)
        return float(rise + penalties[chosen].sum() - penalised)

    free = np.zeros(nodes.shape)
    ascend(free)
    first = ParentGraph(nodes, chosen.copy(), np.where(chosen, -gains, gains))
    if not len(restarts) or not chosen.any():
        return first
    penalty = _PERTURBATION_SHARE * np.median((first.log_odds - prior)[chosen]) * (data.members[nodes, 1] < 0)
    rise = 0.0
    for step, rank in enumerate(restarts):
        favoured = rank if step % 2 else _outward(data.members, nodes, chosen, rank)
        rise += ascend(penalty * backward(data.members, nodes, favoured))
    rise += ascend(free)
    return ParentGraph(nodes, chosen, np.where(chosen, -gains, gains)) if rise > 0 else first


def backward(members: Ints, nodes: Ints, rank: Ints | Floats) -> Bools:
    """The candidate edges that run against a ranking of the genes."""
    return np.asarray(rank[members[nodes, 0]] > rank[:, None])


def _outward(members: Ints, nodes: Ints, chosen: Bools, rank: Ints) -> Floats:
    """Rank the genes by their steps from the first gene of their part of the graph."""
    targets, slots = np.nonzero(chosen)
    links = sparse.csr_array((np.ones(len(targets)), (targets, members[nodes[targets, slots], 0])), (len(rank),) * 2)
    in_order = np.argsort(rank)
    parts = csgraph.connected_components(links, directed=False)[1]
    roots = in_order[np.unique(parts[in_order], return_index=True)[1]]
    return np.asarray(csgraph.dijkstra(links, directed=False, indices=roots, min_only=True) + rank / len(rank))
