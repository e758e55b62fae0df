"""Plural, possessive, case and personal endings, on nouns and on whatever stands in for one."""

import re

from sonqol.generation.kazakh.morphology.phonology import (
    Form,
    devoice_stem,
    make_form,
    make_stem_form,
)
from sonqol.generation.signing.features import Case, Inflection, Person
from sonqol.generation.signing.lexeme import Lexeme

# Each in the order of `Person`.
POSSESSIVE_ENDINGS = ("м", "мIз", "ң", "ңдAр", "ңIз", "ңIздAр", "")
PERSONAL_ENDINGS = ("PIн", "MIз", "сIң", "сIңдAр", "сIз", "сIздAр", "")

_CASES = dict(zip(Case, ("", "NIң", "GA", "TI", "DA", "BAн", "Pен"), strict=True))
_CASES_AFTER_MY = _CASES | {Case.DATIVE: "A"}
_CASES_AFTER_ITS = _CASES | {
    Case.DATIVE: "нA",
    Case.ACCUSATIVE: "н",
    Case.LOCATIVE: "ндA",
    Case.ABLATIVE: "нAн",
}
_PLURAL_OWNERS = {
    Person.SECOND_PLURAL: Person.SECOND_SINGULAR,
    Person.POLITE_PLURAL: Person.POLITE_SINGULAR,
}

# The bases of the irregular pronouns, in the order of `Case`.
PRONOUNS = {
    stem: dict(zip(Case, (stem, *forms.split()), strict=True))
    for stem, forms in {
        "мен": "менің маған мені менде менен менімен",
        "сен": "сенің саған сені сенде сенен сенімен",
        "ол": "оның оған оны онда одан онымен",
        "бұл": "мұның бұған мұны мұнда бұдан мұнымен",
        "бұ": "бұның бұған бұны бұнда бұдан бұнымен",
        "мынау": "мынаның мынаған мынаны мынада мынадан мынамен",
        "анау": "ананың анаған ананы анада анадан анамен",
        "сол": "соның соған соны сонда содан сонымен",
        "осы": "осының осыған осыны осында осыдан осымен",
    }.items()
}
PLURAL_PRONOUNS = {
    "мен": "біз",
    "сен": "сендер",
    "ол": "олар",
    "бұл": "бұлар",
    "сол": "солар",
    "мынау": "мыналар",
    "анау": "аналар",
}


def decline(lexeme: Lexeme, inflection: Inflection) -> Form:
    if lexeme.has("irregular") and inflection.possessor is None:
        if not inflection.plural:
            return add_person(make_form(PRONOUNS[lexeme.stem][inflection.case]), inflection.person)
        base = make_form(PLURAL_PRONOUNS.get(lexeme.stem) or make_stem_form(lexeme).add("LAр").text)
        return add_person(add_case(base, inflection.case), inflection.person)
    form, possessor = make_stem_form(lexeme), inflection.possessor
    if lexeme.has("reflexive") and lexeme.get_value("is"):
        return add_case(form, inflection.case, Person[lexeme.get_value("is").upper()])
    if lexeme.has("possessed"):
        # A compound such as ауа райы ends in a possessive of its own, which any other replaces.
        if possessor in (None, Person.THIRD) and not inflection.plural:
            return add_person(add_case(form, inflection.case, Person.THIRD), inflection.person)
        form = form._replace(text=lexeme.alternate_stem or strip_possessive(lexeme.stem))
        possessor = Person.THIRD if possessor is None else possessor
    elif lexeme.alternate_stem and possessor is not None and not _takes_plural(inflection):
        form = form._replace(text=lexeme.alternate_stem)
    return add_endings(form, inflection, possessor)


def add_endings(form: Form, inflection: Inflection, possessor: Person | None) -> Form:
    if _takes_plural(inflection):
        form = form.add("LAр")
    if possessor is not None:
        form = add_possessive(form, _PLURAL_OWNERS.get(possessor, possessor))
    return add_person(add_case(form, inflection.case, possessor), inflection.person)


def add_possessive(form: Form, possessor: Person) -> Form:
    if possessor is Person.THIRD:
        return form.add("сI" if form.ends_in_vowel else "I")
    return form.add_linked(POSSESSIVE_ENDINGS[possessor])


def add_case(form: Form, case: Case, possessor: Person | None = None) -> Form:
    endings = _CASES
    if possessor is Person.THIRD:
        endings = _CASES_AFTER_ITS
    elif possessor in (Person.FIRST_SINGULAR, Person.SECOND_SINGULAR, Person.SECOND_PLURAL):
        endings = _CASES_AFTER_MY
    form = form.add(endings[case])
    # -мен is front after any stem, and so is whatever follows it.
    return form._replace(front=True) if case is Case.INSTRUMENTAL else form


def make_ordinal(numeral: str) -> str:
    irregular = {"жиырма": "жиырмасыншы", "қырық": "қырқыншы"}
    return irregular.get(numeral) or make_form(numeral).add_linked("ншI").text


def add_person(form: Form, person: Person) -> Form:
    return form.add(PERSONAL_ENDINGS[person])


def _takes_plural(inflection: Inflection) -> bool:
    return inflection.plural or inflection.possessor in _PLURAL_OWNERS


def strip_possessive(stem: str) -> str:
    return devoice_stem(re.sub("(?<=[аәеоөұүыіяэ])с[ыі]$|[ыі]$", "", stem))
