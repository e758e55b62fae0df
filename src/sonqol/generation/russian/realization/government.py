"""The preposition and case that write a phrase's function."""

from typing import NamedTuple

from sonqol.generation.russian.morphology.features import SurfaceCase
from sonqol.generation.signing.equations import is_sum
from sonqol.generation.signing.features import Case
from sonqol.generation.signing.tree import Clause, Function, Phrase
from sonqol.generation.signing.word import BOUNDARY, LOCATIONS, Word


class Marking(NamedTuple):
    case: SurfaceCase
    preposition: str = ""


NOMINATIVE = Marking(SurfaceCase.NOMINATIVE)
GENITIVE = Marking(SurfaceCase.GENITIVE)
DATIVE = Marking(SurfaceCase.DATIVE)
ACCUSATIVE = Marking(SurfaceCase.ACCUSATIVE)
INSTRUMENTAL = Marking(SurfaceCase.INSTRUMENTAL)
HOLDER = Marking(SurfaceCase.GENITIVE, "у")


def parse_marking(text: str) -> Marking:
    """Read `к_datv` or `gent`, as the lexicon writes government."""
    *preposition, case = text.split("_")
    return Marking(SurfaceCase(case), " ".join(preposition))


def choose_marking(phrase: Phrase, clause: Clause) -> Marking:
    verb = clause.governor or BOUNDARY
    if phrase.adposition:
        return _mark_adposition(phrase, phrase.adposition, verb)
    if phrase.slot and phrase.slot.government:
        return parse_marking(phrase.slot.government)
    is_day = phrase.has("when") and phrase.head.get_value("tense") == "future"
    if (
        is_day
        and (verb.has("books") or (clause.mentions("ticket") and not verb.has("result")))
        and not phrase.nominal
    ):
        return Marking(SurfaceCase.ACCUSATIVE, "на")
    if phrase.function is Function.SUBJECT or not phrase.nominal:
        return NOMINATIVE
    if phrase.is_time and phrase.function is not Function.COMPLEMENT:
        is_name = phrase.function is Function.PREDICATE and phrase.case is Case.NOMINATIVE
        return NOMINATIVE if is_name and not phrase.has("hour") else _mark_time(phrase, clause)
    if phrase.case is Case.ACCUSATIVE:
        is_bought = verb.has("pays_for") and not phrase.has("money", "figure", "gap", "payable")
        return Marking(SurfaceCase.ACCUSATIVE, "за" * is_bought)
    if phrase.case is Case.NOMINATIVE:
        if phrase.function is Function.COMPLEMENT:
            return INSTRUMENTAL
        return ACCUSATIVE if phrase.has("unit") and clause.chain else NOMINATIVE
    return _mark_oblique(phrase, verb)


def mark_location(phrase: Phrase, case: SurfaceCase = SurfaceCase.LOCATIVE) -> Marking:
    is_open = phrase.has("on", "surface") or (phrase.has("event") and not phrase.has("in"))
    return Marking(case, "на" if is_open else "в")


def mark_target(phrase: Phrase, head: Phrase) -> Marking:
    """аллергия на орехи, таблетки от кашля, билет на поезд, билет в Астану"""
    if head.has("remedy", "supply"):
        return Marking(SurfaceCase.GENITIVE, "от" if phrase.has("ailment") else "для")
    return Marking(SurfaceCase.ACCUSATIVE, "в" if phrase.has("place") else "на")


def _mark_oblique(phrase: Phrase, verb: Word) -> Marking:
    is_place = phrase.has(*LOCATIONS, "event", "vehicle")
    is_person = phrase.has("animate") and not phrase.has("place", "event")
    if phrase.case is Case.DATIVE:
        if is_sum(phrase):
            return Marking(SurfaceCase.ACCUSATIVE, "за")
        if verb.has("need") and not is_person and not is_place:
            return Marking(SurfaceCase.GENITIVE, "для")
        if phrase.has("device", "tool") or (phrase.has("label", "money") and verb.has("gives")):
            return Marking(SurfaceCase.ACCUSATIVE, "на")
        if is_place or (verb.has("motion", "carries") and not phrase.has("person")):
            return mark_location(phrase, SurfaceCase.ACCUSATIVE)
        moves = verb.has("motion", "goes", "summons", "carries") and not verb.has("gives", "brings")
        return Marking(SurfaceCase.DATIVE, "к" * moves)
    if phrase.case is Case.ABLATIVE:
        if is_place:
            return Marking(
                SurfaceCase.GENITIVE, "с" if mark_location(phrase).preposition == "на" else "из"
            )
        return (
            HOLDER
            if is_person and verb.is_verb and not verb.has("motion")
            else Marking(SurfaceCase.GENITIVE, "от")
        )
    if phrase.case is Case.LOCATIVE:
        return HOLDER if is_person and not phrase.has("collective") else mark_location(phrase)
    if phrase.case is Case.GENITIVE:
        return GENITIVE
    return _mark_means(phrase, verb)


def _mark_means(phrase: Phrase, verb: Word) -> Marking:
    if phrase.has("vehicle"):
        return Marking(SurfaceCase.PREPOSITIONAL, "на")
    if phrase.has("channel"):
        return Marking(SurfaceCase.DATIVE, "по")
    if phrase.has("device"):
        return Marking(SurfaceCase.PREPOSITIONAL, "на")
    is_means = phrase.has("tool", "body", "money", "gap") or (
        phrase.slot and not phrase.has("animate")
    )
    return INSTRUMENTAL if is_means and verb.is_verb else Marking(SurfaceCase.INSTRUMENTAL, "с")


def _mark_adposition(phrase: Phrase, word: Word, verb: Word) -> Marking:
    if word.has("later") and phrase.has("unit") and not phrase.has("hour"):
        return Marking(SurfaceCase.ACCUSATIVE, "через")
    if word.has("postposed"):
        return ACCUSATIVE
    if governs := word.get_value("governs"):
        if word.lexeme.stem == "с" and phrase.is_time:
            return Marking(SurfaceCase.GENITIVE, "с")
        return parse_marking(governs if "_" in governs else f"{word.lexeme.stem}_{governs}")
    is_goal = verb.has("motion", "carries", "puts", "gives", "goes") and not phrase.has("vehicle")
    if phrase.is_time:
        is_goal = phrase.has("day", "hour") or phrase.counted or not phrase.has("period", "month")
    return Marking(SurfaceCase.ACCUSATIVE if is_goal else SurfaceCase.LOCATIVE, word.lexeme.stem)


def _mark_time(phrase: Phrase, clause: Clause) -> Marking:
    verb = clause.governor or BOUNDARY
    preposition = "на" if verb.has("books") else "в"
    if phrase.has("date") and not phrase.has("year"):
        return Marking(SurfaceCase.ACCUSATIVE, "на") if verb.has("books") else GENITIVE
    if phrase.modified_by("every", "whole"):
        return ACCUSATIVE
    if phrase.is_duration:
        lasts = verb.has("durative", "state", "occupation", "atelic", "existential", "process")
        is_extent = (
            verb.has("delay")
            or (verb.is_verb and not lasts)
            or (verb.has("need") and clause.find(Function.SUBJECT))
        )
        return Marking(SurfaceCase.ACCUSATIVE, "на" if is_extent else "")
    if phrase.has("hour", "day", "rate") or (phrase.has("unit") and not phrase.has("period")):
        return Marking(SurfaceCase.ACCUSATIVE, "в" if phrase.has("rate") else preposition)
    if phrase.head.get_value("adverb"):
        return INSTRUMENTAL
    return mark_location(phrase)
