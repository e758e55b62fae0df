"""What every writer may rely on in a gloss list: its size, and one spelling for each word."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import replace

from sonqol.domain.errors import InvalidInputError
from sonqol.domain.signs import GAP, MAX_SYNONYMS, MAX_WORD_LENGTH, Gloss

MAX_GLOSSES = 1000
"""Three minutes of fast signing hold about 500."""

# Persian and Indic spelling needs the zero-width joiners, so they stay.
_INVISIBLE = re.compile("[\xad\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff]")
_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff]")
_FULL_WIDTH = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}


def normalize_glosses(glosses: Sequence[Gloss]) -> list[Gloss]:
    """Check the limits and normalise the words. An unknown sign loses its guess here."""
    if not glosses:
        raise InvalidInputError("There are no words to make a sentence from.")
    if len(glosses) > MAX_GLOSSES:
        raise InvalidInputError(
            f"{len(glosses)} signs are too many for one text; the limit is {MAX_GLOSSES}."
        )
    return [_tidy(gloss) if gloss.known else Gloss((GAP,), known=False) for gloss in glosses]


def _tidy(gloss: Gloss) -> Gloss:
    if len(gloss.words) > MAX_SYNONYMS:
        raise InvalidInputError(
            f"A sign has {len(gloss.words)} synonyms; the limit is {MAX_SYNONYMS}."
        )
    words = tuple(dict.fromkeys(filter(None, map(_tidy_word, gloss.words))))
    if not words:
        raise InvalidInputError("A sign has no word, only invisible characters.")
    return replace(gloss, words=words, known=words != (GAP,))


def _tidy_word(word: str) -> str:
    word = unicodedata.normalize("NFC", _INVISIBLE.sub("", word)).translate(_FULL_WIDTH)
    if len(word) > MAX_WORD_LENGTH:
        raise InvalidInputError(
            f"The word {word[:20]!r}… has {len(word)} characters; the limit is {MAX_WORD_LENGTH}."
        )
    return " ".join(_CONTROL.sub(" ", word).split())
