"""The regulators that a contrast would select if it were not adjusted for a column that differs between its sides."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from regloom.core.arrays import Ints
from regloom.regulons.comparisons import ContrastModel
from regloom.regulons.scoring import Scores, with_q_values

Scorer = Callable[[Sequence[ContrastModel], Sequence[int]], Sequence[Scores]]
"""The regulators' scores in some models, which stand in for the run's comparisons at these places."""


@dataclass(frozen=True)
class ExplainedAway:
    contrast: str
    columns: tuple[str, ...]
    regulators: Ints
    """Strongest first."""


def explained_away(
    comparisons: Sequence[ContrastModel], scores: Sequence[Scores], score: Scorer, fdr: float
) -> list[ExplainedAway]:
    """`scores` are the run's own, with their q-values."""
    models = {
        place: replace(one, model=one.unadjusted)
        for place, one in enumerate(comparisons)
        if one.unadjusted and not one.untested
    }
    if not models:
        return []
    plain = dict(zip(models, score(list(models.values()), list(models)), strict=True))
    every = with_q_values([plain.get(place, own) for place, own in enumerate(scores)])
    found = []
    for place, model in models.items():
        lost, order = every[place].selected(fdr) & ~scores[place].selected(fdr), every[place].order
        if np.any(lost):
            found.append(ExplainedAway(model.contrast.name, model.tracking, order[lost[order]]))
    return found
