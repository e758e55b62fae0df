"""The outcome of each video, so that an import that was killed at any moment can resume."""

import hashlib
import shutil
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from filelock import FileLock, Timeout

from sonqol.datasets.clip import Skipped
from sonqol.domain.errors import InvalidInputError
from sonqol.files import write_atomically
from sonqol.packs.example import Example
from sonqol.packs.pack import Pack
from sonqol.recognition.track import Track
from sonqol.recognition.tracking import TRACKER_VERSION

OnProgress = Callable[[int, int], None]
"""Called with the number of videos that are done, and the total."""

_VERSION = 1
_SIGN, _NO_SIGN, _FAILED = ".npz", ".no-sign", ".failed"


@dataclass(frozen=True)
class ImportResult:
    extension: Pack
    """The source's signs alone."""
    skipped: Sequence[Skipped]
    retry_count: int
    """Of videos that could not be fetched or read, and that the next run retries."""


class Journal:
    """One file for each video, named by a hash of its `key`. Each tracker has its own files."""

    def __init__(self, directory: Path, tracker: str) -> None:
        self._directory = directory
        self._outcomes = directory / f"v{_VERSION}-{tracker}-{TRACKER_VERSION}"
        self.skipped_file = directory / "skipped.txt"

    @contextmanager
    def lock(self, *, afresh: bool = False) -> Iterator[None]:
        """Also deletes leftover videos, other trackers' outcomes and, if `afresh`, all outcomes."""
        self._directory.mkdir(parents=True, exist_ok=True, mode=0o700)
        try:
            lock = FileLock(self._directory / ".lock").acquire(timeout=0)
        except Timeout:
            raise InvalidInputError("Another import is running. Wait for it, or stop it.") from None
        with lock:
            for video in self._directory.glob("*.mp4"):
                video.unlink()
            for outcomes in self._directory.glob("v*-*"):
                if afresh or outcomes != self._outcomes:
                    shutil.rmtree(outcomes)
            yield

    @contextmanager
    def store_video(self, key: str, content: bytes) -> Iterator[Path]:
        """A temporary file with `content`, for the tracker to read."""
        path = self._directory / self._get_path(key, ".mp4").name
        try:
            path.write_bytes(content)
            yield path
        finally:
            path.unlink(missing_ok=True)

    def is_settled(self, key: str) -> bool:
        return self._get_path(key, _SIGN).exists() or self._get_path(key, _NO_SIGN).exists()

    def has_failed(self, key: str) -> bool:
        return self._get_path(key, _FAILED).exists()

    def record_sign(self, key: str, prototype: Example) -> None:
        write_atomically(self._get_path(key, _SIGN), prototype.track.to_bytes())

    def record_no_sign(self, key: str, reason: str) -> None:
        write_atomically(self._get_path(key, _NO_SIGN), reason.encode())

    def record_failure(self, key: str, reason: str) -> None:
        """The next run retries this video."""
        write_atomically(self._get_path(key, _FAILED), reason.encode())

    def read_outcome(self, key: str) -> Example | str:
        """The sign, or the reason why there is none."""
        if (path := self._get_path(key, _SIGN)).exists():
            track = Track.from_bytes(path.read_bytes())
            return Example(track, 0.0, float(track.times[-1]))
        suffix = _NO_SIGN if self.is_settled(key) else _FAILED
        return self._get_path(key, suffix).read_text(encoding="utf-8")

    def write_skipped(self, skipped: Iterable[Skipped]) -> None:
        lines = "".join(f"{format_skipped(item)}\n" for item in skipped)
        write_atomically(self.skipped_file, lines.encode())

    def _get_path(self, key: str, suffix: str) -> Path:
        return self._outcomes / (hashlib.sha256(key.encode()).hexdigest()[:32] + suffix)


def format_skipped(skipped: Skipped) -> str:
    return f"Skipped {skipped.name} - {skipped.reason}"
