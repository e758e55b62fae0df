"""Numerals and their counters. A number keeps its value and its digits."""

import re
from dataclasses import replace

from sonqol.generation.korean.morphology.lexicon import load_lexicon
from sonqol.generation.korean.morphology.word import Word, WordClass

_DIGITS = r"[-+]?(?:\d*[십백천만억]+ ?)*\d+(?:[.,:/~-]\d+)*[십백천만억]*"
_NATIVE_TENS = ("", "열", "스물", "서른", "마흔", "쉰", "예순", "일흔", "여든", "아흔")
_NATIVE_UNITS = ("", "하나", "둘", "셋", "넷", "다섯", "여섯", "일곱", "여덟", "아홉")
SINO_DIGITS = "영일이삼사오육칠팔구"
_PRENOMINAL = {"하나": "한", "둘": "두", "셋": "세", "넷": "네", "스물": "스무"}

_TENS, _UNITS = "|".join(_NATIVE_TENS[1:]), "|".join((*_NATIVE_UNITS[1:], *"한두세네"))
NATIVE_NUMERAL = re.compile(f"(?:{_TENS})(?:{_UNITS})?|{_UNITS}|스무|몇")
_BELOW_MAN = (
    "".join(f"(?:[{SINO_DIGITS[1:]}]?{power})?" for power in "천백십") + f"[{SINO_DIGITS[1:]}]?"
)
_SINO = f"영|(?=.)(?:{_BELOW_MAN}억)?(?:{_BELOW_MAN}만)?{_BELOW_MAN}"
NUMERAL = re.compile(f"{_DIGITS}|{NATIVE_NUMERAL.pattern}|{_SINO}")
_WITH_UNIT = re.compile(
    f"({_DIGITS}|{NATIVE_NUMERAL.pattern}|[{SINO_DIGITS}십백천만]+(?=원)) ?(\\D+)"
)

_NATIVE_VALUES = {_NATIVE_TENS[n // 10] + _NATIVE_UNITS[n % 10]: n for n in range(1, 100)}
_SINO_VALUES = {
    f"{SINO_DIGITS[n // 10]}십{SINO_DIGITS[n % 10]}".replace("영십", "")
    .replace("일십", "십")
    .replace("영", ""): n
    for n in range(1, 100)
}
_COUNTER_FOR_TRAIT = {
    "money": "원",
    "person": "명",
    "animal": "마리",
    "vehicle": "대",
    "drink": "잔",
    "shoes": "켤레",
}
_UNCOUNTED = (
    "attribute",
    "time",
    "pronoun",
    "gap",
    "number",
    "act",
    "duration",
    "unknown",
    "symptom",
)


def create_number(text: str, *traits: str) -> Word:
    return Word(text, WordClass.NOUN, frozenset({"number", *traits}))


def parse_number(text: str) -> Word | None:
    """A numeral, alone or written together with its counter."""
    if NUMERAL.fullmatch(text):
        return create_number(text, *(("question",) if text == "몇" else ()))
    both = _WITH_UNIT.fullmatch(text)
    if both and both[2] in load_lexicon().counters and (number := parse_number(both[1])):
        return replace(attach_counter(number, both[2]), text=text)
    return None


def is_bare_number(word: Word) -> bool:
    return word.has("number") and not word.has("counted")


def attach_counter(number: Word, counter: str) -> Word:
    """A numeral of the system that `counter` does not take is written in digits: 삼 시 is 3시."""
    traits, text = load_lexicon().counters.get(counter, frozenset()), number.text
    if "honorific" in traits and NATIVE_NUMERAL.fullmatch(text) and not number.has("question"):
        traits = frozenset()  # 두 분 counts people, and 2분 minutes.
    elif "occurrences" not in traits:
        text = str((_SINO_VALUES if "native" in traits else _NATIVE_VALUES).get(text, text))
    is_first = "ordinal" in traits and _NATIVE_VALUES.get(text) == 1
    text = "첫" if is_first else get_prenominal_numeral(text)
    if "year" in traits and len(text) == 4:
        traits = frozenset({"time", "year"})
    space = "" if text[-1].isdigit() else " "
    return replace(number.add_traits("counted", *traits), text=text + space + counter)


def get_prenominal_numeral(numeral: str) -> str:
    """하나, 둘, 셋 and 넷 are 한, 두, 세 and 네 before a counter."""
    for independent, prenominal in _PRENOMINAL.items():
        if numeral.endswith(independent) and NUMERAL.fullmatch(numeral):
            return numeral.removesuffix(independent) + prenominal
    return numeral


def is_quantity(word: Word) -> bool:
    """Whether a number says how many of a noun there are, and not when, where or how long."""
    return word.has("number") and not word.has("time", "duration", "place", "vehicle", "ordinal")


def add_counter(number: Word, noun: Word) -> Word:
    """`number` with the counter that `noun` takes, if none was signed."""
    if not is_bare_number(number) or number.has("code"):
        return number
    if noun.has("clothes") and len(number.text) == 3:
        return number  # A size.
    if noun.has("clock") and number.has("question"):
        return attach_counter(number, "시")
    by_trait = (counter for trait, counter in _COUNTER_FOR_TRAIT.items() if noun.has(trait))
    default = "" if noun.has(*_UNCOUNTED) else "개"
    counter = noun.get_value("counter") or next(by_trait, default)
    is_count = re.fullmatch(r"\d{1,3}", number.text) or NATIVE_NUMERAL.fullmatch(number.text)
    is_measure = "native" not in load_lexicon().counters.get(counter, ("native",))
    if counter and (is_count or is_measure or number.text in _SINO_VALUES):
        return attach_counter(number, counter)
    return number


def build_number_label(number: Word, noun: Word) -> str | None:
    """`3번` for the 3 of 3번 출구: a label, where other numbers count."""
    if not noun.has("numbered") or not number.has("number"):
        return None
    if number.has("occurrences"):
        return number.text
    counts = noun.has("vehicle") and len(number.text) == 1 and number.text < "4"
    return f"{number.text}번" if re.fullmatch(r"[\d-]+", number.text) and not counts else None
