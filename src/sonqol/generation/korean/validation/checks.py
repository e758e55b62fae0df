"""Checks a Korean text against one reading of its glosses: words, negation, numbers and mood."""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import pairwise

from sonqol.domain.sentence import Mood, Style, Tense
from sonqol.domain.signs import GAP, Gloss
from sonqol.generation.korean.morphology import analyzer
from sonqol.generation.korean.morphology.lookup import look_up_word
from sonqol.generation.korean.morphology.numerals import parse_number
from sonqol.generation.korean.realization.auxiliaries import NEGATIVE_OF
from sonqol.generation.korean.realization.realizer import MARKS
from sonqol.generation.korean.realization.result import Realization
from sonqol.generation.korean.syntax.clause import COORDINATING_LINKS
from sonqol.generation.korean.validation.parser import (
    COUNTERS,
    NO_PARSED_WORD,
    ParsedWord,
    SentenceParser,
)

_NUMBER = re.compile(r"\d+(?:[.,:/~-]\d+)*")
_UNABLE = {"못", "못하다", "불가능", "불가능하다"}
_NEGATIVE = {"안", "않다", "말다", "아니다", "금지", "금지하다", *_UNABLE, *NEGATIVE_OF.values()}
_MODALS = {
    "a wish": {"싶다", "원하다", "바라다", "희망하다"},
    "ability": {"수", "가능", "가능하다", *_UNABLE},
    "experience": {"적", "경험"},
}
# Signs that have more than one written form; the checks on meaning cover them.
_INTERCHANGEABLE = _NEGATIVE.union(*_MODALS.values(), {"주다", "부탁", "부탁하다"})
_CARRY_MEANING = {"도", "만", "부터", "까지", "보다", "처럼", "마다", "만큼", "밖에", "끼리"}
_CONTENT_TAGS = ("NNG", "NNP", "NP", "NR", "VV", "VA", "MAG", "MAJ", "MM", "XR", "IC", "S", "W")
_STYLES = {Style.POLITE: {"polite", "formal"}, Style.FORMAL: {"formal"}, Style.PLAIN: {"plain"}}
_ENDING_AGAINST_MARK = re.compile(r"(니다\?|(니까|까요)[.!])$")


class ReadingChecker:
    def __init__(self, glosses: Sequence[Gloss], realization: Realization) -> None:
        self.realization = realization
        self._glosses = [*glosses, *(Gloss((owner,)) for owner in realization.owners)]

    @cached_property
    def parser(self) -> SentenceParser:
        # A light verb that the rules supplied, such as the 걸리다 of 시간 얼마나, is grammar too.
        predicates = (clause.predicate for clause in self.realization.analysis)
        supplied = [
            word.text.split()[-1]
            for word in predicates
            if word.is_verb and len(word.sources) < len(word.text.split())
        ]
        return SentenceParser(self._glosses, self.realization.respelled, supplied)

    @cached_property
    def _expected(self) -> list[ParsedWord]:
        return self.parser.parse(self.realization.text)

    def find_problem(self, text: str) -> str | None:
        """The first thing wrong with the sentence, in words that an LLM can act on."""
        if not (parsed_words := self.parser.parse(text)):
            return "The sentence is empty."
        checks = (
            self._find_added_words(parsed_words, text),
            self._find_dropped_words(parsed_words),
            self._check_meaning(parsed_words),
            self._check_numbers(parsed_words, text),
            self._check_particles(parsed_words),
            self._check_ending(parsed_words),
            self._check_mood(parsed_words, text),
        )
        return next((problem for check in checks for problem in check), None)

    def find_content_problems(self, text: str) -> list[str]:
        """Only the words that were added, dropped or ill formed."""
        parsed_words = self.parser.parse(text)
        return [
            *self._find_added_words(parsed_words, text),
            *self._find_dropped_words(parsed_words),
        ]

    def _find_added_words(self, parsed_words: list[ParsedWord], text: str) -> Iterator[str]:
        if text.count(GAP) != self.realization.text.count(GAP):
            yield f"Write {GAP} once for each unknown sign, and nowhere else."
        for previous, parsed in pairwise([NO_PARSED_WORD, *parsed_words]):
            if parsed.written and not parsed.is_accounted_for:
                yield self._explain_rejection(parsed)
            elif (
                parsed.is_grammar
                and parsed.lemma in COUNTERS
                and not self._is_counter_allowed(previous, parsed)
            ):
                yield f"'{parsed.lemma}' was not signed."

    def _is_counter_allowed(self, number: ParsedWord, counter: ParsedWord) -> bool:
        """개 and 명 are grammar after a number. 원 or 시 says more, so the rules must agree."""
        expected = any(parsed.lemma == counter.lemma for parsed in self._expected)
        says_more = counter.lemma in ("원", "시", "번", "분", "살", "세")
        is_age = counter.lemma == "세" and any(parsed.lemma == "살" for parsed in self._expected)
        return expected or (bool(parse_number(number.lemma)) and (is_age or not says_more))

    def _explain_rejection(self, parsed: ParsedWord) -> str:
        signed = "/".join(map(str, self._glosses))
        parts = analyzer.split_morphemes(parsed.written)
        added = [p.form for p in parts if p.tag.startswith(_CONTENT_TAGS) and p.form not in signed]
        if added:
            return f"'{added[0]}' in '{parsed.written}' was not signed."
        return f"'{parsed.written}' has a wrong particle or ending, or uses a sign twice."

    def _find_dropped_words(self, parsed_words: list[ParsedWord]) -> Iterator[str]:
        written = {parsed.source for parsed in parsed_words}
        particles = {particle for parsed in parsed_words for particle in parsed.particles}
        kept = {p.source for p in self._expected if p.lemma not in _INTERCHANGEABLE}
        for position, gloss in enumerate(self._glosses):
            is_grammar = position in self.realization.marker_sources and position not in kept
            is_particle = self.realization.respelled.get(position) in particles
            is_part = not written.isdisjoint(self.realization.joined_with.get(position, ()))
            if not (position in written or is_grammar or is_particle or is_part):
                yield f"The sign '{gloss}' is missing."

    def _check_meaning(self, parsed_words: list[ParsedWord]) -> Iterator[str]:
        if self._list_negated_sources(parsed_words) != self._list_negated_sources(self._expected):
            yield "The negation is not as signed: negate what the signs negate, and nothing else."
        lemmas, expected = ({parsed.lemma for parsed in p} for p in (parsed_words, self._expected))
        for name, words in _MODALS.items():
            if words.isdisjoint(lemmas) != words.isdisjoint(expected):
                yield f"The signs {'do not ' * words.isdisjoint(expected)}express {name}."
        for previous, parsed in pairwise([NO_PARSED_WORD, *parsed_words]):
            helps = previous.ending or previous.is_grammar or "에" in previous.particles
            is_new = parsed.is_grammar and parsed.lemma not in expected
            if is_new and (
                parsed.lemma == "되다" or (parsed.lemma in ("있다", "주다") and not helps)
            ):
                yield f"'{parsed.written}' was not signed."
        for label, meaning in (("binding", "an obligation"), ("conditional", "a condition")):
            # Between two clauses with no connective, a condition is one possible link.
            links = [clause.link for clause in self.realization.analysis[:-1]]
            is_open = label == "conditional" and not set(links).isdisjoint(COORDINATING_LINKS)
            is_written, is_signed = (
                any(label in word.ending for word in words)
                for words in (parsed_words, self._expected)
            )
            if is_written and not (is_signed or is_open):
                yield f"The signs do not express {meaning}."

    def _check_numbers(self, parsed_words: list[ParsedWord], text: str) -> Iterator[str]:
        if _NUMBER.findall(text) != _NUMBER.findall(self.realization.text):
            yield "Copy every number exactly, in the signed order."
        numbers = [w.source for w in parsed_words if w.source is not None and parse_number(w.lemma)]
        nearby = {source + step for source in numbers for step in (-1, 0)}
        written, expected = (
            [w.source for w in words if w.source in nearby]
            for words in (parsed_words, self._expected)
        )
        if len(numbers) > 1 and written != expected:
            yield "Keep each number with its own noun, in the signed order."

    def _list_negated_sources(self, parsed_words: list[ParsedWord]) -> list[int]:
        """For each negation, the gloss that it negates."""
        hosts = {
            index: parsed.source
            for index, parsed in enumerate(parsed_words)
            if parsed.source is not None and parsed.source not in self.realization.marker_sources
        }
        negated = []
        for index, (parsed, following) in enumerate(pairwise([*parsed_words, NO_PARSED_WORD])):
            is_inside = parsed.lemma == "안" and index in hosts
            if parsed.lemma in _NEGATIVE and not is_inside:
                looks_ahead = parsed.lemma in ("안", "못") and not following.is_grammar
                after = [source for at, source in hosts.items() if at > index and looks_ahead]
                before = [source for at, source in reversed(hosts.items()) if at <= index]
                negated.append(next(iter(after + before), -1))
        return sorted(negated)

    def _check_particles(self, parsed_words: list[ParsedWord]) -> Iterator[str]:
        signed = {particle for parsed in self._expected for particle in parsed.particles}
        for parsed in parsed_words:
            for particle in set(parsed.particles) & _CARRY_MEANING - signed:
                yield f"'{particle}' in '{parsed.written}' was not signed."
            possible = (
                None if parsed.source is None else self.realization.particles.get(parsed.source)
            )
            if (
                possible
                and parsed.particles
                and parsed.particles[0] not in possible | _CARRY_MEANING
            ):
                yield f"'{parsed.written}' has the wrong particle for its verb."

    def _check_ending(self, parsed_words: list[ParsedWord]) -> Iterator[str]:
        last, expected = parsed_words[-1], self._expected[-1]
        if last.written != expected.written:
            if "final" not in last.ending and expected.ending:
                yield "The sentence has no final ending."
            elif last.ending and last.ending.isdisjoint(_STYLES[self.realization.style]):
                yield f"Use the {self.realization.style} style."
        tenses = {get_tense(parsed_words), get_tense(self._expected)}
        # With 내일, the present tense tells of the future as well.
        dated = Tense.PAST not in tenses and any(
            look_up_word(p.lemma).has("future") for p in parsed_words
        )
        if (
            self.realization.tense
            and not self.realization.assumed
            and len(tenses) > 1
            and not dated
        ):
            yield f"Use the {self.realization.tense} tense."

    def _check_mood(self, parsed_words: list[ParsedWord], text: str) -> Iterator[str]:
        mood, last, expected = self.realization.mood, parsed_words[-1], self._expected[-1]
        is_usual = last.written == expected.written
        same_questions = text.count("?") == self.realization.text.count("?")
        contradicts = _ENDING_AGAINST_MARK.search(text) and not is_usual
        if not text.endswith(MARKS[mood]) or not same_questions or contradicts:
            yield f"It must be a {mood}, ending in '{MARKS[mood]}'."
        directs = "directive" in last.ending
        if self.realization.is_directive:
            if not (directs or is_usual or last.lemma in ("주다", "말다", "부탁하다")):
                yield "It must be a request or a proposal, as signed."
        elif directs and "directive" not in expected.ending and mood is not Mood.QUESTION:
            honours = any(look_up_word(parsed.lemma).has("elder") for parsed in parsed_words)
            if not (honours and last.written.endswith("세요")):
                yield "It must not be a command or a proposal."


def get_tense(parsed_words: list[ParsedWord]) -> Tense:
    last = parsed_words[-1]
    if "past" in last.ending:
        return Tense.PAST
    will = last.lemma in ("것", "거") and last.is_grammar and "copula" in last.ending
    return Tense.FUTURE if will or "future" in last.ending else Tense.PRESENT
