"""A message as the signer sees it before sending. This is also its stored form."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from enum import StrEnum
from itertools import accumulate
from typing import Self

from pydantic import computed_field

from sonqol.domain.sentence import (
    Alternative,
    ClauseSpan,
    Grammar,
    Sentence,
    Token,
    WordChoice,
    Writer,
)
from sonqol.domain.signs import DOUBTFUL, Candidate, Gloss, Mark, Notice, Sign
from sonqol.service.values import Value, fold_case


class WordState(StrEnum):
    """Where a word came from. An `unknown` one is a gap in the sentence."""

    SIGNED = "signed"
    DOUBTFUL = "doubtful"
    UNKNOWN = "unknown"
    PICKED = "picked"
    TYPED = "typed"


class DraftWord(Value):
    """One word of the message. `sign` is what was recognized there, and no fix changes it."""

    gloss: Gloss
    state: WordState
    sign: Sign | None = None
    clip: int | None = None
    dropped: bool = False
    written: str | None = None
    """The synonym that the signer has seen in the sentence, which later fixes keep."""
    grammar: WordChoice = WordChoice(0)
    """What the signer chose for this word's clause or noun phrase. Its `source` is unused."""

    @classmethod
    def from_sign(cls, sign: Sign, clip: int | None) -> Self:
        if not sign.known:
            state = WordState.UNKNOWN
        else:
            state = WordState.DOUBTFUL if sign.confidence < DOUBTFUL else WordState.SIGNED
        return cls(gloss=sign.gloss, state=state, sign=sign, clip=clip)

    @classmethod
    def from_typed(cls, gloss: Gloss) -> Self:
        return cls(gloss=gloss, state=WordState.TYPED if gloss.known else WordState.UNKNOWN)

    @property
    def choices(self) -> tuple[Candidate, ...]:
        """What a fix may pick: the best guess, then the alternatives."""
        return self.sign.candidates if self.sign else ()

    @property
    def notation_only(self) -> bool:
        """Whether the word stands for a sign that is known only from its notation."""
        matches = (c for c in self.choices if c.gloss == self.gloss)
        return any(choice.notation_only for choice in matches)


class DraftSentence(Value):
    words: tuple[DraftWord, ...]
    grammar: Grammar
    """Its `choices` are empty, since they are stored on `words`."""
    written: Sentence
    """Each `source` is an index into `words`, but in `alternatives` and `chosen_words` the dropped
    ones are not counted. The text is empty when all of them are dropped."""


class Draft(Value):
    """In the derived properties, each `source` is an index into `Draft.words`."""

    sentences: tuple[DraftSentence, ...]
    translation: tuple[Sentence, ...] = ()
    """In the language `to`: an item for each sentence if rules wrote it, else one for all."""
    wording: Sentence | None = None
    """What the signer typed in place of the whole text."""
    back_translation: str | None = None
    to: str | None = None
    pack: str | None = None
    pack_confidence: float | None = None
    clip_seconds: tuple[float, ...] = ()
    marks: tuple[Mark, ...] = ()
    notices: tuple[Notice, ...] = ()

    @computed_field  # type: ignore[prop-decorator]
    @property
    def words(self) -> tuple[DraftWord, ...]:
        return tuple(word for sentence in self.sentences for word in sentence.words)

    @computed_field  # type: ignore[prop-decorator]
    @property
    def grammar(self) -> Grammar:
        """The last sentence's, with the choices on every word."""
        return replace(self.sentences[-1].grammar, choices=collect_choices(self.words))

    @computed_field  # type: ignore[prop-decorator]
    @property
    def sentence(self) -> Sentence:
        """The whole text, as it is shown and sent."""
        return join_sentences(self.shown_sentences)

    @computed_field  # type: ignore[prop-decorator]
    @property
    def original(self) -> Sentence | None:
        """What `sentence` was translated from."""
        return self.in_own_words if self.translation else None

    @property
    def in_own_words(self) -> Sentence:
        return self.wording or join_sentences(self.sentences)

    @property
    def shown_sentences(self) -> tuple[DraftSentence, ...]:
        """Their texts spell `sentence`. A text that was typed or translated whole is one item."""
        texts = self.translation or ((self.wording,) if self.wording else ())
        if not texts:
            return self.sentences
        sentences = self.sentences
        if len(texts) != len(sentences):
            sentences = (sentences[-1].model_copy(update={"words": self.words}),)
        pairs = zip(sentences, texts, strict=True)
        return tuple(sentence.model_copy(update={"written": text}) for sentence, text in pairs)

    @property
    def alternatives(self) -> list[tuple[int, Alternative]]:
        """Other readings, each with the index of its sentence. An LLM translates none of them."""
        is_by_llm = self.back_translation and not self.wording
        sentences = self.sentences if is_by_llm else self.shown_sentences
        return [(n, item) for n, one in enumerate(sentences) for item in one.written.alternatives]

    @property
    def is_mostly_unknown(self) -> bool:
        is_known = [word.gloss.known for word in self.words if not word.dropped]
        return self.wording is None and 2 * sum(is_known) < len(is_known)

    @property
    def search_text(self) -> str:
        kept = (word.gloss for word in self.words if word.gloss.known and not word.dropped)
        texts = dict.fromkeys([self.sentence.text, self.in_own_words.text, *map(str, kept)])
        return fold_case(" ".join(texts))

    def get_time_span(self, words: Sequence[DraftWord]) -> tuple[float, float] | None:
        """In seconds, with the clips played one after another. None if no word was signed."""
        offsets = [0.0, *accumulate(self.clip_seconds)]
        times = [
            offsets[word.clip] + time
            for word in words
            if word.sign is not None and word.clip is not None
            for time in (word.sign.start, word.sign.end)
        ]
        return (min(times), max(times)) if times else None


def collect_choices(words: Sequence[DraftWord], offset: int = 0) -> tuple[WordChoice, ...]:
    return tuple(
        replace(word.grammar, source=index)
        for index, word in enumerate(words, offset)
        if word.grammar != WordChoice(0)
    )


def get_offsets(sentences: Sequence[DraftSentence]) -> list[int]:
    """The index in `Draft.words` of each sentence's first word."""
    return [0, *accumulate(len(sentence.words) for sentence in sentences[:-1])]


def map_sources(sentence: Sentence, convert: Callable[[int], int]) -> Sentence:
    def convert_all(sources: tuple[int, ...]) -> tuple[int, ...]:
        return tuple(map(convert, sources))

    def convert_optional(source: int | None) -> int | None:
        return None if source is None else convert(source)

    return replace(
        sentence,
        assumed=tuple(replace(a, source=convert_optional(a.source)) for a in sentence.assumed),
        tokens=tuple(Token(token.text, convert_all(token.sources)) for token in sentence.tokens),
        clauses=tuple(
            ClauseSpan(convert_all(c.sources), convert_optional(c.predicate), c.negated)
            for c in sentence.clauses
        ),
    )


def join_sentences(sentences: Sequence[DraftSentence]) -> Sentence:
    parts = [
        map_sources(sentence.written, offset.__add__)
        for sentence, offset in zip(sentences, get_offsets(sentences), strict=True)
        if sentence.written.text
    ] or [sentences[0].written]
    has_contour = all(part.contour for part in parts)
    return Sentence(
        " ".join(part.text for part in parts),
        parts[-1].language,
        parts[-1].mood,
        Writer.LLM if any(part.writer is Writer.LLM for part in parts) else parts[-1].writer,
        assumed=tuple(item for part in parts for item in part.assumed),
        contour=tuple(item for part in parts for item in part.contour) if has_contour else (),
        tokens=tuple(item for part in parts for item in part.tokens),
        clauses=tuple(item for part in parts for item in part.clauses),
    )
