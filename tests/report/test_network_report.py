"""What a result gives without a server: its analyses, figures and report."""

import re
from dataclasses import replace
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pytest

import regloom
from regloom.analysis.filtering import EdgeFilter
from regloom.analysis.subnetwork import overview
from regloom.cli import main
from regloom.report.network import network_report
from regloom.report.network_figure import Look, network_figure
from support import studies
from support.networks import indexed_of, random_pairs, written

MARKUP = "<img/src/onerror=alert(1)>"


@pytest.fixture(scope="module")
def files(tmp_path_factory):
    return studies.steady_study(tmp_path_factory.mktemp("study"), {"TF02": MARKUP})[1]


@pytest.fixture(scope="module")
def result(files):
    return regloom.infer(files["expression"], "ggm", regulators=files["regulators"], samples=files["samples"])


def test_the_command_writes_a_report_with_regulons_modules_and_enrichment(files, tmp_path):
    inputs = [files["expression"], "--regulators", files["regulators"], "--gene-sets", files["gene_sets"]]
    words = ["infer", *map(str, inputs), "--method", "ggm", "-qo", str(tmp_path / "edges.tsv")]
    assert main([*words, "--report", str(tmp_path / "report.pdf")]) == main(words) == 2
    assert main([*words, "--report", str(tmp_path / "report.html")]) == 0
    page = (tmp_path / "report.html").read_text(encoding="utf-8")
    headings = re.findall("<h2>(.*?)</h2>", page)
    assert {"Regulons", "Modules", "Gene sets enriched in regulons", "Methods"} <= set(headings)
    assert ">TF01</th><td>TF01 regulon</td>" in page
    assert f"The sets are from {files['gene_sets'].name}." in page
    assert ("<svg" in page, MARKUP in page) == (True, False)


def test_a_report_puts_forward_no_regulator_from_unselected_edges():
    network = indexed_of(written("ab ac ad"), selected=False, q_value=0.9)
    record = network.network.record.model_copy(update={"method": "made up"})
    network = replace(network, network=replace(network.network, record=record))
    page = network_report("Noise", overview(network, EdgeFilter(top=50)))
    assert "no regulator or module is put forward" in page
    assert ("<h2>Modules" in page, "below the cut-off" in page) == (False, True)


def test_the_layout_repeats_and_keeps_genes_apart():
    drawn = overview(indexed_of(random_pairs(0, 500, 600, n_regulators=40)), EdgeFilter())
    figure = network_figure(drawn, Look())
    assert figure == network_figure(drawn, Look())
    dots = ElementTree.fromstring(figure).findall("{*}circle")
    points = np.array([[float(dot.get("cx")), float(dot.get("cy"))] for dot in dots])
    assert len(points) == len(drawn.genes) > 50
    assert np.sort(np.linalg.norm(points[:, None] - points, axis=2))[:, 1].min() > 20


def test_analyses_are_frames(result, files):
    assert result.regulators().loc[0, "label"] == "TF01"
    regulons, modules = result.regulons(), result.modules()
    assert set(zip(result.selected.regulator, result.selected.target, strict=True)) <= set(
        zip(regulons.source, regulons.target, strict=True)
    )
    assert (modules.gene.is_unique, modules.attrs["modularity"] > 0.3) == (True, True)
    best = result.enrichment(files["gene_sets"], of="targets").iloc[0]
    assert best.gene_set == f"{best.group} regulon"
    first = list(modules.gene[modules.module == 1])
    assert result.enrichment({"first": first}).loc[0, ["group", "overlap"]].tolist() == ["1", len(first)]
    assert result.enrichment({"first": first}, genes=first[:3]).loc[0, "overlap"] == 3
    with pytest.raises(regloom.InputError, match="resolutoin"):
        result.modules(resolutoin=2)


def test_comparisons_are_frames(result):
    assert set(result.compare(result).presence) == {"shared"}
    scores = result.edges[["regulator", "target", "score"]]
    assert (result.compare(scores).presence == "shared").sum() == len(result.selected)
    first, second = sorted(set(result.study.annotations["condition"]))
    assert result.differing_edges(first=first, second=second).loc[0, "target"] == "G004"


def test_networkx_gets_every_edge_with_its_columns(result):
    graph, edges = result.to_networkx({"top": 200}), result.edges.head(200)
    assert graph.number_of_edges() == len(edges) + (~edges.directed).sum()
    best = edges.iloc[0]
    assert graph.edges[best.regulator, best.target]["score"] == pytest.approx(best.score)
    assert not any(pd.isna(value) for *_, values in graph.edges(data=True) for value in values.values())


def test_a_notebook_shows_the_verdict_and_figures(result, tmp_path):
    summary = result._repr_html_()
    assert (result.record.verdict.headline in summary, "<svg" in summary, MARKUP in summary) == (True, True, False)
    figures = result.figures
    for figure in (figures.network(MARKUP), figures.regulators(), figures.edge(MARKUP, "G003")):
        figure.save(tmp_path / "figure.svg")
        assert MARKUP in ElementTree.parse(tmp_path / "figure.svg").getroot().itertext()
