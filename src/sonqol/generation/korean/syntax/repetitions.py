"""Merges signs that were repeated: for emphasis, or as a copy at the end of a sentence."""

from dataclasses import replace

from sonqol.generation.korean.morphology.word import (
    NULL_WORD,
    Word,
    WordClass,
    collect_sources,
    get_last_word,
    get_word,
)

_WINDOW_SIZE = 12


def merge_repetitions(words: list[Word]) -> list[Word]:
    """The first occurrence is written, and names the sources of both."""
    merged: list[Word] = []
    for index, word in enumerate(words):
        following = get_word(words, index + 1)
        original = _find_original(word, merged, following)
        if original is None:
            merged.append(word)
        else:
            merged[original] = replace(
                merged[original].add_traits("copied"),
                sources=collect_sources(merged[original], word),
            )
    return merged


def _find_original(word: Word, earlier: list[Word], following: Word) -> int | None:
    if word.has("gap", "number", "name") or word.word_class is WordClass.DETERMINER:
        return None
    is_copy = word.is_interlocutor or word.has("question")
    is_emphatic = word.is_predicate or word.word_class in (WordClass.ADVERB, WordClass.PHRASE)
    is_final = following is NULL_WORD or following.ends_sentence
    is_topic = word.is_noun() and get_last_word(earlier).has("question")  # 시험 언제 시험
    reach = _WINDOW_SIZE if (is_copy or is_topic) and is_final else int(is_copy or is_emphatic)
    for index in reversed(range(max(0, len(earlier) - reach), len(earlier))):
        if earlier[index].ends_sentence:
            break
        if (earlier[index].text, earlier[index].word_class) == (word.text, word.word_class):
            return index
    return None
