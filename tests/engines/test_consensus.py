"""The default method: what it finds, what it refuses to find, and what it carries from its members."""

import runpy
from dataclasses import replace

import numpy as np
import pytest
from pydantic import ValidationError

import regloom
from regloom.core.context import Context
from regloom.core.errors import InputError
from regloom.core.problem import Design
from regloom.engines.consensus import ENGINE, ConsensusSettings, stability
from regloom.engines.consensus.ranking import Evidence, fisher_term
from regloom.engines.consensus.traits import Traits
from regloom.stats.permutation import means_by
from support.curved import planted_complexes
from support.problems import (
    make_problem,
    noise,
    planted,
    planted_series,
    recovery,
    replicate_design,
    replicated_noise,
    run_engine,
    series_design,
    series_noise,
)
from support.unrelated import count_frame, separate_components


def pairs(edges):
    return list(zip(edges.regulator.tolist(), edges.target.tolist(), strict=True))


def hidden_activities(scatter, n_genes=1200, n_regulators=40, n_samples=150):
    """Targets follow broad programmes and an activity, which their regulator's own level shows only in part."""
    rng = np.random.default_rng(0)
    activities, owners = rng.normal(size=(n_regulators, n_samples)), np.arange(n_genes) % n_regulators
    values = activities[owners] + scatter * rng.normal(size=(n_genes, n_samples))
    values[:n_regulators] += rng.normal(size=activities.shape)
    values += rng.normal(size=(n_genes, 3)) @ rng.normal(size=(3, n_samples))
    return make_problem(values, n_regulators), owners


def test_fishers_statistic_adds_the_logarithms_of_tail_shares():
    problem, keys = noise(3, 5), np.array([1, 2, 5])
    first, second = Evidence(keys, np.array([0.9, 0.2, 0.2])), Evidence(keys[1:], np.array([1.0, 7.0]))
    total = Evidence.total([fisher_term(problem, first, 1), fisher_term(problem, second, 1)])
    np.testing.assert_allclose(total.values, -2 * np.log([0.1, 0.3 * 0.2, 0.3 * 0.1]), rtol=1e-6)


@pytest.mark.parametrize("settings", [{}, {"recipe": "plain"}, {"engines": "ggm"}, {"engines": "MI, correlation"}])
def test_a_ten_gene_network_is_selected(settings):
    problem, truth = planted(10, 300, n_parents=1)
    precision, recall = recovery(run_engine(ENGINE, problem, **settings).edges, truth)
    assert precision >= 0.5 if "engines" in settings else precision >= 0.8
    assert recall == 1


def test_edges_have_a_sign_a_stability_and_each_members_rank():
    problem, truth = planted(40, 300, regulators=8)
    edges = run_engine(ENGINE, problem).edges.best(10)
    assert set(edges.extra) == {"stability", "rank_pmi", "rank_ggm", "rank_boost"}
    assert [truth.get(pair, truth.get(pair[::-1])) for pair in pairs(edges)] == edges.sign.tolist()
    assert (edges.extra["stability"] == 1).all()
    assert np.median(edges.extra["rank_boost"]) < 15


@pytest.mark.parametrize("seed", range(2))
def test_unrelated_genes_give_no_edge(seed):
    for problem in noise(80, 8, 20, seed), noise(80, 100, 20, seed), replicated_noise(80, 20, 3, 20, seed):
        assert not run_engine(ENGINE, problem).edges.selected.any()
    assert not run_engine(ENGINE, series_noise(80, 8, 10, 20, seed), engines="pmi,ggm,boost").edges.selected.any()
    assert regloom.infer(count_frame(100, 24, seed), threads=1).selected.empty


def test_removing_batches_makes_no_edge():
    batches, values = np.arange(24) // 3, noise(300, 24).values
    values -= means_by(values, batches)[:, batches]
    problem = make_problem(values, design=replace(Design.independent(24), removed_batch=batches))
    assert not run_engine(ENGINE, problem).edges.selected.any()


def test_selected_edges_stay_within_separate_networks():
    problem, part = separate_components(4, 20, 150)
    edges = run_engine(ENGINE, problem).edges
    chosen = edges.take(edges.selected)
    assert len(chosen) > 80
    assert np.mean(part[chosen.regulator] != part[chosen.target]) <= 0.02


def test_three_resamples_leave_out_each_replicate_group_once():
    design = replicate_design(10, 3)
    kept = np.array([np.isin(np.arange(30), stability.draw(design, index, Context())) for index in range(3)])
    assert (kept.sum(axis=0) == 2).all()
    assert (np.ptp(kept.reshape(3, 10, 3).astype(int), axis=2) == 0).all()


def test_the_traits_tell_direct_hidden_and_noisy_data_apart():
    direct, hidden = Traits.of(planted(1200, 150, regulators=40)[0]), Traits.of(hidden_activities(0.3)[0])
    assert direct.directness > 0.9
    assert direct.clarity == 1
    assert hidden.directness < 0.1
    assert hidden.noisiness == hidden.clarity == 0
    assert Traits.of(hidden_activities(3)[0]).noisiness > 0.9


def test_regulons_are_found_beneath_broad_programmes():
    problem, owners = hidden_activities(0.7)
    best = run_engine(ENGINE, problem).edges.best(1000)
    assert np.mean(owners[best.target] == best.regulator) > 0.95


def test_a_knockout_reveals_targets_that_correlation_cannot():
    values = np.random.default_rng(0).normal(size=(60, 200))
    values[20:23, :3] -= 5
    design = replace(replicate_design(1, 200), group=np.arange(200), deleted=np.array([[0, 4], [1, 4], [2, 4]]))
    edges = run_engine(ENGINE, make_problem(values, 10, design)).edges
    assert set(pairs(edges.take(edges.extra["rank_perturbation"] <= 3))) == {(4, 20), (4, 21), (4, 22)}
    assert {(4, 20), (4, 21), (4, 22)} <= set(pairs(edges.best(40)))


@pytest.mark.parametrize("effect", [-2, 0])
def test_replicated_knockouts_are_selected_though_their_own_level_stays(effect):
    rng, design = np.random.default_rng(0), replicate_design(7, 3)
    values = rng.normal(8, rng.uniform(0.15, 0.35, (300, 1)), (300, 21))
    truth = {(regulator, 30 + 10 * regulator + target): 1 for regulator in range(6) for target in range(10)}
    for regulator, target in truth:
        values[target, design.condition == regulator] += effect
    design = replace(design, deleted=np.column_stack([np.arange(18), design.condition[:18]]))
    edges = run_engine(ENGINE, make_problem(values, 20, design)).edges
    if effect:
        assert min(recovery(edges, truth)) > 0.8
        assert (edges.sign[edges.selected] == 1).mean() > 0.9
    else:
        assert not edges.selected.any()


def test_interactions_bring_complexes():
    problem, truth = planted_complexes()
    result = run_engine(ENGINE, problem)
    found = {tuple(sorted(map(problem.genes.index, group.members))) for group in result.complexes}
    assert len(found & truth.keys()) >= 2
    assert {"rank_bayes", "complex", "needs_ppi"} <= result.edges.extra.keys() & result.columns.keys()
    through = result.edges.take(result.edges.extra["complex"] >= 0)
    assert through.selected.any()
    for (regulator, _), group in zip(pairs(through), through.extra["complex"], strict=True):
        assert problem.genes[regulator] in result.complexes[group].members


def test_a_time_course_brings_the_state_space_model():
    problem, truth = planted_series()
    result = run_engine(ENGINE, problem)
    assert any(name.startswith("statespace.") for name in result.model)
    assert np.mean([pair in truth for pair in pairs(result.edges.best(len(truth)))]) > 0.9
    assert min(recovery(result.edges, truth)) > 0.8
    np.testing.assert_array_equal(run_engine(ENGINE, problem, Context(max_edges=5)).edges.score, result.edges.score)


def test_a_slowly_sampled_course_is_read_as_steady_states():
    problem, truth = planted(30, 120, regulators=5, n_parents=1)
    edges = run_engine(ENGINE, replace(problem, design=series_design(20, 6))).edges
    assert min(recovery(edges, truth)) > 0.8


def test_a_member_that_does_not_suit_is_left_out_unless_it_was_asked_for():
    problem = series_noise(10, 2, 2)
    assert "member_left_out" in [notice.code for notice in ENGINE.plan(problem, ConsensusSettings()).notices]
    with pytest.raises(InputError, match="transitions"):
        ENGINE.plan(problem, ConsensusSettings(engines="ggm,statespace"))
    with pytest.raises(ValidationError, match="'genie3' is no method"):
        ConsensusSettings(engines="ggm,genie3")


@pytest.mark.parametrize(("name", "floor"), [("dream5-3", 0.18), ("bsubtilis", 0.2), ("dream5-1", 0.39)])
def test_accuracy_on_public_data(shared, name, floor):
    folder = shared / "data" / name
    inference = regloom.infer(folder / "expression.tsv.gz", regulators=folder / "regulators.txt", threads=1)
    aupr, chance = runpy.run_path(shared / "score.py")["aupr"](inference.edges, folder)
    assert aupr >= floor
    selected = inference.evaluate(folder / "gold.tsv").selected
    assert selected.pairs > 300
    assert selected.precision > 10 * chance
