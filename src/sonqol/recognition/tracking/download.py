"""Gets MediaPipe's network files, once.

They are taken from the last release of its wheel that holds them. The wheel is never installed.
"""

import hashlib
import os
import subprocess
import sys
import zipfile
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from sonqol.domain.errors import SetupError

RELEASE = "0.10.21"
CHECKSUMS = {
    "palm_detection_lite": "e9a4aaddf90dda56a87235303cf00e4c2d3fb28725f68fd88772997dac905c18",
    "pose_detection": "9ba9dd3d42efaaba86b4ff0122b06f29c4122e756b329d89dca1e297fd8f866c",
    "pose_landmark_full": "e9a5c5cb17f736fafd4c2ec1da3b3d331d6edbe8a0d32395855aeb2cdfd64b9f",
    "hand_recrop": "67d996ce96f9d36fe17d2693022c6da93168026ab2f028f9e2365398d8ac7d5d",
    "hand_landmark_full": "11c272b891e1a99ab034208e23937a8008388cf11ed2a9d776ed3d01d0ba00e3",
}

_WHEEL_BYTES = 35_622_638
_PIP_DOWNLOAD = [
    *("download", f"mediapipe=={RELEASE}", "--no-deps", "--only-binary=:all:"),
    *("--platform=manylinux_2_28_x86_64", "--python-version=3.11", "--implementation=cp"),
    *("--abi=cp311", "--disable-pip-version-check", "--no-input", "--quiet", "--retries=2"),
]


def ensure_networks(cache: Path, models: Path | None = None) -> Path:
    """The folder of checked networks, filled on first use from `models` or the package index.

    `models` is a folder that holds the wheel or the networks, or is the wheel itself.
    """
    directory = cache / f"mediapipe-{RELEASE}"
    if _is_whole(directory):
        return directory
    from filelock import FileLock

    try:
        directory.mkdir(parents=True, exist_ok=True)
        with FileLock(directory / "lock"), TemporaryDirectory(dir=directory) as scratch:
            if not _is_whole(directory):
                source = models or _download_wheel(Path(scratch))
                for name in CHECKSUMS:
                    staged = Path(scratch, f"{name}.tflite")
                    staged.write_bytes(_read_network(source, name))
                    staged.replace(directory / staged.name)
    except OSError as error:
        raise SetupError(
            f"Cannot store the tracker's networks in {directory}: {error.strerror}. "
            "Set SONQOL_CACHE to a folder that can be written."
        ) from error
    return directory


def _is_whole(directory: Path) -> bool:
    paths = [directory / f"{name}.tflite" for name in CHECKSUMS]
    return all(path.is_file() and _is_genuine(path.stem, path.read_bytes()) for path in paths)


def _is_genuine(name: str, content: bytes) -> bool:
    return hashlib.sha256(content).hexdigest() == CHECKSUMS[name]


def _read_network(source: Path, name: str) -> bytes:
    file = f"{name}.tflite"
    copies = [path.read_bytes() for path in source.rglob(file)]
    for wheel in [source] if source.is_file() else source.glob("mediapipe*.whl"):
        try:
            with zipfile.ZipFile(wheel) as archive:
                members = [member for member in archive.namelist() if member.endswith(f"/{file}")]
                copies += map(archive.read, members)
        except zipfile.BadZipFile as error:
            raise SetupError(f"{wheel} is damaged. Download it again.") from error
    for content in copies:
        if _is_genuine(name, content):
            return content
    fault = "has the wrong checksum" if copies else "is missing"
    raise SetupError(
        f"{file} {fault} in {source}. It must come from the wheel of mediapipe {RELEASE}."
    )


def _download_wheel(scratch: Path) -> Path:
    from rich.console import Console
    from rich.progress import Progress

    # pip has no progress report for programs, so it works in our folder and we watch that grow.
    environment = os.environ | dict.fromkeys(("TMPDIR", "TEMP", "TMP"), str(scratch))
    command = [sys.executable, "-m", "pip", *_PIP_DOWNLOAD, "--dest", str(scratch)]
    with (
        Progress(console=Console(stderr=True)) as progress,
        subprocess.Popen(
            command, env=environment, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True
        ) as pip,
    ):
        bar = progress.add_task("Fetching the tracker's networks (once)", total=_WHEEL_BYTES)
        complaint = None
        while complaint is None:
            with suppress(subprocess.TimeoutExpired):
                _, complaint = pip.communicate(timeout=0.1)
            fetched = _WHEEL_BYTES if pip.returncode == 0 else _bytes_fetched(scratch)
            progress.update(bar, completed=fetched)
    if pip.returncode:
        reason = complaint.strip().rpartition("\n")[2]
        raise SetupError(
            f"Cannot fetch the tracker's networks with pip ({reason}). Check the connection. "
            f"On a machine that is offline, set SONQOL_MODELS to a folder that holds any wheel "
            f"of mediapipe {RELEASE}."
        )
    return scratch


def _bytes_fetched(scratch: Path) -> int:
    try:
        return max((wheel.stat().st_size for wheel in scratch.rglob("*.whl")), default=0)
    except FileNotFoundError:  # pip has just moved the finished file.
        return _WHEEL_BYTES
