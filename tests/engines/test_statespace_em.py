"""The filters and the M step, against golden values and direct conditioning of the joint Gaussian."""

from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.stats import multivariate_normal

from regloom.engines.statespace.em import FORBIDDEN, Dynamics, fit, maximise
from regloom.engines.statespace.joint import JointSmoother
from regloom.engines.statespace.separate import SeparateSmoother
from regloom.engines.statespace.timeline import Measurements, lay_out, measure
from support.courses import linear_course, sampled_at
from support.problems import series_design


def unscaled(values):
    seen, zeros = ~np.isnan(values), np.zeros(len(values))
    return Measurements(np.where(seen, values, 0), 1.0 * seen, zeros, zeros, zeros, zeros + 1, zeros)


@pytest.fixture
def golden():
    values = np.array([[1, 0.7, 0.4, np.nan, 0.1, 0.3], [0, np.nan, -0.5, np.nan, -0.2, 0.1]])
    dynamics = Dynamics(
        sources=np.array([[1, 2], [0, 2]]),
        weights=np.array([[0.2, 0], [-0.3, 0]]),
        rate=np.array([0.8, 0.5]) - 1,
        process_noise=np.array([0.1, 0.2]),
        measurement_noise=np.array([0.05, 0.1]),
    )
    return JointSmoother(lay_out(series_design(1, 6)), unscaled(values), np.arange(2), sigmoid=False), dynamics


def test_the_smoother_gives_the_golden_values(golden):
    smoother, dynamics = golden
    posterior = smoother.smooth(dynamics)
    assert posterior.log_likelihood == pytest.approx(-4.3203534163, abs=1e-9)
    assert posterior.mean[:, 3] == pytest.approx([0.24762933, -0.31952526], abs=1e-8)
    assert posterior.variance[:, 3] == pytest.approx([0.07896903, 0.17713722], abs=1e-8)


def test_the_smoother_gives_the_golden_covariances(golden):
    smoother, dynamics = golden
    smoothed = {time: (now, lagged) for time, _, now, lagged in smoother.backward(smoother.forward(dynamics)[0])}
    expected = [[0.07896903, -0.00941676], [-0.00941676, 0.17713722]]
    assert smoothed[3][0][0] == pytest.approx(np.array(expected), abs=1e-8)
    assert smoothed[2][1][0] == pytest.approx(np.array([[0.01863882, 0.0081242], [-0.01025703, 0.0276268]]), abs=1e-8)


def test_an_unpenalised_step_gives_the_golden_values(golden):
    smoother, dynamics = golden
    step = maximise(smoother, dynamics, smoother.smooth(dynamics), np.zeros((2, 2)), noise_prior=0)
    assert 1 + step.rate == pytest.approx([0.50582245, 0.26687018], abs=1e-7)
    assert step.weights == pytest.approx(np.array([[0.14177779, 0.13798088], [-0.39761218, 0.01170524]]), abs=1e-7)
    assert step.process_noise == pytest.approx([0.04470463, 0.11324673], abs=1e-7)
    assert step.measurement_noise == pytest.approx([0.03707052, 0.07560661], abs=1e-7)


def random_case(seed, n_genes=4, n_series=4):
    """Uneven times, with 15% of the values missing, and every gene and input as a candidate."""
    problem = sampled_at(linear_course(n_genes, n_series, 12, seed, missing=0.15)[0], [0, 1, 3, 5, 7, 11])
    timeline = lay_out(problem.design)
    sources = np.tile(np.arange(n_genes + len(timeline.inputs)), (n_genes, 1))
    return timeline, measure(problem, timeline), sources


@settings(max_examples=10)
@given(st.integers(0, 10**6))
def test_the_smoother_agrees_with_direct_conditioning(seed):
    timeline, data, sources = random_case(seed, n_genes=3, n_series=1)
    rng, size = np.random.default_rng(seed), 3 * timeline.n_nodes
    dynamics = Dynamics(sources, rng.normal(0, 0.3, (3, 4)), -rng.random(3), *rng.uniform(0.05, 1, (2, 3)))
    # All the states solve one linear system, whose right-hand side is independent noise.
    system, forcing, noise = np.eye(size), np.zeros(size), np.ones(size)
    for node, step in enumerate(timeline.step[:-1]):
        now, later = slice(3 * node, 3 * node + 3), slice(3 * node + 3, 3 * node + 6)
        system[later, now] = -np.eye(3) - step * (np.diag(dynamics.rate) + dynamics.weights[:, :3])
        forcing[later], noise[later] = step * dynamics.weights[:, 3], step * dynamics.process_noise
    inverse, seen = np.linalg.inv(system), data.count.T.ravel() > 0
    mean, covariance, values = inverse @ forcing, inverse * noise @ inverse.T, data.mean.T.ravel()[seen]
    spread = (covariance + np.diag(np.tile(dynamics.measurement_noise, timeline.n_nodes)))[np.ix_(seen, seen)]
    gain = np.linalg.solve(spread, covariance[seen]).T

    posterior = JointSmoother(timeline, data, np.arange(3), sigmoid=False).smooth(dynamics)
    assert posterior.log_likelihood == pytest.approx(multivariate_normal(mean[seen], spread).logpdf(values))
    assert posterior.mean.T.ravel() == pytest.approx(mean + gain @ (values - mean[seen]))
    assert posterior.variance.T.ravel() == pytest.approx(np.diag(covariance - gain @ covariance[seen]))


@pytest.mark.parametrize("sigmoid", [False, True])
def test_the_two_smoothers_agree_on_unregulated_genes(sigmoid):
    timeline, data, sources = random_case(0)
    inputs = sources[:, 4:]
    dynamics = Dynamics.unregulated(inputs)
    dynamics.weights[:] = np.random.default_rng(0).normal(size=inputs.shape)
    joint = JointSmoother(timeline, data, np.arange(4), sigmoid).smooth(dynamics)
    separate = SeparateSmoother(timeline, data, np.vstack([data.mean, timeline.inputs]), inputs).smooth(dynamics)
    for name, value in vars(joint).items():
        assert getattr(separate, name) == pytest.approx(value), name


@settings(max_examples=6)
@given(st.integers(0, 10**6), st.sampled_from([0, 1, 10]), st.booleans())
def test_the_penalised_objective_never_falls(seed, penalty, joint):
    timeline, data, sources = random_case(seed)
    smoother = (
        JointSmoother(timeline, data, np.arange(4), sigmoid=False)
        if joint
        else SeparateSmoother(timeline, data, np.vstack([data.mean, timeline.inputs]), sources)
    )
    penalties = np.where(sources == np.arange(4)[:, None], FORBIDDEN, penalty)
    objectives = fit(smoother, Dynamics.unregulated(sources), penalties, 60, tolerance=-np.inf).objectives
    assert len(objectives) == 61
    assert all(later >= earlier - 1e-7 for earlier, later in pairwise(objectives))
    assert objectives[-1] > objectives[0] + 1
