"""What every voice offers."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Protocol

from sonqol.domain.errors import SonqolError
from sonqol.speech.audio import Samples

Words = Sequence[str]


class VoiceError(SonqolError):
    """This voice cannot say it; another may. The message never quotes the text."""


@dataclass(frozen=True, eq=False)
class Speech:
    """Sound at `audio.RATE`, and the second at which each word starts, if the voice knows."""

    samples: Samples
    starts: Sequence[float] | None = None


class Voice(Protocol):
    name: str
    longest: int
    """The most characters that it reads well in one breath."""
    local: bool

    def say(self, passages: Sequence[Words], language: str) -> list[Speech]: ...


@dataclass(frozen=True)
class Offer:
    """A voice that may not be loaded yet. `identity` changes whenever its sound would."""

    identity: str
    load: Callable[[], Voice | None]
