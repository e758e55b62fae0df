"""The connection to the Bot API, for the event loop and for handlers on other threads."""

import asyncio
import logging
from collections.abc import Coroutine, Iterator
from concurrent.futures import CancelledError, Future
from contextlib import contextmanager
from typing import IO, Any

from aiogram import Bot
from aiogram.client.default import DefaultBotProperties
from aiogram.client.session.aiohttp import AiohttpSession
from aiogram.client.telegram import TelegramAPIServer
from aiogram.enums import ChatAction
from aiogram.exceptions import AiogramError
from aiogram.methods import SendChatAction, TelegramMethod
from aiogram.utils.token import TokenValidationError
from pydantic import BaseModel

from sonqol.bot.downloads import Downloads
from sonqol.bot.uploads import Uploads
from sonqol.domain.errors import SetupError
from sonqol.service.errors import LeaseLostError
from sonqol.service.jobs.fetching import FETCH_SECONDS
from sonqol.settings import Settings

log = logging.getLogger(__name__)


WRONG_TOKEN = "SONQOL_TELEGRAM_TOKEN is not a working token. Copy it again from @BotFather."

_CALL_SECONDS = 120
_HINT_SECONDS = 5
_NOTICEABLE_SECONDS = 0.3
_ACTION_SECONDS = 4
"""Telegram shows an action such as "typing" for five."""


class BotIdentity(BaseModel):
    username: str
    supports_inline_queries: bool = False


class GetBotIdentity(TelegramMethod[BotIdentity]):
    """`getMe`. aiogram's `GetMe` requires fields that an older Bot API server does not send."""

    __returning__ = BotIdentity
    __api_method__ = "getMe"


class Connection:
    def __init__(self, settings: Settings) -> None:
        assert settings.telegram_token is not None
        api = TelegramAPIServer.from_base(settings.telegram_api, is_local=settings.telegram_local)
        try:
            self.bot = Bot(
                settings.telegram_token.get_secret_value(),
                AiohttpSession(api=api),
                # A preview would have Telegram visit each link, sign-in links included.
                DefaultBotProperties(link_preview_is_disabled=True),
            )
        except TokenValidationError:
            raise SetupError(WRONG_TOKEN) from None
        self.downloads = Downloads(self.bot)
        self.uploads = Uploads(self.call)
        self.username = ""
        self.has_inline_mode = False

    async def open(self) -> None:
        self._loop = asyncio.get_running_loop()
        me = await self.bot(GetBotIdentity())
        self.username, self.has_inline_mode = me.username, me.supports_inline_queries

    def call[Result](self, method: TelegramMethod[Result]) -> Result:
        return self._wait_for(self.bot(method, _CALL_SECONDS), _CALL_SECONDS)

    def download(self, file_id: str, out: IO[bytes]) -> None:
        self._wait_for(self.downloads.fetch(file_id, out), FETCH_SECONDS)

    def hint(self, method: TelegramMethod[Any]) -> None:
        """For what is of use only at once, such as stopping a spinner. Nobody waits for it."""
        self._start(self._try(method))

    @contextmanager
    def showing(self, action: ChatAction, chat: int) -> Iterator[None]:
        """The chat's header says that the bot is at work, if the work takes long enough."""

        async def keep_showing() -> None:
            await asyncio.sleep(_NOTICEABLE_SECONDS)
            while True:
                await self._try(SendChatAction(chat_id=chat, action=action))
                await asyncio.sleep(_ACTION_SECONDS)

        shown = self._start(keep_showing())
        try:
            yield
        finally:
            shown.cancel()

    async def _try(self, method: TelegramMethod[Any]) -> None:
        try:
            await self.bot(method, _HINT_SECONDS)
        except AiogramError as error:
            log.info("%s failed: %s", method.__api_method__, type(error).__name__)

    def _start[Result](self, work: Coroutine[Any, Any, Result]) -> Future[Result]:
        """Once the server has stopped, the mail in hand is left for the next one."""
        if self._loop.is_closed():
            work.close()
            raise LeaseLostError
        return asyncio.run_coroutine_threadsafe(work, self._loop)

    def _wait_for[Result](self, work: Coroutine[Any, Any, Result], seconds: int) -> Result:
        future = self._start(work)
        try:
            return future.result(seconds + _HINT_SECONDS)
        except CancelledError:
            raise LeaseLostError from None
        finally:
            future.cancel()
