"""The tables. Every row of a user cascades from their account's row."""

from datetime import UTC, datetime
from enum import StrEnum
from typing import Any

from sqlalchemy import JSON, BigInteger, Index, UniqueConstraint
from sqlmodel import Field, SQLModel

from sonqol.domain.sentence import Gender, Style
from sonqol.domain.signs import PartOfSpeech
from sonqol.service.enums import JobKind, Sharing, Status
from sonqol.service.store.columns import (
    enum_column,
    id_column,
    parent_column,
    partial_index,
    search_indexes,
)
from sonqol.service.values import now


class AccountRow(SQLModel, table=True):
    __tablename__ = "account"

    id: str = id_column()
    handle: str | None = Field(default=None, unique=True)
    """The name by which the operator made the account."""
    telegram_id: int | None = Field(default=None, unique=True, sa_type=BigInteger)
    name: str
    language: str | None = None
    pack: str | None = None
    style: Style = enum_column(Style, default=Style.POLITE)
    gender: Gender | None = enum_column(Gender, nullable=True, default=None)
    keep_examples: bool | None = None
    created_at: datetime = Field(default_factory=now)
    served_at: datetime = datetime.fromtimestamp(0, UTC)
    """When a worker last took one of this user's jobs. Whoever has waited longest is next."""


class CredentialKind(StrEnum):
    KEY = "key"
    LINK = "link"
    SESSION = "session"


class CredentialRow(SQLModel, table=True):
    __tablename__ = "credential"

    id: str = id_column()
    user_id: str = parent_column("account")
    parent_id: str | None = parent_column("credential", nullable=True)
    """The key that opened this session, which ends when the key is revoked."""
    kind: CredentialKind = enum_column(CredentialKind)
    digest: str = Field(unique=True)
    hint: str
    label: str = ""
    created_at: datetime = Field(default_factory=now)
    expires_at: datetime | None = Field(default=None, index=True)


class JobRow(SQLModel, table=True):
    __tablename__ = "job"
    __table_args__ = (
        UniqueConstraint("user_id", "key"),
        Index(None, "status"),
        Index(None, "user_id", "id"),
        partial_index("ix_job_teaching", "finished_at", where="kind = 'teach'"),
        *search_indexes("ix_job_search", "user_id", "kind", "id", "created_at"),
    )

    id: str = id_column()
    user_id: str = parent_column("account")
    kind: JobKind = enum_column(JobKind)
    status: Status = enum_column(Status, default=Status.QUEUED)
    order: dict[str, Any] = Field(sa_type=JSON)
    key: str | None = None
    """The sender's name for the request, which makes a repeat harmless."""
    fingerprint: str = ""
    reply_to: dict[str, Any] = Field(default_factory=dict, sa_type=JSON)
    unannounced: bool = Field(default=False, index=True)
    fetching: bool = False
    """Some of its videos are still with the front end that took the request."""

    lease: str | None = None
    free_at: datetime = Field(default_factory=now)
    """It cannot be claimed before this time: it is leased, gathering clips, or awaits a retry."""
    attempts: int = 0
    faults: int = 0
    seconds_read: float = 0

    result: dict[str, Any] = Field(default_factory=dict, sa_type=JSON)
    """A draft, what was taught, or a failure."""
    revision: int = 0
    search_text: str = ""
    created_at: datetime = Field(default_factory=now)
    finished_at: datetime | None = None


class ClipRow(SQLModel, table=True):
    __tablename__ = "clip"
    __table_args__ = (UniqueConstraint("job_id", "position"),)

    id: str = id_column()
    job_id: str = parent_column("job")
    position: int = Field(sa_type=BigInteger)
    name: str
    reference: str | None = None
    """How the front end can fetch the video."""
    video: str | None = Field(default=None, index=True)
    """Its key in the video store."""
    track: bytes | None = None
    tracked_at: datetime | None = Field(default=None, index=True)


class VoiceNoteRow(SQLModel, table=True):
    """How a message was last spoken."""

    __tablename__ = "voice_note"

    id: str = id_column()
    job_id: str = parent_column("job")
    key: str
    """A digest of the sentence and the voice."""
    expires_at: datetime
    sound: bytes


class LessonRow(SQLModel, table=True):
    __tablename__ = "lesson"
    __table_args__ = (Index(None, "sharing", "pack"),)

    id: str = id_column()
    user_id: str = parent_column("account")
    pack: str
    word: str
    """`word`, or `word/synonym`."""
    sign_id: str | None = None
    """If it is null or the pack has no such sign, `word` finds the sign."""
    part_of_speech: PartOfSpeech | None = enum_column(PartOfSpeech, nullable=True, default=None)
    source: str | None = None
    """The sign of a message that this corrects, so that it is remembered only once."""
    automatic: bool = False
    sharing: Sharing = enum_column(Sharing, default=Sharing.PRIVATE)
    consented_at: datetime | None = None
    created_at: datetime = Field(default_factory=now)
    start: float
    end: float
    track: bytes
    descriptors: bytes | None = None
    """The example's `descriptors`, as an `.npz` archive."""
    description: bytes | None = None
    """What the matcher made of the track, which takes far longer than reading it back."""


class UsageRow(SQLModel, table=True):
    """One use of something limited. With no user, it counts toward the server's total."""

    __tablename__ = "usage"
    __table_args__ = (Index(None, "user_id", "kind", "expires_at"),)

    id: str = id_column()
    user_id: str | None = parent_column("account", nullable=True)
    kind: str
    expires_at: datetime = Field(index=True)
