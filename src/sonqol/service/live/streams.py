"""Runs live streams: a few at a time, and one for each signer."""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Protocol

from sonqol.domain.errors import InvalidInputError
from sonqol.packs.pack import Pack
from sonqol.recognition.live import Update, Utterance
from sonqol.service.accounts.accounts import Account
from sonqol.service.errors import BusyError
from sonqol.service.jobs.job import Job
from sonqol.service.limits import RateLimit
from sonqol.service.live.frames import Backlog, Command
from sonqol.service.live.process import ReaderProcess, open_reader, query_reader
from sonqol.service.live.sentences import keep_sentence
from sonqol.service.service import Service

STARTS = RateLimit("live streams", 10, "minute")
SILENT_SECONDS = 30
"""A stream with no frames for this long releases its slot."""
IDLE_SECONDS = 30 * 60
"""A stream with no signs for this long releases its slot."""

_SLOT_TIMEOUT_SECONDS = 3
_MAX_PENDING_SENTENCES = 5


class StreamListener(Protocol):
    """Receives a stream's results, for the signer's client."""

    async def on_ready(self) -> None: ...

    async def on_frame(self, time: float, update: Update) -> None: ...

    async def on_sentence(self, message: Job) -> None: ...


class Streams:
    """Use it from one event loop."""

    def __init__(self, service: Service) -> None:
        self._service = service
        self._signers: set[str] = set()

    async def run(
        self, user: Account, pack_name: str, backlog: Backlog, listener: StreamListener
    ) -> None:
        """Until the signer finishes. Errors may come in an `ExceptionGroup`."""
        service = self._service
        pack = await asyncio.to_thread(self._authorize_stream, user, pack_name)
        # Writing may wait for an LLM, and reading must go on meanwhile.
        utterances: asyncio.Queue[Utterance | None] = asyncio.Queue(_MAX_PENDING_SENTENCES)
        async with asyncio.TaskGroup() as tasks:
            async with (
                self._acquire_slot(user.id),
                open_reader(service.settings, user.id, pack.name) as reader,
            ):
                tasks.create_task(self._write_sentences(user.id, pack, utterances, listener))
                await query_reader(reader, Command.RESET, service.settings.stall_seconds)
                await listener.on_ready()
                await self._read_signs(user.id, reader, backlog, utterances, listener)
            await utterances.put(None)

    def _authorize_stream(self, user: Account, pack_name: str) -> Pack:
        packs = self._service.packs
        pack = packs.load(packs.choose_one(pack_name or user.pack, user.language))
        self._service.limits.consume(user.id, STARTS)
        return pack

    @asynccontextmanager
    async def _acquire_slot(self, user_id: str) -> AsyncIterator[None]:
        # The signer's last stream may still be closing.
        deadline = time.monotonic() + _SLOT_TIMEOUT_SECONDS
        limit = self._service.settings.live_streams
        while user_id in self._signers or len(self._signers) >= limit:
            if time.monotonic() > deadline:
                raise BusyError(f"There is room for {limit} live streams, one for each user.", 30)
            await asyncio.sleep(0.1)
        self._signers.add(user_id)
        try:
            yield
        finally:
            self._signers.discard(user_id)
            self._service.captions.show_signing(user_id, ())

    async def _read_signs(
        self,
        user_id: str,
        reader: ReaderProcess,
        backlog: Backlog,
        utterances: asyncio.Queue[Utterance | None],
        listener: StreamListener,
    ) -> None:
        signed_at, request = time.monotonic(), None
        while request is not Command.FINISH:
            try:
                request = await asyncio.wait_for(backlog.take(), SILENT_SECONDS)
            except TimeoutError:
                request = Command.FINISH
            update = await query_reader(reader, request, self._service.settings.stall_seconds)
            self._service.captions.show_signing(user_id, update.signs[: update.settled])
            if isinstance(request, list):
                await listener.on_frame(request[-1].time, update)
            if update.finished:
                signed_at = time.monotonic()
                await utterances.put(update.finished)
            if not update.signs and time.monotonic() - signed_at > IDLE_SECONDS:
                raise InvalidInputError(f"Nothing was signed for {IDLE_SECONDS // 60} minutes.")

    async def _write_sentences(
        self,
        user_id: str,
        pack: Pack,
        utterances: asyncio.Queue[Utterance | None],
        listener: StreamListener,
    ) -> None:
        await asyncio.to_thread(self._service.writer.warm, pack.word_language)
        while utterance := await utterances.get():
            message = await asyncio.to_thread(
                keep_sentence, self._service, user_id, pack, utterance
            )
            self._service.captions.show_unconfirmed(message)
            await listener.on_sentence(message)
