import networkx as nx
from hypothesis import given
from hypothesis import strategies as st

from regloom.analysis.filtering import EdgeFilter
from regloom.analysis.subnetwork import SubgraphRequest, subnetwork
from regloom.server.explorer import subgraph as explorer_subgraph
from regloom.server.explorer.counts import count
from regloom.server.explorer.opening import opening
from regloom.server.explorer.subgraph import PathQuery, paths
from support.networks import indexed_of, random_pairs, written
from support.problems import noise


def subgraph(network, request):
    return explorer_subgraph.drawn(subnetwork(network, request))


def ids(drawn):
    return "".join(gene.id for gene in drawn.genes)


def test_a_large_network_opens_small_on_its_leading_regulators():
    first = opening(indexed_of(random_pairs(0, 500, 5000, n_regulators=40)))
    drawn = first.opening
    assert len(drawn.genes) <= 60 < len(drawn.edges) <= 100
    assert {gene.id for gene in drawn.genes} == {end for edge in drawn.edges for end in (edge.regulator, edge.target)}
    assert {regulator.id for regulator in first.top_regulators[:6]} <= {gene.id for gene in drawn.genes}
    assert [notice.code for notice in drawn.notices] == ["edges_not_drawn"]
    assert (first.ladder[0].rank, first.ladder[-1].rank) == (1, 5000)


def test_without_a_selection_it_opens_on_the_best_edges():
    first = opening(indexed_of(written("ab cd"), selected=False))
    assert (first.filter.selected, len(first.opening.edges)) == (None, 2)


def test_a_network_without_edges_opens_empty():
    empty = indexed_of([], genes="ab")
    first = opening(empty)
    assert (first.opening.genes, first.top_regulators, first.ladder) == ([], [], [])
    assert count(empty, EdgeFilter()).histograms == {}


def test_expanding_adds_the_best_neighbours_that_are_not_shown_or_hidden():
    network = indexed_of(written("ab ac ca ad ea af bd"))
    drawn = subgraph(network, SubgraphRequest(genes=["b"], expand=["a"], hidden=["d"], neighbours=2))
    assert (ids(drawn), [edge.rank for edge in drawn.edges], drawn.omitted_genes) == ("bace", [1, 2, 3, 5], 1)
    assert drawn.genes[1].degree == 6
    assert ids(subgraph(network, SubgraphRequest(expand=["a"], direction="regulators"))) == "ace"
    assert ids(subgraph(network, SubgraphRequest(genes=["f", "e"]))) == "fe"


@given(st.integers(0, 1000), st.booleans())
def test_paths_match_networkx(seed, directed):
    pairs = random_pairs(seed, 12, 26)
    graph, source, target = (nx.DiGraph if directed else nx.Graph)(pairs), pairs[0][0], pairs[-1][1]
    found = paths(indexed_of(pairs), PathQuery(source=source, target=target, directed=directed, limit=100))
    expected = nx.all_shortest_paths(graph, source, target) if nx.has_path(graph, source, target) else []
    assert sorted(path.genes for path in found.paths) == sorted(expected)
    for path in found.paths:
        assert [set(pairs[rank - 1]) for rank in path.edges] == [set(step) for step in nx.utils.pairwise(path.genes)]


def test_no_path_says_what_to_try():
    found = paths(indexed_of(written("ab cb")), PathQuery(source="a", target="c"))
    assert (found.paths, ids(found.subgraph)) == ([], "ac")
    assert "ignore direction" in found.notices[0].message


def test_it_opens_on_selected_and_predicted_edges_and_offers_those_between_groups():
    columns = {
        "selected": [True, True, False, False, False],
        "known": [True, False, False, False, True],
        "support": [1, 0, 0, 0, 0],
        "predicted": [False, True, True, False, False],
        "between_groups": [False, False, False, True, False],
    }
    network = indexed_of(written("ab ac ad ae af"), **columns)
    first = opening(network)
    assert ([edge.rank for edge in first.opening.edges], first.between_groups) == ([1, 2, 3], 1)
    counts = count(network, first.filter.model_copy(update={"without": ("known",)}))
    assert (counts.edges, counts.flags["known"], counts.support["supported"]) == (2, 1, 1)
    assert (counts.unselected["predicted"], counts.unselected["between_groups"]) == (1, 1)
    assert count(network, EdgeFilter(selected=True, include=["between_groups"])).edges == 3
    assert count(network, EdgeFilter(support="not_seen")).edges == 1


def test_conditions_are_those_with_enough_samples_however_many_there_are():
    problem = noise(3, 211)
    cells = ("G00001",) * 5 + ("",) * 6 + tuple(f"other{sample}" for sample in range(200))
    columns = {"deleted_genes": cells, "barcode": tuple(map(str, range(211)))}
    network = indexed_of([problem.genes[:2]], problem, {"annotations": columns}, symbols=["a", "lexA", "c"])
    [(column, conditions)] = opening(network).conditions.items()
    assert (column, [(each.label, each.samples) for each in conditions]) == ("deleted_genes", [("", 6), ("lexA", 5)])
