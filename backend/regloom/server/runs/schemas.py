"""Runs as the API shows and takes them."""

from datetime import datetime
from typing import Any

from pydantic import Field, JsonValue

from regloom.core.record import Model, Notice, Verdict
from regloom.pipeline.loading import ROLES
from regloom.pipeline.options import RunOptions
from regloom.prepare.overview import Overview
from regloom.prepare.settings import Preparation
from regloom.prepare.sheet import DesignSheet
from regloom.server.catalogue import Identifier, Name, Tags
from regloom.server.models import State


class RunChanges(Model):
    """The inputs are ids of datasets."""

    expression: Identifier | None = None
    regulators: Identifier | None = None
    samples: Identifier | None = None
    ppi: Identifier | None = None
    id_map: Identifier | None = None
    groups: Identifier | None = None
    method: str | None = Field(None, max_length=100)
    settings: dict[str, JsonValue] | None = Field(None, max_length=100)
    """The method's own, as `GET /methods` describes them."""
    preparation: Preparation | None = None
    seed: int | None = None
    max_edges: int | None = None
    name: Name | None = None
    tags: Tags = Field(default_factory=list)
    project: Identifier | None = None
    """By default the matrix's project, or your own if you cannot write there."""

    def datasets(self) -> dict[str, str]:
        return {role: dataset for role in ROLES if (dataset := getattr(self, role))}

    def options(self) -> dict[str, Any]:
        return self.model_dump(include=set(RunOptions.model_fields), exclude_unset=True)


class RunRequest(RunChanges):
    expression: Identifier


class Estimate(Model):
    seconds: float
    """On one worker, once the run has started."""
    memory: int
    """Peak bytes."""
    memory_limit: int


class Check(Model):
    """What a run would do. Nothing is queued."""

    ready: bool = True
    """False while the answer is still being worked out. Send the same request again."""
    refusal: str | None = None
    """Why the run would be refused, and what to change."""
    sheet: DesignSheet | None = None
    """The samples and their columns, even when the design is refused."""
    overview: Overview | None = None
    notices: tuple[Notice, ...] = ()
    """All that is known before the run, of the files, the preparation and the method."""
    estimate: Estimate | None = None


class RunInputView(Model):
    dataset: str | None
    """None once the dataset is deleted. The run keeps the file."""
    filename: str
    sha256: str | None
    options: dict[str, JsonValue]
    """The reading options that were set when the run was submitted."""


class RunView(Model):
    id: str
    state: State
    progress: float
    """From 0 to 1."""
    network: str | None
    error: str | None
    stage: str
    """What is happening, in words."""
    seconds_left: float | None
    estimate: Estimate | None
    name: str
    tags: list[str]
    project: str
    user: str
    parent: str | None
    """The run that this one was cloned from."""
    inputs: dict[str, RunInputView]
    method: str
    settings: dict[str, JsonValue]
    preparation: Preparation
    seed: int
    max_edges: int
    selected: int | None
    verdict: Verdict | None
    created_at: datetime
    started_at: datetime | None
    finished_at: datetime | None
