"""A manifest: a table of `file` and `gloss`, with optional times, signers and splits."""

import re
import unicodedata
from pathlib import Path

from sonqol.datasets.clip import Clip, Skipped
from sonqol.datasets.table import read_table
from sonqol.domain.errors import InvalidInputError
from sonqol.domain.signs import Gloss, PartOfSpeech

_NO_VALUE = {"", "-", "na", "n/a", "#n/a", "nan", "null", "none"}


def read_manifest(path: Path) -> list[Clip | Skipped]:
    clips: list[Clip | Skipped] = []
    for line, row in read_table(path, ["file", "gloss"]):
        name = f"{row.get('file') or path.name} (line {line})"
        try:
            clips.append(_clip(name, path.parent, row))
        except InvalidInputError as error:
            clips.append(Skipped(name, str(error)))
    return clips


def gloss_in(row: dict[str, str], column: str) -> Gloss:
    """A row's words, with its `part_of_speech` if it gives one."""
    if not row.get(column):
        raise InvalidInputError(f"The {column} cell is empty.")
    part = _optional(row, "part_of_speech").lower()
    if part and part not in list(PartOfSpeech):
        raise InvalidInputError(
            f"The part of speech {part!r} is none of: {', '.join(PartOfSpeech)}."
        )
    return Gloss.taught(row[column], PartOfSpeech(part) if part else None)


def _clip(name: str, directory: Path, row: dict[str, str]) -> Clip:
    if not row.get("file"):
        raise InvalidInputError("The file cell is empty.")
    start, end = _seconds(row, "start"), _seconds(row, "end")
    if end is not None and end <= (start or 0):
        raise InvalidInputError(f"The end, {end:g}, is not after the start.")
    signer, split = _optional(row, "signer"), _optional(row, "split").lower()
    return Clip(
        name, _file(directory, row["file"]), gloss_in(row, "gloss"), signer, split, start, end
    )


def _file(directory: Path, cell: str) -> Path:
    # Windows writes backslashes, and macOS stores Hangul and accents decomposed.
    typed = cell.replace("\\", "/")
    spellings = [directory / unicodedata.normalize(form, typed) for form in ("NFC", "NFD")]
    return next((path for path in spellings if path.exists()), directory / typed)


def _seconds(row: dict[str, str], column: str) -> float | None:
    cell = unicodedata.normalize("NFKC", _optional(row, column))
    if not cell:
        return None
    # No clip lasts a thousand seconds, so a comma can only be the decimal one.
    number = re.fullmatch(r"\+?((?:\d+[.,]?\d*|[.,]\d+)(?:e[+-]?\d{1,2})?)\s*s?", cell.lower())
    if number is None:
        raise InvalidInputError(f"The {column}, {cell!r}, is not seconds. Write it like 1.5.")
    return float(number[1].replace(",", "."))


def _optional(row: dict[str, str], column: str) -> str:
    cell = row.get(column, "")
    return "" if cell.lower() in _NO_VALUE else cell
