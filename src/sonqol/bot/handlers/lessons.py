"""The signs that a user has taught: remembering a fix, looking at them, sharing and forgetting."""

from contextlib import suppress

from aiogram.utils.formatting import Bold

from sonqol.bot import callbacks
from sonqol.bot.context import HandlerContext
from sonqol.bot.keyboards import Rows, build_grid, build_pager, build_yes_no_rows, button
from sonqol.bot.localizer import N_, Localizer, UserFacingError
from sonqol.bot.payloads import Drawing
from sonqol.bot.rich import Rich
from sonqol.bot.routes import on_callback
from sonqol.bot.views.draft import get_job_at_revision, show_draft
from sonqol.domain.errors import NotFoundError
from sonqol.service.accounts.accounts import AccountChange
from sonqol.service.enums import Sharing
from sonqol.service.lessons.lessons import Lesson

_PAGE_SIZE = 24
_SHARING = {
    Sharing.PRIVATE: N_("🔒 Only you use this example."),
    Sharing.OFFERED: N_("🌍 Offered to everyone. The operator will decide."),
    Sharing.APPROVED: N_("🌍 Everyone on this server uses this example."),
    Sharing.DECLINED: N_("🔒 The operator did not share it. You still use it."),
}


def find_lessons(context: HandlerContext, source_id: str) -> list[Lesson]:
    """One lesson by its own id, or those that a job made."""
    with suppress(NotFoundError):
        return [context.service.lessons.get(context.user_id, source_id)]
    taught = context.service.history.get(context.user_id, source_id).taught
    made = taught.lesson_ids if taught else ()
    if kept := [
        lesson for lesson in context.service.lessons.all(context.user_id) if lesson.id in made
    ]:
        return kept
    raise NotFoundError("That sign has been forgotten.")


def build_lesson_rows(_: Localizer, source_id: str, *, shared: bool) -> Rows:
    return [
        [button(_("🎥 Add another example"), callbacks.TeachAgain(source_id=source_id))],
        [
            button(_("🔒 Stop sharing"), callbacks.WithdrawLesson(source_id=source_id))
            if shared
            else button(_("🌍 Share with all"), callbacks.AskOffer(source_id=source_id)),
            button(_("🗑 Forget it"), callbacks.ForgetLesson(source_id=source_id)),
        ],
    ]


@on_callback(callbacks.RememberSign)
def remember_sign(context: HandlerContext, job_id: str, revision: int, index: int) -> None:
    _ = context._
    if get_job_at_revision(context, job_id, revision) is None:
        return
    try:
        lesson = context.service.examples.remember(context.user_id, job_id, index)
    except NotFoundError:
        raise UserFacingError(_("That video is too old to learn from. Use /teach.")) from None
    context.reply.send(
        Bold(_("🎓 Learned “{word}”. You can use it now.", word=lesson.word)),
        rows=build_lesson_rows(_, lesson.id, shared=False),
        subject=f"lesson:{lesson.id}",
    )


@on_callback(callbacks.AnswerKeepExamples)
def answer_keep_examples(
    context: HandlerContext, job_id: str, revision: int, enabled: bool
) -> None:
    """The message under which the user consents is the first that is learned from."""
    service, user_id = context.service, context.user_id
    context.transaction.begin()
    context.set_account(service.accounts.change(user_id, AccountChange(keep_examples=enabled)))
    if job := get_job_at_revision(context, job_id, revision):
        service.examples.keep_confirmed(user_id, job_id)
        show_draft(context, job)


@on_callback(callbacks.ForgetExamples)
def forget_examples(context: HandlerContext, job_id: str) -> None:
    context.service.examples.forget(context.user_id, job_id)
    job = context.service.history.get(context.user_id, job_id)
    show_draft(context, job, context._("🗑 Nothing is kept from this message."))


@on_callback(callbacks.ListLessons)
def list_lessons(context: HandlerContext, page: int) -> None:
    _, lessons = context._, context.service.lessons.all(context.user_id)[::-1]
    shown = lessons[page * _PAGE_SIZE :][:_PAGE_SIZE]
    rows = [
        *build_grid(
            (button(lesson.word, callbacks.ShowLesson(lesson_id=lesson.id)) for lesson in shown), 3
        ),
        build_pager(callbacks.ListLessons(page=page), _PAGE_SIZE, len(lessons)),
        [
            button(_("🎓 Teach a sign"), callbacks.Teach()),
            button(_("◀️ Back"), callbacks.ListSigns()),
        ],
    ]
    context.reply.show(f"{_('⭐ My signs')}: {len(lessons)}", rows=rows, subject="signs")


@on_callback(callbacks.ShowLesson)
def show_lesson(context: HandlerContext, lesson_id: str) -> None:
    lesson = context.service.lessons.get(context.user_id, lesson_id)
    shared = lesson.sharing in (Sharing.OFFERED, Sharing.APPROVED)
    caption = Rich.of(Bold(lesson.word), context._(_SHARING[lesson.sharing]))
    rows = build_lesson_rows(context._, lesson.id, shared=shared)
    context.reply.enqueue(Drawing(caption=caption, lesson_id=lesson.id, rows=rows))


@on_callback(callbacks.AskOffer)
def ask_for_consent(context: HandlerContext, source_id: str) -> None:
    _ = context._
    context.reply.send(
        Bold(_("🌍 Share “{word}”?", word=find_lessons(context, source_id)[0].word)),
        _(
            "The operator and everyone on this server will see the word, and a drawn figure that"
            " moves as you did. They will not see your video or face. You can take it back."
        ),
        rows=build_yes_no_rows(
            _,
            _("Yes, share"),
            callbacks.OfferLesson(source_id=source_id),
            callbacks.WithdrawLesson(source_id=source_id),
        ),
    )


@on_callback(callbacks.OfferLesson)
def offer_lesson(context: HandlerContext, source_id: str) -> None:
    for lesson in find_lessons(context, source_id):
        offered = context.service.sharing.offer(context.user_id, lesson.id, consent=True)
    undo = button(context._("🔒 Stop sharing"), callbacks.WithdrawLesson(source_id=source_id))
    context.reply.show(Bold(offered.word), context._(_SHARING[offered.sharing]), rows=[[undo]])


@on_callback(callbacks.WithdrawLesson)
def withdraw_lesson(context: HandlerContext, source_id: str) -> None:
    for lesson in find_lessons(context, source_id):
        context.service.sharing.withdraw(context.user_id, lesson.id)
    context.reply.show(Bold(lesson.word), context._(_SHARING[Sharing.PRIVATE]))


@on_callback(callbacks.ForgetLesson)
def forget_lesson(context: HandlerContext, source_id: str) -> None:
    context.transaction.begin()
    for lesson in (lessons := find_lessons(context, source_id)):
        context.service.lessons.forget(context.user_id, lesson.id)
    words = ", ".join(dict.fromkeys(lesson.word for lesson in lessons))
    context.reply.show(context._("🗑 This example of “{word}” is forgotten.", word=words))
