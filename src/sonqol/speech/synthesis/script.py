"""A sentence as passages that a voice can safely read, with a pitch for each word."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from difflib import SequenceMatcher

from sonqol.domain.sentence import Sentence
from sonqol.domain.signs import GAP
from sonqol.speech.synthesis.numbers import spell_numbers

SENTENCE_ENDS = ".?!…。؟।"

# Voices read [[…]] as phonemes, and […] or <…> as directions.
_MARKUP = re.compile(r"[\[\]{}]|<(?=[/!?]?[^\W\d])|(?<=[^\W\d]|[\"'/])>")
_LONGEST_WORD = 60


@dataclass(frozen=True)
class Passage:
    """Words that are spoken in one breath. One with no words stands for an unknown sign."""

    words: tuple[str, ...] = ()
    semitones: tuple[float, ...] = ()

    @property
    def text(self) -> str:
        return " ".join(self.words)


def passages(sentence: Sentence, longest: int) -> list[Passage]:
    """Split at gaps, and wherever a passage would outgrow `longest` characters."""
    found: list[Passage] = []
    pending: list[tuple[str, float]] = []

    def flush(count: int) -> None:
        words, semitones = zip(*pending[:count], strict=True) if count else ((), ())
        if any(character.isalnum() for word in words for character in word):
            found.append(Passage(words, semitones))
        del pending[:count]

    for word, semitones in _pieces(sentence):
        if word == GAP:
            flush(len(pending))
            found.append(Passage())
            continue
        while pending and sum(len(held) + 1 for held, _ in pending) + len(word) > longest:
            flush(_find_break_index([held for held, _ in pending]))
        pending.append((word, semitones))
    flush(len(pending))
    return found


def get_spoken_text(sentence: Sentence) -> str:
    """The text as a voice reads it, with numbers spelled out. A gap is heard as a tone."""
    return " ".join(word for word, _ in _pieces(sentence))


def _find_break_index(words: list[str]) -> int:
    for marks in (SENTENCE_ENDS, ",;:"):
        if indexes := [index + 1 for index, word in enumerate(words) if word[-1] in marks]:
            return indexes[-1]
    return len(words)


def _pieces(sentence: Sentence) -> Iterator[tuple[str, float]]:
    # Glosses come in capitals, which voices would spell out.
    words = (sentence.text.lower() if sentence.text.isupper() else sentence.text).split()
    plain_words = [GAP.join(map(_plain, word.split(GAP))) for word in words]
    spoken_words = spell_numbers(plain_words, sentence.language)
    for word, semitones in zip(spoken_words, _pitches(words, sentence), strict=True):
        for index, part in enumerate(word.split(GAP)):
            if index:
                yield GAP, semitones
            for piece in part.split():
                for start in range(0, len(piece), _LONGEST_WORD):
                    yield piece[start : start + _LONGEST_WORD], semitones


def _plain(text: str) -> str:
    """Without markup, and without control characters, which espeak-ng takes as commands."""
    visible = "".join(
        character for character in text if not unicodedata.category(character).startswith("C")
    )
    return _MARKUP.sub(" ", unicodedata.normalize("NFC", visible))


def _pitches(words: list[str], sentence: Sentence) -> list[float]:
    """The text decides what is said; the contour may group or punctuate its words otherwise."""
    marked = [(word, pitch.semitones) for pitch in sentence.contour for word in pitch.word.split()]
    if len(marked) == len(words):
        return [semitones for _, semitones in marked]
    pitches = [0.0] * len(words)
    matcher = SequenceMatcher(None, [*map(_bare, words)], [_bare(word) for word, _ in marked])
    for start, source, count in matcher.get_matching_blocks():
        pitches[start : start + count] = [pitch for _, pitch in marked[source : source + count]]
    return pitches


def _bare(word: str) -> str:
    return "".join(filter(str.isalnum, word.casefold()))
