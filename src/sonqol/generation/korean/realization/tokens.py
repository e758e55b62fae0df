"""Splits written constituents into tokens that name their source glosses."""

from sonqol.domain.sentence import Token
from sonqol.generation.korean.morphology.word import Word
from sonqol.generation.korean.syntax.clause import Clause

_NEGATIVE_ADVERBS = ("안", "못")


def tokenize_constituent(word: Word, text: str, extra: tuple[int, ...] = ()) -> list[Token]:
    """`text` is `word` with its modifiers, then particles or a copula written from `extra`."""
    modifiers = {source for token in (*word.before, *word.after) for source in token.sources}
    head = tuple(source for source in word.sources if source not in modifiers) or word.sources
    sources = [
        *(token.sources or head for token in word.before),
        *(head for _ in word.text.split()),
        *(token.sources for token in word.after),
    ]
    parts = text.split()
    if len(parts) > len(sources):
        sources += [extra or sources[-1]] * (len(parts) - len(sources))
    else:
        sources[len(parts) - 1] += extra
    return [Token(*pair) for pair in zip(parts, sources, strict=False)]


def tokenize_predicate(clause: Clause, text: str) -> list[Token]:
    """The stem's token names the predicate's gloss, and each auxiliary names the markers'."""
    stem, markers = clause.predicate.sources, tuple(clause.marker_sources)
    parts = text.split()
    start = int(parts[0] in _NEGATIVE_ADVERBS and not clause.predicate.text.startswith(parts[0]))
    end = start + len(clause.predicate.text.split())
    if len(parts) <= end - start:
        stem += markers
    return [
        Token(part, (stem if start <= index < end else markers) or stem + markers)
        for index, part in enumerate(parts)
    ]
