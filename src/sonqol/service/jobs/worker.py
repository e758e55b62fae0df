"""What is done for a job, whoever runs it: read its videos, then write a draft or learn a sign."""

import logging
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path

from sqlmodel import Session

from sonqol.domain.errors import SonqolError
from sonqol.generation import RULE_LANGUAGES
from sonqol.packs.example import Example
from sonqol.recognition.recognizer import Recognizer
from sonqol.recognition.track import Track
from sonqol.service.engines import create_recognizer
from sonqol.service.enums import JobKind
from sonqol.service.errors import LeaseLostError, NotSignedInError, OutageError
from sonqol.service.jobs.job import (
    Taught,
    TeachRequest,
    TranslationRequest,
    build_failure,
    store_draft,
)
from sonqol.service.jobs.queue import CRASHED, Lease, list_clips
from sonqol.service.lessons.descriptors import LessonDescriptors
from sonqol.service.pipeline import (
    check_sign_order,
    extract_examples,
    resolve_teaching,
    write_draft,
)
from sonqol.service.service import Service
from sonqol.service.store.tables import ClipRow, JobRow
from sonqol.service.values import now

log = logging.getLogger(__name__)

Progress = Callable[[float], None]
"""Told the seconds of video read so far, whenever the work shows a sign of life."""


class Worker:
    """Whoever calls `run` renews the lease meanwhile, and reports a crash or a stall."""

    def __init__(self, service: Service, recognizer: Recognizer | None = None) -> None:
        self._service = service
        self._recognizer = recognizer or create_recognizer(service.settings)
        self._descriptors = service.create_lesson_descriptors(self._recognizer)

    def warm(self) -> None:
        """Load what every job needs."""
        self._recognizer.warm()

    def warm_the_rest(self) -> Iterator[bool]:
        """Load what some jobs need, a step at a time, so that a job can come in between."""
        # A job that needs what failed here tries again, and reports it.
        with suppress(SonqolError, OSError):
            for name in self._recognizer.packs.names():
                self._recognizer.gallery(name)
                yield True
        for language in RULE_LANGUAGES:
            self._service.writer.warm(language)
            yield True

    def run(self, lease: Lease, on_progress: Progress = lambda _: None) -> None:
        try:
            self._attempt(lease, on_progress)
        except OutageError as error:
            log.warning("Job %s is put off. %s", lease.job_id, error)
            self._service.queue.postpone_for_outage(lease)

    def _attempt(self, lease: Lease, on_progress: Progress) -> None:
        run = _JobRun(self._service, self._recognizer, self._descriptors, lease, on_progress)
        try:
            run.run()
        except LeaseLostError, NotSignedInError:
            log.info("Job %s was deleted or taken over", lease.job_id)
        except SonqolError as error:
            self._service.queue.fail(lease, build_failure(error, run.clip))
        except OutageError:
            raise
        except Exception:
            log.exception("Job %s failed", lease.job_id)
            self._service.queue.retry_or_fail(lease, CRASHED)


class _JobRun:
    def __init__(
        self,
        service: Service,
        recognizer: Recognizer,
        descriptors: LessonDescriptors,
        lease: Lease,
        on_progress: Progress,
    ) -> None:
        self._service = service
        self._recognizer = recognizer
        self._descriptors = descriptors
        self._lease = lease
        self._on_progress = on_progress
        self._seconds_read = 0.0
        self._unstored: dict[str, bytes] = {}
        self.clip: int | None = None
        """The clip in hand, when there are several."""

    def run(self) -> None:
        with self._service.queue.lock_job(self._lease) as (session, row):
            clips = list_clips(session, row.id)
        tracks, examples = [], []
        for number, clip in enumerate(clips):
            self.clip = number if len(clips) > 1 else None
            tracks.append(track := self._track(clip, row))
            self._seconds_read += float(track.times[-1])
            if row.kind is JobKind.TEACH:
                examples.append(_extract_examples(track, row))
        self.clip = None
        if row.kind is JobKind.TEACH:
            self._teach(row.user_id, TeachRequest.model_validate(row.order), examples)
        else:
            self._translate(row.user_id, TranslationRequest.model_validate(row.order), tracks)

    def _track(self, clip: ClipRow, job: JobRow) -> Track:
        """The landmarks are stored before the video goes, so that a retry starts from them."""
        assert clip.video is not None
        pack = job.order["pack"] if job.kind is JobKind.TRANSLATE else None
        if clip.track is not None:
            track = Track.from_bytes(clip.track)
        else:
            with self._service.videos.as_file(clip.video) as file:
                track = self._embed_signs(
                    file, self._recognizer.track(file, self._report_progress), job
                )
                watched = (
                    self._recognizer.watch(file, track, pack, self._report_progress)
                    if pack
                    else track
                )
            self._unstored[clip.id] = track.to_bytes()
            if watched is not track:
                # What a trained pack takes from the pictures is never stored, so a retry would
                # need the video. It goes when the job ends.
                return watched
            with self._service.queue.lock_job(self._lease) as (session, _):
                _store_landmarks(session, clip.id, self._unstored.pop(clip.id))
        self._service.videos.delete(clip.video)
        return track

    def _embed_signs(self, video: Path, track: Track, job: JobRow) -> Track:
        """Run the video model while `video` exists. Its embeddings are stored with the track."""
        on_progress = partial(self._report_progress, float(track.times[-1]))
        if job.kind is JobKind.TEACH:
            spans = [(one.start, one.end) for one in _extract_examples(track, job)]
            return self._recognizer.embed_spans(video, track, spans, on_progress)
        order = TranslationRequest.model_validate(job.order)
        assert order.pack is not None
        lessons = partial(self._descriptors.in_use, job.user_id)
        return self._recognizer.embed_doubtful_signs(
            video,
            track,
            order.pack,
            language=order.language,
            lessons=lessons,
            on_progress=on_progress,
        )

    def _translate(self, user_id: str, order: TranslationRequest, tracks: Sequence[Track]) -> None:
        assert order.pack is not None
        lessons = partial(self._descriptors.in_use, user_id)
        history = partial(self._service.sent_signs.count_uses, user_id)
        reading = self._recognizer.read(
            tracks, order.pack, language=order.language, lessons=lessons, history=history
        )
        self._report_progress()
        builder = self._service.drafts.create_builder(user_id, self._report_progress)
        draft = write_draft(builder, reading, tracks, order.grammar, order.to)
        with self._service.queue.lock_job(self._lease) as (session, row):
            for clip_id, landmarks in self._unstored.items():
                _store_landmarks(session, clip_id, landmarks)
            store_draft(row, draft)
            row.seconds_read = self._seconds_read
            self._service.queue.finish(session, row)

    def _teach(self, user_id: str, order: TeachRequest, clips: Sequence[Sequence[Example]]) -> None:
        """Each item of `clips` has an example of each of the request's signs."""
        lessons = self._service.lessons
        pack = lessons.pack_of(user_id, order.pack)
        earlier = partial(self._descriptors.in_use, user_id)
        signs = list(zip((order.gloss, *order.next_glosses), zip(*clips, strict=True), strict=True))
        resolved = []
        for typed, examples in signs:
            self._report_progress()
            resolved.append(resolve_teaching(self._recognizer, examples, typed, pack, earlier))
        check_sign_order(resolved)
        with self._service.transaction():
            ids = tuple(
                lessons.add(user_id, order.pack, replace(typed, sign_id=gloss.sign_id), example).id
                for (typed, examples), (gloss, _) in zip(signs, resolved, strict=True)
                for example in examples
            )
            with self._service.queue.lock_job(self._lease) as (session, row):
                taught = Taught(
                    pack=order.pack,
                    word=", ".join(str(gloss) for gloss, _ in resolved),
                    lesson_ids=ids,
                    lookalike=None if order.next_glosses else resolved[0][1],
                )
                row.result = {"taught": taught.model_dump(mode="json")}
                self._service.queue.finish(session, row)

    def _report_progress(self, seconds_into_clip: float = 0) -> None:
        self._on_progress(self._seconds_read + seconds_into_clip)


def _extract_examples(track: Track, job: JobRow) -> list[Example]:
    return extract_examples(track, 1 + len(TeachRequest.model_validate(job.order).next_glosses))


def _store_landmarks(session: Session, clip_id: str, landmarks: bytes) -> None:
    clip = session.get_one(ClipRow, clip_id)
    clip.track, clip.tracked_at = landmarks, now()
