"""Which neural voices there are for a language: the operator's own, then the model hub's."""

import logging
import threading
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from sonqol.speech.hub import HubModel, NotFetchedError, fetch, get_download_problem
from sonqol.speech.synthesis.voices import supertonic
from sonqol.speech.synthesis.voices.base import Offer, Voice
from sonqol.speech.synthesis.voices.piper import Piper, language_of

_log = logging.getLogger(__name__)

_WAIT_S = 4
# The path in Piper's collection, and the speaker. Both were trained on open recordings alone.
_PIPER = {
    "kk": ("kk/kk_KZ/issai/high/kk_KZ-issai-high.onnx", 3),
    "en": ("en/en_US/ljspeech/medium/en_US-ljspeech-medium.onnx", None),
}


def hub_model(language: str) -> HubModel | None:
    if language in _PIPER:
        path = _PIPER[language][0]
        return HubModel(Path(path).stem, "rhasspy/piper-voices", (f"{path}.json", path))
    return supertonic.ON_HUB if language in supertonic.LANGUAGES else None


def _changed_at(path: Path) -> float | None:
    return path.stat().st_mtime if path.exists() else None


class Catalogue:
    def __init__(self, cache: Path, directory: Path | None) -> None:
        self._cache = cache
        self._directory = directory
        self._loaded: dict[Path, Voice | None] = {}
        self._loading = threading.Lock()

    def offers(self, language: str) -> Iterator[Offer]:
        """Best first. The hub is asked only when the folder has nothing that serves."""
        for source in (self._in_directory, self._on_hub):
            for path, load in source(language):
                yield Offer(f"{path} of {_changed_at(path)}", partial(self._load, path, load))

    def in_directory(self, language: str) -> bool:
        """Whether the operator's own folder has a voice that loads."""
        return any(self._load(path, load) for path, load in self._in_directory(language))

    def get_download_problem(self, language: str) -> str | None:
        """Why the hub's voice for `language` is missing, unless the operator supplies one."""
        model = hub_model(language)
        if model is None or any(self._in_directory(language)):
            return None
        return get_download_problem(model, self._cache)

    def _load(self, path: Path, load: Callable[[Path], Voice]) -> Voice | None:
        with self._loading:
            if path not in self._loaded:
                try:
                    self._loaded[path] = load(path)
                except Exception as error:  # ONNX Runtime's errors share no narrower base.
                    _log.warning("The voice %s cannot be loaded: %s", path, error)
                    self._loaded[path] = None
            return self._loaded[path]

    def _in_directory(self, language: str) -> Iterator[tuple[Path, Callable[[Path], Voice]]]:
        if self._directory is None:
            return
        if not self._directory.is_dir():
            _log.warning("The folder of voices, %s, does not exist.", self._directory)
        for config in sorted(self._directory.rglob("*.onnx.json")):
            try:
                if language_of(config.with_suffix("")) == language:
                    yield config.with_suffix(""), Piper
            except (OSError, ValueError, LookupError, AttributeError) as error:
                _log.warning("%s describes no Piper voice: %r", config, error)
        if language in supertonic.LANGUAGES:
            for config in sorted(self._directory.rglob(supertonic.CONFIG)):
                yield config.parents[1], supertonic.Supertonic

    def _on_hub(self, language: str) -> Iterator[tuple[Path, Callable[[Path], Voice]]]:
        if (model := hub_model(language)) is None:
            return
        try:
            directory = fetch(model, self._cache, _WAIT_S)
        except NotFetchedError as error:
            level = logging.WARNING if error.just_asked else logging.DEBUG
            _log.log(level, "%s A plainer voice speaks meanwhile.", error)
            return
        if language in _PIPER:
            path, speaker = _PIPER[language]
            yield directory / path, partial(Piper, speaker=speaker)
        else:
            yield directory, supertonic.Supertonic
