"""Time opening, colouring and moving a picture of 200,000 cells in Chromium.

CPU time is that of the server with its job processes, and of the page's main thread. Chromium draws without a GPU.
"""

import shutil
import tempfile
import time
from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from statistics import median

import anndata
import numpy as np
import pandas as pd
import psutil
from playwright.sync_api import Page, sync_playwright
from scipy import sparse

from explorer import new_page, serving
from harness import print_table
from regloom.client import Client
from regloom.resources.example import write_example

CELLS, MOVES = 200_000, 30
FRAME = "new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)))"
Spent = tuple[float, float, float]


def stopwatch(page: Page, server: psutil.Process) -> Callable[[Callable[[], object]], Spent]:
    """Gives the wall, server CPU and page CPU milliseconds of an action, up to the frame after it."""
    session = page.context.new_cdp_session(page)
    session.send("Performance.enable", {"timeDomain": "threadTicks"})

    def now() -> np.ndarray:
        served = sum(sum(each.cpu_times()[:4]) for each in (server, *server.children(recursive=True)))
        metrics = {metric["name"]: metric["value"] for metric in session.send("Performance.getMetrics")["metrics"]}
        return 1000 * np.array([time.perf_counter(), served, metrics["ThreadTime"]])

    def spent(action: Callable[[], object]) -> Spent:
        before = now()
        action()
        page.evaluate(FRAME)
        return tuple(now() - before)

    return spent


def many_cells(folder: Path) -> dict[str, Path]:
    """The simulated example's cells, repeated, in a cloud for each type."""
    files, rng = write_example(folder, "cells"), np.random.default_rng(0)
    matrix, sheet = (pd.read_csv(files[kind], sep="\t", index_col=0) for kind in ("expression", "samples"))
    rows = rng.integers(len(sheet), size=CELLS)
    cells = sheet.iloc[rows].set_axis([f"cell{number}" for number in range(CELLS)])
    angle = pd.factorize(cells["cell_type"])[0] * np.pi / 2
    places = 4 * np.column_stack([np.cos(angle), np.sin(angle)]) + rng.normal(size=(CELLS, 2))
    counts = sparse.csr_matrix(matrix.T.to_numpy(np.float32))[rows]
    anndata.AnnData(counts, cells, matrix[[]], obsm={"X_umap": places}).write_h5ad(folder / "cells.h5ad")
    return {"expression": folder / "cells.h5ad", "prior": files["prior"]}


def exploring_cells(page: Page, client: Client, server: psutil.Process, folder: Path) -> dict[str, Spent]:
    request = {role: client.upload(path, role) for role, path in many_cells(folder).items()}
    network = client.wait(client.submit(**request, settings={"by": "cell_type"}))["network"]
    page.goto(f"{client.url}/networks/{network}#at=record")
    page.get_by_role("tab", name="Activity").wait_for()
    spent, picture = stopwatch(page, server), page.get_by_role("img", name="Cells coloured by the activity")

    def show(regulator: str) -> None:
        page.get_by_label("Find a regulator").fill(regulator)
        page.get_by_role("img", name=f"Activity of {regulator} by group").wait_for()

    times = {"Open the cells": spent(lambda: (page.get_by_role("tab", name="Activity").click(), picture.wait_for()))}
    spent(lambda: show("TF08"))
    times["Colour by another regulator"] = spent(lambda: show("TF10"))
    picture.hover()
    box = picture.bounding_box()
    page.mouse.down()
    moves = [spent(lambda step=step: page.mouse.move(box["x"] + 200 + step, box["y"] + 200)) for step in range(MOVES)]
    times["One frame of a drag, both pictures"] = tuple(map(median, zip(*moves, strict=True)))
    return times


def main() -> None:
    with tempfile.TemporaryDirectory() as name, sync_playwright() as playwright:
        folder = Path(name)
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=["--disable-gpu"])
        with serving(folder / "data") as (url, server), closing(browser), Client(url) as client:
            while not any(worker["warm"] for worker in client.call("GET", "/admin/status")["workers"]):
                time.sleep(0.5)
            times = exploring_cells(new_page(browser), client, server, folder)
    print_table(
        ["Wait", "Wall ms", "CPU ms, server", "CPU ms, page"], [[name, *spent] for name, spent in times.items()]
    )


if __name__ == "__main__":
    main()
