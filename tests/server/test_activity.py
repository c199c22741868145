"""An activity run is a run like any other."""

import io
import re
from pathlib import Path

import anndata
import numpy as np
import pandas as pd
import pytest
from scipy import sparse

import regloom
from regloom.client import ServerError
from regloom.io import cell_rows
from regloom.resources.example import write_example
from regloom.server.operations.backup import back_up, restore
from regloom.server.runs import work
from support.lab import open_lab


@pytest.fixture
def ann(lab):
    return lab.user("ann")


def open_request(lab, client, example="activity"):
    """With a prior and no method."""
    return {name: value for name, value in lab.example(client, example).items() if name != "method"}


def checked(lab, client, request):
    client.call("POST", "/runs/check", json=request, params={"wait": 0})
    lab.drain()
    return client.check(**request)


def finished(lab, client, request):
    run = client.submit(**request)
    lab.drain()
    return client.wait(run)


def test_a_prior_with_few_samples_gives_the_activities_that_python_gives(lab, ann, tmp_path):
    request = open_request(lab, ann)
    check = checked(lab, ann, request)
    assert (check["method"], check["refusal"], len(check["contrasts"])) == ("activity", None, 4)
    assert "activity_by_default" in {notice["code"] for notice in check["notices"]}
    run = finished(lab, ann, request)
    assert run["method"] == "activity"
    expected = regloom.activity(**write_example(tmp_path, "activity"))
    pd.testing.assert_frame_equal(ann.table(run["network"]), expected.table, check_dtype=False)
    assert set(ann.table(run["network"], selected=True, regulator=["TF01", "TF40"]).regulator) == {"TF01"}
    url = f"/networks/{run['network']}"
    assert ann.call("GET", f"{url}/methods")["command"].startswith("regloom activity expression.tsv")
    assert "TF01" in ann.http.get(f"{url}/report").text
    assert ann.call("GET", f"{url}/edges/1")
    columns = ann.call("GET", f"{url}/fold-changes")["columns"]
    assert (len(columns), [column["name"] for column in columns]) == (4, ann.call("GET", url)["fold_changes"])
    assert ann.call("GET", f"{url}/fold-changes", params={"column": columns[2]["name"]})["columns"] == [columns[2]]
    assert ann.http.get(f"{url}/fold-changes", params={"column": "none"}).status_code == 422
    for format in ("tsv", "graphml", "cx2", "gmt"):
        assert b"TF01" in ann.http.get(f"{url}/export", params={"format": format}).content


def test_the_method_the_settings_or_the_size_decide_between_inference_and_activity(lab, ann):
    few, many = open_request(lab, ann), open_request(lab, ann, "steady")
    edges = ann.http.get(f"/datasets/{ann.call('POST', '/examples/steady')['datasets']['reference']['id']}/file")
    many["prior"] = [lab.upload(ann, edges.content, "prior")["id"]]
    for request, method in [
        (few | {"method": "ggm"}, "ggm"),
        (few | {"prior": None}, "consensus"),
        (few | {"prior": None, "evidence": lab.upload(ann, edges.content, "evidence")["id"]}, "activity"),
        (few | {"settings": {"fdr": 0.1}}, "activity"),
        (many, "consensus"),
        (many | {"settings": {"contrasts": ["none"]}}, "activity"),
    ]:
        assert checked(lab, ann, request)["method"] == method


def test_a_bad_design_is_refused_before_the_run_with_its_sheet(lab, ann):
    request = open_request(lab, ann) | {"settings": {"contrasts": ["time:9h:0h"]}}
    check = checked(lab, ann, request)
    assert ("9h" in check["refusal"], check["sheet"]["total"]) == (True, 15)
    with lab.working(), pytest.raises(ServerError, match="9h"):
        ann.submit(**request)
    assert not list(ann.items("/runs"))


def test_a_table_of_fold_changes_is_ranked_and_a_method_refuses_it(lab, ann):
    request = open_request(lab, ann)
    genes = ann.table(finished(lab, ann, request)["network"], "genes", contrast="2h vs 0h")
    table = genes.rename(columns={"log2_fold_change": "log2FoldChange", "p_value": "pvalue", "q_value": "padj"})
    text = table[["gene", "log2FoldChange", "pvalue", "padj"]].to_csv(index=False).encode()
    request = {"expression": lab.upload(ann, text)["id"], "prior": request["prior"]}
    found = ann.table(finished(lab, ann, request)["network"])
    assert ("TF01" in set(found.regulator[:3]), found.selected.any()) == (True, False)
    with pytest.raises(ServerError, match="was read as gene_table"):
        ann.submit(**request, method="ggm")


def test_pathways_and_interactions_are_in_the_stored_network_and_its_workbook(lab, ann, tmp_path):
    prior = pd.read_csv(write_example(tmp_path, "activity")["prior"], sep="\t")
    sets = "".join(
        f"P_{name}\t\t" + "\t".join(own.query("sign > 0")["target"]) + "\n" for name, own in prior.groupby("regulator")
    )
    files = {"gene_sets": sets, "ppi": "protein1\tprotein2\nTF01\tTF02\nTF02\tTF03\n"}
    request = open_request(lab, ann) | {
        kind: lab.upload(ann, text.encode(), kind)["id"] for kind, text in files.items()
    }
    url = f"/networks/{finished(lab, ann, request)['network']}"
    edges = pd.read_csv(io.BytesIO(ann.http.get(f"{url}/export").content), sep="\t")
    for flag in ("pathway", "ppi"):
        assert ann.call("GET", f"{url}/edges/{edges[flag].idxmax() + 1}")["edge"]["flags"][flag]
    assert ann.call("GET", f"{url}/gene", params={"id": edges["target"][edges["pathway"].idxmax()]})
    sheets = pd.read_excel(
        io.BytesIO(ann.http.get(f"{url}/workbook").content), sheet_name=["pathways", "interactions"], engine="openpyxl"
    )
    assert ("P_TF01" in set(sheets["pathways"].query("selected")["pathway"]), len(sheets["interactions"]) > 0) == (
        True,
        True,
    )


def test_a_long_run_takes_its_turn_and_gives_the_same_table(lab, ann, monkeypatch):
    request = open_request(lab, ann)
    quick = finished(lab, ann, request)
    monkeypatch.setattr(work, "_QUICK_SECONDS", 0)
    prepared, prepare = [], work.prepare_inputs
    monkeypatch.setattr(work, "prepare_inputs", lambda *given: prepared.append(1) or prepare(*given))
    run = ann.submit(**request)
    lab.do(lab.claim())
    assert lab.claim(quick_only=True) is None
    lab.drain()
    assert len(prepared) == 1
    assert ann.table(ann.wait(run)["network"]).equals(ann.table(quick["network"]))


def test_a_clone_keeps_several_priors_and_can_replace_them(lab, ann):
    request = open_request(lab, ann)
    extra = "regulator\ttarget\n" + "".join(f"NEW\tG{number:04}\n" for number in range(100, 120))
    run = finished(lab, ann, request | {"prior": [request["prior"], lab.upload(ann, extra.encode(), "prior")["id"]]})
    clones = [ann.call("POST", f"/runs/{run['id']}/clone", json=body) for body in ({}, {"prior": request["prior"]})]
    lab.drain()
    clones = [ann.wait(clone["id"]) for clone in clones]
    assert [sorted(clone["inputs"].keys() - {"expression", "samples"}) for clone in clones] == [
        ["prior_1", "prior_2"],
        ["prior"],
    ]
    assert ["NEW" in set(ann.table(clone["network"]).regulator) for clone in clones] == [True, False]


def test_a_network_serves_as_the_prior_of_its_own_study(lab, ann):
    network = lab.network(ann, preparation={"variable_genes": 90})["network"]
    runs = [ann.call("POST", f"/networks/{network}/activity")["id"] for _ in range(2)]
    lab.drain()
    first, second = map(ann.wait, runs)
    assert first["inputs"] == second["inputs"]
    regulons = ann.table(first["network"], "regulons")
    edges = pd.DataFrame(ann.items(f"/networks/{network}/edges", selected=True))
    pairs = {frozenset(pair) for pair in zip(edges.regulator, edges.target, strict=True)}
    assert set() < {frozenset(pair) for pair in zip(regulons.regulator, regulons.target, strict=True)} <= pairs
    assert len(ann.table(first["network"], "per_sample")) == 100
    assert regulons.learned.all()
    record = ann.call("GET", f"/networks/{first['network']}")["record"]
    assert not [notice for notice in record["notices"] if notice["code"].startswith("unused")]


def test_a_refused_scoring_leaves_no_prior_behind(lab, ann):
    network = lab.network(ann, method="correlation", max_edges=3)["network"]
    before = list(ann.items("/datasets"))
    with lab.working():
        assert ann.http.post(f"/networks/{network}/activity", params={"wait": 30}).status_code == 422
    assert list(ann.items("/datasets")) == before


def test_cells_come_back_as_their_own_anndata_after_a_backup(lab, ann, tmp_path, monkeypatch):
    monkeypatch.setattr(cell_rows, "LEFT_IN_PLACE_FROM", 0)
    files = write_example(tmp_path, "cells")
    matrix, sheet = (pd.read_csv(files[kind], sep="\t", index_col=0) for kind in ("expression", "samples"))
    counts, umap = sparse.csr_matrix(matrix.T.to_numpy(np.float32)), np.random.default_rng(0).normal(size=(1600, 2))
    data = anndata.AnnData(counts, sheet, matrix[[]], {"note": "kept"}, obsm={"X_umap": umap}, layers={"old": counts})
    data.write_h5ad(tmp_path / "cells.h5ad")
    inputs = {"expression": tmp_path / "cells.h5ad", "prior": files["prior"]}
    request = {role: lab.upload(ann, path.read_bytes(), role)["id"] for role, path in inputs.items()}
    run = finished(lab, ann, request | {"method": "activity"})
    back_up(lab.here, tmp_path / "backup.tar")
    ann.call("DELETE", f"/runs/{run['id']}")
    ann.call("DELETE", f"/datasets/{request['expression']}")
    ann.call("DELETE", f"/datasets/{request['prior']}")
    lab.here.store.collect()
    assert lab.files() == []

    with open_lab(tmp_path / "elsewhere") as other:
        restore(other.here, tmp_path / "backup.tar")
        ann = other.user("ann")
        clone = ann.call("POST", f"/runs/{run['id']}/clone", json={})["id"]
        other.drain()
        assert ann.table(ann.wait(clone)["network"]).equals(ann.table(run["network"]))
        url = f"/networks/{run['network']}"
        ann.download(f"{url}/anndata", tmp_path / "back.h5ad")
        assert not list(other.here.store.scratch_folder.iterdir())
        shown = {
            column: np.frombuffer(ann.http.get(f"{url}/tables/{table}/values?column={column}").content, "<f4")
            for table, column in (("per_sample", "TF04"), ("samples", "embedding_2"))
        }
    back = anndata.read_h5ad(tmp_path / "back.h5ad")
    assert (back.uns["note"], (back.layers["old"] != counts).nnz, list(back.obs)) == ("kept", 0, list(sheet))
    assert np.array_equal(back.obsm["regloom_activity"]["TF04"], shown["TF04"])
    assert shown["embedding_2"] == pytest.approx(umap[:, 1])


def test_the_matrix_is_not_given_to_those_who_only_see_the_run(lab, ann):
    val, project = lab.user("val"), ann.call("POST", "/projects", json={"name": "shared"})["id"]
    ann.call("POST", f"/projects/{project}/members", json={"user": "val", "role": "viewer"})
    network = finished(lab, ann, open_request(lab, ann) | {"project": project})["network"]
    url, link = f"/networks/{network}", {"share": ann.share(network).partition("share=")[2]}
    assert anndata.read_h5ad(io.BytesIO(ann.http.get(f"{url}/anndata").content)).shape == (15, 3000)
    assert val.http.get(f"{url}/anndata").status_code == 403
    assert lab.client().http.get(f"{url}/anndata", params=link).status_code == 401
    assert lab.client().http.get(f"{url}/tables/activity", params=link).status_code == 200


def test_the_documented_example_runs(lab, ann, tmp_path, monkeypatch, capsys):
    [script] = re.findall(r"```py\n(.*?)```", (Path(__file__).parents[2] / "docs/api.md").read_text(), re.DOTALL)
    monkeypatch.chdir(tmp_path)
    write_example(tmp_path, "activity")
    with lab.working():
        exec(script, {"server": ann})
    assert "TF05" in capsys.readouterr().out
    assert anndata.read_h5ad("activity.h5ad").obsm["regloom_activity"].shape == (15, 40)
    assert len(Path("regulons.gmt").read_text().splitlines()) == 40


def test_lists_of_genes_are_ranked(lab, ann):
    genes = [f"Gx{number}" for number in range(60)]
    edges = "".join(f"R{number // 20}\t{gene}\n" for number, gene in enumerate(genes))
    texts = {"expression": genes[20:35], "down": genes[40:50], "background": genes}
    request = {role: lab.upload(ann, "\n".join(listed).encode(), "regulators")["id"] for role, listed in texts.items()}
    run = finished(lab, ann, request | {"prior": lab.upload(ann, edges.encode(), "prior")["id"]})
    scores = ann.table(run["network"]).set_index("regulator")["score"]
    assert scores["R1"] > 0 > scores["R2"]
