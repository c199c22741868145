"""Taking a file in, and queueing its reading."""

import hashlib
import io
import re
import shutil
from typing import BinaryIO

from sqlalchemy import select
from sqlalchemy.orm import Session

from regloom.core.errors import InputError
from regloom.io.options import ReadOptions
from regloom.io.tables import Kind
from regloom.server import access
from regloom.server.datasets.schemas import DatasetView, NewDataset, Rereading
from regloom.server.installation import Installation
from regloom.server.jobs.queue import enqueue
from regloom.server.models import Dataset, Job, ParsedUpload, User
from regloom.server.quotas import check_quota


def add_dataset(
    here: Installation, user: User, content: BinaryIO, filename: str, about: NewDataset, options: ReadOptions
) -> DatasetView:
    """Store a file, and queue the job that reads it."""
    filename = _plain_filename(filename)
    with here.sessions() as session:
        project_id = access.destination(session, user, about.project)
        check_quota(session, here, user.id, adding=content.seek(0, io.SEEK_END))
    with here.store.scratch() as folder:
        content.seek(0)
        with (folder / "upload").open("wb") as copy:
            shutil.copyfileobj(content, copy, 2**20)
        staged = here.store.stage(folder / "upload")
        with here.sessions.begin() as session:
            source = here.store.keep(session, staged)
            reading = ParsedUpload(user_id=user.id, filename=filename, size=staged.size, source_file=source)
            _start_reading(session, user, reading, about.kind, options)
            dataset = Dataset(project_id=project_id, user_id=user.id, name=about.name or filename, reading=reading)
            session.add(dataset)
            session.flush()
            return DatasetView.of(dataset)


def add_once(
    here: Installation, user: User, content: bytes, filename: str, about: NewDataset
) -> tuple[DatasetView, bool]:
    """Add a file that the server made, unless the project still has it under that name and read in the same way.

    Gives the dataset, and whether it is new.
    """
    with here.sessions() as session:
        query = select(Dataset).filter_by(project_id=access.destination(session, user, about.project), name=about.name)
        same = query.join(ParsedUpload).filter_by(source_file=hashlib.sha256(content).hexdigest(), kind=about.kind)
        views = [DatasetView.of(dataset) for dataset in session.scalars(same)]
    intact = next((view for view in views if view.state != "failed" and view.options == ReadOptions()), None)
    return intact or add_dataset(here, user, io.BytesIO(content), filename, about, ReadOptions()), not intact


def reread(session: Session, here: Installation, user: User, dataset: Dataset, request: Rereading) -> None:
    """Read the same file in another way. Runs keep the earlier table."""
    old = dataset.reading
    if old.source_file is None:
        raise InputError(f"{old.filename} was not kept, since no option could make it readable. Upload it again.")
    check_quota(session, here, user.id)
    new = ParsedUpload(user_id=old.user_id, filename=old.filename, size=old.size, source_file=old.source_file)
    _start_reading(session, user, new, request.kind or old.kind, request.options)
    dataset.reading = new


def _start_reading(
    session: Session, user: User, reading: ParsedUpload, kind: Kind | None, options: ReadOptions
) -> None:
    reading.kind, reading.options = kind, options.model_dump(mode="json", exclude_defaults=True)
    session.add(reading)
    session.flush()
    enqueue(session, Job(kind="read", user_id=user.id, reading_id=reading.id))
    session.refresh(reading)


def _plain_filename(given: str) -> str:
    """The last part of a path, without control characters. The end is kept, since it says what the file is."""
    return re.sub(r"[\x00-\x1f]", "", re.split(r"[/\\]", given)[-1]).strip()[-200:] or "upload"
