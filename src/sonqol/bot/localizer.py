"""The bot's texts in one person's language."""

from datetime import datetime

from babel import Locale
from babel.dates import format_skeleton, format_timedelta

from sonqol.domain.errors import NotFoundError, SetupError, SonqolError
from sonqol.localization import LANGUAGES, choose_language, translations
from sonqol.service.errors import BusyError, ConflictError, RateLimitError
from sonqol.service.lessons.vocabulary import PackInfo


def N_(message: str) -> str:  # noqa: N802 (gettext's name for it)
    """Mark `message` for extraction. It is translated where it is used."""
    return message


class UserFacingError(SonqolError):
    """Its message is already in the user's language."""


class StaleButtonError(SonqolError):
    """The callback data is unknown or malformed, or refers to something that has changed."""


_SIGN_LANGUAGES = (
    N_("American Sign Language"),
    N_("German Sign Language"),
    N_("Indian Sign Language"),
    N_("Korean Sign Language"),
    N_("Russian Sign Language"),
    N_("Turkish Sign Language"),
)


class Localizer:
    """Called `_`, as gettext expects: `_("Send to {name}", name=name)`."""

    def __init__(self, language: str | None) -> None:
        self.language = choose_language(language)
        self._gettext = translations("bot", language).gettext

    def __call__(self, message: str, **values: object) -> str:
        return self._gettext(message).format(**values)

    def format_language(self, code: str) -> str:
        return LANGUAGES.get(code) or str(Locale(self.language).languages.get(code, code))

    def format_pack(self, pack: PackInfo) -> str:
        shipped = pack.sign_language in _SIGN_LANGUAGES
        signs = self(pack.sign_language) if shipped else pack.name
        return f"{signs} → {self.format_language(pack.word_language)}"

    def format_day(self, moment: datetime) -> str:
        return format_skeleton("MMMd", moment.astimezone(), locale=self.language)


def localize_error(_: Localizer, error: SonqolError) -> str:
    """The message for `error` in the user's language. An unlisted error's detail stays English."""
    match error:
        case UserFacingError():
            return str(error)
        case StaleButtonError():
            return _("This button no longer works.")
        case RateLimitError():
            when = format_timedelta(
                error.retry_after, threshold=1, add_direction=True, locale=_.language
            )
            return _("⏳ Too much at once. Try again {when}.", when=when)
        case BusyError():
            return _("⏳ The server is full right now. Send it again in a few minutes.")
        case NotFoundError():
            return _("That is no longer there. Nothing was sent or changed.")
        case ConflictError():
            return _("That has changed since you saw it. Nothing was done.")
        case SetupError():
            return _("This server is not set up for that. Tell its operator.")
    return _("⚠️ That did not work: {reason}", reason=error)


def truncate_text(text: str, most: int) -> str:
    return text if len(text) <= most else f"{text[: most - 1]}…"
