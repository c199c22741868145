"""The result page's controls, analyses and states."""

import io
import re
from xml.etree import ElementTree

import pandas as pd
import pytest
from playwright.sync_api import expect

from support import studies
from support.explorer import Explorer, run
from support.services import deploy

MARKUP, FORMULA = "<img/src/onerror=alert(1)>", "=1+1"


@pytest.fixture(scope="module")
def files(tmp_path_factory):
    return studies.steady_study(tmp_path_factory.mktemp("study"), {"TF02": MARKUP, "G002": FORMULA})[1]


@pytest.fixture(scope="module")
def network(embedded, files):
    return run(embedded.client(), files, method="ggm")


@pytest.fixture
def explorer(page, network):
    return Explorer(page).open(network)


def test_filters_count_live_are_undone_and_survive_a_reload(page, explorer, embedded, network):
    def counted(**where):
        return str(embedded.client().call("GET", f"/networks/{network}/counts", params=where)["edges"])

    tally, negative = page.locator(".tally strong"), counted(selected=True, sign="negative")
    page.get_by_label("Sign", exact=True).select_option(label=f"Negative ({negative})")
    expect(tally).to_have_text(negative)
    expect(explorer.figure("Legend")).not_to_have_attribute("aria-label", re.compile("Activation"))
    explorer.click("Undo")
    expect(tally).to_have_text(counted(selected=True))

    page.get_by_label("Cut-off", exact=True).fill("4")
    expect(tally).to_have_text("5")
    page.wait_for_url(re.compile("top=5"))
    page.reload()
    assert explorer.drawn()[1] == 5

    page.get_by_text("Exact score").click()
    page.get_by_label("Least score").fill("1000")
    page.keyboard.press("Enter")
    expect(page.get_by_text("No edge passes this filter")).to_be_visible()
    explorer.click("Back to the opening view")
    expect(tally).to_have_text(counted(selected=True))


def test_the_keyboard_alone_finds_hides_and_restores_a_gene(page, explorer):
    explorer.drawn()
    page.keyboard.press("/")
    page.keyboard.type("tf03\n")
    expect(explorer.details.get_by_role("heading", level=2)).to_have_text("TF03")
    page.wait_for_url(re.compile("focus=TF03"))
    n_genes, _ = explorer.drawn()

    explorer.canvas.press("ArrowRight")
    expect(explorer.details.get_by_role("heading", level=2)).not_to_have_text("TF03")
    page.keyboard.press("Delete")
    explorer.expect_genes(n_genes - 1)
    page.keyboard.press("Control+z")
    explorer.expect_genes(n_genes)


def test_a_path_is_found_and_drawn(page, explorer, embedded, network):
    [edge] = embedded.client().call("GET", f"/networks/{network}/edges", params={"limit": 1})["items"]
    explorer.click("Find paths")
    for end, gene in (("From gene", edge["regulator"]), ("To gene", edge["target"])):
        page.get_by_role("combobox", name=end).fill(gene)
        page.get_by_role("option", name=gene).first.click()
    explorer.click("Draw 1 shortest path")
    assert explorer.expect_genes(2) == (2, 1)


def test_tables_sort_page_and_follow_the_selection(page, explorer, check_accessibility):
    explorer.click("Gene table")
    genes = page.get_by_role("table", name="Genes")
    page.get_by_role("button", name="Next page").click()
    expect(page.get_by_text(re.compile(r"^51.\d+ of"))).to_be_visible()
    genes.get_by_role("button", name="Gene", exact=True).click()
    genes.get_by_role("button", name="G003").click()
    expect(genes.locator("[aria-current]")).to_contain_text("G003")
    check_accessibility(page)

    explorer.click("Edge table")
    page.get_by_label("Only the chosen gene").check()
    rows = page.get_by_role("table", name="Edges").locator("tbody tr")
    expect(rows.filter(has_not_text="G003")).to_have_count(0)
    expect(rows).to_have_count(explorer.rows("Regulators").count())


def saved_table(explorer, name):
    return pd.read_csv(io.BytesIO(explorer.download(name)), sep="\t")


def test_hidden_targets_can_be_drawn_again(explorer):
    explorer.find("TF03")
    n_genes, _ = explorer.drawn()
    explorer.details.get_by_role("button", name="Hide them").first.click()
    expect(explorer.canvas).not_to_have_attribute("aria-label", re.compile(f"of {n_genes} gene"))
    explorer.click("Draw them")
    expect(explorer.details.get_by_role("button", name="Draw them")).to_have_count(0)


def test_a_table_downloads_as_it_is_shown(page, explorer, network):
    explorer.open(network, "filter=own&top=70")
    explorer.click("Edge table")
    edges = page.get_by_role("table", name="Edges")
    edges.get_by_role("button", name="Target", exact=True).click()
    expect(edges.locator("[aria-sort]")).to_have_text("Target")
    saved = saved_table(explorer, "Download edges")
    assert (len(saved), saved.target[3:].str.lower().is_monotonic_increasing) == (70, True)
    explorer.click("Gene table")
    assert saved_table(explorer, "Download genes")["Edges"].sum() == 140
    explorer.tab("Analyse", "Modules")
    modules = saved_table(explorer, "Download modules")
    assert list(modules["Genes"]) == [len(members.split(", ")) for members in modules["Members"]]


def test_a_shared_link_keeps_its_view_and_values_after_their_file_is_deleted(page, explorer, embedded, tmp_path):
    others = "".join(f"G{number:03}\t-2\n" for number in range(3, 50))
    (path := tmp_path / "changes.tsv").write_text(f"gene\tlog2FoldChange\nTF03\t4\n{others}")
    explorer.find("TF03")
    n_genes, _ = explorer.drawn()
    explorer.tab("Style")
    page.get_by_label("Upload: Your own values").set_input_files(path)
    legend = explorer.figure(re.compile("Legend.*log2FoldChange"))
    expect(legend).to_be_visible()
    explorer.tab("Views")
    page.get_by_label("Name of this view").fill("Mine")
    explorer.click("Save the view")
    page.wait_for_url(re.compile("saved="))

    def share(reader):
        page.get_by_label("Whom it is for").fill(reader)
        explorer.click("Make a link")
        expect(page.get_by_text(f"This is the link for {reader}")).to_be_visible()
        return page.get_by_label("New link", exact=True).input_value()

    explorer.click("Share")
    link = share("Bo")
    page.get_by_label("Give the new link the uploaded values").uncheck()
    bare = share("Cy")
    embedded.client().call("DELETE", "/datasets/" + re.search(r"table=(\w+)", link)[1])

    page.reload()
    explorer.tab("Style")
    expect(page.get_by_text("The view has kept the columns")).to_be_visible()
    expect(page.get_by_role("alert")).to_have_count(0)
    explorer.click("Share")
    expect(page.get_by_label("Give the new link the uploaded values")).not_to_be_checked()
    page.goto(link)
    explorer.expect_genes(n_genes)
    expect(legend).to_be_visible()
    explorer.tab("Views")
    expect(page.locator(".saved-view button")).to_have_text(["Shared view"])
    explorer.tab("Publish")
    edges = saved_table(explorer, "TSV")
    assert 4 in set(edges["regulator_log2FoldChange"])
    assert edges.dropna(subset="target_log2FoldChange").target.nunique() > n_genes, "drawn or not"

    with page.expect_response(re.compile("/views/")) as view:
        page.goto(bare)
    explorer.expect_genes(n_genes)
    assert ("log2FoldChange" in bare + view.value.text(), view.value.json()["state"]["colours"]) == (False, {})


def test_a_changed_view_says_so_until_it_is_saved(page, explorer):
    unsaved = page.get_by_role("button", name="Unsaved")
    explorer.drawn()
    explorer.tab("Views")
    page.get_by_label("Name of this view").fill("Changing")
    explorer.click("Save the view")
    page.wait_for_url(re.compile("saved="))
    page.reload()
    explorer.drawn()
    expect(unsaved).to_have_count(0)
    explorer.tab("Style")
    page.get_by_label("Size genes by").select_option(label="Nothing")
    unsaved.click()
    explorer.click("Replace the saved view")
    expect(unsaved).to_have_count(0)


def test_a_slow_export_shows_and_holds_up_no_other(page, explorer):
    held = []
    explorer.drawn()
    explorer.tab("Publish")
    page.route(re.compile("/export"), lambda route: held.append(route), times=1)
    explorer.click("Excel")
    writing = page.get_by_role("status").filter(has_text=re.compile(r"Writing .*\.xlsx"))
    expect(writing).to_be_visible()
    page.get_by_text("What is drawn").click()
    assert explorer.download("TSV").startswith(b"regulator\ttarget")
    with page.expect_download() as download:
        held[0].continue_()
    assert download.value.suggested_filename.endswith(".xlsx")
    expect(writing).to_have_count(0)


def test_names_that_look_like_code_stay_text(page, explorer):
    explorer.find(MARKUP)
    explorer.rows("Targets").first.click()
    expect(explorer.figure(f"against {MARKUP}")).to_be_visible()
    explorer.click("Paste genes")
    page.get_by_label("Genes", exact=True).fill(FORMULA)
    explorer.click("Add to the view")
    explorer.drawn()
    explorer.tab("Publish")
    texts = set(ElementTree.fromstring(explorer.download("SVG")).itertext())
    assert {FORMULA, MARKUP[:23] + "…"} <= texts
    expect(page.locator("main img")).to_have_count(0)


def test_every_analysis_answers(page, explorer, files, check_accessibility):
    def first_row(name):
        row = page.get_by_role("table", name=name).locator("tbody tr").first
        expect(row).to_be_visible()
        check_accessibility(page)
        return row

    explorer.tab("Analyse")
    expect(first_row("Ranked regulators")).to_contain_text("TF01")
    explorer.tab("Hubs and structure")
    expect(first_row("Central genes")).to_contain_text("TF01")
    explorer.tab("Motifs")
    expect(page.get_by_text("In 100 random graphs")).to_have_count(2)

    explorer.tab("Enrichment")
    page.get_by_label("Each regulator").check()
    page.get_by_label("Upload: Gene sets").set_input_files(files["gene_sets"])
    group, gene_set = first_row("Enriched gene sets").get_by_role("cell").all_inner_texts()[:2]
    assert gene_set == f"{group} regulon"
    assert list(saved_table(explorer, "Download enriched gene sets").loc[0, ["gene_set", "overlap"]]) > [gene_set, 2]

    explorer.tab("Near a gene list")
    page.get_by_label("Genes", exact=True).fill("G003")
    explorer.click("Rank the other genes")
    expect(first_row("Closest genes")).to_contain_text(re.compile("TF|img"))

    explorer.tab("Evaluate")
    page.get_by_label("Upload: Known network").set_input_files(files["reference"])
    expect(explorer.figure("Precision-recall curve")).to_be_visible()
    assert float(page.locator(".figures .value").first.inner_text()) > 0.7
    check_accessibility(page)

    explorer.tab("Record")
    design = saved_table(explorer, "Download design").set_index("Sample")
    assert design["treatment"].to_dict() == pd.read_csv(files["samples"], sep="\t", index_col=0)["treatment"].to_dict()

    explorer.tab("Compare", "Two conditions")
    expect(first_row("Tested edges")).to_contain_text(re.compile("G004.*Yes"))
    first_row("Tested edges").get_by_role("button").click()
    expect(explorer.figure("Scatter plot of G004")).to_contain_text("treated")

    explorer.tab("Analyse", "Modules")
    expect(explorer.figure("Expression of module 1")).to_be_visible()
    first_row("Modules")
    explorer.click("Orient with bayes")
    expect(page.locator(".explorer-title")).to_contain_text(re.compile("Module 1 of .* oriented.*bayes"))


def test_complexes_hold_their_members_and_the_three_networks_are_compared(page, embedded, check_accessibility):
    client = embedded.client()
    request = client.call("POST", "/examples/complexes")["request"]
    settings = {"compare_ppi": True, "model": "linear", "resamples": 2}
    network = client.wait(client.submit(**request | {"method": "bayes", "settings": settings}))["network"]
    record = client.call("GET", f"/networks/{network}")["record"]
    explorer = Explorer(page).open(network)

    explorer.rows("Complexes").first.click()
    expect(explorer.rows("Members").get_by_role("button")).to_have_text(record["complexes"][0]["members"])
    explorer.click("Draw it with its targets")
    expect(explorer.figure(re.compile("Legend.*Complex"))).to_be_visible()

    explorer.tab("Compare")
    sizes = [str(record["fitted"]["comparison"][name]) for name in ("expression_only", "ppi_only", "both", "gained")]
    expect(page.locator(".figures .value")).to_contain_text(sizes)
    expect(explorer.figure(re.compile("Legend.*Complex.*Found either way"))).to_be_visible()
    page.get_by_label("Interactions alone").check()
    expect(explorer.figure("Legend")).to_have_attribute(
        "aria-label", "Legend: Regulator; Other gene; Proteins interact"
    )
    check_accessibility(page)


def test_at_phone_width_the_menus_and_names_stay_whole(page, explorer, check_accessibility):
    page.set_viewport_size({"width": 375, "height": 700})
    explorer.drawn()
    check_accessibility(page)
    for item in page.locator(".masthead a, .explorer-head :is(h1, a, button)").all():
        assert item.evaluate("e => e.getBoundingClientRect().right <= 375 && e.scrollWidth <= e.clientWidth + 1")
    page.get_by_role("link", name="Files", exact=True).click()
    assert page.locator(".entry").first.bounding_box()["width"] > 120


def test_a_missing_network_and_a_damaged_address_are_explained(page, network, check_accessibility):
    explorer = Explorer(page).open("0000")
    expect(page.get_by_role("alert")).to_contain_text("network")
    check_accessibility(page)

    explorer.open(network, "genes=NOSUCH&layout=spiral&saved=0000")
    expect(page.get_by_role("alert")).to_contain_text("no gene 'NOSUCH'")
    explorer.click("Back to the opening view")
    assert explorer.drawn()[0] > 10


def test_a_read_only_link_opens_the_result_without_an_account(open_page, tmp_path, files):
    with deploy(tmp_path, auth="accounts") as lab:
        client = lab.administrator()
        network = run(client, files, method="correlation")
        view = {"name": "For you", "state": {"positions": {"TF01": [0, 0], "G003": [90, 0], "G004": [0, 90]}}}
        chosen = client.call("POST", f"/networks/{network}/views", json=view)["id"]
        page = open_page(lab)
        page.goto(client.share(network, views=[chosen]))
        explorer = Explorer(page)

        expect(page.get_by_text("Read-only", exact=True)).to_be_visible()
        explorer.tab("Views")
        explorer.click("For you")
        explorer.expect_genes(3)
        expect(page.get_by_role("button", name=re.compile("Share|Save|Delete"))).to_have_count(0)
        assert explorer.download("Download edges").startswith(b"regulator\ttarget")
        explorer.tab("Analyse", "Modules")
        expect(explorer.figure("Expression of module 1")).to_be_visible()
        page.close()
