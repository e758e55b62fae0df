"""Taking updates from Telegram. Each is stored before Telegram is told that it has arrived."""

import asyncio
import logging
from collections.abc import Sequence
from typing import Any

from aiogram.exceptions import (
    AiogramError,
    TelegramConflictError,
    TelegramRetryAfter,
    TelegramUnauthorizedError,
)
from aiogram.methods import TelegramMethod

from sonqol.bot.connection import WRONG_TOKEN, Connection
from sonqol.domain.errors import SetupError
from sonqol.service.service import Service

log = logging.getLogger(__name__)

KINDS = ["message", "edited_message", "callback_query", "inline_query"]

Raw = dict[str, Any]

_LONG_POLL_SECONDS = 25
_LONGEST_PAUSE = 30.0
_STAND_BY_SECONDS = 10.0


class _GetRawUpdates(TelegramMethod[list[Raw]]):
    """One update that aiogram cannot parse would otherwise fail its whole batch, for ever."""

    __returning__ = list[Raw]
    __api_method__ = "getUpdates"

    offset: int | None
    timeout: int = _LONG_POLL_SECONDS
    allowed_updates: list[str] = KINDS


def store(service: Service, bot_id: int, updates: Sequence[Raw]) -> None:
    with service.transaction():
        for update in updates:
            sender = _sender(update)
            if sender is not None and service.inbox.is_new(f"{bot_id}:{update['update_id']}"):
                account = service.accounts.find_by_telegram_id(sender)
                service.inbox.put(sender, account.id if account else None, update)


def _sender(update: Raw) -> int | None:
    """None for what is not meant for the bot, such as a group's own talk."""
    event: Raw = next((update[kind] for kind in KINDS if kind in update), {})
    if "from" not in event or event["from"].get("is_bot"):
        return None
    if event.get("chat", {}).get("type", "private") != "private":
        said = event.get("text") or event.get("caption") or ""
        if "message" not in update or not said.startswith("/translate"):
            return None
    return int(event["from"]["id"])


async def poll(service: Service, connection: Connection) -> None:
    """Until cancelled."""
    offset, pause = None, 0.0
    while True:
        await asyncio.sleep(pause)
        try:
            updates = await connection.bot(_GetRawUpdates(offset=offset), _LONG_POLL_SECONDS + 10)
            if updates:
                await asyncio.to_thread(store, service, connection.bot.id, updates)
        except TelegramUnauthorizedError:
            raise SetupError(WRONG_TOKEN) from None
        except Exception as error:
            pause = _pause_after(error, pause)
        else:
            # After a quiet week the numbering starts again at random, so an offset is not kept.
            offset, pause = updates[-1]["update_id"] + 1 if updates else None, 0


def _pause_after(error: Exception, last_pause: float) -> float:
    if isinstance(error, TelegramRetryAfter):
        return error.retry_after
    if isinstance(error, TelegramConflictError):
        log.warning("Another process takes this bot's updates. This one stands by.")
        return _STAND_BY_SECONDS
    if isinstance(error, AiogramError):
        log.warning("Telegram gave no updates: %s", type(error).__name__)
    else:
        log.error("Updates could not be stored, and will be asked for again", exc_info=error)
    return min(2 * last_pause + 0.5, _LONGEST_PAUSE)
