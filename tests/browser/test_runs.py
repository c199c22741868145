"""Following, repeating, keeping and combining runs."""

import re

import pandas as pd
import pytest
from playwright.sync_api import expect

from support.browsing import (
    HOSTILE,
    choose_files,
    click,
    expect_drawn,
    file,
    finished_run,
    launch_panel,
    matrix,
    paste,
    run_behind,
)
from support.tables import logged


@pytest.fixture
def client(embedded):
    return embedded.client()


def test_a_long_run_shows_its_progress_and_is_cancelled(page, client, check_accessibility):
    endless = {"method": "boost", "settings": {"bags": 500, "steps": 5000}}
    values = pd.DataFrame(logged(200, 50)).add_prefix("gene", axis=0).add_prefix("sample")
    run = client.submit(expression=paste(client, "large.tsv", values), **endless)
    try:
        page.goto(f"/runs/{run}")
        expect(page.get_by_role("region", name="Progress")).to_contain_text("left")
        click(page, "Cancel the run")
        expect(page.get_by_role("heading", name="This run was cancelled")).to_be_visible()
        assert client.call("GET", f"/runs/{run}")["state"] == "cancelled"
    finally:
        client.cancel(run)
    check_accessibility(page)


def test_a_failed_run_says_why_and_runs_again_with_its_files(page, client):
    request = {
        "expression": paste(client, "matrix.tsv", matrix()),
        "regulators": paste(client, "another species", "Abc1\nAbc2\n", kind="regulators"),
        "method": "correlation",
    }
    run = client.call("POST", "/runs", json=request, params={"wait": 0})
    page.goto(f"/runs/{run['id']}")
    expect(page.get_by_role("alert")).to_contain_text("Abc1")
    page.get_by_role("link", name="Change it and run again").click()
    expect(launch_panel(page).get_by_role("alert")).to_contain_text("Abc1")
    click(page, "Remove another species")
    expect(launch_panel(page)).to_contain_text("Regulator list: left out")
    click(page, "Run")
    clone = run_behind(client, expect_drawn(page))
    assert (clone["parent"], list(clone["inputs"])) == (run["id"], ["expression"])


def test_a_clone_changes_one_thing_even_after_its_file_was_read_differently(page, client):
    run = finished_run(client, "original", settings={"measure": "spearman", "fdr": 0.2}, seed=7)
    reread = f"/datasets/{run['inputs']['expression']['dataset']}/reread"
    client.call("POST", reread, json={"options": {"set_aside": ["sample1"]}})
    page.goto(f"/new?from={run['id']}")
    changes = page.get_by_role("region", name="Changes from the original")
    expect(changes).to_contain_text("None yet")
    page.get_by_text("Settings (2 changed)").click()
    page.get_by_label("Measure").select_option("pearson")
    expect(changes.get_by_role("paragraph")).to_have_text(["Measure: spearman → pearson"])
    click(page, "Run")
    clone = run_behind(client, expect_drawn(page))
    assert clone["settings"] == run["settings"] | {"measure": "pearson"}
    assert all(clone[part] == run[part] for part in ("inputs", "preparation", "seed", "max_edges"))


def test_a_run_is_renamed_tagged_found_and_deleted(page, client):
    run = finished_run(client, "to be renamed")
    page.goto("/")
    click(page, "Edit to be renamed")
    page.get_by_label("Name", exact=True).fill(HOSTILE)
    page.get_by_label("Tags", exact=True).fill("figure-two, draft")
    page.keyboard.press("Enter")
    expect(page.get_by_role("link", name=HOSTILE, exact=True)).to_be_visible()

    page.reload()
    click(page, "figure-two")
    expect(page.get_by_role("table", name="Runs").get_by_role("row")).to_have_count(2)
    click(page, f"Delete {HOSTILE}")
    click(page.get_by_role("dialog"), "Delete")
    expect(page.get_by_text("No run fits this search.")).to_be_visible()
    page.goto(f"/runs/{run['id']}")
    expect(page.get_by_role("alert")).to_contain_text("There is no such run")


def test_a_network_is_combined_with_another_tools(page, client, check_accessibility):
    finished_run(client, "ours to combine")
    page.goto("/combine")
    page.get_by_role("checkbox", name="ours to combine").check()
    expect(page.get_by_role("button", name="Combine", exact=True)).to_be_disabled()
    choose_files(page, file("genie3.tsv", "TF\ttarget\timportance\nTF1\tgene1\t9\nTF2\tgene4\t5\nTF3\tgene1\t1\n"))
    expect(page.get_by_role("checkbox", name="genie3.tsv")).to_be_checked()
    check_accessibility(page)
    page.get_by_label("Name", exact=True).fill("both together")
    click(page, "Combine")
    expect_drawn(page)
    page.get_by_role("link", name="Runs", exact=True).click()
    expect(page.get_by_role("table", name="Combined and imported networks")).to_contain_text("both together")


def test_an_uploaded_table_alone_is_not_judged_and_has_no_cut_off(page, client):
    page.goto("/combine")
    choose_files(page, file("alone.tsv", "TF\ttarget\timportance\nTF1\tgene1\t8\nTF2\tgene4\t4\n"))
    expect(page.get_by_role("checkbox", name="alone.tsv")).to_be_checked()
    page.locator("button[type=submit]").click()
    expect_drawn(page)
    expect(page.get_by_role("region", name="Details")).to_contain_text("Not judged")
    expect(page.get_by_text(re.compile("below the cut-off|Selected edges only", re.IGNORECASE))).to_have_count(0)


def test_progress_is_followed_across_an_outage(page, client):
    run = finished_run(client, "followed")
    answers = iter(["going", "down"])

    def answer(route):
        match next(answers, "back" if page.get_by_text("The server is not answering").count() else "down"):
            case "going":
                route.fulfill(json=run | {"state": "running", "network": None})
            case "down":
                route.abort("aborted")
            case _:
                route.continue_()

    page.route(f"**/api/v1/runs/{run['id']}?*", answer)
    page.goto(f"/runs/{run['id']}")
    assert expect_drawn(page) == run["network"]
