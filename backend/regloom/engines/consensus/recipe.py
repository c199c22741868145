"""Every constant of the consensus, and the properties of the data that move them.

`benchmarks/ablation.py` varies each constant of the ranking, and judges it on data sets that did not choose it.
"""

from dataclasses import dataclass, replace
from typing import Literal, Self

import numpy as np

from regloom.core.arrays import Floats, Ints
from regloom.core.context import Context, blocks, spaced
from regloom.core.problem import Problem, standardise
from regloom.engines.boost.regression import Regression
from regloom.stats.pairs import regulator_positions
from regloom.stats.permutation import means_by

View = Literal["levels", "activities", "rectified"]

_PROBES, _REGULATOR_PROBES = 512, 128
"""How many genes and regulators the data's properties are measured on."""
_PROBED_SAMPLES = 4096
"""More would not change a property, since each is a mean over many correlations."""


@dataclass(frozen=True)
class Recipe:
    """Below, d is the data's directness, from 0 to 1."""

    adaptive: bool = True
    """If false, every member has the weight 1 and its scores are ranked as they are."""
    views: tuple[View, ...] = ("levels", "activities", "rectified")
    """What `ggm` takes partial correlations of. They share its weight equally."""
    equalise_samples: bool = True

    whitening: float = 100
    """A principal component with the share v of the variance is scaled by (1 + whitening (1 - d) v) ** -0.5."""
    smallest_programme: float = 5
    """What fewer genes than this share is a regulator's work, and is hardly whitened."""
    shrinkage: float = 0.5
    regulon_size: int = 20
    """How many of a regulator's best targets its activity is read from."""

    least_weight: float = 0.1
    """Every member has this weight. `ggm` adds 1 - d, and `boost` adds d."""
    statespace_weight: float = 10
    """Added to `statespace`, times d and the share of states that follow another."""
    perturbation_weight: float = 0.5
    """Divided by the share of unperturbed samples, since those are all that the other members learn from."""
    unmoved: float = 0.3
    """The share of its score that an edge loses if perturbing its regulator leaves the target unmoved."""

    hub_hidden: float = -0.7
    hub_direct: float = 1.6
    """A score is multiplied by its regulator's total over all targets, to a power between these two."""
    hub_without_list: float = 1
    """`hub_direct` grows by this share where every gene may regulate. See `_for_listed`."""
    neighbours: int = 8
    """How many similar genes a target's scores are averaged with. Their weights fall with 1 - d."""
    smoothing_power: float = 3
    """Of that mean. Above 1, it keeps more of an edge that only one of the genes has."""
    abundance: float = 0.25
    """The best expressed regulators gain this share, and the least expressed lose it."""
    between_regulators: float = 0.85
    """The factor for a target that is a regulator too, since such a link could run either way."""

    clean_regulators: float = 0.35
    noisy_regulators: float = 0.15
    """As a regulator's squared correlation with its closest partner falls from the one to the other, the noise rises
    from 0 to 1, and three constants move to the values below. See `_for_noise`."""
    noisy_shrinkage: float = 0.95
    noisy_whitening: float = 10
    noisy_between_regulators: float = 1
    noise_for_one_view: float = 0.75
    directness_for_one_view: float = 0.9
    """From either, the other views of `ggm` cost time and add nothing."""
    directness_for_no_neighbours: float = 0.99
    """From here, no neighbour could weigh a hundredth of the target, so none is looked for."""

    halfway_programme: float = 15
    enrichment_power: float = 6
    """d = 1 / (1 + (programme size / (halfway_programme * enrichment ** enrichment_power)) ** 2)."""
    prior_partners: float = 5
    """Added to both counts of the enrichment, so that a few genes cannot make it large."""
    slow_sampling: float = 2
    """From this simultaneity, a time course is read as steady states."""

    undirected_ratio: float = 0.9
    """Two directions of a pair whose scores are closer than this are one undirected edge."""
    conditioning_set: int = 3
    """How many of a target's better regulators an edge is tested against."""
    other_shapes: float = 0.1
    """The share of the error rate that is spent on U-shaped and delayed links."""
    selected_per_gene: float = 2
    """At most this many edges a gene are selected for their dependence."""
    any_edge_margin: float = 5
    """Nothing is selected unless the least q-value passes by this factor, so that few runs find an edge in noise."""
    few_selected: int = 100
    """So few selected edges go before all that fail their test. More go before those with a q-value above a half,
    except those that hold between groups."""

    def suited_to(self, data: "DataProperties") -> Self:
        """The recipe that is followed, once the data has been measured."""
        return self._for_listed(data.listed)._for_noise(data.noise)._without_idle_steps(data) if self.adaptive else self

    def _for_listed(self, share: float) -> Self:
        """Where this share of the genes may regulate.

        A short list says which genes are regulators. Without one, only predicting many genes tells a regulator from
        its target, so that counts for more.
        """
        return replace(self, hub_direct=round(self.hub_direct * (1 + self.hub_without_list * share**2), 3))

    def _for_noise(self, noise: float) -> Self:
        """For regulators that are mostly measurement noise, as their few counts in single cells are.

        Holding a noisy regulator fixed removes little of its effect and adds its noise, and whitening leaves noise
        where the signal was. A noisy regulator also scores low as a target already, and needs no further penalty.
        """

        def moved(clean: float, noisy: float) -> float:
            return round(clean + noise * (noisy - clean), 3)

        return replace(
            self,
            shrinkage=moved(self.shrinkage, self.noisy_shrinkage),
            whitening=moved(self.whitening, min(self.noisy_whitening, self.whitening)),
            between_regulators=moved(self.between_regulators, self.noisy_between_regulators),
        )

    def _without_idle_steps(self, data: "DataProperties") -> Self:
        one_view = data.noise >= self.noise_for_one_view or data.directness >= self.directness_for_one_view
        return replace(
            self,
            views=("levels",) if one_view else self.views,
            neighbours=0 if data.directness >= self.directness_for_no_neighbours else self.neighbours,
        )


ADAPTIVE = Recipe()
SMALL_PANEL = Recipe(whitening=0, hub_hidden=0, hub_direct=0, neighbours=0, directness_for_one_view=2)
FEWEST_GENES = 30
"""With fewer, every gene is a neighbour, and there are too few targets to tell a programme or a hub. Further
views then cost no time, so a limit that directness never reaches keeps them."""
PLAIN = Recipe(
    adaptive=False,
    views=("levels",),
    equalise_samples=False,
    whitening=0,
    unmoved=0,
    hub_hidden=0,
    hub_direct=0,
    neighbours=0,
    abundance=0,
    between_regulators=1,
)


@dataclass(frozen=True)
class DataProperties:
    """Whether genes follow their regulators' own levels, or broad programmes and hidden activities."""

    programme_size: float
    """How many genes move with a gene: the sum of its squared correlations beyond chance, over the largest."""
    regulator_enrichment: float
    """How many times more often than by chance a gene's closest partner is a listed regulator. 1 with no list."""
    directness: float
    """From 0, where programmes move the genes, to 1, where the regulators' levels do."""
    simultaneity: float
    """In a time course, how much better genes are predicted at the same time than from the time before. Else 0."""
    lagged: bool
    """There is a time course, sampled fast enough for a regulator to move before its targets."""
    noise: float = 0
    """From 0 to 1, where regulators correlate with no gene well, although programmes move the genes. It takes many
    samples to show that, so it is 0 in a small study."""
    listed: float = 0
    """The share of the genes that may regulate."""

    @classmethod
    def of(cls, problem: Problem, recipe: Recipe, context: Context) -> Self:
        """Measure them on some probe genes, from their squared correlations with all the others."""
        profiles = standardise(problem.values[:, spaced(problem.n_samples, _PROBED_SAMPLES)])
        listed, probes = regulator_positions(problem) >= 0, _probes(profiles, _PROBES)
        totals, closest, largest = _partners(profiles, probes, context)
        typical, by_chance = float(largest.mean()) or 1, (problem.n_genes - 1) / (profiles.shape[1] - 1)
        size = max(float(totals.mean()) - by_chance, 0) / typical

        weights = ~listed[probes] * largest / typical
        found, expected = float(weights @ listed[closest]), float(weights.sum() * listed.mean())
        enrichment = (found + recipe.prior_partners) / (expected + recipe.prior_partners)
        directness = 1 / (1 + (size / (recipe.halfway_programme * enrichment**recipe.enrichment_power)) ** 2)

        regulators = problem.regulators[_probes(profiles[problem.regulators], _REGULATOR_PROBES)]
        explained = float(_partners(profiles, regulators, context)[2].mean())
        noise = float(np.interp(explained, (recipe.noisy_regulators, recipe.clean_regulators), (1, 0)))

        simultaneity = _simultaneity(problem, probes)
        return cls(
            programme_size=round(size, 1),
            regulator_enrichment=round(enrichment, 3),
            directness=round(directness, 3),
            simultaneity=round(simultaneity, 3),
            lagged=0 < simultaneity < recipe.slow_sampling,
            noise=round(noise * (1 - directness), 2),
            listed=float(listed.mean()),
        )


def member_weight(name: str, problem: Problem, recipe: Recipe, data: DataProperties) -> float:
    """The weight of a member's terms in Fisher's statistic."""
    design, directness = problem.design, data.directness
    if not recipe.adaptive:
        return 1
    if name == "perturbation":
        unperturbed = problem.n_samples - len(np.unique(design.perturbed[:, 0]))
        return recipe.perturbation_weight * problem.n_samples / (unperturbed + 1)
    timed = data.lagged * min(design.n_transitions / len(np.unique(design.group)), 1)
    added = {"ggm": 1 - directness, "boost": directness, "statespace": recipe.statespace_weight * directness * timed}
    return recipe.least_weight + added.get(name, 0)


def _probes(profiles: Floats, count: int) -> Ints:
    """Genes spread evenly along one fixed direction in the samples, so that neither names nor a seed choose them."""
    direction = np.sin(np.arange(profiles.shape[1]) ** 2)
    order = np.argsort(np.einsum("ij,j->i", profiles, direction))
    return order[np.unique(np.arange(count) * len(order) // count)]


def _partners(profiles: Floats, probes: Ints, context: Context) -> tuple[Floats, Ints, Floats]:
    """For each probe, the sum of its squared correlations with the other genes, its closest partner, and that one's."""

    def search(rows: slice) -> tuple[Floats, Ints, Floats]:
        squares = np.square((profiles[probes[rows]] / np.float32(profiles.shape[1])) @ profiles.T)
        squares[np.arange(len(squares)), probes[rows]] = 0
        return squares.sum(axis=1), squares.argmax(axis=1), squares.max(axis=1)

    totals, closest, largest = map(np.concatenate, zip(*context.map(search, blocks(len(probes), 128)), strict=True))
    return totals, closest, largest


def _simultaneity(problem: Problem, probes: Ints) -> float:
    """The probes' best squared correlation at the same time, over their best with the time before."""
    steps = Regression.of(problem, lagged=True)
    if steps.state is None or steps.before is None or steps.after is None:
        return 0
    states, moving = means_by(problem.standardised, steps.state), steps.before != steps.after
    before, after = (standardise(states[:, rows[moving]]) for rows in (steps.before, steps.after))
    together, lagged = np.square(after[probes] @ after.T), np.square(after[probes] @ before.T)
    together[np.arange(len(probes)), probes] = 0
    return float(together.max(axis=1).mean() / (lagged.max(axis=1).mean() or 1))
