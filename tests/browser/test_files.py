"""Correcting how a file is read."""

import pandas as pd
from playwright.sync_api import expect

from support.browsing import click, matrix, paste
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
