"""Finds dictionary words in running text, such as the words of a reply that a pack can sign."""

import re
from collections.abc import Iterable
from dataclasses import replace

from sonqol.domain.signs import Gloss
from sonqol.generation.backend import load_backend
from sonqol.service.values import fold_case

_WORD = re.compile(r"\w+(?:['’-]\w+)*")
_MAX_WORDS = 300


def find_mentions(text: str, language: str, glosses: Iterable[Gloss]) -> list[Gloss]:
    """The glosses that the text names, in its order, each with the named word first.

    A headword wins over another sign's synonym. Endings need a `LanguageBackend`.
    """
    by_phrase: dict[tuple[str, ...], tuple[str, Gloss]] = {}
    words = ((index, word, gloss) for gloss in glosses for index, word in enumerate(gloss.words))
    for _, word, gloss in sorted(words, key=lambda item: item[0]):
        by_phrase.setdefault(tuple(fold_case(word).split()), (word, gloss))
    longest = max(map(len, by_phrase), default=0)
    written = _WORD.findall(fold_case(text))[:_MAX_WORDS]
    backend = load_backend(language)
    forms = backend.lemmatize(written) if backend else [[] for _ in written]
    found, at = [], 0
    while at < len(written):
        # In a phrase, only the last word takes endings.
        phrases = (
            (*written[at:last], form)
            for last in reversed(range(at, min(at + longest, len(written))))
            for form in (written[last], *forms[last])
        )
        phrase = next((phrase for phrase in phrases if phrase in by_phrase), None)
        if phrase is not None:
            word, gloss = by_phrase[phrase]
            found.append(replace(gloss, words=tuple(dict.fromkeys((word, *gloss.words)))))
        at += len(phrase or "_")
    return found
