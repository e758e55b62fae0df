"""Russian as a `LanguageBackend`."""

from collections.abc import Sequence

from sonqol.domain.sentence import Grammar, Sentence
from sonqol.domain.signs import Gloss
from sonqol.generation.backend import SentenceValidator
from sonqol.generation.russian.morphology.paradigms import parse_word
from sonqol.generation.russian.realization.clauses import needs_comma, write_clause
from sonqol.generation.russian.realization.intonation import compute_contour
from sonqol.generation.russian.syntax.disambiguation import choose_words
from sonqol.generation.russian.syntax.reading import read_glosses
from sonqol.generation.signing.writer import Realizer, write_sentence

_REALIZER = Realizer("ru", write_clause, needs_comma, compute_contour)


class RussianBackend:
    def write(self, glosses: Sequence[Gloss], grammar: Grammar) -> Sentence:
        return write_sentence(glosses, choose_words(read_glosses(glosses)), grammar, _REALIZER)

    def create_validator(self, glosses: Sequence[Gloss], grammar: Grammar) -> SentenceValidator:
        from sonqol.generation.llm.lemma_validator import LemmaValidator

        return LemmaValidator(self, glosses, grammar)

    def lemmatize(self, words: Sequence[str]) -> list[list[str]]:
        return [
            list(dict.fromkeys(parse.normal_form for parse in parse_word(word.lower())))
            for word in words
        ]

    def warm_up(self) -> None:
        self.write([Gloss(("дом",))], Grammar())


BACKEND = RussianBackend()
