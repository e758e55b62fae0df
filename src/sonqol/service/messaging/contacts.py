"""Inviting a hearing person, and what either side can then change."""

import secrets
from datetime import datetime, timedelta
from typing import Self

from sqlalchemy import ColumnElement
from sqlmodel import Session, col, delete, exists, or_, select

from sonqol.domain.errors import InvalidInputError, NotFoundError
from sonqol.service.enums import Form, Status
from sonqol.service.errors import ConflictError
from sonqol.service.limits import Limits, RateLimit
from sonqol.service.messaging.payloads import ContactRemoved, enqueue_payload
from sonqol.service.messaging.queue import MessageQueue
from sonqol.service.messaging.tables import ContactRow, InvitationRow
from sonqol.service.store.database import Database, get_account_row
from sonqol.service.store.tables import AccountRow, JobRow
from sonqol.service.values import Value, hash_secret, now, to_single_line

INVITATION_TTL = timedelta(days=3)
MAX_CONTACTS = 40
MAX_LABEL = 40

_INVITATIONS = RateLimit("invitations", 20, "hour")


class Contact(Value):
    """A signer and a hearing person, as one of the two sees them."""

    id: str
    name: str
    """The other person's."""
    language: str | None
    """The one that the other person reads."""
    invited: bool
    """Whether the viewer invited them, and so is the signer of the two."""
    form: Form
    ended: bool
    created_at: datetime

    @classmethod
    def from_row(cls, user_id: str, session: Session, row: ContactRow) -> Self:
        other, invited = get_other_account(session, row, user_id), row.signer_id == user_id
        return cls(
            id=row.id,
            name=(invited and row.label) or other.name,
            language=other.language,
            invited=invited,
            form=row.form,
            ended=row.ended_at is not None,
            created_at=row.created_at,
        )


class Contacts:
    def __init__(self, db: Database, limits: Limits, outbox: MessageQueue) -> None:
        self._db = db
        self._limits = limits
        self._outbox = outbox

    def invite(self, user_id: str) -> str:
        """A secret that one person can use, once. Only its hash is stored."""
        secret = secrets.token_urlsafe(24)
        with self._db.transaction() as session:
            self._limits.consume(user_id, _INVITATIONS)
            self._check_capacity(user_id)
            expiry = now() + INVITATION_TTL
            session.add(
                InvitationRow(user_id=user_id, digest=hash_secret(secret), expires_at=expiry)
            )
        return secret

    def withdraw_invitations(self, user_id: str) -> None:
        with self._db.transaction() as session:
            session.exec(delete(InvitationRow).where(col(InvitationRow.user_id) == user_id))

    def find_inviter(self, secret: str) -> str | None:
        """The inviter's user id, or None if `secret` is unknown, used or expired."""
        with self._db.reading() as session:
            return session.exec(
                select(InvitationRow.user_id).where(*_match_invitation(secret))
            ).first()

    def accept(self, user_id: str, secret: str) -> Contact:
        with self._db.transaction() as session:
            signer_id = self.find_inviter(secret)
            if signer_id == user_id:
                raise ConflictError("This is your own invitation. Pass it on to your contact.")
            used = session.exec(delete(InvitationRow).where(*_match_invitation(secret))).rowcount
            if signer_id is None or not used:
                raise NotFoundError("This invitation has been used or has expired.")
            get_account_row(session, signer_id, lock=True)
            row = session.exec(
                select(ContactRow).where(involves_user(user_id), involves_user(signer_id))
            ).first()
            if row is None or row.ended_at is not None:
                self._check_capacity(signer_id)
                self._check_capacity(user_id)
            row = row or ContactRow(signer_id=signer_id, hearer_id=user_id)
            if row.signer_id != signer_id:
                row.signer_id, row.hearer_id, row.label = signer_id, user_id, None
            row.ended_at, row.active_at = None, now()
            session.add(row)
            return Contact.from_row(user_id, session, row)

    def list_active(self, user_id: str) -> list[Contact]:
        """The user's contacts in either role, most recently active first."""
        query = select(ContactRow).where(involves_user(user_id), col(ContactRow.ended_at).is_(None))
        with self._db.reading() as session:
            rows = session.exec(query.order_by(col(ContactRow.active_at).desc())).all()
            return [Contact.from_row(user_id, session, row) for row in rows]

    def get(self, user_id: str, contact_id: str) -> Contact:
        with self._db.reading() as session:
            return Contact.from_row(user_id, session, get_contact_row(session, user_id, contact_id))

    def is_contact_only(self, user_id: str) -> bool:
        """Whether the user has been invited, and has neither signed nor invited anyone."""
        with self._db.reading() as session:
            read = exists().where(col(JobRow.user_id) == user_id, col(JobRow.status) == Status.DONE)
            signed = session.exec(select(read)).one()
        return not signed and {contact.invited for contact in self.list_active(user_id)} == {False}

    def rename(self, user_id: str, contact_id: str, label: str) -> Contact:
        """For the signer. The contact never sees this name."""
        with self._db.transaction() as session:
            row = get_contact_row(session, user_id, contact_id)
            if row.signer_id != user_id:
                raise NotFoundError("You have invited nobody with that id.")
            row.label = to_single_line(label, MAX_LABEL) or None
            return Contact.from_row(user_id, session, row)

    def choose_form(self, user_id: str, contact_id: str, form: Form) -> Contact:
        """For the hearing side."""
        with self._db.transaction() as session:
            row = get_contact_row(session, user_id, contact_id)
            if row.hearer_id != user_id:
                raise NotFoundError("Nobody with that id has invited you.")
            row.form = form
            return Contact.from_row(user_id, session, row)

    def end(self, user_id: str, contact_id: str) -> Contact:
        """Either side may end it. The other is notified, and no further message is relayed."""
        with self._db.transaction() as session:
            row = get_contact_row(session, user_id, contact_id)
            row.ended_at, other = now(), get_other_account(session, row, user_id)
            enqueue_payload(
                self._outbox,
                other,
                ContactRemoved(name=Contact.from_row(other.id, session, row).name),
            )
            return Contact.from_row(user_id, session, row)

    def _check_capacity(self, user_id: str) -> None:
        if len(self.list_active(user_id)) >= MAX_CONTACTS:
            raise InvalidInputError(f"A person may have {MAX_CONTACTS} contacts.")


def involves_user(user_id: str) -> ColumnElement[bool]:
    return or_(ContactRow.signer_id == user_id, ContactRow.hearer_id == user_id)


def get_contact_row(session: Session, user_id: str, contact_id: str) -> ContactRow:
    """One that this user is a side of, and that has not ended."""
    query = select(ContactRow).where(
        ContactRow.id == to_single_line(contact_id), involves_user(user_id)
    )
    row = session.exec(query).first()
    if row is None or row.ended_at is not None:
        raise NotFoundError("You have no contact with that id. They may have left.")
    return row


def get_other_account(session: Session, row: ContactRow, user_id: str) -> AccountRow:
    return get_account_row(session, row.hearer_id if row.signer_id == user_id else row.signer_id)


def _match_invitation(secret: str) -> list[ColumnElement[bool]]:
    return [col(InvitationRow.digest) == hash_secret(secret), col(InvitationRow.expires_at) > now()]
