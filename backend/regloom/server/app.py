"""The web application."""

from typing import Any

from anyio import Semaphore
from fastapi import APIRouter, FastAPI
from fastapi.middleware.gzip import GZipMiddleware

from regloom import __version__
from regloom.server import run_files
from regloom.server.accounts import routes as accounts
from regloom.server.administration import projects as ownerless_projects
from regloom.server.administration import users
from regloom.server.analyses import routes as analyses
from regloom.server.binding import routes as binding
from regloom.server.datasets import routes as datasets
from regloom.server.dependencies import MAX_TRANSACTIONS
from regloom.server.errors import MEDIA_TYPE, ProblemDetails, handle_errors
from regloom.server.explorer import routes as explorer
from regloom.server.figures import routes as figures
from regloom.server.guards import API, Guards
from regloom.server.installation import Installation
from regloom.server.jobs.dispatch import Dispatcher
from regloom.server.networks import downloads, dynamics
from regloom.server.networks import routes as networks
from regloom.server.networks.views import routes as views
from regloom.server.operations import routes as operations
from regloom.server.operations.metrics import Measuring, Metrics
from regloom.server.pages import add_pages
from regloom.server.projects import links
from regloom.server.projects import networks as project_networks
from regloom.server.projects import routes as projects
from regloom.server.resources import routes as resources
from regloom.server.runs import activity, methods
from regloom.server.runs import routes as runs
from regloom.server.tables import routes as tables

ROUTERS: list[APIRouter] = [
    datasets.router,
    resources.router,
    runs.router,
    methods.router,
    activity.router,
    binding.router,
    projects.router,
    project_networks.router,
    links.router,
    run_files.router,
    explorer.router,
    networks.router,
    downloads.router,
    dynamics.router,
    tables.router,
    figures.router,
    analyses.router,
    views.router,
    accounts.router,
    users.router,
    ownerless_projects.router,
    operations.router,
]


class _Api(FastAPI):
    def __init__(self) -> None:
        refusal = {"description": "A problem", "content": {MEDIA_TYPE: {"schema": {"$ref": _PROBLEM}}}}
        super().__init__(
            title="regloom",
            version=__version__,
            summary="Gene regulatory networks from expression data and protein interactions",
            docs_url=None,
            redoc_url=None,
            redirect_slashes=False,
            responses={"4XX": refusal, "5XX": refusal},
            generate_unique_id_function=lambda route: route.name,
        )
        for router in ROUTERS:
            self.include_router(router, prefix=API)

    def openapi(self) -> dict[str, Any]:
        document = super().openapi()
        schemas = document.setdefault("components", {}).setdefault("schemas", {})
        schemas["Problem"] = ProblemDetails.model_json_schema(mode="serialization")
        return document


_PROBLEM = "#/components/schemas/Problem"


def openapi_document() -> dict[str, Any]:
    return _Api().openapi()


def create_app(here: Installation, dispatcher: Dispatcher) -> FastAPI:
    app = _Api()
    app.state.installation = here
    app.state.transactions = Semaphore(MAX_TRANSACTIONS)
    app.state.dispatcher = dispatcher
    app.state.metrics = Metrics(here)
    handle_errors(app)
    add_pages(app)
    # On loopback, compressing costs more time than it saves.
    if here.settings.auth == "accounts":
        app.add_middleware(GZipMiddleware, minimum_size=4096, compresslevel=1)
    app.add_middleware(Guards, settings=here.settings)
    app.add_middleware(Measuring, metrics=app.state.metrics)
    return app
