"""What each slot of a clause costs a noun, given the predicate: the lower, the likelier."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from sonqol.generation.signing.equations import is_sum, score_subject
from sonqol.generation.signing.features import Case, Person
from sonqol.generation.signing.lexeme import Slot, parse_frame
from sonqol.generation.signing.tree import Clause, Function, Phrase
from sonqol.generation.signing.word import BOUNDARY, LOCATIONS

_HOLDER = parse_frame("loc:animate|place|surface|container|vehicle|device|event")
_EXPERIENCER = parse_frame("dat:animate")
_STANDARD = parse_frame("abl")
_FALLBACK_COST = 4.5


@dataclass(frozen=True)
class ArgumentSlot:
    """A function with its case. `index` is its slot in the frame, which only one noun fills."""

    function: Function
    case: Case
    cost: float
    index: int | None = None


class FilledSlots(NamedTuple):
    """What the phrases so far have filled: the subject, a living object, slots of the frame."""

    subject: bool = False
    person: bool = False
    slots: frozenset[int] = frozenset()


class Frame:
    """The slots that one clause's predicate offers."""

    def __init__(self, clause: Clause, *, continues: bool) -> None:
        self._clause = clause
        self._continues = continues
        self.predicate = None if clause.chain or not clause.phrases else clause.phrases[-1]
        self.word = clause.governor or (self.predicate.head if self.predicate else BOUNDARY)
        word = self.word
        # With these the first person is no subject: "at me there is", "to me needed".
        self._holder_first = word.has("existential", "need", "dative_first", "felt") or (
            word.has("amount") and word.is_adjective
        )
        self.slots = self._get_slots()
        self._wants_object = bool(self.slots) and self.slots[0].case is Case.ACCUSATIVE

    def list_slots(self, phrase: Phrase, filled: FilledSlots) -> Iterator[ArgumentSlot]:
        has_subject, has_person = filled.subject, filled.person
        has_object = self._wants_object and 0 in filled.slots
        signed = phrase.head.signed.case
        if phrase is self.predicate:
            yield ArgumentSlot(Function.PREDICATE, signed, 0)
            return
        if not phrase.nominal or phrase.adposition:
            yield ArgumentSlot(Function.ADJUNCT, signed, 0)
            return
        if signed is Case.NOMINATIVE and not has_subject:
            is_had = self._holder_first or (self.word.has("copula") and phrase.counted)
            late = 2.0 * (
                has_person and phrase.has("animate") and not is_had and not phrase.has("wh")
            )
            late += 2.5 * (has_object and not phrase.has("animate"))
            yield ArgumentSlot(Function.SUBJECT, signed, self._score_subject(phrase) + late)
        if signed is Case.NOMINATIVE:
            yield from self._list_root_slots(phrase, filled)
            return
        slots = (index for index, slot in enumerate(self.slots) if slot.case is signed)
        yield from (ArgumentSlot(Function.COMPLEMENT, signed, 0, index) for index in slots)
        yield ArgumentSlot(Function.ADJUNCT, signed, 1)

    def _list_root_slots(self, phrase: Phrase, filled: FilledSlots) -> Iterator[ArgumentSlot]:
        has_goal = any(self.slots[index].case is Case.DATIVE for index in filled.slots)
        for index, slot in enumerate(self.slots):
            cost = self._score_complement(phrase, index, slot, filled.subject)
            if cost is None:
                continue
            cost += 2.0 * (self._clause.request and phrase.head.person.is_addressee)
            cost -= 0.3 * (slot.case in phrase.head.likely_cases)
            # A journey is told from its start: WORK HOME RETURN.
            cost += 0.3 * (has_goal and slot.case is Case.ABLATIVE)
            is_away = (
                self.word.has("returns") and phrase.has("place") and not phrase.has("dwelling")
            )
            is_exchanged = is_sum(phrase) and 0 not in filled.slots
            cost += 0.3 * (slot.case is Case.DATIVE and (is_away or is_exchanged))
            cost += self._score_unwritten(slot.case)
            yield ArgumentSlot(Function.COMPLEMENT, slot.case, cost, index)
        case, cost = self._choose_adjunct(phrase, filled.subject)
        yield ArgumentSlot(Function.ADJUNCT, case, cost + self._score_unwritten(case))

    def _score_unwritten(self, case: Case) -> float:
        """In a clause that came with its endings, a bare noun is a subject or a direct object."""
        may_be_bare = case in (Case.NOMINATIVE, Case.ACCUSATIVE)
        return _FALLBACK_COST * (self._clause.is_finished and not may_be_bare)

    def score_missing(self, filled: FilledSlots) -> float:
        """The cost of what the clause goes without."""
        cost = 0 if filled.subject else self._score_no_subject()
        if self._wants_object and 0 not in filled.slots:
            cost += 0.3 if self.word.has("unknown") or self._continues else 1.0
        elif self.word.has("goes"):
            cost += 0.8 * (0 not in filled.slots)
        elif self.word.is_verb and self.slots and "animate" in self.slots[0].kinds:
            cost += 0.5 * (0 not in filled.slots and not self._clause.request)
        return cost + 0.4 * (self.word.has("gives", "carries") and 1 not in filled.slots)

    def _get_slots(self) -> tuple[Slot, ...]:
        word = self.word
        is_fit = (
            self.predicate
            and self._clause.mentions("clothes")
            and self._clause.mentions("personal")
        )
        if word.has("need", "felt") or (is_fit and word.has("size")):
            return _EXPERIENCER
        if self._holder_first and not word.is_verb:
            return _HOLDER
        last = self._clause.words[-1] if self._clause.words else BOUNDARY
        if word.has("copula") and last.is_adjective and last.lexeme.frame:
            return last.lexeme.frame
        return word.lexeme.frame or (_STANDARD if word.has("comparable") else ())

    def _score_no_subject(self) -> float:
        clause = self._clause
        if clause.request or self.word.has("thanks", "subjectless") or self._is_impersonal():
            return 0
        is_modal = clause.has_auxiliary("need", "link=wish", "link=permission", "ability")
        if is_modal and not clause.is_written_order:
            return (
                3.0
                if self.word.has("thing_subject")
                else 0.3 - 0.25 * clause.has_auxiliary("link=permission")
            )
        if (
            self._get_signed_person() is not Person.THIRD
            or self._holder_first
            or (self.predicate and self.predicate.nominal)
        ):
            return 0.9
        if self.word.has("thing_subject") or self.predicate:
            return 3.5
        if self._continues or self.word.has("mutual"):
            return 0.9 if clause.is_marked("completive") else 1.4
        return 2.5

    def _is_malfunction(self, device: Phrase) -> bool:
        """CASH-MACHINE CARD RETURN NOT"""
        clause = self._clause
        nouns = [phrase for phrase in clause.phrases if phrase.nominal and not phrase.is_time]
        has_object = len(nouns) > 1 or not self._wants_object
        is_plain = len(clause.chain) == 1 and not clause.mentions("animate")
        return is_plain and clause.is_negative and nouns[:1] == [device] and has_object

    def _is_located(self) -> bool:
        """I HOME NO says where the signer is not; I FLAT NO says what they lack."""
        return self._clause.mentions("where", "presence")

    def _is_impersonal(self) -> bool:
        """In I PHONE STEAL the signer is the victim."""
        clause = self._clause
        return self.word.has("by_others") and len(clause.chain) == 1 and not clause.is_negative

    def _get_signed_person(self) -> Person:
        chain = self._clause.chain
        return (chain[-1].word if chain else self.word).signed.person

    def _score_subject(self, phrase: Phrase) -> float:
        word, person = self.word, phrase.head.person
        if self._get_signed_person() not in (Person.THIRD, person) or word.has(
            "thanks", "subjectless"
        ):
            return 9
        if self._clause.request:
            return (
                0.4
                if person.is_addressee or (person.is_speaker and self._clause.is_hortative)
                else 9
            )
        if self._is_impersonal() and (person.is_speaker or phrase.has("kin")):
            return 4
        if self.predicate and self.predicate.nominal and not self.predicate.adposition:
            return score_subject(phrase, self.predicate)
        if self._holder_first and not (
            word.has("existential") and phrase.has("animate") and self._is_located()
        ):
            speaks = phrase.has("personal") and not phrase.has("demonstrative")
            return (
                1.6 + 2 * bool(self.predicate and word.has("felt") and not word.has("human"))
                if speaks
                else 0.5 + 0.3 * phrase.has(*LOCATIONS) + 2 * phrase.is_time
            )
        if phrase.has("animate"):
            if word.has("size") and phrase.has("personal") and self._clause.mentions("clothes"):
                return 3
            if phrase.has("wh") or (word.has("greets") and person.is_addressee):
                return 2.5 if person.is_addressee else 0.3
            summoned = phrase.has("service") and word.has("summons", "goes")
            cost = 0.5 * (not phrase.has("personal")) + 0.6 * phrase.has("thing", "food", "label")
            return cost + 3.2 * summoned + 1.5 * word.has("thing_subject")
        return self._score_inanimate_subject(phrase)

    def _score_inanimate_subject(self, phrase: Phrase) -> float:
        word = self.word
        if phrase.has("gap", "unknown", "demonstrative"):
            alone = sum(other.nominal for other in self._clause.phrases) == 1
            may_be_name = phrase is self._clause.phrases[0] and not alone
            takes_any = word.has("any_subject", "thing_subject") or not self.slots
            return 1.2 if takes_any or may_be_name else 2.6
        if phrase.has("hour") or (phrase.has("unit") and phrase.counted):
            return 4
        if phrase.has("device") and self._is_malfunction(phrase):
            return 0.3
        if word.has("thing_subject") or self.predicate:
            return (
                0.4
                + 0.4 * phrase.has(*LOCATIONS, "time")
                + 4 * phrase.is_time * bool(self._clause.chain)
            )
        if word.has("occupation") and (
            phrase.has("tool") or not phrase.has("language", "time", "money")
        ):
            return 1.0 + 1.2 * phrase.has("place") * (not self._clause.is_negative)
        return self._score_inanimate_doer(phrase)

    def _score_inanimate_doer(self, phrase: Phrase) -> float:
        word = self.word
        if phrase.has("sense") and word.has("faculty"):
            return 0.3
        if phrase.has("institution"):
            return 1.6 + 1.8 * word.has("motion", "posture", "resides", "occupation", "studies")
        if phrase.has("abstract") and not self._wants_object and not word.has("any_subject"):
            return 2.6
        if word.has("motion") and not word.has("posture"):
            moves = not phrase.has(*LOCATIONS, "event", "ailment") and word.has("any_subject")
            moves |= (
                phrase.has("vehicle")
                and (phrase.modifiers != [] or phrase.label != [])
                and self._clause.asks
            )
            return 1.0 + phrase.is_time if moves else 3.2 + phrase.has(*LOCATIONS, "event")
        if word.has("any_subject", "posture", "unknown"):
            setting = phrase.has("inside") or (phrase.has("place") and word.has("posture"))
            return 1.0 + 2.8 * setting
        if self._wants_object:
            return 4.2 if phrase.has("weather", "drink", "vehicle") else 5.6
        return 3.0 if phrase.has("device", "vehicle") and not self.slots else 4.2

    def _score_complement(
        self, phrase: Phrase, index: int, slot: Slot, has_subject: bool
    ) -> float | None:
        is_amount = phrase.has("unit") and phrase.counted and not is_sum(phrase)
        is_amount &= phrase.has("time", "times", "age") or slot.case is not Case.ACCUSATIVE
        if (
            phrase.has("hour", "date", "rate")
            or is_amount
            or (phrase.has("stop") and self.word.has("alights"))
        ):
            return None
        is_transfer = "place" in slot.kinds or (bool(slot.kinds) and self._clause.mentions("cash"))
        if phrase.has("account") and is_transfer and slot.case is not Case.LOCATIVE:
            return 0.5 + 0.1 * index
        if slot.kinds and not phrase.has(*slot.kinds):
            open_word = phrase.has("unknown", "gap", "thing", "demonstrative", "figure")
            open_word &= not (self.word.has("copula") and phrase.has("thing"))
            if phrase.has("personal") and slot.case is not Case.ACCUSATIVE:
                return None
            return 1.3 + 0.4 * index if open_word else 3.0 if slot.case is Case.ACCUSATIVE else None
        if self._holder_first:
            return 0.5 + 0.3 * has_subject
        if slot.case is Case.ACCUSATIVE:
            # A thing stays beside its verb; a person comes before the one who receives them.
            last = [other for other in self._clause.phrases if other.nominal][-1]
            misplaced = (phrase is last) == phrase.has("person")
            return (0.5 if slot.kinds else self._score_direct_object(phrase)) + 0.05 * misplaced
        if not slot.kinds:
            return self._score_open_complement(phrase, slot, has_subject)
        if (phrase.is_time and not phrase.has("event")) or (
            self.word.has("builds") and phrase.has("destination")
        ):
            return None
        late = has_subject * (0.1 * self.word.has("thing_subject") + 3 * self.word.has("copula"))
        return 0.5 + 0.1 * index + late + self._score_person_as_goal(phrase, index)

    def _score_open_complement(self, phrase: Phrase, slot: Slot, has_subject: bool) -> float | None:
        if phrase.is_time:
            return None
        if self.word.has("comparable") and not self.word.lexeme.frame:
            first = next(other for other in self._clause.phrases if other.nominal)
            matches = first.has("place") == phrase.has("place")
            return (1.5 if matches else 3.5) if has_subject else None
        if slot.case is Case.NOMINATIVE:
            if phrase.has(*LOCATIONS, "personal"):
                return None
            # A person becomes someone, but has something: I DOCTOR BE, I MONEY BE.
            had = not phrase.has("person", "unknown", "gap", "abstract") or phrase.counted
            return (0.7 if has_subject else 1.5) + 1.5 * (had and self.word.has("copula"))
        return 0.8 + 0.4 * (phrase.has("place") and not self.word.get_value("link"))

    def _score_person_as_goal(self, phrase: Phrase, index: int) -> float:
        """A person is an unlikely goal or source, unless the verb is about giving or going."""
        word = self.word
        if phrase.has("personal") and word.has("motion"):
            return 0.3 + 0.5 * (phrase.head.person.is_speaker)
        if not phrase.has("animate") or phrase.has("event") or word.has("gives", "goes"):
            return 0
        if word.has("motion") or index:
            return 0.3 if phrase.has("personal") else 0.8
        return 0

    def _score_direct_object(self, phrase: Phrase) -> float:
        word = self.word
        if phrase.is_time:
            return 1.0 if word.has("state") else 2.6
        if phrase.has("place", "event") and not phrase.has("show", "service"):
            if word.has("acquires") and word.has("result") and phrase.has("destination"):
                return 2.7
            if word.has("carries", "puts", "summons") and not word.has("builds"):
                return 2.7
            return 2.2 if word.has("studies") and phrase.has("place") else 1.1
        if phrase.has("trade") and word.has("studies"):
            return 4.0
        if phrase.has("person") and not phrase.has("thing"):
            if word.has("on_people", "summons", "state", "sees", "carries") and not word.has(
                "gives"
            ):
                return 0.7
            is_fetched = word.has("acquires") and phrase.has("relative") and not word.has("gives")
            return 0.9 if is_fetched else 2.2 if word.has("bare", "gives") else 1.2
        if phrase.has("peril") or (
            word.has("on_people") and word.has("any_subject") and not phrase.has("animate")
        ):
            return 2.6
        if (word.has("by_tool") and phrase.has("surface")) or (
            phrase.has("account") and self._clause.mentions("cash")
        ):
            return 2.6
        is_means = phrase.has("tool") and word.has("by_tool")
        return 2.4 if is_means or (phrase.has("sense") and word.has("faculty")) else 0.7

    def _choose_adjunct(self, phrase: Phrase, has_subject: bool) -> tuple[Case, float]:
        if phrase.has("gap"):
            return Case.NOMINATIVE, 1.5
        if phrase.has("hour", "date", "rate"):
            return Case.LOCATIVE, 0.2
        if phrase.has("age") and phrase.counted:
            return Case.LOCATIVE, 0.5
        if phrase.has("unit") and phrase.counted:
            priced = is_sum(phrase) and self.word.has("acquires", "gives")
            return (Case.DATIVE if priced else Case.NOMINATIVE), 0.8
        if phrase.has("time"):
            return Case.LOCATIVE, 0.3 if phrase.is_time else 2.5
        if self.predicate:
            ill = phrase.has("animate") and self.predicate.has("ailment")
            ill |= phrase.has("place") and self.predicate.has("felt") and phrase.has("indoors")
            return Case.LOCATIVE, -3.2 * (ill and not phrase.has("animate")) + (
                0.1 if ill else 2.4 if phrase.has(*LOCATIONS) else 6
            )
        return self._choose_verb_adjunct(phrase, has_subject)

    def _choose_verb_adjunct(self, phrase: Phrase, has_subject: bool) -> tuple[Case, float]:
        moves = self.word.has("motion", "carries")
        if self.word.has("need") and not phrase.has(*LOCATIONS, "animate"):
            return Case.DATIVE, 1.6 + 0.5 * has_subject
        if phrase.has("vehicle"):
            return (Case.INSTRUMENTAL, 0.8) if moves else (Case.LOCATIVE, 1.3)
        if phrase.has("tool", "device", "game"):
            return Case.INSTRUMENTAL, 1.2
        if phrase.has(*LOCATIONS, "event", "language", "setting"):
            return Case.LOCATIVE, 1.0 + 0.5 * phrase.has("container")
        if phrase.has("animate"):
            return Case.INSTRUMENTAL, 1.5 + phrase.has("personal", "trade") if has_subject else 3.5
        if phrase.has("weather", "unknown", "demonstrative", "abstract", "text"):
            return Case.LOCATIVE, 1.6 if phrase.has("unknown") and self.word.has("resides") else 2.2
        if phrase.head.is_number or phrase.has("reflexive"):
            return Case.NOMINATIVE, 2.2
        return Case.INSTRUMENTAL, 2.6 if phrase.has("food", "drink", "body") else _FALLBACK_COST
