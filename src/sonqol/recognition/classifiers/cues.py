"""What some recipes take from a video's pictures. It lives in memory, and is never stored."""

from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from sonqol.recognition.classifiers.config import FRAME_SIZE, FRAMES
from sonqol.recognition.classifiers.flow import FlowWatcher
from sonqol.recognition.features.hands import Hands
from sonqol.recognition.signer_view import cut_view, signer_view
from sonqol.recognition.track import SHOULDERS, Floats, Track
from sonqol.recognition.video import Picture, read_pictures

_PICTURES_PER_SECOND = 15
_STEADYING_SECONDS = 1.5
_AROUND_SECONDS = 1.0

Watcher = Callable[[Picture], NDArray[Any]]


@dataclass(frozen=True, eq=False)
class Cue:
    """A row of `values` for each picture, at `times`."""

    times: Floats
    values: NDArray[Any]

    def at(self, moments: NDArray[np.float64]) -> Floats:
        places = np.rint(np.interp(moments, self.times, np.arange(len(self.times))))
        return np.asarray(self.values[places.astype(int)], np.float32)


@dataclass(frozen=True, eq=False)
class WatchedTrack(Track):
    """Packs, lessons and `to_bytes` take only the landmarks."""

    cues: Mapping[str | int, Cue] = field(default_factory=dict)


def cue_of(track: Track, name: str | int | None) -> Cue | None:
    return track.cues.get(name) if name and isinstance(track, WatchedTrack) else None


def watch(
    video: Path,
    track: Track,
    wanted: Collection[str | int],
    on_picture: Callable[[Picture], None] = lambda _: None,
) -> Track:
    """Read the video again, now that its landmarks say where to look."""
    if not wanted:
        return track
    watchers = {name: _watcher(name, track) for name in wanted}
    times: list[float] = []
    rows: dict[str | int, list[NDArray[Any]]] = {name: [] for name in wanted}
    for picture in pictures_of(video, track, _PICTURES_PER_SECOND):
        times.append(picture.time)
        for name, watcher in watchers.items():
            rows[name].append(watcher(picture))
        on_picture(picture)
    cues = {name: Cue(np.array(times, np.float32), np.array(rows[name])) for name in wanted}
    return WatchedTrack(track.times, track.points, track.aspect, cues, channels=track.channels)


def pictures_of(video: Path, track: Track, per_second: float) -> Iterator[Picture]:
    """Only those around the track, which may be one sign cut from a long video."""
    for picture in read_pictures(video, per_second):
        if picture.time > track.times[-1] + _AROUND_SECONDS:
            return
        if picture.time > track.times[0] - _AROUND_SECONDS:
            yield picture


def _watcher(name: str | int, track: Track) -> Watcher:
    if name == FRAMES:
        return _frame_watcher(track)
    return FlowWatcher(track.times, Hands.of(track), int(name) / 100)


def _frame_watcher(track: Track) -> Watcher:
    seen = np.isfinite(track.points[:, SHOULDERS, 0]).all(axis=1)
    times, shoulders = track.times[seen], track.points[seen][:, SHOULDERS]

    def frame(picture: Picture) -> NDArray[np.uint8]:
        # A view that shook with the shoulders would have no still background.
        away = np.abs(times - picture.time)
        steady = np.median(shoulders[away <= away.min() + _STEADYING_SECONDS], axis=0)
        view = signer_view(steady * len(picture.pixels))
        cut = cut_view(picture.pixels, view, FRAME_SIZE)
        return np.asarray(cv2.cvtColor(cut, cv2.COLOR_RGB2GRAY), np.uint8)

    return frame
