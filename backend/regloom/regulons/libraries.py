"""The prior and each library of evidence, as weights on the same regulators and genes."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import combinations
from typing import Literal

import numpy as np
from scipy import sparse

from regloom.core.arrays import Floats, Ints
from regloom.core.regulons import Claims
from regloom.io.tables import Names, Prior
from regloom.prepare.priors import Regulons
from regloom.regulons.scoring import regulon_weights
from regloom.stats.activity import Weights, pattern, scaled_rows, unit_rows, weight_matrix

LibraryKind = Literal["known targets", "binding", "co-expression"]
"""Binding stands for any evidence that points from regulator to target: peaks, motifs, or a screen."""

WEIGHTS: dict[LibraryKind, tuple[float, float]] = {
    "known targets": (0.29, 0.47),
    "binding": (0.21, 0.26),
    "co-expression": (0.13, 0.11),
}
"""What the signed and the unsigned statistic of a library count in the score. benchmarks/drivers.py fits them."""
SMALL_REGULON = 15
"""The number of targets at which a regulon has half the squared weight of a large one. See benchmarks/drivers.py."""
_MUTUAL_FROM = 0.12
"""Of the pairs of regulators in a library, the share beyond chance that list each other. It is over 0.2 in libraries
of co-expression, and under 0.04 in those of binding and motifs."""
_FEWEST_PAIRS = 200


@dataclass(frozen=True)
class Library:
    title: str
    kind: LibraryKind
    weights: Weights
    """(n_regulators, n_genes), with an empty row for a regulator that has too few targets in it."""
    share: Floats
    """(n_regulators,) how much of its kind's weight it has: 1, or less where other libraries repeat its targets."""
    edges: Claims | None = None
    """The prior's, sorted and in the same numbering, for their citations."""

    @property
    def sizes(self) -> Ints:
        return np.asarray(np.diff(self.weights.indptr))


def reliability(sizes: Ints) -> Floats:
    """A few targets reach a large t by chance far more often than many do, since genes' changes have heavy tails."""
    return np.asarray(np.sqrt(sizes / np.maximum(sizes + SMALL_REGULON, 1)))


def kind_of_evidence(library: Prior) -> LibraryKind:
    """Co-expression is mutual: if one regulator is in another's set, the other tends to be in its. Binding is not."""
    edges, count = library.edges, len(library.names)
    is_regulator = np.bincount(edges.regulator, minlength=count) > 0
    among = is_regulator[edges.target] & (edges.regulator != edges.target)
    if (n_pairs := int(among.sum())) < _FEWEST_PAIRS:
        return "binding"
    listed = weight_matrix(edges.regulator[among], edges.target[among], np.ones(n_pairs), (count, count))
    mutual, chance = listed.multiply(listed.T).sum() / n_pairs, n_pairs / is_regulator.sum() ** 2
    return "co-expression" if mutual - chance >= _MUTUAL_FROM else "binding"


def library_of(
    title: str, kind: LibraryKind, regulons: Regulons, rows: Ints, shape: tuple[int, int], min_targets: int
) -> Library:
    """`rows` has the place of each of its regulators among all, or -1."""
    weights = regulon_weights(regulons, shape[1])
    kept = np.flatnonzero((np.diff(weights.indptr) >= min_targets) & (rows >= 0))
    own = np.full(shape[0], len(rows))
    own[rows[kept]] = kept
    weights.resize(len(rows) + 1, shape[1])  # An empty row, for the regulators that it lacks.
    cited = None
    if (edges := regulons.edges).citations is not None:
        cited = replace(edges, regulator=rows[edges.regulator]).take(rows[edges.regulator] >= 0).distinct()
    return Library(title, kind, weights[own], np.ones(shape[0]), cited)


def reconciled(libraries: Sequence[Library]) -> tuple[Library, ...]:
    """Let no evidence count twice, and turn unsigned evidence round for a regulator that is known to repress."""
    repeats = np.ones((len(libraries), libraries[0].weights.shape[0]))
    for first, second in combinations(range(len(libraries)), 2):
        if libraries[first].kind == libraries[second].kind:
            one, other = (unit_rows(libraries[place].weights) for place in (first, second))
            repeats[[first, second]] += one.multiply(other).sum(axis=1) ** 2
    known = sum(one.weights.sum(axis=1) for one in libraries if one.kind == "known targets")
    mode = np.where(known + np.zeros(repeats.shape[1]) < 0, -1, 1)
    return tuple(
        replace(one, share=1 / own, weights=scaled_rows(one.weights, mode) if _is_unsigned(one) else one.weights)
        for one, own in zip(libraries, repeats, strict=True)
    )


def _is_unsigned(library: Library) -> bool:
    return library.kind != "known targets" and not (library.weights.data < 0).any()


def naming_targets(libraries: Sequence[Library]) -> list[Library]:
    """Co-expressed genes need not be targets, so they only support a regulator, unless there is nothing else."""
    return [one for one in libraries if one.kind != "co-expression"] or list(libraries)


def joined_weights(libraries: Sequence[Library]) -> Weights:
    """(n_regulators, n_genes) every target, with the weight that it has in the score."""
    parts = [scaled_rows(unit_rows(one.weights), WEIGHTS[one.kind][0] * one.share) for one in naming_targets(libraries)]
    return sparse.csr_array(sum(parts[1:], parts[0]))


def known_or_bound(libraries: Sequence[Library], joined: Weights) -> Weights:
    """(n_regulators, n_genes) a regulator's known targets or, if it has none, those of the evidence."""
    if libraries[0].kind != "known targets":
        return joined
    return sparse.csr_array(libraries[0].weights + scaled_rows(joined, libraries[0].sizes == 0))


def listing(libraries: Sequence[Library], regulators: Ints, genes: Ints) -> Names:
    """For each pair, the titles of the libraries that have it, joined by commas."""
    if not len(genes):
        return ()
    has = np.column_stack([pattern(one.weights)[regulators, genes] > 0 for one in libraries]).tolist()
    return tuple(",".join(one.title for one, found in zip(libraries, row, strict=True) if found) for row in has)
