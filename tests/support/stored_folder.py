"""Writes this release's data folder to tests/server/stored, which every later release must open.

Run it once for each release: `PYTHONPATH=tests .venv/bin/python -m support.stored_folder`
"""

import json
import shutil
import tarfile
import tempfile
from pathlib import Path

from regloom import __version__
from regloom.resources.example import write_example
from regloom.server.accounts.users import find_user, set_password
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


def fill(lab, folder):
    """Store one of everything, leave one run queued, and return what is needed to check it all later."""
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
        "queued": ann.submit(**inputs, method="correlation"),
    }


def _without_owner(member):
    return member.replace(uid=0, gid=0, uname="", gname="", deep=False)


def main():
    STORED.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        with open_lab(folder / "data") as lab:
            (folder / "facts.json").write_text(json.dumps(fill(lab, folder / "example")))
        shutil.rmtree(folder / "example")
        with tarfile.open(STORED / f"{__version__}.tar.xz", "w:xz") as archive:
            archive.add(folder, ".", filter=_without_owner)
            print(f"Wrote {archive.name}")


if __name__ == "__main__":
    main()
