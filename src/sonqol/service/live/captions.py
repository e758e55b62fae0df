"""Links that show a signer's sentences to the other side of a call.

They live only in this process's memory, so a restart ends every one of them.
"""

import secrets
import threading
from collections.abc import Callable, Sequence
from datetime import datetime, timedelta
from typing import Self

from sqlmodel import col, select

from sonqol.domain.errors import NotFoundError
from sonqol.domain.sentence import Assumption
from sonqol.domain.signs import Sign
from sonqol.service.drafts.draft import Draft, DraftWord, WordState
from sonqol.service.enums import JobKind
from sonqol.service.errors import ConflictError
from sonqol.service.events import EventBus
from sonqol.service.jobs.history import History
from sonqol.service.jobs.job import Job
from sonqol.service.store.database import Database
from sonqol.service.store.tables import AccountRow, JobRow
from sonqol.service.values import Value, now
from sonqol.settings import Settings

MAX_MINUTES = 8 * 60
MAX_LINES = 20

_ENDED = "This captions link has ended, or never existed."


class Line(Value):
    id: str
    """Of the message."""
    sentence: str
    language: str
    assumed: tuple[Assumption, ...]
    doubtful: tuple[str, ...]
    """The words whose signs were doubtful."""
    confirmed: bool

    @classmethod
    def of(cls, message_id: str, draft: Draft, *, confirmed: bool) -> Self:
        doubtful = (w for w in draft.words if w.state is WordState.DOUBTFUL and not w.dropped)
        return cls(
            id=message_id,
            sentence=draft.sentence.text,
            language=draft.sentence.language,
            assumed=draft.sentence.assumed,
            doubtful=tuple(word.gloss.words[0] for word in doubtful),
            confirmed=confirmed,
        )


class Link(Value):
    url: str
    """Its secret is the fragment, which browsers send to no server or proxy."""
    expires_at: datetime
    everything: bool
    """Whether signs and sentences show at once, before the signer confirms them."""
    lines: tuple[Line, ...] = ()
    signing: tuple[str, ...] = ()
    """The signs of the sentence in progress. A doubtful one ends in `(?)`."""


class Captions:
    """A user has at most one link. Each change publishes `get_topic(user_id)`."""

    def __init__(
        self, db: Database, events: EventBus, history: History, settings: Settings
    ) -> None:
        self._db = db
        self._events = events
        self._history = history
        self._settings = settings
        self._lock = threading.Lock()
        self._links: dict[str, Link] = {}

    @staticmethod
    def get_topic(user_id: str) -> str:
        return f"captions:{user_id}"

    def open(self, user_id: str, minutes: float, *, everything: bool = False) -> Link:
        """A new link, which ends the user's earlier one."""
        link = Link(
            url=f"{self._settings.address}/captions#{secrets.token_urlsafe(32)}",
            expires_at=now() + timedelta(minutes=minutes),
            everything=everything,
        )
        with self._lock:
            live = {user: each for user, each in self._links.items() if each.expires_at > now()}
            self._links = live | {user_id: link}
        self._events.publish(self.get_topic(user_id))
        return link

    def close(self, user_id: str) -> None:
        self._change(user_id, lambda _: None)

    def get_link(self, user_id: str) -> Link | None:
        """A message or an account that has been deleted is gone from here too."""
        if (link := self._links.get(user_id)) is None:
            return None
        shown = {line.id for line in link.lines}
        with self._db.reading() as session:
            exists = session.get(AccountRow, user_id) is not None
            deleted_ids = shown - set(
                session.exec(select(JobRow.id).where(col(JobRow.id).in_(shown)))
            )
        if not exists:
            self.close(user_id)
        return self._change(
            user_id, lambda link: _filter_lines(link, lambda line: line.id not in deleted_ids)
        )

    def find_signer(self, secret: str) -> str:
        with self._lock:
            for user_id, link in self._links.items():
                if _matches_secret(secret, link):
                    return user_id
        raise NotFoundError(_ENDED)

    def watch(self, secret: str) -> Link:
        """What the holder of a link may read now."""
        link = self.get_link(self.find_signer(secret))
        if link is None or not _matches_secret(secret, link):
            raise NotFoundError(_ENDED)
        return link

    def show_everything(self, user_id: str, everything: bool) -> Link:
        """Switching it off also takes back whatever was not confirmed."""

        def set_everything(link: Link) -> Link:
            if not everything:
                link = _filter_lines(link, lambda line: line.confirmed)
            return link.model_copy(update={"everything": everything, "signing": ()})

        return _require_link(self._change(user_id, set_everything))

    def confirm(self, user_id: str, message_id: str, revision: int) -> Link:
        """Show a message just as the signer saw it. A later fix shows only if confirmed again."""
        message = self._history.get(user_id, message_id, JobKind.TRANSLATE)
        if message.draft is None or message.revision != revision:
            raise ConflictError("The message is not as you last saw it. Look at it again.")
        line = Line.of(message.id, message.draft, confirmed=True)
        return _require_link(self._change(user_id, lambda link: _add_line(link, line)))

    def show_unconfirmed(self, message: Job) -> None:
        assert message.draft is not None
        line = Line.of(message.id, message.draft, confirmed=False)
        self._change(message.user_id, lambda to: _add_line(to, line) if to.everything else to)

    def show_signing(self, user_id: str, signs: Sequence[Sign]) -> None:
        def set_signing(link: Link) -> Link:
            signing = tuple(map(_format_sign, signs)) if link.everything else ()
            return link.model_copy(update={"signing": signing})

        self._change(user_id, set_signing)

    def _change(self, user_id: str, change: Callable[[Link], Link | None]) -> Link | None:
        with self._lock:
            before = self._links.get(user_id)
            after = change(before) if before and before.expires_at > now() else None
            if after is None:
                self._links.pop(user_id, None)
            else:
                self._links[user_id] = after
        if after != before:
            self._events.publish(self.get_topic(user_id))
        return after


def _matches_secret(secret: str, link: Link) -> bool:
    own = link.url.rpartition("#")[2]
    return secret.isascii() and secrets.compare_digest(secret, own)


def _require_link(link: Link | None) -> Link:
    if link is None:
        raise NotFoundError("You have no captions link. Make one first.")
    return link


def _filter_lines(link: Link, conditions: Callable[[Line], bool]) -> Link:
    return link.model_copy(update={"lines": tuple(filter(conditions, link.lines))})


def _add_line(link: Link, line: Line) -> Link:
    lines = {each.id: each for each in (*link.lines, line)}
    return link.model_copy(update={"lines": tuple(lines.values())[-MAX_LINES:]})


def _format_sign(sign: Sign) -> str:
    word = DraftWord.from_sign(sign, None)
    text = str(word.gloss).partition("/")[0]
    return f"{text}(?)" if word.state is WordState.DOUBTFUL else text
