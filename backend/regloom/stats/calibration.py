"""P-values and false discovery rates from the scores of shuffled data."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from regloom.core.arrays import Bools, Floats, Ints
from regloom.core.context import Context
from regloom.stats.fdr import benjamini_hochberg

EXTRAPOLATED_MEANING = (
    "The edge scores higher than any permuted pair, so its p- and q-value are extrapolated, and not exact."
)
TAIL = 30
"""How many of the highest shuffled scores the exponential tail is fitted to."""
LEAST_LOG_ODDS = -50.0
"""The `floor` of scores that are log odds."""
_CAUTION = 4
"""Outlying values give real data a heavier tail than the fitted one, so the allowance fades this much more slowly."""


def usual_permuted(n_genes: int) -> int:
    """How many shuffled genes to score: several shuffles of a small network, and part of one of a large network."""
    return max(min(4 * n_genes, 1200), n_genes // 4, 200)


def genes_to_permute(n_genes: int, n_permuted: int, context: Context) -> Ints:
    """The gene behind each permuted profile. None is used again before all have been."""
    return np.resize(context.rng("copied").permutation(n_genes), n_permuted)


@dataclass(frozen=True)
class Null:
    """What a score reaches when no two genes are related."""

    scores: Floats
    """Ascending. Pairs that are left out scored lower than any that matter."""
    n_pairs: float
    """How many shuffled pairs were scored, those left out included."""

    @classmethod
    def of(cls, scores: Floats, n_pairs: float, floor: float = 0) -> Self:
        """From the scores of `n_pairs` permuted pairs, or the highest of them. One at the `floor` is no evidence."""
        return cls(np.sort(np.append(scores[scores > floor], floor)), n_pairs)

    @property
    def _decay(self) -> float:
        """The rise in score that makes it e times rarer."""
        tail = self.scores[-min(TAIL, max(len(self.scores) // 2, 2)) :]
        return max(float(np.mean(tail[1:] - tail[0])), 1e-6) if len(tail) > 1 else np.inf

    def extrapolated(self, scores: Floats) -> Bools:
        """The scores above every permuted one. Their p-values come from the fitted tail, not from a count."""
        return np.asarray(scores > self.scores[-1])

    def test(self, scores: Floats, n_pairs: int) -> tuple[Floats, Floats]:
        """The p- and q-values of the highest `scores` among `n_pairs` real pairs.

        If k permuted scores are as high, p = (k + a) / the permuted pairs. The allowance a is 1, since a few
        permutations cannot show that nothing scores higher. Past the highest permuted score it fades exponentially,
        which lets a lone clear edge through.
        """
        scores = scores.astype(np.float64)
        reached = len(self.scores) - np.searchsorted(self.scores, scores)
        allowance = np.exp(-np.clip((scores - self.scores[-1]) / (_CAUTION * self._decay), 0, 500))
        p_values = np.where(scores > self.scores[0], np.minimum((reached + allowance) / self.n_pairs, 1), 1)
        return p_values, benjamini_hochberg(p_values, n_pairs)
