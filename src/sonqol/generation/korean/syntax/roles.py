"""Gives each noun of a clause its role, by a beam search for the cheapest reading."""

from collections.abc import Iterator
from typing import NamedTuple

from sonqol.domain.sentence import Participant
from sonqol.generation.korean.morphology.word import Word, get_word
from sonqol.generation.korean.syntax.frames import (
    ADDRESSED,
    PROHIBITIVE_COST,
    SUBJECT,
    ClauseContext,
    RoleOption,
    fits_frame,
    list_adjunct_roles,
    list_argument_roles,
)
from sonqol.generation.korean.syntax.noun_relations import (
    AND,
    NOUN_RELATIONS,
    OF,
    are_same_category,
    list_noun_relations,
)

TIME = "time"
BARE = "bare"
AMONG = "among"
COMPLEMENT = "complement"
"""The last noun of a clause with no predicate, which takes the copula."""

_REPEATABLE = (TIME, BARE, ADDRESSED, *NOUN_RELATIONS)
_MAX_PLAUSIBLE_COST = 1.5
_BEAM_WIDTH = 16
# On the development lists, the language model never overturned a wider lead.
_MAX_COST_MARGIN = 0.6
_UNMARKED_NOUN_COST = 4


class RoleAssignment(NamedTuple):
    cost: float
    roles: tuple[str, ...]


def assign_roles(nouns: list[Word], context: ClauseContext) -> list[RoleAssignment]:
    """The best reading, then the others that are worth a look."""
    beam = [RoleAssignment(0.0, ())]
    for index in range(len(nouns)):
        options = _restrict_options(
            nouns[index], list(_list_role_options(nouns, index, context)), context
        )
        longer = (
            RoleAssignment(cost + extra + _compute_order_cost(roles, role), (*roles, role))
            for cost, roles in beam
            for role, extra in options
            if role in _REPEATABLE or role not in roles
        )
        beam = sorted(longer)[:_BEAM_WIDTH]
    whole = _compute_clause_cost if context.predicate.is_predicate else _compute_copula_cost
    beam = sorted(
        RoleAssignment(cost + whole(nouns, roles, context), roles) for cost, roles in beam
    )
    return [assignment for assignment in beam if assignment.cost <= beam[0].cost + _MAX_COST_MARGIN]


def list_plausible_roles(nouns: list[Word], index: int, context: ClauseContext) -> set[str]:
    """Every role that the frame allows for `nouns[index]`, whatever roles the others have."""
    options = _list_role_options(nouns, index, context)
    return {role for role, cost in options if cost <= _MAX_PLAUSIBLE_COST}


def _restrict_options(
    noun: Word, options: list[RoleOption], context: ClauseContext
) -> list[RoleOption]:
    """The roles that agree with `noun.participant`. `BARE` remains if they are all taken."""
    if noun.participant is None or (COMPLEMENT, 0) in options:
        return options
    if noun.participant is Participant.ADDRESSEE:
        return [(ADDRESSED, 0)]
    if noun.participant is Participant.SUBJECT:
        return [(SUBJECT, 0), (AND, 1), (BARE, PROHIBITIVE_COST)]
    objects = [option for option in options if option[0] in ("을", "이", "에게")]
    fallback = "을" if context.predicate.get_slot("을") else "에게"
    return [*objects, (fallback, 2), (BARE, PROHIBITIVE_COST)]


def _list_role_options(
    nouns: list[Word], index: int, context: ClauseContext
) -> Iterator[RoleOption]:
    noun, following = nouns[index], get_word(nouns, index + 1)
    equates = not context.predicate.is_predicate
    if equates and not following.is_noun():
        yield COMPLEMENT, 0
        return
    if (
        following.has("regard")
        and context.predicate.has("stays")
        and not noun.has("person", "time", "service")
    ):
        yield "에", -0.5  # 역사에 관심이 있어요.
    if (
        noun.has("possessive")
        and following.is_noun()
        and not following.has("gap", "bare", "pronoun")
    ):
        yield OF, -1
        return
    if (
        following.particle.startswith("까지")
        and not noun.particle
        and noun.shares_trait(following, "place", "hour")
    ):
        yield "에서" if noun.has("place") else "부터", -0.5
    if noun.has("gap") or noun.particle not in ("", "도", "만"):
        # Nothing is known of a gap's role, and a signed particle has already said it.
        yield BARE, 0
        return
    yield (
        BARE,
        0.1 if noun.has("duration") or noun.has_all("amount", "question") else _UNMARKED_NOUN_COST,
    )
    yield from _list_time_roles(noun, following, context.predicate)
    if following.is_noun() and not noun.particle:
        yield from list_noun_relations(noun, following)
    asks_which = following.has("question") and not following.has("time")
    if asks_which and are_same_category(get_word(nouns, index - 1), noun):
        yield AMONG, -0.3
    if following.has("needs") and noun.has("act", "event"):
        yield "에", -0.5  # 등록에 필요한 서류
    if equates:
        yield SUBJECT, 0.7 if noun.has("present") and not noun.has("day") else 0
        yield "에서", 1.3 if noun.has("place") else PROHIBITIVE_COST
        # The gap may be the verb, which alone could say what its nouns are.
        yield BARE, 0.1 if nouns[-1].has("gap") and not noun.has("person") else PROHIBITIVE_COST
    else:
        yield from list_argument_roles(nouns, index, context)
        yield from list_adjunct_roles(noun, context)


def _list_time_roles(noun: Word, following: Word, predicate: Word) -> Iterator[RoleOption]:
    if noun.shares_trait(following, "duration") and following.has("occurrences"):
        yield TIME, 0  # 하루에 3번
    if (
        noun.has("date")
        and noun.has("duration")
        and predicate.has("promises", "scheduled", "motion", "encounter")
        and not following.has("after")
    ):
        yield TIME, -0.3  # 25일에 내요.
    if noun.has("age") and predicate.is_predicate:
        yield (TIME if predicate.is_verb else BARE), 0
    is_compared = following.particle == "보다" and following.has("time")
    if noun.has("time") and not is_compared:
        yield TIME, -1 if noun.has("bare") and predicate.is_predicate else 0.3


def _compute_order_cost(earlier: tuple[str, ...], role: str) -> float:
    """The subject is signed first, and where from before where to."""
    if role == AMONG:
        return 0 if earlier[-1] == AND else PROHIBITIVE_COST
    if role == SUBJECT:
        costs = {"을": 1.5, "이": 1.5, "에게": 1.5, "와": 0.6, "에": 0.1}
        return max((costs.get(taken, 0) for taken in earlier), default=0)
    if role == "을" and "로" in earlier:
        return 0.05
    return 0.5 if role == "에서" and "에" in earlier else 0


def _compute_clause_cost(
    nouns: list[Word], roles: tuple[str, ...], context: ClauseContext
) -> float:
    predicate, filled = context.predicate, dict(zip(roles, nouns, strict=True))
    cost = 0.0
    object_slot = predicate.get_slot("을")
    if object_slot and object_slot.likely and not predicate.has("motion", "gait", "pays"):
        cost += 0.4 * ("을" not in filled)
    needs_subject = predicate.is_adjective or (
        predicate.get_slot("이") and not predicate.get_slot("에")
    )
    if needs_subject and not predicate.has("feeling"):
        cost += 0.6 * (SUBJECT not in filled and "이" not in filled)
    cost += _compute_first_noun_cost(nouns, roles, predicate)
    if predicate.has("feeling") and roles[:2] == (OF, SUBJECT) and not nouns[0].has("pronoun"):
        cost += 0.6  # 딸이 귀가 아파요.
    if SUBJECT in filled and "을" in roles[: roles.index(SUBJECT)]:
        cost -= 0.9 * (filled[SUBJECT].is_animate and not filled["을"].is_animate)  # Topic first.
    if "와" in filled and SUBJECT not in filled and not context.together:
        cost += 1.2 * (predicate.has("planned") and roles[0] == OF)
        cost += 0.4 * (
            not filled["와"].has("kin", "mate") and not fits_frame(filled["와"], predicate, "와")
        )
    if predicate.has("exists") and SUBJECT in filled and "에" in filled:
        cost += 0.5 * _is_inside(filled["에"], filled[SUBJECT], roles)
    if SUBJECT in filled and "이" in filled:
        cost += 0.3 * ("에" in filled)
        cost += filled[SUBJECT].is_thing * (1 if filled["이"].has("body") else 0.4)
    return cost


def _compute_first_noun_cost(nouns: list[Word], roles: tuple[str, ...], predicate: Word) -> float:
    """Someone who opens a full clause is more likely its subject."""
    if not nouns or not nouns[0].has("person", "name"):
        return 0
    if roles[0] == "에게":
        return 0.5 * ("에" in roles or any(noun.has("person", "name") for noun in nouns[1:]))
    return 0.4 * (roles[0] == "을" and predicate.has("guessed") and len(nouns) > 1)


def _is_inside(location: Word, other: Word, roles: tuple[str, ...]) -> bool:
    """Of two places the first holds the second (주차장 자리), unless that only says where."""
    says_where = location.has("position", "here", "region", "number")
    return other.has("place") and roles.index(SUBJECT) < roles.index("에") and not says_where


def _compute_copula_cost(nouns: list[Word], roles: tuple[str, ...], _: ClauseContext) -> float:
    if SUBJECT not in roles:
        return 0.3
    return 0 if _can_equate(nouns[roles.index(SUBJECT)], nouns[-1]) else 1.5


def _can_equate(subject: Word, complement: Word) -> bool:
    """나 학생 is `I am a student`, but 나 가방 is `my bag`."""
    is_vague = subject.has("demonstrative", "attribute", "time", "light", "here", "unknown")
    if is_vague or subject.has("described", "restricted"):
        return True
    if subject.has("question"):
        return complement.has("person") or not subject.has("person")
    if complement.has(
        "question", "number", "gap", "name", "position", "after", "unknown", "illness"
    ):
        return True
    if subject.has("person"):
        is_there = complement.has("place") and not complement.has("attribute", "home")
        return is_there or complement.has("person", "animal")
    return complement.has("time", "here", "described") or subject.shares_trait(complement, "place")
