"""Which clauses are requests or questions although no sign says so."""

from sonqol.generation.signing.features import Case
from sonqol.generation.signing.tree import Clause, Function
from sonqol.generation.signing.word import BOUNDARY, Word


def is_requestable(clause: Clause) -> bool:
    """Whether the predicate is an action that somebody can be asked to do, or not to do."""
    if not clause.chain or clause.is_subordinate or clause.is_marked("completive", "tense=past"):
        return False
    link = clause.chain[-1]
    verb = link.word
    if not verb.is_verb or not verb.is_root or verb.has("modal", "thing_subject", "owned"):
        return False
    if link.negated and verb.has("reassures"):
        return True
    return not (verb.has("state", "mishap", "delay") and not verb.has("posture", "plea"))


def is_plea(clause: Clause, previous: Clause | None, *, exclaims: bool) -> bool:
    """A request needs no "please" where little else makes sense: HELP, ME WATER GIVE."""
    link = clause.chain[-1]
    verb = link.word
    if clause.is_not_yet or clause.mentions("as_subject", "habitual"):
        return False
    people = [word for word in clause.words if word.has("animate", "gap")]
    first = people[0] if people else BOUNDARY
    if first.is_subject_pronoun and first.person.is_addressee and first is clause.words[0]:
        if link.negated:
            return verb.has("reassures")
        return not verb.has("result", "occupation", "greets") and not clause.follows_verb(first)
    if previous and _is_own_action(previous) and not verb.has("rescue"):
        return False
    return _is_unaddressed_plea(clause, previous, people, exclaims=exclaims)


def _is_unaddressed_plea(
    clause: Clause, previous: Clause | None, people: list[Word], *, exclaims: bool
) -> bool:
    link = clause.chain[-1]
    verb = link.word
    things = [w for w in clause.words if w.is_noun and not w.has("animate", "time", "place")]
    is_public = verb.has("labile") and clause.mentions("destination", "event")
    is_public |= verb.has("durative") and bool(things) and not link.negated
    if is_public or (things and verb.has("any_subject") and not things[-1].has("peril")):
        return False
    names_signer = any(word.is_subject_pronoun and word.person.is_speaker for word in people)
    if previous and (previous.request or previous.vocative) and not names_signer:
        return verb.has("plea", "reassures") or previous.request or not people
    if verb.has("summons") and people and all(word.has("service") for word in people):
        return not link.negated
    if not people:
        if link.negated:
            return verb.has("reassures")
        if clause.mentions("together"):
            return True
        is_plan = (
            previous is None
            or (previous.mentions("is=first_singular") and clause.mentions("tense=future"))
        ) and clause.mentions("when", "day", "clock", "postposition")
        is_plan &= not clause.mentions("here_and_now")
        is_plan |= any(
            word.has("upcoming", "later") and word.has("sequence", "later") for word in clause.words
        )
        is_plan |= previous is not None and verb.has("motion") and previous.is_marked("completive")
        is_urged = any(word.has("here_and_now") and word.has("speed") for word in clause.words)
        return exclaims or is_urged or verb.has("rescue") or (verb.has("plea") and not is_plan)
    first = people[0]
    if len(people) > 1 or not first.person.is_speaker or link.negated:
        return False
    if first.signed.case in (Case.DATIVE, Case.ACCUSATIVE) or first.has("as_object"):
        return True
    may_receive = Case.DATIVE in first.likely_cases or clause.follows_verb(first)
    may_receive |= previous is not None and verb.has("rescue")
    takes_person = verb.has("rescue", "gives") or any(
        slot.case is Case.DATIVE and "animate" in slot.kinds for slot in verb.lexeme.frame
    )
    return may_receive and takes_person and verb.has("plea") and not clause.mentions("when", "day")


def _is_own_action(clause: Clause) -> bool:
    """Whether the signer is telling what they do, so that a next verb continues the account."""
    if clause.is_subordinate:
        return clause.find(Function.SUBJECT) is not None
    if clause.request or clause.asks or clause.is_conditional or not is_requestable(clause):
        return False
    subject = clause.find(Function.SUBJECT)
    is_action = not clause.is_negative and not clause.chain[-1].word.has("state")
    return is_action and (subject is None or subject.has("animate"))


def is_likely_question(clause: Clause) -> bool:
    """Nobody tells the addressee what they know, want or can do. A last YOU also asks."""
    if clause.request or clause.is_conditional or clause.opener or clause.is_negative:
        return False
    if not clause.chain or not clause.chain[0].word.sources or clause.mark or clause.emphasis:
        return False
    person = next((phrase for phrase in clause.phrases if phrase.has("personal")), None)
    if person is None or not person.head.person.is_addressee:
        return False
    last = clause.chain[-1].word
    if last.has("existential"):
        return True
    if person.function is not Function.SUBJECT:
        return False
    is_last = person.head.indexes[-1] == clause.indexes[-1]
    return is_last or last.has("knows", "ability", "link=wish")
