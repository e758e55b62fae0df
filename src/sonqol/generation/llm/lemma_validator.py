"""Validates an LLM's sentence by lemma, for a backend with no validator of its own."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from sonqol.domain.sentence import Assumption, Feature, Grammar, Sentence, Token, Writer
from sonqol.domain.signs import GAP, Gloss
from sonqol.generation.backend import ContourBackend, LanguageBackend
from sonqol.generation.llm.surface_checks import find_surface_changes, load_word_lists, split_words

_DIGITS = re.compile(r"\d")


class LemmaValidator:
    """A `SentenceValidator`. It sees words, numbers and negation, and no case or agreement."""

    prompt_name = "write"

    def __init__(
        self, backend: LanguageBackend, glosses: Sequence[Gloss], grammar: Grammar
    ) -> None:
        self._backend, self._glosses = backend, glosses
        draft = backend.write(glosses, grammar)
        self._lists = load_word_lists(draft.language)
        self._readings = [draft, *(backend.write(glosses, a.grammar) for a in draft.alternatives)]
        self.request_fields: dict[str, object] = {"mood": draft.mood, "draft": draft.text}
        if draft.alternatives:
            self.request_fields["other_readings"] = [other.text for other in draft.alternatives]
        if grammar.tense:
            self.request_fields["tense"] = grammar.tense

    def find_problem(self, text: str) -> str | None:
        problems = [next(self._find_problems(text, r), None) for r in self._readings]
        return problems[0] if all(problems) else None

    def build_sentence(self, text: str) -> Sentence:
        accepted = [r for r in self._readings if not any(self._find_problems(text, r))]
        reading = max(accepted, key=lambda r: len({*split_words(r.text)} & {*split_words(text)}))
        tokens, synonyms = self._align_tokens(text, reading)
        words = {s: token.text.strip(".,?!") for token in reversed(tokens) for s in token.sources}
        draft = self._readings[0]
        assumed = list(reading.assumed)
        if reading is not draft:  # The LLM chose this reading, so its choice is assumed too.
            choice = draft.alternatives[self._readings.index(reading) - 1].grammar.choices[-1:]
            values = [
                (f, v, c.source)
                for c in choice
                for f, v in ((Feature.TENSE, c.tense), (Feature.MOOD, c.mood))
            ]
            assumed += [
                Assumption(f, value.value, "", source) for f, value, source in values if value
            ]
        return replace(
            reading,
            text=text,
            writer=Writer.LLM,
            assumed=tuple(replace(a, word=words.get(a.source or 0, a.word)) for a in assumed),
            contour=self._backend.compute_contour(text)
            if isinstance(self._backend, ContourBackend)
            else (),
            tokens=tuple(tokens),
            chosen_words=tuple(
                synonyms.get(s, word) for s, word in enumerate(reading.chosen_words)
            ),
            alternatives=tuple(a for a in draft.alternatives if a.text not in (text, reading.text)),
        )

    def _find_problems(self, text: str, reading: Sentence) -> Iterator[str]:
        yield from find_surface_changes(reading.text, text, reading.mood)
        if _DIGITS.findall(text) != _DIGITS.findall(reading.text):
            yield "Keep the numbers in the signed order."
        tokens, synonyms = self._align_tokens(text, reading)
        expected_tokens, expected_synonyms = self._align_tokens(reading.text, reading)
        if self._list_negated_clauses(tokens, reading) != self._list_negated_clauses(
            expected_tokens, reading
        ):
            yield "Negate what the signs negate, and nothing else."
        for source in sorted(expected_synonyms.keys() - synonyms.keys()):
            if not self._lists.has("grammar", expected_synonyms[source]):
                yield f"The sign '{self._glosses[source]}' is missing."
        supplied = self._lemmatize(reading.text)
        for word in (w for token in tokens if not token.sources for w in split_words(token.text)):
            is_grammar = self._lists.has("grammar", word) or self._lists.has("not", word)
            if not (is_grammar or supplied & self._lemmatize(word)):
                yield f"'{word}' was not signed."

    def _lemmatize(self, text: str) -> set[str]:
        """The words of `text`, their lemmas, and the forms that languages.txt lists as the same."""
        words = split_words(text)
        forms = {*words, *(lemma for lemmas in self._backend.lemmatize(words) for lemma in lemmas)}
        groups = (entry.split("/") for entry in self._lists.lists["same"])
        aspects = {form.removeprefix(p) for form in forms for p in self._lists.lists["aspect"]}
        return forms | aspects | {group[0] for group in groups if not forms.isdisjoint(group)}

    def _align_tokens(self, text: str, reading: Sentence) -> tuple[list[Token], dict[int, str]]:
        """The tokens of `text`, and by gloss index the synonym that they spell."""
        words = text.split()
        lemmas = [{GAP} if GAP in word else self._lemmatize(word) for word in words]
        sources: list[tuple[int, ...]] = [() for _ in words]
        synonyms: dict[int, str] = {}
        for source, gloss in enumerate(self._glosses):
            for synonym, forms in self._list_forms(source, gloss, reading):
                free = [i for i in range(len(words)) if not sources[i]]
                indexes = [next((i for i in free if lemmas[i] & form), -1) for form in forms]
                if indexes and -1 not in indexes:
                    synonyms[source] = synonym
                    for index in indexes:
                        sources[index] = (source,)
                    break
        return [Token(*pair) for pair in zip(words, sources, strict=True)], synonyms

    def _list_forms(
        self, source: int, gloss: Gloss, reading: Sentence
    ) -> Iterator[tuple[str, list[set[str]]]]:
        """Each synonym with its words' lemmas, then the rules' form, such as an aspect pair."""
        if not gloss.known:
            yield GAP, [{GAP}]
        elif not self._is_negation(gloss.words[0]):
            for synonym in gloss.words:
                yield synonym, [self._lemmatize(word) for word in split_words(synonym)]
            own = [token.text for token in reading.tokens if token.sources[:1] == (source,)]
            yield reading.chosen_words[source], [self._lemmatize(word) for word in own[-1:]]

    def _is_negation(self, text: str) -> bool:
        return any(self._lists.has("not", word) for word in split_words(text))

    def _list_negated_clauses(self, tokens: list[Token], reading: Sentence) -> set[int]:
        """For each negation, the index of the clause of the nearest signed word, the next first."""
        clause_indexes = {s: i for i, span in enumerate(reading.clauses) for s in span.sources}
        negated = set()
        for index in (i for i, token in enumerate(tokens) if self._is_negation(token.text)):
            ends_clause = tokens[index].text[-1] in ".,?!"
            nearest = [*(() if ends_clause else tokens[index:]), *reversed(tokens[:index])]
            source = next((s for token in nearest for s in token.sources), -1)
            negated.add(clause_indexes.get(source, 0))
        return negated
