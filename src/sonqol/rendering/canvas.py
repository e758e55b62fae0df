"""Smooth flat shapes, placed in body units on a square RGB picture."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import cv2
import numpy as np
from numpy.typing import NDArray

from sonqol.rendering.anatomy import Places, Reals

Colour = tuple[float, float, float]
Picture = NDArray[np.uint8]
Path = Places | Sequence[complex]
Capsule = tuple[complex, complex, float, float, Colour]
"""A rounded rod from one place to another, with its radius at each."""

_SUBPIXEL_BITS = 4
_CIRCLE = np.exp(2j * np.pi * np.arange(40) / 40)
_HALF_CIRCLE = np.exp(1j * np.linspace(-np.pi / 2, np.pi / 2, 9))

# The lower edge stays put, so that resting hands are out of sight however far the view widens.
LOWER_EDGE = 1.5
_NARROWEST, _WIDEST = 2.8, 6.0


@dataclass(frozen=True)
class View:
    """The square of body space that `size` pixels show."""

    size: int
    width: float

    @classmethod
    def showing(cls, places: Places, size: int) -> Self:
        needed = max(2 * abs(places.real).max(), LOWER_EDGE - places.imag.min()) + 0.2
        return cls(size, float(np.clip(needed, _NARROWEST, _WIDEST)))


def mix(first: Colour, second: Colour, share: float) -> Colour:
    red, green, blue = (a + (b - a) * share for a, b in zip(first, second, strict=True))
    return red, green, blue


class Canvas:
    def __init__(self, view: View, picture: Picture) -> None:
        self.picture = picture
        self._scale = view.size / view.width
        self._corner = complex(-view.width / 2, LOWER_EDGE - view.width)

    @property
    def pixel(self) -> float:
        """The width of a pixel, in body units."""
        return 1 / self._scale

    def _pixels(self, path: Path) -> NDArray[np.int32]:
        places = (np.asarray(path, np.complex128) - self._corner) * (
            self._scale * 2**_SUBPIXEL_BITS
        )
        return np.asarray(places.view(np.float64).reshape(-1, 2), np.int32)

    def polygon(self, path: Path, colour: Colour) -> None:
        cv2.fillPoly(self.picture, [self._pixels(path)], colour, cv2.LINE_AA, _SUBPIXEL_BITS)

    def convex(self, path: Path, colour: Colour) -> None:
        cv2.fillConvexPoly(self.picture, self._pixels(path), colour, cv2.LINE_AA, _SUBPIXEL_BITS)

    def blob(self, centres: Places, radii: Reals, colour: Colour) -> None:
        """The convex hull of some discs."""
        rims = centres[:, None] + radii[:, None] * _CIRCLE[::2]
        hull = cv2.convexHull(self._pixels(rims.ravel()))
        cv2.fillConvexPoly(self.picture, hull, colour, cv2.LINE_AA, _SUBPIXEL_BITS)

    def ellipse(self, centre: complex, width: float, height: float, colour: Colour) -> None:
        self.convex(centre + _CIRCLE.real * width + 1j * _CIRCLE.imag * height, colour)

    def capsules(self, *capsules: Capsule) -> None:
        """In order. Working out many outlines at once is far quicker than one by one."""
        starts, ends, thick, thin = np.array([one[:4] for one in capsules], complex).T[..., None]
        caps = _HALF_CIRCLE * np.exp(1j * np.angle(ends - starts))
        outlines = self._pixels(np.hstack([ends + caps * thin, starts - caps * thick]))
        for outline, capsule in zip(outlines.reshape(len(caps), -1, 2), capsules, strict=True):
            cv2.fillConvexPoly(self.picture, outline, capsule[-1], cv2.LINE_AA, _SUBPIXEL_BITS)

    def stroke(self, path: Path, width: float, colour: Colour) -> None:
        thickness = max(1, round(width * self._scale))
        line = [self._pixels(path)]
        cv2.polylines(self.picture, line, False, colour, thickness, cv2.LINE_AA, _SUBPIXEL_BITS)
