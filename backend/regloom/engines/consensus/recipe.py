"""The weights and priors of the consensus, as a blend of those for four kinds of data.

direct   Genes follow their regulators' own levels. Regression ranks best, and a regulator that predicts many
         genes is a hub.
clear    Direct, and so plainly that priors could only mislead.
hidden   Regulators are switched by ligands and kinases, and a few broad programmes, such as growth and stress,
         move most genes at once. Those must be damped, partial correlations rank best, and a regulator that
         predicts many genes is only a marker.
noisy    Hidden, but strong damping would leave little except noise. More is borrowed from similar genes instead.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, fields, replace

import numpy as np

from regloom.core.problem import Problem
from regloom.engines.consensus.traits import Traits


@dataclass(frozen=True)
class Recipe:
    weights: Mapping[str, float]
    """Of each source of evidence. `other` is for any engine that is not named."""
    levelling: float = 0
    """0 leaves samples as they are; 1 gives each the same spread over the genes."""
    damping: float = 0
    """A principal component with the share v of the variance is scaled by (1 + damping * v) ** -0.5."""
    ridge: float = 1
    """The penalty of the partial correlations: shrinkage / (1 - shrinkage)."""
    competition: float = 0
    """1 divides a score by its target's total over all regulators."""
    hub: float = 0
    """A score is multiplied by its regulator's total over all targets, to this power."""
    sharing: float = 0
    """How much a target borrows from its most similar genes."""
    neighbour_damping: float = 0
    """The damping under which those are found: strong, so that they share something of their own, as an operon does."""
    abundance: float = 0
    """How much a regulator gains by being well expressed."""
    mutual: float = 1
    """The factor for a target that may itself regulate, since such a link could run either way."""
    doubt: float = 0
    """The share of its score that an edge loses if perturbing its regulator leaves the target unmoved."""
    focus: float = 0
    """A score is multiplied by its ratio to the target's best, to this power."""

    def weight(self, source: str) -> float:
        return self.weights.get(source, self.weights["other"])

    def leading(self, sources: Iterable[str], least_share: float) -> tuple[str, ...]:
        """Those of some sources that hold at least a share of their total weight."""
        weights = {source: self.weight(source) for source in sources}
        return tuple(source for source, weight in weights.items() if weight >= least_share * sum(weights.values()))


PLAIN = Recipe({"activity": 0, "induced": 0, "other": 1})
_DIRECT = Recipe(
    {"pmi": 0.05, "ggm": 0.1, "activity": 0, "induced": 0, "boost": 1,
     "perturbation": 0.45, "statespace": 15, "other": 0.4},
    levelling=0, damping=3, ridge=1.5, competition=1, hub=1.3, sharing=1, neighbour_damping=1000,
    abundance=0.2, mutual=0.85, doubt=0.3, focus=0.3,
)  # fmt: skip
_CLEAR = replace(_DIRECT, weights={**_DIRECT.weights, "pmi": 0.3, "ggm": 0.6}, hub=0, sharing=0, abundance=0)
_HIDDEN = Recipe(
    {"pmi": 0.03, "ggm": 0.2, "activity": 0.55, "induced": 0.45, "boost": 0.07,
     "perturbation": 0.55, "statespace": 0.1, "other": 0.1},
    levelling=1, damping=65, ridge=1, competition=1, hub=-0.7, sharing=1.3, neighbour_damping=1000,
    abundance=0.25, mutual=0.85, doubt=0.15, focus=0.25,
)  # fmt: skip
_NOISY = replace(
    _HIDDEN,
    weights={**_HIDDEN.weights, "activity": 0.3, "induced": 0.55, "boost": 0.25},
    levelling=0.5, damping=10, ridge=12, hub=0, sharing=3, neighbour_damping=50, focus=0,
)  # fmt: skip
_TIMED_DISCOUNT = 0.8
_SCALES = ("damping", "ridge", "neighbour_damping", "statespace")
"""These span orders of magnitude, so their logarithms are blended."""


def adapt(problem: Problem, traits: Traits) -> Recipe:
    corners = (_DIRECT, _CLEAR, _HIDDEN, _NOISY)
    shares = np.append(
        traits.directness * np.array([1 - traits.clarity, traits.clarity]),
        (1 - traits.directness) * np.array([1 - traits.noisiness, traits.noisiness]),
    )

    def blend(name: str, values: list[float]) -> float:
        return float(np.exp(shares @ np.log(values)) if name in _SCALES else shares @ values)

    weights = {name: blend(name, [corner.weights[name] for corner in corners]) for name in _DIRECT.weights}
    # Where nearly every sample is a knockout or its control, there is little other variation to learn from.
    perturbed_share = len(np.unique(problem.design.perturbed[:, 0])) / problem.n_samples
    weights["perturbation"] *= float(np.interp(perturbed_share, (0.45, 0.75), (1, 5)))
    timed = min(problem.design.n_transitions / len(np.unique(problem.design.group)), 1)
    if traits.settled:
        weights["statespace"], timed = _HIDDEN.weights["statespace"] * timed, 0
    else:
        weights["statespace"] *= timed
    names = [field.name for field in fields(Recipe) if field.name != "weights"]
    recipe = Recipe(weights, **{name: blend(name, [getattr(corner, name) for corner in corners]) for name in names})
    # In a time course a gene resembles its own regulator most, and the order of events says more than any prior.
    trust = 1 - _TIMED_DISCOUNT * timed * traits.directness
    # In a small panel every gene is a neighbour, and there are too few targets to tell a hub.
    size = float(np.interp(problem.n_genes, (15, 60), (0, 1)))
    return replace(
        recipe, sharing=size * trust * recipe.sharing, abundance=trust * recipe.abundance, hub=size * recipe.hub
    )
