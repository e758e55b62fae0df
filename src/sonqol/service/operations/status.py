"""How the whole installation is doing, for its operator."""

from dataclasses import dataclass

from sqlalchemy.exc import DBAPIError
from sqlmodel import col, func, select

from sonqol.service.enums import UNFINISHED, Status
from sonqol.service.store.database import Database
from sonqol.service.store.tables import JobRow, UsageRow
from sonqol.service.store.videos import VideoStore
from sonqol.service.values import now
from sonqol.settings import Settings


@dataclass(frozen=True)
class ServiceStatus:
    jobs: dict[Status, int]
    oldest_wait: float
    llm_calls: int
    free_bytes: int


class Monitor:
    def __init__(self, settings: Settings, db: Database, videos: VideoStore) -> None:
        self._settings, self._db, self._videos = settings, db, videos

    def get_status(self) -> ServiceStatus:
        with self._db.reading() as session:
            counts = session.exec(select(JobRow.status, func.count()).group_by(JobRow.status)).all()
            waiting = select(func.min(JobRow.created_at)).where(col(JobRow.status).in_(UNFINISHED))
            oldest = session.exec(waiting).one()
            calls = select(func.count()).where(col(UsageRow.user_id).is_(None))
            return ServiceStatus(
                jobs={status: dict(counts).get(status, 0) for status in Status},
                oldest_wait=(now() - oldest).total_seconds() if oldest else 0.0,
                llm_calls=session.exec(calls.where(UsageRow.expires_at > now())).one(),
                free_bytes=self._videos.free_bytes(),
            )

    def find_unready_reason(self) -> str | None:
        """What would make the service refuse anyone's video now."""
        unfinished = select(func.count()).where(col(JobRow.status).in_(UNFINISHED))
        try:
            with self._db.reading() as session:
                waiting = session.exec(unfinished).one()
        except DBAPIError:
            return "The database does not answer."
        if waiting >= self._settings.waiting_in_total:
            return "The queue is full."
        if self._videos.free_bytes() < self._settings.min_free_mb << 20:
            return "The disk is full."
        return None
