import numpy as np
import pandas as pd
from hypothesis import given
from hypothesis import strategies as st

from regloom.core.record import Complex
from regloom.server.explorer.listing import EdgeQuery, GeneQuery, edge_page, gene_page
from support.networks import indexed_of, random_pairs, written

RNG = np.random.default_rng(0)
TIED = indexed_of(random_pairs(0, 9, 40), q_value=RNG.choice([0.1, 0.2, np.nan], 40), ppi=RNG.random(40) < 0.5)


@given(st.sampled_from(["q_value", "ppi", "target", "score"]), st.booleans(), st.integers(0, 45), st.integers(1, 45))
def test_a_page_is_a_slice_of_the_stable_sort(sort, descending, offset, limit):
    page = edge_page(TIED, EdgeQuery(sort=sort, descending=descending, offset=offset, limit=limit))
    ordered = TIED.network.to_frame().sort_values(sort, ascending=not descending, kind="stable")
    assert [edge.rank - 1 for edge in page.items] == pd.Series(ordered.index)[offset : offset + limit].tolist()
    assert page.total == 40


def test_an_edge_carries_every_column():
    network = indexed_of(
        written("ab"),
        genes="abc",
        symbols=["lexA", "", ""],
        complexes=[Complex(name="C1", members=("a", "c"), loadings=(1, 1), variance_explained=0.9, targets=("b",))],
        score=np.float32(0.9),
        sign=0,
        rank_ggm=np.float32(4),
        rank_pmi=np.nan,
        ppi=True,
        ppi_score=0.5,
        rival=2,
        complex=0,
        stability=0.8,
    )
    assert edge_page(network, EdgeQuery()).items[0].model_dump() == {
        "rank": 1,
        "regulator": "a",
        "target": "b",
        "regulator_label": "lexA",
        "target_label": "b",
        "score": 0.9,
        "sign": None,
        "directed": True,
        "selected": True,
        "p_value": None,
        "q_value": None,
        "stability": 0.8,
        "complex": "C1",
        "rival": "c",
        "support": None,
        "ranks": {"ggm": 4, "pmi": None},
        "flags": {"ppi": True},
        "values": {"ppi_score": 0.5},
    }


def test_genes_have_their_degrees_in_the_filtered_network():
    network = indexed_of(written("ab ac cb ad"), genes="abcde", directed=[True, True, False, True])
    rows = gene_page(network, GeneQuery(top=3, sort="in_degree")).items
    assert [(gene.id, gene.degree, gene.out_degree, gene.in_degree) for gene in rows] == [
        ("b", 2, 0, 1),
        ("c", 2, 0, 1),
        ("a", 2, 2, 0),
    ]
    assert gene_page(network, GeneQuery(search="E")).total == 0
    assert gene_page(network, GeneQuery(search="E", unconnected=True)).total == 1
