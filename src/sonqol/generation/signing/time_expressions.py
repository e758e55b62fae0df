"""Tells hours, dates, years, ages, rates and ranks from plain counts."""

from sonqol.generation.signing.numbers import get_integer
from sonqol.generation.signing.tree import Clause, Phrase
from sonqol.generation.signing.word import BOUNDARY

_YEARS = range(1900, 2100)
_MAX_HOUR = 24


def mark_time_expressions(phrases: list[Phrase], clause: Clause) -> None:
    for index, phrase in enumerate(phrases):
        numbers = [word for word in phrase.modifiers if word.is_number]
        is_year = phrase.has("year") and len(numbers) == 1 and get_integer(numbers[0]) in _YEARS
        is_route = phrase.has("numbered") and phrase.has("vehicle") and phrase.modified_by("figure")
        if numbers and (is_year or is_route or phrase.has("month", "ranked")):
            phrase.label += numbers
            phrase.modifiers = [word for word in phrase.modifiers if not word.is_number]
        if phrase.has("calendar") or (phrase.label and phrase.has("month", "year")):
            phrase.add_traits("date", "time")
        elif _is_hour(phrases, index, clause):
            _mark_hour(phrase)
        elif phrase.has("year") and phrase.counted and _is_age(phrases, index, clause):
            phrase.head = phrase.head.without_traits("time").with_traits("age")
    if not clause.is_written_order or clause.mentions("times"):
        _mark_rate(phrases)
    verb = clause.governor
    for phrase in phrases if verb and verb.has("hurts", "durative", "occupation") else ():
        if (
            phrase.has("time")
            and phrase.has("unit")
            and not phrase.has("rate", "weather", "daypart")
            and len(phrase.words) == 1
        ):
            phrase.add_traits("duration")


def _is_hour(phrases: list[Phrase], index: int, clause: Clause) -> bool:
    phrase, verb = phrases[index], clause.governor or BOUNDARY
    adposition = phrase.adposition or BOUNDARY
    if phrase.head.is_number:
        if phrase.has("clock"):
            return True
        after_day = index > 0 and phrases[index - 1].is_time and not phrases[index - 1].has("unit")
        in_range = (get_integer(phrase.head) or _MAX_HOUR + 1) <= _MAX_HOUR
        return in_range and (after_day or adposition.has("limit", "later"))
    number = next((word for word in phrase.modifiers if word.is_quantity), None)
    if not phrase.has("clock") or number is None:
        return False
    if number.has("clock") or adposition.has("limit"):
        return True
    if adposition.has("span"):
        return False
    if number.indexes > phrase.head.indexes:
        has_lasted = verb.has("durative", "hurts") and clause.mentions("completive")
        return not (verb.has("delay") or has_lasted) or number.has("wh")
    lasts = verb.has("durative", "delay", "state", "existential", "occupation", "need")
    return not lasts and not phrase.adposition and not verb.has("resultative")


def _mark_hour(phrase: Phrase) -> None:
    """The number becomes the head, and the sign HOUR its first modifier."""
    if not phrase.head.is_number:
        last = max(index for index, word in enumerate(phrase.modifiers) if word.is_quantity)
        number = phrase.modifiers.pop(last)
        phrase.modifiers.insert(0, phrase.head)
        phrase.head = number
    phrase.add_traits("hour", "time")


def _is_age(phrases: list[Phrase], index: int, clause: Clause) -> bool:
    """I 25 YEAR with no verb is an age."""
    earlier = [
        phrase for phrase in phrases if phrase is not phrases[index] and not phrase.has("when")
    ]
    people = all(phrase.has("animate", "age") for phrase in earlier)
    return not clause.chain and not phrases[index].adposition and people


def _mark_rate(phrases: list[Phrase]) -> None:
    """DAY TWO TIMES is "twice a day", wherever DAY was signed."""
    units = [phrase for phrase in phrases if phrase.has("time") and phrase.has("unit")]
    period = next((p for p in units if not (p.modifiers or p.label or p.adposition)), None)
    counts = [p for p in phrases if (p.counted or p.has("price")) and not p.has("hour", "age")]
    count = next(
        (phrase for phrase in counts if phrase.has("times")), counts[0] if counts else None
    )
    if period and count and period.head.is_root:
        period.add_traits("rate", *["frequency"] * count.has("times"))
        phrases.remove(period)
        phrases.insert(phrases.index(count), period)
