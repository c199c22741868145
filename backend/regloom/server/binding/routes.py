"""Starting a scan. Its result is a dataset, which is made by the job that reads it."""

from fastapi import APIRouter
from sqlalchemy.orm import Session

from regloom.cistrome.workflow import check_combination
from regloom.core.words import examples
from regloom.resources.catalogue import RESOURCES
from regloom.server import access
from regloom.server.accounts.callers import CurrentUser
from regloom.server.binding.schemas import BindingRequest
from regloom.server.datasets.binding import KINDS, PAYLOAD_KEY, BindingJob, Source
from regloom.server.datasets.schemas import DatasetView
from regloom.server.datasets.tables import usable_dataset
from regloom.server.dependencies import Db, Here
from regloom.server.jobs.queue import enqueue
from regloom.server.models import Dataset, Job, ParsedUpload, User
from regloom.server.quotas import check_quota
from regloom.server.resources.service import in_library

router = APIRouter(prefix="/binding", tags=["datasets"])


@router.post("", status_code=202)
def find_binding(request: BindingRequest, user: CurrentUser, session: Db, here: Here) -> DatasetView:
    """Make evidence of regulators' targets from motifs or peaks, as `regloom binding` does.

    Give `motifs` with `promoters`, or with `genome` and `annotation`; or give `peaks` with `annotation`. The answer is
    a dataset that is still being made: follow it at `/datasets/{id}`, or name it at once as a run's `evidence`.
    """
    sources = request.sources()
    check_combination((source.role for source in sources), request.settings)
    project_id = access.destination(session, user, request.project)
    check_quota(session, here, user.id)
    inputs = [_dataset(session, user, source) for source in sources]
    subject = examples(request.peaks or (each.name for each in inputs[: len(request.motifs)]), 3)
    reading = ParsedUpload(user_id=user.id, filename="binding.tsv", size=0, kind="evidence", options={})
    name = request.name or f"Targets from {'peaks of ' if request.peaks else ''}{subject}"
    dataset = Dataset(project_id=project_id, user_id=user.id, name=name, reading=reading)
    session.add(dataset)
    session.flush()
    readings = [source.model_copy(update={"id": each.reading_id}) for source, each in zip(sources, inputs, strict=True)]
    payload = {PAYLOAD_KEY: BindingJob(sources=readings, settings=request.settings).model_dump(mode="json")}
    job = Job(kind="read", user_id=user.id, reading_id=reading.id, payload=payload, quick=False)
    enqueue(session, job, after={each.reading.job.id for each in inputs})
    session.refresh(reading)
    return DatasetView.of(dataset)


def _dataset(session: Session, user: User, source: Source) -> Dataset:
    if source.id in RESOURCES:
        in_library(session, user, RESOURCES[source.id])
    return usable_dataset(session, user, source.id, KINDS[source.role])
