"""Rate limits and LLM caps, counted in the database so that they outlast a restart."""

from dataclasses import dataclass
from datetime import timedelta

from sqlmodel import Session, col, select

from sonqol.service.errors import NotSignedInError, RateLimitError
from sonqol.service.store.database import Database, get_account_row
from sonqol.service.store.postgres import take_turns
from sonqol.service.store.tables import UsageRow
from sonqol.service.values import now
from sonqol.settings import Settings

_PERIODS = {"minute": timedelta(minutes=1), "hour": timedelta(hours=1), "day": timedelta(days=1)}


@dataclass(frozen=True)
class RateLimit:
    """At most `count` of `kind` in any `period`: a minute, an hour or a day."""

    kind: str
    count: int
    period: str


class Limits:
    def __init__(self, db: Database, settings: Settings) -> None:
        self._db = db
        self.videos = RateLimit("videos", settings.videos_per_minute, "minute")
        self.edits = RateLimit("edits", settings.edits_per_minute, "minute")
        self.media = RateLimit("voice notes and drawings", settings.media_per_minute, "minute")
        self.exports = RateLimit("exports", settings.exports_per_hour, "hour")
        self._llm_of_user = RateLimit("LLM calls", settings.llm_calls_per_user, "day")
        self._llm_of_all = RateLimit("LLM calls", settings.llm_calls_in_total, "day")

    def check(self, user_id: str, rate_limit: RateLimit) -> None:
        """Raise `RateLimitError` if nothing is left, without using any."""
        with self._db.reading() as session:
            _check_remaining(session, user_id, rate_limit, 1)

    def consume(self, user_id: str, rate_limit: RateLimit, count: int = 1) -> None:
        with self._db.transaction() as session:
            get_account_row(session, user_id, lock=True)
            _record_usage(session, user_id, rate_limit, count)

    def may_call_llm(self, user_id: str) -> bool:
        """Record one call, unless the user's or the server's daily limit is reached."""
        try:
            with self._db.transaction() as session:
                self.consume(user_id, self._llm_of_user)
                take_turns(session.connection(), "LLM calls")
                # A row of its own, so that deleting an account does not give its calls back.
                _record_usage(session, None, self._llm_of_all, 1)
        except RateLimitError, NotSignedInError:
            return False
        return True


def _record_usage(session: Session, user_id: str | None, rate_limit: RateLimit, count: int) -> None:
    _check_remaining(session, user_id, rate_limit, count)
    expires_at = now() + _PERIODS[rate_limit.period]
    for _ in range(count):
        session.add(UsageRow(user_id=user_id, kind=rate_limit.kind, expires_at=expires_at))


def _check_remaining(
    session: Session, user_id: str | None, rate_limit: RateLimit, count: int
) -> None:
    wait = _PERIODS[rate_limit.period]
    if count <= rate_limit.count:
        blocking_expiry = session.exec(
            select(UsageRow.expires_at)
            .where(UsageRow.user_id == user_id, UsageRow.kind == rate_limit.kind)
            .where(UsageRow.expires_at > now())
            .order_by(col(UsageRow.expires_at).desc())
            .offset(rate_limit.count - count)
            .limit(1)
        ).first()
        if blocking_expiry is None:
            return
        wait = blocking_expiry - now()
    raise RateLimitError(
        f"The limit is {rate_limit.count} {rate_limit.kind} per {rate_limit.period}."
        " Try again later.",
        wait.total_seconds(),
    )
