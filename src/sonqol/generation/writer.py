"""Chooses who writes a sentence: the LLM, the rules, or nobody (the bare words)."""

import threading
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from sonqol.domain.sentence import UNDETERMINED, Grammar, Sentence
from sonqol.domain.server import ModelServer
from sonqol.domain.signs import Gloss
from sonqol.generation.backend import ValidatingBackend, load_backend
from sonqol.generation.bare_words import write_bare_words
from sonqol.generation.glosses import normalize_glosses
from sonqol.generation.languages import language_code

if TYPE_CHECKING:
    from sonqol.generation.llm.writer import LlmWriter

MAX_GLOSSES_FOR_LLM = 250
_NOTHING_CHOSEN = Grammar()


@dataclass(frozen=True)
class Translation:
    """A sentence in a contact's language, and what it says back in the signer's."""

    sentence: Sentence
    back_translation: str


def always() -> bool:
    return True


class SentenceWriter:
    """Safe to share between threads. Each language's code and data load on first use."""

    def __init__(self, llm: ModelServer | None = None, *, timeout_s: float = 15.0) -> None:
        self._server = llm
        self._timeout_s = timeout_s
        self._llm_writer: LlmWriter | None = None
        self._lock = threading.Lock()

    def warm(self, language: str) -> None:
        """Load what `write` needs for this language. Nothing is sent to the LLM."""
        if backend := load_backend(language_code(language)):
            backend.warm_up()
        if backend is None or isinstance(backend, ValidatingBackend):
            self._get_llm_writer()

    def write(
        self,
        glosses: Sequence[Gloss],
        language: str,
        grammar: Grammar = _NOTHING_CHOSEN,
        *,
        may_call_llm: Callable[[], bool] = always,
    ) -> Sentence:
        """`may_call_llm` is asked before each request; when it says no, the rules write."""
        glosses, language = normalize_glosses(glosses), language_code(language)
        backend = load_backend(language)
        uses_llm = (
            (backend is None or isinstance(backend, ValidatingBackend))
            and language != UNDETERMINED
            and len(glosses) <= MAX_GLOSSES_FOR_LLM
            and any(gloss.known for gloss in glosses)
        )
        llm = self._get_llm_writer() if uses_llm else None
        if llm and (sentence := llm.write(glosses, language, grammar, may_call_llm)):
            return sentence
        if backend is None:
            return write_bare_words(glosses, language, grammar)
        return backend.write(glosses, grammar)

    def translate(
        self, sentence: Sentence, to: str, *, may_call_llm: Callable[[], bool] = always
    ) -> Translation | None:
        """None without an LLM, or when it fails. The way back never sees the original."""
        to = language_code(to)
        if UNDETERMINED in (sentence.language, to) or (llm := self._get_llm_writer()) is None:
            return None
        if to == sentence.language:
            return Translation(sentence, sentence.text)
        there = llm.translate(sentence, to, may_call_llm)
        back = there and llm.translate(there, sentence.language, may_call_llm)
        return Translation(there, back.text) if there and back else None

    def _get_llm_writer(self) -> LlmWriter | None:
        with self._lock:
            if self._server and self._llm_writer is None:
                from sonqol.generation.llm.writer import LlmWriter

                self._llm_writer = LlmWriter(self._server, self._timeout_s)
            return self._llm_writer
