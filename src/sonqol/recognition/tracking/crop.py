"""The rotated square of a picture that is a network's input."""

from cmath import phase
from dataclasses import dataclass
from math import log
from typing import Self

import cv2
import numpy as np
from numpy.typing import NDArray

from sonqol.recognition.track import Floats
from sonqol.recognition.video.pictures import Pixels


def flat(points: Floats) -> NDArray[np.complex64]:
    """Points in the picture's plane as `x + yj`, where turning and scaling is multiplying."""
    return np.ascontiguousarray(points[..., :2], np.float32).view(np.complex64)[..., 0]


def unit(direction: complex) -> complex:
    return direction / abs(direction) if direction else -1j


@dataclass(frozen=True)
class Crop:
    """`up` points from the crop's bottom edge to its top edge. Both values are in pixels."""

    centre: complex
    up: complex

    @property
    def side(self) -> float:
        return max(abs(self.up), 1)

    def moved(self, shift: complex, scale: float = 1) -> Self:
        return type(self)(self.centre + shift, self.up * scale)

    def cut(self, pixels: Pixels, size: int, border: int) -> Pixels:
        across = self.up * 1j / size
        corner = self.centre - across * (size - 1) / 2 * (1 + 1j) - (0.5 + 0.5j)
        to_picture = np.array(
            [[across.real, -across.imag, corner.real], [across.imag, across.real, corner.imag]]
        )
        flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
        cut = cv2.warpAffine(pixels, to_picture, (size, size), flags=flags, borderMode=border)
        return np.asarray(cut, np.uint8)

    def restore(self, points: Floats, size: int) -> Floats:
        """Points of a cut, with or without depth, in the picture's pixels."""
        plane = self.centre + (flat(points) / size - (0.5 + 0.5j)) * (self.up * 1j)
        restored = points * np.float32(self.side / size)
        restored[..., 0], restored[..., 1] = plane.real, plane.imag
        return restored

    def shares(self, points: Floats) -> NDArray[np.complex64]:
        """A picture's points as shares of the crop's side, from its top left corner."""
        return np.asarray((flat(points) - self.centre) / (self.up * 1j) + (0.5 + 0.5j))

    def mismatch(self, other: Self) -> float:
        """How differently the two frame a subject; at 1, landmarks begin to suffer."""
        shift = abs(self.centre - other.centre) / other.side
        growth = abs(log(self.side / other.side))
        turn = abs(phase(unit(self.up) / unit(other.up)))
        return max(shift / 0.135, growth / 0.3, turn / 0.6)
