"""Updates by webhook. The answer is 200 only once the update is stored."""

import asyncio
import logging
import re
import secrets
from urllib.parse import urlsplit

from aiogram.exceptions import AiogramError, TelegramBadRequest
from aiogram.methods import TelegramMethod
from fastapi import APIRouter, Request
from pydantic import BaseModel

from sonqol.bot.connection import Connection
from sonqol.bot.updates import KINDS, store
from sonqol.domain.errors import InvalidInputError, SetupError
from sonqol.service.errors import ForbiddenError
from sonqol.service.service import Service
from sonqol.settings import Settings

log = logging.getLogger(__name__)

PATH = "/telegram/webhook"
CHECK_INTERVAL_S = 60.0


class WebhookStatus(BaseModel):
    url: str
    """Empty if no webhook is set."""
    pending_update_count: int = 0
    last_error_message: str | None = None


class GetWebhookStatus(TelegramMethod[WebhookStatus]):
    """`getWebhookInfo`, with only the fields that Sonqol reads."""

    __returning__ = WebhookStatus
    __api_method__ = "getWebhookInfo"


def get_polling_conflict(settings: Settings, webhook: WebhookStatus) -> str | None:
    """An error message if polling would delete another installation's webhook."""
    if webhook.url in ("", f"{settings.public_url}{PATH}"):
        return None
    return (
        f"This bot has a webhook at {urlsplit(webhook.url).hostname}, which polling would delete."
        " Use another SONQOL_TELEGRAM_TOKEN or, if that server is retired, call the Bot API's"
        " deleteWebhook."
    )


class Webhook:
    def __init__(self, service: Service, connection: Connection, secret: str) -> None:
        if service.settings.public_url is None:
            raise SetupError("A webhook needs SONQOL_PUBLIC_URL: this server's HTTPS address.")
        if not re.fullmatch("[A-Za-z0-9_-]{16,256}", secret):
            raise SetupError(
                "SONQOL_TELEGRAM_WEBHOOK_SECRET must be 16 to 256 Latin letters, digits, _ or -."
            )
        self._service = service
        self._connection = connection
        self._secret = secret
        self.router = APIRouter(include_in_schema=False)
        self.router.post(PATH)(self._take_update)

    async def register(self) -> None:
        address = f"{self._service.settings.public_url}{PATH}"
        try:
            await self._connection.bot.set_webhook(
                address, secret_token=self._secret, allowed_updates=KINDS
            )
        except TelegramBadRequest as error:
            raise SetupError(f"Telegram refused the webhook {address}: {error.message}") from None

    async def keep_registered(self) -> None:
        """Sets the webhook again whenever another program deletes it. Runs until cancelled."""
        while True:
            await asyncio.sleep(CHECK_INTERVAL_S)
            try:
                if not (await self._connection.bot(GetWebhookStatus())).url:
                    log.warning("The webhook was deleted by another program. Setting it again.")
                    await self.register()
            except (AiogramError, SetupError) as error:
                log.warning("The webhook check failed: %s", type(error).__name__)

    async def _take_update(self, request: Request) -> None:
        given = request.headers.get("X-Telegram-Bot-Api-Secret-Token", "")
        if not secrets.compare_digest(given.encode(), self._secret.encode()):
            raise ForbiddenError("Only Telegram may call this.")
        try:
            update = await request.json()
            await asyncio.to_thread(store, self._service, self._connection.bot.id, [update])
        except ValueError, TypeError, LookupError, AttributeError:
            raise InvalidInputError("This is not a Telegram update.") from None
