"""A word of the sentence, and the classes of words that the syntax tells apart."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from sonqol.domain.signs import GAP, PartOfSpeech
from sonqol.generation.signing.features import BARE, Case, Inflection, Person, VerbForm
from sonqol.generation.signing.lexeme import Lexeme

LOCATIONS = ("place", "surface", "container")
_ROOT_FORMS = (BARE, Inflection(form=VerbForm.STEM), Inflection(form=VerbForm.INFINITIVE))
_NOUNS = (PartOfSpeech.NOUN, PartOfSpeech.NAME, PartOfSpeech.PRONOUN)
_PARTICIPLES = (VerbForm.PERFECT, VerbForm.HABITUAL)


class Source(NamedTuple):
    """The index of a gloss, and the synonym of it that a word was read from."""

    position: int
    synonym: str


@dataclass(frozen=True)
class Word:
    """`signed` holds the endings that the word came with; they are never taken away."""

    text: str
    lexeme: Lexeme
    signed: Inflection = BARE
    likely_cases: frozenset[Case] = frozenset()
    sources: tuple[Source, ...] = ()

    def has(self, *traits: str) -> bool:
        return not self.lexeme.traits.isdisjoint(traits)

    def get_value(self, name: str) -> str:
        return self.lexeme.get_value(name)

    def is_a(self, part_of_speech: PartOfSpeech) -> bool:
        return self.lexeme.part_of_speech is part_of_speech

    def with_traits(self, *traits: str) -> Word:
        return replace(self, lexeme=replace(self.lexeme, traits=self.lexeme.traits | {*traits}))

    def without_traits(self, *traits: str) -> Word:
        return replace(self, lexeme=replace(self.lexeme, traits=self.lexeme.traits - {*traits}))

    @property
    def indexes(self) -> tuple[int, ...]:
        return tuple(source.position for source in self.sources)

    @property
    def is_verb(self) -> bool:
        return self.lexeme.is_verb and not self.has("participle")

    @property
    def is_root(self) -> bool:
        return self.signed in _ROOT_FORMS

    @property
    def is_participle(self) -> bool:
        return self.signed.form in _PARTICIPLES and self.signed.case is Case.NOMINATIVE

    @property
    def is_predicative(self) -> bool:
        """A verb, or a word that replaces one: "there is", "there is no", "needed", "must"."""
        return self.is_verb or (self.has("existential", "modal") and not self.has("adverbial"))

    @property
    def is_noun(self) -> bool:
        return self.lexeme.part_of_speech in _NOUNS and not self.has("attribute_only", "amount")

    @property
    def is_adjective(self) -> bool:
        return self.is_a(PartOfSpeech.ADJECTIVE) and not self.has("existential", "modal")

    @property
    def is_number(self) -> bool:
        return self.is_a(PartOfSpeech.NUMBER)

    @property
    def is_quantity(self) -> bool:
        """A number, or "how many"."""
        return self.is_number or (self.has("amount") and self.has("wh"))

    @property
    def is_modifier(self) -> bool:
        """Whether it can describe a noun."""
        describes = self.is_adjective or self.is_number or self.has("determiner", "participle")
        return describes and self.signed.case is Case.NOMINATIVE and not self.has("adverbial")

    @property
    def is_subject_pronoun(self) -> bool:
        return self.has("personal") and self.signed.case is Case.NOMINATIVE

    @property
    def person(self) -> Person:
        return Person[self.get_value("is").upper() or "THIRD"]


Options = tuple[Word, ...]
"""What one sign may mean, in the order of its synonyms."""


def make_marker(text: str, *traits: str) -> Word:
    return Word(text, Lexeme(text, PartOfSpeech.PARTICLE, frozenset(traits)))


BOUNDARY = make_marker("", "boundary")
"""What lies before the first word and after the last."""

GAP_WORD = Word(GAP, Lexeme(GAP, PartOfSpeech.NOUN, frozenset({"gap"})))
