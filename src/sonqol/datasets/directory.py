"""A directory of `word.mp4` or `word/*.mp4`. Commas in a name separate its synonyms."""

import re
import unicodedata
from collections.abc import Collection
from pathlib import Path

from sonqol.datasets.clip import Clip, Skipped
from sonqol.datasets.titles import parse_title
from sonqol.domain.errors import InvalidInputError
from sonqol.domain.signs import Gloss

CLIP_SUFFIXES = {
    *(".mp4", ".m4v", ".mov", ".3gp", ".webm", ".mkv", ".gif", ".avi", ".mpg", ".mpeg", ".mts"),
    *(".ts", ".ogv", ".flv", ".wmv", ".pose"),
}
_TABLE_SUFFIXES = {".csv", ".tsv", ".xlsx"}
_SYSTEM_FILE_NAMES = {"thumbs.db", "desktop.ini", "__macosx"}
_GONGU_PREFIX = re.compile("^일상생활_수어_[^_]+_")
"""공유마당 names a file by its series, its category and then its dictionary title."""

_COPY_WORD = "(?:copy|복사본|사본|копия|көшірме(?:сі)?)"
_COPY_SUFFIX = re.compile(
    rf"(?<=\S)(?: ?\(\d+\)| [-–—] {_COPY_WORD}| \((?:\w+ )?{_COPY_WORD}(?: \d+)?\))+$",
    re.IGNORECASE,
)
"""Added to a duplicate by browsers and file managers, and never part of a word."""
_AMBIGUOUS_COPY_AFFIX = re.compile(
    rf"^(?:copy of|копия) |(?:의? {_COPY_WORD}(?: \d+)?|_\d+| [2-9])$", re.IGNORECASE
)
"""Also found in words ("hard copy"), so it marks a duplicate only beside the original."""


def read_directory(directory: Path) -> list[Clip | Skipped]:
    stems = {path: _get_stem(path) for path in _list_children(directory)}
    folded_stems = {stem.casefold() for stem in stems.values()}
    return [
        _create_clip(directory, file, _remove_copy_affixes(stem, folded_stems))
        for path, stem in stems.items()
        for file in (_list_children(path) if path.is_dir() else [path])
    ]


def _list_children(directory: Path) -> list[Path]:
    return sorted(
        path
        for path in directory.iterdir()
        if not path.name.startswith(".") and path.name.lower() not in _SYSTEM_FILE_NAMES
    )


def _remove_gzip_suffix(path: Path) -> Path:
    return path.with_suffix("") if path.suffix.lower() == ".gz" else path


def _get_stem(path: Path) -> str:
    """The name without its file type or an unambiguous copy suffix."""
    if path.is_dir():
        stem = path.name
    else:
        # A duplicate of `word.mkv.gz` may be named `word.mkv (2).gz`.
        inner_name = _remove_gzip_suffix(path).name
        stem = Path(_COPY_SUFFIX.sub("", inner_name)).stem
    return _COPY_SUFFIX.sub("", unicodedata.normalize("NFC", stem))


def _remove_copy_affixes(stem: str, folded_stems: Collection[str]) -> str:
    """The shortest of `folded_stems` that `stem` is a duplicate of, or else `stem`."""
    shorter = _AMBIGUOUS_COPY_AFFIX.sub("", stem)
    if shorter == stem:
        return stem
    original = _remove_copy_affixes(shorter, folded_stems)
    return original if original.casefold() in folded_stems else stem


def _create_clip(directory: Path, path: Path, stem: str) -> Clip | Skipped:
    name = str(path.relative_to(directory))
    suffix = Path(_COPY_SUFFIX.sub("", _remove_gzip_suffix(path).name)).suffix.lower()
    if suffix in _TABLE_SUFFIXES:
        return Skipped(name, "To take the words from this table, give it in place of its folder.")
    if suffix not in CLIP_SUFFIXES:
        return Skipped(name, "It is not a video or a .pose file.")
    try:
        if _GONGU_PREFIX.match(stem):
            return Clip(name, path, parse_title(_GONGU_PREFIX.sub("", stem)))
        return Clip(name, path, Gloss.taught(stem.replace(",", " / ")))
    except InvalidInputError as error:
        return Skipped(name, str(error))
