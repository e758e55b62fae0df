"""Speaking a draft, sending it to a contact, and correcting it afterwards."""

from aiogram.utils.formatting import BlockQuote, Bold

from sonqol.bot import callbacks
from sonqol.bot.context import HandlerContext
from sonqol.bot.keyboards import button
from sonqol.bot.localizer import StaleButtonError
from sonqol.bot.payloads import Speech, draft_subject, progress_subject
from sonqol.bot.routes import on_callback
from sonqol.bot.states import Retake
from sonqol.bot.views.draft import (
    build_back_row,
    format_sentence,
    get_draft,
    get_job_at_revision,
    show_draft,
)
from sonqol.bot.views.message import build_proposal_rows
from sonqol.bot.views.recipients import RecipientsView
from sonqol.service.enums import Progress
from sonqol.service.messaging.contacts import MAX_CONTACTS


@on_callback(callbacks.SpeakDraft)
def speak_draft(context: HandlerContext, job_id: str, revision: int) -> None:
    if job := get_job_at_revision(context, job_id, revision):
        context.reply.enqueue(Speech(sentence=get_draft(job).sentence, job_id=job.id))


@on_callback(callbacks.ListRecipients)
def list_recipients(context: HandlerContext, job_id: str) -> None:
    job = context.service.history.get(context.user_id, job_id)
    recipients = RecipientsView(context, job, get_draft(job))
    lines = *format_sentence(context._, get_draft(job)), *recipients.format_lines()
    rows = [*recipients.build_rows(MAX_CONTACTS), build_back_row(context._, job)]
    context.reply.show(*lines, rows=rows, subject=draft_subject(job.id))


@on_callback(callbacks.SendDraft)
@on_callback(callbacks.SendInLanguage)
def send_draft(
    context: HandlerContext,
    job_id: str,
    revision: int,
    contact_id: str,
    language: str | None = None,
) -> None:
    context.transaction.begin()
    if job := get_job_at_revision(context, job_id, revision):
        _, is_new = context.service.sending.send(
            context.user_id, job_id, revision, contact_id, language
        )
        context.reply.toast = None if is_new else context._("Already sent.")
        show_draft(context, job)


@on_callback(callbacks.TranslateDraft)
def translate_draft(context: HandlerContext, job_id: str, revision: int, contact_id: str) -> None:
    if get_job_at_revision(context, job_id, revision) is None:
        return
    _ = context._
    message = context.service.sending.propose_translation(
        context.user_id, job_id, revision, contact_id
    )
    assert message.contact is not None
    name = message.contact.name
    title = _("🌐 It could not be translated. {name} will read it as it is:", name=name)
    check = []
    if message.sentence.language == message.contact.language:
        title = _("🌐 {name} will read:", name=name)
    if message.back_translation is not None:
        check = [
            _("↩️ Translated back: {text}", text=message.back_translation),
            _("Send it only if that is what you mean."),
        ]
    context.reply.send(
        title,
        BlockQuote(Bold(message.sentence.text)),
        *check,
        rows=build_proposal_rows(_, message, [message.contact]),
        subject=progress_subject(message.id),
    )


@on_callback(callbacks.ConfirmMessage, for_contacts=True)
def confirm_message(context: HandlerContext, message_id: str, contact_id: str) -> None:
    context.transaction.begin()
    proposed = context.service.messages.get(context.user_id, message_id)
    unsent = proposed.progress in (Progress.PROPOSED, Progress.FAILED)
    if proposed.job_id is not None and unsent:
        pressed, context.reply.message_id = context.reply.message_id, None
        if get_job_at_revision(context, proposed.job_id, proposed.revision) is None:
            context.reply.send(context._("✖️ Not sent."), edits=pressed)
            return
    message, is_new = context.service.sending.confirm(context.user_id, message_id, contact_id)
    if not is_new:
        context.reply.toast = context._("Already sent.")
    elif message.job_id is not None:
        job = context.service.history.get(context.user_id, message.job_id)
        shown = context.service.posts.list_by_subject(context.chat_id, draft_subject(job.id))
        if shown:
            context.reply.message_id = shown[-1]
            show_draft(context, job)


@on_callback(callbacks.DiscardMessage, for_contacts=True)
def discard_message(context: HandlerContext, message_id: str) -> None:
    context.transaction.begin()
    context.service.sending.discard(context.user_id, message_id)
    context.reply.show(context._("✖️ Not sent."))


@on_callback(callbacks.CorrectMessage)
def correct_message(context: HandlerContext, message_id: str) -> None:
    _, message = context._, context.service.messages.get(context.user_id, message_id)
    job = context.service.history.get(context.user_id, message.job_id or "")
    context.reply.message_id = None
    retake = button(_("🎥 Sign it again"), callbacks.RetakeVideo(message_id=message_id))
    show_draft(context, job, _("✏️ Fix it or sign it again. Then send the correction."), retake)


@on_callback(callbacks.RetakeVideo)
def ask_for_retake(context: HandlerContext, message_id: str) -> None:
    message = context.service.messages.get(context.user_id, message_id)
    if not message.mine or message.contact is None:
        raise StaleButtonError
    context.dialogue.set_state(Retake(message_id=message.id, contact_id=message.contact.id))
    context.reply.send(context._("🎥 Send a video now, or /cancel."))
