"""Chooses one word from each synonym group, by how well it sits among its neighbours."""

from collections.abc import Callable, Sequence
from functools import lru_cache

from sonqol.domain.signs import Gloss
from sonqol.generation.korean.morphology import analyzer
from sonqol.generation.korean.morphology.lexicon import load_lexicon
from sonqol.generation.korean.morphology.lookup import look_up_word, strip_note
from sonqol.generation.korean.morphology.numerals import NATIVE_NUMERAL, NUMERAL
from sonqol.generation.korean.morphology.word import WordClass
from sonqol.generation.korean.realization.result import Realization

ChosenWord = tuple[str, Gloss]
"""The word chosen from a group, and the group."""

_NEIGHBOR_COUNT = 3
_CANDIDATES = 8
_MAX_TRIALS = 600
_FRAME_WEIGHT = 4.0
_RANK_WEIGHT = 2.0
_OWN_FREQUENCY_WEIGHT = 0.5


def choose_words(
    glosses: Sequence[Gloss], realization: Callable[[Sequence[ChosenWord]], Realization]
) -> list[ChosenWord]:
    """Try each group's words in turn, writing only the few signs around it."""
    groups = sum(len(gloss.words) > 1 for gloss in glosses)
    limit = min(_CANDIDATES, max(2, _MAX_TRIALS // max(groups, 1)))
    candidates = [
        _list_candidates(gloss, glosses[index - 1] if index else None, limit)
        for index, gloss in enumerate(glosses)
    ]
    chosen = [(words[0], gloss) for words, gloss in zip(candidates, glosses, strict=True)]
    if len(glosses) == 1:
        return chosen
    # Korean puts the predicate last, and the predicate says most about its nouns.
    for index in reversed(range(len(glosses))):
        if len(candidates[index]) == 1:
            continue
        before = chosen[max(0, index - _NEIGHBOR_COUNT) : index]
        after = chosen[index + 1 : index + 1 + _NEIGHBOR_COUNT]
        trials = [(word, glosses[index]) for word in candidates[index]]
        scores = [
            _score_trial(realization([*before, trial, *after]), trial[0]) - _RANK_WEIGHT * rank**0.5
            for rank, trial in enumerate(trials)
        ]
        chosen[index] = trials[scores.index(max(scores))]
    return chosen


def _can_predicate(gloss: Gloss) -> bool:
    words = (look_up_word(text, gloss.part_of_speech) for text in gloss.words)
    return any(word.is_predicate or word.marker or word.has("act", "state") for word in words)


def _list_candidates(gloss: Gloss, previous: Gloss | None, limit: int) -> list[str]:
    """An affix such as -국 cannot stand alone, and an ending such as -자 needs a predicate."""
    if len(gloss.words) == 1:
        return list(gloss.words)
    follows_number = previous is not None and bool(NUMERAL.fullmatch(previous.words[0]))
    counters = [text for text in gloss.words if follows_number and text in load_lexicon().counters]
    if counters and not NUMERAL.fullmatch(gloss.words[0]):
        return counters
    # Digits and Sino-Korean numerals combine with every counter and with each other.
    numerals = [text for text in gloss.words if NUMERAL.fullmatch(text)]
    if len(numerals) > 1 or any(text.isdecimal() for text in numerals):
        return [
            min(
                numerals,
                key=lambda text: (not text.isdecimal(), bool(NATIVE_NUMERAL.fullmatch(text))),
            )
        ]
    words = [(look_up_word(text, gloss.part_of_speech), text) for text in gloss.words]
    whole = [
        (word, text)
        for word, text in words
        if not word.has("affix")
        and (not text.startswith("-") or (previous is not None and _can_predicate(previous)))
    ] or words
    whole.sort(key=lambda pair: pair[0].word_class in (WordClass.MARKER, WordClass.PARTICLE))
    grammar = [text for word, text in whole[limit:] if word.marker]
    return [*(text for _, text in whole[:limit]), *grammar[:1]]


def _score_trial(realization: Realization, word: str) -> float:
    fluency = analyzer.score_text(realization.text) - _OWN_FREQUENCY_WEIGHT * _score_word(word)
    return fluency - _FRAME_WEIGHT * realization.cost


@lru_cache(maxsize=4096)
def _score_word(word: str) -> float:
    return analyzer.score_text(strip_note(word))
