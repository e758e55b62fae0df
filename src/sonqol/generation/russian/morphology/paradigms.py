"""The only module that knows pymorphy3: a word's readings, and the forms of a lemma."""

from functools import cache, lru_cache
from typing import NamedTuple

from pymorphy3 import MorphAnalyzer

# A paradigm also holds archaic, colloquial and superlative forms, and other spellings.
_VARIANTS = frozenset(
    {
        "Arch",
        "Infr",
        "Slng",
        "Erro",
        "Dist",
        "Abbr",
        "Supr",
        "Cmp2",
        "Coun",
        "V-be",
        "V-en",
        "V-ie",
        "V-bi",
    }
)


class Form(NamedTuple):
    """`grammemes` are OpenCorpora's, such as `NOUN`, `gent` and `plur`."""

    text: str
    normal_form: str
    grammemes: frozenset[str]


@cache
def _load_analyzer() -> MorphAnalyzer:
    return MorphAnalyzer(lang="ru")


def is_in_dictionary(word: str) -> bool:
    return bool(_load_analyzer().word_is_known(word))


@lru_cache(maxsize=8192)
def parse_word(word: str) -> tuple[Form, ...]:
    """The readings of a lower-case word, the likeliest first. Unknown words are guessed."""
    parses = _load_analyzer().parse(word) if word.strip() else ()
    return tuple(Form(p.word, p.normal_form, frozenset(map(str, p.tag.grammemes))) for p in parses)


@lru_cache(maxsize=4096)
def load_paradigm(word: str, required: frozenset[str]) -> tuple[Form, ...]:
    """Every form of the first lemma that has `word` as a form with the grammemes `required`."""
    parses = [parse for parse in _load_analyzer().parse(word) if required <= parse.tag.grammemes]
    if not parses:
        return ()
    forms = (
        Form(form.word, form.normal_form, frozenset(map(str, form.tag.grammemes)))
        for form in parses[0].lexeme
    )
    variant = _VARIANTS & parses[0].tag.grammemes
    return tuple(sorted(forms, key=lambda form: form.grammemes & _VARIANTS != variant))


def find_form(paradigm: tuple[Form, ...], *grammemes: str) -> str | None:
    required = frozenset(grammemes)
    return next((form.text for form in paradigm if required <= form.grammemes), None)
