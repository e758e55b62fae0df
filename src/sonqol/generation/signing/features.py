"""What endings express. The verb forms are those that a typed gloss may arrive in."""

from dataclasses import dataclass
from enum import IntEnum, StrEnum


class Case(StrEnum):
    """A deep case: possessor, goal, theme, location, source, and means or company.

    Kazakh has an ending for each. Russian writes them with prepositions and its own cases.
    """

    NOMINATIVE = "nom"
    GENITIVE = "gen"
    DATIVE = "dat"
    ACCUSATIVE = "acc"
    LOCATIVE = "loc"
    ABLATIVE = "abl"
    INSTRUMENTAL = "ins"


class Person(IntEnum):
    """Numbered in the order of every table of personal endings."""

    FIRST_SINGULAR = 0
    FIRST_PLURAL = 1
    SECOND_SINGULAR = 2
    SECOND_PLURAL = 3
    POLITE_SINGULAR = 4
    POLITE_PLURAL = 5
    THIRD = 6

    @property
    def is_speaker(self) -> bool:
        return self <= Person.FIRST_PLURAL

    @property
    def is_addressee(self) -> bool:
        return Person.SECOND_SINGULAR <= self <= Person.POLITE_PLURAL


class VerbForm(StrEnum):
    STEM = "stem"
    INFINITIVE = "infinitive"  # келу
    PAST = "past"  # келді
    AORIST = "aorist"  # келеді: both present and future
    POSTURE = "posture"  # отырмын: the present of отыр, тұр, жүр and жатыр
    PERFECT = "perfect"  # келген
    HABITUAL = "habitual"  # келетін
    REPORTED = "reported"  # келіпті
    PRESUMED = "presumed"  # келер
    INTENDED = "intended"  # келмек
    CONDITIONAL = "conditional"  # келсе
    IMPERATIVE = "imperative"  # келіңіз, келейік, келсін
    CONVERB = "converb"  # келіп
    PRESENT_CONVERB = "present-converb"  # келе
    PURPOSE = "purpose"  # келгелі
    WISH = "wish"  # келгім


class Voice(StrEnum):
    PASSIVE = "passive"
    RECIPROCAL = "reciprocal"
    CAUSATIVE = "causative"


@dataclass(frozen=True)
class Inflection:
    """The endings of one word. Infinitives and participles also take those of nouns."""

    plural: bool = False
    possessor: Person | None = None
    case: Case = Case.NOMINATIVE
    person: Person = Person.THIRD
    form: VerbForm | None = None
    negated: bool = False
    voice: Voice | None = None


BARE = Inflection()
