"""A video file to the landmarks of the nearest person in it. Their hands have no depth."""

from collections.abc import Callable
from itertools import permutations
from pathlib import Path

import numpy as np

from sonqol.domain.errors import VideoError, VideoProblem
from sonqol.recognition.signer_view import signer_view
from sonqol.recognition.track import HAND_POINTS, POSE_POINTS, SHOULDERS, WRISTS, Floats, Track
from sonqol.recognition.tracking import ensure_networks
from sonqol.recognition.tracking.bodies import BodyFinder
from sonqol.recognition.tracking.detections import SIDES, Body
from sonqol.recognition.tracking.networks import Networks
from sonqol.recognition.tracking.tracker import SAMPLED_FRAMES_PER_SECOND
from sonqol.recognition.tracking.view import View
from sonqol.recognition.video import read_pictures
from sonqol.recognition.yolo.detector import YoloDetector

_OFF_THE_ARM = 0.7
"""Shoulder widths between a hand's wrist and the pose's."""


class YoloTracker:
    def __init__(self, model: Path, cache: Path, models: Path | None = None) -> None:
        self._hands = YoloDetector(model, cache)
        self._bodies = BodyFinder(Networks(ensure_networks(cache, models), cache))

    def track(self, video: Path, on_progress: Callable[[float], None] | None = None) -> Track:
        times, rows, body, aspect = [], [], None, 1.0
        for picture in read_pictures(video, SAMPLED_FRAMES_PER_SECOND):
            view = View(picture)
            pose = np.full((POSE_POINTS, 3), np.nan, np.float32)
            hands = np.full((2, HAND_POINTS, 3), np.nan, np.float32)
            if body := (body and self._bodies.follow(body, view)) or self._nearest(view):
                pose = body.points
                found = self._hands(picture.pixels, signer_view(pose[SHOULDERS]))
                for side, hand in _by_side(found, body).items():
                    hands[side] = np.pad(hand, ((0, 0), (0, 1)))
            times.append(picture.time)
            rows.append(np.concatenate([pose, *hands]) / view.height)
            aspect = view.width / view.height
            if on_progress is not None:
                on_progress(picture.time)
        track = Track(np.array(times, np.float32), np.array(rows, np.float32), aspect)
        if np.isnan(track.points).all():
            raise VideoError(VideoProblem.NO_PERSON, "Nobody is in the video.")
        if not track.hand_seen.any():
            raise VideoError(
                VideoProblem.NO_HANDS,
                "The YOLO tracker found no hands. Keep them in view, or use the default tracker.",
            )
        return track

    def _nearest(self, view: View) -> Body | None:
        people = self._bodies.people(view, any_way_up=True)
        return self._bodies.of(people[0], view) if people else None


def _by_side(hands: Floats, body: Body) -> dict[int, Floats]:
    """Each hand goes to one arm. One that is on neither is no hand of this person."""
    gaps = np.linalg.norm(hands[:, None, 0] - body.points[WRISTS, :2], axis=-1)
    gaps = (gaps / body.shoulders.side).clip(max=_OFF_THE_ARM)
    sides = min(
        permutations(SIDES, len(hands)), key=lambda way: sum(map(np.take, gaps, way, strict=False))
    )
    return {side: hands[n] for n, side in enumerate(sides) if gaps[n, side] < _OFF_THE_ARM}
