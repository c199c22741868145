"""Rank pairs by shrunk partial correlation, and test each."""

import numpy as np

from regloom.core.arrays import Arrays, Floats, Ints, places_in
from regloom.core.context import DEFAULT_MAX_EDGES, Context
from regloom.core.errors import InputError
from regloom.core.problem import Problem
from regloom.core.record import Notice
from regloom.engines.base import Plan, Result
from regloom.engines.ggm.ridge import PartialCorrelations, Spectrum
from regloom.engines.ggm.settings import GgmSettings
from regloom.stats.effective_samples import EffectiveSamples, testing_seconds
from regloom.stats.fdr import Q_VALUE_MEANING
from regloom.stats.imputation import imputation_cost, impute
from regloom.stats.pairs import Pairs, count_pairs, map_pairs, pair_products
from regloom.stats.significance import correlation_p_values, critical_square, symmetric_edges
from regloom.stats.top_k import best_pairs

MAX_AXES = 8_000
"""The eigendecomposition costs the cube of this, and holds several matrices of its square in double precision."""
NO_RIDGE = 1e-7
"""Enough to keep duplicated genes finite, and too little to move a p-value."""


def plan(problem: Problem, settings: GgmSettings) -> Plan:
    """One step, which scores -K_ij / sqrt(K_ii K_jj) for K = ((1 - shrinkage) R + shrinkage I)^-1."""
    n_genes, n_samples, n_regulators = problem.n_genes, problem.n_samples, len(problem.regulators)
    n_predictors = len(_predictors(problem, settings))
    n_axes = min(n_predictors, n_samples)
    if n_axes > MAX_AXES:
        raise InputError(
            f"ggm cannot hold {n_predictors:,} genes fixed across {n_samples:,} samples: one of the two must be at "
            f"most {MAX_AXES:,}. Give a regulator list, or keep only the most variable genes."
        )
    products = n_axes * (n_genes * n_samples + (n_genes + n_predictors) * n_regulators + 4 * n_predictors * n_samples)
    kept = min(count_pairs(problem, symmetric=True), DEFAULT_MAX_EDGES)
    seconds, memory = imputation_cost(problem, _predictors(problem, settings))
    seconds += 0.006 + products / 5e10 + n_axes**3 / 5e9 + n_genes * (n_regulators / 2e8 + n_samples / 6e7)
    seconds += testing_seconds(problem, kept)
    memory += 20 * n_predictors * n_samples + 24 * n_predictors * n_axes + 8 * n_genes * n_axes + 4_000 * n_regulators
    memory += 4 * problem.values.size
    return Plan(lambda context, _: _infer(problem, settings, context), seconds, memory + 150 * kept)


def _predictors(problem: Problem, settings: GgmSettings) -> Ints:
    return problem.regulators if settings.given == "regulators" else np.arange(problem.n_genes)


def _analytic_shrinkage(profiles: Floats, eigenvalues: Floats) -> float:
    """Schäfer and Strimmer's sum(Var r) / sum(r^2) over distinct pairs, of standardised profiles."""
    n_samples = profiles.shape[1]
    squares = np.square(profiles, dtype=np.float64) / n_samples
    correlations = np.square(eigenvalues).sum() - np.square(squares.sum(axis=1)).sum()
    products = np.square(squares.sum(axis=0)).sum() - np.vdot(squares, squares)
    variances = (n_samples * products - correlations) / (n_samples - 1)
    return float(np.clip(variances / correlations, 0, 1)) if correlations > 1e-9 else 1.0


def _shrinkage(analytic: float, settings: GgmSettings) -> float:
    if settings.shrinkage is not None:
        return settings.shrinkage
    # On noise the estimate is 1, which would leave nothing to rank.
    return max(min(analytic, 0.9), settings.min_shrinkage, 0.001)


def _infer(problem: Problem, settings: GgmSettings, context: Context) -> Result:
    imputed = impute(problem, _predictors(problem, settings), context.span(0, 0.05))
    profiles = imputed.problem.standardised
    samples = EffectiveSamples(problem, profiles)
    predictors = _predictors(problem, settings)
    spectrum = Spectrum.of(profiles[predictors].astype(np.float64))
    positions = places_in(predictors, problem.n_genes)
    analytic = _analytic_shrinkage(profiles[predictors], spectrum.eigenvalues)
    shrinkage = _shrinkage(analytic, settings)
    partial = PartialCorrelations(spectrum, positions, problem.regulators, shrinkage)
    unshrunk = 2 * len(spectrum.coordinates) <= problem.n_samples
    test = _ResidualTest(problem, samples, spectrum, positions, NO_RIDGE if unshrunk else shrinkage / (1 - shrinkage))

    def score_block(targets: slice) -> Arrays:
        projected = spectrum.project(profiles[targets])
        test.add(targets, projected)
        correlations = partial(projected, np.arange(targets.start, targets.stop))
        return {"score": np.abs(correlations), "signed": correlations}

    pairs = best_pairs(problem, context.span(0.1, 0.85), score_block, symmetric=True)
    if samples.dependent and count_pairs(problem, symmetric=True) >= 200:
        test.calibrate(problem, context)
    p_values = map_pairs(context.span(0.85, 1), test.p_values, pairs)
    others = "regulators" if settings.given == "regulators" else "genes"
    approximate = Notice(
        code="approximate_p_values",
        message=f"With {len(spectrum.coordinates):,} {others} and {problem.n_samples:,} samples, the others can be "
        "held fixed only in part. The p-values are approximate, and some selected edges may be indirect.",
    )
    return Result(
        symmetric_edges(problem, pairs, sign=pairs["signed"], p_values=p_values, fdr=settings.fdr),
        columns={
            "score": f"The size of the shrunk correlation that remains when the other {others} are held fixed.",
            "selected": f"The q-value is at most {settings.fdr:g}.",
            "p_value": f"The t test of the {'unshrunk ' if unshrunk else ''}partial correlation.",
            "q_value": Q_VALUE_MEANING,
        },
        fitted={"shrinkage": shrinkage, "analytic_shrinkage": analytic, "unshrunk_test": unshrunk},
        notices=samples.notices + imputed.notices + (() if unshrunk else (approximate,)),
    )


class _ResidualTest:
    """Test the correlation of two genes in the metric H = (I + X'X / c)^-1, where X is all the other predictors.

    Without a ridge H projects X out, and this is the exact test of a partial correlation. With one, H only shrinks X's
    axes, and unrelated genes behave as if they had (tr H)^2 / tr H^2 dimensions (Satterthwaite).
    """

    def __init__(
        self, problem: Problem, samples: EffectiveSamples, spectrum: Spectrum, positions: Ints, ridge: float
    ) -> None:
        self._samples, self._spectrum, self._ridge = samples, spectrum, ridge
        self._positions, self._is_predictor = positions, positions >= 0
        self._coordinates = np.empty((problem.n_genes, len(spectrum.eigenvalues)))
        self._left = np.empty(problem.n_genes)
        self._gain = 1.0
        kept_shares = np.ones(problem.n_samples - 1)
        kept_shares[: len(spectrum.eigenvalues)] = (ridge / (ridge + spectrum.eigenvalues[::-1]))[: len(kept_shares)]
        # At worst a pair's missing samples are those that the predictors leave free, so the least shrunk axes go first.
        by_rank = np.cumsum(kept_shares) ** 2 / np.cumsum(np.square(kept_shares))
        self._dimensions = float(by_rank[-1])
        shares = np.minimum.accumulate(by_rank[::-1])[::-1] / self._dimensions
        self._shares = shares[np.maximum(samples.observed - 2, 0)]

    def add(self, genes: slice, projected: Floats) -> None:
        """Take in some genes' coordinates. Every gene is added before any is tested."""
        spectrum, inside, coordinates = self._spectrum, self._is_predictor[genes], self._coordinates[genes]
        coordinates[:] = projected
        # Between two predictors the slope is a difference of nearly equal sums, which needs all of float64.
        coordinates[inside] = spectrum.coordinates[self._positions[genes][inside]]
        residual = spectrum.residual(coordinates, self._ridge) / self._ridge
        coordinates /= np.sqrt(self._ridge + spectrum.eigenvalues)
        self._left[genes] = np.where(inside, 1 - np.einsum("ij,ij->i", coordinates, coordinates), residual)

    def p_values(self, pairs: Pairs) -> Floats:
        regulators, targets = pairs["regulator"], pairs["target"]
        # The pair's own axes are not projected out.
        returned = (1 + self._is_predictor[targets]) * (self._ridge == NO_RIDGE)
        observed = np.minimum(self._shares[regulators], self._shares[targets])
        share = np.minimum(self._gain * self._samples.worth(regulators, targets), observed)
        dimensions = (self._dimensions + returned) * share
        return correlation_p_values(self._correlations(regulators, targets), dimensions - 1)

    def _correlations(self, regulators: Ints, targets: Ints) -> Floats:
        slope = pair_products(self._coordinates, regulators, targets)
        first, second = self._left[regulators], self._left[targets]
        determinant = first * second - slope**2
        variances = np.where(
            self._is_predictor[targets],
            (first - determinant) * (second - determinant),
            (1 - first) * (first * second + slope**2),
        )
        return np.asarray(slope / np.sqrt(np.maximum(variances, 1e-300)))

    def calibrate(self, problem: Problem, context: Context) -> None:
        """Scale each pair's worth to match the median of random pairs, few of which are edges.

        Residuals depend on each other less than the genes do, as the predictors take up what replicates and
        neighbouring times share, but of that part few dimensions remain. Either effect may win.
        """
        rng = context.rng("ggm", "null pairs")
        regulators, targets = rng.choice(problem.regulators, 5000), rng.integers(problem.n_genes, size=5000)
        regulators, targets = regulators[regulators != targets], targets[regulators != targets]
        median = np.median(np.square(self._correlations(regulators, targets)))
        dimensions = np.geomspace(1.01, problem.n_samples, 200)
        matched = np.interp(-median, -critical_square(dimensions - 1, 0.5), dimensions)
        gain = float(matched / self._dimensions / np.median(self._samples.worth(regulators, targets)))
        # Pairs differ in how much they gain, so the whole of it would leave the tail too heavy.
        self._gain = min(gain, max(0.8 * gain, 1))
