"""Migrations, backups, and the data folders of earlier releases."""

import io
import sqlite3
import tarfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pandas as pd
import pytest
from alembic import command
from alembic.migration import MigrationContext
from sqlalchemy import MetaData, column, insert, inspect, null, select

from regloom.cli import main
from regloom.core.errors import InputError
from regloom.io import writers
from regloom.server.installation import Installation
from regloom.server.migrate import alembic_config, migrate
from regloom.server.models import Base, ShareLink
from regloom.server.settings import Settings
from support.lab import forget, open_lab
from support.services import PASSWORD
from support.stored_folder import STORED, unpack

RELEASES = sorted(STORED.glob("*.tar.xz"))


def test_migrations_agree_with_the_models(either_lab):
    with either_lab.here.engine.begin() as connection:
        command.check(alembic_config(connection))
        assert set(inspect(connection).get_table_names()) == {"alembic_version", *Base.metadata.tables}


def test_a_server_and_its_workers_may_all_start_at_once(tmp_path, database_url):
    def start(_):
        with closing(Installation(Settings(data_dir=tmp_path, database_url=database_url))) as here:
            migrate(here)

    with ThreadPoolExecutor(3) as pool:
        assert len(list(pool.map(start, range(3)))) == 3


def test_a_later_releases_database_is_refused(lab):
    with lab.here.engine.begin() as connection:
        connection.exec_driver_sql("UPDATE alembic_version SET version_num = '9999'")
    with pytest.raises(InputError, match="later release"):
        migrate(lab.here)


def assert_holds(lab, facts):
    forget()
    ann, data = lab.client(facts["token"]), facts["datasets"]
    assert lab.client().call("POST", "/auth/login", json={"name": "ann", "password": PASSWORD})["is_admin"]
    assert {dataset["kind"]: dataset["id"] for dataset in lab.user("bob").items("/datasets")} == data
    for network, text in facts["exports"].items():
        then, now = (
            pd.read_csv(io.StringIO(table), sep="\t")
            for table in (text, ann.http.get(f"/networks/{network}/export").text)
        )
        pd.testing.assert_frame_equal(now[then.columns], then)
        for path in ("", "/methods", f"/evaluation?reference={data['reference']}"):
            assert ann.call("GET", f"/networks/{network}{path}")
    assert all(ann.call("GET", page) for page in facts["pages"])
    assert lab.client().call("GET", facts["link"])["may_edit"] is False
    lab.drain()
    assert ann.wait(facts["queued"])["state"] == "succeeded"
    assert ann.call("GET", "/runs", params={"tag": "paper"})["total"] == 1


def test_the_data_folder_of_every_release_opens(tmp_path):
    assert RELEASES
    for release in RELEASES:
        facts = unpack(release, tmp_path / release.name)
        with open_lab(tmp_path / release.name / "data") as lab:
            assert_holds(lab, facts)


@pytest.mark.parametrize("release", RELEASES, ids=lambda release: release.name)
def test_the_backup_of_every_release_is_restored(release, tmp_path, database_url, monkeypatch):
    facts = unpack(release, tmp_path)
    # As 0.1.0 wrote it: its own database, not yet migrated, and then the files.
    if not (tmp_path / "backup.tar").exists():
        with tarfile.open(tmp_path / "backup.tar", "w") as archive:
            for path in [tmp_path / "data" / "regloom.sqlite", *(tmp_path / "data" / "files").iterdir()]:
                archive.add(path, path.relative_to(tmp_path / "data").as_posix())
    monkeypatch.setenv("REGLOOM_DATABASE_URL", database_url or "")
    assert main(["restore", str(tmp_path / "backup.tar"), "--data-dir", str(tmp_path / "new")]) == 0
    with open_lab(tmp_path / "new", database_url=database_url) as lab:
        assert_holds(lab, facts)


@pytest.mark.parametrize("release", RELEASES, ids=lambda release: release.name)
def test_the_postgresql_database_of_every_release_opens(release, tmp_path, postgres):
    facts, url, tables = unpack(release, tmp_path), postgres.new_database(), MetaData()
    with (
        closing(Installation(Settings(data_dir=tmp_path / "data"))) as laptop,
        closing(Installation(Settings(data_dir=tmp_path / "data", database_url=url))) as server,
        laptop.engine.connect() as source,
        server.engine.begin() as target,
    ):
        command.upgrade(alembic_config(target), MigrationContext.configure(source).get_current_revision())
        tables.reflect(source, only=lambda name, _: name != "alembic_version")
        for table in tables.sorted_tables:
            for row in source.execute(select(table).order_by(column("rowid"))).mappings():
                target.execute(insert(table).values({name: null() if row[name] is None else row[name] for name in row}))
    with open_lab(tmp_path / "data", database_url=url) as lab:
        assert_holds(lab, facts)


@pytest.mark.parametrize("loss", ["UPDATE users SET disabled = 1", "UPDATE members SET role = 'viewer'"])
def test_an_upgrade_ends_the_links_whose_makers_had_lost_the_right(tmp_path, loss):
    unpack(RELEASES[0], tmp_path)
    with closing(sqlite3.connect(tmp_path / "data" / "regloom.sqlite")) as database, database:
        database.execute(loss)
    with open_lab(tmp_path / "data") as lab, lab.here.sessions() as session:
        assert session.scalars(select(ShareLink)).one().ended_at


def downloads(lab, facts):
    forget()
    # A workbook holds the time at which it was written.
    paths = [f"/networks/{n}/export?format={f}" for n in facts["exports"] for f in writers.FORMATS if f != "xlsx"]
    paths += [f"/datasets/{dataset}/file" for dataset in facts["datasets"].values()]
    http = lab.client(facts["token"]).http
    return {path: http.get(path).raise_for_status().content for path in [*paths, *facts["pages"]]}


def test_a_backup_moves_to_postgresql_and_back_with_the_same_bytes(tmp_path, postgres, monkeypatch):
    facts, url = unpack(RELEASES[-1], tmp_path), postgres.new_database()

    def regloom(action, archive, folder, database=""):
        monkeypatch.setenv("REGLOOM_DATABASE_URL", database)
        return main([action, str(tmp_path / archive), "--data-dir", str(tmp_path / folder)])

    with open_lab(tmp_path / "data") as lab:
        original = downloads(lab, facts)
        assert regloom("backup", "laptop.tar", "data") == 0
    assert regloom("restore", "laptop.tar", "lab", url) == 0
    assert regloom("backup", "lab.tar", "lab", url) == 0
    assert regloom("restore", "lab.tar", "again") == 0
    assert regloom("restore", "lab.tar", "again") == 2, "it would overwrite work"
    assert regloom("backup", "lab.tar", "again") == 2, "it would overwrite a backup"
    with open_lab(tmp_path / "again") as lab:
        assert downloads(lab, facts) == original
    with open_lab(tmp_path / "lab", database_url=url) as lab:
        assert downloads(lab, facts) == original
        assert_holds(lab, facts)


def test_an_unsound_archive_restores_nothing(lab, tmp_path, capsys):
    lab.upload(lab.user("ann"), b"first\nsecond\n", "regulators")
    archive, target = tmp_path / "backup.tar", ["--data-dir", str(tmp_path / "new")]
    assert main(["backup", str(archive), "--data-dir", str(lab.here.settings.data_dir)]) == 0
    whole = archive.read_bytes()
    with tarfile.open(archive) as opened:
        last = opened.getmembers()[-1]
    for content, words in [
        (whole[: last.offset], "cut short"),
        (whole[: last.offset_data + 3], "cut short"),
        (whole.replace(b"first\nsecond", b"first\nSECOND"), "damaged"),
        (b"not an archive", "not a regloom backup"),
    ]:
        archive.write_bytes(content)
        assert main(["restore", str(archive), *target]) == 2
        assert words in capsys.readouterr().err
        assert list((tmp_path / "new" / "files").iterdir()) == []
    archive.write_bytes(whole)
    assert main(["restore", str(archive), *target]) == 0
