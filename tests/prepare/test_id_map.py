"""Symbols for accessions, and outdated symbols through their synonyms."""

import numpy as np
import pandas as pd
import pytest

import regloom
from regloom.io.reading import recognise
from regloom.prepare.id_map import apply_map
from regloom.prepare.matching import GeneIndex
from support.mirror import SYMBOLS, TARGETS, gene_info, mouse_counts
from support.readers import read_id_map

GENES = [
    (1, "BMAL1", "ARNTL|MOP3|both", "MIM:1|Ensembl:ENSG00000000001|Ensembl:ENSG00000000011"),
    (2, "TBXT", "T|Both|JUN", "Ensembl:ENSG00000000002"),
    (3, "JUN", "AP1|c-Jun", "Ensembl:ENSG00000000003"),
    (4, "ND1", "-", "Ensembl:ENSG00000000004", "protein-coding", "MT-ND1"),
    (5, "LOC5", "-", "-", "biological-region"),
    (6, "NEWENTRY"),
]
NCBI = gene_info(GENES)
HGNC = (
    b"Approved symbol\tPrevious symbols\tEnsembl gene ID\n"
    + "".join(
        f"{symbol}\t{synonyms.replace('|', ', ')}\tENSG{entrez:011}\n" for entrez, symbol, synonyms, _ in GENES[:3]
    ).encode()
)


def test_gene_info_gives_symbols_for_entrez_and_every_ensembl_id():
    assert recognise(NCBI) == "id_map"
    id_map = read_id_map(NCBI)
    assert apply_map(("4", "1", "5", "6"), {}, id_map).symbols == ("MT-ND1", "BMAL1", "", "")
    assert apply_map(("ENSG00000000011.5", "ENSG00000000002.1"), {}, id_map).symbols == ("BMAL1", "TBXT")


@pytest.mark.parametrize("content", [NCBI, HGNC], ids=["NCBI", "HGNC"])
@pytest.mark.parametrize(
    "genes", [("BMAL1", "TBXT", "JUN"), ("ARNTL", "T", "JUN"), tuple(f"ENSG{n:011}" for n in (1, 2, 3))]
)
def test_only_unambiguous_synonyms_match_on_either_side(content, genes):
    mapped = apply_map(genes, {}, read_id_map(content))
    assert mapped.symbols == ("BMAL1", "TBXT", "JUN")
    assert [notice.code for notice in mapped.notices] == ["outdated_symbols"] * ("T" in genes)
    names = {"BMAL1": 0, "ARNTL": 0, "MOP3": 0, "T": 1, "JUN": 2, "both": -1, "Both": -1, "AP1": -1}
    assert GeneIndex(genes, mapped.identifiers).match(list(names), "prior").index.tolist() == list(names.values())


def test_a_symbol_is_not_given_to_two_genes():
    assert apply_map(("BMAL1", "ARNTL", "JUN"), {}, read_id_map(NCBI)).symbols == ("BMAL1", "", "JUN")
    assert apply_map(("MOP3", "ARNTL", "JUN"), {}, read_id_map(NCBI)).symbols == ("", "", "JUN")


def test_a_map_of_another_species_is_reported():
    assert [notice.code for notice in apply_map(("Bmal1", "Jun"), {}, read_id_map(NCBI)).notices] == [
        "matched_ignoring_case"
    ]


def test_genes_that_are_left_out_are_named_by_their_symbols():
    ids = [f"ENSG{number:011}" for number in range(6)]
    values = pd.DataFrame(np.random.default_rng(0).normal(size=(6, 12)), ids).add_prefix("s")
    values.iloc[0] = 1.0
    id_map = pd.DataFrame({"ensembl": ids, "symbol": ["FLAT", "JUN", "FOS", "MYC", "SP1", "SRF"]})
    notices = regloom.infer(values, "correlation", id_map=id_map, regulators=["FLAT", "JUN"]).record.notices
    assert [notice.message.count("(FLAT)") for notice in notices if "eft out" in notice.message] == [1, 1]


def test_a_map_does_not_pass_off_another_species_prior_as_the_matrix_own(tmp_path):
    (tmp_path / "mouse.gene_info.gz").write_bytes(gene_info(enumerate(SYMBOLS, 100)))
    human = mouse_counts().set_axis([symbol.upper() for symbol in SYMBOLS])
    with pytest.raises(regloom.InputError, match="probably for another species"):
        regloom.activity(human, TARGETS, id_map=tmp_path / "mouse.gene_info.gz")
