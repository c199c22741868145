from collections import Counter
from itertools import combinations, permutations

import networkx as nx
import numpy as np
import pytest

from regloom.analysis import structure
from regloom.analysis.filtering import EdgeFilter
from regloom.analysis.motifs import MotifsRequest, motifs
from regloom.analysis.regulators import ClosenessRequest, closeness, degree_distribution
from regloom.analysis.structure import CentralityRequest, ModulesRequest, centrality, modules
from regloom.core.errors import InputError
from regloom.server.explorer.listing import PageQuery, regulator_page
from support.networks import indexed_of, random_pairs, written

PAIRS = [*random_pairs(1, 60, 200), ("x", "y")]
CENTRALITY = CentralityRequest(kind="centrality")


def test_graph_statistics_match_networkx():
    network = indexed_of([*PAIRS, ("y", "unselected")], selected=[True] * len(PAIRS) + [False])
    result, directed, graph = centrality(network, CENTRALITY), nx.DiGraph(PAIRS), nx.Graph(PAIRS)
    assert {gene.id: gene.betweenness for gene in result.genes} == pytest.approx(nx.betweenness_centrality(graph))
    assert {gene.id: gene.clustering for gene in result.genes} == pytest.approx(nx.clustering(graph))
    assert {gene.id: gene.out_degree for gene in result.genes} == dict(directed.out_degree)
    assert result.mean_clustering == pytest.approx(nx.average_clustering(graph))
    assert result.components == nx.number_connected_components(graph)
    degrees = degree_distribution(network, EdgeFilter(selected=True))
    assert {row.degree: row.genes for row in degrees.total} == Counter(dict(directed.degree).values())


def test_estimated_betweenness_is_close_and_says_so(monkeypatch):
    network = indexed_of([(str(a), str(b)) for a, b in nx.barabasi_albert_graph(500, 2, seed=0).edges])
    exact = {gene.id: gene.betweenness for gene in centrality(network, CENTRALITY).genes}
    monkeypatch.setattr(structure, "EXACT_BETWEENNESS_WORK", 0)
    estimate = centrality(network, CENTRALITY)
    assert estimate.notices[0].code == "betweenness_estimated"
    assert [gene.betweenness for gene in estimate.genes[:5]] == pytest.approx(
        [exact[gene.id] for gene in estimate.genes[:5]], rel=0.25
    )
    assert estimate == centrality(network, CENTRALITY)


def test_planted_modules_are_found():
    graph = nx.relabel_nodes(nx.planted_partition_graph(4, 20, 0.5, 0.01, seed=0), "{:02}".format)
    result = modules(indexed_of([*graph.edges, ("x", "y")]), ModulesRequest(kind="modules"))
    assert sorted({int(gene) // 20 for gene in module.genes}.pop() for module in result.modules) == [0, 1, 2, 3]
    assert [len(module.genes) for module in result.modules] == [20] * 4
    assert result.modules[0].edges == graph.subgraph(result.modules[0].genes).number_of_edges()
    graph.add_edge("x", "y")
    parts = [*(module.genes for module in result.modules), ["x", "y"]]
    assert (result.modularity, result.unassigned) == (pytest.approx(nx.community.modularity(graph, parts)), 2)


@pytest.mark.parametrize("resolution", [0.5, 1, 3])
def test_modules_are_as_good_as_those_of_networkx_and_repeat(resolution):
    graph = nx.relabel_nodes(nx.powerlaw_cluster_graph(400, 3, 0.3, seed=1), str)
    request = ModulesRequest(kind="modules", resolution=resolution, min_size=2)
    result = modules(indexed_of(list(graph.edges)), request)
    parts = [set(module.genes) for module in result.modules]
    parts += [{gene} for gene in set(graph).difference(*parts)]
    theirs = nx.community.louvain_communities(graph, resolution=resolution, seed=0)
    quality = [nx.community.modularity(graph, each, resolution=resolution) for each in (parts, theirs)]
    assert quality[0] > 0.99 * quality[1]
    assert result == modules(indexed_of(list(graph.edges)), request)


def test_an_empty_filter_is_refused():
    with pytest.raises(InputError, match="nothing to analyse in the selected edges"):
        centrality(indexed_of(written("ab"), selected=False), CENTRALITY)


def test_motifs_are_counted_as_by_enumeration():
    pairs = set(random_pairs(2, 12, 45))
    genes = sorted({gene for pair in pairs for gene in pair})
    loop, fan = motifs(indexed_of(sorted(pairs)), MotifsRequest(kind="motifs")).motifs
    assert loop.count == sum({(x, y), (y, z), (x, z)} <= pairs for x, y, z in permutations(genes, 3))
    assert fan.count == sum(
        {(a, c), (a, d), (b, c), (b, d)} <= pairs for a, b in combinations(genes, 2) for c, d in combinations(genes, 2)
    )
    assert abs(loop.z_score) < 3
    assert all({(x.id, y.id), (y.id, z.id), (x.id, z.id)} <= pairs for x, y, z in loop.examples)


def test_planted_loops_stand_out_from_random_graphs():
    pairs = [(f"{a}{n}", f"{b}{n}") for n in range(30) for a, b in written("xy yz xz")]
    network, request = indexed_of(pairs), MotifsRequest(kind="motifs")
    loop = motifs(network, request).motifs[0]
    assert (loop.count, loop.p_value) == (30, 1 / 101)
    assert 0 < loop.expected < 6
    assert motifs(network, request).motifs[0] == loop
    with pytest.raises(InputError, match="need directed edges"):
        motifs(indexed_of(pairs, directed=False), request)


def test_motifs_of_a_graph_that_no_swap_can_change():
    for text in ("ab", "ab ac ad"):
        loop = motifs(indexed_of(written(text)), MotifsRequest(kind="motifs")).motifs[0]
        assert (loop.count, loop.z_score, loop.p_value) == (0, None, 1)


def test_regulators_rank_by_their_targets():
    network = indexed_of(
        written("cd ab ae ca"), regulators="ac", sign=[1, -1, 1, 1], directed=[True, True, True, False]
    )
    first, second = regulator_page(network, PageQuery()).items
    assert (first.id, first.targets, first.partners, first.negative, first.best_rank) == ("a", 2, 1, 1, 2)
    assert [target.id for target in second.top_targets] == ["d", "a"]


def test_closeness_is_personalised_pagerank():
    result = closeness(indexed_of(PAIRS), ClosenessRequest(genes=["g001", "g002"], limit=10))
    expected = nx.pagerank(nx.Graph(PAIRS), 0.3, {"g001": 1, "g002": 1}, tol=1e-14)
    best = sorted(set(expected) - {"g001", "g002"}, key=expected.get, reverse=True)[:10]
    assert {gene.id: gene.score for gene in result.genes} == pytest.approx({gene: expected[gene] for gene in best})


def test_a_hub_is_no_closer_than_to_any_list():
    star = indexed_of([("hub", f"g{leaf}") for leaf in range(30)])
    assert np.isclose(closeness(star, ClosenessRequest(genes=["g1", "g2"])).genes[0].fold, 1)
