"""The default method: what it finds, what it refuses to find, and what it carries from its members."""

import runpy
import tracemalloc
from dataclasses import replace

import numpy as np
import pytest
from pydantic import ValidationError

import regloom
from regloom.core.context import Context
from regloom.core.errors import InputError
from regloom.core.problem import Design, Factor, standardise
from regloom.engines.consensus import run as consensus_run
from regloom.engines.consensus import whitening as consensus_whitening
from regloom.engines.consensus.ranking import Neighbours, fisher_table, pair_table
from regloom.engines.consensus.recipe import ADAPTIVE, DataProperties
from regloom.engines.consensus.selection import stability
from regloom.engines.consensus.whitening import Whitened, Whitening
from regloom.engines.registry import ENGINES
from regloom.stats.permutation import means_by
from support.curved import planted_complexes
from support.problems import (
    edge,
    make_problem,
    noise,
    planted,
    planted_series,
    recovery,
    replicate_design,
    replicated_noise,
    run_engine,
    selected_pairs,
    series_design,
    series_noise,
)
from support.unrelated import count_frame, separate_components

ENGINE = ENGINES["consensus"]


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
    problem, places = noise(3, 5), np.array([[1], [0], [1]])
    first, second = (pair_table(places, np.array(scores), 3) for scores in ([[0.9], [0.2], [0.2]], [[0], [1.0], [7.0]]))
    total = fisher_table(problem, first, 1) + fisher_table(problem, second, 1)
    np.testing.assert_allclose(total.data, -2 * np.log([1 / 7, 3 / 7 * 2 / 7, 3 / 7 * 1 / 7]), rtol=1e-6)


@pytest.mark.parametrize(
    "settings", [{}, {"recipe": "plain"}, {"shuffles": 20}, {"engines": "ggm,pmi"}, {"engines": "MI, correlation"}]
)
def test_a_ten_gene_network_is_selected(settings):
    networks = (planted(10, 300, n_parents=1, seed=seed) for seed in range(4))
    found = [recovery(run_engine(ENGINE, problem, **settings).edges, truth) for problem, truth in networks]
    precision, recall = np.mean(found, axis=0)
    assert precision >= 0.8
    assert recall == 1


def test_edges_have_a_sign_a_stability_and_each_members_rank():
    problem, truth = planted(40, 300, regulators=8)
    edges = run_engine(ENGINE, problem).edges.best(10)
    assert set(edges.extra) == {"stability", "indirect", "rank_ggm", "rank_boost"}
    assert [truth.get(pair, truth.get(pair[::-1])) for pair in pairs(edges)] == edges.sign.tolist()
    assert (edges.extra["stability"] == 1).all()
    assert np.median(edges.extra["rank_boost"]) < 15


@pytest.mark.parametrize("seed", range(2))
def test_unrelated_genes_give_no_edge(seed):
    for problem in noise(80, 8, 20, seed), noise(80, 100, 20, seed), replicated_noise(80, 20, 3, 20, seed):
        assert not run_engine(ENGINE, problem).edges.selected.any()
    assert not run_engine(ENGINE, series_noise(80, 8, 10, 20, seed), engines="ggm,boost").edges.selected.any()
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
    assert np.mean(part[chosen.regulator] != part[chosen.target]) <= 0.05


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("regulators", [20, None])
def test_a_lone_strong_edge_in_24_samples_is_selected_and_comes_first(regulators, seed):
    values = noise(200, 24, seed=seed).values
    basis = np.linalg.qr(np.column_stack([np.ones(24), values[3], values[150]]))[0]
    values[150] = 0.9 * basis[:, 1] + np.sqrt(1 - 0.9**2) * basis[:, 2]
    best = run_engine(ENGINE, make_problem(values, regulators)).edges.best(1)
    assert best.selected[0]
    assert set(pairs(best)[0]) == {3, 150}


@pytest.mark.parametrize("seed", range(4))
def test_edges_within_conditions_come_before_those_between_them(seed):
    rng, condition = np.random.default_rng(seed), np.arange(120) % 2
    values = rng.normal(size=(300, 120))
    values[100:110] = 0.9 * values[:10] + np.sqrt(1 - 0.9**2) * values[100:110]
    values += 1.5 * rng.normal(size=(300, 1)) * condition
    design = replace(Design.independent(120), factors=(Factor("condition", condition),))
    edges = run_engine(ENGINE, make_problem(values, 30, design)).edges
    best = edges.best(10)
    assert set(pairs(best)) == {(gene, gene + 100) for gene in range(10)}
    assert best.selected.all()
    assert (best.sign == 1).all()
    assert edges.extra["between_groups"].sum() > 100


def test_the_seed_and_the_names_hardly_change_what_is_selected():
    problem, order = hidden_activities(0.7, 600, 40, 100)[0], np.random.default_rng(0).permutation(600)
    renamed = make_problem(problem.values[order], np.flatnonzero(order < 40))
    first = selected_pairs(run_engine(ENGINE, problem).edges)
    second = {frozenset(order[list(pair)]) for pair in selected_pairs(run_engine(ENGINE, renamed, Context(1)).edges)}
    assert len(first) > 200
    assert len(first & second) / len(first | second) > 0.8
    assert DataProperties.of(problem, ADAPTIVE, Context()) == DataProperties.of(renamed, ADAPTIVE, Context(1))


def test_a_link_through_a_better_regulator_is_dependent_but_indirect():
    values = noise(40, 200).values
    values[1] += values[0]
    values[20] += values[1]
    edges = run_engine(ENGINE, make_problem(values, 10)).edges
    assert selected_pairs(edges) == {frozenset((0, 1)), frozenset((1, 20))}
    assert edge(edges, 0, 20).q_value < 0.05
    assert edge(edges, 0, 20).indirect


def test_a_clear_stable_edge_that_is_not_selected_is_marked_indirect():
    rng = np.random.default_rng(0)
    values = rng.normal(size=(200, 150)) + rng.normal(size=(200, 3)) @ rng.normal(size=(3, 150))
    values[20:] += rng.random((180, 1)) * values[rng.integers(20, size=180)]
    edges = run_engine(ENGINE, make_problem(values, 20)).edges
    clear = (edges.p_value < 1e-5) & (edges.extra["stability"] >= 0.7) & ~np.isin(edges.target, edges.regulator)
    assert (clear & ~edges.selected).any()
    np.testing.assert_array_equal(edges.extra["indirect"][clear], ~edges.selected[clear])


def test_a_u_shaped_link_is_selected():
    values = noise(60, 150).values
    values[30] = 0.5 * values[30] + np.square(values[3])
    assert selected_pairs(run_engine(ENGINE, make_problem(values, 10)).edges) == {frozenset((3, 30))}


def test_an_edge_that_rests_on_one_sample_is_not_stable():
    problem = noise(4, 60)
    problem.values[:2, 0] = 30
    problem.values[3] += 2 * problem.values[2]
    shares = stability(problem, problem.values, np.array([0, 2]), np.array([1, 3]), 9, Context())
    assert shares.tolist() == [0.667, 1]


def test_directness_tells_direct_from_hidden_regulation():
    direct, hidden = planted(1200, 150, regulators=40)[0], hidden_activities(0.3)[0]
    assert DataProperties.of(direct, ADAPTIVE, Context()).directness > 0.9
    assert DataProperties.of(hidden, ADAPTIVE, Context()).directness < 0.1


def test_only_noisy_regulators_in_many_samples_change_the_recipe():
    clean = hidden_activities(0.7, 600, 40, 400)[0]
    values = clean.standardised + 1.5 * np.random.default_rng(1).normal(size=clean.values.shape)
    noisy, few = make_problem(values, 40), make_problem(values[:, :12], 40)
    levels = [DataProperties.of(problem, ADAPTIVE, Context()).noise for problem in (clean, few, noisy)]
    assert levels[:2] == [0, 0]
    assert levels[2] > 0.8
    assert run_engine(ENGINE, noisy).fitted["recipe"]["shrinkage"] > 0.85


def test_neighbours_in_many_samples_are_weighed_by_all_of_them():
    profiles = hidden_activities(0.7, 120, 10, 9000)[0].standardised
    squares = np.square(profiles @ profiles.T / 9000) - np.eye(120)
    expected = -np.sort(-squares, axis=1)[:, :8] - np.log(120) / 9000
    found = Neighbours.of(profiles, 8, Context())
    np.testing.assert_allclose(found.weights, expected, atol=1e-4)


@pytest.mark.parametrize(("n_samples", "rectified"), [(12, False), (200, False), (200, True)])
def test_whitening_shrinks_the_components_of_the_equalised_genes(n_samples, rectified):
    values = hidden_activities(0.7, 600, 10, n_samples)[0].values * 3 + 7
    values[5, :3] = np.nan
    whitening = Whitening.fit(make_problem(values, 10), ADAPTIVE, 0, Context(), rectified=rectified)
    whitened = Whitened(values, whitening)[:]
    kept = np.maximum(values, np.nanmean(values, axis=1, keepdims=True)) if rectified else values

    equalised = standardise(standardise(kept) / whitening.spread).astype(np.float64)
    left, sizes, right = np.linalg.svd(equalised, full_matrices=False)
    strength = ADAPTIVE.whitening / (1 + ADAPTIVE.whitening * ADAPTIVE.smallest_programme / 600)
    expected = standardise(left * (sizes / np.sqrt(1 + strength * sizes**2 / equalised.size)) @ right)
    np.testing.assert_allclose(whitened, standardise(whitened), atol=1e-4)
    assert np.mean(whitened * expected, axis=1).min() > 0.999
    np.testing.assert_allclose(Whitened(values, whitening)[np.array([5, 2]), 1:9:2], whitened[[5, 2], 1:9:2], atol=1e-5)


def test_a_matrix_that_is_too_large_to_hold_gives_the_same_edges(monkeypatch):
    problem = hidden_activities(0.7, 600, 40, 100)[0]
    held = run_engine(ENGINE, problem).edges
    monkeypatch.setattr(consensus_whitening, "MOST_HELD", 0)
    streamed = run_engine(ENGINE, problem).edges
    first, second = ({*zip(e.regulator[e.selected], e.target[e.selected], strict=True)} for e in (held, streamed))
    assert len(first) > 100
    assert len(first ^ second) <= len(first) / 100


def test_many_samples_need_no_second_copy_of_the_matrix(monkeypatch):
    monkeypatch.setattr(consensus_whitening, "MOST_HELD", 0)
    problem = hidden_activities(0.7, 2500, 5, 8200)[0]
    run_engine(ENGINE, hidden_activities(0.7, 100, 5, 50)[0])  # Loading the kernels is not counted.
    tracemalloc.start()
    try:
        run_engine(ENGINE, problem)
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert peak < 0.9 * problem.values.nbytes


def test_a_gene_that_hardly_varies_leaves_the_others_as_they_were():
    values = hidden_activities(0.7, 120, 10, 60)[0].values.copy()
    usual = run_engine(ENGINE, make_problem(values, 10)).edges.selected.sum()
    values[-1] = np.append(1e-38, np.zeros(59))
    assert run_engine(ENGINE, make_problem(values, 10)).edges.selected.sum() > 0.8 * usual > 10


def test_regulons_are_found_beneath_broad_programmes():
    problem, owners = hidden_activities(0.7)
    edges = run_engine(ENGINE, problem).edges
    best = edges.best(len(edges)).take(slice(1000))
    assert np.mean(owners[best.target] == best.regulator) > 0.95


def test_a_knockout_reveals_targets_that_correlation_cannot():
    values = np.random.default_rng(0).normal(size=(60, 200))
    values[20:23, :3] -= 5
    design = replace(replicate_design(1, 200), group=np.arange(200), deleted=np.array([[0, 4], [1, 4], [2, 4]]))
    edges = run_engine(ENGINE, make_problem(values, 10, design)).edges
    assert set(pairs(edges.take(edges.extra["rank_perturbation"] <= 3))) == {(4, 20), (4, 21), (4, 22)}
    assert {(4, 20), (4, 21), (4, 22)} <= set(pairs(edges.best(40)))


def knockouts(effect, own_effect=0):
    """Six regulators, each deleted in triplicate and with ten targets, and three controls."""
    rng, design = np.random.default_rng(0), replicate_design(7, 3)
    values = rng.normal(8, rng.uniform(0.15, 0.35, (300, 1)), (300, 21))
    truth = {(regulator, 30 + 10 * regulator + target): 1 for regulator in range(6) for target in range(10)}
    for regulator, target in truth:
        values[target, design.condition == regulator] += effect
    values[2, design.condition == 2] += own_effect
    design = replace(design, deleted=np.column_stack([np.arange(18), design.condition[:18]]))
    return make_problem(values, 20, design, samples=tuple(f"S{sample}" for sample in range(21))), truth


def test_replicated_knockouts_give_edges_with_their_effect_though_the_regulators_level_stays():
    problem, truth = knockouts(-2)
    edges = run_engine(ENGINE, problem).edges
    assert min(recovery(edges, truth)) > 0.8
    true = edges.take(edges.selected & np.array([pair in truth for pair in pairs(edges)]))
    assert (true.extra["by_perturbation"] & true.directed & (true.sign == 1)).all()
    assert np.median(true.extra["perturbation_effect"]) == pytest.approx(-2, abs=0.2)
    assert np.isnan(edges.extra["perturbation_effect"][edges.regulator > 5]).all()
    assert not run_engine(ENGINE, knockouts(0)[0]).edges.selected.any()


def test_a_deleted_gene_that_rises_is_refused_unless_the_user_insists():
    problem = knockouts(-2, own_effect=3)[0]
    with pytest.raises(InputError, match=r"'G00002' is higher where it is marked as deleted \('S6', 'S7', 'S8'\)"):
        ENGINE.plan(problem, ENGINE.settings())
    notices = ENGINE.plan(problem, ENGINE.settings(trust_perturbations=True)).notices
    assert "perturbation_contrary" in [notice.code for notice in notices]
    fallen = ENGINE.plan(knockouts(-2, own_effect=-3)[0], ENGINE.settings()).notices
    assert "perturbation_contrary" not in [notice.code for notice in fallen]


def test_the_paragraph_and_the_citations_say_what_ran():
    problem = hidden_activities(0.7, 200, 10, 40)[0]
    words = {}
    for name, settings in {"default": {}, "plain": {"recipe": "plain", "engines": "ggm"}}.items():
        chosen, fitted = ENGINE.settings(**settings), run_engine(ENGINE, problem, **settings).fitted
        words[name] = " ".join([ENGINE.describe(chosen, fitted), *ENGINE.cited(chosen, fitted)])
    for phrase in "activities", "rectified", "principal components", "GRNBoost2":
        assert phrase in words["default"]
        assert phrase not in words["plain"]
    for phrase in "graphical lasso", "shuffled", "state-space", "perturbation":
        assert phrase not in words["default"]


def test_interactions_bring_complexes():
    problem, truth = planted_complexes()
    result = run_engine(ENGINE, problem)
    found = {tuple(sorted(map(problem.genes.index, group.members))) for group in result.complexes}
    assert len(found & truth.keys()) >= 2
    assert {"rank_bayes", "complex", "needs_ppi"} <= result.edges.extra.keys() & result.columns.keys()
    through = result.edges.take(result.edges.extra["complex"] >= 0)
    assert through.selected.any()
    listed = set(pairs(result.edges.best(3 * problem.n_genes)))
    for group in result.complexes:
        assert {
            (problem.genes.index(one), problem.genes.index(other)) for one in group.members for other in group.targets
        } <= listed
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
    assert "member_left_out" in [notice.code for notice in ENGINE.plan(problem, ENGINE.settings()).notices]
    with pytest.raises(InputError, match="transitions"):
        ENGINE.plan(problem, ENGINE.settings(engines="ggm,statespace"))
    with pytest.raises(ValidationError, match="'genie3' is no method"):
        ENGINE.settings(engines="ggm,genie3")


@pytest.mark.parametrize(("name", "floor"), [("dream5-3", 0.181), ("bsubtilis", 0.211), ("dream5-1", 0.386)])
def test_accuracy_on_public_data(shared, name, floor):
    folder = shared / "data" / name
    inference = regloom.infer(folder / "expression.tsv.gz", regulators=folder / "regulators.txt", threads=1)
    aupr, chance = runpy.run_path(shared / "score.py")["aupr"](inference.edges, folder)
    assert aupr >= floor
    selected = inference.evaluate(folder / "gold.tsv").selected
    assert selected.pairs > 300
    assert selected.precision > 10 * chance


def test_sharing_the_boosting_among_tasks_changes_no_score(monkeypatch):
    problem = make_problem(noise(600, 20).values, regulators=np.arange(10))
    whole = run_engine(ENGINE, problem).edges
    monkeypatch.setattr(consensus_run, "_BLOCKS_IN_A_TASK", 1)
    assert sum(task.name.startswith("boost") for task in ENGINE.plan(problem, ENGINE.settings()).tasks) == 3
    shared = run_engine(ENGINE, problem).edges
    assert (pairs(shared), shared.score.tolist()) == (pairs(whole), whole.score.tolist())
