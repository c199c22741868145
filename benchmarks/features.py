"""Time each feature through the command line, Python, REST and the browser, at three sizes.

python benchmarks/features.py DATA RESOURCES MIRROR [--only WORD ...] [--sizes ...] [--interfaces ...] [--inputs FOLDER]

A run is timed from its files to its table or, in the browser, from the drop to the first figure. The public resources
are already fetched. What follows a run, an export or an analysis, is timed alone, except on the command line, where
an export is an option of the run and is timed with it. A cell has the CPU seconds of all the processes, with the
browser's own after a plus sign, and then the seconds waited.
"""

import argparse
import json
import os
import re
import subprocess
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

import psutil
from playwright.sync_api import Error as PageError
from playwright.sync_api import Page

from feature_inputs import SIZES, TENFOLD, Studies, Study
from harness import Row, print_table
from interfaces import DRAWN, FOLDER, REGLOOM, command, open_page, wait_until_idle, warm_server, watch
from regloom.client import Client, ServerError
from regloom.engines.registry import DEFAULT_METHOD
from regloom.server.datasets.binding import KINDS

OUT = Path(FOLDER.name)
INTERFACES = ("command", "python", "rest", "browser")
GENE_SETS, KNOWN = "c5.go.bp.v2024.1.Hs.symbols.gmt", "dorothea_human.tsv"
LONGEST_SECONDS = 600
FIGURE = f".chart[aria-busy=false] .role-mark, canvas[role=img], {DRAWN}"


def regulator_of(peaks: Path) -> str:
    return peaks.name.split("_")[0]


def each_file(study: Study) -> list[tuple[str, Path]]:
    return [(role, path) for role, own in study.files.items() for path in (own if isinstance(own, list) else [own])]


def inputs(study: Study, name: Callable[[Path, str], str]) -> dict[str, Any]:
    """The files as Python and REST take them, each by its `name`."""

    def named(role: str, own: Path | list[Path]) -> object:
        if isinstance(own, Path):
            return name(own, role)
        if role == "peaks":
            return {regulator_of(path): [name(path, role)] for path in own}
        return [name(path, role) for path in own]

    return {role: named(role, own) for role, own in study.files.items()}


@dataclass
class Session:
    """One study, through each interface."""

    study: Study
    mirror: Path
    client: Client
    page: Page
    network: str = ""
    """The result of the last run on the server."""

    @property
    def top(self) -> int:
        """How many of the best edges are analysed."""
        return 100_000 if self.study.size == TENFOLD else 10_000

    @property
    def groups(self) -> dict[str, str]:
        first, second = ("control", "treated") if self.study.size == TENFOLD else "BT"
        return {"column": "group", "first": first, "second": second}

    def run_command(self, output: str = "result.tsv") -> None:
        words = []
        for role, path in each_file(self.study):
            given = f"{regulator_of(path)}={path}" if role == "peaks" else path
            words.append(given if role == "expression" else f"--{role}={given}")
        for name, value in self.study.options.items():
            words.append(f"--{name.replace('_', '-')}" + ("" if value is True else f"={value}"))
        is_report = output.endswith(".html")
        words += ["-o", OUT / "result.tsv", "--report", OUT / output] if is_report else ["-o", OUT / output]
        command(REGLOOM, self.study.command, *words, "-q")

    def run_python(self, statements: Sequence[str]) -> list[str]:
        """The cells of the run, from the start of Python, and of each statement after it."""
        given = inputs(self.study, lambda path, _: str(path)) | self.study.options
        names = {"given": given, "top": {"top": self.top}, "groups": self.groups}
        names |= {"sets": str(self.mirror / GENE_SETS), "known": str(self.mirror / KNOWN)}
        lines = [f"import regloom; result = regloom.{self.study.command}(**given)", *statements]
        words = [sys.executable, "-c", _TIMED_STATEMENTS, json.dumps(names), *lines]
        printed = subprocess.run(words, cwd=OUT, stdout=subprocess.PIPE, text=True, check=False).stdout.splitlines()
        return printed + ["failed"] * (len(lines) - len(printed))

    def run_rest(self) -> None:
        kinds = {**KINDS, "expression": "expression" if "signatures" in self.study.options else None}
        request = inputs(self.study, lambda path, role: self.client.upload(path, kinds.get(role, role)))
        if self.study.command == "binding":
            self.client.binding(**request)
            return
        options = dict(self.study.options)
        options["settings"] = {name: options.pop(name) for name in ("by", "signatures") if name in options}
        method = DEFAULT_METHOD if self.study.command == "infer" else "activity"
        self.network = self.client.wait(self.client.submit(**request, **options, method=method))["network"]

    def run_browser(self) -> None:
        page, study = self.page, self.study
        page.get_by_label("Choose files").set_input_files([path for _, path in each_file(study)])
        if study.command == "binding":
            self.click("Find targets")
            page.get_by_role("button", name="Use in a run").wait_for()
            return
        if study.command == "infer":
            self.ask_for_a_network()
        else:
            self.ask_for_activity()
        page.get_by_role("complementary", name="Start the run").get_by_text(re.compile("^Ready")).wait_for()
        self.click("Run")
        page.wait_for_url("**/networks/*")
        page.wait_for_selector(FIGURE)
        self.network = re.split("[/#]", page.url.split("/networks/")[1])[0]

    def correct_the_last_kind(self) -> None:
        role, path = each_file(self.study)[-1]
        file = self.page.get_by_role("listitem", name=path.name)
        file.get_by_role("button", name="Preview").click()
        file.get_by_label("Kind of file").select_option(role)

    def ask_for_activity(self) -> None:
        page, options = self.page, self.study.options
        if "signatures" in options:
            self.correct_the_last_kind()
            page.get_by_label("Method", exact=True).select_option("activity")
        else:
            page.get_by_role("radio", name="mark each cell type" if "by" in options else "drive the response").check()
        offer, choice = page.get_by_role("button", name="human resources"), page.get_by_label("the resources of")
        offer.or_(choice).wait_for()
        offer.click() if offer.count() else choice.select_option("human")
        if "signatures" in options:
            page.locator("#method summary", has_text="Settings").click()
            page.get_by_role("checkbox", name="Signatures").check()

    def ask_for_a_network(self) -> None:
        page = self.page
        self.correct_the_last_kind()
        page.get_by_role("radio", name=re.compile("regulate which|drives whom")).check()
        if edges := self.study.options.get("max_edges"):
            page.locator("#method summary", has_text="Settings").click()
            page.get_by_label("Edges to keep").fill(str(edges))

    def fetch(self, path: str, **query: object) -> None:
        self.client.download(f"/networks/{self.network}/{path}", OUT / "download", **query)

    def analyse(self, kind: str, **request: object) -> None:
        self.follow(f"/networks/{self.network}/analyses", {"kind": kind, "filter": {"top": self.top}, **request})

    def follow(self, path: str, request: dict[str, object]) -> None:
        status = self.client.call("POST", path, json=request)
        while status["state"] in ("queued", "running"):
            status = self.client.call("GET", f"/analyses/{status['id']}", params={"wait": 30})
        if status["error"]:
            raise ServerError(status["error"])

    def upload(self, name: str, kind: str) -> str:
        return self.client.upload(self.mirror / name, kind)

    def other(self) -> str:
        """The network before this one."""
        earlier = [one["id"] for one in self.client.items("/networks", without_activity=True)]
        return str(earlier[earlier.index(self.network) + 1])

    def click(self, name: str) -> None:
        self.page.get_by_role("button", name=name, exact=True).click()

    def show(self, place: str, view: str = "") -> None:
        self.page.evaluate("hash => { location.hash = hash }", f"at={place}&filter=own&top={self.top}{view}")

    def table(self, place: str, label: str, upload: tuple[str, str] | None = None) -> None:
        self.show(place)
        if upload:
            self.page.get_by_label(f"Upload: {upload[0]}").set_input_files(self.mirror / upload[1])
        self.page.locator(f"table[aria-label^='{label}'], [role=img][aria-label^='{label}'] svg").first.wait_for()

    def save(self, place: str, label: str) -> None:
        """Press the first button or link whose name or title this pattern matches, and wait for the whole file."""
        self.show(place)
        named = re.compile(label)
        with self.page.expect_download() as download:
            self.page.get_by_title(named).or_(self.page.get_by_role("button", name=named)).or_(
                self.page.get_by_role("link", name=named)
            ).first.click()
        download.value.path()
        download.value.delete()

    def compare_in_browser(self) -> None:
        self.show("compare/runs", f"&other={self.other()}")
        self.page.get_by_text("Shared and specific edges", exact=True).wait_for()

    def combine_in_browser(self) -> None:
        self.page.goto(f"{self.client.url}/combine")
        for number in range(2):
            self.page.get_by_role("table", name="Finished networks").get_by_role("checkbox").nth(number).check()
        self.click("Combine")
        self.page.wait_for_selector(DRAWN)


_TIMED_STATEMENTS = """
import json, sys, time
names, cpu, wall = json.loads(sys.argv[1]), 0, time.perf_counter()
for statement in sys.argv[2:]:
    exec(statement, names)
    print(f"{time.process_time() - cpu:.1f} ({time.perf_counter() - wall:.1f})", flush=True)
    cpu, wall = time.process_time(), time.perf_counter()
"""
Action = Callable[[Session], object]


@dataclass(frozen=True)
class Step:
    """What is done with a result, through the interfaces that offer it."""

    name: str
    command: Action | None
    python: str
    rest: Action
    browser: Action


def export(name: str, suffix: str, route: str, place: str, label: str, *, is_option: bool = True) -> Step:
    query = {"format": suffix} if route.endswith("export") else {}
    return Step(
        name,
        partial(Session.run_command, output=f"saved.{suffix}") if is_option else None,
        f"result.write('saved.{suffix}')",
        lambda session: session.fetch(route, **query),
        lambda session: session.save(place, label),
    )


def picture(format: str) -> Step:
    return Step(
        f"A figure as {format.upper()}",
        None,
        f"result.figures.bars().save('figure.{format}')",
        lambda session: session.fetch("figures/bars", format=format),
        lambda session: session.save("activity/ranking", f"^Download as {format.upper()}"),
    )


def analysis(name: str, python: str, kind: str, place: str, label: str) -> Step:
    return Step(name, None, python, lambda one: one.analyse(kind), lambda one: one.table(f"analyse/{place}", label))


_DOWNLOADS = "activity/downloads"
OF_ACTIVITY = (
    export("The report", "html", "report", _DOWNLOADS, "^Report as"),
    *map(picture, ("svg", "png", "pdf")),
    export("TSV", "tsv", "tables/activity/export", _DOWNLOADS, "^Activity as TSV", is_option=False),
    export("Excel", "xlsx", "workbook", _DOWNLOADS, "^All tables as"),
    export("h5ad", "h5ad", "anndata", _DOWNLOADS, "^The input with"),
)
OF_NETWORK = (
    export("The report", "html", "report", "publish", "^Download the report"),
    export("TSV", "tsv", "export", "publish", "^TSV$", is_option=False),
    export("Excel", "xlsx", "export", "publish", "^Excel$"),
    export("GraphML", "graphml", "export", "publish", "^GraphML$"),
    export("CX2", "cx2", "export", "publish", "^CX2$", is_option=False),
    analysis("Centrality", "", "centrality", "structure", "Central genes"),
    analysis("Modules", "result.modules(top)", "modules", "modules", "Modules"),
    analysis("Motifs", "", "motifs", "motifs", "Examples"),
    Step(
        "Enrichment",
        None,
        "result.enrichment(sets, top)",
        lambda one: one.analyse("enrichment", gene_sets=one.upload(GENE_SETS, "gene_sets"), of="modules"),
        lambda one: one.table("analyse/enrichment", "Enriched gene sets", ("Gene sets", GENE_SETS)),
    ),
    Step(
        "Differing edges",
        None,
        "result.differing_edges(where=top, **groups)",
        lambda one: one.analyse("differential", **one.groups),
        lambda one: one.table("compare/conditions", "Tested edges"),
    ),
    Step(
        "Evaluation",
        lambda one: command(REGLOOM, "evaluate", OUT / "result.tsv", one.mirror / KNOWN),
        "result.evaluate(known)",
        lambda one: one.fetch("evaluation", reference=one.upload(KNOWN, "reference")),
        lambda one: one.table("evaluate", "Precision-recall", ("Known network", KNOWN)),
    ),
    Step(
        "Comparing two",
        None,
        "result.compare(result, top)",
        lambda one: one.fetch("comparison", other=one.other(), top=one.top),
        Session.compare_in_browser,
    ),
    Step(
        "Combining two",
        lambda _: command(REGLOOM, "combine", OUT / "result.tsv", copy_of_result(), "-o", OUT / "combined.tsv"),
        "",
        lambda one: one.follow("/networks/combine", {"networks": [one.network, one.other()]}),
        Session.combine_in_browser,
    ),
)
STEPS = {"Bulk activity": OF_ACTIVITY, "Cells by type": OF_ACTIVITY, "A network with a prior": OF_NETWORK}


def copy_of_result() -> Path:
    (OUT / "copy.tsv").write_bytes((OUT / "result.tsv").read_bytes())
    return OUT / "copy.tsv"


def server_cpu() -> float:
    servers = [one for one in psutil.Process().children() if "serve" in one.cmdline()]
    return sum(sum(one.cpu_times()[:4]) for server in servers for one in (server, *server.children(recursive=True)))


def cell(action: Action | None, session: Session, *, in_browser: bool = False) -> str:
    if action is None:
        return ""
    before = server_cpu()
    try:
        found = watch(partial(action, session))
    except (subprocess.CalledProcessError, ServerError, PageError) as error:
        print(error, file=sys.stderr)
        return "failed"
    served = server_cpu() - before
    cpu = f"{served:.1f} + {max(0, found.cpu - served):.1f}" if in_browser else f"{found.cpu:.1f}"
    return f"{cpu} ({found.wall:.1f})"


def column(interface: str, session: Session, steps: Sequence[Step]) -> list[str]:
    """The cells of the run, and then of its steps."""
    if interface == "python":
        cells = iter(session.run_python([step.python for step in steps if step.python]))
        return [next(cells), *(next(cells) if step.python else "" for step in steps)]
    actions = [getattr(Session, f"run_{interface}"), *(getattr(step, interface) for step in steps)]
    if interface != "command" and steps is OF_NETWORK and not session.network:
        session.run_rest()  # A second network, to compare and combine.
    if interface == "browser":
        session.page.goto(f"{session.client.url}/{'binding' if session.study.command == 'binding' else ''}")
    wait_until_idle()
    cells = [cell(action, session, in_browser=interface == "browser") for action in actions]
    session.page.goto("about:blank")
    return cells


def timed(studies: Sequence[Study], mirror: Path, interfaces: Sequence[str], *, with_steps: bool) -> Iterator[Row]:
    command(REGLOOM, "resources", "get", "human")
    with ExitStack() as stack:
        client = warm_server(stack, os.cpu_count() or 1, resources_url=mirror)
        for dataset in client.call("POST", "/resources/human"):
            while client.call("GET", f"/datasets/{dataset['id']}", params={"wait": 30})["state"] == "reading":
                pass
        page = open_page(stack, "about:blank")
        page.set_default_timeout(1000 * LONGEST_SECONDS)
        for study in studies:
            session, steps = Session(study, mirror, client, page), STEPS.get(study.feature, ()) if with_steps else ()
            columns = [column(interface, session, steps) for interface in interfaces]
            names = [f"{study.feature}: {study.about}", *(f"- {step.name}" for step in steps)]
            yield from zip(names, [study.size] * len(names), *columns, strict=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    for name in ("data", "resources", "mirror"):
        parser.add_argument(name, type=lambda text: Path(text).absolute())
    parser.add_argument("--only", nargs="+", default=[""], help="the features that have one of these words")
    parser.add_argument("--sizes", nargs="+", choices=SIZES, default=SIZES)
    parser.add_argument("--interfaces", nargs="+", choices=INTERFACES, default=INTERFACES)
    parser.add_argument("--runs-only", action="store_true", help="leave out the exports and analyses")
    parser.add_argument("--inputs", type=Path, default=OUT, help="where to keep the generated inputs, of 3 GB")
    args = parser.parse_args()
    os.environ |= {"REGLOOM_DATA_DIR": FOLDER.name, "REGLOOM_RESOURCES_URL": str(args.mirror)}
    os.environ["PYTHONDONTWRITEBYTECODE"] = ""
    every = Studies(args.data, args.resources, args.mirror, args.inputs.absolute())
    studies = [one for one in every if one.size in args.sizes and any(word in one.feature for word in args.only)]
    rows = timed(studies, args.mirror, args.interfaces, with_steps=not args.runs_only)
    print_table(("CPU s (wall s)", "Size", *args.interfaces), rows)


if __name__ == "__main__":
    with FOLDER:
        main()
