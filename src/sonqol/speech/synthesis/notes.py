"""Where finished voice notes are kept, so that a repeated one costs nothing."""

import hashlib
from typing import Protocol

from sonqol.domain.sentence import Sentence


class Notes(Protocol):
    def get(self, key: str) -> bytes | None: ...

    def put(self, key: str, note: bytes) -> None: ...


def note_key(sentence: Sentence, voice: str) -> str:
    """A digest of all that decides the sound."""
    heard = (voice, sentence.language, sentence.text, sentence.mood.value, sentence.contour)
    return hashlib.sha256(ascii(heard).encode()).hexdigest()
