"""A gloss as the Korean rules see it."""

from dataclasses import dataclass, replace
from enum import Enum, StrEnum, auto
from typing import Self

from sonqol.domain.sentence import Participant, Token


class WordClass(Enum):
    NOUN = auto()
    VERB = auto()
    ADJECTIVE = auto()
    ADVERB = auto()
    DETERMINER = auto()
    CONJUNCTION = auto()
    PARTICLE = auto()
    PHRASE = auto()
    MARKER = auto()


class Marker(StrEnum):
    """What a sign adds to the predicate before it. data/function-words.txt lists the signs."""

    WISH = auto()
    WISH_OF_ANOTHER = auto()
    HOPE = auto()
    CAN = auto()
    CANNOT = auto()
    UNABLE = auto()
    NOT = auto()
    IMPOSSIBLE = auto()
    INCOMPLETE = auto()
    FORBIDDEN = auto()
    DONT = auto()
    DONE = auto()
    WILL = auto()
    NEED = auto()
    NEEDLESS = auto()
    MUST = auto()
    MAY = auto()
    ALLOWED = auto()
    REQUEST = auto()
    COMMAND = auto()
    PROPOSE = auto()
    GIVE = auto()
    SERVE = auto()
    TRY = auto()
    ONGOING = auto()
    EVER = auto()
    SEEM = auto()
    DISLIKE = auto()
    DISLIKE_OF_ANOTHER = auto()
    CONDITION = auto()
    QUESTION = auto()
    EXCLAIM = auto()
    STOP = auto()


PUNCTUATION = frozenset({Marker.QUESTION, Marker.EXCLAIM, Marker.STOP})
DIRECTIVES = frozenset({Marker.REQUEST, Marker.COMMAND, Marker.DONT, Marker.PROPOSE})
# After an adjective these are predicates of their own: 아프다 있다.
ONLY_AFTER_VERBS = frozenset(
    {
        Marker.GIVE,
        Marker.SERVE,
        Marker.TRY,
        Marker.ONGOING,
        Marker.INCOMPLETE,
        Marker.DISLIKE,
        Marker.NEED,
    }
)
NEGATIONS = frozenset(
    {
        Marker.CANNOT,
        Marker.UNABLE,
        Marker.NOT,
        Marker.IMPOSSIBLE,
        Marker.INCOMPLETE,
        Marker.FORBIDDEN,
        Marker.DONT,
        Marker.NEEDLESS,
    }
)


@dataclass(frozen=True)
class ArgumentSlot:
    """A particle that a predicate gives, and the traits of the nouns that take it."""

    particle: str
    traits: frozenset[str]
    likely: bool = True


@dataclass(frozen=True)
class Word:
    """A word in its dictionary form. One with a `marker` is grammar when it follows a predicate."""

    text: str
    word_class: WordClass
    traits: frozenset[str] = frozenset()
    slots: tuple[ArgumentSlot, ...] = ()
    marker: Marker | None = None
    sources: tuple[int, ...] = ()
    """The positions of the glosses that it came from."""
    before: tuple[Token, ...] = ()
    """Determiners and adjectives, already written."""
    after: tuple[Token, ...] = ()
    """Its number and counter, already written."""
    particle: str = ""
    """A particle that was itself signed."""
    participant: Participant | None = None
    """The role that the signer chose for it."""

    def has(self, *traits: str) -> bool:
        return not self.traits.isdisjoint(traits)

    def is_noun(self, *traits: str) -> bool:
        return self.word_class is WordClass.NOUN and (not traits or self.has(*traits))

    def has_all(self, *traits: str) -> bool:
        return self.traits.issuperset(traits)

    def shares_trait(self, other: Word, *traits: str) -> bool:
        return not (self.traits & other.traits).isdisjoint(traits)

    @property
    def is_verb(self) -> bool:
        return self.word_class is WordClass.VERB

    @property
    def is_adjective(self) -> bool:
        return self.word_class is WordClass.ADJECTIVE

    @property
    def is_predicate(self) -> bool:
        return self.is_verb or self.is_adjective

    @property
    def ends_sentence(self) -> bool:
        return self.word_class is WordClass.MARKER and self.marker in PUNCTUATION

    @property
    def is_thing(self) -> bool:
        return self.is_noun() and not self.has("person", "place", "time", "duration", "gap")

    @property
    def phrase(self) -> str:
        """Its text with its modifiers and its quantity."""
        before, after = ([token.text for token in tokens] for tokens in (self.before, self.after))
        return " ".join([*before, self.text, *after])

    @property
    def is_animate(self) -> bool:
        return self.is_noun("person", "animal")

    @property
    def is_interlocutor(self) -> bool:
        """Whether it is a first- or second-person pronoun."""
        return self.is_noun("speaker", "listener")

    def get_value(self, name: str) -> str:
        """The value of the trait `name=value`, or an empty string."""
        prefix = f"{name}="
        return next((t.removeprefix(prefix) for t in self.traits if t.startswith(prefix)), "")

    def get_slot(self, particle: str) -> ArgumentSlot | None:
        return next((slot for slot in self.slots if slot.particle == particle), None)

    def add_traits(self, *traits: str) -> Self:
        return replace(self, traits=self.traits.union(traits))


NULL_WORD = Word("", WordClass.MARKER)
"""What lies beyond either end of a list of words, and the predicate of a clause with none."""


def get_last_word(words: list[Word]) -> Word:
    return words[-1] if words else NULL_WORD


def collect_sources(*words: Word) -> tuple[int, ...]:
    return tuple(source for word in words for source in word.sources)


def has_digits(*words: Word) -> bool:
    """Rules that move words test this, so that no number moves past another."""
    return any(character.isdigit() for word in words for character in word.phrase)


def split_tokens(text: str, sources: tuple[int, ...]) -> tuple[Token, ...]:
    return tuple(Token(part, sources) for part in text.split())


def get_word(words: list[Word], index: int) -> Word:
    return words[index] if 0 <= index < len(words) else NULL_WORD
