"""Painting a hand so that its shape can be read: far parts first, each with an outline."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import pairwise

import numpy as np

from sonqol.rendering.anatomy import (
    FINGERS,
    INDEX,
    KNUCKLES,
    LITTLE,
    MIDDLE,
    THUMB,
    WRIST,
    Arm,
    Places,
    Reals,
    palm_facing,
)
from sonqol.rendering.canvas import LOWER_EDGE, Canvas, Capsule, Colour, mix

SKIN, SKIN_LIGHT, SKIN_SHADE = (224, 172, 140), (238, 192, 162), (190, 132, 104)
LINE = (104, 62, 48)
_NAIL = (250, 220, 210)

# The radius at each landmark, in palm lengths: the wrist, then each finger from its root.
_RADII = np.array([
    0.22,
    0.17, 0.12, 0.097, 0.082,
    0.1, 0.087, 0.076, 0.067,
    0.1, 0.088, 0.078, 0.069,
    0.095, 0.083, 0.074, 0.066,
    0.087, 0.075, 0.066, 0.059,
])  # fmt: skip
_PALM = [WRIST, THUMB[0], *KNUCKLES]
_TO_LIGHT = -0.08 - 0.16j
_FOLD_COSINE = 0.6


class HandPainter:
    """`shadow`, from 0 to 1, darkens a hand that is behind the other."""

    def __init__(self, canvas: Canvas, arm: Arm, shadow: float) -> None:
        self._canvas = canvas
        self._arm = arm
        self._radii = _RADII * arm.palm
        self._skin, self._light, self._shade, self._nail = (
            mix(colour, LINE, 0.3 * shadow) for colour in (SKIN, SKIN_LIGHT, SKIN_SHADE, _NAIL)
        )

    def paint(self) -> None:
        arm = self._arm
        if arm.hand.imag.min() > LOWER_EDGE + 0.1:
            return
        # The palm gives way to a finger that is about level with it.
        palm_depth = arm.depth[KNUCKLES].mean() * 0.7 + 0.05 * arm.palm
        parts: list[tuple[float, Callable[[], None]]] = [(palm_depth, self._palm)]
        for finger in FINGERS:
            for run in self._runs(finger):
                parts.append((arm.depth[run].mean(), partial(self._finger, run)))
        for _, paint_part in sorted(parts, key=lambda part: -part[0]):
            paint_part()

    def _runs(self, finger: list[int]) -> Iterator[list[int]]:
        """A finger's joints, cut wherever it folds and so may hide a part of itself."""
        bones = np.diff(self._arm.hand[finger])
        lengths = np.hypot(abs(bones), np.diff(self._arm.depth[finger]))
        start = 0
        for joint in (1, 2):
            along = (bones[joint] * bones[start].conjugate()).real
            if along < _FOLD_COSINE * lengths[start] * lengths[joint]:
                yield finger[start : joint + 1]
                start = joint
        yield finger[start:]

    def _palm(self) -> None:
        arm, canvas, wrist = self._arm, self._canvas, self._arm.hand[WRIST]
        thumb, index, middle, little = arm.hand[[THUMB[1], INDEX[0], MIDDLE[0], LITTLE[0]]] - wrist
        heel, web = 0.65 * little - 0.25 * middle, 0.5 * thumb + 0.25 * index
        corners = np.r_[arm.hand[_PALM], wrist + heel, wrist + web]
        radii = np.r_[self._radii[_PALM], 0.16 * arm.palm, 0.14 * arm.palm]
        canvas.blob(corners, radii + canvas.pixel, LINE)
        canvas.blob(corners, radii, self._shade)
        canvas.blob(corners, radii - 0.03 * arm.palm, self._skin)
        joint = 0.85 * self._radii[WRIST]
        canvas.capsules((wrist, wrist + (arm.elbow - wrist) * 0.2, joint, joint, self._skin))
        # Creases tell the palm from the back, as nails do the other way.
        if palm_facing(arm.hand, arm.outward) > 0.15 * arm.palm**2:
            for crease in (
                [little * 0.8, (little + middle) * 0.4, (index + middle) * 0.45],
                [index * 0.8, (index + middle) * 0.33, middle * 0.42, middle * 0.15],
            ):
                canvas.stroke(wrist + np.array(crease), 0.02 * arm.palm, self._shade)

    def _finger(self, run: list[int]) -> None:
        joints, radii = self._arm.hand[run], self._radii[run]
        # The outline starts short of the root, so that the finger grows out of what is behind it.
        outlined, widths = joints.copy(), radii.copy()
        outlined[0], widths[0] = (joints[0] + joints[1]) / 2, (radii[0] + radii[1]) / 2
        root = mix(self._skin, self._shade, 0.3)
        capsules = [
            *_rod(outlined, widths + self._canvas.pixel, LINE),
            *_rod(outlined, widths, self._shade),
            (joints[0], outlined[0], radii[0] * 0.9, widths[0] * 0.95, root),
            *_rod(joints + _TO_LIGHT * radii, radii * 0.78, self._skin),
            *_rod(outlined + 2 * _TO_LIGHT * radii, radii * 0.3, self._light),
        ]
        if self._nail_shows(run[-1]):
            cuticle, radius = joints[-1] + (joints[-2] - joints[-1]) * 0.22, radii[-1] * 0.62
            capsules.append((cuticle, joints[-1], radius, radius, self._nail))
        self._canvas.capsules(*capsules)

    def _nail_shows(self, joint: int) -> bool:
        if all(joint != finger[-1] for finger in FINGERS[1:]):
            return False
        hand = self._arm.hand
        across, bone = hand[INDEX[0]] - hand[LITTLE[0]], hand[joint] - hand[joint - 1]
        return bool(
            self._arm.outward * (across.conjugate() * bone).imag < -0.03 * self._arm.palm**2
        )


def _rod(joints: Places, radii: Reals, colour: Colour) -> list[Capsule]:
    bones = zip(pairwise(joints.tolist()), pairwise(radii.tolist()), strict=True)
    return [(start, end, thick, thin, colour) for (start, end), (thick, thin) in bones]
