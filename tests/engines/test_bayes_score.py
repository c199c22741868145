"""The marginal likelihood and the search, against golden values and plain linear algebra."""

from graphlib import TopologicalSorter
from itertools import product
from math import lgamma

import numpy as np
import pytest
from scipy.interpolate import BSpline
from scipy.special import logsumexp

from regloom.engines.bayes.likelihood import LINEAR_VARIANCES, NONLINEAR_VARIANCES, log_marginal_likelihood
from regloom.engines.bayes.moves import regressions, score_moves
from regloom.engines.bayes.search import search
from regloom.engines.bayes.splines import spline_features
from support.curved import planted_curves


def textbook_columns(x, splines):
    knots = x.min() + np.ptp(x) / (splines - 3) * np.arange(-3, splines + 1)
    basis = BSpline.design_matrix(x, knots, 3, extrapolate=True).toarray()
    differences = np.diff(np.eye(splines), 2, axis=0)
    line = (x - x.mean()) / x.std()
    nonlinear = basis @ differences.T @ np.linalg.inv(differences @ differences.T)
    nonlinear -= nonlinear.mean(axis=0)
    nonlinear -= np.outer(line, line @ nonlinear) / len(x)
    return line[:, None], nonlinear * np.sqrt(len(x) / np.square(nonlinear).sum())


def textbook_evidence(y, parents, splines):
    """Samples in which y is missing are left out."""
    seen = ~np.isnan(y)
    y, half, values = y[seen] - y[seen].mean(), (seen.sum() - 1) / 2, []
    parts = [textbook_columns(parent.astype(float), splines) for parent in parents]
    for straight, curved in product(LINEAR_VARIANCES, NONLINEAR_VARIANCES):
        scaled = [np.hstack([np.sqrt(straight) * line, np.sqrt(curved) * nonlinear])[seen] for line, nonlinear in parts]
        columns = np.hstack([np.zeros((len(y), 1)), *scaled])
        columns -= columns.mean(axis=0)
        gram = np.eye(columns.shape[1]) + columns.T @ columns
        residual = y @ y - y @ columns @ np.linalg.solve(gram, columns.T @ y)
        values.append(-half * np.log(np.pi * residual) - np.linalg.slogdet(gram)[1] / 2)
    return lgamma(half) - np.log(len(y)) / 2 + logsumexp(values) - np.log(len(values))


def single_genes(values, splines, targets=None):
    members = np.column_stack([np.arange(len(values)), np.full(len(values), -1)])
    return regressions(spline_features(values, splines), members, values if targets is None else targets, 1.0)


@pytest.mark.parametrize(
    ("straight", "curved", "golden"), [(0, 0, -9.7882368214), (1, 0, -11.3327286289), (1, 1, 10.4879005761)]
)
def test_golden_evidence(straight, curved, golden):
    x = -1 + np.arange(21) / 10
    y = x**2 + 0.1 * np.cos(7 * np.arange(21))
    features = spline_features(x[None], 10)[0]
    columns = np.vstack([features[1:], features[:1], y - y.mean()])
    gram = (columns @ columns.T)[..., None].astype(np.float32)
    evidence = log_marginal_likelihood(gram, 1, 21.0, np.array([float(straight)]), np.array([float(curved)]))
    assert evidence[0] == pytest.approx(golden, abs=1e-4)


@pytest.mark.parametrize(("seed", "n_parents", "missing"), [(0, 0, 0), (1, 1, 0), (2, 3, 0), (3, 2, 15)])
def test_every_move_gains_what_the_formula_says(seed, n_parents, missing):
    values = planted_curves(9, 80, seed)[0].standardised
    target, others = values[:1].copy(), np.arange(1, 9)
    target[0, :missing] = np.nan
    gains = np.empty(8)
    score_moves(single_genes(values, 8, target), 0, others, np.full(8, -1.5), np.arange(n_parents), gains)

    def score(parents):
        return textbook_evidence(target[0].astype(float), values[sorted(parents)], 8) - 1.5 * len(parents)

    parents = set(others[:n_parents])
    assert gains == pytest.approx([score(parents ^ {other}) - score(parents) for other in others], abs=5e-3)


def test_a_gene_with_two_values_has_no_nonlinear_terms():
    features = spline_features(np.array([[0, 1, 1, 0, 1, 0, 0, 0]], dtype=np.float32), 7)
    assert not features[0, 1:].any()


@pytest.mark.parametrize("seed", range(8))
def test_the_search_ends_in_an_acyclic_graph_that_no_move_improves(seed):
    rng = np.random.default_rng(seed)
    # Shared factors make every pair want an edge, so that cycles and the limit on parents both bind.
    values = (rng.normal(size=(14, 5)) @ rng.normal(size=(5, 200)) + rng.normal(size=(14, 200))).astype(np.float32)
    nodes = np.array([np.delete(np.arange(14), gene) for gene in range(14)])
    restarts = [rng.permutation(14) for _ in range(seed % 3)]
    graph = search(single_genes(values, 5), nodes, np.full(nodes.shape, -2.0), 3, restarts=restarts)
    parents = {gene: set(nodes[gene, graph.chosen[gene]]) for gene in range(14)}
    ancestors = {}
    for gene in TopologicalSorter(parents).static_order():
        ancestors[gene] = parents[gene].union(*(ancestors[parent] for parent in parents[gene]))
    assert max(map(len, parents.values())) == 3
    assert graph.log_odds[graph.chosen].min() > -0.011
    for gene, slot in zip(*np.nonzero(~graph.open), strict=True):
        assert len(parents[gene]) == 3 or gene in ancestors[nodes[gene, slot]]
