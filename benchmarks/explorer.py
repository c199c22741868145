"""Time the result page in Chromium on 20,000 genes and a million edges, beside a bare Cytoscape.js page.

A wait runs from the user's event to the first frame that shows the answer. Its CPU time is that of the server together
with the page's. A stall is one task of the main thread, from Chromium's trace. Chromium draws without a GPU.
Needs `chromium` on the PATH, and `npm ci` in frontend/ for the bare page.
"""

import argparse
import json
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from statistics import median

import httpx
import numpy as np
import psutil
from playwright.sync_api import Browser, Page, sync_playwright

from analyses import generated, store
from harness import print_table
from regloom.client import Client
from regloom.core.arrays import Floats
from regloom.server.installation import Installation
from regloom.server.settings import Settings

LAID_OUT, REPEATS = 2_000, 3
MODULES = Path(__file__).parents[1] / "frontend/node_modules"
BARE_SCRIPTS = (
    "cytoscape/dist/cytoscape.min.js",
    "layout-base/layout-base.js",
    "cose-base/cose-base.js",
    "cytoscape-fcose/cytoscape-fcose.js",
)
CANVAS = ".drawing-canvas[aria-busy=false]"
DRAWN = f"document.querySelector('{CANVAS}')"
STOPWATCH = """
window.began = 0;
for (const type of ["click", "input"]) addEventListener(type, (event) => { window.began = event.timeStamp }, true);
window.text = (selector) => document.querySelector(selector)?.textContent;
"""
WATCH = """window.took = new Promise((resolve) => {
  const look = () => (%s ? setTimeout(() => resolve(performance.now() - began)) : requestAnimationFrame(look));
  requestAnimationFrame(look);
}); 0"""
BARE_LAYOUT = """(elements) => new Promise((resolve) => {
  const style = [{ selector: "node", style: { label: "data(id)" } }];
  const cy = cytoscape({ container: document.querySelector("div"), elements, style, layout: { name: "preset" } });
  cy.layout({ name: "fcose", animate: false, stop: () => requestAnimationFrame(() => resolve()) }).run();
})"""


@contextmanager
def serving(folder: Path) -> Iterator[tuple[str, psutil.Process]]:
    command = [sys.executable, "-m", "regloom", "serve", "--port", "0", "--data-dir", str(folder)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        try:
            url = next(word for word in server.stdout.readline().split() if word.startswith("http")).rstrip(",")
            with Client(url) as client:
                client.call("GET", "/health")
            yield url, psutil.Process(server.pid)
        finally:
            server.terminate()


def new_page(browser: Browser) -> Page:
    page = browser.new_page(viewport={"width": 1280, "height": 800})
    page.set_default_timeout(0)
    page.add_init_script(STOPWATCH)
    page.wait_for_timeout(2000)  # A new window keeps Chromium busy with its own interface.
    return page


def waits(browser: Browser, address: str, server: psutil.Process, symbols: list[str]) -> Iterator[tuple[object, ...]]:
    def clock(page: Page) -> Callable[[], Floats]:
        session = page.context.new_cdp_session(page)
        session.send("Performance.enable", {"timeDomain": "threadTicks"})

        def cpu() -> Floats:
            metrics = {metric["name"]: metric["value"] for metric in session.send("Performance.getMetrics")["metrics"]}
            return 1000 * (np.array([metrics["TaskDuration"], metrics["ProcessTime"]]) + sum(server.cpu_times()[:2]))

        return cpu

    def first_view() -> tuple[float, ...]:
        with closing(new_page(browser)) as page:
            cpu = clock(page)
            page.add_init_script(WATCH % DRAWN)
            before = cpu()
            page.goto(address)
            return float(page.evaluate("took")), *(cpu() - before)

    yield "first view, network not yet in the server's memory", *first_view()
    yield "first view, empty browser cache", *map(median, zip(*(first_view() for _ in range(REPEATS)), strict=True))

    page = new_page(browser)
    page.goto(address)
    page.get_by_label("Sign", exact=True).wait_for()  # It comes with the first counts.
    cpu, times = clock(page), {}

    def timed(name: str, act: Callable[[], object], done: str) -> None:
        page.wait_for_selector(CANVAS)
        page.wait_for_timeout(700)
        page.evaluate(WATCH % done)
        before = cpu()
        act()
        times.setdefault(name, []).append((float(page.evaluate("took")), *(cpu() - before)))

    def row(name: str) -> Callable[[], None]:
        return page.locator(f".rows[aria-label='{name}'] button").first.click

    def changed(selector: str) -> str:
        return f"text('{selector}') !== {json.dumps(page.locator(selector).text_content())}"

    search, slider = page.get_by_role("combobox", name="Find a gene"), page.get_by_label("Cut-off", exact=True)
    for repeat, symbol in enumerate(symbols):
        stop = str(int(slider.get_attribute("max")) - 8 * repeat)
        timed("filter, with counts and picture", lambda stop=stop: slider.fill(stop), f"{changed('.tally')} && {DRAWN}")
        timed("search", lambda symbol=symbol: search.fill(symbol), f"text('[role=option] strong') === '{symbol}'")
        search.press("Escape")
        timed(
            "gene card, with its neighbours drawn", row("Top regulators"), f"text('.inspector figure svg') && {DRAWN}"
        )
        timed(
            "edge card" if repeat else "first edge card",
            row("Targets"),
            "document.querySelector('[aria-label^=Scatter]')",
        )
        page.get_by_role("button", name="Overview").click()
    page.close()
    for name, samples in times.items():
        yield name, *map(median, zip(*samples, strict=True))


def traced(browser: Browser, page: Page, act: Callable[[], object]) -> tuple[float, float, float, float]:
    """Seconds from the first task to the last, and of CPU; then the main thread's longest task, in both ways."""
    browser.start_tracing(page=page, categories=["toplevel"])
    act()
    page.wait_for_timeout(500)
    events = json.loads(browser.stop_tracing())["traceEvents"]
    names = {(event["pid"], event["tid"]): event["args"]["name"] for event in events if event["name"] == "thread_name"}

    def tasks(thread: str) -> list[dict[str, float]]:
        run = (event for event in events if event["name"] == "ThreadControllerImpl::RunTask" and "tdur" in event)
        return [event for event in run if names.get((event["pid"], event["tid"]), "").startswith(thread)]

    main = tasks("CrRendererMain")
    busy = [task for task in main + tasks("DedicatedWorker") if task["tdur"] > 5000]
    wall = max(task["ts"] + task["dur"] for task in busy) - min(task["ts"] for task in busy)
    longest = (max(task[key] for task in main) / 1e3 for key in ("dur", "tdur"))
    return wall / 1e6, sum(task["tdur"] for task in busy) / 1e6, *longest


def layouts(browser: Browser, address: str, *, bare: bool) -> Iterator[tuple[object, ...]]:
    page = new_page(browser)
    page.goto(address)
    page.get_by_role("tab", name="Style").click()
    page.wait_for_selector(CANVAS)

    def choose(label: str, option: str) -> None:
        page.get_by_label(label).select_option(option)
        page.wait_for_timeout(100)  # By now the canvas says that it is busy.
        page.wait_for_selector(CANVAS)

    with page.expect_request("**/subgraph") as asked:
        measured = traced(browser, page, lambda: choose("Genes in the overview", str(LAID_OUT)))
    drawn = httpx.post(asked.value.url, json=asked.value.post_data_json, timeout=None).json()
    size = f"{len(drawn['genes']):,}", f"{len(drawn['edges']):,}"
    yield "regloom, clusters", *size, *measured
    for layout in ("layers", "rings", "circle"):
        yield f"regloom, {layout}", *size, *traced(browser, page, lambda layout=layout: choose("Layout", layout))
    page.close()

    if bare:
        page = new_page(browser)
        page.set_content("<div style='height: 780px'></div>")
        for script in BARE_SCRIPTS:
            page.add_script_tag(path=MODULES / script)
        elements = [{"data": {"id": gene["id"]}} for gene in drawn["genes"]]
        elements += [{"data": {"source": edge["regulator"], "target": edge["target"]}} for edge in drawn["edges"]]
        yield "bare Cytoscape.js, fcose", *size, *traced(browser, page, lambda: page.evaluate(BARE_LAYOUT, elements))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=["waits", "layouts"])
    parser.add_argument("--no-peer", action="store_true", help="leave out the bare page, which takes minutes")
    arguments, indexed = parser.parse_args(), generated()
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        with closing(Installation(Settings(data_dir=Path(folder), auth="local"))) as here:
            network = store(here, indexed)
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=["--disable-gpu"])
        with serving(Path(folder)) as (url, server), closing(browser):
            address = f"{url}/networks/{network}"
            if arguments.only != "layouts":
                rows = waits(browser, address, server, list(indexed.network.symbols[:REPEATS]))
                print_table(
                    [f"Wait, median of {REPEATS}", "Wall ms", "CPU ms, main thread", "CPU ms, all threads"], rows
                )
            if arguments.only != "waits":
                header = ["Layout", "Genes", "Edges", "Wall s", "CPU s", "Longest stall, wall ms", "CPU ms"]
                print_table(header, layouts(browser, address, bare=not arguments.no_peer))


if __name__ == "__main__":
    main()
