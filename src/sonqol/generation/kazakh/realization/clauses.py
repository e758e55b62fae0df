"""Writes one clause: its connective, phrases, predicate and final particles."""

from sonqol.domain.signs import PartOfSpeech
from sonqol.generation.kazakh.morphology.generator import inflect
from sonqol.generation.kazakh.realization.nominals import write_phrases
from sonqol.generation.kazakh.realization.particles import assimilate_particle, harmonize_particle
from sonqol.generation.kazakh.realization.predicates import (
    get_nominal_person,
    takes_question_particle,
    write_chain,
    write_copula,
)
from sonqol.generation.kazakh.realization.word_order import order_phrases
from sonqol.generation.signing.equations import states_price
from sonqol.generation.signing.features import Case, Inflection, Person
from sonqol.generation.signing.lexeme import Lexeme
from sonqol.generation.signing.plan import Plan
from sonqol.generation.signing.sentences import WrittenWord
from sonqol.generation.signing.tree import Role

_SELF = Lexeme("өз", PartOfSpeech.PRONOUN)


def write_clause(plan: Plan) -> list[WrittenWord]:
    clause = plan.clause
    order_phrases(clause)
    tokens = [
        WrittenWord(word.text, sources=word.indexes) for word in filter(None, [clause.opener])
    ]
    if word := clause.interjection:
        text = word.text
        if clause.negated and not word.has("negation"):
            text = "жоқ" if word.has("yes") else f"{text} емес"
        tokens.append(WrittenWord(text, Role.SUBJECT, sources=word.indexes))
        if word.has("enquires", "question"):
            return tokens
    elif clause.chain:
        phrases = write_phrases(plan, Person.THIRD)
        if clause.lacks_reflexive:
            own = inflect(_SELF, Inflection(possessor=plan.person, case=Case.ACCUSATIVE))
            phrases.insert(max(len(phrases) - 1, 0), WrittenWord(own, Role.OBJECT))
        tokens += phrases + write_chain(plan)
    else:
        tokens += write_phrases(plan, get_nominal_person(plan))
        copula = write_copula(plan, negated=clause.is_negative, person=plan.person)
        tokens += copula or [WrittenWord("тұрады", Role.PREDICATE)] * states_price(clause)
    last = tokens[-1]
    if clause.is_subordinate:
        for token in tokens:
            token.role = Role.CIRCUMSTANCE if token.role is Role.PREDICATE else token.role
    if emphasis := clause.emphasis:
        text = assimilate_particle(last, "ғой")
        tokens.append(WrittenWord(text, last.role, sources=emphasis.indexes))
    if takes_question_particle(plan) and not (clause.opener and clause.is_counter_question):
        tokens.append(WrittenWord(harmonize_particle(last, "MA"), last.role, asks=True))
    return tokens


def needs_comma(plan: Plan, next_plan: Plan) -> bool:
    following = next_plan.clause
    if plan.clause.is_subordinate or plan.clause.matrix:
        return False
    if following.interjection:
        return not (following.interjection.has("follows_noun") and plan.clause.phrases)
    if following.opener:
        return not following.opener.has("joins")
    return not plan.runs_on or bool(following.phrases) or " " in following.chain[0].word.text
