"""The members that score any profile against the regulators, and so can be shuffled and resampled cheaply.

A member gives one or more sources of evidence. `ggm` gives three: partial correlations with the regulators' levels,
with their estimated activities, and between the induced parts of the genes.
"""

from dataclasses import dataclass, replace

import numpy as np

from regloom.core.arrays import Floats, Ints
from regloom.core.context import Context, blocks
from regloom.core.problem import Design, Problem, standardise
from regloom.engines import boost, pmi
from regloom.engines.base import TargetScorer
from regloom.engines.boost.regression import without_own_perturbations
from regloom.engines.consensus.perturbations import effects
from regloom.engines.consensus.recipe import Recipe
from regloom.engines.consensus.views import View
from regloom.engines.ggm.ridge import PartialCorrelations, Spectrum
from regloom.engines.pairs import regulator_positions
from regloom.engines.shortlists import Shortlists, score_genes

SCORERS = ("pmi", "ggm", "boost")
SOURCES = {
    "pmi": ("pmi",),
    "ggm": ("ggm", "activity", "induced"),
    "boost": ("boost",),
    "perturbation": ("perturbation",),
}
BOOST = boost.BoostSettings()
RESAMPLE_BOOST = boost.BoostSettings(bags=2)
"""Resamples are themselves bags, so each needs few."""
REGULON = 20
"""How many of a regulator's best targets its activity is read from."""
_PMI = pmi.PmiSettings(neighbours=32)


@dataclass(frozen=True)
class Data:
    """All that the members see of one set of samples."""

    view: View
    induced: View | None
    scales: Floats
    recipe: Recipe
    boosting: boost.BoostSettings = BOOST

    def subset(self, samples: Ints) -> "Data":
        induced = self.induced and self.induced.subset(samples)
        return replace(self, view=self.view.subset(samples), induced=induced, boosting=RESAMPLE_BOOST)


def scorer(member: str, data: Data, context: Context) -> TargetScorer:
    view = data.view
    if member == "boost":
        return boost.scorer(view, data.boosting, context)
    if member == "ggm":
        return _partial_correlations(view, view.values[view.regulators], data.recipe.shrinkage)
    score = pmi.scorer(view, _PMI, context)
    return lambda profiles, genes: score(without_own_perturbations(profiles, genes, view.design), genes)


def score_member(member: str, data: Data, context: Context) -> dict[str, Shortlists]:
    view, shrinkage = data.view, data.recipe.shrinkage
    if member == "perturbation":
        return {member: effects(view, data.scales, context)}
    if member != "ggm" or data.induced is None:
        return {member: score_genes(view, scorer(member, data, context), view.values, context)}
    levels = score_genes(view, scorer(member, data, context), view.values, context.span(0, 1 / 3))
    by_activity = _partial_correlations(view, _activities(view, levels), shrinkage)
    by_induction = _partial_correlations(data.induced, data.induced.values[view.regulators], shrinkage)
    return {
        "ggm": levels,
        "activity": score_genes(view, by_activity, view.values, context.span(1 / 3, 2 / 3)),
        "induced": score_genes(view, by_induction, data.induced.values, context.span(2 / 3, 1)),
    }


def _partial_correlations(view: View, predictors: Floats, shrinkage: float) -> TargetScorer:
    """Squared, given (n_regulators, n_samples) profiles that stand for the regulators."""
    everyone = np.arange(len(predictors))
    spectrum = Spectrum.of(View(predictors, (), everyone, Design.independent(view.n_samples)), everyone)
    partial = PartialCorrelations(replace(spectrum, positions=regulator_positions(view)), view.regulators, shrinkage)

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
