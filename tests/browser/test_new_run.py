"""From files to a run."""

import gzip
import io

import numpy as np
import pandas as pd
import pytest
from playwright.sync_api import expect
from scipy import sparse
from scipy.io import mmwrite

from support.browsing import (
    HOSTILE,
    choose_files,
    click,
    expect_drawn,
    expect_ready,
    figure,
    file,
    launch_panel,
    matrix,
    paste,
    paste_into,
    run_behind,
)


def size(genes, samples):
    return f"{genes} genes \N{MULTIPLICATION SIGN} {samples}"


@pytest.fixture
def client(embedded):
    return embedded.client()


def test_one_dropped_matrix_and_one_press_give_a_network(page, client):
    page.goto("/")
    expect(page.get_by_label("Choose files")).to_be_attached()
    dropped = page.evaluate_handle(
        "text => { const data = new DataTransfer(); data.items.add(new File([text], 'dropped.csv')); return data; }",
        matrix(60).to_csv(),
    )
    page.get_by_role("heading", level=1).dispatch_event("drop", {"dataTransfer": dropped})
    click(page, "Run")
    run = run_behind(client, expect_drawn(page))
    assert (run["method"], run["inputs"]["expression"]["filename"]) == ("consensus", "dropped.csv")


def test_an_example_takes_one_key_press(page, check_accessibility):
    page.goto("/")
    example = page.get_by_role("button", name="Many conditions")
    expect(example).to_be_visible()
    check_accessibility(page)
    example.press("Enter")
    expect_drawn(page)
    page.go_back()
    expect(page.get_by_role("link", name="Example (steady)").first).to_be_visible()


def test_files_are_recognised_matched_and_prepared_as_chosen(page, client, check_accessibility):
    values = matrix()
    sheet = pd.DataFrame({"batch": ["a", "b"] * 12, "tissue": [HOSTILE] * 16 + ["root"] * 8}, values.columns)
    page.goto("/new")
    choose_files(
        page,
        file("sheet.tsv", sheet.rename_axis("sample")),
        file("values.tsv", values),
        file("links.tsv", "protein1\tprotein2\tcombined_score\nTF1\tTF2\t900\nTF2\tTF3\t200\n"),
    )
    click(page, "Paste regulators")
    page.get_by_label("Gene names").fill("TF1, TF2, TF3, absent1")
    click(page, "Use these")
    matched = page.get_by_role("row", name="Regulator list")
    expect(matched).to_contain_text("3 of 4")
    expect(matched).to_contain_text("absent1")
    expect(page.get_by_role("listitem", name="sheet.tsv")).to_contain_text("Sample sheet")

    expect(figure(page, "Interactions")).to_have_text("1")
    click(page.get_by_role("listitem", name="links.tsv"), "Preview")
    page.get_by_label("Lowest score").fill("0.1")
    page.keyboard.press("Enter")
    expect(figure(page, "Interactions")).to_have_text("2")

    page.get_by_text("Change the preparation").click()
    page.get_by_label("Remove batches").select_option("batch")
    page.get_by_label("Use only some samples").select_option("tissue")
    page.get_by_role("checkbox", name=HOSTILE).check()
    expect(figure(page, "Samples")).to_have_text("16")
    page.get_by_label("Colour by").select_option("tissue")
    expect(page.get_by_role("img", name="principal components")).to_contain_text("<img src=x")
    page.get_by_label("Let me pick").check()
    page.get_by_role("checkbox", name="Boosted regression").uncheck()
    expect_ready(page)
    check_accessibility(page)

    page.reload()
    expect(figure(page, "Samples")).to_have_text("16")
    click(page, "Run")
    page.wait_for_url("**/networks/*")
    run = run_behind(client, page.url.split("/")[-1].split("#")[0])
    assert set(run["inputs"]) == {"expression", "samples", "ppi", "regulators"}
    assert sorted(run["settings"]["engines"]) == ["ggm", "pmi"]
    assert (run["preparation"]["subset"], run["preparation"]["remove_batch"]) == ({"tissue": [HOSTILE]}, "batch")


def test_a_misread_file_is_corrected_and_a_wrong_correction_undone(page):
    values = matrix(8, list("abcdefgh")).set_axis(list("mnopqrstuvwx"))
    page.goto("/new")
    choose_files(page, file("unclear.tsv", values.T))
    entry = page.get_by_role("listitem", name="unclear.tsv")
    expect(entry).to_contain_text(size(8, "12 samples"))
    entry.get_by_label("Each row of the file is").select_option("A sample")
    expect(figure(page, "Genes")).to_have_text("12")

    entry.get_by_text("What is read as data").click()
    entry.get_by_role("checkbox", name="m", exact=True).click()
    expect(figure(page, "Genes")).to_have_text("11")

    entry.get_by_text("Separator, headings").click()
    entry.get_by_label("Separator", exact=True).select_option("Comma")
    expect(entry.get_by_role("alert")).to_contain_text("unclear.tsv")
    expect(page.get_by_role("button", name="Run", exact=True)).to_be_disabled()
    click(entry, "Undo the change")
    expect(entry).to_contain_text(size(11, "8 samples"))
    expect_ready(page)


def test_refusals_name_their_cause_and_hold_the_run_back(page):
    run = page.get_by_role("button", name="Run", exact=True)
    page.goto("/new")
    choose_files(page, file("good.tsv", matrix()), file("empty.tsv", ""))
    expect(page.get_by_role("listitem", name="empty.tsv").get_by_role("alert")).to_contain_text("empty")
    expect(run).to_be_disabled()
    click(page, "Remove empty.tsv")
    expect_ready(page)

    page.get_by_text("Settings", exact=True).click()
    page.get_by_label("False discovery rate").fill("2")
    page.keyboard.press("Tab")
    expect(launch_panel(page).get_by_role("alert")).to_contain_text("less than 1")
    page.get_by_role("combobox", name="Method").select_option("statespace")
    expect(launch_panel(page).get_by_role("alert")).to_contain_text("time")
    expect(run).to_be_disabled()


def test_a_design_typed_in_the_browser_becomes_the_sample_sheet(page, client):
    paste(client, "an earlier upload", matrix())
    page.goto("/new")
    click(page, "Earlier files")
    page.get_by_label("Search the files").fill("an earlier up")
    expect(page.get_by_role("dialog").get_by_role("checkbox")).to_have_count(1)
    page.get_by_role("checkbox", name="an earlier upload").check()
    click(page, "Done")
    expect_ready(page)
    page.get_by_text("See or edit each sample").click()
    block = "".join(f"culture {number // 8}\t{number % 8 * 30}min\n" for number in range(24))
    paste_into(page.get_by_label("series of sample1", exact=True), block)
    first_time = page.get_by_label("time of sample1", exact=True)
    first_time.fill("soon")
    click(page, "Apply the edits")
    expect(page.get_by_role("alert")).to_contain_text("soon")
    first_time.fill("0min")
    click(page, "Apply the edits")
    expect(page.locator("#design")).to_contain_text("3 time courses")

    page.get_by_role("combobox", name="Method").select_option("correlation")
    expect_ready(page)
    page.get_by_label("time of sample7", exact=True).press("Enter")
    page.keyboard.type("4h")
    click(page, "Run")
    sheet = run_behind(client, expect_drawn(page))["inputs"]["samples"]["dataset"]
    assert "sample8\tculture 0\t4h\n" in client.http.get(f"/datasets/{sheet}/file").text


def test_a_10x_folder_goes_up_as_one_matrix(page, tmp_path):
    counts, content = np.random.default_rng(0).poisson(3, (20, 30)), io.BytesIO()
    mmwrite(content, sparse.coo_array(counts))
    parts = {
        "matrix.mtx": content.getvalue(),
        "features.tsv": "".join(f"ENSG{row:011}\tS{row}\tGene Expression\n" for row in range(20)).encode(),
        "barcodes.tsv": "".join(f"cell{column}\n" for column in range(30)).encode(),
    }
    (folder := tmp_path / "filtered").mkdir()
    for name, data in parts.items():
        (folder / f"{name}.gz").write_bytes(gzip.compress(data))
    page.goto("/")
    with page.expect_file_chooser() as chooser:
        click(page, "Choose a folder")
    chooser.value.set_files(folder)
    expect(page.get_by_role("listitem", name="filtered.zip")).to_contain_text(size(20, "30 cells"))


def test_files_of_one_sample_each_are_joined(page):
    counts = (matrix(4) * 10).astype(int)
    page.goto("/new")
    choose_files(page, *(file(f"{name}.txt", counts[name].to_csv(sep="\t", header=False)) for name in counts))
    expect(page.get_by_text("4 files each hold one sample")).to_be_visible()
    click(page, "Join them into one matrix")
    expect(page.get_by_role("listitem", name="samples.zip")).to_contain_text(size(12, "4 samples"))
