"""Tells an adjective that describes a noun or a verb from one that ends a clause."""

from dataclasses import replace
from itertools import takewhile

from sonqol.generation.korean.morphology.conjugation import Stem
from sonqol.generation.korean.morphology.lexicon import create_word
from sonqol.generation.korean.morphology.numerals import is_quantity
from sonqol.generation.korean.morphology.word import (
    Marker,
    Word,
    WordClass,
    collect_sources,
    get_last_word,
    get_word,
)
from sonqol.generation.korean.syntax.frames import fits_frame

PLACEHOLDER_NOUN = Word("것", WordClass.NOUN, frozenset({"thing"}))


def attach_adjectives(words: list[Word]) -> list[Word]:
    attached: list[Word] = []
    for index, word in enumerate(words):
        # An adverb of degree goes wherever its adjective goes.
        start = len(attached) - get_last_word(attached).has("degree")
        host, degree = get_word(attached, start - 1), attached[start:]
        following, then = get_word(words, index + 1), get_word(words, index + 2)
        if _describes_verb(word, host, following):
            attached.append(convert_to_adverb(word))
        elif not word.is_adjective or (word.has("exists", "negative") and not word.has("looks")):
            attached.append(word)
        elif _describes_next_noun(word, host, following, then):
            attached[start:] = [_convert_to_determiner(degree, word)]
        elif not _describes_object(
            word, attached[max(0, start - 2) : start], words[index + 1 : index + 4]
        ) or get_last_word(degree).has("excessive"):
            attached.append(word)
        elif host.is_thing or host.has("place", "indicated"):
            attached[start - 1 :] = [_convert_to_determiner(degree, word), host]
        else:
            attached[start:] = [_convert_to_determiner(degree, word), PLACEHOLDER_NOUN]
    return attached


def convert_to_adverb(adjective: Word) -> Word:
    text = adjective.get_value("adverb") or Stem.of(adjective).inflect("게")
    return replace(create_word(text, WordClass.ADVERB, "close"), sources=adjective.sources)


def _convert_to_determiner(degree: list[Word], adjective: Word) -> Word:
    text = " ".join([*(word.text for word in degree), Stem.of(adjective).build_adnominal()])
    asks = {"question", "needs"} & (adjective.traits | get_last_word(degree).traits)
    return Word(
        text, WordClass.DETERMINER, frozenset(asks), sources=collect_sources(*degree, adjective)
    )


def _describes_verb(word: Word, host: Word, verb: Word) -> bool:
    """맛있게 먹어요, 늦게 자요."""
    if not verb.is_verb or verb.has("negative", "clausal", "cause") or verb.marker:
        return False
    if word.has("late"):
        return not host.has("event", "vehicle")
    if not word.is_adjective:
        return False
    if word.has("feeling"):
        return word.has("manner") and verb.has("lives")
    if word.get_value("adverb"):
        return (
            not host.has("weather", "attribute", "speech", "animal")
            and not host.has_all("person", "light")
            and (
                not host.is_noun()
                or host.has("person", "time")
                or fits_frame(host, verb)
                or fits_frame(host, verb, "subject")
            )
            and (word.has("manner") or fits_frame(PLACEHOLDER_NOUN, verb))
        )
    if word.has("size"):
        return verb.has("shapes")
    return word.has("manner") and not (verb.has("chooses") and word.has("looks"))


def _describes_next_noun(adjective: Word, host: Word, noun: Word, then: Word) -> bool:
    """나 예쁘다 옷 사다, as against 날씨 좋다 공원 가다, where it describes the one before."""
    if noun.is_adjective and then.is_noun() and not host.is_noun():
        return adjective.shares_trait(noun, "looks")
    stands_alone = noun.has("pronoun", "question", "bare", "gap", "number", "after", "duration")
    if not noun.is_noun() or stands_alone:
        return False
    if adjective.has("feeling"):
        is_weather = noun.has("weather", "season") and adjective.has("ambient")
        is_vague = noun.has("light") and not noun.has("specific")
        return (is_weather or is_vague) and not host.has("body", "weather")
    if host.has("person") and then.is_adjective and not host.has("speaker"):
        return False  # 형은 크고 동생은 작아요.
    if noun.has("variety") and not host.has("attribute"):
        return adjective.has("distinguishes", "looks")
    if host.is_thing and adjective.has("color"):
        return False
    if host.has("person", "bare", "number") or not host.is_noun():
        return True
    if not then.text and not noun.has("person"):
        return True
    is_setting = host.has("place", "time") and not host.has("weather")
    return is_setting and adjective.has("looks", "praises")


def _describes_object(adjective: Word, before: list[Word], after: list[Word]) -> bool:
    """가방 빨갛다 사다: signers put a color or a size after its noun."""
    host = get_last_word(before)
    skipped = list(
        takewhile(lambda w: is_quantity(w) or w.is_interlocutor or w.is_noun("time"), after)
    )
    verb = get_word(after, len(skipped))
    is_known = get_word(before, len(before) - 2).has("deictic") or host.has("demonstrative")
    if is_known or host.has("body", "weather") or not adjective.has("looks", "distinguishes"):
        return False  # 이 옷 크다 바꾸다: a known noun needs no description.
    if verb.word_class is WordClass.MARKER:
        return verb.marker is Marker.REQUEST and host.is_thing and adjective.has("looks")
    if verb.has("where") or (verb.has_all("amount", "question") and adjective.has("color", "size")):
        return host.is_noun() and not skipped  # 약국 가깝다 어디
    if host.has("indicated") and host.is_animate:
        return verb.has("exists", "chooses", "perceives", "motion")
    if host.has("text", "message") and verb.has("arrives"):
        return True
    if host.has("animal"):
        return verb.is_verb and adjective.has("size", "color")
    selects = verb.has("chooses", "exists", "needs") or verb.marker in (Marker.WISH, Marker.REQUEST)
    if host.has("attribute", "place"):
        return selects and host.has("variety", "place") and not skipped
    if skipped and not all(map(is_quantity, skipped)) and not adjective.has("color"):
        return False
    if not host.is_noun():
        return selects or verb.has("craved", "clausal")
    takes_object = verb.is_verb and fits_frame(PLACEHOLDER_NOUN, verb, "을")
    return selects or (takes_object and not verb.has("negative", "knows", "quotes", "remedies"))
