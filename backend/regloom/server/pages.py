"""What is served outside the API: the single-page app, and the API's documentation."""

import mimetypes
from importlib.resources import files
from pathlib import Path

from fastapi import FastAPI
from fastapi.responses import HTMLResponse, Response
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException
from starlette.types import Receive, Scope, Send

BUNDLE = Path(__file__).parent / "static"
_MEDIA_TYPES = {".js": "text/javascript", ".css": "text/css", ".html": "text/html", ".svg": "image/svg+xml"}

_DOCS = """<!doctype html>
<html lang="en"><meta charset="utf-8"><title>regloom API</title>
<link rel="icon" href="/docs/favicon-32x32.png"><link rel="stylesheet" href="/docs/swagger-ui.css">
<div id="docs"></div><script src="/docs/swagger-ui-bundle.js"></script><script src="/docs/start.js"></script></html>"""
_START = 'SwaggerUIBundle({url: "/openapi.json", dom_id: "#docs", deepLinking: true, validatorUrl: null});'


class _App(StaticFiles):
    """A path that is no file is one of the app's own screens."""

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["path"].startswith("/api/"):
            raise HTTPException(404, "There is no such route. The API is described at /docs.")
        await super().__call__(scope, receive, send)

    async def get_response(self, path: str, scope: Scope) -> Response:
        try:
            return await super().get_response(path, scope)
        except HTTPException as error:
            if error.status_code != 404 or path.startswith("assets"):
                raise
            return await super().get_response("index.html", scope)


def add_pages(app: FastAPI) -> None:
    # On Windows the types come from the registry, where another program may have made scripts plain text.
    for suffix, media_type in _MEDIA_TYPES.items():
        mimetypes.add_type(media_type, suffix)
    app.add_route("/docs", lambda _: HTMLResponse(_DOCS))
    app.add_route("/docs/start.js", lambda _: Response(_START, media_type="text/javascript"))
    app.mount("/docs", StaticFiles(directory=str(files("fastapi_swagger") / "resources")))
    # The router's last resort rather than a mount, which would turn every 405 into a 404.
    app.router.default = _App(directory=BUNDLE if BUNDLE.is_dir() else None)
