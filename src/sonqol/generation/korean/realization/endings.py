"""The ending that closes a sentence in its style and mood, or links a clause to the next."""

from sonqol.domain.sentence import Mood, Style, Tense
from sonqol.generation.korean.morphology.conjugation import Stem
from sonqol.generation.korean.morphology.hangul import get_final_consonant
from sonqol.generation.korean.morphology.word import NULL_WORD, Marker
from sonqol.generation.korean.realization.auxiliaries import add_benefactive
from sonqol.generation.korean.syntax.clause import Clause, Link
from sonqol.generation.korean.syntax.tenses import is_volunteered

# For a statement, and for a question.
_FUTURE = {
    Style.POLITE: ("거예요", "거예요"),
    Style.FORMAL: ("겁니다", "겁니까"),
    Style.PLAIN: ("것이다", "거니"),
}
_PROMISE = {Style.POLITE: "을게요", Style.FORMAL: "겠습니다", Style.PLAIN: "을게"}
_LINKS = {
    Link.SO: "어서",
    Link.REASON: "어서",
    Link.IF: "으면",
    Link.INSTEAD: "라",
    Link.PURPOSE: "으려면",
    Link.IN_ORDER_TO: "으러",
    Link.INTENDING: "으려고",
    Link.DECIDING: "기로",
    Link.NOMINAL: "기",
}


def build_fragment(text: str, style: Style) -> str:
    """A word that is a whole answer: 다시요, 저도요."""
    if style is Style.PLAIN:
        return text
    return text + ("이요" if get_final_consonant(text) else "요")


def build_final_form(stem: Stem, clause: Clause, mood: Mood, style: Style) -> str:
    if clause.is_directive:
        return _build_directive(stem, clause, mood, style)
    tense = Tense.PRESENT if clause.has_marker(Marker.SEEM, Marker.EVER) else clause.tense
    asks = mood is Mood.QUESTION
    presumes = (
        tense is Tense.PAST and clause.has_marker(Marker.DONE) and clause.has_marker(Marker.WILL)
    )
    if tense is Tense.FUTURE and not asks and _is_promise(clause):
        return stem.inflect(_PROMISE[style])
    if tense is Tense.FUTURE or presumes:
        stem = stem.add_past() if presumes else stem
        return f"{stem.inflect('을')} {_FUTURE[style][asks]}"
    describes = clause.predicate.is_adjective and not clause.predicate_has("feeling", "exists")
    admires = mood is Mood.EXCLAMATION and describes and not stem.before
    stem = stem.add_past() if tense is Tense.PAST else stem
    if clause.has_word_with("condition") or clause.has_marker(Marker.CONDITION):
        return stem.inflect("으면") + ("" if style is Style.PLAIN else "요")
    if style is Style.POLITE:
        return stem.inflect("네요" if admires else "어요")
    if style is Style.FORMAL:
        return stem.inflect("습니까" if asks else "습니다")
    return stem.inflect("니") if asks else _build_plain_form(stem)


def _is_promise(clause: Clause) -> bool:
    """The speaker's own future action for the listener takes -ㄹ게요."""
    is_own = clause.subject is NULL_WORD or clause.subject.has("speaker")
    is_offer = (
        clause.has_marker(Marker.GIVE, Marker.SERVE)
        or clause.predicate_has("promises")
        or is_volunteered(clause)
    )
    is_soon = (
        clause.has_word_with("soon")
        and not clause.predicate_has("encounter", "craved")
        and clause.predicate.is_verb
        and not clause.predicate.get_slot("이")
    )
    has_agent = clause.predicate.is_verb and clause.has_only_markers(Marker.GIVE, Marker.SERVE)
    return is_own and has_agent and (is_offer or is_soon)


def _build_plain_form(stem: Stem) -> str:
    return stem.inflect("다" if stem.is_adjective else "는다")


def _build_directive(stem: Stem, clause: Clause, mood: Mood, style: Style) -> str:
    plain, proposes = style is Style.PLAIN, clause.has_marker(Marker.PROPOSE)
    if clause.is_negated:
        stem = stem.add_auxiliary("지", "말")
    elif clause.has_marker(Marker.REQUEST):
        stem = add_benefactive(stem)
    if mood is Mood.QUESTION:
        if proposes or clause.is_negated:
            return stem.inflect("을까" if plain else "을까요")
        polite = "겠어요" if style is Style.POLITE else "겠습니까"
        return stem.inflect("을래") if plain else stem.inflect("으시") + polite
    if proposes:
        return stem.inflect("자" if plain else "읍시다")
    if not plain:
        return stem.inflect("으세요" if style is Style.POLITE else "으십시오")
    if stem.text == "말":
        return stem.before + "마라"
    return stem.inflect("어" if stem.text.endswith("주") else "어라")


def build_connective_form(stem: Stem, clause: Clause, following: Clause, style: Style) -> str:
    assert clause.link is not None
    is_past = clause.tense is Tense.PAST
    tensed = stem.add_past() if is_past else stem
    is_honored = clause.subject is NULL_WORD or clause.subject.has("listener", "elder")
    match clause.link:
        case Link.AND if clause.is_directive:
            return stem.add_auxiliary("지", "말").inflect("고")
        case Link.AND:
            return (tensed if clause.marks_tense else stem).inflect("고")
        case Link.BUT:
            return tensed.inflect("지만")
        case Link.BACKGROUND:
            return tensed.inflect("는데") if is_past else stem.build_adnominal() + "데"
        case Link.REASON if clause.grounds_request:
            return tensed.inflect("으니까")
        case Link.AFTER:
            is_plain = clause.predicate_has("ends") or following.has_marker(Marker.DONE)
            return stem.inflect("고") + ("" if is_plain else " 나서")
        case Link.SO | Link.REASON if following.predicate_has("thanks") and _is_benefactive(
            stem, clause
        ):
            return add_benefactive(stem).inflect(
                "으셔서" if is_honored and style is not Style.PLAIN else "어서"
            )
    if clause.link in _LINKS:
        return stem.inflect(_LINKS[clause.link])
    return _build_embedded_form(stem, clause, following)


def _build_embedded_form(stem: Stem, clause: Clause, following: Clause) -> str:
    is_past = clause.tense is Tense.PAST
    tensed = stem.add_past() if is_past else stem
    match clause.link:
        case Link.THING:
            is_object = following.predicate.is_verb and not following.predicate_has("judges")
            tense = clause.tense if following.predicate_has("knows") else Tense.PRESENT
            subject = " 게" if following.predicate_has("question") else " 것이"
            return stem.build_adnominal(tense) + (" 것을" if is_object else subject)
        case Link.SINCE:
            return stem.inflect("은") + " 지"
        case Link.EXPENSE:
            return stem.build_adnominal() + " 데"
        case Link.QUOTE:
            return _build_plain_form(tensed) + "고"
        case Link.WHETHER:
            return tensed.inflect("는지") if is_past else stem.build_adnominal() + "지"
        case _:
            return _build_adnominal_form(stem, clause, following)


def _is_benefactive(stem: Stem, clause: Clause) -> bool:
    return not (
        stem.is_adjective or clause.predicate_has("receives", "cause", "done") or clause.is_negated
    )


def _build_adnominal_form(stem: Stem, clause: Clause, following: Clause) -> str:
    head = following.words[0]
    if head.has("causal") and clause.tense is Tense.PAST:
        return stem.add_past().inflect("기")
    if ending := head.get_value("adnominal"):
        return stem.inflect(ending)
    if head.has("resource") and following.predicate_has("exists") and not stem.is_adjective:
        return stem.inflect("을")  # 먹을 시간이 없어요.
    return stem.build_adnominal(Tense.PRESENT if head.has("after") else clause.tense)
