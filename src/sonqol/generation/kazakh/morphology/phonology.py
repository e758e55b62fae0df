"""Vowel harmony, consonant assimilation and the spelling rules at a suffix's seam.

A suffix is written once, with capitals for the sounds that vary: `A` is а/е, `I` is ы/і, `G` is
ғ/г/қ/к, `K` is қ/к, `D` is д/т, and `L`, `N`, `M` and others as in `_FIRST_CONSONANTS`.
"""

import re
from enum import IntEnum
from typing import NamedTuple

from sonqol.generation.kazakh.morphology.numerals import get_last_spoken_word
from sonqol.generation.signing.lexeme import Lexeme

BACK_VOWELS = "аоұыяё"
FRONT_VOWELS = "әөүіеэ"
VOWELS = BACK_VOWELS + FRONT_VOWELS
_SYLLABIC = VOWELS + "иую"


class Final(IntEnum):
    """The kinds of last sound that suffixes tell apart."""

    VOWEL = 0
    GLIDE = 1
    LATERAL = 2
    NASAL = 3
    SIBILANT = 4
    VOICELESS = 5


_FINALS = {
    letter: final
    for letters, final in (
        (VOWELS, Final.VOWEL),
        ("рйуию", Final.GLIDE),
        ("л", Final.LATERAL),
        ("мнң", Final.NASAL),
        ("зж", Final.SIBILANT),
    )
    for letter in letters
}

# One letter for each `Final`, in order.
_FIRST_CONSONANTS = {
    "L": "ллдддт",  # plural
    "N": "нддндт",  # genitive
    "T": "нддддт",  # accusative
    "D": "дддддт",
    "B": "дддндт",  # ablative
    "M": "мммббп",  # negation, the question particle, "we"
    "P": "ммммбп",  # instrumental, "I"
}
_VOICED = {"п": "б", "к": "г", "қ": "ғ"}
_VOICELESS = {voiced: letter for letter, voiced in _VOICED.items()}

# Russian loans that end in these take front endings, whatever their vowels.
_FRONT_LOAN = re.compile(r"(?:[рнс]к|кс|кт|кл|[рно]г|[оубвмпк]ль|брь)$")
_LATIN_SOUNDS = str.maketrans("abcdefghijklmnopqrstuvwxyz", "абкдефгхижклмнопкрстуввсиз")
_LETTER_NAMES = {"к": "ка", "қ": "қа", "ғ": "ға", "х": "ха", "ш": "ша", "щ": "ща"} | {
    letter: f"э{letter}" for letter in "лмнрсф"
}


class Form(NamedTuple):
    """A word under construction. `sound` is how its end is said, where spelling hides that."""

    text: str
    front: bool
    sound: str = ""
    voices: bool = True

    @property
    def final(self) -> Final:
        return _FINALS.get((self.sound or self.text).rstrip("ьъ")[-1:].lower(), Final.VOICELESS)

    @property
    def ends_in_vowel(self) -> bool:
        return self.final is Final.VOWEL

    def add(self, suffix: str) -> Form:
        if not suffix:
            return self
        ending = self._spell(suffix)
        if self.sound:
            return Form(f"{self.text}-{ending}", self.front)
        return Form(_join(self.text, ending, self.voices), self.front)

    def add_linked(self, suffix: str) -> Form:
        """Add a suffix that needs ы/і before it after a consonant."""
        return self.add(suffix if self.ends_in_vowel else f"I{suffix}")

    def particle(self, pattern: str) -> str:
        """A separate word that follows this one's sounds, as ма/ме/ба/бе/па/пе does."""
        return self._spell(pattern)

    def _spell(self, suffix: str) -> str:
        final, first = self.final, suffix[0]
        if first in _FIRST_CONSONANTS:
            suffix = _FIRST_CONSONANTS[first][final] + suffix[1:]
        elif first == "G" and final is Final.VOICELESS:
            suffix = "K" + suffix[1:]
        return suffix.translate(_FRONT_SPELLING if self.front else _BACK_SPELLING)


_BACK_SPELLING = str.maketrans("AIGK", "аығқ")
_FRONT_SPELLING = str.maketrans("AIGK", "еігк")


def make_form(word: str, front: bool | None = None) -> Form:
    """Any written word, ready for endings. Digits and Latin words take them after a hyphen."""
    last = word.rsplit(" ", 1)[-1]
    sound = _hidden_sound(word, last)
    said = sound or last.lower().rsplit("-", 1)[-1]
    if last.istitle():
        # A surname keeps the harmony of the name inside it: Серіковке, Асановқа.
        said = re.sub("(?<=...)[ое]в$", "", said)
    return Form(word, is_front(said) if front is None else front, sound)


def make_stem_form(lexeme: Lexeme) -> Form:
    front = lexeme.has("front") if lexeme.has("front", "back") else None
    form = make_form(lexeme.stem, front)
    return form._replace(voices=False) if lexeme.has("voiceless") else form


def is_front(word: str) -> bool:
    """Whether the last syllable asks for front vowels."""
    if _FRONT_LOAN.search(word):
        return True
    for index in reversed(range(len(word))):
        letter = word[index]
        if letter in VOWELS:
            return letter in FRONT_VOWELS
        if letter == "и":
            return not _has_any(word, "қғұыһ") or _has_any(word[:index][-3:], "әөүі")
        # у is a glide beside a vowel and at the end; between consonants it is a loan's back vowel.
        if letter in "ую" and 0 < index < len(word) - 1 and word[index - 1] not in _SYLLABIC:
            return _has_any(word, "әөүі") or (letter == "ю" and "ь" in word[index:])
    return False


def devoice_stem(stem: str) -> str:
    """A stem as it is alone, from its shape before a vowel: кітаб- is кітап."""
    return stem[:-1] + _VOICELESS.get(stem[-1:], stem[-1:])


def count_syllables(word: str) -> int:
    return len(re.findall(f"[{VOWELS}и]|(?<![{VOWELS}и])[ую](?![{VOWELS}])", word))


def _has_any(word: str, letters: str) -> bool:
    return any(letter in word for letter in letters)


def _hidden_sound(word: str, last: str) -> str:
    if last[-1:].isdigit() or last.endswith("%"):
        return get_last_spoken_word(word)
    lower = last.lower()
    if not re.search("[а-яёәғқңөұүһі]$", lower):
        return re.sub(r"(?<=[^aeiou])e$", "", lower).translate(_LATIN_SOUNDS) or "е"
    if len(last) > 1 and last.isupper():
        if count_syllables(lower) and len(last) > 2:
            return lower
        return lower if lower[-1] in _SYLLABIC else _LETTER_NAMES.get(lower[-1], f"{lower[-1]}е")
    return ""


def _join(stem: str, ending: str, voices: bool) -> str:
    if len(stem) > 3 and stem[-2:] in ("сс", "лл", "мм", "тт", "нн") and stem.islower():
        stem = stem[:-1]
    first, last = ending[0], stem[-1:]
    if first == "й" and last in ("ы", "і"):
        return f"{stem[:-1]}и{ending[1:]}"
    if first not in _SYLLABIC:
        return stem + ending
    if first in "ау" and last in ("й", "и"):
        glide = "я" if first == "а" else "ю"
        return stem.removesuffix("й") + glide + ending[1:]
    if last == "ь":
        return stem[:-1] + ending
    if voices and last in _VOICED and stem[-2:-1].lower() in _SYLLABIC:
        return stem[:-1] + _VOICED[last] + ending
    return stem + ending
