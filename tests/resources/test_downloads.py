import hashlib
import json
from datetime import UTC, datetime, timedelta
from email.utils import format_datetime
from types import SimpleNamespace

import pandas as pd
import pytest

import regloom
from regloom.cli import main
from regloom.core.errors import InputError
from regloom.pipeline.methods_text import command_line
from regloom.resources import transfer
from regloom.resources.catalogue import RESOURCES, defaults
from regloom.resources.downloads import Downloads
from support.mirror import ENSEMBL, REGULATORS, human_files, mouse_counts, mouse_files, serving_mirror


@pytest.fixture
def mirror(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("REGLOOM_DATA_DIR", str(tmp_path / "data"))
    with serving_mirror() as mirror:
        monkeypatch.setenv("REGLOOM_RESOURCES_URL", mirror.url)
        yield mirror


def kept(tmp_path):
    return sorted(path.name for path in (tmp_path / "data/resources").glob("*") if path.name != ".parsed")


def test_the_catalogue_is_complete_for_human_and_mouse(mirror, capsys):
    assert main(["resources", "--json"]) == 0
    rows = json.loads(capsys.readouterr().out)
    for organism in ("human", "mouse"):
        kinds = [row["kind"] for row in rows if row["organism"] == organism and row["default"]]
        assert {"gene_sets", "id_map", "prior", "regulators"} <= set(kinds)
        assert {each.kind for each in defaults(organism)} >= {"evidence", "gene_sets", "id_map", "prior", "regulators"}
    assert all(row["url"].startswith("https://") and row["licence"] and row["citation"] for row in rows)
    addresses = [row["url"] for row in rows if not row["made_from"]]
    assert (len({row["file"] for row in rows}), len(set(addresses))) == (len(rows), len(addresses))
    assert not any(row["downloaded"] for row in rows)
    assert not mirror.asked


def test_a_resource_is_fetched_once_unless_it_is_asked_for_again(mirror, tmp_path, capsys):
    mirror.files |= human_files()
    assert main(["resources", "get", "mouse-scenic"]) == main(["resources", "get", "mouse"]) == 0
    assert capsys.readouterr().out.splitlines()[0] == str(tmp_path / "data/resources/allTFs_mm.txt")
    assert sorted(mirror.asked) == kept(tmp_path)
    assert len(mirror.asked) == len(defaults("mouse"))
    mirror.files["allTFs_mm.txt"] += b"Myc\n"
    assert main(["resources", "get", "mouse-scenic", "--again"]) == 0
    assert (tmp_path / "data/resources/allTFs_mm.txt").read_text().split() == [*REGULATORS, "Myc"]
    assert main(["resources", "get", "mouse-colectri"]) == 2
    assert "Did you mean 'mouse-collectri'?" in capsys.readouterr().err


@pytest.mark.parametrize("source", ["scenic", "collectri", "genes", "hallmark"])
@pytest.mark.parametrize(
    "answer",
    [
        None,
        "cut",
        b"<!DOCTYPE html>\n<html>Sign in</html>",
        b"<!--x-->\n<html>\n<head>\n<title>Wait</title>\n</head>\n</html>\n",
        b"\xef\xbb\xbf\n\n<!--[if\tIE]>\t<![endif]-->\n<html\tlang\ten>\n<p\tclass\ta>\n<p\tclass\tb>\n",
        b"Service Temporarily Unavailable, try again later\n",
        b"Something is not entirely good:\n\n ==> Unknown argument `x`\n\nYou can find examples on our page\n",
        b'{"status": 429, "message": "Too many requests"}',
    ],
)
def test_what_is_not_the_whole_file_is_not_kept_and_its_address_is_named(mirror, tmp_path, source, answer):
    resource = RESOURCES[f"mouse-{source}"]
    if answer == "cut":
        mirror.cut.add(resource.file)
    else:
        mirror.files[resource.file] = answer or b""
    with pytest.raises(InputError) as refusal:
        Downloads.configured().get(resource)
    assert f"{mirror.url}/{resource.file}" in str(refusal.value)
    assert resource.url in str(refusal.value)
    assert kept(tmp_path) == []


TRRUST = RESOURCES["mouse-trrust"]
WHOLE = mouse_files()[TRRUST.file]
SOME_LINES = b"".join(WHOLE.splitlines(keepends=True)[:10])
CHUNKED = {"Transfer-Encoding": "chunked"}


def chunk(content):
    return b"%x\r\n%s\r\n" % (len(content), content)


@pytest.mark.parametrize(
    ("headers", "bodies", "is_kept"),
    [
        pytest.param({}, [WHOLE, WHOLE], True, id="whole"),
        pytest.param({}, [SOME_LINES[:-3]] * 2, False, id="cut in a line"),
        pytest.param({}, [SOME_LINES, WHOLE], False, id="cut between lines"),
        pytest.param({}, [WHOLE, SOME_LINES], False, id="cut the second time"),
        pytest.param(CHUNKED, [chunk(WHOLE) + chunk(b"")], True, id="whole, in chunks"),
        pytest.param(CHUNKED, [chunk(SOME_LINES)], False, id="without its last chunk"),
        pytest.param(CHUNKED, [chunk(SOME_LINES[:-3]) + chunk(b"")], False, id="cut before a proxy"),
    ],
)
def test_a_download_of_no_stated_length_is_kept_only_if_whole(mirror, tmp_path, headers, bodies, is_kept):
    mirror.script = [(200, headers, body) for body in bodies]
    obstacle = Downloads.configured().obstacle(TRRUST)
    assert (not obstacle, kept(tmp_path)) == (is_kept, [TRRUST.file] * is_kept)
    assert len(mirror.asked) <= len(bodies)


def test_a_compressed_download_of_no_stated_length_is_checked_by_itself(mirror, tmp_path):
    genes = RESOURCES["mouse-genes"]
    mirror.script = [(200, {}, mirror.files[genes.file][:end]) for end in (-200, -4, None)]
    assert [bool(Downloads.configured().obstacle(genes)) for _ in range(3)] == [True, True, False]


def test_a_busy_server_is_tried_again_when_it_says(mirror, monkeypatch):
    pauses, downloads = [], Downloads.configured()
    monkeypatch.setattr(transfer, "time", SimpleNamespace(sleep=pauses.append))
    date = format_datetime(datetime.now(UTC) + timedelta(seconds=50), usegmt=True)
    mirror.script = [
        (429, {"Retry-After": 7}, b""),
        (503, {"Retry-After": date}, b""),
        (503, {"Retry-After": "?"}, b""),
    ]
    assert downloads.get(TRRUST).read_bytes() == WHOLE
    assert (pauses[0], 0 < pauses[1] <= 50, pauses[2]) == (7, True, 4)
    for script, words in [([(503, {}, b"")] * 4, "503"), ([(429, {"Retry-After": 3600}, b"")], "in about 60 min")]:
        mirror.script = script
        with pytest.raises(InputError, match=words):
            downloads.get(TRRUST, again=True)
    assert pauses[3:] == [1, 2, 4]


def test_a_web_page_that_was_kept_earlier_is_replaced(mirror):
    downloads = Downloads.configured()
    downloads.get(TRRUST).write_text("<!--x-->\n<html>\n</html>\n")
    assert downloads.get(TRRUST).read_bytes() == WHOLE


def test_a_stated_checksum_is_held_against_the_publisher(mirror, tmp_path):
    content, downloads = mirror.files["allTFs_mm.txt"], Downloads(tmp_path / "data/resources")
    resource = RESOURCES["mouse-scenic"].model_copy(update={"url": f"{mirror.url}/allTFs_mm.txt", "md5": "0" * 32})
    with pytest.raises(InputError, match="checksum"):
        downloads.get(resource)
    assert downloads.get(resource.model_copy(update={"md5": hashlib.md5(content).hexdigest()})).read_bytes() == content


def test_a_folder_is_a_mirror_and_a_password_is_not_shown(mirror, tmp_path):
    for name, content in mouse_files().items():
        (tmp_path / name).write_bytes(content)
    for number, place in enumerate((str(tmp_path), tmp_path.as_uri())):
        assert Downloads(tmp_path / f"to{number}", place).get(RESOURCES["mouse-trrust"]).is_file()
    with pytest.raises(InputError, match="404") as refusal:
        Downloads(tmp_path / "to", mirror.url.replace("//", "//ann:secret@")).get(RESOURCES["human-go"])
    assert "secret" not in str(refusal.value)


def test_with_downloads_off_only_files_put_there_by_hand_are_used(mirror, tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("REGLOOM_RESOURCES_DOWNLOADS", "false")
    assert main(["resources", "get", "mouse-scenic"]) == 2
    assert "turned off" in capsys.readouterr().err
    (tmp_path / "data/resources").mkdir(parents=True)
    (tmp_path / "data/resources/allTFs_mm.txt").write_text("A\nB\nC\n")
    assert main(["resources", "get", "mouse-scenic"]) == 0
    assert not mirror.asked


def test_nothing_is_fetched_unasked_but_the_resources_are_offered(mirror, capsys):
    mouse_counts().to_csv("counts.csv")
    assert main(["infer", "counts.csv", "--method", "correlation", "-o", "edges.tsv"]) == 0
    assert "These look like mouse genes. --resources mouse adds" in capsys.readouterr().err
    assert main(["infer", "counts.csv", "--resources", "human", "-o", "edges.tsv"]) == 2
    assert "look like mouse genes" in capsys.readouterr().err
    assert not mirror.asked


def test_an_organism_fills_the_inputs_that_are_not_given_and_the_record_says_whence(mirror):
    result = regloom.infer(mouse_counts(), "correlation", resources="mouse", regulators=["OldSox2"], threads=1)
    assert sorted(mirror.asked) == [
        "Mus_musculus.gene_info.gz",
        RESOURCES["human-orthologs"].file,
        "collectri_mouse.tsv",
    ]
    warning = next(notice for notice in result.record.notices if notice.code == "resource_left_out")
    assert warning.level == "warning"
    assert "mouse-collectri takes the place of human-collectri. Could not get human-orthologs" in warning.message
    assert set(zip(result.edges.regulator, result.edges.regulator_symbol, strict=True)) == {(ENSEMBL["Sox2"], "Sox2")}
    prior = next(file for file in result.record.inputs if file.role == "prior")
    assert prior.sha256 == hashlib.sha256(mirror.files["collectri_mouse.tsv"]).hexdigest()
    assert (prior.resource.name, prior.resource.orthologs_of) == ("mouse-collectri", "human")
    assert abs((datetime.now(UTC).date() - datetime.fromisoformat(prior.resource.date).date()).days) <= 1
    assert (
        "CollecTRI for mouse, through orthologs of human genes (Müller-Dott et al. 2023; downloaded" in result.methods
    )
    assert prior.resource.citation in result.methods
    assert "--id-map mouse-genes --prior mouse-collectri" in command_line(result.record)


def test_a_count_table_is_enough_for_activity_and_a_resource_can_be_named(mirror):
    mouse_counts().to_csv("counts.csv")
    command = ["activity", "counts.csv", "--resources", "mouse", "--prior", "mouse-trrust", "-o", "activity.tsv"]
    assert main(command) == 0
    assert "trrust_rawdata.mouse.tsv" in mirror.asked
    assert "collectri_mouse.tsv" not in mirror.asked
    best = pd.read_csv("activity.tsv", sep="\t").iloc[0]
    assert (best.regulator, best.selected, best.leading_targets[:4]) == ("Sox2", True, "Tmem")


def resources_of(record):
    return {file.resource.name for file in record.inputs if file.resource}


def test_mouse_uses_the_human_resources_through_orthologs(mirror):
    mirror.files |= human_files()
    result = regloom.activity(mouse_counts(), resources="mouse")
    borrowed = {
        f"human-{source}" for source in ("collectri", "remap", "chip", "archs4", "gtex", "progeny", "orthologs")
    }
    assert resources_of(result.record) == {*borrowed, "mouse-genes", "mouse-hallmark"}
    assert "collectri_mouse.tsv" not in mirror.asked
    assert (result.table.regulator[0], result.table.selected[0]) == ("Sox2", True)
    assert "CollecTRI was translated from Homo sapiens to Mus musculus: 16 of its 16 genes" in result.methods
    codes = [notice.code for notice in result.record.notices]
    assert ("noncommercial_resources" in codes, "resource_left_out" in codes) == (True, False)


def test_one_setting_leaves_out_what_forbids_commercial_use(mirror, monkeypatch, capsys):
    mirror.files |= human_files()
    assert main(["resources", "get", "mouse"]) == 0
    monkeypatch.setenv("REGLOOM_RESOURCES_COMMERCIAL", "true")
    record = regloom.activity(mouse_counts(), resources="mouse").record
    assert not any(RESOURCES[name].noncommercial for name in resources_of(record))
    (notice,) = (notice for notice in record.notices if notice.code == "resource_left_out")
    assert (notice.level, "without human-remap, human-chip" in notice.message) == ("info", True)
    assert main(["resources", "get", "human-remap"]) == 2
    assert "forbids commercial use" in capsys.readouterr().err


def test_chosen_gene_sets_come_after_the_organisms_own_and_none_twice(mirror):
    mirror.files |= human_files()
    record = regloom.activity(mouse_counts(), resources="mouse", gene_sets=["mouse-go", "mouse-hallmark"]).record
    names = [file.resource.name for file in record.inputs if file.role == "gene_sets"]
    assert names == ["human-progeny", "mouse-go", "mouse-hallmark"]
