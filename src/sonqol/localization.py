"""What front ends say, in the user's language.

The English text is the message id, and `locales/LANG/LC_MESSAGES/DOMAIN.po` translates it.
Placeholders are written `{name}`. Catalogues are read as they are, with no compile step.
"""

from functools import cache
from gettext import GNUTranslations, NullTranslations
from importlib.resources import files
from io import BytesIO
from typing import TYPE_CHECKING

from sonqol.domain.errors import VideoProblem
from sonqol.recognition.video.limits import MAX_BYTES, MAX_SECONDS
from sonqol.service.jobs.job import Fault

if TYPE_CHECKING:
    from babel.messages import Catalog

LANGUAGES = {"ko": "한국어", "kk": "Қазақша", "ru": "Русский", "en": "English"}
SOURCE_LANGUAGE = "en"


def choose_language(*wishes: str | None) -> str:
    """The first of these language tags that there are texts for, or else English."""
    codes = (wish.replace("_", "-").partition("-")[0].strip().lower() for wish in wishes if wish)
    return next((code for code in codes if code in LANGUAGES), SOURCE_LANGUAGE)


def catalogue(domain: str, language: str) -> Catalog:
    from babel.messages.pofile import read_po

    with files("sonqol").joinpath(f"locales/{language}/LC_MESSAGES/{domain}.po").open("rb") as file:
        return read_po(file, abort_invalid=True)


def translations(domain: str, language: str | None) -> NullTranslations:
    """The `gettext`, `ngettext` and `pgettext` of a domain."""
    return _compiled(domain, choose_language(language))


@cache
def _compiled(domain: str, language: str) -> NullTranslations:
    from babel.messages.mofile import write_mo

    if language == SOURCE_LANGUAGE:
        return NullTranslations()
    write_mo(compiled := BytesIO(), catalogue(domain, language))
    return GNUTranslations(BytesIO(compiled.getvalue()))


def failure_advice(language: str | None) -> dict[VideoProblem | Fault, str]:
    """For each way that a job can fail: what happened, and what to change."""
    _ = translations("common", language).gettext
    return {
        VideoProblem.MISSING: _("The video did not arrive. Send it again."),
        VideoProblem.EMPTY: _("The file is empty. Save or record the video again."),
        VideoProblem.NOT_A_VIDEO: _("This file is not a video. Send an MP4, MOV, WebM or GIF."),
        VideoProblem.POINTS_ELSEWHERE: _("This is a link or a playlist. Send the video itself."),
        VideoProblem.CUT_OFF: _(
            "The video is cut off or damaged. Let it finish saving, then send it again."
        ),
        VideoProblem.TOO_LONG: _(
            "The video is longer than {minutes} min. Send it in shorter parts."
        ).format(minutes=MAX_SECONDS // 60),
        VideoProblem.TOO_MANY_PIXELS: _(
            "The picture is larger than 4K. Film at a lower resolution."
        ),
        VideoProblem.TOO_MANY_BYTES: _(
            "The file is larger than {megabytes} MB. Shorten the video or lower its quality."
        ).format(megabytes=MAX_BYTES >> 20),
        VideoProblem.TOO_DARK: _("The video is too dark. Face a window or a lamp, and sign again."),
        VideoProblem.NO_PERSON: _(
            "Nobody was found in the video. Keep your face, shoulders and hands in view."
        ),
        VideoProblem.NO_HANDS: _(
            "No hands were found. Move back until your hands stay in view as you sign."
        ),
        VideoProblem.NO_SIGNS: _("No sign was found. Raise your hands, sign, and then lower them."),
        VideoProblem.WRONG_SIGNS: _(
            "The signs do not match the list."
            " Sign each word once, in order, and lower your hands after each."
        ),
        Fault.INVALID: _(
            "This video could not be used. Check the pack and the language."
            " To teach, film one short sign alone."
        ),
        Fault.SETUP: _("The server is not set up for this. Tell its operator."),
        Fault.NOT_FETCHED: _("The video could not be downloaded. Send it again."),
        Fault.CRASHED: _("Reading this video failed. Record it again, or save it as MP4."),
        Fault.STALLED: _("Reading this video got stuck. Record it again, or save it as MP4."),
        Fault.EXPIRED: _("This video waited too long and was deleted unread. Send it again."),
    }


def get_topic_names(language: str | None) -> dict[str, str]:
    """By the `topic` of a bundled sign. An operator's own topics are shown as they are."""
    _ = translations("common", language).gettext
    return {
        "people": _("People"),
        "time": _("Time"),
        "health": _("Health"),
        "home": _("Home"),
        "food": _("Food"),
        "money": _("Money"),
        "travel": _("Travel"),
        "school": _("School"),
        "work": _("Work"),
        "feelings": _("Feelings"),
        "questions": _("Questions"),
        "actions": _("Actions"),
        "qualities": _("Qualities"),
        "numbers": _("Numbers"),
        "nature": _("Nature"),
        "society": _("Society"),
        "grammar": _("Function words"),
        "greetings": _("Greetings"),
        "other": _("Other"),
    }


def face_notice(language: str | None) -> str:
    _ = translations("common", language).gettext
    return _(
        "Only hands and arms are read. The face and head are not,"
        " so set a question or a negation yourself."
    )


def interpreter_notice(language: str | None) -> str:
    _ = translations("common", language).gettext
    return _(
        "Sonqol makes mistakes and is not an interpreter."
        " Do not rely on it for medical, legal or emergency matters."
    )
