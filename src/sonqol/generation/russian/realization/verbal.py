"""Writes a clause whose predicate is a verb, a modal word or "there is"."""

from sonqol.domain.sentence import Tense
from sonqol.generation.russian.morphology.declension import get_agreement
from sonqol.generation.russian.realization.government import (
    DATIVE,
    GENITIVE,
    HOLDER,
    NOMINATIVE,
    Marking,
    choose_marking,
)
from sonqol.generation.russian.realization.layout import Layout, Position, choose_position
from sonqol.generation.russian.realization.nominals import PRONOUNS, write_group
from sonqol.generation.russian.realization.predicates import (
    is_infinitival,
    write_finite,
    write_infinitives,
)
from sonqol.generation.russian.realization.subjects import (
    find_agreement,
    is_absent,
    list_gender_assumptions,
    make_subject_pronoun,
)
from sonqol.generation.russian.syntax.reading import read_entry
from sonqol.generation.signing.features import Case, Person
from sonqol.generation.signing.plan import Plan, describe_person
from sonqol.generation.signing.sentences import WrittenWord
from sonqol.generation.signing.tree import Function, Phrase, group_phrases


def write_verbal_clause(plan: Plan) -> list[WrittenWord]:
    clause, layout = plan.clause, Layout()
    groups = group_phrases(clause.phrases)
    subject = next((group for group in groups if _is_subject(plan, group[-1])), None)
    place_phrases(plan, layout, [g for g in groups if g is not subject], groups)
    agreement = find_agreement(plan, subject)
    finite = write_finite(plan, agreement)
    last = clause.chain[-1].word
    shows_gender = last.has("duty", "human") or (last.is_verb and plan.tense is Tense.PAST)
    if finite and shows_gender and not clause.request:
        finite[0].assumed += list_gender_assumptions(plan, agreement)
    if subject:
        _place_subject(plan, layout, subject, finite)
    elif _needs_pronoun(plan) and (pronoun := make_subject_pronoun(plan, agreement)):
        layout.add(Position.SUBJECT, write_group(plan, [pronoun], NOMINATIVE))
    if finite and not subject and last.is_verb:
        finite[0].assumed += plan.person_assumptions
    if clause.lacks_reflexive:
        layout.add(Position.MANNER, [WrittenWord("себя")])
    if clause.is_hortative:
        layout.add(Position.HORTATIVE, [_write_hortative(plan)])
    layout.add(Position.FINITE, finite)
    layout.add(Position.INFINITIVE, write_infinitives(plan))
    return layout.flatten()


def place_phrases(
    plan: Plan, layout: Layout, groups: list[list[Phrase]], signed_order: list[list[Phrase]]
) -> None:
    """Add `groups`, which are neither the subject nor the predicate, to `layout`."""
    clause = plan.clause
    for group in groups:
        earlier = signed_order[: signed_order.index(group)]
        is_leading = all(g[-1].is_time or g[-1].has("where") for g in earlier)
        marking = choose_marking(group[-1], clause)
        if marking.preposition == "в" and any(phrase.has("street") for phrase in group):
            marking = marking._replace(preposition="на")
        position = choose_position(group, clause, marking, is_leading=is_leading)
        if _is_experiencer(plan, group[-1], marking) and position is not Position.QUESTION:
            position = Position.SUBJECT
        elif clause.request and group[-1].has("body") and group[-1].case is Case.ACCUSATIVE:
            holder, group = split_holder(group)
            layout.add(Position.PRONOUN, write_group(plan, holder, DATIVE) if holder else [])
        elif plan.impersonal and group[-1].case is Case.ACCUSATIVE:
            holder, group = split_holder(group)
            layout.add(Position.SUBJECT, write_group(plan, holder, HOLDER) if holder else [])
        elif _follows_hour(group, earlier):
            marking, position = (
                GENITIVE,
                choose_position(earlier[-1], clause, marking, is_leading=is_leading),
            )
        layout.add(position, write_group(plan, group, marking))


def split_holder(group: list[Phrase]) -> tuple[list[Phrase], list[Phrase]]:
    """The living owner, which is written у меня, and the rest of `group`."""
    owners = [
        index + 1
        for index, phrase in enumerate(group[:-1])
        if phrase.function is Function.OWNER and phrase.has("animate", "unknown")
    ]
    cut = max(owners, default=0)
    return group[:cut], group[cut:]


def write_assumed_holder(plan: Plan, phrase: Phrase, marking: Marking) -> list[WrittenWord]:
    """A head that hurts, or a name, is the signer's; in a question, the addressee's."""
    default = plan.default_owner
    chosen = plan.chosen_person
    person, assumed = plan.choose_person(
        phrase.words, default if chosen is None else chosen, chosen is None
    )
    if person is None:
        return []
    is_feminine = plan.topic is not None and get_agreement(plan.topic.head).gender == "femn"
    pronoun = "она" if person is Person.THIRD and is_feminine else PRONOUNS[person]
    tokens = write_group(plan, [Phrase(read_entry(pronoun))], marking)
    tokens[-1].sources = phrase.head.indexes
    tokens[-1].assumed = (describe_person(person),) if assumed else ()
    return tokens


def _follows_hour(group: list[Phrase], earlier: list[list[Phrase]]) -> bool:
    """в 8 часов утра"""
    is_daypart = len(group) == 1 and group[0].has("daypart") and not group[0].adposition
    return is_daypart and bool(earlier) and earlier[-1][-1].has("hour")


def _is_subject(plan: Plan, phrase: Phrase) -> bool:
    if plan.passive:
        objects = (other for other in plan.clause.phrases if other.case is Case.ACCUSATIVE)
        return phrase is next(objects)
    return phrase.function is Function.SUBJECT


def _is_experiencer(plan: Plan, phrase: Phrase, marking: Marking) -> bool:
    """у меня есть, мне нужно and мне нравится begin with the person."""
    clause = plan.clause
    word = clause.governor or clause.phrases[-1].head
    if marking == HOLDER:
        return phrase.case is not Case.ABLATIVE and (phrase.has("animate") or not word.is_verb)
    is_affected = word.has("subjectless") and phrase.has("animate")
    return is_affected or (marking == DATIVE and word.has("need", "dative_first", "felt"))


def _needs_pronoun(plan: Plan) -> bool:
    last = plan.clause.chain[-1].word
    is_finite = last.has("duty") or (last.is_verb and not is_infinitival(plan))
    return is_finite and not plan.clause.chain[0].word.has(
        "thing_subject", "dative_first", "costs", "subjectless"
    )


def _write_hortative(plan: Plan) -> WrittenWord:
    signed = [word for word in plan.clause.markers if word.has("hortative")]
    familiar = plan.addressee is Person.SECOND_SINGULAR
    sources = tuple(index for word in signed for index in word.indexes)
    return WrittenWord("давай" if familiar else "давайте", sources=sources)


def _place_subject(
    plan: Plan, layout: Layout, subject: list[Phrase], finite: list[WrittenWord]
) -> None:
    clause, head = plan.clause, subject[-1]
    verb, last = clause.chain[0].word, clause.chain[-1]
    is_contrasted = plan.previous is not None and plan.previous.person.is_speaker
    if (
        clause.request
        and head.has("personal")
        and finite
        and len(subject) == 1
        and not is_contrasted
    ):
        finite[0].sources += tuple(index for word in head.words for index in word.indexes)
        return
    is_owned = verb.has("hurts", "thing_subject", "mishap") or head.has("body", "measure")
    if is_owned and not head.has("animate") and not verb.has("costs"):
        holder, rest = split_holder(subject)
        if holder and (holder[-1].head.is_root or verb.has("hurts")):
            layout.add(Position.SUBJECT, write_group(plan, holder, HOLDER))
            subject = rest
        elif head.has("body") and verb.has("hurts") and len(subject) == 1 and _opens_account(plan):
            layout.add(Position.SUBJECT, write_assumed_holder(plan, head, HOLDER))
    marking = NOMINATIVE
    if last.word.has("existential") or is_absent(plan):
        marking = GENITIVE if clause.is_negative else NOMINATIVE
    elif _is_dative_subject(plan) and head.has("animate", "unknown"):
        marking = DATIVE
    position = _choose_subject_position(plan, layout, subject, marking)
    layout.add(position, write_group(plan, subject, marking))


def _opens_account(plan: Plan) -> bool:
    return plan.previous is None and not plan.clause.mentions("animate")


def _is_dative_subject(plan: Plan) -> bool:
    chain = plan.clause.chain
    last = chain[-1].word
    is_impersonal = not last.is_verb and not last.has("duty", "human", "possibility")
    return is_infinitival(plan) or (
        (len(chain) > 1 or last.has("link=permission"))
        and (is_impersonal or last.has("dative_first"))
    )


def _choose_subject_position(
    plan: Plan, layout: Layout, subject: list[Phrase], marking: Marking
) -> Position:
    """A subject that is news follows its verb: болит голова, когда придёт автобус."""
    clause, head = plan.clause, subject[-1]
    verb = clause.chain[0].word
    if any(phrase.asks for phrase in subject):
        return Position.QUESTION
    is_asked = clause.asks and not layout.has(Position.QUESTION)
    if marking == DATIVE:
        may = is_asked and clause.has_auxiliary("link=permission") and head.has("personal")
        return Position.INNER_SUBJECT if may else Position.SUBJECT
    is_pronoun = len(subject) == 1 and head.has("personal", "demonstrative", "negative", "any")
    if is_pronoun:
        return Position.CLITIC_OBJECT if layout.has(Position.SUBJECT) else Position.SUBJECT
    if layout.has(Position.SUBJECT) or (verb.has("need") and not clause.is_negative):
        return Position.LATE_SUBJECT
    has_object = layout.has(Position.OBJECT, Position.COMPLEMENT, Position.RECIPIENT)
    if verb.has("existential"):
        is_described = (
            is_asked
            and (bool(head.modifiers) or len(subject) > 1 or head.has("elliptic", "ticket"))
        ) or clause.follows_verb(head.head)
        is_new = is_described or layout.has(Position.SETTING, Position.QUESTION)
        return Position.LATE_SUBJECT if is_new and not head.has("person") else Position.SUBJECT
    if has_object or len(clause.chain) > 1 or layout.has(Position.CLITIC_OBJECT):
        return Position.SUBJECT
    appears = (
        layout.has(Position.SETTING)
        and not clause.is_negative
        and (verb.has("motion", "copula") or not head.has("animate"))
    )
    appears &= not layout.has(Position.LATE_TIME)
    is_questioned = layout.has(Position.QUESTION) and not clause.mentions("why")
    return (
        Position.LATE_SUBJECT
        if appears or is_questioned or head.has("weather")
        else Position.SUBJECT
    )
