"""Correcting how a file is read, and fetching public ones."""

import pandas as pd
from playwright.sync_api import expect

from support.browsing import click, matrix, paste
from support.mirror import serving_mirror
from support.services import deploy
from support.specimens import matrix_rows, workbook


def shape(client, dataset):
    found = client.call("GET", f"/datasets/{dataset}", params={"wait": 30})
    return found["genes"], found["samples"]


def test_any_column_or_sample_of_a_wide_table_can_be_set_aside(page, embedded, check_accessibility):
    client = embedded.client()
    columns = [*(f"gene{number}" for number in range(1200)), "purity"]
    dataset = paste(client, "wide.tsv", pd.DataFrame(0.5, matrix(6).columns.rename("sample"), columns))
    page.goto(f"/files/{dataset}")
    page.get_by_text("What is read as data").click()
    for count, name in enumerate(["purity", "sample3"], 1):
        page.get_by_placeholder("Search").last.fill(name)
        page.get_by_role("checkbox", name=name).click()
        expect(page.get_by_text(f"({count} set aside)")).to_be_visible()
    page.get_by_label("Any other row or column").fill("gene1000")
    click(page, "Set aside")
    expect(page.get_by_text("Not read as expression values")).to_contain_text("gene1000")
    assert shape(client, dataset) == (1199, 5)
    check_accessibility(page)


def test_a_workbook_of_several_matrices_asks_which_one(page, embedded):
    client = embedded.client()
    book = workbook({"counts": matrix_rows(), "tpm": matrix_rows()[:4]})
    dataset = client.call("POST", "/datasets", files={"file": ("book.xlsx", book)})["id"]
    page.goto(f"/files/{dataset}")
    expect(page.get_by_text("It holds several matrices")).to_be_visible()
    page.get_by_label("Sheet or file").select_option(label="tpm")
    expect(page.get_by_role("table", name="The start of book.xlsx")).to_be_visible()
    assert shape(client, dataset) == (3, 4)


def test_a_resource_is_fetched_into_the_library_after_a_failure(open_page, tmp_path, check_accessibility):
    with serving_mirror() as mirror, deploy(tmp_path, resources_url=mirror.url, warm_up=False) as deployment:
        page = open_page(deployment)
        page.goto("/files")
        card = page.locator("#resources")
        card.get_by_label("Organism").select_option(label="Mouse")
        mirror.cut.add("collectri_mouse.tsv")
        click(card, "Get CollecTRI")
        expect(card.get_by_text("Could not get mouse-collectri")).to_contain_text("https://omnipathdb.org/interactions")
        check_accessibility(page)
        mirror.cut.clear()
        click(card, "Try again CollecTRI")
        expect(page.get_by_role("table", name="Files")).to_contain_text("24 edges")
        card.get_by_role("link", name="In the library").click()
        expect(page.get_by_text("Fetched on")).to_contain_text("Müller-Dott")
        assert set(mirror.asked) == {"collectri_mouse.tsv"}
