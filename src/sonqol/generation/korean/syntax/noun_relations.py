"""How well a noun joins the next one: as its owner, in a list, or in a compound.

The costs are on the scale of frames.py.
"""

from collections.abc import Iterator

from sonqol.generation.korean.morphology.word import Word
from sonqol.generation.korean.syntax.frames import RoleOption

OF, AND, COMPOUND = "of", "and", "compound"
NOUN_RELATIONS = (OF, AND, COMPOUND)

_OWNED_BY_PRONOUN = {
    "kin": -0.4,
    "body": -0.4,
    "attribute": -0.4,
    "home": -0.2,
    "mate": -0.1,
    "person": 0.8,
}


def are_same_category(noun: Word, other: Word) -> bool:
    """Two of a kind are a list (빵과 우유), where other nouns make a compound."""
    things = ("food", "clothes", "text", "vehicle", "language", "region", "season")
    return noun.shares_trait(
        other,
        *things,
        "identity",
        "payment",
        "demonstrative",
        "field",
        "kin",
        "animal",
        "body",
        "symptom",
        "illness",
    )


def list_noun_relations(noun: Word, head: Word) -> Iterator[RoleOption]:
    if not head.before:
        yield from _list_dependent_noun_relations(noun, head)
    stands_apart = head.has("gap", "bare") or (head.has("question") and not head.after)
    if (
        stands_apart
        or noun.has("bare")
        or (head.particle == "보다" and are_same_category(noun, head))
    ):
        return
    if noun.shares_trait(head, "time"):
        yield (AND if are_same_category(noun, head) else COMPOUND), 0.1
    elif noun.has("person", "animal"):
        yield from _list_person_relations(noun, head)
    elif head.has("number") and noun.shares_trait(head, "vehicle", "place"):
        yield COMPOUND, 0.35 * noun.has("place")  # 지하철 2호선
    elif noun.shares_trait(head, "demonstrative", "field"):
        yield AND, 0
    elif not head.has("pronoun", "time", "number", "duration") and not noun.has("restricted"):
        yield from _list_thing_relations(noun, head)


def _list_dependent_noun_relations(noun: Word, head: Word) -> Iterator[RoleOption]:
    """위, 전 and 곳 lean on the noun before them."""
    role = OF if noun.has("pronoun") else COMPOUND
    if head.has_all("place", "light") and not noun.has("time", "person"):
        yield COMPOUND, -1
    if head.has("after") and not noun.has("bare"):
        yield role, -2
    elif head.has("position") and not noun.has("time"):
        is_apart = noun.has("person") or (head.has("outside") and not noun.has("place", "surface"))
        yield role, 0.6 if is_apart else -2


def _list_person_relations(person: Word, head: Word) -> Iterator[RoleOption]:
    if head.has("person", "animal"):
        alike = person.shares_trait(head, "kin", "name", "identity")
        yield AND, -0.5 if person.after and head.after else 0.45 if alike else 1
    tells_when = head.has("time") and not head.has("attribute")
    if person.after or head.after or head.has("pronoun", "number", "name") or tells_when:
        return
    if person.has("identity") and head.has("act", "text", "money", "place", "thing"):
        yield COMPOUND, -0.2  # 장애인 할인
    if head.has("title") and not person.has("pronoun", "kin", "mate"):
        yield COMPOUND, 0 if person.has("name") else 0.8
    if person.has("question"):
        yield OF, 0.45 if head.has("light", "attribute") else 0.8
    elif person.has_all("speaker", "plural") and head.has("home", "kin"):
        yield OF, -0.6 if head.has("home") else -1.3
    elif person.has("pronoun"):
        yield OF, next((cost for trait, cost in _OWNED_BY_PRONOUN.items() if head.has(trait)), 0.2)
    elif head.has("body", "attribute", "event", "dwelling"):
        yield OF, 0.35
    else:
        yield OF, 0.6 if head.has("kin", "mate") else 1


def _list_thing_relations(noun: Word, head: Word) -> Iterator[RoleOption]:
    if are_same_category(noun, head):
        yield AND, 0.5
    elif noun.is_thing and head.is_thing and not head.has("head", "attribute", "act"):
        yield AND, 0.7 if noun.after else 1.45 - 0.3 * noun.shares_trait(head, "thing")
    if head.before or noun.after or (noun.has("question") and not noun.before):
        yield OF, 2
    elif noun.has("pronoun"):
        yield (COMPOUND if noun.has("here") else OF), 0.3 if head.has("attribute") else 1.6
    else:
        yield COMPOUND, _compute_compound_cost(noun, head)


def _compute_compound_cost(noun: Word, head: Word) -> float:
    if head.has("title") and noun.has("name", "language", "thing"):
        return 0  # 수학 선생님
    if noun.has("time") and head.has("clock") and not noun.has("food", "event"):
        return 1.5  # 토요일에 시간이 있어요.
    if noun.has("event", "text") and not noun.has("time") and head.has("text", "attribute", "act"):
        return 0.3  # 수업 필기, 선물 포장
    if noun.has("place") and noun.has("neighbor") and head.has("person", "animal"):
        return 0.1  # 옆집 개
    if head.has("act") and noun.has("language"):
        return 0  # 수어 통역
    if noun.has("country") and head.has("food", "text", "light", "language", "thing", "mate"):
        return 0.2  # 한국 사람
    return _compute_locative_compound_cost(noun, head)


def _compute_locative_compound_cost(noun: Word, head: Word) -> float:
    if noun.has("position") and head.has("place") and not head.has("position", "region"):
        return 0.2  # 옆 집, 학교 앞 식당
    if noun.has("direction") and head.has("body"):
        return -0.5  # 왼쪽 다리
    if noun.has("dwelling") and head.has("surface", "place") and not head.has("region", "home"):
        return 0.3  # 우리 집 천장
    if noun.has("place") and head.has("person") and not head.has("kin", "name", "mate"):
        return 0.7  # 은행 직원
    is_local = head.has("place", "vehicle", "weather") and not head.has("region", "home")
    if noun.has("region") and head.has("ticket"):
        return 0  # 부산 기차표
    if noun.has("region") and is_local:
        return 0.45  # 서울 날씨
    if head.has_all("head", "place"):  # 버스 정류장, but 택시로 공항에
        return 0.6 if noun.has("time", "vehicle", "means") and not head.has("stop") else 0.15
    if noun.has("time") and head.has("place"):
        return 1.2
    if head.has("head", "attribute"):  # 사과 주스, but 식당에서 주스를
        return 0.6 if noun.has("place", "time") and not head.has("attribute") else 0.15
    if noun.has("time"):
        return 1.2
    is_there = noun.has("place") and head.has("place", "thing", "money")
    return 1 if noun.has("act", "event") or is_there else 1.4
