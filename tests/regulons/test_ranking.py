"""Which regulator is named first: joined evidence, expression, findings, and the tables that say why."""

import numpy as np
import pandas as pd
import pytest

import regloom
from regloom.regulons.cell_cycle import MARKERS
from support.responses import DRIVER, PRIOR, bulk, cells

GENES = [f"G{number}" for number in range(3000)]
SAMPLES = [f"{group}_{number}" for group in ("control", "treated") for number in (1, 2, 3)]


def sets(count, size, seed=0, genes=GENES, prefix="R"):
    rng = np.random.default_rng(seed)
    return {f"{prefix}{number}": rng.choice(genes, size, replace=False).tolist() for number in range(count)}


def edges(regulons):
    return pd.DataFrame(
        [(name, gene) for name, own in regulons.items() for gene in own], columns=["regulator", "target"]
    )


def study(changes, levels=None, genes=GENES, depth=500, seed=0):
    """Counts of 3 against 3, with these log2 fold changes, and these mean counts in place of the usual."""
    rng = np.random.default_rng(seed)
    means = pd.Series(depth * rng.lognormal(0, 0.5, len(genes)), genes)
    means = pd.concat([means.drop(list(levels or {}), errors="ignore"), pd.Series(levels or {}, dtype=float)])
    change = pd.Series(changes, dtype=float).reindex(means.index, fill_value=0)
    logged = np.outer(change, [0, 0, 0, 1, 1, 1]) + rng.normal(0, 0.15, (len(means), 6))
    return pd.DataFrame(rng.poisson(means.to_numpy()[:, None] * 2**logged), means.index, SAMPLES)


def rows(result):
    return result.table.set_index("regulator")


KNOWN = sets(30, 20)
RESPONSE = dict.fromkeys(KNOWN["R7"], 1.5)


@pytest.mark.parametrize("change", [1, -1])
def test_evidence_of_a_single_regulator_is_enough(change):
    bound = sets(1, 400)
    best = regloom.activity(study(dict.fromkeys(bound["R0"][:80], change)), evidence=edges(bound)).table.iloc[0]
    assert (best["selected"], best["evidence"], np.sign(best["score"])) == (True, "binding", change)
    assert not regloom.activity(study({}), evidence=edges(bound)).table["selected"].any()


def test_a_regulator_that_the_prior_lacks_is_found():
    bound = sets(20, 300, seed=1, prefix="B")
    result = regloom.activity(study(dict.fromkeys(bound["B3"][:100], 1)), KNOWN, evidence=edges(bound))
    assert result.selected["regulator"].tolist() == ["B3"] == result.tables["shortlist"]["regulator"].tolist()


def test_evidence_tells_relatives_apart_and_counts_once_if_it_is_given_twice():
    bound = sets(20, 200, seed=1)
    counts = study(RESPONSE | dict.fromkeys(bound["R7"][:60], 1))
    once, twice = (
        regloom.activity(counts, KNOWN | {"A_TWIN": KNOWN["R7"]}, evidence=[edges(bound)] * copies) for copies in (1, 2)
    )
    assert once.selected[["regulator", "group"]].to_numpy().tolist() == [["R7", "R7"], ["A_TWIN", "R7"]]
    assert rows(once)["evidence"][["R7", "A_TWIN"]].tolist() == ["known targets,binding", "known targets"]
    assert rows(twice)["score"]["R7"] == pytest.approx(rows(once)["score"]["R7"], rel=1e-3)
    assert once.tables["support"].query("regulator == 'R7'")["contribution"].sum() == pytest.approx(
        rows(once)["score"]["R7"], rel=1e-3
    )


def test_co_expression_is_known_by_being_mutual_and_names_no_regulator_of_its_own():
    modules = {gene: GENES[start : start + 30] for start in range(0, 600, 30) for gene in GENES[start : start + 10]}
    result = regloom.activity(study(RESPONSE), KNOWN, evidence=edges(modules))
    assert list(result.record.fitted["libraries"].values()) == ["known targets", "co-expression"]
    assert set(result.table["regulator"]) == set(KNOWN)


def test_the_cell_cycle_comes_after_a_driver_and_first_without_one():
    markers = sorted(MARKERS)
    prior, genes = KNOWN | {"E2F4": markers[:120], "FOXM1": markers[90:]}, GENES + markers
    dividing = dict.fromkeys(markers, 2)
    result = regloom.activity(study(RESPONSE | dividing, genes=genes), prior)
    assert result.table["regulator"][0] == "R7"
    assert result.selected.query("cell_cycle")["regulator"].iloc[0] in ("E2F4", "FOXM1")
    assert result.tables["shortlist"]["regulator"].tolist() == ["R7"]
    assert "the genes of the cell cycle" in result.methods
    assert regloom.activity(study(dividing, genes=genes), prior).table["regulator"][0] in ("E2F4", "FOXM1")


def test_a_silent_regulator_comes_last_and_is_never_selected():
    result = regloom.activity(
        study(RESPONSE, {"R7": 300, "A_TWIN": 3}), KNOWN | {"A_TWIN": KNOWN["R7"], "AP1": GENES[:9]}
    )
    last = result.table.iloc[-1]
    assert (last["regulator"], last["expressed"], last["selected"], last["group"]) == ("A_TWIN", False, False, "")
    assert rows(result)["expression"]["R7"] == pytest.approx(300, rel=0.3)
    assert rows(result)["expressed"]["AP1"] is pd.NA
    assert "A_TWIN" not in result.record.verdict.headline
    assert "A_TWIN" in result.record.verdict.detail
    assert "A_TWIN" not in set(result.network.to_frame()["regulator"])


def test_a_knockout_is_expressed_and_names_its_family():
    counts = study(dict.fromkeys(KNOWN["R7"], -1) | {"Z_TWIN": -20}, {"R7": 300, "Z_TWIN": 300})
    best = regloom.activity(counts, KNOWN | {"Z_TWIN": KNOWN["R7"][:15]}).selected
    assert best[["regulator", "group", "expressed"]].to_numpy().tolist() == [
        ["Z_TWIN", "Z_TWIN", True],
        ["R7", "Z_TWIN", True],
    ]


def test_a_shallow_library_cannot_show_that_a_regulator_is_silent():
    best = regloom.activity(study(RESPONSE, {"R7": 3}, depth=30), KNOWN).table.iloc[0]
    assert (best["regulator"], best["selected"], best["expressed"] is pd.NA) == ("R7", True, True)


@pytest.mark.parametrize(("n_genes", "silent"), [(3000, False), (13_000, True)])
def test_a_gene_is_silent_by_its_absence_only_from_a_whole_genome(n_genes, silent):
    genes = [f"G{number}" for number in range(n_genes)] + [name for name in KNOWN if name != "R7"]
    prior = KNOWN | {"R1": [*KNOWN["R1"], "R7"], "NFKB": KNOWN["R7"]}
    found = rows(regloom.activity(study(RESPONSE, genes=genes), prior))
    assert found["selected"][["R7", "NFKB"]].tolist() == [not silent, True]


@pytest.mark.parametrize(("mean", "silent"), [("baseMean", True), ("AveExpr", False)])
def test_only_a_tables_mean_counts_can_show_silence(mean, silent):
    genes = [*GENES, "R7"]
    change = pd.Series(RESPONSE).reindex(genes, fill_value=0) + np.random.default_rng(0).normal(0, 0.1, len(genes))
    headings = ("log2FoldChange", "pvalue") if silent else ("logFC", "P.Value")
    table = pd.DataFrame({mean: [900 if silent else 9] * len(GENES) + [1.5], headings[0]: change, headings[1]: 0.5})
    assert regloom.activity(table, KNOWN).table["regulator"].iloc[-1 if silent else 0] == "R7"


def test_cells_are_judged_within_their_type():
    data = cells()
    values = data.X.toarray()
    values[(data.obs["cell_type"] == "A").to_numpy(), 4] = 0
    values[(data.obs["cell_type"] != "A").to_numpy(), 4] += 1
    data.X = values
    table = regloom.activity(data, PRIOR, by="cell_type", contrast="condition:stim:ctrl").table
    own = table[table["regulator"] == DRIVER]
    assert own["expressed"].tolist() == [False, True, True]
    assert not own["selected"].any()
    headline = regloom.activity(data, PRIOR, by="cell_type").record.verdict.headline
    assert "TF07 in A, TF08 in B and TF09 in C" in headline


def test_a_row_that_rests_on_one_gene_is_marked_and_five_targets_are_enough():
    prior = KNOWN | {"ONE": GENES[:5], "FIVE": GENES[5:10]}
    found = rows(regloom.activity(study({"G0": 5} | dict.fromkeys(GENES[5:10], 1)), prior))
    assert found.loc["ONE", ["rests_on", "selected", "group"]].tolist() == ["G0", False, ""]
    assert found.loc["FIVE", ["rests_on", "selected", "group"]].tolist() == ["", True, "FIVE"]
    assert found.index[0] == "FIVE"


def test_leading_targets_come_with_their_sources():
    prior = edges(KNOWN).assign(resources="TRRUST;SIGNOR", PMID=lambda frame: 1_000_000 + frame.index)
    result = regloom.activity(study(RESPONSE), prior)
    leading = result.tables["leading_targets"].query("regulator == 'R7'")
    assert ",".join(leading["target"]) == result.table["leading_targets"][0]
    papers = prior.query("regulator == 'R7'").set_index("target")["PMID"]
    assert leading["pubmed_ids"].tolist() == [str(papers[gene]) for gene in leading["target"]]
    assert set(leading["sources"].iloc[0].split(",")) == {"TRRUST", "SIGNOR"}


def test_nothing_is_shortlisted_where_the_replicates_confirm_nothing():
    assert regloom.activity(study({}), KNOWN).tables["shortlist"].empty


@pytest.mark.parametrize(
    ("driver", "columns", "expected"),
    [
        (
            [0, 2, 0, 0] * 3,
            {"condition": "control treated " * 6, "genotype": "WT WT KO KO " * 3},
            "is more negative for treated vs control in KO than for treated vs control in WT, so",
        ),
        ([2, 1, 0] * 3, {"time": "0h 1h 2h " * 3}, "less active at 2h, so knocking it down at 0h should"),
    ],
)
def test_the_shortlist_names_both_sides_of_its_contrast(driver, columns, expected):
    assert expected in regloom.activity(**bulk(driver, **columns)).tables["shortlist"]["reason"].iloc[-1]


def test_a_cell_type_is_shortlisted_none_of_another_types_regulators():
    data = cells()
    shortlist = regloom.activity(data[data.obs["cell_type"] != "C"].copy(), PRIOR, by="cell_type").tables["shortlist"]
    markers = shortlist[shortlist["contrast"].isin(["A", "B"]) & shortlist["regulator"].isin(["TF07", "TF08"])]
    assert markers[["contrast", "regulator"]].to_numpy().tolist() == [["A", "TF07"], ["B", "TF08"]]


def test_time_courses_open_on_the_control_with_the_strongest_finding():
    inputs = bulk(([0] * 3 + [1] * 3 + [2] * 3) * 2, genotype="KO " * 9 + "WT " * 9, time="0 0 0 1 1 1 2 2 2 " * 2)
    tables = regloom.activity(**inputs).tables
    assert tables["time_course"].iloc[0][["course", "regulator"]].tolist() == ["WT", DRIVER]
    assert tables["timing"].query("rank == 1")[["course", "group"]].to_numpy().tolist() == [
        ["WT", DRIVER],
        ["KO", DRIVER],
    ]


def test_the_order_of_genes_and_edges_does_not_matter():
    counts, bound = study(RESPONSE), edges(sets(60, 100, seed=1))
    plain = regloom.activity(counts, KNOWN, evidence=bound).table
    shuffled = regloom.activity(counts.iloc[::-1], KNOWN, evidence=bound.sample(frac=1, random_state=0)).table
    pd.testing.assert_frame_equal(plain, shuffled)


def test_filtered_targets_are_told_from_unknown_names_and_each_library_is_named(tmp_path):
    edges(sets(3, 200, prefix="B")).to_csv(peaks := tmp_path / "peaks.csv", index=False)
    known = KNOWN | {"R0": [*KNOWN["R0"], "faint", "unheard"]}
    record = regloom.activity(study(RESPONSE, {"faint": 1}), known, evidence=peaks).record
    (said,) = (one.message for one in record.notices if one.code == "unmatched_names")
    assert said.endswith("targets, and 1 of those did not pass the gene filter. It lacks unheard.")
    assert [one.name for one in record.matches if one.role == "evidence"] == ["peaks"]
