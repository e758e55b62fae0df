"""A dictionary title, such as `감추다, 숨다,은닉` or `(신체의)등`, as a synonym group."""

import re

from sonqol.domain.signs import Gloss

_FULL_WIDTH = str.maketrans("（），／", "(),/")
_SEPARATOR = re.compile(r"(?:(?<!\d),|,(?!\d{3}(?!\d))|(?<!\d)/|/(?!\d))(?![^()]*\))")
"""A comma or slash, except inside a qualifier or a number."""
_SENSE_NUMBER = re.compile("[⁰¹²³⁴-⁹]+$")
_DIGITS = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹", "0123456789")
_OPTIONAL_VERB = re.compile(r"([^()]+)\(((?:[을를] )?(?:하다|당하다|되다))\)")


def parse_title(title: str) -> Gloss:
    """Qualifiers stay: they keep homonyms apart, and the writer reads but never writes them."""
    words = []
    for part in _SEPARATOR.split(title.translate(_FULL_WIDTH)):
        words.append(word := _tidy(part))
        if verb := _OPTIONAL_VERB.fullmatch(word):
            # As a mere qualifier, 배신(당하다) would lose who betrays whom.
            words.append(verb[1] + verb[2])
    return Gloss.taught(" / ".join(words))


def _tidy(word: str) -> str:
    # In a gloss, a plain slash would begin another synonym.
    word = " ".join(word.split()).replace("/", "\N{FRACTION SLASH}")
    word = re.sub(r" ?\( ?", "(", word).replace(" )", ")")
    word = re.sub(r"^(\([^()]*\)) ", r"\1", word)
    return _SENSE_NUMBER.sub(lambda number: f"({number[0].translate(_DIGITS)})", word)
