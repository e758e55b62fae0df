"""The other readings of a gloss list, as choices that would write them."""

from collections.abc import Iterator, Sequence

from sonqol.domain.sentence import Mood, Participant, Possessor, Tense, WordChoice
from sonqol.generation.signing.features import Case, Person
from sonqol.generation.signing.moods import is_requestable
from sonqol.generation.signing.plan import Plan
from sonqol.generation.signing.tenses import is_state
from sonqol.generation.signing.tree import Clause, Function

Reading = tuple[WordChoice, ...]


def list_readings(plans: Sequence[Plan]) -> list[Reading]:
    """Readings that differ in tense, mood or who does what, the likeliest first."""
    ranked = [*_list_tense_readings(plans), *_list_address_readings(plans)]
    for plan in reversed(plans):
        if plan.clause.chain and plan.clause.head and not plan.clause.is_aside:
            ranked += _list_mood_readings(plan, plan.clause.head.indexes[-1])
            ranked += _list_role_readings(plan)
    return [reading for _, reading in sorted(ranked, key=lambda pair: pair[0])]


def _list_tense_readings(plans: Sequence[Plan]) -> Iterator[tuple[float, Reading]]:
    """The actions of one account change tense together."""
    open_plans = [
        plan
        for plan in plans
        if plan.tense_assumed and plan.clause.governor and plan.clause.governor.is_verb
        if not (plan.clause.request or plan.clause.is_conditional or plan.deliberative)
    ]
    actions = [plan for plan in open_plans if not is_state(plan.clause)]
    deliberate = [plan for plan in actions if not plan.clause.chain[-1].word.has("mishap")]
    group = deliberate or actions or open_plans[-1:]
    if not group:
        return
    rank = 1.0 if deliberate else 5.0
    sources = [plan.clause.chain[0].word.indexes[-1] for plan in group]
    others = [Tense.FUTURE, Tense.PRESENT] if group[-1].tense is Tense.PAST else [Tense.PAST]
    others += [tense for tense in Tense if tense not in (*others, group[-1].tense)]
    for step, tense in enumerate(others):
        yield rank + 3 * step, tuple(WordChoice(source, tense=tense) for source in sources)


def _list_mood_readings(plan: Plan, source: int) -> Iterator[tuple[float, Reading]]:
    clause = plan.clause
    if plan.grammar.mood or any(
        c.mood and c.source in clause.indexes for c in plan.grammar.choices
    ):
        return
    if clause.mood_assumed and clause.request:
        yield 0.5, (WordChoice(source, tense=Tense.PAST),)
        yield 1.5, (WordChoice(source, tense=Tense.FUTURE),)
    elif clause.mood_assumed:
        yield 0.5, (WordChoice(source, mood=Mood.STATEMENT),)
    elif not clause.asks and not clause.request and not clause.is_conditional:
        subject = clause.find(Function.SUBJECT)
        if is_requestable(clause) and (subject is None or _can_yield_subject(clause)):
            yield 2.0, (WordChoice(source, mood=Mood.REQUEST),)
        if plan.person.is_addressee:
            yield 0.8, (WordChoice(source, mood=Mood.QUESTION),)


def _can_yield_subject(clause: Clause) -> bool:
    """Whether a request leaves the subject a function: its addressee, or a free complement."""
    subject, verb = clause.find(Function.SUBJECT), clause.governor
    if not subject or not verb or not subject.has("person"):
        return False
    filled = {phrase.slot for phrase in clause.phrases}
    free = [slot for slot in verb.lexeme.frame if slot not in filled]
    takes_person = any("animate" in slot.kinds for slot in free) or (
        verb.has("on_people", "summons", "carries") and any(s.case is Case.ACCUSATIVE for s in free)
    )
    return subject.head.person.is_addressee or takes_person


def _list_role_readings(plan: Plan) -> Iterator[tuple[float, Reading]]:
    clause = plan.clause
    if clause.mentions("as_subject", "as_object") or clause.request:
        return
    subject = clause.find(Function.SUBJECT)
    people = [p for p in clause.phrases if p.has("person") and p.head.is_root and not p.adposition]
    other = next((phrase for phrase in people if phrase.function is Function.COMPLEMENT), None)
    if other and clause.chain[0].word.is_verb and (subject is None or subject in people):
        swap = [WordChoice(other.head.indexes[0], participant=Participant.SUBJECT)]
        if subject:
            swap.append(WordChoice(subject.head.indexes[0], participant=Participant.OBJECT))
        yield 2.5, tuple(swap)
    elif (
        subject in people and subject and not subject.has("personal") and _can_yield_subject(clause)
    ):
        yield 1.8, (WordChoice(subject.head.indexes[0], participant=Participant.OBJECT),)
    if plan.person_assumed and clause.asks:
        possessor = Possessor.YOUR if plan.person is Person.FIRST_SINGULAR else Possessor.MY
        yield 1.2, (WordChoice(clause.chain[0].word.indexes[-1], possessor=possessor),)


def _list_address_readings(plans: Sequence[Plan]) -> Iterator[tuple[float, Reading]]:
    clause = next((plan.clause for plan in plans if not plan.clause.interjection), None)
    if not clause or not clause.words or clause.mentions("as_addressee", "as_subject", "as_object"):
        return
    first = clause.words[0]
    said = next((plan.clause for plan in plans if not plan.clause.is_aside), None)
    if clause.vocative and said and (_can_yield_subject(said) or not said.find(Function.SUBJECT)):
        yield (
            0.4 if said.mood_assumed else 2.2,
            (WordChoice(first.indexes[0], participant=Participant.SUBJECT),),
        )
    elif (
        not clause.vocative
        and first.has("addressable")
        and any(w.has("personal") for w in clause.words[1:2])
    ):
        yield 1.4, (WordChoice(first.indexes[0], participant=Participant.ADDRESSEE),)
