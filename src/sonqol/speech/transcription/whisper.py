"""faster-whisper, which the extra `listen` installs."""

import threading
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from sonqol.domain.errors import SetupError
from sonqol.speech.audio import Samples
from sonqol.speech.hub import HubModel, fetch, fetched

RATE = 16_000
_WAIT_S = 90
_HINT_ODDS = 10
"""How many times likelier than the hint another language must be. Short notes are ambiguous."""
_FILES = ("config.json", "tokenizer.json", "model.bin")
_SOMETIMES = ("vocabulary.txt", "vocabulary.json", "preprocessor_config.json")


def installed() -> bool:
    return find_spec("faster_whisper") is not None


def hears_speech(samples: Samples) -> bool:
    """By Silero's detector, which comes inside faster-whisper."""
    from faster_whisper.vad import get_speech_timestamps

    return bool(get_speech_timestamps(samples))


class Whisper:
    def __init__(self, cache: Path, model: str) -> None:
        self._cache = cache
        self._name = model
        self._model: Any = None
        self._loading = threading.Lock()

    @property
    def at_hand(self) -> bool:
        """Whether it can listen without a download."""
        if not installed():
            return False
        source = self.source()
        return isinstance(source, Path) or fetched(source, self._cache) is not None

    def transcribe(self, samples: Samples, language: str | None) -> str:
        with self._loading:
            self._model = self._model or self._load()
        segments, _ = self._model.transcribe(
            samples,
            self._detect_language(samples, language),
            vad_filter=True,
            # Fed its own text, Whisper may repeat a phrase to the end of the note.
            condition_on_previous_text=False,
        )
        return " ".join(" ".join(segment.text for segment in segments).split())

    def _detect_language(self, samples: Samples, hint: str | None) -> str | None:
        """Forced into another language, Whisper translates the speech and drops words."""
        languages = self._model.supported_languages
        if hint not in languages or len(languages) == 1:
            return None
        detected, probability, ranking = self._model.detect_language(samples, vad_filter=True)
        return hint if dict(ranking)[hint] * _HINT_ODDS >= probability else str(detected)

    def source(self) -> Path | HubModel:
        # The library's own download would send the user's hub token, and ask the hub every time.
        from faster_whisper.utils import _MODELS

        directory = Path(self._name).expanduser()
        if (directory / "model.bin").is_file():
            return directory
        repository = _MODELS.get(self._name, self._name)
        is_path = repository.startswith(("/", ".", "~")) or directory.exists()
        if self._name not in _MODELS and (is_path or repository.count("/") != 1):
            raise SetupError(
                f"SONQOL_WHISPER is {self._name!r}, which is neither a folder with a model.bin"
                f" nor one of {', '.join(_MODELS)}."
            )
        return HubModel(repository.replace("/", "--"), repository, _FILES, _SOMETIMES)

    def _load(self) -> Any:
        from faster_whisper import WhisperModel

        source = self.source()
        directory = source if isinstance(source, Path) else fetch(source, self._cache, _WAIT_S)
        # Without its tokenizer, the library would go to the hub for one.
        if missing := [name for name in _FILES if not (directory / name).is_file()]:
            raise SetupError(f"The Whisper model in {directory} lacks {', '.join(missing)}.")
        try:
            return WhisperModel(str(directory), device="cpu", compute_type="int8", cpu_threads=2)
        except Exception as error:  # The tokenizer library raises nothing narrower.
            raise SetupError(
                f"The Whisper model in {directory} cannot be loaded: {error}"
            ) from error
