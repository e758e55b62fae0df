"""Downloads videos that a front end submitted by reference, such as Telegram file ids."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import aclosing, suppress
from typing import IO, NamedTuple

from sonqol.domain.errors import SetupError, VideoError
from sonqol.service.errors import LeaseLostError, OutageError
from sonqol.service.events import FETCH, EventBus
from sonqol.service.jobs.job import Failure, Fault, build_failure
from sonqol.service.jobs.queue import Lease, Queue, list_clips
from sonqol.service.jobs.submitter import create_video_key
from sonqol.service.store.tables import ClipRow
from sonqol.service.store.videos import VideoStore

log = logging.getLogger(__name__)

Fetch = Callable[[str, IO[bytes]], Awaitable[object]]
"""Writes the video to the stream. A `VideoError` or `SetupError` is final; all else is retried."""

FETCH_SECONDS = 300
_MAX_CONCURRENT_JOBS = 4
_POLL_SECONDS = 0.25
"""No event is published when an album's gathering period ends."""
_MAX_ATTEMPTS = 8
_INITIAL_BACKOFF_SECONDS = 1.0
_NOT_FETCHED = Failure(
    code=Fault.NOT_FETCHED, message="The video could not be downloaded. Please send it again."
)


class _Missing(NamedTuple):
    id: str
    reference: str
    key: str
    number: int | None


class Fetcher:
    def __init__(self, queue: Queue, videos: VideoStore, events: EventBus) -> None:
        self._queue = queue
        self._videos = videos
        self._events = events

    async def run(self, fetch: Fetch) -> None:
        """Until cancelled."""
        slots = asyncio.Semaphore(_MAX_CONCURRENT_JOBS)
        async with (
            asyncio.TaskGroup() as tasks,
            aclosing(self._events.watch_topic(FETCH, _POLL_SECONDS)) as ticks,
        ):
            async for _ in ticks:
                while not slots.locked() and (lease := await asyncio.to_thread(self._claim)):
                    await slots.acquire()
                    task = tasks.create_task(self._fetch_job(lease, fetch))
                    task.add_done_callback(lambda _: slots.release())

    def _claim(self) -> Lease | None:
        try:
            return self._queue.claim(fetching=True)
        except Exception:
            log.exception("Claiming a job to fetch failed")
            return None

    async def _fetch_job(self, lease: Lease, fetch: Fetch) -> None:
        renewing = asyncio.create_task(self._renew_periodically(lease))
        try:
            await self._fetch_clips(lease, fetch)
        except Exception:
            log.exception("Job %s is retried when its lease expires", lease.job_id)
        finally:
            renewing.cancel()
            self._events.publish(FETCH)

    async def _fetch_clips(self, lease: Lease, fetch: Fetch) -> None:
        number = None
        try:
            while missing := await asyncio.to_thread(self._list_missing_clips, lease):
                # Each runs to its end, so that a retry asks only for those that failed.
                downloads = (self._fetch_clip(lease, clip, fetch) for clip in missing)
                errors = await asyncio.gather(*downloads, return_exceptions=True)
                for clip, error in zip(missing, errors, strict=True):
                    if error is not None:
                        number = clip.number
                        raise error
        except LeaseLostError:
            pass
        except OutageError:
            await asyncio.to_thread(self._queue.postpone_for_outage, lease)
        except (VideoError, SetupError) as error:
            await asyncio.to_thread(self._queue.fail, lease, build_failure(error, number))
        except Exception as error:
            # The error's text may hold the address of the file, and a token with it.
            log.warning("Fetching for job %s failed: %s", lease.job_id, type(error).__name__)
            await asyncio.to_thread(
                self._queue.retry_or_fail,
                lease,
                _NOT_FETCHED,
                max_faults=_MAX_ATTEMPTS,
                delay_seconds=_INITIAL_BACKOFF_SECONDS,
            )

    async def _fetch_clip(self, lease: Lease, clip: _Missing, fetch: Fetch) -> None:
        with self._videos.spool() as content:
            async with asyncio.timeout(FETCH_SECONDS):
                await fetch(clip.reference, content)
            await asyncio.to_thread(self._store_video, lease, clip.id, clip.key, content)

    async def _renew_periodically(self, lease: Lease) -> None:
        while True:
            await asyncio.sleep(self._queue.leases.renewal_seconds)
            with suppress(OutageError):
                await asyncio.to_thread(self._queue.renew, lease)

    def _list_missing_clips(self, lease: Lease) -> list[_Missing]:
        """If no clip is missing, the job is requeued for the workers."""
        with self._queue.lock_job(lease) as (session, row):
            clips = list_clips(session, row.id)
            several = len(clips) > 1
            missing = [
                _Missing(
                    clip.id,
                    clip.reference or "",
                    create_video_key(row.user_id),
                    at if several else None,
                )
                for at, clip in enumerate(clips)
                if clip.video is None
            ]
            if not missing:
                row.fetching, row.attempts, row.faults = False, 0, 0
                self._queue.requeue(row)
            return missing

    def _store_video(self, lease: Lease, clip_id: str, key: str, content: IO[bytes]) -> None:
        content.seek(0)
        try:
            self._videos.put(key, content)
            with self._queue.lock_job(lease) as (session, _):
                session.get_one(ClipRow, clip_id).video = key
        except OutageError:
            raise  # The commit may have gone through. If not, cleanup deletes the video.
        except BaseException:
            self._videos.delete(key)
            raise
