"""The figure's proportions, and guesses for what a recording does not show.

A place in the picture is a complex number, x + iy, in shoulder widths, so that turning is
multiplying. Depth grows away from the viewer. Pairs are the signer's left, then right.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

Places = NDArray[np.complex128]
Reals = NDArray[np.float64]

OUTWARD = (1.0, -1.0)
NOSE_AT_REST = -0.6j
UPPER_ARM = 0.85
FOREARM = 0.78

WRIST = 0
THUMB, INDEX, MIDDLE, RING, LITTLE = FINGERS = [list(range(n, n + 4)) for n in range(1, 21, 4)]
KNUCKLES = [finger[0] for finger in FINGERS[1:]]

# A relaxed left hand, palm to the viewer and fingers down, in palm lengths from the wrist.
RELAXED_HAND = np.array([
    0,
    0.26 + 0.16j, 0.44 + 0.44j, 0.50 + 0.72j, 0.52 + 0.95j,
    0.26 + 0.98j, 0.29 + 1.38j, 0.29 + 1.61j, 0.28 + 1.80j,
    0.04 + 1.00j, 0.05 + 1.44j, 0.05 + 1.70j, 0.04 + 1.90j,
    -0.16 + 0.95j, -0.17 + 1.35j, -0.17 + 1.60j, -0.16 + 1.80j,
    -0.34 + 0.84j, -0.38 + 1.15j, -0.39 + 1.35j, -0.38 + 1.53j,
])  # fmt: skip


@dataclass(frozen=True, eq=False)
class Arm:
    """An arm at one moment. `palm` is the length of the palm, which sets the hand's thickness."""

    shoulder: complex
    elbow: complex
    hand: Places
    depth: Reals
    palm: float
    outward: float


@dataclass(frozen=True, eq=False)
class Figure:
    """The signer at one moment. The arm that is nearer the viewer comes last."""

    nose: complex
    arms: tuple[Arm, ...]


def palm_facing(hand: Places, outward: float) -> float:
    """Positive when the viewer sees the palm, negative for the back, near 0 for the edge."""
    index, little = hand[[INDEX[0], LITTLE[0]]] - hand[WRIST]
    return float(outward * (index.conjugate() * little).imag)


def palm_length(hands: Places, depths: Reals) -> float:
    """From the least foreshortened views of a hand, `[looks, 21]`."""
    starts, ends = [WRIST, WRIST, INDEX[0]], [INDEX[0], LITTLE[0], LITTLE[0]]
    spans = np.hypot(abs(hands[:, ends] - hands[:, starts]), depths[:, ends] - depths[:, starts])
    lengths = (spans / abs(RELAXED_HAND[ends] - RELAXED_HAND[starts])).max(axis=1)
    return float(np.clip(np.median(lengths), 0.15, 0.6))


def assumed_depth(hand: Places, outward: float, palm: float) -> Reals:
    """Fingers bend only toward the palm, and one that looks short is bent far."""
    toward_palm = -1.0 if palm_facing(hand, outward) >= 0 else 1.0
    depth = np.zeros(len(hand))
    for finger in FINGERS:
        full = abs(np.diff(RELAXED_HAND[finger])) * palm
        hidden = np.sqrt(np.maximum(full**2 - abs(np.diff(hand[finger])) ** 2, 0))
        depth[finger[1:]] = toward_palm * np.cumsum(0.5 * hidden + 0.02 * palm)
    return depth


def assumed_elbow(wrist: Places, outward: float) -> Places:
    """Two-bone inverse kinematics, with the hand before the body and the elbow hanging down."""
    flat = wrist - outward / 2
    spare = np.sqrt(np.maximum((UPPER_ARM + FOREARM) ** 2 - abs(flat) ** 2, 0))
    reach = np.stack([flat.real, flat.imag, -np.minimum(spare, 0.6)], axis=-1)
    distance = np.linalg.norm(reach, axis=-1, keepdims=True)
    axis = reach / distance
    along = np.minimum((UPPER_ARM**2 - FOREARM**2 + distance**2) / (2 * distance), UPPER_ARM)
    hanging = np.array([0.45 * outward, 1.0, 0.6])
    aside = hanging - axis * (axis @ hanging)[..., None]
    aside /= np.linalg.norm(aside, axis=-1, keepdims=True) + 1e-9
    elbow = axis * along + aside * np.sqrt(UPPER_ARM**2 - along**2)
    places: Places = outward / 2 + elbow[..., 0] + 1j * elbow[..., 1]
    return places
