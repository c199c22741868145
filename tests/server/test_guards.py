import mimetypes
import re
from unittest import mock

import pytest

from regloom.cli import main
from support.lab import open_lab


@pytest.fixture(scope="module")
def local(tmp_path_factory):
    with open_lab(tmp_path_factory.mktemp("guards"), auth="local", max_upload="1MB") as lab:
        yield lab.client().http


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({}, 200),
        ({"Host": "127.0.0.1:8000", "Origin": "http://127.0.0.1:8000"}, 200),
        ({"Host": "[::1]:8000"}, 200),
        ({"Host": "lab.example"}, 403),
        ({"Host": "localhost.lab.example"}, 403),
        ({"Origin": "http://lab.example"}, 403),
        ({"Origin": "http://localhost:3000"}, 403),
        ({"Forwarded": "for=192.0.2.1"}, 403),
        ({"X-Forwarded-For": "192.0.2.1"}, 403),
        ({"X-Forwarded-Proto": "https"}, 403),
    ],
)
def test_without_a_login_only_this_machines_own_pages_are_answered(local, headers, status):
    assert local.get("/runs", headers=headers).status_code == status


def test_another_address_needs_accounts(tmp_path, capsys, monkeypatch):
    monkeypatch.delenv("REGLOOM_AUTH", raising=False)
    monkeypatch.setattr("regloom.cli.serve.listen", pytest.fail)
    assert main(["serve", "--host", "0.0.0.0", "--data-dir", str(tmp_path)]) == 2
    assert "REGLOOM_AUTH=accounts" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("flags", "environment", "opens"),
    [
        ([], {"DISPLAY": ":0"}, True),
        (["--no-browser"], {"DISPLAY": ":0"}, False),
        ([], {"DISPLAY": ":0", "SSH_CONNECTION": "a remote login"}, False),
    ],
)
def test_serving_on_a_desktop_opens_the_browser(tmp_path, capsys, monkeypatch, flags, environment, opens):
    opened = []
    monkeypatch.setattr("os.environ", environment)
    monkeypatch.setattr("sys.stdout.isatty", lambda: True)
    monkeypatch.setattr("regloom.cli.serve.Thread", lambda args, **_: mock.Mock(start=lambda: opened.extend(args)))
    for name in ("serve", "start_logging"):
        monkeypatch.setattr(f"regloom.cli.serve.{name}", mock.Mock())
    assert main(["serve", "--port", "0", "--data-dir", str(tmp_path), *flags]) == 0
    assert opened == re.findall(r"http://[\d.:]+", capsys.readouterr().out) * opens


def test_a_bad_setting_is_named(tmp_path, capsys, monkeypatch):
    monkeypatch.setenv("REGLOOM_QUOTA", "plenty")
    assert main(["serve", "--data-dir", str(tmp_path)]) == 2
    assert "REGLOOM_QUOTA" in capsys.readouterr().err


def test_errors_are_problems(local):
    answers = [
        local.get("/nothing"),
        local.put("/runs"),
        local.post("/runs", json={}),
        local.post("/datasets", files={"file": bytes(2_000_000)}),
    ]
    assert [answer.json()["status"] for answer in answers] == [404, 405, 422, 413]
    assert {answer.headers["content-type"] for answer in answers} == {"application/problem+json"}


def test_commas_in_text_do_not_count_as_values(local):
    assert local.post("/datasets/pasted", json={"text": '"a",[' * 150_000}).status_code == 201
    assert local.post("/datasets/pasted", json={"text": [0] * 150_000}).status_code == 413


def test_scripts_are_served_as_scripts_whatever_the_system_says(tmp_path):
    mimetypes.add_type("text/plain", ".js")
    with open_lab(tmp_path, auth="local") as lab:
        served = lab.client().http.get("http://localhost/docs/swagger-ui-bundle.js")
    assert served.headers["content-type"].startswith("text/javascript")


def test_the_docs_page_needs_no_other_site(local):
    page = local.get("http://localhost/docs")
    assert ("//" in page.text, "default-src 'self'" in page.headers["content-security-policy"]) == (False, True)
    assert local.get("http://localhost/docs/swagger-ui-bundle.js").is_success
