"""Sample sheets, gene lists, maps, sets and networks."""

import io

import numpy as np
import pytest
import xlsxwriter

from regloom.core.errors import InputError
from regloom.io.options import ReadOptions
from regloom.io.reading import recognise
from support.readers import (
    read_edges,
    read_expression,
    read_gene_sets,
    read_gene_table,
    read_id_map,
    read_reference,
    read_regulators,
    read_samples,
)
from support.specimens import PAIRS, SPECIMENS, specimens


def test_sample_columns_get_standard_names():
    sheet = read_samples(SPECIMENS["samples"]["sheet"])
    assert sheet.samples == ("a", "b", "c")
    assert sheet.columns == {
        "Genotype": ("wt", "wt", "ko"),
        "time": ("0 min", "15 min", ""),
        "replicate": ("1", "1", "1"),
        "condition": ("wt", "wt", "ko"),
    }


def test_labels_that_differ_only_in_case_are_reported():
    sheet = read_samples(b"sample,condition,Day\na,WT,1\nb,wt,2\n")
    assert sheet.columns == {"condition": ("WT", "wt"), "time": ("1 day", "2 day")}
    assert sheet.notices[0].code == "labels_merged"


@pytest.mark.parametrize("twins", [("heat shock", "heat_shock"), ("Aa", "aa")])
def test_near_twins_that_stay_apart_raise_a_warning(twins):
    sheet = read_samples("sample,condition\na,{}\nb,{}\n".format(*twins).encode())
    assert sheet.notices[0].code == "similar_labels"


def test_a_chain_of_samples_becomes_series_and_time():
    sheet = read_samples(SPECIMENS["samples"]["Inferelator"] + b"TRUE\tb\t30\td\nTRUE\tNA\tNA\ta\nTRUE\ta\t20\te\n")
    assert sheet.samples == ("a", "b", "c", "d", "e")
    assert sheet.columns == {"series": ("a", "a", "", "a", "e"), "time": ("0", "15", "", "45", "20")}


@pytest.mark.parametrize(
    "data",
    [
        b"condition\na\twt\nb\tko\n",
        b"a\twt\nb\tko\nc\twt\n",
        b"sample,a,b\ncondition,wt,ko\n",
        b"[Header]\nDate,today\n\n[Data]\nSample_ID,index,Condition\na,ATTA,wt\nb,TCCG,ko\n",
        b"#sample,condition\na,wt\nb,ko\n",
        b"Design,\n\nCondition,Run\nwt,a\nko,b\n",
        b"sample,condition,lane\na,wt,1\na,wt,2\nb,ko,1\n",
    ],
)
def test_sample_sheets_in_other_forms(data):
    sheet = read_samples(data)
    assert (sheet.samples[:2], sheet.columns["condition"][:2]) == (("a", "b"), ("wt", "ko"))


def test_times_take_their_unit_from_a_column():
    sheet = read_samples(b"Source Name,Factor Value[time],Unit[time unit]\na,2,hour\nb,30,minute\n")
    assert sheet.columns["time"] == ("2 hour", "30 minute")


def test_a_merged_cell_labels_each_of_its_rows():
    data = io.BytesIO()
    with xlsxwriter.Workbook(data) as book:
        sheet = book.add_worksheet()
        sheet.write_column("B2", ["sample", "a", "b", "c"])
        sheet.write_column("C2", ["condition", "", "", "ko"])
        sheet.merge_range("C3:C4", "wt")
    assert read_samples(data.getvalue()).columns["condition"] == ("wt", "wt", "ko")


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"sample,time\na,0\na,5\n", "'a' is listed twice, with time '0' and '5'"),
        (b"condName,prevCol,del.t\na,b,1\nb,a,1\n", "goes round in a circle"),
        (b"condName,prevCol,del.t\na,z,1\n", "follows 'z', which is not in the sheet"),
        (b"condition,time\nwt,0\nwt,0\n", "No column names each sample"),
    ],
)
def test_sample_sheet_refusals(data, message):
    with pytest.raises(InputError, match=message):
        read_samples(data)


@pytest.mark.parametrize(
    "data",
    [
        *SPECIMENS["regulators"].values(),
        b"TP53 MYC\nNA",
        b"TP53,MYC\nNA\n",
        b"1. TP53\n2. MYC\n3. NA\n",
        b"- TP53\n- MYC\n- NA\n",
        b'tfs <- c("TP53", "MYC", "NA")',
        b'[1] "TP53" "MYC"\n[3] "NA"\n',
        b"['TP53', 'MYC', 'NA']",
        b"My favourite factors\n\ngene\nTP53\nMYC\nNA\n",
        b"TP53\tp53 family\nMYC\tbHLH\nNA\tbHLH\n",
        b'"","x"\n"1","TP53"\n"2","MYC"\n"3","NA"\n',
        b"Species,Symbol,Is TF?\nhuman,TP53,Yes\nhuman,ACTB,No\nhuman,MYC,Yes\nhuman,NA,Yes\n",
    ],
)
def test_regulators_however_they_are_listed(data):
    assert read_regulators(data).genes == ("TP53", "MYC", "NA")


@pytest.mark.parametrize("name", specimens("id_map"))
def test_maps_keep_only_names_and_know_the_symbol(name):
    found = read_id_map(SPECIMENS["id_map"][name])
    assert len(found.columns) == 2
    assert found.columns[found.symbol_column] == ("TP53", "MYC")


def test_several_names_in_a_cell_take_several_rows():
    found = read_id_map(b"gene\tsymbol\taliases\nY1\tA\tB|C\nY2\tD\t\n")
    assert found.columns == {"gene": ("Y1", "Y2", "Y1"), "symbol": ("A", "D", ""), "aliases": ("B", "", "C")}


@pytest.mark.parametrize(
    "data",
    [
        *SPECIMENS["gene_sets"].values(),
        b"TP53,early\nMYC,early\nJUN,late\n",
        b"early\tlate\tnone\nna\tna\tna\nTP53\tJUN\nMYC\n",
    ],
)
def test_gene_sets(data):
    assert read_gene_sets(data).sets == {"early": ("TP53", "MYC"), "late": ("JUN",)}


def test_gene_tables_spell_numbers_one_way():
    found = read_gene_table(SPECIMENS["gene_table"]["DESeq2"])
    assert (found.genes, found.columns) == (("TP53", "MYC"), {"log2FoldChange": ("1.5", "-2.25"), "padj": ("0.01", "")})


def test_text_among_a_gene_table_s_fractions_is_refused():
    with pytest.raises(InputError, match=r"Gene 'B', column 'lfc': '\(0.5\)' is not a number"):
        read_gene_table(b"gene,lfc\nA,1.5\nB,(0.5)\n")
    assert read_gene_table(b"gene,chr,lfc\nA,1,1.5\nB,X,#DIV/0!\n").columns == {
        "chr": ("1", "X"),
        "lfc": ("1.5", ""),
    }


def test_an_unmarked_pair_among_marked_ones_is_refused():
    with pytest.raises(InputError, match="'A', 'D' is marked neither 1 nor 0"):
        read_reference(b"A,B,1\nA,C,0\nA,D,NA\n")


@pytest.mark.parametrize("name", specimens("reference"))
def test_references(name):
    found = read_reference(SPECIMENS["reference"][name])
    assert sorted(zip(found.regulators, found.targets, strict=True)) == sorted(PAIRS)


def test_a_square_reference_says_that_its_direction_is_a_guess():
    square = b",A,B\nA,0,1\nB,0,0\n"
    assert read_reference(square).notices[-1].level == "warning"
    assert read_reference(square, ReadOptions(regulators_in="rows")).regulators == ("A",)
    assert read_reference(square, ReadOptions(regulators_in="columns")).regulators == ("B",)


@pytest.mark.parametrize("name", specimens("edges"))
def test_ranked_edges_of_other_tools(name):
    found = read_edges(SPECIMENS["edges"][name])
    assert tuple(zip(found.regulators, found.targets, strict=True)) == PAIRS
    assert found.columns["score"].tolist() == [4.5, 3.5, 2.5, 1.5]
    assert found.columns["directed"].all()


def test_an_aracne_adjacency_file_is_undirected():
    found = read_edges(b">  Input file x\nA\tB\t0.5\tC\t0.25\nB\tA\t0.5\n")
    assert (found.targets, found.columns["score"].tolist()) == (("B", "C", "A"), [0.5, 0.25, 0.5])
    assert not found.columns["directed"].any()


@pytest.mark.parametrize(
    ("written", "scores"),
    [((0.5, -0.75, 0.25), [0.5, 0.75, 0.25]), ((-9, 4, -2), [9, 4, 2]), ((9, 4, -2), [9, 4, -2])],
)
def test_signed_strengths_rank_by_size(written, scores):
    rows = "".join(f"A,{target},{score},undirected\n" for target, score in zip("BCD", written, strict=True))
    found = read_edges(f"fromNode,toNode,weight,direction\n{rows}".encode())
    assert found.columns["score"].tolist() == scores
    assert not found.columns["directed"].any()


def test_a_layer_that_a_plain_table_cannot_have_is_reported():
    found = read_expression(b"gene,a,b\nA,1,2\nB,3,4\n", ReadOptions(layer="raw"))
    assert "layer_unused" in {notice.code for notice in found.notices}


def test_our_own_edges_come_back_whole():
    found = read_edges(
        b"regulator\ttarget\tscore\tsign\tdirected\tselected\tp_value\tq_value\tregulator_symbol\trank_ggm\n"
        b"'=A\t''-B\t0.30000000000000004\t-1\tfalse\ttrue\t1e-300\t\tX\t\n'C\tD\t0.3\t\ttrue\tfalse\t\t\tY\t2\n"
    )
    assert (found.regulators, found.targets) == (("=A", "'C"), ("'-B", "D"))
    expected = {"score": [0.1 + 0.2, 0.3], "directed": [0, 1], "sign": [-1, np.nan], "selected": [1, 0]}
    expected |= {"p_value": [1e-300, np.nan], "q_value": [np.nan] * 2, "rank_ggm": [np.nan, 2]}
    np.testing.assert_equal(dict(found.columns), expected)


def test_edges_without_a_score_rank_by_p_value_or_order():
    assert read_edges(b"TF,target,pvalue\nA,B,0.5\nA,C,0.01\n").columns["score"].argmax() == 1
    assert read_edges(b"A,B\nA,C\n").columns["score"].argmax() == 0


@pytest.mark.parametrize("text", ["pathway\tfirst\ta\tb\tc", "pathway\t\ta\tb\tc\nother\t\td\te\tf"])
def test_a_gene_set_may_be_named_like_a_heading(text):
    assert read_gene_sets(text.encode()).sets["pathway"] == ("a", "b", "c")


@pytest.mark.parametrize("name", ["SRR103950{}", "WT_rep{}", "S{}"])
@pytest.mark.parametrize("headings", ["id,dex,celltype,geo_id", ",Behandlung,Linie,Nummer"])
def test_a_sheet_is_known_by_its_samples_names(name, headings):
    rows = [f"{name.format(row)},{'ab'[row % 2]},line{row // 2},GSM127586{row}" for row in range(6)]
    assert recognise("\n".join([headings, *rows]).encode()) == "samples"


@pytest.mark.parametrize("corner", ["Study_design", "sample", ""])
@pytest.mark.parametrize("factors", [("condition", "batch"), ("dex", "line")])
def test_a_sheet_with_a_column_for_each_sample(corner, factors):
    content = f"{corner},a1,a2,a3,b1,b2,b3\n{factors[0]},on,on,on,off,off,off\n{factors[1]},x,y,z,x,y,z\n".encode()
    assert recognise(content) == "samples"
    sheet = read_samples(content)
    assert (sheet.samples[3], sheet.columns[factors[0]][3], sheet.columns[factors[1]]) == ("b1", "off", tuple("xyzxyz"))


@pytest.mark.parametrize("row", [0, 5, 9000])
@pytest.mark.parametrize("heading", ["regulator,target,edge\n", ""])
def test_an_error_cell_in_a_reference_is_refused_wherever_it_is(row, heading):
    rows = [f"A,G{n},{'#DIV/0!' if n == row else int(n % 100 == 1)}\n" for n in range(9001)]
    with pytest.raises(InputError, match=rf"Line {row + 1 + bool(heading):,}, column .*'#DIV/0!' is not a number"):
        read_reference((heading + "".join(rows)).encode())


def test_go_annotations_are_gene_sets():
    rows = [("A", "enables", 1, "IDA"), ("B", "enables", 1, "IEA"), ("C", "NOT|enables", 1, "IDA"), ("A", "", 2, "IDA")]
    lines = (
        f"DB\tP\t{g}\t{how}\tGO:000000{n}\tPMID:1\t{code}\t\tF\t\t\tprotein\ttaxon:1\t20200101\tX\t\t\n"
        for g, how, n, code in rows
    )
    content = ("!gaf-version: 2.2\n" + "".join(lines)).encode()
    assert recognise(content) == "gene_sets"
    assert read_gene_sets(content).sets == {"GO:0000001": ("A", "B"), "GO:0000002": ("A",)}


def test_seurats_table_of_cells_is_a_sample_sheet():
    content = b'"","orig.ident","nCount_RNA","nFeature_RNA","res.1"\n"ATGC","x",70,47,"0"\n"CATG","x",85,52,"1"\n'
    assert (recognise(content), read_samples(content).samples) == ("samples", ("ATGC", "CATG"))


@pytest.mark.parametrize("form", ["{0}\n{1}\n{2}\n", 'c("{0}", "{1}", "{2}")', "[{0}, {1}, {2}]", "({0}, {1}, {2})"])
def test_brackets_that_belong_to_a_name_stay(form):
    genes = ("c(3)G", "l(2)gl", "Su(H)")
    assert read_regulators(form.format(*genes).encode()).genes == genes


@pytest.mark.parametrize(
    "content",
    [
        b"a,b,c,d,sample\non,on,off,off,condition\nx,y,x,y,batch\n",
        b"a,b,c,d,\non,on,off,off,condition\nx,y,x,y,batch\n",
        b",factor,a,b,c,d\n1,condition,on,on,off,off\n2,batch,x,y,x,y\n",
    ],
)
def test_the_names_of_the_factors_need_not_come_first(content):
    assert recognise(content) == "samples"
    sheet = read_samples(content)
    assert sheet.samples == tuple("abcd")
    assert sheet.columns == {"condition": ("on", "on", "off", "off"), "batch": tuple("xyxy")}


def test_groups_named_like_factors_do_not_turn_a_sheet():
    assert read_samples(b"id,sex,group\na,f,control\nb,m,treatment\n").samples == ("a", "b")


def test_numbered_samples_are_not_named_by_a_measurement():
    assert read_samples(b",condition,RIN\n101,on,7.1\n102,off,8.2\n").samples == ("101", "102")


@pytest.mark.parametrize(
    "content",
    [
        b"Early,Late\nFOS,IL6\nJUN,CCL2\nEGR1,\n",
        b'pathway,genes\nEarly,"FOS, JUN, EGR1"\nLate,"IL6, CCL2"\n',
        b"source,target,weight\nEarly,FOS,1\nEarly,JUN,1\nEarly,EGR1,1\nLate,IL6,1\nLate,CCL2,1\n",
    ],
)
def test_gene_sets_as_spreadsheets_and_decoupler_keep_them(content):
    assert read_gene_sets(content).sets == {"Early": ("FOS", "JUN", "EGR1"), "Late": ("IL6", "CCL2")}


def test_entrez_ids_that_pandas_wrote_as_decimals():
    assert read_id_map(b"symbol,entrez\nTP53,7157.0\nLINC1,\n").columns["entrez"] == ("7157", "")


def test_a_ranking_takes_the_same_words_for_signs_as_a_prior():
    edges = read_edges(b"tf,target,score,mode\nA,X,3,activates\nA,Y,2,Negative\nA,Z,1,dual\n")
    assert edges.columns["sign"].tolist() == [1, -1, 0]
