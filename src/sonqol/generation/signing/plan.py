"""Who does it and when: decided for each clause before any ending is written."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from sonqol.domain.sentence import Feature, Grammar, Mood, Possessor, Style, Tense
from sonqol.generation.signing.features import Case, Person
from sonqol.generation.signing.tenses import (
    find_marked_tense,
    find_signed_tense,
    guess_tense,
    is_state,
)
from sonqol.generation.signing.tree import Clause, Function, Phrase
from sonqol.generation.signing.word import Word

Assumed = tuple[Feature, str]

_POSSESSORS = {
    Person.FIRST_SINGULAR: Possessor.MY,
    Person.FIRST_PLURAL: Possessor.OUR,
    Person.THIRD: Possessor.THEIR,
}


@dataclass(eq=False)
class Plan:
    clause: Clause
    grammar: Grammar
    addressee: Person
    previous: Plan | None = None
    """The last clause before this one that states something."""
    tense: Tense = Tense.PRESENT
    likely_tense: Tense = Tense.PRESENT
    """The tense before the signer's choice, which therefore never reaches another clause."""
    tense_assumed: bool = False
    time: Tense | None = None
    """The signed time that is still in force."""
    person: Person = Person.THIRD
    person_assumed: bool = False
    topic: Phrase | None = None
    """Whom or what the clause is about, for a next one that names nobody."""
    has_doer: bool = True
    passive: bool = False
    impersonal: bool = False
    """Unnamed people do it: "they stole my phone"."""
    deliberative: bool = False
    """It asks what the signer is to do."""
    runs_on: bool = False
    """The next clause is a further action with the same doer and tense."""

    @property
    def chosen_person(self) -> Person | None:
        """The signer's answer to "whose?", which also answers "who?" where nobody was signed."""
        return self._get_person(self.grammar.possessor)

    @property
    def person_assumptions(self) -> tuple[Assumed, ...]:
        return (describe_person(self.person),) if self.person_assumed else ()

    @property
    def verb_assumptions(self) -> tuple[Assumed, ...]:
        """The assumed mood, and the assumed tense of a clause that has one."""
        clause = self.clause
        mood = Mood.REQUEST if clause.request else Mood.QUESTION
        is_assumed = clause.mood_assumed and (clause.request or clause.asks)
        moods = ((Feature.MOOD, mood.value),) if is_assumed else ()
        has_tense = self.tense_assumed and not clause.request
        return moods + (((Feature.TENSE, self.tense.value),) if has_tense else ())

    @property
    def is_narrative(self) -> bool:
        """A typed written statement that names neither party is about somebody else."""
        clause = self.clause
        names_party = any(word.person is not Person.THIRD for word in clause.words)
        return clause.is_written_order and not (names_party or clause.asks or clause.request)

    @property
    def default_owner(self) -> Person:
        """Whose a name or a part of the body is, where no owner was signed."""
        topic = self.previous.topic if self.previous else None
        if topic and topic.has("animate") and not topic.has("personal", "service"):
            return Person.THIRD
        return self.addressee if self.clause.asks else Person.FIRST_SINGULAR

    def choose_person(
        self, words: Sequence[Word], person: Person | None, assumed: bool
    ) -> tuple[Person | None, bool]:
        """Apply a possessor chosen on `words`. Choosing the default `person` only confirms it."""
        indexes = {index for word in words for index in word.indexes}
        choices = (c.possessor for c in reversed(self.grammar.choices) if c.source in indexes)
        chosen = next(filter(None, choices), None)
        if chosen is None:
            return person, assumed
        if person is not None and describe_person(person)[1] == chosen:
            return person, False
        return (None if chosen is Possessor.NONE else self._get_person(chosen)), False

    def _get_person(self, chosen: Possessor | None) -> Person | None:
        if chosen is None:
            return None
        named = (person for person, name in _POSSESSORS.items() if name is chosen)
        return next(named, self.addressee if chosen is Possessor.YOUR else Person.THIRD)


def describe_person(person: Person) -> Assumed:
    return Feature.POSSESSOR, _POSSESSORS.get(person, Possessor.YOUR).value


def plan_clauses(clauses: Sequence[Clause], grammar: Grammar) -> list[Plan]:
    addressee = _find_addressee(clauses, grammar.style)
    plans = [Plan(clause, grammar, addressee) for clause in clauses]
    statements = [plan for plan in plans if not plan.clause.is_aside]
    for index, plan in enumerate(statements):
        plan.previous = statements[index - 1] if index else None
        following = statements[index + 1].clause if index + 1 < len(statements) else None
        _plan_person(plan, following)
        _plan_tense(plan, following)
    for plan, next_plan in pairwise(plans):
        plan.runs_on = _runs_on(plan, next_plan)
    return plans


def _find_addressee(clauses: Sequence[Clause], style: Style) -> Person:
    """A signed "you" stays. Otherwise the style decides, but family is addressed familiarly."""
    signed = (word.person for clause in clauses for word in clause.words)
    is_family = any(
        clause.vocative and clause.mentions("kin", "relative") and not clause.mentions("name")
        for clause in clauses
    )
    is_family |= any(word.has("familiar") for clause in clauses for word in clause.all_words)
    familiar = style is Style.PLAIN or (is_family and style is not Style.FORMAL)
    default = Person.SECOND_SINGULAR if familiar else Person.POLITE_SINGULAR
    return next((person for person in signed if person.is_addressee), default)


def _plan_tense(plan: Plan, following: Clause | None) -> None:
    clause, previous = plan.clause, plan.previous
    earlier = previous.time if previous and previous.clause.mark in ("", ",") else None
    signed = find_signed_tense(clause)
    has_own_time = any(phrase.is_time and not phrase.has("sequence") for phrase in clause.phrases)
    plan.time = signed or (None if has_own_time else earlier)
    is_reason = clause.opener is not None and earlier is Tense.PAST
    shares_time = (not is_state(clause) or is_reason) and not _is_accident(clause, earlier)
    shares_time &= not (earlier is Tense.PAST and clause.is_negative and _is_lasting(clause))
    if signed is Tense.PRESENT and _is_accident(clause, signed) and not clause.mentions("habitual"):
        signed = None
    known = find_marked_tense(clause) or signed or (plan.time if shares_time else None)
    plan.likely_tense = known or _guess_tense(plan, following)
    plan.tense = clause.chosen_tense or plan.likely_tense
    plan.tense_assumed = not (clause.chosen_tense or known)


def _is_lasting(clause: Clause) -> bool:
    return bool(clause.chain) and clause.chain[-1].word.has("occupation", "process", "habit")


def _is_accident(clause: Clause, time: Tense | None) -> bool:
    return time is not Tense.PAST and bool(clause.chain) and clause.chain[-1].word.has("mishap")


def _guess_tense(plan: Plan, following: Clause | None) -> Tense:
    clause, previous = plan.clause, plan.previous
    if is_state(clause):
        is_awaited = (
            not clause.chain and bool(clause.phrases) and clause.phrases[-1].head.is_adjective
        )
        asks_time = any(phrase.asks and phrase.is_time for phrase in clause.phrases)
        return (
            Tense.FUTURE
            if is_awaited and asks_time and not clause.mentions("personal")
            else Tense.PRESENT
        )
    if clause.is_conditional or clause.request or plan.deliberative:
        return Tense.FUTURE
    if clause.is_subordinate and following and not following.is_aside:
        return find_signed_tense(following) or Tense.FUTURE
    if previous and previous.clause.is_conditional:
        return Tense.FUTURE
    tense = guess_tense(clause, plan.person, following)
    verb = clause.chain[-1].word
    if (
        not previous
        or verb.has("mishap", "habit", "occupation", "process")
        or clause.asks
        or (plan.person is Person.THIRD and clause.is_negative)
    ):
        return tense
    is_dated = any(phrase.is_time and not phrase.has("sequence") for phrase in clause.phrases)
    if is_dated or previous.clause.request or previous.clause.is_marked("completive"):
        return tense
    is_current = is_state(previous.clause) or (
        _is_lasting(previous.clause) and previous.person is not plan.person
    )
    if is_current or _is_accident(previous.clause, None):
        # What one does about a present trouble is still to come.
        is_response = plan.person.is_speaker or not clause.find(Function.SUBJECT)
        is_response &= not (clause.opener and clause.opener.has("reason"))
        is_response &= is_current or clause.mentions("upcoming", "later")
        return Tense.FUTURE if is_response else tense
    return previous.likely_tense if previous.person is plan.person else tense


def _plan_person(plan: Plan, following: Clause | None) -> None:
    clause, previous = plan.clause, plan.previous
    people = [phrase for phrase in clause.phrases if phrase.has("animate")]
    plan.topic = previous.topic if previous else None
    verb = clause.governor
    if subject := clause.find(Function.SUBJECT):
        plan.person = clause.get_person(subject)
        holds = verb is not None and verb.has("existential", "need", "dative_first")
        if subject.has("animate") and not holds:
            plan.topic = subject
        else:
            holders = [phrase for phrase in people if phrase is not subject]
            plan.topic = holders[-1] if holders else plan.topic
        is_offer = clause.asks and plan.person is Person.FIRST_SINGULAR and len(clause.chain) == 1
        plan.deliberative = is_offer and _is_undecided(clause)
    elif clause.request:
        plan.person = Person.FIRST_PLURAL if clause.is_hortative else plan.addressee
    elif (
        verb is None or not verb.is_verb or verb.has("thing_subject", "dative_first", "subjectless")
    ):
        plan.topic = people[0] if people else plan.topic
        _inherit_quality(plan)
    elif clause.is_conditional and following and following.request:
        plan.person = plan.addressee
    elif verb.signed.person is not Person.THIRD or verb.get_value("is"):
        plan.person = verb.person if verb.get_value("is") else verb.signed.person
    else:
        _plan_unnamed_doer(plan, verb, people)


def _inherit_quality(plan: Plan) -> None:
    """In I TIRED HUNGRY the last adjective is still about the signer."""
    clause = plan.clause
    if (
        plan.topic
        and not clause.chain
        and clause.phrases
        and clause.phrases[-1].has("human", "age")
    ):
        plan.person = plan.topic.head.person


def _plan_unnamed_doer(plan: Plan, verb: Word, people: list[Phrase]) -> None:
    clause, previous = plan.clause, plan.previous
    named = {phrase.head.person for phrase in people if phrase.has("personal")}
    if thing := _find_acting_thing(plan, verb):
        plan.topic = thing
        return
    if (
        previous
        and previous.clause.chain
        and previous.clause.chain[0].word.has("subjectless")
        and verb.has("any_subject")
    ):
        return
    is_open = plan.chosen_person in (None, Person.THIRD) and len(clause.chain) == 1
    is_supply = verb.has("switches") and clause.mentions("utility") and clause.asks
    plan.impersonal = is_open and (is_supply or (verb.has("by_others") and not clause.is_negative))
    plan.passive = is_open and not plan.impersonal and _is_agentless(clause, verb)
    if plan.impersonal or plan.passive:
        plan.has_doer = False
        return
    topic = plan.topic.head.person if plan.topic else None
    if previous and plan.topic and plan.topic in previous.clause.phrases:
        topic = previous.clause.get_person(plan.topic)
    # What is to be done about another person's trouble is not for them to do.
    is_remedy = verb.has("summons", "carries") or clause.mentions("how", "thing")
    is_remedy &= topic is Person.THIRD and (clause.asks or clause.has_auxiliary("need"))
    if (
        topic is not None
        and topic not in named
        and not is_remedy
        and plan.topic
        and plan.topic.has("animate")
    ):
        plan.person = topic
        plan.deliberative = clause.mentions("wh") and topic.is_speaker and _is_undecided(clause)
        return
    plan.has_doer, plan.topic = False, None
    _assume_doer(plan, verb, named)


def _find_acting_thing(plan: Plan, verb: Word) -> Phrase | None:
    """In MONEY SEND DONE ARRIVE NOT-YET it is the money that has not arrived."""
    clause, previous = plan.clause, plan.previous
    if (
        not previous
        or clause.has_auxiliary("modal", "ability")
        or not verb.has("any_subject", "occupation", "flees")
    ):
        return None
    if any(phrase.has("place") for phrase in clause.phrases) or previous.clause.request:
        return None
    for phrase in previous.clause.phrases:
        is_subject = phrase.function is Function.SUBJECT and (
            not verb.has("motion") or phrase.has("vehicle")
        )
        is_object = (
            phrase.function is Function.COMPLEMENT
            and not phrase.has("place")
            and (clause.is_negative or clause.asks or phrase.has("service", "vehicle"))
        )
        if (is_subject or is_object) and not phrase.has("personal", "kin", "relative", "name"):
            return phrase
    return None


def _is_undecided(clause: Clause) -> bool:
    """Whether a question can be about what to do, and not about what is or was."""
    verb = clause.chain[-1].word
    if is_state(clause) or verb.has("mishap", "delay", "occupation", "perfect", "copula"):
        return False
    is_past = find_marked_tense(clause) or find_signed_tense(clause) is Tense.PAST
    return not is_past and not clause.mentions("why") and not clause.is_negative


def _is_agentless(clause: Clause, verb: Word) -> bool:
    """SHOP CLOSE and LESSON BEGIN are hardly the signer's doing: they become passive."""
    if not verb.is_root or verb.has("state", "on_people", "sees", "phrasal", "mishap"):
        return False
    objects = [phrase for phrase in clause.phrases if phrase.case is Case.ACCUSATIVE]
    if not objects or not objects[0].head.is_root or objects[0].has("animate"):
        return False
    if any(phrase.has("personal", "kin") for phrase in clause.phrases):
        return False
    if verb.has("labile") and not clause.is_written_order:
        is_public = objects[0].has("event", "place", "abstract", "vehicle", "device")
        return (
            (is_public and not objects[0].has("ownable"))
            or clause.is_negative
            or clause.mentions("why")
        )
    is_own = clause.asks or clause.is_marked("completive", "still") or verb.has("acquires", "gives")
    if is_own and not clause.is_written_order:
        return False
    if clause.is_written_order and not verb.has("bare"):
        return True
    if verb.has("bare") and not objects[0].has("place") and not clause.mentions("abstract"):
        return False
    is_public = objects[0].has("abstract", "event", "destination") or clause.mentions("abstract")
    return is_public and not objects[0].has("ownable")


def _assume_doer(plan: Plan, verb: Word, others: set[Person]) -> None:
    """Signers leave out "I" in statements and "you" in questions."""
    clause, previous = plan.clause, plan.previous
    if (
        clause.mentions("gap")
        or verb.has("costs")
        or (verb.has("copula") and clause.mentions("clock"))
    ):
        plan.person = Person.THIRD if plan.chosen_person is None else plan.chosen_person
        return
    is_favor = verb.has("plea") and (previous is not None or verb.has("gives"))
    is_errand = (
        clause.asks
        and clause.mentions("wh", "remedy")
        and _is_undecided(clause)
        and len(clause.chain) == 1
    )
    is_errand &= (
        not verb.has("motion", "habit")
        or clause.mentions("how", "mass_time")
        or previous is not None
    )
    is_errand &= not (
        is_favor and any(p.asks and p.is_time and not p.is_duration for p in clause.phrases)
    )
    is_errand &= not clause.is_written_order
    about_you = clause.asks and not is_errand and not clause.has_auxiliary("need")
    likely = [plan.addressee, Person.FIRST_SINGULAR] if about_you else [Person.FIRST_SINGULAR]
    if verb.has("mutual") and not clause.find(Function.COMPLEMENT) and len(clause.chain) == 1:
        likely = [Person.FIRST_PLURAL]
    likely = [Person.THIRD] if plan.is_narrative else likely
    person = next((person for person in likely if person not in others), None)
    if person is None:
        person = plan.addressee if plan.addressee not in others else Person.THIRD
    assumed = plan.chosen_person is None
    if plan.chosen_person is not None:
        person, plan.has_doer = plan.chosen_person, True
    chosen, plan.person_assumed = plan.choose_person(
        [link.word for link in clause.chain], person, assumed
    )
    plan.person = Person.THIRD if chosen is None else chosen
    plan.deliberative = is_errand and plan.person is Person.FIRST_SINGULAR


def _runs_on(plan: Plan, next_plan: Plan) -> bool:
    clause, following = plan.clause, next_plan.clause
    if clause.mark or clause.asks or clause.is_subordinate or clause.is_conditional:
        return False
    if following.opener or following.find(Function.SUBJECT) or following.is_subordinate:
        return False
    if is_state(clause) or is_state(following) or following.asks:
        return False
    if clause.is_negative or following.is_negative or clause.request != following.request:
        return False
    links = (*clause.chain, *following.chain)
    if not all(link.word.is_root and not link.word.has("owned") for link in links):
        return False
    if clause.is_marked("completive") or plan.impersonal or next_plan.impersonal:
        return False
    return (plan.person, plan.tense, plan.passive) == (
        next_plan.person,
        next_plan.tense,
        next_plan.passive,
    )
