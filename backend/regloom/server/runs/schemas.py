"""Runs as the API shows and takes them."""

from datetime import datetime
from typing import TYPE_CHECKING, Annotated, Any

from pydantic import Field, JsonValue, create_model

from regloom.core.design_spec import DesignSpec
from regloom.core.record import Model, NameMatch, Notice, Step, Verdict
from regloom.core.roles import MAX_FILES, ROLES, InputRole
from regloom.pipeline.options import RunOptions
from regloom.pipeline.questions import Answerable
from regloom.prepare.overview import Overview
from regloom.prepare.settings import Preparation
from regloom.prepare.sheet import DesignSheet
from regloom.quality.result import SampleCheck, SampleCorrelations
from regloom.regulons.outcome import ContrastSummary
from regloom.server.fields import Identifier, Name, Tags
from regloom.server.models import State


def _input_field(role: InputRole) -> Any:
    several = Annotated[list[Identifier], Field(max_length=MAX_FILES)]
    description = f"A dataset of kind `{role.kind}`{', or a list of them' * role.several}: {role.help}."
    return (Identifier | several if role.several else Identifier) | None, Field(None, description=description)


if TYPE_CHECKING:
    _Inputs = Model
else:
    _Inputs = create_model("Inputs", __base__=Model, **{name: _input_field(role) for name, role in ROLES.items()})


class RunChanges(_Inputs):
    """The inputs are ids of datasets."""

    method: str | None = Field(None, max_length=100)
    """A method of inference, or `activity`. Unset, it is activity for few samples with a prior or evidence."""
    settings: dict[str, JsonValue] | None = Field(None, max_length=100)
    """The method's own, as `GET /methods` describes them."""
    resources: str | None = Field(None, max_length=100)
    """An organism, whose public files fill the inputs that are not named. They are fetched if need be."""
    preparation: Preparation | None = None
    seed: int | None = None
    max_edges: int | None = None
    name: Name | None = None
    tags: Tags = Field(default_factory=list)
    project: Identifier | None = None
    """By default the matrix's project, or your own if you cannot write there."""

    def datasets(self) -> dict[str, list[str]]:
        given = {role: ids for role in ROLES if (ids := getattr(self, role))}
        return {role: [ids] if isinstance(ids, str) else ids for role, ids in given.items()}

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
    method: str | None = None
    """What would run. With a prior or evidence, few samples and no method, that is `activity`."""
    sheet: DesignSheet | None = None
    """The samples and their columns, even when the design is refused."""
    questions: tuple[Answerable, ...] = ()
    """What this data can answer, the best suited first."""
    overview: Overview | None = None
    """Of the prepared matrix. An activity run has one only for bulk samples."""
    steps: tuple[Step, ...] = ()
    matches: tuple[NameMatch, ...] = ()
    contrasts: tuple[ContrastSummary, ...] = ()
    """The comparisons that an activity run would make."""
    design_spec: DesignSpec | None = None
    """Of an activity run: its models, and what was made of each sample column."""
    quality: tuple[SampleCheck, ...] = ()
    """Whether each bulk sample of an activity run is sound."""
    correlations: SampleCorrelations | None = None
    notices: tuple[Notice, ...] = ()
    """All that is known before the run, of the files, the preparation and the method."""
    estimate: Estimate | None = None


class RunInputView(Model):
    role: str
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
    """By role, which is numbered where it has several files: `prior_1`, `prior_2`."""
    method: str
    settings: dict[str, JsonValue]
    preparation: Preparation
    seed: int
    max_edges: int
    selected: int | None
    """Edges."""
    verdict: Verdict | None
    created_at: datetime
    started_at: datetime | None
    finished_at: datetime | None
