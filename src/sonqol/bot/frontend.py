"""The bot as a part of `serve`: its background task, and its webhook if it has one."""

import asyncio
import logging
from contextlib import aclosing

from aiogram.exceptions import (
    AiogramError,
    TelegramNotFound,
    TelegramRetryAfter,
    TelegramUnauthorizedError,
)

from sonqol.bot.connection import WRONG_TOKEN, Connection
from sonqol.bot.delivery.sender import OutboxSender
from sonqol.bot.dispatcher import Dispatcher
from sonqol.bot.menus import set_menus
from sonqol.bot.updates import poll
from sonqol.bot.webhook import GetWebhookStatus, Webhook, get_polling_conflict
from sonqol.domain.errors import SetupError
from sonqol.service.events import FINISHED
from sonqol.service.messaging.consumer import consume_queue
from sonqol.service.service import Service

log = logging.getLogger(__name__)

_LONGEST_PAUSE = 30.0


class Frontend:
    def __init__(self, service: Service) -> None:
        self._service = service
        self._connection = connection = Connection(service.settings)
        self._dispatcher = Dispatcher(service, connection)
        secret = service.settings.telegram_webhook_secret
        self._webhook = Webhook(service, connection, secret.get_secret_value()) if secret else None
        self.routers = [self._webhook.router] if self._webhook else []

    async def run(self) -> None:
        """Until cancelled."""
        service, connection = self._service, self._connection
        try:
            await self._connect()
            async with asyncio.TaskGroup() as tasks:
                if self._webhook is None:
                    tasks.create_task(poll(service, connection))
                else:
                    tasks.create_task(self._webhook.keep_registered())
                tasks.create_task(
                    consume_queue(service.inbox, service.events, self._dispatcher.handle)
                )
                tasks.create_task(
                    consume_queue(
                        service.outbox, service.events, OutboxSender(service, connection).deliver
                    )
                )
                tasks.create_task(service.fetcher.run(connection.downloads.fetch))
                tasks.create_task(self._announce())
                tasks.create_task(set_menus(connection.bot))
        except ExceptionGroup as errors:
            # `serve` stops with the message of a `SetupError`, but must see it bare.
            raise errors.exceptions[0] from None
        finally:
            await connection.bot.session.close()

    async def _connect(self) -> None:
        pause = 0.0
        while True:
            try:
                await self._connection.open()
                await (self._webhook.register() if self._webhook else self._delete_own_webhook())
            except TelegramUnauthorizedError, TelegramNotFound:
                raise SetupError(WRONG_TOKEN) from None
            except AiogramError as error:
                log.warning("Telegram cannot be reached yet: %s", type(error).__name__)
                pause = min(2 * pause + 0.5, _LONGEST_PAUSE)
                await asyncio.sleep(
                    error.retry_after if isinstance(error, TelegramRetryAfter) else pause
                )
            else:
                log.info("The bot is at https://t.me/%s", self._connection.username)
                return

    async def _delete_own_webhook(self) -> None:
        webhook = await self._connection.bot(GetWebhookStatus())
        if conflict := get_polling_conflict(self._service.settings, webhook):
            raise SetupError(conflict)
        if webhook.url:
            await self._connection.bot.delete_webhook()

    async def _announce(self) -> None:
        async with aclosing(self._service.events.watch_topic(FINISHED)) as ticks:
            async for _ in ticks:
                try:
                    await asyncio.to_thread(
                        self._service.history.announce, self._dispatcher.announce_job
                    )
                except Exception:
                    log.exception("The database gave no finished jobs")
