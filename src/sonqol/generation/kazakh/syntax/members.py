"""The member of the sentence that each phrase is, as the paper counts them."""

from sonqol.generation.signing.features import Case
from sonqol.generation.signing.tree import LINKS, Clause, Function, Phrase, Role


def list_phrase_roles(clause: Clause) -> list[Role]:
    """As in the paper, a place is the object until the clause has another, then a circumstance."""
    objects = [phrase for phrase in clause.phrases if _is_object(phrase)]
    has_other = any(not _is_setting(phrase) for phrase in objects)
    roles: list[Role] = []
    for phrase in reversed(clause.phrases):
        if phrase.function is Function.LISTED or (roles and roles[-1] is Role.CIRCUMSTANCE):
            role = roles[-1] if phrase.function in LINKS else _get_role(phrase, clause, has_other)
        else:
            role = _get_role(phrase, clause, has_other)
        roles.append(role)
    return roles[::-1]


def _get_role(phrase: Phrase, clause: Clause, has_other_object: bool) -> Role:
    if phrase.function in LINKS:
        return Role.ATTRIBUTE
    if phrase.function is Function.SUBJECT:
        return Role.SUBJECT
    if phrase.function is Function.PREDICATE:
        alone = all(other is phrase or other.function in LINKS for other in clause.phrases)
        return Role.SUBJECT if alone else Role.PREDICATE
    if _is_object(phrase) and not (has_other_object and _is_setting(phrase)):
        return Role.OBJECT
    return Role.CIRCUMSTANCE


def _is_object(phrase: Phrase) -> bool:
    if phrase.function not in (Function.COMPLEMENT, Function.ADJUNCT) or not phrase.nominal:
        return False
    if phrase.adposition:
        return phrase.adposition.has("object")
    is_adjunct = phrase.function is Function.ADJUNCT
    return not (is_adjunct and phrase.has("time", "when", "unit"))


def _is_setting(phrase: Phrase) -> bool:
    return phrase.has("place", "event", "surface") and phrase.case is not Case.ACCUSATIVE
