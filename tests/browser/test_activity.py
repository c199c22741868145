"""From the home page's examples to a regulator's evidence, in bulk samples and in cells."""

import io
import re
from xml.etree import ElementTree

import anndata
import numpy as np
import pandas as pd
from playwright.sync_api import expect

from regloom.resources.example import write_example
from support.browsing import HOSTILE, click, expect_drawn, finished_run, paste, run_behind


def open_example(page, title):
    page.goto("/")
    expect(page.get_by_role("button", name=title)).to_be_visible()
    assert not [name for name in page.evaluate("performance.getEntries().map(e => e.name)") if "/vega" in name]
    page.get_by_role("button", name=title).click()
    expect(page.get_by_role("tab", name="Activity")).to_have_attribute("aria-selected", "true")
    return re.search(r"/networks/(\w+)", page.url)[1]


def chart(page, name):
    return page.get_by_role("img", name=name)


def part(page, name):
    page.get_by_role("tab", name=name, exact=True).click()


def saved(page, role, name):
    with page.expect_download() as download:
        page.get_by_role(role, name=name).click()
    return download.value.path().read_bytes()


def svg_and_table(page, name):
    """A figure's two downloads: the names of the picture's elements with its words, and the table."""
    picture = ElementTree.fromstring(saved(page, "button", f"Download as SVG: {name}"))
    table = pd.read_csv(io.BytesIO(saved(page, "button", f"Download as a table: {name}")), sep="\t")
    return {*picture.itertext(), *(element.tag.partition("}")[2] for element in picture.iter())}, table


def test_a_response_is_ranked_explained_and_put_in_order(page, embedded, check_accessibility):
    network = open_example(page, "Which regulators drive a response")
    scores = embedded.client().table(network, contrast="4h vs 0h").set_index("regulator")
    page.get_by_label("Contrast").select_option("4h vs 0h")
    bars = chart(page, "Regulator activity in 4h vs 0h")
    expect(bars).to_contain_text(re.compile(r"with TF0[123], TF0[123]"))
    bars.get_by_text("TF05", exact=True).click()
    card = page.get_by_role("region", name="Evidence for TF05")
    expect(card).to_contain_text(scores.leading_targets["TF05"].split(",")[0])
    expect(chart(card, "Targets of TF05")).to_be_visible()
    check_accessibility(page)

    words, table = svg_and_table(page, "Regulator activity")
    assert saved(page, "button", "Download as PDF: Regulator activity").startswith(b"%PDF")
    assert saved(page, "button", "Download as PNG: Regulator activity").startswith(b"\x89PNG")
    bars.get_by_text("TF05", exact=True).hover()
    expect(page.locator(".chart-tip")).to_contain_text("TF05: ")
    assert ("TF05" in words, table.set_index("regulator").score["TF05"]) == (True, scores.score["TF05"])
    words, table = svg_and_table(page, "Activity of TF05 by group")
    assert table.groupby("group").activity.mean().idxmin() in {"4h", "8h"} <= words
    assert len(svg_and_table(page, "Targets of TF05")[1]) == scores.targets["TF05"]

    expect(page).to_have_url(re.compile("regulator=TF05"))
    page.reload()
    expect(card).to_be_visible()
    part(page, "Genes")
    gene = scores.leading_targets["TF05"].split(",")[0]
    page.get_by_label("Find genes").fill(f"{gene.lower()}, no_such_gene")
    expect(page.get_by_role("table", name="Genes").locator("tbody tr")).to_have_text([re.compile(gene)])
    part(page, "Samples and design")
    expect(chart(page, "Correlations between the samples")).to_contain_text("D1_0h")
    expect(page.get_by_role("table", name="Sample columns")).to_contain_text("donor")
    part(page, "Heat map")
    words, table = svg_and_table(page, "Heat map")
    assert (len(table), "D1_0h" in words, "TF05" in table) == (15, True, True)
    part(page, "Over time")
    expect(chart(page, "Activity of TF05 over time")).to_contain_text("Time (h)")
    assert svg_and_table(page, "Onset and peak")[1].regulator.tolist()[-3:] == ["TF04", "TF05", "TF06"]
    check_accessibility(page)

    click(page, "Show in the network")
    expect_drawn(page)
    expect(page.get_by_role("heading", name="TF05", exact=True)).to_be_visible()
    expect(page.get_by_text("log2 fold change, 4h vs 0h").first).to_be_visible()


def painted(page):
    """The right-hand picture of the cells, once it holds something."""
    picture = """() => {
        const canvas = document.querySelectorAll('.embedding canvas')[1];
        const pixels = canvas?.getContext('2d').getImageData(0, 0, canvas.width, canvas.height).data;
        return pixels?.some(Boolean) && canvas.toDataURL();
    }"""
    return page.wait_for_function(picture).json_value()


def expect_repainted(page, before):
    page.wait_for_function("old => document.querySelectorAll('.embedding canvas')[1].toDataURL() !== old", arg=before)
    return painted(page)


def test_cells_are_coloured_summed_up_by_type_and_downloaded(page, check_accessibility):
    open_example(page, "Regulators of each cell type")
    expect(chart(page, "Cells coloured by cell_type")).to_contain_text("type D")
    picture = painted(page)
    page.get_by_label("Find a regulator").fill("tf10")
    cells = chart(page, "Cells coloured by the activity of TF10")
    picture = expect_repainted(page, picture)
    cells.hover()
    page.mouse.wheel(0, -300)
    expect_repainted(page, picture)
    click(page, "Show all")
    words, table = svg_and_table(page, "Cells coloured by the activity")
    assert ("image" in words, table.shape) == (True, (1600, 4))
    assert svg_and_table(page, "Activity of TF10 by group")[1].set_index("group")["mean"].idxmax() == "type D"
    check_accessibility(page)

    part(page, "Downloads")
    data = anndata.read_h5ad(io.BytesIO(saved(page, "link", "h5ad")))
    assert table.cell.tolist() == data.obs_names.tolist()
    assert (
        data.obsm["regloom_activity"]["TF10"].to_numpy().round(3).tolist() == table.TF10.astype("f").round(3).tolist()
    )
    assert b"TF10\t" in saved(page, "link", "GMT")

    held, report = [], page.get_by_role("button", name="HTML")
    page.route("**/report?*", lambda route: held.append(route))
    report.click()
    writing = page.get_by_role("status").filter(has_text="Writing", has=page.get_by_role("button"))
    expect(writing).to_contain_text(re.compile(r"report\.html… \d+ s"))
    held[0].fulfill(status=422, json={"detail": "Nothing to draw."})
    expect(page.get_by_role("alert")).to_contain_text("report.html was not saved. Nothing to draw.")
    report.click()
    expect(page.get_by_role("alert")).to_have_count(0)
    writing.get_by_role("button", name="Cancel").click()
    expect(writing).to_have_count(0)
    part(page, "Dot plot")
    chart(page, "Regulators by cell type").get_by_text("TF06", exact=True).click()
    expect_drawn(page)
    expect(page.get_by_role("heading", name="TF06", exact=True)).to_be_visible()


def test_a_network_scores_its_own_regulators_in_one_click(page, embedded):
    client = embedded.client()
    request = client.call("POST", "/examples/steady")["request"]
    inferred = finished_run(client, "Inferred", expression=request["expression"], regulators=request["regulators"])
    page.goto(f"/networks/{inferred['network']}")
    click(page, "Score regulators")
    expect(chart(page, "Heat map")).to_contain_text("TF01")
    assert run_behind(client, re.search(r"/networks/(\w+)", page.url)[1])["parent"] == inferred["id"]


def test_a_link_shows_activities_with_names_as_text_and_without_the_input(page, embedded, tmp_path):
    client, texts = (
        embedded.client(),
        {kind: path.read_text() for kind, path in write_example(tmp_path, "activity").items()},
    )
    texts["prior"] = texts["prior"].replace("TF05", HOSTILE.replace(" ", "_"))
    inputs = {kind: paste(client, kind, text, kind=kind) for kind, text in texts.items()}
    targets = [line.split("\t")[1] for line in texts["prior"].splitlines() if line.startswith("TF01\t")]
    inputs["gene_sets"] = paste(client, "sets.gmt", "\t".join(["constructor", "", *targets]), kind="gene_sets")
    page.goto(client.share(client.wait(client.submit(**inputs))["network"]))
    part(page, "Pathways")
    chart(page, "pathways in").get_by_text("constructor").click()
    expect(chart(page, "Activity of constructor by group")).to_be_visible()
    part(page, "Dot plot")
    page.get_by_label("Regulators", exact=True).select_option("All selected")
    expect(page.get_by_text("Every selected regulator")).to_be_visible()
    assert HOSTILE.replace(" ", "_") in set(svg_and_table(page, "Regulators by contrast")[1].regulator)
    part(page, "Downloads")
    assert b"<img_src" not in saved(page, "button", "HTML")
    expect(page.get_by_role("link", name="h5ad")).to_have_count(0)


def test_cells_without_donors_are_ranked_along_pseudotime_and_open_their_regulons(page, embedded, tmp_path):
    client, files = embedded.client(), write_example(tmp_path, "cells")
    sheet = pd.read_csv(files["samples"], sep="\t", index_col=0)
    pseudotime = sheet.cell_type.str[-1].map("ABCD".index) + np.linspace(0, 1, len(sheet))
    request = client.call("POST", "/examples/cells")["request"] | {"settings": {}}
    request["samples"] = paste(client, "order.tsv", pseudotime.to_frame("pseudotime"), kind="samples")
    network = client.wait(client.submit(**request))["network"]
    page.goto(f"/networks/{network}")
    expect(page.get_by_role("heading", name="no error rate")).to_be_visible()
    expect(chart(page, "Cells coloured by pseudotime")).to_be_visible()
    part(page, "Along pseudotime")
    # So weak a regulator lies outside the edges that the network opens on.
    weak = client.table(network).regulator[10]
    page.get_by_label("Find a regulator").fill(weak)
    expect(chart(page, f"Activity of {weak} over time")).to_contain_text("Pseudotime")
    click(page, "Show in the network")
    expect_drawn(page)
