"""Accepting videos. Once a call here returns, the job is stored and will be answered."""

import errno
import hashlib
import io
import secrets
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import timedelta
from typing import IO, Any

from sqlmodel import Session, col, select

from sonqol.domain.errors import InvalidInputError
from sonqol.domain.signs import Gloss, PartOfSpeech
from sonqol.generation import language_code
from sonqol.recognition.video.limits import check_bytes
from sonqol.service.accounts.accounts import Account
from sonqol.service.drafts.fixes import GrammarChoice
from sonqol.service.enums import UNFINISHED, JobKind, Status
from sonqol.service.errors import BusyError, OutageError, RateLimitError
from sonqol.service.events import FETCH, QUEUED, EventBus
from sonqol.service.jobs.job import (
    Job,
    Order,
    TeachRequest,
    TranslationRequest,
    compute_fingerprint,
    find_job_by_key,
)
from sonqol.service.lessons.core_words import core_words
from sonqol.service.lessons.lessons import Lessons, parse_gloss
from sonqol.service.lessons.packs import Packs
from sonqol.service.limits import Limits
from sonqol.service.store.database import Database, get_account_row
from sonqol.service.store.tables import ClipRow, JobRow
from sonqol.service.store.videos import VideoStore
from sonqol.service.values import now, to_single_line
from sonqol.settings import Settings

MAX_CLIPS = 10
"""As many as a Telegram album holds."""


@dataclass(frozen=True)
class Upload:
    """A video that is here. Its name is only ever shown, and never used as a path."""

    name: str
    content: IO[bytes]


@dataclass(frozen=True)
class RemoteVideo:
    """A video that the front end will fetch. Clips are read in order of `position`."""

    reference: str
    position: int = 0
    name: str = "video"


def create_video_key(user_id: str) -> str:
    return f"{user_id}-{secrets.token_hex(12)}"


@contextmanager
def convert_disk_full_error() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        if error.errno in (errno.ENOSPC, errno.EDQUOT):
            raise _create_disk_full_error() from error
        raise


class JobSubmitter:
    def __init__(
        self,
        settings: Settings,
        db: Database,
        videos: VideoStore,
        events: EventBus,
        limits: Limits,
        packs: Packs,
        lessons: Lessons,
    ) -> None:
        self._settings = settings
        self._db = db
        self._videos = videos
        self._events = events
        self._limits = limits
        self._packs = packs
        self._lessons = lessons

    def build_translation_request(
        self,
        account: Account,
        pack: str | None = None,
        to: str | None = None,
        choice: GrammarChoice | None = None,
    ) -> TranslationRequest:
        """Check a request, and fill in what it leaves to the user's settings."""
        to = language_code(to) if to else None
        language = to or account.language
        grammar = (choice or GrammarChoice()).apply_to(account.grammar)
        pack = self._packs.choose(pack or account.pack, language)
        return TranslationRequest(pack=pack, to=to, language=language, grammar=grammar)

    def build_teach_request(
        self,
        account: Account,
        word: str,
        pack: str | None = None,
        part_of_speech: PartOfSpeech | None = None,
        next_words: Sequence[str] = (),
    ) -> TeachRequest:
        """With `next_words`, a word among the core words takes its part of speech from there."""
        glosses = [Gloss.taught(str(parse_gloss(w)), part_of_speech) for w in (word, *next_words)]
        self._lessons.check_capacity(account.id, len(glosses))
        pack = self._packs.choose_one(pack or account.pack, account.language)
        if next_words:
            core = {g.words: g for g in core_words(self._packs.load(pack).word_language)}
            glosses = [core.get(gloss.words, gloss) for gloss in glosses]
        return TeachRequest(pack=pack, gloss=glosses[0], next_glosses=tuple(glosses[1:]))

    def check_capacity(self, user_id: str, size: int = 0, key: str | None = None) -> None:
        """Reject before `size` bytes are uploaded. A repeat of an accepted `key` passes."""
        with self._db.reading() as session:
            if find_job_by_key(session, user_id, key) is None:
                self._limits.check(user_id, self._limits.videos)
                self._check_queue(session, user_id)
                self._check_disk(size)

    def submit(
        self, user_id: str, order: Order, uploads: Sequence[Upload], *, key: str | None = None
    ) -> Job:
        """With the `key` of an earlier request, that one's job is returned."""
        if not 0 < len(uploads) <= MAX_CLIPS:
            raise InvalidInputError(f"One request takes 1 to {MAX_CLIPS} videos.")
        size = sum(upload.content.seek(0, io.SEEK_END) for upload in uploads)
        check_bytes(size)
        asked = (
            compute_fingerprint(order, [_hash_upload(upload) for upload in uploads]) if key else ""
        )
        with self._db.reading() as session:
            if earlier := find_job_by_key(session, user_id, key, asked):
                return Job.of(earlier)
        self._check_disk(size)
        row = _create_job_row(user_id, order, uploads[0].name, key)
        row.fingerprint = asked
        keys = [create_video_key(user_id) for _ in uploads]
        accepted = None
        try:
            for video, upload in zip(keys, uploads, strict=True):
                upload.content.seek(0)
                with convert_disk_full_error():
                    self._videos.put(video, upload.content)
            clips = [
                ClipRow(
                    job_id=row.id, position=at, name=to_single_line(upload.name), video=keys[at]
                )
                for at, upload in enumerate(uploads)
            ]
            with self._db.transaction() as session:
                get_account_row(session, user_id, lock=True)
                stored = find_job_by_key(session, user_id, key, asked) or self._insert_job(
                    session, row, clips
                )
            accepted = stored
        except OutageError:
            keys.clear()  # The commit may have gone through. If not, cleanup deletes them.
            raise
        finally:
            if accepted is not row:
                for video in keys:
                    self._videos.delete(video)
        return Job.of(accepted)

    def submit_remote(
        self,
        user_id: str,
        order: Order,
        video: RemoteVideo,
        *,
        key: str,
        reply_to: Mapping[str, Any],
        gather_seconds: float = 0,
    ) -> tuple[Job, bool]:
        """The job, and whether this call made it. Its end is announced, with `reply_to`.

        A video with the same `key` and a new position joins the job as another clip, if it comes
        within `gather_seconds` of the last one. If it comes too late, it gets a job of its own.
        """
        with self._db.transaction() as session:
            get_account_row(session, user_id, lock=True)
            free_at = now() + timedelta(seconds=gather_seconds)
            clip = ClipRow(
                job_id="",
                position=video.position,
                name=to_single_line(video.name),
                reference=video.reference,
            )
            for name in (key, f"{key}/{video.position}"):
                row = find_job_by_key(session, user_id, name)
                if row is None:
                    break
                session.refresh(row, with_for_update=True)
                held = session.exec(select(ClipRow.position).where(ClipRow.job_id == row.id)).all()
                if video.position in held:
                    return Job.of(row), False
                if row.status is Status.QUEUED and row.fetching and len(held) < MAX_CLIPS:
                    self._limits.consume(user_id, self._limits.videos)
                    clip.job_id, row.free_at = row.id, max(row.free_at, free_at)
                    session.add(clip)
                    return Job.of(row), False
            self._check_disk(0)
            row = _create_job_row(user_id, order, video.name, name)
            row.reply_to, row.unannounced = dict(reply_to), True
            row.fetching, row.free_at, clip.job_id = True, free_at, row.id
            return Job.of(self._insert_job(session, row, [clip])), True

    def _insert_job(self, session: Session, row: JobRow, clips: Sequence[ClipRow]) -> JobRow:
        self._limits.consume(row.user_id, self._limits.videos, len(clips))
        self._check_queue(session, row.user_id)
        session.add(row)
        session.flush()
        session.add_all(clips)
        self._db.after_commit(lambda: self._events.publish(FETCH if row.fetching else QUEUED))
        return row

    def _check_queue(self, session: Session, user_id: str) -> None:
        settings = self._settings
        waiting = session.exec(
            select(JobRow.user_id).where(col(JobRow.status).in_(UNFINISHED))
        ).all()
        if waiting.count(user_id) >= settings.waiting_per_user:
            raise RateLimitError(
                f"You have {settings.waiting_per_user} videos waiting. Let some finish first.", 5
            )
        if len(waiting) >= settings.waiting_in_total:
            raise BusyError("The server's queue is full. Send the video again in a minute.", 60)

    def _check_disk(self, size: int) -> None:
        if self._videos.free_bytes() - size < self._settings.min_free_mb << 20:
            raise _create_disk_full_error()


def _create_job_row(user_id: str, order: Order, video: str, key: str | None) -> JobRow:
    kind = JobKind.TEACH if isinstance(order, TeachRequest) else JobKind.TRANSLATE
    stored = order.model_dump(mode="json") | {"video": to_single_line(video)}
    return JobRow(user_id=user_id, kind=kind, order=stored, key=key)


def _hash_upload(upload: Upload) -> str:
    upload.content.seek(0)
    digest = hashlib.sha256()
    while block := upload.content.read(1 << 20):
        digest.update(block)
    return digest.hexdigest()


def _create_disk_full_error() -> BusyError:
    return BusyError("The server's disk is full, so it cannot take a video now.", 300)
