"""Four studies, each from its files to what its biologist came for."""

import io
import json
import re
import struct
from xml.etree import ElementTree

import numpy as np
import pandas as pd
from playwright.sync_api import expect

from support import studies
from support.explorer import Explorer, run

SVG = "{http://www.w3.org/2000/svg}"


def upload(page, files):
    page.goto("/new")
    page.get_by_label("Choose files").set_input_files(files)
    expect(page.get_by_role("complementary").get_by_role("status")).to_contain_text("Ready")


def start(page):
    page.get_by_role("button", name="Run", exact=True).click()
    page.wait_for_url(re.compile("/networks/"))
    return Explorer(page)


def table(data):
    return pd.read_csv(io.BytesIO(data), sep="\t")


def test_bulk_counts_give_a_verdict_and_regulators_to_knock_down(page, tmp_path, check_accessibility):
    cell, files = studies.bulk_counts(tmp_path)
    upload(page, files)
    explorer = start(page)

    expect(explorer.details).to_contain_text("Weak evidence")
    expect(explorer.details).to_contain_text("With 24 samples")
    assert 10 < explorer.drawn()[0] <= 60
    leaders = explorer.rows("Top regulators").locator("strong").all_inner_texts()
    assert len(leaders) >= 5
    assert "TF01" in leaders[:3]
    check_accessibility(page)

    page.get_by_role("combobox", name="Find a gene").fill("silent4999")
    expect(page.get_by_text("SILENT4999 is not in the network.")).to_contain_text("Left out with the genes")

    explorer.find("TF01")
    found = explorer.rows("Targets").locator("strong").all_inner_texts()
    assert np.mean([cell.weights[cell.genes.index(gene), 0] != 0 for gene in found]) > 0.7
    explorer.rows("Targets").first.click()
    expect(
        explorer.figure(f"Scatter plot of {found[0]} against TF01").locator(".role-mark.mark-symbol path")
    ).to_have_count(24)
    for evidence in ("does not prove regulation", "Stability", "Proteins interact", "Could another gene explain it?"):
        expect(explorer.details).to_contain_text(evidence)
    expect(explorer.rows("Ranks by method").filter(has_text="bayes")).to_be_visible()
    check_accessibility(page)

    edges = table(explorer.download("Download edges"))
    expect(page.locator(".tally strong")).to_have_text(f"{edges.selected.sum():,}")


def test_a_time_course_shows_who_drives_whom_and_what_differs(page, tmp_path, check_accessibility):
    cell, files = studies.two_genotypes(tmp_path)
    upload(page, files)
    explorer = start(page)

    explorer.click("Edge table")
    page.get_by_role("button", name="Evidence for rank").first.click()
    # Each genotype has its plot, with both genes' points, less the lost library.
    for genotype, points in (("mutant", 36), ("wild type", 34)):
        expect(explorer.figure(f"over time, {genotype}").locator(".role-mark.mark-symbol path")).to_have_count(points)
    expect(explorer.details).to_contain_text("95% band")
    check_accessibility(page)

    explorer.tab("Dynamics")
    expect(page.get_by_text("Held-out error", exact=True)).to_be_visible()
    expect(page.get_by_text("in 2 series")).to_be_visible()
    smoothed = table(explorer.download("Download trajectories"))
    assert len(smoothed) == len(cell.genes) * 2 * 6
    assert sorted(set(smoothed.time)) == [0, 15, 30, 60, 120, 360]
    check_accessibility(page)

    explorer.tab("What if")
    page.get_by_role("combobox", name="Gene to hold").fill("TF02")
    page.keyboard.press("Enter")
    expect(page.get_by_text("With TF02 held")).to_contain_text("Predicted by the fitted model, not measured.")
    check_accessibility(page)

    explorer.tab("Compare", "Two conditions")
    expect(page.get_by_text("Tested: mutant against wild type")).to_contain_text("with 18 and 17 samples")
    assert explorer.drawn()[0] > 0
    check_accessibility(page)


def test_one_cell_type_of_an_h5ad_gives_a_network_that_says_what_cells_are(page, tmp_path, check_accessibility):
    _, files = studies.single_cells(tmp_path)
    upload(page, files)
    page.get_by_role("listitem", name="h5ad").get_by_role("button", name="Preview").click()
    expect(page.get_by_label("Layer")).to_have_value("raw")
    expect(page.locator(".steps")).to_contain_text(re.compile("log", re.IGNORECASE))
    page.get_by_text("Change the preparation").click()
    page.get_by_label("Use only some samples").select_option("cell_type")
    page.get_by_role("checkbox", name="T cell").check()
    explorer = start(page)

    expect(explorer.details).to_contain_text(re.compile(r"2,[34]\d\d cells"))
    expect(explorer.details).to_contain_text(re.compile("not independent", re.IGNORECASE))
    explorer.rows("Top regulators").first.click()
    explorer.rows("Targets").first.click()
    expect(explorer.details).to_contain_text("A random 2,000 are drawn")
    check_accessibility(page)

    explorer.tab("Record")
    record = json.loads(explorer.download("Record as JSON"))
    assert record["preparation"]["subset"] == {"cell_type": ["T cell"]}
    assert any("'raw'" in notice["message"] for notice in record["notices"])
    check_accessibility(page)


def test_a_paper_gets_a_figure_with_matching_tables_and_a_later_comparison(
    page, embedded, tmp_path, check_accessibility
):
    genes, files = studies.steady_study(tmp_path)
    explorer = Explorer(page).open(run(embedded.client(), files, method="ggm", name="For the paper"))

    explorer.click("Paste genes")
    page.get_by_label("Genes", exact=True).fill(", ".join([*map(str.lower, genes[20:60]), "NOSUCH"]))
    expect(page.get_by_text("Not found: NOSUCH")).to_be_visible()
    check_accessibility(page)
    explorer.click("Draw these genes")
    explorer.expect_genes(40)
    explorer.click("Grow")
    added = int(re.search(r"\d+", page.get_by_text(re.compile(r"Added \d+")).inner_text())[0])
    n_genes, n_edges = explorer.expect_genes(40 + added)

    explorer.tab("Style")
    page.get_by_label("Upload: Your own values").set_input_files(files["gene_table"])
    expect(explorer.figure(re.compile("Legend.*log2FC"))).to_be_visible()
    page.get_by_label("Layout").select_option("Layers")
    explorer.drawn()
    for key in ("ArrowRight", "Shift+ArrowDown", "Shift+ArrowDown"):
        explorer.canvas.press(key)
    explorer.tab("Views")
    page.get_by_label("Name of this view").fill("Figure 2")
    explorer.click("Save the view")
    page.wait_for_url(re.compile("saved="))
    check_accessibility(page)

    explorer.tab("Publish")
    figure = explorer.download("SVG")
    layers = {layer.get("id"): layer for layer in ElementTree.fromstring(figure).iter(f"{SVG}g")}
    named = {text.text for text in layers["labels"]}
    assert len(named) == n_genes
    assert named >= set(genes[20:60])
    assert "log2FC" in layers["legend"].itertext()
    assert max(struct.unpack(">II", explorer.download("PNG")[16:24])) >= 4000

    page.get_by_label("What is drawn").check()
    edges = table(explorer.download("TSV"))
    assert len(edges) == len(layers["edges"]) == n_edges
    assert {*edges.regulator, *edges.target} <= named
    assert b"For the paper" in explorer.download("Download the report")
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    explorer.click("Copy the methods")
    expect(page.get_by_text("Copied.")).to_be_visible()
    assert re.search(r"regloom.*120 samples.*Strimmer", page.evaluate("navigator.clipboard.readText()"), re.DOTALL)
    expect(page.locator("pre")).to_contain_text("regloom infer expression.tsv")
    check_accessibility(page)

    page.wait_for_url(re.compile("at=publish"))
    page.reload()
    assert explorer.download("SVG") == figure

    page.get_by_role("link", name="Clone").click()
    page.get_by_label("Method", exact=True).select_option("correlation")
    start(page).tab("Compare")
    expect(page.get_by_role("table", name="How the runs differ").get_by_role("row").nth(1)).to_have_text(
        "Methodcorrelationggm"
    )
    expect(explorer.figure(re.compile("Legend.*In both.*Only in this run"))).to_be_visible()
    explorer.click("Test for differing edges")
    expect(page.get_by_text("none differed beyond sampling noise")).to_be_visible()
    check_accessibility(page)
