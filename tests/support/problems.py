"""Problems for engine tests: from arrays, from noise, and from planted networks."""

from dataclasses import replace
from types import SimpleNamespace

import numpy as np

from regloom.core.context import Context
from regloom.core.problem import Design, Problem
from regloom.engines.execution import execute
from regloom.stats.stratified import allow_for_design


def make_problem(values, regulators=None, design=None, **extra):
    """`values` is genes x samples; `regulators` is indices, a count of leading genes, or None for no list."""
    values = np.ascontiguousarray(values, dtype=np.float32)
    if regulators is None:
        regulators = len(values)
    indices = np.arange(regulators) if isinstance(regulators, int) else np.sort(regulators)
    genes = tuple(f"G{gene:05d}" for gene in range(len(values)))
    return Problem(values, genes, indices, design or Design.independent(values.shape[1]), **extra)


def series_design(n_series, n_times):
    """Samples run through the first series, then the second, and so on."""
    return replace(
        Design.independent(n_series * n_times),
        series=np.repeat(np.arange(n_series), n_times),
        time=np.tile(np.arange(n_times, dtype=float), n_series),
        series_names=tuple(f"series{series}" for series in range(n_series)),
    )


def replicate_design(n_conditions, n_replicates):
    codes = np.repeat(np.arange(n_conditions), n_replicates)
    return replace(Design.independent(len(codes)), condition=codes, group=codes)


def noise(n_genes, n_samples, regulators=None, seed=0):
    return make_problem(np.random.default_rng(seed).normal(size=(n_genes, n_samples)), regulators)


def replicated_noise(n_genes, n_conditions, n_replicates, regulators=None, seed=0, scatter=0.3):
    """Unrelated genes whose replicates resemble each other."""
    rng = np.random.default_rng(seed)
    values = np.repeat(rng.normal(size=(n_genes, n_conditions)), n_replicates, axis=1)
    values += scatter * rng.normal(size=values.shape)
    return make_problem(values, regulators, replicate_design(n_conditions, n_replicates))


def series_noise(n_genes, n_series, n_times, regulators=None, seed=0, memory=0.9):
    """Unrelated genes that each drift over time."""
    values = np.random.default_rng(seed).normal(size=(n_genes, n_series, n_times))
    for step in range(1, n_times):
        values[..., step] = memory * values[..., step - 1] + np.sqrt(1 - memory**2) * values[..., step]
    return make_problem(values.reshape(n_genes, -1), regulators, series_design(n_series, n_times))


def planted_weights(n_genes, n_regulators, rng, n_parents):
    """(target, regulator) weights of an acyclic network among genes whose first `n_regulators` may regulate."""
    weights = np.zeros((n_genes, n_genes))
    for target in range(1, n_genes):
        pool = min(target, n_regulators)
        parents = rng.choice(pool, min(pool, rng.integers(1, n_parents + 1)), replace=False)
        weights[target, parents] = rng.choice([-1, 1], len(parents)) * rng.uniform(0.5, 0.8, len(parents))
    return weights


def signed_edges(weights):
    return {(int(r), int(t)): int(np.sign(weights[t, r])) for t, r in zip(*np.nonzero(weights), strict=True)}


def planted(n_genes=40, n_samples=400, regulators=None, seed=0, n_parents=2):
    """A linear Gaussian network at steady state: the problem, and {(regulator, target): sign}."""
    rng = np.random.default_rng(seed)
    weights = planted_weights(n_genes, regulators or n_genes, rng, n_parents)
    values = rng.normal(size=(n_genes, n_samples))
    for target in range(n_genes):
        values[target] += weights[target] @ values
        values[target] /= values[target].std()
    return make_problem(values, regulators), signed_edges(weights)


def planted_series(n_genes=12, n_series=8, n_times=20, regulators=None, seed=0, n_parents=2):
    """Linear dynamics in which regulators act one step later: the problem, and {(regulator, target): sign}."""
    rng = np.random.default_rng(seed)
    weights = planted_weights(n_genes, regulators or n_genes, rng, n_parents)
    values = rng.normal(size=(n_genes, n_series, n_times))
    for step in range(1, n_times):
        values[..., step] += (weights + 0.4 * np.eye(n_genes)) @ values[..., step - 1]
    design = series_design(n_series, n_times)
    return make_problem(values.reshape(n_genes, -1), regulators, design), signed_edges(weights)


def run_engine(engine, problem, context=None, **settings):
    chosen = engine.settings(**settings)
    result = execute(engine.plan(problem, chosen), context or Context())
    return replace(result, edges=allow_for_design(problem, result.edges, getattr(chosen, "fdr", 0.05)))


def selected_pairs(edges):
    """The selected edges as unordered pairs."""
    chosen = edges.take(edges.selected)
    return {frozenset(pair) for pair in zip(chosen.regulator.tolist(), chosen.target.tolist(), strict=True)}


def recovery(edges, truth):
    """Precision and recall of the selected edges, ignoring direction."""
    found, known = selected_pairs(edges), {frozenset(pair) for pair in truth}
    return len(found & known) / max(len(found), 1), len(found & known) / len(known)


def with_gaps(problem, share, seed=0):
    """The problem with a random share of its values missing."""
    gaps = np.random.default_rng(seed).random(problem.values.shape) < share
    return replace(problem, values=np.where(gaps, np.float32(np.nan), problem.values))


def with_covariance(covariance, n_samples=500, regulators=None, seed=0):
    """Genes whose sample covariance is exactly the one given."""
    draws = np.random.default_rng(seed).normal(size=(n_samples, len(covariance)))
    white = np.linalg.qr(draws - draws.mean(axis=0))[0].T * np.sqrt(n_samples)
    return make_problem(np.linalg.cholesky(covariance) @ white, regulators)


def edge(edges, first, second):
    """The row that joins two genes, whichever way round."""
    (row,) = np.flatnonzero(np.isin(edges.regulator, [first, second]) & np.isin(edges.target, [first, second]))
    return SimpleNamespace(**{name: column[row] for name, column in edges.columns.items()})


def notice_codes(result):
    return {notice.code for notice in result.notices}
