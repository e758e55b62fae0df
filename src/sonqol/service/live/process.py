"""One stream's reader, in a process of its own, so that native code can crash without harm."""

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial
from multiprocessing.connection import Connection

import av
import numpy as np

from sonqol.domain.errors import InvalidInputError, SetupError, SonqolError
from sonqol.recognition.live import LiveReader, Update
from sonqol.recognition.recognizer import Lessons, Recognizer
from sonqol.recognition.video import Picture
from sonqol.service.children import ChildProcess, Exited
from sonqol.service.engines import create_recognizer
from sonqol.service.jobs.job import NOT_SET_UP
from sonqol.service.live.frames import MAX_FRAME_PIXELS, Command, Frame
from sonqol.service.service import Service
from sonqol.settings import Settings

log = logging.getLogger(__name__)

Request = list[Frame] | Command


class StreamLostError(SonqolError):
    """The reader crashed or got stuck. A new stream may well work."""


ReaderProcess = ChildProcess[Request, Update | SonqolError]


@asynccontextmanager
async def open_reader(settings: Settings, user_id: str, pack: str) -> AsyncIterator[ReaderProcess]:
    reader: ReaderProcess = ChildProcess(_serve_requests, settings, user_id, pack)
    log.info("Live reader %s started", reader.pid)
    try:
        yield reader
    finally:
        reader.kill()  # This also unblocks a thread that still waits on the pipe.
        await asyncio.to_thread(reader.stop)


async def query_reader(reader: ReaderProcess, request: Request, timeout: float) -> Update:
    def exchange() -> Update | SonqolError | Exited | None:
        reader.send(request)
        return reader.receive()

    try:
        response = await asyncio.wait_for(asyncio.to_thread(exchange), timeout)
    except TimeoutError:
        response = None
    if isinstance(response, SonqolError):
        raise response
    if not isinstance(response, Update):
        log.error(
            "Live reader %s was lost: %s", reader.pid, response.reason if response else "timeout"
        )
        raise StreamLostError("Live captions failed. Start them again.")
    return response


def create_live_reader(
    recognizer: Recognizer, pack: str, lessons: Lessons = lambda _: ()
) -> LiveReader:
    """Loads the gallery first, so that the first sign has no extra latency."""
    recognizer.gallery(pack, lessons)
    return LiveReader(
        recognizer.tracker.session,
        lambda track: recognizer.read([track], pack, lessons=lessons).signs,
    )


def handle_request(reader: LiveReader, request: Request) -> Update:
    match request:
        case Command.RESET:
            reader.reset()
            return Update()
        case Command.FINISH:
            return Update(finished=reader.finish())
        case frames:
            return reader.feed(map(_decode_frame, frames))


def _decode_frame(frame: Frame) -> Picture:
    decoder = av.CodecContext.create("mjpeg", "r")
    decoder.options = {"max_pixels": str(MAX_FRAME_PIXELS)}
    decoder.thread_count = 1
    try:
        (decoded,) = decoder.decode(av.Packet(frame.jpeg))
    except (av.FFmpegError, ValueError) as error:
        message = f"A frame must be a JPEG of at most {MAX_FRAME_PIXELS:,} pixels."
        raise InvalidInputError(message) from error
    pixels = decoded.reformat(format="rgb24", threads=1).to_ndarray()
    return Picture(frame.time, np.asarray(pixels, np.uint8))


def _serve_requests(pipe: Connection, settings: Settings, user_id: str, pack: str) -> None:
    try:
        service, recognizer = Service(settings), create_recognizer(settings)
        descriptions = service.create_lesson_descriptors(recognizer)
        reader = create_live_reader(recognizer, pack, partial(descriptions.in_use, user_id))
        while True:
            pipe.send(handle_request(reader, pipe.recv()))
    except SetupError as error:
        # Its text is for the operator, and may name the server's files.
        log.error("%s", error)
        pipe.send(SetupError(NOT_SET_UP))
    except SonqolError as error:
        pipe.send(error)
    except Exception:
        log.exception("The live reader cannot go on")
