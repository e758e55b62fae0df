"""Verb and adjective forms, each built on the bare stem or on that before -어 or -으."""

import re
from dataclasses import dataclass
from typing import Self

from sonqol.domain.sentence import Tense
from sonqol.generation.korean.morphology.hangul import get_final_consonant, replace_final
from sonqol.generation.korean.morphology.stems import build_eo_form, build_eu_stem
from sonqol.generation.korean.morphology.word import Word

_HONORIFIC = ("계시", "드시", "편찮으시", "주무시", "잡수시", "돌아가시")
# After a consonant, and after a vowel.
_COPULA = {
    "어요": ("이에요", "예요"),
    "었": ("이었", "였"),
    "다": ("이다", "다"),
    "어서": ("이라서", "라서"),
    "니": ("이니", "니"),
    "네요": ("이네요", "네요"),
}
_WORD_END = re.compile("(.*?)([가-힣]*)", re.DOTALL)


def get_stem(verb: str) -> str:
    return verb.removesuffix("다")


def conjugate(stem: str, ending: str, *, is_regular: bool = False) -> str:
    """A stem with an ending, which is given as it is written after 먹: 어요, 을, 습니다, 는다."""
    parts = _WORD_END.fullmatch(stem)
    assert parts is not None
    start, last = parts.groups()
    if last.endswith(_HONORIFIC) and ending in ("어요", "으세요", "으십시오", "으시", "으셔서"):
        last, ending = last[:-1], "세요" if ending == "어요" else ending[1:]
    if (last, ending) == ("아니", "어요"):
        return start + "아니에요"
    return start + (_conjugate(last, ending, is_regular) if last else ending)


def _conjugate(stem: str, ending: str, is_regular: bool) -> str:
    first, rest = ending[0], ending[1:]
    if first in "어었":
        form = build_eo_form(stem, is_regular=is_regular)
        return (form if first == "어" else replace_final(form, "ㅆ")) + rest
    if get_final_consonant(stem) == "ㄹ":
        if first == "으" and rest[0] in "면러려":
            return stem + rest
        if first in "으은을읍는니네습" or ending == "나요":
            stem = replace_final(stem, "")
    elif first in "으은을읍" and get_final_consonant(stem):
        stem = build_eu_stem(stem, is_regular=is_regular)
    if first in "으은을읍" or (not get_final_consonant(stem) and ending.startswith(("습", "는다"))):
        return replace_final(stem, get_final_consonant(first)) + rest
    return stem + ending


@dataclass(frozen=True)
class Stem:
    """The last stem of a predicate, and what is already written before it."""

    text: str
    is_adjective: bool = False
    before: str = ""
    is_copula: bool = False
    """If so, `text` is the noun."""
    is_past: bool = False
    is_regular: bool = False
    """Set for the regular one of two homonyms: 묻어요 (stains), as against 물어요 (asks)."""

    @classmethod
    def of(cls, predicate: Word) -> Self:
        return cls(
            get_stem(predicate.text), predicate.is_adjective, is_regular=predicate.has("regular")
        )

    def inflect(self, ending: str) -> str:
        if self.is_past:
            return self.before + self.text + ending
        if not self.is_copula:
            return self.before + conjugate(self.text, ending, is_regular=self.is_regular)
        forms = _COPULA.get(ending) or (conjugate("이", ending),) * 2
        return self.before + self.text + forms[not get_final_consonant(self.text)]

    def build_adnominal(self, tense: Tense = Tense.PRESENT) -> str:
        """The form before a noun: 먹는, 먹은, 먹을, 예쁜, 맛있는."""
        if tense is Tense.FUTURE:
            return self.inflect("을")
        if tense is Tense.PAST:
            return self.inflect("었") + "던" if self.is_adjective else self.inflect("은")
        if self.is_copula:
            return self.inflect("은")
        stative = self.is_adjective and not self.text.endswith(("있", "없"))
        return self.inflect("은" if stative else "는")

    def add_auxiliary(self, ending: str, words: str, *, is_adjective: bool = False) -> Stem:
        """Go on to an auxiliary: `then("을", "수 있")`."""
        return Stem(words, is_adjective, f"{self.inflect(ending)} ")

    def add_past(self) -> Stem:
        return Stem(self.inflect("었"), is_adjective=True, is_past=True)
