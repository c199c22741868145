"""The job that reads an upload."""

from sqlalchemy import update
from sqlalchemy.orm import Session

from regloom.core.errors import InputError as UnusableFile
from regloom.formats import cache
from regloom.formats.inspection import summarise
from regloom.formats.options import ReadOptions
from regloom.formats.reading import read, recognise
from regloom.server.jobs.work import Commit, Work
from regloom.server.models import Reading


def read_dataset(work: Work) -> Commit:
    store, sessions = work.here.store, work.here.sessions
    with sessions() as session:
        reading = session.get_one(Reading, work.job.reading_id)
    if reading.source_file is None:
        raise UnusableFile(f"{reading.filename} is corrupt, and was not kept. Upload it again.")
    path, row = store.path(reading.source_file), update(Reading).filter_by(id=reading.id)
    try:
        kind = reading.kind or recognise(path, name=reading.filename)
        table = read(path, kind, ReadOptions.model_validate(reading.options), name=reading.filename)
    except UnusableFile:
        with sessions.begin() as session:
            session.execute(row.values(source_file=None))
        store.collect()
        raise
    summary = summarise(table).model_dump(mode="json", exclude_none=True)
    cache.save(table, work.scratch / "table")
    staged = store.stage(work.scratch / "table")

    def commit(session: Session) -> None:
        session.execute(row.values(kind=kind, summary=summary, table_file=store.keep(session, staged)))

    return commit
