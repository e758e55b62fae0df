"""Typed messages between two people, and edits of them."""

from aiogram.types import Message
from aiogram.utils.formatting import BlockQuote, Bold

from sonqol.bot import callbacks
from sonqol.bot.context import HandlerContext
from sonqol.bot.keyboards import button
from sonqol.bot.localizer import UserFacingError
from sonqol.bot.payloads import DeleteMessagesPayload, message_subject, progress_subject
from sonqol.bot.routes import on_callback
from sonqol.bot.views.message import build_proposal_rows
from sonqol.service.enums import Progress, Source
from sonqol.service.messaging.contacts import Contact
from sonqol.service.messaging.messages import Message as StoredMessage


def handle_text(context: HandlerContext, message: Message, text: str, to: Contact | None) -> None:
    if not (contacts := list_recipients(context, to)):
        raise UserFacingError(
            context._("You have no contact here, so this was not sent to anyone.")
        )
    context.transaction.begin()
    stored = context.service.sending.submit_text(
        context.account,
        text,
        to.id if to else None,
        is_reply=message.reply_to_message is not None,
        is_forwarded=message.forward_origin is not None,
    )
    _record_post(context, message, stored)
    if stored.progress is Progress.PROPOSED:
        _ask_to_send(context, stored, contacts)


def handle_edit(context: HandlerContext, message: Message, text: str) -> None:
    """The recipient cannot see an edit, so it is proposed as a correction."""
    earlier, sending = context.reply.find_message(message), context.service.sending
    # Telegram also reports changes that are no edit, such as a link's preview.
    if earlier is None or earlier.sentence.text == text:
        return
    contacts = list_recipients(context, earlier.contact)
    context.transaction.begin()
    unsent = earlier.progress in (Progress.PROPOSED, Progress.FAILED)
    corrects = earlier.corrects if unsent else earlier.id
    to = earlier.contact.id if earlier.contact else None
    proposed = sending.propose_text(
        context.user_id, text, Source.TYPED, contact_id=to, corrects=corrects
    )
    _record_post(context, message, proposed)
    if earlier.progress is Progress.PROPOSED:
        # Or its Send button would still send the words that were taken back.
        sending.discard(context.user_id, earlier.id)
        context.reply.enqueue(
            DeleteMessagesPayload(
                numbers=context.service.posts.list_by_subject(
                    context.chat_id, progress_subject(earlier.id)
                )
            )
        )
    _ask_to_send(context, proposed, contacts)


@on_callback(callbacks.ReviewMessage, for_contacts=True)
def review_message(context: HandlerContext, message_id: str) -> None:
    proposed = context.service.messages.get(context.user_id, message_id)
    if proposed.progress is Progress.PROPOSED:
        _ask_to_send(context, proposed, list_recipients(context, None))
    else:
        context.reply.toast = context._("Already sent.")


def list_recipients(context: HandlerContext, named: Contact | None) -> list[Contact]:
    if named is not None and named.ended:
        raise UserFacingError(
            context._("{name} is no longer your contact. Nothing was sent.", name=named.name)
        )
    return [named] if named else context.service.contacts.list_active(context.user_id)


def _ask_to_send(context: HandlerContext, proposed: StoredMessage, contacts: list[Contact]) -> None:
    _ = context._
    if proposed.corrects is not None:
        question = _("✏️ Send this as a correction?")
    else:
        question = (
            _("💬 Not sent yet. Send this text?")
            if len(contacts) == 1
            else _("💬 Not sent yet. Who is this for?")
        )
    signs = (
        []
        if context.is_contact_only
        else [button(_("🤟 Show signs"), callbacks.ShowMessageSigns(message_id=proposed.id))]
    )
    context.reply.send(
        question,
        BlockQuote(Bold(proposed.sentence.text)),
        rows=[*build_proposal_rows(_, proposed, contacts), signs],
        subject=progress_subject(proposed.id),
    )


def _record_post(context: HandlerContext, message: Message, proposed: StoredMessage) -> None:
    context.service.posts.record(
        context.user_id, context.chat_id, message.message_id, message_subject(proposed.id)
    )
