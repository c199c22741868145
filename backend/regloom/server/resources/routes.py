"""Listing the public files, and having the server fetch them."""

from collections.abc import Sequence

from fastapi import APIRouter
from sqlalchemy import select
from sqlalchemy.exc import IntegrityError

from regloom.core.record import Model
from regloom.resources import catalogue, organisms
from regloom.resources.catalogue import Resource
from regloom.resources.downloads import Downloads
from regloom.server.accounts.callers import CurrentUser
from regloom.server.datasets.schemas import DatasetView
from regloom.server.dependencies import Db, Here
from regloom.server.errors import not_found
from regloom.server.models import LIBRARY, Dataset, User
from regloom.server.resources.service import in_library, within_reach

router = APIRouter(prefix="/resources", tags=["resources"])


class ResourceView(Resource):
    downloaded: bool
    """It is in the lab library, as the dataset whose id is its name."""
    progress: float | None
    """From 0 to 1, while it is being fetched."""
    error: str | None
    """Why the last attempt failed."""


class Catalogue(Model):
    items: list[ResourceView]
    downloads_allowed: bool
    offers: dict[str, str]
    """What each organism's resources hold, in words."""
    bundles: dict[str, list[str]]
    """The resources that each organism brings here. Some may be another's, with the orthologs."""


@router.get("")
def list_resources(_: CurrentUser, session: Db) -> Catalogue:
    """Public priors, evidence, gene sets, and lists and maps of genes. Listing them fetches nothing."""
    held = select(Dataset).where(Dataset.id.in_(catalogue.RESOURCES), Dataset.project_id == LIBRARY)
    downloads = Downloads.configured()
    jobs = {dataset.id: dataset.reading.job for dataset in session.scalars(held)}

    def describe(resource: Resource) -> ResourceView:
        job = jobs.get(resource.name)
        return ResourceView(
            **resource.model_dump(),
            downloaded=job is not None and job.state == "succeeded",
            progress=job.progress if job and job.finished_at is None else None,
            error=job.error if job else None,
        )

    return Catalogue(
        items=list(map(describe, catalogue.RESOURCES.values())),
        downloads_allowed=downloads.allowed,
        bundles={
            organism: [each.name for each in catalogue.defaults(organism) if not downloads.forbids(each)]
            for organism in catalogue.ORGANISMS
        },
        offers={organism: organisms.offer(organism) for organism in catalogue.ORGANISMS},
    )


@router.post("/{name}", status_code=202)
def get_resources(name: str, user: CurrentUser, here: Here) -> list[DatasetView]:
    """Put a resource, or all the default ones of an organism, in the lab library, unless they are there already.

    They are fetched in the background. A run may name them at once, and waits for them.
    """
    if name not in catalogue.RESOURCES and name not in catalogue.ORGANISMS:
        raise not_found("resource or organism")
    wanted = catalogue.wanted(name)
    try:
        return _added(here, user, wanted)
    except IntegrityError:  # Somebody asked at the same moment. This time their datasets are found.
        return _added(here, user, wanted)


def _added(here: Here, user: User, wanted: Sequence[Resource]) -> list[DatasetView]:
    with here.sessions.begin() as session:
        wanted = within_reach(session, user, wanted) if wanted[1:] else wanted
        return [DatasetView.of(in_library(session, user, resource)) for resource in wanted]
