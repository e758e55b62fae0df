"""The word modifier: any form of any stem."""

from sonqol.domain.signs import PartOfSpeech
from sonqol.generation.kazakh.morphology.guesser import guess_lexeme
from sonqol.generation.kazakh.morphology.lexicon import load_lexicon
from sonqol.generation.kazakh.morphology.nouns import decline
from sonqol.generation.kazakh.morphology.orthography import normalize_homoglyphs
from sonqol.generation.kazakh.morphology.verbs import conjugate
from sonqol.generation.signing.features import Inflection
from sonqol.generation.signing.lexeme import Lexeme
from sonqol.generation.signing.word import Word


def inflect(lexeme: Lexeme, inflection: Inflection) -> str:
    return (conjugate if lexeme.is_verb else decline)(lexeme, inflection).text


def inflect_word(word: Word, inflection: Inflection) -> str:
    if inflection == word.signed or word.has("gap", "symbol"):
        return word.text
    return inflect(word.lexeme, inflection)


def get_lexeme(root: str, part_of_speech: PartOfSpeech) -> Lexeme:
    """The entry for a stem or an infinitive, guessed if the lexicon lacks it."""
    root = normalize_homoglyphs(root)
    entries = load_lexicon().roots(root.lower())
    known = (entry for entry in entries if entry.part_of_speech is part_of_speech)
    return next(known, None) or guess_lexeme(root, part_of_speech)
