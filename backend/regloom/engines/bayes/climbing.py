"""Add, remove and reverse edges for as long as the score rises."""

from functools import partial
from typing import NamedTuple

import numpy as np

from regloom.core.arrays import Bools, Floats, Ints
from regloom.core.context import Context, blocks
from regloom.core.kernels import kernel
from regloom.engines.bayes.moves import Regressions, overlap, score_moves

LEAST_GAIN = 0.01
"""Above the rounding error of single-precision cross-products."""
_MOST_SWEEPS = 300
"""A guard against cycling. A search ends as soon as no move gains."""
_COOLING = 0.7
"""Each sweep lowers the bar that a move must clear to this share of itself, or of the best gain if that is less."""
_BLOCK = 64
"""Genes that a thread scores at a time."""


class TopologicalOrder(NamedTuple):
    """A topological order that is repaired as edges arrive, and the scratch space of a walk through ancestors.

    numba's cache names this class. If it is renamed, an old cache of a kernel on the same line cannot be read.
    """

    genes: Ints
    position: Ints
    seen: Bools
    queue: Ints


class Climb:
    """A graph under greedy search, from empty. `chosen` and `gains` are (n_genes, n_candidates), like `nodes`."""

    def __init__(self, data: Regressions, nodes: Ints, max_parents: int, acyclic: bool, threads: int) -> None:
        self._data, self._nodes, self._acyclic, self._context = data, nodes, acyclic, Context(threads=threads)
        self.chosen, self.gains = np.zeros(nodes.shape, dtype=bool), np.full(nodes.shape, -np.inf)
        self._parents, genes = np.full((len(nodes), max_parents + 1), -1), np.arange(len(nodes))
        self._order = TopologicalOrder(genes, genes.copy(), np.zeros(len(genes), dtype=bool), np.empty_like(genes))

    def ascend(self, prior: Floats) -> float:
        """Sweep over the genes, making each one's best move if it clears a falling bar. Returns the sum of the gains.

        The bar lets the strongest edges in first, as a queue of all moves would, so the genes' names hardly matter.
        A gene's gains are kept until its own parents change. It then rests until the end of the sweep, when all such
        genes are scored again on several threads.
        """
        blocked, stale = np.zeros_like(self.chosen), np.ones(len(self.chosen), dtype=bool)
        graph = self._data.members, self._nodes, self._parents, self.chosen, self.gains
        bar, settled, rise = np.inf, False, 0.0
        for _ in range(_MOST_SWEEPS):
            self._rescore(prior, stale)
            top, gained = _sweep(*graph, blocked, stale, self._acyclic, self._order, bar)
            bar, settled, rise = max(_COOLING * min(bar, top), LEAST_GAIN), settled and not gained, rise + gained
            if top < LEAST_GAIN:
                if settled:
                    break
                # Later removals and reversals may have opened moves that once closed a cycle.
                blocked.fill(False)
                settled = True
        self._rescore(prior, stale)
        return rise

    def _rescore(self, prior: Floats, stale: Bools) -> None:
        genes, score = np.flatnonzero(stale), partial(_score, self._data, self._nodes, prior, self._parents, self.gains)
        list(self._context.map(score, [genes[block] for block in blocks(len(genes), _BLOCK)]))
        stale.fill(False)


@kernel
def _score(data: Regressions, nodes: Ints, prior: Floats, parents: Ints, gains: Floats, genes: Ints) -> None:
    for gene in genes:
        count = 0
        while parents[gene, count] >= 0:
            count += 1
        score_moves(data, gene, nodes[gene], prior[gene], parents[gene, :count], gains[gene])


@kernel
def _sweep(
    members: Ints,
    nodes: Ints,
    parents: Ints,
    chosen: Bools,
    gains: Floats,
    blocked: Bools,
    stale: Bools,
    acyclic: bool,
    order: TopologicalOrder,
    bar: float,
) -> tuple[float, float]:
    """Give each gene one move. Returns the highest gain seen, and the sum of those taken."""
    top = rise = 0.0
    for gene in range(len(nodes)):
        while not stale[gene]:
            gain, slot, back = _best_move(members, nodes, parents, chosen, gains, blocked, stale, gene, acyclic)
            top = max(top, gain)
            if gain < bar:
                break
            node, was_parent = nodes[gene, slot], chosen[gene, slot]
            if acyclic and not was_parent and not _admit(members, nodes, parents, order, gene, node, back):
                blocked[gene, slot] = True
                continue
            for other in parents[gene]:
                if other >= 0 and overlap(members, node, nodes[gene, other]):
                    chosen[gene, other] = False
            chosen[gene, slot], stale[gene], rise = not was_parent, True, rise + gain
            _list_parents(chosen[gene], parents[gene])
            if back >= 0:
                child = members[node, 0]
                chosen[child, back], stale[child] = False, True
                _list_parents(chosen[child], parents[child])
    return top, rise


@kernel
def _list_parents(chosen: Bools, parents: Ints) -> None:
    parents.fill(-1)
    count = 0
    for slot in range(len(chosen)):
        if chosen[slot]:
            parents[count] = slot
            count += 1


@kernel
def _best_move(
    members: Ints,
    nodes: Ints,
    parents: Ints,
    chosen: Bools,
    gains: Floats,
    blocked: Bools,
    stale: Bools,
    gene: int,
    acyclic: bool,
) -> tuple[float, int, int]:
    """The gain, the candidate to toggle and, for a reversal, where `gene` stands among that candidate's own."""
    best, best_slot, best_back = 0.0, -1, -1
    max_parents = parents.shape[1] - 1
    full = parents[gene, max_parents - 1] >= 0
    for slot in range(nodes.shape[1]):
        node, gain, back = nodes[gene, slot], gains[gene, slot], -1
        if node < 0 or blocked[gene, slot]:
            continue
        # If `gene` is a parent of this candidate already, the move is a reversal, and gains from both changes.
        if acyclic and not chosen[gene, slot] and members[node, 1] < 0:
            child = members[node, 0]
            for k in range(max_parents):
                other = parents[child, k]
                if other < 0:
                    break
                if members[nodes[child, other], 0] == gene and members[nodes[child, other], 1] < 0:
                    gain, back = -np.inf if stale[child] else gain + gains[child, other], other
        if gain > best:
            has_room = not full
            for k in range(max_parents if full else 0):
                has_room |= overlap(members, node, nodes[gene, parents[gene, k]])
            if has_room:
                best, best_slot, best_back = gain, slot, back
    return best, best_slot, best_back


@kernel
def _admit(members: Ints, nodes: Ints, parents: Ints, order: TopologicalOrder, gene: int, node: int, back: int) -> bool:
    """Whether an edge from `node` to `gene` leaves the graph acyclic; if so, move its ancestors ahead of `gene`.

    Only genes that come after `gene` in the order can descend from it, which keeps the walk short.
    `back` is the edge into `node` that a reversal removes.
    """
    genes, position, seen, queue = order
    start, stop, count, head = position[gene], position[gene], 0, 0
    for member in members[node]:
        if member >= 0 and position[member] >= start:
            seen[member], queue[count], stop = True, member, max(stop, position[member])
            count += 1
    # Walk up through the node's ancestors. Meeting `gene` among them would close a cycle.
    while head < count and not seen[gene]:
        child = queue[head]
        for k in range(parents.shape[1]):
            slot = parents[child, k]
            if slot < 0:
                break
            if head == 0 and slot == back:
                continue
            for m in range(members.shape[1]):
                member = members[nodes[child, slot], m]
                if member < 0:
                    break
                if position[member] >= start and not seen[member]:
                    seen[member], queue[count] = True, member
                    count += 1
        head += 1
    admitted = not seen[gene]
    if admitted:
        # The ancestors move to the front of this stretch of the order, and the other genes follow as they were.
        ahead, behind = start, count
        for index in range(start, stop + 1):
            other = genes[index]
            if seen[other]:
                genes[ahead], position[other] = other, ahead
                ahead += 1
            else:
                queue[behind] = other
                behind += 1
        for index in range(count, behind):
            genes[ahead], position[queue[index]] = queue[index], ahead
            ahead += 1
    for index in range(count):
        seen[queue[index]] = False
    return admitted
