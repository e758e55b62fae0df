"""Alembic runs this on the connection that `migrate` hands it."""

from typing import Any, Literal

from alembic import context
from sqlalchemy import Enum
from sqlalchemy.types import TypeDecorator

from sonqol.service.store.schema import create_dialect_filter, metadata


def _plain_type(kind: str, item: Any, _: Any) -> str | Literal[False]:
    """A migration must outlive our enums and SQLModel's own types."""
    if kind == "type" and isinstance(item, Enum):
        return f"sa.String({item.length})"
    if kind == "type" and isinstance(item, TypeDecorator):
        return f"sa.{item.impl_instance!r}"
    return False


connection = context.config.attributes["connection"]
context.configure(
    connection=connection,
    include_object=create_dialect_filter(connection.dialect.name),
    target_metadata=metadata,
    render_as_batch=True,
    render_item=_plain_type,
)
context.run_migrations()
