"""Choose each gene's few candidate parents from all the nodes, by matrix products on blocks of targets."""

from collections.abc import Sequence

import numpy as np
from scipy import sparse

from regloom.core.arrays import Bools, Floats, Ints
from regloom.core.context import Context, blocks
from regloom.core.problem import standardise
from regloom.engines.bayes.nodes import Nodes
from regloom.engines.bayes.vertices import Vertices
from regloom.stats.top_k import ranked_columns

PARTNERS = 6
"""The interaction partners and known regulators that join each gene's shortlist."""
_NONLINEAR_PENALTY = 5.0
"""In squared z-scores: about what three nonlinear terms explain by chance, and what their prior costs."""
_BLOCK_CELLS = 2**19
"""Scores in a block of targets: few enough to stay in the cache."""


def screened_columns(width: int) -> int:
    """How many of a node's `width` columns screen it: the linear one, and one or three nonlinear ones."""
    return min(width, 2 if width <= 4 else 4)


def shortlist(
    vertices: Vertices,
    nodes: Nodes,
    targets: Floats,
    rounds: Sequence[int],
    context: Context,
    partners: int = 0,
    step: int = 1,
) -> tuple[Ints, Bools]:
    """(n_vertices, sum(rounds) + partners) nodes, padded with -1, and which of them are there only as partners.

    Each round takes the nodes that best fit what the earlier rounds' winners left unexplained, so that a second
    regulator is not crowded out by genes that resemble the first. Then come the best listed partners.
    With a `step`, only one block of targets in so many gets any. `nodes` must be sorted by group.
    """
    columns = nodes.features[:, : screened_columns(nodes.features.shape[1])].transpose(1, 0, 2)
    lengths = np.sqrt(np.einsum("kns,kns->kn", columns, columns))[..., None]
    columns = np.divide(columns, np.where(lengths > 1e-3, lengths, np.inf), order="C")
    membership = nodes.membership(len(vertices))
    barred = membership + vertices.forbidden @ membership
    single = membership * (nodes.members[:, 1] < 0)
    required, interacting = (
        sparse.csr_array(links @ single) for links in (vertices.required, vertices.interactions + vertices.known)
    )
    node_group = vertices.group[nodes.members[:, 0]]

    def choose(block: tuple[slice, slice]) -> Ints:
        rows, among = block
        residuals, picks = targets[rows], []
        closed = [barred[rows, among].nonzero()]
        for count in rounds:
            residuals = standardise(residuals)
            fit = _fit(residuals, columns[:, among])
            fit[required[rows, among].nonzero()] = np.inf
            for cells in closed:
                fit[cells] = -np.inf
            best = _best(fit, count)
            picks.append(best)
            closed.append((np.nonzero(best >= 0)[0], best[best >= 0]))
            if len(picks) == 1 and partners:
                partner_fit = np.where(interacting[rows, among].toarray() > 0, fit, -np.inf)
            winners = columns[:, among][:, best[:, 0]]
            residuals -= np.einsum("kt,kts->ts", np.einsum("kts,ts->kt", winners, residuals), winners)
        if partners:
            for cells in closed:
                partner_fit[cells] = -np.inf
            picks.append(_best(partner_fit, partners))
        chosen = np.hstack(picks)
        return np.where(chosen >= 0, chosen + among.start, -1)

    work = []
    for group in np.unique(node_group):
        (first, last), among = (np.searchsorted(codes, [group, group + 1]) for codes in (vertices.group, node_group))
        size = int(np.clip(_BLOCK_CELLS // (among[1] - among[0]), 64, 512))
        work += [(slice(first + b.start, first + b.stop), slice(*among)) for b in blocks(last - first, size)]
    work, result = work[::step], np.full((len(vertices), sum(rounds) + partners), -1)
    for (rows, _), chosen in zip(work, context.map(choose, work), strict=True):
        result[rows] = chosen
    result, origins = padding_last(result)
    return result, origins >= sum(rounds)


def padding_last(nodes: Ints) -> tuple[Ints, Ints]:
    """Each row's nodes with any -1 moved to the end, and the columns that they came from."""
    origins = np.argsort(nodes < 0, axis=1, kind="stable")
    return np.take_along_axis(nodes, origins, axis=1), origins


def _fit(targets: Floats, columns: Floats) -> Floats:
    """(n_targets, n_nodes): the squared z-score of the linear term, plus those of the others beyond their penalty."""
    squares = targets @ columns.mT
    np.square(squares, out=squares)
    if len(squares) > 1:
        nonlinear = squares[1:].sum(axis=0)
        nonlinear -= _NONLINEAR_PENALTY
        squares[0] += np.maximum(nonlinear, 0, out=nonlinear)
    return np.asarray(squares[0])


def _best(fit: Floats, count: int) -> Ints:
    """Each row's best columns in order, with -1 in place of those that are closed or lacking."""
    top = ranked_columns(fit, count)
    top[np.take_along_axis(fit, top, axis=1) == -np.inf] = -1
    return np.pad(top, ((0, 0), (0, count - top.shape[1])), constant_values=-1)
