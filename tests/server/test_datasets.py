import gc
import gzip
import json

import pytest

from regloom.cli import main
from regloom.client import ServerError

MATRIX = b"gene\ts1\ts2\ts3\ts4\nNA\t1\t2\t3\t5\n0012\t2\t1\t\t7\nc\t9\t4\t1\t1\n"


def test_a_dataset_reports_what_inspect_does(lab, tmp_path, capsys):
    (tmp_path / "m.tsv").write_bytes(MATRIX)
    main(["inspect", str(tmp_path / "m.tsv"), "--json"])
    inspected, ann = json.loads(capsys.readouterr().out), lab.user("ann")
    dataset = lab.upload(ann, MATRIX, filename="C:\\data\\m.tsv")
    assert (dataset["state"], dataset["filename"]) == ("ready", "m.tsv")
    for name in ("kind", "genes", "samples", "missing", "notices", "preview"):
        assert dataset[name] == inspected[name]
    assert ann.http.get(f"/datasets/{dataset['id']}/file").content == MATRIX


def test_a_refused_file_is_kept_so_that_its_reading_can_be_corrected(lab):
    ann = lab.user("ann")
    dataset = lab.upload(ann, MATRIX, "expression", options='{"id_column": "nothing"}')
    assert (dataset["state"], "nothing" in dataset["error"]) == ("failed", True)
    with pytest.raises(ServerError, match="could not be read"):
        ann.submit(expression=dataset["id"])
    ann.call("POST", f"/datasets/{dataset['id']}/reread", json={"options": {"orientation": "samples_in_rows"}})
    lab.drain()
    assert ann.call("GET", f"/datasets/{dataset['id']}")["preview"]["samples"] == ["NA", "0012", "c"]
    assert len(lab.files()) == 2


def test_a_damaged_file_leaves_nothing_behind(lab):
    ann = lab.user("ann")
    dataset = lab.upload(ann, gzip.compress(MATRIX)[:-12], "expression")
    assert (dataset["state"], "cut off or damaged" in dataset["error"]) == ("failed", True)
    assert (lab.files(), list(lab.here.store.scratch_folder.iterdir())) == ([], [])
    assert ann.http.post(f"/datasets/{dataset['id']}/reread", json={}).status_code == 422


# The form parser leaves the unfinished part's temporary file to the garbage collector.
@pytest.mark.filterwarnings("ignore:Unclosed file <tempfile.Spooled:ResourceWarning")
def test_a_form_that_stops_short_is_not_taken_for_a_whole_file(lab):
    body = b'--x\r\nContent-Disposition: form-data; name="file"; filename="m.tsv"\r\n\r\n' + MATRIX
    response = lab.user("ann").http.post(
        "/datasets", content=body, headers={"Content-Type": "multipart/form-data; boundary=x"}
    )
    gc.collect()
    assert (response.is_client_error, lab.files()) == (True, [])


def test_things_are_renamed_tagged_found_and_paged(either_lab):
    ann = either_lab.user("ann")
    ids = [ann.call("POST", "/datasets/pasted", json={"text": "a", "name": f"list {n}"})["id"] for n in range(5)]
    ann.call("PATCH", f"/datasets/{ids[1]}", json={"name": "Heat 100%", "tags": ["Müller", "paper"]})
    ann.call("PATCH", f"/datasets/{ids[2]}", json={"tags": ["paper 2"]})

    def found(**query):
        return [ids.index(item["id"]) for item in ann.call("GET", "/datasets", params=query)["items"]]

    assert found(search="heat") == found(search="%") == found(tag="paper") == found(search="müller") == [1]
    assert (found(search="paper"), found(limit=2, offset=1)) == ([2, 1], [3, 2])


def test_deleting_frees_the_disk_and_breaks_no_result(either_lab):
    lab, ann = either_lab, either_lab.user("ann")
    run = lab.network(ann)
    export = ann.http.get(f"/networks/{run['network']}/export").content
    for dataset in list(ann.items("/datasets")):
        ann.call("DELETE", f"/datasets/{dataset['id']}")
    clone = ann.call("POST", f"/runs/{run['id']}/clone", json={})["id"]
    ann.call("DELETE", f"/runs/{run['id']}")
    lab.drain()
    network = ann.wait(clone)["network"]
    assert ann.http.get(f"/networks/{network}/export").content == export
    ann.call("DELETE", f"/networks/{network}")
    assert (lab.files(), ann.call("GET", "/auth/me")["bytes_used"], ann.call("GET", "/runs")["total"]) == ([], 0, 0)


def test_deleting_a_project_takes_all_it_holds_and_spares_runs_elsewhere(either_lab):
    lab, ann = either_lab, either_lab.user("ann")
    project, home = ann.call("POST", "/projects", json={"name": "p"})["id"], ann.call("GET", "/auth/me")["home"]
    request = lab.example(ann, project=project)
    inside, outside = ann.submit(**request), ann.submit(**request | {"project": home})
    ann.call("DELETE", f"/projects/{project}")
    lab.drain()
    assert (ann.http.get(f"/runs/{inside}").status_code, ann.wait(outside)["state"]) == (404, "succeeded")


def test_saved_views_count_towards_the_quota(either_lab):
    lab = either_lab
    admin, ann = lab.user("admin", admin=True), lab.user("ann")
    url, me = f"/networks/{lab.network(ann)['network']}/views", ann.call("GET", "/auth/me")
    admin.call("PATCH", f"/admin/users/{me['id']}", json={"quota": me["bytes_used"] + 500})
    view = {"name": "Large", "state": {"style": {"note": "x" * 1000}}}
    assert [ann.http.post(url, json=view).status_code for _ in range(2)] == [201, 413]


def test_a_quota_stops_uploads_and_runs_until_something_is_deleted(lab):
    admin, ann = lab.user("admin", admin=True), lab.user("ann")
    run, me = lab.network(ann), ann.call("GET", "/auth/me")
    admin.call("PATCH", f"/admin/users/{me['id']}", json={"quota": me["bytes_used"]})
    refusals = [ann.http.post("/datasets", files={"file": MATRIX}), ann.http.post(f"/runs/{run['id']}/clone", json={})]
    assert [(each.status_code, "quota" in each.text) for each in refusals] == [(413, True)] * 2
    assert lab.upload(admin, MATRIX)["state"] == "ready"
    ann.call("DELETE", f"/runs/{run['id']}")
    assert lab.upload(ann, MATRIX)["state"] == "ready"
