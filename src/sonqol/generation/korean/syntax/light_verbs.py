"""Decides when a noun is a predicate with 하다: 나 공부, but not 공부 좋아하다 or 취미 운동."""

from dataclasses import replace
from itertools import dropwhile, takewhile

from sonqol.generation.korean.morphology.guesser import guess_predicate
from sonqol.generation.korean.morphology.lexicon import load_lexicon
from sonqol.generation.korean.morphology.lookup import look_up_word
from sonqol.generation.korean.morphology.word import (
    NEGATIONS,
    ONLY_AFTER_VERBS,
    PUNCTUATION,
    Marker,
    Word,
    WordClass,
    get_last_word,
    get_word,
)
from sonqol.generation.korean.syntax.frames import fits_frame

# After a noun these are predicates of their own: 약속 있다, 운동 괜찮다.
_TAKE_NOUNS = (ONLY_AFTER_VERBS - {Marker.INCOMPLETE}) | {
    Marker.NEEDLESS,
    Marker.MAY,
    Marker.ALLOWED,
    Marker.SEEM,
    Marker.EVER,
}
_WINDOW_SIZE = 8


def convert_to_predicate(noun: Word) -> Word:
    text = noun.text + "하다"
    word_class = WordClass.VERB if noun.has("act") else WordClass.ADJECTIVE
    predicate = load_lexicon().predicates.get(text) or guess_predicate(text, word_class)
    return replace(predicate, marker=noun.marker, sources=noun.sources)


def convert_predicative_nouns(words: list[Word]) -> list[Word]:
    resolved = list(words)
    for index, word in reversed(list(enumerate(words))):
        before, after = (
            words[max(0, index - _WINDOW_SIZE) : index],
            resolved[index + 1 : index + _WINDOW_SIZE],
        )
        if (
            word.is_noun("act", "state")
            and not word.particle
            and _is_predicative(word, before, after)
        ):
            is_marked = get_word(after, 0).marker not in (None, *PUNCTUATION)
            feeling = "" if is_marked else word.get_value("feeling")  # 걱정 is 걱정되다.
            resolved[index] = (
                replace(look_up_word(feeling), sources=word.sources)
                if feeling
                else convert_to_predicate(word)
            )
    return resolved


def _is_predicative(noun: Word, before: list[Word], after: list[Word]) -> bool:
    following = get_word(after, 0)
    if noun.marker is Marker.REQUEST and before:
        return not following.has("auxiliary", "exists", "humble")
    if noun.has("rooted") or convert_to_predicate(noun).has("rooted", "effort", "advice"):
        return following.has("category") or not following.has("auxiliary", "head")
    if (
        get_last_word(before).word_class is WordClass.DETERMINER
        or following.word_class is WordClass.PARTICLE
    ):
        return False
    if following.marker and following.marker not in PUNCTUATION:
        return _takes_marker(noun, get_last_word(before), following, get_word(after, 1))
    later = list(
        dropwhile(lambda w: w.word_class is WordClass.ADVERB or w.has("time", "here"), after)
    )
    if get_word(later, 0).marker in (Marker.REQUEST, Marker.WISH, Marker.MAY) and not following.has(
        "after"
    ):
        return _takes_marker(noun, get_last_word(before), later[0], get_word(later, 1))
    if following.has("arrives") and noun.has("message"):
        return False  # 전화가 와요: the call comes, and nobody comes to make one.
    has_goal = get_last_word(before).has("place") and convert_to_predicate(noun).has("arrival")
    is_dated = get_last_word(before).has("day", "speaker") and noun.has("absence")
    if (
        is_dated
        and following.is_noun()
        and not following.has("after", "head", "attribute", "question", "duration", "number")
    ):
        return True  # 오늘 야근 저녁 먼저 먹다
    if _leads_into(noun, after) or (has_goal and following.has("after")):
        return True
    rest = list(
        takewhile(
            lambda w: not w.ends_sentence and w.word_class is not WordClass.CONJUNCTION, after
        )
    )
    adjuncts = ("question", "time", "duration", "speaker", "listener")
    if any(
        w.is_predicate or (w.is_noun() and (w.has("after") or not w.has(*adjuncts))) for w in rest
    ):
        return False
    return not following.has("identifies") and _ends_a_clause(
        noun, before, is_dated=following.has("time")
    )


def _leads_into(noun: Word, after: list[Word]) -> bool:
    """Whether what follows takes a clause: 운동 가다, 이사 예정, 도착 문자 부탁, 결혼 3 년 되다."""
    following, then = get_word(after, 0), get_word(after, 1)
    if noun.has("state"):
        return following.has("lives")
    if following.has("effort", "motion"):
        return not noun.has("outing", "event")
    if following.is_adjective and following.has("thanks", "apology"):
        return not noun.has("text")
    if following.has("duration", "measures") and then.has("becomes"):
        return True
    contacts = following.has("contacts") or (following.is_interlocutor and then.has("contacts"))
    is_explained = following.has("reason") and not then.has("question")
    return (
        following.has("intention")
        or is_explained
        or (contacts and convert_to_predicate(noun).has("arrival"))
    )


def _takes_marker(noun: Word, previous: Word, marker_word: Word, then: Word) -> bool:
    """Whether `marker_word` is an ending of `noun` with 하다, and no predicate of its own."""
    is_object = previous.is_noun() and not previous.has("person", "time")
    is_thing = noun.has("event", "means", "thing", "service")
    match marker_word.marker:
        case Marker.INCOMPLETE:  # 연락 아직 없다 and 일 아직 끝 아니다 are about the noun.
            return not (then.has("completive") or (then.is_predicate and not then.has("apology")))
        case Marker.MAY:
            return noun.has("act") and then.ends_sentence and not is_thing
        case Marker.ONGOING:  # 회의 중, but 수어를 공부하고 있어요
            return marker_word.has("progressive") and is_object and not noun.has("event")
        case Marker.DONE:
            is_open = then.has("question", "yet") or then.marker in NEGATIONS
            return not (noun.has("event") or (noun.has("period") and is_open))
        case Marker.NEED:  # 냉장고에 보관해야 해요, but 예약이 필요해요
            has_argument = is_object and fits_frame(previous, convert_to_predicate(noun))
            return has_argument and not is_thing and not then.is_noun()
        case Marker.NEEDLESS:
            return noun.has("attitude")
        case Marker.UNABLE:  # 운전을 못해요, but 출근하지 못해요
            return not (marker_word.has("lexical") and noun.has("skill"))
        case Marker.WISH | Marker.CAN | Marker.CANNOT:  # One wants to get 통역, not give it.
            return not noun.has("service") or marker_word.word_class is WordClass.MARKER
        case marker:
            return not (marker in (*_TAKE_NOUNS, Marker.FORBIDDEN) or marker_word.has("lexical"))


def _ends_a_clause(noun: Word, before: list[Word], *, is_dated: bool) -> bool:
    previous = get_last_word(before)
    if previous.is_predicate and noun.has("attitude", "intention"):
        return noun.has("attitude")
    if (
        noun.has("appointment")
        and previous.is_noun()
        and not previous.has("person", "time")
        and is_dated
    ):
        return False  # 치과 예약 내일 2 시
    if previous.is_verb and previous.get_slot("을"):
        has_object = any(word.is_thing for word in before)
        return (
            has_object or bool(noun.marker) or convert_to_predicate(noun).has("begins", "decides")
        )
    if previous.is_adjective and not previous.has("feeling", "manner", "exists"):
        return False
    if previous.has("demonstrative", "pastime"):
        return False
    if any(word.has("person") or word.word_class is WordClass.ADVERB for word in before):
        return True
    return (
        bool(before)
        if noun.has("guessed")
        else not noun.has("event", "attribute", "thing", "means", "food")
    )
