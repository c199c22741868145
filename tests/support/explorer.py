"""The result page, as a test drives it."""

import re
from pathlib import Path

from playwright.sync_api import expect


class Explorer:
    def __init__(self, page):
        self.page = page
        self.canvas = page.get_by_role("application")
        self.details = page.get_by_role("region", name="Details")

    def open(self, network, address=""):
        self.page.goto(f"/networks/{network}#{address}")
        return self

    def click(self, name):
        self.page.get_by_role("button", name=name, exact=True).click()

    def tab(self, *names):
        for name in names:
            self.page.get_by_role("tab", name=name, exact=True).click()

    def find(self, gene):
        self.page.get_by_role("combobox", name="Find a gene").fill(gene)
        self.page.keyboard.press("Enter")
        expect(self.details.get_by_role("heading", level=2)).to_have_text(gene)

    def rows(self, name):
        return self.details.get_by_role("list", name=name, exact=True).get_by_role("listitem")

    def figure(self, name):
        return self.page.get_by_role("img", name=name)

    def drawn(self):
        """The numbers of genes and edges on the canvas, once it has come to rest."""
        expect(self.canvas).to_have_attribute("aria-busy", "false")
        return tuple(map(int, re.findall(r"\d+", self.canvas.get_attribute("aria-label").replace(",", ""))))

    def expect_genes(self, number):
        expect(self.canvas).to_have_attribute("aria-label", re.compile(f"Network of {number} gene"))
        return self.drawn()

    def download(self, name):
        """The bytes that a button or link saves."""
        named = {"name": name, "exact": True}
        with self.page.expect_download() as saved:
            self.page.get_by_role("button", **named).or_(self.page.get_by_role("link", **named)).click()
        return Path(saved.value.path()).read_bytes()


def run(client, files, **request):
    """Upload a study's files and run on them. Gives the network's id."""
    inputs = {kind: client.upload(files[kind], kind) for kind in ("expression", "samples", "regulators")}
    return client.wait(client.submit(**inputs, **request))["network"]
