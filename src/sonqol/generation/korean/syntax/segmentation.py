"""Cuts a list of words into clauses."""

from sonqol.generation.korean.morphology.word import (
    NULL_WORD,
    PUNCTUATION,
    Marker,
    Word,
    WordClass,
    get_last_word,
)
from sonqol.generation.korean.syntax.clause import Clause
from sonqol.generation.korean.syntax.nominal_clauses import is_nominal_clause, supply_predicate
from sonqol.generation.korean.syntax.postposing import (
    are_postposed,
    closes_previous_clause,
    front_final_pronoun,
    insert_postposed,
)

_MAX_WORDS = 10


def split_clauses(words: list[Word]) -> list[Clause]:
    # A question sign that opens a list asks about what follows it.
    start = next((index for index, word in enumerate(words) if not word.ends_sentence), 0)
    words = words[start:] + words[:start]
    segmenter = _Segmenter()
    for index, word in enumerate(words):
        segmenter.add_word(word, words[index + 1 : index + 1 + _MAX_WORDS])
    segmenter.end_clause()
    for clause in segmenter.clauses:
        supply_predicate(clause)
    return segmenter.clauses


class _Segmenter:
    def __init__(self) -> None:
        self.clauses: list[Clause] = []
        self._pending: list[Word] = []
        self._conjunction: Word | None = None

    def add_word(self, word: Word, after: list[Word]) -> None:
        if word.word_class is WordClass.MARKER:
            self._add_marker(word)
        elif word.word_class is WordClass.CONJUNCTION:
            self.end_clause()
            self._conjunction = word
        elif word.word_class is WordClass.PHRASE:
            # One noun before a greeting is whom it greets; more are a sentence.
            if sum(w.is_noun() and not w.has("time") for w in self._pending) > 1:
                self._flush_pending()
            self._add_clause(word)
        elif word.is_predicate:
            self._add_clause(word)
        else:
            self._add_dependent(word, after)

    def end_clause(self) -> None:
        self._flush_pending()
        if self._conjunction:
            self._add_clause(NULL_WORD)

    def _add_dependent(self, word: Word, after: list[Word]) -> None:
        self._pending.append(word)
        is_first = len(self._pending) == 1 and self.clauses and not self._conjunction
        if is_first and closes_previous_clause(word, self.clauses[-1], after):
            self._flush_pending()
        elif len(self._pending) >= _MAX_WORDS:
            self._add_clause(NULL_WORD)
            self.clauses[-1].markers.append(Marker.STOP)
        elif is_nominal_clause(self._pending, after):
            self._pending = front_final_pronoun(self._pending)
            self._add_clause(NULL_WORD)

    def _add_clause(self, predicate: Word) -> None:
        self.clauses.append(Clause(self._pending, predicate, conjunction=self._conjunction))
        self._pending, self._conjunction = [], None

    def _add_marker(self, word: Word) -> None:
        assert word.marker is not None
        is_grammar = word.marker not in PUNCTUATION
        # A marker's scope is the nearest predicate, which an unknown sign or a noun may be.
        last = get_last_word(self._pending)
        previous = self.clauses[-1] if self.clauses else Clause([])
        has_object = any(not noun.has("person", "time") for noun in previous.nouns)
        is_argument = last.is_noun() and not last.has("time", "duration", "number", "question")
        is_new_clause = (last.is_noun() and not previous.has_only_markers()) or (
            is_argument and has_object
        )
        if is_grammar and (last.has("gap") or (is_new_clause and not last.is_interlocutor)):
            self._add_clause(NULL_WORD)
        self._flush_pending(is_question=word.marker is Marker.QUESTION)
        self.end_clause()
        if not self.clauses or (is_grammar and self.clauses[-1].is_phrase):
            self._add_clause(NULL_WORD)
        clause = self.clauses[-1]
        is_spontaneous = word.marker is Marker.FORBIDDEN and clause.predicate_has("spontaneous")
        clause.markers.append(Marker.NOT if is_spontaneous else word.marker)  # 열리다 안되다
        clause.marker_sources += word.sources
        clause.denies_occurrence |= word.has("absent") and len(clause.markers) == 1
        if word.marker is Marker.WISH and word.slots:
            clause.wish_verb = word.text

    def _flush_pending(self, *, is_question: bool = False) -> None:
        """Words that no predicate follows belong to the previous one, or are a nominal clause."""
        if not self._pending:
            return
        last = self.clauses[-1] if self.clauses and not self._conjunction else None
        if last and not last.has_marker(*PUNCTUATION) and all(w.has("gap") for w in self._pending):
            last.trailing_gaps += self._pending
        elif last and are_postposed(self._pending, last, is_question=is_question):
            insert_postposed(self._pending, last, is_question=is_question)
        else:
            self._pending = front_final_pronoun(self._pending)
            self._add_clause(NULL_WORD)
        self._pending = []
