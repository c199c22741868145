"""Fisher's test of whether two genes depend on each other at all, calibrated on shuffled data.

A member's p-value for a pair is the share of its shuffled scores that are as high. Members see the same data, so
the sum of -2 ln p is not chi-square; the same sum over the shuffled pairs gives its real distribution. The test takes
raw scores, because the ranking's normalisations and priors would make noise look like signal.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

from regloom.core.problem import Problem
from regloom.engines.consensus.ranking import Evidence
from regloom.stats.calibration import Null
from regloom.stats.pairs import count_pairs
from regloom.stats.shortlists import Shortlists


@dataclass(frozen=True)
class FisherTest:
    p_values: Evidence
    q_values: Evidence
    """Both are 1 for the pairs that they leave out."""

    @classmethod
    def of(cls, problem: Problem, real: Sequence[Shortlists], shuffled: Sequence[Shortlists]) -> Self:
        """The members' lists come in the same order, and all the shuffled ones are of the same copies."""
        n_pairs = count_pairs(problem, symmetric=False)
        n_shuffled = n_pairs * len(shuffled[0].places) / problem.n_genes
        nulls = [Null.of(lists.scores.ravel(), n_shuffled) for lists in shuffled]

        def statistic(members: Sequence[Shortlists]) -> Evidence:
            terms = [
                Evidence(lists.keys, 2 * null.surprise(lists.scores.ravel()))
                for lists, null in zip(members, nulls, strict=True)
            ]
            return Evidence.total(terms)

        observed = statistic(real)
        p_values, q_values = Null.of(statistic(shuffled).values, n_shuffled).test(observed.values, n_pairs)
        return cls(Evidence(observed.keys, p_values), Evidence(observed.keys, q_values))
