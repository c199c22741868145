"""Datasets as the API shows and takes them."""

from datetime import datetime
from typing import Literal, Self

from pydantic import Field, Json

from regloom.core.record import Model, ResourceUse
from regloom.io.inspection import Summary
from regloom.io.options import ReadOptions
from regloom.io.tables import Kind
from regloom.server.fields import Identifier, Name
from regloom.server.models import UNFINISHED, Dataset


class DatasetView(Summary):
    """Once it is ready, it also holds what `regloom inspect` reports."""

    id: str
    state: Literal["reading", "ready", "failed"]
    progress: float
    """From 0 to 1, while it is fetched or made."""
    error: str | None
    kind: Kind | None  # type: ignore[assignment]
    """None until it is recognised."""
    name: str
    tags: list[str]
    project: str
    filename: str
    size: int
    sha256: str | None
    """None when the upload was corrupt, and so was not kept."""
    options: ReadOptions
    created_at: datetime
    organism: str | None = None
    """Of a matrix or a gene table, if its gene names tell. `POST /resources/{organism}` gets its resources."""
    resource: ResourceUse | None = None
    """Where it came from, if the server fetched it."""

    @classmethod
    def of(cls, dataset: Dataset) -> Self:
        reading, state = dataset.reading, dataset.reading.job.state
        fields = {
            "id": dataset.id,
            "state": "reading" if state in UNFINISHED else "ready" if state == "succeeded" else "failed",
            "progress": reading.job.progress,
            "error": reading.job.error,
            "kind": reading.kind,
            "name": dataset.name,
            "tags": dataset.tags,
            "project": dataset.project_id,
            "filename": reading.filename,
            "size": reading.size,
            "sha256": reading.source_file,
            "options": reading.options,
            "created_at": dataset.created_at,
        }
        return cls.model_validate((reading.summary or {}) | fields)


class NewDataset(Model):
    kind: Kind | None = None
    """Recognised from the content when not given."""
    name: Name | None = None
    project: Identifier | None = None


class UploadFields(NewDataset):
    options: Json[ReadOptions] = ReadOptions()


class Pasted(NewDataset):
    text: str = Field(min_length=1)
    """A list of genes, or any other small table."""
    options: ReadOptions = ReadOptions()


class Rereading(Model):
    kind: Kind | None = None
    """Unchanged when not given."""
    options: ReadOptions = ReadOptions()
    """They replace all the earlier options."""


UPLOAD_BODY = {
    "required": True,
    "content": {
        "multipart/form-data": {
            "schema": {
                "type": "object",
                "required": ["file"],
                "properties": NewDataset.model_json_schema()["properties"]
                | {
                    "file": {"type": "string", "format": "binary"},
                    "options": {"type": "string", "description": "ReadOptions, as JSON."},
                },
            }
        }
    },
}
