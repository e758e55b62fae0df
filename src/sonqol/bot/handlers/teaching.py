"""Teaching a sign: a word, then a video. The guided list asks for the most needed words."""

from contextlib import suppress

from aiogram.utils.formatting import Bold

from sonqol.bot import callbacks
from sonqol.bot.context import HandlerContext
from sonqol.bot.handlers.lessons import build_lesson_rows, find_lessons
from sonqol.bot.keyboards import button
from sonqol.bot.localizer import UserFacingError
from sonqol.bot.payloads import draft_subject
from sonqol.bot.routes import on_callback, on_command
from sonqol.bot.states import VideoToTeach, WordToTeach
from sonqol.domain.errors import InvalidInputError, SonqolError
from sonqol.domain.signs import Gloss
from sonqol.service.jobs.job import Job, Taught

_PROMPT = "teaching"


@on_command("teach")
def teach_sign(context: HandlerContext, word: str) -> None:
    if word:
        handle_word(context, word)
    else:
        ask_for_word(context)


@on_callback(callbacks.Teach)
def ask_for_word(context: HandlerContext) -> None:
    _, guided = context._, context.service.vocabulary.core_words(context.user_id, context.pack)
    context.dialogue.set_state(WordToTeach())
    rows = [
        [button(_("📋 Suggest the most needed words"), callbacks.SuggestWord(start=0))]
        if guided
        else [],
        [button(_("🎓 Teach ten words at once"), callbacks.StartSetup())] if guided else [],
        [button(_("✖️ Cancel"), callbacks.Cancel())],
    ]
    context.reply.send(_("🎓 Type the word that you want to teach."), rows=rows, subject=_PROMPT)


def handle_word(context: HandlerContext, text: str) -> None:
    ask_for_video(context, create_video_state(context, text))


def create_video_state(context: HandlerContext, text: str) -> VideoToTeach:
    try:
        return VideoToTeach(word=str(Gloss.taught(text)), pack=context.pack)
    except InvalidInputError:
        raise UserFacingError(
            context._("That cannot be a sign's word. Type another, or /cancel.")
        ) from None


@on_callback(callbacks.SuggestWord)
def suggest_core_word(context: HandlerContext, start: int) -> None:
    """Indexes run through the list twice: for unknown words, and then for unrecorded ones."""
    words = context.service.vocabulary.core_words(context.user_id, context.pack)
    for index, core in list(enumerate(words * 2))[start:]:
        if not core.recorded and core.known == (index >= len(words)):
            state = VideoToTeach(
                word=core.word,
                pack=context.pack,
                part_of_speech=core.part_of_speech,
                core_word=index,
            )
            ask_for_video(context, state, f"📋 {sum(word.known for word in words)}/{len(words)}")
            return
    context.dialogue.set_state(None)
    context.reply.send(context._("🎉 That was the last word of the list."), subject=_PROMPT)


@on_callback(callbacks.StartSetup)
def start_setup(context: HandlerContext) -> None:
    if words := context.service.vocabulary.list_setup_words(context.user_id, context.pack):
        state = VideoToTeach(word=words[0], pack=context.pack, next_words=tuple(words[1:]))
        ask_for_video(context, state)
    else:
        ask_for_word(context)


@on_callback(callbacks.TeachAgain)
def teach_again(context: HandlerContext, source_id: str) -> None:
    lesson = find_lessons(context, source_id)[0]
    state = VideoToTeach(word=lesson.word, pack=lesson.pack, part_of_speech=lesson.part_of_speech)
    ask_for_video(context, state)


def ask_for_video(
    context: HandlerContext, state: VideoToTeach, progress: str | None = None
) -> None:
    _ = context._
    context.dialogue.set_state(state)
    row = [button(_("✖️ Cancel"), callbacks.Cancel())]
    if state.core_word is not None:
        row.insert(0, button(_("⏭ Skip"), callbacks.SuggestWord(start=state.core_word + 1)))
    title = _("🎥 Send a video of the sign for “{word}”.", word=state.word)
    numbered = []
    if state.next_words:
        title = _("🎥 Sign these words in one video, in order. Rest for a second after each.")
        numbered = [f"{n}. {word}" for n, word in enumerate((state.word, *state.next_words), 1)]
    hint = _("Hands down → sign it once → hands down.")
    context.reply.send(progress, Bold(title), *numbered, hint, rows=[row], subject=_PROMPT)


def report_taught(context: HandlerContext, job: Job, taught: Taught) -> None:
    _, warning = context._, None
    if taught.lookalike is not None:
        warning = _(
            "⚠️ It looks very like “{word}”. The two may get mixed up.",
            word="/".join(taught.lookalike.words),
        )
    rows = build_lesson_rows(_, job.id, shared=False)
    if job.reply_to.get("teaching", {}).get("next_words"):
        forget = button(_("↩️ Undo the learning"), callbacks.ForgetLesson(source_id=job.id))
        rows = [[button(_("🎓 Teach ten words at once"), callbacks.StartSetup())], [forget]]
    context.reply.send(
        Bold(_("🎓 Learned “{word}”. You can use it now.", word=taught.word)),
        warning,
        rows=rows,
        subject=draft_subject(job.id),
        answers=job.reply_to.get("number"),
    )
    index = job.reply_to.get("teaching", {}).get("core_word")
    if index is not None and is_idle(context):
        with suppress(SonqolError):  # The pack has been changed or removed meanwhile.
            suggest_core_word(context, index + 1)


def is_idle(context: HandlerContext) -> bool:
    """Whether the user has started no other dialogue since submitting the video."""
    state = context.dialogue.get_state()
    return state is None or (isinstance(state, VideoToTeach) and state.album is not None)
