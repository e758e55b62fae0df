"""Finds the predicates, and the signs after them that are grammar: 원하다, 끝, 아니다 and so on."""

from dataclasses import replace
from itertools import takewhile

from sonqol.generation.korean.morphology.lexicon import load_lexicon
from sonqol.generation.korean.morphology.lookup import look_up_word
from sonqol.generation.korean.morphology.numerals import is_quantity
from sonqol.generation.korean.morphology.word import (
    NEGATIONS,
    NULL_WORD,
    ONLY_AFTER_VERBS,
    Marker,
    Word,
    WordClass,
    get_last_word,
    get_word,
)
from sonqol.generation.korean.syntax.adjectives import convert_to_adverb
from sonqol.generation.korean.syntax.frames import fits_frame
from sonqol.generation.korean.syntax.light_verbs import (
    convert_predicative_nouns,
    convert_to_predicate,
)

_MARKERS_AFTER_POSTPOSED_NOUN = {
    Marker.WISH,
    Marker.CAN,
    Marker.CANNOT,
    Marker.REQUEST,
    Marker.DONE,
    Marker.UNABLE,
    Marker.NOT,
}
_MARKERS_AFTER_ADJUNCTS = {
    Marker.WISH,
    Marker.CAN,
    Marker.CANNOT,
    Marker.REQUEST,
    Marker.COMMAND,
    Marker.DONT,
    Marker.PROPOSE,
    Marker.MUST,
    Marker.FORBIDDEN,
    Marker.UNABLE,
}
_WINDOW_SIZE = 8


def find_markers(words: list[Word]) -> list[Word]:
    words = _front_arguments(convert_predicative_nouns(_postpose_markers(words)))
    found: list[Word] = []
    for index, word in enumerate(words):
        before, after = found[-_WINDOW_SIZE:], words[index + 1 : index + _WINDOW_SIZE]
        if word.has("inflected"):
            found += [replace(word, marker=None), replace(NULL_WORD, marker=word.marker)]
        elif word.has("well") and _is_skill(get_last_word(found), get_word(after, 0)):
            found[-1:] = _praise_skill(found[-1], word)
        elif word.word_class is WordClass.MARKER or (
            _is_marker(word, before) and not _has_wider_scope(word, before, after)
        ):
            found.append(replace(word, word_class=WordClass.MARKER))
        elif word.has("completive"):
            found += _convert_completive(word, before, after)
        elif word.has("equals") and sum(w.is_noun() for w in before) == 1:
            found.append(replace(word, slots=word.slots[1:]))  # 나이가 같아요, not 나이와.
        else:
            found.append(word)
    return found


def _convert_completive(word: Word, before: list[Word], after: list[Word]) -> list[Word]:
    """끝 with no verb before it is a verb itself: 끝내다 under a modal, else 끝나다."""
    previous, following = get_last_word(before), get_word(after, 0)
    if following.marker in _MARKERS_AFTER_ADJUNCTS:
        return [replace(look_up_word("끝내다"), sources=word.sources)]
    verb = replace(look_up_word("끝나다"), sources=word.sources)
    is_scheduled = any(
        w.has_all("question", "time") or w.has("hour", "future") for w in (previous, following)
    )
    return [verb] if is_scheduled else [verb, replace(NULL_WORD, marker=Marker.DONE)]


def _is_skill(previous: Word, following: Word) -> bool:
    """공부하다 잘 and 수어 잘, with no predicate for 잘 to modify."""
    is_final = following is NULL_WORD or following.ends_sentence or following.is_interlocutor
    root = load_lexicon().nouns.get(previous.text.removesuffix("하다"), NULL_WORD)
    return is_final and root.has("skill", "language")


def _praise_skill(skill: Word, adverb: Word) -> list[Word]:
    noun = load_lexicon().nouns[skill.text.removesuffix("하다")]
    return [
        replace(noun, sources=skill.sources),
        replace(look_up_word("잘하다"), sources=adverb.sources),
    ]


def _has_wider_scope(word: Word, before: list[Word], after: list[Word]) -> bool:
    """Whether a sign that could mark the previous predicate belongs to the next clause."""
    previous, following = before[-1], get_word(after, 0)
    if word.marker is Marker.NEED:  # 통장 만들다 필요 무엇
        return following.has("identifies") and any(
            w.is_noun() and not w.has("pronoun", "time") for w in before
        )
    is_own_mishap = any(w.has("speaker") for w in before) and any(
        w.has("done", "pain") for w in before[-2:]
    )
    if word.marker is Marker.MAY and is_own_mishap:
        return True  # 나 넘어지다 괜찮다
    if word.marker is Marker.MAY and previous.word_class is WordClass.MARKER:
        return (
            previous.marker is not Marker.TRY
            and not following.ends_sentence
            and previous.marker is not Marker.NOT
        )
    if word.marker is not Marker.INCOMPLETE:
        return False
    # 아직 means `still`, and negates nothing, before a clause that it can modify.
    if previous.has("persists") or previous.marker in (Marker.ONGOING, Marker.WISH):
        return True
    if previous.marker is Marker.DONE and following.text and not following.ends_sentence:
        return not (following.is_interlocutor and len(after) < 3)
    clause = list(takewhile(lambda w: not w.ends_sentence and not w.has("apology"), after[:3]))
    is_negative = any(w.marker in NEGATIONS or w.has("absent") for w in clause)
    return is_negative and (previous.has("attempts") or following.is_predicate)


def _is_marker(word: Word, before: list[Word]) -> bool:
    if word.marker is None or not before:
        return False
    if (
        word.word_class is WordClass.PHRASE
    ):  # 아니요 answers when it comes first, and negates otherwise.
        return before[-1].word_class is not WordClass.PHRASE and not before[-1].ends_sentence
    host = get_last_word([earlier for earlier in before if not earlier.has("close", "plea")])
    if host.word_class is WordClass.MARKER:
        return (
            host.marker is not None
            and not host.ends_sentence
            and _can_stack(word.marker, host.marker)
        )
    if host.is_adjective and word.marker is Marker.WISH:
        return host.has("feeling", "exists", "rooted")
    if host.is_adjective:
        return word.marker not in ONLY_AFTER_VERBS or (
            host.has("stays") and word.marker is Marker.DISLIKE
        )
    return host.is_verb


def _can_stack(marker: Marker, earlier: Marker) -> bool:
    if earlier is Marker.DONE:
        return marker in (
            *NEGATIONS,
            Marker.SEEM,
            Marker.WILL,
            Marker.EVER,
            Marker.DONE,
            Marker.WISH,
        )
    if earlier in (Marker.DONT, Marker.REQUEST) and marker not in (*NEGATIONS, Marker.REQUEST):
        return False
    if marker in (Marker.GIVE, Marker.SERVE, Marker.TRY):
        return earlier in (Marker.GIVE, Marker.TRY)
    return marker is not Marker.ONGOING or earlier in (Marker.EVER, Marker.NEED, Marker.ONGOING)


def _postpose_markers(words: list[Word]) -> list[Word]:
    """안 가다 and 원하다 가다 as 가다 안 and 가다 원하다."""
    words = list(words)
    for index in reversed(range(len(words) - 1)):
        word, following = words[index], words[index + 1]
        if word.marker and _is_preposed(word, get_word(words, index - 1), following):
            predicate = (
                convert_to_predicate(following) if following.is_noun("act", "state") else following
            )
            words[index : index + 2] = [predicate, replace(word, word_class=WordClass.MARKER)]
    return words


def _is_preposed(word: Word, previous: Word, following: Word) -> bool:
    if word.marker is Marker.WISH:
        has_no_object = previous is NULL_WORD or previous.has("pronoun")
        return has_no_object and following.is_verb and not following.marker
    if not word.has("preposed"):
        return False
    if word.word_class is WordClass.PHRASE and previous.word_class not in (
        WordClass.NOUN,
        WordClass.ADVERB,
    ):
        return False
    if previous.is_predicate and (following.has("apology") or following.is_noun()):
        return False
    return (
        following.is_predicate or following.is_noun("act", "state") or following.has("completive")
    )


def _front_arguments(words: list[Word]) -> list[Word]:
    """가다 학교 원하다 as 학교 가다 원하다: signers often put the verb before its dependents."""
    words = list(words)
    for index in range(len(words) - 1):
        previous, verb, word, then = (get_word(words, index + step) for step in (-1, 0, 1, 2))
        is_auxiliary = verb.marker and (previous.is_predicate or previous.marker)
        if is_auxiliary or not (verb.is_verb or verb.has("exists")):
            continue
        adjuncts = list(takewhile(_is_adjunct, words[index + 1 : index + 4]))
        marker = get_word(words, index + 1 + len(adjuncts)).marker
        has_modal = marker in _MARKERS_AFTER_ADJUNCTS or (marker is Marker.MAY and word.has("here"))
        if adjuncts and has_modal and verb.is_verb:
            words[index : index + 1 + len(adjuncts)] = [*adjuncts, verb]
        elif _is_manner(verb, word, then):
            words[index : index + 2] = [convert_to_adverb(word), verb]
        elif _is_postposed_argument(previous, verb, word, then):
            words[index : index + 2] = [word, verb]
    return words


def _is_adjunct(word: Word) -> bool:
    if word.marker or word.has("after", "condition"):
        return False
    return word.word_class is WordClass.ADVERB or word.is_noun(
        "time", "duration", "question", "number", "here"
    )


def _is_manner(verb: Word, adjective: Word, then: Word) -> bool:
    """머리 자르다 짧다 부탁 asks for a short cut."""
    is_requested = then.marker in (Marker.REQUEST, Marker.WISH, Marker.GIVE, Marker.COMMAND)
    return (
        verb.is_verb and adjective.is_adjective and adjective.has("size", "manner") and is_requested
    )


def _is_postposed_argument(previous: Word, verb: Word, word: Word, then: Word) -> bool:
    if word.has("question") and then.has("knows"):
        return True  # 가다 어디 모르다
    if is_quantity(word) and previous.is_noun():
        return not then.is_noun() and not then.is_predicate  # 사과 사다 3
    has_no_noun = not previous.is_noun() or previous.has("pronoun", "time")
    is_marked = then.marker in _MARKERS_AFTER_POSTPOSED_NOUN and not then.has("absent")
    is_expected = word.is_noun() and not word.has("light", "gap") and fits_frame(word, verb)
    return has_no_noun and is_marked and is_expected
