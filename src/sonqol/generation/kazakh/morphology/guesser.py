"""What a word's shape tells when the lexicon lacks it: users teach words of their own."""

import re

from sonqol.domain.signs import PartOfSpeech
from sonqol.generation.kazakh.morphology.verbs import guess_verb_stem
from sonqol.generation.signing.lexeme import Lexeme, parse_frame

_INFINITIVE = re.compile("[а-яәғқңөұүһі]{2,}[ую]$")
_LOAN_IN_U = re.compile("[вфцчэёъь]|(?:оу|меню|рагу|кенгуру)$")
_NEVER_A_VERB = re.compile("[^а-яәғқңөұүі ]|[вфцчщэъьх]|.{2}[оя]|[бгд]$|[лдт](?:ық|ік)$|^[рл]")
# Derivational suffixes, each after at least a syllable.
_VERB_STEM = re.compile(
    ".{2,}(?:[лдт][ае][нсл]|[дт][ыі]р|[ғқ]ыз|[гк]із|[лдт][ае]т|с[ыі]р[ае])$|.{3,}[лд]е$|.{3,}[^аои]ла$"
)
_ADJECTIVE = re.compile(".{2,}(?:[лдт][ыі]|с[ыі]з|[ғқ]ы|[гк]і|ш[ыі]л|[дт][ае]й|(?:ш|ж)[ае]ң)$")
_ADVERB = re.compile(".{3,}(?:ша|ше|лай|лей)$")
_NOUN_KINDS = (
    (re.compile(".{2,}(?:ш[ыі]|[гк]ер|паз|қор|ист|олог|ент)$"), "person animate"),
    (re.compile(".{2,}(?:хана|жай|стан|ханасы|орталығы)$"), "place destination"),
)
_TOWN = re.compile(".{2,}(?:су|жар|көл|тау|төбе|қала|орда|бұлақ|сай|өзен|кент|ск|град|бург)$")
_INTRANSITIVE = re.compile("(?:[лдт][ае][нл]|[ыі][лн]|[ае]й)$")
_RECIPROCAL = re.compile("(?:[лдт][ае]|[ыі])с$")


def guess_lexeme(word: str, part_of_speech: PartOfSpeech | None = None) -> Lexeme:
    """An entry for a root form, of the given part of speech or else the one its suffix shows."""
    part_of_speech = part_of_speech or _part_of_speech(word)
    if part_of_speech is PartOfSpeech.VERB:
        return _verb(guess_verb_stem(word) if _INFINITIVE.search(word) else word)
    traits = {"unknown"}
    if part_of_speech in (PartOfSpeech.NOUN, PartOfSpeech.NAME):
        traits.update(*(kinds.split() for ending, kinds in _NOUN_KINDS if ending.search(word)))
    if part_of_speech is PartOfSpeech.NAME and _TOWN.search(word):
        traits = {"unknown", "name", "place", "destination", "dwelling"}
    elif part_of_speech is PartOfSpeech.NAME:
        traits |= {"name"} if "place" in traits else {"name", "person", "animate"}
    return Lexeme(word, part_of_speech, frozenset(traits))


def could_be_verb_stem(lexeme: Lexeme) -> bool:
    """Loans are never verbs, nor are words with the suffix of a person, a place or a quality."""
    return not lexeme.has("person", "place") and not _NEVER_A_VERB.search(lexeme.stem)


def _part_of_speech(word: str) -> PartOfSpeech:
    last = word.rsplit(" ", 1)[-1]
    if (_INFINITIVE.search(last) and not _LOAN_IN_U.search(last)) or _VERB_STEM.search(last):
        return PartOfSpeech.VERB
    if _ADJECTIVE.search(last):
        return PartOfSpeech.ADJECTIVE
    return PartOfSpeech.ADVERB if _ADVERB.search(last) else PartOfSpeech.NOUN


def _verb(stem: str) -> Lexeme:
    frame = "acc dat:person"
    if _RECIPROCAL.search(stem):
        frame = "ins:animate"
    elif _INTRANSITIVE.search(stem):
        frame = ""
    return Lexeme(stem, PartOfSpeech.VERB, frozenset({"unknown"}), parse_frame(frame))
