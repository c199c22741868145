"""The job that reads a dataset's file, after fetching it if it is a resource, or making it if it is a scan's."""

import shutil
from dataclasses import replace
from pathlib import Path

from sqlalchemy import select, update
from sqlalchemy.orm import Session

from regloom.core import codec
from regloom.core.errors import InputError
from regloom.core.record import Notice
from regloom.io.containers.source import DamagedFile
from regloom.io.inspection import summarise
from regloom.io.options import ReadOptions
from regloom.io.reading import read, recognise
from regloom.io.tables import ChoiceNeeded
from regloom.resources import organisms
from regloom.resources.catalogue import RESOURCES, Resource
from regloom.resources.downloads import Downloads
from regloom.server.datasets.binding import is_binding, write_evidence
from regloom.server.jobs.work import Commit, Work
from regloom.server.models import Dataset, ParsedUpload

_FETCH_SHARE = 0.9
"""Of the job's progress. Reading the file takes the rest."""
_GUESSED_REST = 2**22
"""Bytes taken to be still to come when no length is stated, so that the bar moves but never fills."""


def read_dataset(work: Work) -> Commit:
    """A file that is refused stays, since another option or kind may read it. Only a damaged one goes."""
    store, sessions = work.here.store, work.here.sessions
    with sessions() as session:
        reading = session.get_one(ParsedUpload, work.job.reading_id)
        resource = RESOURCES.get(session.scalar(select(Dataset.id).filter_by(reading_id=reading.id)) or "")
    downloads = Downloads.configured(work.here.settings.data_dir)
    about_making: tuple[Notice, ...] = ()
    if is_binding(work):
        about_making = write_evidence(work, work.scratch / "evidence")
        reading.source_file = _keep(work, work.scratch / "evidence")
    elif resource and reading.source_file is None:
        reading.source_file = _fetch(work, downloads, resource)
    if reading.source_file is None:
        raise InputError(f"{reading.filename} is cut off or damaged, and was not kept. Upload it again.")
    path, row = store.path(reading.source_file), update(ParsedUpload).filter_by(id=reading.id)
    options, kind = ReadOptions.model_validate(reading.options), reading.kind
    try:
        kind = kind or recognise(path, reading.filename, options)
        table = read(path, kind, options, reading.filename)
    except InputError as error:
        with sessions.begin() as session:
            kept = None if isinstance(error, DamagedFile) else reading.source_file
            offered = {"choices": error.choices.model_dump()} if isinstance(error, ChoiceNeeded) else None
            session.execute(row.values(kind=kind, source_file=kept, summary=offered))
        store.collect()
        raise
    table = replace(table, notices=(*about_making, *table.notices))
    summary = summarise(table).model_dump(mode="json", exclude_none=True) | {"organism": organisms.recognise(table)}
    if resource and (source := downloads.provenance(downloads.path(resource))):
        summary["resource"] = source.model_dump(mode="json")
    codec.save(table, work.scratch / "table")
    staged = store.stage(work.scratch / "table")

    def commit(session: Session) -> None:
        session.execute(row.values(kind=kind, summary=summary, table_file=store.keep(session, staged)))

    return commit


def _fetch(work: Work, downloads: Downloads, resource: Resource) -> str:
    """Make the resource the reading's file, and give its checksum."""
    told = work.job.payload
    downloads = replace(
        downloads, mirror=told["mirror"] or downloads.mirror, allowed=told["allowed"] and downloads.allowed
    )

    def progress(done: int, total: int | None) -> None:
        work.progress(_FETCH_SHARE * min(1, done / (total or done + _GUESSED_REST)))

    path = downloads.get(resource, progress)
    return _keep(work, shutil.copyfile(path, work.scratch / "download"))


def _keep(work: Work, path: Path) -> str:
    """Make a scratch file the reading's, and give its checksum."""
    staged = work.here.store.stage(path)
    with work.here.sessions.begin() as session:
        row = update(ParsedUpload).filter_by(id=work.job.reading_id)
        session.execute(row.values(source_file=work.here.store.keep(session, staged), size=staged.size))
    return staged.sha256
