"""Resources reach the lab library once, and only when somebody asks."""

import hashlib
import os
import shutil

import pytest

from regloom.client import ServerError
from regloom.resources.catalogue import RESOURCES
from regloom.resources.downloads import Downloads
from regloom.server.models import FIRST_USER
from regloom.server.operations.backup import back_up, restore
from regloom.server.quotas import bytes_used
from support.lab import open_lab
from support.mirror import human_files, mouse_counts, serving_mirror


@pytest.fixture
def mirror(monkeypatch):
    with serving_mirror() as mirror:
        monkeypatch.setenv("REGLOOM_RESOURCES_URL", mirror.url)
        yield mirror


@pytest.fixture
def lab(tmp_path, mirror):
    with open_lab(tmp_path) as lab:
        lab.user("root", admin=True)
        yield lab


def entry(client, name):
    return next(item for item in client.call("GET", "/resources")["items"] if item["name"] == name)


def test_an_organisms_resources_go_to_the_library_once_for_everyone(lab, mirror):
    mirror.files |= human_files()
    ann, bob = lab.user("ann"), lab.user("bob")
    assert lab.upload(ann, mouse_counts().to_csv().encode())["organism"] == "mouse"
    assert (entry(ann, "mouse-collectri")["downloaded"], mirror.asked) == (False, [])
    asked = [[dataset["id"] for dataset in user.call("POST", "/resources/mouse")] for user in (bob, ann)]
    assert entry(ann, "mouse-collectri")["progress"] == 0
    lab.drain()
    assert asked[0] == asked[1] == [dataset["id"] for dataset in ann.call("POST", "/resources/mouse")]
    assert len(mirror.asked) == len(asked[0]) == bob.call("GET", "/datasets", params={"project": "library"})["total"]
    prior = ann.call("GET", "/datasets/mouse-collectri")
    assert (prior["state"], prior["kind"], prior["resource"]["orthologs_of"]) == ("ready", "prior", "human")
    assert entry(bob, "mouse-collectri")["downloaded"]
    with lab.here.sessions() as session:
        assert bytes_used(session, FIRST_USER) == 0
    assert bob.http.delete("/datasets/mouse-collectri").status_code == 403
    assert lab.client().http.post("/resources/mouse").status_code == 401
    assert bob.http.post("/resources/unicorn").status_code == 404


def test_a_run_fills_its_inputs_waits_for_them_and_cites_them(lab, mirror):
    ann = lab.user("ann")
    counts, own = lab.upload(ann, mouse_counts().to_csv().encode()), lab.upload(ann, b"Sox2\nKlf4\n", "regulators")
    run = ann.submit(expression=counts["id"], regulators=own["id"], resources="mouse", method="correlation")
    lab.drain()
    network = ann.wait(run)["network"]
    inputs = {file["role"]: file for file in ann.call("GET", f"/networks/{network}")["record"]["inputs"]}
    assert {role: file["resource"] and file["resource"]["name"] for role, file in inputs.items()} == {
        "expression": None,
        "regulators": None,
        "id_map": "mouse-genes",
        "prior": "mouse-collectri",
    }
    assert inputs["prior"]["sha256"] == hashlib.sha256(mirror.files["collectri_mouse.tsv"]).hexdigest()
    assert inputs["prior"]["resource"]["citation"] in ann.call("GET", f"/networks/{network}/methods")["citations"]
    with pytest.raises(ServerError, match="look like mouse genes"):
        ann.submit(expression=counts["id"], resources="human")
    assert len(set(mirror.asked)) == len(mirror.asked)
    clone = ann.call("POST", f"/runs/{ann.wait(run)['id']}/clone", json={"regulators": None, "resources": "mouse"})
    assert clone["inputs"]["regulators"]["dataset"] == "mouse-scenic"


def test_a_failed_download_names_its_address_and_can_be_tried_again(lab, mirror):
    ann = lab.user("ann")
    mirror.cut.add("allTFs_mm.txt")
    ann.call("POST", "/resources/mouse-scenic")
    lab.drain()
    assert "https://resources.aertslab.org/cistarget/tf_lists/allTFs_mm.txt" in entry(ann, "mouse-scenic")["error"]
    assert (lab.files(), list(ann.items("/datasets")), ann.call("GET", "/projects/library")["datasets"]) == ([], [], 0)
    mirror.cut.clear()
    ann.call("POST", "/resources/mouse-scenic")
    lab.drain()
    assert ann.call("GET", "/datasets/mouse-scenic")["genes"] == 3


def test_with_downloads_off_only_an_administrator_adds_files_from_the_folder(lab, mirror, monkeypatch, tmp_path):
    monkeypatch.setenv("REGLOOM_RESOURCES_DOWNLOADS", "false")
    ann, root = lab.user("ann"), lab.user("root")
    assert ann.call("GET", "/resources")["downloads_allowed"] is False
    assert ann.http.post("/resources/mouse-scenic").status_code == 403
    refused = ann.http.post("/resources/mouse")
    assert (refused.status_code, "Ask its administrator for mouse-" in refused.text) == (403, True)
    (tmp_path / "resources").mkdir()
    for name in ("allTFs_mm.txt", "collectri_mouse.tsv", "Mus_musculus.gene_info.gz"):
        (tmp_path / "resources" / name).write_bytes(mirror.files[name])
    root.call("POST", "/resources/mouse")
    monkeypatch.delenv("REGLOOM_RESOURCES_DOWNLOADS")  # As for a worker that was not told.
    lab.drain()
    monkeypatch.setenv("REGLOOM_RESOURCES_DOWNLOADS", "false")
    assert [dataset["state"] for dataset in ann.call("POST", "/resources/mouse")] == ["ready"] * 3
    assert "turned off" in entry(ann, "mouse-go")["error"]
    assert not mirror.asked


@pytest.mark.parametrize("is_new", [True, False])
def test_activity_goes_through_the_orthologs_or_on_without_them(lab, mirror, is_new):
    mirror.files |= human_files() if is_new else {}
    ann = lab.user("ann")
    counts = lab.upload(ann, mouse_counts().to_csv().encode())
    for _ in ("while the downloads are under way", "once they have ended"):
        run = ann.submit(expression=counts["id"], resources="mouse")
        lab.drain()
        record = ann.call("GET", f"/networks/{ann.wait(run)['network']}")["record"]
        priors = [file["resource"]["name"] for file in record["inputs"] if file["role"] == "prior"]
        assert (record["method"], priors) == ("activity", ["human-collectri" if is_new else "mouse-collectri"])
        assert any(file["role"] == "evidence" for file in record["inputs"]) == is_new
        assert any(notice["code"] == "resource_left_out" for notice in record["notices"]) != is_new
    assert len(set(mirror.asked)) == len(mirror.asked)


@pytest.mark.parametrize("in_backup", [True, False], ids=["this release", "0.2.0"])
def test_fetched_resources_keep_their_citation_and_date_through_a_backup(lab, mirror, tmp_path, in_backup):
    downloads, wanted = Downloads.configured(tmp_path), [RESOURCES["mouse-scenic"], RESOURCES["mouse-trrust"]]
    for resource in wanted:
        os.utime(downloads.get(resource), (1e9, 1e9))
    lab.user("ann").call("POST", "/resources/mouse-scenic")
    lab.drain()
    cited = lab.user("ann").call("GET", "/datasets/mouse-scenic")["resource"]
    if not in_backup:
        shutil.rmtree(downloads.folder)
    back_up(lab.here, tmp_path / "backup.tar")
    with open_lab(tmp_path / "new") as new:
        restore(new.here, tmp_path / "backup.tar")
        root = new.user("root")
        root.call("POST", "/datasets/mouse-scenic/reread", json={"options": {}})
        new.drain()
        assert root.call("GET", "/datasets/mouse-scenic")["resource"] == cited | {"date": "2001-09-09"}
    assert Downloads.configured(tmp_path / "new").path(wanted[1]).exists() == in_backup
    assert len(mirror.asked) == 2
