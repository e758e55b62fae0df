"""The relation between two full clauses that were signed with no connective."""

from sonqol.generation.korean.morphology.word import Marker
from sonqol.generation.korean.syntax.clause import Clause, Link
from sonqol.generation.korean.syntax.frames import fits_frame
from sonqol.generation.korean.syntax.noun_relations import are_same_category


def find_nominal_link(clause: Clause, following: Clause) -> Link | None:
    """The link of a clause that ends in the copula."""
    if not clause.is_nominal or clause.is_question or clause.nouns[-1].has("gap"):
        return None
    complement = clause.nouns[-1]
    is_corrected = following.nouns and complement.shares_trait(
        following.nouns[0], "person", "time", "place", "food", "number", "vehicle", "payment"
    )
    if clause.markers == [Marker.NOT] and is_corrected and not following.nouns[0].is_interlocutor:
        return Link.INSTEAD
    if following.is_question:
        return (
            None
            if complement.has("name") or following.has_word_with("listener")
            else Link.BACKGROUND
        )
    if following.is_nominal and complement.shares_trait(
        following.nouns[-1], "person", "number", "food", "place"
    ):
        return Link.AND
    is_hindered = following.is_negated and not following.is_directive
    return (
        Link.REASON if is_hindered and complement.has("progressive", "first", "identity") else None
    )


def find_coordinating_link(clause: Clause, following: Clause, main: Clause) -> Link | None:
    """None where two sentences are more natural. `main` carries the mood of `following`."""
    is_complete = clause.has_marker(Marker.MAY, Marker.FORBIDDEN) or clause.has_question_word
    if is_complete or clause.predicate_has("thanks", "apology"):
        return None
    if following.predicate_has("thanks", "apology"):
        is_apart = clause.has_marker(Marker.INCOMPLETE, Marker.WISH) or (
            clause.predicate_has("obtains", "knows")
            and clause.has_marker(Marker.DONE)
            and not clause.predicate_has("done", "requestable", "contacts")
        )
        return None if is_apart else Link.REASON
    if _is_condition(clause, following, main):
        return Link.IF
    if main.is_question:
        return _find_link_to_question(clause, following)
    if not following.predicate.is_predicate or clause.has_marker(Marker.INCOMPLETE):
        return (
            Link.BACKGROUND
            if following.has_word_with("yet") and clause.has_marker(Marker.DONE)
            else None
        )
    if main.is_directive:
        return _find_link_to_directive(clause, following)
    if link := _find_contrast(clause, following):
        return link
    if _is_reason(clause, following):
        return Link.REASON
    if clause.predicate_has("ends") and following.predicate.is_verb:
        return _find_sequence(clause, following) or Link.AFTER
    if following.has_word_with("speaker", "listener") and not following.has_word_with("postposed"):
        is_parallel = (
            clause.participants and clause.predicate.word_class is following.predicate.word_class
        )
        is_same = clause.has_word_with("speaker") and following.has_word_with("speaker")
        return Link.AND if is_parallel and not (is_same or clause.has_marker(Marker.DONE)) else None
    return _find_sequence(clause, following)


def _is_state(clause: Clause) -> bool:
    """Whether it describes a situation, as against an action that someone takes."""
    is_modal = not clause.has_only_markers(Marker.DONE, Marker.TRY, Marker.GIVE)
    is_event = clause.predicate_has("cause", "done", "spontaneous") or clause.has_word_with(
        "weather"
    )
    return clause.predicate.is_adjective or is_modal or is_event


def _is_condition(clause: Clause, following: Clause, main: Clause) -> bool:
    """시간 있다 만나다 하자, 도착 연락 부탁 and 이 약 먹다 졸리다 ?"""
    if clause.has_word_with("past", "present") or clause.is_negated:
        return False
    is_route = clause.predicate_has("crosses") or (
        clause.predicate_has("motion", "gait")
        and clause.has_word_with("direction", "road", "position")
    )
    if (
        is_route
        and not clause.markers
        and following.predicate_has("exists", "spontaneous")
        and not following.is_negative
    ):
        return True
    is_open = main.is_directive or following.predicate_has("promises")
    if clause.predicate_has("arrival") and following.predicate_has("contacts"):
        return is_open and not (clause.has_word_with("speaker") and clause.has_marker(Marker.DONE))
    is_awaited = clause.predicate_has("arrival") and clause.has_word_with("awaited")
    if is_awaited and main.is_directive and not clause.markers:
        return True
    if clause.has_word_with("speaker") or clause.markers:
        return False
    if clause.predicate_has("exists") and not clause.is_negative:
        return main.is_directive and clause.has_word_with("contingent")
    if clause.predicate_has("needs"):
        return main.is_directive and following.predicate_has("contacts")
    is_effect = following.predicate_has("feeling", "effect") and not following.marker_sources[1:]
    return (
        main.is_question and is_effect and not _is_state(clause) and not following.has_question_word
    )


def _find_link_to_question(clause: Clause, following: Clause) -> Link | None:
    if clause.has_word_with("listener") and (_is_state(clause) or following.has_question_word):
        return None
    if following.is_nominal and len(following.words) == 1 and following.has_word_with("listener"):
        return None
    if clause.predicate_has("ends") and following.predicate.is_verb and not following.is_negative:
        return Link.AFTER
    has_happened = clause.has_marker(Marker.DONE) or clause.has_word_with("past")
    if _is_state(clause) or has_happened or following.is_negative:
        return Link.BACKGROUND
    if not following.predicate.is_verb or following.has_word_with("listener"):
        return Link.BACKGROUND
    return (
        Link.BACKGROUND
        if clause.has_word_with("speaker", "future")
        else _find_sequence(clause, following)
    )


def _find_link_to_directive(clause: Clause, following: Clause) -> Link | None:
    if clause.has_marker(Marker.WISH):
        return Link.BACKGROUND
    if clause.has_marker(Marker.DONE) and not clause.predicate_has("cause"):
        is_step = clause.predicate_has("selfward", "ends") and not clause.has_word_with("speaker")
        return Link.AFTER if is_step and not following.is_negated else Link.REASON
    if _is_state(clause):
        return Link.REASON
    # Else the first clause's subject would be the subject of the request too.
    has_subject = any(
        not fits_frame(n, clause.predicate) or n.has("speaker") for n in clause.participants
    )
    return Link.REASON if has_subject else _find_sequence(clause, following)


def _find_contrast(clause: Clause, following: Clause) -> Link | None:
    """An attempt that failed (-는데), or a wish or a fact that the next clause opposes (-지만)."""
    fails = following.is_negative and not following.predicate_has("feeling", "needs")
    persists = (
        following.has_word_with("yet", "again")
        and _is_state(following)
        and not following.has_marker(Marker.WISH, Marker.MUST)
    )
    if clause.is_negative:
        is_same = clause.predicate.text == following.predicate.text
        is_able = clause.has_marker(Marker.UNABLE, Marker.CANNOT) and following.has_marker(
            Marker.CAN
        )
        return Link.BUT if (is_same or is_able) and not following.is_negative else None
    is_attempt = clause.has_marker(Marker.DONE, Marker.TRY) or clause.predicate_has("attempts")
    if (
        is_attempt
        and not clause.predicate_has("cause")
        and not clause.has_marker(Marker.WISH, Marker.MUST, Marker.NEED)
        and (fails or persists)
    ):
        return Link.BACKGROUND
    is_revised = following.has_marker(
        Marker.WISH, Marker.MUST, Marker.NEED
    ) and clause.predicate_has("attempts")
    is_past = clause.has_marker(Marker.DONE) or clause.has_word_with("past")
    is_discovery = following.predicate_has("evaluates", "fails", "size") or (
        following.predicate_has("cause")
        and bool(following.nouns or clause.predicate_has("attempts"))
        and not following.has_word_with("body", "symptom", "speaker")
    )
    if (
        is_past
        and (is_discovery or is_revised)
        and clause.predicate.is_verb
        and not clause.predicate_has("cause")
    ):
        return Link.BACKGROUND
    if clause.has_marker(Marker.WISH, Marker.MUST, Marker.NEED) or clause.predicate_has("needs"):
        return Link.BUT if fails or following.predicate_has("obstacle") else None
    is_opposite = following.predicate.text in (
        clause.predicate.text,
        clause.predicate.get_value("antonym"),
    )
    is_able = clause.has_marker(Marker.CAN) or clause.predicate_has("praises", "compliments")
    if fails and (is_able or (is_opposite and not following.has_word_with("additive"))):
        return Link.BUT
    return (
        Link.BUT
        if clause.predicate_has("praises", "looks")
        and following.predicate_has("obstacle")
        and not (clause.predicate_has("obstacle") or following.has_word_with("speaker"))
        else None
    )


def _is_reason(clause: Clause, following: Clause) -> bool:
    """A state or a mishap is the reason for an action or a feeling that is signed after it."""
    first, then = clause.predicate, following.predicate
    is_qualified = then.is_adjective or not following.has_only_markers(Marker.DONE, Marker.ONGOING)
    if then.text == first.get_value("antonym") or (clause.has_marker(Marker.WISH) and is_qualified):
        return False
    if following.has_marker(Marker.UNABLE, Marker.CANNOT):
        return not (clause.has_marker(Marker.UNABLE) and not following.nouns and not clause.nouns)
    if clause.has_word_with("day") and following.has_word_with("day"):
        return (
            first.has("cause", "feeling") if then.is_verb else first.is_verb and then.has("feeling")
        )
    is_alternative = (
        clause.has_marker(Marker.NOT)
        and then.is_verb
        and not following.is_negated
        and not first.has("spontaneous", "arrives", "cause")
        and first.is_verb
    )
    happened = (
        first.has("cause", "spontaneous")
        or clause.has_marker(Marker.WISH, Marker.MUST, Marker.NEED)
        or clause.has_word_with("weather")
    )
    happened = happened or (clause.is_negated and not is_alternative)
    if then.is_verb:
        is_symptom_list = (
            clause.has_word_with("symptom", "body")
            and following.has_word_with("symptom")
            and not first.has("done")
            and not following.markers
        )
        return (
            first.is_adjective
            or happened
            or (
                then.has("cause", "feeling")
                and (not then.has("done") or following.has_word_with("body", "weight"))
                and not following.has_word_with("speaker")
            )
        ) and not is_symptom_list
    if (
        first.is_adjective
        and clause.nouns
        and following.nouns
        and are_same_category(clause.nouns[-1], following.nouns[-1])
        and not first.has("negative")
    ):
        return False
    if first.has("feeling") and then.has("feeling"):
        return following.has_word_with("body") != clause.has_word_with("body") and not then.has(
            "pain"
        )
    if then.has("pain") and (
        clause.has_word_with("symptom") or (first.is_adjective and clause.has_word_with("body"))
    ):
        return False
    is_effect = then.has("reacts", "needs") and not (then.has("praises") and following.nouns)
    is_list = first.is_adjective and not is_effect and not first.has("negative")
    return not is_list and (
        then.has("reacts", "needs")
        or (then.has("ambient") and not following.nouns)
        or (first.has("negative") and then.has("obstacle"))
        or (happened and first.is_verb)
    )


def _find_sequence(clause: Clause, following: Clause) -> Link | None:
    if clause.has_marker(Marker.WISH, Marker.MUST, Marker.NEED, Marker.ONGOING):
        return Link.AND if clause.markers == following.markers else None
    if clause.has_marker(Marker.DONE):
        is_later = following.has_word_with("day", "present") or following.predicate.is_adjective
        is_later = is_later or following.predicate_has("cause", "spontaneous")
        return Link.AFTER if clause.predicate.is_verb and not is_later else None
    # -어서 also says that the second action happens where the first one led, or with its result.
    leads_there = (
        clause.predicate_has("leads") and not clause.markers and not following.has_word_with("bare")
    )
    acts_there = following.predicate.is_verb and not following.predicate_has("motion")
    is_parallel = clause.predicate.word_class is following.predicate.word_class and _is_state(
        clause
    ) == _is_state(following)
    is_symptom_list = all(c.has_word_with("symptom", "body") for c in (clause, following))
    if not (
        leads_there
        or is_parallel
        or is_symptom_list
        or (clause.predicate.is_verb and following.predicate_has("done"))
        or (following.markers and following.predicate.is_verb)
        or clause.is_negated
    ):
        return None
    is_product = (
        clause.predicate_has("produces")
        and not following.nouns
        and following.predicate.get_slot("을")
    )
    return Link.SO if (leads_there and acts_there) or is_product else Link.AND
