"""Prior networks, in the forms in which their publishers serve them."""

import json

import numpy as np
import pandas as pd
import pytest

from regloom.core.citations import Citation
from regloom.core.codec import pack, unpack
from regloom.core.errors import InputError
from regloom.io.options import ReadOptions
from regloom.io.reading import recognise
from regloom.io.tables import Prior
from regloom.prepare.inputs import Inputs
from regloom.prepare.matching import GeneIndex
from regloom.prepare.priors import match_priors
from regloom.prepare.settings import Preparation
from regloom.prepare.workflow import prepare
from support.readers import read_expression, read_prior

SIGNED = {("MYC", "TERT"): 1, ("MYC", "CDKN1A"): -1, ("TP53", "CDKN1A"): 1}
UNSIGNED = dict.fromkeys(SIGNED, 0)


def lines(header, row, separator="\t"):
    rows = [row(regulator, target, sign) for (regulator, target), sign in SIGNED.items()]
    return (header + "".join(separator.join(map(str, cells)) + "\n" for cells in rows)).encode()


def signs(prior):
    edges = prior.edges
    return {
        (prior.names[r], prior.names[t]): s
        for r, t, s in zip(edges.regulator, edges.target, edges.sign.tolist(), strict=True)
    }


OMNIPATH = (
    "source\ttarget\tsource_genesymbol\ttarget_genesymbol\tis_directed\tis_stimulation\tis_inhibition\t"
    "consensus_direction\tconsensus_stimulation\tconsensus_inhibition\n"
)
SCENIC = (
    ",," + ",".join(["Enrichment"] * 5) + "\n,,AUC,NES,Context,TargetGenes,RankAtMax\nTF,MotifID,,,,,\n"
    "MYC,m1,0.1,3.2,\"frozenset({'activating', 'top50'})\",\"[('TERT', 0.8)]\",10\n"
    "MYC,m2,0.1,3.2,\"frozenset({'repressing', 'top50'})\",\"[('CDKN1A', np.float64(2.1))]\",10\n"
    "TP53,m3,0.1,3.2,\"frozenset({'activating'})\",\"[('CDKN1A', 1.5)]\",10\n"
    "TP53,m4,0.1,3.2,\"frozenset({'activating'})\",\"[('CDKN1A', 1.5)]\",10\n"
)
WORD, MARK = {1: "Activation", -1: "Repression"}, {1: "+", -1: "-"}
FORMS = {
    "plain": lines("regulator\ttarget\tsign\n", lambda r, t, s: (r, t, s)),
    "no headings": lines("", lambda r, t, s: (r, t, s)),
    "CollecTRI": lines(
        "source,target,weight,resources,references,sign_decision\n",
        lambda r, t, s: (r, t, f"{s}.0", "ExTRI;HTRI", "10022128;10491298", "PMID"),
        ",",
    ),
    "decoupleR": lines('"","source","target","mor"\n', lambda r, t, s: (f'"{len(r + t)}"', f'"{r}"', f'"{t}"', s), ","),
    "DoRothEA": lines("tf\tconfidence\ttarget\tmor\n", lambda r, t, s: (r, "A", t, s)),
    "TRRUST": lines("", lambda r, t, s: (r, t, WORD[s], "22909821;17157788")),
    "OmniPath": lines(OMNIPATH, lambda r, t, s: ("P01106", "O14746", r, t, True, s > 0, s < 0, True, s > 0, s < 0)),
    "OmniPath by consensus": lines(OMNIPATH, lambda r, t, s: ("P1", "O1", r, t, 1, 1, 1, 1, int(s > 0), int(s < 0))),
    "RegulonDB 12": lines(
        "# A licence\n1)regulatorId\t2)regulatorName\t3)RegulatorGeneName\t4)regulatedId\t5)regulatedName\t"
        "6)function\t7)confidenceLevel\n",
        lambda r, t, s: ("RDBECOLITFC00001", r, r.lower(), "RDBECOLIGNC00002", t, MARK[s], "C"),
    ),
    "RegulonDB 10": lines(
        "# Columns:\n# (1) Transcription Factor (TF) ID\n",
        lambda r, t, s: ("ECK120011190", r, "ECK120000012", t, MARK[s], "[BPP, GEA]", "Strong", ""),
    ),
    "RegulonDB 9": lines("# A licence\n", lambda r, t, s: (r, t, MARK[s], "[BPP, GEA]", "Weak", "")),
    "SIF": lines("", lambda r, t, s: (r, "activates" if s > 0 else "represses", t)),
    "SCENIC motifs": SCENIC.encode(),
    "SCENIC GMT": b"MYC(+)\tscore=3\tTERT\nMYC(-)\tscore=3\tCDKN1A\nTP53_(+)\tscore=1\tCDKN1A\n",
    "SCENIC JSON": json.dumps({"MYC(+)": ["TERT"], "MYC(-)": ["CDKN1A"], "TP53(+)": ["CDKN1A"]}, indent=1).encode(),
    "regloom": lines(
        "regulator\ttarget\tscore\tsign\tdirected\tselected\nJUN\tFOS\t0.1\t1\ttrue\tfalse\n",
        lambda r, t, s: (r, t, 0.5, s, "true", "true"),
    ),
}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_the_same_signed_edges(form):
    prior = read_prior(FORMS[form])
    assert signs(prior) == SIGNED
    assert set(prior.edges.strength.tolist()) == {1.0}


@pytest.mark.parametrize(
    "source",
    [
        b"MYC\tna\tTERT\tCDKN1A\nTP53\thttps://example.org\tCDKN1A\n",
        b"MYC\t\tTERT,1.0\tCDKN1A,1.0\nTP53_extended (1g)\t\tCDKN1A,1.0\n",
        b"TF\tgene\thighConfAnnot\tnMotifs\n" + lines("", lambda r, t, _: (r, t, "TRUE", 3)),
        lines("TF\ttarget\timportance\n", lambda r, t, _: (r, t, 2.5)),
        lines("", lambda r, t, _: (r, t)),
        lines("", lambda r, t, _: (r, t, "Unknown", 22909821)),
        {"MYC": ["TERT", "CDKN1A"], "TP53": ["CDKN1A"]},
        list(SIGNED),
    ],
)
def test_forms_without_signs(source):
    assert signs(read_prior(source)) == UNSIGNED


@pytest.mark.parametrize("form", ["CollecTRI", "DoRothEA", "OmniPath", "SCENIC motifs"])
def test_databases_are_recognised(form):
    assert recognise(FORMS[form]) == "prior"


def test_repeated_rows_vote_on_the_sign():
    rows = ["A X Activation", "A X Unknown", "A Y Repression", "A Y Repression", "A Y Activation"]
    rows += ["A Z Activation", "A Z Repression"]
    prior = read_prior("\n".join(row.replace(" ", "\t") + "\t1234567" for row in rows).encode())
    assert signs(prior) == {("A", "X"): 1, ("A", "Y"): -1, ("A", "Z"): 0}
    assert prior.edges.both_ways.tolist() == [False, False, True]
    assert {notice.code for notice in prior.notices} == {"repeated_edges", "conflicting_signs"}


def test_weights_and_confidence():
    assert read_prior(b"source,target,weight\nA,X,0.5\nA,Y,-2\nA,Z,0\n").edges.weight.tolist() == [0.5, -2]
    assert read_prior(b"tf,confidence,target,mor\nA,A,X,1\nA,D,Y,-1\n").edges.weight.tolist() == [1, -0.25]
    assert read_prior(b"regulator,target,sign\nA,X,0\nA,Y,-1\n").edges.weight.tolist() == [1, -1]


@pytest.mark.parametrize("heading", ["p", "distance"])
def test_a_column_of_other_numbers_is_no_weight(heading):
    prior = read_prior(f"tf,target,{heading}\nA,X,0\nA,Y,0.5\n".encode())
    assert prior.edges.weight.tolist() == [1, 1]
    assert heading in prior.notices[0].message


def test_signs_outlive_unknown_headings_and_a_missing_weight_has_none():
    assert signs(read_prior(b"Upstream,Downstream,Effect\nA,X,+\nA,Y,-\n")) == {("A", "X"): 1, ("A", "Y"): -1}
    assert signs(read_prior(b"source,target,weight\nA,X,\nA,Y,-2\n")) == {("A", "X"): 0, ("A", "Y"): -1}


def test_targets_listed_under_their_regulators():
    prior = read_prior(b"A,B,C\nX1,Y1,Z1\nX2,,Z2\nX3,,\n")
    assert set(signs(prior)) == {("A", "X1"), ("A", "X2"), ("A", "X3"), ("B", "Y1"), ("C", "Z1"), ("C", "Z2")}


def test_omnipath_dimers_are_one_regulator_whatever_their_symbol():
    regulators = [("COMPLEX:P1_P2", "FOS_JUN"), ("COMPLEX:P2", "JUN"), ("P3", "JUNB"), ("COMPLEX:P4", "STAT1")]
    rows = [f"{id_}\tO1\t{name}\tG{n}\t1\t1\t0\t1\t1\t0\n" for n, (id_, name) in enumerate(regulators)]
    expected = {("AP1", "G0"), ("AP1", "G1"), ("JUNB", "G2"), ("STAT1", "G3")}
    assert set(signs(read_prior((OMNIPATH + "".join(rows)).encode()))) == expected


@pytest.mark.parametrize(
    ("heading", "cells"),
    [("strand", "+-"), ("TF.TFLink.ortho", "--"), ("function", "--"), ("perturbation", ("activation", "inhibition"))],
)
def test_only_a_heading_that_says_so_gives_a_sign(heading, cells):
    table = f"source\ttarget\t{heading}\nA\tX\t{cells[0]}\nA\tY\t{cells[1]}\n".encode()
    assert set(signs(read_prior(table)).values()) == {0}
    assert signs(read_prior(table, ReadOptions(sign_column=heading)))["A", "Y"] == -1


@pytest.mark.parametrize(
    ("headings", "rising", "falling"),
    [
        ("coef_mean,coef_abs,p,-logp", "0.3,0.3,0.01,2", "-0.3,0.3,0.01,2"),
        ("estimate,std_err,pval", "0.3,0.1,0.01", "-0.3,0.1,0.01"),
        ("importance,rho", "7.5,0.2", "7.5,-0.6"),
        ("strand,Type", "-,Activation", "+,Repression"),
        ("Activator/Repressor", "activator", "repressor"),
    ],
)
def test_signs_under_other_programs_headings(headings, rising, falling):
    prior = read_prior(f"tf,target,{headings}\nA,X,{rising}\nA,Y,{falling}\n".encode())
    assert signs(prior) == {("A", "X"): 1, ("A", "Y"): -1}
    assert len(set(prior.edges.strength)) == 1


def test_a_dash_among_words_is_no_repression():
    prior = read_prior(b"tf,target,effect\nA,X,Activation\nA,Y,-\nA,Z,Repression\n")
    assert list(signs(prior).values()) == [1, 0, -1]


@pytest.mark.parametrize(
    ("table", "sources", "papers"),
    [
        (FORMS["CollecTRI"], ("ExTRI", "HTRI"), ("10022128", "10491298")),
        (FORMS["TRRUST"], (), ("22909821", "17157788")),
        (b"source,target,sources,references\nA,X,SIGNOR;TRRUST,SIGNOR:12;TRRUST:12\n", ("SIGNOR", "TRRUST"), ("12",)),
        (b"tf,target,which_curated,which_tfbs,pubmed_id\nA,X,tred,none,-\n", ("tred",), ()),
        (b"tf,target,source,PMID\nA,X,ours,12.0\nA,X,theirs,PMID: 34; doi:10.1/5\n", ("ours", "theirs"), ("12", "34")),
        (b"tf,target,reference\nA,X,Smith 2004\n", (), ()),
    ],
)
def test_edges_keep_their_sources_and_papers(table, sources, papers):
    assert read_prior(table).edges.citation(0) == Citation(sources, papers)


def test_citations_follow_their_edges_through_matching_and_joining():
    plain = read_prior([("MYC", "JUN"), ("MYC", "TERT")])
    assert plain.edges.citations is None
    first = read_prior(b"tf,target,pmid\nTP53,MYC,1\nMYC,ABSENT,2\nMYC,TERT,3\n")
    second = unpack(Prior, pack(read_prior(b"tf,target,pmid\nMYC,TERT,4\n")))
    edges = match_priors([first, plain, second], GeneIndex(("JUN", "MYC", "TERT"), {})).edges
    assert [edges.citation(row).pubmed_ids for row in range(len(edges))] == [(), ("3", "4"), ("1",)]


def test_an_undirected_edge_counts_both_ways():
    table = b"regulator\ttarget\tscore\tsign\tdirected\tselected\nA\tB\t1\t-1\tfalse\ttrue\n"
    assert signs(read_prior(table)) == {("A", "B"): -1, ("B", "A"): -1}


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (
            b"regulator\ttarget\tsign\nA\tX\t+\nA\tY\t-\nA\tZ\tperhaps\n",
            "Line 4, column 'sign': 'perhaps' is not a sign",
        ),
        (b"regulator\ttarget\tscore\tselected\nA\tB\t1\tfalse\n", "no selected edge"),
        (b"A\tX\tRepresion\n" + b"A\tY\tRepression\n" * 9, "'Represion' is not a sign"),
        (b"tf,target,mor\nA,X,(1)\nA,Y,(1)\nA,Z,1\n", "Line 2, column 'mor'"),
        (b'{"A": 3}', "list of targets"),
        (b"A\nB\n", "two columns"),
    ],
)
def test_refusals_name_the_cause(content, cause):
    with pytest.raises(InputError, match=cause):
        read_prior(content)


def prepared(*priors, **settings):
    genes = ["CDKN1A", "JUN", "MYC", "TERT", "TP53"]
    frame = pd.DataFrame(np.random.default_rng(0).normal(8, 1, (5, 6)), genes, list("abcdef"))
    return prepare(Inputs(read_expression(frame), prior=tuple(map(read_prior, priors))), Preparation(**settings))


def test_priors_are_joined_into_edges_between_analysed_genes():
    problem = prepared(FORMS["plain"], [("AP1", "TERT"), ("MYC", "MYC"), ("MYC", "JUN"), ("MYC", "TERT")]).problem
    prior = problem.prior
    assert [problem.genes[gene] for gene in problem.regulators] == ["MYC", "TP53"]
    assert list(zip(prior.regulator, prior.target, prior.weight, prior.signed, strict=True)) == [
        (2, 0, -1, True),
        (2, 1, 1, False),
        (2, 3, 1, True),
        (4, 0, 1, True),
    ]


def test_another_species_is_refused_unless_the_user_insists():
    mouse = [("Myc", "Tert"), ("Myc", "Cdkn1a")]
    with pytest.raises(InputError, match=r"another species.*prior_ignore_case"):
        prepared(mouse)
    assert len(prepared(mouse, prior_ignore_case=True).problem.prior.target) == 2


def test_a_prior_that_matches_nothing_is_refused():
    with pytest.raises(InputError, match="Only 0 of the 1 target"):
        prepared([("araC", "araB")])
