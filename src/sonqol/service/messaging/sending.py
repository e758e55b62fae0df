"""Proposes and confirms messages. Each stores a copy of the text that its author saw."""

from pydantic_core import to_jsonable_python
from sqlmodel import Session, col, select

from sonqol.domain.errors import InvalidInputError, NotFoundError
from sonqol.domain.sentence import UNDETERMINED, Mood, Sentence, Writer
from sonqol.service.accounts.accounts import Account
from sonqol.service.accounts.permissions import Permissions
from sonqol.service.drafts.draft import Draft
from sonqol.service.drafts.drafts import Drafts
from sonqol.service.drafts.examples import MessageExamples
from sonqol.service.enums import Progress, Source, Trouble
from sonqol.service.errors import ConflictError
from sonqol.service.jobs.job import Job
from sonqol.service.limits import Limits, RateLimit
from sonqol.service.messaging.contacts import Contacts, get_contact_row, get_other_account
from sonqol.service.messaging.messages import Message
from sonqol.service.messaging.payloads import Relay, Report, enqueue_payload
from sonqol.service.messaging.queue import MessageQueue
from sonqol.service.messaging.tables import MessageRow
from sonqol.service.store.database import Database, get_account_row, get_owned_row
from sonqol.service.store.tables import JobRow
from sonqol.service.values import fold_case, now

_MESSAGES = RateLimit("messages", 60, "minute")


class Sending:
    """`send` and `confirm` are idempotent: they return the message and whether it is new."""

    def __init__(
        self,
        db: Database,
        limits: Limits,
        outbox: MessageQueue,
        drafts: Drafts,
        examples: MessageExamples,
        contacts: Contacts,
        permissions: Permissions,
    ) -> None:
        self._db = db
        self._limits = limits
        self._outbox = outbox
        self._drafts = drafts
        self._examples = examples
        self._contacts = contacts
        self._permissions = permissions

    def send(
        self,
        user_id: str,
        job_id: str,
        revision: int,
        contact_id: str | None,
        language: str | None = None,
    ) -> tuple[Message, bool]:
        """The draft as it stood at `revision`. With no contact, it is confirmed for sharing.

        `language` selects the text of `Drafts.translate_by_rule`, which the signer has seen.
        """
        with self._db.transaction() as session:
            get_account_row(session, user_id, lock=True)
            row = _create_row_from_draft(session, user_id, job_id, revision, contact_id)
            if language is not None:
                draft = self._drafts.get(user_id, job_id)
                if not (translated := self._drafts.translate_by_rule(user_id, draft, language)):
                    raise ConflictError(f"The draft can no longer be written in {language}.")
                _set_draft(row, translated)
            return self._enqueue(session, row)

    def propose_translation(
        self, user_id: str, job_id: str, revision: int, contact_id: str
    ) -> Message:
        """The draft in the contact's language or, if that fails, in its own words. Slow."""
        language = self._contacts.get(user_id, contact_id).language
        with self._db.reading() as session:
            row = _create_row_from_draft(session, user_id, job_id, revision, contact_id)
        if language:
            _set_draft(row, self._drafts.translate(user_id, job_id, language))
        return self._propose(row)

    def propose_text(
        self,
        user_id: str,
        text: str,
        source: Source,
        *,
        contact_id: str | None = None,
        corrects: str | None = None,
    ) -> Message:
        """Typed or transcribed text, which its author has yet to confirm."""
        with self._db.reading() as session:
            language = get_account_row(session, user_id).language or UNDETERMINED
        row = MessageRow(user_id=user_id, contact_id=contact_id, source=source, corrects=corrects)
        _set_sentence(row, Sentence(text, language, Mood.STATEMENT, Writer.WORDS))
        return self._propose(row)

    def submit_text(
        self,
        account: Account,
        text: str,
        contact_id: str | None = None,
        *,
        is_reply: bool = False,
        is_forwarded: bool = False,
    ) -> Message:
        """Propose typed text, and confirm it if it is a contact's own and has one recipient.

        A signer's text always stays `proposed`. So does a forwarded text, which would arrive as
        the user's own, and a reply with no `contact_id`, whose addressee may have left.
        """
        with self._db.transaction():
            message = self.propose_text(account.id, text, Source.TYPED)
            if is_forwarded or not self._permissions.is_contact_only(account):
                return message
            if contact_id is None and not is_reply:
                contacts = self._contacts.list_active(account.id)
                contact_id = contacts[0].id if len(contacts) == 1 else None
            return self.confirm(account.id, message.id, contact_id)[0] if contact_id else message

    def confirm(self, user_id: str, message_id: str, contact_id: str) -> tuple[Message, bool]:
        """Send a proposed message, or try a failed one again."""
        with self._db.transaction() as session:
            get_account_row(session, user_id, lock=True)
            row = get_owned_row(session, MessageRow, user_id, message_id)
            if row.progress in (Progress.CONFIRMED, Progress.DELIVERED):
                return Message.from_row(user_id, session, row), False
            if row.contact_id not in (None, contact_id):
                raise NotFoundError("That message was written for someone else.")
            if row.job_id is not None:
                _get_job_at_revision(session, user_id, row.job_id, row.revision)
            row.contact_id = contact_id
            return self._enqueue(session, row)

    def discard(self, user_id: str, message_id: str) -> None:
        with self._db.transaction() as session:
            row = get_owned_row(session, MessageRow, user_id, message_id, lock=True)
            if row.progress is not Progress.PROPOSED:
                raise ConflictError("That message has already been sent.")
            session.delete(row)

    def record_delivery(self, message_id: str, progress: Progress, trouble: Trouble | None) -> None:
        """Record the result of a delivery, and report it to the author."""
        with self._db.transaction() as session:
            if row := session.get(MessageRow, message_id, with_for_update=True):
                row.progress, row.trouble = progress, trouble
                self._report_progress(session, row)

    def _propose(self, row: MessageRow) -> Message:
        with self._db.transaction() as session:
            self._limits.consume(row.user_id, self._limits.edits)
            if row.contact_id is not None:
                get_contact_row(session, row.user_id, row.contact_id)
            session.add(row)
            return Message.from_row(row.user_id, session, row)

    def _enqueue(self, session: Session, row: MessageRow) -> tuple[Message, bool]:
        user_id = row.user_id
        link = get_contact_row(session, user_id, row.contact_id) if row.contact_id else None
        if earlier := _find_last_sent(session, row):
            if earlier.sentence["text"] == row.sentence["text"] and (
                link or earlier.revision == row.revision
            ):
                return Message.from_row(user_id, session, earlier), False
            row.corrects = earlier.id
        self._limits.consume(user_id, _MESSAGES)
        # Only at the first recipient, so that a second one does not reverse an undo.
        if row.job_id is not None and not _is_revision_sent(session, row):
            self._examples.keep_confirmed(user_id, row.job_id)
        row.progress, row.trouble, row.created_at = Progress.CONFIRMED, None, now()
        session.add(row)
        if link is not None:
            link.active_at = now()
            enqueue_payload(
                self._outbox, get_other_account(session, link, user_id), Relay(message_id=row.id)
            )
            self._report_progress(session, row)
        return Message.from_row(user_id, session, row), True

    def _report_progress(self, session: Session, row: MessageRow) -> None:
        report = Report(message_id=row.id, progress=row.progress)
        enqueue_payload(self._outbox, get_account_row(session, row.user_id), report)


def _get_job_at_revision(session: Session, user_id: str, job_id: str, revision: int) -> Job:
    job = Job.of(get_owned_row(session, JobRow, user_id, job_id))
    if job.revision != revision:
        raise ConflictError("The draft has changed since you last saw it, so nothing was sent.")
    return job


def _create_row_from_draft(
    session: Session, user_id: str, job_id: str, revision: int, contact_id: str | None
) -> MessageRow:
    job = _get_job_at_revision(session, user_id, job_id, revision)
    if (draft := job.draft) is None:
        raise NotFoundError("You have no draft with that id.")
    if not draft.wording and not any(w.gloss.known and not w.dropped for w in draft.words):
        raise InvalidInputError("No sign of this message is known. Pick or type a word first.")
    row = MessageRow(
        user_id=user_id,
        contact_id=contact_id,
        job_id=job_id,
        revision=revision,
        source=Source.TYPED if draft.wording else Source.SIGNED,
    )
    # A video that was signed again corrects a message only for the person who got that one.
    if (corrected := job.reply_to.get("corrects")) and job.reply_to.get("contact") == contact_id:
        row.corrects = corrected
    _set_draft(row, draft)
    return row


def _set_draft(row: MessageRow, draft: Draft) -> None:
    row.original = draft.original.text if draft.original else None
    row.back_translation = draft.back_translation
    _set_sentence(row, draft.sentence)


def _is_revision_sent(session: Session, row: MessageRow) -> bool:
    query = select(MessageRow.id).where(
        MessageRow.job_id == row.job_id,
        MessageRow.revision == row.revision,
        MessageRow.progress != Progress.PROPOSED,
    )
    return session.exec(query).first() is not None


def _set_sentence(row: MessageRow, sentence: Sentence) -> None:
    row.sentence = to_jsonable_python(sentence)
    row.search_text = fold_case(f"{sentence.text} {row.original or ''}")


def _find_last_sent(session: Session, row: MessageRow) -> MessageRow | None:
    """The latest message from the same draft that this contact has got, or is about to get."""
    if row.job_id is None:
        return None
    query = select(MessageRow).where(
        MessageRow.job_id == row.job_id,
        MessageRow.contact_id == row.contact_id,
        col(MessageRow.progress).in_([Progress.CONFIRMED, Progress.DELIVERED]),
    )
    return session.exec(query.order_by(col(MessageRow.created_at).desc())).first()
