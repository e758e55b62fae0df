"""Clauses with no verb: where one ends, and the light verb that Korean may need for it."""

from dataclasses import replace

from sonqol.generation.korean.morphology.lookup import look_up_word
from sonqol.generation.korean.morphology.word import (
    NEGATIONS,
    NULL_WORD,
    Marker,
    Word,
    WordClass,
    get_last_word,
    get_word,
)
from sonqol.generation.korean.syntax.clause import Clause
from sonqol.generation.korean.syntax.frames import fits_frame


def is_nominal_clause(words: list[Word], after: list[Word]) -> bool:
    """나 농인, 이름 민수 and 화장실 어디 are complete, whatever is signed next."""
    last, previous, following = words[-1], get_word(words, len(words) - 2), get_word(after, 0)
    is_followed = following.text and following.word_class is not WordClass.MARKER
    if not (previous.is_noun() and last.is_noun() and is_followed) or last.particle:
        return False
    if (following.is_interlocutor or following.has("bare")) and all(
        word.ends_sentence for word in after[1:2]
    ):
        # A final pronoun is this clause's subject, or else asks `and you?`
        return following.has("listener") and words[0].has("speaker") and not last.has("question")
    verb = next((w for w in after if w.is_predicate or w.word_class is WordClass.MARKER), NULL_WORD)
    if last.has("question"):
        starts_clause = following.is_noun() and not following.has("question") and len(after) > 1
        return starts_clause and (
            not verb.is_predicate or last.has("amount") or previous.has("attribute")
        )
    if previous.has("naming") and last.has("name", "unknown", "gap"):
        is_object = verb is following and verb.get_slot("을") and not verb.has("encounter")
        return not (is_object or following.has("title"))
    if not verb.is_predicate and _is_parallel(previous, last, after):
        return True
    if (
        previous.has("speaker")
        and last.has("name")
        and len(words) == 2
        and following.has("identity", "age")
    ):
        return True
    if previous.has("identity") and last.has("speaker") and len(words) == 2:
        return following is not verb
    if last.has("identity") and len(words) <= 3 and (previous.has("speaker", "kin", "mate")):
        return verb.is_predicate and not _is_argument(last, verb, after)
    return _is_complement(previous, last, after) and (
        following is not verb
        or last.has("progressive")
        or (last.has("age") and any(w.has("yet") for w in after))
    )


def _is_complement(subject: Word, noun: Word, after: list[Word]) -> bool:
    following = after[0]
    if noun.has("progressive") and subject.has("act", "event"):
        is_setting = following.is_predicate or following.has("symptom", "message", "means")
        return not is_setting or any(word.marker is Marker.REQUEST for word in after)
    if noun.has("number", "region") and (
        subject.has("attribute") or subject.get_value("counter") == "도"
    ):
        return not following.has("number") and not (
            following.is_noun() and following.has("numbered")
        )
    if noun.has("counted") and noun.has("time") and subject.has("appointment", "event"):
        return following.is_interlocutor  # 예약 10 시 나 늦다
    if noun.has("first") and subject.has("here", "place", "pronoun"):
        return following.is_noun() or following.has("close")
    if noun.has("event") and (subject.has("day") or subject.has("kin", "speaker")):
        return following.has("speaker", "listener", "together") and subject.has("day")
    return noun.has("age")


def _is_parallel(subject: Word, complement: Word, after: list[Word]) -> bool:
    """엄마 선생님 아빠 의사: two people, and what each one is."""
    if (
        len(after) < 2
        or not subject.shares_trait(after[0], "person", "money", "attribute", "food")
        or complement.has("kin", "mate")
    ):
        return False
    return complement.shares_trait(after[1], "person", "number", "food", "place")


def _is_argument(person: Word, verb: Word, after: list[Word]) -> bool:
    """The 농인 of 우리 농인 돕다, as against that of 나 농인 돕다 부탁."""
    then = get_word(after, after.index(verb) + 1)
    if after[0].has("person") and not after[0].has("pronoun", "service"):
        return after[0].has("mate", "kin")  # 농인 친구
    if (
        then.marker in (*NEGATIONS, Marker.REQUEST)
        or then.has("apology")
        or verb.has("needs", "negative")
    ):
        return False
    return fits_frame(person, verb) and bool(verb.get_slot("에게") or not after[0].is_noun())


def supply_predicate(clause: Clause) -> None:
    """Korean needs a light verb where the signs have none."""
    last = get_last_word(clause.words)
    has_agent = clause.has_word_with("speaker", "listener") and clause.has_word_with("act")
    if has_agent and (transitive := clause.predicate.get_value("transitive")):
        clause.predicate = replace(look_up_word(transitive), sources=clause.predicate.sources)
    if clause.predicate is not NULL_WORD:
        return
    takes_copula = clause.has_only_markers(
        Marker.NOT, Marker.DONE, Marker.WILL, Marker.IMPOSSIBLE, Marker.CONDITION, Marker.SEEM
    )
    if clause.has_marker(Marker.REQUEST):
        clause.predicate = look_up_word("주다" if clause.nouns else "하다")
    elif clause.has_marker(Marker.WISH) and clause.nouns and not last.has("act", "thing", "gap"):
        clause.predicate = look_up_word("원하다")
        clause.markers = [marker for marker in clause.markers if marker is not Marker.WISH]
    elif not takes_copula or (last.has("how") and not clause.has_word_with("attribute")):
        goes = last.has("how") and clause.nouns and clause.nouns[-1].has("place")
        clause.predicate = look_up_word("가다" if goes else "하다")
    elif last.has("measures") and clause.nouns:
        is_trip = clause.has_word_with("place") and clause.has_word_with("clock", "vehicle")
        clause.predicate = look_up_word("걸리다" if is_trip else "되다")
    elif last.has("yet") and clause.nouns and not clause.is_negated:
        clause.words[-1] = replace(last.add_traits("unknown"), word_class=WordClass.NOUN)
