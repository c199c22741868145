import gzip

import numpy as np
import pandas as pd
import pytest
from scipy import sparse

from regloom.core.errors import InputError
from regloom.io.options import ReadOptions
from regloom.io.readers.expression.orientation import transposed
from regloom.io.text import tokenizer
from support.readers import read_expression
from support.specimens import GENES, SAMPLES, SPECIMENS, VALUES, specimens, table


def read(data, **options):
    return read_expression(data.encode() if isinstance(data, str) else data, ReadOptions(**options), "f")


def codes(found):
    return {notice.code for notice in found.notices}


@pytest.mark.parametrize("name", specimens("expression"))
def test_every_container_gives_the_same_matrix(name):
    found = read(SPECIMENS["expression"][name])
    assert (found.genes, found.samples) == (GENES, SAMPLES)
    assert sparse.issparse(found.values) == name.startswith(("10x", "h5ad", "loom"))
    np.testing.assert_array_equal(sparse.csr_array(found.values).toarray(), VALUES)
    assert found.layout.orientation_certain


def test_blocks_join_up_and_lines_are_counted_across_them(monkeypatch):
    monkeypatch.setattr(tokenizer, "BLOCK", 64)
    rows = [("gene", "note", "a", "b"), *((f"G{n}", f'"two\nlines {n}"', n, 0.5) for n in range(100))]
    found = read(table(rows))
    assert found.values[:, 0].tolist() == list(range(100))
    assert found.identifiers["note"][99] == "two\nlines 99"
    with pytest.raises(InputError, match="Line 202, column 'b': 'x'"):
        read(table([*rows, ("G", "n", 1, "x")]))


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "f: It is empty"),
        ("gene,a,b\n", "headings but no rows"),
        ("gene,a,b\nA,1,2\nB,3\nC,5,6\n", r"Line 3 \('B'\) has 2 cells, but the table has 3"),
        ("gene,a,b\nA,1,2\nB,3,4,5\nC,5,6\n", r"Line 3 \('B'\) has 4 cells"),
        ("gene,a,b\nA,1\nB,3,4\nC,5,6\n", r"Line 2 \('A'\) has 2 cells"),
        ("gene,a,b\nA,1,2,3\nB,3,4,5\n", "only 3 headings"),
        ("gene,a,b\nA,1,2\nB,3,high\nC,5,6\n", "Line 3, column 'b': 'high' is not a number"),
        ("gene,a,b\nA,low,2\nB,3,4\nC,5,6\n", "Line 2, column 'a': 'low' is not a number"),
        ("gene,a,b\nA,1,2 ng\nB,3,4 ng\n", "Line 2, column 'b': '2 ng' is not a number"),
        ("gene,a,b\nA,1,2\nB,-Inf,4\n", "Line 3, column 'a': '-Inf' is infinite"),
        ("gene\ta\tb\nA\t1,234\t2\nB\t3\t4\n", "'1,234' could start the decimals or separate thousands"),
        ("gene\ta\tb\nA\t1.5\t2.5\nB\t3,5\t4\n", "'3,5' does not fit the decimal point"),
        ("gene\ta\tb\nA\t6.220\t950\nB\t19.253\t4\n", "'6.220' could start the decimals"),
        ("<!DOCTYPE html>\n<html>1,2\n", "web page"),
        ("@read1\nACGT\n+\nIIII\n", "holds sequences"),
        ("Status\ta.bam\nAssigned\t5\nUnassigned_Ambiguity\t1\n", "featureCounts' summary"),
        (SPECIMENS["id_map"]["GEO platform"], "download the series matrix"),
        ("gene,sample,value\nA,s1,1\nA,s1,2\n", "'A' has more than one value in sample 's1'"),
        ("A\nB\nC\n", "one column only"),
        ("a,b\nA,B\nC,D\n", "no column of numbers"),
        ("sample_1,sample_2\n1.5,2\n3,4\n", "no gene names"),
        ("PAR1\0\0\0\3", "not text"),
        (b"gene,a\nA\x81\x8d,1\n", "not text in UTF-8"),
        (gzip.compress(b"X\n\0\0\0\3\0\4"), r"(?s)R object.*readRDS.*writeMM"),
        (",baseMean,log2FoldChange,pvalue,padj\nA,1.5,2,0.1,0.2\nB,3,4,0.5,0.6\n", "differential expression"),
        ("gene,logFC,AveExpr,t,P.Value,B\nA,1.5,2,3,0.1,2\nB,3,4,1,0.5,6\n", "differential expression"),
        ('!Series_title\t"x"\n"ID_REF"\t"GSM1"\n', "supplementary counts file"),
    ],
)
def test_bad_input_is_refused_with_its_place_and_cause(content, message):
    with pytest.raises(InputError, match=message):
        read(content)


@pytest.mark.parametrize(
    ("cells", "options", "expected"),
    [
        (("1,234.5", "2"), {}, [1234.5, 2]),
        (("1.234,5", "2"), {}, [1234.5, 2]),
        (("1 234", "\u22122.5"), {}, [1234, -2.5]),
        (("1,234", "2"), {"decimal": "point"}, [1234, 2]),
        (("1,234", "2"), {"decimal": "comma"}, [1.234, 2]),
        (("#N/A", "+1E3"), {}, [np.nan, 1000]),
        (("\uff11\uff0e\uff15", "2"), {}, [1.5, 2]),
        (("null", "-"), {}, [np.nan, np.nan]),
    ],
)
def test_spellings_of_numbers(cells, options, expected):
    found = read(table([("gene", "a", "b"), ("A", *cells), ("B", 1, 2)]), **options)
    np.testing.assert_array_equal(found.values[0], expected)


def test_shape_never_decides_orientation():
    for rows, columns in ((3, 40), (40, 3)):
        cells = [("", *(f"c{n}" for n in range(columns))), *((f"r{n}", *[0.5] * columns) for n in range(rows))]
        found = read(table(cells))
        assert (len(found.genes), found.layout.orientation_certain) == (rows, False)
        assert "orientation_uncertain" in codes(found)
        flipped = transposed(found)
        assert (flipped.genes, flipped.samples, flipped.notices) == (found.samples, found.genes, ())
        assert read(table(cells), orientation="samples_in_rows").genes == flipped.genes


def test_names_outweigh_a_corner_left_by_transposing():
    found = read("gene,ENSG00000000001,ENSG00000000002\nGSM10001,1,2\nGSM10002,3,4\n")
    assert found.samples == ("GSM10001", "GSM10002")
    assert found.values.tolist() == [[1, 3], [2, 4]]


def test_repeated_samples_are_numbered_and_transposing_restores_them():
    found = read(",a,a,b\nx,1,2,3\ny,4,5,6\n")
    assert found.samples == ("a", "a_2", "b")
    assert "samples_renamed" in codes(found)
    assert transposed(found).genes == ("a", "a", "b")


@pytest.mark.parametrize(
    ("content", "genes", "samples"),
    [
        ("A,1,2\nB,3,4\n", ("A", "B"), ("sample_1", "sample_2")),
        ("7157,1.5,2\n4609,3,4\n", ("7157", "4609"), ("sample_1", "sample_2")),
        ("GeneID,0,15\n7157,1,2\n4609,3,4\n", ("7157", "4609"), ("0", "15")),
        ("thing,0,15,30\nA,1.5,2,3\nB,3,4.5,5\n", ("A", "B"), ("0", "15", "30")),
        (",gene,a,b\n0,A,1,2\n1,B,3,4\n", ("A", "B"), ("a", "b")),
        ("No.,Gene,a,b\n1,A,1,2\n2,B,3,4\n", ("A", "B"), ("a", "b")),
        ("REF,a,a,b,b\ngene,raw_counts,RPKM,raw_counts,RPKM\nA,1,2,3,4\nB,3,4,5,6\n", ("A", "B"), ("a", "b")),
        (",TP53 (7157),MYC (4609)\nACH-01,1,2\nACH-02,3,4\n", ("TP53 (7157)", "MYC (4609)"), ("ACH-01", "ACH-02")),
        ("gene_name,gene_id,a,b\nX,E1,1,2\nX,E2,3,4\n", ("E1", "E2"), ("a", "b")),
        ("Description,Probe,a,b\na kinase,P1,1,2\nunknown,P2,3,4\n", ("P1", "P2"), ("a", "b")),
        ("liver,brain,gene\n120,5,A\n7,9,B\n", ("A", "B"), ("liver", "brain")),
        ("gene a b\nA 1,5 2,5\nB 3,5 4,5\n", ("A", "B"), ("a", "b")),
        ("gene,wt_mean,ko_mean\nA,1,2\nB,3,4\n", ("A", "B"), ("wt_mean", "ko_mean")),
        ("gene,raw_1,norm_1\nA,1,2\nB,3,4\n", ("A", "B"), ("raw_1", "norm_1")),
        ("gene,a,b,TPM (a),TPM (b)\nA,1,2,3,4\nB,3,4,5,6\n", ("A", "B"), ("a", "b")),
        ("ID,a.AVG_Signal,a.Detection Pval,b.AVG_Signal,b.Detection Pval\nA,9,0,8,1\n", ("A",), ("a", "b")),
        ("G1\tG2\n0.5\t1.5\n2.5\t3\n", ("G1", "G2"), ("sample_1", "sample_2")),
        ("gene,a,b,\nA,1,2,\n,,,\nB,3,4,\n", ("A", "B"), ("a", "b")),
        (",,\n,gene,a,b\n,A,1,2\n,B,3,4\n", ("A", "B"), ("a", "b")),
        ("gene,a,b\nA,1,2\ngene,a,b\nB,3,4\n", ("A", "B"), ("a", "b")),
        ('gene\ta\tb\n"A\t1\t2\nB\t3\t4\n', ('"A', "B"), ("a", "b")),
    ],
)
def test_headers_and_names_in_other_forms(content, genes, samples):
    found = read(content)
    assert (found.genes, found.samples) == (genes, samples)


def test_labels_among_the_values_become_identifiers_and_annotations():
    found = read("id,symbol,length,a,b\ngroup,,,wt,ko\nE1,A,100,1,2\nE2,B,200,3,4\n")
    assert found.identifiers == {"symbol": ("A", "B")}
    assert found.annotations["condition"] == ("wt", "ko")
    assert found.layout.set_aside == ("symbol", "length", "group")
    found = read("sample,Time (h),genotype,A,B\ns1,0,wt,1,2\ns2,1.5,ko,3,4\n")
    assert found.genes == ("A", "B")
    assert found.annotations["time"] == ("0 h", "1.5 h")


def test_every_part_can_be_corrected():
    content = "id,symbol,length,a,b\nE1,A,100,1,2\nE2,B,200,3,4\nE3,C,300,5,6\n"
    found = read(content, id_column="symbol", keep=("length",), set_aside=("b", "C"))
    assert (found.genes, found.samples, found.identifiers) == (("A", "B"), ("length", "a"), {"id": ("E1", "E2")})
    assert read("1,2,3\n4,5,6\n9,8,7\n", header=True, id_column="1").samples == ("2", "3")
    assert read("x,1,2\n" + content, skip_lines=1).samples == ("a", "b")
    with pytest.raises(InputError, match="no row or column 'z'"):
        read(content, set_aside=("z",))


@pytest.mark.parametrize("name", specimens("expression"))
def test_what_was_understood_reads_the_same_when_given_back(name):
    first = read(SPECIMENS["expression"][name])
    again = read_expression(SPECIMENS["expression"][name], first.understood)
    assert (again.genes, again.samples) == (GENES, SAMPLES)


def test_a_new_series_starts_where_time_goes_back():
    found = read("Time\tG1\tG2\n\n0\t1\t2\n50\t3\t4\n\n0\t5\t6\n50\t7\t8\n")
    assert found.annotations == {"series": ("series1", "series1", "series2", "series2"), "time": ("0", "50") * 2}
    assert found.values[0].tolist() == [1, 3, 5, 7]


def test_measures_of_one_sample_are_not_samples():
    found = read("gene_id\tlength\texpected_count\tTPM\tFPKM\nA\t9\t55\t2\t1\nB\t9\t95\t3\t2\n")
    assert found.values.tolist() == [[55], [95]]


def test_another_measure_can_be_picked():
    found = read(SPECIMENS["expression"]["counts and TPM"], layer="TPM")
    assert (found.values[0].tolist(), found.choices.layers) == ([1.5, 2.5, 3.5, 4.5], ("counts", "tpm"))
    assert len(read(SPECIMENS["expression"]["counts and TPM"], keep=("ctrl_1_TPM",)).samples) == 8


def test_a_long_table_keeps_its_design_and_reports_absent_rows():
    content = "gene,sample,time,count,tpm\nA,s1,0,1,0.5\nA,s2,5,2,0.7\nB,s2,5,4,0.9\n"
    found = read(content)
    np.testing.assert_array_equal(found.values, [[1, 2], [np.nan, 4]])
    assert (found.annotations, codes(found)) == ({"time": ("0", "5")}, {"long_form", "absent_rows"})
    assert read(content, layer="tpm").values[0].tolist() == [0.5, 0.7]


@pytest.mark.parametrize("encoding", ["cp1252", "utf-8", "utf-16"])
def test_accents_far_into_a_file_are_read_as_typed(encoding, monkeypatch):
    monkeypatch.setattr(tokenizer, "BLOCK", 2**12)
    genes = (*(f"G{n}" for n in range(3000)), "protéine_A", "protèine_A", "Ã_É")
    assert read(("gene,a,b\n" + "".join(f"{gene},1,2\n" for gene in genes)).encode(encoding)).genes == genes


def counts_with(**columns):
    rng = np.random.default_rng(1)
    means = rng.lognormal(5, 1, (200, 1))
    samples = dict(zip(["liver", "lung", "gut", "skin", "bone", "eye"], rng.poisson(means, (200, 6)).T, strict=True))
    extra = {name: make(rng, means[:, 0]) for name, make in columns.items()}
    return pd.DataFrame(samples | extra, index=pd.Index([f"Gene{n}" for n in range(200)], name="gene"))


def test_annotations_are_known_by_their_values_under_any_heading():
    frame = counts_with(ref=lambda rng, _: rng.integers(1000, 10**6, 200), gc=lambda rng, _: rng.uniform(0.3, 0.6, 200))
    for given in (frame, frame.to_csv(), frame.iloc[:, ::-1].to_csv()):
        found = read(given)
        assert (len(found.samples), set(found.layout.set_aside)) == (6, {"ref", "gc"})
        assert "odd_columns" in codes(found)
    assert "gc" in read(frame, keep=("gc",)).samples


@pytest.mark.parametrize(
    "make",
    [
        lambda rng, means: rng.poisson(means * 100),
        lambda rng, means: rng.poisson(means / 1000),
        lambda rng, means: rng.poisson(rng.permutation(means)),
    ],
    ids=["deep", "failed", "another tissue"],
)
def test_an_unusual_sample_is_still_a_sample(make):
    assert read(counts_with(blood=make)).samples[-1] == "blood"


@pytest.mark.parametrize("set_aside", [(), ("RIN",), ("age",)])
def test_setting_a_column_aside_raises_no_question_about_decimals(set_aside):
    rows = [(f"P{n}", 50 + n, 7.5, *[f"8.{n}10"] * 25) for n in range(5)]
    content = table([("sample", "age", "RIN", *(f"G{n}" for n in range(25))), *rows], ",")
    assert read(content, set_aside=set_aside).values[-1, 0] == 8.01
    assert (
        read(table([("sample", "age", *(f"G{n}" for n in range(25))), *(r[:2] + r[3:] for r in rows)])).values[0, 0]
        == 8.01
    )


def test_the_last_columns_of_a_wide_table_and_its_samples_are_offered():
    content = table(
        [("sample", *(f"G{n}" for n in range(2000)), "purity"), *((f"P{n}", *[0.5] * 2001) for n in range(3))]
    )
    found = read(content, set_aside=("P1", "purity"))
    assert (found.samples, len(found.genes)) == (("P0", "P2"), 2000)
    assert (found.choices.columns[-1], found.choices.samples) == ("purity", ("P0", "P1", "P2"))


def test_geo_characteristics_describe_the_samples():
    assert read(SPECIMENS["expression"]["GEO"]).annotations["time"] == ("0 h", "1 h", "2 h", "3 h")
