"""The members that score any profile against the regulators, and so can be shuffled and resampled cheaply.

A member gives one or more sources of evidence. `ggm` gives three: partial correlations with the regulators' levels,
with their estimated activities, and between the induced parts of the genes.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from regloom.core.arrays import Floats, Ints
from regloom.core.context import Context, blocks
from regloom.core.problem import Design, Problem, standardise
from regloom.engines import boost, pmi
from regloom.engines.boost.regression import without_own_perturbations
from regloom.engines.consensus.perturbations import effects
from regloom.engines.consensus.views import View
from regloom.engines.ggm.ridge import PartialCorrelations, Spectrum
from regloom.stats.pairs import regulator_positions
from regloom.stats.shortlists import Shortlists, TargetScorer, score_genes

SCORERS = ("pmi", "ggm", "boost")
_GGM_SOURCES = ("ggm", "activity", "induced")
_RESAMPLE_BAGS = 2
"""Resamples are themselves bags, so each needs few."""
REGULON = 20
"""How many of a regulator's best targets its activity is read from."""
_PMI = pmi.PmiSettings(neighbours=32, max_order=2)


def sources_of(member: str) -> tuple[str, ...]:
    return _GGM_SOURCES if member == "ggm" else (member,)


def for_resample(boosting: boost.BoostSettings) -> boost.BoostSettings:
    return boosting.model_copy(update={"bags": _RESAMPLE_BAGS})


@dataclass(frozen=True)
class Data:
    """All that the members see of one set of samples."""

    view: View
    induced: View | None
    scales: Floats
    """(n_genes,) the standard deviations as measured, where there are perturbations."""
    ridge: float
    boosting: boost.BoostSettings

    def subset(self, samples: Ints) -> "Data":
        induced = self.induced and self.induced.subset(samples)
        return replace(self, view=self.view.subset(samples), induced=induced, boosting=for_resample(self.boosting))


def scorer(member: str, data: Data, context: Context) -> TargetScorer:
    view = data.view
    if member == "boost":
        return boost.scorer(view, data.boosting, context)
    if member == "ggm":
        return _partial_correlations(view, view.values[view.regulators], data.ridge)
    score = pmi.scorer(view, _PMI, context)
    return lambda profiles, genes: score(without_own_perturbations(profiles, genes, view.design), genes)


def with_levels(sources: Sequence[str]) -> tuple[str, ...]:
    """The sources to score for these, in order: activities are read from the regulons that the levels give."""
    return tuple(dict.fromkeys(("ggm",) * ("activity" in sources) + tuple(sources)))


def score_sources(sources: Sequence[str], data: Data, context: Context) -> dict[str, Shortlists]:
    view, needed = data.view, with_levels(sources)
    lists: dict[str, Shortlists] = {}
    for step, source in enumerate(needed):
        own = context.span(step / len(needed), (step + 1) / len(needed))
        if source == "perturbation":
            lists[source] = effects(view, data.scales, own)
        elif source == "activity":
            score = _partial_correlations(view, _activities(view, lists["ggm"]), data.ridge)
            lists[source] = score_genes(view, score, view.values, own)
        elif source == "induced" and data.induced:
            score = _partial_correlations(view, data.induced.values[view.regulators], data.ridge)
            lists[source] = score_genes(view, score, data.induced.values, own)
        else:
            lists[source] = score_genes(view, scorer(source, data, own), view.values, own)
    return lists


def _partial_correlations(view: View, predictors: Floats, ridge: float) -> TargetScorer:
    """Squared, given (n_regulators, n_samples) profiles that stand for the regulators."""
    everyone = np.arange(len(predictors))
    spectrum = Spectrum.of(View(predictors, (), everyone, Design.independent(view.n_samples)), everyone)
    placed = replace(spectrum, positions=regulator_positions(view))
    partial = PartialCorrelations(placed, view.regulators, ridge / (1 + ridge))

    def score(profiles: Floats, genes: Ints) -> Floats:
        correlations = partial(without_own_perturbations(profiles, genes, view.design) @ spectrum.axes, genes)
        return np.square(correlations, out=correlations)

    return score


def _activities(view: Problem, levels: Shortlists) -> Floats:
    """Each regulator's own profile plus the signed mean of its clearest targets.

    Most regulators are switched by a ligand or a kinase, which their targets show and their own mRNA does not.
    """
    # A target counts for less where another regulator explains it better.
    strength = (levels.shares * (levels.scores / np.maximum(levels.scores.max(axis=1, keepdims=True), 1e-12))).ravel()
    places = levels.places.ravel()
    order = np.argsort(places + 0.5 / (1 + strength.astype(np.float64)))
    counts = np.bincount(places, minlength=len(view.regulators))
    slots = np.arange(REGULON + 1)
    best = order[np.minimum((np.cumsum(counts) - counts)[:, None] + slots, len(order) - 1)]
    weights = np.sqrt(strength[best]) * (slots < counts[:, None])
    weights, targets = (weights - weights[:, -1:])[:, :-1], best[:, :-1] // levels.places.shape[1]
    activities = view.values[view.regulators]
    for rows in blocks(len(activities), max(1, 2**15 // view.n_samples)):
        regulon = view.values[targets[rows]]
        signed = weights[rows, None, :] * np.sign(activities[rows, None, :] @ regulon.transpose(0, 2, 1))
        activities[rows] += standardise((signed @ regulon)[:, 0])
    return standardise(activities)
