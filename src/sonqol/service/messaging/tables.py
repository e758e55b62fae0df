"""The tables of contacts, invitations, messages and dialogues, and of the inbox and outbox."""

from datetime import datetime
from enum import StrEnum
from typing import Any, ClassVar

from sqlalchemy import JSON, BigInteger, Index, Integer
from sqlmodel import Field, SQLModel

from sonqol.service.enums import Form, Progress, Source, Trouble
from sonqol.service.store.columns import (
    enum_column,
    id_column,
    parent_column,
    partial_index,
    search_indexes,
)
from sonqol.service.values import now


class InvitationRow(SQLModel, table=True):
    __tablename__ = "invitation"

    id: str = id_column()
    user_id: str = parent_column("account")
    digest: str = Field(unique=True)
    expires_at: datetime


class ContactRow(SQLModel, table=True):
    __tablename__ = "contact"

    id: str = id_column()
    signer_id: str = parent_column("account")
    hearer_id: str = parent_column("account")
    label: str | None = None
    """What the signer calls them, if not by their own name."""
    form: Form = enum_column(Form, default=Form.BOTH)
    created_at: datetime = Field(default_factory=now)
    active_at: datetime = Field(default_factory=now)
    ended_at: datetime | None = None


_SEARCHED = ("id", "progress", "source", "created_at")


class MessageRow(SQLModel, table=True):
    __tablename__ = "message"
    __table_args__ = (
        partial_index("ix_message_proposed", "created_at", where="progress = 'proposed'"),
        *search_indexes("ix_message_search", "contact_id", *_SEARCHED, "user_id"),
        *search_indexes(
            "ix_message_unaddressed",
            "user_id",
            "contact_id",
            *_SEARCHED,
            where="contact_id IS NULL",
        ),
    )

    id: str = id_column()
    user_id: str = parent_column("account")
    contact_id: str | None = parent_column("contact", nullable=True, index=False)
    job_id: str | None = parent_column("job", nullable=True)
    revision: int = 0
    source: Source = enum_column(Source)
    sentence: dict[str, Any] = Field(default_factory=dict, sa_type=JSON)
    """A copy of what the author saw. No later fix of the draft changes it."""
    original: str | None = None
    back_translation: str | None = None
    search_text: str = ""
    corrects: str | None = None
    progress: Progress = enum_column(Progress, default=Progress.PROPOSED)
    trouble: Trouble | None = enum_column(Trouble, nullable=True, default=None)
    created_at: datetime = Field(default_factory=now)


class DialogueRow(SQLModel, table=True):
    __tablename__ = "dialogue"

    id: str = id_column()
    user_id: str = parent_column("account")
    name: str
    state: dict[str, Any] = Field(sa_type=JSON)
    expires_at: datetime = Field(index=True)


class Box(StrEnum):
    IN = "inbox"
    OUT = "outbox"


class MailRow(SQLModel, table=True):
    """Deleted when it is acknowledged."""

    __tablename__ = "mail"
    __table_args__ = (Index(None, "box", "chat", "id"), {"sqlite_autoincrement": True})

    # A counter, since the clocks of several servers would not give one order.
    id: int = Field(
        default=None, primary_key=True, sa_type=BigInteger().with_variant(Integer, "sqlite")
    )
    box: Box = enum_column(Box)
    chat: int = Field(sa_type=BigInteger)
    user_id: str | None = parent_column("account", nullable=True)
    body: dict[str, Any] = Field(sa_type=JSON)
    step: int = 0
    """How many of its parts are done."""
    lease: str | None = None
    free_at: datetime = Field(default_factory=now)
    """It cannot be claimed before this time: it is leased, or awaits a retry."""
    attempts: int = 0
    created_at: datetime = Field(default_factory=now)


class SeenRow(SQLModel, table=True):
    """The number of an update that has been stored, so that a repeat of it is not."""

    __tablename__ = "seen"
    __table_args__: ClassVar[Any] = {"info": {"personal": False}}

    key: str = Field(primary_key=True)
    expires_at: datetime = Field(index=True)


class PostRow(SQLModel, table=True):
    """What a message in a chat is about. Its text is not kept."""

    __tablename__ = "post"
    __table_args__ = (Index(None, "chat", "number"), Index(None, "chat", "subject"))

    id: str = id_column()
    user_id: str = parent_column("account")
    chat: int = Field(sa_type=BigInteger)
    number: int = Field(sa_type=BigInteger)
    subject: str
    created_at: datetime = Field(default_factory=now, index=True)
