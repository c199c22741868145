"""Each target's best regulators under a score, so that no table of all pairs is ever held."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from regloom.core.arrays import Floats, Ints, Rows
from regloom.core.context import DEFAULT_MAX_EDGES, Context, blocks
from regloom.core.problem import Problem
from regloom.stats.permutation import Shuffler
from regloom.stats.top_k import top_columns

SHORTEST = 32
"""The fewest regulators that are kept for a target: far more than a gene is expected to have."""
_BLOCK = 256
"""Targets that are scored at once. It is fixed, so that sums do not depend on the number of threads."""
IDLE_TOTAL = 0.05
"""Added to a target's total, so that one with no regulator does not share out its noise as if it were signal."""

TargetScorer = Callable[[Floats, Ints], Floats]
"""Scores target profiles, real or shuffled, against every regulator.

It takes (n_targets, n_samples) standardised profiles and the (n_targets,) genes that they belong to, and returns
(n_targets, n_regulators) float32 scores, higher for stronger. A gene is left out of its own predictors and scores 0.
"""


@dataclass(frozen=True)
class Shortlists:
    """Scores here are shares of variance or the like, so that they add up over regulators."""

    places: Ints
    """(n_targets, length) among the regulators, ascending."""
    scores: Floats
    totals: Floats
    """(n_targets,) over all regulators, listed or not."""
    reach: Floats
    """(n_regulators,) the sum over all targets of the regulator's share of their totals."""

    @classmethod
    def joined(cls, parts: Sequence[Self]) -> Self:
        """Of consecutive blocks of targets."""
        return cls(
            np.concatenate([part.places for part in parts]),
            np.concatenate([part.scores for part in parts]),
            np.concatenate([part.totals for part in parts]),
            np.sum([part.reach for part in parts], axis=0),
        )

    @property
    def shares(self) -> Floats:
        return self.scores / self.totals[:, None]

    @property
    def keys(self) -> Ints:
        """One ascending number for each pair: target * n_regulators + place."""
        return (np.arange(len(self.places))[:, None] * len(self.reach) + self.places).ravel()


def list_length(problem: Problem, context: Context) -> int:
    """Long enough for twice the pairs that a result usually keeps, and for all that this one does."""
    n_pairs = max(2 * DEFAULT_MAX_EDGES, context.max_edges)
    return min(len(problem.regulators), max(SHORTEST, -(-n_pairs // problem.n_genes)))


def count_listed(problem: Problem) -> int:
    """The pairs on a default run's lists."""
    return problem.n_genes * list_length(problem, Context())


def score_genes(problem: Problem, scorer: TargetScorer, profiles: Rows, context: Context) -> Shortlists:
    """Score every gene's row of (n_genes, n_samples) `profiles`, and keep its best regulators."""
    return Shortlists.joined(score_blocks(problem, scorer, profiles, target_blocks(problem.n_genes), context))


def target_blocks(n_targets: int) -> list[slice]:
    return blocks(n_targets, _BLOCK)


def score_blocks(
    problem: Problem, scorer: TargetScorer, profiles: Rows, targets: Sequence[slice], context: Context
) -> list[Shortlists]:
    """Score some of the `target_blocks`. They are kept apart, so that their sum is the same however they are shared."""
    genes = np.arange(problem.n_genes)
    return _sweep(problem, lambda rows: scorer(profiles[rows], genes[rows]), targets, context)


def score_permuted(
    problem: Problem, scorer: TargetScorer, shuffler: Shuffler, genes: Ints, context: Context
) -> Shortlists:
    """Score some genes with their samples permuted. Every scorer is given the same permutations."""

    def score(rows: slice) -> Floats:
        return scorer(shuffler(problem.standardised[genes[rows]], context.rng("shuffle", rows.start)), genes[rows])

    return Shortlists.joined(_sweep(problem, score, target_blocks(len(genes)), context))


def _sweep(
    problem: Problem, score: Callable[[slice], Floats], targets: Sequence[slice], context: Context
) -> list[Shortlists]:
    length = list_length(problem, context)

    def shortlist(rows: slice) -> Shortlists:
        scores = score(rows)
        places, totals = top_columns(scores, length), scores.sum(axis=1) + np.float32(IDLE_TOTAL)
        return Shortlists(places, np.take_along_axis(scores, places, axis=1), totals, (1 / totals) @ scores)

    return list(context.map(shortlist, targets))
