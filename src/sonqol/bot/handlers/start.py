"""The welcome message, help, and cancelling a dialogue."""

from aiogram.utils.formatting import Bold

from sonqol.bot import callbacks
from sonqol.bot.context import HandlerContext
from sonqol.bot.handlers import contacts, invitations
from sonqol.bot.keyboards import button
from sonqol.bot.menus import MENU
from sonqol.bot.routes import on_callback, on_command


@on_command("start", for_contacts=True)
def handle_start(context: HandlerContext, invitation: str) -> None:
    if invitation:
        invitations.accept_invitation(context, invitation)
    elif context.is_contact_only:
        show_help(context)
    else:
        show_welcome(context)


def show_welcome(context: HandlerContext) -> None:
    _ = context._
    context.reply.send(
        Bold(_("🤟 Sign on video. Check the sentence. Send it as text and voice.")),
        "",
        Bold(_("How to film")),
        _("📱 Stand the phone up, so that both hands are free."),
        _("🧍 Keep your head, shoulders and hands in the picture."),
        _("💡 Face the light."),
        _("🙌 Lower your hands between signs."),
        "",
        Bold(_("Good to know")),
        _("🙂 Your face and head are not read. A headshake does not mean “not”: press 🚫."),
        _("📨 Nothing goes to anyone until you press Send."),
        _("🎓 Only some signs are known. You can teach more."),
        *contacts.format_privacy_notice(context),
        "",
        Bold(_("🎥 Send a video now.")),
        rows=[
            [button(_("🎓 Teach ten words at once"), callbacks.StartSetup())],
            [
                button(_("🔎 Look up signs"), callbacks.ListSigns()),
                button(_("⚙️ Settings"), callbacks.ShowSettings()),
            ],
            [button(_("➕ Invite a contact"), callbacks.Invite())],
        ],
    )


@on_command("help", for_contacts=True)
def show_help(context: HandlerContext) -> None:
    _ = context._
    if context.is_contact_only:
        names = ["contacts", "settings", "export", "delete_me"]
        lines = [*contacts.format_reply_help(context), *contacts.format_privacy_notice(context)]
    else:
        names = [name for name in MENU if name != "help"]
        asks = context.service.settings.llm_model is not None
        lines = [
            _("🎥 Send a video to write a message. How to film: /start"),
            *contacts.format_reply_help(context),
            _("⌨️ Type a request: “make it more polite”, “how do I sign water?”")
            if asks
            else _("⌨️ Type text to send it, or to see its signs."),
            _("👥 In a group, reply to your own video with /translate."),
        ]
    context.reply.send(*lines, "", *(f"/{name} {_(MENU[name])}" for name in names))


@on_command("cancel", for_contacts=True)
def cancel_if_pending(context: HandlerContext) -> None:
    if context.dialogue.get_state() is None:
        # "Cancelled" would say that the last message has been taken back.
        context.reply.send(context._("There is nothing to cancel. What has been sent stays sent."))
    else:
        cancel_dialogue(context)


@on_callback(callbacks.Cancel, for_contacts=True)
def cancel_dialogue(context: HandlerContext) -> None:
    context.dialogue.set_state(None)
    context.reply.show(context._("✖️ Cancelled."))
