"""Puts phrases in one order for the role search: a dependent first, then its head."""

from dataclasses import replace

from sonqol.generation.signing.features import BARE, Case
from sonqol.generation.signing.tree import Clause, Phrase


def normalize_order(phrases: list[Phrase], clause: Clause) -> None:
    _front_final_pronoun(phrases, clause)
    if not clause.is_written_order:
        _swap_postposed_dependents(phrases, clause)
    _move_owner_to_possession(phrases, clause)
    _resolve_genitives(phrases, verbless=not clause.chain)
    if not clause.chain:
        _move_predicate_last(phrases)


def can_be_owned(phrase: Phrase) -> bool:
    excluded = ("personal", "wh", "negative", "any", "demonstrative", "hour")
    return phrase.nominal and phrase.head.is_noun and not phrase.has(*excluded)


def is_size(phrase: Phrase, head: Phrase) -> bool:
    """TWO ROOM FLAT is one flat."""
    return phrase.has("room") and phrase.counted and head.has("dwelling") and not head.has("room")


def is_target(phrase: Phrase, head: Phrase) -> bool:
    """Whether `phrase` is what `head` is for or against: a journey, an allergen, an ailment."""
    if head.has("reaction"):
        return can_be_owned(phrase) and not phrase.has("person", "time", "ailment", "unit")
    if head.has("remedy"):
        return (
            phrase.has("ailment") or (phrase.has("body") and not phrase.has("food"))
        ) and not phrase.has("reaction")
    if head.has("supply", "entrance"):
        return phrase.has("device" if head.has("supply") else "place")
    is_journey = phrase.has("vehicle", "show") or (phrase.has("place") and phrase.has("name"))
    return head.has("ticket") and is_journey


def _front_final_pronoun(phrases: list[Phrase], clause: Clause) -> None:
    """A pronoun after the predicate is its subject, or the person that the clause is about."""
    people = [phrase for phrase in phrases if phrase.head.is_subject_pronoun]
    if len(people) != 1 or people[0].adposition or people[0] is phrases[0]:
        return
    pronoun = people[0]
    if clause.chain:
        verb = clause.chain[0].word
        has_doer = any(p.has("person") and p is not pronoun for p in phrases) and verb.is_verb
        takes_person = verb.has("on_people", "gives", "likes", "rescue") and len(clause.chain) == 1
        is_final = clause.follows_verb(pronoun.head) and not clause.request
        moves = is_final and not (has_doer and takes_person)
    else:
        moves = pronoun is phrases[-1] and not phrases[0].has("demonstrative")
    if moves:
        phrases.remove(pronoun)
        phrases.insert(0, pronoun)


def _swap_postposed_dependents(phrases: list[Phrase], clause: Clause) -> None:
    """APPLE TWO KILO, TICKET ALMATY, ALLERGY NUT and NUMBER PHONE have the head first."""
    index = 0
    while index + 1 < len(phrases):
        head, dependent = phrases[index : index + 2]
        before = phrases[index - 1] if index else None
        after = phrases[index + 2] if index + 2 < len(phrases) else None
        is_free = head.is_bare_noun and dependent.is_bare_noun and not head.conjunction
        is_predicate = not clause.chain and after is None
        if is_free and head.head.is_root and dependent.head.is_root:
            measures = _is_measure_of(dependent, head, after) and (
                not is_predicate or head.has("food", "drink")
            )
            if measures or (_is_dependent(dependent, head) and not _is_dependent(before, head)):
                phrases[index : index + 2] = dependent, head
                index += 1
        index += 1


def _is_measure_of(unit: Phrase, head: Phrase, after: Phrase | None) -> bool:
    if not unit.has("unit") or not unit.counted or unit.has("time", "age", "times") or head.counted:
        return False
    if unit.has("money"):
        return head.has("cash")
    measures_next = after is not None and after.has("mass") and not (head.has("food", "drink"))
    return not head.has("animate", "place", "measure", "unit", "time") and not measures_next


def _is_dependent(phrase: Phrase | None, head: Phrase) -> bool:
    if phrase is None or not phrase.nominal:
        return False
    if is_target(phrase, head) or is_size(phrase, head):
        return True
    if head.has("street"):
        return phrase.has("name") and not phrase.has("place")
    if head.has("cost") or head.has("relational"):
        return can_be_owned(phrase) and not phrase.has("person", "unit", "time", "name", "cost")
    return False


def _move_owner_to_possession(phrases: list[Phrase], clause: Clause) -> None:
    """In I TODAY HEAD HURT the head is mine."""
    verb = clause.governor
    if verb and not verb.has("hurts", "thing_subject", "owned"):
        return
    owned = next((i for i, phrase in enumerate(phrases) if phrase.has("body", "label")), 0)
    between = phrases[1:owned]
    if not between or not phrases[0].has("animate") or phrases[0].adposition:
        return
    if all(not phrase.nominal or phrase.has("time", "when") for phrase in between):
        phrases.insert(owned - 1, phrases.pop(0))


def _resolve_genitives(phrases: list[Phrase], *, verbless: bool) -> None:
    """A possessive pronoun needs a noun: the next, else the one before, else it stands alone."""
    for index, phrase in enumerate(phrases):
        head = phrase.head
        if head.signed.case is not Case.GENITIVE or not head.has("personal") or phrase.adposition:
            continue
        follows = index > 0 and can_be_owned(phrases[index - 1]) and not phrases[index - 1].is_time
        after = phrases[index + 1] if index + 1 < len(phrases) else None
        # In SON MY SCHOOL GO the pronoun follows its noun.
        is_topic = follows and index == 1 and phrases[0].has("kin", "relative", "label")
        if after and can_be_owned(after) and not (is_topic and not after.has("body", "label")):
            continue
        if verbless and after is None:
            phrase.head = head.with_traits("belongs") if index else head
        elif follows:
            phrases[index - 1], phrases[index] = phrase, phrases[index - 1]
        else:
            phrase.head = replace(head, text=head.lexeme.stem, signed=BARE)


def _move_predicate_last(phrases: list[Phrase]) -> None:
    if len(phrases) > 1 and phrases[0].has("wh") and phrases[-1].nominal:
        phrases.append(phrases.pop(0))
    candidates = (index for index in range(len(phrases)) if _can_be_predicate(phrases, index))
    last = max(candidates, default=None)
    if last is None:
        return
    adverbs = phrases[last + 1 :]
    del phrases[last + 1 :]
    for adverb in adverbs:
        is_close = adverb.has("degree", "completive", "still", "wh") or phrases[0].has("personal")
        phrases.insert(-1 if is_close else 0, adverb)


def _can_be_predicate(phrases: list[Phrase], index: int) -> bool:
    phrase = phrases[index]
    if phrase.is_time and index:
        rest = [other for other in phrases[:index] if not other.is_time]
        described = bool(rest) and (rest[-1].head.is_adjective or rest[-1].has("ailment"))
        has_holder = len(rest) > 1 and rest[0].has("person") and rest[-1].has("situation")
        if described or has_holder or phrase.has("completive", "still"):
            return False
        return (
            phrase.nominal or phrase.has("predicable") or any(p.has("event", "label") for p in rest)
        )
    if phrase.nominal or phrase.adposition or phrase.has("wh", "predicable", "spatial"):
        return True
    return phrase.head.is_modifier or phrase.has("amount", "modal")
