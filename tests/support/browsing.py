"""Small inputs, and the steps that the tests of the screens before a result share."""

import re

import numpy as np
import pandas as pd
from playwright.sync_api import expect

HOSTILE = """<img src=x onerror=alert(1)> & "so" 'on'"""


def matrix(n_samples=24, samples=None):
    """Three regulators with three targets each. The names tell genes from samples."""
    samples = samples or [f"sample{number + 1}" for number in range(n_samples)]
    rng = np.random.default_rng(0)
    drivers = rng.normal(0, 1, (3, len(samples)))
    targets = np.repeat(drivers, 3, axis=0) + rng.normal(0, 0.3, (9, len(samples)))
    genes = [f"TF{number}" for number in range(1, 4)] + [f"gene{number}" for number in range(1, 10)]
    return pd.DataFrame(np.vstack([drivers, targets]) + 8, pd.Index(genes, name="gene"), samples).round(3)


def file(name, content):
    text = content if isinstance(content, str) else content.to_csv(sep="\t")
    return {"name": name, "mimeType": "text/plain", "buffer": text.encode()}


def paste(client, name, content, **fields):
    """The id of a new dataset, once it is read."""
    body = {"name": name, "text": file(name, content)["buffer"].decode(), **fields}
    dataset = client.call("POST", "/datasets/pasted", json=body)
    while dataset["state"] == "reading":
        dataset = client.call("GET", f"/datasets/{dataset['id']}", params={"wait": 30})
    return dataset["id"]


def finished_run(client, name, **request):
    request.setdefault("expression", paste(client, "matrix.tsv", matrix(), project=request.get("project")))
    return client.wait(client.submit(**{"method": "correlation", "name": name} | request))


def click(within, name):
    within.get_by_role("button", name=name, exact=True).click()


def choose_files(page, *files):
    page.get_by_label("Choose files").set_input_files(list(files))


def paste_into(field, text):
    expect(field).to_be_editable()
    field.evaluate(
        """(cell, text) => {
            const clipboardData = new DataTransfer();
            clipboardData.setData("text", text);
            cell.dispatchEvent(new ClipboardEvent("paste", { clipboardData }));
        }""",
        text,
    )


def launch_panel(page):
    return page.get_by_role("complementary", name="Start the run")


def expect_ready(page):
    expect(launch_panel(page).get_by_role("status")).to_contain_text("Ready")


def figure(page, label):
    """One of the large numbers of the dry run."""
    return page.locator("#data .figures > div", has=page.get_by_text(label, exact=True)).locator(".value")


def expect_drawn(page):
    """Waits for a network with edges on the canvas, and gives its id."""
    canvas = page.get_by_role("application", name=re.compile(r"Network of [\d,]+ genes and [1-9]"))
    expect(canvas).to_be_visible()
    expect(canvas).not_to_have_attribute("aria-busy", "true")
    return re.search(r"/networks/(\w+)", page.url)[1]


def run_behind(client, network):
    return client.call("GET", f"/runs/{client.call('GET', f'/networks/{network}')['run']}")
