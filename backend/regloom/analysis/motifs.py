"""Feed-forward loops and bi-fans, against random graphs with the same in- and out-degrees (Milo et al. 2002)."""

from collections.abc import Callable
from itertools import islice
from typing import Literal

import numpy as np
from numpy.typing import NDArray
from pydantic import Field
from scipy import sparse

from regloom.analysis.graph import AnalysedEdges, Arcs
from regloom.analysis.indexed import GeneName, IndexedNetwork
from regloom.analysis.structure import AnalysisRequest, nonempty_graph
from regloom.core.arrays import Ints
from regloom.core.context import ignore_progress
from regloom.core.errors import InputError
from regloom.core.kernels import kernel
from regloom.core.record import Model, Notice
from regloom.core.words import counted

MAX_EDGES = 200_000
"""Each random graph shuffles them all."""
MAX_WORK = 10**10
"""Pairs of edges that share a target, summed over the random graphs."""
_SWAPS_PER_EDGE = 10
"""Tried for each random graph, which starts from the last, so that hardly any edge stays where it was."""
_EXAMPLES = 20
"""Occurrences of each motif that are named."""


class MotifsRequest(AnalysisRequest):
    kind: Literal["motifs"]
    random_graphs: int = Field(default=100, ge=10, le=1000)


class Motif(Model):
    name: Literal["feed-forward loop", "bi-fan"]
    count: int
    """Occurrences, whatever other edges join their genes."""
    expected: float
    deviation: float
    z_score: float | None
    p_value: float
    """How often a random graph has at least as many. It cannot fall below 1 / (random graphs + 1)."""
    examples: list[list[GeneName]]
    """A loop is (regulator, intermediate, target). A bi-fan is two regulators, then two targets."""


class Motifs(Model):
    kind: Literal["motifs"] = "motifs"
    scope: AnalysedEdges
    motifs: list[Motif]
    random_graphs: int
    notices: list[Notice]


def motifs(
    indexed: IndexedNetwork, request: MotifsRequest, progress: Callable[[float], None] = ignore_progress
) -> Motifs:
    """Each motif's count among the directed edges, beside its counts in random graphs."""
    graph, rng = nonempty_graph(indexed, request.filter), np.random.default_rng(request.seed)
    links = Arcs(graph.regulator, graph.target, graph.rows).take(graph.directed).matrix(indexed.n_genes)
    if not links.nnz:
        raise InputError(
            f"Motifs need directed edges, and there are none in {graph.scope.description}. "
            "Run with a regulator list, or with a method that gives direction."
        )
    if links.nnz > MAX_EDGES or np.square(graph.in_degree).sum() * request.random_graphs > MAX_WORK:
        raise InputError(f"{links.nnz:,} directed edges are too many to count motifs in. Tighten the filter.")
    regulator, target = (ends.astype(np.int32) for ends in links.nonzero())
    row_start, bits = _edge_bits(regulator, target, indexed.n_genes)
    random_counts = np.empty((request.random_graphs, 2))
    for draw in range(request.random_graphs):
        _swap_targets(
            regulator, target, row_start, bits, rng.integers(links.nnz, size=(_SWAPS_PER_EDGE * links.nnz, 2))
        )
        random_counts[draw] = _count(sparse.csr_array((links.data, (regulator, target)), shape=links.shape))
        progress((draw + 1) / request.random_graphs)
    found = [
        Motif(
            name=name,
            count=count,
            expected=null.mean(),
            deviation=null.std(ddof=1),
            z_score=(count - null.mean()) / null.std(ddof=1) if np.ptp(null) else None,
            p_value=(1 + np.count_nonzero(null >= count)) / (1 + len(null)),
            examples=[[indexed.name(gene) for gene in genes] for genes in examples],
        )
        for name, count, null, examples in zip(_NAMES, _count(links), random_counts.T, _examples(links), strict=True)
    ]
    message = "Methods that remove indirect edges also remove triangles, so they understate feed-forward loops."
    notices = [Notice(code="motifs_biased", message=message)]
    if undirected := int(np.count_nonzero(~graph.directed)):
        message = f"{counted(undirected, 'edge')} of unknown direction took no part in the counts."
        notices.append(Notice(code="undirected_edges_left_out", message=message))
    return Motifs(scope=graph.scope, motifs=found, random_graphs=request.random_graphs, notices=notices)


_NAMES: tuple[Literal["feed-forward loop", "bi-fan"], ...] = ("feed-forward loop", "bi-fan")


def _edge_bits(regulator: Ints, target: Ints, n_genes: int) -> tuple[Ints, NDArray[np.uint8]]:
    """Where each edge's row starts, in a table with a bit for each regulator and gene; and that table of the edges."""
    regulators, row = np.unique(regulator, return_inverse=True)
    bits, place = np.zeros(len(regulators) * n_genes // 8 + 1, np.uint8), row * n_genes + target
    np.bitwise_or.at(bits, place // 8, (1 << place % 8).astype(np.uint8))
    return row * n_genes, bits


@kernel
def _swap_targets(regulator: Ints, target: Ints, row_start: Ints, bits: NDArray[np.uint8], pairs: Ints) -> None:
    """In place, let each pair of edges exchange targets, unless that would repeat an edge or make a loop."""
    for pair in range(len(pairs)):
        first, second = pairs[pair, 0], pairs[pair, 1]
        x, y = target[first], target[second]
        one, other = row_start[first] + y, row_start[second] + x
        repeats = ((bits[one >> 3] >> (one & 7)) | (bits[other >> 3] >> (other & 7))) & 1
        if repeats or regulator[first] == y or regulator[second] == x:
            continue
        for place in (one, other, row_start[first] + x, row_start[second] + y):
            bits[place >> 3] ^= 1 << (place & 7)
        target[first], target[second] = y, x


def _count(links: sparse.csr_array) -> tuple[int, int]:
    """Two regulators with s shared targets make s loops for each edge between them, and s (s - 1) / 2 bi-fans."""
    shared = links @ links.T
    pairs = sparse.triu(shared, 1).data
    return int(shared.multiply(links).sum()), int((pairs * (pairs - 1)).sum()) // 2


def _examples(links: sparse.csr_array) -> tuple[list[list[int]], list[list[int]]]:
    """One occurrence for each of the pairs of regulators that share most targets."""
    shared = links @ links.T

    def occurrences(pairs: sparse.coo_array, size: int) -> list[list[int]]:
        best = (pair for pair in np.argsort(-pairs.data, stable=True) if pairs.data[pair] >= size)
        ends = [(pairs.row[pair], pairs.col[pair]) for pair in islice(best, _EXAMPLES)]
        return [[first, second, *np.intersect1d(targets(first), targets(second))[:size]] for first, second in ends]

    def targets(gene: int) -> Ints:
        return np.asarray(links.indices[links.indptr[gene] : links.indptr[gene + 1]])

    return occurrences(shared.multiply(links).tocoo(), 1), occurrences(sparse.triu(shared, 1), 2)
