"""Writes this release's data folder, backup and records to tests/server/stored, which every later release must open.

Run it once for each release: `PYTHONPATH=tests .venv/bin/python -m support.stored_folder`
"""

import json
import shutil
import tarfile
import tempfile
from contextlib import chdir
from pathlib import Path

import anndata
import numpy as np
import pandas as pd
from scipy import sparse

from regloom import __version__
from regloom.cli import main as regloom
from regloom.resources.example import write_example
from regloom.resources.responses import counts, random_genome
from regloom.server.accounts.users import find_user, set_password
from regloom.server.operations.backup import back_up
from support.lab import open_lab
from support.services import PASSWORD

STORED = Path(__file__).parents[1] / "server" / "stored"
SMALL_FILES = {
    "ppi": b"a\tb\tscore\nTF01\tTF02\t0.9\nTF03\tG001\t0.5\n",
    "id_map": b"id\tsymbol\nTF01\tAbc1\nTF02\tDef2\n",
    "gene_sets": b"pathway\tsimulated\tG001\tG002\tG003\tG004\tG005\n",
    "gene_table": b"gene,lfc\nTF01,1\nTF02,-2\n",
    "edges": b"TF\ttarget\timportance\nTF01\tG001\t3\nTF02\tG002\t2\n",
}

# Each study's method, its files by role, and its settings.
STUDIES = {
    "network": (
        "consensus",
        {"expression": "expression.tsv", "regulators": "regulators.txt", "prior": "known.tsv"},
        {},
    ),
    "bulk": (
        "activity",
        {"expression": "bulk.tsv", "samples": "bulk_sheet.tsv", "prior": "prior.tsv"},
        {"contrasts": ["condition:treated:control"], "blocks": ["donor"]},
    ),
    "course": ("activity", {"expression": "course.tsv", "samples": "course_sheet.tsv", "prior": "prior.tsv"}, {}),
    "cells": (
        "activity",
        {"expression": "cells.h5ad", "prior": "prior.tsv"},
        {"unit": "cells", "by": "cell_type", "contrasts": ["condition:treated:control"]},
    ),
    "table": ("activity", {"expression": "results.tsv", "prior": "prior.tsv"}, {}),
}
FLAGS = {"contrasts": "contrast"}


def write_studies(folder):
    """The files that STUDIES names, in which TF01 rises with the treatment."""
    rng = np.random.default_rng(0)
    genome = random_genome(400, 8, rng)

    def simulate(sheet, dose, depth):
        activity = np.zeros((8, len(sheet)))
        activity[0] = dose
        donors = pd.factorize(sheet["donor"])[0]
        libraries = sheet.groupby(list(sheet)).ngroup().to_numpy()
        values = counts(genome, activity, donors, np.full(len(sheet), depth), rng, libraries)
        return pd.DataFrame(values, pd.Index(genome.genes, name="gene"), sheet.index)

    def crossed(**columns):
        sheet = pd.MultiIndex.from_product(columns.values(), names=columns).to_frame(index=False)
        return sheet.set_axis(pd.Index([f"S{number + 1:03}" for number in sheet.index], name="sample"))

    donors, conditions = ["D1", "D2", "D3"], ["control", "treated"]
    bulk, course = crossed(condition=conditions, donor=donors), crossed(time=["0h", "1h", "2h", "4h"], donor=donors)
    cells = crossed(cell_type=["A", "B"], condition=conditions, donor=donors, cell=range(25)).drop(columns="cell")
    change = 2 * genome.effects[:, 0] + rng.normal(0, 0.3, 400)
    tables = {
        "bulk": simulate(bulk, 2 * (bulk.condition == "treated"), 1e5),
        "bulk_sheet": bulk,
        "course": simulate(course, np.repeat([0, 1, 2.5, 1.5], 3), 1e5),
        "course_sheet": course,
        "results": pd.DataFrame({"log2FoldChange": change, "stat": change / 0.3}, genome.genes).rename_axis("gene"),
        "prior": genome.prior.set_index("regulator"),
        "known": pd.read_csv(write_example(folder, "timecourse")["reference"], sep="\t", index_col=0)[::2],
    }
    for name, table in tables.items():
        table.round(3).to_csv(folder / f"{name}.tsv", sep="\t")
    matrix = simulate(cells, 2 * (cells.condition == "treated"), 400)
    values, umap = sparse.csr_matrix(matrix.T.to_numpy(np.float32)), rng.normal(size=(len(cells), 2)).round(1)
    anndata.AnnData(values, cells, matrix[[]], obsm={"X_umap": umap}).write_h5ad(folder / "cells.h5ad")


def write_records(folder):
    """Run each study on the command line, for its `--record` file and its result."""
    with chdir(folder):
        for name, (method, files, settings) in STUDIES.items():
            command = ["activity" if method == "activity" else "infer", files["expression"]]
            for option, value in (files | settings).items():
                if option != "expression":
                    command += [f"--{FLAGS.get(option, option)}", *np.atleast_1d(value)]
            assert regloom([*command, "-qo", f"{name}.result.tsv", "--record", f"{name}.json"]) == 0


def fill_studies(lab, folder):
    """Run each study in a project of Cara's, and return what was served of each."""
    cara = lab.user("cara")
    project = cara.call("POST", "/projects", json={"name": "Consulting"})["id"]
    studies, requests = {}, {}
    for name, (method, files, settings) in STUDIES.items():
        inputs = {
            role: lab.upload(cara, (folder / file).read_bytes(), None if file == "results.tsv" else role, file)["id"]
            for role, file in files.items()
        }
        requests[name] = inputs | {"method": method, "settings": settings, "name": name, "project": project}
        run = cara.submit(**requests[name])
        lab.drain()
        url = f"/networks/{cara.wait(run)['network']}"
        tables = [f"/tables/{table['name']}/export" for table in cara.call("GET", f"{url}/tables")]
        studies[name] = {
            "run": run,
            "url": url,
            "record": cara.call("GET", url)["record"],
            "exports": {path: cara.http.get(url + path).text for path in ["/export", *tables]},
        }
    return {
        "studies": studies,
        "sharing": share(cara, studies["network"]["url"]),
        # With no method, it is left to the job to choose activity.
        "activity_to_queue": requests["course"] | {"method": None},
    }


def share(cara, url):
    """A view of Cara's own, and one each for two clients and for a third whose link is revoked."""
    views, links = {}, {}
    for reader, value in {"Cara": 1.125, "Acme": 2.125, "Borealis": 3.125, "Corvus": 4.125}.items():
        column = {"name": f"{reader} screen", "kind": "number", "numbers": [value, -value], "labels": None}
        style = {"address": "genes=TF01&genes=G001", "table": {"genes": ["TF01", "G001"], "columns": [column]}}
        state = {"genes": ["TF01", "G001"], "positions": {"TF01": [0, 0], "G001": [80, 40]}, "style": style}
        name = "Unpublished" if reader == "Cara" else "Shared view"
        views[reader] = cara.call("POST", f"{url}/views", json={"name": name, "state": state})["id"]
        if reader != "Cara":
            links[reader] = cara.call("POST", f"{url}/links", json={"name": reader, "views": [views[reader]]})
    cara.call("DELETE", f"{url}/links/{links.pop('Corvus')['id']}")
    return {"views": views, "secrets": {reader: link["secret"] for reader, link in links.items()}}


def fill(lab, folder):
    """Store one of everything, and return what is needed to check it all later."""
    ann = lab.user("ann", admin=True)
    with lab.here.sessions.begin() as session:
        set_password(session, find_user(session, "ann"), PASSWORD)
    lab.user("bob")
    project = ann.call("POST", "/projects", json={"name": "Heat shock"})["id"]
    ann.call("PUT", f"/projects/{project}/members", json={"user": "bob", "role": "viewer"})
    contents = {kind: path.read_bytes() for kind, path in write_example(folder, "timecourse").items()} | SMALL_FILES
    data = {kind: lab.upload(ann, content, kind, kind, project=project)["id"] for kind, content in contents.items()}
    inputs = {role: data[role] for role in ("expression", "regulators", "samples", "ppi", "id_map")}
    first = ann.submit(**inputs, method="statespace", tags=["paper"])
    clone = ann.call("POST", f"/runs/{first}/clone", json={"method": "consensus"})["id"]
    lab.drain()
    networks = [ann.wait(run)["network"] for run in (first, clone)]
    url = f"/networks/{networks[0]}"
    state = {"positions": {"TF01": [0, 0], "G001": [80, 40]}, "style": {"colour": "degree"}}
    view = ann.call("POST", f"{url}/views", json={"name": "Figure 1", "state": state})["id"]
    analysis = ann.call("POST", f"{url}/analyses", json={"kind": "centrality", "filter": {"top": 30}})["id"]
    lab.drain()
    return {
        "token": ann.http.headers["authorization"].split()[1],
        "link": ann.share(networks[0]).removeprefix(ann.url),
        "datasets": data,
        "exports": {network: ann.http.get(f"/networks/{network}/export").text for network in networks},
        "pages": [f"/views/{view}", f"/analyses/{analysis}", f"{url}/trajectories?gene=TF01", f"{url}/edges/1"],
        "to_queue": inputs | {"method": "correlation"},
    }


def leave_queued(lab, inference, activity):
    return {"queued": lab.user("ann").submit(**inference), "queued_activity": lab.user("cara").submit(**activity)}


def unpack(release, folder):
    """Unpack a release's archive, and return its facts."""
    with tarfile.open(release) as archive:
        archive.extractall(folder, filter="data")
    return json.loads((folder / "facts.json").read_text())


def _without_owner(member):
    return member.replace(uid=0, gid=0, uname="", gname="", deep=False)


def main():
    STORED.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        write_studies(folder / "records")
        write_records(folder / "records")
        with open_lab(folder / "data") as lab:
            facts = fill(lab, folder / "example") | fill_studies(lab, folder / "records")
            facts |= leave_queued(lab, facts.pop("to_queue"), facts.pop("activity_to_queue"))
            back_up(lab.here, folder / "backup.tar")
        (folder / "facts.json").write_text(json.dumps(facts))
        shutil.rmtree(folder / "example")
        for path in folder.rglob("*"):
            assert not path.is_file() or folder.name.encode() not in path.read_bytes(), f"{path} names its folder"
        with tarfile.open(STORED / f"{__version__}.tar.xz", "w:xz", preset=9) as archive:
            archive.add(folder, ".", filter=_without_owner)
            print(f"Wrote {archive.name}")


if __name__ == "__main__":
    main()
