"""Chooses between the two verbs of an aspect pair."""

from sonqol.domain.sentence import Tense
from sonqol.generation.signing.plan import Plan
from sonqol.generation.signing.tree import Function
from sonqol.generation.signing.word import Word


def choose_finite(plan: Plan, word: Word) -> tuple[str, Tense]:
    """The infinitive to conjugate, and its tense: a timetable or a journey is in the present."""
    clause, imperfective = plan.clause, word.lexeme.stem
    is_signed_imperfective = word.text == imperfective
    if plan.tense is Tense.PRESENT or _is_extended(plan):
        return imperfective, plan.tense
    if plan.tense is Tense.PAST:
        if round_trip := word.get_value("round_trip"):
            return (
                round_trip
                if is_signed_imperfective and not plan.runs_on and not clause.mentions("weather")
                else _get_perfective(word),
                plan.tense,
            )
        keeps_aspect = word.has("atelic", "state") or (
            clause.is_negative and not word.has("motion")
        )
        return word.text if keeps_aspect else _get_perfective(word), plan.tense
    is_wish = word.has("modal") and not (word.has("ability") and clause.is_negative)
    if is_wish and not clause.chosen_tense and not clause.is_conditional:
        return imperfective, Tense.PRESENT
    subject = clause.find(Function.SUBJECT)
    is_timetable = (subject is not None and not subject.has("animate")) or plan.passive
    is_journey = word.has("round_trip_pair") and not clause.is_negative and not plan.runs_on
    is_journey &= plan.previous is None
    is_fixed = (is_timetable or is_journey or word.has("delay")) and not clause.is_conditional
    if (
        is_signed_imperfective
        and is_fixed
        and plan.likely_tense is Tense.FUTURE
        and not word.has("copula")
    ):
        return imperfective, Tense.PRESENT
    return (
        word.text if word.has("state") and not word.has("ability") else _get_perfective(word)
    ), plan.tense


def choose_imperative(plan: Plan, word: Word, *, negated: bool) -> str:
    if word.has("imperative"):
        return word.text
    if negated:
        return _get_perfective(word) if word.has("mishap") else word.lexeme.stem
    if plan.clause.mentions("speed") and word.has("atelic"):
        return word.lexeme.stem
    return word.get_value("request") or (
        word.lexeme.stem if _is_extended(plan) else _get_perfective(word)
    )


def choose_infinitive(plan: Plan, word: Word, auxiliary: Word | None) -> str:
    clause = plan.clause
    is_general = auxiliary is not None and auxiliary.has("phase", "likes", "skill", "dative_first")
    is_forbidden = (
        auxiliary is not None and auxiliary.has("need", "link=permission") and clause.is_negative
    )
    if is_general or is_forbidden or _is_extended(plan):
        return word.lexeme.stem
    keeps_aspect = word.has("state", "consumes", "round_trip_pair", "durative", "occupation")
    keeps_aspect |= word.has("activity") and not clause.find(Function.COMPLEMENT)
    keeps_aspect &= auxiliary is None or not auxiliary.has("mishap")
    keeps_aspect |= any(phrase.has("wh") and phrase.has("thing") for phrase in clause.phrases)
    return word.text if keeps_aspect else _get_perfective(word)


def _get_perfective(word: Word) -> str:
    return word.lexeme.alternate_stem or word.lexeme.stem


def _is_extended(plan: Plan) -> bool:
    """A repeated or lasting action is imperfective."""
    clause = plan.clause
    lasts = any(phrase.is_duration for phrase in clause.phrases) and clause.chain[0].word.has(
        "durative"
    )
    return (
        lasts
        or clause.mentions("habitual")
        or any(
            p.has("rate") or (p.is_time and p.modified_by("every", "whole")) for p in clause.phrases
        )
    )
