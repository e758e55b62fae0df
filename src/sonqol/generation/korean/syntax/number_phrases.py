"""Combines number signs into numbers, prices, dates, times, addresses and phone numbers."""

import re
from dataclasses import replace
from itertools import groupby

from sonqol.generation.korean.morphology.lexicon import load_lexicon
from sonqol.generation.korean.morphology.numerals import (
    NATIVE_NUMERAL,
    NUMERAL,
    SINO_DIGITS,
    attach_counter,
    create_number,
    is_bare_number,
)
from sonqol.generation.korean.morphology.word import Word, collect_sources, get_last_word, get_word

_SPOKEN_DIGITS = {word: str(value) for value, word in enumerate(SINO_DIGITS)} | {"공": "0"}
_PHONE_NUMBER = re.compile(r"(02|0\d\d)(\d{3,4})(\d{4})|(1[568]\d\d)(\d{4})")
_POWER_OF_TEN = re.compile("100+")
_MIN_SPOKEN_DIGITS = 3
# A unit, and the smaller unit that continues it: 3시 30분, 3월 5일, 101동 203호.
_UNIT_PAIRS = (
    ("hour", "minute"),
    ("hours", "minute"),
    ("year", "month"),
    ("month", "date"),
    ("building", "room"),
    ("grade", "homeroom"),
)


def join_numbers(words: list[Word]) -> list[Word]:
    """Make one word of a numeral's parts and its counter: 삼 천 원 is 삼천 원."""
    words = _join_digits(words)
    joined: list[Word] = []
    for index, word in enumerate(words):
        previous, following = get_last_word(joined), get_word(words, index + 1)
        if longer := _extend_number(previous, word, following):
            joined[-1] = replace(longer, sources=collect_sources(previous, word))
        elif _is_numeral_in_context(word, following):
            joined.append(replace(create_number(word.text), sources=word.sources))
        else:
            joined.append(word)
    return _join_units(joined)


def _classify_digits(word: Word) -> str:
    if word.has("number") and word.text.isdecimal():
        return "written"
    return "spoken" if word.text in _SPOKEN_DIGITS and not word.has("name") else ""


def _join_digits(words: list[Word]) -> list[Word]:
    """A number that was signed digit by digit, or a phone number signed in groups."""
    joined: list[Word] = []
    for notation, group in groupby(words, key=_classify_digits):
        run = list(group)
        parts = [_SPOKEN_DIGITS.get(word.text, word.text) for word in run]
        digits = "".join(parts)
        # 이 삼 일 is two or three days.
        is_spelled = len(run) >= _MIN_SPOKEN_DIGITS + (
            parts[-1] == "1" and "0" not in parts and not run[-1].has("certain")
        )
        is_single = len(digits) == len(run) and (notation == "written" or is_spelled)
        phone = _PHONE_NUMBER.fullmatch(digits)
        if notation and len(run) > 1 and (is_single or phone):
            groups = filter(None, phone.groups()) if phone and is_single else parts
            number = create_number("-".join(groups), "code") if phone else create_number(digits)
            run = [replace(number, sources=collect_sources(*run))]
        joined += run
    return joined


def _is_numeral_in_context(word: Word, following: Word) -> bool:
    """열 is a fever, 이 a tooth and 네 a yes, unless something is being counted."""
    if word.has("number", "name") or not NUMERAL.fullmatch(word.text):
        return False
    counter = load_lexicon().counters.get(following.text)
    if counter is None:
        is_numeral = following.has("number") and not following.text[0].isdigit()
        return is_numeral and bool(NUMERAL.fullmatch(word.text + following.text))
    return ("native" in counter) == bool(NATIVE_NUMERAL.fullmatch(word.text))


def _extend_number(number: Word, word: Word, following: Word) -> Word | None:
    counters = load_lexicon().counters
    if number.has("number") and word.has("approximates"):
        return replace(number.add_traits("counted"), text=f"{number.text} {word.text}")
    if number.has("infix") and is_bare_number(word):  # 37 점 5 and 3 분의 1
        is_decimal = number.has("point") and number.text[-2].isdigit() and word.text.isdecimal()
        text = f"{number.text[:-1]}.{word.text}" if is_decimal else f"{number.text} {word.text}"
        return create_number(text)
    if (
        not is_bare_number(number)
        or word.has("gap")
        or (word.has("name") and not word.has("guessed"))
    ):
        return None
    if (
        word.text in counters
        and not word.has("certain")
        and not _continues_numeral(number, word, following)
    ):
        return attach_counter(number, word.text)
    if number.text[-1].isdigit() and word.text[0].isdigit():
        return _combine_values(number, word, following)
    space = " " * (word.text[0].isdigit() and number.text[-1] in "만억")
    text = number.text + space + word.text
    if NUMERAL.fullmatch(word.text) and NUMERAL.fullmatch(text):
        return replace(number, text=text)
    return replace(word, text=text) if space and word.has("amount") else None


def _continues_numeral(number: Word, word: Word, following: Word) -> bool:
    """The 일 of 이 십 일 살 is a digit, and not a day."""
    is_numeral = NUMERAL.fullmatch(number.text + word.text)
    return bool(is_numeral) and following.text in load_lexicon().counters


def _combine_values(number: Word, word: Word, following: Word) -> Word | None:
    """30 5 is 35 and 5 1000 is 5000. Other numbers stay apart, as they were signed."""
    left, right = number.text, word.text
    if left.isdecimal() and right.isdecimal() and "0" not in (left[0], right[0]):
        is_multiplied = following.has("number") and not following.text[0].isdigit()
        if left.endswith("0" * len(right)) and (len(left) <= 3 or not is_multiplied):
            return replace(number, text=left[: -len(right)] + right)
        if len(left) < len(right) and _POWER_OF_TEN.fullmatch(right):
            return replace(number, text=left + right[1:])
    if is_bare_number(word) and following.text not in load_lexicon().counters:
        return replace(number.add_traits("code"), text=f"{left} {right}")
    return None


def _join_units(words: list[Word]) -> list[Word]:
    """30분 is a duration, but after 3시 it is a time of day; likewise 5일 after 3월."""
    joined: list[Word] = []
    for word in words:
        previous = get_last_word(joined)
        if previous.has("hour") and is_bare_number(word) and re.fullmatch(r"[1-5]\d", word.text):
            word = attach_counter(word, "분")
        units = [
            (large, small)
            for large, small in _UNIT_PAIRS
            if previous.has(large) and word.has(small)
        ]
        is_half = previous.has("hour", "hours", "year") and word.has("half")
        if previous.has("counted") and (is_half or (units and word.has("counted"))):
            traits = (previous.traits - {"hour", "hours", "year", "month"}) | (
                word.traits & {"question", "month"}
            )
            text, sources = f"{previous.text} {word.text}", collect_sources(previous, word)
            joined[-1] = replace(previous, text=text, traits=traits, sources=sources)
        else:
            joined.append(word)
    return joined
