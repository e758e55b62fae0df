"""The only module that knows Kiwi, the morphological analyser. It loads on first use."""

import threading
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Any

_lock = threading.Lock()


@dataclass(frozen=True)
class Morpheme:
    """`tag` is a Sejong tag; `start` and `end` are offsets in the analysed text."""

    form: str
    tag: str
    start: int
    end: int


@dataclass(frozen=True)
class Analysis:
    morphemes: tuple[Morpheme, ...]
    log_probability: float


@cache
def _load_kiwi() -> Any:
    from kiwipiepy import Kiwi

    # These dictionaries hold titles from wikis, and would nearly triple the loading time.
    kiwi = Kiwi(num_workers=1, load_default_dict=False, load_multi_dict=False, load_typo_dict=False)
    kiwi.tokenize("")
    return kiwi


def load_analyzer() -> None:
    """Pay for loading now. Listed words in a clear order never need it."""
    with _lock:
        _load_kiwi()


def analyze_text(text: str, count: int = 1) -> list[Analysis]:
    """The likeliest analyses, best first."""
    with _lock:
        found = _load_kiwi().analyze(text, top_n=count)
    return [
        Analysis(
            tuple(Morpheme(t.form, t.tag.split("-")[0], t.start, t.end) for t in tokens), score
        )
        for tokens, score in found
    ]


def split_morphemes(text: str) -> tuple[Morpheme, ...]:
    return analyze_text(text)[0].morphemes


@lru_cache(maxsize=256)
def score_text(text: str) -> float:
    with _lock:
        return float(_load_kiwi().analyze(text, top_n=1)[0][1])


def find_similar_morphemes(form: str, tag: str, count: int) -> list[str]:
    """The morphemes that the language model uses most like this one."""
    with _lock:
        try:
            return [
                near.form for near in _load_kiwi().most_similar_morphemes((form, tag), top_n=count)
            ]
        except ValueError:  # Kiwi has no such morpheme, or several.
            return []
