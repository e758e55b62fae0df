"""A signer's free text: a request to the agent, a message for a contact, or a word to look up."""

from aiogram.enums import ChatAction
from aiogram.types import Message
from aiogram.utils.formatting import Italic

from sonqol.agent import MAX_REQUEST, AgentUnavailableError, ask_assistant
from sonqol.bot import callbacks
from sonqol.bot.context import HandlerContext
from sonqol.bot.handlers import replies, signs
from sonqol.bot.keyboards import Rows, button
from sonqol.bot.payloads import draft_subject
from sonqol.bot.views.draft import show_draft
from sonqol.service.enums import Source


def handle_question(context: HandlerContext, message: Message, text: str) -> None:
    _, service = context._, context.service
    # Forwarded words are someone else's, and the agent takes orders only from its user.
    if service.settings.llm_model is None or len(text) > MAX_REQUEST or message.forward_origin:
        _handle_without_agent(context, message, text)
        return
    try:
        with context.connection.showing(ChatAction.TYPING, context.chat_id):
            answer = ask_assistant(
                service, context.user_id, text, _find_replied_draft(context, message)
            )
    except AgentUnavailableError:
        context.reply.send(_("🤖 The assistant cannot answer now. The buttons still work."))
        _handle_without_agent(context, message, text)
        return
    context.reply.send(
        f"🤖 {answer.text}"
        if answer.text
        else _("🤖 The assistant stopped before it had finished."),
        Italic(_("The assistant can be wrong. It has sent nothing to anyone.")),
        rows=[] if answer.changed or answer.signs else _build_send_instead_rows(context, text),
        answers=message.message_id,
    )
    for word in answer.signs:
        signs.send_drawing(context, word)
    if answer.changed is not None:
        show_draft(context, answer.changed)


def _handle_without_agent(context: HandlerContext, message: Message, text: str) -> None:
    if context.service.contacts.list_active(context.user_id):
        replies.handle_text(context, message, text, None)
    else:
        # It may be from someone whose only contact has gone.
        signs.search_signs(
            context, text, context._("You have no contact here, so this was not sent to anyone.")
        )


def _find_replied_draft(context: HandlerContext, message: Message) -> str | None:
    answered = message.reply_to_message
    subject = context.reply.get_subject(answered.message_id if answered else None)
    prefix = draft_subject("")
    return subject.removeprefix(prefix) if subject and subject.startswith(prefix) else None


def _build_send_instead_rows(context: HandlerContext, text: str) -> Rows:
    """A button to send `text` to a contact, which also shows that it was not sent."""
    if not context.service.contacts.list_active(context.user_id):
        return []
    proposed = context.service.sending.propose_text(context.user_id, text, Source.TYPED)
    return [
        [
            button(
                context._("💬 Not sent. Send my text to a contact…"),
                callbacks.ReviewMessage(message_id=proposed.id),
            )
        ]
    ]
