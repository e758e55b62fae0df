"""Figures, and how neighboring number signs combine."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from sonqol.domain.signs import PartOfSpeech
from sonqol.generation.signing.lexeme import Lexeme
from sonqol.generation.signing.word import Word

_FIGURE = re.compile(r"[+№-]?\(?[0-9][0-9 .,:/()-]*[%°]?|[0-9]+[а-вА-В]")
_CLOCK = re.compile(r"[0-9]{1,2}:[0-9]{2}")
_CALENDAR_DATE = re.compile(r"[0-9]{1,2}\.[0-9]{2}\.[0-9]{2,4}")
_EMERGENCY_NUMBERS = ("101", "102", "103", "104", "112")
_MIN_DICTATED_DIGITS = 3
_MAX_VALUE_DIGITS = 15


def read_figure(text: str) -> Word | None:
    """A number in digits: an amount, a time of day, a date, an address or a phone number."""
    if not _FIGURE.fullmatch(text):
        return None
    traits = {"figure"}
    if _CLOCK.fullmatch(text):
        traits.add("clock")
    elif text in _EMERGENCY_NUMBERS:
        traits.add("emergency")
    elif _CALENDAR_DATE.fullmatch(text):
        traits.add("calendar")
    return Word(text, Lexeme(text, PartOfSpeech.NUMBER, frozenset(traits)))


def get_integer(word: Word) -> int | None:
    digits = word.text.replace(" ", "") if word.has("figure") else word.get_value("value")
    return int(digits) if digits.isdecimal() and len(digits) <= _MAX_VALUE_DIGITS else None


def continues_number(first: Word, second: Word) -> bool:
    """Whether two numerals in a row are one number. Groups of digits always are."""
    if first.has("clock") or second.has("clock"):
        return False
    left, right = get_integer(first), get_integer(second)
    if left is None or right is None or (first.has("figure") and second.has("figure")):
        return True
    if second.has("multiplier"):
        return left < right or (right == 100 and left >= 1000)
    if first.has("figure"):
        return False
    trailing_zeros = len(str(left)) - len(str(left).rstrip("0"))
    return left > 0 and 0 < right < 10**trailing_zeros


def join_dictated_digits(words: Sequence[Word]) -> Iterator[Word]:
    """Three or more one-digit signs in a row are a code or a phone number, in that order."""
    for is_digit, group in groupby(words, _is_digit):
        run = list(group)
        figure = is_digit and read_figure("".join(str(get_integer(word)) for word in run))
        if figure and len(run) >= _MIN_DICTATED_DIGITS:
            yield replace(figure, sources=tuple(s for word in run for s in word.sources))
        else:
            yield from run


def _is_digit(word: Word) -> bool:
    value = get_integer(word) if word.is_number and word.is_root else None
    return value is not None and value < 10 and (len(word.text) == 1 or not word.has("figure"))
