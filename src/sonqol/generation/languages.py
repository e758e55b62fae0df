"""Language codes."""

import re

from sonqol.domain.errors import InvalidInputError
from sonqol.domain.sentence import UNDETERMINED
from sonqol.generation.backend import BACKEND_PACKAGES

RULE_LANGUAGES = tuple(BACKEND_PACKAGES)

# Country codes that people often give for these languages.
_MISTAKEN = {"kz": "kk", "kr": "ko", "gr": "el", "jp": "ja", "ua": "uk"}


def language_code(text: str) -> str:
    """The ISO 639-1 code in `ko`, `KO` or `ko-KR`."""
    code = re.split("[-_]", text.strip().lower())[0]
    if code in _MISTAKEN:
        raise InvalidInputError(f"{text!r} is a country. Its language is {_MISTAKEN[code]!r}.")
    if code != UNDETERMINED and not re.fullmatch("[a-z]{2}", code):
        raise InvalidInputError(
            f"{text[:20]!r} is not a two-letter language code, such as ko, kk, ru or en."
        )
    return code
