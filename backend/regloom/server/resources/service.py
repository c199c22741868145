"""Each resource is at most one dataset, in the lab library, whose id is the resource's name."""

from fastapi import HTTPException
from sqlalchemy.orm import Session

from regloom.resources.catalogue import Resource
from regloom.resources.downloads import Downloads
from regloom.server.jobs.queue import enqueue
from regloom.server.models import FIRST_USER, LIBRARY, Dataset, Job, ParsedUpload, User


def in_library(session: Session, user: User, resource: Resource) -> Dataset:
    """Its dataset. If there is none yet, or its download failed, the job that reads it fetches it first."""
    dataset = session.get(Dataset, resource.name)
    if dataset and dataset.reading.job.state not in ("failed", "cancelled"):
        dataset.project_id = LIBRARY
        return dataset
    downloads = Downloads.configured()
    # An administrator may have put the file in the folder of downloads, where the job will look.
    if not downloads.allowed and not user.is_admin:
        raise HTTPException(
            403,
            f"Downloads are turned off on this server. Ask its administrator for {resource.name}, or download "
            f"{resource.url} yourself and add it as a file.",
        )
    # It is everyone's, so it does not count against the quota of whoever asked first.
    reading = ParsedUpload(user_id=FIRST_USER, filename=resource.file, size=0, kind=resource.kind, options={})
    if dataset is None:
        name = f"{resource.organism.capitalize()}: {resource.title}"
        dataset = Dataset(id=resource.name, user_id=FIRST_USER, name=name, tags=[resource.organism])
    dataset.reading, dataset.project_id = reading, LIBRARY
    session.add(dataset)
    session.flush()
    # The server's word counts, even for a worker that was started without these settings.
    payload = {"mirror": downloads.mirror, "allowed": downloads.allowed}
    enqueue(session, Job(kind="read", user_id=user.id, reading_id=reading.id, payload=payload))
    session.refresh(reading)
    return dataset
