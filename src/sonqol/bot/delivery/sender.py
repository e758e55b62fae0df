"""Delivers each kind of payload, and classifies failures as transient or permanent."""

import logging
from contextlib import suppress
from datetime import timedelta

from aiogram.exceptions import (
    AiogramError,
    TelegramBadRequest,
    TelegramEntityTooLarge,
    TelegramForbiddenError,
    TelegramMigrateToChat,
    TelegramRetryAfter,
)
from aiogram.methods import DeleteMessages

from sonqol.bot.connection import Connection
from sonqol.bot.delivery import attachments, relay
from sonqol.bot.delivery.context import DeliveryContext
from sonqol.bot.localizer import Localizer, localize_error
from sonqol.bot.payloads import (
    PAYLOAD_ADAPTER,
    Archive,
    Credential,
    DeleteMessagesPayload,
    Drawing,
    Note,
    OutboxPayload,
    Speech,
    enqueue_payload,
)
from sonqol.bot.rich import Rich
from sonqol.domain.errors import SonqolError
from sonqol.service.enums import Progress, Trouble
from sonqol.service.messaging.payloads import ContactRemoved, Relay, Report
from sonqol.service.messaging.queue import INFRASTRUCTURE_ERRORS, Mail
from sonqol.service.service import Service
from sonqol.service.values import now

log = logging.getLogger(__name__)

RETRY_TIMEOUT = timedelta(days=1)
"""How long a payload is retried while Telegram is unreachable."""

_MAX_ATTEMPTS = 3
_MAX_BACKOFF_SECONDS = 60
_UNSENDABLE = (Trouble.BLOCKED, Trouble.LEFT, Trouble.REFUSED, Trouble.TIMED_OUT)


class OutboxSender:
    def __init__(self, service: Service, connection: Connection) -> None:
        self._service = service
        self._connection = connection

    def deliver(self, mail: Mail) -> None:
        delivery, outbox = (
            DeliveryContext(self._service, self._connection, mail),
            self._service.outbox,
        )
        payload = None
        try:
            trouble = self._send_payload(
                delivery, payload := PAYLOAD_ADAPTER.validate_python(mail.body)
            )
        except TelegramRetryAfter as error:
            return outbox.postpone(mail, error.retry_after, count_attempt=False)
        except TelegramMigrateToChat as error:
            # Message ids are per chat: in the supergroup, the old ones name other messages.
            body = {key: mail.body[key] for key in mail.body.keys() - {"answers", "edits"}}
            return outbox.redirect(mail, error.migrate_to_chat_id, body)
        except INFRASTRUCTURE_ERRORS:
            raise
        except Exception as error:
            if (trouble := _classify_permanent_error(mail, error)) is None:
                return outbox.postpone(
                    mail, min(2 ** min(mail.attempts - 1, 10), _MAX_BACKOFF_SECONDS)
                )
        with delivery.acknowledge():
            self._record_outcome(mail, payload, trouble)
        return None

    def _send_payload(self, delivery: DeliveryContext, payload: OutboxPayload) -> Trouble | None:
        if isinstance(payload, Note):
            delivery.send_note(payload)
            return None
        _ = Localizer(self._service.accounts.get(delivery.user).language)
        match payload:
            case Relay():
                return relay.relay_message(delivery, _, payload)
            case Report():
                relay.report_progress(delivery, _, payload)
            case ContactRemoved(name=name):
                text = _("👋 {name} is no longer your contact. No more messages pass.", name=name)
                delivery.send_note(Note(text=Rich(text=text)))
            case DeleteMessagesPayload(numbers=numbers):
                with suppress(TelegramBadRequest):  # Telegram keeps what is over two days old.
                    self._connection.call(
                        DeleteMessages(chat_id=delivery.chat, message_ids=numbers[:100])
                    )
            case _ if delivery.mail.is_exhausted:
                # Generating it may be what crashes the process.
                return Trouble.REFUSED
            case Drawing() | Speech() | Archive() | Credential():
                try:
                    attachments.send_attachment(delivery, _, payload)
                except SonqolError as error:
                    delivery.send_note(Note(text=Rich(text=localize_error(_, error))))
        return None

    def _record_outcome(
        self, mail: Mail, payload: OutboxPayload | None, trouble: Trouble | None
    ) -> None:
        failed = trouble in _UNSENDABLE
        match payload:
            case Relay(message_id=message_id):
                progress = Progress.FAILED if failed else Progress.DELIVERED
                self._service.sending.record_delivery(message_id, progress, trouble)
            case Note(outcome=outcome) if outcome is not None:
                text = outcome.failed if failed else outcome.delivered
                notice = Note(text=Rich(text=text), rows=outcome.retry if failed else [])
                enqueue_payload(self._service.outbox, outcome.chat, mail.user_id, notice)
            case ContactRemoved():
                # It may have held the last trace of a deleted account.
                self._service.cleanup.scrub_after_commit()


def _classify_permanent_error(mail: Mail, error: Exception) -> Trouble | None:
    """None if `error` is transient."""
    if not isinstance(error, (AiogramError, TimeoutError)):
        log.error("Mail %s could not be prepared", mail.id, exc_info=error)
        return Trouble.REFUSED if mail.attempts >= _MAX_ATTEMPTS else None
    log.warning("Mail %s was rejected: %s", mail.id, type(error).__name__)
    if isinstance(error, TelegramForbiddenError):
        return Trouble.BLOCKED
    if isinstance(error, (TelegramBadRequest, TelegramEntityTooLarge)):
        return Trouble.BLOCKED if "chat not found" in error.message else Trouble.REFUSED
    # A payload that only aged while the server was stopped still gets its retries.
    expired = mail.attempts >= _MAX_ATTEMPTS and now() - mail.created_at > RETRY_TIMEOUT
    return Trouble.TIMED_OUT if expired else None
