"""Two accounts and a shared project: moving, links, handing over, and who is charged."""

import pytest
from sqlalchemy import update

from regloom.cli import main
from regloom.server.db import now
from regloom.server.models import ShareLink, User


class Shared:
    """Ann owns the project, and Ed edits it."""

    def __init__(self, lab):
        self.lab, self.admin, self.ann, self.ed = lab, lab.user("admin", admin=True), lab.user("ann"), lab.user("ed")
        self.project = self.ann.call("POST", "/projects", json={"name": "Liver"})["id"]
        self.members = f"/projects/{self.project}/members"
        self.ann.call("POST", self.members, json={"user": "ed", "role": "editor"})
        self.ids = {name: me(client)["id"] for name, client in (("ann", self.ann), ("ed", self.ed))}

    def run(self, client):
        run = client.submit(**self.lab.example(client, project=self.project))
        self.lab.drain()
        return client.wait(run)

    def disable(self, name, disabled=True):
        self.admin.call("PATCH", f"/admin/users/{self.ids[name]}", json={"disabled": disabled})

    def roles(self, client):
        return {each["user"]: each["role"] for each in client.call("GET", f"/projects/{self.project}")["members"]}


def me(client):
    return client.call("GET", "/auth/me")


@pytest.fixture
def team(lab):
    return Shared(lab)


def test_only_an_owner_takes_anything_out_of_a_project(team):
    run = team.run(team.ann)
    for path in (
        f"/runs/{run['id']}",
        f"/networks/{run['network']}",
        f"/datasets/{run['inputs']['expression']['dataset']}",
    ):
        refused = team.ed.http.patch(path, json={"project": me(team.ed)["home"]})
        assert (refused.status_code, "owner" in refused.json()["detail"]) == (403, True)
        assert team.ed.call("PATCH", path, json={"name": "new", "project": team.project})["name"] == "new"
        for project in (me(team.ann)["home"], team.project):
            assert team.ann.call("PATCH", path, json={"project": project})["project"] == project


@pytest.mark.parametrize("loss", ["removed", "disabled", "moved"])
def test_a_link_ends_for_good_when_its_maker_loses_the_right(team, loss):
    ann, network = team.ann, f"/networks/{team.run(team.ann)['network']}"
    secrets = [client.call("POST", f"{network}/links", json={})["secret"] for client in (ann, team.ed)]
    if loss == "removed":
        ann.call("DELETE", f"{team.members}/{team.ids['ed']}")
        ann.call("POST", team.members, json={"user": "ed", "role": "editor"})
    elif loss == "disabled":
        team.disable("ed")
        team.disable("ed", False)
    else:
        for project in (me(ann)["home"], team.project):
            ann.call("PATCH", network, json={"project": project})

    def states():
        return {link["maker"]: link["state"] for link in ann.items(f"{network}/links")}

    assert [team.lab.client().http.get(network, params={"share": each}).status_code for each in secrets] == [200, 401]
    assert states() == {"ann": "live", "ed": "ended"}
    with team.lab.here.sessions.begin() as session:
        session.execute(update(ShareLink).values(expires_at=now()))
    assert states() == {"ann": "expired", "ed": "ended"}


def test_adding_never_changes_a_members_role(team):
    team.ann.call("PUT", team.members, json={"user": "ed", "role": "owner"})
    for name in ("Ann", "ed"):
        refused = team.ann.http.post(team.members, json={"user": name, "role": "viewer"})
        assert (refused.status_code, "as owner" in refused.text) == (409, True)
    assert team.roles(team.ann) == {"ann": "owner", "ed": "owner"}


def test_a_disabled_owner_does_not_count_as_one(team):
    team.ann.call("PUT", team.members, json={"user": "ed", "role": "owner"})
    team.disable("ed")
    assert team.ann.http.delete(f"{team.members}/{team.ids['ann']}").status_code == 409
    assert team.ann.http.delete(f"{team.members}/{team.ids['ed']}").status_code == 204
    assert "disabled" in team.ann.http.post(team.members, json={"user": "ed", "role": "owner"}).text


def test_an_administrator_hands_over_only_a_project_whose_owners_are_disabled(team):
    def hand_over(project):
        return team.admin.http.post(f"/admin/projects/{project}/owner", json={"user": "ed"}).status_code

    home = me(team.ann)["home"]
    assert (list(team.admin.items("/admin/projects")), hand_over(team.project)) == ([], 404)
    team.disable("ann")
    assert [project["name"] for project in team.admin.items("/admin/projects")] == ["Liver"]
    assert [hand_over(home), hand_over(team.project), hand_over(team.project)] == [404, 204, 404]
    assert team.roles(team.ed)["ed"] == "owner"
    assert team.admin.http.get(f"/projects/{team.project}").status_code == 404


def test_the_command_line_hands_over_too(team):
    actions = [["hand-over", "ann", "ed"], ["disable", "ann"], ["hand-over", "ann", "ed"]]
    folder = str(team.lab.here.settings.data_dir)
    assert [main(["users", *action, "--data-dir", folder]) for action in actions] == [2, 0, 0]
    assert team.roles(team.ed)["ed"] == "owner"


def test_what_a_member_leaves_behind_is_charged_to_the_owner(either_lab):
    team = Shared(either_lab)
    run = team.run(team.ed)
    team.ed.call("POST", f"/networks/{run['network']}/views", json={"name": "Figure", "state": {}})
    team.ed.call("POST", f"/networks/{run['network']}/analyses", json={"kind": "centrality"})
    either_lab.drain()
    used = me(team.ed)["bytes_used"]
    assert (used > 0, me(team.ann)["bytes_used"]) == (True, 0)
    team.ed.call("DELETE", f"/datasets/{run['inputs']['expression']['dataset']}")
    assert me(team.ed)["bytes_used"] == used, "the run keeps the file"
    team.ed.call("DELETE", f"{team.members}/{team.ids['ed']}")
    assert (me(team.ed)["bytes_used"], me(team.ann)["bytes_used"]) == (0, used)


def test_a_run_of_ones_own_does_not_carry_off_a_projects_files(team):
    files = team.lab.example(team.ann, project=team.project)
    run = team.ed.submit(**files | {"project": me(team.ed)["home"]})
    team.lab.drain()
    refused = team.ed.http.patch(f"/runs/{team.ed.wait(run)['id']}", json={"with_files": True})
    assert (refused.status_code, "Only an owner" in refused.json()["detail"]) == (403, True)


def test_a_moved_run_says_which_files_it_left_and_can_take_them_along(team):
    ann, ed = team.ann, team.ed
    first, second = (team.lab.network(ann) for _ in range(2))
    url = f"/runs/{first['id']}"

    def files(client):
        return {(file["usable"], file["shared"], file["project"]) for file in client.call("GET", f"{url}/files")}

    ann.call("PATCH", url, json={"project": team.project})
    assert (files(ann), files(ed)) == ({(True, False, me(ann)["home"])}, {(False, False, None)})
    for refused in (ed.http.post(f"{url}/clone", json={}), ed.http.patch(url, json={"with_files": True})):
        assert (refused.status_code, "expression.tsv" in refused.text) == (403, True)
    used, held = me(ann)["bytes_used"], {dataset["id"] for dataset in ann.items("/datasets")}
    ann.call("DELETE", f"/datasets/{first['inputs']['regulators']['dataset']}")
    ann.call("PATCH", url, json={"with_files": True})
    ann.call("PATCH", f"/networks/{second['network']}", json={"project": team.project, "with_files": True})
    assert files(ed) == {(True, True, team.project)}
    assert sorted(dataset["kind"] for dataset in ed.items("/datasets")) == ["expression", "regulators"]
    assert (me(ann)["bytes_used"], first["inputs"]["expression"]["dataset"] in held) == (used, True)
    assert ed.call("POST", f"/runs/{second['id']}/clone", json={})["project"] == team.project


@pytest.mark.parametrize("disabled_by", ["this release", "an earlier one"])
def test_enabling_a_user_revives_no_token(team, disabled_by):
    if disabled_by == "this release":
        team.disable("ed")
    else:
        with team.lab.here.sessions.begin() as session:
            session.execute(update(User).filter_by(name="ed").values(disabled=True))
    team.disable("ed", False)
    team.disable("ann", False)
    assert [client.http.get("/runs").status_code for client in (team.ed, team.ann)] == [401, 200]
