"""API keys, data export and account deletion."""

from aiogram.types import Message
from aiogram.utils.formatting import Bold

from sonqol.bot import callbacks
from sonqol.bot.context import HandlerContext
from sonqol.bot.keyboards import Button, build_yes_no_rows, button
from sonqol.bot.localizer import StaleButtonError
from sonqol.bot.payloads import Archive, Credential, DeleteMessagesPayload, Note, enqueue_payload
from sonqol.bot.rich import Rich
from sonqol.bot.routes import on_callback, on_command
from sonqol.bot.states import AccountToMerge
from sonqol.service.errors import NotSignedInError


@on_command("apikey")
def manage_keys(context: HandlerContext) -> None:
    if context.service.credentials.list_keys(context.user_id):
        _list_keys(context)
    else:
        create_key(context)


@on_callback(callbacks.CreateKey)
def create_key(context: HandlerContext) -> None:
    context.reply.enqueue(Credential(kind="key"))
    _ = context._
    context.reply.send(
        _("To take a key back, or get another: /apikey"),
        rows=[_build_page_row(context)],
        quiet=True,
    )


@on_callback(callbacks.CreatePageLink)
def send_page_link(context: HandlerContext) -> None:
    context.reply.enqueue(Credential(kind="link"))


@on_callback(callbacks.RevokeKey)
def revoke_key(context: HandlerContext, key_id: str) -> None:
    context.transaction.begin()
    context.service.credentials.revoke_key(context.user_id, key_id)
    _list_keys(context)


def _list_keys(context: HandlerContext) -> None:
    _ = context._
    rows = [
        [
            button(
                f"🗑 {key.hint}… · {_.format_day(key.created_at)}",
                callbacks.RevokeKey(key_id=key.id),
            )
        ]
        for key in context.service.credentials.list_keys(context.user_id)
    ]
    rows += [[button(_("➕ New key"), callbacks.CreateKey())], _build_page_row(context)]
    context.reply.show(_("🔑 Keys for other programs"), rows=rows)


def _build_page_row(context: HandlerContext) -> list[Button]:
    reachable = context.service.settings.public_url is not None
    return (
        [button(context._("🌐 Open the web page"), callbacks.CreatePageLink())] if reachable else []
    )


def handle_key(context: HandlerContext, message: Message, key: str) -> None:
    """Offer to merge the account of `key`, made on the page or over REST, into this one."""
    _, account = context._, context.account
    context.reply.enqueue(DeleteMessagesPayload(numbers=[message.message_id]))
    try:
        other = context.service.credentials.authenticate_key(key)
    except NotSignedInError:
        other = None
    if other is not None and other.id == account.id:
        context.reply.send(_("🔑 That key's account and this chat are now one account."))
    elif other is None or other.telegram_id or (other.handle and account.handle):
        context.reply.send(
            _("🔑 That key does not work, or is someone else's. It was not sent to anyone.")
        )
    else:
        # A stranger may have said "send this to the bot", to get into this account.
        context.dialogue.set_state(AccountToMerge(account_id=other.id))
        context.reply.send(
            Bold(_("🔑 Did you make this key yourself?")),
            _("Yes joins its account to this chat. Whoever has the key can then act as you."),
            rows=build_yes_no_rows(
                _,
                _("Yes, it is mine"),
                callbacks.MergeAccounts(account_id=other.id),
                callbacks.Cancel(),
            ),
        )


@on_callback(callbacks.MergeAccounts, for_contacts=True)
def merge_accounts(context: HandlerContext, account_id: str) -> None:
    if context.dialogue.get_state() != AccountToMerge(account_id=account_id):
        raise StaleButtonError
    context.transaction.begin()
    context.set_account(context.service.accounts.merge_accounts(context.user_id, account_id))
    context.dialogue.set_state(None)
    context.reply.show(context._("🔑 That key's account and this chat are now one account."))


@on_command("export", for_contacts=True)
def export_account(context: HandlerContext) -> None:
    context.reply.enqueue(Archive())


@on_command("delete_me", for_contacts=True)
def ask_to_delete(context: HandlerContext) -> None:
    _ = context._
    context.reply.send(
        Bold(_("🗑 Delete your account?")),
        _("Your messages, signs, contacts and keys will be gone for good. To keep a copy: /export"),
        rows=build_yes_no_rows(
            _,
            _("Yes, delete"),
            callbacks.DeleteAccount(user_id=context.user_id),
            callbacks.Cancel(),
        ),
    )


@on_callback(callbacks.DeleteAccount, for_contacts=True)
def delete_account(context: HandlerContext, user_id: str) -> None:
    if user_id != context.user_id:
        raise StaleButtonError
    service = context.service
    context.transaction.begin()
    for contact in service.contacts.list_active(context.user_id):
        service.contacts.end(context.user_id, contact.id)
    service.accounts.delete(context.user_id)
    text = context._("🗑 Your account is deleted. Telegram keeps this chat until you clear it.")
    enqueue_payload(
        service.outbox,
        context.chat_id,
        None,
        Note(text=Rich(text=text), edits=context.reply.message_id),
    )
