"""A video file to its signer's landmarks."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import cv2

from sonqol.recognition.track import Track
from sonqol.recognition.tracking.download import ensure_networks
from sonqol.recognition.tracking.halves import LaterHalf
from sonqol.recognition.tracking.networks import Networks
from sonqol.recognition.tracking.session import Session
from sonqol.recognition.video import read_pictures
from sonqol.recognition.video.frames import read_timeline

TRACKER_VERSION = 5
"""Rises whenever the same video would give other landmarks."""

SAMPLED_FRAMES_PER_SECOND = 10

_LONG_SECONDS = 15
"""A longer video is tracked in two halves at once, however many cores there are."""


class Tracker:
    """Holds the networks, and nothing of any video. Several threads may use it at once.

    `exact` computes in 32-bit floats, as a CPU without bf16 always does.
    """

    def __init__(self, cache: Path, models: Path | None = None, *, exact: bool = False) -> None:
        cv2.setNumThreads(1)
        self._networks = Networks(ensure_networks(cache, models), cache, exact=exact)
        # Kept, because each new thread would leave a heap of freed pictures behind.
        self._threads = ThreadPoolExecutor(thread_name_prefix="tracker")

    def session(self) -> Session:
        """For pictures that come from somewhere other than a file."""
        return Session(self._networks)

    def track(self, video: Path, on_progress: Callable[[float], None] | None = None) -> Track:
        """`on_progress` is told how many seconds of the video have been read."""
        tell = on_progress or (lambda _: None)
        timeline, session = read_timeline(video), self.session()
        with closing(read_pictures(video, SAMPLED_FRAMES_PER_SECOND, timeline)) as pictures:
            if timeline.times[-1] > _LONG_SECONDS:
                later = LaterHalf(
                    video, timeline, SAMPLED_FRAMES_PER_SECOND, self.session(), self._threads
                )
                with closing(later):
                    for picture in pictures:
                        session.feed(picture)
                        tell(picture.time + later.seconds_read)
                        if picture.time >= later.start:
                            break
                    if whole := later.joined_to(session, tell):
                        return whole
            for picture in pictures:
                session.feed(picture)
                tell(picture.time)
        return session.track()
