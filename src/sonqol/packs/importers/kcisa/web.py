"""Requests that are bounded in size and time, and repeated while the other side is busy."""

import asyncio
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from typing import NamedTuple

import httpx
from tenacity import AsyncRetrying, RetryCallState, retry_if_exception, stop_after_attempt

from sonqol.domain.errors import SonqolError

_BUSY = {408, 429, 500, 502, 503, 504}


@dataclass(frozen=True)
class Pace:
    """Times are in seconds."""

    between_requests: float = 0.3
    per_request: float = 120
    tries: int = 6
    first_wait: float = 2
    longest_wait: float = 900


class RefusedError(SonqolError):
    """Asking again at once would not help."""


class UnavailableError(SonqolError):
    """It may work later."""

    def __init__(self, reason: str, retry_after: float = 0) -> None:
        super().__init__(reason)
        self.retry_after = retry_after


class Reply(NamedTuple):
    status: int
    location: str | None
    content: bytes


def open_client(transport: httpx.AsyncBaseTransport | None = None) -> httpx.AsyncClient:
    """It follows no redirect, and asks for no compression, which could hide a reply's size."""
    headers = {"User-Agent": "sonqol", "Accept-Encoding": "identity"}
    return httpx.AsyncClient(headers=headers, timeout=30, transport=transport)


async def get(client: httpx.AsyncClient, address: httpx.URL, max_bytes: int, pace: Pace) -> Reply:
    def worth_waiting(error: BaseException) -> bool:
        return isinstance(error, UnavailableError) and error.retry_after <= pace.longest_wait

    def wait(state: RetryCallState) -> float:
        error = state.outcome.exception() if state.outcome else None
        asked = error.retry_after if isinstance(error, UnavailableError) else 0
        return max(asked, pace.first_wait * 2.0 ** (state.attempt_number - 1))

    await asyncio.sleep(pace.between_requests)
    retrying = AsyncRetrying(
        retry=retry_if_exception(worth_waiting),
        wait=wait,
        stop=stop_after_attempt(pace.tries),
        reraise=True,
    )
    return await retrying(_get_once, client, address, max_bytes, pace.per_request)


async def _get_once(
    client: httpx.AsyncClient, address: httpx.URL, max_bytes: int, seconds: float
) -> Reply:
    try:
        async with asyncio.timeout(seconds), client.stream("GET", address) as response:
            if (status := response.status_code) in _BUSY:
                raise UnavailableError(f"it answered HTTP {status}", _retry_after(response))
            content = await _content(response, max_bytes) if response.is_success else b""
            return Reply(status, response.headers.get("Location"), content)
    except TimeoutError, httpx.TimeoutException:
        reason = "it took too long"
    except httpx.ConnectError as error:
        reason = f"no connection: {error}"
    except (httpx.HTTPError, httpx.InvalidURL, UnicodeError) as error:
        reason = f"the reply broke off or was malformed: {type(error).__name__}"
    # Raised out here, it is not chained to an error that holds the request, and so the key.
    raise UnavailableError(reason)


async def _content(response: httpx.Response, max_bytes: int) -> bytes:
    content = bytearray()
    async for chunk in response.aiter_raw():
        content += chunk
        if len(content) > max_bytes:
            raise RefusedError(f"it is over {max_bytes >> 20} MB")
    return bytes(content)


def _retry_after(response: httpx.Response) -> float:
    stated = response.headers.get("Retry-After", "")
    if stated.isdecimal():
        return float(stated)
    with suppress(ValueError, TypeError):
        return (parsedate_to_datetime(stated) - datetime.now(UTC)).total_seconds()
    return 0
