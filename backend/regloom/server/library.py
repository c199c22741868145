"""What the lab library holds of the resources, beside the folder that they are downloaded to."""

import os
import shutil
from datetime import UTC, datetime

from sqlalchemy import ColumnElement, and_, select
from sqlalchemy.orm import Session

from regloom.io.output_files import replacing
from regloom.resources.catalogue import RESOURCES
from regloom.resources.downloads import Downloads
from regloom.server.models import Dataset, Job, ParsedUpload
from regloom.server.store import Store


def is_failed_fetch() -> ColumnElement[bool]:
    """The condition for a dataset that is no file: it only keeps, for the catalogue, why a download failed."""
    failed = select(Job.reading_id).where(Job.kind == "read", Job.state.in_(("failed", "cancelled")))
    empty = select(ParsedUpload.id).where(ParsedUpload.source_file.is_(None), ParsedUpload.id.in_(failed))
    return and_(Dataset.id.in_(RESOURCES), Dataset.reading_id.in_(empty))


def refill_downloads(session: Session, store: Store, downloads: Downloads) -> None:
    """Give the folder those of the library's resources that it lacks, dated as they were fetched."""
    for dataset in session.scalars(select(Dataset).where(Dataset.id.in_(RESOURCES))):
        path, reading = downloads.path(RESOURCES[dataset.id]), dataset.reading
        use = (reading.summary or {}).get("resource")
        if use and reading.source_file and not path.exists():
            downloads.folder.mkdir(exist_ok=True)
            with replacing(path) as draft:
                shutil.copyfile(store.path(reading.source_file), draft)
            fetched = datetime.fromisoformat(use["date"]).replace(tzinfo=UTC).timestamp()
            os.utime(path, (fetched, fetched))
