"""What every request must pass before it reaches a route, and the headers that every response carries."""

import ipaddress
import re
from urllib.parse import urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.exceptions import HTTPException
from starlette.requests import cookie_parser
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from regloom.server.accounts.callers import COOKIE
from regloom.server.errors import problem
from regloom.server.quotas import size_text
from regloom.server.settings import Settings

API = "/api/v1"
MAX_JSON_BYTES = 4 * 2**20
MAX_JSON_VALUES = 100_000
"""Parsing and reporting on a value costs a thousand times its bytes."""
MAX_LOGIN_BYTES = 2**15
"""Anyone may send a login, so it gets little more room than the longest password needs."""
_FORM_BYTES = 2**16
"""What an upload's request holds beside its file."""
_JSON_TEXT = re.compile(rb'"(?:[^"\\]++|\\.)*+"?', re.DOTALL)
"""A JSON string, such as "a, b", even one left open. It never backtracks, so any body is scanned in one pass."""

_HEADERS = {
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Content-Security-Policy": (
        "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data: blob:; font-src 'self' data:; "
        "worker-src 'self' blob:; connect-src 'self' data: blob:; base-uri 'none'; frame-ancestors 'none'"
    ),
}


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host.lower() == "localhost"


class Guards:
    def __init__(self, app: ASGIApp, settings: Settings) -> None:
        self.app, self.settings = app, settings

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self.app(scope, receive, send)
        headers = Headers(scope=scope)
        is_upload = scope["path"] == f"{API}/datasets"
        limit = self._byte_limit(scope["path"], is_upload=is_upload)
        advice = " Compress the file." if is_upload else ""
        too_large = f"The request is over the limit of {size_text(limit)}.{advice}"
        received, body = 0, bytearray()

        async def receive_within_limit() -> Message:
            nonlocal received
            message = await receive()
            received += len(message.get("body", b""))
            if received > limit:
                raise HTTPException(413, too_large)
            if not is_upload:
                body.extend(message.get("body", b""))
                if not message.get("more_body") and _has_too_many_values(body):
                    raise HTTPException(413, f"The request holds more than the limit of {MAX_JSON_VALUES:,} values.")
            return message

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                sent = MutableHeaders(scope=message)
                for name, value in (_HEADERS | {"Cache-Control": _caching(scope["path"])}).items():
                    sent.setdefault(name, value)
            await send(message)

        app = self.app
        if reason := self._refusal(scope["method"], headers):
            app = problem(403, reason)
        elif int(headers.get("content-length", 0)) > limit:
            app = problem(413, too_large)
        return await app(scope, receive_within_limit, send_with_headers)

    def _byte_limit(self, path: str, *, is_upload: bool) -> int:
        if is_upload:
            return int(self.settings.max_upload) + _FORM_BYTES
        return MAX_LOGIN_BYTES if path.startswith(f"{API}/auth/") else MAX_JSON_BYTES

    def _refusal(self, method: str, headers: Headers) -> str | None:
        outsider = _not_local(headers) if self.settings.auth == "local" else None
        return outsider or _forged(method, headers)


def _has_too_many_values(body: bytearray) -> bool:
    """Counted without parsing: outside strings, each value follows a comma or an opening bracket."""
    most_strings = 2 * MAX_JSON_VALUES  # A value can be one, and have another as its key.
    outside_strings, n_strings = _JSON_TEXT.subn(b"", body, count=most_strings)
    n_values = sum(outside_strings.count(mark) for mark in (b",", b"[", b"{"))
    return n_strings == most_strings or n_values > MAX_JSON_VALUES


def _caching(path: str) -> str:
    if path.startswith("/assets/"):
        return "public, max-age=31536000, immutable"
    return "no-store" if path.startswith(API) else "no-cache"


def _not_local(headers: Headers) -> str | None:
    """With no login, a proxy or a web page that reached the server would be the local user."""
    if any(name in ("forwarded", "x-real-ip") or name.startswith("x-forwarded-") for name in headers):
        return "This server has no login, so it refuses requests from a proxy. Set REGLOOM_AUTH=accounts."
    try:
        host = urlsplit(f"//{headers.get('host', '')}").hostname or ""
    except ValueError:
        host = ""
    if not is_loopback(host):
        return "This server has no login, so it answers only as localhost. Set REGLOOM_AUTH=accounts."
    if "origin" in headers and not _same_origin(headers):
        return "This server refuses requests from other sites' pages."
    return None


def _forged(method: str, headers: Headers) -> str | None:
    """Cross-site request forgery, told by the headers that a browser sets and a page cannot."""
    if method in ("GET", "HEAD", "OPTIONS"):
        return None
    if "sec-fetch-site" in headers:
        trusted = headers["sec-fetch-site"] in ("same-origin", "none")
    elif "origin" in headers:
        trusted = _same_origin(headers)
    else:
        trusted = "authorization" in headers or COOKIE not in cookie_parser(headers.get("cookie", ""))
    return None if trusted else "A change must come from this site's own pages, or carry an API token."


def _same_origin(headers: Headers) -> bool:
    return headers["origin"].partition("://")[2].lower() == headers.get("host", "").lower()
