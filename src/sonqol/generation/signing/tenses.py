"""The tense of a clause: the one that was signed, or else the likeliest."""

from sonqol.domain.sentence import Tense
from sonqol.generation.signing.features import Case, Person
from sonqol.generation.signing.tree import Clause, Function, Phrase


def find_signed_tense(clause: Clause) -> Tense | None:
    """The tense that a time word sets. The clauses after it may share it."""
    tenses = (_get_phrase_tense(phrase) for phrase in clause.phrases)
    return next(filter(None, tenses), Tense.PRESENT if clause.mentions("habitual") else None)


def find_marked_tense(clause: Clause) -> Tense | None:
    """The tense that a marker or a verb's own form sets, for this clause only."""
    marked = (*clause.markers, *(link.word for link in clause.chain))
    if tense := next(filter(None, (word.get_value("tense") for word in marked)), ""):
        return Tense(tense)
    if any(word.has("completive") for word in clause.markers):
        return Tense.PAST
    is_done = clause.mentions("completive") or clause.is_not_yet
    verb = clause.governor
    return (
        Tense.PAST
        if is_done
        and verb
        and not is_state(clause)
        and not (verb.has("process") and not clause.is_not_yet)
        else None
    )


def _get_phrase_tense(phrase: Phrase) -> Tense | None:
    if adposition := phrase.adposition:
        if phrase.has("time") and phrase.counted and adposition.has("earlier", "later"):
            return Tense.PAST if adposition.has("earlier") else Tense.FUTURE
        return Tense.PRESENT if adposition.has("habitual") else None
    if phrase.has("rate") or (phrase.modified_by("every") and phrase.has("time", "when")):
        return Tense.PRESENT
    if phrase.function is not Function.ADJUNCT:
        return None
    words = phrase.words if phrase.has("time", "event", "times", "stop") else [phrase.head]
    if tense := next(filter(None, (word.get_value("tense") for word in words)), ""):
        return Tense(tense)
    if phrase.has("earlier", "later"):
        return Tense.PAST if phrase.has("earlier") else Tense.FUTURE
    return None


def is_state(clause: Clause) -> bool:
    if not clause.chain:
        return True
    last = clause.chain[-1].word
    if len(clause.chain) > 1 and last.has("ability", "link=permission"):
        return True
    if last.has("faculty") and len(clause.chain) == 1:
        seen = clause.find(Function.COMPLEMENT)
        return seen is None or (seen.has("personal") and not clause.mentions("wh"))
    return not last.is_verb or last.has("state")


def guess_tense(clause: Clause, person: Person, following: Clause | None) -> Tense:
    """The likeliest tense of an action with no sign of time: an accident, a habit or a plan."""
    verb = clause.chain[-1].word
    subject = clause.find(Function.SUBJECT)
    is_thing = not subject.has("animate", "unknown", "gap") if subject else person is Person.THIRD
    is_scheduled = any(_is_appointment(phrase) for phrase in clause.phrases)
    if verb.has("delay"):
        if is_thing and following is None:
            return Tense.PRESENT
        is_coming = person.is_speaker and not (clause.mentions("vehicle") and following)
        return Tense.FUTURE if is_coming or is_scheduled else Tense.PAST
    if verb.has("mishap", "perfect"):
        return Tense.PAST
    if (
        verb.has("habit", "occupation", "process")
        or _is_habit(clause)
        or (subject and subject.has("weather") and verb.has("goes"))
    ):
        return Tense.PRESENT
    if clause.asks:
        return _guess_question_tense(clause, is_scheduled=is_scheduled)
    if is_scheduled:
        return Tense.FUTURE
    if is_thing:
        fails = clause.is_negative and not verb.has("motion", "resultative")
        return Tense.PRESENT if fails else Tense.PAST
    is_chosen = verb.has("acquires") and any(
        phrase.has("demonstrative") for phrase in clause.phrases
    )
    if person.is_speaker and is_chosen:
        return Tense.FUTURE
    has_come = verb.has("arrives") and len(clause.chain) > 1
    if (
        person.is_speaker
        and not has_come
        and verb.has("motion", "planned", "mutual")
        and not verb.has("result")
    ):
        return (
            Tense.PAST if _reports_outcome(following) or clause.mentions("night") else Tense.FUTURE
        )
    return Tense.PAST


def _is_appointment(phrase: Phrase) -> bool:
    if phrase.has("date") and phrase.has("year"):
        return False
    if phrase.adposition:
        return phrase.adposition.has("later", "limit")
    return phrase.has("hour", "date", "day", "month", "upcoming", "season")


def _is_habit(clause: Clause) -> bool:
    """I MEAT EAT NOT, I INSULIN TAKE and I SCHOOL STUDY are habits."""
    verb = clause.chain[-1].word
    has_object = any(phrase.case is Case.ACCUSATIVE for phrase in clause.phrases)
    if verb.has("durative") and clause.mentions("intensity"):
        return True
    if verb.has("studies") or (verb.has("consumes") and clause.mentions("trade")):
        return not has_object
    if not verb.has("consumes") or any(phrase.is_time for phrase in clause.phrases):
        return False
    return clause.mentions("remedy") or (clause.is_negative and clause.mentions("food", "drink"))


def _guess_question_tense(clause: Clause, *, is_scheduled: bool) -> Tense:
    verb = clause.chain[-1].word
    if is_scheduled or any(phrase.asks and phrase.is_time for phrase in clause.phrases):
        return Tense.PAST if verb.has("result") and not verb.has("scheduled") else Tense.FUTURE
    if clause.mentions("why") or verb.has("result", "sees", "copula"):
        return Tense.PAST
    subject = clause.find(Function.SUBJECT)
    is_planned = subject is not None and subject.has("wh") and verb.has("planned")
    if (
        subject is None
        or is_planned
        or (subject.has("personal") and not subject.has("demonstrative"))
    ):
        return Tense.FUTURE
    if subject.has("vehicle", "place") or clause.mentions("where", "how"):
        return Tense.PAST if subject.has("person") else Tense.PRESENT
    return Tense.PAST


def _reports_outcome(clause: Clause | None) -> bool:
    """I CALL YOU ANSWER NOT: what came of an action shows that it is past."""
    if clause is None or clause.is_aside or clause.request or not clause.chain:
        return False
    if find_marked_tense(clause) is Tense.PAST or clause.chain[-1].word.has("mishap"):
        return True
    has_subject = clause.find(Function.SUBJECT) is not None
    return (
        clause.is_negative
        and has_subject
        and not clause.chain[-1].word.has("modal")
        and not (clause.opener and clause.opener.has("reason"))
    )
