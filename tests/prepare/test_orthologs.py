from regloom.io.reading import read
from regloom.prepare.history import History
from regloom.prepare.inputs import Inputs
from regloom.prepare.matching import GeneIndex
from regloom.prepare.orthologs import translated
from support.specimens import table

PAIRS = [
    ("TP53", "tp53"),
    ("FOXO1", "foxo1a"),
    ("FOXO1", "foxo1b"),
    ("MDM2", "mdm2"),
    ("SOD2", "sod2"),
    ("BAX", "baxa"),
    ("BAX", "baxb"),
]
PRIOR = [
    ("TP53", "MDM2", 1),
    ("TP53", "BAX", 1),
    ("FOXO1", "SOD2", -1),
    ("AP1", "MDM2", 1),
    ("ZNF91", "SOD2", 1),
    ("TP53", "ZNF91", 1),
]


def translate(genes, identifiers=None):
    inputs = Inputs(
        None,
        prior=(read(table([("source", "target", "sign"), *PRIOR]), "prior"),),
        evidence=(read({"TP53": ["BAX", "SOD2"]}, "evidence"),),
        gene_sets=(
            read(table([("pathway", "gene", "weight"), ("p53", "BAX", 3.0), ("p53", "ZNF91", 1.0)]), "gene_sets"),
        ),
        orthologs=read(table([("human", "zebrafish"), *PAIRS]), "orthologs"),
    )
    history = History()
    return inputs, translated(inputs, GeneIndex(genes, identifiers or {}), history), history.notices


def weights(prior):
    ends = zip(prior.edges.regulator, prior.edges.target, prior.edges.weight, strict=True)
    return {(prior.names[regulator], prior.names[target]): weight for regulator, target, weight in ends}


def test_one_to_many_orthologs_share_a_targets_weight_and_copy_a_regulon():
    symbols = tuple(fish for _, fish in PAIRS)
    _, found, notices = translate(tuple(f"ENSDARG{number:011}" for number in range(len(symbols))), {"symbol": symbols})
    assert weights(found.prior[0]) == {
        ("tp53", "mdm2"): 1,
        ("tp53", "baxa"): 0.5,
        ("tp53", "baxb"): 0.5,
        ("foxo1a", "sod2"): -1,
        ("foxo1b", "sod2"): -1,
        ("AP1", "mdm2"): 1,
    }
    assert weights(found.evidence[0]) == {("tp53", "baxa"): 0.5, ("tp53", "baxb"): 0.5, ("tp53", "sod2"): 1}
    assert (found.gene_sets[0].sets, found.gene_sets[0].weights) == ({"p53": ("baxa", "baxb")}, {"p53": (1.5, 1.5)})
    assert notices[0].message == (
        "prior was translated from human to zebrafish: 3 of its 4 genes have an ortholog, and 1 of those have several."
    )


def test_files_of_the_matrixs_own_species_stay_as_they_are():
    given, found, notices = translate(("TP53", "MDM2", "BAX", "SOD2", "ZNF91"))
    assert found.prior[0] is given.prior[0]
    assert [(notice.code, notice.level) for notice in notices] == [("orthologs_unused", "info")]


def test_a_table_that_lacks_the_matrixs_genes_is_reported():
    _, _, notices = translate(("AT1G01010", "AT1G01020"))
    assert [(notice.code, notice.level) for notice in notices] == [("orthologs_unused", "warning")]
