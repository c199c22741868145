"""Add, remove and reverse edges for as long as the score rises."""

from typing import NamedTuple

import numpy as np

from regloom.core.arrays import Bools, Floats, Ints
from regloom.core.kernels import kernel
from regloom.engines.bayes.moves import Regressions, overlap, score_moves

LEAST_GAIN = 0.01
"""Above the rounding error of single-precision cross-products."""
_MOST_SWEEPS = 300
_COOLING = 0.7


class Order(NamedTuple):
    """A topological order that is repaired as edges arrive, and the scratch space of a walk through ancestors."""

    genes: Ints
    position: Ints
    seen: Bools
    queue: Ints


@kernel
def climb(
    data: Regressions,
    nodes: Ints,
    prior: Floats,
    max_parents: int,
    acyclic: bool,
    order: Order,
    chosen: Bools,
    gains: Floats,
) -> float:
    """Sweep over the genes, making each one's best move if it clears a falling bar. Returns the sum of the gains.

    The bar lets the strongest edges in first, as a queue of all moves would, so the genes' names hardly matter.
    A gene's gains are kept until its own parents change.
    """
    parents = np.full((len(nodes), max_parents + 1), -1)
    blocked = np.zeros_like(chosen)
    for gene in range(len(nodes)):
        _refresh(data, nodes, prior, chosen, gene, parents, gains)
    bar, settled, rise = np.inf, False, 0.0
    for _ in range(_MOST_SWEEPS):
        top = 0.0
        for gene in range(len(nodes)):
            while True:
                gain, slot, back = _best_move(data.members, nodes, parents, chosen, gains, blocked, gene, acyclic)
                top = max(top, gain)
                if gain < bar:
                    break
                node, was_parent = nodes[gene, slot], chosen[gene, slot]
                if acyclic and not was_parent and not _admit(data.members, nodes, parents, order, gene, node, back):
                    blocked[gene, slot] = True
                    continue
                for other in parents[gene]:
                    if other >= 0 and overlap(data.members, node, nodes[gene, other]):
                        chosen[gene, other] = False
                chosen[gene, slot] = not was_parent
                _refresh(data, nodes, prior, chosen, gene, parents, gains)
                if back >= 0:
                    chosen[data.members[node, 0], back] = False
                    _refresh(data, nodes, prior, chosen, data.members[node, 0], parents, gains)
                settled, rise = False, rise + gain
                break
        bar = max(_COOLING * min(bar, top), LEAST_GAIN)
        if top < LEAST_GAIN:
            if settled:
                break
            # Later removals and reversals may have opened moves that once closed a cycle.
            blocked.fill(False)
            settled = True
    return rise


@kernel
def _refresh(
    data: Regressions, nodes: Ints, prior: Floats, chosen: Bools, gene: int, parents: Ints, gains: Floats
) -> None:
    parents[gene].fill(-1)
    count = 0
    for slot in range(nodes.shape[1]):
        if chosen[gene, slot]:
            parents[gene, count] = slot
            count += 1
    score_moves(data, gene, nodes[gene], prior[gene], parents[gene, :count], gains[gene])


@kernel
def _best_move(
    members: Ints, nodes: Ints, parents: Ints, chosen: Bools, gains: Floats, blocked: Bools, gene: int, acyclic: bool
) -> tuple[float, int, int]:
    """The gain, the candidate to toggle and, for a reversal, where `gene` stands among that candidate's own."""
    best, best_slot, best_back = 0.0, -1, -1
    max_parents = parents.shape[1] - 1
    full = parents[gene, max_parents - 1] >= 0
    for slot in range(nodes.shape[1]):
        node, gain, back = nodes[gene, slot], gains[gene, slot], -1
        if node < 0 or blocked[gene, slot]:
            continue
        if acyclic and not chosen[gene, slot] and members[node, 1] < 0:
            child = members[node, 0]
            for k in range(max_parents):
                other = parents[child, k]
                if other < 0:
                    break
                if members[nodes[child, other], 0] == gene and members[nodes[child, other], 1] < 0:
                    gain, back = gain + gains[child, other], other
        if gain > best:
            has_room = not full
            for k in range(max_parents if full else 0):
                has_room |= overlap(members, node, nodes[gene, parents[gene, k]])
            if has_room:
                best, best_slot, best_back = gain, slot, back
    return best, best_slot, best_back


@kernel
def _admit(members: Ints, nodes: Ints, parents: Ints, order: Order, gene: int, node: int, back: int) -> bool:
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
