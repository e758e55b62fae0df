"""A written sentence, the grammar asked of it and the grammar that had to be assumed."""

from dataclasses import dataclass
from enum import StrEnum

UNDETERMINED = "und"
"""The ISO 639 code for a language that nobody stated."""


class Mood(StrEnum):
    STATEMENT = "statement"
    QUESTION = "question"
    EXCLAMATION = "exclamation"
    REQUEST = "request"


class Tense(StrEnum):
    PAST = "past"
    PRESENT = "present"
    FUTURE = "future"


class Style(StrEnum):
    POLITE = "polite"
    FORMAL = "formal"
    PLAIN = "plain"


class Possessor(StrEnum):
    MY = "my"
    OUR = "our"
    YOUR = "your"
    THEIR = "their"
    NONE = "none"


class Gender(StrEnum):
    FEMININE = "feminine"
    MASCULINE = "masculine"


class Participant(StrEnum):
    """What a person or thing is to its clause."""

    SUBJECT = "subject"
    OBJECT = "object"
    ADDRESSEE = "addressee"


class Writer(StrEnum):
    """What wrote a sentence. `WORDS` is the bare words in order, and `TYPED` the signer."""

    RULES = "rules"
    LLM = "llm"
    WORDS = "words"
    TYPED = "typed"


@dataclass(frozen=True)
class WordChoice:
    """Grammar chosen on the gloss at index `source`. It overrides the sentence's `Grammar`.

    `tense`, `negated` and `mood` reach only that gloss's clause. `possessor` and `participant`
    reach only its noun phrase. A clause that is already negative is never negated twice.
    """

    source: int
    tense: Tense | None = None
    negated: bool | None = None
    mood: Mood | None = None
    possessor: Possessor | None = None
    participant: Participant | None = None


@dataclass(frozen=True)
class Grammar:
    """What the signer chose. `None` leaves the choice to the signs, or else to an assumption."""

    mood: Mood | None = None
    tense: Tense | None = None
    style: Style = Style.POLITE
    possessor: Possessor | None = None
    negated: bool = False
    gender: Gender | None = None
    """The signer's own, for languages whose verbs and adjectives agree with it."""
    choices: tuple[WordChoice, ...] = ()


class Feature(StrEnum):
    """A field of `Grammar` that a writer may have to assume."""

    TENSE = "tense"
    POSSESSOR = "possessor"
    GENDER = "gender"
    MOOD = "mood"


@dataclass(frozen=True)
class Assumption:
    """Grammar that was neither signed nor chosen, and the written word that carries it."""

    feature: Feature
    value: str
    word: str
    source: int | None = None
    """The index of that word's gloss. A `WordChoice` of `value` on it changes no word."""


@dataclass(frozen=True)
class Token:
    """A run of text between spaces, and the indexes of the glosses that it was written from."""

    text: str
    sources: tuple[int, ...] = ()


@dataclass(frozen=True)
class ClauseSpan:
    """The indexes of one clause's glosses, and of the one among them that is its predicate."""

    sources: tuple[int, ...]
    predicate: int | None = None
    negated: bool = False


@dataclass(frozen=True)
class Alternative:
    """Another reading of the same glosses. Writing them with `grammar` gives `text`."""

    text: str
    grammar: Grammar


@dataclass(frozen=True)
class WordPitch:
    """One written word and its pitch, in semitones from the voice's own level."""

    word: str
    semitones: float


@dataclass(frozen=True)
class Sentence:
    """A sentence to show and speak. `contour` has an entry per word, or none at all."""

    text: str
    language: str
    mood: Mood
    writer: Writer
    assumed: tuple[Assumption, ...] = ()
    contour: tuple[WordPitch, ...] = ()
    tokens: tuple[Token, ...] = ()
    """Joined by spaces they spell `text`."""
    chosen_words: tuple[str, ...] = ()
    """For each gloss, the synonym that was written."""
    clauses: tuple[ClauseSpan, ...] = ()
    alternatives: tuple[Alternative, ...] = ()
    """Up to two readings that differ in who does what, in tense or in mood."""
