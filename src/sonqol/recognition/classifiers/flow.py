"""Farneback's optical flow, averaged over a square around each keypoint of the hands."""

import cv2
import numpy as np

from sonqol.recognition.features.hands import Hands
from sonqol.recognition.track import HAND_POINTS, Floats
from sonqol.recognition.video import Picture

_HEIGHT = 160
_CONTEXT = 28
"""Pixels around the regions. In a patch under 64 wide, OpenCV cannot follow a fast hand."""


class FlowWatcher:
    """Call it with each picture in turn. `region` is a square's side, in picture heights."""

    def __init__(self, times: Floats, hands: Hands, region: float) -> None:
        self._times = times
        self._hands = hands
        self._side = max(round(region * _HEIGHT), 1)
        self._last: Picture | None = None

    def __call__(self, picture: Picture) -> Floats:
        """`[2, 21, 3]`: mean speed, then mean velocity in x and y, in picture heights a second."""
        height, width = picture.pixels.shape[:2]
        size = (max(round(width * _HEIGHT / height), 1), _HEIGHT)
        grey = cv2.cvtColor(picture.pixels, cv2.COLOR_RGB2GRAY)
        small = np.asarray(cv2.resize(grey, size, interpolation=cv2.INTER_AREA), np.uint8)
        last, self._last = self._last, Picture(picture.time, small)

        values = np.zeros((2, HAND_POINTS, 3), np.float32)
        place = np.interp(picture.time, self._times, np.arange(len(self._times)))
        hands = self._hands.at(np.asarray(place))
        if last is None or last.pixels.shape != small.shape or not hands.present.any():
            return values
        points = (hands.points[hands.present, :, :2] * _HEIGHT).clip(0, np.subtract(size, 1))
        points = points.astype(int)
        reach = self._side // 2 + _CONTEXT
        left, top = (points.min(axis=(0, 1)) - reach).clip(0)
        right, bottom = points.max(axis=(0, 1)) + reach
        near = np.s_[top:bottom, left:right]
        # Backward in time, so that each vector starts where the keypoints are now.
        back = np.zeros((*small[near].shape, 2), np.float32)
        cv2.calcOpticalFlowFarneback(small[near], last.pixels[near], back, 0.5, 3, 11, 2, 5, 1.1, 0)
        flow = np.dstack([np.linalg.norm(back, axis=-1), -back])
        means = cv2.blur(flow, (self._side, self._side))
        values[hands.present] = means[points[..., 1] - top, points[..., 0] - left]
        return values / np.float32(_HEIGHT * (picture.time - last.time))
