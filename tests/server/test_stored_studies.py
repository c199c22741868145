"""Every kind of run that an earlier release stored is served whole, reported and repeated."""

import io

import anndata
import pandas as pd
import pytest

from regloom.cli import main
from regloom.server.models import Dataset, RunInput
from regloom.server.operations.backup import restore
from support.lab import forget, open_lab
from support.links import assert_shows_only
from support.stored_folder import STORED, STUDIES, unpack

# The folder of 0.1.0 is from before there were activity runs. test_storage.py opens that one.
RELEASES = sorted(set(STORED.glob("*.tar.xz")) - {STORED / "0.1.0.tar.xz"})


@pytest.fixture(scope="module", params=RELEASES, ids=lambda release: release.name)
def release(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp("release")
    return folder, unpack(request.param, folder)


@pytest.fixture(scope="module", params=["folder on sqlite", "backup on postgresql"])
def upgraded(request, release):
    folder, facts = release
    url = request.getfixturevalue("postgres").new_database() if "postgresql" in request.param else None
    with open_lab(folder / ("restored" if url else "data"), database_url=url) as lab:
        if url:
            restore(lab.here, folder / "backup.tar")
        forget()
        yield lab, facts


def table(text):
    return pd.read_csv(io.StringIO(text), sep="\t")


def lost(then, now, path="record"):
    """The paths of the values in `then` that `now` lacks or has changed. It may have gained others."""
    if isinstance(then, dict) and isinstance(now, dict):
        return [each for key in then for each in lost(then[key], now.get(key), f"{path}.{key}")]
    if isinstance(then, list) and isinstance(now, list) and len(then) == len(now):
        return [
            each for index, pair in enumerate(zip(then, now, strict=True)) for each in lost(*pair, f"{path}.{index}")
        ]
    return [] if then == now else [f"{path}: {then!r} is now {now!r}"]


@pytest.mark.parametrize("name", STUDIES)
def test_a_stored_run_is_served_whole_and_reported(upgraded, name):
    lab, facts = upgraded
    cara, study = lab.user("cara"), facts["studies"][name]
    url = study["url"]
    assert cara.call("GET", f"/runs/{study['run']}")["state"] == "succeeded"
    assert lost(study["record"], cara.call("GET", url)["record"]) == []
    for path, text in study["exports"].items():
        then, now = table(text), table(cara.http.get(url + path).raise_for_status().text)
        pd.testing.assert_frame_equal(now[then.columns], then, obj=path)
    for path in ("/methods", "/edges/1", "/gene?id=TF01", "/regulators", "/fold-changes", "/tables"):
        assert cara.call("GET", url + path)
    assert "TF01" in cara.http.get(f"{url}/report").raise_for_status().text


@pytest.mark.parametrize("name", STUDIES)
def test_a_stored_run_is_cloned(upgraded, name):
    lab, facts = upgraded
    cara = lab.user("cara")
    clone = cara.call("POST", f"/runs/{facts['studies'][name]['run']}/clone", json={})["id"]
    lab.drain()
    assert cara.wait(clone)["selected"] is not None


def test_stored_cells_come_back_as_anndata(upgraded):
    lab, facts = upgraded
    content = lab.user("cara").http.get(f"{facts['studies']['cells']['url']}/anndata").raise_for_status().content
    assert anndata.read_h5ad(io.BytesIO(content)).obsm["regloom_activity"].shape == (300, 8)


def test_a_run_that_was_queued_is_done(upgraded):
    lab, facts = upgraded
    lab.drain()
    assert lab.user("cara").wait(facts["queued_activity"])["method"] == "activity"


def test_stored_priors_are_read_again_and_runs_keep_what_they_used(upgraded):
    lab, facts = upgraded
    lab.drain()
    states = [dataset["state"] for dataset in lab.user("cara").items("/datasets", kind="prior")]
    assert states == ["ready"] * len(STUDIES)
    with lab.here.sessions() as session:
        used = session.get_one(RunInput, (facts["studies"]["bulk"]["run"], "prior"))
        now = session.get_one(Dataset, used.dataset_id).reading
        assert (now.id != used.reading_id, now.source_file) == (True, used.reading.source_file)


def test_stored_views_keep_their_values(upgraded):
    lab, facts = upgraded
    for reader, view in facts["sharing"]["views"].items():
        [column] = lab.user("cara").call("GET", f"/views/{view}")["state"]["style"]["table"]["columns"]
        assert column["name"] == f"{reader} screen"


def test_a_stored_link_shows_its_own_view_and_no_other(upgraded):
    lab, facts = upgraded
    views, url = facts["sharing"]["views"], facts["studies"]["network"]["url"]
    for reader, secret in facts["sharing"]["secrets"].items():
        assert_shows_only(lab, url, secret, {views[reader]: "Shared view"}, views.values())
        state = lab.client().call("GET", f"/views/{views[reader]}", params={"share": secret})["state"]
        assert state["style"]["table"]["columns"][0]["name"] == f"{reader} screen"


@pytest.mark.parametrize("name", STUDIES)
def test_a_stored_record_reruns(release, name, tmp_path):
    """A later release may score otherwise, but it compares the same things and finds what was planted."""
    records = release[0] / "records"
    assert main(["rerun", str(records / f"{name}.json"), "-qo", str(tmp_path / "again.tsv")]) == 0
    then, now = (table(path.read_text()) for path in (records / f"{name}.result.tsv", tmp_path / "again.tsv"))
    assert set(then.columns) <= set(now.columns)
    if name == "network":
        pairs = [set(zip(each.regulator[:10], each.target[:10], strict=True)) for each in (then, now)]
        assert len(pairs[0] & pairs[1]) >= 7
    else:
        assert set(now.contrast) == set(then.contrast)
        assert set(now.regulator) == set(then.regulator)
        assert "TF01" in now.groupby("regulator").score.max().nlargest(2)
