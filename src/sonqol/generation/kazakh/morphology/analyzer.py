"""The morphological analyzer. It runs the generator over likely stems, so the two always agree."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import product

from sonqol.domain.signs import PartOfSpeech
from sonqol.generation.kazakh.morphology.generator import inflect
from sonqol.generation.kazakh.morphology.guesser import guess_lexeme
from sonqol.generation.kazakh.morphology.lexicon import load_lexicon
from sonqol.generation.kazakh.morphology.nouns import PRONOUNS
from sonqol.generation.kazakh.morphology.phonology import devoice_stem
from sonqol.generation.kazakh.morphology.verbs import VERBAL_NOUNS, add_voice, make_verb_base
from sonqol.generation.signing.features import (
    BARE,
    Case,
    Inflection,
    Person,
    VerbForm,
    Voice,
)
from sonqol.generation.signing.lexeme import Lexeme

_IRREGULAR_FORMS = {form: stem for stem, forms in PRONOUNS.items() for form in forms.values()}
_UNCHANGING = (PartOfSpeech.ADVERB, PartOfSpeech.INTERJECTION, PartOfSpeech.PARTICLE)
_THIRD_FIRST = (Person.THIRD, *list(Person)[:-1])
_IMPERSONAL = (VerbForm.STEM, VerbForm.CONVERB, VerbForm.PRESENT_CONVERB, VerbForm.PURPOSE)
_LONGEST_ENDING = 20


@dataclass(frozen=True)
class Analysis:
    lexeme: Lexeme
    inflection: Inflection = BARE


@lru_cache(maxsize=4096)
def analyze(word: str) -> tuple[Analysis, ...]:
    """Every reading of a lower-case word on a stem of the lexicon: roots, then longer stems."""
    roots = load_lexicon().roots(word)
    readings = list(analyze_root(word))
    lexemes = (
        *load_lexicon().roots(_IRREGULAR_FORMS.get(word, "")),
        *load_lexicon().candidates(word),
    )
    for lexeme in dict.fromkeys(lexemes):
        if lexeme not in roots and _may_begin(lexeme, word):
            readings += _readings(lexeme, word)
    return tuple(readings)


def analyze_root(word: str) -> tuple[Analysis, ...]:
    """Only the readings as a stem or an infinitive, which need no search."""
    return tuple(
        Analysis(root, get_root_inflection(root, word)) for root in load_lexicon().roots(word)
    )


def analyze_unknown(word: str) -> tuple[Analysis, ...]:
    """Readings on stems that the lexicon lacks, the longest ending first and the bare word last."""
    readings: list[Analysis] = []
    for end in range(max(2, len(word) - _LONGEST_ENDING), len(word)):
        for part_of_speech in (PartOfSpeech.NOUN, PartOfSpeech.VERB):
            lexeme = Lexeme(devoice_stem(word[:end]), part_of_speech, frozenset({"unknown"}))
            readings += _readings(lexeme, word)
    bare = guess_lexeme(word)
    return (*readings, Analysis(bare, get_root_inflection(bare, word)))


def get_root_inflection(lexeme: Lexeme, word: str) -> Inflection:
    if not lexeme.is_verb:
        return BARE
    is_stem = word.split()[-1] == lexeme.stem.split()[-1]
    return Inflection(form=VerbForm.STEM if is_stem else VerbForm.INFINITIVE)


def _may_begin(lexeme: Lexeme, word: str) -> bool:
    """A quick test that spares most short stems a search of their forms."""
    stem = lexeme.stem.lower()
    if len(word) - len(stem) > _LONGEST_ENDING or word.count(" ") != stem.count(" "):
        return False
    if word.startswith(stem) or lexeme.alternate_stem or lexeme.has("irregular", "possessed"):
        return True
    return stem[-1] in "пкқйыіьслмтн" and word[len(stem) - 1 : len(stem)] in "бгғуяюиыіқкдтмнп"


def _readings(lexeme: Lexeme, word: str) -> Iterator[Analysis]:
    if lexeme.part_of_speech in _UNCHANGING and not lexeme.has("predicable", "when"):
        return
    inflections = _verb_endings(lexeme, word) if lexeme.is_verb else _endings(lexeme, word, BARE)
    for inflection in inflections:
        if inflect(lexeme, inflection).lower() == word:
            yield Analysis(lexeme, inflection)


def _endings(lexeme: Lexeme, word: str, base: Inflection) -> Iterator[Inflection]:
    """The noun endings that are still possible, pruned at each layer."""

    def leads_there(inflection: Inflection) -> bool:
        return word.startswith(inflect(lexeme, inflection).lower())

    for plural, possessor in product((False, True), (None, *_THIRD_FIRST)):
        owned = replace(base, plural=plural, possessor=possessor)
        changes_stem = possessor is None and not plural
        if not changes_stem and not leads_there(owned):
            continue
        for case in Case:
            cased = replace(owned, case=case)
            if leads_there(cased):
                yield from (replace(cased, person=person) for person in _THIRD_FIRST)


def _verb_endings(lexeme: Lexeme, word: str) -> Iterator[Inflection]:
    for voice in (None, *Voice):
        voiced = add_voice(lexeme, voice) if voice else lexeme
        if voice and not word.startswith(voiced.stem):
            continue
        denied = word.startswith(make_verb_base(voiced, VerbForm.STEM, negated=True).text)
        for negated, form in product({False, denied}, VerbForm):
            if form is VerbForm.POSTURE and (negated or not voiced.has("posture")):
                continue
            base = Inflection(form=form, negated=negated, voice=voice)
            start = make_verb_base(voiced, form, negated).text
            if form is not VerbForm.IMPERATIVE and not word.startswith(start):
                continue
            if form in VERBAL_NOUNS:
                yield from _endings(lexeme, word, base)
            elif form in _IMPERSONAL:
                yield base
            else:
                yield from (replace(base, person=person) for person in _THIRD_FIRST)
