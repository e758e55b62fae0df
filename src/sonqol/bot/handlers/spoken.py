"""Transcribes a voice message, for its speaker to confirm or for a signer to read."""

import io
import logging

from aiogram.enums import ChatAction
from aiogram.types import Message
from aiogram.utils.formatting import BlockQuote, Bold, Italic

from sonqol.bot.context import HandlerContext
from sonqol.bot.handlers.replies import list_recipients
from sonqol.bot.localizer import UserFacingError
from sonqol.bot.payloads import progress_subject
from sonqol.bot.routes import require_signer
from sonqol.bot.views.message import build_proposal_rows
from sonqol.domain.errors import InvalidInputError, SetupError
from sonqol.service.enums import Source
from sonqol.service.limits import RateLimit

log = logging.getLogger(__name__)

_VOICE_NOTES = RateLimit("voice notes to write down", 60, "hour")


def handle_voice(context: HandlerContext, message: Message, file_id: str) -> None:
    _, addressee = context._, context.reply.find_addressee(message)
    contacts = list_recipients(context, addressee)
    if not contacts:
        require_signer(context)
    text = _transcribe_voice(context, file_id)
    forwarded = message.forward_origin is not None and not context.is_contact_only
    if addressee is None and (forwarded or all(contact.invited for contact in contacts)):
        # A signer has passed on somebody's voice note, to read it.
        warning = _("🎤 Written down by a machine. Nobody has checked it, so it may be wrong.")
        context.reply.send(BlockQuote(text), Italic(warning), answers=message.message_id)
        return
    context.transaction.begin()
    proposed = context.service.sending.propose_text(context.user_id, text, Source.SPOKEN)
    context.reply.send(
        _("🎤 Is this what you said?"),
        BlockQuote(Bold(text)),
        _("They can only read it, so check each word. If it is wrong, type it or say it again."),
        rows=build_proposal_rows(_, proposed, contacts),
        subject=progress_subject(proposed.id),
        answers=message.message_id,
    )


def _transcribe_voice(context: HandlerContext, file_id: str) -> str:
    _, transcriber = context._, context.service.media.transcriber
    unable = UserFacingError(
        _("🎤 Voice cannot be written down right now. Please type your message.")
    )
    if not transcriber.available:
        raise unable
    context.service.limits.consume(context.user_id, _VOICE_NOTES)
    try:
        with context.connection.showing(ChatAction.TYPING, context.chat_id):
            context.connection.download(file_id, sound := io.BytesIO())
            text = transcriber.transcribe(sound.getvalue(), context.account.language)
    except SetupError as error:
        log.error("%s", error)
        raise unable from None
    except InvalidInputError:
        raise UserFacingError(
            _("🎤 This recording is too long or damaged. Record up to 5 minutes, or type.")
        ) from None
    if not text:
        raise UserFacingError(_("🎤 No speech was heard. Say it again, or type it."))
    return text
