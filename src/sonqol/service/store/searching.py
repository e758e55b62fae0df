"""Search conditions shared by the history and by conversations."""

from datetime import datetime
from typing import Any

from sqlalchemy import ColumnElement, Integer
from sqlalchemy.ext.compiler import compiles
from sqlalchemy.sql.compiler import SQLCompiler
from sqlalchemy.sql.functions import FunctionElement
from sqlmodel import col

from sonqol.service.messaging.tables import MessageRow
from sonqol.service.store.tables import JobRow
from sonqol.service.values import fold_case, to_single_line

_MAX_WORDS = 20


class _SubstringIndex(FunctionElement[int]):
    """The 1-based index of a word in a text. SQLite's LIKE is slower for non-ASCII letters."""

    type = Integer()
    inherit_cache = True


@compiles(_SubstringIndex)
def _compile_substring_index(
    element: _SubstringIndex, compiler: SQLCompiler, **options: Any
) -> str:
    name = "instr" if compiler.dialect.name == "sqlite" else "strpos"
    return f"{name}({compiler.process(element.clauses, **options)})"


def build_search_conditions(
    table: type[JobRow | MessageRow],
    text: str,
    since: datetime | None = None,
    until: datetime | None = None,
    cursor: str | None = None,
) -> list[ColumnElement[bool]]:
    """The rows that hold every word of `text`, even inside a longer word.

    A word index would not do: endings are joined on, and most Korean words are shorter than
    the three characters that an index of substrings needs.
    """
    conditions = []
    if cursor:
        conditions.append(col(table.id) < to_single_line(cursor))
    if since is not None:
        conditions.append(col(table.created_at) >= since)
    if until is not None:
        conditions.append(col(table.created_at) < until)
    # The longest word is likely the rarest, and spares most rows the other tests.
    words = sorted(fold_case(text).split()[:_MAX_WORDS], key=len, reverse=True)
    return [*conditions, *(_SubstringIndex(col(table.search_text), word) > 0 for word in words)]
