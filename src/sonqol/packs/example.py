"""One recording of one sign."""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import cached_property
from typing import Self

import numpy as np

from sonqol.domain.errors import VideoError, VideoProblem
from sonqol.recognition.features.body import in_body_units
from sonqol.recognition.features.hands import Hands
from sonqol.recognition.features.rest import main_span
from sonqol.recognition.track import ELBOWS, NOSE, POSE_POINTS, SHOULDERS, Floats, Track
from sonqol.recognition.video_model.channel import get_span_descriptors

LONGEST_EXAMPLE = 10.0
"""Seconds of signing. More than this is not one sign."""

_PROTOTYPE_RATE = 10
_PROTOTYPE_POSE = [NOSE, *SHOULDERS, *ELBOWS]


class Origin(StrEnum):
    RECORDED = "recorded"
    AVERAGED = "averaged"
    NOTATION = "notation"
    PERSONAL = "personal"


@dataclass(frozen=True, eq=False)
class Example:
    """Landmarks as the tracker gave them, with the seconds between which the sign is made."""

    track: Track
    start: float
    end: float
    assumed_body: bool = False
    origin: Origin = Origin.RECORDED
    variant: int = 0
    """Examples of one sign with equal numbers show the same way of making it."""
    descriptors: Mapping[str, Floats] = field(default_factory=dict)
    """By name, what was computed from the video and cannot be computed from `track`."""

    @cached_property
    def digest(self) -> str:
        """Changes with anything that changes `sign`."""
        digest = hashlib.sha256(repr((float(self.start), float(self.end))).encode())
        digest.update(self.track.times.astype(np.float32).tobytes())
        digest.update(self.track.points.astype(np.float32).tobytes())
        return digest.hexdigest()[:32]

    @classmethod
    def found_in(cls, track: Track, *, assumed_body: bool = False) -> Self:
        """The sign in a clip of one sign, or a `VideoError` that says why there is none."""
        placed = in_body_units(track)
        start, end = main_span(placed.times, Hands.of(placed))
        if end - start > LONGEST_EXAMPLE:
            raise VideoError(
                VideoProblem.TOO_LONG,
                f"The signing lasts {end - start:.0f} seconds, and one sign may take at most"
                f" {LONGEST_EXAMPLE:.0f}. Film the sign alone, then lower your hands.",
            )
        descriptors = get_span_descriptors(track, (start, end))
        return cls(track, start, end, assumed_body, descriptors=descriptors)

    @classmethod
    def cut_from(cls, track: Track, start: float, end: float) -> Self:
        """A sign whose times are known. The rest of the message is not kept."""
        cut = track.between(start, end)
        if len(cut.times) < 2 or not cut.hand_seen.any():
            raise VideoError(
                VideoProblem.NO_HANDS, f"No hands are in view from {start:g} to {end:g} seconds."
            )
        descriptors = get_span_descriptors(track, (start, end))
        return cls(cut, float(cut.times[0]), float(cut.times[-1]), descriptors=descriptors)

    def sign(self) -> Track:
        """The sign alone, in body units: what is matched and drawn."""
        return in_body_units(self.track).between(self.start, self.end)

    def as_prototype(self) -> Self:
        """Normalised and resampled, with no face, framing or anything outside the sign."""
        sign = self.sign()
        steps = max(2, round((self.end - self.start) * _PROTOTYPE_RATE) + 1)
        times = np.linspace(0, sign.times[-1] - sign.times[0], steps, dtype=np.float32)
        indexes = np.interp(times + sign.times[0], sign.times, np.arange(len(sign.times)))
        pose = np.full((steps, POSE_POINTS, 3), np.nan, np.float32)
        pose[:, _PROTOTYPE_POSE] = sign.points[np.rint(indexes).astype(int)][:, _PROTOTYPE_POSE]
        pose[:, SHOULDERS] = [[0.5, 0, 0], [-0.5, 0, 0]]
        points = np.concatenate([pose, Hands.of(sign).at(indexes).as_landmarks()], axis=1)
        # Steps of a 256th of the shoulder width are finer than the tracker, and compress well.
        points = (np.round(points * 256) / 256).astype(np.float32)
        return replace(self, track=Track(times, points), start=0.0, end=float(times[-1]))
