"""Time courses with known dynamics."""

from dataclasses import replace

import numpy as np

from support.problems import make_problem, series_design, signed_edges


def cyclic_weights(n_genes, rng, strength=(0.3, 0.6)):
    """(target, regulator) weights with one or two regulators a gene, loops allowed."""
    weights = np.zeros((n_genes, n_genes))
    for target in range(n_genes):
        parents = rng.choice(np.delete(np.arange(n_genes), target), rng.integers(1, 3), replace=False)
        weights[target, parents] = rng.choice([-1, 1], len(parents)) * rng.uniform(*strength, len(parents))
    return weights


def observed(states, rng, noise, missing):
    """(n_genes, n_series, n_times) true levels as a problem, with measurement noise and missing values."""
    values = states + noise * rng.normal(size=states.shape)
    values[rng.random(values.shape) < missing] = np.nan
    return make_problem(values.reshape(len(values), -1), design=series_design(*states.shape[1:]))


def linear_course(n_genes=20, n_series=12, n_times=15, seed=0, memory=(0.3, 0.7), kick=0.3, noise=0.2, missing=0.05):
    """The problem, {(regulator, target): sign}, and the (n_genes, n_samples) true levels."""
    rng = np.random.default_rng(seed)
    weights = cyclic_weights(n_genes, rng)
    transition = weights + np.diag(rng.uniform(*memory, n_genes))
    transition *= min(1, 0.95 / np.abs(np.linalg.eigvals(transition)).max())
    states = rng.normal(size=(n_genes, n_series, n_times))
    for time in range(1, n_times):
        states[..., time] = transition @ states[..., time - 1] + kick * states[..., time]
    return observed(states, rng, noise, missing), signed_edges(weights), states.reshape(n_genes, -1)


def saturating_course(n_genes=20, n_series=12, n_times=15, seed=0, steepness=2.0, kick=0.3, noise=0.15, missing=0.05):
    """As `linear_course`, but a regulator's drive is a logistic curve of its level."""
    rng = np.random.default_rng(seed)
    weights = cyclic_weights(n_genes, rng, (0.5, 1.0))
    states = rng.normal(size=(n_genes, n_series, n_times))
    states[..., 0] *= 2
    for time in range(1, n_times):
        before = states[..., time - 1]
        states[..., time] = 0.4 * before + weights @ np.tanh(steepness * before) + kick * states[..., time]
    return observed(states, rng, noise, missing), signed_edges(weights), states.reshape(n_genes, -1)


def sampled_at(problem, times):
    """The problem with only the samples at some times."""
    kept = np.flatnonzero(np.isin(problem.design.time, times))
    design = replace(problem.design.take(kept), group=np.arange(len(kept)))
    return replace(problem, values=problem.values[:, kept], design=design)
