"""The delivery of one payload, which may take several Telegram messages."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any

from aiogram.exceptions import TelegramBadRequest
from aiogram.methods import EditMessageText, SendMessage
from aiogram.types import InlineKeyboardMarkup, Message, ReplyParameters

from sonqol.bot.connection import Connection
from sonqol.bot.keyboards import Rows
from sonqol.bot.payloads import DeleteMessagesPayload, Note, enqueue_payload
from sonqol.service.messaging.queue import Mail
from sonqol.service.service import Service


class DeliveryContext:
    """Each part is recorded before the next is sent, so a retry resumes after the last one."""

    def __init__(self, service: Service, connection: Connection, mail: Mail) -> None:
        self.service = service
        self.connection = connection
        self.mail = mail
        self.chat = mail.chat
        self.user = mail.user_id or ""
        self._step = 0
        self._recorded = mail.step
        self._posts: list[tuple[int, str]] = []
        self._replaced: list[int] = []

    def send_once(self, send_part: Callable[[], Message], subject: str | None = None) -> None:
        if self._step >= self.mail.step:
            if self._step > self._recorded:
                with self.service.transaction():
                    self.service.outbox.advance(self.mail, self._step)
                    self._record_posts()
                self._recorded = self._step
            sent = send_part()
            if subject is not None:
                self._posts.append((sent.message_id, subject))
        self._step += 1

    def send_note(self, note: Note, *, replacing: bool = True) -> None:
        parts, subject = note.text.split_to_fit(), note.subject
        if subject is not None and replacing and self.mail.step == 0:
            self._replaced = self.service.posts.list_by_subject(self.chat, subject)
        if note.edits is not None and len(parts) == 1 and self._edit_message(note, note.edits):
            return
        for part in parts:
            method = SendMessage(
                chat_id=self.chat,
                text=part.text,
                entities=part.entities,
                reply_markup=build_keyboard(note.rows) if part is parts[-1] else None,
                reply_parameters=build_reply_parameters(note.answers) if part is parts[0] else None,
                disable_notification=note.quiet or None,
            )
            self.send_once(partial(self.connection.call, method), subject)

    @contextmanager
    def acknowledge(self) -> Iterator[None]:
        with self.service.outbox.acknowledge(self.mail):
            self._record_posts()
            yield

    def _edit_message(self, note: Note, number: int) -> bool:
        """False if the message is deleted or too old to edit."""
        try:
            self.connection.call(
                EditMessageText(
                    chat_id=self.chat,
                    message_id=number,
                    text=note.text.text,
                    entities=note.text.entities,
                    reply_markup=build_keyboard(note.rows),
                )
            )
        except TelegramBadRequest as error:
            if "not modified" not in error.message:
                return False
        self._replaced = [other for other in self._replaced if other != number]
        self._posts.append((number, note.subject or ""))
        return True

    def _record_posts(self) -> None:
        posts = self.service.posts
        if self._posts and self._replaced:
            posts.delete(self.chat, self._replaced)
            enqueue_payload(
                self.service.outbox,
                self.chat,
                self.user,
                DeleteMessagesPayload(numbers=self._replaced),
            )
        for number, subject in self._posts:
            if subject:
                posts.record(self.user, self.chat, number, subject)
            else:
                posts.delete(self.chat, [number])
        self._posts, self._replaced = [], []


def build_keyboard(rows: Rows) -> InlineKeyboardMarkup | None:
    filled: Any = [row for row in rows if row]
    return InlineKeyboardMarkup(inline_keyboard=filled) if filled else None


def build_reply_parameters(number: int | None) -> ReplyParameters | None:
    if number is None:
        return None
    return ReplyParameters(message_id=number, allow_sending_without_reply=True)
