"""ARACNE: the data processing inequality removes the weakest side of each triangle (Margolin et al. 2006)."""

import numpy as np

from regloom.core.arrays import Floats, Ints
from regloom.core.context import Context, blocks
from regloom.core.kernels import kernel
from regloom.core.problem import Problem
from regloom.stats.pairs import Pairs, pairs_to_keep, regulator_positions
from regloom.stats.top_k import BestPairs

_BLOCK_BITS = 8
"""Genes are sorted and pruned in blocks of 2 to this power."""


def prune(problem: Problem, pairs: Pairs, tolerance: float, context: Context) -> Pairs:
    """The best of `pairs`, best first, after removing x-y wherever s_xy < (1 - tolerance) min(s_xz, s_zy).

    z is a regulator. A removed pair's score is its shortfall, below zero, and its `rival` is z. Only stronger pairs can
    remove a pair, so the outcome for the strongest is what it would be among all pairs.
    """
    gene_blocks = blocks(problem.n_genes, 2**_BLOCK_BITS)
    links = _links_by_gene(problem, pairs, gene_blocks, context.span(0, 0.5))
    score, confounder = pairs["score"].copy(), np.full(len(pairs["score"]), -1)

    def prune_block(targets: slice) -> None:
        _prune(targets.start, targets.stop, *links, 1 - tolerance, score, confounder)

    list(context.span(0.5, 1).map(prune_block, gene_blocks))
    best = BestPairs(pairs_to_keep(context))
    best.add(pairs | {"score": score, "rival": confounder})
    return best.result()


def _links_by_gene(
    problem: Problem, pairs: Pairs, gene_blocks: list[slice], context: Context
) -> tuple[Ints, Ints, Floats, Ints]:
    """Each gene's regulators, strongest first: where its links start, and their other end, strength and row.

    A pair of regulators is listed under both, with its row only at the target and -1 at the other.
    """
    n_pairs, twice = len(pairs["score"]), np.flatnonzero(regulator_positions(problem)[pairs["target"]] >= 0)
    genes = np.concatenate([pairs["target"], pairs["regulator"][twice]], dtype=np.int32)
    others = np.concatenate([pairs["regulator"], pairs["target"][twice]], dtype=np.int32)
    scores = np.append(pairs["score"], pairs["score"][twice])
    starts = np.append(0, np.cumsum(np.bincount(genes, minlength=problem.n_genes)))
    # One pass of a radix sort, which leaves the real sorting to the threads.
    by_block = np.argsort((genes >> _BLOCK_BITS).astype(np.uint16), kind="stable")
    neighbours, strengths, rows = np.empty_like(others), np.empty_like(scores), np.empty_like(others)

    def sort_block(block: slice) -> None:
        part = slice(starts[block.start], starts[block.stop])
        links = by_block[part]
        # Gene, falling strength and neighbour in one number. Positive floats order as their bits do.
        keys = (genes[links] - block.start).astype(np.int64) << 31 | 0x7FFFFFFF - np.abs(scores[links]).view(np.int32)
        links = links[np.argsort(keys << 24 | others[links])]
        neighbours[part], strengths[part], rows[part] = (
            others[links],
            scores[links],
            np.where(links < n_pairs, links, -1),
        )

    list(context.map(sort_block, gene_blocks))
    return starts, neighbours, strengths, rows


@kernel
def _prune(
    first: int,
    last: int,
    starts: Ints,
    neighbours: Ints,
    strengths: Floats,
    rows: Ints,
    share: float,
    score: Floats,
    confounder: Ints,
) -> None:
    """Find each pair's strongest detour. Gene g's regulators lie at starts[g]:starts[g + 1], strongest first."""
    to_target = np.zeros(len(starts), dtype=np.float32)
    for target in range(first, last):
        for link in range(starts[target], starts[target + 1]):
            to_target[neighbours[link]] = strengths[link]
        for link in range(starts[target], starts[target + 1]):
            if rows[link] < 0:
                continue
            regulator, detour = neighbours[link], strengths[link] / share
            for onward in range(starts[regulator], starts[regulator + 1]):
                if strengths[onward] <= detour:
                    break
                if to_target[neighbours[onward]] > detour:
                    detour = min(to_target[neighbours[onward]], strengths[onward])
                    score[rows[link]], confounder[rows[link]] = strengths[link] - detour, neighbours[onward]
        for link in range(starts[target], starts[target + 1]):
            to_target[neighbours[link]] = 0
