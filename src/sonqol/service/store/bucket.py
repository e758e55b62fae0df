"""Storage that several machines share, through fsspec."""

import logging
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from datetime import datetime
from pathlib import Path
from typing import IO, Any

from sonqol.service.errors import OutageError, needs_scale_extra
from sonqol.settings import Settings

log = logging.getLogger(__name__)

_CLIENT = {
    "connect_timeout": 3,
    "read_timeout": 15,
    "retries": {"total_max_attempts": 1},  # s3fs has retries of its own.
    # Many S3-compatible servers refuse the checksums that AWS's client adds by default.
    "request_checksum_calculation": "when_required",
    "response_checksum_validation": "when_required",
}


class Bucket:
    """One folder of it. Every failure is an `OutageError`, except for a file that is not there."""

    def __init__(self, settings: Settings, directory: str) -> None:
        with needs_scale_extra("SONQOL_STORAGE_URL"):
            from s3fs import S3FileSystem
        assert settings.storage_url is not None
        secret = settings.storage_secret
        self._files = S3FileSystem(
            endpoint_url=settings.storage_endpoint,
            key=settings.storage_key,
            secret=secret.get_secret_value() if secret else None,
            client_kwargs={"region_name": settings.storage_region},
            config_kwargs=_CLIENT,
            use_listings_cache=False,
        )
        self._files.retries = 3
        self._root = f"{settings.storage_url.removeprefix('s3://').rstrip('/')}/{directory}"

    def write(self, name: str, content: IO[bytes]) -> None:
        with _convert_errors(), self._files.open(f"{self._root}/{name}", "wb", 8 << 20) as file:
            shutil.copyfileobj(content, file)

    def download(self, name: str, to: Path) -> None:
        with _convert_errors(FileNotFoundError):
            self._files.get_file(f"{self._root}/{name}", str(to))

    def delete(self, name: str) -> None:
        with _convert_errors():
            self._files.rm_file(f"{self._root}/{name}")

    def listing(self, directory: str = "") -> dict[str, dict[str, Any]]:
        """Each file in one folder, by name, with its `ETag` and `LastModified`."""
        found = []
        with suppress(FileNotFoundError), _convert_errors(FileNotFoundError):
            found = self._files.ls(f"{self._root}/{directory}", detail=True)
        files = (info for info in found if info["type"] == "file")
        return {info["name"].removeprefix(f"{self._root}/"): info for info in files}

    def check(self) -> None:
        """S3 lists a bucket that does not exist much like an empty folder."""
        with _convert_errors():
            self._files.call_s3("head_bucket", Bucket=self._root.partition("/")[0])


class BucketStore:
    """A `VideoStore`."""

    def __init__(self, settings: Settings) -> None:
        self._bucket = Bucket(settings, "videos")

    def spool(self) -> AbstractContextManager[IO[bytes]]:
        return tempfile.TemporaryFile()

    def put(self, key: str, content: IO[bytes]) -> None:
        self._bucket.write(key, content)

    @contextmanager
    def as_file(self, key: str) -> Iterator[Path]:
        with _local_file() as file:
            self._bucket.download(key, file)
            yield file

    def delete(self, key: str) -> None:
        try:
            self._bucket.delete(key)
        except OutageError:
            log.warning("A video could not be deleted from storage. Housekeeping will try again.")

    def listing(self) -> Iterator[tuple[str, datetime]]:
        return ((key, info["LastModified"]) for key, info in self._bucket.listing().items())

    def free_bytes(self) -> int:
        """A bucket has no size, but each upload passes through the temporary directory."""
        return shutil.disk_usage(tempfile.gettempdir()).free


@contextmanager
def _local_file() -> Iterator[Path]:
    """On Linux it has no name, so a killed worker leaves no video behind."""
    descriptors = Path("/proc/self/fd")
    if descriptors.is_dir():
        with tempfile.TemporaryFile() as file:
            yield descriptors / str(file.fileno())
    else:
        with tempfile.TemporaryDirectory() as directory:
            yield Path(directory, "video")


@contextmanager
def _convert_errors(*passing: type[Exception]) -> Iterator[None]:
    try:
        yield
    except passing:
        raise
    except Exception as error:  # botocore's, aiohttp's and s3fs's errors share no narrower base.
        raise OutageError(f"The storage cannot be used ({type(error).__name__}).") from error
