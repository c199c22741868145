"""Activity in bulk samples and in finished contrasts."""

import anndata
import numpy as np
import pandas as pd
import pytest
from scipy import stats

import regloom
from regloom.io.readers.differential import from_gene_table
from regloom.io.reading import read
from regloom.resources.example import write_example
from support.responses import DRIVER, PRIOR, bulk

PAIRED = {"condition": "control treated " * 3, "donor": "a a b b c c"}
COLUMNS = ["contrast", "regulator", "score", "p_value", "q_value", "selected", "targets", "leading_targets"]


@pytest.fixture(scope="module")
def study():
    return bulk([0, 1.5] * 3, **PAIRED)


@pytest.fixture(scope="module")
def result(study):
    return regloom.activity(**study)


def test_the_driver_leads_and_is_selected(result):
    best = result.table.iloc[0]
    assert list(result.table.columns[:8]) == COLUMNS
    assert (best["contrast"], best["regulator"], best["selected"]) == ("treated vs control", DRIVER, True)
    assert best["score"] > 0
    assert best["p_value"] == max(best["p_targets"], best["p_replicates"])
    assert best["log2_fold_change"] == pytest.approx(1.2, abs=0.4)
    assert set(best["leading_targets"].split(",")) <= set(PRIOR["target"][PRIOR["regulator"] == DRIVER])
    assert result.per_sample[DRIVER].iloc[1::2].min() > result.per_sample[DRIVER].iloc[::2].max()
    assert DRIVER in result.record.verdict.headline


def test_the_prior_shows_which_side_has_the_genes_and_the_h5ad_follows(study, tmp_path):
    names = {gene: f"v_{number}" for number, gene in enumerate(study["expression"].index)}
    values = study["expression"].rename(index=names).set_axis([f"u_{number}" for number in range(6)], axis=1)
    prior = PRIOR.assign(regulator=PRIOR["regulator"].map(lambda name: names.get(name, name)))
    values.T.to_csv(tmp_path / "turned.csv")
    found = regloom.activity(tmp_path / "turned.csv", prior.assign(target=PRIOR["target"].map(names)), contrast="none")
    assert "orientation_from_other_files" in {notice.code for notice in found.record.notices}
    found.write(tmp_path / "out.h5ad")
    pd.testing.assert_frame_equal(anndata.read_h5ad(tmp_path / "out.h5ad").to_df(), values.T, check_dtype=False)


def test_its_network_is_the_leading_targets(result):
    edges, genes = result.network.to_frame(), result.tables["genes"].set_index("gene")
    own = edges[edges["regulator"] == DRIVER]
    assert ",".join(own["target"]) == result.table["leading_targets"][0]
    assert set(edges["regulator"][edges["selected"]]) == set(result.selected["regulator"])
    assert own["log2_fold_change"].tolist() == genes["log2_fold_change"][own["target"]].tolist()


def test_the_record_holds_the_design_sample_by_sample(study, result):
    design = result.record.design
    assert design.samples == tuple(study["expression"].columns)
    assert {name: list(design.columns[name]) for name in PAIRED} == study["samples"][list(PAIRED)].to_dict("list")
    assert "treated vs control" in design.sentence


def test_the_methods_say_what_ran(result):
    assert "donor as a block" in result.methods
    assert "Smyth" in result.methods
    assert "network was inferred" not in result.methods


def test_turning_the_contrast_turns_the_scores(study, result):
    turned = regloom.activity(**study, contrast=("condition", "control", "treated")).table
    assert turned["score"].to_numpy() == pytest.approx(-result.table["score"].to_numpy())
    assert turned["q_value"].to_numpy() == pytest.approx(result.table["q_value"].to_numpy())


def test_the_order_of_genes_samples_and_edges_does_not_matter(study, result):
    shuffled = {name: frame.sample(frac=1, random_state=0) for name, frame in study.items()}
    shuffled["expression"] = shuffled["expression"].iloc[:, ::-1]
    pd.testing.assert_frame_equal(regloom.activity(**shuffled).table, result.table, rtol=1e-5)


def test_names_alone_can_give_the_design(study, result):
    names = [f"{donor}_{group}" for donor in "abc" for group in ("control", "treated")]
    pd.testing.assert_frame_equal(
        regloom.activity(study["expression"].set_axis(names, axis=1), PRIOR).table, result.table
    )


def test_a_complex_needs_no_gene_of_its_own(study):
    found = regloom.activity(**study | {"prior": PRIOR.replace({"regulator": {DRIVER: "AP1"}})})
    assert found.table["regulator"][0] == found.network.to_frame()["regulator"][0] == "AP1"
    assert np.isnan(found.table["log2_fold_change"][0])


def test_donors_who_differ_select_nothing_though_their_targets_move_together():
    tables = [regloom.activity(**bulk([0] * 8, seed, condition="ctrl dex " * 4)).table for seed in range(20)]
    assert sum(table["selected"].any() for table in tables) <= 2
    assert sum((table["p_targets"] < 0.05 / len(table)).any() for table in tables) >= 10


def test_missing_values_and_logged_data(study):
    logged = np.log2(study["expression"] / study["expression"].mean() * 500 + 1)
    holed = logged.mask(np.random.default_rng(0).random(logged.shape) < 0.05)
    assert regloom.activity(**study | {"expression": holed}).selected["regulator"].iloc[0] == DRIVER


def test_an_interaction_finds_the_response_that_a_knockout_loses():
    design = {"genotype": "WT " * 6 + "KO " * 6, "treatment": "mock IR " * 6}
    table = regloom.activity(**bulk([0, 2] * 3 + [0] * 6, **design)).selected
    own = table[table["regulator"] == DRIVER]
    assert dict(zip(own["contrast"], np.sign(own["score"]), strict=True)) == {
        "WT: IR vs mock": 1,
        "interaction of IR vs mock with KO vs WT": -1,
    }


def test_the_example_gives_the_order_of_events_and_groups_a_family(tmp_path):
    found = regloom.activity(**write_example(tmp_path, "activity"))
    timing = found.tables["timing"].set_index("regulator")
    drivers = timing.loc[timing.index.isin(["TF01", "TF04", "TF05", "TF06"])]
    assert drivers["direction"].to_dict() == {"TF01": 1, "TF04": 1, "TF05": -1, "TF06": 1}
    assert list(drivers.index) == ["TF01", "TF04", "TF05", "TF06"]
    assert drivers["peak"].tolist() == [120, 240, 480, 480]
    assert drivers["onset"].to_numpy() == pytest.approx([37.5, 100, 180, 330], rel=0.2)
    assert ((timing["onset_low"] <= timing["onset"]) & (timing["onset"] <= timing["onset_high"])).all()
    groups = found.selected.query("contrast == '2h vs 0h'").set_index("regulator")["group"]
    assert groups["TF01"] == groups["TF02"] == groups["TF03"] != groups["TF04"]
    assert "order of events" in found.report()


def test_a_course_without_replicates_is_ranked_and_timed_with_no_error_rate():
    found = regloom.activity(**bulk([0, 0.2, 2, 3, 1], time="0 1 2 3 4"))
    timed = found.tables["timing"].set_index("regulator").loc[DRIVER]
    assert found.table["q_value"].isna().all()
    assert timed["peak"] == 3
    assert np.isnan(timed["peak_low"])


def as_written_by(program, genes):
    change, t, p = genes["log2_fold_change"], genes["t"], genes["p_value"]
    columns = {
        "DESeq2": {"baseMean": 100, "log2FoldChange": change, "lfcSE": change / t, "stat": t, "pvalue": p, "padj": p},
        "edgeR": {"logFC": change, "logCPM": 5.5, "F": t**2, "PValue": p, "FDR": p},
        "limma": {"logFC": change, "AveExpr": 5.5, "t": t, "P.Value": p, "adj.P.Val": p, "B": t**2 - 4},
        "Seurat": {"p_val": p, "avg_log2FC": change, "pct.1": 0.5, "pct.2": 0.4, "p_val_adj": p},
    }
    if program in columns:
        return pd.DataFrame(columns[program]).set_index(genes["gene"].rename(None))
    both = pd.concat(
        [genes.assign(group="up"), genes.assign(group="down", log2_fold_change=-change, t=-t)], ignore_index=True
    )
    if program == "scanpy":
        names = {
            "group": "group",
            "gene": "names",
            "t": "scores",
            "log2_fold_change": "logfoldchanges",
            "p_value": "pvals",
        }
        return both[list(names)].rename(columns=names)
    markers = both[(both["p_value"] < 0.01) & (both["log2_fold_change"] > 0)]
    names = {"p_value": "p_val", "log2_fold_change": "avg_log2FC", "group": "cluster", "gene": "gene"}
    return markers[list(names)].rename(columns=names).set_index(markers["gene"].rename(None) + ".1")


@pytest.mark.parametrize("program", ["DESeq2", "edgeR", "limma", "Seurat", "scanpy", "FindAllMarkers"])
def test_a_table_of_differential_expression_is_ranked_with_no_error_rate(program, result, tmp_path):
    frame = as_written_by(program, result.tables["genes"])
    frame.to_csv(tmp_path / "up.csv")
    for source in (tmp_path / "up.csv", frame):
        table = regloom.activity(source, PRIOR).table
        assert table["regulator"][0] == DRIVER
        assert table["score"][0] > 0
        assert table["contrast"].nunique() == 1 + (program in ("scanpy", "FindAllMarkers"))
        assert table[["p_value", "q_value", "p_targets"]].isna().all(axis=None)
        assert not table["selected"].any()
    if program in ("DESeq2", "limma"):
        # Only the counts show which regulators are faintly expressed.
        abundant = result.table.set_index("regulator").query("expression > 100")["score"]
        assert table.set_index("regulator")["score"][abundant.index].tolist() == pytest.approx(
            abundant.tolist(), rel=1e-4
        )


def test_a_table_may_mix_decimal_commas_and_points():
    table = read(b"gene;logFC;P.Value\nA;1,5;0.002\nB;-1.234,25;0,5\nC;0,25;1.5e-8\n", "gene_table")
    measures = from_gene_table(table).contrasts[0].measures
    assert (measures["fold_change"].tolist(), measures["p_value"].tolist()) == (
        [1.5, -1234.25, 0.25],
        [0.002, 0.5, 1.5e-8],
    )


def test_signatures_are_named_by_their_headings(result):
    change = result.tables["genes"].set_index("gene")["log2_fold_change"]
    scores = regloom.activity(pd.DataFrame({"up": change, "down": -change}), PRIOR, signatures=True).table
    wide = scores.pivot_table("score", "regulator", "contrast")
    assert wide["up"].idxmax() == DRIVER
    assert wide["up"].to_numpy() == pytest.approx(-wide["down"].to_numpy())
    assert stats.spearmanr(wide["up"], result.table.set_index("regulator")["score"][wide.index])[0] > 0.9


@pytest.mark.parametrize(
    ("changed", "cause"),
    [
        ({"prior": None}, "needs a prior"),
        ({"prior": PRIOR.assign(target=PRIOR["target"].str.lower())}, "another species"),
        ({"prior": PRIOR.assign(target="x" + PRIOR["target"])}, "Only 0 of"),
        ({"prior": PRIOR.groupby("regulator").head(3)}, "No regulator of the prior has 5 targets"),
        ({"signatures": True, "by": "donor"}, "finished contrasts"),
    ],
)
def test_refusals_name_the_cause(study, changed, cause):
    with pytest.raises(regloom.InputError, match=cause):
        regloom.activity(**study | changed)


def test_an_inferred_network_serves_as_a_prior(tmp_path):
    files = write_example(tmp_path, "steady")
    inferred = regloom.infer(files["expression"], "correlation", regulators=files["regulators"], threads=1)
    inferred.write(tmp_path / "edges.tsv")
    inferred.write(tmp_path / "regulons.gmt")
    found = [
        regloom.activity(files["expression"], prior).per_sample
        for prior in (inferred, tmp_path / "edges.tsv", tmp_path / "regulons.gmt")
    ]
    own = pd.read_csv(files["expression"], sep="\t", index_col=0).loc["TF01"]
    assert found[0]["TF01"].corr(own) > 0.7
    for other in found[1:]:
        pd.testing.assert_frame_equal(other, found[0])


@pytest.mark.parametrize(
    ("matrix", "prior", "contrast", "driver"),
    [
        ("airway/expression", "human", "treated vs control", "NR3C1"),
        ("p53-mouse/expression", "mouse_by_orthology", "p53_IR vs p53_mock", "Trp53"),
        ("hypoxia/deseq2", "human", "deseq2", "HIF1A"),
    ],
)
def test_public_studies_name_their_drivers(shared, matrix, prior, contrast, driver):
    path = shared / f"data/{matrix}.tsv.gz"
    sheet = path.with_name("samples.tsv")
    table = regloom.activity(
        path, shared / f"resources/collectri/{prior}.tsv.gz", samples=sheet if sheet.exists() else None
    ).table
    best = table[table["contrast"] == contrast].head(3).set_index("regulator")
    assert best["selected"][driver] == sheet.exists()
    assert not table.query("contrast == 'null_IR vs null_mock' and regulator == 'Trp53'")["selected"].any()
