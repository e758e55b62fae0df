"""Payloads whose content is generated at delivery: drawings, voice, the export and secrets."""

import tempfile

from aiogram.enums import ChatAction
from aiogram.exceptions import TelegramBadRequest, TelegramEntityTooLarge
from aiogram.methods import SendAnimation, SendDocument, SendVoice
from aiogram.types import BufferedInputFile
from aiogram.utils.formatting import Code

from sonqol.bot.delivery.context import DeliveryContext, build_keyboard
from sonqol.bot.delivery.relay import classify_voice_error
from sonqol.bot.localizer import Localizer, UserFacingError
from sonqol.bot.payloads import Archive, Credential, Drawing, Note, Speech
from sonqol.bot.rich import CAPTION_LIMIT, Rich
from sonqol.domain.errors import SonqolError
from sonqol.service.enums import Trouble
from sonqol.service.errors import TryLaterError


def send_attachment(
    delivery: DeliveryContext, _: Localizer, payload: Drawing | Speech | Archive | Credential
) -> None:
    match payload:
        case Drawing():
            _send_drawing(delivery, payload)
        case Speech():
            _send_speech(delivery, _, payload)
        case Archive():
            _send_export(delivery, _)
        case Credential(kind="key"):
            _send_key(delivery, _)
        case Credential(kind="link"):
            _send_link(delivery, _)


def _send_drawing(delivery: DeliveryContext, payload: Drawing) -> None:
    media = delivery.service.media
    with delivery.connection.showing(ChatAction.UPLOAD_VIDEO, delivery.chat):
        if payload.lesson_id is not None:
            video = media.render_lesson(delivery.user, payload.lesson_id)
        else:
            video = media.render_signs(delivery.user, payload.pack, payload.words)
    delivery.connection.uploads.send(
        SendAnimation(
            chat_id=delivery.chat,
            animation=BufferedInputFile(video, "sign.mp4"),
            reply_markup=build_keyboard(payload.rows),
            **payload.caption.split_to_fit(CAPTION_LIMIT)[0].as_caption(),
        )
    )


def _send_speech(delivery: DeliveryContext, _: Localizer, payload: Speech) -> None:
    try:
        with delivery.connection.showing(ChatAction.RECORD_VOICE, delivery.chat):
            sound = delivery.service.media.synthesize_voice(
                delivery.user, payload.sentence, payload.job_id
            )
    except TryLaterError:
        raise
    except SonqolError:
        raise UserFacingError(_("🔇 No voice can be made for this text.")) from None
    caption = Rich(text=f"🔊 {payload.sentence.text}").split_to_fit(CAPTION_LIMIT)[0]
    voice = BufferedInputFile(sound, "voice.ogg")
    try:
        delivery.connection.uploads.send(
            SendVoice(chat_id=delivery.chat, voice=voice, **caption.as_caption())
        )
    except TelegramBadRequest as error:
        if classify_voice_error(error) is not Trouble.VOICE_FORBIDDEN:
            raise
        raise UserFacingError(
            _("🔇 Your Telegram privacy settings refuse voice messages.")
        ) from None


def _send_export(delivery: DeliveryContext, _: Localizer) -> None:
    with tempfile.TemporaryFile() as file:
        delivery.service.exporter.write(delivery.user, file)
        file.seek(0)
        archive = BufferedInputFile(file.read(), "sonqol.zip")
    caption = _("📦 Everything that this server keeps about you.")
    try:
        delivery.connection.call(
            SendDocument(chat_id=delivery.chat, document=archive, caption=caption)
        )
    except TelegramEntityTooLarge:
        raise UserFacingError(
            _("📦 Your data is too large for Telegram. Download it with a key: /apikey")
        ) from None


def _send_key(delivery: DeliveryContext, _: Localizer) -> None:
    credentials = delivery.service.credentials
    made = credentials.create_key(delivery.user, "Telegram")
    warning = _(
        "🔑 Your new key. Whoever has it can act as you. Copy it, then delete this message."
    )
    try:
        delivery.send_note(Note(text=Rich.of(warning, Code(made.key))))
    except BaseException:
        credentials.revoke_key(delivery.user, made.id)
        raise


def _send_link(delivery: DeliveryContext, _: Localizer) -> None:
    service = delivery.service
    link = service.credentials.create_sign_in_link(delivery.user, service.settings.address)
    warning = _("🌐 This link opens the web page as you. It works once, within an hour.")
    delivery.send_note(Note(text=Rich.of(warning, link)))
