"""The web application."""

from typing import Any

from anyio import Semaphore
from fastapi import APIRouter, FastAPI
from fastapi.middleware.gzip import GZipMiddleware

from regloom import __version__
from regloom.server.dependencies import MAX_TRANSACTIONS
from regloom.server.errors import MEDIA_TYPE, Problem, handle_errors
from regloom.server.guards import API, Guards
from regloom.server.installation import Installation
from regloom.server.pages import add_pages

ROUTERS: list[APIRouter] = []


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
        schemas["Problem"] = Problem.model_json_schema(mode="serialization")
        return document


_PROBLEM = "#/components/schemas/Problem"


def openapi_document() -> dict[str, Any]:
    return _Api().openapi()


def create_app(here: Installation) -> FastAPI:
    app = _Api()
    app.state.installation = here
    app.state.transactions = Semaphore(MAX_TRANSACTIONS)
    handle_errors(app)
    add_pages(app)
    # On loopback, compressing costs more time than it saves.
    if here.settings.auth == "accounts":
        app.add_middleware(GZipMiddleware, minimum_size=4096, compresslevel=1)
    app.add_middleware(Guards, settings=here.settings)
    return app
