"""The size rule: how flexible the curves are and how long the search is, by the number of values to fit."""

from dataclasses import dataclass

import numpy as np

from regloom.core.problem import Problem
from regloom.engines.bayes.constraints import Constraints
from regloom.engines.bayes.settings import BayesSettings
from regloom.engines.bayes.shortlist import PARTNERS

_RULE = (
    # Up to this many genes x samples: the most splines, restarts, resamples, rounds of complexes.
    (50_000, 13, 12, 21, 4),
    (200_000, 13, 4, 21, 4),
    (500_000, 7, 1, 9, 4),
    (1_000_000, 7, 0, 6, 4),
    (np.inf, 5, 0, 6, 2),
)
_MOST_VALUES, _FEWEST_SAMPLES = 20_000_000, 500
"""A larger matrix is cut to a subset of its samples, to bound time and memory, but never to fewer than these."""
_FINALISTS = (10, 200_000)
"""The fewest for one gene, and how many for all genes: twice the usual length of the edge table."""


@dataclass(frozen=True)
class SearchSizes:
    n_samples: int
    splines: int
    """2 for the linear model."""
    candidates: int
    """Each gene's shortlisted parents, with those from the interactions and the prior network."""
    finalists: int
    """The candidates of each gene that stay after the first search."""
    restarts: int
    complex_rounds: int
    resamples: int
    resample_restarts: int


def choose_sizes(problem: Problem, constraints: Constraints, settings: BayesSettings) -> SearchSizes:
    """Follow `_RULE`, where the settings leave the choice. A gene counts once for each group that holds it."""
    n_vertices = sum(map(len, constraints.groups.values()))
    n_samples = min(problem.n_samples, settings.max_samples or max(_MOST_VALUES // n_vertices, _FEWEST_SAMPLES))
    _, most_splines, restarts, resamples, rounds = next(row for row in _RULE if n_vertices * n_samples <= row[0])
    splines = settings.splines or min(max(round(0.75 * n_samples**0.5), 7), most_splines)
    candidates = settings.candidates + PARTNERS * (problem.ppi is not None or problem.prior is not None)
    return SearchSizes(
        n_samples=n_samples,
        splines=2 if settings.model == "linear" else splines,
        candidates=candidates,
        finalists=min(candidates, max(_FINALISTS[0], settings.max_parents + 2, _FINALISTS[1] // n_vertices)),
        restarts=restarts,
        complex_rounds=rounds,
        resamples=resamples if settings.resamples is None else settings.resamples,
        resample_restarts=min(100 // n_vertices, restarts),
    )
