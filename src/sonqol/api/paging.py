"""Pagination of lists."""

import re
from collections.abc import Sequence
from typing import Annotated

from fastapi import Query
from pydantic import AfterValidator

from sonqol.domain.errors import InvalidInputError
from sonqol.service.values import ID_PATTERN, Page


def _validate_cursor(cursor: str | None, pattern: str) -> str | None:
    """Rejected, since returning the first page would make a client loop forever."""
    if cursor and not re.fullmatch(pattern, cursor):
        raise InvalidInputError("`cursor` must be the `next` of an earlier page.")
    return cursor


Limit = Annotated[int, Query(ge=1, le=500)]
Cursor = Annotated[str | None, Query(max_length=50, description="The last page's `next`.")]
IdCursor = Annotated[Cursor, AfterValidator(lambda cursor: _validate_cursor(cursor, ID_PATTERN))]
"""For a list that the service pages."""


def paginate_items[Item](items: Sequence[Item], cursor: str | None, limit: int) -> Page[Item]:
    """For a list that is small enough to hold whole."""
    end = int(_validate_cursor(cursor, r"\d+") or 0) + limit
    return Page(items=items[end - limit : end], next=str(end) if end < len(items) else None)
