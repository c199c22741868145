"""What can be run: the registry's methods, and the examples."""

import hashlib
from typing import Literal

from fastapi import APIRouter, Depends
from pydantic import JsonValue
from sqlalchemy import select

from regloom.core.record import Model
from regloom.core.roles import ROLES, InputRole
from regloom.engines.registry import DEFAULT_METHOD, ENGINES
from regloom.io.options import ReadOptions
from regloom.io.tables import Kind
from regloom.prepare.settings import Preparation
from regloom.resources.example import EXAMPLES, write_example
from regloom.server import access
from regloom.server.accounts.callers import CurrentUser, current_user
from regloom.server.datasets.schemas import DatasetView, NewDataset
from regloom.server.datasets.service import add_dataset
from regloom.server.dependencies import Here
from regloom.server.errors import not_found
from regloom.server.fields import Identifier
from regloom.server.models import Dataset, ParsedUpload
from regloom.server.runs.schemas import RunRequest

router = APIRouter(tags=["runs"], dependencies=[Depends(current_user)])


class Method(Model):
    name: str
    title: str
    summary: str
    citations: tuple[str, ...]
    needs: Literal["time"] | None
    settings: dict[str, JsonValue]
    """The JSON schema of its settings."""


class Methods(Model):
    default: str
    methods: list[Method]
    inputs: list[InputRole]
    """The files that a run can take, each under the name of its field in a request."""
    preparation: dict[str, JsonValue]
    """The JSON schema of the preparation settings."""
    reading: dict[str, JsonValue]
    """The JSON schema of the reading options."""


class Example(Model):
    name: str
    description: str


class LoadedExample(Model):
    datasets: dict[Kind, DatasetView]
    """`reference` is the network that the data was simulated from."""
    request: RunRequest
    """Ready for `POST /runs`."""


@router.get("/methods")
def list_methods() -> Methods:
    words = set(Method.model_fields) - {"settings"}
    methods = [
        Method(settings=engine.settings.model_json_schema(), **{word: getattr(engine, word) for word in words})
        for engine in ENGINES.values()
    ]
    schemas = {"preparation": Preparation.model_json_schema(), "reading": ReadOptions.model_json_schema()}
    return Methods(default=DEFAULT_METHOD, methods=methods, inputs=list(ROLES.values()), **schemas)


@router.get("/examples")
def list_examples() -> list[Example]:
    return [Example(name=name, description=description) for name, description in EXAMPLES.items()]


@router.post("/examples/{name}", status_code=201)
def load_example(name: str, user: CurrentUser, here: Here, project: Identifier | None = None) -> LoadedExample:
    """Add an example's simulated files to a project, unless they are there already."""
    if name not in EXAMPLES:
        raise not_found("example")
    datasets: dict[Kind, DatasetView] = {}
    with here.store.scratch() as folder:
        for kind, path in write_example(folder, name).items():
            about = NewDataset(kind=kind, name=f"Example ({name}): {kind}", project=project)
            checksum = hashlib.sha256(path.read_bytes()).hexdigest()
            with here.sessions() as session:
                query = select(Dataset).filter_by(
                    project_id=access.destination(session, user, project), name=about.name
                )
                same = query.join(ParsedUpload).filter_by(source_file=checksum, kind=kind)
                views = [DatasetView.of(dataset) for dataset in session.scalars(same)]
            intact = next((view for view in views if view.state != "failed" and view.options == ReadOptions()), None)
            with path.open("rb") as content:
                datasets[kind] = intact or add_dataset(here, user, content, path.name, about, ReadOptions())
    inputs = {role.name: view.id for role in ROLES.values() for kind, view in datasets.items() if kind == role.kind}
    return LoadedExample(datasets=datasets, request=RunRequest.model_validate(inputs | {"name": f"Example ({name})"}))
