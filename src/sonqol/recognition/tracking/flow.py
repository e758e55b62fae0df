"""Where a hand went between two pictures, by optical flow: a tenth of a network's cost."""

import cv2
import numpy as np

from sonqol.recognition.tracking.crop import Crop, flat
from sonqol.recognition.tracking.detections import Hand
from sonqol.recognition.tracking.view import View

_PATCH_SIZE = 48
_LIKENESS_SIZE = 32
_CHANGED_LEVELS = 20
_FINGER_ROOM = 5
_PALM_AND_KNUCKLES = [0, 1, 2, 5, 6, 9, 10, 13, 14, 17, 18]


def hand_shift(hand: Hand, after: View) -> tuple[complex, float]:
    """The shift in pixels, and how far the points disagree on it, as a share of the crop."""
    crop, before, points = hand.crop, hand.view, hand.points
    patch = Crop(crop.centre, -2j * crop.side)
    first, second = (
        cv2.cvtColor(view.cut(patch, _PATCH_SIZE), cv2.COLOR_RGB2GRAY) for view in (before, after)
    )
    scale = patch.side / _PATCH_SIZE
    positions = (flat(points[_PALM_AND_KNUCKLES]) - patch.centre) / scale + _PATCH_SIZE * (
        0.5 + 0.5j
    )
    starts = positions.astype(np.complex64).view(np.float32).reshape(-1, 2)
    ends, _, _ = cv2.calcOpticalFlowPyrLK(
        first, second, starts, starts.copy(), winSize=(11, 11), maxLevel=1
    )
    shifts = np.asarray((ends - starts) * scale, np.float32)
    middle = len(shifts) // 2
    shift = complex(*np.sort(shifts, 0)[middle])
    return shift, float(np.sort(np.abs(flat(shifts) - shift))[middle]) / crop.side


def hand_change(hand: Hand, after: View, shift: complex) -> float:
    """The share of the hand, and of a rim around it, that looks different once it has moved."""
    patch = hand.crop.moved(0, 0.8)
    positions = patch.shares(hand.points) * _LIKENESS_SIZE
    outline = cv2.convexHull(np.column_stack([positions.real, positions.imag]).astype(np.int32))
    inside = np.zeros((_LIKENESS_SIZE, _LIKENESS_SIZE), np.uint8)
    cv2.fillConvexPoly(inside, outline, (1,))
    cv2.polylines(inside, [outline], True, (1,), _FINGER_ROOM)
    difference = cv2.absdiff(
        hand.view.cut(patch, _LIKENESS_SIZE), after.cut(patch.moved(shift), _LIKENESS_SIZE)
    )
    changed = difference[inside > 0].max(axis=1, initial=0) > _CHANGED_LEVELS
    return np.count_nonzero(changed) / len(changed) if len(changed) else 1
