"""Fixing a draft's words. Each button names the revision that it was drawn for."""

from typing import Any

from aiogram.utils.formatting import Bold

from sonqol.bot import callbacks
from sonqol.bot.context import HandlerContext
from sonqol.bot.handlers.structure import apply_fix, build_structure_rows
from sonqol.bot.keyboards import Button, Rows, build_grid, build_pager, button
from sonqol.bot.localizer import Localizer, StaleButtonError, UserFacingError
from sonqol.bot.payloads import Drawing, draft_subject
from sonqol.bot.rich import Rich
from sonqol.bot.routes import on_callback
from sonqol.bot.states import WordingToType, WordToType
from sonqol.bot.views.draft import (
    build_back_row,
    format_candidate,
    format_excerpt,
    format_word,
    get_draft,
    get_job_at_revision,
    show_draft,
)
from sonqol.domain.signs import MAX_WORD_LENGTH
from sonqol.service.drafts.draft import DraftWord, WordState
from sonqol.service.drafts.fixes import (
    MAX_WORDING_LENGTH,
    Drop,
    Fix,
    Insert,
    Pick,
    Restore,
    Type,
    WordFix,
)
from sonqol.service.jobs.job import Job

_PAGE_SIZE = 30
_MAX_SYNONYM_BUTTONS = 6


@on_callback(callbacks.ShowDraft)
def return_to_draft(context: HandlerContext, job_id: str) -> None:
    if isinstance(context.dialogue.get_state(), WordToType | WordingToType):
        context.dialogue.set_state(None)
    show_draft(context, context.service.history.get(context.user_id, job_id))


@on_callback(callbacks.ListWords)
def list_words(context: HandlerContext, job_id: str, page: int) -> None:
    _, job = context._, context.service.history.get(context.user_id, job_id)
    words = (draft := get_draft(job)).words
    shown = list(enumerate(words))[page * _PAGE_SIZE :][:_PAGE_SIZE]
    buttons = (
        button(
            format_word(word), callbacks.OpenWord(job_id=job.id, revision=job.revision, index=at)
        )
        for at, word in shown
    )
    rows = [
        *build_grid(buttons, 3),
        build_pager(callbacks.ListWords(job_id=job.id, page=page), _PAGE_SIZE, len(words)),
        [
            button(
                _("➕ Add a word at the end"),
                callbacks.InsertWord(job_id=job.id, revision=job.revision, index=len(words)),
            )
        ],
        [
            button(
                _("⌨️ Type the whole text"),
                callbacks.TypeWording(job_id=job.id, revision=job.revision),
            )
        ],
        build_back_row(_, job),
    ]
    context.reply.show(
        format_excerpt(draft), _("✏️ Which word?"), rows=rows, subject=draft_subject(job.id)
    )


@on_callback(callbacks.OpenWord)
def open_word(context: HandlerContext, job_id: str, revision: int, index: int) -> None:
    if (job := get_job_at_revision(context, job_id, revision)) is None:
        return
    _, word = context._, _get_word(context, job, index)
    target: dict[str, Any] = {"job_id": job_id, "revision": revision, "index": index}
    rows: Rows = [
        [
            button(
                format_candidate(choice),
                callbacks.PickChoice(**target, number=number),
                on=choice.gloss == word.gloss and not word.dropped,
            ),
            button(_("👁 Show"), callbacks.ShowChoice(**target, number=number)),
        ]
        for number, choice in enumerate(word.choices)
    ]
    if len(word.gloss.words) > 1 and word.gloss.known:
        synonyms = enumerate(word.gloss.words[:_MAX_SYNONYM_BUTTONS])
        rows += build_grid(
            (
                button(f"= {text}", callbacks.PickSynonym(**target, number=n))
                for n, text in synonyms
            ),
            3,
        )
    if word.dropped:
        removal = button(_("↩️ Bring it back"), callbacks.RestoreWord(**target))
    else:
        removal = button(_("🗑 Drop it"), callbacks.DropWord(**target))
    remember = _build_remember_button(_, job, index)
    rows += [
        [button(_("⌨️ Type it"), callbacks.TypeWord(**target)), removal],
        [button(_("➕ Add a word before it"), callbacks.InsertWord(**target))],
        *build_structure_rows(_, job, index),
        [remember] if remember else [],
        build_back_row(_, job),
    ]
    question = _("Which sign was it? 👁 shows each one.") if word.choices else None
    lines = format_excerpt(get_draft(job)), Bold(format_word(word)), question
    context.reply.show(*lines, rows=rows, subject=draft_subject(job.id))


@on_callback(callbacks.ShowChoice)
def show_choice(
    context: HandlerContext, job_id: str, revision: int, index: int, number: int
) -> None:
    if (job := get_job_at_revision(context, job_id, revision)) is None:
        return
    choices = _get_word(context, job, index).choices
    if number >= len(choices):
        raise StaleButtonError
    word = "/".join(choices[number].words)
    pick = button(
        context._("✅ This one"),
        callbacks.PickChoice(job_id=job_id, revision=revision, index=index, number=number),
    )
    pack = get_draft(job).pack or ""
    lexicon = context.service.lessons.pack_of(context.user_id, pack).lexicon
    words = (lexicon.get_reference(choices[number].gloss),)
    context.reply.enqueue(
        Drawing(caption=Rich.of(Bold(word)), pack=pack, words=words, rows=[[pick]])
    )


@on_callback(callbacks.PickChoice)
def pick_choice(
    context: HandlerContext, job_id: str, revision: int, index: int, number: int
) -> None:
    if job := get_job_at_revision(context, job_id, revision):
        if number >= len(_get_word(context, job, index).choices):
            raise StaleButtonError
        _fix_word(context, job, Pick(index=index, choice=number))


@on_callback(callbacks.PickSynonym)
def pick_synonym(
    context: HandlerContext, job_id: str, revision: int, index: int, number: int
) -> None:
    if job := get_job_at_revision(context, job_id, revision):
        for text in _get_word(context, job, index).gloss.words[number:][:1]:
            _fix_word(context, job, Type(index=index, text=text))


@on_callback(callbacks.DropWord)
def drop_word(context: HandlerContext, job_id: str, revision: int, index: int) -> None:
    if job := get_job_at_revision(context, job_id, revision):
        word = _get_word(context, job, index)
        if all(other.dropped or other is word for other in get_draft(job).words):
            raise UserFacingError(context._("This is the only word. Fix it, or delete the draft."))
        _fix_word(context, job, Drop(index=index))


@on_callback(callbacks.RestoreWord)
def restore_word(context: HandlerContext, job_id: str, revision: int, index: int) -> None:
    if (job := get_job_at_revision(context, job_id, revision)) and _get_word(context, job, index):
        _fix_word(context, job, Restore(index=index))


@on_callback(callbacks.TypeWording)
def ask_for_wording(context: HandlerContext, job_id: str, revision: int) -> None:
    if job := get_job_at_revision(context, job_id, revision):
        context.dialogue.set_state(WordingToType(job_id=job_id, revision=revision))
        _show_prompt(context, job, context._("⌨️ Type the text that you want to send."))


def handle_wording(context: HandlerContext, state: WordingToType, text: str) -> None:
    if len(text) > MAX_WORDING_LENGTH:
        raise UserFacingError(context._("That is too long. Type a shorter text, or /cancel."))
    context.dialogue.set_state(None)
    _set_wording(context, state.job_id, state.revision, text)


@on_callback(callbacks.DiscardWording)
def discard_wording(context: HandlerContext, job_id: str, revision: int) -> None:
    _set_wording(context, job_id, revision, None)


@on_callback(callbacks.TypeWord)
def ask_for_word(context: HandlerContext, job_id: str, revision: int, index: int) -> None:
    if (job := get_job_at_revision(context, job_id, revision)) and _get_word(context, job, index):
        _ask_to_type(context, job, index, inserted=False)


@on_callback(callbacks.InsertWord)
def ask_for_new_word(context: HandlerContext, job_id: str, revision: int, index: int) -> None:
    if job := get_job_at_revision(context, job_id, revision):
        _ask_to_type(context, job, min(index, len(get_draft(job).words)), inserted=True)


def handle_word(context: HandlerContext, state: WordToType, text: str) -> None:
    if len(text) > MAX_WORD_LENGTH:
        raise UserFacingError(context._("That is too long. Type one word, or /cancel."))
    context.dialogue.set_state(None)
    if job := get_job_at_revision(context, state.job_id, state.revision):
        _fix_word(context, job, (Insert if state.inserted else Type)(index=state.index, text=text))


def _get_word(context: HandlerContext, job: Job, index: int) -> DraftWord:
    if index >= len(words := get_draft(job).words):
        raise StaleButtonError
    return words[index]


def _ask_to_type(context: HandlerContext, job: Job, index: int, *, inserted: bool) -> None:
    context.dialogue.set_state(
        WordToType(job_id=job.id, revision=job.revision, index=index, inserted=inserted)
    )
    _show_prompt(context, job, context._("⌨️ Type the word."))


def _show_prompt(context: HandlerContext, job: Job, prompt: str) -> None:
    lines = format_excerpt(get_draft(job)), prompt
    context.reply.show(*lines, rows=[build_back_row(context._, job)], subject=draft_subject(job.id))


def _fix_word(context: HandlerContext, job: Job, fix: WordFix) -> None:
    if fixed := apply_fix(context, job, Fix(words=[fix], revision=job.revision)):
        show_draft(context, fixed, extra=_build_remember_button(context._, fixed, fix.index))


def _set_wording(context: HandlerContext, job_id: str, revision: int, text: str | None) -> None:
    job = get_job_at_revision(context, job_id, revision)
    if job and (fixed := apply_fix(context, job, Fix(sentence=text, revision=revision))):
        show_draft(context, fixed)


def _build_remember_button(_: Localizer, job: Job, index: int) -> Button | None:
    word = get_draft(job).words[index]
    if word.sign is None or word.dropped or word.state not in (WordState.PICKED, WordState.TYPED):
        return None
    label = _("🧠 Remember how I sign “{word}”", word=word.gloss.words[0])
    return button(label, callbacks.RememberSign(job_id=job.id, revision=job.revision, index=index))
