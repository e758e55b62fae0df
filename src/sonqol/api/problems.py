"""Every error as `application/problem+json` (RFC 9457)."""

from collections.abc import Mapping
from http import HTTPStatus
from typing import Any

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import Response
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect

from sonqol.domain.errors import NotFoundError, SetupError, SonqolError, VideoError, VideoProblem
from sonqol.service.errors import (
    BusyError,
    ConflictError,
    ForbiddenError,
    NotSignedInError,
    OutageError,
    RateLimitError,
    TryLaterError,
)
from sonqol.service.values import Value, to_single_line

MEDIA_TYPE = "application/problem+json"

_STATUS = {
    NotSignedInError: 401,
    ForbiddenError: 403,
    NotFoundError: 404,
    ConflictError: 409,
    RateLimitError: 429,
    BusyError: 503,
}
_CODES = {
    400: "malformed",
    401: "not_signed_in",
    403: "forbidden",
    404: "not_found",
    405: "wrong_method",
    408: "stalled_upload",
    409: "conflict",
    413: "too_many_bytes",
    421: "unknown_host",
    422: "invalid",
    429: "rate_limit",
    500: "internal",
    503: "unavailable",
}


class Problem(Value):
    type: str = "about:blank"
    title: str
    status: int
    detail: str
    """What went wrong and what to do, in English."""
    code: str
    """The same for programs, and for front ends that say it in another language."""


def create_problem_response(
    status: int, detail: str, code: str | None = None, headers: Mapping[str, str] | None = None
) -> Response:
    body = Problem(
        title=HTTPStatus(status).phrase,
        status=status,
        detail=to_single_line(detail, 1000),
        code=code or _CODES.get(status, "error"),
    )
    return Response(body.model_dump_json(), status, headers, MEDIA_TYPE)


def add_exception_handlers(app: FastAPI) -> None:
    app.exception_handler(SonqolError)(_handle_domain_error)
    app.exception_handler(OutageError)(_handle_outage)
    app.exception_handler(HTTPException)(_handle_http_error)
    app.exception_handler(RequestValidationError)(_handle_validation_error)
    app.exception_handler(ClientDisconnect)(_handle_disconnect)


def document_problems(schema: dict[str, Any]) -> None:
    """Replace FastAPI's own error format in the OpenAPI document."""
    schemas = schema["components"]["schemas"]
    for name in ("HTTPValidationError", "ValidationError"):
        schemas.pop(name, None)
    schemas["Problem"] = Problem.model_json_schema(mode="serialization")
    content = {MEDIA_TYPE: {"schema": {"$ref": "#/components/schemas/Problem"}}}
    for operations in schema["paths"].values():
        for operation in operations.values():
            operation["responses"].pop("422", None)
            operation["responses"]["4XX"] = {"description": "Refused", "content": content}
            operation["responses"]["503"] = {"description": "Try again later", "content": content}


async def _handle_domain_error(_: Request, error: SonqolError) -> Response:
    status = next((_STATUS[kind] for kind in type(error).__mro__ if kind in _STATUS), 422)
    if isinstance(error, VideoError):
        too_large = error.problem is VideoProblem.TOO_MANY_BYTES
        return create_problem_response(413 if too_large else 422, str(error), error.problem)
    if isinstance(error, SetupError):
        # Not a 5xx, which clients would retry: it stays so until the operator acts.
        return create_problem_response(409, str(error), "unavailable")
    if isinstance(error, TryLaterError):
        return create_problem_response(
            status, str(error), headers={"Retry-After": str(error.retry_after)}
        )
    headers = {"WWW-Authenticate": "Bearer"} if status == 401 else None
    return create_problem_response(status, str(error), headers=headers)


async def _handle_outage(_: Request, error: OutageError) -> Response:
    return create_problem_response(503, str(error), headers={"Retry-After": "5"})


async def _handle_http_error(request: Request, error: HTTPException) -> Response:
    detail = error.detail
    if detail == HTTPStatus.NOT_FOUND.phrase:
        detail = "There is no such address. /docs lists them all."
    elif detail == HTTPStatus.METHOD_NOT_ALLOWED.phrase:
        detail = f"This address does not take {request.method}. /docs lists what it does."
    return create_problem_response(error.status_code, detail, headers=error.headers)


async def _handle_validation_error(_: Request, error: RequestValidationError) -> Response:
    if isinstance(error.body, bytes):
        return create_problem_response(
            422, "Send the body as JSON, with `Content-Type: application/json`."
        )
    return create_problem_response(
        422, "; ".join(map(_describe_validation_error, error.errors()[:5]))
    )


def _describe_validation_error(fault: Mapping[str, Any]) -> str:
    if fault["type"] == "json_invalid":
        return f"The body is not JSON. At character {fault['loc'][-1]}: {fault['ctx']['error']}."
    return f"{'.'.join(map(str, fault['loc']))}: {fault['msg']}"


async def _handle_disconnect(_: Request, __: ClientDisconnect) -> Response:
    return create_problem_response(400, "The upload was cut off.")
