"""The later half of a long video, tracked on another thread and joined to the earlier."""

from collections.abc import Callable
from concurrent.futures import CancelledError, Executor, wait
from contextlib import closing
from pathlib import Path

import numpy as np

from sonqol.domain.errors import VideoError
from sonqol.recognition.track import NOSE, SHOULDERS, Track
from sonqol.recognition.tracking.session import Session
from sonqol.recognition.video import read_pictures
from sonqol.recognition.video.timeline import Timeline

_RUN_UP_SECONDS = 1.0
"""It begins this much early, to have found the signer and their hands by its start."""
_SAME_PERSON = 0.3
"""Shoulder widths between the two halves' noses."""
_TELL_SECONDS = 0.2


class LaterHalf:
    """Begins at once. Closing it calls it off."""

    def __init__(
        self, video: Path, timeline: Timeline, per_second: float, session: Session, thread: Executor
    ) -> None:
        self._times = timeline.times[timeline.sampled_frames(per_second)]
        self.start = float(self._times[len(self._times) // 2])
        """The earlier half must end with this sampled frame."""
        self.seconds_read = 0.0
        self._is_called_off = False

        def tracked() -> Track:
            run_up = self.start - _RUN_UP_SECONDS
            with closing(read_pictures(video, per_second, timeline, run_up)) as pictures:
                for picture in pictures:
                    if self._is_called_off:
                        raise CancelledError
                    session.feed(picture)
                    self.seconds_read = max(picture.time - self.start, 0)
            return session.track()

        self._coming = thread.submit(tracked)

    def joined_to(self, earlier: Session, tell: Callable[[float], None]) -> Track | None:
        """The whole track, if the halves follow one person and lack no sampled frame.

        Otherwise the earlier half must carry on alone, and has the last word on any fault.
        """
        told = self.seconds_read
        while wait([self._coming], _TELL_SECONDS).not_done:
            # A half that hangs must fall silent, so that whoever listens can notice.
            if self.seconds_read > told:
                told = self.seconds_read
                tell(self.start + told)
        try:
            first, second = earlier.track(), self._coming.result()
        except VideoError:
            return None
        rest = second.times > first.times[-1]
        times = np.concatenate([first.times, second.times[rest]])
        if len(times) < len(self._times) or not _is_one_person(first, second):
            return None
        tell(float(times[-1]))
        return Track(times, np.concatenate([first.points, second.points[rest]]), first.aspect)

    def close(self) -> None:
        self._is_called_off = True
        wait([self._coming])


def _is_one_person(first: Track, second: Track) -> bool:
    """Compared at the first half's last sampled frame. False if either has no person there."""
    one = first.points[-1, :, :2]
    other = second.points[np.abs(second.times - first.times[-1]).argmin(), :, :2]
    width = np.linalg.norm(np.subtract(*one[SHOULDERS]))
    is_near = np.linalg.norm(one[NOSE] - other[NOSE]) < _SAME_PERSON * width
    return bool(is_near) and first.aspect == second.aspect
