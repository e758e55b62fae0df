"""Classifies a message: a command, a video, dialogue input, a reply or a question."""

import re

from aiogram.types import Message

from sonqol.bot.context import HandlerContext
from sonqol.bot.handlers import (
    account,
    asking,
    contacts,
    fixing,
    replies,
    sharing,
    signing,
    spoken,
    teaching,
)
from sonqol.bot.media import find_video, find_voice
from sonqol.bot.routes import COMMANDS, dispatch_command
from sonqol.bot.states import (
    NameForContact,
    Retake,
    VideoToTeach,
    WordingToType,
    WordToTeach,
    WordToType,
)
from sonqol.service.accounts.credentials import SECRET_PATTERN

_COMMAND = re.compile(r"/([A-Za-z_]+)(?:@(\w+))?(?:\s+(.*))?", re.DOTALL)
_UNUSABLE = (
    *("photo", "live_photo", "sticker", "document", "story", "paid_media"),
    *("location", "contact", "poll", "checklist", "dice", "game"),
)
"""Unsupported user content. Any other message is a service message, such as a pin notice."""


def parse_command(message: Message, username: str) -> tuple[str | None, str]:
    """The name of a command to this bot, and the text after it."""
    found = _COMMAND.fullmatch((message.text or message.caption or "").strip())
    if found is None or (found[2] or username).lower() != username.lower():
        return None, ""
    return found[1].lower(), found[3] or ""


def handle_message(context: HandlerContext, message: Message) -> None:
    name, rest = parse_command(message, context.connection.username)
    if message.chat.type != "private":
        if name == "translate":
            sharing.handle_group_request(context, message)
    elif clip := find_video(message, context.connection.downloads.largest):
        signing.handle_video(context, message, clip, rest if name == "teach" else "")
    elif voice := find_voice(message):
        spoken.handle_voice(context, message, voice.file_id)
    elif message.text is not None and name is not None:
        _run_command(context, name, rest)
    elif message.text is not None:
        _handle_text(context, message, message.text)
    elif any(getattr(message, kind, None) for kind in _UNUSABLE):
        _reject_unsupported(context, message)


def handle_edit(context: HandlerContext, message: Message) -> None:
    if message.text is not None and not re.search(SECRET_PATTERN, message.text):
        replies.handle_edit(context, message, message.text)


def _run_command(context: HandlerContext, name: str, rest: str) -> None:
    if name not in COMMANDS:
        context.reply.send(
            context._("❔ There is no such command here. This was not sent to anyone.")
        )
    context.dialogue.set_state(None)
    dispatch_command(context, name if name in COMMANDS else "help", rest)


def _handle_text(context: HandlerContext, message: Message, text: str) -> None:
    if secret := re.search(SECRET_PATTERN, text):
        return account.handle_key(context, message, secret[0])
    if addressee := context.reply.find_addressee(message):
        return replies.handle_text(context, message, text, addressee)
    match state := context.dialogue.get_state():
        case WordToType():
            fixing.handle_word(context, state, text)
        case WordingToType():
            fixing.handle_wording(context, state, text)
        case NameForContact():
            contacts.handle_name(context, state, text)
        case WordToTeach():
            teaching.handle_word(context, text)
        case VideoToTeach(album=None) | Retake():
            context.reply.send(context._("🎥 Send a video now, or /cancel."))
        case _ if context.is_contact_only:
            replies.handle_text(context, message, text, None)
        case _:
            asking.handle_question(context, message, text)
    return None


def _reject_unsupported(context: HandlerContext, message: Message) -> None:
    """Replies only once for each album."""
    _, album = context._, message.media_group_id
    if context.is_contact_only:
        text = _("Only text and voice are passed on. This was not sent to anyone.")
    else:
        text = _("Only video, text and voice work here. This was not sent to anyone.")
    context.transaction.begin()
    if album is None or context.service.outbox.is_new(f"unusable:{album}"):
        context.reply.send(text, answers=message.message_id)
