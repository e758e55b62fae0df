"""Messages as their two sides can look them up."""

from collections.abc import Sequence
from datetime import datetime
from typing import Self

from sqlalchemy import ColumnElement
from sqlmodel import Session, and_, col, or_, select
from sqlmodel.sql.expression import SelectOfScalar

from sonqol.domain.errors import NotFoundError
from sonqol.domain.sentence import Sentence
from sonqol.service.enums import Progress, Source, Trouble
from sonqol.service.messaging.contacts import Contact, involves_user
from sonqol.service.messaging.tables import ContactRow, MessageRow
from sonqol.service.store.database import Database
from sonqol.service.store.searching import build_search_conditions
from sonqol.service.values import Page, Value, to_single_line

_CONFIRMED = col(MessageRow.progress) != Progress.PROPOSED
_RELAYED = col(MessageRow.progress).in_([Progress.CONFIRMED, Progress.DELIVERED])


class Message(Value):
    """A message as its author or its recipient sees it."""

    id: str
    mine: bool
    contact: Contact | None
    """The other person. Null for a sentence that was confirmed only to be shared."""
    source: Source
    sentence: Sentence
    original: str | None
    """What `sentence` was translated from."""
    back_translation: str | None
    job_id: str | None
    revision: int
    corrects: str | None
    progress: Progress
    trouble: Trouble | None
    created_at: datetime

    @classmethod
    def from_row(cls, user_id: str, session: Session, row: MessageRow) -> Self:
        return cls.of(row, user_id, _load_contact(user_id, session, row))

    @classmethod
    def of(cls, row: MessageRow, user_id: str, contact: Contact | None) -> Self:
        stored = {name: getattr(row, name) for name in cls.model_fields if hasattr(row, name)}
        return cls(**stored, mine=row.user_id == user_id, contact=contact)


class Messages:
    def __init__(self, db: Database) -> None:
        self._db = db

    def get(self, user_id: str, message_id: str) -> Message:
        found = self._list_visible(user_id, col(MessageRow.id) == to_single_line(message_id))
        if not found:
            raise NotFoundError("You have no message with that id. It may have been deleted.")
        return found[0]

    def list_for_draft(self, user_id: str, job_id: str) -> list[Message]:
        """Each time that this draft was confirmed, the latest first."""
        return self.list_for_drafts(user_id, [job_id])

    def list_for_drafts(self, user_id: str, job_ids: Sequence[str]) -> list[Message]:
        return self._list_visible(user_id, col(MessageRow.job_id).in_(job_ids), _CONFIRMED)

    def search(
        self,
        user_id: str,
        text: str = "",
        *,
        contact_id: str | None = None,
        since: datetime | None = None,
        until: datetime | None = None,
        cursor: str | None = None,
        limit: int = 20,
    ) -> Page[Message]:
        """What the user confirmed or was sent that holds every word of `text`, newest first."""
        conditions = build_search_conditions(MessageRow, text, since, until, cursor)
        found = self._list_newest(user_id, conditions, limit + 1, contact_id)
        return Page(items=found[:limit], next=found[limit - 1].id if len(found) > limit else None)

    def list_shareable(self, user_id: str, text: str, limit: int) -> list[Message]:
        """The user's confirmed sentences, without those that they have since corrected."""
        signed = col(MessageRow.user_id) == user_id, col(MessageRow.job_id).is_not(None)
        found = self._list_newest(
            user_id, [*signed, *build_search_conditions(MessageRow, text)], limit
        )
        confirmed = self.list_for_drafts(user_id, [message.job_id or "" for message in found])
        revisions = {message.job_id: message.revision for message in reversed(confirmed)}
        latest = {
            message.sentence.text: message
            for message in reversed(found)
            if message.revision == revisions.get(message.job_id)
        }
        return sorted(latest.values(), key=lambda message: message.id, reverse=True)

    def _list_newest(
        self,
        user_id: str,
        conditions: Sequence[ColumnElement[bool]],
        limit: int,
        contact_id: str | None = None,
    ) -> list[Message]:
        """Each conversation is queried separately, since only then does an index give its order."""
        contacts = select(ContactRow.id).where(involves_user(user_id))
        mine, contact = col(MessageRow.user_id) == user_id, col(MessageRow.contact_id)
        if contact_id is None:
            conversations = [and_(mine, contact.is_(None))]
        else:
            conversations, contacts = (
                [],
                contacts.where(ContactRow.id == to_single_line(contact_id)),
            )
        newest = select(MessageRow.id).order_by(col(MessageRow.id).desc()).limit(limit)
        newest = newest.where(*conditions, _CONFIRMED, or_(mine, _RELAYED))
        with self._db.reading() as session:
            conversations += [contact == each for each in session.exec(contacts)]
            ids = [found for one in conversations for found in session.exec(newest.where(one))]
        return self._list_visible(
            user_id, col(MessageRow.id).in_(sorted(ids, reverse=True)[:limit])
        )

    def _list_visible(self, user_id: str, *conditions: ColumnElement[bool]) -> list[Message]:
        query = select(MessageRow).where(_is_visible_to(user_id), *conditions)
        with self._db.reading() as session:
            return _load_messages(user_id, session, query.order_by(col(MessageRow.id).desc()))


def export_conversations(session: Session, user_id: str) -> object:
    contact_rows = session.exec(
        select(ContactRow).where(involves_user(user_id)).order_by(ContactRow.id)
    )
    messages = select(MessageRow).where(_is_visible_to(user_id)).order_by(MessageRow.id)
    return {
        "contacts": [Contact.from_row(user_id, session, row) for row in contact_rows.all()],
        "messages": _load_messages(user_id, session, messages),
    }


def _load_messages(
    user_id: str, session: Session, query: SelectOfScalar[MessageRow]
) -> list[Message]:
    contacts: dict[str | None, Contact | None] = {}
    messages = []
    for row in session.exec(query).all():
        if row.contact_id not in contacts:
            contacts[row.contact_id] = _load_contact(user_id, session, row)
        messages.append(Message.of(row, user_id, contacts[row.contact_id]))
    return messages


def _load_contact(user_id: str, session: Session, row: MessageRow) -> Contact | None:
    link = session.get(ContactRow, row.contact_id) if row.contact_id else None
    return Contact.from_row(user_id, session, link) if link else None


def _is_visible_to(user_id: str) -> ColumnElement[bool]:
    theirs = col(MessageRow.contact_id).in_(select(ContactRow.id).where(involves_user(user_id)))
    return or_(MessageRow.user_id == user_id, and_(theirs, _RELAYED))
