"""Authentication and error reporting shared by the WebSocket routes."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from urllib.parse import urlsplit

from fastapi import WebSocket, WebSocketDisconnect, status
from pydantic_core import to_json

from sonqol.api.deps import HOW_TO_SIGN_IN, get_cookie_name
from sonqol.domain.errors import InvalidInputError, NotFoundError, SetupError, SonqolError
from sonqol.service.accounts.accounts import Account
from sonqol.service.errors import (
    BusyError,
    ForbiddenError,
    NotSignedInError,
    OutageError,
    RateLimitError,
)
from sonqol.service.service import Service

_CODES = {
    NotSignedInError: "not_signed_in",
    ForbiddenError: "forbidden",
    NotFoundError: "not_found",
    RateLimitError: "rate_limit",
    BusyError: "busy",
    SetupError: "unavailable",
    OutageError: "unavailable",
    InvalidInputError: "invalid",
}


async def authenticate_socket(socket: WebSocket) -> Account:
    """Any site may open a WebSocket with this one's cookie, so its origin must be checked."""
    service: Service = socket.app.state.service
    scheme, _, key = socket.headers.get("authorization", "").partition(" ")
    if scheme.lower() == "bearer":
        return await asyncio.to_thread(service.credentials.authenticate_key, key)
    if (cookie := socket.cookies.get(get_cookie_name(socket))) is None:
        raise NotSignedInError(HOW_TO_SIGN_IN)
    own = {socket.headers.get("host"), urlsplit(service.settings.address).netloc}
    if socket.headers.get("origin", "").partition("://")[2] not in own:
        raise ForbiddenError("Only Sonqol's own page may use the session's cookie.")
    return await asyncio.to_thread(service.credentials.authenticate_session, cookie)


async def send_event(socket: WebSocket, kind: str, **fields: object) -> None:
    """A disconnect is ignored here: the receiving task detects it."""
    with suppress(WebSocketDisconnect, RuntimeError):
        await socket.send_text(to_json({"type": kind, **fields}).decode())


@asynccontextmanager
async def accept_socket(socket: WebSocket) -> AsyncIterator[None]:
    """An error is sent as an event, since a browser cannot read why a handshake failed."""
    await socket.accept()
    closing = status.WS_1000_NORMAL_CLOSURE
    try:
        yield
    except* (SonqolError, OutageError) as group:
        error: BaseException = group
        while isinstance(error, BaseExceptionGroup):
            error = error.exceptions[0]
        code = next((code for kind, code in _CODES.items() if isinstance(error, kind)), None)
        await send_event(socket, "error", code=code or "live_failed", detail=str(error))
        closing = status.WS_1008_POLICY_VIOLATION if code else status.WS_1011_INTERNAL_ERROR
    with suppress(WebSocketDisconnect, RuntimeError):
        await socket.close(closing)
