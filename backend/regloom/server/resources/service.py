"""Each resource is at most one dataset, in the lab library, whose id is the resource's name."""

from collections.abc import Container

from fastapi import HTTPException
from sqlalchemy.orm import Session

from regloom.core.roles import GoalName
from regloom.resources import catalogue, organisms
from regloom.resources.catalogue import Resource
from regloom.resources.downloads import Downloads
from regloom.server.jobs.queue import enqueue
from regloom.server.models import FIRST_USER, LIBRARY, Dataset, Job, ParsedUpload, User


def resource_inputs(
    session: Session, user: User, organism: str, goal: GoalName, matrix: ParsedUpload, given: Container[str]
) -> dict[str, str]:
    """By role, the ids of the organism's datasets for the inputs of a run that are not given."""
    wanted = {role: resource for role, resource in catalogue.by_role(organism, goal).items() if role not in given}
    organisms.check((matrix.summary or {}).get("organism"), organism)
    return {role: in_library(session, user, resource).id for role, resource in wanted.items()}


def is_held(session: Session, resource: Resource) -> bool:
    """Whether it has been fetched, or is on its way."""
    dataset = session.get(Dataset, resource.name)
    return dataset is not None and dataset.reading.job.state not in ("failed", "cancelled")


def in_library(session: Session, user: User, resource: Resource) -> Dataset:
    """Its dataset. If there is none yet, or its download failed, the job that reads it fetches it first."""
    dataset = session.get(Dataset, resource.name)
    if dataset and is_held(session, resource):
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
