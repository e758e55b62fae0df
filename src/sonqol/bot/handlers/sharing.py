"""Confirmed sentences in other chats: through inline mode, and in a group."""

from aiogram.methods import AnswerInlineQuery
from aiogram.types import InlineQuery, InlineQueryResultArticle, InputTextMessageContent, Message
from aiogram.utils.formatting import BlockQuote, Bold, Text

from sonqol.bot import callbacks
from sonqol.bot.context import HandlerContext
from sonqol.bot.handlers import signing
from sonqol.bot.keyboards import Button, button
from sonqol.bot.localizer import Localizer, StaleButtonError, truncate_text
from sonqol.bot.media import find_video
from sonqol.bot.payloads import Note, Outcome
from sonqol.bot.rich import MESSAGE_LIMIT, Rich
from sonqol.bot.routes import on_callback, require_signer
from sonqol.bot.views.draft import get_job_at_revision
from sonqol.bot.views.message import format_signed_notice
from sonqol.service.service import Service

_MAX_RESULTS = 20


@on_callback(callbacks.ShareDraft)
def share_draft(context: HandlerContext, job_id: str, revision: int) -> None:
    _ = context._
    context.transaction.begin()
    if get_job_at_revision(context, job_id, revision) is None:
        return
    message, _is_new = context.service.sending.send(context.user_id, job_id, revision, None)
    text = message.sentence.text
    if not context.connection.has_inline_mode:
        context.reply.enqueue(Note(text=_format_shared_text(_, text)))
        context.reply.send(
            _("↗️ Forward the message above to any chat."), subject="sharing", quiet=True
        )
        return
    context.reply.send(
        BlockQuote(Bold(text)),
        _("↗️ Choose a chat, then press this sentence there to post it."),
        rows=[[Button(text=_("↗️ Choose a chat"), switch_inline_query=text[:60])]],
        subject="sharing",
    )


def answer_inline_query(service: Service, query: InlineQuery) -> AnswerInlineQuery:
    account, results = service.accounts.find_by_telegram_id(query.from_user.id), []
    if account is not None and service.permissions.may_sign(query.from_user.id):
        _ = Localizer(account.language)
        for message in service.messages.list_shareable(account.id, query.query, _MAX_RESULTS):
            text = message.sentence.text
            if (post := _format_shared_text(_, text)).fits(MESSAGE_LIMIT):
                content = InputTextMessageContent(message_text=post.text, entities=post.entities)
                results.append(
                    InlineQueryResultArticle(
                        id=message.id,
                        title=truncate_text(text, 60),
                        description=truncate_text(text, 250) if len(text) > 60 else None,
                        input_message_content=content,
                    )
                )
    # By default, Telegram would show one person's results to the next who types the same.
    return AnswerInlineQuery(
        inline_query_id=query.id, results=[*results], is_personal=True, cache_time=0
    )


def _format_shared_text(_: Localizer, text: str) -> Rich:
    return Rich.of(f"🤟 {text}", *format_signed_notice(_, text))


def handle_group_request(context: HandlerContext, message: Message) -> None:
    """The draft comes in private. The group sees it only once its signer has confirmed it."""
    require_signer(context)
    for source in filter(None, (message, message.reply_to_message)):
        own = (
            source.from_user
            and source.from_user.id == context.chat_id
            and not source.forward_origin
        )
        if own and (clip := find_video(source, context.connection.downloads.largest)):
            group = {"id": clip.chat, "title": source.chat.title, "number": clip.number}
            # The command message keys the job, so that one video can be requested again.
            asked = clip.model_copy(update={"number": message.message_id})
            order = context.service.submitter.build_translation_request(context.account)
            signing.submit_clip(context, asked, order, {"group": group})
            return
    text = context._("Reply with /translate to a video of your own. Only its sender can ask.")
    context.reply.enqueue(Note(text=Rich(text=text), answers=message.message_id), message.chat.id)


@on_callback(callbacks.PostInGroup)
def post_in_group(context: HandlerContext, job_id: str, revision: int) -> None:
    _, service = context._, context.service
    context.transaction.begin()
    if (job := get_job_at_revision(context, job_id, revision)) is None:
        return
    if (group := job.reply_to.get("group")) is None:
        raise StaleButtonError
    # Once for each message with this button, so that "Try again" is a new try.
    if not service.outbox.is_new(f"post:{job_id}:{revision}:{context.reply.message_id}"):
        context.reply.toast = _("Already sent.")
        return
    text = service.sending.send(context.user_id, job_id, revision, None)[0].sentence.text
    outcome = Outcome(
        chat=context.chat_id,
        delivered=_("✅ Delivered to {name}", name=group["title"]),
        failed=_("❌ Not delivered to {name}", name=group["title"]),
        retry=[
            [button(_("🔁 Try again"), callbacks.PostInGroup(job_id=job_id, revision=revision))]
        ],
    )
    lines = (
        Text("🤟 ", Bold(context.account.name)),
        BlockQuote(text),
        *format_signed_notice(_, text),
    )
    context.reply.enqueue(
        Note(text=Rich.of(*lines), answers=group["number"], outcome=outcome), group["id"]
    )
