"""What the predicate agrees with, and the pronoun that Russian needs where none was signed."""

from dataclasses import replace

from sonqol.domain.sentence import Feature, Gender, Tense
from sonqol.generation.russian.morphology.declension import get_agreement
from sonqol.generation.russian.morphology.features import IMPERSONAL, Agreement
from sonqol.generation.russian.realization.nominals import (
    PRONOUNS,
    get_elliptic_agreement,
    get_group_agreement,
)
from sonqol.generation.russian.syntax.reading import read_entry
from sonqol.generation.signing.features import Person
from sonqol.generation.signing.plan import Assumed, Plan
from sonqol.generation.signing.tree import Function, Phrase


def find_agreement(plan: Plan, subject: list[Phrase] | None) -> Agreement:
    verb = plan.clause.governor
    if subject and subject[-1].has("elliptic"):
        return get_elliptic_agreement(plan, subject[-1])
    if subject and (is_absent(plan) or plan.clause.has_auxiliary("dative_first")):
        return IMPERSONAL
    if subject:
        agreement = get_group_agreement(subject)
    elif plan.impersonal:
        return Agreement(plural=True)
    elif plan.person is not Person.THIRD:
        agreement = get_agreement(read_entry(PRONOUNS[plan.person]))
    elif plan.topic and verb and verb.is_verb and not verb.has("dative_first", "subjectless"):
        agreement = get_agreement(plan.topic.head)
        agreement = replace(agreement, animate=agreement.animate and not verb.has("thing_subject"))
    else:
        return Agreement() if plan.person_assumed or plan.chosen_person else IMPERSONAL
    if agreement.person == 3 or agreement.plural:
        return agreement
    is_chosen = agreement.person == 1 and plan.grammar.gender is Gender.FEMININE
    return replace(agreement, gender="femn") if is_chosen or _is_feminine(plan) else agreement


def is_absent(plan: Plan) -> bool:
    """урока не будет: a negated "be" with no predicate has its subject in the genitive."""
    clause = plan.clause
    is_copula = len(clause.chain) == 1 and clause.chain[0].word.lexeme.stem == "быть"
    is_bare = not clause.find(Function.COMPLEMENT) and not any(w.is_adjective for w in clause.words)
    return is_copula and is_bare and clause.is_negative and not clause.mentions("personal")


def list_gender_assumptions(plan: Plan, agreement: Agreement) -> tuple[Assumed, ...]:
    """For a word whose form depends on the gender of `agreement`."""
    is_signer = agreement.person == 1 and not agreement.plural
    is_assumed = is_signer and plan.grammar.gender is None and not _is_feminine(plan)
    return ((Feature.GENDER, Gender.MASCULINE.value),) if is_assumed else ()


def make_subject_pronoun(plan: Plan, agreement: Agreement) -> Phrase | None:
    """None where the clause before has the same subject, or where there is none to name."""
    clause, previous = plan.clause, plan.previous
    if clause.request or plan.impersonal or agreement == IMPERSONAL or agreement.gender == "neut":
        return None
    if plan.person is Person.FIRST_PLURAL and not plan.has_doer and plan.tense is Tense.FUTURE:
        return None
    is_embedded = clause.opener is not None and clause.opener.has("reason", "condition")
    if previous and not is_embedded and _has_same_subject(plan, previous):
        return None
    third = "они" if agreement.plural else "она" if agreement.gender == "femn" else "он"
    stem = third if plan.person is Person.THIRD else PRONOUNS[plan.person]
    return Phrase(read_entry(stem), function=Function.SUBJECT)


def _has_same_subject(plan: Plan, previous: Plan) -> bool:
    clause = previous.clause
    if previous.person is not plan.person or clause.asks or clause.mark not in ("", ","):
        return False
    if clause.request or previous.deliberative or previous.impersonal:
        return False
    last = clause.chain[-1].word if clause.chain else None
    if last and not last.is_verb and not last.has("duty"):
        return False
    return plan.person is not Person.THIRD or clause.find(Function.SUBJECT) in (plan.topic, None)


def _is_feminine(plan: Plan) -> bool:
    """A gloss such as беременная or купила shows the gender itself."""
    current: Plan | None = plan
    while current and current.person is plan.person:
        if any(word.has("feminine") for word in current.clause.all_words):
            return True
        current = current.previous
    return False
