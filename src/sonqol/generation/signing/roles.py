"""Gives every phrase of a clause its function and case, by the cheapest reading of the whole."""

from collections.abc import Iterator
from typing import NamedTuple

from sonqol.generation.signing.equations import is_location
from sonqol.generation.signing.features import Case
from sonqol.generation.signing.frames import ArgumentSlot, FilledSlots, Frame
from sonqol.generation.signing.links import score_links
from sonqol.generation.signing.tree import LINKS, Clause, Function, Phrase

_LINK_CASES = {Function.OWNER: Case.GENITIVE, Function.TARGET: Case.DATIVE}
_OVERRULED_COST = 20.0


class _Path(NamedTuple):
    cost: float
    slots: tuple[ArgumentSlot, ...]


def assign_functions(clause: Clause, *, continues: bool) -> float:
    """Run a Viterbi search whose state is the slots filled so far, and return the best cost."""
    frame = Frame(clause, continues=continues)
    paths = {FilledSlots(): _Path(0, ())}
    for index, phrase in enumerate(clause.phrases):
        following = clause.phrases[index + 1 : index + 2]
        links = score_links(phrase, following[0]) if following else {}
        extended: dict[FilledSlots, _Path] = {}
        for state, path in paths.items():
            for slot in _list_slots(frame, phrase, links, state):
                after = _fill_slot(state, phrase, slot)
                cost = path.cost + slot.cost + _OVERRULED_COST * _is_overruled(phrase, slot)
                if after not in extended or cost < extended[after].cost:
                    extended[after] = _Path(cost, (*path.slots, slot))
        paths = extended
    totals = {state: path.cost + frame.score_missing(state) for state, path in paths.items()}
    best = min(totals, key=totals.__getitem__)
    for phrase, slot in zip(clause.phrases, paths[best].slots, strict=True):
        phrase.function, phrase.case = slot.function, slot.case
        phrase.slot = None if slot.index is None else frame.slots[slot.index]
    subject, predicate = clause.find(Function.SUBJECT), frame.predicate
    if subject and predicate and predicate.case is Case.NOMINATIVE and not predicate.adposition:
        predicate.case = Case.LOCATIVE if is_location(subject, predicate) else Case.NOMINATIVE
    elif predicate and predicate.has("age") and predicate.counted and predicate.head.is_root:
        predicate.case = Case.LOCATIVE
    return totals[best]


def _is_overruled(phrase: Phrase, slot: ArgumentSlot) -> bool:
    """Whether `slot` goes against the `Participant` that the signer chose for `phrase`."""
    if phrase.has("as_subject"):
        return slot.function is not Function.SUBJECT
    return phrase.has("as_object") and slot.function not in (Function.COMPLEMENT, Function.ADJUNCT)


def _list_slots(
    frame: Frame, phrase: Phrase, links: dict[Function, float], state: FilledSlots
) -> Iterator[ArgumentSlot]:
    for function, cost in links.items():
        yield ArgumentSlot(function, _LINK_CASES.get(function, Case.NOMINATIVE), cost)
    if 0 not in links.values():
        slots = frame.list_slots(phrase, state)
        yield from (slot for slot in slots if slot.index not in state.slots)


def _fill_slot(state: FilledSlots, phrase: Phrase, slot: ArgumentSlot) -> FilledSlots:
    if slot.function in LINKS:
        return state
    is_subject = slot.function is Function.SUBJECT
    was_bare = phrase.head.signed.case is Case.NOMINATIVE and not phrase.adposition
    return FilledSlots(
        state.subject or is_subject,
        state.person or (phrase.has("animate") and was_bare and not is_subject),
        state.slots if slot.index is None else state.slots | {slot.index},
    )
