"""Time each kind of run through the command line, Python and REST, and the opening of an activity run in the browser.

python benchmarks/features.py DATA MIRROR [--screen FILE.h5ad] [--only WORD ...]

DATA and MIRROR are as for activity_scale.py, which also makes a screen. By REST the public files are uploaded
beforehand, as in a lab's library, and the time runs from the upload of the user's own. analyses.py times the analyses.
"""

import argparse
import json
import os
import shutil
import sys
from collections.abc import Iterator
from contextlib import ExitStack
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path

import pandas as pd
from playwright.sync_api import Page

from harness import Row, print_table
from interfaces import FOLDER, REGLOOM, command, open_page, warm_server, watch
from regloom.client import Client
from regloom.core.roles import ROLES
from regloom.engines.registry import DEFAULT_METHOD

Files = dict[str, list[Path]]
EVIDENCE = ("ReMap_ChIP-seq.gmt", "Literature_ChIP-seq.gmt", "ARCHS4_Coexpression.gmt", "GTEx_Coexpression.gmt")
KINDS = {"genome": "sequences"}
"""Of an upload, where it is not the name of its input."""


@dataclass(frozen=True)
class Feature:
    name: str
    command: str
    own: Files
    public: Files

    @property
    def files(self) -> Files:
        return self.own | self.public


def features(data: Path, resources: Path, screen: Path | None) -> Iterator[Feature]:
    airway = {"expression": [data / "airway/expression.tsv.gz"], "samples": [data / "airway/samples.tsv"]}
    prior, evidence = {"prior": [resources / "CollecTRI_regulons.csv"]}, [resources / name for name in EVIDENCE]
    sets = [resources / "progeny.tsv", resources / "h.all.v2024.1.Hs.symbols.gmt"]
    every = prior | {"evidence": evidence, "gene_sets": sets}
    known, listed = pd.read_csv(prior["prior"][0]), Path(FOLDER.name) / "genes.txt"
    listed.write_text("\n".join(known.iloc[:, 1][known.iloc[:, 0] == "STAT1"].head(100)))
    yield Feature("airway, with evidence and pathways", "activity", airway, every)
    yield Feature("A list of 100 genes, with the same", "activity", {"expression": [listed]}, every)
    yeast = {
        "motifs": [resources / "JASPAR2024_CORE_fungi_non-redundant_pfms_jaspar.txt"],
        "genome": [resources / "Saccharomyces_cerevisiae.fa.gz"],
        "annotation": [resources / "Saccharomyces_cerevisiae.gtf.gz"],
    }
    yield Feature("Binding from motifs, in yeast", "binding", yeast, {})
    yield Feature("A network of airway, with a prior", "infer", airway, prior)
    yield Feature("A network of airway, with evidence", "infer", airway, {"evidence": evidence[:1]})
    if screen:
        yield Feature("A screen, with CollecTRI", "activity", {"expression": [screen]}, prior)


def _shaped(role: str, values: list[str]) -> str | list[str]:
    return values if role == "motifs" or (role in ROLES and ROLES[role].several) else values[0]


def by_command_line(feature: Feature) -> None:
    each = [(role, path) for role, paths in feature.files.items() for path in paths]
    words = [path if role == "expression" else f"--{role.replace('_', '-')}={path}" for role, path in each]
    command(REGLOOM, feature.command, *words, "-qo", Path(FOLDER.name) / "result.tsv")


def by_python(feature: Feature) -> None:
    given = {role: _shaped(role, list(map(str, paths))) for role, paths in feature.files.items()}
    script = f"import json, sys, regloom; regloom.{feature.command}(**json.loads(sys.argv[1]))"
    command(sys.executable, "-c", script, json.dumps(given))


def by_rest(feature: Feature, client: Client, ready: dict[str, object], networks: list[str]) -> None:
    own = {
        role: _shaped(
            role, [client.upload(path, None if role == "expression" else KINDS.get(role, role)) for path in paths]
        )
        for role, paths in feature.own.items()
    }
    if feature.command == "binding":
        client.binding(**own)
    elif feature.command == "activity":
        networks.append(client.wait(client.submit(**own, **ready, method="activity"))["network"])
    else:
        client.wait(client.submit(**own, **ready, method=DEFAULT_METHOD))  # The server might choose activity.


def by_browser(page: Page, address: str) -> None:
    page.goto(address)
    page.wait_for_selector(".role-mark", timeout=120_000)


def timed(every: list[Feature]) -> Iterator[Row]:
    with ExitStack() as stack:
        client = warm_server(stack, os.cpu_count() or 1)
        page, uploaded = open_page(stack, client.url), cache(client.upload)
        for feature in every:
            ready = {role: _shaped(role, [uploaded(one, role) for one in own]) for role, own in feature.public.items()}
            networks: list[str] = []
            found = [
                min((watch(partial(by_command_line, feature)) for _ in range(2)), key=lambda one: one.cpu),
                watch(partial(by_python, feature)),
                watch(partial(by_rest, feature, client, ready, networks)),
            ]
            found += [watch(partial(by_browser, page, f"{client.url}/networks/{one}")) for one in networks]
            yield feature.name, *(one.cpu for one in found), *[""] * (4 - len(found))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("mirror", type=Path)
    parser.add_argument("--screen", type=Path)
    parser.add_argument("--only", nargs="+", default=[""], help="the features that have one of these words")
    args = parser.parse_args()
    os.environ |= {"REGLOOM_DATA_DIR": FOLDER.name, "PYTHONDONTWRITEBYTECODE": ""}
    resources = Path(shutil.copytree(args.mirror, Path(FOLDER.name) / "resources"))
    every = [one for one in features(args.data, resources, args.screen) if any(word in one.name for word in args.only)]
    print_table(("CPU s", "Command line", "Python", "REST", "Opening it in the browser"), timed(every))


if __name__ == "__main__":
    with FOLDER:
        main()
