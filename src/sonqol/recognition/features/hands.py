"""Both hands over time, with short dropouts bridged, ready to be cut into windows."""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from sonqol.recognition.track import Floats, Mask, Track

LONGEST_DROPOUT = 10 / 30
"""Seconds. A hand unseen for longer has really gone."""
STEPS = 16
"""Every window is resampled to this many steps, which takes the signer's speed out."""

_SHARES = np.linspace(0, 1, STEPS)
PALM = [0, 5, 9, 13, 17]


@dataclass(frozen=True, eq=False)
class Hands:
    """`points` is `[..., steps, 2, 21, axes]` in body units, finite even where not `present`."""

    points: Floats
    present: Mask

    @classmethod
    def of(cls, track: Track) -> Self:
        """One step for each look of a track in body units."""
        points = np.nan_to_num(track.hands)
        present = track.hand_seen.copy()
        for side, seen in enumerate(track.hand_seen.T):
            if seen.any():
                places = np.interp(track.times, track.times[seen], np.arange(seen.sum()))
                points[:, side] = _blend(points[seen, side], places)
                present[:, side] = bridged(track.times, seen, LONGEST_DROPOUT)
        return cls(points, present)

    @cached_property
    def palms(self) -> Floats:
        """`[..., steps, 2, 2]`."""
        return np.asarray(self.points[..., PALM, :2].mean(axis=-2))

    def as_landmarks(self) -> Floats:
        """`[steps, 42, axes]`, NaN where a hand is absent, as a track holds them."""
        points = np.where(self.present[..., None, None], self.points, np.float32("nan"))
        return points.reshape(len(points), -1, points.shape[-1])

    def at(self, places: NDArray[np.float64]) -> Self:
        """The hands at fractional steps, in the shape of `places`."""
        return type(self)(_blend(self.points, places), self.present[np.rint(places).astype(int)])

    def windows(self, times: Floats, spans: ArrayLike) -> Self:
        """`[spans, STEPS, ...]` for `(start, end)` rows in seconds, given each step's time."""
        starts, ends = np.asarray(spans).T
        moments = starts[..., None] + (ends - starts)[..., None] * _SHARES
        return self.at(np.interp(moments, times, np.arange(len(times))))


def runs(mask: Mask) -> NDArray[np.intp]:
    """A row of first index and last index for each stretch of true values."""
    padded = np.concatenate([[False], mask, [False]])
    edges = np.flatnonzero(padded[1:] != padded[:-1]).reshape(-1, 2)
    edges[:, 1] -= 1
    return edges


def bridged(times: Floats, mask: Mask, longest: float) -> Mask:
    """Fill each inner gap that lasts at most `longest` seconds."""
    filled = mask.copy()
    for first, last in runs(~mask):
        if first > 0 and last < len(mask) - 1:
            # Each look stands for the time halfway to its neighbours.
            seconds = (times[last + 1] + times[last] - times[first] - times[first - 1]) / 2
            filled[first : last + 1] = seconds <= longest + 1e-3
    return filled


def _blend(values: Floats, places: NDArray[np.float64]) -> Floats:
    before = places.astype(int)
    after = np.minimum(before + 1, len(values) - 1)
    share = (places - before).astype(np.float32).reshape(places.shape + (1,) * (values.ndim - 1))
    return np.asarray(values[before] * (1 - share) + values[after] * share)
