"""The captions link: REST for the signer, and a WebSocket for whoever holds it."""

import asyncio
from collections import Counter
from contextlib import aclosing

from fastapi import APIRouter, WebSocket
from pydantic import Field, StrictBool

from sonqol.api.deps import ServiceDep, User
from sonqol.api.live.sockets import accept_socket, send_event
from sonqol.service.errors import BusyError
from sonqol.service.live.captions import MAX_MINUTES, Captions, Link
from sonqol.service.service import Service
from sonqol.service.values import ID_PATTERN, Change

router = APIRouter(prefix="/v1/live/captions", tags=["Live captions"])

MAX_WATCHERS = 10
_SECRET_SECONDS = 5
_watchers: Counter[str] = Counter()


class Showing(Change):
    everything: StrictBool = False
    """Show signs and sentences at once, before you confirm them."""


class LinkRequest(Showing):
    minutes: int = Field(default=60, ge=1, le=MAX_MINUTES)


class LineRequest(Change):
    id: str = Field(pattern=ID_PATTERN)
    """Of one of your messages."""
    revision: int
    """The revision that you were looking at."""


@router.put("")
def open_captions(user: User, service: ServiceDep, body: LinkRequest | None = None) -> Link:
    """Make a link to a page with only your captions. It ends your earlier one."""
    body = body or LinkRequest()
    return service.captions.open(user.id, body.minutes, everything=body.everything)


@router.get("")
def get_captions(user: User, service: ServiceDep) -> Link | None:
    """Your link and what it shows, or null."""
    return service.captions.get_link(user.id)


@router.patch("")
def change_captions(body: Showing, user: User, service: ServiceDep) -> Link:
    return service.captions.show_everything(user.id, body.everything)


@router.delete("", status_code=204)
def close_captions(user: User, service: ServiceDep) -> None:
    """End the link. Pages that have it open go blank at once."""
    service.captions.close(user.id)


@router.post("/lines")
def confirm_caption(body: LineRequest, user: User, service: ServiceDep) -> Link:
    """Show one of your messages, live or not, to those who hold the link."""
    link = service.captions.confirm(user.id, body.id, body.revision)
    service.examples.keep_confirmed(user.id, body.id)
    return link


@router.websocket("/watch")
async def watch(socket: WebSocket) -> None:
    """The first message is the link's secret, which an address would leave in proxies' logs."""
    service: Service = socket.app.state.service
    async with accept_socket(socket):
        try:
            first = await asyncio.wait_for(socket.receive(), _SECRET_SECONDS)
        except TimeoutError:
            return
        secret = first.get("text") or ""
        signer = service.captions.find_signer(secret)
        if _watchers[secret] >= MAX_WATCHERS:
            raise BusyError(f"A link can be open in {MAX_WATCHERS} places at once.", 10)
        _watchers[secret] += 1
        try:
            async with asyncio.TaskGroup() as tasks:
                showing = tasks.create_task(_send_captions(socket, service, signer, secret))
                await socket.receive()
                showing.cancel()
        finally:
            _watchers[secret] -= 1
            if not _watchers[secret]:
                del _watchers[secret]


async def _send_captions(socket: WebSocket, service: Service, signer: str, secret: str) -> None:
    shown = None
    async with aclosing(service.events.watch_topic(Captions.get_topic(signer))) as changes:
        async for _ in changes:
            link = await asyncio.to_thread(service.captions.watch, secret)
            if (link.lines, link.signing) != shown:
                shown = link.lines, link.signing
                await send_event(socket, "captions", lines=link.lines, signing=link.signing)
