"""Readings for words outside the lexicon, from their endings and Kiwi's language model."""

import re
from collections import Counter
from dataclasses import replace
from functools import lru_cache

from sonqol.generation.korean.morphology import analyzer
from sonqol.generation.korean.morphology.conjugation import Stem, conjugate, get_stem
from sonqol.generation.korean.morphology.hangul import attach_particle, get_final_consonant
from sonqol.generation.korean.morphology.lexicon import PART_OF_SUBJECT, load_lexicon
from sonqol.generation.korean.morphology.stems import is_irregular
from sonqol.generation.korean.morphology.word import ArgumentSlot, Word, WordClass

_CLASSES = (
    "person",
    "animal",
    "place",
    "vehicle",
    "body",
    "illness",
    "food",
    "clothes",
    "text",
    "means",
    "tool",
    "surface",
)
_SHARED_WITH_COMPOUNDS = {
    *_CLASSES,
    "drink",
    "name",
    "kin",
    "time",
    "attribute",
    "event",
    "language",
    "money",
    "symptom",
    "weather",
}
_SUFFIXES = {"place": "역 실 관 점 청 국 센터 공원 마을", "person": "님 씨 꾼 쟁이"}
_NEIGHBOR_COUNT = 40
_LAST_SYLLABLE_VERBS = (
    "가다",
    "오다",
    "주다",
    "받다",
    "보다",
    "먹다",
    "타다",
    "있다",
    "없다",
    "내다",
)
_PREDICATE_TAGS = {
    "VV": WordClass.VERB,
    "XSV": WordClass.VERB,
    "VA": WordClass.ADJECTIVE,
    "XSA": WordClass.ADJECTIVE,
}
_FULL_NAME = re.compile(
    "[김이박최정강조윤장임한오서신권황안송류홍전고문양손배백허유남노][가-힣]{2}"
)
_PLACE_NAME = re.compile("[가-힣]{2,}[역동구시군읍면로길도산강항점]")
_ANYTHING = frozenset({"any"})
_RESULTS = re.compile("[아어여워러라려겨쳐해]지다$")
_PASSIVE = (
    ArgumentSlot("subject", _ANYTHING),
    ArgumentSlot("에", frozenset({"thing", "place"}), likely=False),
)


def guess_name(text: str) -> Word:
    """A proper noun: a place if the lexicon or its suffix says so, else probably a person."""
    known = load_lexicon().nouns.get(text)
    if known and known.has("region", "name"):
        return known
    if _PLACE_NAME.fullmatch(text) or "place" in _guess_from_head(text):
        return Word(text, WordClass.NOUN, frozenset({"name", "place"}))
    traits = {"person"} if _FULL_NAME.fullmatch(text) else {"unknown"}
    return Word(text, WordClass.NOUN, frozenset({"name", *traits}))


def guess_noun(text: str) -> Word:
    if _FULL_NAME.fullmatch(text) and _is_proper_noun(text):
        return guess_name(text).add_traits("guessed")
    traits = _guess_from_head(text) or _guess_from_neighbors(text) or _guess_from_suffix(text)
    if not traits & set(_CLASSES) and _takes_hada(text):
        traits = {"act" if guess_predicate_class(text + "하다") is WordClass.VERB else "state"}
    return Word(text, WordClass.NOUN, frozenset({"guessed", *(traits or {"unknown"})}))


def _is_proper_noun(text: str) -> bool:
    """By the analyzer's tag, alone or where a name is expected."""
    parts = (
        *analyzer.split_morphemes(text)[-1:],
        *analyzer.split_morphemes(f"{text} 씨가 왔어요")[:1],
    )
    return any(part.tag == "NNP" and len(part.form) > 1 for part in parts)


def _guess_from_head(text: str) -> set[str]:
    """A compound is the kind of thing that its last part is: 서울대학교 is a 대학교."""
    nouns = load_lexicon().nouns
    head = next((nouns[text[i:]] for i in range(1, len(text) - 1) if text[i:] in nouns), None)
    return set(head.traits & _SHARED_WITH_COMPOUNDS) if head else set()


def _guess_from_neighbors(text: str) -> set[str]:
    parts = analyzer.split_morphemes(text)
    if len(parts) != 1:
        return set()
    nouns = load_lexicon().nouns
    near = analyzer.find_similar_morphemes(text, parts[0].tag, _NEIGHBOR_COUNT)
    known = [nouns[form] for form in near if form in nouns][:5]
    votes = Counter(trait for word in known for trait in word.traits & {*_CLASSES, "drink"})
    traits = {trait for trait, count in votes.items() if count > len(known) / 2}
    if (
        "person" in traits
        and analyzer.score_text(text + "에게") < analyzer.score_text(text + "에") - 1
    ):
        return {"place", "unknown"}  # An army or a court is made of people, but is not one.
    if parts[0].tag == "NNP" and traits <= {"person"}:
        # A proper noun with no known place or product near it is most often a person's name.
        return {"name", "unknown", *traits}
    return traits or ({"thing"} if known else set())


def _guess_from_suffix(text: str) -> set[str]:
    return {
        trait
        for trait, suffixes in _SUFFIXES.items()
        if len(text) > 2 and text.endswith(tuple(suffixes.split()))
    }


def _takes_hada(text: str) -> bool:
    if not re.fullmatch("[가-힣]{2,4}", text):
        return False
    convert_to_predicate = analyzer.analyze_text(text + "했어요")[0]
    as_noun = Stem(text, is_copula=True).add_past().inflect("어요")
    return convert_to_predicate.log_probability > analyzer.score_text(as_noun) + 1


def guess_predicate_class(text: str) -> WordClass | None:
    """Whether a word in 다 is a verb or an adjective. None for a noun such as 캐나다."""
    found = analyzer.analyze_text(text, 6)
    for analysis in found:
        *_, stem, ending = (None, *analysis.morphemes)
        close = analysis.log_probability > found[0].log_probability - 5
        if close and stem and ending and ending.form == "다" and stem.tag in _PREDICATE_TAGS:
            return _PREDICATE_TAGS[stem.tag]
    is_noun = [part.tag[:2] for part in found[0].morphemes] == ["NN"]
    return None if is_noun and not text.endswith(("하다", "되다")) else WordClass.VERB


@lru_cache(maxsize=4096)
def guess_predicate(text: str, word_class: WordClass) -> Word:
    """A compound behaves like its last verb; for the rest, Kiwi says what they follow."""
    predicates = load_lexicon().predicates
    tails = (text[i:].strip() for i in range(1, len(text) - 1))
    for tail in tails:
        whole_word = len(tail) > 2 or tail in _LAST_SYLLABLE_VERBS or text.endswith(" " + tail)
        if tail in predicates and whole_word and not (tail.endswith("하다") and len(tail) < 4):
            known = predicates[tail]
            return replace(known, text=text, traits=known.traits | {"guessed"})
    if word_class is WordClass.ADJECTIVE:
        return Word(text, word_class, frozenset({"guessed"}), (PART_OF_SUBJECT,))
    if text.endswith("되다") or _RESULTS.search(text):
        return Word(text, word_class, frozenset({"guessed"}), _PASSIVE)
    slots = (ArgumentSlot("을", _ANYTHING),) if _is_transitive(get_stem(text)) else ()
    return Word(text, word_class, frozenset({"guessed", "frameless"}), slots)


def _is_transitive(stem: str) -> bool:
    root = stem.removesuffix("하")
    form, tag, suffix = (stem, _get_stem_tag(stem), "다") if root == stem else (root, "NNG", "하다")
    predicates = load_lexicon().predicates
    near = [
        predicates.get(text + suffix)
        for text in analyzer.find_similar_morphemes(form, tag, _NEIGHBOR_COUNT)
    ]
    votes = [
        1 if word.get_slot("을") else -1
        for word in near
        if word and word.word_class is WordClass.VERB
    ]
    scores = score_particles("그것", stem + "다")
    return scores["을"] - max(scores["이"], scores["에"]) + 2 * sum(votes[:3]) > 0


def _get_stem_tag(stem: str) -> str:
    """Kiwi's tag for a stem: `-I` is irregular and `-R` regular."""
    final = get_final_consonant(stem)
    if is_irregular(stem):
        return "VA-I" if final == "ㅎ" else "VV-I"
    return "VV-R" if final in ("ㅎ", "ㅂ", "ㄷ", "ㅅ") else "VV"


@lru_cache(maxsize=4096)
def score_particles(noun: str, verb: str) -> dict[str, float]:
    """How much less likely than the best one each particle is between these words, in nats."""
    past = conjugate(get_stem(verb), "었") + "다"
    scores = {
        particle: analyzer.score_text(f"{attach_particle(noun, particle)} {past}")
        for particle in ("을", "이", "에")
    }
    return {particle: score - max(scores.values()) for particle, score in scores.items()}
