"""Tracked hands and arms, as a page draws them."""

from typing import Self

import numpy as np

from sonqol.recognition.track import ELBOWS, SHOULDERS, WRISTS, Floats, Track
from sonqol.service.values import Value

Points = list[list[float]] | None


class Landmarks(Value):
    """Lists with an item for each of `times`: `[x, y]` points, or null where nothing was seen.

    Both coordinates run from 0 to 1 across the upright, unmirrored picture.
    """

    aspect: float
    times: list[float]
    left: list[Points]
    """The 21 points of a hand, in MediaPipe's order."""
    right: list[Points]
    arms: list[Points]
    """Shoulders, elbows and wrists, each left then right."""

    @classmethod
    def of(cls, track: Track) -> Self:
        def in_picture(points: Floats) -> list[Points]:
            flat = np.round(points[..., :2] / [track.aspect, 1], 4)
            return [look.tolist() if np.isfinite(look).all() else None for look in flat]

        return cls(
            aspect=track.aspect,
            times=[round(float(time), 3) for time in track.times],
            left=in_picture(track.hands[:, 0]),
            right=in_picture(track.hands[:, 1]),
            arms=in_picture(track.points[:, SHOULDERS + ELBOWS + WRISTS]),
        )
