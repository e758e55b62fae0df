"""Numbers in Kazakh. A hyphen before a noun, a year and a day of the month make ordinals."""

import re
from datetime import date
from typing import override

from babel.dates import get_month_names
from num2words import num2words

from sonqol.speech.synthesis.numbers.reader import Context, NumberReader

_MONTHS = {number: name.lower() for number, name in get_month_names(locale="kk").items()}
_ORDINAL_SUFFIX = "[ыі]?н?ш[ыі]"
_ENDINGS = (
    "[гғкқ]?[ае]|[дтн][ае]н?|[дтн][ыі]ң?|[мбп]ен|с?[ыі]|[ае]у"
    "|[ыі]н[дт]?[ае]н?|[дт][ае](?:мін|мын|гі|ғы)"
)
_YEARS = range(1800, 2200)


class KazakhReader(NumberReader):
    minus_word, plus_word = "минус", "плюс"
    code_words = re.compile(r"\b(телефон|нөмір|код|жсн)\w*:? (— )?$")
    address_words = re.compile("пәтер|үй|көше|даңғыл")
    ending = re.compile(
        rf"-(?:(?P<ordinal>{_ORDINAL_SUFFIX})|(?P<case>(?:{_ENDINGS})\b)|(?=[^\W\d]))"
    )

    @override
    def read_integer(self, number: int, context: Context) -> str:
        spoken = str(num2words(number, lang="kz"))
        is_year = number in _YEARS and context.after.startswith(" жыл")
        is_day = 0 < number <= 31 and context.after[1:].startswith(tuple(_MONTHS.values()))
        return _make_ordinal(spoken) if is_year or (is_day and context.after[0] == " ") else spoken

    @override
    def read_decimal(self, whole: int, fraction_digits: str) -> str:
        fraction = self.read_fraction(int(fraction_digits), 10 ** len(fraction_digits))
        return f"{self.read_integer(whole, Context())} бүтін {fraction}"

    @override
    def read_fraction(self, numerator: int, denominator: int) -> str:
        parts = self.read_integer(denominator, Context()).removeprefix("бір ")
        consonant = "н" if parts[-1] in "нңм" else "т" if parts[-1] in "шстқ" else "д"
        ablative = f"{parts}{consonant}{'е' if _is_front(parts) else 'а'}н"
        return f"{ablative} {self.read_integer(numerator, Context())}"

    @override
    def read_date(self, day: date, context: Context) -> str:
        year, ordinal = (
            _make_ordinal(self.read_integer(n, Context())) for n in (day.year, day.day)
        )
        return f"{year} жылғы {ordinal} {_MONTHS[day.month]}"

    @override
    def get_slash_word(self, context: Context) -> str:
        return "бөлшек"

    @override
    def attach_ending(self, spoken: str, ending: re.Match[str]) -> str:
        if ending["case"]:
            return spoken + ending["case"]
        return _make_ordinal(spoken) + ("" if ending["ordinal"] else " ")


def _make_ordinal(cardinal: str) -> str:
    vowel = "і" if _is_front(cardinal) else "ы"
    stem = re.sub("жиырма$", "жиырмас", re.sub("қырық$", "қырқ", cardinal))
    return f"{stem}{'' if stem[-1] in 'ыі' else vowel}нш{vowel}"


def _is_front(numeral: str) -> bool:
    return re.findall("[аоұыеөүіә]", numeral)[-1] in "еөүіә"
