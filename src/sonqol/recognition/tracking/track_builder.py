"""Accumulates one person's landmarks, one sampled frame at a time."""

import numpy as np

from sonqol.recognition.track import HAND_POINTS, POINTS, POSE_POINTS, Floats, Track
from sonqol.recognition.tracking.detections import Body, Hand


class TrackBuilder:
    """Sampled frames are indexed back from the newest, which is 0. Positions are in pixels."""

    def __init__(self, earlier_times: list[float]) -> None:
        self._times: list[float] = []
        self._rows: list[Floats] = []
        self._in_view: list[bool] = []
        for time in earlier_times:
            self.add(time, None, in_view=False)

    def add(self, time: float, body: Body | None, *, in_view: bool) -> None:
        """A sampled frame of a person who is `in_view` may have no `body` of its own."""
        row = np.full((POINTS, 3), np.nan, np.float32)
        if body:
            row[:POSE_POINTS] = body.points
        self._times.append(time)
        self._rows.append(row)
        self._in_view.append(in_view)

    def hand(self, side: int, back: int = 0) -> Floats:
        start = POSE_POINTS + side * HAND_POINTS
        return self._rows[-1 - back][start : start + HAND_POINTS]

    def put_hand(self, hand: Hand, side: int, back: int = 0) -> None:
        self.hand(side, back)[:] = hand.points

    def track(self, width: int, height: int) -> Track:
        times = np.array(self._times, np.float32)
        points = np.array(self._rows, np.float32) / np.float32(height)
        present = np.flatnonzero(self._in_view)
        for stay in np.split(present, np.flatnonzero(np.diff(present) > 1) + 1):
            posed = stay[~np.isnan(points[stay, 0, 0])]
            if len(posed):
                positions = np.interp(times[stay], times[posed], np.arange(len(posed)))
                before, after = (
                    posed[np.floor(positions).astype(int)],
                    posed[np.ceil(positions).astype(int)],
                )
                share = (positions % 1)[:, None, None]
                poses = points[:, :POSE_POINTS]
                poses[stay] = poses[before] * (1 - share) + poses[after] * share
        return Track(times, points, width / height)
