"""What can be run: the registry's methods, and the examples."""

from typing import Literal

from fastapi import APIRouter, Depends
from pydantic import JsonValue

from regloom.core.record import Model
from regloom.core.roles import ROLES, InputRole
from regloom.engines.registry import DEFAULT_METHOD, ENGINES
from regloom.io.options import ReadOptions
from regloom.io.tables import Kind
from regloom.prepare.settings import Preparation
from regloom.regulons.settings import METHOD as ACTIVITY
from regloom.regulons.settings import ActivitySettings
from regloom.resources.example import EXAMPLES, write_example
from regloom.server.accounts.callers import CurrentUser, current_user
from regloom.server.datasets.schemas import DatasetView, NewDataset
from regloom.server.datasets.service import add_once
from regloom.server.dependencies import Here
from regloom.server.errors import not_found
from regloom.server.fields import Identifier
from regloom.server.runs.schemas import RunRequest

router = APIRouter(tags=["runs"], dependencies=[Depends(current_user)])
_ASKED: dict[str, dict[str, JsonValue]] = {
    "activity": {"method": ACTIVITY},
    "cells": {"method": ACTIVITY, "settings": {"by": "cell_type"}},
}
"""What an example's run asks for, where that is not the default method."""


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
    activity: Method
    """Scoring the activity of regulators, which a run asks for as it would for a method."""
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
    """`reference` is the network that the data was simulated from, where there is one."""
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
    activity = Method(
        name=ACTIVITY,
        title="Regulator activity",
        summary="Says which regulators drive a response or mark a cell type, from how their known targets move. It "
        "needs a prior, and works from a few samples, from single cells or from a table of differential expression.",
        citations=(),
        needs=None,
        settings=ActivitySettings.model_json_schema(),
    )
    return Methods(default=DEFAULT_METHOD, methods=methods, activity=activity, inputs=list(ROLES.values()), **schemas)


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
            datasets[kind], _ = add_once(here, user, path.read_bytes(), path.name, about)
    inputs = {str(kind): view.id for kind, view in datasets.items() if kind in ROLES}
    request = {**inputs, "name": f"Example ({name})", **_ASKED.get(name, {})}
    return LoadedExample(datasets=datasets, request=RunRequest.model_validate(request))
