"""Contrasts and their linear models, as matrices that are ready to be fitted."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from scipy import sparse

from regloom.core.arrays import Bools, Floats, Ints
from regloom.core.design_spec import Kind
from regloom.core.errors import InputError
from regloom.stats.linear_models import Fit, LeastSquares, fit

MIN_CELLS = 10
"""The sum of fewer cells than this is too noisy to be a replicate."""
_NEXT_TO_NOTHING = 1e-6
"""A weight that leaves a replicate out of a fit, and the model as it is."""
FEWEST_CONTROL_GUIDES = 5
"""A screen's guide is a single replicate, so the variance comes from the controls alone. Fewer say little of it."""


class UnsupportedContrast(InputError):
    """The design cannot tell the groups apart."""


class TooFewSamples(UnsupportedContrast):
    """A side of a bulk contrast has one sample."""


@dataclass(frozen=True, eq=False)
class Contrast:
    """A `ContrastSpec`, with its groups found among the samples."""

    name: str
    kind: Kind
    column: str
    case: str
    control: str
    level: str
    within: str
    times: tuple[float, ...] | None
    groups: Ints
    """(n_samples,) each one's group in the model, or -1."""
    members: Ints
    """The groups that it weighs."""
    weights: Floats
    """(len(members),)"""
    along: Floats | None = None
    """(n_samples,) the numbers of a slope."""

    def side(self, sign: int) -> Bools:
        """(n_samples,) the samples of the case (1) or of the control (-1). A slope's are split at the median."""
        if self.along is None or len(self.members) > 1:
            return np.isin(self.groups, self.members[np.sign(self.weights) == sign])
        own = self.groups == self.members[0]
        middle = np.median(np.unique(self.along[own]))
        return np.asarray(own & (self.along > middle if sign > 0 else self.along <= middle))


@dataclass(frozen=True, eq=False)
class LinearModel:
    """A mean for each group, and terms for any slopes and for what is adjusted for."""

    units: Ints
    """(n_samples,) the replicate that each sample is a part of, or -1."""
    groups: Ints
    """(n_units,) each replicate's group."""
    n_groups: int
    terms: Floats
    """(n_units, n_terms) with the slopes first, one for each group, if `sloped`."""
    sloped: bool = False
    weights: Floats | None = None
    """(n_units,) how much each replicate counts, if they do not count alike."""
    of_guides: bool = False
    """Whether the replicates are small sums of a screen's cells, whose weights are known: their numbers of cells."""

    @cached_property
    def least_squares(self) -> LeastSquares:
        return LeastSquares(self.terms, self.groups, self.n_groups, self.weights)

    @cached_property
    def sizes(self) -> Ints:
        """(n_groups,) replicates."""
        return np.bincount(self.groups, minlength=self.n_groups)

    def vectors(self, contrasts: Sequence[Contrast]) -> sparse.csc_array:
        """(n_groups + n_terms, n_contrasts) each contrast's weights on the model's coefficients."""
        rows = np.concatenate([one.members for one in contrasts]) + self.n_groups * self.sloped
        starts = np.cumsum([0, *(len(one.members) for one in contrasts)])
        weights = np.concatenate([one.weights for one in contrasts])
        return sparse.csc_array((weights, rows, starts), (self.n_groups + self.terms.shape[1], len(contrasts)))


@dataclass(frozen=True, eq=False)
class ContrastModel:
    contrast: Contrast
    model: LinearModel
    """Contrasts that share a model hold the same object."""
    blocks: tuple[str, ...]
    """What it is adjusted for, covariates included."""
    sizes: tuple[int, int]
    """How many replicates the case and the control have. A slope has all of them first, and then 0."""
    untested: str
    """Why it has no error rate, or "" if it has one."""
    joined_by: str = ""
    """The column by which several samples became one replicate."""
    formula: str = ""
    tracking: tuple[str, ...] = ()
    """Those of `blocks` that differ between its sides."""
    unadjusted: LinearModel | None = None
    """The model without those."""

    @property
    def units(self) -> Ints:
        return self.model.units


def with_weights(comparisons: Sequence[ContrastModel], sample_weights: Floats) -> list[ContrastModel]:
    """The same models, in which each replicate has the greatest of its samples' positive weights.

    One sound aliquot is enough, since it outweighs the others in the replicate's mean.
    """

    def weighted(model: LinearModel) -> LinearModel:
        weights = np.zeros(len(model.groups) + 1)
        np.maximum.at(weights, model.units, sample_weights)
        return replace(model, weights=weights[:-1])

    models = {model for one in comparisons for model in (one.model, one.unadjusted) if model}
    new = {model: weighted(model) for model in models}
    return [
        replace(one, model=new[one.model], unadjusted=new[one.unadjusted] if one.unadjusted else None)
        for one in comparisons
    ]


def sharing_models(comparisons: Sequence[ContrastModel]) -> list[list[ContrastModel]]:
    """The comparisons, gathered by their model."""
    shared: dict[LinearModel, list[ContrastModel]] = {}
    for comparison in comparisons:
        shared.setdefault(comparison.model, []).append(comparison)
    return list(shared.values())


def fit_activities(activities: Floats, comparisons: Sequence[ContrastModel]) -> Fit:
    """As `fit_contrasts`, for sums of many genes. See benchmarks/quality.py.

    The weights were measured on single genes, but a bad library's noise partly cancels in a sum. So they are raised to
    what the sums themselves show. Being estimates, they also take the place of those replicates' degrees of freedom.
    """
    model = comparisons[0].model
    if model.weights is None or model.of_guides or (model.weights == 1).all():
        return fit_contrasts(activities, comparisons)
    vectors, light = model.vectors([one.contrast for one in comparisons]), model.weights < 1

    def fitted_with(weights: Floats) -> Fit:
        return fit(activities, model.terms, vectors, weights, model.groups)

    weights = np.maximum(model.weights, _weight_in_sums(fitted_with, light))
    fitted = fitted_with(weights)
    left = np.maximum(fitted.degrees_of_freedom - (1 - weights).sum(), np.minimum(fitted.degrees_of_freedom, 1))
    return replace(
        fitted, variances=fitted.variances * fitted.degrees_of_freedom / np.maximum(left, 1), degrees_of_freedom=left
    )


def _weight_in_sums(fitted_with: Callable[[Floats], Fit], light: Bools) -> float:
    """The variance of the other replicates over that of the `light` ones, at most 1, or 0 if it cannot be told.

    At full weight, a replicate of variance v and leverage h adds (1 - h) v + h s^2 to the residual sum of squares.
    """
    fits = fitted_with(np.where(light, _NEXT_TO_NOTHING, 1)), fitted_with(np.ones(len(light)))
    without, whole = (float(np.nansum(one.variances * one.degrees_of_freedom)) for one in fits)
    degrees_of_freedom = float(fits[1].degrees_of_freedom.max(initial=0))
    if degrees_of_freedom <= light.sum() or not without:
        return 0.0
    usual, leverage = without / (degrees_of_freedom - light.sum()), 1 - degrees_of_freedom / len(light)
    return float(1 / max(((whole - without) / light.sum() / usual - leverage) / (1 - leverage), 1))


def fit_contrasts(values: Floats, comparisons: Sequence[ContrastModel]) -> Fit:
    """Fit (n_rows, n_units) values, for contrasts that share a model."""
    model = comparisons[0].model
    return fit(values, model.terms, model.vectors([one.contrast for one in comparisons]), model.weights, model.groups)
