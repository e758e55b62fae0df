"""How digits end when read aloud, which decides the endings that follow them."""

import re
from math import prod

_UNITS = ("нөл", "бір", "екі", "үш", "төрт", "бес", "алты", "жеті", "сегіз", "тоғыз")
_TENS = ("", "он", "жиырма", "отыз", "қырық", "елу", "алпыс", "жетпіс", "сексен", "тоқсан")
_THOUSANDS = ("жүз", "мың", "миллион", "миллиард", "триллион")
VALUES = (
    {word: value for value, word in enumerate(_UNITS)}
    | {word: 10 * value for value, word in enumerate(_TENS) if word}
    | {word: 1000**power if power else 100 for power, word in enumerate(_THOUSANDS)}
)


def get_numeral_traits(text: str) -> tuple[str, ...]:
    """The `value=` of a numeral of one or two words, and `multiplier` for 100, 1,000 and above."""
    values = [VALUES[word] for word in text.split() if word in VALUES]
    if not values or len(values) != len(text.split()):
        return ()
    value = prod(values) if values[-1] >= 100 else sum(values)
    return f"value={value}", *(["multiplier"] * (text in _THOUSANDS))


def get_last_spoken_word(figure: str) -> str:
    if figure.endswith("%"):
        return "пайыз"
    groups = re.findall("[0-9]+", figure.removesuffix(":00").replace(" ", ""))
    digits = groups[-1] if groups else "0"
    significant = digits.rstrip("0")
    zeros = len(digits) - len(significant)
    if not significant or not zeros:
        return _UNITS[int(digits[-1])]
    if zeros == 1:
        return _TENS[int(significant[-1])]
    return _THOUSANDS[min(zeros // 3, len(_THOUSANDS) - 1)]
