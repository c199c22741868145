from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from regloom.analysis.comparison import ComparisonQuery, compare
from regloom.analysis.differential import DifferentialRequest, differential
from regloom.analysis.importing import imported
from regloom.analysis.indexed import IndexedNetwork
from regloom.core.errors import InputError
from regloom.core.problem import Factor
from regloom.io.tables import EdgeList
from support.networks import indexed_of, random_pairs, written
from support.problems import make_problem, noise, planted, replicated_noise, series_design, series_noise

CONDITIONS = DifferentialRequest(kind="differential", first="wild", second="mutant")
RUNS = DifferentialRequest(kind="differential", other="other")


def strongest(problem, count=100, **study):
    """The network of a problem's best correlated pairs."""
    correlation = np.triu(np.abs(problem.standardised @ problem.standardised.T), 1)
    ends = zip(*np.unravel_index(np.argsort(-correlation, axis=None)[:count], correlation.shape), strict=True)
    return indexed_of([(problem.genes[a], problem.genes[b]) for a, b in ends], problem, study, directed=False)


def in_conditions(problem, is_mutant):
    return strongest(problem, annotations={"condition": tuple(np.where(is_mutant, "mutant", "wild").tolist())})


def test_shared_and_specific_edges():
    first = indexed_of(written("ab cb ad ef fa"), directed=[True, False, True, False, True], selected=np.arange(5) < 4)
    second = indexed_of(written("ab bc da fa ax"), sign=[-1, 1, 1, 1, 1])
    result = compare(first, second, ComparisonQuery(other="", selected=True))
    assert [(edge.regulator + edge.target, edge.presence) for edge in result.edges] == [
        *[("ab", "shared"), ("bc", "shared"), ("ad", "first"), ("ef", "first")],
        *[("da", "second"), ("fa", "second"), ("ax", "second")],
    ]
    assert (result.jaccard, result.opposite_sign, result.edges[5].first_rank) == (2 / 7, 1, 5)
    around_e = compare(first, second, ComparisonQuery(other="", genes=["e"]))
    assert (around_e.shared, around_e.only_first, around_e.only_second) == (0, 1, 0)


def test_a_table_of_scores_alone_is_compared_whole():
    run = indexed_of(written("ab ac ad"), selected=[True, True, False], q_value=0.01, ppi=True)
    columns = {"score": np.array([3.0, 2, 1]), "directed": np.ones(3)}
    table = IndexedNetwork(imported(EdgeList(tuple("aab"), tuple("bcd"), columns)))
    query = ComparisonQuery(other="", selected=True, max_q=0.05, flags=["ppi"])
    result, reverse = compare(run, table, query), compare(table, run, query)
    assert (result.shared, result.only_first, result.only_second) == (2, 0, 1)
    assert (reverse.shared, reverse.only_first, reverse.only_second) == (2, 1, 0)
    assert "second network has no cut-off or q-values or `ppi`" in result.notices[0].message


@given(st.integers(0, 1000))
def test_each_edge_counts_once_whether_or_not_it_is_directed(seed):
    def network(seed):
        pairs = random_pairs(seed, 6, 14)
        directed = [pair[::-1] in pairs or (seed + place) % 2 == 0 for place, pair in enumerate(pairs)]
        return indexed_of(pairs, directed=directed)

    result = compare(network(seed), network(seed + 1), ComparisonQuery(other=""))
    assert result.shared + result.only_first == result.shared + result.only_second == 14
    assert compare(network(seed), network(seed), ComparisonQuery(other="")).shared == 14


@pytest.mark.parametrize("n_samples", [12, 40, 200])
@pytest.mark.parametrize("skewed", [False, True])
def test_random_halves_of_one_condition_do_not_differ(n_samples, skewed):
    rng, alarms = np.random.default_rng(0), 0
    for seed in range(40):
        values = planted(n_samples=n_samples, seed=seed)[0].values
        problem = make_problem(np.exp(values * rng.uniform(0.3, 2, n_samples)) if skewed else values)
        alarms += differential(in_conditions(problem, rng.permutation(n_samples) % 2), CONDITIONS).differing > 0
    assert alarms <= 2


@pytest.mark.parametrize(
    "draw",
    [
        lambda seed: noise(60, 12, seed=seed),
        lambda seed: replicated_noise(60, 8, 4, seed=seed),
        lambda seed: series_noise(60, 1, 40, seed=seed),
    ],
)
def test_edges_that_one_run_found_by_luck_do_not_differ(draw):
    results = [differential(strongest(draw(seed)), RUNS, strongest(draw(seed + 100))) for seed in range(20)]
    assert sum(result.differing > 0 for result in results) <= 1


@pytest.mark.parametrize("n_groups", [6, 30])
def test_one_network_in_other_batches_or_donors_does_not_differ(n_groups):
    groups, alarms = np.arange(120) // (120 // n_groups), 0
    for seed in range(20):
        problem = planted(n_samples=120, seed=seed)[0]
        values = problem.values + np.random.default_rng(seed).normal(size=(40, n_groups))[:, groups]
        problem = make_problem(values, design=replace(problem.design, factors=(Factor("batch", groups),)))
        alarms += differential(in_conditions(problem, groups < n_groups / 2), CONDITIONS).differing > 0
    assert alarms <= 1


def test_a_lost_edge_is_found_and_a_shift_in_level_is_not():
    rng = np.random.default_rng(0)
    values, mutant = rng.normal(size=(20, 160)), np.arange(160) >= 80
    values[1] += 2 * values[0] * ~mutant
    values[3] += 2 * values[2]
    values[2:6] += 5 * mutant
    values[2, rng.choice(80, 40)] = np.nan
    result = differential(in_conditions(make_problem(values), mutant), CONDITIONS)
    assert [(edge.regulator, edge.target) for edge in result.edges if edge.differs] == [("G00000", "G00001")]
    assert result.edges[0].first_correlation > 0.8 > 0.3 > abs(result.edges[0].second_correlation)


def test_two_genotypes_on_one_replicated_time_course():
    rng, states = np.random.default_rng(0), series_design(2, 6)
    curves = np.tile(rng.normal(size=(12, 6)), 2)
    curves[1] = curves[0] * np.repeat([1, -1], 6)
    design = replace(
        series_design(1, 36), series=states.series.repeat(3), time=states.time.repeat(3), group=np.arange(36) // 3
    )
    problem = make_problem(
        curves.repeat(3, axis=1) + 0.2 * rng.normal(size=(12, 36)), design=replace(design, series_names=())
    )
    network = strongest(problem, 66, annotations={"condition": ("wild",) * 18 + ("mutant",) * 18})
    differing = [(edge.regulator, edge.target) for edge in differential(network, CONDITIONS).edges if edge.differs]
    assert differing[0] == ("G00000", "G00001")
    assert all("G00001" in pair for pair in differing)


def test_what_cannot_be_tested_is_refused():
    with pytest.raises(InputError, match="one has 3"):
        differential(in_conditions(noise(20, 20), np.arange(20) < 3), CONDITIONS)
    with pytest.raises(InputError, match="values of condition: wild"):
        differential(in_conditions(noise(20, 20), np.zeros(20)), CONDITIONS)
    with pytest.raises(InputError, match="no expression data"):
        differential(strongest(noise(20, 20)), RUNS, indexed_of(written("ab")))
