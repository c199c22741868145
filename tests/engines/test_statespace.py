"""The state-space engine on planted dynamics, on unrelated genes and on the designs that people bring."""

from dataclasses import replace
from functools import cache

import numpy as np
import pandas as pd
import pytest

import regloom
from regloom.core.errors import InputError
from regloom.core.problem import Design
from regloom.engines.statespace import ENGINE
from regloom.engines.statespace.engine import prepare_course
from regloom.engines.statespace.folds import held_out_nodes
from regloom.engines.statespace.hubs import hub_prior
from regloom.engines.statespace.stored import StoredModel
from regloom.engines.statespace.timeline import lay_out
from support.courses import linear_course, observed, sampled_at, saturating_course
from support.problems import make_problem, noise, run_engine, series_design, series_noise


def right_share(edges, truth):
    """The share of the edges that have a planted edge's direction and sign."""
    found = zip(edges.regulator.tolist(), edges.target.tolist(), edges.sign.tolist(), strict=True)
    return np.mean([truth.get((regulator, target)) == sign for regulator, target, sign in found])


def codes(problem, **settings):
    return {notice.code for notice in ENGINE.plan(problem, ENGINE.settings(**settings)).notices}


@cache
def planted_run(seed=0, memory=(0.3, 0.7)):
    problem, truth, states = linear_course(seed=seed, memory=memory)
    return run_engine(ENGINE, problem), problem, truth, states


@pytest.mark.parametrize(("seed", "memory"), [(0, (0.3, 0.7)), (1, (0.8, 0.95)), (2, (0, 0.3))])
def test_the_top_edges_have_the_planted_direction_and_sign(seed, memory):
    result, _, truth, _ = planted_run(seed, memory)
    selected = result.edges.take(result.edges.selected)
    assert right_share(result.edges.best(len(truth)), truth) >= 0.9
    assert right_share(selected, truth) >= 0.9
    assert len(selected) >= 0.6 * len(truth)
    assert result.edges.directed.all()
    assert result.fitted["converged"]
    assert result.fitted["held_out_error"] < 0.95 * result.fitted["baseline_error"]


def test_smoothing_comes_closer_to_the_true_levels_and_its_band_covers_them():
    result, problem, _, states = planted_run(0, (0.3, 0.7))
    model = StoredModel.from_arrays(result.model)
    error = model.centre[:, None] + model.scale[:, None] * model.mean - states
    seen = ~np.isnan(problem.values)
    assert np.square(error[seen]).mean() < 0.85 * np.square(problem.values - states)[seen].mean()
    assert 0.9 < (np.abs(error) < 1.96 * model.scale[:, None] * model.deviation).mean() < 0.99


def test_the_sigmoid_model_predicts_saturating_data_better():
    problem, truth, _ = saturating_course(n_series=8)
    linear, sigmoid = (run_engine(ENGINE, problem, model=model) for model in ("linear", "sigmoid"))
    assert sigmoid.fitted["held_out_error"] < 0.95 * linear.fitted["held_out_error"]
    assert right_share(sigmoid.edges.best(len(truth)), truth) >= 0.9


@pytest.mark.parametrize(("max_state", "state_genes"), [(10, 10), (0, 0)])
def test_genes_outside_the_joint_filter_are_regressed_on_the_regulators(max_state, state_genes):
    problem, truth, _ = linear_course(seed=3)
    problem = replace(problem, regulators=np.arange(5, 15))
    listed = {pair: sign for pair, sign in truth.items() if 5 <= pair[0] < 15}
    result = run_engine(ENGINE, problem, max_state=max_state)
    best = result.edges.best(len(listed) // 2)
    assert result.fitted["state_genes"] == state_genes
    assert right_share(replace(best, sign=np.sign(best.extra["effect"])), listed) == 1
    assert "statespace_reduced_state" in codes(problem, max_state=max_state)


def test_uneven_times_are_used_as_they_are():
    problem, truth, _ = linear_course(n_times=24, seed=4, memory=(0.7, 0.9), noise=0.1)
    result = run_engine(ENGINE, sampled_at(problem, [0, 1, 2, 3, 4, 5, 6, 8, 10, 13, 17, 23]))
    assert right_share(result.edges.best(20), truth) >= 0.9


@pytest.mark.parametrize(("n_genes", "n_series", "n_times"), [(40, 1, 40), (600, 2, 12), (60, 8, 12)])
def test_unrelated_drifting_genes_give_no_edge_and_no_gain(n_genes, n_series, n_times):
    result = run_engine(ENGINE, series_noise(n_genes, n_series, n_times), max_state=0)
    assert not result.edges.selected.any()
    assert [notice.code for notice in result.notices] == ["statespace_no_gain"]


def test_genes_that_only_share_a_perturbation_are_not_linked():
    rng = np.random.default_rng(0)
    switch, states = 1.0 * (rng.random((6, 20)) < 0.4), 0.2 * rng.normal(size=(12, 6, 20))
    strength, memory = rng.uniform(0.5, 1, (12, 1)), rng.uniform(0.1, 0.8, (12, 1))
    for time in range(1, 20):
        states[..., time] += memory * states[..., time - 1] + strength * switch[:, time - 1]
    problem = observed(states, rng, noise=0.05, missing=0)
    told = run_engine(ENGINE, replace(problem, design=replace(problem.design, perturbation_on=switch.ravel())))
    assert not told.edges.selected.any()
    assert told.fitted["held_out_error"] < 0.5 * run_engine(ENGINE, problem).fitted["held_out_error"]


@pytest.mark.parametrize("end", [6, 13])
def test_the_end_of_an_undeclared_treatment_is_found(end):
    rng = np.random.default_rng(end)
    states, treatment = 0.2 * rng.normal(size=(60, 6, 18)), rng.normal(size=(60, 6))
    for time in range(1, 18):
        states[..., time] += 0.5 * states[..., time - 1] + treatment * (time <= end)
    problem = observed(states, rng, noise=0.1, missing=0.01)
    assert prepare_course(problem, ENGINE.settings()).switch == end
    assert "statespace_switch" in codes(problem) - codes(problem, find_switch=False)


@pytest.mark.parametrize("seed", range(5))
def test_no_switch_is_found_in_free_dynamics_or_in_oscillations(seed):
    rng = np.random.default_rng(seed)
    waves = np.sin(np.arange(24) * rng.uniform(0.3, 1.2) + rng.uniform(0, 7, (300, 3, 1)))
    for problem in linear_course(100, seed=seed)[0], series_noise(500, 3, 20, seed=seed), observed(waves, rng, 0.2, 0):
        assert "statespace_switch" not in codes(problem)


def test_a_regulator_whose_replicates_show_no_change_is_a_poor_lead():
    rng = np.random.default_rng(0)
    states = np.zeros((300, 2, 6))
    states[0] = rng.normal(size=(2, 6))
    for time in range(1, 6):
        states[200:220, :, time] = 0.4 * states[200:220, :, time - 1] + states[0, :, time - 1]
    values = np.repeat(states.reshape(300, -1), 3, axis=1) + 0.4 * rng.normal(size=(300, 36))
    state = np.repeat(np.arange(12), 3)
    design = replace(Design.independent(36), series=state // 6, time=1.0 * (state % 6), group=state)
    best = run_engine(ENGINE, make_problem(values, 200, design), max_state=0).edges.best(20)
    assert np.mean((best.regulator == 0) & (best.target >= 200) & (best.target < 220)) >= 0.9


def test_the_hub_prior_favours_hubs_only_where_there_are_some():
    sources, sure = np.tile(np.arange(20), (200, 1)), np.full((200, 20), -8.0)
    even, uneven = sure.copy(), sure.copy()
    even[np.arange(200), np.arange(200) % 20] = uneven[np.arange(200), np.arange(200) % 2] = 8
    assert np.abs(hub_prior(sources, even, 20)).max() < 0.01
    assert hub_prior(sources, uneven, 20)[:2].min() > 2 > -1 > hub_prior(sources, uneven, 20)[2:].max()


@pytest.mark.parametrize(("n_series", "n_times"), [(1, 5), (2, 6), (4, 2), (4, 30), (5, 2), (9, 10)])
def test_folds_hide_only_the_ends_of_series(n_series, n_times):
    timeline = lay_out(series_design(n_series, n_times))
    for fold in range(2):
        hidden, tested = held_out_nodes(timeline, fold)
        assert set(tested) <= set(hidden) < set(timeline.arrivals)
        assert all(node + 1 in hidden or timeline.step[node] == 0 for node in hidden)


def test_no_step_joins_two_series_and_long_gaps_are_divided():
    design = replace(
        Design.independent(8),
        series=np.array([1, 0, 0, 1, 0, 1, 0, -1]),
        time=np.array([5, 40, 0, 15, 10, 25, 0, np.nan]),
    )
    timeline = lay_out(design)
    assert timeline.time.tolist() == [0, 10, 20, 30, 40, 5, 15, 25]
    assert timeline.step.tolist() == [1, 1, 1, 1, 0, 1, 1, 0]
    assert timeline.replicates.tolist() == [2, 1, 0, 0, 1, 1, 1, 1]
    assert timeline.sample_nodes.tolist() == [5, 4, 0, 6, 1, 7, 0, -1]


@pytest.mark.parametrize(
    ("problem", "words"),
    [
        (noise(5, 30), "at least 4 transitions.*none of the 30 samples has a time"),
        (series_noise(5, 1, 4), "at least 4 transitions.*has 3"),
    ],
)
def test_too_few_transitions_are_counted_in_the_message(problem, words):
    with pytest.raises(InputError, match=words):
        run_engine(ENGINE, problem)


@pytest.mark.parametrize("model", ["linear", "sigmoid"])
@pytest.mark.parametrize(("n_genes", "n_series", "n_times"), [(2, 1, 5), (3, 4, 2), (3, 6, 2)])
def test_the_smallest_designs_run_and_warn(model, n_genes, n_series, n_times):
    problem = series_noise(n_genes, n_series, n_times)
    problem.values[0, 2:] = np.nan
    result = run_engine(ENGINE, problem, model=model)
    assert np.isfinite(result.edges.score).all()
    assert np.isfinite(result.model["statespace.mean"]).all()
    assert not result.edges.selected.any()
    assert "statespace_few_transitions" in codes(problem)


def test_an_unfinished_fit_is_reported():
    result = run_engine(ENGINE, linear_course(8, 3, 10)[0], iterations=1, max_state=0, penalty=1)
    assert "statespace_not_converged" in {notice.code for notice in result.notices}
    assert (result.fitted["converged"], result.fitted["penalty"]) == (False, 1)


def test_a_replicated_course_reads_the_same_from_headers_and_from_a_shuffled_sheet():
    rng, times = np.random.default_rng(0), {"0": 0, "15min": 15, "30min": 30, "1h": 60, "2h": 120, "6h": 360}
    rows = [(genotype, time, replicate) for genotype in ("WT", "mut") for time in times for replicate in (1, 2, 3)]
    names = [f"{genotype}_{time}_rep{replicate}" for genotype, time, replicate in rows]
    means = np.repeat(np.exp(5 + 0.4 * rng.normal(size=(40, 12)).cumsum(axis=1)), 3, axis=1)
    counts = pd.DataFrame(rng.poisson(means), [f"g{gene}" for gene in range(40)], names).drop(columns="mut_1h_rep2")
    sheet = pd.DataFrame({"sample": names, "condition": [row[0] for row in rows]})
    sheet = sheet.assign(time=[f"{times[row[1]] / 60} h" for row in rows], replicate=rng.permutation(36))

    from_headers = regloom.infer(counts, "statespace")
    from_sheet = regloom.infer(counts.sample(frac=1, axis=1, random_state=0), "statespace", samples=sheet[::-1])
    pd.testing.assert_frame_equal(from_headers.edges, from_sheet.edges)
    assert (from_sheet.record.fitted["series"], from_sheet.record.fitted["transitions"]) == (2, 10)
    assert sorted(set(from_sheet.trajectories.time)) == list(times.values())


@pytest.mark.parametrize(("name", "least"), [("dream4-ts10", 0.6), ("dream4-ts100", 0.4)])
def test_accuracy_on_the_dream4_courses(shared, name, least):
    scores = []
    for folder in (shared / "data" / f"{name}-{index}" for index in (1, 2, 3)):
        result = regloom.infer(folder / "expression.tsv.gz", "statespace", samples=folder / "samples.tsv")
        known = set(pd.read_csv(folder / "gold.tsv", sep="\t")[["regulator", "target"]].itertuples(index=False))
        hits = np.array([pair in known for pair in zip(result.edges.regulator, result.edges.target, strict=True)])
        scores.append((hits.cumsum() / np.arange(1, len(hits) + 1))[hits].sum() / len(known))
    assert np.mean(scores) >= least
