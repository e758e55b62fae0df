"""Turns a clause's markers into auxiliaries: 가다 원하다 아니다 is 가고 싶지 않-."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from sonqol.domain.signs import GAP
from sonqol.generation.korean.morphology.conjugation import Stem, get_stem
from sonqol.generation.korean.morphology.hangul import attach_particle
from sonqol.generation.korean.morphology.word import NEGATIONS, Marker
from sonqol.generation.korean.syntax.clause import Clause

NEGATIVE_OF = {"있다": "없다", "알다": "모르다", "맛있다": "맛없다", "재미있다": "재미없다"}
_WRITTEN_CLOSED_UP = ("도와", "빌려", "돌려")
_LEAVE_A_STATE = ("앉", "서", "눕", "숨", "남", "열리", "닫히", "켜지", "꺼지")


def add_auxiliaries(stem: Stem, clause: Clause) -> Stem:
    for marker in _deduplicate_markers(clause):
        if marker is Marker.SEEM:
            stem = Stem("것 같", True, f"{stem.build_adnominal(clause.tense)} ")
        elif marker is Marker.HOPE and clause.wish_verb:
            stem = stem.add_auxiliary("기를", get_stem(clause.wish_verb))
        elif marker in _AUXILIARIES:
            stem = _AUXILIARIES[marker](stem)
    return stem


def _deduplicate_markers(clause: Clause) -> Iterator[Marker]:
    """Signers repeat a negation for emphasis. A negative request takes 말다, in its ending."""
    negation = None
    for marker in dict.fromkeys(clause.markers):
        if marker in NEGATIONS:
            must = (negation, marker) == (Marker.NOT, Marker.FORBIDDEN)  # 안 가면 안 돼요
            if clause.is_directive or (negation and not must):
                continue
            negation = marker
        if marker is Marker.INCOMPLETE and clause.predicate_has("achieves"):
            yield Marker.UNABLE  # 아직 못 찾았어요
        elif marker is Marker.NEED and not clause.is_negated:
            yield Marker.MUST
        elif marker is not Marker.CAN or not clause.has_marker(Marker.CANNOT):
            yield marker


def add_benefactive(stem: Stem, verb: str = "주") -> Stem:
    """Doing it as a favour: -어 주-."""
    if stem.text.endswith(("주", "드리")):
        return stem
    if stem.is_adjective and stem.text != "있":
        stem = stem.add_auxiliary("게", "하")
    linked = stem.inflect("어")
    return Stem(verb, before=linked if linked in _WRITTEN_CLOSED_UP else f"{linked} ")


def _takes_short_negation(stem: Stem) -> bool:
    """안 가요 and 못 먹어요; longer stems take -지 않다 and -지 못하다."""
    is_short = len(stem.text) <= 2 and not stem.text.endswith(("하", "없", "모르", "있"))
    return not stem.before and (is_short or stem.text == "하")


def _add_negation(stem: Stem) -> Stem:
    if stem.is_copula:
        noun = stem.text if stem.text.endswith(GAP) else attach_particle(stem.text, "이")
        return Stem("아니", True, f"{noun} ")
    start, space, last = stem.text.rpartition(" ")
    is_aspect = bool(stem.before) and not start
    if f"{last}다" in NEGATIVE_OF and not is_aspect:
        return replace(stem, text=start + space + get_stem(NEGATIVE_OF[f"{last}다"]))
    if _takes_short_negation(stem) or (stem.text == "되" and stem.before):
        return replace(stem, before=f"{stem.before}안 ")
    if space and not stem.before and len(last) == 1 and not stem.is_adjective:
        return Stem(last, before=f"{start} 안 ")  # 고장 안 나요
    return stem.add_auxiliary("지", "않", is_adjective=stem.is_adjective)


def _add_inability(stem: Stem) -> Stem:
    if stem.text == "알" or (stem.is_adjective and stem.text != "있"):
        return _add_negation(stem)
    return (
        replace(stem, before="못 ")
        if _takes_short_negation(stem)
        else stem.add_auxiliary("지", "못하")
    )


def _add_progressive(stem: Stem) -> Stem:
    if stem.text.endswith("있"):
        return stem
    return stem.add_auxiliary(
        "어" if stem.text in _LEAVE_A_STATE else "고", "있", is_adjective=True
    )


def _create_stative_auxiliary(ending: str, words: str) -> Callable[[Stem], Stem]:
    return lambda stem: stem.add_auxiliary(ending, words, is_adjective=True)


_AUXILIARIES: dict[Marker, Callable[[Stem], Stem]] = {
    Marker.WISH: _create_stative_auxiliary("고", "싶"),
    Marker.WISH_OF_ANOTHER: lambda stem: stem.add_auxiliary("고", "싶어 하"),
    Marker.CAN: _create_stative_auxiliary("을", "수 있"),
    Marker.CANNOT: _create_stative_auxiliary("을", "수 없"),
    Marker.IMPOSSIBLE: _create_stative_auxiliary("을", "리 없"),
    Marker.NEED: _create_stative_auxiliary("을", "필요가 있"),
    Marker.NEEDLESS: _create_stative_auxiliary("을", "필요가 없"),
    Marker.EVER: _create_stative_auxiliary("은", "적이 있"),
    Marker.MAY: _create_stative_auxiliary("어도", "괜찮"),
    Marker.DISLIKE: _create_stative_auxiliary("기", "싫"),
    Marker.DISLIKE_OF_ANOTHER: lambda stem: stem.add_auxiliary("기", "싫어하"),
    Marker.NOT: _add_negation,
    Marker.INCOMPLETE: _add_negation,
    Marker.UNABLE: _add_inability,
    Marker.FORBIDDEN: lambda stem: stem.add_auxiliary("으면", "안 되"),
    Marker.MUST: lambda stem: stem.add_auxiliary("어야", "하"),
    Marker.ALLOWED: lambda stem: stem.add_auxiliary("게" if stem.is_adjective else "어도", "되"),
    Marker.GIVE: add_benefactive,
    Marker.SERVE: lambda stem: add_benefactive(stem, "드리"),
    Marker.TRY: lambda stem: stem.add_auxiliary("어", "보"),
    Marker.ONGOING: _add_progressive,
}
