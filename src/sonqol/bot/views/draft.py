"""A draft: its sentence, the signs behind it, every doubt, and what the signer can do next."""

from contextlib import suppress
from functools import partial
from typing import Any

from aiogram.utils.formatting import BlockQuote, Bold, Italic, Text

from sonqol.bot import callbacks
from sonqol.bot.context import HandlerContext
from sonqol.bot.keyboards import Button, Rows, build_grid, button
from sonqol.bot.localizer import N_, Localizer, truncate_text
from sonqol.bot.payloads import draft_subject
from sonqol.bot.rich import Line
from sonqol.bot.views.recipients import RecipientsView, format_untranslated_words
from sonqol.domain.errors import NotFoundError
from sonqol.domain.sentence import (
    Feature,
    Gender,
    Grammar,
    Mood,
    Possessor,
    Tense,
    WordChoice,
    Writer,
)
from sonqol.domain.signs import GAP, Candidate
from sonqol.service.drafts.draft import Draft, DraftWord, WordState
from sonqol.service.jobs.job import Job

VALUES: dict[Feature, dict[str, str]] = {
    Feature.TENSE: {Tense.PAST: N_("past"), Tense.PRESENT: N_("now"), Tense.FUTURE: N_("future")},
    Feature.POSSESSOR: {
        Possessor.MY: N_("I, my"),
        Possessor.OUR: N_("we, our"),
        Possessor.YOUR: N_("you, your"),
        Possessor.THEIR: N_("he, she, their"),
        Possessor.NONE: N_("nobody's"),
    },
}

GENDERS = {Gender.FEMININE: N_("feminine"), Gender.MASCULINE: N_("masculine")}

_ASSUMED_VALUES = {str(value): label for value, label in GENDERS.items()}
_ASSUMED_VALUES |= VALUES[Feature.TENSE] | VALUES[Feature.POSSESSOR]
_ASSUMED_VALUES[Mood.REQUEST] = N_("a request")
_MARKS = {WordState.DOUBTFUL: " ⚠️", WordState.PICKED: " ✏️", WordState.TYPED: " ✏️"}
_NOTATION_MARK = " ≈"
_MAX_RECIPIENT_ROWS = 3
_MAX_ALTERNATIVE_ROWS = 4
_MAX_GAP_BUTTONS = 6
_MAX_ALTERNATIVE_LENGTH = 50


def get_draft(job: Job) -> Draft:
    if job.draft is None:
        raise NotFoundError("You have no draft with that id.")
    return job.draft


def format_word(word: DraftWord) -> str:
    text = word.written or ("/".join(word.gloss.words[:2]) if word.gloss.known else GAP)
    marks = _MARKS.get(word.state, "") + _NOTATION_MARK * word.notation_only
    return f"🗑 {text}" if word.dropped else text + marks


def format_candidate(candidate: Candidate) -> str:
    mark = _NOTATION_MARK * candidate.notation_only
    return f"{'/'.join(candidate.words[:3])}{mark} · {candidate.confidence:.0%}"


def show_draft(
    context: HandlerContext,
    job: Job,
    notice: str | None = None,
    extra: Button | None = None,
    **options: Any,
) -> None:
    """`notice` and `extra` are a line and a button that belong to this showing alone."""
    _, draft = context._, get_draft(job)
    recipients = RecipientsView(context, job, draft)
    current = [message for message in recipients.sent if message.revision == job.revision]
    names = ", ".join(dict.fromkeys(m.contact.name for m in current if m.contact))
    gender_line, gender_row = _build_gender_question(_, job, recipients)
    examples_line, examples_row = _build_examples_offer(context, job) if current else (None, [])
    context.reply.show(
        notice and Bold(notice),
        _("📤 Sent to {name}", name=names) if names else _("📝 Draft. Check it, then send."),
        *format_sentence(_, draft),
        *recipients.format_lines(),
        "",
        *_format_doubts(_, draft),
        gender_line,
        examples_line,
        _format_pack(context, draft),
        rows=[
            gender_row,
            *recipients.build_rows(_MAX_RECIPIENT_ROWS),
            examples_row,
            [extra] if extra else [],
            *(_build_wording_rows(_, job) if draft.wording else _build_fix_rows(_, job)),
            _build_action_row(_, job),
        ],
        subject=draft_subject(job.id),
        **options,
    )


def get_job_at_revision(context: HandlerContext, job_id: str, revision: int) -> Job | None:
    """The job, unless its draft has moved on. Then the signer is shown it as it is now."""
    job = context.service.history.get(context.user_id, job_id)
    if job.revision == revision:
        return job
    show_draft(context, job, context._("☝️ The draft has changed. Check it again."))
    return None


def format_sentence(_: Localizer, draft: Draft) -> list[Line]:
    back = draft.back_translation
    return [
        BlockQuote(Bold(draft.sentence.text)),
        back and _("↩️ Translated back: {text}", text=back),
        format_untranslated_words(_, draft),
    ]


def _format_doubts(_: Localizer, draft: Draft) -> list[Line]:
    if draft.wording:
        return [_("⌨️ These are your typed words.")]
    kept = [word for word in draft.words if not word.dropped]
    states = {word.state for word in kept}
    assumed = ", ".join(
        f"{item.word} ({_(_ASSUMED_VALUES.get(item.value, '?'))})"
        for item in draft.sentence.assumed
    )
    conditional_lines = [
        (WordState.DOUBTFUL in states, _("⚠️ = not sure. Check this word.")),
        (WordState.UNKNOWN in states, _("{gap} = unknown sign. Fix it or drop it.", gap=GAP)),
        (
            any(word.notation_only for word in kept),
            _("≈ known only from a dictionary's description. Check this word."),
        ),
        (
            draft.is_mostly_unknown,
            _("Too many signs are unknown to send this. Pick their words, or teach them."),
        ),
        (
            draft.is_mostly_unknown and draft.pack is not None,
            _("💡 Lower your hands between signs. To see the known signs: /signs"),
        ),
        (bool(assumed), _("💭 Guessed, not signed: {words}", words=assumed)),
        (draft.in_own_words.writer is Writer.WORDS, _("Words only: no grammar was added.")),
    ]
    words = Text("🤟 ", " · ".join(map(format_word, kept)))
    return [words, *(line for applies, line in conditional_lines if applies)]


def _build_gender_question(
    _: Localizer, job: Job, recipients: RecipientsView
) -> tuple[Line, list[Button]]:
    drafts = get_draft(job), *recipients.translations.values()
    if not any(a.feature is Feature.GENDER for draft in drafts for a in draft.sentence.assumed):
        return None, []
    select = partial(callbacks.SetClauseGrammar, job_id=job.id, revision=job.revision, clause=None)
    row = [button(_(label), select(name="gender", value=value)) for value, label in GENDERS.items()]
    return _("❔ Russian words agree with your gender. Which form is yours?"), row


def _build_examples_offer(context: HandlerContext, job: Job) -> tuple[Line, list[Button]]:
    """For a draft that was sent: the question of consent, or what it taught and the undo."""
    _ = context._
    if context.account.keep_examples is None and get_draft(job).pack is not None:
        answer = partial(callbacks.AnswerKeepExamples, job_id=job.id, revision=job.revision)
        question = _(
            "🧠 Learn how you sign from the messages that you send? Hand and body points are kept,"
            " never video, and only you use them."
        )
        yes = button(_("🧠 Yes, learn"), answer(enabled=True))
        return question, [yes, button(_("No"), answer(enabled=False))]
    if count := context.service.examples.count(context.user_id, job.id):
        undo = button(_("↩️ Undo the learning"), callbacks.ForgetExamples(job_id=job.id))
        return _("🧠 Signs learned from this message: {count}", count=count), [undo]
    return None, []


def _format_pack(context: HandlerContext, draft: Draft) -> Line:
    with suppress(NotFoundError):
        if draft.pack is not None:
            return Italic(
                context._.format_pack(context.service.vocabulary.pack(draft.pack)), " · /settings"
            )
    return None


def _build_wording_rows(_: Localizer, job: Job) -> Rows:
    target: dict[str, Any] = {"job_id": job.id, "revision": job.revision}
    return [
        [
            button(_("⌨️ Type the whole text"), callbacks.TypeWording(**target)),
            button(_("🤟 Back to the signs"), callbacks.DiscardWording(**target)),
        ]
    ]


def _build_fix_rows(_: Localizer, job: Job) -> Rows:
    draft = get_draft(job)
    sentence = draft.in_own_words
    target: dict[str, Any] = {"job_id": job.id, "revision": job.revision}

    def build_mood_button(label: str, mood: Mood) -> Button:
        on = sentence.mood is mood
        data = callbacks.SetGrammar(**target, name="mood", value=Mood.STATEMENT if on else mood)
        return button(label, data, on=on)

    alternatives = [
        [button(_format_alternative(item.text), callbacks.SelectAlternative(**target, number=n))]
        for n, (_index, item) in enumerate(draft.alternatives[:_MAX_ALTERNATIVE_ROWS])
    ]
    kept = [(index, word) for index, word in enumerate(draft.words) if not word.dropped]
    gaps = [
        button(_("❔ Word {number}", number=number), callbacks.OpenWord(**target, index=index))
        for number, (index, word) in enumerate(kept, 1)
        if word.state is WordState.UNKNOWN
    ]
    options = [button(_("🕒 When"), callbacks.ListOptions(job_id=job.id, feature=Feature.TENSE))]
    choices: list[Grammar | WordChoice] = [draft.grammar, *draft.grammar.choices]
    features = {assumption.feature for assumption in sentence.assumed}
    if Feature.POSSESSOR in features or any(choice.possessor for choice in choices):
        who = callbacks.ListOptions(job_id=job.id, feature=Feature.POSSESSOR)
        options.append(button(_("👤 Who"), who))
    is_negated = any(choice.negated for choice in choices)
    negate = callbacks.SetGrammar(**target, name="negated", value=str(int(not is_negated)))
    return [
        *alternatives,
        *build_grid(gaps[:_MAX_GAP_BUTTONS], 3),
        [
            button(_("✏️ Fix a word"), callbacks.ListWords(job_id=job.id, page=0)),
            *(options if sentence.writer is not Writer.WORDS else ()),
        ],
        [button(_("🚫 Not"), negate, on=is_negated), build_mood_button(_("❓ Ask"), Mood.QUESTION)],
        [
            build_mood_button(_("🙏 Request"), Mood.REQUEST),
            build_mood_button(_("❗ Exclaim"), Mood.EXCLAMATION),
        ],
    ]


def _format_alternative(text: str) -> str:
    """A long one keeps its end, where Korean and Kazakh show tense and mood."""
    is_long = len(text) > _MAX_ALTERNATIVE_LENGTH
    return f"🔀 …{text[-_MAX_ALTERNATIVE_LENGTH:]}" if is_long else f"🔀 {text}"


def _build_action_row(_: Localizer, job: Job) -> list[Button]:
    share = button(_("↗️ Share"), callbacks.ShareDraft(job_id=job.id, revision=job.revision))
    return [
        button(_("🔊 Voice"), callbacks.SpeakDraft(job_id=job.id, revision=job.revision)),
        *(() if get_draft(job).is_mostly_unknown else (share,)),
        button(_("🗑 Delete"), callbacks.AskDeleteDraft(job_id=job.id)),
    ]


def build_back_row(_: Localizer, job: Job) -> list[Button]:
    return [button(_("◀️ Back"), callbacks.ShowDraft(job_id=job.id))]


def format_excerpt(draft: Draft) -> Line:
    return BlockQuote(truncate_text(draft.sentence.text, 500))
