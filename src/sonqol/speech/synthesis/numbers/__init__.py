"""Spells numbers out, since voices misread decimals, ordinals, counters and phone numbers."""

from collections.abc import Sequence

from sonqol.speech.synthesis.numbers.kazakh import KazakhReader
from sonqol.speech.synthesis.numbers.korean import KoreanReader
from sonqol.speech.synthesis.numbers.reader import NumberReader
from sonqol.speech.synthesis.numbers.russian import RussianReader

_READERS: dict[str, NumberReader] = {
    "ko": KoreanReader(),
    "kk": KazakhReader(),
    "ru": RussianReader(),
}


def spell_numbers(words: Sequence[str], language: str) -> list[str]:
    """One item for each word. A number that spans words is read in the first of them.

    In a language with no reader, digits are left to the voice.
    """
    reader = _READERS.get(language[:2].lower())
    return reader.spell_words(words) if reader and words else list(words)
