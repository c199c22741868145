import io
import json

import networkx as nx
import pandas as pd
import pytest

from regloom.analysis import differential, enrichment
from regloom.cli import main
from regloom.resources.example import write_example
from support.lab import open_lab


class Scene:
    """One user's finished run of the steady example."""

    def __init__(self, lab, folder):
        self.lab, self.ann, self.files = lab, lab.user("ann"), write_example(folder)
        self.id = lab.network(self.ann, method="ggm")["network"]
        self.url = f"/networks/{self.id}"

    def get(self, path="", **query):
        return self.ann.call("GET", self.url + path, params=query)

    def post(self, path, **body):
        return self.ann.call("POST", self.url + path, json=body)

    def file(self, path, **query):
        return self.ann.http.get(self.url + path, params=query).raise_for_status()

    def upload(self, content, kind, client=None):
        return self.lab.upload(client or self.ann, content, kind)["id"]

    def finished(self, started):
        self.lab.drain()
        return self.ann.call("GET", f"/analyses/{started['id']}")

    def analysed(self, **question):
        status = self.finished(self.post("/analyses", **question))
        assert (status["state"], status["error"]) == ("succeeded", None)
        return status["result"]


@pytest.fixture(scope="module")
def scene(tmp_path_factory):
    folder = tmp_path_factory.mktemp("networks")
    with open_lab(folder / "data") as lab:
        yield Scene(lab, folder)


def test_from_the_opening_view_to_an_edges_scatter_plot(scene):
    summary = scene.get()
    top = summary["top_regulators"][0]
    assert (summary["filter"]["selected"], summary["may_edit"], summary["has_dynamics"]) == (True, True, False)
    assert scene.get("/counts", selected=True)["edges"] == summary["record"]["selected"]
    assert scene.get("/search", q=top["id"].lower())["hits"][0]["id"] == top["id"]
    assert scene.get("/regulators", selected=True, limit=1)["items"] == [top]
    assert scene.get("/genes", selected=True, limit=1)["items"] == scene.get("/degrees", selected=True)["hubs"][:1]
    targets = scene.get("/gene", id=top["id"], selected=True)["targets"]
    assert targets["total"] == top["targets"]
    edge = targets["edges"][0]
    card = scene.get(f"/edges/{edge['rank']}")
    assert (card["edge"], len(card["scatter"]["x"])) == (edge, summary["record"]["samples"])
    assert scene.get("/paths", source=top["id"], target=edge["target"])["paths"][0]["edges"] == [edge["rank"]]
    drawn = scene.post("/subgraph", filter={"selected": True}, expand=[top["id"]], neighbours=3)
    genes = [gene["id"] for gene in drawn["genes"]]
    assert [gene["id"] for gene in scene.post("/match", text=", ".join(genes))["genes"]] == genes
    assert len(scene.post("/heatmap", genes=genes)["values"]) == 4
    assert scene.post("/closeness", genes=genes[1:])["genes"][0]["id"] == top["id"]


def test_regulators_and_degrees_are_of_the_selected_edges_unless_filtered(scene):
    for path in ("/regulators", "/degrees"):
        assert scene.get(path)["scope"]["edges"] == scene.get()["record"]["selected"]
        assert scene.get(path, top=1000)["scope"]["edges"] == 1000


def test_an_export_is_sorted_as_its_table_and_keeps_the_users_values(scene):
    query = {"top": 20, "sort": "target", "descending": True}
    listed = scene.get("/edges", **query)["items"]
    assert list(pd.read_csv(io.BytesIO(scene.file("/export", **query).content), sep="\t").target) == [
        edge["target"] for edge in listed
    ]
    gene = listed[0]["target"]
    columns = [{"name": "log2FC", "kind": "number", "numbers": [-1.5]}, {"name": "id", "kind": "text", "labels": ["x"]}]
    values = {"genes": [gene], "columns": columns}

    def exported(format):
        body = {"filter": {"top": 20}, "format": format, "values": values}
        return io.BytesIO(scene.ann.http.post(f"{scene.url}/export", json=body).raise_for_status().content)

    assert nx.get_node_attributes(nx.read_graphml(exported("graphml")), "log2FC") == {gene: -1.5}
    assert nx.get_node_attributes(nx.cytoscape_graph(json.load(exported("cyjs"))), "own_id") == {gene: "x"}
    genes = pd.read_excel(exported("xlsx"), "Genes", index_col="name", engine="openpyxl")
    assert genes["log2FC"].dropna().to_dict() == {gene: -1.5}
    assert set(pd.read_csv(exported("tsv"), sep="\t").dropna(subset="target_log2FC").target) == {gene}
    state = {"filter": {"top": 20}, "genes": [gene, listed[0]["regulator"]], "colours": {gene: "#123456"}}
    view = scene.post("/views", name="Coloured", state=state | {"style": {"table": values}})["id"]
    assert "-1.5" in scene.file("/export", format="cx2", view=view).text
    gene_sets = scene.upload(f"first\t\t{gene}\tG001\tG002\n".encode(), "gene_sets")
    page = scene.file("/report", view=view, gene_sets=gene_sets).text
    assert ('fill="#123456"' in page, "Gene sets enriched in" in page) == (True, True)
    scene.ann.call("DELETE", f"/views/{view}")


def test_the_export_and_the_pages_hold_the_command_lines_edges(scene, tmp_path):
    expression, regulators = str(scene.files["expression"]), str(scene.files["regulators"])
    main(["infer", expression, "--regulators", regulators, "--method", "ggm", "-qo", str(tmp_path / "edges.tsv")])
    response = scene.file("/export")
    assert response.content == (tmp_path / "edges.tsv").read_bytes()
    assert response.headers["content-disposition"].endswith('.tsv"')
    table = pd.read_csv(io.BytesIO(response.content), sep="\t", converters={"score": float})
    pages = pd.DataFrame(scene.ann.items(f"{scene.url}/edges"))
    pd.testing.assert_frame_equal(pages[["regulator", "target", "score"]], table[["regulator", "target", "score"]])
    graph = nx.read_graphml(io.BytesIO(scene.file("/export", format="graphml", selected=True).content))
    assert graph.number_of_edges() == table.selected.sum()


@pytest.mark.parametrize(
    ("path", "status", "words"),
    [
        ("/edges?min_scor=1", 422, "min_scor"),
        ("/edges?sort=nothing", 422, "Choose from"),
        ("/edges?limit=10001", 422, "limit"),
        ("/counts?min_score=nan", 422, "min_score"),
        ("/edges/999999", 404, "edge"),
        ("/gene?id=nothing", 422, "no gene 'nothing'"),
        ("/export?format=pdf", 422, "format"),
        ("/trajectories/export", 422, "no fitted dynamics"),
    ],
)
def test_a_bad_request_is_told_why(scene, path, status, words):
    response = scene.ann.http.get(scene.url + path)
    assert (response.status_code, words in response.json()["detail"]) == (status, True)


def test_a_saved_view_comes_back_and_exports_as_drawn(scene):
    edge = scene.get("/edges", limit=1)["items"][0]
    positions = {edge["regulator"]: [0, 10], edge["target"]: [50.5, -3]}
    state = {"filter": {"selected": True}, "positions": positions, "style": {"colour": "degree"}}
    view = scene.post("/views", name="Figure 1", state=state)
    again = scene.ann.call("GET", f"/views/{view['id']}")["state"]
    assert (again["positions"], again["style"]) == (positions, {"colour": "degree"})
    elements = scene.file("/export", format="cyjs", view=view["id"]).json()["elements"]
    assert {node["data"]["id"]: list(node["position"].values()) for node in elements["nodes"]} == positions
    assert len(elements["edges"]) == 1
    assert scene.file("/report", view=view["id"]).text.count("<circle cx=") - 2 == 2
    picked = scene.ann.http.post(f"{scene.url}/export", json={"format": "sif", "ranks": [3, 1]})
    assert picked.text.count("\n") == 2
    assert scene.file("/export", format="sif").text == scene.file("/export", format="sif", selected=True).text
    assert scene.file("/export", format="sif", selected=False).text

    path = f"/views/{view['id']}"
    assert scene.ann.http.put(path, json={"name": "x", "state": {"genes": ["nothing"]}}).status_code == 422
    scene.ann.call("PUT", path, json={"name": "Figure 2", "state": state})
    assert [entry["name"] for entry in scene.get("/views")["items"]] == ["Figure 2"]
    assert scene.lab.user("bob").http.get(path).status_code == 404
    scene.ann.call("DELETE", path)
    assert scene.get("/views")["total"] == 0


def test_analyses_run_as_jobs_and_are_remembered(scene):
    started = scene.post("/analyses", kind="modules")
    assert (started["state"], started["result"]) == ("queued", None)
    assert scene.ann.call("POST", f"/analyses/{started['id']}/cancel")["state"] == "cancelled"
    module = scene.analysed(kind="modules")["modules"][0]
    assert scene.post("/analyses", kind="modules")["result"]["modules"][0] == module
    assert scene.analysed(kind="centrality")["genes"][0]["betweenness"] > 0
    assert len(scene.analysed(kind="motifs", random_graphs=10)["motifs"]) == 2
    sets = scene.upload("\t".join(["pathway", "", *module["genes"]]).encode(), "gene_sets")
    best = scene.analysed(kind="enrichment", gene_sets=sets)["rows"][0]
    assert (best["group"], best["overlap"]) == ("1", len(module["genes"]))
    failed = scene.finished(scene.post("/analyses", kind="centrality", filter={"min_score": 1e9}))
    assert (failed["state"], "Loosen the filter" in failed["error"]) == ("failed", True)


def test_a_table_that_is_shown_in_part_downloads_whole(scene, monkeypatch):
    monkeypatch.setattr(enrichment, "MAX_ROWS", 3)
    monkeypatch.setattr(differential, "MAX_ROWS", 3)
    genes = [gene["id"] for gene in scene.get("/genes", limit=60)["items"]]
    sets = scene.upload(
        "".join("\t".join([f"set{n}", "", *genes[n::4]]) + "\n" for n in range(4)).encode(), "gene_sets"
    )
    other = scene.lab.network(scene.ann, method="correlation")["network"]
    questions = {"rows": {"kind": "enrichment", "gene_sets": sets}, "edges": {"kind": "differential", "other": other}}
    for rows, question in questions.items():
        shown = scene.analysed(**question)
        status = scene.finished(scene.post("/analyses", **question, whole=True))
        table = pd.read_csv(io.BytesIO(scene.ann.http.get(f"/analyses/{status['id']}/export").content), sep="\t")
        assert f"of {len(table):,} " in next(n["message"] for n in shown["notices"] if n["code"] == "rows_capped")
        assert table.p_value[:3].tolist() == pytest.approx([row["p_value"] for row in shown[rows]])
        if rows == "rows":
            assert (table.genes.str.count(",") + 1 == table.overlap).all()


def test_evaluation_agrees_with_the_command_line(scene, tmp_path, capsys):
    (tmp_path / "edges.tsv").write_bytes(scene.file("/export").content)
    main(["evaluate", str(tmp_path / "edges.tsv"), str(scene.files["reference"]), "--json"])
    result = scene.get("/evaluation", reference=scene.upload(scene.files["reference"].read_bytes(), "reference"))
    assert result["aupr"] == json.loads(capsys.readouterr().out)["aupr"] > 3 * result["chance"]


def test_a_fold_change_table_is_matched(scene):
    gene = scene.get("/genes", limit=1)["items"][0]["id"]
    table = scene.get("/gene-table", dataset=scene.upload(f"gene,lfc\n{gene},-2\nother,1\n".encode(), "gene_table"))
    assert (table["genes"], table["columns"][0]["numbers"]) == ([gene], [-2])


def test_runs_are_compared_and_combined(scene):
    other = scene.lab.network(scene.ann, method="correlation")["network"]
    overlap = scene.get("/comparison", other=other, top=50)
    assert overlap["shared"] > 10
    assert scene.analysed(kind="differential", other=other)["differing"] == 0
    made = scene.finished(scene.ann.call("POST", "/networks/combine", json={"networks": [scene.id, other]}))
    summary = scene.ann.call("GET", f"/networks/{made['network']}")
    assert (len(summary["methods"]), summary["has_expression"], summary["run"]) == (2, True, None)
    assert "Brown" in scene.ann.call("GET", f"/networks/{made['network']}/methods")["paragraph"]


def test_an_uploaded_network_opens_without_data_and_its_names_stay_text(scene):
    image = "<img src=x onerror=alert(1)>"
    dataset = scene.upload(f"TF\ttarget\timportance\n=1+1\t{image}\t3\n=1+1\tb\t2\n".encode(), "edges")
    made = scene.finished(scene.ann.call("POST", "/networks/combine", json={"datasets": [dataset], "name": image}))
    url = f"/networks/{made['network']}"
    assert scene.ann.call("GET", f"{url}/edges/1")["notices"][0]["code"] == "no_expression"
    page = scene.ann.http.get(f"{url}/report").text
    assert ("<img" in page, "&lt;img src=x" in page, "<script" in page) == (False, True, False)
    assert scene.ann.http.get(f"{url}/export").text.splitlines()[1].startswith(f"'=1+1\t{image}")


def test_a_second_network_or_file_must_be_ones_own(scene):
    bob = scene.lab.user("bob")
    theirs = scene.lab.network(bob)["network"]
    files = {kind: scene.upload(b"a\tb\tc\n", kind, bob) for kind in ("reference", "gene_table", "gene_sets", "edges")}
    http, url = scene.ann.http, scene.url
    answers = [
        http.get(f"{url}/comparison", params={"other": theirs}),
        http.get(f"{url}/evaluation", params={"reference": files["reference"]}),
        http.get(f"{url}/gene-table", params={"dataset": files["gene_table"]}),
        http.post(f"{url}/analyses", json={"kind": "differential", "other": theirs}),
        http.post(f"{url}/analyses", json={"kind": "enrichment", "gene_sets": files["gene_sets"]}),
        http.post("/networks/combine", json={"networks": [scene.id, theirs]}),
        http.post("/networks/combine", json={"datasets": [files["edges"]]}),
    ]
    view = bob.call("POST", f"/networks/{theirs}/views", json={"name": "mine", "state": {}})
    answers.append(http.get(f"{url}/export", params={"view": view["id"]}))
    assert [answer.status_code for answer in answers] == [404] * 8


def test_a_link_opens_filtered_routes(scene):
    secret = scene.ann.share(scene.id).partition("share=")[2]
    page = scene.lab.client().call("GET", f"{scene.url}/edges", params={"share": secret, "top": 2})
    assert page["total"] == 2


def test_a_time_course_has_trajectories_and_predictions(scene):
    url = f"/networks/{scene.lab.network(scene.ann, 'timecourse', method='statespace')['network']}"
    summary = scene.ann.call("GET", url)
    gene = summary["top_regulators"][0]["id"]
    assert (summary["has_time"], summary["has_dynamics"]) == (True, True)
    assert len(scene.ann.call("GET", f"{url}/edges/1")["courses"]["courses"]) == 2 * 8
    curves = scene.ann.call("GET", f"{url}/trajectories", params={"gene": gene})["genes"][0]["curves"]
    table = pd.read_csv(io.BytesIO(scene.ann.http.get(f"{url}/trajectories/export").content), sep="\t")
    assert table[table.gene == gene].smoothed.iloc[0] == pytest.approx(curves[0]["smoothed"][0])
    prediction = scene.ann.call("POST", f"{url}/what-if", json={"gene": gene.lower()})
    assert (prediction["gene"], prediction["affected"] > 0) == (gene, True)


def test_excluded_edges_may_be_a_prior_or_a_reference(scene):
    known = scene.files["reference"].read_bytes()
    reference, first_five = scene.upload(known, "reference"), b"".join(known.splitlines(keepends=True)[:6])
    whole = scene.get("/evaluation", reference=reference)["scored"]
    for kind in ("prior", "reference"):
        scored = scene.get("/evaluation", reference=reference, exclude=scene.upload(first_five, kind))["scored"]
        assert (scored["excluded"], scored["known_edges"]) == (5, whole["known_edges"] - 5)


def test_a_comparison_downloads_whole(scene):
    table = pd.read_csv(io.BytesIO(scene.file("/comparison/export", other=scene.id, top=120).content), sep="\t")
    assert (list(table.first_rank), set(table.presence)) == (list(range(1, 121)), {"shared"})


def test_an_activity_run_is_not_combined(scene):
    other = scene.lab.network(scene.ann, "activity", method="activity")["network"]
    refusal = scene.ann.http.post("/networks/combine", json={"networks": [scene.id, other]})
    assert "is an activity run" in refusal.json()["detail"]
    offered = scene.ann.call("GET", "/networks", params={"without_activity": True})["items"]
    assert {scene.id, other} & {network["id"] for network in offered} == {scene.id}
