import pytest

from regloom.core.errors import InputError
from regloom.io.inspection import summarise
from regloom.io.options import ReadOptions
from support.readers import read_interactions
from support.specimens import PAIRS, SPECIMENS, specimens, table

STRING = b"protein1 protein2 combined_score\na b 150\nb a 150\na c 400\nc d 900\nd c 950\n"


def read(data, **options):
    return read_interactions(data, ReadOptions(**options))


def pairs(found):
    names = [protein.removeprefix("db:") for protein in found.proteins]
    return {frozenset((names[a], names[b])) for a, b in zip(found.first, found.second, strict=True)}


@pytest.mark.parametrize("name", specimens("ppi"))
def test_every_format_gives_the_distinct_physical_pairs(name):
    found = read(SPECIMENS["ppi"][name])
    assert pairs(found) == set(map(frozenset, PAIRS))
    assert len(found.first) == len(PAIRS)


@pytest.mark.parametrize("name", ["BioGRID", "PSI-MITAB", "SIF"])
def test_other_interactions_can_be_kept(name):
    assert frozenset(("TP53", "JUN")) in pairs(read(SPECIMENS["ppi"][name], physical_only=False))


@pytest.mark.parametrize(
    ("floor", "scores"), [(None, [0.4, 0.95]), (0, [0.15, 0.4, 0.95]), (0.7, [0.95]), (700, [0.95])]
)
def test_a_pair_takes_its_best_score_and_is_counted_before_the_floor(floor, scores):
    found = read(STRING, min_score=floor)
    assert sorted(found.score) == scores
    summary = summarise(found)
    assert (summary.rows, summary.pairs, summary.pairs_used) == (5, 3, len(scores))


def test_a_score_of_zero_is_no_interaction_and_a_citation_is_no_score():
    assert pairs(read(b"A,B,1\nA,C,0\n")) == {frozenset("AB")}
    assert read(b"A,B,12345678\nA,C,23456789\n").score is None


def test_organisms_are_listed_and_filtered():
    ends = [
        f"{field} Interactor {end}" for field in ("Official Symbol", "Organism ID", "Organism Name") for end in "AB"
    ]
    human, mouse = (9606, "Homo sapiens"), (10090, "Mus musculus")
    rows = [("A", "B", human, human), ("A", "C", human, mouse), ("D", "E", mouse, mouse)]
    data = table([ends, *((a, b, one[0], other[0], one[1], other[1]) for a, b, one, other in rows)])
    assert read(data).choices.organisms == ("9606 Homo sapiens", "10090 Mus musculus")
    assert [notice.code for notice in read(data).notices] == ["several_organisms"]
    for spelling in ("9606", "human", "Homo sapiens", "9606 Homo sapiens"):
        assert pairs(read(data, organism=spelling)) == {frozenset("AB")}
    with pytest.raises(InputError, match="no organism '7227'"):
        read(data, organism="7227")


def test_other_names_of_proteins_are_kept():
    mitab = read(SPECIMENS["ppi"]["PSI-MITAB"])
    assert (mitab.proteins[0], mitab.identifiers["accession"][0], mitab.identifiers["gene name"][0]) == (
        "db:TP53",
        "TP53",
        "TP53s",
    )
    bioplex = read(b"GeneA\tGeneB\tSymbolA\tSymbolB\tpInt\n7157\t4193\tTP53\tMDM2\t0.9\n")
    assert (bioplex.proteins, bioplex.identifiers) == (("7157", "4193"), {"SymbolA": ("TP53", "MDM2")})


@pytest.mark.parametrize(
    "data", [b"gene1\tgene2\ngene2\tgene3\ngene4\tgene1\n", b"A\tB\nC\tD\t0.5\nE\tF\t0.7\n", b"TF\tB\nC\tD\nE\tF\n"]
)
def test_a_first_pair_is_not_taken_for_headings(data):
    assert len(read(data).first) == 3


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (STRING + b"e f", r"Line 7 \('e'\) has 2 cells"),
        (b",A,B\nA,0,1\nB,1,0\n", "should hold names"),
        (b"complex,gene\nc1,A\nc1,B\n", "names complexes"),
        (b"protein2,score\nuvrA,0.91\ndinB,0.55\n", "should hold names"),
        (b"name,strength\nuvrA,0.91\ndinB,0.55\n", "should hold names"),
        (b"regulator,target\nA,B\nA,C\n", "regulators and their targets"),
        (b"source,target,weight\nA,B,1\nA,C,-1\n", "regulators and their targets"),
        (b"A\tB\tRepression\t123\nA\tC\tUnknown\t456\n", "regulators and their targets"),
        (b"A\nB\n", "needs two columns"),
        (b"A\tA\nB\tB\n", "no pair to use. Rows left out: 2 of a protein with itself"),
        (SPECIMENS["expression"]["tsv"], "should hold names"),
    ],
)
def test_refusals(data, message):
    with pytest.raises(InputError, match=message):
        read(data)


def test_ends_called_source_and_target_or_chosen_by_the_user_are_proteins():
    assert len(read(b"source,target\nA,B\nA,C\n").first) == 2
    assert len(read(b"tf,target\nA,B\nA,C\n", pair_columns=("tf", "target")).first) == 2


def test_biogrid_mitab_has_genetic_dosage_rows_and_no_confidence():
    def row(partner, kind, score):
        return ("db:A", f"db:{partner}", *"-" * 7, "taxid:1", "taxid:1", f"psi-mi:{kind}", "-", "-", score)

    direct = '"MI:0407"(direct interaction)'
    rows = [row("B", direct, "score:0.0"), row("C", direct, "score:0.001"), row("D", direct, "score:35.2")]
    found = read(
        table([*rows, row("E", '"MI:2376"("dosage rescue (sensu biogrid)")', "-"), row("F", '"MI:2378"', "-")])
    )
    assert (pairs(found), found.score) == ({frozenset(("A", partner)) for partner in "BCD"}, None)


@pytest.mark.parametrize(("header", "n_first", "warned"), [("", 3, True), ("", 30, False), ("bait\tprey\n", 3, False)])
def test_pairs_shaped_like_regulons_get_a_warning(header, n_first, warned):
    found = read((header + "".join(f"TF{n % n_first}\tG{n}\n" for n in range(30))).encode())
    assert ("one_sided_pairs" in {notice.code for notice in found.notices}) == warned
