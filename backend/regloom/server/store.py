"""Files, named by checksum. A file's row is its lock: the file is placed or removed only while that row is held."""

import hashlib
import os
import random
import secrets
import shutil
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from sqlalchemy import ColumnElement, and_, delete, exists, select
from sqlalchemy.exc import IntegrityError, OperationalError
from sqlalchemy.orm import Session, sessionmaker

from regloom.server.db import changes_rows, upsert
from regloom.server.models import Base, Dataset, File, FolderMark, ParsedUpload, RunInput

BACKUP = "backup-"
"""While a scratch folder has this prefix, no file is removed."""
RESERVE_BYTES = 16 * 2**20
_RESERVE, _MARK = "reserve", "mark-"


@dataclass(frozen=True)
class Staged:
    path: Path
    sha256: str
    size: int


class Store:
    def __init__(self, data_dir: Path, sessions: sessionmaker[Session]) -> None:
        self.folder = data_dir / "files"
        self.scratch_folder = data_dir / "scratch"
        self._data_dir, self._sessions = data_dir, sessions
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
        unnamed: Sequence[str] = ()
        with suppress(IntegrityError), self._sessions.begin() as session:
            users = (Dataset.reading_id, RunInput.reading_id)
            unused = (~exists().where(column == ParsedUpload.id) for column in users)
            changes_rows(session, delete(ParsedUpload).where(*unused))
            unnamed = session.scalars(select(File.sha256).where(is_unnamed())).all()
        for sha256 in unnamed:
            # Windows refuses to remove a file that is open, so its row stays for a later sweep.
            with suppress(IntegrityError, PermissionError), self._sessions.begin() as session:
                if changes_rows(session, delete(File).where(File.sha256 == sha256, is_unnamed())):
                    self.path(sha256).unlink(missing_ok=True)

    def mark(self) -> None:
        """Record that this is the web server's folder. The mark is new at each start, so an old copy lacks it."""
        new = f"{_MARK}{secrets.token_hex(8)}"
        with suppress(OSError, OperationalError), self._sessions.begin() as session:
            # A worker may be looking for the last mark at this moment.
            last = session.scalar(select(FolderMark.name))
            for path in self._data_dir.glob(f"{_MARK}*"):
                if path.name != last:
                    path.unlink(missing_ok=True)
            (self._data_dir / new).touch()
            session.execute(delete(FolderMark))
            session.add(FolderMark(name=new))

    def is_marked(self, session: Session) -> bool:
        """Whether this is the folder that the web server has, or no server has started yet."""
        name = session.scalar(select(FolderMark.name))
        return name is None or (self._data_dir / name).exists()

    def keep_reserve(self, min_free: int) -> None:
        """Hold some space back, since even deleting needs room to write in the database's log."""
        reserve = self._data_dir / _RESERVE
        if not reserve.exists() and self.free_bytes() > min_free + 2 * RESERVE_BYTES:
            with suppress(OSError):
                reserve.write_bytes(random.randbytes(RESERVE_BYTES))  # Some file systems would compress zeros.

    def use_reserve(self) -> None:
        """Give that space up if the disk is full."""
        if self.free_bytes() < RESERVE_BYTES:
            (self._data_dir / _RESERVE).unlink(missing_ok=True)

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
