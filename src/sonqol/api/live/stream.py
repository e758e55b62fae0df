"""The signer's WebSocket: frames come in, and signs and sentences go out."""

import asyncio
from dataclasses import dataclass

from fastapi import APIRouter, WebSocket

from sonqol.api.live.sockets import accept_socket, authenticate_socket, send_event
from sonqol.api.schemas.jobs import Translation
from sonqol.api.schemas.landmarks import Landmarks
from sonqol.domain.errors import VideoProblem
from sonqol.recognition.live import Update
from sonqol.service.drafts.draft import DraftWord
from sonqol.service.drafts.result import WordResult
from sonqol.service.jobs.job import Job
from sonqol.service.live.frames import Backlog, Command
from sonqol.service.live.streams import Streams

router = APIRouter()

RECHECK_SECONDS = 5.0
"""A revoked key or a closed session ends its stream within this time."""


@router.websocket("/v1/live")
async def stream(socket: WebSocket, pack: str = "") -> None:
    streams: Streams = socket.app.state.streams
    async with accept_socket(socket):
        user, backlog = await authenticate_socket(socket), Backlog()
        async with asyncio.TaskGroup() as tasks:
            helpers = [
                tasks.create_task(job)
                for job in (_receive_frames(socket, backlog), _recheck_credentials(socket))
            ]
            await streams.run(user, pack, backlog, _SocketListener(socket))
            for helper in helpers:
                helper.cancel()


async def _receive_frames(socket: WebSocket, backlog: Backlog) -> None:
    while (message := await socket.receive())["type"] == "websocket.receive":
        if message.get("text") is None:
            backlog.add(message["bytes"])
        else:
            backlog.add_command(message["text"])
    # What was signed before the disconnect still reaches the history.
    backlog.add_command(Command.FINISH)


async def _recheck_credentials(socket: WebSocket) -> None:
    while True:
        await asyncio.sleep(RECHECK_SECONDS)
        await authenticate_socket(socket)


@dataclass(frozen=True)
class _SocketListener:
    socket: WebSocket

    async def on_ready(self) -> None:
        await send_event(self.socket, "ready")

    async def on_frame(self, time: float, update: Update) -> None:
        points, problem = {}, update.problem
        if update.last_frame is not None:
            seen = Landmarks.of(update.last_frame)
            points = {"left": seen.left[-1], "right": seen.right[-1], "arms": seen.arms[-1]}
            problem = None if points["arms"] else VideoProblem.NO_PERSON
        words = [WordResult.from_word(DraftWord.from_sign(sign, None)) for sign in update.signs]
        signs = {"words": words, "settled": update.settled}
        await send_event(self.socket, "look", time=time, problem=problem, **signs, **points)

    async def on_sentence(self, message: Job) -> None:
        await send_event(self.socket, "sentence", translation=Translation.of(message))
