"""Clauses with no verb: what can be said to be what, to be where, or to be had."""

from math import inf

from sonqol.domain.signs import PartOfSpeech
from sonqol.generation.signing.features import Case
from sonqol.generation.signing.lexeme import Lexeme
from sonqol.generation.signing.tree import Clause, Function, Link, Phrase
from sonqol.generation.signing.word import LOCATIONS, Word

_IMPLICIT_EXISTENTIAL = Word(
    "", Lexeme("", PartOfSpeech.ADJECTIVE, frozenset({"existential", "implicit"}))
)
_MAX_SUBJECT_PHRASES = 4


def is_sum(phrase: Phrase) -> bool:
    return phrase.has("money") and phrase.has("unit")


def states_price(clause: Clause) -> bool:
    """TICKET HOW-MUCH and BREAD 200 TENGE say what a thing costs."""
    subject, predicate = clause.find(Function.SUBJECT), clause.find(Function.PREDICATE)
    if not subject or not predicate or not (predicate.has("price") or is_sum(predicate)):
        return False
    measured = subject.has("label", "attribute_of", "money", "measure", "time", "mass_time")
    return (
        subject.has("rent")
        or (not measured and not subject.has("person", "body"))
        or subject.has("demonstrative")
    )


def score_verbless(clause: Clause, *, continues: bool) -> float:
    """How unlikely the phrases are to be a whole clause. Infinite where they are no clause."""
    *earlier, predicate = clause.phrases
    nouns = [phrase for phrase in earlier if phrase.nominal and not phrase.is_time]
    if len(nouns) > _MAX_SUBJECT_PHRASES or predicate.has("attribute_only", "degree"):
        return inf
    if any(
        phrase.head.signed.case not in (Case.NOMINATIVE, Case.GENITIVE) for phrase in clause.phrases
    ):
        return 4.0
    # Only the first phrase may be a pronoun or a finished predicate.
    introduces = (
        bool(nouns) and nouns[0].has("demonstrative", "clothes") and not nouns[0].has("personal")
    )
    extra = 3.0 * any(phrase.has("personal") for phrase in nouns[1 + introduces :]) + 0.2 * len(
        nouns
    )
    extra += 3.0 * (introduces and any(phrase.has("naming") for phrase in nouns))
    extra += 2.0 * any(phrase.head.is_adjective for phrase in earlier)
    extra += 2.0 * any(one.has("name") and not two.has("name") for one, two in _pair_names(clause))
    extra += 3.0 * (len(nouns) > 1 and nouns[0].has("personal") and nouns[1].has("name"))
    if clause.negated:
        return 0.6 + extra
    if possession := _find_possession(clause):
        return (1.6 if possession.counted else 0.5) + extra
    has_setting = len(nouns) < len(earlier)
    if predicate.asks or (predicate.clitic and predicate.clitic.has("asks")):
        return 0.6 + extra if nouns or predicate.clitic else inf
    extra += 1.5 * (
        sum(word.has("comparable") for phrase in clause.phrases for word in phrase.words) > 1
    )
    if predicate.head.is_adjective:
        has_setting |= continues and predicate.has("human")
        return _score_quality(nouns, predicate, has_setting=has_setting) + extra
    if continues and not nouns and predicate.has("age") and predicate.counted:
        return 0.5
    if not nouns:
        is_news = predicate.has("peril", "weather", "ailment", "situation") and not predicate.has(
            "unit"
        )
        is_news |= has_setting and predicate.has("event", "day", "label")
        return (0.9 if has_setting else 1.6) if is_news and not predicate.adposition else inf
    is_occasion = predicate.has("event") and predicate.has("label") and has_setting
    return (0.6 if is_occasion else _score_equation(nouns, predicate)) + extra


def _pair_names(clause: Clause) -> list[tuple[Phrase, Phrase]]:
    """Each phrase after a NAME sign, with the phrase after it."""
    triples = zip(clause.phrases, clause.phrases[1:], clause.phrases[2:], strict=False)
    return [(one, two) for naming, one, two in triples if naming.has("naming")]


def _score_quality(nouns: list[Phrase], predicate: Phrase, *, has_setting: bool) -> float:
    is_graded = predicate.modified_by("degree")
    if not nouns:
        if predicate.has("felt", "human", "state_adjective") or is_graded:
            return 0.7 if has_setting or is_graded else 2.4
        return inf
    subject = nouns[-1]
    if subject.has("person") and predicate.has("human", "felt"):
        return 0.1 if subject.has("personal") else 0.6
    if (
        predicate.head.lexeme.frame
        or is_graded
        or subject.has("demonstrative", "measure", "any")
        or subject.modified_by("demonstrative")
    ):
        return 0.6
    if predicate.has("state_adjective", "felt"):
        return 0.8
    if subject.has("personal") and predicate.has("manner"):
        return 3.0
    return 2.8 if predicate.has("colour", "ordinal") else 1.8


def _score_equation(nouns: list[Phrase], predicate: Phrase) -> float:
    subject = nouns[-1]
    if any(phrase.has("naming") for phrase in nouns) and predicate.has("name", "unknown", "gap"):
        return 0
    if predicate.has("age") and predicate.counted:
        return 0.3
    if predicate.head.is_number and not predicate.has("hour"):
        return 0.3 if subject.has("label", "measure", "attribute_of", "money") else 3.0
    if predicate.is_time:
        return 0.9 if subject.has("event", "situation") else inf
    if predicate.has("unit") and predicate.counted:
        return 0.5 if subject.has("measure", "attribute_of") else 1.8 if is_sum(predicate) else inf
    if (
        predicate.has("peril", "situation", "weather")
        and not subject.has("animate")
        and not predicate.has("unit")
    ):
        return 0.5 if subject.has("place") else 0.9
    if nouns[0].has("demonstrative") and not nouns[0].has("personal"):
        return 1.6
    if subject.has("person") and predicate.has("trade", "nation", "name", "relative"):
        if subject.has("personal") and not predicate.has("relative"):
            return 0.3 if predicate.has("trade", "nation") else 0.9
        return 0.9 if predicate.has("trade", "nation") else 2.5
    is_located = predicate.has("where", "place") or predicate.adposition is not None
    return 2.0 + 0.6 * (not subject.has("person")) if is_located else inf


def _find_possession(clause: Clause) -> Phrase | None:
    """What a person is said to have: I ALLERGY, SISTER WEDDING, I TWO CHILD."""
    nouns = [p for p in clause.phrases if not p.is_time and not p.has("completive", "still")]
    if len(nouns) < 2 or not nouns[0].has("person") or nouns[0].adposition:
        return None
    last = nouns[-1]
    if not last.is_bare_noun or (
        nouns[0].head.signed.case is Case.GENITIVE and last.has("ailment")
    ):
        return None
    if (
        any(phrase.has("naming") for phrase in nouns)
        or last.head.signed.case is not Case.NOMINATIVE
    ):
        return None
    is_dated = any(phrase.is_time and not phrase.asks for phrase in clause.phrases)
    is_had = last.has("ailment", "situation") or (last.has("event") and is_dated)
    is_had &= not last.has("place", "label", "outdoors")
    is_had |= last.counted and not last.has("unit") and not last.asks
    is_had |= last.asks and last.counted and last.has("relative", "kin")
    return last if is_had else None


def supply_existential(clause: Clause) -> None:
    if not clause.chain and _find_possession(clause):
        clause.chain = [Link(_IMPLICIT_EXISTENTIAL, clause.negated)]
        clause.negated = False


def is_location(subject: Phrase, predicate: Phrase) -> bool:
    """Whether the predicate says where or when the subject is, rather than what it is."""
    if predicate.has("age"):
        return predicate.counted
    if subject.has("age"):
        return predicate.head.is_number or predicate.has("amount")
    if predicate.is_time and predicate.nominal:
        return not predicate.is_duration and subject.has(
            "event", "situation", "text", "money", "vehicle", "place"
        )
    if subject.has("demonstrative") and not subject.has("personal"):
        return False
    if subject.has("label") or (subject.has("place") and _classifies(subject, predicate)):
        return False
    attends = predicate.has("event", "vehicle") and subject.has("person")
    return not predicate.has("animate", "label") and (predicate.has(*LOCATIONS) or attends)


def _classifies(subject: Phrase, predicate: Phrase) -> bool:
    described = predicate.modified_by("comparable", "colour") and not predicate.has("name")
    return described or (subject.has("name") and predicate.has("category"))


def score_subject(phrase: Phrase, predicate: Phrase) -> float:
    if phrase.has("demonstrative", "gap") or predicate.has("gap", "wh", "belongs"):
        return 0.3
    if predicate.head.signed.case is not Case.NOMINATIVE or predicate.head.is_number:
        return 0.3
    if phrase.has("label", "attribute_of") or (predicate.has("unit") and predicate.counted):
        return 0.3 + 0.8 * (phrase.has("animate") and is_sum(predicate))
    if predicate.has("peril", "situation", "weather") and phrase.has("place"):
        return 5
    if is_location(phrase, predicate) or _is_same_kind(phrase.head, predicate):
        return 0.4 + 0.4 * (not phrase.has("animate"))
    return 1.6 if predicate.has("unknown") or phrase.has("unknown") else 5


def _is_same_kind(word: Word, predicate: Phrase) -> bool:
    if word.has("person") and predicate.has("person", "unknown"):
        return word.has("personal", "name") or not predicate.has("kin")
    if predicate.has("category") or any(other.is_adjective for other in predicate.modifiers):
        return word.has("animate") == predicate.has("animate")
    return False
