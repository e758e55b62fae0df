"""The job queue: fair scheduling, retries and completion."""

from collections import Counter
from contextlib import AbstractContextManager, suppress
from dataclasses import dataclass
from functools import partial

from sqlalchemy import ColumnElement
from sqlmodel import Session, and_, col, select, update

from sonqol.service.enums import UNFINISHED, JobKind, Status
from sonqol.service.errors import LeaseLostError, OutageError
from sonqol.service.events import FINISHED, QUEUED, EventBus
from sonqol.service.jobs.job import Failure, Fault
from sonqol.service.store.database import Database
from sonqol.service.store.leases import MAX_ATTEMPTS, Leases
from sonqol.service.store.tables import AccountRow, ClipRow, JobRow
from sonqol.service.store.videos import VideoStore
from sonqol.service.values import now

MAX_FAULTS = 2
"""A job that crashes or stalls its worker is retried once."""
_OUTAGE_DELAY_SECONDS = 5.0

CRASHED = Failure(
    code=Fault.CRASHED,
    message="Reading this video crashed the recogniser each time it was tried."
    " Record it again, or save it as MP4.",
)
STALLED = Failure(
    code=Fault.STALLED,
    message="Reading this video got stuck each time it was tried."
    " Record it again, or save it as MP4.",
)


@dataclass(frozen=True)
class Lease:
    job_id: str
    token: str


class Queue:
    def __init__(
        self, db: Database, videos: VideoStore, events: EventBus, lease_seconds: float
    ) -> None:
        self._db = db
        self._videos = videos
        self._events = events
        self.leases = Leases(db, JobRow, lease_seconds)

    def claim(self, *, fetching: bool = False) -> Lease | None:
        """The next job to read or, with `fetching`, the next whose videos must be fetched."""
        while job_id := self._select_next_job(fetching):
            with self._db.transaction() as session:
                rows = self.leases.acquire(
                    session, col(JobRow.id) == job_id, *_is_claimable(fetching)
                )
                if not rows:
                    continue
                (row,) = rows
                if row.attempts > MAX_ATTEMPTS:
                    self.finish(session, row, CRASHED)
                    continue
                row.status = Status.QUEUED if fetching else Status.RUNNING
            self._mark_served(row.user_id)
            self._events.publish(job_id)
            assert row.lease is not None
            return Lease(job_id, row.lease)
        return None

    def lock_job(self, lease: Lease) -> AbstractContextManager[tuple[Session, JobRow]]:
        return self.leases.lock(lease.job_id, lease.token)

    def renew(self, lease: Lease, seconds_read: float = 0) -> bool:
        """False once the lease is lost, or the job is finished."""
        progress = {"seconds_read": seconds_read} if seconds_read else {}
        return self.leases.renew(lease.job_id, lease.token, **progress)

    def release_lease(self, lease: Lease, delay_seconds: float = 0) -> None:
        """Requeue the job without counting the attempt, as when the server stops."""
        with suppress(LeaseLostError), self.lock_job(lease) as (_, row):
            row.attempts -= 1
            self.requeue(row, delay_seconds)

    def postpone_for_outage(self, lease: Lease) -> None:
        """If the database itself is unreachable, the lease expires instead."""
        with suppress(OutageError):
            self.release_lease(lease, _OUTAGE_DELAY_SECONDS)

    def retry_or_fail(
        self,
        lease: Lease,
        failure: Failure,
        *,
        max_faults: int = MAX_FAULTS,
        delay_seconds: float = 0,
    ) -> None:
        """Retry after `delay_seconds`, doubled for each fault, or fail at `max_faults`."""
        with suppress(LeaseLostError), self.lock_job(lease) as (session, row):
            row.faults += 1
            if row.faults >= max_faults:
                self.finish(session, row, failure)
            else:
                self.requeue(row, delay_seconds * 2 ** (row.faults - 1))

    def fail(self, lease: Lease, failure: Failure) -> None:
        self.retry_or_fail(lease, failure, max_faults=1)

    def requeue(self, row: JobRow, delay_seconds: float = 0) -> None:
        row.status = Status.QUEUED
        self.leases.release(row, delay_seconds)
        self._db.after_commit(partial(self._events.publish, QUEUED, row.id))

    def finish(self, session: Session, row: JobRow, failure: Failure | None = None) -> None:
        """End a job, in the transaction that stores its result."""
        row.status, row.lease, row.finished_at = Status.DONE, None, now()
        if failure is not None:
            row.status, row.result = Status.FAILED, {"failure": failure.model_dump(mode="json")}
        for clip in list_clips(session, row.id):
            if clip.video is not None:
                self._db.after_commit(partial(self._videos.delete, clip.video))
            clip.reference = None
            if "draft" not in row.result:
                clip.track = clip.tracked_at = None
        self._db.after_commit(partial(self._events.publish, FINISHED, row.id))

    def _select_next_job(self, fetching: bool) -> str | None:
        """Prefer the user with the fewest running jobs, then the one least recently served.

        A user's translation waits for their earlier teaching jobs.
        """
        jobs = select(JobRow.id, JobRow.user_id, JobRow.kind, JobRow.status).add_columns(
            col(JobRow.faults),
            col(AccountRow.served_at),
            and_(*_is_claimable(fetching)).label("free"),
        )
        # Ordered here, since SQL would walk all of history to find the few unfinished jobs.
        unfinished = jobs.join(AccountRow).where(col(JobRow.status).in_(UNFINISHED))
        with self._db.reading() as session:
            rows = session.connection().execute(unfinished).all()
        running_counts = Counter(
            r.user_id for r in rows if r.status is Status.RUNNING and not r.free
        )
        teaching, ready = set(), []
        for row in sorted(rows, key=lambda row: row.id):
            if row.free and (fetching or row.user_id not in teaching):
                ready.append((running_counts[row.user_id], row.served_at, row.id))
            if row.kind is JobKind.TEACH and not row.faults:
                teaching.add(row.user_id)
        return min(ready)[-1] if ready else None

    def _mark_served(self, user_id: str) -> None:
        # Separate from the claim, since other transactions lock the account before the job.
        with self._db.transaction() as session:
            served = update(AccountRow).where(col(AccountRow.id) == user_id)
            session.exec(served.values(served_at=now()))


def list_clips(session: Session, job_id: str) -> list[ClipRow]:
    clips = select(ClipRow).where(ClipRow.job_id == job_id)
    return list(session.exec(clips.order_by(col(ClipRow.position))))


def _is_claimable(fetching: bool) -> list[ColumnElement[bool]]:
    return [
        col(JobRow.status).in_(UNFINISHED),
        col(JobRow.fetching) == fetching,
        col(JobRow.free_at) <= now(),
    ]
