"""Each clause's tense: signed, or else assumed."""

from itertools import pairwise

from sonqol.domain.sentence import Tense
from sonqol.generation.korean.morphology.word import Marker, Word, WordClass
from sonqol.generation.korean.syntax.clause import Clause, Link

_BY_TRAIT = {"past": Tense.PAST, "future": Tense.FUTURE, "present": Tense.PRESENT}
_EMBEDDING_LINKS = (Link.RELATIVE, Link.QUOTE, Link.WHETHER, Link.THING)


def assign_tenses(clauses: list[Clause]) -> None:
    """A time word holds until the next one, within its sentence and in those after it."""
    running: Tense | None = None
    previous = Clause([])
    for clause in clauses:
        has_time_word = any(noun.has("bare", "past", "future") for noun in clause.nouns)
        if has_time_word:
            running = _get_time_word_tense(clause.nouns)
        tense = _get_marker_tense(clause)
        if tense is None:
            tense = _get_interval_tense(clause.nouns) or running
            tense = None if _is_present_state(clause, tense, has_time_word) else tense
        if clause.link in _EMBEDDING_LINKS:
            running = None
        clause.tense_assumed = tense is None
        clause.tense = tense or _guess_tense(clause, previous)
        previous = clause
    for clause, following in pairwise(clauses):
        is_own = not clause.tense_assumed or clause.predicate_has("done")
        clause.marks_tense = (
            following.tense is not Tense.PAST and is_own and not following.is_directive
        )


def _get_marker_tense(clause: Clause) -> Tense | None:
    if clause.has_marker(Marker.DONE, Marker.INCOMPLETE):
        return Tense.PAST
    return Tense.FUTURE if clause.has_marker(Marker.WILL) else None


def _get_interval_tense(nouns: list[Word]) -> Tense | None:
    """3일 전 and 10분 후. 3일 전부터 still holds."""
    ends = (
        w.get_value("interval")
        for length, w in pairwise(nouns)
        if length.has("duration") and not w.particle
    )
    return next((Tense(end) for end in ends if end), None)


def _get_time_word_tense(nouns: list[Word]) -> Tense | None:
    dated = [noun for noun in nouns if not noun.has_all("present", "day")]  # 오늘 can be any.
    return next((tense for n in dated for trait, tense in _BY_TRAIT.items() if n.has(trait)), None)


def _is_present_state(clause: Clause, tense: Tense | None, has_time_word: bool) -> bool:
    """A past event leaves a present state, and one wants or plans now what is for tomorrow."""
    predicate = clause.predicate
    is_modal = not clause.has_only_markers(Marker.NOT, Marker.GIVE, Marker.TRY)
    if tense is Tense.PAST and not has_time_word:
        is_state = not predicate.is_verb or predicate.has("spontaneous", "persists", "negative")
        is_open = clause.is_question or (is_modal and not clause.has_marker(Marker.UNABLE))
        return (
            not predicate.has("done", "evaluates")
            and (is_state or is_open)
            and not clause.has_word_with("duration")
        )
    if tense is not Tense.FUTURE:
        return False
    is_state = predicate.has("exists", "rooted", "clausal", "scheduled")
    is_attitude = predicate.marker is Marker.WISH or predicate.has("thanks", "apology", "negative")
    is_farewell = predicate.has("encounter", "perceives") and all(
        w.has("time") or not w.is_noun() for w in clause.words
    )
    return (
        is_farewell
        or is_modal
        or is_state
        or is_attitude
        or not predicate.is_verb
        or clause.is_question
    )


def _guess_tense(clause: Clause, previous: Clause) -> Tense:
    """The present, except for what is told once it has happened, and for a promise."""
    if clause.predicate.is_adjective and clause.predicate_has("done"):
        return Tense.PAST  # 잘생겼어요
    if not clause.predicate.is_verb or clause.has_word_with("habitual") or clause.link is Link.IF:
        return Tense.PRESENT
    if previous.link is Link.SINCE or _is_past_event(clause, previous):
        return Tense.PAST
    if is_volunteered(clause):
        return Tense.FUTURE
    is_dated = clause.has_word_with("soon") or any(
        n.has("day") and not n.has("present") for n in clause.nouns
    )
    is_own = (
        all(noun.is_interlocutor for noun in clause.participants[:1]) and not clause.is_question
    )
    is_promise = clause.predicate_has("promises") and (is_dated or previous.link is Link.IF)
    return (
        Tense.FUTURE
        if is_promise and is_own and clause.has_only_markers(Marker.GIVE, Marker.SERVE)
        else Tense.PRESENT
    )


def is_volunteered(clause: Clause) -> bool:
    """설거지 나 하다: the speaker is signed after the task, and takes it on."""
    nouns = [noun for noun in clause.nouns if not noun.has("addressed")]
    index = next(
        (i for i, noun in enumerate(nouns) if noun.has("speaker") and not noun.has("possessive")), 0
    )
    is_focused = (
        index > 0
        and not nouns[index - 1].is_animate
        and not nouns[index - 1].has("present", "habitual")
    )
    return (
        is_focused
        and clause.predicate_has("volunteers")
        and not clause.markers
        and not clause.is_question
    )


def _is_past_event(clause: Clause, previous: Clause) -> bool:
    if clause.has_word_with("yet") and clause.is_negated:
        return (
            not clause.predicate_has("persists", "spontaneous")
            and not clause.has_word_with("gradable")
            and not clause.has_marker(Marker.CANNOT, Marker.FORBIDDEN)
        )
    is_missed = (
        clause.predicate_has("obtains")
        and clause.has_marker(Marker.UNABLE)
        and not clause.has_word_with("call")
    )
    if (is_missed and not clause.is_question) or (
        clause.denies_occurrence and not clause.predicate_has("persists", "spontaneous")
    ):
        return True
    if not clause.has_only_markers(Marker.NOT, Marker.TRY) or previous.link is Link.IF:
        return False
    is_dated = any(noun.has("time") and not noun.has("question") for noun in clause.nouns)
    if clause.predicate_has("done"):
        is_scheduled = clause.predicate_has("scheduled") and clause.has_word_with("time")
        return not (is_scheduled or (clause.predicate_has("planned") and is_dated))
    if any(word.word_class is WordClass.ADVERB and word.has("past") for word in clause.words):
        return True
    is_first_visit = clause.has_word_with("first") and clause.predicate_has("arrives")
    has_come = (
        previous.link is Link.IN_ORDER_TO
        and clause.predicate_has("arrives")
        and not clause.has_word_with("time")
        and not clause.is_question
    )
    if (
        has_come
        or is_first_visit
        or (clause.link is Link.BACKGROUND and clause.predicate_has("attempts"))
    ):
        return True
    if clause.predicate_has("tardy"):
        return clause.is_explained or clause.is_negated or clause.has_word_with("why")
    is_measured = any(
        n.has("duration") and not n.has("occurrences", "question") for n in clause.nouns
    )
    if (
        is_measured
        and clause.predicate_has("accumulates")
        and not is_dated
        and not clause.is_question
    ):
        return len([n for n in clause.nouns if n.has("duration")]) == 1
    continues = (
        previous.link in (Link.AND, Link.SO, Link.REASON)
        and previous.tense is Tense.PAST
        and previous.predicate_has("done")
        and not (
            is_dated
            or clause.markers
            or clause.predicate_has(
                "promises",
                "spontaneous",
                "persists",
                "feeling",
                "negative",
                "cause",
                "wishes",
                "clausal",
            )
        )
    )
    return (
        continues
        or (
            previous.link is Link.QUOTE
            and clause.predicate_has("reports")
            and not clause.predicate_has("thinks")
        )
    ) and not clause.is_question
