"""Inviting a contact with a link, and joining through one."""

from urllib.parse import urlencode

from aiogram.utils.formatting import Bold, Italic

from sonqol.bot import callbacks
from sonqol.bot.context import HandlerContext
from sonqol.bot.handlers.contacts import build_signer_row, greet_contact
from sonqol.bot.keyboards import Button, button
from sonqol.bot.localizer import UserFacingError
from sonqol.bot.payloads import draft_subject
from sonqol.bot.routes import on_callback
from sonqol.bot.views.draft import show_draft
from sonqol.service.messaging.contacts import INVITATION_TTL
from sonqol.service.values import now


@on_callback(callbacks.Invite)
def create_invitation(context: HandlerContext) -> None:
    _ = context._
    context.transaction.begin()
    link = f"https://t.me/{context.connection.username}?start={context.service.contacts.invite(context.user_id)}"
    share = f"https://t.me/share/url?{urlencode({'url': link})}"
    context.reply.send(
        _("🔗 Give this link to one person. They open it and press Start."),
        link,
        Italic(_("It works once, within {days} days.", days=INVITATION_TTL.days)),
        rows=[
            [Button(text=_("↗️ Pass it on"), url=share)],
            [button(_("✖️ Cancel my unused links"), callbacks.CancelInvitations())],
        ],
    )


@on_callback(callbacks.CancelInvitations)
def withdraw_invitations(context: HandlerContext) -> None:
    context.service.contacts.withdraw_invitations(context.user_id)
    context.reply.show(context._("✖️ Cancelled."))


def accept_invitation(context: HandlerContext, secret: str) -> None:
    _, service = context._, context.service
    context.transaction.begin()
    if (signer_id := service.contacts.find_inviter(secret)) is None:
        # People open the same link again, to get back to the chat.
        if names := [
            each.name for each in service.contacts.list_active(context.user_id) if not each.invited
        ]:
            text = _(
                "🔗 This link has been used, but you are still in touch with {name}. For someone"
                " new, ask for a new link.",
                name=", ".join(names),
            )
            raise UserFacingError(text)
        raise UserFacingError(_("🔗 This link has been used or is too old. Ask for a new one."))
    if signer_id == context.user_id:
        raise UserFacingError(
            _("🔗 This is your own link. Give it to the person you want to invite.")
        )
    contact = service.contacts.accept(context.user_id, secret)
    greet_contact(context, contact)
    signer_context = HandlerContext(service, context.connection, service.accounts.get(signer_id))
    _notify_signer(signer_context, contact.id)
    signer_context.transaction.flush()


def _notify_signer(context: HandlerContext, contact_id: str) -> None:
    _, service = context._, context.service
    contact = service.contacts.get(context.user_id, contact_id)
    context.reply.send(
        Bold(_("🎉 {name} is now your contact.", name=contact.name)),
        _("Send a video to write to them. Not who you expected? Remove them."),
        rows=[build_signer_row(_, contact)],
    )
    # The draft that they wanted to send has no button for this person yet.
    for job in service.history.search(context.user_id, since=now() - INVITATION_TTL, limit=1).items:
        shown = job.draft and service.posts.list_by_subject(context.chat_id, draft_subject(job.id))
        if shown and not service.messages.list_for_draft(context.user_id, job.id):
            show_draft(context, job, quiet=True)
