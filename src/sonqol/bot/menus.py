"""The command menus and the bot's description, in each language."""

import logging

from aiogram import Bot
from aiogram.exceptions import AiogramError
from aiogram.types import BotCommand, BotCommandScopeAllGroupChats, BotCommandScopeAllPrivateChats

from sonqol.bot.localizer import N_, Localizer
from sonqol.localization import LANGUAGES, SOURCE_LANGUAGE, interpreter_notice

log = logging.getLogger(__name__)

MENU = {
    "teach": N_("🎓 Teach a sign"),
    "signs": N_("🔎 Look up signs"),
    "contacts": N_("👥 Contacts"),
    "history": N_("🕘 Earlier messages"),
    "settings": N_("⚙️ Settings"),
    "help": N_("❔ Help"),
    "cancel": N_("✖️ Cancel"),
    "apikey": N_("🔑 Keys for other programs"),
    "export": N_("📦 Download my data"),
    "delete_me": N_("🗑 Delete my account"),
}


async def set_menus(bot: Bot) -> None:
    """The bot works without them, so a failure is only logged."""
    try:
        for language in LANGUAGES:
            await _set_menus_in(bot, language)
    except AiogramError as error:
        log.warning("The command menus could not be set: %s", type(error).__name__)


async def _set_menus_in(bot: Bot, language: str) -> None:
    _ = Localizer(language)
    code = None if language == SOURCE_LANGUAGE else language
    private = [BotCommand(command=name, description=_(text)) for name, text in MENU.items()]
    group = [BotCommand(command="translate", description=_("🤟 Translate my own video"))]
    await bot.set_my_commands(private, BotCommandScopeAllPrivateChats(), code)
    await bot.set_my_commands(group, BotCommandScopeAllGroupChats(), code)
    pitch = _("🤟 Sign on video. Check the sentence. Send it as text and voice.")
    await bot.set_my_short_description(pitch, code)
    await bot.set_my_description(f"{pitch}\n\n{interpreter_notice(language)}", code)
