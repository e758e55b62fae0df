"""What the analysis builds: clauses of phrases, each with its function."""

from dataclasses import dataclass, field
from enum import Enum, StrEnum, auto
from itertools import pairwise

from sonqol.domain.sentence import Tense
from sonqol.generation.signing.features import Case, Person, VerbForm
from sonqol.generation.signing.lexeme import Slot
from sonqol.generation.signing.word import Word


class Role(StrEnum):
    """The members of a sentence."""

    SUBJECT = "Sub"
    PREDICATE = "Pre"
    OBJECT = "Obj"
    ATTRIBUTE = "Att"
    CIRCUMSTANCE = "Cir"


class Function(Enum):
    SUBJECT = auto()
    COMPLEMENT = auto()
    ADJUNCT = auto()
    PREDICATE = auto()
    # The rest tie a phrase to the one after it.
    OWNER = auto()  # MOTHER BOOK
    COMPOUND = auto()  # SCHOOL DIRECTOR
    TITLE = auto()  # ASAN UNCLE, TWO KILO APPLE
    TARGET = auto()  # ALMATY TICKET, NUT ALLERGY, COUGH MEDICINE
    LISTED = auto()  # BREAD MILK


LINKS = (Function.OWNER, Function.COMPOUND, Function.TITLE, Function.TARGET, Function.LISTED)


@dataclass(eq=False)
class Phrase:
    head: Word
    modifiers: list[Word] = field(default_factory=list)
    nominal: bool = True
    label: list[Word] = field(default_factory=list)
    """A number that identifies the head and does not count it: BUS 12, MARCH 15."""
    adposition: Word | None = None
    clitic: Word | None = None
    conjunction: Word | None = None
    function: Function = Function.ADJUNCT
    case: Case = Case.NOMINATIVE
    slot: Slot | None = None

    def has(self, *traits: str) -> bool:
        return self.head.has(*traits)

    def modified_by(self, *traits: str) -> bool:
        return any(word.has(*traits) for word in self.modifiers)

    def add_traits(self, *traits: str) -> None:
        self.head = self.head.with_traits(*traits)

    @property
    def counted(self) -> bool:
        return any(word.is_number or word.has("amount") for word in self.modifiers)

    @property
    def asks(self) -> bool:
        return self.has("wh") or self.modified_by("wh")

    @property
    def is_bare_noun(self) -> bool:
        return self.nominal and self.head.is_noun and not self.adposition and not self.clitic

    @property
    def is_time(self) -> bool:
        """A point or span of time, unlike a bare DAY (the sun) or HOUR (a watch)."""
        if self.has("when", "hour", "date", "rate", "duration") or (
            self.has("mass_time") and self.asks
        ):
            return True
        return self.has("time") and (bool(self.modifiers) or not self.has("unit", "container"))

    @property
    def is_duration(self) -> bool:
        is_counted = self.is_time and self.has("unit", "mass_time") and self.counted
        return (is_counted or self.has("duration")) and not self.adposition

    @property
    def words(self) -> list[Word]:
        particles = filter(None, (self.adposition, self.clitic))
        return [*self.modifiers, *self.label, self.head, *particles]


@dataclass
class Link:
    """A verb of the predicate, or the word that ends it."""

    word: Word
    negated: bool = False


@dataclass(eq=False)
class Clause:
    """`chain` has the main verb first. It is empty when the last phrase is the predicate."""

    words: list[Word] = field(default_factory=list)
    chain: list[Link] = field(default_factory=list)
    phrases: list[Phrase] = field(default_factory=list)
    markers: list[Word] = field(default_factory=list)
    """Signs that are written as an ending or a punctuation mark, such as negation."""
    opener: Word | None = None
    subordinator: Word | None = None
    interjection: Word | None = None
    emphasis: Word | None = None
    mark: str = ""
    vocative: bool = False
    negated: bool = False
    """Whether a clause with no `chain` is negative."""
    asks: bool = False
    request: bool = False
    mood_assumed: bool = False
    matrix: Clause | None = None
    """The clause whose verb takes this one as an indirect question."""
    chosen_tense: Tense | None = None

    def find(self, function: Function) -> Phrase | None:
        return next((phrase for phrase in self.phrases if phrase.function is function), None)

    def mentions(self, *traits: str) -> bool:
        return any(word.has(*traits) for word in self.words)

    def is_marked(self, *traits: str) -> bool:
        return any(word.has(*traits) for word in (*self.words, *self.markers))

    def has_auxiliary(self, *traits: str) -> bool:
        return any(link.word.has(*traits) for link in self.chain[1:])

    def follows_verb(self, word: Word) -> bool:
        """Whether `word` was signed after the main verb."""
        return bool(self.chain) and word.indexes > self.chain[0].word.indexes > ()

    @property
    def all_words(self) -> list[Word]:
        others = (self.opener, self.subordinator, self.interjection, self.emphasis)
        chain = (link.word for link in self.chain)
        return [*self.words, *chain, *self.markers, *filter(None, others)]

    @property
    def indexes(self) -> tuple[int, ...]:
        return tuple(sorted({index for word in self.all_words for index in word.indexes}))

    @property
    def is_negative(self) -> bool:
        negated = self.negated or any(link.negated for link in self.chain)
        return negated or (self.mentions("negative") and len(self.all_words) > 1)

    @property
    def is_not_yet(self) -> bool:
        return self.mentions("still") and self.is_negative

    @property
    def is_hortative(self) -> bool:
        """Whether it proposes a joint action: "let us"."""
        together = self.mentions("together") and not self.mentions("animate")
        return self.request and (together or self.is_marked("hortative"))

    @property
    def is_written_order(self) -> bool:
        """Signs are named by infinitives, so a bare stem comes from a typed written sentence."""
        return bool(self.chain) and self.chain[-1].word.signed.form is VerbForm.STEM

    @property
    def lacks_reflexive(self) -> bool:
        """I BAD FEEL needs "myself" in both languages."""
        feels = self.governor is not None and self.governor.has("feels")
        return feels and not self.find(Function.COMPLEMENT) and not self.mentions("reflexive")

    @property
    def is_counter_question(self) -> bool:
        """A lone "you" after a statement is "and you?"."""
        is_alone = len(self.words) == 1 and not self.chain and not self.negated
        return is_alone and self.words[0].is_subject_pronoun and self.words[0].person.is_addressee

    @property
    def is_aside(self) -> bool:
        """Whether it is an interjection or a form of address, which states nothing."""
        return self.interjection is not None or self.vocative

    @property
    def governor(self) -> Word | None:
        """The word whose frame gives the cases: the first verb that is not one of manner."""
        if len(self.chain) < 2:
            return self.chain[0].word if self.chain else None
        words = [link.word for link in self.chain]
        return next((word for word, aux in pairwise(words) if not is_manner(word, aux)), words[-1])

    @property
    def head(self) -> Word | None:
        """The signed word that is the predicate."""
        if (verb := self.governor) and verb.sources:
            return verb
        return self.phrases[-1].head if self.phrases else None

    @property
    def is_finished(self) -> bool:
        """Whether it came with its endings, and so is to be left as it is."""
        if not self.chain or not self.chain[-1].word.is_verb or self.chain[-1].word.is_root:
            return False
        return any(word.is_noun and word.signed.case is not Case.NOMINATIVE for word in self.words)

    @property
    def is_conditional(self) -> bool:
        return self.opener is not None and self.opener.has("condition")

    @property
    def is_subordinate(self) -> bool:
        return self.subordinator is not None

    def get_person(self, phrase: Phrase) -> Person:
        """The person of a phrase, with all those listed before it: I AND YOU is "we"."""
        index = self.phrases.index(phrase)
        persons = [phrase.head.person]
        while index and self.phrases[index - 1].function is Function.LISTED:
            index -= 1
            persons.append(self.phrases[index].head.person)
        first = min(persons)
        return first if len(persons) == 1 else _PLURALS.get(first, first)


_PLURALS = {
    Person.FIRST_SINGULAR: Person.FIRST_PLURAL,
    Person.SECOND_SINGULAR: Person.SECOND_PLURAL,
    Person.POLITE_SINGULAR: Person.POLITE_PLURAL,
}


def group_phrases(phrases: list[Phrase]) -> list[list[Phrase]]:
    """Each phrase that has a function in the clause, preceded by those linked to it."""
    groups: list[list[Phrase]] = [[]]
    for phrase in phrases:
        groups[-1].append(phrase)
        if phrase.function not in LINKS and not phrase.has("frequency"):
            groups.append([])
    return [group for group in groups if group]


def is_manner(word: Word, following: Word) -> bool:
    """Whether the verb `word` says how `following` is done, as in REJOICE INVITE."""
    takes_verb = following.has("modal", "phase", "posture") or not following.is_verb
    return word.has("manner") and not takes_verb
