import pytest

from regloom.resources.catalogue import ORGANISMS
from regloom.resources.organisms import organism_of


@pytest.mark.parametrize(
    ("genes", "organism"),
    [
        ("ENSG00000000003.14 ENSG00000000005.6 ENSG00000000419.12", "human"),
        ("ENSMUSG00000000001_Gnai3 ENSMUSG00000000003_Pbsn", "mouse"),
        ("ACTB SLC2A1 KLF4 ZNF318 A2M", "human"),
        ("Actb Slc2a1 Klf4 Sox2 Irf7", "mouse"),
        ("Actb Slc2a1 Klf4 Sox2 Tp53 RT1-Bb", "rat"),
        ("ACTB SLC2A1 KLF4 SOX2 ZFP710 TRP53 2310009E13RIK", "mouse"),
        ("actb1 slc2a1a si:dkey-1a7.2 zgc:153426", "zebrafish"),
        ("FBgn0000003 FBgn0000008", "fly"),
        ("unc-54 daf-16 nhr-49", "worm"),
        ("YAL001C YBR160W RPL3 RPS5", "yeast"),
        ("AT1G01010 At2g01020.1 AT5G01030", "arabidopsis"),
        (" ".join(map(str, ORGANISMS["human"].entrez[:6])), "human"),
        (" ".join(map(str, ORGANISMS["mouse"].entrez[:6])), "mouse"),
        pytest.param(" ".join(map(str, range(8000))), None, id="row numbers"),
        ("G1 G2 G3 gene4 TF5", None),
        ("lexA recA uvrB b0001", None),
        ("RPL3 RPS5 GAL4 ACT1 TDH3 CDC28", None),
    ],
)
def test_names_tell_the_organism_or_nothing(genes, organism):
    assert organism_of(genes.split()) == organism


def test_symbols_beside_the_ids_count_unless_the_ids_are_another_species():
    symbols = ["ZNF318", "KLF4", "TP53", *(f"A{number}" for number in range(40))]
    assert organism_of([f"{number}_at" for number in range(43)], symbols) == "human"
    assert organism_of([f"ENSSSCG{number:011}" for number in range(43)], symbols) is None
