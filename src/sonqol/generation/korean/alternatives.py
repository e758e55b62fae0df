"""The other readings that a gloss list allows: who does what, the mood and the tense."""

from collections.abc import Iterator

from sonqol.domain.sentence import Grammar, Mood, Participant, Tense, WordChoice
from sonqol.generation.korean.morphology.word import NULL_WORD, Marker
from sonqol.generation.korean.syntax.clause import Clause
from sonqol.generation.korean.syntax.frames import ADDRESSED, SUBJECT

_OBJECT_ROLES = ("을", "에게", "와")


def propose_choices(clauses: list[Clause], grammar: Grammar) -> Iterator[WordChoice]:
    """Choices that give another reading of realized `clauses`, the likeliest first."""
    chosen = {choice.source for choice in grammar.choices if choice.participant}
    roles = [
        c
        for clause in clauses
        for c in _propose_roles(clause, clause is clauses[0])
        if c.source not in chosen
    ]
    finals = [
        c for c in reversed(clauses) if c.link is None and c.predicate.is_predicate and c.sources
    ]
    for clause in finals:
        if clause.assumed_mood:
            yield WordChoice(_get_source(clause), mood=Mood.STATEMENT)
    yield from roles[:1]
    for clause in finals:
        yield from _propose_tenses_and_request(clause)
    yield from roles[1:]


def _get_source(clause: Clause) -> int:
    source = clause.predicate_source
    assert source is not None
    return source


def _propose_roles(clause: Clause, is_first: bool) -> Iterator[WordChoice]:
    predicate = clause.predicate
    for index, (noun, role) in enumerate(zip(clause.nouns, clause.roles, strict=False)):
        if (
            not noun.has("person", "name")
            or noun.has("question", "place", "vocative")
            or noun.particle
            or not noun.sources
        ):
            continue
        can_be_object = any(
            "person" in slot.traits or ("any" in slot.traits and predicate.is_verb)
            for slot in predicate.slots
            if slot.particle in ("을", "에게") and slot.likely
        )
        is_alone = len(clause.participants) == 1
        can_be_addressed = is_first and index == 0 and noun.has("address", "title", "name")
        for participant, is_possible in (
            (
                Participant.OBJECT,
                can_be_object
                and (
                    role == ADDRESSED
                    or (
                        role == SUBJECT
                        and (is_alone or noun.has("postposed"))
                        and not (noun.is_interlocutor and is_alone)
                    )
                ),
            ),
            (
                Participant.SUBJECT,
                role in (ADDRESSED, *_OBJECT_ROLES)
                and SUBJECT not in clause.roles
                and not clause.is_directive
                and not noun.has("speaker"),
            ),
            (
                Participant.ADDRESSEE,
                can_be_addressed
                and role != ADDRESSED
                and (clause.is_question or clause.is_directive or len(clause.nouns) > 1),
            ),
        ):
            if is_possible:
                yield WordChoice(noun.sources[-1], participant=participant)


def _propose_tenses_and_request(clause: Clause) -> Iterator[WordChoice]:
    if clause.is_directive or not clause.predicate.is_verb:
        return
    source, is_plain = _get_source(clause), clause.has_only_markers(Marker.GIVE)
    is_agentless = clause.subject is NULL_WORD or clause.subject.has("listener")
    can_request = (
        is_plain
        and is_agentless
        and clause.mood is None
        and not clause.is_question
        and clause.tense is not Tense.PAST
        and not clause.predicate_has("spontaneous", "cause", "clausal")
    )
    tenses = []
    if clause.tense_assumed and clause.has_only_markers(
        Marker.NOT, Marker.UNABLE, Marker.GIVE, Marker.TRY
    ):
        tenses = [tense for tense in (Tense.PRESENT, Tense.PAST) if tense is not clause.tense]
        is_intended = is_plain and not clause.predicate_has(
            "spontaneous", "done", "clausal", "negative"
        )
        tenses += [Tense.FUTURE] * (is_intended and clause.tense is Tense.PRESENT)
    choices = [WordChoice(source, tense) for tense in tenses]
    if can_request:
        choices.insert(1, WordChoice(source, mood=Mood.REQUEST))
    yield from choices
