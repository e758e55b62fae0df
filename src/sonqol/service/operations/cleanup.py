"""Deletes what has outlived its use."""

import asyncio
import logging
from datetime import datetime, timedelta

from sqlmodel import Session, col, delete, select, update

from sonqol.service.enums import UNFINISHED, JobKind, Progress
from sonqol.service.jobs.job import Failure, Fault
from sonqol.service.jobs.queue import Queue
from sonqol.service.messaging.tables import DialogueRow, InvitationRow, MessageRow, PostRow, SeenRow
from sonqol.service.store.database import Database
from sonqol.service.store.tables import ClipRow, CredentialRow, JobRow, UsageRow, VoiceNoteRow
from sonqol.service.store.videos import VideoStore
from sonqol.service.values import now

log = logging.getLogger(__name__)

LANDMARKS_LIFE = timedelta(days=1)
PROPOSAL_LIFE = timedelta(days=1)
POST_LIFE = timedelta(days=90)
LONGEST_WAIT = timedelta(days=7)
"""A video that no worker has read by then is given up, so that it is not kept for ever."""
_UPLOAD_IN_PROGRESS = timedelta(minutes=5)
_EVERY_SECONDS = 60
_KEYS_IN_A_QUERY = 500
_EXPIRING = (CredentialRow, DialogueRow, InvitationRow, SeenRow, UsageRow, VoiceNoteRow)
_EXPIRED = Failure(
    code=Fault.EXPIRED, message="No worker read this video within a week. Please send it again."
)


class Cleanup:
    def __init__(self, db: Database, queue: Queue, videos: VideoStore) -> None:
        self._db, self._queue, self._videos = db, queue, videos

    def scrub_after_commit(self) -> None:
        """Erase the open transaction's deleted rows from SQLite's write-ahead log."""
        self._db.after_commit(self._db.scrub)

    async def run_loop(self) -> None:
        """Until cancelled."""
        while True:
            try:
                await asyncio.to_thread(self.sweep)
            except Exception:
                log.exception("Housekeeping failed")
            await asyncio.sleep(_EVERY_SECONDS)

    def sweep(self) -> None:
        moment = now()
        with self._db.transaction() as session:
            for table in _EXPIRING:
                session.exec(delete(table).where(col(table.expires_at) < moment))
            session.exec(delete(PostRow).where(col(PostRow.created_at) < moment - POST_LIFE))
            unsent = delete(MessageRow).where(col(MessageRow.progress) == Progress.PROPOSED)
            session.exec(unsent.where(col(MessageRow.created_at) < moment - PROPOSAL_LIFE))
            self._sweep_jobs(session, moment)
            self.scrub_after_commit()
        self._sweep_videos()

    def _sweep_jobs(self, session: Session, moment: datetime) -> None:
        unfinished = select(JobRow).where(col(JobRow.status).in_(UNFINISHED))
        for row in session.exec(unfinished.where(JobRow.created_at < moment - LONGEST_WAIT)).all():
            self._queue.finish(session, row, _EXPIRED)
        stale = update(ClipRow).where(
            col(ClipRow.tracked_at) < moment - LANDMARKS_LIFE,
            col(ClipRow.job_id).not_in(unfinished.with_only_columns(col(JobRow.id))),
        )
        session.exec(stale.values(track=None, tracked_at=None))
        # A finished teaching is in nobody's history, and would keep the word of a forgotten sign.
        over = col(JobRow.kind) == JobKind.TEACH, col(JobRow.finished_at) < moment - LANDMARKS_LIFE
        announced = col(JobRow.unannounced).is_not(True)  # Unlike `= false`, it tempts no index.
        session.exec(delete(JobRow).where(*over, announced))

    def _sweep_videos(self) -> None:
        """A kill can leave a video whose job was never stored, or is already finished."""
        long_ago = now() - _UPLOAD_IN_PROGRESS
        stored = list(self._videos.listing())
        for first in range(0, len(stored), _KEYS_IN_A_QUERY):
            written = dict(stored[first : first + _KEYS_IN_A_QUERY])
            owners = select(ClipRow.video, JobRow.status).join(JobRow)
            with self._db.reading() as session:
                status = dict(session.exec(owners.where(col(ClipRow.video).in_(written))).all())
            for key in written:
                if status[key] not in UNFINISHED if key in status else written[key] < long_ago:
                    self._videos.delete(key)
