"""One written gloss as a `Word`, before its neighbours are known."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

from sonqol.domain.signs import GAP, PartOfSpeech
from sonqol.generation.korean.morphology import analyzer, guesser
from sonqol.generation.korean.morphology.hangul import get_final_consonant
from sonqol.generation.korean.morphology.lexicon import create_word, load_lexicon
from sonqol.generation.korean.morphology.numerals import parse_number
from sonqol.generation.korean.morphology.word import ArgumentSlot, Marker, Word, WordClass

_NOTE = re.compile(r"\(([^()]*)\)")
_RESPELLED = {
    "안되다": "안 되다",
    "필요없다": "필요 없다",
    "고장나다": "고장 나다",
    "못 하다": "못하다",
    "누가": "누구",
    "내가": "나",
    "제가": "저",
    "네가": "너",
    "뭘": "무엇",
    "감사합니다": "감사하다",
    "오라": "오다",
    "보고싶다": "보고 싶다",
    "때문에": "때문",
}
_POSSESSIVES = {"내": "나", "제": "저", "나의": "나", "저의": "저", "너의": "너"}
_NOMINAL = (PartOfSpeech.NOUN, PartOfSpeech.PRONOUN)
_VERB_AND_ADJECTIVE = ("쓰다", "적다", "차다", "싸다", "짜다", "달다", "세다", "마르다", "이르다")
_PREDICATES: dict[PartOfSpeech | None, WordClass] = {
    PartOfSpeech.VERB: WordClass.VERB,
    PartOfSpeech.ADJECTIVE: WordClass.ADJECTIVE,
}
_CASES = re.compile("(.+?)(에서|에게|한테|부터|까지|으로|[을를은는이가에로와과도의만])")
# Endings that say nothing which the rules will not write again.
_PLAIN_ENDINGS = {"어요", "어", "습니다", "ᆸ니다", "는다", "ᆫ다", "다", "고", "어서"}


def strip_note(text: str) -> str:
    """A dictionary's headword without its bracketed sense: `(맛이)짜다` is 짜다."""
    return " ".join(_NOTE.sub("", text).split()) or text.strip("() ") or text


@lru_cache(maxsize=8192)
def look_up_word(written: str, part_of_speech: PartOfSpeech | None = None) -> Word:
    if written == GAP:
        return Word(GAP, WordClass.NOUN, frozenset({"gap"}))
    text = strip_note(written)
    if part_of_speech is PartOfSpeech.NAME:
        return guesser.guess_name(text)
    if text in _POSSESSIVES:
        return look_up_word(_POSSESSIVES[text]).add_traits("possessive")
    text = _RESPELLED.get(text, text)
    marker = load_lexicon().markers.get(text)
    if text == "안" and part_of_speech in _NOMINAL:
        marker = None
    word = _find_listed(text, part_of_speech)
    if (
        word
        and text in _VERB_AND_ADJECTIVE
        and _PREDICATES.get(part_of_speech, word.word_class) is not word.word_class
    ):
        word_class = _PREDICATES[part_of_speech]
        word = load_lexicon().verb_senses.get(text) or guesser.guess_predicate(text, word_class)
    if word is None:
        word = (
            create_word(text, WordClass.MARKER) if marker else _guess_unlisted(text, part_of_speech)
        )
    return _apply_sense_note(replace(word, marker=marker or word.marker), written)


def _find_listed(text: str, part_of_speech: PartOfSpeech | None) -> Word | None:
    words = load_lexicon()
    noun, other = words.nouns.get(text), words.function_words.get(text)
    if text in words.phrases:
        return create_word(text, WordClass.PHRASE)
    if part_of_speech in _NOMINAL and noun:
        return noun
    number = parse_number(text)
    if number and (part_of_speech is PartOfSpeech.NUMBER or not (noun or other)):
        return number.add_traits("certain") if part_of_speech is PartOfSpeech.NUMBER else number
    if predicate := words.predicates.get(text):
        return predicate
    return other or noun


def _guess_unlisted(text: str, part_of_speech: PartOfSpeech | None) -> Word:
    bare = text.strip("-") or text
    if bare != text and not bare[0].isdigit():
        return look_up_word(bare, part_of_speech).add_traits("affix")
    if part_of_speech is PartOfSpeech.ADVERB:
        return Word(text, WordClass.ADVERB)
    if part_of_speech is PartOfSpeech.INTERJECTION:
        return Word(text, WordClass.PHRASE)
    if not re.search("[가-힣]$", text):
        return Word(text, WordClass.NOUN, frozenset({"guessed", "unknown", "name"}))
    if part_of_speech in _NOMINAL:
        return guesser.guess_noun(text)
    return _analyze_word(text, _PREDICATES.get(part_of_speech) if part_of_speech else None)


def _analyze_word(text: str, word_class: WordClass | None) -> Word:
    parts = analyzer.split_morphemes(text)
    if inflected := _parse_inflected(text, parts):
        return inflected
    if re.search("[가-힣]다$", text) and (
        word_class := word_class or guesser.guess_predicate_class(text)
    ):
        return guesser.guess_predicate(text, word_class)
    if (cased := _CASES.fullmatch(text)) and parts[-1].tag[0] == "J":
        noun = load_lexicon().nouns.get(cased[1])
        if noun:
            return replace(noun, particle=cased[2])
    kinds = {"MAG": WordClass.ADVERB, "MM": WordClass.DETERMINER, "MAJ": WordClass.CONJUNCTION}
    if len(parts) == 1 and len(text) > 1 and parts[0].tag in kinds:
        return Word(text, kinds[parts[0].tag])
    if len(parts) > 1 and _describes_a_noun(text):
        return Word(text, WordClass.DETERMINER)
    noun = guesser.guess_noun(text)
    return noun.add_traits("state", "rooted") if [part.tag for part in parts] == ["XR"] else noun


def _describes_a_noun(text: str) -> bool:
    *_, stem, ending, _ = analyzer.split_morphemes(f"그 {text} 것")
    return ending.tag == "ETM" and stem.tag in ("VA", "XSA")


def _parse_inflected(text: str, parts: tuple[analyzer.Morpheme, ...]) -> Word | None:
    """A word that was taught with its ending, such as 오세요, 고마워 or 감사합니다."""
    *stem, ending = parts
    if not (stem and (ending.tag[0] == "E" or ending.form == "요")):
        return None
    if not _is_finished(text) and _may_be_one_word(text):
        return None
    markers = {"세요": Marker.COMMAND, "으세요": Marker.COMMAND}
    marker = markers.get(ending.form)
    if stem[-1].form == "었" and ending.form in _PLAIN_ENDINGS:
        marker, stem = Marker.DONE, stem[:-1]
    lemma = "".join(part.form for part in stem) + "다"
    known = load_lexicon().predicates.get(lemma)
    if (
        (known or lemma in load_lexicon().markers)
        and marker is None
        and ending.form in _PLAIN_ENDINGS
    ):
        return look_up_word(lemma)
    if known and marker and (marker is Marker.DONE or known.word_class is WordClass.VERB):
        return replace(known.add_traits("inflected"), marker=marker)
    return Word(text, WordClass.PHRASE) if _is_finished(text) else None


def _may_be_one_word(text: str) -> bool:
    """속어 is slang before it is a form of 속다."""
    best, *others = analyzer.analyze_text(text, 4)
    close = (other for other in others if other.log_probability > best.log_probability - 3)
    return any(len(other.morphemes) == 1 for other in close)


def _is_finished(text: str) -> bool:
    formal = text.endswith(("니다", "니까", "시다")) and get_final_consonant(text[:-2]) == "ㅂ"
    return formal or text.endswith(("요", "시오"))


def _apply_sense_note(word: Word, written: str) -> Word:
    """A note such as `(맛이)` or `(눈을)` tells homographs apart by the particle in it."""
    note = _NOTE.match(written)
    if not note or not word.is_predicate or word.marker:
        return word
    if sense := find_homonym(word, [look_up_word(note[1][:-1] or GAP)]):
        return sense
    anything = frozenset({"any"})
    is_worn = look_up_word(note[1][:-1] or GAP).has("clothes")  # (모자를)쓰다 has no recipient.
    if note[1].endswith(("을", "를")) and (is_worn or not word.get_slot("을")):
        return Word(
            word.text, WordClass.VERB, frozenset({"guessed"}), (ArgumentSlot("을", anything),)
        )
    if note[1].endswith(("이", "가")) and word.get_slot("을"):
        as_adjective = analyzer.split_morphemes(f"{note[1]} {word.text}")[-2].tag == "VA"
        word_class = WordClass.ADJECTIVE if as_adjective else WordClass.VERB
        return Word(
            word.text, word_class, frozenset({"guessed"}), (ArgumentSlot("subject", anything),)
        )
    return word


def find_homonym(predicate: Word, nouns: Sequence[Word]) -> Word | None:
    """The sense of `predicate` that `nouns` select. data/homonyms.txt gives the rule."""
    for sense in load_lexicon().homonyms.get(predicate.text, ()):
        slots = sense.slots if sense.has("strict") else sense.slots[:1]
        if all(any(noun.is_noun(*slot.traits) for noun in nouns) for slot in slots):
            return sense
    return None
