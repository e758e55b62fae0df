"""A signer's landmarks over time: what the tracker writes and everything after it reads."""

import io
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from sonqol.domain.errors import SetupError

Floats = NDArray[np.float32]
Mask = NDArray[np.bool_]

TRACK_VERSION = 2
"""Of `Track.to_bytes`. Version 1 stores no version and no channels."""
_CHANNEL_PREFIX = "channel/"

POSE_POINTS = 33
HAND_POINTS = 21
POINTS = POSE_POINTS + 2 * HAND_POINTS

NOSE = 0
RIGHT_EYE = 5
# Each pair is the signer's left, then right.
SHOULDERS = [11, 12]
ELBOWS = [13, 14]
WRISTS = [15, 16]


@dataclass(frozen=True, eq=False)
class Track:
    """Landmarks at increasing `times`, in seconds from the start of the video.

    `points` is `[looks, 75, 3]`: MediaPipe's 33 pose points, then the 21 of the left hand and
    the 21 of the right, NaN where unseen. All three axes share one unit, the upright picture's
    height, so x runs from 0 to `aspect` and y runs downward. A hand's z is from its own wrist.
    """

    times: Floats
    points: Floats
    aspect: float = 1.0
    channels: Mapping[str, Floats] = field(default_factory=dict, kw_only=True)
    """Optional measures by name, each `[rows, 1 + values]`. Column 0 is increasing seconds."""

    @property
    def hands(self) -> Floats:
        """`[looks, 2, 21, 3]`, left then right."""
        return self.points[:, POSE_POINTS:].reshape(-1, 2, HAND_POINTS, 3)

    @property
    def hand_seen(self) -> Mask:
        """`[looks, 2]`."""
        return ~np.isnan(self.hands[:, :, 0, 0])

    def between(self, start: float, end: float) -> Self:
        rows = select_frames_between(self.times, start, end)
        channels = {
            name: values[select_frames_between(values[:, 0], start, end)]
            for name, values in self.channels.items()
        }
        return replace(self, times=self.times[rows], points=self.points[rows], channels=channels)

    def to_bytes(self) -> bytes:
        stream = io.BytesIO()
        arrays: dict[str, Any] = {
            _CHANNEL_PREFIX + name: values for name, values in self.channels.items()
        }
        np.savez_compressed(
            stream,
            version=TRACK_VERSION,
            times=self.times,
            points=self.points,
            aspect=self.aspect,
            **arrays,
        )
        return stream.getvalue()

    @classmethod
    def from_bytes(cls, stored: bytes) -> Self:
        with np.load(io.BytesIO(stored), allow_pickle=False) as arrays:
            if arrays.get("version", 1) > TRACK_VERSION:
                raise SetupError("These landmarks were stored by a newer Sonqol. Upgrade Sonqol.")
            channels = {
                name.removeprefix(_CHANNEL_PREFIX): arrays[name]
                for name in arrays
                if name.startswith(_CHANNEL_PREFIX)
            }
            return cls(
                arrays["times"], arrays["points"], float(arrays["aspect"]), channels=channels
            )


def select_frames_between(times: Floats, start: float, end: float) -> slice:
    """With both ends, however they were rounded."""
    return slice(*times.searchsorted([start - 1e-3, end + 1e-3]))
