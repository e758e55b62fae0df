"""Earlier messages: listing, searching, opening and deleting them."""

from contextlib import suppress

from aiogram.utils.formatting import Bold

from sonqol.bot import callbacks
from sonqol.bot.context import HandlerContext
from sonqol.bot.keyboards import build_grid, build_yes_no_rows, button
from sonqol.bot.localizer import Localizer, truncate_text
from sonqol.bot.payloads import draft_subject
from sonqol.bot.routes import on_callback, on_command
from sonqol.bot.views.draft import format_excerpt, get_draft, show_draft
from sonqol.domain.errors import NotFoundError
from sonqol.service.enums import Progress
from sonqol.service.jobs.job import Job
from sonqol.service.messaging.messages import Message

_PAGE_SIZE = 8
_MARKS = {Progress.CONFIRMED: "⏳", Progress.DELIVERED: "✅", Progress.FAILED: "❌"}


@on_command("history")
def search_history(context: HandlerContext, text: str) -> None:
    _list_drafts(context, text, None)


@on_callback(callbacks.ListHistory)
def show_older(context: HandlerContext, cursor: str) -> None:
    _list_drafts(context, "", cursor)


@on_callback(callbacks.OpenDraft)
def open_draft(context: HandlerContext, job_id: str) -> None:
    context.reply.message_id = None
    show_draft(context, context.service.history.get(context.user_id, job_id))


@on_callback(callbacks.AskDeleteDraft)
def ask_to_delete(context: HandlerContext, job_id: str) -> None:
    _, job = context._, context.service.history.get(context.user_id, job_id)
    context.reply.show(
        format_excerpt(get_draft(job)),
        _("🗑 Delete this from the server? Anyone who got it still has it."),
        rows=build_yes_no_rows(
            _,
            _("Yes, delete"),
            callbacks.DeleteDraft(job_id=job.id),
            callbacks.ShowDraft(job_id=job.id),
        ),
        subject=draft_subject(job.id),
    )


@on_callback(callbacks.DeleteDraft)
def delete_draft(context: HandlerContext, job_id: str) -> None:
    context.transaction.begin()
    with suppress(NotFoundError):  # A double tap
        context.service.history.delete(context.user_id, job_id)
    context.reply.show(context._("🗑 Deleted."))


def _list_drafts(context: HandlerContext, text: str, cursor: str | None) -> None:
    _ = context._
    page = context.service.history.search(context.user_id, text, cursor=cursor, limit=_PAGE_SIZE)
    jobs = list(enumerate((job for job in page.items if job.draft), 1))
    sent = context.service.messages.list_for_drafts(
        context.user_id, [job.id for _number, job in jobs]
    )
    rows = build_grid(
        (button(str(number), callbacks.OpenDraft(job_id=job.id)) for number, job in jobs), 4
    )
    if page.next and not text:
        rows.append([button(_("▶️ Older"), callbacks.ListHistory(cursor=page.next))])
    context.reply.show(
        Bold(_("🕘 Earlier messages")),
        *(f"\n{number}. {_format_entry(_, job, sent)}" for number, job in jobs),
        "",
        _("Press a number to open it, or search: /history word") if jobs else _("Nothing found."),
        rows=rows,
    )


def _format_entry(_: Localizer, job: Job, messages: list[Message]) -> str:
    sent = [message for message in reversed(messages) if message.job_id == job.id]
    latest = {message.contact.name: message for message in sent if message.contact}
    statuses = [
        f"{_MARKS[message.progress]} {name}{'' if message.revision == job.revision else ' ✏️'}"
        for name, message in latest.items()
    ]
    status = ", ".join(statuses) or ("↗️" if sent else _("📝 not sent"))
    sentence = truncate_text(get_draft(job).sentence.text, 150)
    return f"{sentence}\n{_.format_day(job.created_at)} · {status}"
