"""The members that score whitened profiles: `ggm`, in three views of the data, and `boost`.

Each function takes a problem and its (n_genes, n_samples) whitened profiles, and returns each gene's best regulators.
"""

from collections.abc import Sequence

import numpy as np

from regloom.core.arrays import Floats, Ints, Rows
from regloom.core.context import Context
from regloom.core.problem import Problem, standardise
from regloom.engines import boost
from regloom.engines.boost.regression import without_own_perturbations
from regloom.engines.consensus.ranking import pair_table
from regloom.engines.consensus.recipe import DataProperties, Recipe
from regloom.engines.consensus.whitening import map_stretches, products_of_pairs
from regloom.engines.ggm.ridge import PartialCorrelations, Spectrum
from regloom.stats.design import standardised_residuals
from regloom.stats.pairs import regulator_positions
from regloom.stats.shortlists import SHORTEST, Shortlists, score_blocks, score_genes

_MANY_GENES, _BAGS_FOR_MANY_GENES = 1000, 6
"""Boosting is then the longest step, and more bags did not rank DREAM5's 1,643 genes any better."""


def partial_correlations(
    problem: Problem, profiles: Rows, recipe: Recipe, context: Context, activities: Floats | None = None
) -> Shortlists:
    """Squared and shrunk, given the other regulators. (n_regulators, n_samples) `activities` replace their levels."""
    # With this much shrinkage, the small eigenvalues that single precision blurs do not matter.
    spectrum = Spectrum.of(profiles[problem.regulators] if activities is None else activities.copy())
    positions = regulator_positions(problem)
    partial = PartialCorrelations(spectrum, positions, problem.regulators, recipe.shrinkage)
    in_spectrum = (positions >= 0) & (activities is None)
    in_spectrum[problem.design.perturbed[:, 1]] = False

    def score(targets: Floats, genes: Ints) -> Floats:
        coordinates, new = spectrum.coordinates[positions[genes]], ~in_spectrum[genes]
        coordinates[new] = spectrum.project(without_own_perturbations(targets[new], genes[new], problem.design))
        correlations = partial(coordinates, genes)
        return np.square(correlations, out=correlations)

    return score_genes(problem, score, profiles, context)


def regulator_activities(
    problem: Problem, profiles: Rows, levels: Shortlists, recipe: Recipe, context: Context
) -> Floats:
    """(n_regulators, n_samples) each one's own profile plus the signed, weighted mean of its best targets in `levels`.

    Most regulators are switched by a ligand or a kinase, which their targets show and their own mRNA does not.
    """
    # A target counts for less where another regulator explains it better.
    strength = (levels.shares * (levels.scores / np.maximum(levels.scores.max(axis=1, keepdims=True), 1e-12))).ravel()
    places = levels.places.ravel()
    order = np.argsort(places + 0.5 / (1 + strength.astype(np.float64)))
    counts = np.bincount(places, minlength=len(problem.regulators))
    slots = np.arange(recipe.regulon_size + 1)
    best = order[np.minimum((np.cumsum(counts) - counts)[:, None] + slots, len(order) - 1)]
    weights = np.sqrt(strength[best]) * (slots < counts[:, None])
    # Weights fall to 0 at the first target left out, so that a near tie for the last place changes little.
    weights, targets = (weights - weights[:, -1:])[:, :-1], best[:, :-1] // levels.places.shape[1]
    pairs = problem.regulators.repeat(targets.shape[1]), targets.ravel()
    products = products_of_pairs(profiles, *pairs, context.span(0, 0.5))
    signed = pair_table(targets, (weights * np.sign(products).reshape(targets.shape)).astype(np.float32), len(profiles))
    activities = standardise(np.hstack(list(map_stretches(signed.dot, profiles, context.span(0.5, 1)))))
    activities += profiles[problem.regulators]
    return standardised_residuals(activities)


def boost_settings(share: float, n_genes: int, data: DataProperties) -> boost.BoostSettings:
    """Fewer bags suffice the smaller its share of the weight is. With under four, the seed shows in the selection."""
    bags = int(np.ceil(boost.BoostSettings().bags * np.sqrt(share)))
    if n_genes >= _MANY_GENES:
        bags = min(bags, _BAGS_FOR_MANY_GENES)
    return boost.BoostSettings(bags=bags, shortlist=SHORTEST, lagged=data.lagged)


def boosted(
    problem: Problem, profiles: Rows, settings: boost.BoostSettings, targets: Sequence[slice], context: Context
) -> list[Shortlists]:
    """For some blocks of targets, the share of each one's variance that a regulator explains in boosted regression."""
    scorer = boost.scorer(problem, profiles[problem.regulators], settings, context)
    return score_blocks(problem, scorer, profiles, targets, context)
