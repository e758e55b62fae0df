"""The user's language, sign language and speech style."""

from contextlib import suppress

from aiogram.utils.formatting import Bold, Italic

from sonqol.bot import callbacks
from sonqol.bot.context import HandlerContext
from sonqol.bot.keyboards import Rows, build_grid, button, hash_name
from sonqol.bot.localizer import N_, StaleButtonError
from sonqol.bot.rich import Line
from sonqol.bot.routes import on_callback, on_command
from sonqol.bot.views.draft import GENDERS
from sonqol.domain.errors import NotFoundError
from sonqol.domain.sentence import Gender, Style
from sonqol.localization import LANGUAGES
from sonqol.packs.repository import AUTO
from sonqol.service.accounts.accounts import AccountChange

_STYLES = {Style.PLAIN: N_("Casual"), Style.POLITE: N_("Polite"), Style.FORMAL: N_("Formal")}
_SUBJECT = "settings"


@on_command("settings", for_contacts=True)
@on_callback(callbacks.ShowSettings, for_contacts=True)
def show_settings(context: HandlerContext) -> None:
    _, account = context._, context.account
    languages = LANGUAGES.items()
    rows: Rows = build_grid(
        (
            button(n, callbacks.SetLanguage(language=c), on=c == account.language)
            for c, n in languages
        ),
        2,
    )
    lines: list[Line] = [Bold(_("⚙️ Settings"))]
    if context.may_sign:
        lines += _format_pack(context)
        lines.append(_("🙇 Your sentences: {style}", style=_(_STYLES[account.style])))
        rows += [
            [button(_("🤟 Change the sign language"), callbacks.ListPacks())],
            [
                button(f"🙇 {_(text)}", callbacks.SetStyle(style=s), on=s is account.style)
                for s, text in _STYLES.items()
            ],
            [
                button(_(text), callbacks.SetGender(gender=gender), on=gender is account.gender)
                for gender, text in GENDERS.items()
                if account.gender
            ],
            [
                button(
                    _("🧠 Learn from the messages that I send"),
                    callbacks.SetKeepExamples(enabled=not account.keep_examples),
                    on=bool(account.keep_examples),
                )
            ],
        ]
    rows.append([button(_("👥 Contacts"), callbacks.ListContacts())])
    context.reply.show_screen(_SUBJECT, *lines, rows=rows)


@on_callback(callbacks.SetLanguage, for_contacts=True)
def choose_language(context: HandlerContext, language: str) -> None:
    _update_account(context, AccountChange(language=language[:20]))


@on_callback(callbacks.SetStyle)
def choose_style(context: HandlerContext, style: Style) -> None:
    _update_account(context, AccountChange(style=style))


@on_callback(callbacks.SetGender)
def choose_gender(context: HandlerContext, gender: Gender) -> None:
    _update_account(context, AccountChange(gender=gender))


@on_callback(callbacks.SetKeepExamples)
def set_keep_examples(context: HandlerContext, enabled: bool) -> None:
    _update_account(context, AccountChange(keep_examples=enabled))


@on_callback(callbacks.ListPacks)
def list_packs(context: HandlerContext) -> None:
    _, chosen = context._, _get_chosen_pack(context)
    rows = [
        [
            button(
                f"{_.format_pack(pack)} ({pack.signs})",
                callbacks.SetPack(pack_tag=hash_name(pack.name)),
                on=pack.name == chosen,
            )
        ]
        for pack in context.service.vocabulary.packs()
    ]
    rows += [
        [
            button(
                _("Guess it from each video"),
                callbacks.SetPack(pack_tag=hash_name(AUTO)),
                on=chosen == AUTO,
            )
        ],
        [button(_("◀️ Back"), callbacks.ShowSettings())],
    ]
    context.reply.show(_("🤟 Your signs → the language of the words"), rows=rows, subject=_SUBJECT)


@on_callback(callbacks.SetPack)
def choose_pack(context: HandlerContext, pack_tag: str) -> None:
    names = {hash_name(name): name for name in (AUTO, *context.service.packs.names())}
    if pack_tag not in names:
        raise StaleButtonError
    _update_account(context, AccountChange(pack=names[pack_tag]))


def _update_account(context: HandlerContext, change: AccountChange) -> None:
    context.set_account(context.service.accounts.change(context.user_id, change))
    show_settings(context)


def _get_chosen_pack(context: HandlerContext) -> str | None:
    with suppress(NotFoundError):  # The operator has removed it.
        return context.service.packs.choose(context.account.pack, context.account.language)
    return None


def _format_pack(context: HandlerContext) -> list[Line]:
    if (chosen := _get_chosen_pack(context)) in (None, AUTO):
        return [f"🤟 {context._('Guess it from each video')}"] if chosen else []
    pack = context.service.vocabulary.pack(chosen or "")
    about = " · ".join(filter(None, (pack.note, pack.credit, pack.terms)))
    return [f"🤟 {context._.format_pack(pack)}", Italic(about) if about else None]
