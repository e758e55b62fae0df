"""How well a noun fits each role that its predicate offers.

A cost is how unusual a reading is: 0 is what the frame expects, 1 is possible, and
`PROHIBITIVE_COST` loses to leaving the noun without a particle.
"""

from collections.abc import Iterator
from dataclasses import dataclass

from sonqol.generation.korean.morphology.guesser import score_particles
from sonqol.generation.korean.morphology.word import ArgumentSlot, Word

RoleOption = tuple[str, float]
"""A role and its cost. A role is named by its particle, or is one of these."""
SUBJECT = "subject"
ADDRESSED = "addressed"
PROHIBITIVE_COST = 5.0

_UNLIKELY_SLOT = 0.8
_UNEXPECTED_NOUN = {"을": 1.5, "에": 1.9}


@dataclass(frozen=True)
class ClauseContext:
    """What a clause is like, apart from its nouns."""

    predicate: Word
    together: bool = False
    directive: bool = False
    precedes_motion: bool = False
    """The next verb is one of going, so a place is where to: 식당에 밥을 먹으러 가요."""
    has_implied_subject: bool = False
    """A wish or a request for permission is the speaker's, so a third person is an object."""
    is_assertion: bool = False
    """It states, and so is more likely about what the speaker does than what the listener does."""


def fits_frame(noun: Word, predicate: Word, particle: str | None = None) -> bool:
    """Whether the predicate's frame expects such a noun, with this particle or with any."""
    slots = (slot for slot in predicate.slots if particle in (None, slot.particle))
    return any(slot.likely and _compute_slot_cost(noun, slot) < 1 for slot in slots)


def list_argument_roles(
    nouns: list[Word], index: int, context: ClauseContext
) -> Iterator[RoleOption]:
    """The roles that the predicate's own frame gives."""
    noun, predicate = nouns[index], context.predicate
    is_recipient = _listener_receives(noun, nouns, context)
    yield SUBJECT, 0.4 if is_recipient else _compute_subject_cost(noun, context)
    if context.directive and index == 0 and noun.has("person") and not noun.has("pronoun"):
        yield ADDRESSED, -0.1 if noun.has("title") else 0.5
    if predicate.has("frameless") and not noun.has("person", "animal", "time", "duration"):
        for particle, score in score_particles(noun.text, predicate.text).items():
            against_guess = (particle == "을") != bool(predicate.slots)
            yield (SUBJECT if particle == "이" else particle), 0.1 - score / 4 + 0.3 * against_guess
        return
    if predicate.has("frameless") and index and noun.has("person"):
        yield "에게", 0.5
    yield from _list_preferred_roles(nouns, index, predicate)
    for rank, slot in enumerate(predicate.slots):
        if slot.particle != SUBJECT:
            cost = _compute_slot_cost(noun, slot) + _compute_position_cost(
                noun, slot, index, predicate
            )
            yield slot.particle, cost + 0.02 * rank


def _list_preferred_roles(nouns: list[Word], index: int, predicate: Word) -> Iterator[RoleOption]:
    """Pairs of a noun and a predicate whose role overrides the frame's order."""
    noun, later = nouns[index], nouns[index + 1 :]
    if predicate.has("writes") and noun.has("writable"):
        yield "에", -0.5
    if (
        predicate.has("needs", "exists", "tardy")
        and noun.has("event")
        and not noun.has("time")
        and later
    ):
        yield "에", -0.2  # 회의에 자막이 필요해요.
    if noun.has("here") and index and fits_frame(noun, predicate, "에서"):
        yield "에서", -0.5  # 역이 여기에서 멀어요?
    if predicate.has("gives") and noun.has("gift") and any(n.is_thing for n in later):
        yield "로", -0.2  # 선물로 꽃을 줘요.
    is_institution = noun.has("place") and not noun.has("home", "here")
    if (
        predicate.has("auxiliary")
        and is_institution
        and later
        and all(n.has("time") for n in later)
    ):
        yield SUBJECT, -0.1  # 은행은 몇 시까지 해요?
    if (
        noun.has("vehicle")
        and predicate.has("motion")
        and all(n is noun or n.has("time") for n in nouns)
    ):
        yield SUBJECT, 0.25
    if noun.has("time") and index and not later:  # 예약을 내일로 바꿔요.
        yield from (
            (slot.particle, -1.1)
            for slot in predicate.slots
            if "time" in slot.traits and slot.particle != SUBJECT
        )


def list_adjunct_roles(noun: Word, context: ClauseContext) -> Iterator[RoleOption]:
    """The roles that go with any predicate: where, by what and with whom."""
    predicate = context.predicate
    of_adjective = 0.8 * predicate.is_adjective
    if noun.has("place", "surface", "vehicle", "event", "name") and not noun.has("person"):
        towards = predicate.has("stays") or (context.precedes_motion and noun.has("place"))
        yield ("에" if towards else "에서"), (0.4 if noun.has("place") else 0.9) + of_adjective
    yield "로", _compute_instrument_cost(noun, predicate)
    if noun.is_thing and not noun.has("number"):
        yield "에", 0.6 if _is_weather(noun) or predicate.has("stays") else 1.3
    if noun.has("person", "animal", "name"):
        yield "와", -0.3 if context.together else (0.4 if noun.has("mate") else 1) + of_adjective
    if noun.has("person") and context.directive:
        yield "에게", 0.6


def _compute_instrument_cost(noun: Word, predicate: Word) -> float:
    if noun.has("direction") and predicate.has("gait"):
        return 0
    if (
        predicate.get_slot(SUBJECT)
        and not predicate.get_slot("을")
        and not predicate.get_slot("에")
    ):
        return 1 if noun.has("weather", "illness") else 2  # It happens by itself.
    if noun.has("tool") and predicate.get_slot("을"):
        return 0.05
    if noun.has("vehicle"):
        return 0.3 if any("place" in slot.traits for slot in predicate.slots) else 1
    if noun.has("means"):
        return 0.5 if predicate.is_verb else 1.2
    if noun.has("illness") or (noun.has("unknown") and not noun.has("name")):
        return 1.2
    return (
        1.3 if noun.is_thing and predicate.is_verb and not noun.has("number") else PROHIBITIVE_COST
    )


def _listener_receives(noun: Word, nouns: list[Word], context: ClauseContext) -> bool:
    """너 사랑하다 is 당신을 사랑해요."""
    if not (noun.has("listener") and context.is_assertion):
        return False
    predicate = context.predicate
    takes_person = any("person" in slot.traits and slot.likely for slot in predicate.slots)
    is_only_person = sum(other.has("person") for other in nouns) == 1
    return is_only_person and (takes_person or (noun is nouns[-1] and fits_frame(noun, predicate)))


def _compute_subject_cost(noun: Word, context: ClauseContext) -> float:
    predicate = context.predicate
    if context.directive and not noun.has("question"):
        return 0.3 if noun.has("listener") else 3
    if noun.has("elder") and predicate.has("humble"):
        return 1.5
    if noun.has_all("person", "question") and not context.directive:
        return 0.1 if predicate.has("encounter", "clausal") else -0.6
    if noun.has_all("person", "pronoun"):
        return 0.5 if predicate.has("presents") else -0.5
    if noun.has("person", "animal"):
        return 0.3 + 0.4 * (
            context.has_implied_subject
            and fits_frame(noun, predicate)
            and not predicate.has("receives")
        )
    return _compute_inanimate_subject_cost(noun, predicate)


def _compute_inanimate_subject_cost(noun: Word, predicate: Word) -> float:
    if noun.has("place") and predicate.has("opens") and not noun.has("home", "here", "position"):
        return -0.45
    listed = predicate.get_slot(SUBJECT)
    if listed and _compute_slot_cost(noun, listed) < 0.3:
        return -0.5 if predicate.has("begins") else min(0.1, _compute_slot_cost(noun, listed))
    if predicate.is_adjective:
        return 0.9 if noun.has("here") and predicate.has("exists") else 0.35 * noun.has("time")
    if noun.has_all("vehicle", "deictic") and predicate.has("motion"):
        return 0.2
    if noun.has("name") and not noun.has("place"):
        return 0.3
    if _is_weather(noun):
        return 0.5
    if noun.has("unknown"):
        return 1 if predicate.get_slot("을") else 0.5
    if predicate.get_slot("이"):
        return 0.6
    is_transitive = predicate.get_slot("을") and not predicate.has("motion", "gait")
    return 2.5 if is_transitive or noun.has("place") else 1.2


def _compute_slot_cost(noun: Word, slot: ArgumentSlot) -> float:
    cost = PROHIBITIVE_COST if noun.has("bare") else _compute_match_cost(noun, slot)
    if cost is None:
        return (
            _UNEXPECTED_NOUN.get(slot.particle, PROHIBITIVE_COST)
            if slot.likely
            else PROHIBITIVE_COST
        )
    return cost if slot.likely else cost + _UNLIKELY_SLOT


def _compute_match_cost(noun: Word, slot: ArgumentSlot) -> float | None:
    is_core = slot.particle in ("을", "이")
    asks_what = is_core and noun.has("question") and noun.is_thing
    if noun.has(*slot.traits - {"thing"}) or asks_what:
        return 0.5 if is_core and noun.has("here") else 0
    if "any" in slot.traits:
        tells_when = noun.has("time") and not noun.has("season", "event", "food")
        return 0.6 if tells_when or noun.has("duration", "here") else 0.2
    if "thing" in slot.traits and slot.particle == "을" and _is_weather(noun):
        return 1
    if "thing" in slot.traits and (noun.is_thing or noun.has("outing")):
        return 0.6 if noun.has("number") and not noun.has("counted") else 0.1
    if noun.has("guessed") and "thing" in slot.traits and not noun.has("person"):
        return 0.6  # The guess at what it is may be wrong.
    if noun.has("unknown") and not slot.traits.isdisjoint({"person", "place"}):
        return 0.35
    return None


def _is_weather(noun: Word) -> bool:
    return noun.has("weather") and not noun.has("body", "time")


def _compute_position_cost(noun: Word, slot: ArgumentSlot, index: int, predicate: Word) -> float:
    """A partner or a recipient is signed after the subject; motion seldom has an object."""
    if slot.particle == "와" and slot.likely and noun.has("person"):
        is_subject = predicate.is_adjective or (predicate.has("planned") and noun.has("kin"))
        return -0.7 if index else 0.4 * is_subject
    if slot.particle == "을" and (
        noun.has("where") or (noun.has("vehicle") and predicate.has("stays"))
    ):
        return 0.8 * (not predicate.has("visits") and not predicate.has("perceives"))
    if slot.particle == "와" and noun.has("mate"):
        return -0.6
    if slot.particle == "에게" and not index and predicate.has("gives") and noun.has("provider"):
        return 0.5
    if slot.particle == "에게" and not index and predicate.has("receives"):
        return 0 if noun.has("elder", "mate", "pronoun") else 0.4
    if slot.particle == "에게" and index and noun.has("speaker", "listener"):
        return -0.4
    return 1 if slot.particle == "을" and predicate.has("motion") and not noun.has("outing") else 0
