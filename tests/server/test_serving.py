"""One real `regloom serve` with accounts: the documented scripts, hostile sizes, and what operators see."""

import os
import re
import socket
import subprocess
import sys
from pathlib import Path

import psutil
import pytest
from prometheus_client.parser import text_string_to_metric_families

from regloom.cli import main
from regloom.resources.example import write_example
from regloom.server.settings import Settings
from support.services import deploy, program, until

DOCS = Path(__file__).parents[2] / "docs"
JSON = {"Content-Type": "application/json"}


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    with deploy(tmp_path_factory.mktemp("serving"), auth="accounts", max_upload="20MB") as deployment:
        yield deployment


@pytest.fixture(scope="module")
def admin(site):
    return site.administrator()


@pytest.fixture(scope="module")
def ann(site, admin):
    return site.invite(admin, "ann")


def run_documented(language, interpreter, client, folder):
    write_example(folder)
    (script,) = re.findall(rf"```{language}\n(.*?)```", (DOCS / "api.md").read_text(), re.DOTALL)
    given = {"REGLOOM_URL": client.url, "REGLOOM_TOKEN": client.http.headers["authorization"].split()[1]}
    done = subprocess.run([*interpreter, script], cwd=folder, env=os.environ | given, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout


def test_the_curl_example_gives_the_command_lines_edges(ann, tmp_path, monkeypatch):
    program("curl")
    assert "memory" in run_documented("bash", ["bash", "-euo", "pipefail", "-c"], ann, tmp_path)
    monkeypatch.chdir(tmp_path)
    main(["infer", "expression.tsv", "--regulators", "regulators.txt", "--method", "ggm", "-qo", "own.tsv"])
    assert Path("edges.tsv").read_bytes() == Path("own.tsv").read_bytes()


def test_the_python_example_collects_and_shares_the_runs_that_are_possible(site, ann, tmp_path):
    refusal, *links = run_documented("python", [sys.executable, "-c"], ann, tmp_path).splitlines()
    assert (refusal.startswith("statespace was refused"), len(links)) == (True, 2)
    assert sorted(path.name for path in tmp_path.glob("*.graphml")) == ["correlation.graphml", "ggm.graphml"]
    page = links[0].split()[1].removeprefix(site.url)
    assert site.client().call("GET", page)["may_edit"] is False
    assert page.partition("share=")[2] not in site.server.log.read_text()


def test_every_setting_is_documented():
    documented = re.findall(r"^\| `REGLOOM_(\w+)`", (DOCS / "deployment.md").read_text(), re.MULTILINE)
    assert sorted(map(str.lower, documented)) == sorted(
        [*Settings.model_fields, "resources_commercial", "resources_downloads", "resources_url"]
    )


def stream(start, megabytes):
    yield start
    for _ in range(megabytes):
        yield b"a" * 2**20


PART = b'--x\r\nContent-Disposition: form-data; name="file"; filename="m.tsv"\r\n\r\n'
FORM = {"Content-Type": "multipart/form-data; boundary=x"}
HOSTILE = {
    "a long body": ("/runs", JSON, lambda: b" " * 5_000_000),
    "a long body of no stated length": ("/runs", JSON, lambda: stream(b'"', 6)),
    "a long upload of no stated length": ("/datasets", FORM, lambda: stream(PART, 22)),
    "deep lists": ("/runs", JSON, lambda: b"[" * 2_000_000 + b"]" * 2_000_000),
    "deep settings": ("/runs", JSON, lambda: b'{"expression":"a","settings":' + b'{"a":' * 600 + b"1" + b"}" * 601),
    "many wrong items": ("/runs", JSON, lambda: b'{"preparation":{"subset":{"a":[' + b"[]," * 1_300_000 + b"[]]}}}"),
    "many unknown fields": ("/runs", JSON, lambda: b"{%b}" % b",".join(b'"%x":0' % n for n in range(99_000))),
    "a long login": ("/auth/login", JSON, lambda: b"{%b}" % b",".join(b'"%x":0' % n for n in range(99_000))),
    "text that never ends": ("/runs", JSON, lambda: b'"\\' * 2_000_000),
    "a huge number": ("/runs", JSON, lambda: b'{"seed":' + b"9" * 3_000_000 + b"}"),
    "many parts": ("/datasets", FORM, lambda: (PART + b"a\r\n") * 100_000),
    "deep options": (
        "/datasets",
        FORM,
        lambda: (
            PART + b'a\r\n--x\r\nContent-Disposition: form-data; name="options"\r\n\r\n%b\r\n--x--' % (b"[" * 10**5)
        ),
    ),
}


@pytest.mark.skipif(sys.platform != "linux", reason="it limits another process's memory")
@pytest.mark.parametrize("name", HOSTILE)
def test_oversized_and_nested_requests_are_refused_cheaply_under_a_memory_cap(site, ann, name):
    path, headers, body = HOSTILE[name]
    ann.call("GET", "/runs")
    server = psutil.Process(site.server.process.pid)
    unlimited, before = server.rlimit(psutil.RLIMIT_DATA), server.cpu_times().user
    server.rlimit(psutil.RLIMIT_DATA, (server.memory_info().data + 150 * 2**20, unlimited[1]))
    try:
        response = ann.http.post(path, content=body(), headers=headers)
    finally:
        server.rlimit(psutil.RLIMIT_DATA, unlimited)
    assert response.status_code in (400, 413, 422), response.text[:300]
    assert len(response.content) < 2000
    assert server.cpu_times().user - before < 2


@pytest.mark.skipif(sys.platform != "linux", reason="it looks at another process's open files")
def test_a_cut_off_upload_leaves_nothing_behind(site, ann):
    def unfinished():
        names = []
        for link in Path(f"/proc/{site.server.process.pid}/fd").iterdir():
            names.append(os.path.realpath(link))
        return [name for name in names if name.startswith(str(site.data_dir / "scratch"))]

    before = ann.call("GET", "/datasets")["total"]
    headers = FORM | {"Host": "localhost", "Authorization": ann.http.headers["authorization"], "Content-Length": 10**7}
    head = "POST /api/v1/datasets HTTP/1.1\r\n" + "".join(f"{name}: {value}\r\n" for name, value in headers.items())
    with socket.create_connection(("127.0.0.1", ann.http.base_url.port)) as connection:
        connection.sendall(f"{head}\r\n".encode() + b"".join(stream(PART, 3)))
        until(unfinished)
    until(lambda: not unfinished(), 60)
    assert ann.call("GET", "/datasets")["total"] == before


def test_operators_see_readiness_metrics_and_a_warm_worker(site, admin):
    site.wait_until_warm(admin)
    assert site.client().call("GET", "/health/ready")["status"] == "ok"
    families = text_string_to_metric_families(admin.http.get("/metrics").text)
    values = {sample.name: sample.value for family in families for sample in family.samples}
    assert (values["regloom_workers"], values["regloom_request_seconds_count"] > 0) == (1, True)
    assert main(["worker", "--check", "--data-dir", str(site.data_dir)]) == 0
    assert site.events("GET '/api/v1/health/ready'", status=200)
    assert '"ERROR"' not in site.server.log.read_text()
