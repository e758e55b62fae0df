"""Gloss lists as people type them."""

import re
from collections.abc import Sequence

from sonqol.domain.errors import InvalidInputError
from sonqol.domain.signs import SYNONYM_SEPARATOR, Gloss

# A space ends a gloss unless it is in quotes or in a dictionary's bracketed note. So does a
# comma, unless it is inside a number.
_GLOSS = re.compile(r'["“«]([^"“”«»]*)["”»]|((?:\([^()]*\)|(?<=\d),(?=\d)|[^\s,，、;"“”«»])+)')


def parse_line(line: str) -> list[Gloss]:
    """Read `우리 농인 돕다/도움 "공공 기관"`. A blank line has no glosses."""
    if "\ufffd" in line or "\x00" in line:
        raise InvalidInputError("This is not UTF-8 text. Save the file as UTF-8.")
    line = "/".join(part.strip() for part in line.replace("\ufeff", "").split("/"))
    found = (quoted or bare for quoted, bare in _GLOSS.findall(line))
    # A spreadsheet quotes a whole cell, so a line that is all one quotation is still a list.
    texts = [text for text in found if text.strip()]
    return [Gloss.parse(text) for text in _split_quoted_list(texts)]


def parse_arguments(arguments: Sequence[str]) -> list[Gloss]:
    """Read a gloss from each argument, or a whole list from one that was quoted."""
    return [Gloss.parse(text) for text in _split_quoted_list(arguments)]


def _split_quoted_list(texts: Sequence[str]) -> Sequence[str]:
    if len(texts) != 1 or SYNONYM_SEPARATOR.search(texts[0]):
        return texts
    return [quoted or bare for quoted, bare in _GLOSS.findall(texts[0])]
