"""A persistent FIFO queue for each chat. Only the head of a queue can be leased."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta
from functools import partial
from typing import Any

from sqlalchemy.exc import IntegrityError, OperationalError
from sqlalchemy.orm import aliased
from sqlmodel import col, exists, func, select

from sonqol.service.errors import LeaseLostError, OutageError
from sonqol.service.events import EventBus
from sonqol.service.messaging.tables import Box, MailRow, SeenRow
from sonqol.service.store.database import Database
from sonqol.service.store.leases import MAX_ATTEMPTS, Leases
from sonqol.service.values import Value, now

INFRASTRUCTURE_ERRORS = (LeaseLostError, OperationalError, OutageError)
"""A handler must let these propagate: its mail is claimed again when the lease expires."""

_DEDUPLICATION_WINDOW = timedelta(days=2)


class Mail(Value):
    id: int
    lease: str
    chat: int
    user_id: str | None
    body: dict[str, Any]
    step: int
    attempts: int
    """Counting this one."""
    created_at: datetime

    @property
    def is_exhausted(self) -> bool:
        return self.attempts > MAX_ATTEMPTS


class MessageQueue:
    def __init__(self, box: Box, db: Database, events: EventBus, lease_seconds: float) -> None:
        self.box = box
        self.leases = Leases(db, MailRow, lease_seconds)
        self._db = db
        self._notify = partial(events.publish, box)

    def put(self, chat: int, user_id: str | None, body: dict[str, Any]) -> None:
        with self._db.transaction() as session:
            session.add(MailRow(box=self.box, chat=chat, user_id=user_id, body=body))
            self._db.after_commit(self._notify)

    def is_new(self, key: str) -> bool:
        """True only the first time. Call it in the transaction that puts the mail."""
        try:
            with self._db.transaction() as session:
                session.add(SeenRow(key=key, expires_at=now() + _DEDUPLICATION_WINDOW))
        except IntegrityError:
            return False
        return True

    def claim(self, limit: int) -> list[Mail]:
        """Lease up to `limit` queue heads, oldest first, from chats with no leased mail."""
        heads = select(func.min(MailRow.id)).where(MailRow.box == self.box).group_by(MailRow.chat)  # type: ignore[arg-type]
        # On PostgreSQL a lower number can be committed later, behind mail that is already out.
        other = aliased(MailRow)
        chat_is_leased = exists().where(
            col(other.box) == self.box,
            col(other.chat) == MailRow.chat,
            col(other.lease).is_not(None),
            col(other.free_at) > now(),
        )
        free = col(MailRow.free_at) <= now()
        due = select(MailRow.id).where(col(MailRow.id).in_(heads), free, ~chat_is_leased)
        with self._db.reading() as session:
            ids = session.exec(due.order_by(col(MailRow.id)).limit(limit)).all()
        if not ids:
            return []
        with self._db.transaction() as session:
            rows = self.leases.acquire(session, col(MailRow.id).in_(ids))
            return sorted(map(Mail.model_validate, rows), key=lambda mail: mail.id)

    def renew(self, mail: Mail) -> None:
        self.leases.renew(mail.id, mail.lease)

    def advance(self, mail: Mail, step: int) -> None:
        with self.leases.lock(mail.id, mail.lease) as (_, row):
            row.step = step

    def postpone(self, mail: Mail, seconds: float, *, count_attempt: bool = True) -> None:
        """Later mail of the same chat waits too."""
        with self.leases.lock(mail.id, mail.lease) as (_, row):
            row.attempts -= not count_attempt
            self.leases.release(row, seconds)

    def redirect(self, mail: Mail, chat: int, body: dict[str, Any]) -> None:
        with self.leases.lock(mail.id, mail.lease) as (_, row):
            row.chat, row.body = chat, body
            self.leases.release(row)

    @contextmanager
    def acknowledge(self, mail: Mail) -> Iterator[None]:
        """A transaction that deletes `mail`, so that its other writes happen exactly once."""
        with self.leases.lock(mail.id, mail.lease) as (session, row):
            session.delete(row)
            session.flush()
            yield

    def is_busy(self, chat: int) -> bool:
        """Whether any mail of `chat` is currently leased."""
        leased = col(MailRow.lease).is_not(None), MailRow.free_at > now()
        query = select(MailRow.id).where(MailRow.box == self.box, MailRow.chat == chat, *leased)
        with self._db.reading() as session:
            return session.exec(query).first() is not None

    def count_pending(self) -> int:
        with self._db.reading() as session:
            return session.exec(select(func.count()).where(MailRow.box == self.box)).one()
