import io
from datetime import timedelta

import pytest
from sqlalchemy import event, select, update
from sqlalchemy.exc import OperationalError

from regloom.cli import main
from regloom.server.accounts.attempts import MAX_GUESSES
from regloom.server.db import now
from regloom.server.models import Credential, LoginAttempt, User
from support.lab import URL, open_lab
from support.services import PASSWORD

OWN_PAGE = {"Origin": URL}


@pytest.fixture(scope="module")
def lab(tmp_path_factory):
    with open_lab(tmp_path_factory.mktemp("accounts")) as lab:
        yield lab


def invitation(lab, name):
    return lab.user("admin", admin=True).call("POST", "/admin/users", json={"name": name})


def accept(lab, secret, password=PASSWORD):
    """The browser, and its answer."""
    browser = lab.client()
    headers = {"Authorization": f"Bearer {secret}"}
    return browser, browser.http.post("/auth/invitation", json={"password": password}, headers=headers)


def signed_in(lab, name):
    return accept(lab, invitation(lab, name)["secret"])[0]


def log_in(lab, name, password=PASSWORD, **headers):
    return lab.client().http.post("/auth/login", json={"name": name, "password": password}, headers=headers)


def status(client):
    return client.http.get("/auth/me").status_code


def test_an_invitation_sets_a_password_once_and_no_secret_is_stored(lab):
    secret = invitation(lab, "Ann")["secret"]
    assert log_in(lab, "ann", "").status_code == 401
    assert "at least 10" in accept(lab, secret, "short")[1].json()["detail"]
    assert accept(lab, secret)[0].call("GET", "/auth/me")["name"] == "ann"
    assert accept(lab, secret)[1].status_code == 401
    cookie = log_in(lab, " ANN ").cookies["regloom_session"]
    with lab.here.sessions() as session:
        assert session.scalar(select(User.password_hash).filter_by(name="ann")).startswith("$argon2id$")
        assert cookie not in str(session.execute(select(Credential.__table__)).all())


def test_the_cookie_is_hidden_from_scripts_and_secure_behind_tls(lab):
    signed_in(lab, "bea")
    plain = log_in(lab, "bea").headers["set-cookie"]
    assert ("HttpOnly" in plain, "SameSite=lax" in plain, "Secure" in plain) == (True, True, False)
    assert "Secure" in log_in(lab, "bea", origin="https://localhost").headers["set-cookie"]


def test_a_cookie_changes_things_only_from_the_sites_own_pages(lab):
    browser = signed_in(lab, "cat")
    forged = [{}, {"Origin": "http://other.example"}, {"Origin": "null"}, {"Sec-Fetch-Site": "same-site"}]
    for headers in forged:
        assert browser.http.post("/projects", json={"name": "x"}, headers=headers).status_code == 403
    for headers in (OWN_PAGE, {"Sec-Fetch-Site": "same-origin"}):
        assert browser.http.post("/projects", json={"name": "x"}, headers=headers).status_code == 201


def test_signing_out_ends_the_session_on_the_server(lab):
    browser, copy = signed_in(lab, "dan"), lab.client()
    copy.http.cookies = browser.http.cookies
    assert status(copy) == 200
    browser.call("POST", "/auth/logout", headers=OWN_PAGE)
    assert status(copy) == 401


def test_a_new_password_signs_out_other_browsers_and_a_reset_ends_tokens_too(lab):
    browser, other = signed_in(lab, "eve"), lab.client()
    account = other.call("POST", "/auth/login", json={"name": "eve", "password": PASSWORD})
    script = lab.client(browser.call("POST", "/tokens", json={"name": "script"}, headers=OWN_PAGE)["secret"])
    assert script.http.post("/tokens", json={"name": "another"}).status_code == 403
    change = {"current": "not the password", "password": "a second password"}
    assert browser.http.post("/auth/password", json=change, headers=OWN_PAGE).status_code == 403
    browser.call("POST", "/auth/password", json=change | {"current": PASSWORD}, headers=OWN_PAGE)
    assert [status(browser), status(other), status(script)] == [200, 401, 200]
    reset = lab.user("admin").call("POST", f"/admin/users/{account['id']}/reset")
    assert [status(browser), status(script), log_in(lab, "eve", change["password"]).status_code] == [401] * 3
    assert accept(lab, reset["secret"])[1].status_code == 200


def test_credentials_expire(lab):
    secret = invitation(lab, "fay")["secret"]
    script = lab.user("fay")
    with lab.here.sessions.begin() as session:
        fay = session.scalar(select(User.id).filter_by(name="fay"))
        session.execute(update(Credential).filter_by(user_id=fay).values(expires_at=now()))
    assert (status(script), accept(lab, secret)[1].status_code) == (401, 401)


def test_a_tokens_last_use_is_noted_if_the_database_can_be_written(lab):
    script = lab.user("flo")

    def refuse(*_):
        raise OperationalError("COMMIT", (), OSError("full"))

    event.listen(lab.here.sessions, "before_flush", refuse)
    try:
        assert script.call("GET", "/tokens")["items"][0]["last_used_at"] is None
    finally:
        event.remove(lab.here.sessions, "before_flush", refuse)
    assert script.call("GET", "/tokens")["items"][0]["last_used_at"]


def test_guessing_is_limited_for_a_while(lab):
    signed_in(lab, "gus")
    assert {log_in(lab, "gus", "a wrong guess").status_code for _ in range(MAX_GUESSES)} == {401}
    refused = log_in(lab, "gus")
    assert (refused.status_code, refused.headers["retry-after"]) == (429, "900")
    with lab.here.sessions.begin() as session:
        session.execute(update(LoginAttempt).values(created_at=now() - timedelta(minutes=16)))
    assert log_in(lab, "gus").status_code == 200


def test_an_administrator_cannot_lock_themselves_out(lab):
    admin = lab.user("admin", admin=True)
    path = f"/admin/users/{admin.call('GET', '/auth/me')['id']}"
    assert [admin.http.patch(path, json=each).status_code for each in ({"disabled": True}, {"is_admin": False})] == [
        409
    ] * 2


def test_work_done_without_a_login_goes_to_the_first_administrator(tmp_path, monkeypatch, capsys):
    with open_lab(tmp_path, auth="local") as alone:
        run = alone.network(alone.client())["id"]
    for arguments in (["add", "bob"], ["add", "ann", "--admin"], ["token", "bob"], ["token", "ann"]):
        monkeypatch.setattr("sys.stdin", io.StringIO(f"{PASSWORD}\n"))
        assert main(["users", *arguments, "--data-dir", str(tmp_path)]) == 0
    bob, ann = capsys.readouterr().out.splitlines()[-2:]
    with open_lab(tmp_path) as lab:
        assert [lab.client(token).http.get(f"/runs/{run}").status_code for token in (None, bob, ann)] == [401, 404, 200]
        assert log_in(lab, "ann").json()["is_admin"]


def test_a_project_keeps_an_owner_and_home_stays_private(lab):
    hal = lab.user("hal")
    me, project = hal.call("GET", "/auth/me"), hal.call("POST", "/projects", json={"name": "p"})["id"]
    ivy = {"user": lab.user("ivy").call("GET", "/auth/me")["name"], "role": "owner"}
    assert hal.http.put(f"/projects/{me['home']}/members", json=ivy).status_code == 409
    assert hal.http.delete(f"/projects/{project}/members/{me['id']}").status_code == 409
    hal.call("PUT", f"/projects/{project}/members", json=ivy)
    hal.call("DELETE", f"/projects/{project}/members/{me['id']}")
    assert hal.http.get(f"/projects/{project}").status_code == 404


def users(lab, *arguments):
    return main(["users", *arguments, "--data-dir", str(lab.here.settings.data_dir)])


def test_once_an_account_exists_login_stays_on(tmp_path):
    with open_lab(tmp_path, auth="local") as running:
        assert running.client().http.post("/admin/users", json={"name": "ann"}).status_code == 409
        assert status(running.client()) == 200
        assert users(running, "invite", "ann", "--admin") == 0
        assert status(running.client()) == 401
    with open_lab(tmp_path, auth="local") as restarted:
        assert (restarted.client().call("GET", "/health")["auth"], status(restarted.client())) == ("accounts", 401)


@pytest.mark.parametrize("way", ["reset", "password"])
def test_a_new_password_ends_the_lockout(lab, way, monkeypatch):
    name = f"locked-{way}"
    account = invitation(lab, name)["user"]
    with lab.here.sessions.begin() as session:
        session.add_all(LoginAttempt(name=name, address="testclient") for _ in range(MAX_GUESSES))
    assert log_in(lab, name).status_code == 429
    if way == "reset":
        accept(lab, lab.user("admin").call("POST", f"/admin/users/{account['id']}/reset")["secret"])
    else:
        monkeypatch.setattr("sys.stdin", io.StringIO(PASSWORD))
        users(lab, "password", name)
    assert log_in(lab, name).status_code == 200


def test_inviting_an_existing_name_resets_nothing(lab, capsys):
    script = lab.user("jo")
    assert (users(lab, "invite", "Jo"), status(script)) == (2, 200)
    assert "users reset jo" in capsys.readouterr().err
    assert (users(lab, "reset", "jo"), status(script)) == (0, 401)
    assert accept(lab, capsys.readouterr().out.split("#")[1].split()[0])[1].status_code == 200


def test_a_disabled_user_is_given_no_link_or_token_that_would_not_work(lab):
    admin, script = lab.user("admin", admin=True), lab.user("kim")
    path = f"/admin/users/{script.call('GET', '/auth/me')['id']}"
    assert users(lab, "disable", "kim") == 0
    assert "enable it first" in admin.http.post(f"{path}/reset").json()["detail"]
    assert [users(lab, action, "kim") for action in ("reset", "token", "enable")] == [2, 2, 0]
    assert [status(client) for client in (script, lab.user("kim"))] == [401, 200]


def test_a_renamed_user_keeps_their_password_and_session(lab):
    browser, admin = signed_in(lab, "lee"), lab.user("admin")
    path = f"/admin/users/{browser.call('GET', '/auth/me')['id']}"
    names = ("admin", "two words", "Lee", "Leigh")
    assert [admin.http.patch(path, json={"name": name}).status_code for name in names] == [422, 422, 200, 200]
    assert browser.call("GET", "/auth/me")["name"] == "leigh"
    assert users(lab, "rename", "leigh", "lea") == 0
    assert log_in(lab, "lea").status_code == 200
