"""A voice note to text, by the configured server or by faster-whisper."""

import logging
import re
from pathlib import Path

import numpy as np

from sonqol.domain.errors import SetupError
from sonqol.domain.server import ModelServer
from sonqol.speech import remote
from sonqol.speech.audio import Samples, decode, encode_opus, loudness
from sonqol.speech.transcription import whisper

_log = logging.getLogger(__name__)

_QUIETEST = 10 ** (-60 / 20)
_LEAST_SWING = 1.4


class Transcriber:
    """Safe to share between threads. `model` is a faster-whisper model's name or folder."""

    def __init__(self, cache: Path, model: str, server: ModelServer | None = None) -> None:
        self._server = server
        self._whisper = whisper.Whisper(cache, model)

    @property
    def available(self) -> bool:
        return self._server is not None or whisper.installed()

    def transcribe(self, audio: bytes, language: str | None) -> str:
        """What was said, or "" if nothing was. The language is detected; `language` is a hint."""
        if not self.available:
            raise SetupError(
                "Voice cannot be turned into text here. Install Sonqol with the extra `listen`,"
                " or set SONQOL_STT_MODEL to use the configured server."
            )
        samples = decode(audio, whisper.RATE)
        if not _may_be_speech(samples):
            return ""
        # Both engines take two-letter codes only, which "und" for an unknown language is not.
        stated = re.match(r"[a-z]{2}(?![a-z])", (language or "").lower())
        code = stated[0] if stated else None
        if self._server:
            try:
                # Encoded afresh, the note is of a kind that servers take, and carries no tags.
                return remote.transcribe(self._server, encode_opus(samples, whisper.RATE), code)
            except SetupError as error:
                if not self._whisper.at_hand:
                    raise
                _log.warning("%s faster-whisper listens in its place.", error)
        return self._whisper.transcribe(samples, code)


def _may_be_speech(samples: Samples) -> bool:
    """Whisper makes words up for silence and steady noise. Speech swells and fades."""
    levels = loudness(samples, whisper.RATE // 10)[1:-1]
    if not len(levels) or levels.max() < np.maximum(
        _QUIETEST, _LEAST_SWING * np.percentile(levels, 10)
    ):
        return False
    return not whisper.installed() or whisper.hears_speech(samples)
