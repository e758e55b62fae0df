"""Keys, one-time sign-in links and the page's sessions. Only their hashes are stored."""

import secrets
from contextlib import suppress
from datetime import datetime, timedelta

from sqlmodel import Session, col, delete, or_, select

from sonqol.domain.errors import InvalidInputError, NotFoundError
from sonqol.service.accounts.accounts import Account
from sonqol.service.errors import NotSignedInError
from sonqol.service.store.database import Database, get_account_row, get_owned_row
from sonqol.service.store.tables import AccountRow, CredentialKind, CredentialRow
from sonqol.service.values import Value, hash_secret, now, to_single_line

SECRET_PATTERN = r"sq[kls]_[\w-]{43}"
MAX_KEYS = 50
MAX_SESSIONS = 50
LINK_TTL = timedelta(hours=1)
SESSION_TTL = timedelta(days=30)

_KEY, _LINK, _SESSION = CredentialKind


class Key(Value):
    id: str
    label: str
    hint: str
    """The key's first characters, to tell keys apart."""
    created_at: datetime


class NewKey(Key):
    key: str
    """Shown only this once."""


class Credentials:
    def __init__(self, db: Database) -> None:
        self._db = db

    def create_key(self, user_id: str, label: str = "") -> NewKey:
        with self._db.transaction() as session:
            get_account_row(session, user_id, lock=True)
            if len(self.list_keys(user_id)) >= MAX_KEYS:
                raise InvalidInputError(f"An account may have {MAX_KEYS} keys. Revoke one first.")
            row, secret = _issue_credential(session, user_id, _KEY)
            row.label = to_single_line(label)
        return NewKey(**dict(Key.model_validate(row)), key=secret)

    def list_keys(self, user_id: str) -> list[Key]:
        with self._db.reading() as session:
            return [Key.model_validate(row) for row in _list_credentials(session, user_id, _KEY)]

    def list_all_keys(self) -> list[tuple[Account, Key]]:
        """For the operator."""
        query = select(AccountRow, CredentialRow).join(CredentialRow)
        with self._db.reading() as session:
            rows = session.exec(query.where(CredentialRow.kind == _KEY).order_by(CredentialRow.id))
            return [(Account.model_validate(user), Key.model_validate(key)) for user, key in rows]

    def revoke_key(self, user_id: str, key_id: str) -> None:
        with self._db.transaction() as session:
            row = get_owned_row(session, CredentialRow, user_id, key_id)
            if row.kind is not _KEY:
                raise NotFoundError("You have no key with that id.")
            session.delete(row)

    def create_sign_in_link(self, user_id: str, address: str) -> str:
        """It works once, and replaces the user's earlier link.

        The secret is in the fragment, which browsers send to no server, proxy or link preview.
        """
        with self._db.transaction() as session:
            get_account_row(session, user_id, lock=True)
            for earlier in _list_credentials(session, user_id, _LINK):
                session.delete(earlier)
            return f"{address}/#sign-in={_issue_credential(session, user_id, _LINK, LINK_TTL)[1]}"

    def open_session(self, secret: str) -> tuple[Account, str]:
        """Exchange a sign-in link's secret, or a key, for a session secret."""
        with self._db.reading() as session:
            # An invalid secret must not take the write lock.
            _find_credential(session, secret, _LINK, _KEY)
        with self._db.transaction() as session:
            account, proof = _find_credential(session, secret, _LINK, _KEY)
            if proof.kind is _LINK and not _delete_credential(session, secret):
                raise NotSignedInError("This link has been used.")
            for oldest in _list_credentials(session, account.id, _SESSION)[: 1 - MAX_SESSIONS]:
                session.delete(oldest)
            row, opened = _issue_credential(session, account.id, _SESSION, SESSION_TTL)
            row.parent_id = proof.id if proof.kind is _KEY else None
            return account, opened

    def close_session(self, secret: str) -> None:
        with suppress(NotSignedInError):
            self.authenticate_session(secret)
            with self._db.transaction() as session:
                _delete_credential(session, secret)

    def authenticate_key(self, key: str) -> Account:
        with self._db.reading() as session:
            return _find_credential(session, key, _KEY)[0]

    def authenticate_session(self, secret: str) -> Account:
        with self._db.reading() as session:
            return _find_credential(session, secret, _SESSION)[0]


def _issue_credential(
    session: Session, user_id: str, kind: CredentialKind, life: timedelta | None = None
) -> tuple[CredentialRow, str]:
    secret = f"sq{kind[0]}_{secrets.token_urlsafe(32)}"
    row = CredentialRow(user_id=user_id, kind=kind, digest=hash_secret(secret), hint=secret[:8])
    row.expires_at = now() + life if life else None
    session.add(row)
    return row, secret


def _list_credentials(session: Session, user_id: str, kind: CredentialKind) -> list[CredentialRow]:
    held = select(CredentialRow).where(CredentialRow.user_id == user_id, CredentialRow.kind == kind)
    return list(session.exec(held.order_by(CredentialRow.id)))


def _find_credential(
    session: Session, secret: str, *kinds: CredentialKind
) -> tuple[Account, CredentialRow]:
    expiry = col(CredentialRow.expires_at)
    found = session.exec(
        select(AccountRow, CredentialRow)
        .join(CredentialRow)
        .where(CredentialRow.digest == hash_secret(secret), or_(expiry.is_(None), expiry > now()))
    ).first()
    if found is None or found[1].kind not in kinds:
        raise NotSignedInError(
            f"This {' or '.join(kinds)} is wrong, or no longer works. Get a new one."
        )
    return Account.model_validate(found[0]), found[1]


def _delete_credential(session: Session, secret: str) -> bool:
    matching = col(CredentialRow.digest) == hash_secret(secret)
    return session.exec(delete(CredentialRow).where(matching)).rowcount > 0
