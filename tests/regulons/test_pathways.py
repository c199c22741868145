"""Pathways, their links to findings, and complexes."""

import anndata
import numpy as np
import openpyxl
import pandas as pd
import pytest
from scipy import stats

import regloom
from regloom.cli import main
from regloom.regulons.gene_sets import with_shared_q_values
from regloom.regulons.pathways import links
from regloom.regulons.pathways.complexes import complexes_among
from regloom.regulons.pathways.wording import pathway_label
from regloom.regulons.scoring import Changes, Difference, Scores
from support.responses import DRIVER, GENOME, PRIOR, bulk, cells

PAIRED = {"condition": "control treated " * 3, "donor": "a a b b c c"}
# Each regulon is also a weighted set, and a set is named after one of its own genes, as PROGENy's EGFR is.
WEIGHTED = PRIOR.set_axis(["pathway", "gene", "weight"], axis=1).assign(pathway=lambda sets: "P_" + sets["pathway"])
RAISED = list(PRIOR["target"][(PRIOR["regulator"] == DRIVER) & (PRIOR.iloc[:, 2] > 0)])
PLAIN = {"all": RAISED, "most": RAISED[2:], RAISED[0]: [RAISED[0], *GENOME.genes[-4:]], "tiny": RAISED[:2]} | {
    f"random {number}": list(np.random.default_rng(number).choice(GENOME.genes, 20, replace=False))
    for number in range(10)
}
STIMULATED = f"P_{DRIVER}"


@pytest.fixture(scope="module")
def study():
    return bulk([0, 1.5] * 3, **PAIRED)


@pytest.fixture(scope="module")
def result(study):
    return regloom.activity(**study, gene_sets=[PLAIN, WEIGHTED])


def test_the_stimulated_pathway_leads_and_overlapping_sets_are_one_group(result):
    table = result.pathways
    assert " ".join(table.columns[:7]) == "contrast collection pathway score p_value q_value selected"
    assert (table["pathway"][0], table["selected"][0], table["score"][0] > 0) == (STIMULATED, True, True)
    plain = table[table["collection"] != table["collection"][0]].set_index("pathway")
    assert plain["group"]["all"] == plain["group"]["most"] != ""
    assert ("tiny" in plain.index, plain["genes"][RAISED[0]]) == (False, 5)
    assert f"{STIMULATED} (up)" in result.record.verdict.detail
    assert "nearest one" in result.record.verdict.detail
    assert "same two tests" in result.methods


def test_a_regulon_scores_the_same_as_a_set_and_sets_leave_the_regulators_alone(study, result):
    alone = regloom.activity(**study)
    pd.testing.assert_frame_equal(result.table, alone.table)
    sets = result.pathways.set_index("pathway")
    regulators = alone.table.set_index("P_" + alone.table["regulator"])
    assert list(sets["genes"][regulators.index]) == list(regulators["targets"])
    assert result.tables["pathway_per_sample"][STIMULATED].tolist() == pytest.approx(alone.per_sample[DRIVER].tolist())


def test_a_pathway_is_linked_without_a_direction_to_the_finding_that_carries_its_genes(result):
    link = result.tables["pathway_links"].iloc[0]
    assert (link["pathway"], link["finding"], link["share"]) == (STIMULATED, DRIVER, pytest.approx(1))
    edges = result.network.to_frame()
    linked = edges[edges["pathway"]]
    assert f"{link['collection']}: {STIMULATED}" in set(linked["target"][linked["regulator"] == DRIVER])
    assert not linked["directed"].any()
    assert link["genes"].split(",")[0] in set(edges["target"][edges["regulator"] == DRIVER])
    assert (len(edges), edges.duplicated(["regulator", "target"]).any()) == (result.record.edges, False)


def test_the_overlap_s_tail_is_hypergeometric():
    for shared, first, second, total in ((3, 10, 8, 100), (40, 300, 90, 4000), (5, 9, 6, 10)):
        expected = stats.hypergeom.sf(shared - 1, total, first, second)
        assert links._overlap_p_value(shared, first, second, total) == pytest.approx(expected)


def test_the_genes_that_go_up_and_down_are_counted(result):
    changed = result.tables["genes"].query("q_value <= 0.05")["log2_fold_change"]
    counts = result.tables["contrasts"].iloc[0]
    assert (counts["genes_up"], counts["genes_down"]) == ((changed > 0).sum(), (changed < 0).sum())
    assert f"{counts['genes_up']} go up and {counts['genes_down']} down" in result.record.verdict.detail


def test_a_pathway_that_differs_between_donors_is_not_selected_for_the_treatment():
    found = regloom.activity(**bulk([0, 0, 3, 0, 0, 1], **PAIRED), gene_sets=WEIGHTED).pathways.set_index("pathway")
    assert found["p_genes"][STIMULATED] < 1e-4
    assert not found["selected"].any()


def test_collections_share_one_error_rate_and_a_large_one_does_not_drown_a_small_one():
    def tested(p_values):
        ones = np.ones(len(p_values))
        return [Scores(Changes.of(ones), ones, ones, ones, ones > 0, ones * 0, Difference(ones, ones, ones, p_values))]

    small, large = tested(np.array([0.001, 1, 1, 1, 1])), tested(np.ones(5000))
    assert with_shared_q_values([small])[0][0].q_value[0] == pytest.approx(0.005)
    assert with_shared_q_values([small, large])[0][0].q_value[0] == pytest.approx(0.01)


@pytest.mark.parametrize("cut", [False, True])
def test_a_table_of_results_ranks_pathways_with_no_error_rate(result, cut):
    genes = result.tables["genes"].rename(columns={"log2_fold_change": "logFC", "p_value": "P.Value"})
    genes = genes[genes["P.Value"] < 0.05] if cut else genes
    found = regloom.activity(genes[["gene", "logFC", "t", "P.Value"]], PRIOR, gene_sets=WEIGHTED)
    assert found.pathways["pathway"][0] == STIMULATED
    assert (found.pathways["selected"].any(), found.pathways["q_value"].notna().any()) == (False, False)
    assert found.tables["pathway_links"].loc[0, ["pathway", "finding"]].tolist() == [STIMULATED, DRIVER]
    assert not found.network.edges.selected.any()


def test_a_list_of_genes_ranks_pathways_without_a_direction(tmp_path):
    (tmp_path / "genes.txt").write_text("\n".join(RAISED))
    found = regloom.activity(tmp_path / "genes.txt", PRIOR, gene_sets=WEIGHTED)
    assert found.pathways["pathway"][0] == STIMULATED
    assert f"are {STIMULATED} in" in found.record.verdict.detail


def test_a_pathway_follows_a_slope():
    ages = np.arange(20, 80, 5)
    found = regloom.activity(**bulk((ages - 50) / 20, age=" ".join(map(str, ages))), gene_sets=WEIGHTED, contrast="age")
    assert found.tables["contrasts"]["kind"].item() == "slope"
    assert found.pathways.loc[0, ["pathway", "selected"]].tolist() == [STIMULATED, True]


def test_pathways_are_timed():
    study = bulk([0, 0, 0.1, 0.1, 2, 2, 2, 2], time="0h 0h 1h 1h 2h 2h 4h 4h")
    tables = regloom.activity(**study, gene_sets=WEIGHTED).tables
    assert 60 < tables["pathway_timing"].set_index("pathway")["onset"][STIMULATED] < 120
    assert len(tables["pathway_time_course"].query("pathway == @STIMULATED")) == 4


def test_cells_get_pathways_in_obsm_and_types_their_own(tmp_path):
    data = cells()
    found = regloom.activity(data, PRIOR, gene_sets=WEIGHTED, by="cell_type")
    assert found.pathways.groupby("contrast")["pathway"].first()[["A", "B"]].tolist() == ["P_TF07", "P_TF08"]
    assert "most set A apart are P_TF07" in found.record.verdict.detail
    found.write(tmp_path / "out.h5ad")
    found.add_to(data)
    for written in (anndata.read_h5ad(tmp_path / "out.h5ad"), data):
        scores = written.obsm["regloom_pathways"]["P_TF07"]
        assert scores.tolist() == pytest.approx(written.obsm["regloom_activity"]["TF07"].tolist(), abs=1e-3)
        assert "pathway_per_sample" not in written.uns["regloom"]


def test_members_of_a_finding_that_bind_are_named_as_a_complex(study):
    own = PRIOR[PRIOR["regulator"] == DRIVER]
    prior = pd.concat([PRIOR, *(own.assign(regulator=name) for name in ("MATE", "THIRD", "LONER"))])
    ppi = pd.DataFrame([(DRIVER, "MATE"), ("THIRD", "MATE"), (DRIVER, "TF01")], columns=["protein1", "protein2"])
    found = regloom.activity(**study | {"prior": prior}, ppi=ppi)
    assert sorted(found.tables["complexes"]["members"].item().split(",")) == ["MATE", DRIVER, "THIRD"]
    assert len(found.tables["interactions"]) == 2
    assert "may act as one complex" in found.record.verdict.detail
    edges = found.network.to_frame()
    assert (edges["ppi"].sum(), edges["directed"][edges["ppi"]].any()) == (2, False)


def test_a_complex_is_the_members_that_bind_each_other_and_not_a_chain():
    def complexes(members, pairs):
        partners = {one: {pair.replace(one, ""): None for pair in pairs.split() if one in pair} for one in members}
        return ["".join(found) for found in complexes_among(members, partners)]

    assert complexes("abcd", "ab ac ad cd") == ["acd"]
    assert complexes("abcdef", "ab bc cd de ef") == ["abc", "def"]
    assert complexes("ab", "") == []


def test_sets_that_fit_nothing_are_refused_by_name(study):
    with pytest.raises(regloom.InputError, match=r"No set of .* names such as x1"):
        regloom.activity(**study, gene_sets={"other": [f"x{number}" for number in range(1, 9)]})


def test_msigdb_s_names_are_shown_as_words():
    names = ["HALLMARK_E2F_TARGETS", "REACTOME_DNA_REPAIR", "JAK-STAT", "MY_OWN_SET"]
    assert list(map(pathway_label, names)) == ["E2F targets", "DNA repair", "JAK-STAT", "MY_OWN_SET"]


def test_the_command_writes_pathways_and_a_workbook_with_every_table(study, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    study["expression"].to_csv("counts.csv")
    for name, table in (("sheet", study["samples"]), ("prior", PRIOR), ("mine", WEIGHTED)):
        table.to_csv(f"{name}.csv", index=False)
    command = "activity counts.csv --samples sheet.csv --prior prior.csv -o all.xlsx --pathways p.tsv --record r.json"
    assert main(command.split()) == 2
    assert "--pathways needs sets" in capsys.readouterr().err
    assert main([*command.split(), "--gene-sets", "mine.csv"]) == 0
    assert pd.read_csv("p.tsv", sep="\t").loc[0, ["collection", "pathway"]].tolist() == ["mine", STIMULATED]
    sheets = openpyxl.load_workbook("all.xlsx", read_only=True).sheetnames
    assert (sheets[0], set(sheets)) == ("activity", {*regloom.rerun("r.json").network.tables, "About"})


def test_the_methods_say_how_the_sets_were_scored():
    alone = regloom.activity(cells(), PRIOR, contrast="none", gene_sets=PLAIN).methods
    assert "scored in each cell as the regulators were." in alone
    by_type = regloom.activity(cells(), PRIOR, by="cell_type", gene_sets=PLAIN).methods
    assert "between each level and the other cells" in by_type
    assert "genes' changes" not in alone + by_type
    assert "bound targets" not in by_type
