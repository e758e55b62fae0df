"""Analyses a Korean text into signed words and grammar.

A written word is accepted only if the generator can build it again from a signed word or a
grammar word, so 밥를 and 돕어요 fail, though a statistical analyser reads both without complaint.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from itertools import islice, pairwise

from sonqol.domain.signs import Gloss
from sonqol.generation.korean.morphology.conjugation import Stem, get_stem
from sonqol.generation.korean.morphology.hangul import (
    AFTER_CONSONANT,
    CONTRACTIONS,
    select_allomorph,
)
from sonqol.generation.korean.morphology.lexicon import load_lexicon
from sonqol.generation.korean.validation.spellings import list_spellings
from sonqol.generation.word_lists import read_word_lists

Labels = frozenset[str]

COUNTERS = (*"개명분권잔병장대벌편살세번시원도", "마리", "켤레", "송이")
_GRAMMAR_WORDS = (*"것거수적리중안못들지데", "나서", *COUNTERS)
_AUXILIARIES = ("하다", "되다", "있다", "없다", "않다", "못하다", "말다", "싶다", "주다", "아니다")
_SHORT_FORMS = {short: parts for parts, short in CONTRACTIONS.items()} | {
    "난": ("나", "은"),
    "전": ("저", "은"),
    "날": ("나", "을"),
    "게": ("것", "이"),
    "걸": ("것", "을"),
    "건": ("것", "은"),
    "겁니다": ("것", "입니다"),
    "겁니까": ("것", "입니까"),
    "이건": ("이것", "은"),
    "이게": ("이것", "이"),
    "그건": ("그것", "은"),
    "그게": ("그것", "이"),
    **{f"{location}서": (location, "에서") for location in ("여기", "거기", "저기", "어디")},
}
_PARTICLES = re.compile(
    "(에게서|한테서|에서|에게|한테|께서|께|에|으로|로|이랑|랑|하고|과|와|의|부터|까지|보다|처럼|마다"
    "|만큼|밖에|끼리|이(?!요)|가|을|를)?(부터|까지)?(은|는|도|만)?(이요|요)?"
)
_SAME_PARTICLE = {
    **dict.fromkeys(("한테", "께"), "에게"),
    **dict.fromkeys(("이랑", "하고"), "과"),
    "한테서": "에게서",
    "께서": "이",
}
_MAX_PIECES = 6
_MAX_READINGS = 50


@dataclass(frozen=True)
class ParsedWord:
    """A word of the text, without its particle or ending."""

    lemma: str
    written: str
    source: int | None = None
    """The position of the gloss that it stands for."""
    is_grammar: bool = False
    particles: tuple[str, ...] = ()
    ending: Labels = frozenset()
    """The labels of data/endings.txt, with `past`, `future` and `copula`."""
    token_index: int = 0

    @property
    def is_accounted_for(self) -> bool:
        return self.is_grammar or self.source is not None


NO_PARSED_WORD = ParsedWord("", "")


@cache
def _load_endings() -> list[tuple[str, Labels]]:
    lists = read_word_lists("sonqol.generation.korean", "data/endings.txt")
    return [(ending, frozenset(labels)) for labels, endings in lists for ending in endings]


@lru_cache(maxsize=256)
def _list_forms(stem: Stem) -> dict[str, Labels]:
    """Every form of a stem, also past, future and honorific."""
    forms: defaultdict[str, Labels] = defaultdict(frozenset)
    honoured = Stem(stem.inflect("으시"))
    for ending, labels in _load_endings():
        forms[stem.inflect(ending)] |= labels
        if ending != "으세요":
            forms[honoured.inflect(ending)] |= labels
        if "directive" not in labels and ending not in ("는다", "는다고", "은", "는"):
            for tensed in (stem, honoured):
                forms[tensed.add_past().inflect(ending)] |= labels | {"past"}
            forms[stem.inflect("겠") + ending] |= labels | {"future"}
            forms[honoured.inflect("겠") + ending] |= labels | {"future", "directive"}
    if stem.text == "말":
        forms["마라"] = forms["마"] = forms["말아라"]
    if stem.is_copula:
        forms[stem.text + "이다"] = forms[stem.inflect("다")]
    return dict(forms)


class SentenceParser:
    def __init__(
        self, glosses: Sequence[Gloss], respelled: dict[int, str], light_verbs: Sequence[str]
    ) -> None:
        self._words: defaultdict[str, list[int]] = defaultdict(list)
        self._verbs: defaultdict[str, list[int]] = defaultdict(list)
        self._free = {*_GRAMMAR_WORDS, *light_verbs}
        """Words that need no sign of their own: grammar, and the first words of a phrase."""
        self._phrase_starts: set[tuple[str, str]] = set()
        for position, gloss in enumerate(glosses):
            for text, is_verb in list_spellings(gloss, respelled.get(position)):
                *start, last = text.split()
                self._free.update(start)
                (self._verbs if is_verb else self._words)[last].append(position)
                if start and text in gloss.words:
                    self._phrase_starts.add((start[-1], last[0]))
        for lemma, sources in self._words.items():  # The 원 of 원하다 is tried after the currency.
            sources.sort(key=lambda source: lemma not in respelled.get(source, "").split())
        self._inflected: defaultdict[str, list[tuple[str, Labels]]] = defaultdict(list)
        for verb in dict.fromkeys((*self._verbs, *_AUXILIARIES, *light_verbs)):
            is_regular = any(
                sense.has("regular") for sense in load_lexicon().homonyms.get(verb, ())
            )
            for stem in {Stem(get_stem(verb)), Stem(get_stem(verb), is_regular=is_regular)}:
                for form, labels in _list_forms(stem).items():
                    self._inflected[form].append((verb, labels))

    def parse(self, text: str) -> list[ParsedWord]:
        """A piece for each word. Each gloss is given to one piece at most."""
        parsed_words: list[ParsedWord] = []
        used: set[int | None] = set()
        for index, (written, following) in enumerate(pairwise([*text.split(), " "])):
            if (written, following[0]) in self._phrase_starts:
                parsed_words.append(
                    ParsedWord(written, written, is_grammar=True, token_index=index)
                )
                continue
            parses = islice(self._list_parses(written), _MAX_READINGS)
            unknown = [ParsedWord(written, written.rstrip(".,?!"))]
            best = max(
                (self._assign_sources(r, used) for r in parses), key=_score_parse, default=unknown
            )
            used.update(parsed.source for parsed in best)
            parsed_words += [replace(parsed, token_index=index) for parsed in best]
        return parsed_words

    def _assign_sources(
        self, parsed_words: list[ParsedWord], used: set[int | None]
    ) -> list[ParsedWord]:
        signed: list[ParsedWord] = []
        for parsed in parsed_words:
            taken = {earlier.source for earlier in signed}
            sources = (*self._words.get(parsed.lemma, ()), *self._verbs.get(parsed.lemma, ()))
            source = next((s for s in sources if s not in used and s not in taken), None)
            is_free = parsed.lemma in self._free or parsed.lemma in _AUXILIARIES
            signed.append(replace(parsed, source=source, is_grammar=is_free and source is None))
        return signed

    def _list_parses(self, written: str) -> Iterator[list[ParsedWord]]:
        unpunctuated = written[:-1] if written[-1] in ".,?!" else written
        for text in dict.fromkeys((written, unpunctuated)):
            if text in _SHORT_FORMS:
                noun, rest = _SHORT_FORMS[text]
                yield from _parse_suffixes(noun, select_allomorph(noun, rest), text)
            yield from self._split_word(text, text, _MAX_PIECES)

    def _split_word(self, text: str, written: str, max_words: int) -> Iterator[list[ParsedWord]]:
        """One written word may hold several pieces: 3시에, 도와줘요, 공부해요."""
        for verb, labels in self._inflected.get(text, ()):
            yield [ParsedWord(verb, written, ending=labels)]
        for cut in range(len(text), 0, -1):
            start, rest = text[:cut], text[cut:]
            heads = [
                ParsedWord(verb, written, ending=labels)
                for verb, labels in self._inflected.get(start, ())
                if "plain" in labels and rest in self._inflected
            ]
            if start in self._words or start in self._free:
                if (start, AFTER_CONSONANT.get(rest)) not in CONTRACTIONS or rest == "를":
                    yield from _parse_suffixes(start, rest, written)
                heads.append(ParsedWord(start, written))
            for head in heads if rest and max_words > 1 else ():
                for more in islice(self._split_word(rest, written, max_words - 1), _MAX_READINGS):
                    # Or else the 가 of 밥가 would pass for a form of 가다.
                    is_main_verb = (
                        more[0].lemma in self._verbs and more[0].lemma not in _AUXILIARIES
                    )
                    helps = head.ending and more[0].lemma in ("보다", "드리다")
                    if helps or start in self._free or not is_main_verb:
                        yield [head, *more]


def _parse_suffixes(noun: str, tail: str, written: str) -> Iterator[list[ParsedWord]]:
    """The noun with well-formed particles, or with the copula."""
    found = _PARTICLES.fullmatch(tail)
    particles = [particle for particle in found.groups() if particle] if found else []
    if found and _are_well_formed(noun, particles):
        names = (AFTER_CONSONANT.get(particle, particle) for particle in particles)
        named = tuple(_SAME_PARTICLE.get(name, name) for name in names if name[-1] != "요")
        ending = frozenset({"final", "polite"} if tail.endswith("요") else ())
        yield [ParsedWord(noun, written, particles=named, ending=ending)]
    bounds = tuple(bound for bound in ("부터", "까지") if tail.startswith(bound))
    copula = Stem(noun + "".join(bounds), is_adjective=True, is_copula=True)
    if not found and (labels := _list_forms(copula).get(noun + tail)):
        yield [ParsedWord(noun, written, particles=bounds, ending=labels | {"copula"})]


def _are_well_formed(noun: str, particles: list[str]) -> bool:
    for particle in particles:
        if select_allomorph(noun, particle) != particle:
            return False
        noun += particle
    return len(particles) < 2 or particles[0] not in ("이", "가", "을", "를", "의")


def _score_parse(parsed_words: list[ParsedWord]) -> tuple[bool, int, int]:
    signed = sum(parsed.source is not None for parsed in parsed_words)
    return all(parsed.is_accounted_for for parsed in parsed_words), signed, -len(parsed_words)
