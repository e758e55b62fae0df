"""Delivers a confirmed message to its recipient, and a progress report to its author."""

import logging
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial

from aiogram.exceptions import TelegramNetworkError, TelegramRetryAfter, TelegramServerError
from aiogram.methods import SendVoice
from aiogram.types import BufferedInputFile
from aiogram.types import Message as TelegramMessage

from sonqol.bot.delivery.context import DeliveryContext, build_reply_parameters
from sonqol.bot.localizer import Localizer
from sonqol.bot.payloads import Note, message_subject, progress_subject
from sonqol.bot.rich import CAPTION_LIMIT, MESSAGE_LIMIT
from sonqol.bot.views.message import build_progress_note, build_relayed_note
from sonqol.domain.errors import NotFoundError
from sonqol.service.enums import Form, Progress, Trouble
from sonqol.service.messaging.messages import Message
from sonqol.service.messaging.payloads import Relay, Report
from sonqol.service.messaging.queue import INFRASTRUCTURE_ERRORS

log = logging.getLogger(__name__)

_TRANSIENT_ERRORS = (TelegramNetworkError, TelegramServerError)
_PROPAGATED_ERRORS = (TelegramRetryAfter, *INFRASTRUCTURE_ERRORS)
_MAX_VOICE_ATTEMPTS = 3


def relay_message(delivery: DeliveryContext, _: Localizer, payload: Relay) -> Trouble | None:
    """The text is delivered even if its voice note fails."""
    message = _find_message(delivery, payload.message_id)
    if message is None or message.contact is None or message.contact.ended:
        return Trouble.LEFT
    corrected = delivery.service.posts.list_by_subject(
        delivery.chat, message_subject(message.corrects or "")
    )
    note = build_relayed_note(_, message).model_copy(
        update={"answers": next(iter(corrected), None)}
    )
    form = Form.TEXT if message.contact.invited else message.contact.form
    speak = partial(delivery.service.media.synthesize_relayed_voice, message)
    if form is Form.VOICE and note.text.fits(CAPTION_LIMIT):
        if trouble := _send_voice(delivery, message, speak, note):
            delivery.send_note(note, replacing=False)
        return trouble
    if form is Form.TEXT or not note.text.fits(MESSAGE_LIMIT):
        delivery.send_note(note, replacing=False)
        return None if note.text.fits(MESSAGE_LIMIT) else Trouble.SPLIT
    # Synthesize the voice while the text is being sent.
    with ThreadPoolExecutor(1, "voice") as executor:
        sound = executor.submit(speak)
        delivery.send_note(note, replacing=False)
        return _send_voice(
            delivery, message, sound.result, build_relayed_note(_, message, brief=True)
        )


def report_progress(delivery: DeliveryContext, _: Localizer, payload: Report) -> None:
    message = _find_message(delivery, payload.message_id)
    if message is None or message.progress is not payload.progress:
        return  # A newer report is queued.
    shown = delivery.service.posts.list_by_subject(delivery.chat, progress_subject(message.id))
    # An edit triggers no notification, and a failure needs one.
    edits = shown[-1] if shown and message.progress is not Progress.FAILED else None
    delivery.send_note(build_progress_note(_, message).model_copy(update={"edits": edits}))


def classify_voice_error(error: Exception) -> Trouble:
    return Trouble.VOICE_FORBIDDEN if "VOICE_MESSAGES_FORBIDDEN" in str(error) else Trouble.NO_VOICE


def _send_voice(
    delivery: DeliveryContext, message: Message, speak: Callable[[], bytes], caption: Note
) -> Trouble | None:
    def send_part() -> TelegramMessage:
        method = SendVoice(
            chat_id=delivery.chat,
            voice=BufferedInputFile(speak(), "voice.ogg"),
            reply_parameters=build_reply_parameters(caption.answers),
            disable_notification=caption.quiet or None,
            **caption.text.split_to_fit(CAPTION_LIMIT)[0].as_caption(),
        )
        return delivery.connection.uploads.send(method)

    try:
        delivery.send_once(send_part, message_subject(message.id))
    except _PROPAGATED_ERRORS:
        raise
    except Exception as error:
        if isinstance(error, _TRANSIENT_ERRORS) and delivery.mail.attempts < _MAX_VOICE_ATTEMPTS:
            raise
        log.warning("Message %s goes without its voice: %s", message.id, type(error).__name__)
        return classify_voice_error(error)
    return None


def _find_message(delivery: DeliveryContext, message_id: str) -> Message | None:
    try:
        return delivery.service.messages.get(delivery.user, message_id)
    except NotFoundError:
        return None
