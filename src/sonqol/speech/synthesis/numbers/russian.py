"""Numbers in Russian, which agree with their preposition and their noun."""

import re
from datetime import date
from functools import cache
from typing import Any, override

from babel.dates import get_month_names
from num2words import num2words

from sonqol.speech.synthesis.numbers.reader import Context, NumberReader

_MONTHS = get_month_names(locale="ru")
_CASES = {"gent": "g", "datv": "d", "accs": "a", "ablt": "i", "loct": "p", "loc2": "p"}
_GENDERS = {"masc": "m", "femn": "f", "neut": "n"}
_PREPOSITIONS = (
    dict.fromkeys(
        (
            "до",
            "от",
            "с",
            "со",
            "из",
            "около",
            "после",
            "без",
            "для",
            "у",
            "более",
            "менее",
            "больше",
            "меньше",
        ),
        "g",
    )
    | dict.fromkeys(("на", "за", "по", "через"), "a")
    | {"к": "d", "ко": "d", "о": "p", "об": "p", "при": "p"}
)
_ORDINAL_ENDINGS = {
    "й": ("n", "m"), "я": ("n", "f"), "е": ("n", "n"), "ю": ("a", "f"),
    "го": ("g", "m"), "му": ("d", "m"), "м": ("p", "m"),
}  # fmt: skip
_YEARS = range(1800, 2200)


class RussianReader(NumberReader):
    minus_word, plus_word = "минус", "плюс"
    code_words = re.compile(r"\b(телефон|номер|код|иин)\w*:? (— )?$")
    address_words = re.compile(r"квартир|\bдом|улиц|проспект")
    ending = re.compile(rf"-[аоуые]?({'|'.join(_ORDINAL_ENDINGS)}|х|ти)\b")

    @override
    def read_integer(self, number: int, context: Context) -> str:
        preposition = context.before.split()[-1] if context.before.strip() else ""
        case = _PREPOSITIONS.get(preposition)
        noun = word[1] if (word := re.match(r"(?:-\w+)? ([а-яё]+)", context.after)) else ""
        if ending := self.ending.match(context.after):
            return _read_with_ending(number, ending[1], noun)
        if noun in _MONTHS.values() and number <= 31:
            return _spell_ordinal(number, case or "g", "n")
        if noun.startswith("год") and number in _YEARS:
            year_case = {"году": case or "p", "года": "g", "годом": "i"}.get(noun, "n")
            return _spell_ordinal(number, year_case, "m")
        if (tag := _parse_noun(noun)) is None:
            return _spell(number, case=case or "n")
        gender, noun_case = _GENDERS.get(tag.gender, "m"), _CASES.get(tag.case, "n")
        if tag.number == "plur":
            case = noun_case if noun_case in ("d", "i", "p") else case
        elif noun_case == "p" and preposition in ("в", "на"):
            return _spell_ordinal(number, noun_case, gender)  # на 5 этаже
        elif _takes_singular(number):
            case = case or noun_case
        return _spell(number, case=case or "n", gender=gender)

    @override
    def read_decimal(self, whole: int, fraction_digits: str) -> str:
        unit = "целая" if _takes_singular(whole) else "целых"
        fraction = self.read_fraction(int(fraction_digits), 10 ** len(fraction_digits))
        return f"{_spell(whole, gender='f')} {unit} {fraction}"

    @override
    def read_fraction(self, numerator: int, denominator: int) -> str:
        if _takes_singular(numerator):
            parts = _spell_ordinal(denominator, "n", "f")
        else:
            parts = _spell(denominator, to="ordinal", case="g", plural=True)
        return f"{_spell(numerator, gender='f')} {parts}"

    @override
    def read_date(self, day: date, context: Context) -> str:
        month = _MONTHS[day.month]
        ordinal = self.read_integer(day.day, Context(context.before, f" {month}"))
        unit = "" if context.after.startswith(" г") else " года"
        return f"{ordinal} {month} {_spell_ordinal(day.year, 'g', 'm')}{unit}"

    @override
    def get_slash_word(self, context: Context) -> str:
        return "на" if "давлени" in context.before else "дробь"

    @override
    def attach_ending(self, spoken: str, ending: re.Match[str]) -> str:
        return spoken


def _read_with_ending(number: int, ending: str, noun: str) -> str:
    if ending not in _ORDINAL_ENDINGS:
        is_decade = ending == "х" and number % 10 == 0
        return (
            _spell(number, to="ordinal", case="g", plural=True)
            if is_decade
            else _spell(number, case="g")
        )
    tag = _parse_noun(noun)
    if ending == "й" and tag and tag.gender == "femn":
        return _spell_ordinal(number, "g", "f")
    return _spell_ordinal(number, *_ORDINAL_ENDINGS[ending])


def _takes_singular(number: int) -> bool:
    return number % 10 == 1 and number % 100 != 11


def _spell_ordinal(number: int, case: str, gender: str) -> str:
    return _spell(number, to="ordinal", case=case, gender=gender)


def _spell(number: int, **options: object) -> str:
    return str(num2words(number, lang="ru", animate=False, **options))


def _parse_noun(word: str) -> Any:
    """pymorphy3's tag for the likeliest reading of `word`, if that is a noun."""
    tag = _load_analyzer().parse(word)[0].tag if word else None
    return tag if tag and tag.POS == "NOUN" else None


@cache
def _load_analyzer() -> Any:
    from pymorphy3 import MorphAnalyzer

    return MorphAnalyzer()
