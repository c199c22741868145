"""The table that a dataset was read into."""

from sqlalchemy.orm import Session

from regloom.core.errors import InputError
from regloom.io import cache
from regloom.io.tables import Kind, Table
from regloom.server import access
from regloom.server.models import Dataset, ParsedUpload, User
from regloom.server.store import Store


def usable_dataset(session: Session, user: User | None, dataset_id: str, kind: Kind) -> Dataset:
    """A dataset that the user may read, and that is of this kind or may yet turn out to be."""
    dataset = access.find(session, user, Dataset, dataset_id)
    check_reading(dataset.reading, kind)
    return dataset


def check_reading(reading: ParsedUpload, kind: Kind) -> None:
    if reading.job.state in ("failed", "cancelled"):
        raise InputError(f"The {kind} file could not be read. {reading.job.error}")
    if reading.kind not in (kind, None):
        raise InputError(f"{reading.filename} was read as {reading.kind}, but is given as {kind}. Change its kind.")


def load_table(store: Store, reading: ParsedUpload) -> Table:
    if reading.table_file is None:
        raise InputError(f"{reading.filename} is still being read. Try again when it is ready.")
    return cache.load(store.path(reading.table_file))
