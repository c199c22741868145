import pytest

from regloom.core.errors import InputError
from regloom.io.tables import GeneTable
from regloom.server.explorer.lookup import match_list, match_table, search
from support.networks import indexed_of
from support.problems import noise

NETWORK = indexed_of(
    [("G00000", "G00001")],
    noise(4, 10),
    {
        "identifiers": {"alias": ("", "umuB|tif", "", "")},
        "removed": {"G00009": "It had too few counts."},
        "removed_symbols": {"G00009": "recX"},
    },
    symbols=["preC", "recA", "rec", "sulA"],
)


def test_search_puts_whole_names_first_and_says_where_a_gene_went():
    found = search(NETWORK, " REC ", 10)
    assert [hit.label for hit in found.hits] == ["rec", "recA", "preC"]
    assert [(gene.label, gene.reason) for gene in found.removed] == [("recX", "It had too few counts.")]
    assert [(hit.id, hit.matched) for hit in search(NETWORK, "tif", 10).hits] == [("G00001", "tif")]
    assert search(NETWORK, " ", 10).total == 0
    with pytest.raises(InputError, match="too few counts"):
        NETWORK.gene("recX")


@pytest.mark.parametrize(
    "text", ["sulA\r\nRECA\n\nrecX\nnope\n", "sulA, recA; recX nope", "['sulA', 'tif', 'recX', 'nope']"]
)
def test_a_list_may_be_pasted_in_any_form(text):
    found = match_list(NETWORK, text)
    assert [gene.label for gene in found.genes] == ["sulA", "recA"]
    assert ([gene.id for gene in found.removed], found.missing) == (["G00009"], ["nope"])


def test_a_gene_table_becomes_numbers_and_labels():
    columns = {"log2FC": ("-1.5", "NA", "9", "2"), "phase": ("G1", "", "S", "M")}
    table = match_table(NETWORK, GeneTable(("sulA", "recA", "sulA", "nope"), columns))
    assert table.genes == ["G00001", "G00003"]
    assert (table.columns[0].numbers, table.columns[1].labels) == ([None, -1.5], ["", "G1"])
    assert {notice.code for notice in table.notices} == {"unmatched_names", "repeated_genes"}
