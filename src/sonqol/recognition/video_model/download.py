"""Finds the video model's files, and downloads them once from its makers."""

import hashlib
import time
from collections.abc import Callable
from pathlib import Path

from sonqol.domain.errors import SetupError
from sonqol.files import write_atomically

NETWORK_FILE = "S3D.onnx"
LABELS_FILE = "RSL_class_list.txt"
COMMIT = "b1be3c089407acb128f75ed335a68f94851f0906"
BASE_URL = f"https://raw.githubusercontent.com/ai-forever/easy_sign/{COMMIT}"
FILES = {
    LABELS_FILE: (31_824, "390e90884aeac96c03ef6db87754ea62cb15b4a5b58f3659a5a900153e97f672"),
    NETWORK_FILE: (38_759_623, "860ecb5e5aff91b4709016c2dc4f5744eea53e024f80c0b3b8f0f916f6bdb949"),
}
"""By file name, the size in bytes and the SHA-256 checksum."""
RETRY_AFTER_SECONDS = 3600

_CONNECT_TIMEOUT_SECONDS = 3
_READ_TIMEOUT_SECONDS = 10
_LOCK_POLL_SECONDS = 1


class DownloadError(SetupError):
    """The files are not in the cache, and cannot be downloaded now."""


def get_download_directory(cache: Path) -> Path:
    return cache / f"easy-sign-{COMMIT[:7]}"


def is_downloaded(cache: Path) -> bool:
    """Whether every file is in `cache` with the right checksum."""
    return all(_is_intact(get_download_directory(cache) / name) for name in FILES)


def download_model(
    cache: Path, on_progress: Callable[[], None] = lambda: None, *, force: bool = False
) -> Path:
    """Download the files that are missing or damaged, and return their directory.

    A failure is raised again for `RETRY_AFTER_SECONDS` with no request, unless `force` is set.
    """
    from filelock import FileLock, Timeout

    directory = get_download_directory(cache)
    try:
        directory.mkdir(parents=True, exist_ok=True)
        while True:
            try:
                with FileLock(directory / "lock", timeout=_LOCK_POLL_SECONDS):
                    _download_missing_files(directory, on_progress, force)
                    return directory
            except Timeout:  # Another process is downloading.
                on_progress()
    except OSError as error:
        message = f"The video model cannot be stored in SONQOL_CACHE: {error.strerror}."
        raise DownloadError(message) from error


def _download_missing_files(directory: Path, on_progress: Callable[[], None], force: bool) -> None:
    failure_path = directory / "failure.txt"
    for name in FILES:
        if _is_intact(directory / name):
            continue
        if not force and _is_recent(failure_path):
            raise DownloadError(failure_path.read_text())
        try:
            write_atomically(directory / name, _download_file(name, on_progress))
        except DownloadError as error:
            write_atomically(failure_path, str(error).encode())
            raise
    failure_path.unlink(missing_ok=True)


def _download_file(name: str, on_progress: Callable[[], None]) -> bytes:
    import httpx
    from rich.console import Console
    from rich.progress import Progress

    size, checksum = FILES[name]
    content = bytearray()
    timeout = httpx.Timeout(_READ_TIMEOUT_SECONDS, connect=_CONNECT_TIMEOUT_SECONDS)
    try:
        with (
            httpx.stream(
                "GET", f"{BASE_URL}/{name}", timeout=timeout, follow_redirects=True
            ) as response,
            Progress(console=Console(stderr=True), transient=True) as progress,
        ):
            response.raise_for_status()
            task = progress.add_task(f"Fetching the video model's {name} (once)", total=size)
            for chunk in response.iter_bytes():
                content += chunk
                if len(content) > size:
                    break
                progress.update(task, completed=len(content))
                on_progress()
    except httpx.HTTPError as error:
        cause = type(error).__name__
        if isinstance(error, httpx.HTTPStatusError):
            cause = f"HTTP {error.response.status_code}"
        raise DownloadError(f"The video model's {name} cannot be downloaded ({cause}).") from error
    if hashlib.sha256(content).hexdigest() != checksum:
        raise DownloadError(f"The video model's {name} was downloaded with the wrong checksum.")
    return bytes(content)


def _is_intact(path: Path) -> bool:
    return path.is_file() and hashlib.sha256(path.read_bytes()).hexdigest() == FILES[path.name][1]


def _is_recent(path: Path) -> bool:
    return path.exists() and abs(time.time() - path.stat().st_mtime) < RETRY_AFTER_SECONDS
