"""Every route of the OpenAPI document, tried by everyone who should be turned away. A new route joins by itself."""

import pytest

from support.world import SECRET

OPEN = {"get_health", "get_readiness", "log_in"}
# They change nothing of the owner's: they ask a question, or make something in the caller's own project.
ASKING = {
    *("match_genes", "get_subgraph", "rank_by_closeness", "get_heatmap", "export_view", "report_view"),
    *("predict_what_if", "start_analysis", "check_run", "submit_run", "clone_run", "combine_networks"),
}
# No token will do for these, so they are tested with the accounts.
BY_PASSWORD = {"change_password", "create_token", "get_invitation", "accept_invitation", "log_in"}
OWNER_ONLY = {"change_project", "delete_project", "add_member", "set_member", "remove_member", "revoke_token"}


def only_reads(call):
    return (call.method == "GET" and call.name != "list_links") or call.name in ASKING


def accepted(calls, client, refusals, **query):
    """The calls that were not refused, with their statuses."""
    statuses = {call.name: call.send(client, **query).status_code for call in calls}
    assert statuses
    return {name: status for name, status in statuses.items() if status not in refusals}


def test_without_a_valid_credential_only_health_and_login_answer(world):
    revoked, disabled = world.lab.user("ann"), world.lab.user("gone")
    revoked.call("DELETE", f"/tokens/{revoked.call('GET', '/tokens')['items'][0]['id']}")
    world.admin.call("PATCH", f"/admin/users/{disabled.call('GET', '/auth/me')['id']}", json={"disabled": True})
    closed, before = [call for call in world.calls if call.name not in OPEN], world.contents()
    for client in (world.lab.client(), revoked):
        assert accepted(closed, client, {401}) == {}
    for client in (disabled, world.lab.client(world.link)):
        assert client.http.get("/runs").status_code == 401
    assert world.contents() == before


@pytest.mark.parametrize("who", ["oz", "admin"])
def test_another_user_finds_nothing_even_if_an_administrator(world, who):
    client, before = getattr(world, who), world.contents()
    calls = [call for call in world.calls if who == "admin" or not call.is_administration]
    assert accepted(filter(world.names_private, calls), client, {404}) == {}
    for call in world.calls:
        if call.method == "GET" and not world.names_private(call):
            for query in ({}, {"project": world.ids["project_id"], "search": SECRET}):
                answer = call.send(client, **query).text
                assert (SECRET in answer, world.names_private(answer)) == (False, False), call.name
    assert world.contents() == before


def test_administration_is_for_administrators(world):
    before = world.contents()
    assert accepted((call for call in world.calls if call.is_administration), world.ann, {403}) == {}
    assert world.contents() == before


def test_a_viewer_reads_everything_and_changes_nothing(world):
    calls, before = list(filter(world.names_private, world.calls)), world.contents()
    assert accepted((call for call in calls if not only_reads(call)), world.val, {403, 404}) == {}
    assert world.contents() == before
    assert accepted((call for call in calls if only_reads(call)), world.val, {200, 202}) == {}
    after = world.contents()
    assert all(before[table] <= after[table] for table in before)
    assert {run["user"] for run in world.ann.items("/runs")} == {"ann"}


def test_an_editor_cannot_share_or_delete_the_project(world):
    calls = [call for call in world.calls if call.name in OWNER_ONLY - {"remove_member"}]
    assert accepted(calls, world.ed, {403, 404}) == {}
    val = world.val.call("GET", "/auth/me")["id"]
    assert world.ed.http.delete(f"/projects/{world.ids['project_id']}/members/{val}").status_code == 403


def test_a_link_reads_its_own_network_and_nothing_else(world):
    closed, stranger = [call for call in world.calls if call.name not in OPEN], world.lab.client()
    before = world.contents()
    opened = accepted(closed, stranger, {401, 404}, share=world.link)
    own = tuple(f"/{kind}s/{world.ids[f'{kind}_id']}" for kind in ("network", "view"))
    expected = {call.name for call in closed if call.path.startswith(own) and only_reads(call)}
    # Drawing the numbers that a request brings reads nothing, so any link may.
    assert opened.pop("draw_figure") == 200
    expected |= {"get_analysis", "export_analysis"}
    assert opened.keys() == expected - {"match_gene_table", "evaluate_network", "compare_networks", "export_comparison"}
    assert set(opened.values()) <= {200, 202}
    assert accepted(closed, stranger, {401, 404}, share=world.other_link) == {"draw_figure": 200}
    assert world.contents() == before


def test_a_link_ends_when_it_is_revoked_or_its_maker_is_demoted(world):
    network, members = f"/networks/{world.ids['network_id']}", f"/projects/{world.ids['project_id']}/members"
    links = [world.ed.call("POST", f"{network}/links", json={}) for _ in range(2)]

    def statuses():
        return [world.lab.client().http.get(network, params={"share": link["secret"]}).status_code for link in links]

    assert statuses() == [200, 200]
    world.ann.call("DELETE", f"{network}/links/{links[0]['id']}")
    assert statuses() == [401, 200]
    world.ann.call("PUT", members, json={"user": "ed", "role": "viewer"})
    assert statuses() == [401, 401]
    world.ann.call("PUT", members, json={"user": "ed", "role": "editor"})
    assert statuses() == [401, 401]


def test_no_input_of_a_run_may_be_someone_elses(world):
    oz = world.lab.user("oz2")
    own, project = world.lab.network(oz), world.ids["project_id"]
    request = {"expression": own["inputs"]["expression"]["dataset"], "method": "correlation"}
    roles = ("expression", "regulators", "samples", "ppi", "id_map", "groups")
    for change in [*({role: world.ids["dataset_id"]} for role in roles), {"project": project}]:
        for path in ("/runs", "/runs/check", f"/runs/{own['id']}/clone"):
            assert oz.http.post(path, json=request | change).status_code == 404, (path, change)
    for path in (f"/runs/{own['id']}", f"/networks/{own['network']}", f"/datasets/{request['expression']}"):
        assert oz.http.patch(path, json={"project": project}).status_code == 404


def test_seeing_a_run_gives_no_right_to_its_private_inputs(world):
    run = world.lab.network(world.ed, project=world.ids["project_id"])
    assert world.val.call("GET", f"/runs/{run['id']}")["state"] == "succeeded"
    assert world.val.http.post(f"/runs/{run['id']}/clone", json={}).status_code == 403
    assert world.val.http.get(f"/datasets/{run['inputs']['expression']['dataset']}/file").status_code == 404


def test_uploading_the_same_file_tells_and_changes_nothing(world):
    oz, content = world.lab.user("oz3"), world.files["expression"].read_bytes()
    posted = oz.call("POST", "/datasets", files={"file": ("mine.tsv", content)})
    assert (posted["state"], posted["kind"], posted["name"]) == ("reading", None, "mine.tsv")
    assert oz.call("GET", "/auth/me")["bytes_used"] == len(content)
    world.lab.drain()
    assert not world.names_private(oz.call("GET", f"/datasets/{posted['id']}"))
    oz.call("DELETE", f"/datasets/{posted['id']}")
    assert world.ann.http.get(f"/datasets/{world.ids['dataset_id']}/file").content == content


def test_everyone_reads_the_library_and_administrators_fill_it(world):
    genes = world.lab.upload(world.admin, b"TF01\nTF02\n", "regulators", project="library")["id"]
    oz = world.lab.user("oz4")
    assert world.lab.network(oz, regulators=genes)["project"] == oz.call("GET", "/auth/me")["home"]
    assert oz.http.delete(f"/datasets/{genes}").status_code == 403
    assert oz.http.post("/datasets/pasted", json={"text": "a", "project": "library"}).status_code == 403


def test_lastly_each_refused_request_succeeds_for_the_right_person(world):
    """Otherwise a refusal could be owed to a fault in the request."""
    held_first = ["revoke_link", "delete_view", "remove_member", "delete_dataset", "delete_run", "delete_project"]
    calls = [
        call for call in world.calls if call.name not in OPEN | BY_PASSWORD | {"delete_network", "hand_over_project"}
    ]
    for call in sorted(calls, key=lambda call: held_first.index(call.name) if call.name in held_first else -1):
        response = call.send(world.admin if call.is_administration else world.ann)
        assert response.is_success, (call.name, response.text)
