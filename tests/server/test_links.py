"""A link shows its own view, and nothing of another link's or of the project's unless that was chosen."""

import sqlite3
from contextlib import closing

import pytest

from support.lab import forget, open_lab
from support.links import assert_shows_only
from support.stored_folder import STORED, unpack


def coloured_by(name, value):
    table = {"genes": ["TF01"], "columns": [{"name": name, "kind": "number", "numbers": [value]}]}
    return {"style": {"table": table}}


@pytest.fixture
def shared(lab):
    ann = lab.user("ann")
    url = f"/networks/{lab.network(ann)['network']}"
    saved = [
        ann.call("POST", f"{url}/views", json={"name": name, "state": coloured_by(name, 1.5)})["id"]
        for name in ("Private", "Chosen")
    ]
    return ann, url, saved


def test_a_link_shows_its_own_view_and_the_chosen_ones(lab, shared):
    ann, url, (private, chosen) = shared
    acme = ann.call("POST", f"{url}/links", json={"name": "Acme", "view": coloured_by("a", 2.5), "views": [chosen]})
    rival = ann.call("POST", f"{url}/links", json={"name": "Rival", "view": coloured_by("r", 3.5)})
    plain = ann.call("POST", f"{url}/links", json={})
    every = [private, chosen, acme["view"], rival["view"]]
    assert acme["path"].endswith(f"#saved={acme['view']}")
    assert_shows_only(lab, url, rival["secret"], {rival["view"]: "Shared view"}, every)
    assert_shows_only(lab, url, plain["secret"], {}, every)
    ann.call("DELETE", f"{url}/links/{rival['id']}")
    assert_shows_only(lab, url, acme["secret"], {acme["view"]: "Shared view", chosen: "Chosen"}, every)
    assert {view["id"] for view in ann.items(f"{url}/views")} == {private, chosen}
    assert ann.call("GET", f"{url}/views", params={"share": plain["secret"]})["items"] == [], "as its readers see it"
    for path in (url, f"{url}/views", f"/views/{acme['view']}", f"{url}/report"):
        assert "Acme" not in lab.client().http.get(path, params={"share": acme["secret"]}).raise_for_status().text


def test_what_is_saved_later_does_not_reach_a_link(lab, shared):
    ann, url, (_, chosen) = shared
    used = ann.call("GET", "/auth/me")["bytes_used"]
    link = {"share": ann.share(url.split("/")[-1], views=[chosen]).partition("share=")[2]}
    assert ann.call("GET", "/auth/me")["bytes_used"] > used
    ann.call("PUT", f"/views/{chosen}", json={"name": "Later", "state": coloured_by("Later", 9.5)})
    for path, query in ((f"/views/{chosen}", {}), (f"{url}/export", {"view": chosen})):
        text = lab.client().http.get(path, params=link | query).text
        assert ("Chosen" in text, "Later" in text) == (True, False)


def test_a_link_cannot_be_given_a_view_of_another_network(lab, shared):
    bob = lab.user("bob")
    url = f"/networks/{lab.network(bob)['network']}/links"
    assert bob.http.post(url, json={"views": shared[2]}).status_code == 404
    assert bob.call("GET", url)["total"] == 0


@pytest.mark.parametrize(
    "change",
    [
        "UPDATE links SET name = 'Acme' WHERE name = 'Borealis'",
        "UPDATE links SET name = 'Corvus', created_at = '2100-01-01 00:00:00' WHERE name = 'Borealis'",
        "UPDATE views SET user_id = 'first' WHERE name = 'Shared with Borealis'",
    ],
    ids=["a label used twice", "the label of a link that was revoked", "a colleague's view"],
)
def test_an_upgrade_gives_no_link_a_view_for_its_name_alone(tmp_path, change):
    facts = unpack(STORED / "0.2.0.tar.xz", tmp_path)
    views, secrets, url = *facts["sharing"].values(), facts["studies"]["network"]["url"]
    with closing(sqlite3.connect(tmp_path / "data" / "regloom.sqlite")) as database, database:
        database.execute(change)
    forget()
    with open_lab(tmp_path / "data") as lab:
        assert_shows_only(lab, url, secrets["Borealis"], {}, views.values())
