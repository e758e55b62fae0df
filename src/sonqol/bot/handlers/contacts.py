"""Listing, renaming, configuring and removing contacts."""

from contextlib import suppress

from aiogram.utils.formatting import Bold

from sonqol.bot import callbacks
from sonqol.bot.context import HandlerContext
from sonqol.bot.keyboards import Button, Rows, build_grid, build_yes_no_rows, button
from sonqol.bot.localizer import N_, Localizer
from sonqol.bot.rich import Line
from sonqol.bot.routes import on_callback, on_command
from sonqol.bot.states import NameForContact
from sonqol.domain.errors import NotFoundError
from sonqol.localization import LANGUAGES, interpreter_notice
from sonqol.service.accounts.accounts import AccountChange
from sonqol.service.enums import Form
from sonqol.service.messaging.contacts import Contact

_FORMS = {Form.TEXT: N_("💬 Text"), Form.VOICE: N_("🔊 Voice"), Form.BOTH: N_("💬🔊 Both")}


@on_command("contacts", for_contacts=True)
@on_callback(callbacks.ListContacts, for_contacts=True)
def list_contacts(context: HandlerContext) -> None:
    _, contacts = context._, context.service.contacts.list_active(context.user_id)
    people = (
        button(f"{'👤' if c.invited else '🤟'} {c.name}", callbacks.OpenContact(contact_id=c.id))
        for c in contacts
    )
    invite = [button(_("➕ Invite a contact"), callbacks.Invite())] if context.may_sign else []
    title = _("👥 Contacts") if contacts else _("👥 You have no contacts yet.")
    context.reply.show(title, rows=[*build_grid(people, 2), invite])


@on_callback(callbacks.SetContactLanguage, for_contacts=True)
def choose_language(context: HandlerContext, contact_id: str, language: str) -> None:
    contact = context.service.contacts.get(context.user_id, contact_id)
    context.set_account(
        context.service.accounts.change(context.user_id, AccountChange(language=language[:20]))
    )
    greet_contact(context, contact)


@on_callback(callbacks.SetForm, for_contacts=True)
def choose_form(context: HandlerContext, contact_id: str, form: Form) -> None:
    greet_contact(context, context.service.contacts.choose_form(context.user_id, contact_id, form))


def format_reply_help(context: HandlerContext) -> list[Line]:
    _ = context._
    if not context.is_contact_only:
        return [_("↩️ To answer someone, reply to their message with a video or text.")]
    listens = context.service.media.transcriber.available
    return [
        _("💬 To answer, type here. Your text goes straight to them."),
        _("🎤 Or send a voice message. You check its text before it goes.") if listens else None,
    ]


def format_privacy_notice(context: HandlerContext) -> list[Line]:
    _, settings = context._, context.service.settings
    sees_text = settings.llm_model or settings.tts_model
    return [
        _(
            "🔒 This server deletes video and voice once it has read them. It keeps hand"
            " movements for a day, and text until /delete_me."
            " Telegram keeps its own copy of everything."
        ),
        _("🤖 An outside AI service sees the text, but never the video.") if sees_text else None,
        _("🤖 An outside AI service hears voice messages.") if settings.stt_model else None,
        f"🚑 {interpreter_notice(_.language)}",
    ]


def greet_contact(context: HandlerContext, contact: Contact) -> None:
    _, own = context._, context.account.language
    languages = (
        button(
            _.format_language(code),
            callbacks.SetContactLanguage(contact_id=contact.id, language=code),
            on=code == own,
        )
        for code in dict.fromkeys([*LANGUAGES, own or _.language])
    )
    rows: Rows = [
        *build_grid(languages, 2),
        [
            button(_(text), callbacks.SetForm(contact_id=contact.id, form=f), on=f is contact.form)
            for f, text in _FORMS.items()
        ],
        [button(_("🚪 Leave"), callbacks.AskEndContact(contact_id=contact.id))],
    ]
    context.reply.show(
        Bold(_("🤟 {name} can now write to you in sign language.", name=contact.name)),
        _("A machine turns the signs into words, and the sender checks them."),
        "",
        *format_reply_help(context),
        *format_privacy_notice(context),
        "",
        Bold(_("Choose your language, and how messages reach you:")),
        rows=rows,
    )


@on_callback(callbacks.OpenContact, for_contacts=True)
def open_contact(context: HandlerContext, contact_id: str) -> None:
    _, contact = context._, context.service.contacts.get(context.user_id, contact_id)
    if not contact.invited:
        greet_contact(context, contact)
        return
    reads = _.format_language(contact.language) if contact.language else "?"
    context.reply.show(
        Bold(f"👤 {contact.name}"),
        f"🌐 {reads} · {_(_FORMS[contact.form])}",
        rows=[build_signer_row(_, contact), [button(_("◀️ Back"), callbacks.ListContacts())]],
    )


def build_signer_row(_: Localizer, contact: Contact) -> list[Button]:
    return [
        button(_("✏️ Rename"), callbacks.RenameContact(contact_id=contact.id)),
        button(_("🗑 Remove"), callbacks.AskEndContact(contact_id=contact.id)),
    ]


@on_callback(callbacks.RenameContact)
def ask_for_name(context: HandlerContext, contact_id: str) -> None:
    _, contact = context._, context.service.contacts.get(context.user_id, contact_id)
    context.dialogue.set_state(NameForContact(contact_id=contact.id))
    question = _("⌨️ Type your name for {name}. Only you see it.", name=contact.name)
    context.reply.send(
        question, rows=[[button(_("✖️ Cancel"), callbacks.Cancel())]], subject="naming"
    )


def handle_name(context: HandlerContext, state: NameForContact, text: str) -> None:
    context.dialogue.set_state(None)
    with suppress(NotFoundError):
        context.service.contacts.rename(context.user_id, state.contact_id, text)
    list_contacts(context)


@on_callback(callbacks.AskEndContact, for_contacts=True)
def ask_to_end(context: HandlerContext, contact_id: str) -> None:
    _, contact = context._, context.service.contacts.get(context.user_id, contact_id)
    context.reply.show(
        _("Stop all messages between you and {name}? They will be told.", name=contact.name),
        rows=build_yes_no_rows(
            _,
            _("Yes, stop"),
            callbacks.EndContact(contact_id=contact.id),
            callbacks.OpenContact(contact_id=contact.id),
        ),
    )


@on_callback(callbacks.EndContact, for_contacts=True)
def end_contact(context: HandlerContext, contact_id: str) -> None:
    context.transaction.begin()
    name = context.service.contacts.end(context.user_id, contact_id).name
    context.reply.show(
        context._("👋 {name} is no longer your contact. No more messages pass.", name=name)
    )
