"""The job that reads an upload."""

from sqlalchemy import update
from sqlalchemy.orm import Session

from regloom.core import codec
from regloom.core.errors import InputError
from regloom.io.containers.source import DamagedFile
from regloom.io.inspection import summarise
from regloom.io.options import ReadOptions
from regloom.io.reading import read, recognise
from regloom.io.tables import ChoiceNeeded
from regloom.server.jobs.work import Commit, Work
from regloom.server.models import ParsedUpload


def read_dataset(work: Work) -> Commit:
    """A file that is refused stays, since another option or kind may read it. Only a damaged one goes."""
    store, sessions = work.here.store, work.here.sessions
    with sessions() as session:
        reading = session.get_one(ParsedUpload, work.job.reading_id)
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
            summary = {"choices": error.choices.model_dump()} if isinstance(error, ChoiceNeeded) else None
            session.execute(row.values(kind=kind, source_file=kept, summary=summary))
        store.collect()
        raise
    summary = summarise(table).model_dump(mode="json", exclude_none=True)
    codec.save(table, work.scratch / "table")
    staged = store.stage(work.scratch / "table")

    def commit(session: Session) -> None:
        session.execute(row.values(kind=kind, summary=summary, table_file=store.keep(session, staged)))

    return commit
