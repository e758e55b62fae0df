"""Accepting a video. Its receipt is stored together with its job."""

from typing import Any

from aiogram.types import Message

from sonqol.bot import callbacks
from sonqol.bot.context import HandlerContext
from sonqol.bot.handlers import teaching
from sonqol.bot.keyboards import button
from sonqol.bot.localizer import StaleButtonError, UserFacingError
from sonqol.bot.media import Clip
from sonqol.bot.payloads import draft_subject
from sonqol.bot.routes import on_callback
from sonqol.bot.states import HeldVideo, Retake, VideoToTeach
from sonqol.service.jobs.job import Order, TeachRequest
from sonqol.service.jobs.submitter import RemoteVideo

ALBUM_SECONDS = 1.5
"""Telegram does not mark an album's end, so it is complete after this long with no new clip."""


def handle_video(context: HandlerContext, message: Message, clip: Clip, word_to_teach: str) -> None:
    if not context.may_sign:
        raise UserFacingError(
            context._("🎥 Videos and GIFs are not passed on. This was not sent to anyone.")
        )
    submitter, addressee = context.service.submitter, context.reply.find_addressee(message)
    state = (
        teaching.create_video_state(context, word_to_teach)
        if word_to_teach
        else context.dialogue.get_state()
    )
    # An answer to someone is not the lesson that an earlier question asked for.
    answering = addressee is not None and not word_to_teach
    if isinstance(state, VideoToTeach) and state.album in (None, clip.album) and not answering:
        order = submitter.build_teach_request(
            context.account, state.word, state.pack, state.part_of_speech, state.next_words
        )
        submit_clip(context, clip, order, {"teaching": state.model_dump(mode="json")})
        context.dialogue.set_state(
            state.model_copy(update={"album": clip.album}) if clip.album else None
        )
        return
    reply_to = {"contact": addressee.id} if addressee else {}
    if isinstance(state, Retake) and (addressee is None or addressee.id == state.contact_id):
        reply_to = {"corrects": state.message_id, "contact": state.contact_id}
    if context.is_contact_only:
        _hold_video(context, clip, reply_to)
    else:
        submit_clip(context, clip, submitter.build_translation_request(context.account), reply_to)
        context.dialogue.set_state(None)


def _hold_video(context: HandlerContext, clip: Clip, reply_to: dict[str, str]) -> None:
    """Ask first: a contact's GIF or video note must not give them a signer's role."""
    _, held = context._, context.dialogue.get_state()
    if isinstance(held, HeldVideo) and clip.album and held.clips[0].album == clip.album:
        context.dialogue.set_state(held.model_copy(update={"clips": [*held.clips, clip]}))
        return
    context.dialogue.set_state(HeldVideo(clips=[clip], context=reply_to))
    context.reply.send(
        _("🎥 Videos and GIFs are not passed on. This was not sent to anyone."),
        _("🤟 Do you sign too? Then press the button. After that, your text also waits for Send."),
        rows=[[button(_("🤟 Read my signs"), callbacks.ReadHeldVideo(number=clip.number))]],
        answers=clip.number,
    )


@on_callback(callbacks.ReadHeldVideo)
def submit_held_video(context: HandlerContext, number: int) -> None:
    if (
        not isinstance(held := context.dialogue.get_state(), HeldVideo)
        or held.clips[0].number != number
    ):
        raise StaleButtonError
    order = context.service.submitter.build_translation_request(context.account)
    for clip in held.clips:
        submit_clip(context, clip, order, held.context)
    context.dialogue.set_state(None)


def submit_clip(
    context: HandlerContext, clip: Clip, order: Order, reply_to: dict[str, Any]
) -> None:
    _, private = context._, clip.chat == context.chat_id
    album, number = (clip.album, clip.number) if private else (None, None)
    # In an album it is left to fail the whole job: the other clips alone would say something else.
    if not album and clip.size > context.connection.downloads.largest:
        raise UserFacingError(format_size_error(context))
    context.transaction.begin()
    job, is_new = context.service.submitter.submit_remote(
        context.user_id,
        order,
        RemoteVideo(clip.file_id, clip.number),
        key=f"tg:{context.connection.bot.id}:{clip.chat}:{album or clip.number}",
        reply_to={"chat": context.chat_id, "number": number} | reply_to,
        gather_seconds=ALBUM_SECONDS if album else 0,
    )
    if is_new:
        if isinstance(order, TeachRequest) and not order.next_glosses:
            receipt = _("👀 Got it. Learning “{word}”…", word=order.gloss.words[0])
        else:
            receipt = _("👀 Got it. Reading the signs…")
        context.reply.send(receipt, subject=draft_subject(job.id), answers=number, quiet=True)


def format_size_error(context: HandlerContext) -> str:
    return context._(
        "📦 This video is over {megabytes} MB. Film a shorter one, or send it as a video and not"
        " as a file.",
        megabytes=context.connection.downloads.largest >> 20,
    )
