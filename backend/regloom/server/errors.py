"""Every error leaves as an RFC 9457 problem."""

import errno
import logging
from collections.abc import Mapping
from http import HTTPStatus
from typing import Any

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from sqlalchemy.exc import DataError, IntegrityError, OperationalError
from sqlalchemy.orm.exc import StaleDataError
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect
from starlette.responses import Response

from regloom.core.errors import InputError
from regloom.core.record import Model

MEDIA_TYPE = "application/problem+json"
DISK_FULL = "The server's disk is full. Delete something, or ask the administrator for more space, and try again."
_TOO_FULL_TO_DELETE = (
    "The server's disk is so full that even deleting has no room to be recorded. "
    "Whoever runs the server must first free some space on that disk by other means."
)
_POSTGRESQL_DISK_FULL = "53100"
_FAULTS_NAMED = 5
_DEEPEST_FIELD = 6

logger = logging.getLogger(__name__)


class ProblemDetails(Model):
    type: str = "about:blank"
    title: str
    status: int
    detail: str
    """What went wrong and what to do, in words that can be shown as they are."""


def not_found(what: str) -> HTTPException:
    """Also the answer about what exists but is someone else's, so that its existence stays private."""
    return HTTPException(404, f"There is no such {what}, or it is not shared with you.")


def problem(status: int, detail: str, headers: Mapping[str, str] | None = None) -> Response:
    printable = detail.encode(errors="replace").decode()
    body = ProblemDetails(title=HTTPStatus(status).phrase, status=status, detail=printable)
    return Response(body.model_dump_json(), status, headers, MEDIA_TYPE)


def is_disk_full(error: BaseException) -> bool:
    if isinstance(error, OperationalError):
        in_sqlite = getattr(error.orig, "sqlite_errorname", None) == "SQLITE_FULL"
        return in_sqlite or getattr(error.orig, "sqlstate", None) == _POSTGRESQL_DISK_FULL
    return isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)


def _field_fault(fault: Mapping[str, Any]) -> str:
    """Such as "settings.fdr: Input should be a valid number". The request's part is named only if no field is."""
    part, *field = fault["loc"]
    return f"{'.'.join(map(str, field[:_DEEPEST_FIELD] or [part]))}: {fault['msg']}"


def _explain(request: Request, error: Exception) -> Response:
    if is_disk_full(error):
        return problem(507, _TOO_FULL_TO_DELETE if request.method == "DELETE" else DISK_FULL)
    match error:
        case HTTPException():
            return problem(error.status_code, error.detail, error.headers)
        case InputError():
            return problem(422, str(error))
        case RequestValidationError():
            return problem(422, "; ".join(map(_field_fault, error.errors()[:_FAULTS_NAMED])))
        case DataError() | UnicodeEncodeError():
            return problem(422, "The request holds a character or a number that cannot be stored.")
        case IntegrityError() | StaleDataError():
            return problem(409, "Something that this request needs was changed at the same moment. Try again.")
        case ClientDisconnect():
            return problem(400, "The request was cut off. Nothing was kept.")
        case OperationalError():
            logger.warning("The database did not answer: %s", error.orig)
            return problem(503, "The database is not answering. Try again shortly.", {"Retry-After": "2"})
    logger.error("A request failed", exc_info=error)
    return problem(500, "The server failed. The cause is in its log.")


def handle_errors(app: FastAPI) -> None:
    for kind in (
        *(HTTPException, InputError, RequestValidationError, ClientDisconnect, UnicodeEncodeError, OSError),
        *(DataError, IntegrityError, StaleDataError, OperationalError, Exception),
    ):
        app.add_exception_handler(kind, _explain)
