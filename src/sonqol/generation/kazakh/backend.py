"""Kazakh as a `LanguageBackend`."""

from collections.abc import Iterator, Sequence

from sonqol.domain.sentence import Grammar, Sentence
from sonqol.domain.signs import Gloss
from sonqol.generation.kazakh.morphology.analyzer import analyze
from sonqol.generation.kazakh.morphology.generator import inflect
from sonqol.generation.kazakh.writer import write_kazakh
from sonqol.generation.signing.features import Inflection, VerbForm


class KazakhBackend:
    def write(self, glosses: Sequence[Gloss], grammar: Grammar) -> Sentence:
        return write_kazakh(glosses, grammar)

    def lemmatize(self, words: Sequence[str]) -> list[list[str]]:
        return [list(_find_lemmas(word)) for word in words]

    def warm_up(self) -> None:
        write_kazakh([Gloss(("1",))], Grammar())


def _find_lemmas(word: str) -> Iterator[str]:
    for reading in analyze(word):
        if reading.lexeme.is_verb:
            yield inflect(reading.lexeme, Inflection(form=VerbForm.INFINITIVE))
        else:
            yield reading.lexeme.stem.lower()


BACKEND = KazakhBackend()
