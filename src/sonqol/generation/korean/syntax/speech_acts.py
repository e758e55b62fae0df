"""What no sign marks: who is addressed, and whether a clause is a request or a question."""

from dataclasses import replace
from itertools import pairwise

from sonqol.domain.sentence import Mood, Participant
from sonqol.generation.korean.morphology.word import Marker, Word, get_word
from sonqol.generation.korean.syntax.clause import Clause
from sonqol.generation.korean.syntax.frames import fits_frame


def infer_speech_acts(clauses: list[Clause]) -> None:
    for clause in clauses:
        is_plea = clause.has_word_with("plea") and not clause.has_marker(Marker.WISH)
        if clause.predicate.is_verb and is_plea and not clause.is_directive:
            clause.markers.append(Marker.REQUEST)
    for index, clause in enumerate(clauses):
        starts_message = index == 0 or clauses[index - 1].is_phrase
        pronoun, person = get_word(clause.words, 0), get_word(clause.words, 1)
        if (
            starts_message
            and pronoun.has("postposed")
            and person.has("address", "title")
            and not (fits_frame(person, clause.predicate) or clause.is_nominal)
        ):
            clause.words[:2] = person, replace(pronoun, traits=pronoun.traits - {"postposed"})
        if starts_message and _starts_with_addressee(clause, clauses[-1]):
            clause.words[0] = replace(
                clause.words[0].add_traits("addressed"), participant=Participant.ADDRESSEE
            )
    for clause, following in pairwise(clauses):  # 잠깐 기다리다 나 화장실 가다
        is_urged = clause.has_word_with("urging") and get_word(following.words, 0).has("speaker")
        if is_urged and not clause.link and (marker := _infer_directive([clause])):
            clause.markers.append(marker)
            clause.assumed_mood = Mood.REQUEST
    last = clauses[-1]
    if last.is_question or any(clause.has_word_with("why") for clause in clauses):
        return
    if marker := _infer_directive(clauses):
        last.markers.append(marker)
        last.assumed_mood = Mood.REQUEST
    elif _is_question(last):
        last.markers.append(Marker.QUESTION)
        last.assumed_mood = Mood.QUESTION


def _starts_with_addressee(clause: Clause, last: Clause) -> bool:
    person, following = get_word(clause.words, 0), get_word(clause.words, 1)
    if not person.is_noun() or person.particle or person.before or person.after or clause.is_phrase:
        return False
    if person.has("vocative"):
        return len(clause.words) > 1 or clause.predicate.is_predicate
    if not person.has("address", "title", "name") or person.has("place") or following.has("title"):
        return False
    if following.is_interlocutor:
        return _is_addressed_before_pronoun(following, clause)
    if following.has("attribute", "body", "dwelling", "kin") or following.has_all("event", "day"):
        return False
    if clause.is_directive or clause.predicate_has("advice"):
        return not (clause.predicate_has("summons") and len(clause.nouns) == 1)
    if clause.predicate.is_adjective and clause.predicate_has("thanks", "apology"):
        return True
    return _is_outside_frame(person, following, clause, last)


def _is_addressed_before_pronoun(pronoun: Word, clause: Clause) -> bool:
    """엄마 나 늦다 addresses 엄마, but 엄마 나 부르다 has the speaker as its object."""
    predicate = clause.predicate
    if pronoun.particle or clause.has_word_with("together"):
        return pronoun.particle in ("도", "만")
    if pronoun.has("listener") or clause.is_directive:
        return True
    slots = (slot for slot in predicate.slots if slot.likely and slot.particle in ("을", "에게"))
    takes_person = any(
        "person" in slot.traits or ("any" in slot.traits and len(clause.nouns) == 2)
        for slot in slots
    )
    is_object = takes_person and len(clause.participants) < 3 and not pronoun.has("possessive")
    is_own = clause.has_marker(Marker.WISH, Marker.CAN, Marker.UNABLE, Marker.MAY) or predicate.has(
        "receives"
    )
    return (is_own or not is_object) and not pronoun.has("postposed")


def _is_outside_frame(person: Word, following: Word, clause: Clause, last: Clause) -> bool:
    """Whether the clause has another subject, so that `person` can only be addressed."""
    predicate, is_official = clause.predicate, person.has("title", "stranger")
    if last.is_question and clause.has_marker(Marker.MAY, Marker.ALLOWED, Marker.CAN):
        return True
    is_impersonal = predicate.has("needs") or predicate.marker is Marker.CAN
    is_asked = is_impersonal or (clause.has_marker(Marker.DONE) and following.has("food"))
    if clause.is_nominal and clause.has_word_with("what") and len(clause.nouns) > 2:
        return following.has("time", "demonstrative", "deictic")
    if is_official and ((last.is_question and is_asked) or following.has("inquiry")):
        return True
    if predicate.has("feeling") or not following.is_noun() or following.has("time", "question"):
        return False
    has_subject = (
        predicate.get_slot("subject") and not fits_frame(person, predicate)
    ) or following.has("demonstrative", "deictic", "here")
    if last.is_question or last.is_directive:
        return (
            bool(has_subject)
            or (is_official and following.is_thing)
            or (clause.is_nominal and clause.has_word_with("where") and following.is_thing)
        )
    return bool(has_subject) and is_official


def _infer_directive(clauses: list[Clause]) -> Marker | None:
    """물 주다, 빨리 오다 and 감기 조심, with no agent and no past time."""
    *earlier, last = clauses
    if (
        not last.predicate.is_verb
        or not last.has_only_markers(Marker.GIVE)
        or last.has_word_with("past")
    ):
        return None
    if last.has_marker(Marker.GIVE) or last.predicate.text.endswith("주다"):
        return Marker.REQUEST if _is_request_to_give(earlier, last) else None
    if any(not person.has("listener") for person in last.participants):
        return None
    if last.predicate_has("advice") or last.has_word_with("advising"):
        return None if any(c.has_word_with("speaker") for c in earlier) else Marker.COMMAND
    is_urged = last.has_word_with("urging", "addressed") or last.predicate_has("helps")
    follows_prohibition = earlier and earlier[-1].has_marker(Marker.DONT)
    has_thing_subject = last.predicate_has("arrives") and any(
        n.has("weather", "vehicle", "text") for n in last.nouns
    )
    is_advised = (
        last.has_word_with("urging")
        and last.predicate_has("selfward")
        and not last.has_word_with("time")
    )
    is_advised = is_advised and not any(clause.has_word_with("speaker") for clause in earlier)
    if (
        follows_prohibition
        or is_advised
        or (is_urged and last.predicate_has("requestable") and not has_thing_subject)
    ):
        return Marker.REQUEST if last.predicate_has("requestable") else Marker.COMMAND
    return None


def _is_request_to_give(earlier: list[Clause], last: Clause) -> bool:
    for clause in earlier[-1:]:  # 어제 엄마 오다 돈 주다 tells what the same agent did next.
        is_action = clause.predicate.is_verb and not (
            clause.predicate_has("cause", "attempts", "craved") or clause.markers
        )
        has_agent = bool(clause.participants) and not clause.has_word_with("speaker")
        if is_action and (has_agent or clause.has_word_with("past")):
            return False
    people = [
        n
        for n in last.nouns
        if n.has("person", "name", "animal", "plant", "gap") and not n.has("addressed")
    ]
    if not people:
        return True
    if len(people) > 1 or people[0].has("listener"):
        return False
    # 경찰 부르다 주다 names the one to call, and 나 물 주다 the one to give to.
    is_favor = last.has_marker(Marker.GIVE) or last.predicate_has("favor")
    is_object = len(last.nouns) == 1 and fits_frame(people[0], last.predicate, "을")
    return (is_favor and is_object) or (
        people[0].has("speaker") and not last.has_word_with("future")
    )


def _is_question(clause: Clause) -> bool:
    """A signer does not tell the listener what the listener did, has or feels."""
    listener = next((noun for noun in clause.nouns if noun.has("listener")), None)
    if listener is None or clause.is_closed or clause.has_word_with("speaker"):
        return False
    if listener.has("postposed", "copied"):
        return not clause.predicate_has("looks", "praises", "thanks", "apology", "compliments")
    is_private = clause.has_marker(Marker.DONE, Marker.WISH, Marker.EVER) or clause.predicate_has(
        "exists"
    )
    return (
        listener is clause.nouns[0]
        and is_private
        and not fits_frame(listener, clause.predicate, "을")
    )
