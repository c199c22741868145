"""Backups: a tar archive of the downloaded resources, the database and the files.

The database is in SQLite's form, whichever one it came from or goes to.
"""

import hashlib
import os
import re
import shutil
import tarfile
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection, delete, func, insert, select
from sqlalchemy.orm import Session

from regloom.core.errors import InputError
from regloom.core.stages import begin_stage
from regloom.resources.catalogue import RESOURCES
from regloom.resources.downloads import Downloads
from regloom.server.installation import Installation
from regloom.server.jobs import job_table
from regloom.server.library import refill_downloads
from regloom.server.migrate import alembic_config, migrate
from regloom.server.models import (
    LOCAL_NAME,
    Base,
    Dataset,
    File,
    FolderMark,
    LoginAttempt,
    NetworkArray,
    Run,
    StoredNetwork,
    User,
    Worker,
)
from regloom.server.settings import Settings
from regloom.server.store import BACKUP, is_unnamed

_DATABASE = "regloom.sqlite"
_MEMBER = re.compile(r"regloom\.sqlite|files/(?P<file>[0-9a-f]{64})|resources/(?P<resource>[0-9a-f]{64})/\w[\w.+-]*")
"""The database, `files/CHECKSUM` or, for example, `resources/CHECKSUM/allTFs_mm.txt`."""
_NOT_COPIED = (Worker.__table__, LoginAttempt.__table__, FolderMark.__table__)
"""They describe the running installation, and not its work."""


def back_up(here: Installation, target: Path) -> None:
    """Safe while the server runs: the database is read as of one moment, and no file is removed meanwhile."""
    partial = target.with_name(f"{target.name}.partial")
    with here.store.scratch(BACKUP) as folder:
        with _snapshot(here) as source, _portable(folder) as copy, copy.engine.begin() as destination:
            _copy_tables(source, destination)
            destination.execute(delete(File).where(is_unnamed()))
            checksums = destination.scalars(select(File.sha256)).all()
        begin_stage("Copying the files")
        try:
            with open(partial, "wb", opener=lambda path, flags: os.open(path, flags, 0o600)) as file:
                with tarfile.open(fileobj=file, mode="w", dereference=True) as archive:
                    # They come first, so that an archive cut short among them is seen to lack its database.
                    _add_resources(archive, Downloads.configured(here.settings.data_dir))
                    archive.add(folder / _DATABASE, _DATABASE)
                    for checksum in checksums:
                        archive.add(here.store.path(checksum), f"files/{checksum}")
                        os.utime(folder)
                file.flush()
                os.fsync(file.fileno())
            partial.replace(target)
        finally:
            partial.unlink(missing_ok=True)


def restore(here: Installation, source: Path) -> None:
    """Fill an empty installation. Nothing changes unless the whole archive is sound."""
    migrate(here)
    with here.engine.connect() as connection:
        held = [select(func.count(model.id)) for model in (Dataset, Run, StoredNetwork)]
        if any(map(connection.scalar, [*held, select(func.count(User.id)).where(User.name != LOCAL_NAME)])):
            raise InputError(f"{here.engine.url} already holds work or users. Restore into an empty installation.")
    with here.store.scratch(BACKUP) as folder:
        _unpack(source, folder)
        begin_stage("Copying the database")
        with _portable(folder) as copy, copy.engine.connect() as origin, here.engine.begin() as destination:
            checksums = origin.scalars(select(File.sha256)).all()
            if not all(copy.store.path(checksum).is_file() for checksum in checksums):
                raise InputError(f"{source} is cut short: some of its files are missing.")
            _copy_tables(origin, destination)
            for checksum in checksums:
                copy.store.path(checksum).replace(here.store.path(checksum))
            here.store.sync()
            _restore_resources(here, destination, folder)
            with Session(destination) as session:
                job_table.release_all(session)


def _add_resources(archive: tarfile.TarFile, downloads: Downloads) -> None:
    for path in sorted({downloads.path(resource) for resource in RESOURCES.values()}):
        # One open file serves for both the checksum and the content, even if it is fetched again meanwhile.
        with suppress(FileNotFoundError), path.open("rb") as file:
            checksum = hashlib.file_digest(file, "sha256").hexdigest()
            file.seek(0)
            archive.addfile(archive.gettarinfo(arcname=f"resources/{checksum}/{path.name}", fileobj=file), file)


def _restore_resources(here: Installation, connection: Connection, unpacked: Path) -> None:
    downloads = Downloads.configured(here.settings.data_dir)
    for path in unpacked.glob("resources/*/*"):
        downloads.folder.mkdir(exist_ok=True)
        shutil.move(path, downloads.folder / path.name)
    # A backup by release 0.2.0 holds only the library's copies.
    with Session(connection) as session:
        refill_downloads(session, here.store, downloads)


@contextmanager
def _snapshot(here: Installation) -> Iterator[Connection]:
    with here.engine.connect() as connection:
        is_sqlite = connection.dialect.name == "sqlite"
        connection.exec_driver_sql("BEGIN" if is_sqlite else "SET TRANSACTION ISOLATION LEVEL REPEATABLE READ")
        revision = MigrationContext.configure(connection).get_current_revision()
        if revision is None:
            raise InputError(f"There is nothing to back up in {here.engine.url}. Check --data-dir.")
        if revision != ScriptDirectory.from_config(alembic_config(connection)).get_current_head():
            raise InputError("Another release of regloom wrote this database. Back it up with that release.")
        yield connection


@contextmanager
def _portable(folder: Path) -> Iterator[Installation]:
    """The installation that an archive holds, brought up to this release."""
    with closing(Installation(Settings(data_dir=folder, database_url=None))) as copy:
        migrate(copy)
        yield copy


def _copy_tables(source: Connection, destination: Connection) -> None:
    tables = [table for table in Base.metadata.sorted_tables if table not in _NOT_COPIED]
    for table in reversed(tables):
        destination.execute(delete(table))
    for table in tables:
        # A clone must follow the run that it names.
        query = select(table).order_by(Run.created_at) if table is Run.__table__ else select(table)
        batch = 1 if table is NetworkArray.__table__ else 200
        for rows in source.execute(query.execution_options(yield_per=batch)).mappings().partitions():
            destination.execute(insert(table), [dict(row) for row in rows])


def _unpack(source: Path, folder: Path) -> None:
    try:
        with tarfile.open(source, "r|*", bufsize=2**20) as archive:
            for member in archive:
                named = _MEMBER.fullmatch(member.name) if member.isfile() else None
                if named is None or (content := archive.extractfile(member)) is None:
                    raise InputError(f"{source} is not a regloom backup.")
                path = folder / member.name
                path.parent.mkdir(parents=True, exist_ok=True)
                with path.open("w+b") as file:
                    shutil.copyfileobj(content, file, 2**20)
                    file.seek(0)
                    checksum = hashlib.file_digest(file, "sha256").hexdigest()
                    os.fsync(file.fileno())
                if (named["file"] or named["resource"]) not in (checksum, None):
                    raise InputError(f"{source} is damaged: {member.name} does not match its checksum.")
                if named["resource"]:  # Its time is the date of download that a methods paragraph cites.
                    os.utime(path, (member.mtime, member.mtime))
                os.utime(folder)
    except (tarfile.TarError, EOFError) as error:
        raise InputError(f"{source} is not a regloom backup, or is cut short.") from error
    if not (folder / _DATABASE).is_file():
        raise InputError(f"{source} is not a regloom backup, or is cut short.")
