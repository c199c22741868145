"""The design table and the draft: what the page shows is what runs, and nothing typed is lost."""

import numpy as np
import pandas as pd
import pytest
from playwright.sync_api import expect

from support.browsing import (
    choose_files,
    click,
    expect_drawn,
    expect_ready,
    figure,
    file,
    finished_run,
    launch_panel,
    matrix,
    paste,
    paste_into,
    run_behind,
)
from support.responses import bulk

LIBRARIES = [f"Lib{number:02}" for number in range(1, 51)]


@pytest.fixture
def client(embedded):
    return embedded.client()


def cell(page, column, sample):
    return page.get_by_label(f"{column} of {sample}", exact=True)


def course(**columns):
    times = [f"{number % 6}h" for number in range(24)]
    return pd.DataFrame({"time": times, **columns}, pd.Index(matrix().columns, name="sample"))


def test_an_empty_library_keeps_its_row_and_no_pasted_row_is_dropped(page):
    counts = pd.DataFrame(np.random.default_rng(0).poisson(80, (30, 50)), [f"gene{n}" for n in range(30)], LIBRARIES)
    page.goto("/new")
    choose_files(page, file("counts.tsv", counts.assign(Lib09=0)))
    page.get_by_text("See or edit each sample").click()
    expect(page.get_by_role("row", name="Lib09")).to_contain_text("Left out")
    block = "".join(f"of {name}\n" for name in LIBRARIES)
    paste_into(cell(page, "condition", "Lib02"), block)
    expect(page.get_by_role("alert")).to_contain_text("50 rows, and there is room for 49")
    paste_into(cell(page, "condition", "Lib01"), block)
    expect(cell(page, "condition", "Lib10")).to_have_value("of Lib10")

    cell(page, "condition", "Lib48").press("Enter")
    expect(cell(page, "condition", "Lib49")).to_be_focused()
    page.keyboard.type("typed")
    expect(cell(page, "condition", "Lib49")).to_have_value("typed")


def test_a_sheet_dropped_after_an_edit_is_the_one_that_runs(page, client):
    page.goto("/new")
    choose_files(page, file("values.tsv", matrix()))
    page.get_by_role("combobox", name="Method").select_option("correlation")
    page.get_by_text("See or edit each sample").click()
    cell(page, "condition", "sample1").fill("stray")
    choose_files(page, file("course.tsv", course()))
    expect(cell(page, "time", "sample2")).to_have_value("1h")
    expect(cell(page, "condition", "sample1")).to_have_value("")
    click(page, "Run")
    assert run_behind(client, expect_drawn(page))["inputs"]["samples"]["filename"] == "course.tsv"


def test_a_refused_design_is_corrected_in_place_and_goes_with_its_matrix(page):
    sheet = course(genotype=["wt"] * 12 + ["ko"] * 11 + ["typo"])
    sheet.loc["sample1", "time"] = "soon"
    page.goto("/new")
    choose_files(page, file("values.tsv", matrix()), file("sheet.tsv", sheet))
    expect(page.locator("#design")).to_contain_text("soon")
    cell(page, "time", "sample1").fill("0h")
    cell(page, "genotype", "sample24").fill("ko")
    click(page, "Apply the edits")
    expect(page.get_by_role("row", name="sample24")).to_contain_text("ko at")

    page.get_by_text("Change the preparation").click()
    page.get_by_label("Use only some samples").select_option("genotype")
    page.get_by_role("checkbox", name="wt").check()
    expect(figure(page, "Samples")).to_have_text("12")
    choose_files(page, file("other.tsv", matrix(samples=LIBRARIES[:20])))
    expect(figure(page, "Samples")).to_have_text("20")
    expect_ready(page)


def test_a_cut_upload_is_tried_again_and_a_drop_at_home_begins_a_new_run(page, client):
    page.goto("/new")
    page.route("**/api/v1/datasets", lambda route: route.fulfill(status=408, json={"detail": "Cut off."}), times=1)
    choose_files(page, file("values.tsv", matrix()))
    click(page, "Try again")
    expect_ready(page)
    choose_files(page, file("course.tsv", course()))
    page.get_by_role("combobox", name="Method").select_option("statespace")
    expect(page.get_by_role("listitem", name="course.tsv")).to_contain_text("Sample sheet")
    page.goto("/")
    choose_files(page, file("other.tsv", matrix(samples=LIBRARIES[:20])))
    click(page, "Run")
    run = run_behind(client, expect_drawn(page))
    assert (run["method"], [given["filename"] for given in run["inputs"].values()]) == ("consensus", ["other.tsv"])


def choose_study(page, inputs):
    sheet, prior = inputs["samples"].set_index("sample"), inputs["prior"].set_index("regulator")
    page.goto("/new")
    choose_files(page, file("counts.tsv", inputs["expression"]), file("sheet.tsv", sheet), file("known.tsv", prior))
    click(page, "Use it as the known targets")


def test_a_swap_is_named_before_the_run_and_left_out_or_put_right_in_one_click(page, client, check_accessibility):
    inputs = bulk([0, 3, 0, 0, 3, 3, 0, 3], condition="control " * 4 + "treated " * 4)
    # No regulator is measured, so the run's study has rows that are not genes of the matrix.
    choose_study(page, inputs | {"expression": inputs["expression"].filter(like="G", axis=0) + 20})
    quality = page.locator("#quality")
    expect(quality).to_contain_text("s01x and s06x are probably swapped")
    expect(figure(page, "Genes")).to_have_text("584")
    check_accessibility(page)
    click(quality, "Leave out both")
    expect(page.get_by_role("row", name="treated vs control")).to_contain_text("3 against 3")
    page.get_by_text("See or edit each sample").click()
    expect(page.get_by_role("table", name="Design").get_by_role("row", name="s06x")).to_contain_text("Left out")
    click(quality, "Put them back")
    click(quality, "Exchange their labels")
    expect(quality).to_contain_text("No sample of the 8")
    page.get_by_label("Use s00x").uncheck()
    click(page, "Run")
    page.wait_for_url("**/networks/*")
    record = client.call("GET", f"/networks/{page.url.split('/')[-1].split('#')[0]}")["record"]
    assert (record["samples"], record["verdict"]["level"]) == (7, "strong")


def test_a_role_or_a_formula_changes_the_contrasts_and_replicates_that_run(page, client, check_accessibility):
    ages = "31 64 45 52 38 59 41 67"
    choose_study(page, bulk([0] * 4 + [2] * 4, condition="control " * 4 + "treated " * 4, age=ages))
    design, comparisons = page.locator("#design"), page.get_by_role("table", name="Comparisons")
    expect(comparisons).to_contain_text("4 against 4")
    page.get_by_label("Role of age").select_option("Test its slope")
    expect(comparisons).to_contain_text("8 along the slope")
    click(design, "Back to the proposed design")

    page.get_by_text("See or edit each sample").click()
    page.get_by_label("Name of a new column").fill("Spender")
    click(design, "Add the column")
    rows = [f"s{number:02}x\tp{number // 2}" for number in range(9)]
    paste_into(cell(page, "Spender", "s00x"), "\n".join(rows))
    expect(design).to_contain_text("Not in the matrix, so passed over: s08x")
    click(design, "Apply the edits")
    page.get_by_label("Role of Spender").select_option("Names the replicates")
    expect(comparisons).to_contain_text("2 against 2")
    check_accessibility(page)

    page.get_by_text("As a formula").click()
    page.get_by_label("Formula", exact=True).fill("~ weight + condition")
    page.keyboard.press("Enter")
    expect(design).to_contain_text("no sample column 'weight'")
    page.get_by_label("Formula", exact=True).fill("~ age + condition")
    page.keyboard.press("Enter")
    expect(comparisons).to_contain_text("age")
    click(page, "Run")
    page.wait_for_url("**/networks/*")
    run = run_behind(client, page.url.split("/")[-1].split("#")[0])
    assert (run["settings"]["design"], run["settings"]["roles"]) == ("~ age + condition", {})


def test_a_clone_keeps_an_input_deleted_meanwhile_and_forgets_a_cleared_seed(page, client):
    listed = paste(client, "regulators.txt", "TF1\nTF2\n", kind="regulators")
    run = finished_run(client, "to be cloned", regulators=listed, seed=7)
    page.goto(f"/new?from={run['id']}")
    expect_ready(page)
    client.call("DELETE", f"/datasets/{listed}")
    page.reload()
    expect(page.get_by_role("listitem", name="regulators.txt")).to_contain_text("As the original run read it")
    page.get_by_text("Settings", exact=True).click()
    page.get_by_label("Seed").fill("")
    page.keyboard.press("Tab")
    expect(launch_panel(page)).to_contain_text("7 → 0")
    click(page, "Run")
    again = run_behind(client, expect_drawn(page))
    assert (again["seed"], again["inputs"]["regulators"]["sha256"]) == (0, run["inputs"]["regulators"]["sha256"])
