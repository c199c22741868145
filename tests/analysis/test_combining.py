from dataclasses import replace
from itertools import permutations

import numpy as np
import pytest
from scipy.special import ndtr

from regloom.analysis.combining import CombiningSettings, NamedNetwork, combine, combining_paragraph
from regloom.analysis.importing import imported
from regloom.core.errors import InputError
from regloom.core.network import rows_kept
from regloom.io.reading import read_edges
from regloom.io.tables import EdgeList
from regloom.stats.combining import fisher_p_values
from support.networks import network_of, written


def combined(*networks, **settings):
    sources = [NamedNetwork(f"n{number}.tsv", network) for number, network in enumerate(networks)]
    return combine(sources, CombiningSettings(**settings))


def listed(network):
    table = network.to_frame()
    return " ".join(table.regulator + np.where(table.directed, ">", "-") + table.target)


def test_golden_values():
    edges = combined(*(network_of(written("ab"), p_value=p) for p in (0.01, 0.04, 0.3)), independent=True).edges
    assert (edges.score[0], edges.p_value[0]) == pytest.approx((18.0560376304, 0.0060936697), abs=1e-10)
    assert fisher_p_values(edges.score, 3, covariance=3 * 2) == pytest.approx(0.0289206713, abs=1e-10)


def test_a_network_combined_with_its_copy_gains_no_evidence():
    network = network_of(written("ab ac bc"), p_value=[0.001, 0.01, 0.5])
    assert combined(network, network).edges.p_value == pytest.approx([0.001, 0.01, 0.5])


@pytest.mark.parametrize("correlation", [0, 0.5, 0.9])
def test_browns_correction_holds_the_error_rate(correlation):
    rng, pairs = np.random.default_rng(0), list(permutations(map(str, range(100)), 2))
    z = np.sqrt(correlation) * rng.normal(size=len(pairs)) + np.sqrt(1 - correlation) * rng.normal(size=(3, len(pairs)))
    networks = [network_of(pairs, score=np.abs(row), p_value=2 * ndtr(-np.abs(row))) for row in z]
    assert np.mean(combined(*networks).edges.p_value < 0.05) == pytest.approx(0.05, abs=0.01)


def test_without_p_values_ranks_are_averaged():
    first = network_of(written("ab ac ad"), p_value=0.01, selected=[True, True, False])
    second = network_of(written("ac ae ab"), selected=[True, True, False], sign=[1, -1, -1])
    result = combined(first, second)
    assert listed(result) == listed(combined(second, first)) == "a>c a>b a>e a>d"
    assert np.isnan(result.edges.p_value).all()
    assert (result.edges.selected.tolist(), result.edges.sign.tolist()) == ([True, False, False, False], [1, 0, -1, 1])
    np.testing.assert_array_equal(result.edges.extra["rank_n1"], [1, 3, 2, np.nan])
    assert "mean rank" in combining_paragraph(result.record)
    with pytest.raises(InputError, match="no p-values in n1"):
        combined(first, second, by="p_values")


def test_an_undirected_edge_backs_either_direction():
    result = combined(network_of(written("ab dc"), directed=False), network_of(written("ba")))
    assert listed(result) == "b>a a>b c-d"


def test_networks_are_joined_by_symbol_when_their_ids_differ():
    ours = network_of([("b1", "b2")], symbols=["lexA", "recA"])
    assert listed(combined(ours, network_of([("lexA", "recA")]))) == "b1>b2"
    with pytest.raises(InputError, match="No gene of n1"):
        combined(ours, network_of([("TP53", "BAX")]))


def test_an_uploaded_table_is_sorted_and_loses_its_repeats():
    columns = {"score": np.array([1.0, 5, 3, 4, 2]), "directed": np.array([1.0, 1, 0, 0, 1]), "ppi": np.ones(5)}
    network = imported(EdgeList(tuple("aabca"), tuple("bacbb"), columns))
    assert (listed(network), network.edges.score.tolist()) == ("c-b a>b", [4, 2])
    assert network.edges.extra["ppi"].dtype == bool
    assert "3 rows" in network.record.notices[0].message
    assert network.record.verdict.level == combined(network, network).record.verdict.level == "unrated"


def test_an_extrapolated_p_value_counts_as_the_least_exact_one():
    plain = network_of(written("ab ac ad"), p_value=[1e-90, 0.01, 0.5])
    marked = replace(plain, edges=replace(plain.edges, extra={"extrapolated": np.array([True, False, False])}))
    result = combined(marked, network_of(written("ab"), p_value=0.1), independent=True)
    assert result.edges.score[0] == pytest.approx(-2 * np.log(0.01 * 0.1))
    assert "extrapolated" in combining_paragraph(result.record)


@pytest.mark.parametrize(
    ("given", "n_clear", "level"), [("strong", 1, "weak"), ("weak", 200, "weak"), ("strong", 200, "strong")]
)
def test_a_combination_is_no_better_than_its_sources_or_its_selected_edges(given, n_clear, level):
    pairs = [(f"r{gene % 20}", f"t{gene}") for gene in range(200)]
    network = network_of(pairs, p_value=np.where(np.arange(200) < n_clear, 1e-12, 0.9))
    verdict = network.record.verdict.model_copy(update={"level": given})
    network = replace(network, record=network.record.model_copy(update={"method": "ggm", "verdict": verdict}))
    assert combined(network, network).record.verdict.level == level


def test_a_cut_keeps_the_selected_edges_however_low_they_rank():
    pairs = written("ab ac ad bc bd cd")
    ours, theirs = network_of(pairs, selected=[False] * 4 + [True] * 2), network_of(pairs, selected=False)
    assert listed(combined(ours, theirs, max_edges=3)) == "a>b b>d c>d"
    assert listed(combined(ours, theirs, max_edges=1)) == "b>d c>d"
    assert len(rows_kept(np.arange(150_000) > 9, 100_000)) == 149_990


def test_a_table_of_activities_is_refused_as_what_it_is():
    with pytest.raises(InputError, match="table of activities"):
        read_edges(b"contrast\tregulator\tscore\tselected\ttargets\nKO vs WT\tMYC\t3.5\tTrue\t40\n")
