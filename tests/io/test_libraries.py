import pytest

from regloom.core.errors import InputError
from regloom.io.reading import read, recognise
from regloom.prepare.orthologs import counterparts
from support.specimens import SPECIMENS, specimens, table


def edges(library):
    ends = zip(library.edges.regulator, library.edges.target, library.edges.strength, strict=True)
    return {(library.names[regulator], library.names[target]): float(weight) for regulator, target, weight in ends}


@pytest.mark.parametrize("name", specimens("evidence"))
def test_evidence_in_any_layout(name):
    found = read(SPECIMENS["evidence"][name], "evidence")
    named = {pair for pair in edges(found) if not pair[1].startswith(("BOUND", "SET"))}
    assert named == {("TP53", "MDM2"), ("MYC", "MAX"), ("MYC", "TP53")}
    assert "unsigned_edges" not in [notice.code for notice in found.notices]


def test_a_regulators_experiments_are_joined():
    rows = [("AR_LNCaP", "na", "KLK3", "FKBP5"), ("AR_VCaP", "an experiment", "KLK3", "TMPRSS2", "AR")]
    found = edges(read(table(rows), "evidence"))
    assert found == {("AR", "KLK3"): 1, ("AR", "FKBP5"): 1, ("AR", "TMPRSS2"): 1, ("AR", "AR"): 1}


@pytest.mark.parametrize(
    ("rows", "regulators"),
    [
        ([("ChIP_AR_1", "-", "KLK3", "MYC"), ("ChIP_MYC_2", "-", "AR", "ODC1", "NCL")], {"AR", "MYC"}),
        (
            [("LOC_Os01g1", "-", "LOC_Os02g2", "LOC_Os03g3"), ("LOC_Os04g4", "-", "LOC_Os02g2")],
            {"LOC_Os01g1", "LOC_Os04g4"},
        ),
    ],
)
def test_the_regulator_is_found_in_a_sets_name(rows, regulators):
    assert {regulator for regulator, _ in edges(read(table(rows), "evidence"))} == regulators


@pytest.mark.parametrize("name", specimens("orthologs"))
def test_orthologs_in_any_layout(name):
    data = SPECIMENS["orthologs"][name]
    assert recognise(data) == "orthologs"
    human, mouse = read(data, "orthologs").species.values()
    found = {gene: set(orthologs) for gene, orthologs in counterparts(human, mouse).items()}
    assert found == {"TP53": {"Trp53"}, "INS": {"Ins1", "Ins2"}}


def test_orthologs_need_two_species():
    with pytest.raises(InputError, match="two species"):
        read(b"gene\nTP53\nMYC\n", "orthologs")


def test_progeny_reads_alike_as_omnipath_serves_it_and_as_a_table():
    rows = [("p53", "MDM2", 8.5, 1e-9), ("p53", "CCNB1", -2.0, 1e-3), ("Hypoxia", "CA9", 6.0, 1e-7)]
    long = [
        ("-", gene, "PROGENy", label, value, record)
        for record, (pathway, gene, weight, p) in enumerate(rows)
        for label, value in (("pathway", pathway), ("weight", weight), ("p_value", p))
    ]
    for data in (
        table([("uniprot", "genesymbol", "source", "label", "value", "record_id"), *long]),
        table([("pathway", "gene", "weight", "p.value"), *rows], ","),
    ):
        found = read(data, "gene_sets")
        assert recognise(data) == "gene_sets"
        assert found.sets == {"Hypoxia": ("CA9",), "p53": ("MDM2", "CCNB1")}
        assert found.weights == {"Hypoxia": (6.0,), "p53": (8.5, -2.0)}


def test_a_set_with_p_values_keeps_its_most_responsive_genes():
    rows = [("TNFa", f"G{number}", 1.5, (600 - number) / 1000) for number in range(600)]
    kept = read(table([("source", "target", "weight", "padj"), *rows]), "gene_sets").sets["TNFa"]
    assert set(kept) == {f"G{number}" for number in range(100, 600)}


@pytest.mark.parametrize("kind", ["evidence", "prior"])
@pytest.mark.parametrize("regulators", [["NR3C1"], ["NR3C1", "AR"]])
def test_a_gene_that_reads_as_a_heading_does_not_make_a_table_of_a_gmt_file(kind, regulators):
    bound = ["FKBP5", "MT-TF", "TF", *(f"BOUND{number}" for number in range(120))]
    found = edges(read(table([(name, "na", *bound) for name in regulators]), kind))
    assert set(found) == {(name, gene) for name in regulators for gene in bound}
