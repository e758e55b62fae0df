"""Camera frames that await recognition. They are held only in memory."""

import asyncio
import math
import struct
from collections import deque
from dataclasses import dataclass
from enum import StrEnum

from sonqol.domain.errors import InvalidInputError

MAX_FRAME_BYTES = 512 << 10
MAX_FRAME_PIXELS = 1280 * 960
MAX_BACKLOG_FRAMES = 5
"""Half a second of frames. Beyond it, the oldest are dropped."""

_LEAST_GAP_SECONDS = 0.05
_STAMP = struct.Struct(">d")


@dataclass(frozen=True)
class Frame:
    time: float
    """Seconds, by the sender's clock."""
    jpeg: bytes

    def to_bytes(self) -> bytes:
        return _STAMP.pack(self.time) + self.jpeg


class Command(StrEnum):
    RESET = "reset"
    FINISH = "finish"


class Backlog:
    """The frames and commands that the reader has not consumed yet."""

    def __init__(self) -> None:
        self._frames: deque[Frame] = deque(maxlen=MAX_BACKLOG_FRAMES)
        self._newest = -math.inf
        self._reset = self._finished = False
        self._arrived = asyncio.Event()

    def add(self, message: bytes) -> None:
        if not _STAMP.size < len(message) <= MAX_FRAME_BYTES:
            raise InvalidInputError(
                f"A frame is 8 bytes of time and a JPEG, {MAX_FRAME_BYTES >> 10} kB at most."
            )
        (time,) = _STAMP.unpack_from(message)
        if not 0 <= time < 1e10 or time < self._newest:
            raise InvalidInputError("A frame's time is in seconds, from 0 up, and never goes back.")
        if time - self._newest >= _LEAST_GAP_SECONDS:
            self._newest = time
            self._frames.append(Frame(time, message[_STAMP.size :]))
            self._arrived.set()

    def add_command(self, text: str) -> None:
        if text == Command.RESET:
            self._frames.clear()
            self._reset = True
        elif text == Command.FINISH:
            self._finished = True
        else:
            raise InvalidInputError(f"A text message is one of: {', '.join(Command)}.")
        self._arrived.set()

    async def take(self) -> list[Frame] | Command:
        while not (self._reset or self._frames or self._finished):
            self._arrived.clear()
            await self._arrived.wait()
        if self._reset:
            self._reset = False
            return Command.RESET
        frames = list(self._frames)
        self._frames.clear()
        return frames or Command.FINISH
