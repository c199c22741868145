"""The weights and priors of the consensus, and the one property of the data that moves them.

Where genes vary apart from each other, a regulator that predicts many of them is a hub, and regression ranks best.
Where a few broad programmes move most genes at once, as growth and stress do in real cells, such a regulator is
usually just a marker of a programme. The programmes must then be damped, and partial correlations rank best. The
recipe slides between these two ends with the mean squared correlation between genes.
"""

from dataclasses import dataclass, fields, replace

import numpy as np

from regloom.core.problem import Problem

HALFWAY_COUPLING = 0.025
"""The mean squared correlation, beyond chance, at which the two ends count equally."""
FEW_GENES = 300
"""Among fewer genes than this, a shared factor is as likely to be one regulator's doing as a broad programme."""


@dataclass(frozen=True)
class Recipe:
    pmi: float = 1
    ggm: float = 1
    activity: float = 0
    induced: float = 0
    boost: float = 1
    perturbation: float = 1
    statespace: float = 1
    other: float = 1
    """The weights of each source of evidence. `other` is for any further engine."""
    levelling: float = 0
    """0 leaves samples as they are; 1 gives each the same spread over the genes."""
    damping: float = 0
    """A principal component with the share v of the variance is scaled by (1 + damping * v) ** -0.5."""
    shrinkage: float = 0.5
    competition: float = 0
    """1 divides a score by its target's total over all regulators."""
    hub: float = 0
    """A score is multiplied by its regulator's total over all targets, to this power."""
    sharing: float = 0
    """How much a target borrows from its most similar genes."""
    abundance: float = 0
    """How much a regulator gains by being well expressed."""
    mutual: float = 1
    """The factor for a target that may itself regulate, since such a link could run either way."""

    def weight(self, source: str) -> float:
        return float(getattr(self, source, self.other))


PLAIN = Recipe()
_SEPARATE = Recipe(
    pmi=0.1, ggm=0.15, activity=0.03, induced=0.01, boost=1, perturbation=0.5, statespace=5, other=0.4,
    levelling=0, damping=3, shrinkage=0.6, competition=1, hub=1.2, sharing=1, abundance=0.2, mutual=0.85,
)  # fmt: skip
_PROGRAMMES = Recipe(
    pmi=0.03, ggm=0.2, activity=0.55, induced=0.45, boost=0.07, perturbation=0.4, statespace=0.1, other=0.1,
    levelling=1, damping=65, shrinkage=0.5, competition=1, hub=-0.7, sharing=1, abundance=0.25, mutual=0.85,
)  # fmt: skip


def programme_weight(problem: Problem, coupling: float) -> float:
    """From 0, for genes that vary apart, to 1, for genes ruled by broad programmes."""
    breadth = problem.n_genes / (problem.n_genes + FEW_GENES)
    odds = (breadth * coupling / HALFWAY_COUPLING) ** 4
    return odds / (1 + odds)


def adapt(problem: Problem, coupling: float) -> Recipe:
    share = programme_weight(problem, coupling)
    blend = {
        field.name: (1 - share) * getattr(_SEPARATE, field.name) + share * getattr(_PROGRAMMES, field.name)
        for field in fields(Recipe)
    }
    recipe = Recipe(**blend)
    timed_share = problem.design.n_transitions / len(np.unique(problem.design.group))
    return replace(recipe, statespace=recipe.statespace * min(timed_share, 1))
