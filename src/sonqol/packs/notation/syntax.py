"""The parsed form of a notation line.

Vectors are in body units (shoulder widths): x is toward the signer's left, y is down and z is
toward the signer's back.
"""

from dataclasses import dataclass
from enum import StrEnum

import numpy as np
from numpy.typing import NDArray

type Vector = tuple[float, float, float]
type Array = NDArray[np.float64]

ZERO: Vector = (0, 0, 0)
CENTIMETERS_PER_UNIT = 35
DIRECTIONS: dict[str, Vector] = {
    "up": (0, -1, 0),
    "down": (0, 1, 0),
    "left": (1, 0, 0),
    "right": (-1, 0, 0),
    "in": (0, 0, 1),
    "out": (0, 0, -1),
}


class FingerState(StrEnum):
    STRAIGHT = "straight"
    CURVED = "curved"
    HOOKED = "hooked"
    BENT = "bent"
    ANGLED = "angled"
    ROUNDED = "rounded"
    PINCHED = "pinched"
    CLOSED = "closed"


class ThumbState(StrEnum):
    EXTENDED = "extended"
    BESIDE = "beside"
    OPPOSED = "opposed"
    ACROSS = "across"
    BETWEEN = "between"
    HOOKED = "hooked"


class Spacing(StrEnum):
    TOGETHER = "together"
    SPREAD = "spread"
    CROSSED = "crossed"


@dataclass(frozen=True)
class Handshape:
    fingers: tuple[FingerState, ...] = (FingerState.CLOSED,) * 4
    """From the index finger to the little finger."""
    thumb: ThumbState = ThumbState.ACROSS
    """Ignored when a finger is rounded or pinched, as the thumb then touches that finger."""
    spacing: Spacing = Spacing.TOGETHER


@dataclass(frozen=True)
class Contact:
    """The hand's `point` is at `location` plus `offset`."""

    point: str
    location: str
    on_other_hand: bool = False
    offset: Vector = ZERO


class EffectKind(StrEnum):
    ARC = "arc"
    SHAKE = "shake"
    TAP = "tap"
    CIRCLE = "circle"
    TWIST = "twist"
    NOD = "nod"
    WAVE = "wave"
    WIGGLE = "wiggle"
    RUB = "rub"


@dataclass(frozen=True)
class Effect:
    """A movement superimposed on the path into a keyframe. `axes` include the amplitude."""

    kind: EffectKind
    axes: tuple[Vector, ...] = ()


@dataclass(frozen=True)
class Keyframe:
    """With no `contact`, the wrist is at its previous position plus `displacement`."""

    handshape: Handshape
    finger_direction: Vector
    palm_direction: Vector
    contact: Contact | None = None
    displacement: Vector = ZERO
    effects: tuple[Effect, ...] = ()


@dataclass(frozen=True)
class HandClause:
    keyframes: tuple[Keyframe, ...]
    repeat_count: int = 1
    duration_scale: float = 1.0


class Symmetry(StrEnum):
    """How the left hand derives from the right hand's clause."""

    MIRRORED = "both"
    ALTERNATING = "alternating"
    PARALLEL = "parallel"


@dataclass(frozen=True)
class Movement:
    """What both hands do at one time. A simple sign is one movement."""

    right: HandClause
    left: HandClause | Symmetry | None = None


type Form = tuple[Movement, ...]


@dataclass(frozen=True)
class NotationLine:
    """One variant of one sign."""

    sign_id: str
    forms: tuple[Form, ...]
    """One for each alternative that the line gives with `/`."""
    line_number: int = 1
    remark: str = ""
