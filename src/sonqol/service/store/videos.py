"""Stores a video from its submission until it is tracked."""

import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import IO, Protocol

from sonqol.settings import Settings


class VideoStore(Protocol):
    def spool(self) -> AbstractContextManager[IO[bytes]]:
        """A file to receive a video in, which `put` takes most cheaply. It goes with the block."""

    def put(self, key: str, content: IO[bytes]) -> None:
        """Returns once the video would survive a power cut."""

    def as_file(self, key: str) -> AbstractContextManager[Path]:
        """A local file with the video, for as long as the block lasts."""

    def delete(self, key: str) -> None:
        """A video that is already gone is no error."""

    def listing(self) -> Iterator[tuple[str, datetime]]:
        """Each key, and when it was written."""

    def free_bytes(self) -> int: ...


def create_video_store(settings: Settings) -> VideoStore:
    if settings.storage_url is None:
        return DirectoryStore(settings.home / "videos")
    from sonqol.service.store.bucket import BucketStore

    return BucketStore(settings)


class DirectoryStore:
    def __init__(self, directory: Path) -> None:
        directory.mkdir(parents=True, exist_ok=True, mode=0o700)
        self._directory = directory

    @contextmanager
    def spool(self) -> Iterator[IO[bytes]]:
        descriptor, name = tempfile.mkstemp(dir=self._directory, prefix="spool-")
        os.close(descriptor)
        try:
            with Path(name).open("w+b") as file:
                yield file
        finally:
            Path(name).unlink(missing_ok=True)

    def put(self, key: str, content: IO[bytes]) -> None:
        if not self._link(key, content):
            with (self._directory / key).open("wb") as file:
                shutil.copyfileobj(content, file)
                _sync_file(file)
        if os.name == "posix":
            directory = os.open(self._directory, os.O_RDONLY)
            try:
                os.fsync(directory)
            finally:
                os.close(directory)

    def as_file(self, key: str) -> AbstractContextManager[Path]:
        return nullcontext(self._directory / key)

    def delete(self, key: str) -> None:
        (self._directory / key).unlink(missing_ok=True)

    def listing(self) -> Iterator[tuple[str, datetime]]:
        for path in self._directory.iterdir():
            with suppress(FileNotFoundError):
                yield path.name, datetime.fromtimestamp(path.stat().st_mtime, UTC)

    def free_bytes(self) -> int:
        return shutil.disk_usage(self._directory).free

    def _link(self, key: str, content: IO[bytes]) -> bool:
        spool = Path(str(getattr(content, "name", "")))
        if spool.parent != self._directory:
            return False
        _sync_file(content)
        try:
            os.utime(spool)  # Or cleanup could take the first of a slow upload for abandoned.
            os.link(spool, self._directory / key)
        except OSError:  # The disk has no hard links, or cleanup swept a stalled upload.
            return False
        return True


def _sync_file(file: IO[bytes]) -> None:
    file.flush()
    os.fsync(file.fileno())
