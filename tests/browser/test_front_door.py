"""After a drop, the page says what the data can answer."""

import anndata
import numpy as np
import pandas as pd
import pytest
from playwright.sync_api import expect

from support.browsing import choose_files, click, expect_ready, file, launch_panel
from support.mirror import ENSEMBL, SYMBOLS, TARGETS, mouse_counts, serving_mirror
from support.services import deploy

PRIOR = "regulator\ttarget\n" + "".join(f"{tf}\t{gene}\n" for tf, genes in TARGETS.items() for gene in genes)


@pytest.fixture
def mirror():
    with serving_mirror() as mirror:
        yield mirror


def test_a_count_table_reaches_its_regulators_in_two_clicks(open_page, mirror, tmp_path, check_accessibility):
    with deploy(tmp_path, resources_url=mirror.url, warm_up=False) as site:
        page = open_page(site)
        page.goto("/")
        choose_files(page, file("counts.tsv", mouse_counts()))
        expect(page.get_by_role("radio").first).to_have_accessible_name(
            "Which regulators drive the response? Best suited Compares dex vs ctrl. It needs a file of known targets."
        )
        expect(page.get_by_text("These look like mouse genes.")).to_be_visible()
        assert mirror.asked == []
        click(page, "Use the mouse resources")
        expect(page.get_by_role("row", name="dex vs ctrl")).to_contain_text("4 against 4")
        expect(page.get_by_role("radio").first).to_be_checked()
        expect_ready(page)
        check_accessibility(page)
        click(page, "Run")
        page.wait_for_url("**/networks/*")
        expect(page.get_by_role("main")).to_contain_text("Sox2")
        page.close()


def test_a_comparison_can_be_turned_round_and_a_network_asked_for_instead(page):
    page.goto("/new")
    choose_files(page, file("counts.tsv", mouse_counts().set_axis(SYMBOLS)), file("known.tsv", PRIOR))
    click(page, "Use it as the known targets")
    click(page, "Swap case and control")
    expect(page.get_by_role("row", name="ctrl vs dex")).to_be_visible()
    page.get_by_role("radio", name="Which genes regulate which?").check()
    expect(launch_panel(page)).to_contain_text("Consensus")
    page.get_by_text("Overrule what relates the samples").click()
    page.get_by_role("checkbox", name="condition").uncheck()
    expect(page.locator("#design")).to_contain_text("independent")


def test_cells_with_a_prior_start_on_their_cell_types(page, tmp_path):
    counts = np.random.default_rng(0).poisson(0.5, (120, len(SYMBOLS))).astype(np.float32)
    cells = pd.DataFrame({"cell_type": pd.Categorical(["B", "T", "NK"] * 40)}, [f"cell{n}" for n in range(120)])
    anndata.AnnData(counts, cells, pd.DataFrame(index=list(SYMBOLS))).write_h5ad(tmp_path / "cells.h5ad")
    (tmp_path / "known.tsv").write_text(PRIOR)
    page.goto("/new")
    choose_files(page, tmp_path / "cells.h5ad", tmp_path / "known.tsv")
    click(page, "Use it as the known targets")
    expect(page.get_by_role("radio", name="Which regulators mark each cell type?")).to_be_checked()
    expect(page.get_by_role("table", name="Comparisons")).to_contain_text("NK")


def test_many_cells_are_not_prepared_for_a_network_that_nobody_asked_for(page, tmp_path):
    counts = np.random.default_rng(0).poisson(0.5, (5100, len(SYMBOLS))).astype(np.float32)
    cells = pd.DataFrame({"cell_type": pd.Categorical(["B", "T", "NK"] * 1700)}).rename(index="cell{}".format)
    anndata.AnnData(counts, cells, pd.DataFrame(index=list(SYMBOLS))).write_h5ad(tmp_path / "cells.h5ad")
    asked = []
    page.on("request", lambda request: request.url.endswith("/runs/check") and asked.append(request.post_data_json))
    page.goto("/new")
    choose_files(page, tmp_path / "cells.h5ad")
    expect(page.get_by_role("radio", name="Which regulators mark each cell type?")).to_be_checked()
    expect(page.locator("#design")).to_contain_text("once there are known targets")
    assert {request["method"] for request in asked} == {"activity"}


def test_run_pressed_at_once_starts_the_question_that_is_ticked(open_page, mirror, tmp_path):
    """Many cells would get a network from the server's own choice. Every answer to the page is held back."""
    counts = np.random.default_rng(0).poisson(0.5, (120, len(SYMBOLS))).astype(np.float32)
    cells = pd.DataFrame({"cell_type": pd.Categorical(["B", "T", "NK"] * 40)}).rename(index="cell{}".format)
    anndata.AnnData(counts, cells, pd.DataFrame(index=[*ENSEMBL.values()])).write_h5ad(tmp_path / "cells.h5ad")
    with deploy(tmp_path / "site", resources_url=mirror.url, warm_up=False) as site:
        page = open_page(site)
        page.goto("/")
        choose_files(page, tmp_path / "cells.h5ad")
        expect(page.get_by_role("radio", name="Which regulators mark each cell type? Best suited")).to_be_checked()
        expect(launch_panel(page)).to_contain_text("needs known targets")
        expect(page.get_by_role("list", name="licences")).to_contain_text("Not for commercial use")
        page.route("**/runs/check", lambda _: None)
        click(page, "Use the mouse resources")
        with page.expect_request("**/api/v1/runs") as sent:
            click(page, "Run")
        asked = sent.value.post_data_json
        assert (asked["method"], asked["settings"], asked["resources"]) == ("activity", {"by": "cell_type"}, "mouse")

        page.unroute("**/runs/check")
        page.goto("/")
        choose_files(page, file("entrez ids.txt", "\n".join(map(str, range(20011, 20019)))))
        page.get_by_label("Use the resources of").select_option("mouse")
        expect_ready(page)
        page.close()


def test_a_list_of_genes_is_pasted_or_dropped(page):
    page.goto("/new")
    choose_files(page, file("known.tsv", PRIOR))
    click(page, "Paste genes")
    page.get_by_label("Genes", exact=True).fill(", ".join(TARGETS["Klf4"]))
    click(page, "Use these")
    click(page, "Use it as the known targets")
    expect_ready(page)
    click(page, "Remove Pasted genes")
    choose_files(page, file("hits.txt", "\n".join(TARGETS["Irf1"])), file("background.txt", "\n".join(SYMBOLS)))
    expect(page.get_by_label("What background.txt holds")).to_have_value("background")
    page.get_by_label("Name of the run").fill("Hits of the screen")
    click(page, "Run")
    page.wait_for_url("**/networks/*")
    expect(page.get_by_role("main")).to_contain_text("Irf1")
    report = page.request.get(f"/api/v1/networks/{page.url.split('/')[-1].split('#')[0]}/report")
    assert "<title>Hits of the screen" in report.text()
