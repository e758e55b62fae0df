"""One picture, in the light and at the sizes that the networks and the test for movement need."""

from math import log2

import cv2
import numpy as np

from sonqol.recognition.tracking.crop import Crop
from sonqol.recognition.video import Picture
from sonqol.recognition.video.pictures import Pixels, halve

_GLANCE_SIDE = 160
_CHANGED_LEVELS = 12
_WELL_LIT = 170
_MOST_GAIN = 12
_GRAINY_LEVELS = 3.5
_GRAIN_PIXELS = 1.0


class View:
    def __init__(self, picture: Picture) -> None:
        self.time = picture.time
        self.height, self.width = picture.pixels.shape[:2]
        self._halvings = [picture.pixels]
        while min(self._halvings[-1].shape[:2]) > _GLANCE_SIDE:
            self._halvings.append(halve(self._halvings[-1]))
        self._glance = self._halvings[-1]
        self.brightness = _measure_highlights(self._glance)
        """The level, up to 255, that only the brightest fiftieth of the picture passes."""
        self._gain = min(max(_WELL_LIT / max(self.brightness, 1), 1), _MOST_GAIN)
        self._is_grainy = _measure_noise(picture.pixels) * self._gain > _GRAINY_LEVELS

    @property
    def whole(self) -> Crop:
        return Crop(complex(self.width, self.height) / 2, -1j * max(self.width, self.height))

    def holds(self, point: complex, margin: float = 0) -> bool:
        across, down = point.real, point.imag
        return -margin < across < self.width + margin and -margin < down < self.height + margin

    def cut(self, crop: Crop, size: int, border: int = cv2.BORDER_REPLICATE) -> Pixels:
        """Cut from the halving nearest in scale, which averages noise away, and light it."""
        level = min(max(int(log2(crop.side / size) + 0.4), 0), len(self._halvings) - 1)
        shrunk = Crop(crop.centre / 2**level, crop.up / 2**level)
        cut = shrunk.cut(self._halvings[level], size, border)
        if self._is_grainy and level == 0 and shrunk.side > size / 4:
            smooth = cv2.GaussianBlur(cut, (0, 0), _GRAIN_PIXELS * size / shrunk.side)
            cut = np.asarray(smooth, np.uint8)
        if self._gain == 1:
            return cut
        return np.asarray(cv2.convertScaleAbs(cut, alpha=self._gain), np.uint8)

    def change(self, earlier: View, region: Crop) -> float:
        """The share of `region`, taken upright, that differs from `earlier`."""
        scale = self._glance.shape[0] / self.height
        centre, reach = region.centre * scale, region.side * scale / 2
        rows, columns = (
            slice(max(int(middle - reach), 0), max(int(middle + reach) + 1, 0))
            for middle in (centre.imag, centre.real)
        )
        now, before = self._glance[rows, columns], earlier._glance[rows, columns]
        if now.size == 0:
            return 0
        changed = cv2.absdiff(now, before) > int(_CHANGED_LEVELS / self._gain)
        return np.count_nonzero(changed) / now.size


def _measure_highlights(thumbnail: Pixels) -> int:
    levels = thumbnail[::3, ::3].ravel()
    place = len(levels) * 49 // 50
    return int(np.bincount(levels).cumsum().searchsorted(place))


def _measure_noise(pixels: Pixels) -> float:
    """The noise's standard deviation, from the chequered part of scattered 2×2 blocks."""
    a, b, c, d = (
        pixels[row : row - 2 : 13, column : column - 2 : 13, 1].astype(np.int16)
        for row in (0, 1)
        for column in (0, 1)
    )
    chequer = np.sort(np.abs(a - b - c + d), axis=None)
    # Edges are in the top quarter. The mean of the rest is 1.03 deviations.
    return float(chequer[: len(chequer) * 3 // 4].sum()) / max(len(chequer) * 3 // 4, 1)
