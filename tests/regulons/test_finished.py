"""Tables of results and lists of genes, in the forms in which programs and people write them."""

import re

import numpy as np
import pandas as pd
import pytest
from scipy import stats

import regloom
from regloom.core.errors import InputError
from regloom.io.readers.differential import from_gene_table
from regloom.io.reading import recognise
from support.readers import read_gene_table

GENES = np.array([f"Gx{number}" for number in range(200)])
PRIOR = {name: list(GENES[20 * n : 20 * n + 20]) for n, name in enumerate(("Rises", "Falls", "Quiet", "Still"))}
CHANGE = np.random.default_rng(0).normal(0, 0.3, 200) + np.repeat([2, -2, 0], [20, 20, 160])
T = CHANGE / 0.35
P = 2 * stats.norm.sf(np.abs(T))
Q = np.minimum(2 * P, 1)
MEAN = np.random.default_rng(1).uniform(50, 500, 200)


def deseq2(way=1, **columns):
    measures = {"baseMean": MEAN, "log2FoldChange": way * CHANGE, "lfcSE": 0.35, "stat": way * T, "pvalue": P}
    return pd.DataFrame({"gene": GENES, **measures, "padj": Q, **columns})


def cuffdiff(way=1, control="WT", case="KO"):
    ids = [f"XLOC_{number:06}" for number in range(200)]
    return pd.DataFrame(
        {"test_id": ids, "gene_id": ids, "gene": GENES, "sample_1": control, "sample_2": case, "status": "OK"}
        | {"value_1": MEAN, "value_2": MEAN * 2 ** (way * CHANGE), "log2(fold_change)": way * CHANGE}
        | {"test_stat": way * T, "p_value": P, "q_value": Q, "significant": np.where(Q < 0.05, "yes", "no")}
    )


def contrasts(frame, **saving):
    text = frame.to_csv(**{"index": False} | saving).encode()
    assert recognise(text) == "gene_table"
    return {one.name: one.measures for one in from_gene_table(read_gene_table(text)).contrasts}


def scores(table, **options):
    return regloom.activity(table, PRIOR, **options).table.set_index(["contrast", "regulator"])["score"].sort_index()


LAYOUTS = {
    "write.fit": {"AveExpr": MEAN, "Coef": CHANGE, "t": T, "P.value": P, "F": T**2, "F.p.value": P},
    "MAST": {"Pr(>Chisq)": P, "coef": CHANGE, "ci.hi": CHANGE + 1, "ci.lo": CHANGE - 1, "fdr": Q},
    "sleuth": {"pval": P, "qval": Q, "b": CHANGE * np.log(2), "se_b": 0.35 * np.log(2), "mean_obs": np.log(MEAN)}
    | dict.fromkeys(("var_obs", "tech_var", "sigma_sq", "smooth_sigma_sq", "final_sigma_sq"), 0.1),
    "likelihood ratio": {"log2FoldChange": CHANGE, "stat": T**2, "pvalue": P},
    "ratios": {"FoldChange": 2**CHANGE, "pvalue": P},
    "negative ratios": {"FoldChange": np.sign(CHANGE) * 2 ** np.abs(CHANGE), "pvalue": P},
    "logs headed as ratios": {"FoldChange": CHANGE, "pvalue": P},
    "ratios headed as logs": {"log2FC": 2**CHANGE, "pvalue": P},
    "sizes and words": {"FC": 2 ** np.abs(CHANGE), "Regulation": np.where(CHANGE > 0, "up", "down"), "pvalue": P},
    "sizes and t": {"logFC": np.abs(CHANGE), "t": T},
    "with a standard error": {"logFC": CHANGE, "logFC_SE": 0.35, "PValue": P},
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_layout_gives_the_same_changes_and_statistics(layout):
    (found,) = contrasts(pd.DataFrame({"id": GENES} | LAYOUTS[layout])).values()
    assert (found["fold_change"], found["statistic"]) == (pytest.approx(CHANGE), pytest.approx(T))


def test_tables_without_headings_or_fold_changes():
    assert contrasts(deseq2(), header=False, sep="\t")[""]["fold_change"] == pytest.approx(CHANGE)
    ranking = deseq2()[["gene", "stat"]].sort_values("stat", ascending=False)
    for header in (True, False, ["gene", "metric"]):
        assert contrasts(ranking, header=header, sep="\t")[""]["statistic"] == pytest.approx(np.sort(T)[::-1])
    assert scores(pd.Series(T, GENES)).equals(scores(ranking))


@pytest.mark.parametrize(
    ("form", "names"),
    [("{0}_{1}", ("avg_log2FC", "p_val", "pct.1", "pct.2")), ("{1}.{0}", ("Coef", "P.value", "Results"))],
)
def test_contrasts_side_by_side_with_their_other_columns(form, names):
    columns = {
        form.format(contrast, name): values
        for contrast, way in (("CTRL", 1), ("STIM", -1))
        for name, values in zip(names, (way * CHANGE, P, 0.5, 0.3), strict=False)
    }
    found = contrasts(pd.DataFrame({"gene": GENES, **columns, "max_pval": P, "F.p.value": P}))
    assert list(found) == ["CTRL", "STIM"]
    assert found["STIM"]["statistic"] == pytest.approx(-T)


@pytest.mark.parametrize(
    "columns", [{"stat": T**2, "pvalue": P}, {"t": np.abs(T), "P.Value": P}, {"F": T**2, "FDR": Q}]
)
def test_a_statistic_without_a_direction_is_refused(columns):
    with pytest.raises(InputError, match="which genes go up and which down"):
        contrasts(pd.DataFrame({"gene": GENES} | columns))


@pytest.mark.parametrize(("heading", "levels"), [("drug", ("on", "off")), ("hours", (2, 24)), ("x", (0.1, 2.5))])
@pytest.mark.parametrize("arranged", ["stacked", "by p-value", "cut"])
def test_a_column_that_tells_a_gene_s_rows_apart_makes_contrasts(heading, levels, arranged):
    table = pd.concat(deseq2(way, **{heading: level}) for way, level in zip((1, -1), levels, strict=True))
    table["call"] = np.where(table["padj"] < 0.05, np.where(table["stat"] > 0, "Up", "Down"), "NS")
    if arranged == "by p-value":
        table = table.sort_values("pvalue", kind="stable")
    elif arranged == "cut":  # The two share only ten genes.
        table = table.iloc[np.r_[:25, 215:240]]
    found = contrasts(table)
    assert list(found) == list(map(str, levels))
    assert all(len(one["statistic"]) == len(table) / 2 for one in found.values())


def test_short_tables_whose_genes_all_go_one_way_are_still_two_comparisons():
    table = pd.concat([deseq2(drug="agonist")[:12], deseq2(-1, drug="antagonist")[1:13]], ignore_index=True)
    table.loc[3, "drug"] = "Agonist"
    assert list(contrasts(table)) == ["agonist", "antagonist"]


def test_several_such_columns_and_cuffdiff_s_samples():
    parts = [
        deseq2(tissue=a, n_cells=n, sex=b, dose=c) for a, n in (("gut", 9), ("eye", 7)) for b in "FM" for c in (1, 5)
    ]
    assert list(contrasts(pd.concat(parts)))[:3] == ["gut: F: 1", "gut: F: 5", "gut: M: 1"]
    found = contrasts(pd.concat([cuffdiff(1, "c", "t1"), cuffdiff(-1, "c", "t2"), cuffdiff(-1, "t1", "t2")]))
    assert list(found) == ["t1 vs c", "t2 vs c", "t2 vs t1"]


def test_the_probes_of_a_gene_make_no_contrasts():
    rng = np.random.default_rng(2)
    table = pd.concat([deseq2()] * 3).assign(gene=rng.choice(GENES, 600), pct=rng.integers(0, 30, 600) / 30)
    table["call"] = np.where(table["stat"] > 0, "rises", "falls")
    table["passes"] = table["padj"] < 0.05
    assert list(contrasts(table.sample(frac=1, random_state=0))) == [""]


def test_joined_tables_that_nothing_tells_apart_are_refused():
    with pytest.raises(InputError, match="several rows with different values"):
        contrasts(pd.concat([deseq2(), deseq2(-1)]))
    signatures = pd.DataFrame({"a": np.r_[CHANGE, -CHANGE], "b": np.r_[T, -T]}, np.r_[GENES, GENES])
    with pytest.raises(InputError, match="several rows with different values"):
        scores(signatures, signatures=True)


@pytest.mark.parametrize("name", ["Total", "Summe"])
def test_a_row_of_totals_is_set_aside_and_named(name):
    table = deseq2()
    table.loc[200] = [name, *table.iloc[:, 1:].sum().round(4)]
    found = from_gene_table(read_gene_table(table.to_csv(index=False).encode()))
    assert found.contrasts[0].measures["fold_change"] == pytest.approx(CHANGE)
    assert name in found.notices[0].message


def test_infinity_is_the_largest_change():
    table = cuffdiff()
    table.loc[0, ["log2(fold_change)", "test_stat"]] = 1.79769e308
    table.loc[20, ["log2(fold_change)", "test_stat"]] = -np.inf, np.nan
    found = contrasts(table)[""]
    assert found["fold_change"][[0, 20]] == pytest.approx(np.abs(np.delete(CHANGE, [0, 20])).max() * np.array([1, -1]))
    assert found["statistic"][20] == pytest.approx(T[20])


def test_of_a_gene_s_rows_the_one_with_the_evidence_counts():
    twins = deseq2().iloc[:60].assign(baseMean=0.3, log2FoldChange=-4.0, stat=-0.9, pvalue=0.37, padj=np.nan)
    table = pd.concat([twins, deseq2()], ignore_index=True)
    assert scores(table).to_numpy() == pytest.approx(scores(deseq2()).to_numpy())
    by_id = table.rename(columns={"gene": "symbol"}).set_axis([f"ENSG{row:05}" for row in range(260)])
    leading = regloom.activity(by_id, PRIOR).tables["regulons"].query("regulator == 'Rises'")["target"]
    assert leading.min() == "ENSG00060"


def test_options_are_applied():
    stacked = pd.concat([deseq2(drug="on"), deseq2(-1, drug="off")], ignore_index=True)
    assert scores(stacked, preparation={"subset": {"Drug": "off"}}).equals(scores(stacked).loc[["off"]])
    assert scores(stacked, preparation={"leave_out": ["on"]}).equals(scores(stacked).loc[["off"]])
    assert set(scores(deseq2(half=["a", "b"] * 100), by="half").index.levels[0]) == {"a", "b"}
    turned = scores(deseq2(mine=-T), reading={"expression": {"score_column": "mine"}})
    assert turned["contrast", "Rises"] < 0
    without = regloom.activity(deseq2(), PRIOR, reading={"expression": {"set_aside": ["Gx0"]}})
    assert "Gx0" not in set(without.tables["genes"]["gene"])
    signatures = pd.DataFrame({"on": CHANGE, "off": -CHANGE}, GENES)
    kept = scores(signatures, signatures=True, preparation={"subset": {"contrast": "off"}})
    assert set(kept.index.levels[0]) == {"off"}


@pytest.mark.parametrize("table", [deseq2(), pd.DataFrame({"a": CHANGE, "b": -CHANGE}, GENES)])
@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"settings": {"blocks": ["batch"]}}, "blocks"),
        ({"settings": {"unit": "cells"}}, "unit"),
        ({"preparation": {"transform": "log"}}, "transform"),
        ({"preparation": {"subset": {"tissue": "gut"}}}, "tissue"),
        ({"samples": {"a": "x", "b": "y"}}, "sample sheet"),
        ({"background": list(GENES)}, "list of genes"),
    ],
)
def test_options_that_cannot_be_applied_are_refused(table, options, cause):
    with pytest.raises(InputError, match=cause):
        scores(table, signatures=True, **options)


UP, DOWN = [*GENES[:15], GENES[45], GENES[150]], [*GENES[20:33], GENES[65]]


def test_a_list_without_a_direction_claims_none():
    repressing = pd.DataFrame([(tf, gene, -1) for tf in PRIOR for gene in PRIOR[tf]], columns=["tf", "target", "sign"])
    result = regloom.activity(UP, repressing)
    assert (result.table["regulator"][0], result.table["score"][0] > 0) == ("Rises", True)
    assert result.table["q_value"].isna().all()
    assert "a list of 17 genes" in result.methods
    assert "Strongest in the list: Rises" in result.record.verdict.headline
    assert not re.search(r"\b(up|down)\b", result.record.verdict.headline)


@pytest.mark.parametrize(
    "text",
    [
        pd.DataFrame({"Up": pd.Series(UP), "Down": pd.Series(DOWN), "note": "seen"}).to_csv(index=False),
        "\n".join(["Up-regulated genes:", *UP, "", "DOWN", *DOWN]),
        f"up: {', '.join(UP)}\ndown: {' '.join(DOWN)}",
        "\n".join(["gene\tdirection", *(f"{gene}\tup" for gene in UP), *(f"{gene}\tdown" for gene in DOWN)]),
        "\n".join("\t".join([f"KO_{name}", "na", *genes]) for name, genes in (("UP", UP), ("DN", DOWN))),
    ],
    ids=["columns", "sections", "lines", "directions", "GMT"],
)
def test_lists_of_up_and_down_in_any_form(text, tmp_path):
    (path := tmp_path / "contrast.txt").write_text(text)
    found = scores(path)
    assert found.equals(scores({"up": UP, "down": DOWN}))
    assert found["contrast", "Rises"] > 0 > found["contrast", "Falls"]


def test_a_background_decides_which_genes_count():
    result = regloom.activity(UP, PRIOR, down=DOWN, background=list(GENES[:50]) + list(GENES[100:]))
    assert result.table.set_index("regulator")["targets"].to_dict() == {"Rises": 20, "Falls": 20, "Quiet": 10}
    with pytest.raises(InputError, match="background has only"):
        regloom.activity(UP, PRIOR, background=UP)
    with pytest.raises(InputError, match="known targets"):
        regloom.activity([UP[0], "not", "known"], PRIOR)


def test_regulators_given_by_id_take_the_map_s_symbols():
    prior = {"YMR037C": PRIOR["Rises"], "YKL062W": PRIOR["Falls"]}
    table = deseq2().replace({"gene": {"Gx199": "YMR037C"}})
    id_map = pd.DataFrame({"orf": ["YMR037C", "YKL062W"], "symbol": ["MSN2", "MSN4"]})
    assert set(regloom.activity(table, prior, id_map=id_map).table["regulator"]) == {"MSN2", "MSN4"}


def test_a_cut_table_keeps_its_own_adjusted_p_values():
    cut = deseq2(padj=np.minimum(2000 * P, 1))[P < 0.05]
    result = regloom.activity(cut, PRIOR)
    assert "Strongest in the table: " in result.record.verdict.headline
    counts = result.tables["contrasts"].iloc[0]
    assert 0 < counts["genes_up"] + counts["genes_down"] == (cut["padj"] <= 0.05).sum() < len(cut)
    assert regloom.activity(cut.drop(columns="padj"), PRIOR).tables["genes"]["q_value"].isna().all()


def test_a_single_regulator_needs_genes_to_be_compared_with():
    alone = {"Rises": PRIOR["Rises"]}
    with pytest.raises(InputError, match="no genes are left to compare"):
        regloom.activity(UP, evidence=alone)
    assert regloom.activity(UP, evidence=alone, background=list(GENES)).table["score"][0] > 3
