"""Tables as spreadsheets save them: any common delimiter, with titles and blank rows around."""

import csv
import io
from collections.abc import Collection, Iterator
from pathlib import Path

from sonqol.domain.errors import InvalidInputError

_DELIMITERS = "\t,;|"
_HEADER_WITHIN = 30
_MAX_BYTES = 50 << 20


def read_table(path: Path, required: Collection[str]) -> Iterator[tuple[int, dict[str, str]]]:
    """Each row's line number and its cells, by the column's name in lower case."""
    lines = io.StringIO(_text(path), newline=None).readlines()
    above, delimiter, names = _header(path, lines, required)
    rows = csv.reader(lines[above:], delimiter=delimiter, skipinitialspace=True, strict=True)
    try:
        for row in rows:
            cells = [cell.strip() for cell in row]
            line = above + rows.line_num
            if any(cells[len(names) :]):
                raise InvalidInputError(
                    f"{path.name}, line {line}: there are more cells than columns. Put a cell"
                    f" that holds {delimiter!r} in double quotes."
                )
            if any(cells) and _names(cells) != names:
                yield line, dict(zip(names, cells, strict=False))
    except csv.Error as error:
        raise InvalidInputError(
            f"{path.name}, line {above + rows.line_num}: a double quote is out of place ({error})."
        ) from error


def _text(path: Path) -> str:
    if path.stat().st_size > _MAX_BYTES:
        raise InvalidInputError(f"{path.name} is over {_MAX_BYTES >> 20} MB, so it is no manifest.")
    try:
        return path.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError as error:
        raise InvalidInputError(
            f"{path.name} is not UTF-8 text. In a spreadsheet, save it as 'CSV UTF-8'."
        ) from error


def _header(path: Path, lines: list[str], required: Collection[str]) -> tuple[int, str, list[str]]:
    for number, line in enumerate(lines[:_HEADER_WITHIN], 1):
        for delimiter in _DELIMITERS:
            cells = csv.reader([line[:4096]], delimiter=delimiter, skipinitialspace=True)
            names = _names(next(cells))
            if set(required) <= set(names):
                if twice := [name for name in names if name and names.count(name) > 1]:
                    raise InvalidInputError(f"{path.name} has two columns named {twice[0]!r}.")
                return number, delimiter, names
    raise InvalidInputError(f"{path.name} needs a header row that names: {', '.join(required)}.")


def _names(cells: list[str]) -> list[str]:
    return ["_".join(cell.lower().split()) for cell in cells]
