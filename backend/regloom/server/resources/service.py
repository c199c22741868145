"""Each resource is at most one dataset, in the lab library, whose id is the resource's name."""

from collections.abc import Collection, Mapping, Sequence
from datetime import timedelta

from fastapi import HTTPException
from sqlalchemy.orm import Session

from regloom.core.errors import InputError
from regloom.core.record import Notice
from regloom.core.roles import ROLES, GoalName
from regloom.resources import bundles, organisms
from regloom.resources.catalogue import NOT_FOR_COMMERCIAL_USE, Resource
from regloom.resources.downloads import Downloads
from regloom.server.db import now
from regloom.server.jobs.queue import enqueue
from regloom.server.models import FIRST_USER, LIBRARY, Dataset, Job, ParsedUpload, User

_RETRY_AFTER = timedelta(minutes=10)
"""So that a script's runs, or a form's checks, do not each wait for a download that has just failed."""


def resource_inputs(
    session: Session,
    user: User,
    organism: str,
    goals: Collection[GoalName],
    matrix: ParsedUpload,
    given: Mapping[str, Sequence[str]],
) -> tuple[dict[str, str | list[str]], list[Notice]]:
    """By role, the ids of the organism's datasets for the inputs of a run that are not given.

    What is already known to be out of reach is left out here, with notices. A download that fails later is left out
    when the run starts.
    """
    wanted = bundles.for_run(organism, goals, given)
    organisms.check((matrix.summary or {}).get("organism"), organism)
    obstacles = {each.name: _obstacle(session, user, each) for each in wanted}
    try:
        used, notices = bundles.usable(wanted, lambda each: obstacles[each.name])
    except InputError:  # The run cannot do without one of them, so it is asked for again.
        used, notices = [each for each in wanted if not (each.optional and obstacles[each.name])], []
    if not all(_is_ready(session, each) for each in used):  # A substitute may yet be needed.
        used += [each for each in wanted if each.substitute_for and each not in used and not obstacles[each.name]]
    ids: dict[str, list[str]] = {}
    for each in used:
        ids.setdefault(each.kind, []).append(in_library(session, user, each).id)
    chosen = {role: [*own, *given.get(role, ())] if ROLES[role].several else own[0] for role, own in ids.items()}
    return chosen, [notice for notice in notices if notice.code == "resource_left_out"]


def within_reach(session: Session, user: User, wanted: Sequence[Resource]) -> list[Resource]:
    """Of an organism's resources, those to put in the library. A user who may fetch none gets those that a run uses."""
    downloads = Downloads.configured()
    permitted = [each for each in wanted if not downloads.forbids(each)]
    if downloads.allowed or user.is_admin:
        return permitted
    try:
        return bundles.usable(permitted, lambda each: "" if is_held(session, each) else _turned_off(each))[0]
    except InputError as error:
        raise HTTPException(403, str(error)) from None


def _turned_off(resource: Resource) -> str:
    return (
        f"Downloads are turned off on this server. Ask its administrator for {resource.name}, or download "
        f"{resource.url} yourself and add it as a file."
    )


def _obstacle(session: Session, user: User, resource: Resource) -> str:
    """Why a run should not wait for the resource, or "" if it should."""
    downloads, dataset = Downloads.configured(), session.get(Dataset, resource.name)
    if downloads.forbids(resource):
        return NOT_FOR_COMMERCIAL_USE
    if is_held(session, resource):
        return ""
    if not downloads.allowed and not user.is_admin:
        return "Downloads are turned off on this server."
    job = dataset.reading.job if dataset else None
    return (job.error or "") if job and job.finished_at and now() - job.finished_at < _RETRY_AFTER else ""


def _is_ready(session: Session, resource: Resource) -> bool:
    dataset = session.get(Dataset, resource.name)
    return dataset is not None and dataset.reading.job.state == "succeeded"


def is_held(session: Session, resource: Resource) -> bool:
    """Whether it has been fetched, or is on its way."""
    dataset = session.get(Dataset, resource.name)
    return dataset is not None and dataset.reading.job.state not in ("failed", "cancelled")


def in_library(session: Session, user: User, resource: Resource) -> Dataset:
    """Its dataset. If there is none yet, or its download failed, the job that reads it fetches it first."""
    dataset, downloads = session.get(Dataset, resource.name), Downloads.configured()
    if downloads.forbids(resource):
        raise HTTPException(403, f"{resource.name} is not available on this server. {NOT_FOR_COMMERCIAL_USE}")
    if dataset and is_held(session, resource):
        dataset.project_id = LIBRARY
        return dataset
    # An administrator may have put the file in the folder of downloads, where the job will look.
    if not downloads.allowed and not user.is_admin:
        raise HTTPException(403, _turned_off(resource))
    reading = ParsedUpload(user_id=FIRST_USER, filename=resource.file, size=0, kind=resource.kind, options={})
    if dataset is None:
        name = f"{resource.organism.capitalize()}: {resource.title}"
        dataset = Dataset(id=resource.name, user_id=FIRST_USER, name=name, tags=[resource.organism])
    dataset.reading, dataset.project_id = reading, LIBRARY
    session.add(dataset)
    session.flush()
    # The server's word counts, even for a worker that was started without these settings.
    payload = {"mirror": downloads.mirror, "allowed": downloads.allowed}
    is_quick = not resource.made_from and resource.kind != "sequences"
    enqueue(session, Job(kind="read", user_id=user.id, reading_id=reading.id, payload=payload, quick=is_quick))
    session.refresh(reading)
    return dataset
