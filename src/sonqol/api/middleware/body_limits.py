"""Size and idle-time limits of a request body."""

import asyncio

from starlette.datastructures import Headers
from starlette.exceptions import HTTPException
from starlette.types import Message, Receive, Scope

BODY_LIMIT = "sonqol.body_limit"
"""A key of the scope. An upload route raises the limit once it knows who is sending."""
MAX_JSON_BYTES = 1 << 20
SILENCE_SECONDS = 60
"""A client that loses its network sends no FIN, and would hold its partial upload forever."""


def get_content_length(scope: Scope) -> int:
    """0 if the request does not say."""
    length = Headers(scope=scope).get("content-length", "")
    return int(length) if length.isdecimal() else 0


def limit_body(scope: Scope, receive: Receive) -> Receive:
    stated, received, more_to_come = get_content_length(scope), 0, True

    def check() -> None:
        if max(stated, received) > (limit := scope.get(BODY_LIMIT, MAX_JSON_BYTES)):
            raise HTTPException(413, f"This request may be at most {limit >> 20} MB.")

    async def receive_within_limits() -> Message:
        nonlocal received, more_to_come
        check()
        try:
            async with asyncio.timeout(SILENCE_SECONDS if more_to_come else None):
                message = await receive()
        except TimeoutError:
            detail = f"Nothing came for {SILENCE_SECONDS} seconds. Send it again."
            raise HTTPException(408, detail, {"Connection": "close"}) from None
        received += len(message.get("body", b""))
        more_to_come = message.get("more_body", False)
        check()
        return message

    return receive_within_limits
