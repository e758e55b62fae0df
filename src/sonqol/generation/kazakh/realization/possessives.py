"""Whose each noun is: from the word before it, or else assumed."""

from sonqol.domain.sentence import Possessor
from sonqol.generation.signing.features import Case, Person
from sonqol.generation.signing.plan import Plan
from sonqol.generation.signing.tree import Function, Phrase

_INALIENABLE = ("kin", "relative", "body", "label", "animal", "ownable")


def takes_privative(phrase: Phrase) -> bool:
    """Kazakh has no word for "without": it is -сыз."""
    privative = phrase.adposition is not None and phrase.adposition.has("privative")
    return privative and not phrase.has("gap")


def choose_possessor(plan: Plan, index: int) -> tuple[Person | None, bool]:
    """The possessor, and whether it is an assumption."""
    clause = plan.clause
    phrase = clause.phrases[index]
    before = clause.phrases[index - 1] if index else None
    if before and before.function is Function.OWNER:
        # The ending goes to the end of a compound: менің телефон нөмірім.
        return (
            None if phrase.function is Function.COMPOUND else _owner_person(plan, before)
        ), False
    if before and before.function is Function.COMPOUND:
        owners = [
            p for p in clause.phrases[max(index - 2, 0) : index] if p.function is Function.OWNER
        ]
        return (_owner_person(plan, owners[0]) if owners else Person.THIRD), False
    holder = find_owning_holder(plan)
    if holder and phrase.function in (Function.SUBJECT, Function.LISTED):
        return clause.get_person(holder), False
    if phrase.has("own") and phrase.function is not Function.OWNER:
        return plan.person, False
    if before and before.function is Function.LISTED and phrase.has("kin", "body"):
        shared, assumed = choose_possessor(plan, index - 1)
        if shared is not None:
            return shared, assumed
    if _is_part(phrase) or (phrase.has("elliptic") and not phrase.has("person")):
        return Person.THIRD, False
    if not _needs_owner(plan, index) or plan.grammar.possessor is Possessor.NONE:
        return None, False
    return _assumed_owner(plan, index)


def _is_part(phrase: Phrase) -> bool:
    """Some nouns always belong to something: бағасы қанша, артында, кезінде."""
    if phrase.modifiers or phrase.label or not phrase.head.is_root or phrase.has("body", "animal"):
        return False
    of_something = phrase.has("attribute_of") and phrase.function is Function.SUBJECT
    return of_something or phrase.has("spatial")


def _owner_person(plan: Plan, owner: Phrase) -> Person:
    return plan.person if owner.has("own") else plan.clause.get_person(owner)


def _needs_owner(plan: Plan, index: int) -> bool:
    """Kazakh hardly says "mother" or "head" without saying whose."""
    clause = plan.clause
    phrase = clause.phrases[index]
    if phrase.function in (Function.COMPOUND, Function.TARGET) or takes_privative(phrase):
        return False
    if phrase.modified_by("wh", "every", "demonstrative"):
        return False
    if index and clause.phrases[index - 1].function is Function.TITLE:
        return False
    subject = clause.find(Function.SUBJECT)
    if phrase.function is Function.PREDICATE:
        identifies = subject is not None and subject.has("demonstrative", "name")
        return phrase.has("kin") and phrase.case is Case.NOMINATIVE and identifies
    if not clause.chain and subject is None and phrase.function is not Function.OWNER:
        return False
    if phrase.has("measure") and phrase.function is Function.SUBJECT:
        return not clause.chain or clause.chain[0].word.is_verb
    if phrase.has("label"):
        return phrase.function is Function.SUBJECT and not (
            phrase.counted or (clause.chain and phrase.has("animal"))
        )
    if phrase.has("body") and phrase.has("mass", "language") and not phrase.has("ailment"):
        return clause.governor is not None and clause.governor.has("hurts")
    by_means = phrase.function is Function.ADJUNCT and not phrase.adposition
    is_family = (
        phrase.has("family")
        and not phrase.modifiers
        and phrase.head.is_root
        and not clause.is_written_order
    )
    return phrase.has("kin") or is_family or (phrase.has("body") and not by_means)


def _assumed_owner(plan: Plan, index: int) -> tuple[Person | None, bool]:
    clause, chosen = plan.clause, plan.chosen_person
    phrase, subject = clause.phrases[index], clause.find(Function.SUBJECT)
    earlier = clause.phrases[:index]
    if subject and subject.has("animate") and clause.chain and any(p is subject for p in earlier):
        # The signer's choice goes to the subject, if that too needs a possessor.
        is_free = subject.has("kin") and earlier[0].function is not Function.OWNER
        if is_free and phrase.has("elder"):
            return (Person.FIRST_SINGULAR if chosen is None else chosen), chosen is None
        if is_free:
            return Person.THIRD, chosen is None
        has_kin = subject.has("personal", "name", "relative", "kin")
        if chosen is None and (phrase.has("body") or has_kin):
            return plan.person, True
    if chosen is not None:
        return chosen, False
    if plan.is_narrative:
        return Person.THIRD, True
    if subject is None and phrase.has("body") and clause.chain:
        return plan.person, True
    return (Person.FIRST_SINGULAR if phrase.has("kin", "family") else plan.default_owner), True


def find_owning_holder(plan: Plan) -> Phrase | None:
    """Менде ақша бар, but менің ағам бар."""
    clause = plan.clause
    subject, holder, verb = (
        *map(clause.find, (Function.SUBJECT, Function.COMPLEMENT)),
        clause.governor,
    )
    if not (subject and holder and verb and verb.has("existential", "copula")):
        return None
    if holder.case is not Case.LOCATIVE:
        return None
    free = holder.head.signed.case is Case.NOMINATIVE and subject.head.signed.possessor is None
    owned = subject.has(*_INALIENABLE) and not subject.has("food", "personal")
    return holder if free and owned and holder.has("animate") else None
