"""Downloads the next clip while the last is tracked, and notes each outcome in the journal."""

import asyncio
from collections.abc import Sequence

import av

from sonqol.datasets.samples import TrackFile
from sonqol.domain.errors import SonqolError, VideoError, VideoProblem
from sonqol.packs.example import Example
from sonqol.packs.importers.journal import Journal, OnProgress
from sonqol.packs.importers.kcisa.downloads import Downloader
from sonqol.packs.importers.kcisa.web import RefusedError, UnavailableError
from sonqol.recognition.video.container import open_video

DEFINITION_SECONDS = 10
"""The captioned definitions last 12 seconds, and a single sign only a few."""
FAILURES_IN_A_ROW = 5

_NO_SIGN = {
    VideoProblem.TOO_LONG: f"Over {DEFINITION_SECONDS} seconds: a definition, not a single sign.",
    VideoProblem.TOO_MANY_PIXELS: "The picture is larger than 4K.",
    VideoProblem.TOO_DARK: "The picture is too dark.",
    VideoProblem.NO_PERSON: "No signer was found.",
    VideoProblem.NO_HANDS: "No hands were found.",
    VideoProblem.NO_SIGNS: "The hands stay at rest.",
}
"""Any other problem may be a host's bad day, such as an error page in place of the video."""


async def read_clips(
    videos: Sequence[str],
    downloader: Downloader,
    track: TrackFile,
    journal: Journal,
    on_progress: OnProgress,
) -> None:
    # Earlier failures go last and never stop the run, or a few dead links would block it for good.
    waiting = sorted((v for v in videos if not journal.is_settled(v)), key=journal.has_failed)
    done, unavailable = len(videos) - len(waiting), 0
    on_progress(done, len(videos))
    coming = asyncio.create_task(_download(downloader, waiting[0])) if waiting else None
    try:
        for place, video in enumerate(waiting, 1):
            assert coming is not None
            content = await coming
            if place < len(waiting):
                coming = asyncio.create_task(_download(downloader, waiting[place]))
            if isinstance(content, bytes):
                unavailable = 0
                await asyncio.to_thread(_read_clip, video, content, track, journal)
            else:
                if isinstance(content, UnavailableError) and not journal.has_failed(video):
                    unavailable += 1
                journal.record_failure(video, f"The video could not be downloaded: {content}.")
                if unavailable >= FAILURES_IN_A_ROW:
                    raise SonqolError(
                        f"The videos' host is not answering ({content}). No pack was changed."
                        " Run the command again later: it goes on from here."
                    )
            on_progress(done + place, len(videos))
    finally:
        if coming is not None:
            coming.cancel()
            await asyncio.wait([coming])


async def _download(downloader: Downloader, video: str) -> bytes | SonqolError:
    try:
        return await downloader.video(video)
    except (RefusedError, UnavailableError) as error:
        return error


def _read_clip(video: str, content: bytes, track: TrackFile, journal: Journal) -> None:
    def refuse_definition(seconds: float) -> None:
        if seconds > DEFINITION_SECONDS:
            raise VideoError(VideoProblem.TOO_LONG, "")

    try:
        with journal.store_video(video, content) as path:
            with open_video(path) as (container, _):
                refuse_definition((container.duration or 0) / av.time_base)
            landmarks = track(path)
        refuse_definition(landmarks.times[-1])
        journal.record_sign(video, Example.found_in(landmarks).as_prototype())
    except VideoError as error:
        if error.problem in _NO_SIGN:
            journal.record_no_sign(video, _NO_SIGN[error.problem])
        else:
            journal.record_failure(video, "The download is not a whole video.")
