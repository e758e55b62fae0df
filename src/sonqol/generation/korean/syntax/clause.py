"""A clause: words, at most one predicate, and how it leads into the next clause."""

from dataclasses import dataclass, field
from enum import Enum, auto

from sonqol.domain.sentence import Mood, Participant, Tense
from sonqol.generation.korean.morphology.word import (
    DIRECTIVES,
    NEGATIONS,
    NULL_WORD,
    PUNCTUATION,
    Marker,
    Word,
    WordClass,
    collect_sources,
)
from sonqol.generation.korean.syntax.frames import SUBJECT


class Link(Enum):
    """How a clause leads into the next one."""

    AND = auto()
    AFTER = auto()
    SO = auto()
    REASON = auto()
    IF = auto()
    BUT = auto()
    BACKGROUND = auto()
    INSTEAD = auto()
    PURPOSE = auto()
    EXPENSE = auto()
    SINCE = auto()
    IN_ORDER_TO = auto()
    INTENDING = auto()
    DECIDING = auto()
    NOMINAL = auto()
    THING = auto()
    QUOTE = auto()
    WHETHER = auto()
    RELATIVE = auto()


COORDINATING_LINKS = (Link.AND, Link.AFTER, Link.SO, Link.REASON, Link.BUT, Link.BACKGROUND)


@dataclass
class Clause:
    words: list[Word]
    predicate: Word = NULL_WORD
    """`NULL_WORD` where nouns are equated, or where there are only adverbs."""
    markers: list[Marker] = field(default_factory=list)
    conjunction: Word | None = None
    trailing_gaps: list[Word] = field(default_factory=list)
    marker_sources: list[int] = field(default_factory=list)
    """The glosses that became `markers`."""
    wish_verb: str | None = None
    """원하다 or 바라다, if the wish was signed with a verb that can stand alone."""
    link: Link | None = None
    """None at the end of a sentence."""
    tense: Tense = Tense.PRESENT
    tense_assumed: bool = True
    marks_tense: bool = False
    """Whether its -고 ending shows a past tense, which the next clause does not share."""
    denies_occurrence: bool = False
    """Whether it was negated with 없다, which says that something did not happen."""
    grounds_request: bool = False
    """Whether it is the last reason in a sentence that is a request."""
    is_explained: bool = False
    """Whether its reason or its quotation was signed after it, and is written before it."""
    assumed_mood: Mood | None = None
    """A request or a question that no sign marks. Its marker is among `markers`."""
    roles: tuple[str, ...] = ()
    """The role of each noun, once the clause is realized."""
    owners: list[str] = field(default_factory=list)
    """The pronouns of the possessors that the signer chose."""
    mood: Mood | None = None
    """The mood that the signer chose."""

    @property
    def sources(self) -> tuple[int, ...]:
        words = (*self.words, self.predicate, *self.trailing_gaps, self.conjunction or NULL_WORD)
        return tuple(sorted({*collect_sources(*words), *self.marker_sources}))

    @property
    def predicate_source(self) -> int | None:
        """The gloss of the predicate, else of the last noun, else the clause's last gloss."""
        head = self.nouns[-1] if self.nouns and not self.predicate.sources else self.predicate
        modifiers = {source for token in head.before for source in token.sources}
        own = (source for source in head.sources if source not in modifiers)
        return next(own, self.sources[-1] if self.sources else None)

    @property
    def nouns(self) -> list[Word]:
        return [word for word in self.words if word.is_noun()]

    @property
    def is_phrase(self) -> bool:
        return self.predicate.word_class is WordClass.PHRASE

    @property
    def is_closed(self) -> bool:
        return self.is_phrase or self.has_marker(*PUNCTUATION, *DIRECTIVES)

    @property
    def is_negated(self) -> bool:
        return self.has_marker(*NEGATIONS)

    @property
    def is_negative(self) -> bool:
        """Negated by a marker, or by a predicate such as 없다 or 모르다."""
        return self.is_negated or self.predicate_has("negative")

    @property
    def has_question_word(self) -> bool:
        return self.has_word_with("question") or self.predicate_has("question")

    @property
    def is_question(self) -> bool:
        return self.has_marker(Marker.QUESTION) or self.has_question_word

    @property
    def is_nominal(self) -> bool:
        """Whether its last noun takes the copula."""
        return self.predicate is NULL_WORD and bool(self.nouns)

    @property
    def subject(self) -> Word:
        """The noun that was realized as the subject, or `NULL_WORD`."""
        return dict(zip(self.roles, self.nouns, strict=False)).get(SUBJECT, NULL_WORD)

    @property
    def participants(self) -> list[Word]:
        """The people and animals in it, except an addressee."""
        return [
            n for n in self.nouns if n.is_animate and n.participant is not Participant.ADDRESSEE
        ]

    @property
    def is_directive(self) -> bool:
        return self.has_marker(*DIRECTIVES)

    def has_only_markers(self, *markers: Marker) -> bool:
        """Whether it has no marker but these and punctuation."""
        return PUNCTUATION.union(markers).issuperset(self.markers)

    def has_marker(self, *markers: Marker) -> bool:
        return any(marker in markers for marker in self.markers)

    def has_word_with(self, *traits: str) -> bool:
        return any(word.has(*traits) for word in self.words)

    def predicate_has(self, *traits: str) -> bool:
        return self.predicate.has(*traits)
