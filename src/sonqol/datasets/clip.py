"""A labelled recording, before and after it is tracked."""

from dataclasses import dataclass
from pathlib import Path

from sonqol.domain.signs import Gloss
from sonqol.packs.example import Example
from sonqol.recognition.track import Track


@dataclass(frozen=True, eq=False)
class Clip:
    """`source` is a video, a `.pose` file, or landmarks. `name` is how a report refers to it."""

    name: str
    source: Path | Track
    gloss: Gloss
    signer: str = ""
    split: str = ""
    start: float | None = None
    end: float | None = None
    assumed_body: bool = False


@dataclass(frozen=True, eq=False)
class Sample:
    """A clip in which a sign was found."""

    clip: Clip
    example: Example


@dataclass(frozen=True)
class Skipped:
    """A clip that could not be used, and why."""

    name: str
    reason: str
    clip: Clip | None = None
    """Given when the clip was labelled and opened, but no sign was found in it."""
