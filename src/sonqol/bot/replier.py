"""Queues a handler's replies, and resolves the chat messages that an update refers to."""

import time
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import Any

from aiogram.types import Message as TelegramMessage

from sonqol.bot.keyboards import Rows
from sonqol.bot.payloads import Note, OutboxPayload, enqueue_payload
from sonqol.bot.rich import Line, Rich
from sonqol.bot.transaction import UpdateTransaction
from sonqol.domain.errors import NotFoundError
from sonqol.service.messaging.contacts import Contact
from sonqol.service.messaging.messages import Message
from sonqol.service.service import Service

_SUBJECT_TIMEOUT_SECONDS = 2.0


@dataclass
class Replier:
    service: Service
    transaction: UpdateTransaction
    user_id: str
    chat_id: int
    message_id: int | None = None
    """The text message whose button was pressed. `show` edits it."""
    toast: str | None = None
    """The answer to the callback query."""

    def enqueue(self, payload: OutboxPayload, chat_id: int | None = None) -> None:
        outbox, chat_id = self.service.outbox, chat_id or self.chat_id
        self.transaction.defer(partial(enqueue_payload, outbox, chat_id, self.user_id, payload))

    def send(self, *lines: Line, rows: Rows | None = None, **options: Any) -> None:
        """Send a new message. `options` are fields of `Note`."""
        self.enqueue(Note(text=Rich.of(*lines), rows=rows or [], **options))

    def show(self, *lines: Line, rows: Rows | None = None, **options: Any) -> None:
        """Edit `message_id`, or send a new message if it is None."""
        self.send(*lines, rows=rows, edits=self.message_id, **options)

    def show_screen(self, subject: str, *lines: Line, rows: Rows) -> None:
        """Edit `message_id` only if it has this `subject`, so that a linking message stays."""
        edits = self.message_id if self.get_subject(self.message_id) == subject else None
        self.send(*lines, rows=rows, subject=subject, edits=edits)

    def get_subject(self, message_id: int | None) -> str | None:
        """The recorded subject of a chat message. It may wait, so call it before `begin`."""
        deadline = time.monotonic() + _SUBJECT_TIMEOUT_SECONDS
        while message_id is not None:
            # A fast reply can arrive after Telegram accepts a message and before it is recorded.
            in_flight = self.service.outbox.is_busy(self.chat_id)
            subject = self.service.posts.get_subject(self.chat_id, message_id)
            if subject or not in_flight or time.monotonic() > deadline:
                return subject
            time.sleep(0.02)
        return None

    def find_message(self, message: TelegramMessage | None) -> Message | None:
        """The stored message between the user and a contact that `message` displays."""
        if message is not None and (subject := self.get_subject(message.message_id)):
            with suppress(NotFoundError):
                return self.service.messages.get(self.user_id, subject.partition(":")[2])
        return None

    def find_addressee(self, message: TelegramMessage) -> Contact | None:
        """The contact whose message `message` replies to."""
        replied = self.find_message(message.reply_to_message)
        return replied.contact if replied else None
