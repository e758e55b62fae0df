"""Keeps what a command has spoken or drawn, so that the next one need not make it again."""

import time
import uuid
from contextlib import suppress
from pathlib import Path

KEPT_FILES = 100
KEPT_SECONDS = 24 * 3600


class DirectoryCache:
    """The newest files, which only their owner can read. A full disk only costs time."""

    def __init__(self, directory: Path) -> None:
        self._directory = directory

    def get(self, key: str) -> bytes | None:
        self._prune()
        try:
            return (self._directory / key).read_bytes()
        except OSError:
            return None

    def put(self, key: str, content: bytes) -> None:
        with suppress(OSError):
            for directory in (self._directory.parent, self._directory):
                directory.mkdir(0o700, parents=True, exist_ok=True)
            draft = self._directory / f"{uuid.uuid4().hex}.partial"
            draft.write_bytes(content)
            draft.replace(self._directory / key)
        self._prune()

    def _prune(self) -> None:
        with suppress(OSError):
            aged = [
                (time.time() - path.stat().st_mtime, path) for path in self._directory.iterdir()
            ]
            for rank, (age, path) in enumerate(sorted(aged)):
                if rank >= KEPT_FILES or age > KEPT_SECONDS:
                    path.unlink()
