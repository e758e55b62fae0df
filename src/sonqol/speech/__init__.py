"""A sentence with intonation to a voice note, and a voice note to text."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from sonqol.speech.synthesis.picture import draw_contour
    from sonqol.speech.synthesis.speaker import Speaker
    from sonqol.speech.transcription.transcriber import Transcriber

__all__ = ["Speaker", "Transcriber", "draw_contour"]

_MODULES = {
    "Speaker": "synthesis.speaker",
    "Transcriber": "transcription.transcriber",
    "draw_contour": "synthesis.picture",
}


def __getattr__(name: str) -> object:
    """Import on first use, so that a command which makes no sound does not load the codecs."""
    if name not in _MODULES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_MODULES[name]}"), name)
