"""Clips that arrive gzip-compressed, with or without the suffix `.gz`."""

import gzip
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from sonqol.recognition.video import limits
from sonqol.recognition.video.container import cut_off

_GZIP_MAGIC = b"\x1f\x8b\x08"


@contextmanager
def open_decompressed(path: Path) -> Iterator[Path]:
    """A temporary decompressed copy of a gzip file, and any other `path` as it is."""
    if not _is_gzip(path):
        yield path
        return
    try:
        with gzip.open(path) as file:
            content = file.read(limits.MAX_BYTES + 1)
    except (EOFError, gzip.BadGzipFile, zlib.error) as error:
        raise cut_off() from error
    limits.check_bytes(len(content))
    with TemporaryDirectory() as directory:
        copy = Path(directory, path.name.lower().removesuffix(".gz"))
        copy.write_bytes(content)
        yield copy


def _is_gzip(path: Path) -> bool:
    """False for an unreadable `path`, which the video reader reports."""
    try:
        with path.open("rb") as file:
            return file.read(len(_GZIP_MAGIC)) == _GZIP_MAGIC
    except OSError:
        return False
