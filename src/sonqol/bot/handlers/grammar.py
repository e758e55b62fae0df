"""Setting a draft's tense, person, negation, mood and gender, or taking another reading."""

from functools import partial

from pydantic import ValidationError

from sonqol.bot import callbacks
from sonqol.bot.context import HandlerContext
from sonqol.bot.handlers.structure import apply_fix
from sonqol.bot.keyboards import build_grid, button
from sonqol.bot.localizer import StaleButtonError
from sonqol.bot.payloads import draft_subject
from sonqol.bot.routes import on_callback
from sonqol.bot.views.draft import (
    VALUES,
    build_back_row,
    format_excerpt,
    format_word,
    get_draft,
    get_job_at_revision,
    show_draft,
)
from sonqol.domain.sentence import ClauseSpan, Feature
from sonqol.service.drafts.draft import Draft
from sonqol.service.drafts.fixes import Fix

_MAX_CLAUSE_BUTTONS = 90
"""Telegram allows 100 buttons under a message."""


@on_callback(callbacks.ListOptions)
def list_options(context: HandlerContext, job_id: str, feature: Feature) -> None:
    _, job = context._, context.service.history.get(context.user_id, job_id)
    if feature not in VALUES:
        raise StaleButtonError
    chosen = getattr(get_draft(job).grammar, feature)
    select = partial(callbacks.SetGrammar, job_id=job.id, revision=job.revision, name=feature.value)
    options = (
        button(_(label), select(value=value), on=value == chosen)
        for value, label in VALUES[feature].items()
    )
    unset = button(_("as signed"), select(value=""), on=chosen is None)
    question = _("🕒 When is it?") if feature is Feature.TENSE else _("👤 Who, or whose?")
    rows = [*build_grid(options, 3), [unset], build_back_row(_, job)]
    context.reply.show(
        format_excerpt(get_draft(job)), question, rows=rows, subject=draft_subject(job.id)
    )


@on_callback(callbacks.SetGrammar)
def set_grammar(
    context: HandlerContext, job_id: str, revision: int, name: callbacks.GrammarField, value: str
) -> None:
    """With several clauses, the signer first picks the one that the choice is for."""
    if (job := get_job_at_revision(context, job_id, revision)) is None:
        return None
    _, draft = context._, get_draft(job)
    if len(draft.sentence.clauses) < 2 or not value:
        return set_clause_grammar(context, job_id, revision, name, value, None)
    select = partial(callbacks.SetClauseGrammar, job_id=job_id, revision=revision, name=name)
    rows = []
    for index, clause in enumerate(draft.sentence.clauses[:_MAX_CLAUSE_BUTTONS]):
        is_negated = name == "negated" and clause.negated
        data = select(value=str(int(not is_negated)) if name == "negated" else value, clause=index)
        rows.append([button(_format_clause(draft, clause), data, on=is_negated)])
    if name in (Feature.TENSE, Feature.POSSESSOR):
        rows.append([button(_("The whole message"), select(value=value, clause=None))])
    rows.append(build_back_row(_, job))
    lines = format_excerpt(draft), _("👉 Which part?")
    context.reply.show(*lines, rows=rows, subject=draft_subject(job.id))
    return None


@on_callback(callbacks.SetClauseGrammar)
def set_clause_grammar(
    context: HandlerContext, job_id: str, revision: int, name: str, value: str, clause: int | None
) -> None:
    fields = {"revision": revision, "clause": clause, name: value or None}
    try:
        fix = Fix.model_validate(fields)
    except ValidationError:
        raise StaleButtonError from None
    job = get_job_at_revision(context, job_id, revision)
    if job and (fixed := apply_fix(context, job, fix)):
        is_unchanged = get_draft(fixed).sentence.text == get_draft(job).sentence.text
        # The gender may have changed only what a contact will read.
        needs_notice = is_unchanged and name != Feature.GENDER
        notice = context._("☝️ The sentence stays the same.") if needs_notice else None
        # "Not" must never show as selected over a sentence that is not negated.
        if is_unchanged and fix.negated:
            undo = Fix(negated=False, clause=clause)
            fixed = context.service.drafts.fix(context.user_id, job_id, undo)
            notice = context._("☝️ “Not” could not be added here. Add the word yourself: ✏️")
        show_draft(context, fixed, notice)


@on_callback(callbacks.SelectAlternative)
def select_alternative(context: HandlerContext, job_id: str, revision: int, number: int) -> None:
    job = get_job_at_revision(context, job_id, revision)
    if job and (fixed := apply_fix(context, job, Fix(alternative=number, revision=revision))):
        show_draft(context, fixed)


def _format_clause(draft: Draft, clause: ClauseSpan) -> str:
    tokens = [t.text for t in draft.sentence.tokens if set(t.sources) & set(clause.sources)]
    return " ".join(tokens or (format_word(draft.words[index]) for index in clause.sources))
