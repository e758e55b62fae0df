"""Keeps a message's voice note for a while, in a row that is deleted with the message."""

from contextlib import suppress
from datetime import timedelta

from sqlalchemy.exc import IntegrityError
from sqlmodel import col, delete, func, select

from sonqol.service.errors import OutageError
from sonqol.service.store.database import Database
from sonqol.service.store.tables import VoiceNoteRow
from sonqol.service.values import now

NOTE_LIFE = timedelta(hours=1)
MOST_BYTES = 32 << 20
"""Of all users together: about three hours of speech. Past it, the oldest notes go."""


class MessageNotes:
    """The speaker's `Notes` for one message. Another sentence or voice replaces what it holds."""

    def __init__(self, db: Database, job_id: str) -> None:
        self._db = db
        self._job_id = job_id

    def get(self, key: str) -> bytes | None:
        sounds = select(VoiceNoteRow.sound).where(VoiceNoteRow.job_id == self._job_id)
        wanted = sounds.where(VoiceNoteRow.key == key, VoiceNoteRow.expires_at > now())
        with self._db.reading() as session:
            return session.exec(wanted).first()

    def put(self, key: str, note: bytes) -> None:
        row = VoiceNoteRow(job_id=self._job_id, key=key, sound=note, expires_at=now() + NOTE_LIFE)
        with_newer = func.sum(func.length(VoiceNoteRow.sound)).over(
            order_by=col(VoiceNoteRow.id).desc()
        )
        sizes = select(VoiceNoteRow.id, with_newer.label("bytes")).subquery()
        surplus = select(sizes.c.id).where(sizes.c.bytes > MOST_BYTES)
        # The message may have been deleted while it was being spoken. No note is worth an error.
        with suppress(IntegrityError, OutageError), self._db.transaction() as session:
            session.exec(delete(VoiceNoteRow).where(col(VoiceNoteRow.job_id) == self._job_id))
            session.add(row)
            session.exec(delete(VoiceNoteRow).where(col(VoiceNoteRow.id).in_(surplus)))
