"""Files, named by checksum. A file's row is its lock: the file is placed or removed only while that row is held."""

import hashlib
import os
import shutil
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from sqlalchemy import ColumnElement, and_, delete, exists
from sqlalchemy.exc import IntegrityError, OperationalError
from sqlalchemy.orm import Session, sessionmaker

from regloom.server.db import upsert
from regloom.server.models import Base, Dataset, File, ParsedUpload, RunInput

BACKUP = "backup-"
"""While a scratch folder has this prefix, no file is removed."""


@dataclass(frozen=True)
class Staged:
    path: Path
    sha256: str
    size: int


class Store:
    def __init__(self, data_dir: Path, sessions: sessionmaker[Session]) -> None:
        self.folder = data_dir / "files"
        self.scratch_folder = data_dir / "scratch"
        self._sessions = sessions
        for folder in (data_dir, self.folder, self.scratch_folder):
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)

    def path(self, sha256: str) -> Path:
        return self.folder / sha256

    @contextmanager
    def scratch(self, prefix: str = "work-") -> Iterator[Path]:
        """A folder on the store's own disk, from which files move in by renaming."""
        with tempfile.TemporaryDirectory(prefix=prefix, dir=self.scratch_folder, ignore_cleanup_errors=True) as folder:
            yield Path(folder)

    def stage(self, path: Path) -> Staged:
        """Do the slow part of adding a scratch file. Call it outside any transaction that has written."""
        with path.open("r+b") as file:
            staged = Staged(path, hashlib.file_digest(file, "sha256").hexdigest(), path.stat().st_size)
            os.fsync(file.fileno())
        # Should the caller's transaction fail after `keep`, this row lets `collect` find the file.
        with suppress(OperationalError), self._sessions.begin() as session:
            self._hold(session, staged)
        return staged

    def keep(self, session: Session, staged: Staged) -> str:
        """Move a staged file in. The same transaction must add a row that names the returned checksum."""
        self._hold(session, staged)
        if not self.path(staged.sha256).exists():
            staged.path.replace(self.path(staged.sha256))
            self.sync()
        return staged.sha256

    def sync(self) -> None:
        """Make the names of new files outlast a power cut, as the rows that name them will."""
        if os.name == "posix":
            folder = os.open(self.folder, os.O_RDONLY)
            try:
                os.fsync(folder)
            finally:
                os.close(folder)

    def collect(self) -> None:
        """Remove the readings and files that nothing names any more."""
        if any(self.scratch_folder.glob(f"{BACKUP}*")):
            return
        # An IntegrityError means that something came to need one of them meanwhile. The next sweep takes the rest.
        with suppress(IntegrityError), self._sessions.begin() as session:
            users = (Dataset.reading_id, RunInput.reading_id)
            session.execute(
                delete(ParsedUpload).where(*(~exists().where(column == ParsedUpload.id) for column in users))
            )
            for sha256 in session.scalars(delete(File).where(is_unnamed()).returning(File.sha256)).all():
                self.path(sha256).unlink(missing_ok=True)

    def clear_scratch(self, older_than: float) -> None:
        """Remove what killed processes left behind."""
        for folder in self.scratch_folder.iterdir():
            with suppress(FileNotFoundError):
                if folder.stat().st_mtime < time.time() - older_than:
                    shutil.rmtree(folder, ignore_errors=True)

    def free_bytes(self) -> int:
        return shutil.disk_usage(self.folder).free

    @staticmethod
    def _hold(session: Session, staged: Staged) -> None:
        row = upsert(session, File).values(sha256=staged.sha256, size=staged.size)
        session.execute(row.on_conflict_do_update(index_elements=["sha256"], set_={"size": staged.size}))


def is_unnamed() -> ColumnElement[bool]:
    keys = (key for table in Base.metadata.sorted_tables for key in table.foreign_keys)
    return and_(*(~exists().where(key.parent == File.sha256) for key in keys if key.column.table is File.__table__))
