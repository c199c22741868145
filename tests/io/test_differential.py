"""Tables of differential expression, as people rearrange them."""

import pandas as pd
import pytest

from regloom.core.errors import InputError
from regloom.io.readers.differential import from_gene_table
from regloom.io.readers.differential.headings import is_differential
from regloom.io.reading import recognise
from support.readers import read_expression, read_gene_table

ROWS = [("TP53", "7157", 1.5, "Up"), ("MYC", "4609", -2.25, "Down"), ("JUN", "3725", 0.25, "NS")]


def table(header, row):
    rows = (row.format(n=n, gene=gene, id=id_, fc=fc, way=way) for n, (gene, id_, fc, way) in enumerate(ROWS, 1))
    return "\n".join([header, *rows]).encode()


@pytest.mark.parametrize(
    ("header", "row", "second"),
    [
        (",baseMean,log2FoldChange,padj", "{id},1{n}.5,{fc},0.01", "4609"),
        ("logFC,logCPM,FDR", "{id},{fc},3.{n},0.01", "4609"),
        ("baseMean,log2FoldChange,padj,row", "1{n}.5,{fc},0.01,{gene}", "MYC"),
        ("X,log2FoldChange,padj,id", "{n},{fc},0.01,{gene}", "MYC"),
        ("gene,logFC,P.Value,group", "{gene},{fc},0.01,{way}", "MYC"),
        ("gene,log2FC (KO/WT),p-value", "{gene},{fc},0.01", "MYC"),
        ("gene,log2FoldChange,padj,log2FoldChange_shrunk", "{gene},{fc},0.01,0.1", "MYC"),
        (
            "gene,chr,start,end,baseMean,log2FoldChange,lfcSE,stat,pvalue,padj",
            "{gene},1,{id},{id}9,1{n}.5,{fc},0.3,{fc},0.01,0.02",
            "MYC",
        ),
    ],
)
def test_one_contrast_is_found_with_its_genes(header, row, second):
    assert recognise(table(header, row)) == "gene_table"
    found = from_gene_table(read_gene_table(table(header, row)))
    (contrast,) = found.contrasts
    assert (found.genes[1], contrast.name) == (second, "")
    assert contrast.measures["fold_change"].tolist() == [1.5, -2.25, 0.25]


@pytest.mark.parametrize("count", [2, 10, 250])
def test_any_number_of_fold_changes_without_tests_are_contrasts(count):
    names = [f"drug{number}" for number in range(count)]
    content = table(",".join(["gene", *(f"{name}_log2FC" for name in names)]), "{gene}" + ",{fc}" * count)
    assert recognise(content) == "gene_table"
    assert [contrast.name for contrast in from_gene_table(read_gene_table(content)).contrasts] == names


@pytest.mark.parametrize("heading", ["{contrast}_{measure}", "{measure}.{contrast}"])
def test_contrasts_side_by_side_are_not_samples(heading):
    headings = [heading.format(contrast=c, measure=m) for c in ("T_vs_B", "KO") for m in ("logFC", "adj.P.Val")]
    content = table(",".join(["gene", *headings]), "{gene},{fc},0.01,{n},0.5")
    assert recognise(content) == "gene_table"
    if heading.startswith("{contrast}"):
        with pytest.raises(InputError, match="differential expression"):
            read_expression(content.replace(b"adj.P.Val", b"padj"))
    found = from_gene_table(read_gene_table(content))
    rows = pd.concat({one.name: pd.DataFrame(one.measures, index=found.genes) for one in found.contrasts})
    rows = rows.dropna(axis=1)
    assert rows.loc["T_vs_B", "MYC"].to_dict() == {"fold_change": -2.25, "adjusted": 0.01}
    assert rows.loc["KO", "MYC"].to_dict() == {"fold_change": 2, "adjusted": 0.5}


def test_a_matrix_may_list_a_fold_change_beside_its_samples():
    assert not is_differential(["T_1", "T_2", "T_3", "FC_1", "FC_2", "FC_3", "log2FC", "pvalue", "padj"])
    assert not is_differential([f"logFC_{number}" for number in range(12)])


def test_measurements_are_never_taken_for_gene_names():
    with pytest.raises(InputError, match="No column names the genes"):
        read_gene_table(table("baseMean,log2FoldChange,padj", "1{n}.5,{fc},0.01"))


@pytest.mark.parametrize("n_genes", [30, 300])
def test_genes_named_like_headings_leave_a_matrix_a_matrix(n_genes):
    genes = [*(f"Gx{number}" for number in range(n_genes)), "ID1", "ID2", "TF", "TG", "T", "FC"]
    rows = [f"s{row}," + ",".join(f"{row + place / 7:.2f}" for place in range(len(genes))) for row in range(8)]
    assert recognise("\n".join([",".join(["sample", *genes]), *rows]).encode()) == "expression"
