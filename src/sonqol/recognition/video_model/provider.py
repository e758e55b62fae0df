"""The video model that `SONQOL_VIDEO_MODEL` selects, loaded on first use."""

import logging
import threading
from collections.abc import Callable
from pathlib import Path

from sonqol.recognition.video_model.download import (
    DownloadError,
    download_model,
    get_download_directory,
    is_downloaded,
)
from sonqol.recognition.video_model.model import VideoModel

log = logging.getLogger(__name__)

OFF = "off"


class VideoModelProvider:
    def __init__(self, setting: str | None, cache: Path) -> None:
        """`setting` is a directory, `off`, or None for the copy that is downloaded to `cache`."""
        self._setting = setting
        self._cache = cache
        self._model: VideoModel | None = None
        self._lock = threading.Lock()
        self.is_off = setting == OFF
        self.unavailable_reason = "The video model is off." if self.is_off else None
        """Why the last call returned None, if the cause is known."""

    def load_model(self) -> VideoModel | None:
        """The model, if it is on this machine. A bad directory raises `SetupError`."""
        with self._lock:
            if self._model is None and not self.is_off:
                if self._setting is not None:
                    self._model = VideoModel(Path(self._setting).expanduser())
                elif is_downloaded(self._cache):
                    self._model = VideoModel(get_download_directory(self._cache))
            return self._model

    def fetch_model(
        self, on_progress: Callable[[], None] = lambda: None, *, force: bool = False
    ) -> VideoModel | None:
        """Like `load_model`, after downloading the files if they are missing.

        `force` retries at once after a recent failure.
        """
        if self._setting is None and self.load_model() is None:
            try:
                download_model(self._cache, on_progress, force=force)
                self.unavailable_reason = None
            except DownloadError as error:
                if self.unavailable_reason != str(error):
                    log.warning("%s Signs are read from landmarks alone.", error)
                self.unavailable_reason = str(error)
        return self.load_model()
