"""Planted networks for the Bayesian network: curved links, interaction lists and complexes."""

import numpy as np

from regloom.core.problem import ProteinPairs
from support.problems import make_problem

CURVES = (np.square, np.abs, lambda x: np.cos(1.5 * x), lambda x: np.sin(2 * x))
"""None is monotone."""


def planted_curves(n_genes=40, n_samples=300, seed=0, curves=CURVES, noise=0.5):
    """Genes in a random order, each with one or two earlier parents: the problem, and its (regulator, target) pairs."""
    rng = np.random.default_rng(seed)
    values, order, truth = rng.normal(size=(n_genes, n_samples)), rng.permutation(n_genes), set()
    for place, target in list(enumerate(order))[max(2, n_genes // 8) :]:
        values[target] *= noise
        for parent in rng.choice(order[:place], rng.integers(1, 3), replace=False):
            effect = curves[rng.integers(len(curves))](values[parent])
            values[target] += rng.choice([-1, 1]) * rng.uniform(0.6, 1) * effect / effect.std()
            truth.add((int(parent), int(target)))
        values[target] = (values[target] - values[target].mean()) / values[target].std()
    return make_problem(values), truth


def interactions(pairs, scores=None):
    ends, kept = np.unique(np.sort(np.array(list(pairs)), axis=1), axis=0, return_index=True)
    return ProteinPairs(ends[:, 0], ends[:, 1], None if scores is None else np.array(scores)[kept])


def random_pairs(n_genes, count, rng):
    return [tuple(rng.choice(n_genes, 2, replace=False).tolist()) for _ in range(count)]


def planted_complexes(sizes=(2, 3, 4), n_targets=4, n_others=30, n_samples=100, seed=0, scatter=0.6):
    """Each complex's members and targets follow one hidden activity. The list also holds as many decoys as genes.

    Returns the problem and {members: targets}.
    """
    rng = np.random.default_rng(seed)
    n_genes = sum(sizes) + len(sizes) * n_targets + n_others
    values, genes = rng.normal(size=(n_genes, n_samples)), iter(rng.permutation(n_genes).tolist())
    truth, pairs = {}, random_pairs(n_genes, n_genes, rng)
    for size in sizes:
        members, targets = (tuple(sorted(next(genes) for _ in range(count))) for count in (size, n_targets))
        activity = rng.normal(size=n_samples)
        values[list(members)] = activity + scatter * values[list(members)]
        values[list(targets)] = rng.choice([-1, 1], (n_targets, 1)) * activity + 0.8 * values[list(targets)]
        truth[members] = targets
        pairs += [(a, b) for a in members for b in members if a < b]
    return make_problem(values, ppi=interactions(pairs)), truth
