"""A square picture of the signer from the head to the hips, level and of one scale."""

import cv2
import numpy as np

from sonqol.recognition.track import Floats
from sonqol.recognition.tracking.crop import Crop, flat
from sonqol.recognition.video.pictures import Pixels

_SIDE = 2.8
_BELOW_SHOULDERS = 0.15


def signer_view(shoulders: Floats, side: float = _SIDE, drop: float = _BELOW_SHOULDERS) -> Crop:
    """For the left and the right shoulder, in pixels.

    `side`, and the centre's `drop` below the shoulders, are in shoulder widths.
    """
    left, right = map(complex, flat(shoulders))
    across = left - right or 1
    return Crop((left + right) / 2 + 1j * across * drop, -1j * across * side)


def cut_view(pixels: Pixels, view: Crop, size: int) -> Pixels:
    """Black beyond the picture. Cut large and then averaged, since a warp alone skips pixels."""
    factor = int(np.clip(round(view.side / size), 1, 4))
    large = view.cut(pixels, size * factor, cv2.BORDER_CONSTANT)
    return np.asarray(cv2.resize(large, (size, size), interpolation=cv2.INTER_AREA), np.uint8)
