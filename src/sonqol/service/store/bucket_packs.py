"""The operator's packs in shared storage, read through a copy on each machine."""

import json
import logging
import re
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from sonqol.files import write_atomically
from sonqol.packs.format import SUFFIX
from sonqol.packs.repository import FILE_PATTERN, PackRepository
from sonqol.service.errors import ConflictError, OutageError
from sonqol.service.store.bucket import Bucket
from sonqol.settings import Settings

log = logging.getLogger(__name__)

_FRESH_SECONDS = 1.0
_OUTAGE_SECONDS = 15.0
_NAME = re.compile(FILE_PATTERN)


class BucketPackRepository(PackRepository):
    def __init__(self, settings: Settings) -> None:
        super().__init__(settings.home / "packs-copy")
        self._bucket = Bucket(settings, "packs")
        self._record = self._directory / "copied.json"
        self._fresh_until = 0.0

    def names(self) -> list[str]:
        if time.monotonic() >= self._fresh_until:
            try:
                with super()._lock():
                    self._fresh_until = self._pull()[1] + _FRESH_SECONDS
            except OutageError as error:
                if not self._record.exists():
                    raise
                log.warning("%s The last copy of the packs is used.", error)
                self._fresh_until = time.monotonic() + _OUTAGE_SECONDS
        return super().names()

    @contextmanager
    def _lock(self) -> Iterator[None]:
        """What the block changes in the copy is changed in the bucket too."""
        with super()._lock():
            versions, _ = self._pull()
            before, self._fresh_until = self._local(), float("inf")
            try:
                yield
                self._push(before, versions)
            finally:
                self._fresh_until = 0.0
        # So that every worker uses the change for any video that is sent from now on.
        time.sleep(_FRESH_SECONDS)

    def _pull(self) -> tuple[dict[str, str], float]:
        """Make the copy match the bucket. Returns each pack's version, and when they were read."""
        asked = time.monotonic()
        versions, local = self._versions(), self._local()
        copied = json.loads(self._record.read_bytes()) if self._record.exists() else None
        for name in local.keys() - versions.keys():
            (self._directory / name).unlink()
        for name, version in versions.items():
            if (copied or {}).get(name) != [version, local.get(name)]:
                self._download(name)
        record = {name: [versions[name], stamp] for name, stamp in self._local().items()}
        if record != copied:
            write_atomically(self._record, json.dumps(record).encode())
        return versions, asked

    def _download(self, name: str) -> None:
        draft, path = self._directory / "download", self._directory / name
        try:
            self._bucket.download(name, draft)
        except FileNotFoundError as error:
            raise OutageError("A pack was removed from storage while it was copied.") from error
        path.parent.mkdir(exist_ok=True)
        draft.replace(path)

    def _push(self, before: dict[str, int], versions: dict[str, str]) -> None:
        after, latest = self._local(), self._versions()
        for name in {name for name, _ in before.items() ^ after.items()}:
            if latest.get(name) != versions.get(name):
                raise ConflictError("Another machine has just changed this pack. Do it again.")
            if name in after:
                with (self._directory / name).open("rb") as file:
                    self._bucket.write(name, file)
            else:
                self._bucket.delete(name)

    def _versions(self) -> dict[str, str]:
        listed = self._bucket.listing() | self._bucket.listing("taught")
        return {name: info["ETag"] for name, info in listed.items() if _NAME.fullmatch(name)}

    def _local(self) -> dict[str, int]:
        named = ((self._name(path), path) for path in self._directory.rglob(f"*{SUFFIX}"))
        return {name: path.stat().st_mtime_ns for name, path in named if _NAME.fullmatch(name)}

    def _name(self, path: Path) -> str:
        return path.relative_to(self._directory).as_posix()
