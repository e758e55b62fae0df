"""What the networks saw in one picture, in its pixels."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np

from sonqol.recognition.track import ELBOWS, NOSE, SHOULDERS, WRISTS, Floats
from sonqol.recognition.tracking.crop import Crop, flat, unit
from sonqol.recognition.tracking.view import View

SIDES = (0, 1)
"""The signer's left, then right."""

_SAME_HAND = 0.1
_SAME_PLACE = 0.2


@dataclass(frozen=True, eq=False)
class Person:
    score: float
    face: Crop
    crop: Crop
    """The crop for the pose network."""


@dataclass(frozen=True, eq=False)
class Body:
    view: View
    score: float
    points: Floats
    visibility: Floats
    crop: Crop
    """The crop for the next sampled frame."""

    @property
    def nose(self) -> complex:
        return complex(*self.points[NOSE, :2])

    @cached_property
    def shoulders(self) -> Crop:
        """Centred between the shoulders, and as wide as they are."""
        left, right = flat(self.points[SHOULDERS]).tolist()
        return Crop((left + right) / 2, unit(self.crop.up) * abs(left - right))

    def sees_wrist(self, side: int) -> float:
        return float(self.visibility[WRISTS[side]])

    def elbow(self, side: int) -> complex:
        return complex(*self.points[ELBOWS[side], :2])

    def wrist(self, side: int) -> complex:
        return complex(*self.points[WRISTS[side], :2])

    def around_wrist(self, side: int) -> Crop:
        """Where that hand is or, if it is out of the picture, where it would come in."""
        wrist, view = self.wrist(side), self.view
        nearest = complex(min(max(wrist.real, 0), view.width), min(max(wrist.imag, 0), view.height))
        return Crop(nearest, self.shoulders.up)

    def knuckles(self, side: int) -> complex:
        little, index = flat(self.points[[17 + side, 19 + side]]).tolist()
        return complex(2 * index + little) / 3


@dataclass(frozen=True, eq=False)
class Hand:
    view: View
    score: float
    points: Floats
    rightness: float
    """The probability that it has the shape of a right hand."""
    crop: Crop
    """The crop for the next sampled frame."""
    is_carried: bool = False
    """Whether its points were shifted from the previous sampled frame instead of inferred."""

    def carried(self, view: View, shift: complex) -> Self:
        points = self.points + np.array([shift.real, shift.imag, 0], np.float32)
        return replace(self, view=view, points=points, crop=self.crop.moved(shift), is_carried=True)

    @property
    def wrist(self) -> complex:
        return complex(*self.points[0, :2])

    @cached_property
    def palm(self) -> complex:
        return complex(flat(self.points[[0, 5, 17]]).sum()) / 3

    def is_over(self, other: Self) -> bool:
        """As touching hands are, and as two differing readings of one hand are."""
        return abs(self.palm - other.palm) < _SAME_PLACE * max(self.crop.side, other.crop.side)

    def is_at(self, points: Floats) -> bool:
        """Whether those landmarks are of this very hand. Never, if they are NaN."""
        apart = np.abs(flat(self.points) - flat(points)).mean()
        return bool(apart < _SAME_HAND * self.crop.side)
