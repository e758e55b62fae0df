"""Writes the phrases of a clause, with their endings and the words that join them."""

from dataclasses import replace
from itertools import pairwise

from sonqol.domain.sentence import Tense
from sonqol.domain.signs import PartOfSpeech
from sonqol.generation.kazakh.morphology.generator import get_lexeme, inflect, inflect_word
from sonqol.generation.kazakh.morphology.nouns import make_ordinal
from sonqol.generation.kazakh.morphology.phonology import make_form
from sonqol.generation.kazakh.realization.cases import choose_case
from sonqol.generation.kazakh.realization.particles import assimilate_particle, harmonize_particle
from sonqol.generation.kazakh.realization.possessives import (
    choose_possessor,
    takes_privative,
)
from sonqol.generation.kazakh.syntax.members import list_phrase_roles
from sonqol.generation.signing.features import Case, Inflection, Person
from sonqol.generation.signing.lexeme import Lexeme
from sonqol.generation.signing.links import are_alike
from sonqol.generation.signing.numbers import continues_number
from sonqol.generation.signing.plan import Assumed, Plan, describe_person
from sonqol.generation.signing.sentences import WrittenWord
from sonqol.generation.signing.tree import Function, Phrase, Role
from sonqol.generation.signing.word import Word


def write_phrases(plan: Plan, predicate_person: Person) -> list[WrittenWord]:
    """`predicate_person` is the personal ending for a phrase that is the predicate."""
    clause = plan.clause
    tokens: list[WrittenWord] = []
    for index, (phrase, role) in enumerate(
        zip(clause.phrases, list_phrase_roles(clause), strict=True)
    ):
        person = predicate_person if phrase.function is Function.PREDICATE else Person.THIRD
        tokens += _write_phrase(plan, index, role, person)
        tokens += _joiner(clause.phrases, index, tokens[-1])
    return tokens


def _write_phrase(plan: Plan, index: int, role: Role, person: Person) -> list[WrittenWord]:
    phrase = plan.clause.phrases[index]
    describes = phrase.nominal and phrase.head.is_noun and role is not Role.CIRCUMSTANCE
    tokens = [
        WrittenWord(
            word.text,
            Role.ATTRIBUTE if describes else role,
            asks=word.has("wh"),
            sources=word.indexes,
        )
        for word in phrase.modifiers
    ]
    inflection, assumed = (
        (phrase.head.signed, ())
        if plan.clause.is_finished or plan.clause.vocative
        else _endings(plan, index)
    )
    postposition = phrase.adposition
    if person is not Person.THIRD and not postposition and not phrase.has("personal"):
        inflection = replace(inflection, person=person)
    tokens.append(
        WrittenWord(
            _head_text(phrase, inflection, plan.clause.governor),
            role,
            assumed,
            phrase.has("wh"),
            sources=phrase.head.indexes,
        )
    )
    for token, (word, following) in zip(
        tokens, pairwise([*phrase.modifiers, phrase.head]), strict=False
    ):
        token.punctuation = "," if _only_lists(word, following, phrase) else ""
    if phrase.label:
        _add_label(tokens, phrase, inflection)
    if phrase.slot and phrase.slot.case is Case.NOMINATIVE and "trade" in phrase.slot.kinds:
        tokens.append(WrittenWord("болып", role))
    if _lasts_until_now(plan, phrase):
        tokens.append(WrittenWord("бері", role))
    if postposition and not takes_privative(phrase):
        tokens.append(WrittenWord(_postposition_text(phrase, postposition, person), role))
    if postposition:
        tokens[-1].sources += postposition.indexes
    if phrase.clitic:
        tokens.append(
            WrittenWord(
                _clitic_text(phrase.clitic, tokens[-1]),
                role,
                asks=phrase.has("asks"),
                sources=phrase.clitic.indexes,
            )
        )
    return tokens


def _add_label(tokens: list[WrittenWord], phrase: Phrase, inflection: Inflection) -> None:
    """12-автобус, бесінші қабат, 15 наурыз; but a house number follows its street."""
    head = tokens[-1]
    label = [WrittenWord(word.text, head.role, sources=word.indexes) for word in phrase.label]
    number = phrase.label[-1]
    if phrase.has("street"):
        head.text = inflect_word(phrase.head, replace(inflection, case=Case.NOMINATIVE))
        label[-1].text = inflect_word(number, Inflection(case=inflection.case))
        tokens += label
        return
    if not number.has("figure"):
        label[-1].text = make_ordinal(number.text)
    elif not phrase.has("date"):
        head.text = f"{label[-1].text}-{head.text}"
        head.sources += label.pop().sources
    tokens[-1:-1] = label


def _lasts_until_now(plan: Plan, phrase: Phrase) -> bool:
    """A pain of three days is үш күннен бері."""
    verb = plan.clause.governor
    is_trouble = verb is not None and verb.has("hurts", "implicit", "negation", "process")
    is_trouble &= not plan.clause.is_finished and phrase.head.is_root and not phrase.asks
    return is_trouble and phrase.is_duration and plan.likely_tense is Tense.PRESENT


def _only_lists(word: Word, following: Word, phrase: Phrase) -> bool:
    """Жиырма бес is one number, but бес, жиырма are two; and so are adjectives with no noun."""
    if word.is_number and following.is_number:
        return not continues_number(word, following)
    return (
        word.is_adjective
        and following.is_adjective
        and phrase.function is Function.PREDICATE
        and phrase.head.is_adjective
    )


def _head_text(phrase: Phrase, inflection: Inflection, verb: Word | None) -> str:
    head = phrase.head
    if head.has("age") and head.has("year"):
        return inflect(get_lexeme("жас", PartOfSpeech.NOUN), inflection)
    if head.has("belongs"):
        return f"{head.text[:-2]}ікі"
    if phrase.function is Function.TITLE and phrase.has("room"):
        return make_form(head.text).add("LI").text
    if head.text == "қайда" and verb and verb.has("acquires") and verb.has("result"):
        return "қайдан"
    text = inflect_word(head, inflection)
    if takes_privative(phrase):
        return "онсыз" if text == "ол" else make_form(text).add("сIз").text
    return text


def _postposition_text(phrase: Phrase, word: Word, person: Person) -> str:
    """Some postpositions are nouns, and agree with a pronoun: менің жанымда."""
    if not (stem := word.get_value("from")):
        return inflect_word(word, Inflection(person=person))
    noun = Lexeme(stem, PartOfSpeech.NOUN)
    forms = (Inflection(possessor=Person.THIRD, case=case) for case in Case)
    listed = next(form for form in forms if inflect(noun, form) == word.lexeme.stem)
    return inflect(noun, replace(listed, possessor=phrase.head.person, person=person))


def _clitic_text(clitic: Word, token: WrittenWord) -> str:
    if clitic.has("only"):
        return assimilate_particle(token, "ғана")
    return harmonize_particle(token, "DA") if clitic.has("also") else clitic.text


def _joiner(phrases: list[Phrase], index: int, last: WrittenWord) -> list[WrittenWord]:
    phrase, signed = phrases[index], phrases[index].conjunction
    if signed and not signed.has("pause"):
        text = harmonize_particle(last, "Pен") if signed.has("harmonic") else signed.text
        return [
            WrittenWord(
                text,
                last.role,
                punctuation="," if signed.has("contrast") else "",
                sources=signed.indexes,
            )
        ]
    if phrase.function is Function.LISTED:
        following = phrases[index + 1]
        closes = following.function is not Function.LISTED and not signed and not phrase.clitic
        if (
            closes
            and not phrase.label
            and (are_alike(phrase.head, following.head) or phrase.has("animate"))
        ):
            return [WrittenWord(harmonize_particle(last, "Pен"), last.role)]
    if signed or phrase.function is Function.LISTED:
        last.punctuation = ","
        last.sources += signed.indexes if signed else ()
    return []


def _endings(plan: Plan, index: int) -> tuple[Inflection, tuple[Assumed, ...]]:
    phrase = plan.clause.phrases[index]
    signed = phrase.head.signed
    if not phrase.nominal and not phrase.adposition:
        return replace(signed, case=phrase.case), ()
    possessor, assumed = signed.possessor, False
    if possessor is None and not phrase.has("gap", "hour"):
        possessor, assumed = plan.choose_person(phrase.words, *choose_possessor(plan, index))
    case = signed.case
    if case is Case.NOMINATIVE:
        case = choose_case(plan, index, possessor)
    if phrase.has("rate"):
        possessor, case = Person.THIRD, Case.DATIVE
    elif _is_dated(plan.clause.phrases, index):
        possessor, case = Person.THIRD, Case.NOMINATIVE
    elif _lasts_until_now(plan, phrase):
        case = Case.ABLATIVE
    told = (describe_person(possessor),) if assumed and possessor is not None else ()
    # A noun after a numeral is singular.
    plural = signed.plural and not any(word.is_number for word in phrase.modifiers)
    return replace(signed, plural=plural, possessor=possessor, case=case), told


def _is_dated(phrases: list[Phrase], index: int) -> bool:
    """ "On that day" and "in that year" take a possessive and no case: келесі жылы."""
    phrase = phrases[index]
    if phrase.head.text not in ("күн", "жыл") or phrase.function is not Function.ADJUNCT:
        return False
    if phrase.adposition:
        return False
    named = index > 0 and phrases[index - 1].function is Function.COMPOUND
    return (
        phrase.has("date")
        or named
        or (
            phrase.modified_by("determiner", "relative")
            and not phrase.counted
            and not phrase.modified_by("every")
        )
    )
