"""The table that a dataset was read into."""

from dataclasses import replace
from typing import Any

from sqlalchemy.orm import Session

from regloom.core import codec
from regloom.core.errors import InputError
from regloom.core.record import InputFile
from regloom.io.cell_rows import CellRows
from regloom.io.tables import TYPES, Expression, Table
from regloom.server import access
from regloom.server.models import Dataset, ParsedUpload, User
from regloom.server.store import Store


def usable_dataset(session: Session, user: User | None, dataset_id: str, *kinds: str) -> Dataset:
    """A dataset that the user may read, and that is of one of these kinds or may yet turn out to be."""
    dataset = access.find(session, user, Dataset, dataset_id)
    check_reading(dataset.reading, *kinds)
    return dataset


def check_reading(reading: ParsedUpload, *kinds: str) -> None:
    kind = kinds[0]
    if reading.job.state in ("failed", "cancelled"):
        raise InputError(f"The {kind} file could not be read. {reading.job.error}")
    if reading.kind not in (*kinds, None):
        raise InputError(f"{reading.filename} was read as {reading.kind}, but is given as {kind}. Change its kind.")


def load_table(store: Store, reading: ParsedUpload) -> Table:
    if reading.table_file is None or reading.kind is None:
        raise InputError(f"{reading.filename} is still being read. Try again when it is ready.")
    table = codec.load(TYPES[reading.kind], store.path(reading.table_file))
    if isinstance(table, Expression) and isinstance(table.values, CellRows) and reading.source_file:
        # The values stayed in the uploaded file, and the data folder may have moved since.
        return replace(table, values=replace(table.values, path=str(store.path(reading.source_file))))
    return table


def dataset_table(session: Session, store: Store, user: User | None, dataset_id: str, *kinds: str) -> Any:
    """The table of a `usable_dataset`, whose type is that of its kind."""
    return load_table(store, usable_dataset(session, user, dataset_id, *kinds).reading)


def described(role: str, reading: ParsedUpload) -> InputFile:
    """The file as a run's record names it."""
    resource = (reading.summary or {}).get("resource")
    return InputFile(
        role=role, name=reading.filename, sha256=reading.source_file or "", options=reading.options, resource=resource
    )
