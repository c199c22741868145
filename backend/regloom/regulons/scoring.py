"""From the change in each gene to the change in each regulator.

A regulator is asked two questions, and its p-value is the larger of the two. Do its targets move more than other genes?
That is the competitive question of CAMERA (Wu and Smyth 2012), here asked by the univariate linear model. And does
their weighted sum differ between the replicates? That is the question of ROAST (Wu et al. 2010), here asked by a
moderated t. The first alone takes genes for replicates, and selects regulators in most comparisons of random samples.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from scipy import sparse
from scipy.special import stdtr

from regloom.core.arrays import Bools, Floats, Ints
from regloom.core.context import blocks, row_blocks
from regloom.prepare.priors import Regulons
from regloom.regulons.comparisons import ContrastModel, fit_activities, fit_contrasts
from regloom.regulons.presence import Presence
from regloom.stats import linear_models
from regloom.stats.activity import Weights, orthonormal, pattern, remove_trends, ulm, weight_matrix, with_values
from regloom.stats.fdr import q_values_of_tested

SHARED_TARGET_POWER = 0.25
"""A target's weight is divided by its number of regulators to this power. See benchmarks/drivers.py."""
LEAST_SCORE = 1.2
"""Under this, the joined evidence has no direction for the two tests to agree with. No evidence at all gives 0.7."""
TRUST = 2.0
"""Regulons overlap, so their variances agree more than independent ones would. Their prior degrees of freedom are held
to this many times the genes'. See benchmarks/drivers.py."""
SETS_PRIOR_DEGREES_OF_FREEDOM = 2.0
"""The limit for gene sets. A collection has too few to learn much of one's variance from the others, and some, such as
the cell cycle, vary far more than the rest. See benchmarks/pathways.py."""
CONTRASTS_AT_ONCE = 32
"""They share each pass over the weights, and their arrays stay a few megabytes each."""
_MOST_IN_DOUBLE_PRECISION = 5_000_000


@dataclass(frozen=True)
class Changes:
    """What one contrast does to each gene. Every array is (n_genes,), with NaN where it is not known."""

    fold_change: Floats
    t: Floats
    p_value: Floats
    mean: Floats
    scored_as: Floats | None = None
    """What takes the place of the usual signature, such as a difference between cells in standard deviations."""
    directed: bool = True
    """False for a list of genes that does not say which way they changed."""
    among: Bools | None = None
    """The only genes that may be compared, where the input holds just those that changed."""
    adjusted: Floats | None = None
    """The q-values that a cut table came with. Those of its remaining rows alone would be far too small."""

    @classmethod
    def of(cls, fold_change: Floats) -> "Changes":
        unknown = np.broadcast_to(np.nan, fold_change.shape)
        return cls(fold_change, unknown, unknown, unknown)

    @property
    def q_value(self) -> Floats:
        return q_values_of_tested(self.p_value) if self.adjusted is None else self.adjusted

    @property
    def signature(self) -> Floats:
        """The fold change over the fourth root of its standard error; or the fold change or t, if only one is known.

        Fold changes alone favour weakly expressed genes, and t values small changes in steady genes.
        """
        if self.among is not None:
            return np.where(self.among, replace(self, among=None).signature, np.nan)
        if self.scored_as is not None:
            return self.scored_as
        if np.isnan(self.t).all() or np.isnan(self.fold_change).all():
            return self.t if np.isnan(self.fold_change).all() else self.fold_change
        geometric_mean = np.sqrt(np.abs(self.fold_change * self.t))
        return np.asarray(np.sign(self.fold_change) * np.sqrt(np.abs(self.fold_change) * geometric_mean))


@dataclass(frozen=True)
class Difference:
    """The contrast of the replicates' own activities. Every array is (n_regulators,)."""

    effect: Floats
    error: Floats
    """NaN without replicates; likewise `p_value`."""
    degrees_of_freedom: Floats
    p_value: Floats


@dataclass(frozen=True)
class Support:
    """What a regulator's joined score is made of. The first four are (n_libraries, n_regulators)."""

    present: Bools
    signed: Floats
    """Standardised across the library's regulators; likewise `unsigned`."""
    unsigned: Floats
    contribution: Floats
    rests_on: Ints
    """(n_regulators,) the one gene without which it would not stand out, or -1."""
    cell_cycle: Bools
    """(n_regulators,) whether much of its targets' change is that of the cell cycle's genes."""
    perturbed: Bools
    """(n_regulators,) whether its own gene looks deleted or overexpressed."""


@dataclass(frozen=True)
class Scores:
    """Of one contrast. Every array is (n_regulators,), and holds NaN where there is no error rate."""

    changes: Changes
    score: Floats
    activity: Floats
    """The t value of the signed targets alone."""
    targets: Ints
    scored: Bools
    """Whether the regulator has enough measured targets."""
    p_targets: Floats
    difference: Difference | None = None
    own_expression: Floats | None = None
    q_value: Floats | None = None
    support: Support | None = None
    presence: Presence | None = None

    @cached_property
    def testable(self) -> Bools:
        """Scored, and not silent."""
        return self.scored if self.presence is None else self.scored & ~self.presence.silent

    @cached_property
    def eligible(self) -> Bools:
        """Those that may be a finding."""
        return self.testable if self.support is None else self.testable & (self.support.rests_on < 0)

    @cached_property
    def order(self) -> Ints:
        """The ranking: by the score's size, or a cell type's most specific first. Silent regulators come last."""
        rows = np.flatnonzero(self.scored)
        strength = np.abs(self.score) if self.own_expression is None else self.score
        return rows[np.lexsort((-strength[rows], ~self.testable[rows]))]

    @property
    def p_value(self) -> Floats:
        if self.difference is None:
            return np.full(len(self.score), np.nan)
        agree = (self.difference.effect * self.activity > 0) & (self.score * self.activity > 0)
        if self.support is not None:
            agree &= np.abs(self.score) >= LEAST_SCORE
        return np.asarray(np.maximum(np.where(agree, self.p_targets, 1), self.difference.p_value))

    def selected(self, fdr: float) -> Bools:
        return self.eligible & (self.q_value is not None and self.q_value <= fdr)


def regulon_weights(regulons: Regulons, n_genes: int) -> Weights:
    """(n_regulators, n_genes) the signed weights. A target of many regulators says little of any one of them."""
    edges = regulons.edges.take(~regulons.edges.both_ways)
    shared = np.bincount(edges.target, minlength=n_genes)[edges.target] ** SHARED_TARGET_POWER
    return weight_matrix(edges.regulator, edges.target, edges.weight / shared, (len(regulons.names), n_genes))


def precision(count: int) -> type[np.floating]:
    """For an array of so many values. Single precision halves a large one, and moves a score in its fifth digit."""
    return np.float64 if count <= _MOST_IN_DOUBLE_PRECISION else np.float32


def count_targets(weights: Weights, measured: Bools) -> Ints:
    """(n_sets, ...) for (n_genes, ...) measured genes."""
    return np.asarray(pattern(weights) @ measured).astype(np.int64)


def score_changes(weights: Weights, changes: Changes, min_targets: int) -> Scores:
    return score_each(weights, [changes], min_targets)[0]


def score_each(weights: Weights, changes: Sequence[Changes], min_targets: int) -> list[Scores]:
    """The ULM t of each signature on each row of (n_sets, n_genes) weights. Regulators are then `ranking.ranked`."""
    scores = []
    for part in (changes[block] for block in blocks(len(changes), CONTRASTS_AT_ONCE)):
        signatures, directed = np.column_stack([one.signature for one in part]), [one.directed for one in part]
        t, measured = ulm(weights, signatures), ~np.isnan(signatures)
        if not all(directed):
            t = np.where(directed, t, np.maximum(ulm(abs(weights), signatures), 0))
        p_targets = 2 * stdtr(np.maximum(measured.sum(axis=0) - 2, 1), -np.abs(t))
        for one, own, targets, p in zip(part, t.T, count_targets(weights, measured).T, p_targets.T, strict=True):
            scores.append(Scores(one, own, own, targets, targets >= min_targets, p))
    return scores


def scaled(values: Floats) -> Floats:
    """(n_genes, n_samples) less each gene's mean, over the root of its standard deviation, with 0 where missing.

    Like the signature it favours steady genes a little, but with no look at the groups, which would bias their test.
    """
    result = np.empty(values.shape, precision(values.size))
    for rows in row_blocks(values.shape):
        part = values[rows]
        present = ~np.isnan(part)
        counts = np.maximum(present.sum(axis=1, keepdims=True), 1)
        centred = np.where(present, part - np.nansum(part, axis=1, keepdims=True, dtype=np.float64) / counts, 0)
        variances = np.einsum("ij,ij->i", centred, centred)[:, None] / counts
        result[rows] = centred / np.where(variances > 0, variances, 1) ** 0.25
    return result


def linear_activities(weights: Weights, profiles: Floats, backgrounds: Sequence[Floats]) -> list[Floats]:
    """(n_regulators, n_samples) the numerator of ULM on `scaled` profiles, over one norm for all the samples.

    First of the profiles X as they are, and then of their residuals on each (n_genes, n_terms) background. With its
    orthonormal axes A, those are X - A A'X, whose sums follow from those of X and of A.
    """
    totals = weights.sum(axis=1)[:, None]
    squared = with_values(weights, weights.data**2).sum(axis=1)[:, None]
    norms = np.sqrt(np.maximum(squared - totals**2 / len(profiles), 1e-12))
    weights = with_values(weights, weights.data.astype(profiles.dtype))
    products, means = weights @ profiles, profiles.mean(axis=0, dtype=np.float64)
    squares = np.einsum("ij,ij->i", profiles, profiles).sum(dtype=np.float64)
    activities = []
    for terms in (np.empty((len(profiles), 0)), *backgrounds):
        axes = orthonormal(terms).astype(profiles.dtype)
        along = axes.T @ profiles
        left = means - axes.mean(axis=0) @ along
        variance = (squares - np.sum(along**2, dtype=np.float64)) / profiles.size - left.mean() ** 2
        # The sparse product is the costly one, so it is taken with whichever has fewer columns.
        explained = weights @ axes @ along if len(along) < along.shape[1] else weights @ (axes @ along)
        activities.append((products - explained - totals * left) / norms / (np.sqrt(variance) if variance > 0 else 1))
    return activities


@dataclass(frozen=True)
class GeneFit:
    """The genes' part of some contrasts that share a model. Regulons and any gene sets are scored from it."""

    comparisons: Sequence[ContrastModel]
    changes: Sequence[Changes]
    """For each comparison."""
    expressed: Ints
    profiles: Floats
    """(len(expressed), n_units) `scaled` values."""
    prior_degrees_of_freedom: float


def fit_genes(values: Floats, comparisons: Sequence[ContrastModel]) -> GeneFit:
    """`values` is (n_genes, n_units), logged, with NaN where missing."""
    expressed = np.flatnonzero(~np.isnan(values).all(axis=1))
    kept = values[expressed] if len(expressed) < len(values) else values
    means = [np.nanmean(kept[rows], axis=1, dtype=np.float64) for rows in row_blocks(kept.shape)]
    mean = np.concatenate(means) if means else np.empty(0)
    tested = _without_long_tail(kept, mean) if comparisons[0].model.of_guides else kept
    changes, prior_degrees_of_freedom = _changes(kept, tested, mean, comparisons, expressed, len(values))
    return GeneFit(comparisons, changes, expressed, scaled(tested), prior_degrees_of_freedom)


def _without_long_tail(logged: Floats, mean: Floats) -> Floats:
    """Each gene's falls below its mean on the scale of counts to the power 2/3, on which Poisson counts are symmetric.

    In logarithms, a count of 0 where 5 are expected lies 7 standard deviations out. A screen has thousands of those.
    """
    change = logged - mean[:, None].astype(logged.dtype)
    rate = logged.dtype.type(2 / 3 * np.log(2))
    np.maximum(change, np.expm1(rate * np.minimum(change, 0)) / rate, out=change)
    remove_trends(change, 2 ** (-mean / 2))
    return np.asarray(change)


def _changes(
    kept: Floats, tested: Floats, mean: Floats, comparisons: Sequence[ContrastModel], expressed: Ints, n_genes: int
) -> tuple[list[Changes], float]:
    """Fold changes of the `kept` rows and t values of the `tested`, with the prior's degrees of freedom."""
    fit, level = fit_contrasts(tested, comparisons), _spread(mean, expressed, n_genes)
    effects = fit.effects if tested is kept else fit_contrasts(kept, comparisons).effects
    changes, stored = [], precision(n_genes * len(comparisons))
    for part in blocks(len(comparisons), CONTRASTS_AT_ONCE):
        test = linear_models.moderated_t(fit.of_contrasts(part), mean)
        for column, comparison in enumerate(comparisons[part]):
            blank = np.nan if comparison.untested else 1.0
            parts = (effects[:, part.start + column], blank * test.t[:, column], blank * test.p_values[:, column])
            fold_change, t, p_value = (_spread(one, expressed, n_genes) for one in parts)
            changes.append(Changes(fold_change.astype(stored), t.astype(stored), p_value, level))
    return changes, test.prior_degrees_of_freedom


def score_sets(
    weights: Weights,
    genes: GeneFit,
    min_targets: int,
    *,
    of_regulators: bool = True,
    backgrounds: Sequence[Floats] = (),
) -> list[Scores]:
    """Both tests of each row of (n_sets, n_genes) weights, in each of the fit's contrasts.

    Each sample may first be regressed on the (n_genes, n_terms) of `backgrounds`, which takes out the noise that whole
    classes of genes share. The first gives the effect. A further one may lower the p-value, by Bonferroni's rule.
    """
    measured = sparse.csr_array(weights[:, genes.expressed])
    enough = np.diff(measured.indptr) >= min_targets
    # In a screen, the few regulators that follow the cells' types or states vary far more than the rest, as sets do.
    vary_alike = of_regulators and not genes.comparisons[0].model.of_guides
    measured = measured[enough]
    limit = TRUST * genes.prior_degrees_of_freedom if vary_alike else SETS_PRIOR_DEGREES_OF_FREEDOM
    plain, *views = linear_activities(measured, genes.profiles, [terms[genes.expressed] for terms in backgrounds])
    fits = [fit_activities(view, genes.comparisons) for view in views or [plain]]
    tests = [linear_models.moderated_t(fit, most_prior_degrees_of_freedom=limit) for fit in fits]
    effects, test = fits[0].effects, tests[0]
    # The samples' activities are shown as they are, so those must go the same way too.
    shown = fit_contrasts(plain, genes.comparisons).effects if views else effects
    agreeing = [np.where((other.t * effects < 0) | (shown * effects < 0), 1, other.p_values) for other in tests]
    p_values = np.minimum(len(tests) * np.min(agreeing, axis=0), 1)
    scores = score_each(weights, genes.changes, min_targets)
    for column, comparison in enumerate(genes.comparisons):
        blank = np.nan if comparison.untested else 1.0
        errors = blank * test.errors[:, column]
        parts = (effects[:, column], errors, test.degrees_of_freedom, blank * p_values[:, column])
        difference = Difference(*(_spread(part, enough, len(enough)) for part in parts))
        scores[column] = replace(scores[column], difference=difference)
    return scores


def group_moments(rows: Floats, groups: Ints, n_groups: int) -> Floats:
    """(3, n_rows, n_groups) in each group, a row's mean, its standard deviation and the share above its overall mean.

    Group -1 is left out.
    """
    order, sizes = np.argsort(groups, kind="stable"), np.bincount(groups + 1, minlength=n_groups + 1)[1:]
    present, starts = np.unique(groups[order], return_index=True)
    sums = np.zeros((3, len(rows), n_groups + 1))
    for number, row in enumerate(rows):
        row = row.take(order).astype(np.float64)
        for own, part in zip(sums, (row, row * row, row > row.mean()), strict=True):
            own[number, present] = np.add.reduceat(part, starts, dtype=np.float64)
    means, squares, above = sums[..., :-1] / np.maximum(sizes, 1)
    return np.array([means, np.sqrt(np.maximum(squares - means**2, 0) * sizes / np.maximum(sizes - 1, 1)), above])


def _spread(part: Floats, rows: Ints | Bools, count: int) -> Floats:
    whole = np.full(count, np.nan)
    whole[rows] = part
    return whole


def with_q_values(scores: Sequence[Scores]) -> list[Scores]:
    """The larger of Benjamini and Hochberg's q-values within the contrast and over all the contrasts.

    So a run of many contrasts finds no more by chance than a run of one, and a strong contrast lends nothing to a weak.
    """
    if not scores:
        return []
    p_values = np.array([np.where(one.testable, one.p_value, np.nan) for one in scores])
    q_values = np.maximum(list(map(q_values_of_tested, p_values)), q_values_of_tested(p_values))
    # A regulator that was plainly deleted is the study's own hypothesis, and not one guess among hundreds.
    perturbed = np.array([one.support.perturbed if one.support else one.scored & False for one in scores])
    q_values[perturbed] = np.minimum(q_values[perturbed], q_values_of_tested(p_values[perturbed]))
    return [replace(one, q_value=own) for one, own in zip(scores, q_values, strict=True)]
