"""How likely a noun is to belong with the next one, as a cost: the lower, the likelier."""

from sonqol.generation.signing.features import Case, Person
from sonqol.generation.signing.phrase_order import can_be_owned, is_size, is_target
from sonqol.generation.signing.tree import Function, Phrase
from sonqol.generation.signing.word import Word

_LISTABLE = (
    ("food", "drink"),
    ("kin",),
    ("animal",),
    ("clothes",),
    ("text", "tool"),
    ("day",),
    ("body",),
    ("game",),
    ("language",),
    ("ailment",),
    ("trade",),
    ("relative",),
    ("container",),
    ("surface",),
    ("weather",),
    ("material",),
    ("destination",),
)

# For a living owner: the first row that describes what is owned.
_OWNED = (
    (("label", "attribute_of"), 0.3),
    (("body", "measure"), 0.35),
    (("kin", "relative"), 0.6),
    (("time", "weather", "unit"), 3.0),
    (("food", "drink", "language", "game"), 2.0),
    (("trade", "event"), 1.6),
    (("destination", "person"), 1.4),
    (("abstract", "unknown"), 1.0),
)

# The first noun's traits, the second's, and the cost.
_COMPOUNDS = (
    (("day", "month"), ("unit",), 0.05),
    (("name",), ("category", "destination"), 0.4),
    (("device", "vehicle", "place", "money", "text", "abstract", "tool"), ("label",), 0.3),
    (("place", "vehicle", "abstract", "event", "device"), ("fee",), 0.2),
    (("nation",), ("language", "food", "show", "text", "abstract", "collective", "clothes"), 0.4),
    (("vehicle",), ("destination",), 1.0),
    (("vehicle", "show", "event"), ("text",), 1.2),
    (("animal",), ("food", "drink"), 1.5),
    (("food",), ("drink",), 1.2),
    (("abstract", "language", "game"), ("event", "trade", "collective"), 0.9),
    (("place", "collective", "event", "text", "show"), ("of_place",), 0.4),
    (("place",), ("trade",), 1.5),
    (("abstract", "money", "unknown"), ("attribute_of",), 0.25),
    (("institution", "service"), ("abstract", "text", "event"), 0.7),
    (("abstract", "unknown"), ("abstract", "event", "text", "destination", "collective"), 0.9),
    (("place", "text", "event", "language", "money", "game", "device"), ("abstract",), 1.1),
    (("abstract", "unknown", "institution", "text"), ("unknown",), 1.1),
    (("body",), ("ailment", "trade"), 0.5),
)
_UNRELATED_COMPOUND = 2.6
_UNRELATED_LIST = 2.8


def score_links(phrase: Phrase, following: Phrase) -> dict[Function, float]:
    """An answer with a cost of zero rules out every other function."""
    if not phrase.nominal or not following.nominal or phrase.adposition:
        return {}
    if phrase.conjunction:
        return {Function.LISTED: 0}
    case = phrase.head.signed.case
    if case is Case.GENITIVE:
        return {Function.OWNER: 0}
    if phrase.has("own") and can_be_owned(following):
        return {Function.OWNER: 0}
    if following.has("inside") and case is Case.NOMINATIVE:
        in_general = phrase.has("place", "event", "time") and not phrase.has("ownable")
        return {Function.COMPOUND if in_general else Function.OWNER: 0}
    if case is not Case.NOMINATIVE or phrase.has("gap") or following.has("gap"):
        return {}
    if phrase.has("inside"):
        return {}
    if (
        following.has("any")
        and following.has("possessed")
        and can_be_owned(phrase)
        and not phrase.has("animate", "time", "place")
    ):
        return {Function.OWNER: 0.3}
    if phrase.has("foreign") and following.has("foreign"):
        return {Function.TITLE: 0}
    costs = {
        Function.OWNER: _score_owner(phrase, following),
        Function.COMPOUND: _score_compound(phrase, following),
        Function.TITLE: _score_title(phrase, following),
        Function.TARGET: _score_target(phrase, following),
        Function.LISTED: _score_list(phrase, following),
    }
    apart = 1.5 * phrase.has("setting")
    return {function: cost + apart for function, cost in costs.items() if cost is not None}


def is_address(phrase: Phrase, following: Phrase) -> bool:
    """STREET 25 FLAT 14 lists the parts of one address."""
    is_part = phrase.has("street") or (phrase.has("place") and bool(phrase.label))
    return is_part and following.has("place") and bool(following.label)


def are_alike(word: Word, other: Word) -> bool:
    if word.has("name") or other.has("name"):
        return word.has("name") and other.has("name") and word.has("place") == other.has("place")
    return any(word.has(*kinds) and other.has(*kinds) for kinds in _LISTABLE)


def _is_ownable(phrase: Phrase) -> bool:
    singled_out = phrase.modified_by("demonstrative", "wh") and not phrase.has("body")
    is_age = phrase.has("age") and phrase.counted
    return can_be_owned(phrase) and not (
        singled_out
        or is_age
        or phrase.has("name")
        or (phrase.is_time and not phrase.has("spatial"))
    )


def _score_owner(phrase: Phrase, following: Phrase) -> float | None:
    if not _is_ownable(following) or phrase.head.is_number or phrase.has("any", "negative", "hour"):
        return None
    signed = following.head.signed.possessor
    if signed is not None:
        return 0.2 if signed is phrase.head.person and phrase.has("animate") else None
    if phrase.has("trade") and following.has("destination"):
        return 2.6
    if phrase.has("animal") and not following.has("body", "label", "attribute_of", "relative"):
        return None
    if following.has("language") and not phrase.has("personal", "kin"):
        return None
    if Case.GENITIVE in phrase.head.likely_cases:
        return 0.05
    if phrase.has("unlabelled") and following.has("kin", "relative", "body", "label"):
        return 0.8
    is_portion = phrase.has("food", "drink") and following.has("unit") and not following.counted
    if is_portion or (phrase.has("place") and following.has("region")):
        return 0.5
    if not phrase.has("animate") or phrase.has("thing"):
        return 0.3 if following.has("attribute_of", "naming") and not phrase.has("time") else None
    cost = next((cost for kinds, cost in _OWNED if following.has(*kinds)), 0.9)
    if (
        following.has("kin", "relative")
        and not phrase.has("personal")
        and not following.has("spouse")
    ):
        cost += 0.6
    if following.has("food") and following.has("body"):
        cost += 0.5
    return cost + phrase.has("wh") + 0.5 * following.counted


def _score_compound(phrase: Phrase, following: Phrase) -> float | None:
    if following.modifiers or not can_be_owned(following) or not can_be_owned(phrase):
        return None
    if following.has("street") and phrase.has("name", "unknown"):
        return 0.05
    if following.has("part") and not phrase.has("animate", "time"):
        return 0.7
    if phrase.has("rate", "date") or following.has("rate", "date"):
        return None
    signed = following.head.signed.possessor
    if following.has("name", "possessed", "foreign") or signed not in (None, Person.THIRD):
        return None
    if phrase.has("kin") or (phrase.has("person") and not phrase.has("nation", "collective")):
        return None
    if signed is Person.THIRD:
        return 0.2
    if following.has("person") and not following.has("trade", "of_place", "collective"):
        return None
    for firsts, seconds, cost in _COMPOUNDS:
        if phrase.has(*firsts) and following.has(*seconds):
            return cost
    unrelated = phrase.has("animate", "time") or following.has("animate", "time")
    plausible = phrase.has("unknown", "place", "abstract") or following.has(
        "unknown", "place", "text"
    )
    return _UNRELATED_COMPOUND if plausible and not unrelated else None


def _score_target(phrase: Phrase, following: Phrase) -> float | None:
    return 0.2 if is_target(phrase, following) else None


def _score_title(phrase: Phrase, following: Phrase) -> float | None:
    if is_size(phrase, following):
        return 0.05
    if phrase.has("unit") and phrase.counted and not phrase.has("age", "times"):
        if phrase.has("money") and following.has("cash"):
            return 0.05
        if phrase.has("time", "money"):
            return (
                0.1
                if following.has("unit") and following.has("time") == phrase.has("time")
                else None
            )
        return 0.1 if can_be_owned(following) else None
    if phrase.has("unlabelled") and not phrase.has("animate", "place") and can_be_owned(following):
        # It may as well be an adjective, and then no ending is the safe choice.
        return 1.2 + 1.2 * following.has("animate")
    if following.modifiers:
        return None
    if phrase.has("name") and phrase.has("person"):
        return (
            0.1
            if following.has("surname", "title")
            or (phrase.has("surname") and following.has("name"))
            else 0.9
            if following.has("kin")
            else None
        )
    if following.has("name") and following.has("person") and phrase.has("kin", "trade", "relative"):
        return 0.9
    if (
        phrase.has("material")
        and following.head.is_noun
        and not following.has("animate", "mass", "time")
    ):
        return 0.8
    return 0.1 if phrase.has("personal") and following.has("reflexive", "any") else None


def _score_list(phrase: Phrase, following: Phrase) -> float | None:
    if is_address(phrase, following):
        return 0.05
    if phrase.has("personal") and following.has("personal"):
        return 2.0
    if phrase.has("personal", "wh", "demonstrative") or following.has("personal", "wh", "age"):
        return None
    if not are_alike(phrase.head, following.head):
        return _UNRELATED_LIST
    return (
        0.9
        + 0.8 * phrase.has("place")
        + 0.5 * (bool(following.modifiers) != bool(phrase.modifiers))
    )
