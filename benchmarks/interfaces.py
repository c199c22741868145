"""Time whole runs as users meet them, from fresh files: every method and setting, through every interface.

CPU time is that of all the processes involved, and memory that of the largest. Kernels are compiled beforehand.
"""

import argparse
import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, suppress
from dataclasses import dataclass, replace
from functools import cache, partial
from pathlib import Path
from statistics import median
from threading import Event, Thread

import anndata
import numpy as np
import pandas as pd
import psutil
from playwright.sync_api import Page, sync_playwright
from scipy import sparse

from harness import SHAPES, Measurement, Shape, generate, print_table
from regloom.client import Client, ServerError
from regloom.core.errors import InputError
from regloom.engines.registry import DEFAULT_METHOD, ENGINES
from regloom.pipeline.goals import parse_options
from regloom.pipeline.running import prepare_files
from regloom.pipeline.warming import variants, warm_up

sys.path.append(str(Path(__file__).parents[1] / "tests"))
from support.services import deploy, run_postgres

REGLOOM = str(Path(sys.executable).with_name("regloom"))
DRAWN = ".drawing-canvas[aria-busy=false]"
SERIES_LENGTH = 12
FOLDER = tempfile.TemporaryDirectory(prefix="regloom-benchmark-")


@dataclass(frozen=True)
class Case:
    shape: Shape
    method: str
    settings: dict[str, str]
    threads: int

    @property
    def files(self) -> dict[str, Path]:
        return write_files(self.shape, timed=ENGINES[self.method].needs == "time")

    @property
    def label(self) -> str:
        return " ".join([self.method, *(f"{name}={value}" for name, value in self.settings.items())])


@cache
def write_files(shape: Shape, *, timed: bool) -> dict[str, Path]:
    problem, folder = generate(shape, seed=int(time.time())), Path(tempfile.mkdtemp(dir=FOLDER.name))
    genes, samples = pd.Index(problem.genes, name="gene"), [f"S{sample:05}" for sample in range(shape.samples)]
    files = {"expression": folder / ("cells.h5ad" if shape.sparse else "expression.tsv")}
    if shape.sparse:
        counts = sparse.csr_matrix(np.expm1(problem.values.T).round())
        anndata.AnnData(counts, pd.DataFrame(index=samples), pd.DataFrame(index=genes)).write_h5ad(files["expression"])
    else:
        pd.DataFrame((8 + problem.values).round(3), genes, samples).to_csv(files["expression"], sep="\t")
    if shape.regulators:
        files["regulators"] = folder / "regulators.txt"
        files["regulators"].write_text("\n".join(genes[problem.regulators]))
    if timed:
        series, step = np.divmod(np.arange(shape.samples), SERIES_LENGTH)
        files["samples"] = folder / "samples.tsv"
        pd.DataFrame({"sample": samples, "series": series, "time": step}).to_csv(
            files["samples"], sep="\t", index=False
        )
    return files


def watch(action: Callable[[], object]) -> Measurement:
    """Measure this process's descendants while the action lasts."""
    own, done, peak = psutil.Process(), Event(), 0

    def each(read: Callable[[psutil.Process], float]) -> Iterator[float]:
        for process in own.children(recursive=True):
            with suppress(psutil.Error):
                yield read(process)

    def cpu() -> float:
        return sum(own.cpu_times()[2:4]) + sum(each(lambda process: sum(process.cpu_times()[:4])))

    def sample() -> None:
        nonlocal peak
        while not done.wait(0.1):
            peak = max([peak, *each(lambda process: process.memory_info().rss)])

    Thread(target=sample, daemon=True).start()
    before, start = cpu(), time.perf_counter()
    try:
        action()
        wall = time.perf_counter() - start
    finally:
        done.set()
    return Measurement(cpu() - before, wall, int(peak))


def command(*words: object) -> None:
    subprocess.run([str(word) for word in words], check=True, stdout=subprocess.DEVNULL)


def by_command_line(case: Case) -> Measurement:
    files = dict(case.files)
    words = [files.pop("expression"), "-qo", Path(FOLDER.name) / "edges.tsv", f"--method={case.method}"]
    words += [f"--{role}={path}" for role, path in files.items()]
    words += [f"--set={name}={value}" for name, value in case.settings.items()]
    return watch(partial(command, REGLOOM, "infer", *words, f"--threads={case.threads}"))


def by_python(case: Case) -> Measurement:
    given = {role: str(path) for role, path in case.files.items()}
    given |= {"method": case.method, "settings": case.settings, "threads": case.threads}
    script = "import json, sys, regloom; regloom.infer(**json.loads(sys.argv[1])).edges"
    return watch(partial(command, sys.executable, "-c", script, json.dumps(given)))


def by_rest(case: Case, workers: int = 0, runs: int = 1) -> Measurement:
    """From the first upload to the last stored network. Several runs start at once, each with files of its own."""

    def upload_and_run(client: Client, files: dict[str, Path]) -> None:
        datasets = {}
        for role, path in files.items():
            with path.open("rb") as file:
                datasets[role] = client.call("POST", "/datasets", data={"kind": role}, files={"file": file})["id"]
        client.wait(client.submit(**datasets, method=case.method, settings=case.settings))

    def files_of(number: int) -> dict[str, Path]:
        return replace(case, shape=replace(case.shape, genes=case.shape.genes + number)).files

    every = [files_of(number) for number in range(runs)]
    with ExitStack() as stack:
        client, users = warm_server(stack, case.threads, workers), stack.enter_context(ThreadPoolExecutor(runs))
        if workers:  # A worker starts its spare process during its first long job, which takes a core for seconds.
            upload_and_run(client, files_of(-1))
            wait_until_idle()
        return watch(lambda: list(users.map(partial(upload_and_run, client), every)))


def by_browser(case: Case) -> Measurement:
    """From choosing the files to the drawn network."""

    def upload_and_run(page: Page) -> None:
        page.get_by_label("Choose files").set_input_files(files)
        page.get_by_label("Method", exact=True).select_option(case.method)
        for value in case.settings.values():
            page.locator("summary", has_text="Settings").last.click()
            page.locator(f"details select:has(option[value={value}])").last.select_option(value)
        page.get_by_role("button", name="Run", exact=True).click()
        page.wait_for_selector(DRAWN)

    files = list(case.files.values())
    with ExitStack() as stack:
        return watch(partial(upload_and_run, open_page(stack, f"{warm_server(stack, case.threads).url}/new")))


INTERFACES = {"command": by_command_line, "python": by_python, "rest": by_rest, "browser": by_browser}


def warm_server(stack: ExitStack, threads: int, workers: int = 0, **settings: object) -> Client:
    """A new server, so that it has nothing of an earlier run to reuse."""
    postgres = stack.enter_context(run_postgres()) if workers else None
    folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
    deployment = stack.enter_context(deploy(folder, postgres=postgres, workers=workers, threads=threads, **settings))
    deployment.wait_until_warm(deployment.client())
    wait_until_idle()
    return deployment.client()


def wait_until_idle() -> None:
    while watch(partial(time.sleep, 0.5)).cpu > 0.15:
        pass


def open_page(stack: ExitStack, address: str) -> Page:
    chromium = stack.enter_context(sync_playwright()).chromium
    page = stack.enter_context(closing(chromium.launch(executable_path=shutil.which("chromium")))).new_page()
    page.set_default_timeout(0)
    page.goto(address, wait_until="networkidle")
    return page


def runs(cases: list[Case], interfaces: list[str], longest: float) -> Iterator[tuple[object, ...]]:
    for case in cases:
        options = parse_options(method=case.method, settings=case.settings)
        try:
            expected = prepare_files(case.files, {}, options).plan()
            if expected.total_seconds > longest:
                raise InputError(f"not run: expected to take {expected.total_seconds:,.0f} s")
            for interface in interfaces:
                found = INTERFACES[interface](case)
                figures = found.wall, found.cpu, expected.total_seconds, found.peak_bytes / 1e9, expected.memory / 1e9
                yield case.shape, case.label, interface, *figures
        except (InputError, ServerError) as refusal:
            yield case.shape, case.label, refusal, *[""] * 5


def starts() -> Iterator[tuple[object, ...]]:
    def wall(*words: object) -> float:
        return median(watch(partial(command, *words)).wall for _ in range(7))

    def example(page: Page, url: str) -> float:
        page.goto(url, wait_until="networkidle")
        start = time.perf_counter()
        page.get_by_role("button", name=re.compile("100 genes")).first.click()
        page.wait_for_selector(DRAWN)
        return time.perf_counter() - start

    ours, bare = wall(REGLOOM, "--help"), wall(sys.executable, "-c", "pass")
    yield "`regloom --help`", ours, "a bare interpreter", bare, ours / bare
    bare = wall(sys.executable, "-c", "import numpy, scipy.stats, pandas")
    with ExitStack() as stack:
        url = warm_server(stack, os.cpu_count() or 1).url
        ours = example(open_page(stack, url), url)
    yield "The example, from its first click to the drawn network", ours, "importing the numerics", bare, ours / bare


def sharing(case: Case) -> Iterator[tuple[object, ...]]:
    one, two = replace(case, threads=1), replace(case, threads=2)
    for name, first, second in (
        ("Threads, on the command line", partial(by_command_line, one), partial(by_command_line, two)),
        ("Celery workers of one thread, by REST", partial(by_rest, one, 1), partial(by_rest, one, 2)),
        ("The same, with four runs at once", partial(by_rest, one, 1, 4), partial(by_rest, one, 2, 4)),
    ):
        alone, shared = first().wall, second().wall
        yield name, alone, shared, alone / shared


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add, numbered = parser.add_argument, "; ".join(f"{number}: {shape}" for number, shape in enumerate(SHAPES))
    add("--only", choices=["starts", "interfaces", "settings", "sharing"])
    add("--shapes", type=int, nargs="+", default=range(len(SHAPES)), help=numbered)
    add("--methods", nargs="+", choices=ENGINES, default=list(ENGINES))
    add(
        "--interfaces", nargs="+", choices=INTERFACES, help="default: all for the default method, else the command line"
    )
    add("--threads", type=int, default=os.cpu_count())
    add("--longest", type=float, default=600, help="leave out a run expected to take more CPU seconds than this")
    args = parser.parse_args()
    warm_up()
    shapes = [SHAPES[number] for number in args.shapes]
    header = [
        "Genes x samples, regulators",
        "Method",
        "Interface",
        "Wall s",
        "CPU s",
        "Expected",
        "Peak GB",
        "Expected",
    ]
    if args.only in (None, "starts"):
        print_table(["Wait", "Wall s", "Against", "Wall s", "Ratio"], starts())
    if args.only in (None, "interfaces"):
        cases = [Case(shape, DEFAULT_METHOD, {}, args.threads) for shape in shapes]
        print_table(header, runs(cases, args.interfaces or list(INTERFACES), args.longest))
    if args.only in (None, "settings"):
        chosen = [(method, settings) for method, settings in variants() if method in args.methods]
        cases = [Case(shape, method, settings, args.threads) for shape in shapes for method, settings in chosen]
        print_table(header, runs(cases, args.interfaces or ["command"], args.longest))
    if args.only in (None, "sharing"):
        case = Case(SHAPES[3], DEFAULT_METHOD, {}, 1)
        print_table([f"The default run on {case.shape}", "One, wall s", "Two", "Ratio"], sharing(case))


if __name__ == "__main__":
    with FOLDER:
        main()
