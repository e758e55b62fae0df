"""Painting the figure: backdrop, torso, head and arms."""

import cv2
import numpy as np

from sonqol.rendering.anatomy import WRIST, Arm, Figure, Places
from sonqol.rendering.canvas import Canvas, Picture, View, mix
from sonqol.rendering.hand import LINE, SKIN, SKIN_LIGHT, SKIN_SHADE, HandPainter

_BACKDROP = (214, 227, 236)
_SHIRT, _SHIRT_LIGHT, _SHIRT_LINE = (30, 62, 92), (48, 92, 128), (16, 36, 58)
_HAIR, _LIPS, _WHITE = (52, 38, 34), (176, 92, 88), (250, 248, 244)

_TURN = np.linspace(0, 2 * np.pi, 48)
_ARC = np.linspace(-1, 1, 9)
# Narrower toward the chin.
_FACE = 0.25 * np.cos(_TURN) * (1 - 0.16 * np.maximum(np.sin(_TURN), 0) ** 2) + 0.33j * np.sin(
    _TURN
)
_FRINGE = np.array([
    -0.26 + 0.00j, -0.27 - 0.14j, -0.2 - 0.29j, -0.08 - 0.36j, 0.08 - 0.36j, 0.2 - 0.29j,
    0.27 - 0.14j, 0.26 + 0.00j, 0.225 - 0.06j, 0.195 - 0.15j, 0.12 - 0.235j, 0.04 - 0.205j,
    -0.07 - 0.18j, -0.19 - 0.16j, -0.225 - 0.07j,
])  # fmt: skip


class Painter:
    def __init__(self, view: View, assumed_body: bool = False) -> None:
        self._view = view
        self._backdrop = np.full((view.size, view.size, 3), _BACKDROP, np.uint8)
        if assumed_body:
            _caption(self._backdrop, "body assumed")

    def paint(self, figure: Figure) -> Picture:
        canvas = Canvas(self._view, self._backdrop.copy())
        right, left = sorted((arm.shoulder for arm in figure.arms), key=lambda place: place.real)
        _torso(canvas, left, right, figure.nose)
        for arm in figure.arms:
            _sleeve(canvas, arm.shoulder + 0.03j, arm.elbow, 0.135, 0.11)
        _head(canvas, figure.nose)
        # Both sleeves first: a sleeve that hid the other hand would hide the sign.
        for arm in figure.arms:
            _forearm(canvas, arm)
        far, near = figure.arms
        apart = abs(far.hand.mean() - near.hand.mean())
        HandPainter(canvas, far, shadow=float(np.interp(apart, [0.3, 0.6], [1, 0]))).paint()
        HandPainter(canvas, near, shadow=0).paint()
        return canvas.picture


def _caption(picture: Picture, text: str) -> None:
    size = len(picture)
    corner = (size // 40, size // 18)
    cv2.putText(picture, text, corner, _SHIRT_LIGHT, cv2.FontFace("sans"), max(size // 30, 8))


def _torso(canvas: Canvas, left: complex, right: complex, nose: complex) -> None:
    # The shoulders slope up to meet a head that is held high.
    collar = (left + right) / 2 * 0.6 + 0.4 * nose + 0.06j
    # A high collar, so that hands under the chin are not skin against skin.
    canvas.capsules((collar + 0.05j, nose + 0.2j, 0.17, 0.14, mix(_SHIRT, _SHIRT_LINE, 0.5)))
    outline: Places = np.array([
        *(collar + 0.17 * _ARC - 0.05j * _ARC**2), left + 0.04 - 0.095j, left + 0.35j,
        0.43 + 1.1j, 0.48 + 1.7j, -0.48 + 1.7j, -0.43 + 1.1j, right + 0.35j, right - 0.04 - 0.095j,
    ])  # fmt: skip
    canvas.polygon(outline, _SHIRT)
    canvas.ellipse(nose + 0.18j, 0.122, 0.14, SKIN_SHADE)


def _sleeve(canvas: Canvas, start: complex, end: complex, thick: float, thin: float) -> None:
    canvas.capsules(
        (start, end, thick, thin, _SHIRT_LINE),
        (start, end, thick - 0.012, thin - 0.012, mix(_SHIRT, _SHIRT_LIGHT, 0.4)),
        (start - 0.015j, end - 0.015j, thick * 0.55, thin * 0.55, _SHIRT_LIGHT),
    )


def _forearm(canvas: Canvas, arm: Arm) -> None:
    wrist, radius = complex(arm.hand[WRIST]), 0.22 * arm.palm
    cuff = wrist + (arm.elbow - wrist) * 0.35
    _sleeve(canvas, arm.elbow, cuff, 0.11, radius + 0.03)
    bare = wrist + (arm.elbow - wrist) * 0.25
    canvas.capsules(
        (bare, wrist, radius * 1.1 + canvas.pixel, radius + canvas.pixel, LINE),
        (bare, wrist, radius * 1.1, radius, SKIN_SHADE),
        (bare, wrist, radius * 0.85, radius * 0.75, SKIN),
    )


def _head(canvas: Canvas, nose: complex) -> None:
    centre = nose - 0.075j
    canvas.ellipse(centre - 0.1j, 0.285, 0.29, _HAIR)
    for side in (-1, 1):
        canvas.ellipse(centre + 0.25 * side + 0.03j, 0.036, 0.065, SKIN_SHADE)
    canvas.convex(centre + _FACE, SKIN_SHADE)
    canvas.convex(centre - 0.008j + _FACE * 0.95, mix(SKIN, SKIN_SHADE, 0.4))
    canvas.convex(centre - 0.015j + _FACE * 0.86, SKIN)
    canvas.polygon(centre + _FRINGE, _HAIR)
    for side in (-1, 1):
        eye = nose + 0.1 * side - 0.1j
        canvas.ellipse(eye - 0.006j, 0.047, 0.024, _HAIR)
        canvas.ellipse(eye + 0.002j, 0.042, 0.02, _WHITE)
        canvas.ellipse(eye, 0.02, 0.021, _HAIR)
        canvas.stroke(eye - 0.072j + 0.052 * _ARC + 0.014j * _ARC**2, 0.012, _HAIR)
    canvas.capsules((nose - 0.09j, nose - 0.005j, 0.008, 0.016, SKIN_LIGHT))
    canvas.stroke(
        nose + 0.032j + 0.038 * _ARC - 0.016j * _ARC**2, 0.008, mix(SKIN_SHADE, LINE, 0.3)
    )
    upper_lip = nose + 0.107j + 0.075 * _ARC - 0.008j * _ARC**2
    canvas.polygon(np.r_[upper_lip, upper_lip[::-1] + 0.028j * (1 - _ARC**2)], _LIPS)
