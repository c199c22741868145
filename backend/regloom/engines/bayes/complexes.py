"""Which complexes to offer to the search, and which of them to keep."""

from collections.abc import Sequence

import numpy as np
from scipy import sparse

from regloom.core.arrays import Floats, Ints
from regloom.core.context import blocks
from regloom.engines.bayes.nodes import MAX_MEMBERS, Members
from regloom.engines.bayes.scope import Scope

MOST_OFFERED = 2000
_CORRELATION_RANGE = (0.4, 0.7)
_BACKGROUND_PAIRS = 5000
_BACKGROUND_QUANTILE = 0.99


def least_correlation(scope: Scope, rng: np.random.Generator) -> float:
    """A correlation that few random pairs reach.

    In a cell cycle or a stress response most genes move together, and co-expression alone then says little.
    """
    first = rng.integers(len(scope), size=_BACKGROUND_PAIRS)
    second = (first + rng.integers(1, len(scope), size=_BACKGROUND_PAIRS)) % len(scope)
    return float(np.clip(np.quantile(_correlations(scope, first, second), _BACKGROUND_QUANTILE), *_CORRELATION_RANGE))


def coexpressed_pairs(scope: Scope, least: float) -> list[Members]:
    """Interacting pairs that could be a complex, the most convincing first."""
    pairs = sparse.triu(scope.interactions).tocoo()
    correlation = _correlations(scope, pairs.row, pairs.col)
    order = np.lexsort((pairs.col, pairs.row, -correlation * pairs.data))
    order = order[correlation[order] >= least]
    return list(zip(pairs.row[order].tolist(), pairs.col[order].tolist(), strict=True))


def grown(scope: Scope, kept: Sequence[Members], pairs: Sequence[Members], least: float) -> list[Members]:
    """Each complex joined with one partner of a member, or with that partner's own complex."""
    home = {member: members for members in kept for member in members}
    offers: dict[Members, None] = {}
    for pair in pairs:
        for inside, outside in (pair, pair[::-1]):
            if inside not in home or outside in home[inside]:
                continue
            for joining in ((outside,), home.get(outside, (outside,))):
                members = tuple(sorted(home[inside] + joining))
                if len(members) > MAX_MEMBERS or members in offers:
                    continue
                first, second = np.meshgrid(home[inside], joining)
                if _correlations(scope, first.ravel(), second.ravel()).mean() >= least:
                    offers[members] = None
        if len(offers) >= MOST_OFFERED:
            break
    return list(offers)


def winners(scope: Scope, complexes: Sequence[Members], worth: Floats) -> list[Members]:
    """The complexes that some gene chose, the worthiest first, so that no gene is in two. The rest dissolve.

    The same genes may win in several groups.
    """
    home: dict[int, Members] = {}
    kept = []
    for index in np.argsort(-worth, kind="stable")[: np.count_nonzero(worth > 0)]:
        genes = tuple(scope.genes[list(complexes[index])].tolist())
        if all(home.get(gene, genes) == genes for gene in genes):
            home |= dict.fromkeys(genes, genes)
            kept.append(complexes[index])
    return sorted(kept)


def _correlations(scope: Scope, first: Ints, second: Ints) -> Floats:
    """With a missing value at the gene's mean, which shrinks the correlation of patchy profiles."""
    n_samples = scope.profiles.shape[1]
    result = np.empty(len(first))
    for rows in blocks(len(first), max(1, 2**18 // n_samples)):
        result[rows] = np.nansum(scope.profiles[first[rows]] * scope.profiles[second[rows]], axis=1) / n_samples
    return result
