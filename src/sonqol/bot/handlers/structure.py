"""Fixing the order of a draft's words, their roles, and where its sentences start."""

from typing import Any

from sonqol.bot import callbacks
from sonqol.bot.context import HandlerContext
from sonqol.bot.keyboards import Rows, button
from sonqol.bot.localizer import N_, Localizer
from sonqol.bot.routes import on_callback
from sonqol.bot.views.draft import (
    get_draft,
    get_job_at_revision,
    show_draft,
)
from sonqol.domain.sentence import Participant, Writer
from sonqol.domain.signs import PartOfSpeech
from sonqol.service.drafts.draft import get_offsets
from sonqol.service.drafts.fixes import (
    Fix,
    Join,
    Move,
    SetRole,
    Split,
    WordFix,
)
from sonqol.service.errors import ConflictError
from sonqol.service.jobs.job import Job

_NOMINALS = (PartOfSpeech.NOUN, PartOfSpeech.NAME, PartOfSpeech.PRONOUN, None)
_ROLES = {
    Participant.SUBJECT: N_("Does it"),
    Participant.OBJECT: N_("Receives it"),
    Participant.ADDRESSEE: N_("Is addressed"),
}


@on_callback(callbacks.MoveWord)
def move_word(context: HandlerContext, job_id: str, revision: int, index: int, to: int) -> None:
    _fix_structure(context, job_id, revision, Move(index=index, to=to))


@on_callback(callbacks.SetWordRole)
def set_role(
    context: HandlerContext, job_id: str, revision: int, index: int, role: Participant | None
) -> None:
    _fix_structure(context, job_id, revision, SetRole(index=index, role=role))


@on_callback(callbacks.SplitSentence)
def split_sentence(context: HandlerContext, job_id: str, revision: int, index: int) -> None:
    _fix_structure(context, job_id, revision, Split(index=index))


@on_callback(callbacks.JoinSentence)
def join_sentence(context: HandlerContext, job_id: str, revision: int, index: int) -> None:
    _fix_structure(context, job_id, revision, Join(index=index))


def _fix_structure(context: HandlerContext, job_id: str, revision: int, fix: WordFix) -> None:
    job = get_job_at_revision(context, job_id, revision)
    if job and (fixed := apply_fix(context, job, Fix(words=[fix], revision=revision))):
        is_unchanged = get_draft(fixed).sentence.text == get_draft(job).sentence.text
        notice = context._("☝️ The sentence stays the same.") if is_unchanged else None
        show_draft(context, fixed, notice)


def build_structure_rows(_: Localizer, job: Job, index: int) -> Rows:
    """The word's position, its role in the clause, and whether a sentence starts with it."""
    draft = get_draft(job)
    word = draft.words[index]
    target: dict[str, Any] = {"job_id": job.id, "revision": job.revision, "index": index}
    moves = [
        button(label, callbacks.MoveWord(**target, to=to))
        for label, to in ((_("⬅️ Earlier"), index - 1), (_("➡️ Later"), index + 1))
        if 0 <= to < len(draft.words)
    ]
    roles = [
        button(
            _(label),
            callbacks.SetWordRole(**target, role=None if on else role),
            on=on,
        )
        for role, label in _ROLES.items()
        for on in [word.grammar.participant is role]
    ]
    has_role = word.gloss.part_of_speech in _NOMINALS and draft.sentence.writer is not Writer.WORDS
    boundary = button(_("✂️ Start a new sentence here"), callbacks.SplitSentence(**target))
    if index in get_offsets(draft.sentences):
        boundary = button(_("🔗 Join to the sentence before"), callbacks.JoinSentence(**target))
    return [] if word.dropped else [moves, roles if has_role else [], [boundary] if index else []]


def apply_fix(context: HandlerContext, job: Job, fix: Fix) -> Job | None:
    try:
        return context.service.drafts.fix(context.user_id, job.id, fix)
    except ConflictError:
        return get_job_at_revision(context, job.id, job.revision)
