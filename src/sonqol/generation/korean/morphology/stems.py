"""How a stem changes before -어 and -으: vowel harmony, contraction and the irregular classes.

Kiwi can do this too, but most short sentences need it for nothing else, and it is slow to load.
"""

from functools import lru_cache

from sonqol.generation.korean.morphology.hangul import (
    get_final_consonant,
    get_vowel,
    replace_final,
    replace_vowel,
)

_REGULAR_IN_B = ("입", "잡", "씹", "좁", "뽑", "업", "접", "집", "꼽", "수줍")
_IRREGULAR_IN_D_OR_S = (*"듣걷묻싣붇긷낫짓붓잇젓긋", "깨닫", "일컫")
_REGULAR_IN_D = ("파묻",)
_REGULAR_IN_H = tuple("좋놓넣낳닿쌓찧땋빻")
_REGULAR_IN_REU = ("따르", "치르", "들르", "다다르", "우러르")
# The end of a compound keeps its own harmony: 받아써, but 바빠.
_VERBS_IN_EU = tuple("쓰뜨끄크트")
_CONTRACTED = {"ㅗ": "ㅘ", "ㅜ": "ㅝ", "ㅣ": "ㅕ", "ㅚ": "ㅙ"} | {v: v for v in "ㅏㅓㅐㅔㅕㅑㅒㅖ"}
_AFTER_LOST_H = {"ㅑ": "ㅒ", "ㅕ": "ㅖ"}

# Stems that follow no class.
_BEFORE_EO = {
    "그러": "그래",
    "이러": "이래",
    "저러": "저래",
    "어쩌": "어째",
    "푸": "퍼",
    "푸르": "푸르러",
    "뵙": "봬",
    "머물": "머물러",
    "서툴": "서툴러",
    "갖": "가져",
    **{stem: f"{stem}어" for stem in ("아니", "피", "삐", "띠", "기", "비")},
}
_BEFORE_EU = {"뵙": "뵈", "갖": "가지"}


def is_irregular(stem: str) -> bool:
    """Whether its final consonant changes before a vowel."""
    final = get_final_consonant(stem)
    if final == "ㅎ":
        return not stem.endswith(_REGULAR_IN_H)
    if final == "ㅂ":
        return not stem.endswith(_REGULAR_IN_B)
    return stem.endswith(_IRREGULAR_IN_D_OR_S) and not stem.endswith(_REGULAR_IN_D)


def build_eu_stem(stem: str, *, is_regular: bool = False) -> str:
    """What -면 follows: 먹으, 도우, 들으, 하야."""
    if stem in _BEFORE_EU:
        return _BEFORE_EU[stem]
    if is_regular or not is_irregular(stem):
        return stem + "으"
    final = get_final_consonant(stem)
    if final == "ㄷ":
        return replace_final(stem, "ㄹ") + "으"
    return replace_final(stem, "") + {"ㅂ": "우", "ㅅ": "으", "ㅎ": ""}[final]


@lru_cache(maxsize=8192)
def build_eo_form(stem: str, *, is_regular: bool = False) -> str:
    """The stem with -어: 먹어, 가, 도와, 몰라, 해."""
    if stem in _BEFORE_EO:
        return _BEFORE_EO[stem]
    if stem.endswith("하"):
        return replace_vowel(stem, "ㅐ")
    final, vowel = get_final_consonant(stem), get_vowel(stem[-1])
    if not final:
        return _contract_with_eo(stem, vowel)
    base = build_eu_stem(stem, is_regular=is_regular)
    if base.endswith("으"):
        return replace_vowel(base, _get_harmonic_vowel(stem))
    if final == "ㅂ":
        return replace_vowel(base, "ㅘ" if stem.endswith(("돕", "곱")) else "ㅝ")
    return replace_vowel(base, _AFTER_LOST_H.get(vowel, "ㅐ"))


def _contract_with_eo(stem: str, vowel: str) -> str:
    if vowel != "ㅡ":
        return replace_vowel(stem, _CONTRACTED[vowel]) if vowel in _CONTRACTED else stem + "어"
    start = stem[:-1]
    if not start or stem.endswith(_VERBS_IN_EU):
        return replace_vowel(stem, "ㅓ")
    if stem.endswith("르") and not stem.endswith(_REGULAR_IN_REU):
        start = replace_final(start, "ㄹ")
    return replace_vowel(start + stem[-1], _get_harmonic_vowel(start))


def _get_harmonic_vowel(word: str) -> str:
    return "ㅏ" if get_vowel(word[-1]) in "ㅏㅑㅗ" else "ㅓ"
