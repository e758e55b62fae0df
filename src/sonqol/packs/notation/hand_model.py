"""Forward kinematics of a right hand, in MediaPipe's 21 landmarks.

Local axes are radial (toward the thumb), distal and palmar. The origin is the wrist, and the unit
is the palm length, from the wrist to the middle knuckle.
"""

from functools import cache

import numpy as np

from sonqol.packs.notation.syntax import Array, FingerState, Handshape, Spacing, ThumbState

JOINT_COUNT = 25
"""Four angles for each finger (abduction, then three flexions), and three thumb bone vectors."""
FINGER_ANGLES = slice(0, 16)
THUMB_BONES = slice(16, 25)

_KNUCKLES = np.array([(0.23, 1.0, 0.02), (0, 1, 0), (-0.21, 0.93, 0.01), (-0.41, 0.8, 0.04)])
_FINGER_LENGTHS = np.array(
    [(0.46, 0.28, 0.22), (0.5, 0.3, 0.23), (0.46, 0.28, 0.22), (0.36, 0.22, 0.18)]
)
_THUMB_BASE = np.array([0.27, 0.27, 0.1])
_THUMB_LENGTHS = np.array([0.42, 0.32, 0.25])
_FINGERTIPS = [8, 12, 16, 20]

_FLEXION_DEGREES = {
    FingerState.STRAIGHT: (5, 2, 2),
    FingerState.CURVED: (22, 34, 22),
    FingerState.HOOKED: (12, 75, 48),
    FingerState.BENT: (68, 10, 5),
    FingerState.ANGLED: (38, 6, 4),
    FingerState.ROUNDED: (44, 62, 34),
    FingerState.PINCHED: (68, 37, 15),
    FingerState.CLOSED: (76, 92, 42),
}
_ABDUCTION_DEGREES = {
    Spacing.TOGETHER: (-3, -4, -5, -8),
    Spacing.SPREAD: (14, -1, -12, -27),
    Spacing.CROSSED: (-14, 12, 0, 0),
}
_CLOSED_ABDUCTION_DEGREES = (0, 4, 8, 12)
_THUMB_DIRECTIONS = {
    ThumbState.EXTENDED: ((0.75, 0.62, 0.15), (0.85, 0.5, 0.1), (0.97, 0.25, 0)),
    ThumbState.BESIDE: ((0.45, 0.87, 0.18), (0.1, 0.98, 0.12), (0.05, 1, 0.05)),
    ThumbState.OPPOSED: ((0.3, 0.55, 0.75), (0, 0.55, 0.83), (-0.1, 0.75, 0.6)),
    ThumbState.ACROSS: ((0.35, 0.82, 0.42), (-0.15, 0.75, 0.6), (-0.65, 0.6, 0.35)),
    ThumbState.BETWEEN: ((0.15, 0.9, 0.4), (-0.45, 0.85, 0.25), (-0.25, 0.95, 0.15)),
    ThumbState.HOOKED: ((0.75, 0.62, 0.2), (0.5, 0.8, 0.25), (-0.55, 0.75, 0.3)),
}
_THUMB_CONTACT_GAP = np.array([0.02, -0.08, 0.02])
_SOLVER_ITERATIONS = 12

HAND_POINTS: dict[str, tuple[list[int], tuple[float, float, float]]] = {
    "hand": ([0, 5, 9, 13, 17], (0, 0, 0)),
    "tip": (_FINGERTIPS, (0, 0, 0)),
    "thumb": ([4], (0, 0, 0)),
    "index": ([8], (0, 0, 0)),
    "middle": ([12], (0, 0, 0)),
    "ring": ([16], (0, 0, 0)),
    "little": ([20], (0, 0, 0)),
    "palm": ([0, 5, 9, 13, 17], (0, 0, 0.18)),
    "back": ([0, 5, 9, 13, 17], (0, 0, -0.18)),
    "knuckles": ([6, 10, 14, 18], (0, 0.08, 0)),
    "edge": ([17], (-0.13, -0.1, 0)),
    "thumbside": ([5], (0.2, -0.05, 0.15)),
    "heel": ([0], (0, 0.15, 0.2)),
    "wrist": ([0], (0, 0, 0)),
}
"""By name, the landmarks whose mean is the point, and a local offset to the skin."""


@cache
def compute_joints(handshape: Handshape) -> Array:
    """The `JOINT_COUNT` values of `handshape`. Callers must not modify the cached array."""
    abduction = np.where(
        [state is FingerState.CLOSED for state in handshape.fingers],
        _CLOSED_ABDUCTION_DEGREES,
        _ABDUCTION_DEGREES[handshape.spacing],
    )
    flexion = [_FLEXION_DEGREES[state] for state in handshape.fingers]
    angles = np.radians(np.column_stack([abduction, flexion]))
    if handshape.spacing is Spacing.CROSSED:
        angles[0, 1] += 0.2
    touching = [
        index
        for index, state in enumerate(handshape.fingers)
        if state in (FingerState.ROUNDED, FingerState.PINCHED)
    ]
    if touching:
        thumb = _solve_thumb(_compute_fingers(angles)[touching[:2], -1].mean(axis=0))
    else:
        thumb = np.array(_THUMB_DIRECTIONS[handshape.thumb])
    return np.concatenate([angles.ravel(), thumb.ravel()])


def compute_landmarks(joints: Array) -> Array:
    """`[..., 21, 3]` local landmarks for `[..., JOINT_COUNT]` joints."""
    batch = joints.shape[:-1]
    fingers = _compute_fingers(joints[..., FINGER_ANGLES].reshape(*batch, 4, 4))
    bones = normalize(joints[..., THUMB_BONES].reshape(*batch, 3, 3)) * _THUMB_LENGTHS[:, None]
    origin = np.zeros((*batch, 1, 3))
    thumb = _THUMB_BASE + np.concatenate([origin, bones.cumsum(axis=-2)], axis=-2)
    return np.concatenate([origin, thumb, fingers.reshape(*batch, 16, 3)], axis=-2)


def locate_point(name: str, handshape: Handshape, joints: Array) -> Array:
    """Local coordinates of a `HAND_POINTS` entry. `tip` is the mean of the selected fingertips."""
    indexes, offset = HAND_POINTS[name]
    if name == "tip":
        tips = dict(zip(_FINGERTIPS, handshape.fingers, strict=True))
        contact_states = (FingerState.ROUNDED, FingerState.PINCHED)
        indexes = (
            [tip for tip, state in tips.items() if state in contact_states]
            or [tip for tip, state in tips.items() if state is not FingerState.CLOSED]
            or [4]
        )
    return np.asarray(compute_landmarks(joints)[indexes].mean(axis=0) + offset)


def normalize(vectors: Array) -> Array:
    return np.asarray(vectors / (np.linalg.norm(vectors, axis=-1, keepdims=True) + 1e-9))


def _compute_fingers(angles: Array) -> Array:
    """`[..., 4 fingers, 4 landmarks, 3]` for `[..., 4, 4]` angles."""
    abduction, flexion = angles[..., :1], angles[..., 1:].cumsum(axis=-1)
    distal = np.cos(flexion)
    bones = np.stack([np.sin(abduction) * distal, np.cos(abduction) * distal, np.sin(flexion)], -1)
    chain = (bones * _FINGER_LENGTHS[..., None]).cumsum(axis=-2)
    return np.asarray(_KNUCKLES[:, None] + np.insert(chain, 0, 0, axis=-2))


def _solve_thumb(fingertip: Array) -> Array:
    """Bone directions that bring the thumb tip to `fingertip`, by FABRIK inverse kinematics."""
    bones = normalize(np.array(_THUMB_DIRECTIONS[ThumbState.OPPOSED])) * _THUMB_LENGTHS[:, None]
    chain = _THUMB_BASE + np.insert(bones.cumsum(axis=0), 0, 0, axis=0)
    for _ in range(_SOLVER_ITERATIONS):
        chain[3] = fingertip + _THUMB_CONTACT_GAP
        for bone in (2, 1):
            direction = normalize(chain[bone] - chain[bone + 1])
            chain[bone] = chain[bone + 1] + direction * _THUMB_LENGTHS[bone]
        for bone in range(3):
            direction = normalize(chain[bone + 1] - chain[bone])
            chain[bone + 1] = chain[bone] + direction * _THUMB_LENGTHS[bone]
    return normalize(np.diff(chain, axis=0))
