"""Uploading, correcting, finding and deleting datasets."""

import io
from email.utils import format_datetime

from fastapi import APIRouter, Request
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import FileResponse
from sqlalchemy.orm import Session
from starlette.datastructures import UploadFile

from regloom.core.errors import InputError
from regloom.core.validation import validated
from regloom.io.tables import Kind
from regloom.server import access
from regloom.server.accounts.callers import CurrentUser
from regloom.server.catalogue import Labelling, Searched, discard, relabel
from regloom.server.datasets import service
from regloom.server.datasets.schemas import UPLOAD_BODY, DatasetView, Pasted, Rereading, UploadFields
from regloom.server.dependencies import Db, Here
from regloom.server.errors import not_found
from regloom.server.jobs.waiting import Wait, transact, wait_for
from regloom.server.library import is_failed_fetch
from regloom.server.models import Dataset, ParsedUpload
from regloom.server.paging import Page, Paged
from regloom.server.quotas import check_quota

router = APIRouter(prefix="/datasets", tags=["datasets"])


@router.post("", status_code=201, openapi_extra={"requestBody": UPLOAD_BODY})
async def upload_dataset(request: Request, user: CurrentUser, here: Here) -> DatasetView:
    """Upload a file of any kind. It is read in the background."""
    # The form is parsed here, since FastAPI would take in the whole file before asking who sent it.
    size = int(request.headers.get("content-length", 0))
    await transact(here, lambda session: check_quota(session, here, user.id, adding=size))
    async with request.form(max_files=1, max_fields=10) as form:
        file = form.get("file")
        if not isinstance(file, UploadFile):
            raise InputError("Send the file as the field 'file' of a multipart form, as in curl -F file=@counts.tsv.")
        given = {name: value for name, value in form.items() if name != "file" and value}
        fields = validated(UploadFields, given, "the upload")
        filename = file.filename or ""
        return await run_in_threadpool(service.add_dataset, here, user, file.file, filename, fields, fields.options)


@router.post("/pasted", status_code=201)
def paste_dataset(pasted: Pasted, user: CurrentUser, here: Here) -> DatasetView:
    """Make a dataset of pasted text, such as a list of regulators."""
    return service.add_dataset(here, user, io.BytesIO(pasted.text.encode()), "pasted.txt", pasted, pasted.options)


@router.get("")
def list_datasets(search: Searched, window: Paged, session: Db, kind: Kind | None = None) -> Page[DatasetView]:
    """The datasets of your projects and of the lab library (`project=library`), newest first."""
    query = search.of(Dataset).where(~is_failed_fetch())
    if kind:
        query = query.where(Dataset.reading.has(ParsedUpload.kind == kind))
    return window.page(session, query, lambda datasets: [DatasetView.of(dataset) for dataset in datasets])


@router.get("/{dataset_id}")
async def get_dataset(dataset_id: str, user: CurrentUser, here: Here, wait: Wait = 0) -> DatasetView:
    def look(session: Session) -> DatasetView:
        return DatasetView.of(access.find(session, user, Dataset, dataset_id))

    return await wait_for(here, look, lambda dataset: dataset.state != "reading", wait)


@router.get("/{dataset_id}/file", response_class=FileResponse)
def download_dataset(dataset_id: str, user: CurrentUser, session: Db, here: Here) -> FileResponse:
    """The file as it was uploaded."""
    reading = access.find(session, user, Dataset, dataset_id).reading
    if reading.source_file is None:
        raise not_found("file")
    path = here.store.path(reading.source_file)
    # The stored file's own time would tell whether someone else had uploaded it first.
    headers = {"ETag": f'"{reading.id}"', "Last-Modified": format_datetime(reading.job.created_at, usegmt=True)}
    return FileResponse(path, headers=headers, media_type="application/octet-stream", filename=reading.filename)


@router.post("/{dataset_id}/reread", status_code=202)
def reread_dataset(dataset_id: str, request: Rereading, user: CurrentUser, session: Db, here: Here) -> DatasetView:
    """Read the same file with other options, or as another kind. Runs already submitted keep the earlier reading."""
    dataset = access.find(session, user, Dataset, dataset_id, "editor")
    service.reread(session, here, user, dataset, request)
    return DatasetView.of(dataset)


@router.patch("/{dataset_id}")
def change_dataset(dataset_id: str, change: Labelling, user: CurrentUser, session: Db) -> DatasetView:
    dataset = access.find(session, user, Dataset, dataset_id, "editor")
    relabel(session, user, dataset, change)
    return DatasetView.of(dataset)


@router.delete("/{dataset_id}", status_code=204)
def delete_dataset(dataset_id: str, user: CurrentUser, session: Db, here: Here) -> None:
    """The file stays on disk for as long as a run needs it."""
    discard(session, here, access.find(session, user, Dataset, dataset_id, "editor"))
