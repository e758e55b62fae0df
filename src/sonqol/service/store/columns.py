"""Kinds of column and index that serve on both SQLite and PostgreSQL."""

from enum import StrEnum
from typing import Any

from sqlalchemy import Column, Enum, ForeignKey, Index, String, text
from sqlmodel import Field, SQLModel

from sonqol.service.values import new_id

# SQLite can alter only constraints that have names.
SQLModel.metadata.naming_convention = {
    "ix": "ix_%(table_name)s_%(column_0_N_name)s",
    "uq": "uq_%(table_name)s_%(column_0_N_name)s",
    "fk": "fk_%(table_name)s_%(column_0_name)s",
    "pk": "pk_%(table_name)s",
}


def id_column() -> Any:
    return Field(default_factory=new_id, primary_key=True)


def parent_column(table: str, *, nullable: bool = False, index: bool = True) -> Any:
    """A reference to the row that this one is deleted with."""
    reference = ForeignKey(f"{table}.id", ondelete="CASCADE")
    column = Column(String, reference, nullable=nullable, index=index)
    return Field(default=None, sa_column=column) if nullable else Field(sa_column=column)


def enum_column(kind: type[StrEnum], *, nullable: bool = False, **field: Any) -> Any:
    """Stored as plain text, so that a new member needs no migration."""
    name = Enum(kind, native_enum=False, length=20, values_callable=lambda _: list(map(str, kind)))
    return Field(sa_column=Column(name, nullable=nullable), **field)


def partial_index(name: str, *columns: str, where: str) -> Index:
    return Index(name, *columns, sqlite_where=text(where), postgresql_where=text(where))


def search_indexes(name: str, *columns: str, where: str | None = None) -> tuple[Index, Index]:
    """One for each database. SQLite's holds `search_text`, so a search reads no wide rows.

    PostgreSQL's cannot, since it refuses an index entry of more than 2.7 kB.
    """
    some = text(where) if where else None
    with_text = Index(f"{name}_text", *columns, "search_text", sqlite_where=some)
    without = Index(name, *columns, postgresql_where=some)
    with_text.info["only_on"], without.info["only_on"] = "sqlite", "postgresql"
    return with_text, without
