"""The word lists in data/."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache

from sonqol.domain.sentence import Style
from sonqol.generation.korean.morphology.stems import build_eo_form
from sonqol.generation.korean.morphology.word import ArgumentSlot, Marker, Word, WordClass
from sonqol.generation.word_lists import read_word_lists

PART_OF_SUBJECT = ArgumentSlot("이", frozenset({"body", "attribute", "weather", "symptom"}))


@dataclass(frozen=True)
class Lexicon:
    nouns: dict[str, Word]
    predicates: dict[str, Word]
    verb_senses: dict[str, Word]
    """Verbs that are spelled like one of the adjectives in `predicates`."""
    homonyms: dict[str, list[Word]]
    """Further senses of a predicate, each selected by a noun that its frame names."""
    idioms: dict[str, str]
    """By a run of glosses, the one word that it stands for."""
    function_words: dict[str, Word]
    counters: dict[str, frozenset[str]]
    markers: dict[str, Marker]
    phrases: dict[str, dict[Style, str]]


@cache
def _load_shared_traits() -> dict[str, frozenset[str]]:
    shared: dict[str, frozenset[str]] = {}
    for traits, texts in _read_lists("traits"):
        shared |= {text: shared.get(text, frozenset()).union(traits) for text in texts}
    return shared


def create_word(text: str, word_class: WordClass, *traits: str) -> Word:
    """A word with `traits`, and those that data/traits.txt gives to `text`."""
    return Word(text, word_class, _load_shared_traits().get(text, frozenset()).union(traits))


@cache
def load_lexicon() -> Lexicon:
    verbs = {word.text: word for word in _list_predicates("verbs", WordClass.VERB)}
    adjectives = {word.text: word for word in _list_predicates("adjectives", WordClass.ADJECTIVE)}
    homonyms: dict[str, list[Word]] = {}
    for sense in _list_predicates("homonyms", WordClass.VERB):
        homonyms.setdefault(sense.text, []).append(sense)
    idioms = {run: word for (word,), runs in _read_lists("idioms") for run in runs}
    predicates = verbs | adjectives
    verb_senses = {text: verbs[text] for text in verbs.keys() & adjectives.keys()}
    function_words, counters, markers = {}, {}, {}
    for (word_class, *traits), texts in _read_lists("function-words"):
        for text in texts:
            if word_class == "marker":
                markers[text] = Marker(traits[0])
            elif word_class == "counter":
                counters[text] = frozenset(traits)
            else:
                function_words[text] = create_word(text, WordClass[word_class.upper()], *traits)
    phrases = {
        text: dict(zip((Style.POLITE, Style.FORMAL, Style.PLAIN), forms, strict=True))
        for forms, texts in _read_lists("phrases")
        for text in texts
    }
    return Lexicon(
        _load_nouns(predicates),
        predicates,
        verb_senses,
        homonyms,
        idioms,
        function_words,
        counters,
        markers,
        phrases,
    )


def _read_lists(name: str) -> list[tuple[list[str], list[str]]]:
    return read_word_lists("sonqol.generation.korean", f"data/{name}.txt")


def _load_nouns(predicates: dict[str, Word]) -> dict[str, Word]:
    nouns: dict[str, Word] = {}

    def add(text: str, *traits: str) -> None:
        nouns[text] = nouns.get(text, create_word(text, WordClass.NOUN)).add_traits(*traits)

    for traits, texts in _read_lists("nouns"):
        for text in texts:
            add(text, *traits)
    # The 좋아 of 좋아하다 is a form of 좋다, and no noun.
    feelings = {build_eo_form(text[:-1]) for text, word in predicates.items() if word.is_adjective}
    for text, predicate in predicates.items():
        root = text.removesuffix("하다")
        # 사과 is far more often the fruit than the root of 사과하다.
        other_sense = root in nouns and nouns[root].has("food") and not nouns[root].has("skill")
        is_noun = root != text and root not in feelings and (len(root) > 1 or root in ("일", "말"))
        if is_noun and not other_sense:
            add(root, "act" if predicate.word_class is WordClass.VERB else "state")
    return nouns


def _list_predicates(name: str, default_class: WordClass) -> Iterator[Word]:
    for labels, texts in _read_lists(name):
        word_class = WordClass.ADJECTIVE if "adjective" in labels else default_class
        slots = tuple(_parse_slot(label) for label in labels if not label.isalpha())
        if word_class is WordClass.ADJECTIVE and all(slot.particle != "이" for slot in slots):
            slots += (PART_OF_SUBJECT,)
        traits = [label for label in labels if label.isalpha()]
        for text in texts:
            yield replace(create_word(text, word_class, *traits), slots=slots)


def _parse_slot(label: str) -> ArgumentSlot:
    particle, traits = label.replace("~", "=").split("=")
    return ArgumentSlot(particle, frozenset(traits.split(",")), likely="=" in label)
