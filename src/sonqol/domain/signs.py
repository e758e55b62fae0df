"""What recognition hands to generation: synonym groups, with times and doubt."""

import re
import unicodedata
from dataclasses import dataclass
from enum import StrEnum
from itertools import pairwise
from typing import Self

from sonqol.domain.errors import InvalidInputError

GAP = "[?]"
"""Stands for an unknown sign, in a sentence and in a typed gloss list."""
DOUBTFUL = 0.8
"""A known sign with less confidence than this is shown as doubtful."""
MAX_SYNONYMS = 50
MAX_WORD_LENGTH = 200
SYNONYM_SEPARATOR = re.compile(r"(?<!\d)/|/(?!\d)")
"""A slash, unless it is between digits: 62/70 and 1/2 are each one word."""


class PartOfSpeech(StrEnum):
    NOUN = "noun"
    NAME = "name"
    PRONOUN = "pronoun"
    NUMBER = "number"
    VERB = "verb"
    ADJECTIVE = "adjective"
    ADVERB = "adverb"
    INTERJECTION = "interjection"
    PARTICLE = "particle"


@dataclass(frozen=True)
class Gloss:
    """One sign's synonym group. An unknown one is a gap: its words must never be written."""

    words: tuple[str, ...]
    part_of_speech: PartOfSpeech | None = None
    known: bool = True
    sign_id: str | None = None
    """The sign in its inventory. None for typed words that no pack has resolved."""

    @classmethod
    def parse(cls, text: str, part_of_speech: PartOfSpeech | None = None) -> Self:
        """Read `word` or `word/synonym/...` as a person typed it."""
        synonyms = SYNONYM_SEPARATOR.split(unicodedata.normalize("NFC", text))
        parts = (" ".join(synonym.split()) for synonym in synonyms)
        words = tuple(dict.fromkeys(filter(None, parts)))
        if not words:
            raise InvalidInputError(f"{text!r} holds no word. Write a word, or word/synonym.")
        return cls(words, part_of_speech, known=words != (GAP,))

    @classmethod
    def taught(cls, text: str, part_of_speech: PartOfSpeech | None = None) -> Self:
        """Like `parse`, for words that a pack will store."""
        gloss = cls.parse(text, part_of_speech)
        unreadable = any(unicodedata.category(letter) in ("Cc", "Cs") for letter in str(gloss))
        if unreadable or GAP in gloss.words:
            raise InvalidInputError(f"{text!r} cannot be a sign's word.")
        if len(gloss.words) > MAX_SYNONYMS or max(map(len, gloss.words)) > MAX_WORD_LENGTH:
            raise InvalidInputError(
                f"A sign may have {MAX_SYNONYMS} words, each of up to {MAX_WORD_LENGTH} letters."
            )
        return gloss

    def __str__(self) -> str:
        if not self.known:
            return GAP
        # Between two digits, a bare slash would be parsed as a part of one word.
        return self.words[0] + "".join(
            (" / " if previous[-1:].isdigit() and word[:1].isdigit() else "/") + word
            for previous, word in pairwise(self.words)
        )


@dataclass(frozen=True)
class Candidate:
    """One reading of a sign, with the probability that it is right."""

    words: tuple[str, ...]
    confidence: float
    part_of_speech: PartOfSpeech | None = None
    sign_id: str | None = None
    notation_only: bool = False
    """Whether every example of the sign was synthesized from notation."""

    @classmethod
    def from_gloss(cls, gloss: Gloss, confidence: float, *, notation_only: bool = False) -> Self:
        return cls(gloss.words, confidence, gloss.part_of_speech, gloss.sign_id, notation_only)

    @property
    def gloss(self) -> Gloss:
        return Gloss(self.words, self.part_of_speech, sign_id=self.sign_id)


@dataclass(frozen=True)
class Sign:
    """A sign found in a video. When it is not known, `words` is only the best guess."""

    start: float
    end: float
    words: tuple[str, ...]
    confidence: float
    known: bool
    alternatives: tuple[Candidate, ...] = ()
    part_of_speech: PartOfSpeech | None = None
    sign_id: str | None = None
    notation_only: bool = False

    @property
    def gloss(self) -> Gloss:
        return Gloss(self.words, self.part_of_speech, self.known, self.sign_id)

    @property
    def candidates(self) -> tuple[Candidate, ...]:
        """The best guess, then the alternatives."""
        best = Candidate.from_gloss(self.gloss, self.confidence, notation_only=self.notation_only)
        return best, *self.alternatives


@dataclass(frozen=True)
class Mark:
    """A grammatical movement of the head or face, such as `headshake`, with times in seconds."""

    kind: str
    start: float
    end: float
    confidence: float = 1.0


@dataclass(frozen=True)
class Notice:
    """Something that the reader of a result must know about how it was made."""

    kind: str
    detail: str
