"""Accepts an LLM's Korean sentence if it is faithful to one of the readings that are offered."""

from collections.abc import Sequence
from dataclasses import replace

from sonqol.domain.sentence import (
    Alternative,
    Assumption,
    Feature,
    Grammar,
    Sentence,
    Token,
    Writer,
)
from sonqol.domain.signs import Gloss
from sonqol.generation.korean.realization.contour import compute_contour
from sonqol.generation.korean.realization.result import Realization
from sonqol.generation.korean.validation.checks import ReadingChecker, get_tense
from sonqol.generation.korean.validation.parser import ParsedWord
from sonqol.generation.korean.validation.spellings import list_spellings
from sonqol.generation.korean.writer import list_readings


class KoreanValidator:
    """A `SentenceValidator`."""

    prompt_name = "write_korean"

    def __init__(self, glosses: Sequence[Gloss], grammar: Grammar) -> None:
        self._glosses = glosses
        self._readings = list_readings(glosses, grammar)
        self.checkers = [ReadingChecker(glosses, reading) for reading in self._readings]
        first = self._readings[0]
        self.request_fields: dict[str, object] = {"mood": first.mood, "draft": first.text}
        if len(self._readings) > 1:
            self.request_fields["other_readings"] = [reading.text for reading in self._readings[1:]]
        if first.tense and not first.assumed:
            self.request_fields["tense"] = first.tense

    def find_problem(self, text: str) -> str | None:
        first, *others = self.checkers
        problem = first.find_problem(text)
        return problem if problem and all(other.find_problem(text) for other in others) else None

    def build_sentence(self, text: str) -> Sentence:
        checker = next(checker for checker in self.checkers if checker.find_problem(text) is None)
        reading, parsed_words = checker.realization, checker.parser.parse(text)
        tokens = _build_tokens(text, parsed_words, reading)
        lemmas = {parsed.source: parsed.lemma for parsed in parsed_words}
        others = (other for other in self._readings[1:] if other is not reading)
        return Sentence(
            text,
            "ko",
            reading.mood,
            Writer.LLM,
            tuple(
                _locate_assumption(a, tokens, parsed_words) for a in self._list_assumptions(reading)
            ),
            compute_contour(text),
            tokens,
            tuple(
                _find_synonym(self._glosses[source], lemmas.get(source), default)
                for source, default in enumerate(reading.chosen_words)
            ),
            tuple(reading.clauses),
            tuple(Alternative(other.text, other.grammar) for other in others if other.text != text),
        )

    def _list_assumptions(self, reading: Realization) -> list[Assumption]:
        """The choice that makes `reading` an alternative is the LLM's, so it is assumed too."""
        assumed = list(reading.assumed)
        if reading is not self._readings[0]:
            choice = reading.grammar.choices[-1]
            values = {Feature.MOOD: choice.mood, Feature.TENSE: choice.tense}
            assumed += [
                Assumption(f, value.value, "", choice.source)
                for f, value in values.items()
                if value
            ]
        return assumed


def _locate_assumption(
    assumption: Assumption, tokens: Sequence[Token], parsed_words: list[ParsedWord]
) -> Assumption:
    """`assumption` with the last word of its sentence in `tokens`, and that word's tense."""
    start = next((i for i, token in enumerate(tokens) if assumption.source in token.sources), 0)
    end = next(i for i in range(start, len(tokens)) if tokens[i].text[-1] in ".?!")
    tense = get_tense([parsed for parsed in parsed_words if parsed.token_index <= end])
    value = tense.value if assumption.feature is Feature.TENSE else assumption.value
    return replace(assumption, value=value, word=tokens[end].text.rstrip(".?!"))


def _build_tokens(
    text: str, parsed_words: list[ParsedWord], reading: Realization
) -> tuple[Token, ...]:
    """A gloss that became an ending is a source of its predicate's token."""
    written = {parsed.source for parsed in parsed_words}
    endings = {
        clause.predicate: [source for source in clause.sources if source not in written]
        for clause in reading.clauses
    }
    sources: list[list[int]] = [[] for _ in text.split()]
    for parsed in parsed_words:
        if parsed.source is not None and parsed.source < len(reading.chosen_words):
            sources[parsed.token_index] += [parsed.source, *endings.get(parsed.source, ())]
    return tuple(map(Token, text.split(), map(tuple, sources), strict=True))


def _find_synonym(gloss: Gloss, lemma: str | None, default: str) -> str:
    """The synonym of `gloss` that `lemma` spells. `default` is tried first."""
    for word in (lemma if lemma in gloss.words else default, *gloss.words):
        texts = list_spellings(replace(gloss, words=(str(word),)), None)
        if any(text.split()[-1] == lemma for text, _ in texts):
            return str(word)
    return default
