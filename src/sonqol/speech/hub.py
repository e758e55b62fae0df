"""Models from the Hugging Face hub, fetched once by a process that nobody has to wait for."""

import json
import os
import subprocess
import sys
import threading
import time
from dataclasses import asdict, dataclass
from pathlib import Path

from sonqol.domain.errors import SetupError

RETRY_S = 30 * 60


@dataclass(frozen=True)
class HubModel:
    name: str
    repository: str
    files: tuple[str, ...]
    optional: tuple[str, ...] = ()
    revision: str | None = None


class NotFetchedError(SetupError):
    """The model is not here yet. Only the call that asked the hub has `just_asked` set."""

    just_asked = False


def fetched(model: HubModel, cache: Path) -> Path | None:
    """The model's folder, which appears only once it is whole."""
    directory = _get_directory(model, cache)
    return directory if directory.is_dir() else None


def fetch(model: HubModel, cache: Path, wait_s: float) -> Path:
    """The model's folder, waiting until at most `wait_s` after its download began."""
    if directory := fetched(model, cache):
        return directory
    # This file's age is that of the last attempt by any process, and its text is why that failed.
    attempt = _get_attempt_file(model, cache)
    just_asked = False
    try:
        if os.environ.get("HF_HUB_OFFLINE", "").upper() in {"1", "ON", "YES", "TRUE"}:
            reason = "HF_HUB_OFFLINE is set"
        else:
            just_asked = not (attempt.exists() and 0 <= _age(attempt) + 1 < RETRY_S)
            if just_asked:
                _start(model, _get_directory(model, cache), attempt)
            while not (reason := attempt.read_text("utf-8")) and _age(attempt) < wait_s:
                if fetched(model, cache):
                    break
                time.sleep(0.05)
    except OSError as error:
        reason, just_asked = f"{cache}: {error.strerror}", True
    if directory := fetched(model, cache):
        return directory
    state = f"could not be downloaded ({reason})" if reason else "is still downloading"
    failure = NotFetchedError(f"The model {model.name} {state}.")
    failure.just_asked = just_asked
    raise failure


def get_download_problem(model: HubModel, cache: Path) -> str | None:
    """Why `model` is not in `cache`, or None if it is. Starts no download."""
    if fetched(model, cache):
        return None
    attempt = _get_attempt_file(model, cache)
    if attempt.exists() and (reason := attempt.read_text("utf-8")):
        return f"The model {model.name} could not be downloaded ({reason})."
    return f"The model {model.name} is not downloaded yet."


def _get_attempt_file(model: HubModel, cache: Path) -> Path:
    return _get_directory(model, cache).with_name(f"{model.name}.attempt")


def _get_directory(model: HubModel, cache: Path) -> Path:
    return cache.absolute() / "speech" / model.name


def _age(path: Path) -> float:
    return time.time() - path.stat().st_mtime


def _start(model: HubModel, directory: Path, attempt: Path) -> None:
    attempt.parent.mkdir(parents=True, exist_ok=True)
    attempt.write_bytes(b"")
    program = Path(__file__).with_name("hub_process.py")
    quiet = ("TELEMETRY", "IMPLICIT_TOKEN", "PROGRESS_BARS")
    environment = {name: value for name, value in os.environ.items() if "SONQOL_" not in name}
    # Mirrors advise a value so large that the hub client's selector overflows on it.
    environment["HF_HUB_ETAG_TIMEOUT"] = "3600"
    # In a session of its own, so that a short command leaves the download running.
    process = subprocess.Popen(
        [sys.executable, "-P", program, json.dumps(asdict(model)), directory, attempt],
        env=environment | {f"HF_HUB_DISABLE_{name}": "1" for name in quiet},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        start_new_session=True,
    )
    threading.Thread(target=process.wait, daemon=True).start()
