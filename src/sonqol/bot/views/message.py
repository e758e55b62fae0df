"""A message between two people: as its recipient sees it, and as its author does."""

from aiogram.utils.formatting import BlockQuote, Bold, Italic, Text

from sonqol.bot import callbacks
from sonqol.bot.keyboards import Rows, button
from sonqol.bot.localizer import N_, Localizer, truncate_text
from sonqol.bot.payloads import Note, message_subject, progress_subject
from sonqol.bot.rich import Line, Rich
from sonqol.domain.signs import GAP
from sonqol.service.enums import Progress, Source, Trouble
from sonqol.service.messaging.contacts import Contact
from sonqol.service.messaging.messages import Message

_ICONS = {Source.SIGNED: "🤟", Source.TYPED: "💬", Source.SPOKEN: "🎤"}
_TROUBLES = {
    Trouble.BLOCKED: N_("They have blocked this bot or left Telegram. Reach them another way."),
    Trouble.LEFT: N_("They are no longer your contact."),
    Trouble.REFUSED: N_("Telegram would not take this message."),
    Trouble.TIMED_OUT: N_("Telegram could not be reached for a day."),
    Trouble.VOICE_FORBIDDEN: N_("🔇 Text only: their Telegram refuses voice messages."),
    Trouble.NO_VOICE: N_("🔇 Text only: the voice could not be sent."),
    Trouble.SPLIT: N_("✂️ It was long, so it went as text in several parts."),
}
_EXCERPT = 300


def format_signed_notice(_: Localizer, text: str) -> list[Line]:
    """The notices that accompany every signed sentence."""
    return [
        Italic(_("Signed, written with a machine's help, and confirmed by the sender.")),
        Italic(_("{gap} is a sign that was not recognised.", gap=GAP)) if GAP in text else None,
    ]


def build_relayed_note(_: Localizer, message: Message, *, brief: bool = False) -> Note:
    """`brief` is the caption of a voice note that follows its text."""
    assert message.contact is not None
    name, text = Bold(message.contact.name), message.sentence.text
    if brief:
        return Note(text=Rich.of(Text("🔊 ", name, " · ", _("machine voice")), text), quiet=True)
    lines: list[Line] = [
        Text(_ICONS[message.source], " ", name),
        Bold(_("✏️ Correction")) if message.corrects else None,
        BlockQuote(text),
    ]
    if message.original is not None:
        lines.append(Italic(_("Machine translation of: {text}", text=message.original)))
    if message.source is Source.SIGNED:
        lines += format_signed_notice(_, text)
    elif message.source is Source.SPOKEN:
        lines.append(Italic(_("Spoken, written down by a machine, and checked by the speaker.")))
    rows = (
        [[button(_("🤟 Show signs"), callbacks.ShowMessageSigns(message_id=message.id))]]
        if message.contact.invited
        else []
    )
    return Note(text=Rich.of(*lines), rows=rows, subject=message_subject(message.id))


def build_progress_note(_: Localizer, message: Message) -> Note:
    assert message.contact is not None
    name, rows = message.contact.name, []
    if message.progress is Progress.FAILED:
        title = _("❌ Not delivered to {name}", name=name)
        if not message.contact.ended:
            rows = [
                [
                    button(
                        _("🔁 Try again"),
                        callbacks.ConfirmMessage(
                            message_id=message.id, contact_id=message.contact.id
                        ),
                    )
                ]
            ]
    elif message.progress is Progress.DELIVERED:
        title = _("✅ Delivered to {name}", name=name)
        if message.job_id is not None:
            rows = [
                [button(_("✏️ Send a correction"), callbacks.CorrectMessage(message_id=message.id))]
            ]
    else:
        title = _("⏳ Sending to {name}…", name=name)
    text = Rich.of(
        Bold(title),
        BlockQuote(truncate_text(message.sentence.text, _EXCERPT)),
        message.trouble and _(_TROUBLES[message.trouble]),
    )
    quiet = message.progress is not Progress.FAILED
    return Note(text=text, rows=rows, subject=progress_subject(message.id), quiet=quiet)


def build_proposal_rows(_: Localizer, message: Message, contacts: list[Contact]) -> Rows:
    return [
        *(
            [
                button(
                    _("📨 Send to {name}", name=contact.name),
                    callbacks.ConfirmMessage(message_id=message.id, contact_id=contact.id),
                )
            ]
            for contact in contacts
        ),
        [button(_("✖️ Don't send"), callbacks.DiscardMessage(message_id=message.id))],
    ]
