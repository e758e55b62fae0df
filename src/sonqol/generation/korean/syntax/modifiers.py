"""Folds determiners, adjectives, numbers and signed particles into the nouns that they go with."""

from dataclasses import replace

from sonqol.generation.korean.morphology.hangul import select_allomorph
from sonqol.generation.korean.morphology.lexicon import create_word
from sonqol.generation.korean.morphology.numerals import (
    add_counter,
    build_number_label,
    is_quantity,
)
from sonqol.generation.korean.morphology.word import (
    NULL_WORD,
    PUNCTUATION,
    Marker,
    Word,
    WordClass,
    collect_sources,
    get_last_word,
    get_word,
    split_tokens,
)
from sonqol.generation.korean.syntax.adjectives import PLACEHOLDER_NOUN, attach_adjectives

_WINDOW_SIZE = 8


def fold_modifiers(words: list[Word]) -> list[Word]:
    return _fold_particles(_fold_determiners(_fold_numbers(attach_adjectives(words))))


def _fold_numbers(words: list[Word]) -> list[Word]:
    folded: list[Word] = []
    for index, word in enumerate(words):
        previous, after = get_last_word(folded), words[index + 1 : index + _WINDOW_SIZE]
        number, noun = (word, previous) if word.has("number") else (previous, word)
        is_pair = number.has("number") and noun.is_noun() and not noun.has("number")
        is_listed = (
            noun is word
            and get_word(after, 0).has("number")
            and get_word(folded, len(folded) - 2).is_noun()
        )
        if not is_pair or noun.after or is_listed:
            folded.append(word)
        elif (
            noun is previous
            and noun.has("numbered")
            and number.has("question")
            and all(w.ends_sentence for w in after[:1])
        ):
            folded.append(word)  # 버스가 몇 번이에요?
        elif _is_age_modifier(noun, number, get_word(after, 0)):
            before = split_tokens(number.text, number.sources)
            folded[-1] = replace(noun, before=before, sources=collect_sources(previous, word))
        elif (
            noun is previous and is_quantity(number) and _is_predicative_number(noun, number, after)
        ):
            folded.append(add_counter(number, noun))
        elif whole := _attach_number(noun, number, after, number_first=noun is word):
            asks = number.traits & {"question"}
            folded[-1] = replace(whole.add_traits(*asks), sources=collect_sources(previous, word))
        else:
            folded.append(word)
    return folded


def _is_age_modifier(noun: Word, number: Word, following: Word) -> bool:
    """딸 7 살 없어지다 is about the 7-year-old daughter."""
    is_person = noun.is_animate and not noun.has("pronoun")
    return is_person and number.has("age") and not number.has("question") and following.is_verb


def _is_predicative_number(noun: Word, number: Word, after: list[Word]) -> bool:
    """가족 4 is a sentence, and the 5000원 of 사과 5000원 사다 is no count of apples."""
    if noun.has("pronoun", "time", "gap", "question", "numbered"):
        return False
    if noun.has("symptom") and noun.get_value("counter"):
        return True
    is_list = not any(
        word.is_predicate or word.marker not in (None, *PUNCTUATION) for word in after
    )
    if is_list and get_word(after, 1).has("number"):
        return True  # 어른 2 아이 1
    if number.has("amount"):
        return not noun.has("money") or all(word.ends_sentence for word in after)
    ahead = next((word for word in after if word.word_class is not WordClass.ADVERB), NULL_WORD)
    is_last = (
        (ahead.is_interlocutor and len(after) < 3)
        or ahead is NULL_WORD
        or ahead.ends_sentence
        or ahead.word_class is WordClass.CONJUNCTION
    )
    is_denied = ahead.word_class is WordClass.MARKER and ahead.marker is Marker.NOT
    return is_last or is_denied or number.has("age") or noun.has("attribute")


def _attach_number(
    noun: Word, number: Word, after: list[Word], *, number_first: bool
) -> Word | None:
    """3번 출구, 우리 둘 or 사과 3개. None if the number goes with something else."""
    if label := build_number_label(number, noun):
        return replace(noun, before=split_tokens(label, number.sources))
    if not is_quantity(number) or number.has("code"):
        return None
    if noun.has("plural") and not (number_first or number.has("counted")):
        return replace(noun, after=split_tokens(number.text, number.sources))
    if noun.has("pronoun", "time", "gap", "question"):
        return None
    if (
        noun.has("attribute", "place", "act")
        if number_first
        else get_word(after, 0).has("numbered")
    ):
        return None
    if noun.has("guessed") and number.has("counted"):  # Its counter says more than the guess.
        noun = replace(noun, traits=noun.traits - {"place", "name"})
    return replace(noun, after=split_tokens(add_counter(number, noun).text, number.sources))


def _fold_determiners(words: list[Word]) -> list[Word]:
    folded: list[Word] = []
    for word in reversed(words):
        noun = get_last_word(folded)
        if word.word_class is not WordClass.DETERMINER and not (
            word.has("ordinal") and noun.is_noun()
        ):
            folded.append(word)
            continue
        noun = folded.pop() if noun.is_noun() else PLACEHOLDER_NOUN
        noun = noun.add_traits(
            "described",
            *word.traits & {"question", "past", "future", "deictic", "habitual", "needs"},
        )
        before = split_tokens(word.text, word.sources) + noun.before
        folded.append(replace(noun, before=before, sources=collect_sources(word, noun)))
    return folded[::-1]


def _fold_particles(words: list[Word]) -> list[Word]:
    folded: list[Word] = []
    for index, word in enumerate(words):
        noun = get_last_word(folded)
        lists = word.get_value("coordinator") and get_word(words, index + 1).is_noun()
        if noun.is_noun() and (lists or word.word_class is WordClass.PARTICLE):
            folded[-1] = replace(
                _add_signed_particle(noun, word), sources=collect_sources(noun, word)
            )
        elif (
            word.word_class is WordClass.PARTICLE
        ):  # After a verb, as in 만나기 위해, it is like 전 or 때.
            text = (word.get_value("postposition") or word.text).split()[-1]
            folded.append(
                replace(
                    create_word(text, WordClass.NOUN, "time", "bare", "after"), sources=word.sources
                )
            )
        else:
            folded.append(word)
    return folded


def _add_signed_particle(noun: Word, word: Word) -> Word:
    particle = word.get_value("coordinator") or word.get_value("postposition") or word.text
    if word.has("suffix") and not noun.particle:
        if noun.after:
            *start, last = noun.after
            return replace(noun, after=(*start, replace(last, text=last.text + particle)))
        return replace(noun, text=noun.text + particle)
    if word.has("bound"):  # 어제부터 and 내일까지 say nothing of the tense.
        noun = replace(noun, traits=noun.traits - {"past", "future"})
    if noun.particle:
        particle = noun.particle + select_allomorph(noun.particle, particle)
    return replace(noun, particle=particle)
