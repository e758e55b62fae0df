"""Every table. A module that defines tables is imported here, so that migrations see it."""

from collections.abc import Callable
from typing import Any

from sqlmodel import SQLModel

from sonqol.service.messaging import tables as messaging_tables
from sonqol.service.store import tables

__all__ = ["create_dialect_filter", "messaging_tables", "metadata", "tables"]

metadata = SQLModel.metadata


def create_dialect_filter(dialect: str) -> Callable[..., bool]:
    """Alembic's `include_object`, which leaves out the other database's indexes."""

    def include_object(item: Any, *_: object) -> bool:
        return bool(item.info.get("only_on", dialect) == dialect)

    return include_object
