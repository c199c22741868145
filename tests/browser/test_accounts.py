"""A lab server: signing in, projects, the library, links and administration."""

import pytest
from playwright.sync_api import expect

from regloom.client import ServerError
from support.browsing import HOSTILE, choose_files, click, expect_drawn, file, finished_run, matrix
from support.services import PASSWORD, deploy


@pytest.fixture(scope="module")
def lab(browser, tmp_path_factory):
    with deploy(tmp_path_factory.mktemp("lab"), auth="accounts") as deployment:
        yield deployment


@pytest.fixture(scope="module")
def admin(lab):
    return lab.administrator()


def sign_in(page, name, password=PASSWORD):
    page.get_by_label("User name").fill(name)
    page.get_by_label("Password").fill(password)
    page.keyboard.press("Enter")


@pytest.fixture
def visit(open_page, lab, admin):
    def visit(name, path):
        page = open_page(lab)
        page.goto(path)
        sign_in(page, name)
        expect(page.get_by_role("link", name=f"Account: {name}")).to_be_visible()
        return page

    return visit


def choose_password(page, password, again=None):
    page.get_by_label("New password").fill(password)
    page.get_by_label("The same again").fill(again or password)
    page.keyboard.press("Enter")


def test_an_invited_user_joins_changes_their_password_and_signs_out(visit, open_page, lab, admin, check_accessibility):
    office = visit("admin", "/admin")
    expect(office.get_by_role("table", name="Workers")).to_contain_text("at once")
    office.get_by_label("New user's name").fill("newcomer")
    click(office, "Invite")
    link = office.get_by_label("Invitation link").input_value()
    check_accessibility(office)
    office.close()

    page = open_page(lab)
    page.goto(link)
    choose_password(page, PASSWORD, "something else")
    expect(page.get_by_role("alert")).to_have_text("The two passwords differ.")
    choose_password(page, PASSWORD)
    expect(page.get_by_text("No runs yet")).to_be_visible()
    expect(page.get_by_role("link", name="Server")).to_have_count(0)

    page.get_by_role("link", name="Account: newcomer").click()
    page.get_by_label("Current password").fill(PASSWORD)
    choose_password(page, "a better password")
    expect(page.get_by_text("Your password is changed.")).to_be_visible()
    click(page, "Sign out")
    sign_in(page, "newcomer")
    expect(page.get_by_role("alert")).to_have_text("The name or the password is wrong.")
    check_accessibility(page)
    page.goto(link)
    expect(page.get_by_role("alert")).to_contain_text("already used")
    [user] = (each for each in admin.items("/admin/users") if each["name"] == "newcomer")
    page.goto(admin.call("POST", f"/admin/users/{user['id']}/reset")["path"])
    expect(page.get_by_role("heading", name="Choose a password")).to_be_visible()


def test_a_token_works_until_revoked_and_an_ended_session_asks_again(visit, lab, check_accessibility):
    page = visit("admin", "/account")
    page.get_by_label("What it is for").fill("pipeline")
    click(page, "Make a token")
    script = lab.client(page.get_by_label("New token").input_value())
    assert script.call("GET", "/auth/me")["name"] == "admin"
    check_accessibility(page)
    row = page.get_by_role("row", name="pipeline")
    click(row, "Revoke")
    click(row, "Revoke for good")
    expect(row).to_have_count(0)
    with pytest.raises(ServerError) as refused:
        script.call("GET", "/auth/me")
    assert refused.value.status == 401

    page.context.clear_cookies()
    page.get_by_role("link", name="Projects").click()
    sign_in(page, "admin")
    expect(page.get_by_role("heading", name="Projects")).to_be_visible()


def test_a_project_is_shared_with_a_viewer_and_a_network_by_link(visit, open_page, lab, admin, check_accessibility):
    lab.invite(admin, "reader")
    finished_run(admin, "to share")
    page = visit("admin", "/projects")
    click(page, "New project")
    page.get_by_label("Name", exact=True).fill(HOSTILE)
    click(page, "Make the project")
    page.get_by_label("User name").fill("reader")
    click(page, "Add")
    expect(page.get_by_label("Role of reader")).to_have_value("viewer")
    project = page.url
    page.get_by_role("link", name="Runs", exact=True).click()
    click(page, "Edit to share")
    page.get_by_role("combobox", name="Project").select_option(label=HOSTILE)
    expect(page.get_by_label("Take its files along")).not_to_be_checked()
    click(page, "Save")
    expect(page.get_by_role("row", name="to share")).to_contain_text(HOSTILE)

    reader = visit("reader", project)
    expect(reader.get_by_role("link", name="to share", exact=True)).to_be_visible()
    expect(reader.get_by_role("button", name="Delete")).to_have_count(0)
    check_accessibility(reader)
    record = reader.get_by_role("link", name="to share", exact=True).get_attribute("href") + "#at=record"
    reader.goto(record)
    expect(reader.get_by_text("so you cannot repeat the run")).to_be_visible()
    page.goto(record)
    click(page, "Copy the files into the project")
    expect(page.get_by_text("other members cannot repeat the run")).to_have_count(0)
    page.goto("/")
    reader.goto(project)
    click(reader, "Leave")
    click(reader.get_by_role("dialog"), "Leave")
    expect(reader.get_by_role("table", name="Projects")).not_to_contain_text(HOSTILE)

    click(page, "Links to to share")
    page.get_by_label("Whom it is for").fill("a client")
    click(page, "Make a link")
    guest = open_page(lab)
    guest.goto(page.get_by_label("New link").input_value())
    expect_drawn(guest)
    click(page, "Revoke")
    click(page, "Revoke for good")
    expect(page.get_by_text("This network has no links.")).to_be_visible()
    guest.reload()
    expect(guest.get_by_role("alert")).to_be_visible()


def test_the_library_is_for_all_to_use_and_a_quota_stops_an_upload(visit, lab, admin, check_accessibility):
    lab.invite(admin, "student")
    office = visit("admin", "/projects/library")
    choose_files(office, file("lab regulators.txt", "TF1\nTF2\nTF3\n"))
    expect(office.get_by_role("row", name="lab regulators.txt")).to_contain_text("3 genes")
    office.get_by_role("link", name="Server").click()
    click(office.get_by_role("row", name="student"), "Edit")
    office.get_by_label("Quota in GB").fill("0.000001")
    click(office, "Save")
    expect(office.get_by_role("row", name="student")).to_contain_text("of 1 kB")
    office.close()

    page = visit("student", "/files")
    choose_files(page, file("too large.tsv", matrix()))
    expect(page.get_by_role("alert")).to_contain_text("quota")
    page.get_by_role("link", name="lab regulators.txt").click()
    expect(page.get_by_label("Kind of file")).to_be_disabled()
    check_accessibility(page)
    click(page, "Use in a run")
    expect(page.get_by_role("listitem", name="lab regulators.txt")).to_contain_text("List of genes")


def test_members_links_and_a_handover_show_what_is_true(visit, lab, admin, check_accessibility):
    owner, editor = lab.invite(admin, "postdoc"), lab.invite(admin, "editor")
    project = owner.call("POST", "/projects", json={"name": "Liver"})["id"]
    owner.call("POST", f"/projects/{project}/members", json={"user": "editor", "role": "editor"})
    network = finished_run(owner, "fed", project=project)["network"]
    owner.share(network, "a reviewer")

    page = visit("postdoc", f"/projects/{project}")
    page.get_by_label("User name").fill("editor")
    click(page, "Add")
    expect(page.get_by_role("alert")).to_contain_text("already in this project")
    page.get_by_label("Role of postdoc").select_option("viewer")
    click(page, "Step down")
    expect(page.get_by_role("dialog")).to_contain_text("needs an owner")
    click(page, "Cancel")
    expect(page.get_by_label("Role of postdoc")).to_have_value("owner")
    expect(page.get_by_label("Role of editor")).to_have_value("editor")
    page.close()

    office = visit("admin", "/admin")
    click(office.get_by_role("row", name="postdoc"), "Edit")
    office.get_by_label("Name", exact=True).fill("alumna")
    office.get_by_label("Disabled").check()
    click(office, "Save")
    expect(office.get_by_role("row", name="Liver")).to_contain_text("alumna (owner, disabled)")
    expect(office.get_by_role("table", name="Users").get_by_role("row", name="alumna")).not_to_contain_text("Reset")
    check_accessibility(office)

    page = visit("editor", f"/projects/{project}")
    click(page, "Edit fed")
    expect(page.get_by_role("combobox", name="Project")).to_be_disabled()
    click(page, "Cancel")
    click(page, "Links to fed")
    row = page.get_by_role("row", name="a reviewer")
    expect(row).to_contain_text("alumnaEnded")
    row.get_by_role("button", name="Revoke").dblclick()
    expect(row.get_by_role("button", name="Revoke for good")).to_be_visible()

    click(office, "Hand over")
    office.get_by_label("New owner's name").fill("editor")
    click(office, "Make them an owner")
    expect(office.get_by_text("Projects without an owner")).to_have_count(0)
    assert editor.call("GET", f"/projects/{project}")["role"] == "owner"
    assert editor.call("GET", f"/networks/{network}/links")["total"] == 1, "the double click revoked nothing"
