"""A user's jobs: following one, and listing, searching and deleting their messages."""

import asyncio
import logging
import math
import time
from collections import Counter
from collections.abc import AsyncGenerator, Callable
from contextlib import aclosing
from datetime import datetime
from functools import partial

from sqlmodel import col, select, update

from sonqol.domain.errors import NotFoundError
from sonqol.service.enums import UNFINISHED, JobKind
from sonqol.service.events import POLL_SECONDS, EventBus
from sonqol.service.jobs.job import Job
from sonqol.service.store.database import Database, get_owned_row
from sonqol.service.store.searching import build_search_conditions
from sonqol.service.store.tables import ClipRow, JobRow
from sonqol.service.store.videos import VideoStore
from sonqol.service.values import Page

log = logging.getLogger(__name__)

MAX_WATCHES = 100
"""Concurrent watches for each user. Further ones return the current state immediately."""


class History:
    def __init__(self, db: Database, videos: VideoStore, events: EventBus) -> None:
        self._db = db
        self._videos = videos
        self._events = events
        self._watching: Counter[str] = Counter()

    def get(self, user_id: str, job_id: str, kind: JobKind | None = None) -> Job:
        with self._db.reading() as session:
            row = get_owned_row(session, JobRow, user_id, job_id)
        if kind not in (None, row.kind):
            raise NotFoundError("You have nothing of that kind with that id.")
        return Job.of(row)

    async def watch(self, job: Job, seconds: float, every: float = 0.4) -> AsyncGenerator[Job]:
        """The job now and as it changes, until it is finished or the time is up.

        A new status comes at once, and progress `every` so many seconds.
        """
        yield job
        if job.finished or seconds <= 0 or self._watching[job.user_id] >= MAX_WATCHES:
            return
        deadline = time.monotonic() + seconds
        every = seconds / math.ceil(seconds / every)
        self._watching += Counter([job.user_id])
        try:
            async with aclosing(self._events.watch_topic(job.id, every)) as ticks:
                async for _ in ticks:
                    latest = await asyncio.to_thread(self.get, job.user_id, job.id)
                    if latest != job:
                        yield (job := latest)
                    if job.finished or time.monotonic() >= deadline:
                        return
        finally:
            self._watching -= Counter([job.user_id])

    async def wait(self, job: Job, seconds: float) -> Job:
        return [state async for state in self.watch(job, seconds, POLL_SECONDS)][-1]

    def search(
        self,
        user_id: str,
        text: str = "",
        *,
        since: datetime | None = None,
        until: datetime | None = None,
        cursor: str | None = None,
        limit: int = 20,
    ) -> Page[Job]:
        """Messages whose sentence or words contain every word of `text`, newest first."""
        query = select(JobRow).where(JobRow.user_id == user_id, JobRow.kind == JobKind.TRANSLATE)
        query = query.where(*build_search_conditions(JobRow, text, since, until, cursor))
        with self._db.reading() as session:
            rows = session.exec(query.order_by(col(JobRow.id).desc()).limit(limit + 1)).all()
        after = rows[limit - 1].id if len(rows) > limit else None
        return Page(items=[Job.of(row) for row in rows[:limit]], next=after)

    def insert_finished(self, row: JobRow, clip: ClipRow) -> Job:
        """Store a job that no worker ran, such as a live sentence."""
        with self._db.transaction() as session:
            session.add(row)
            session.flush()
            session.add(clip)
        return Job.of(row)

    def delete(self, user_id: str, job_id: str) -> None:
        """Delete the message, its landmarks and its videos. An unfinished job is cancelled."""
        with self._db.transaction() as session:
            row = get_owned_row(session, JobRow, user_id, job_id, lock=True)
            for video in session.exec(select(ClipRow.video).where(ClipRow.job_id == job_id)):
                if video is not None:
                    self._db.after_commit(partial(self._videos.delete, video))
            session.delete(row)
            self._db.after_commit(partial(self._events.publish, job_id))
            self._db.after_commit(self._db.scrub)

    def announce(self, notify: Callable[[Job], None]) -> int:
        """Call `notify` for each finished job that has a `reply_to`, and return their count.

        Its writes commit together with the job's announced flag, so they happen exactly once. If
        it raises, the error is logged and the job is retried on the next call.
        """
        due = select(JobRow.id).where(
            col(JobRow.unannounced), col(JobRow.status).not_in(UNFINISHED)
        )
        with self._db.reading() as session:
            job_ids = session.exec(due.order_by(JobRow.id)).all()
        announced_count = 0
        for job_id in job_ids:
            marked = update(JobRow).where(col(JobRow.id) == job_id, col(JobRow.unannounced))
            try:
                with self._db.transaction() as session:
                    if session.exec(marked.values(unannounced=False)).rowcount:
                        notify(Job.of(session.get_one(JobRow, job_id)))
                        announced_count += 1
            except Exception:
                log.exception("Job %s could not be announced", job_id)
        return announced_count
