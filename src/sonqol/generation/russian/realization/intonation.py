"""Per-word pitch, after the usual description of Russian intonation constructions."""

from collections.abc import Iterator

from sonqol.domain.sentence import Mood, WordPitch
from sonqol.generation.signing.sentences import WrittenClause
from sonqol.generation.signing.tree import Role

_ONSET_SEMITONES = 1.0
_FALL_SEMITONES = -2.0
_CONTINUATION_SEMITONES = 1.5
_QUESTION_SEMITONES = 3.5
_EXCLAMATION_SEMITONES = 2.0


def compute_contour(clause: WrittenClause) -> Iterator[WordPitch]:
    """A statement falls at its end. A question peaks on its question word, else its predicate."""
    tokens = clause.tokens
    peak = None
    if clause.mood is Mood.QUESTION:
        predicates = (token for token in tokens if token.role is Role.PREDICATE)
        peak = next((token for token in tokens if token.asks), next(predicates, tokens[-1]))
    for index, token in enumerate(tokens):
        pitch = _ONSET_SEMITONES * (1 - index / len(tokens))
        if token is peak:
            pitch = _QUESTION_SEMITONES
        elif token is tokens[-1]:
            continues = token.punctuation in ("", ",")
            pitch = _CONTINUATION_SEMITONES if continues else _FALL_SEMITONES
        elif clause.mood is Mood.EXCLAMATION:
            pitch += _EXCLAMATION_SEMITONES
        for word in (token.text + token.punctuation).split():
            yield WordPitch(word, round(pitch, 1))
