"""One sign at evenly spaced moments, in body units, as if its signer were right-handed."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from sonqol.recognition.classifiers.config import FRAMES, ClassifierConfig
from sonqol.recognition.classifiers.cues import Cue, cue_of
from sonqol.recognition.features.body import in_body_units
from sonqol.recognition.features.hands import Hands
from sonqol.recognition.features.rest import without_idle_hand
from sonqol.recognition.features.vectors import first_hand_leads, shaped_features
from sonqol.recognition.segmentation.tiling import Span
from sonqol.recognition.track import POSE_POINTS, Floats, Mask, Track

_OTHER_SIDE = [0, 4, 5, 6, 1, 2, 3, *(point + step for point in range(7, 33, 2) for step in (1, 0))]
_ACROSS = np.array([-1, 1, 1], np.float32)
_BACKGROUND_SECONDS = 1.0
_FOREGROUND_CONTRAST = 15


@dataclass(frozen=True, eq=False)
class Moments:
    """Each array's first axis is time. What is out of view is zero."""

    pose: Floats
    pose_seen: Mask
    hands: Floats
    present: Mask
    flow: Floats | None = None
    frames: Floats | None = None

    def mirrored(self) -> Self:
        return replace(
            self,
            pose=self.pose[:, _OTHER_SIDE] * _ACROSS,
            pose_seen=self.pose_seen[:, _OTHER_SIDE],
            hands=self.hands[:, ::-1] * _ACROSS,
            present=self.present[:, ::-1],
            flow=None if self.flow is None else self.flow[:, ::-1] * _ACROSS[[1, 0, 2]],
            frames=None if self.frames is None else self.frames[..., ::-1],
        )


class Signing:
    """A track, made ready to have signs cut from it."""

    def __init__(self, track: Track, design: ClassifierConfig) -> None:
        placed = in_body_units(track)
        self.times, self.hands, self.design = placed.times, Hands.of(placed), design
        x, y, _ = np.moveaxis(track.points[:, :POSE_POINTS], -1, 0)
        # MediaPipe guesses the legs and whatever else is outside the picture.
        self._pose_seen = (x >= 0) & (x <= track.aspect) & (y >= 0) & (y <= 1)
        self._pose = np.nan_to_num(placed.points[:, :POSE_POINTS]) * self._pose_seen[..., None]
        self._cue = cue_of(track, design.cue)

    def moments(self, span: Span, count: int) -> Moments:
        times = np.linspace(*span, count)
        places = np.interp(times, self.times, np.arange(len(self.times)))
        hands, looks = without_idle_hand(self.hands.at(places)), np.rint(places).astype(int)
        shown = hands.present[..., None, None]
        moments = Moments(
            self._pose[looks], self._pose_seen[looks], hands.points * shown, hands.present
        )
        if self._cue is not None and self.design.cue == FRAMES:
            frames = self._cue.at(times)
            if self.design.subtract_background:
                frames *= np.abs(frames - _background(self._cue, span)) > _FOREGROUND_CONTRAST
            moments = replace(moments, frames=frames / np.float32(255))
        elif self._cue is not None:
            moments = replace(moments, flow=self._cue.at(times) * shown)
        left_leads = first_hand_leads(shaped_features(self.hands.windows(self.times, [span])))
        return moments.mirrored() if left_leads[0] > 0.5 else moments


def _background(frames: Cue, span: Span) -> Floats:
    """What each pixel usually shows, from a little before the sign until a little after."""
    first = max(span[0] - _BACKGROUND_SECONDS, frames.times[0])
    last = min(span[1] + _BACKGROUND_SECONDS, frames.times[-1])
    return np.asarray(np.median(frames.at(np.linspace(first, last, 21)), axis=0))
