import pytest

from regloom import InputError
from regloom.io.tables import IdMap
from regloom.prepare.id_map import apply_map
from regloom.prepare.matching import GeneIndex, gene_symbols
from support.problems import notice_codes

GENES = ("ENSG01.4", "ENSG02.1", "ENSG03.9", "ENSG04.2")
NAMES = {"gene_name": ("TP53", "MYC", "MYC", "A /// B"), "entrez": ("7", "8", "9", "10")}


@pytest.mark.parametrize(
    ("names", "expected", "rule"),
    [
        (["ENSG02.1", "x"], [1, -1], "exactly, by gene id"),
        (["ENSG03", "9606.ENSG01"], [2, 0], "without a prefix or version, by gene id"),
        (["B", "TP53"], [3, 0], "exactly, by gene_name"),
        (["8.0"], [1], "without a prefix or version, by entrez"),
        (["uniprotkb:TP53"], [0], "without a prefix or version, by gene_name"),
    ],
)
def test_names_match_by_whichever_column_and_spelling_fits(names, expected, rule):
    match = GeneIndex(GENES, NAMES).match(names, "regulators")
    assert match.index.tolist() == expected
    assert match.summary.rule == rule


def test_a_gene_with_two_names_in_one_matches_by_either():
    index = GeneIndex(("TP53 (7157)", "ENSG02.1_MYC"), {})
    assert index.match(["MYC", "TP53", "ENSG02"], "regulators").index.tolist() == [1, 0, 1]


def test_a_repeated_symbol_names_all_its_genes():
    assert GeneIndex(GENES, NAMES).match(["MYC"], "regulators").genes.tolist() == [1, 2]


def test_ignoring_case_is_a_last_resort_and_is_reported():
    index = GeneIndex(("dl", "Dl", "Myc"), {})
    assert not index.match(["Dl", "dl"], "regulators").notices
    match = index.match(["Dl", "MYC"], "regulators")
    assert match.index.tolist() == [1, 2]
    assert notice_codes(match) == {"matched_ignoring_case"}


@pytest.mark.parametrize(("n_other", "level"), [(2, "info"), (20, "warning")])
def test_only_many_names_in_another_case_suggest_another_species(n_other, level):
    genes = tuple(f"ZNF{number}" for number in range(100))
    (notice,) = GeneIndex(genes, {}).match([*map(str.title, genes[:n_other]), *genes[n_other:]], "prior").notices
    assert (notice.level, "species" in notice.message) == (level, level == "warning")


def test_a_dot_in_a_worm_gene_is_not_a_version():
    assert GeneIndex(("F10B5.1", "F10B5.2"), {}).match(["F10B5.3"], "regulators").index.tolist() == [-1]


def test_numbers_from_another_column_do_not_fill_the_gaps():
    match = GeneIndex(GENES, NAMES).match(["TP53", "MYC", "other"], "ppi", {"internal id": ("1", "2", "10")})
    assert match.index.tolist() == [0, 1, -1]


def test_no_match_shows_names_from_both_sides():
    with pytest.raises(InputError, match=r"YAL001C.*ENSG01"):
        GeneIndex(GENES, NAMES).require(["YAL001C"], "ppi")


def test_a_map_links_proteins_to_genes_and_gives_symbols():
    columns = {"protein": ("P1", "P2", "P3"), "gene": ("ENSG01", "ENSG01", "ENSG04"), "name": ("p53", "p53", "B")}
    mapped = apply_map(GENES, {}, IdMap(columns, "name"))
    assert GeneIndex(GENES, mapped.identifiers).match(["9606.P2", "P3"], "ppi").index.tolist() == [0, 3]
    assert gene_symbols(GENES, {}, mapped.symbols) == ("p53", "", "", "B")
    assert (mapped.summary.matched, mapped.summary.misses) == (2, ("ENSG02.1", "ENSG03.9"))


def test_unmatched_string_proteins_ask_for_protein_info():
    with pytest.raises(InputError, match=r"protein\.info"):
        GeneIndex(("TP53", "MYC"), {}).require(["9606.ENSP00000269305"], "ppi")
