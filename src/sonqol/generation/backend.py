"""The interface of a language that is written by rule, and the registry of such languages."""

from collections.abc import Sequence
from functools import cache
from importlib import import_module
from typing import Protocol, runtime_checkable

from sonqol.domain.sentence import Grammar, Sentence, WordPitch
from sonqol.domain.signs import Gloss

BACKEND_PACKAGES = {"ko": "korean", "kk": "kazakh", "ru": "russian"}
"""By ISO 639-1 code, the package of `sonqol.generation` whose `backend` module has `BACKEND`."""


class LanguageBackend(Protocol):
    def write(self, glosses: Sequence[Gloss], grammar: Grammar) -> Sentence:
        """Write normalized glosses. Every `source` in the result is an index into `glosses`."""

    def lemmatize(self, words: Sequence[str]) -> list[list[str]]:
        """For each word of a running text, the dictionary forms that it may have."""

    def warm_up(self) -> None:
        """Load the data that `write` and `lemmatize` need."""


class SentenceValidator(Protocol):
    """Checks an LLM's sentences for one gloss list and one `Grammar`."""

    prompt_name: str
    request_fields: dict[str, object]
    """Sent to the LLM beside the glosses and the grammar. Holds at least `mood`."""

    def find_problem(self, text: str) -> str | None:
        """The reason to reject `text`, worded for the LLM. None if `text` is accepted."""

    def build_sentence(self, text: str) -> Sentence:
        """The `Sentence` of an accepted `text`."""


@runtime_checkable
class ValidatingBackend(Protocol):
    """A backend whose language an LLM may write. Other backends always write by rule."""

    def create_validator(self, glosses: Sequence[Gloss], grammar: Grammar) -> SentenceValidator: ...


@runtime_checkable
class ContourBackend(Protocol):
    """A backend that gives a pitch contour to text that it did not write."""

    def compute_contour(self, text: str) -> tuple[WordPitch, ...]: ...


@cache
def load_backend(language: str) -> LanguageBackend | None:
    """Import the backend of `language` on first use. None if the language has no rules."""
    if language not in BACKEND_PACKAGES:
        return None
    module = import_module(f"{__package__}.{BACKEND_PACKAGES[language]}.backend")
    backend: LanguageBackend = module.BACKEND
    return backend
