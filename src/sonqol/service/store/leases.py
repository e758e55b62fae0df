"""Leases on queued rows. Only the holder of a row's current token can change the row."""

import secrets
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime, timedelta

from sqlalchemy import ColumnElement
from sqlmodel import Session, col, update

from sonqol.service.errors import LeaseLostError
from sonqol.service.messaging.tables import MailRow
from sonqol.service.store.database import Database
from sonqol.service.store.tables import JobRow
from sonqol.service.values import now

MAX_ATTEMPTS = 20
"""High, because a lease also expires when the server dies, which the row rarely causes."""


class Leases[Row: (JobRow, MailRow)]:
    def __init__(self, db: Database, table: type[Row], seconds: float) -> None:
        self._db = db
        self._table: type[Row] = table
        self.seconds = seconds
        self.renewal_seconds = seconds / 3

    def acquire(self, session: Session, *conditions: ColumnElement[bool]) -> Sequence[Row]:
        """Lease the free rows that match `conditions`, and count an attempt for each."""
        table = self._table
        leased = update(table).where(col(table.free_at) <= now(), *conditions)
        leased = leased.values(lease=secrets.token_hex(12), free_at=_compute_expiry(self.seconds))
        return session.scalars(leased.values(attempts=table.attempts + 1).returning(table)).all()

    def renew(self, row_id: str | int, token: str, **values: object) -> bool:
        """Extend the lease and store `values`. False if the lease is lost."""
        table = self._table
        held = update(table).where(col(table.id) == row_id, col(table.lease) == token)
        with self._db.transaction() as session:
            return (
                session.exec(held.values(free_at=_compute_expiry(self.seconds), **values)).rowcount
                > 0
            )

    @contextmanager
    def lock(self, row_id: str | int, token: str) -> Iterator[tuple[Session, Row]]:
        """A transaction with the row locked. Raises `LeaseLostError` if `token` is outdated."""
        with self._db.transaction() as session:
            row = session.get(self._table, row_id, with_for_update=True)
            if row is None or row.lease != token:
                raise LeaseLostError
            yield session, row

    def release(self, row: Row, delay_seconds: float = 0) -> None:
        row.lease, row.free_at = None, _compute_expiry(delay_seconds)


def _compute_expiry(seconds: float) -> datetime:
    return now() + timedelta(seconds=seconds)
