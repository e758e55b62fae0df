"""Body locations, and the kinematics of a right arm. The left arm is solved as its mirror image.

A pose is one vector (wrist, finger direction, roll, hand joints), so linear interpolation between
two poses rotates the forearm through its anatomical range.
"""

import numpy as np

from sonqol.packs.notation.hand_model import JOINT_COUNT, compute_landmarks, normalize
from sonqol.packs.notation.syntax import Array, Vector

WRIST = slice(0, 3)
DIRECTION = slice(3, 6)
ROLL = 6
JOINTS = slice(7, 7 + JOINT_COUNT)
POSE_SIZE = JOINTS.stop

MIRROR = np.array([-1.0, 1, 1])
SHOULDER = np.array([-0.5, 0, 0])

_MIDLINE_LOCATIONS: dict[str, Vector] = {
    "crown": (0, -1.08, -0.1),
    "forehead": (0, -0.8, -0.33),
    "nose": (0, -0.56, -0.4),
    "mouth": (0, -0.44, -0.36),
    "chin": (0, -0.32, -0.34),
    "neck": (0, -0.16, -0.2),
    "chest": (0, 0.28, -0.33),
    "belly": (0, 0.84, -0.35),
    "face": (0, -0.55, -0.7),
    "front": (0, 0.24, -0.8),
}
_LATERAL_LOCATIONS: dict[str, Vector] = {
    "head": (-0.25, -0.87, -0.1),
    "temple": (-0.22, -0.73, -0.24),
    "eye": (-0.11, -0.66, -0.34),
    "ear": (-0.26, -0.6, -0.08),
    "cheek": (-0.17, -0.48, -0.28),
    "shoulder": (-0.42, -0.04, -0.14),
    "breast": (-0.27, 0.28, -0.33),
    "waist": (-0.4, 1.05, -0.2),
    "side": (-0.47, 0.22, -0.75),
}
LOCATIONS = (
    _MIDLINE_LOCATIONS
    | _LATERAL_LOCATIONS
    | {f"opposite-{name}": (-x, y, z) for name, (x, y, z) in _LATERAL_LOCATIONS.items()}
)
"""For the right hand. A lateral location is on the hand's own side of the body."""
ARM_POINTS = ("forearm", "elbow", "upperarm")

_UPPER_ARM_LENGTH = 0.85
_FOREARM_LENGTH = 0.74
_ELBOW_POLE = np.array([-0.55, 1.0, 0.0])
_ELBOW_COMPLIANCE = 0.3
_NEUTRAL_DIRECTION = normalize(np.array([0.6, -0.5, -0.6]))
_NEUTRAL_PALM = normalize(np.cross([0.0, -1, 0], _NEUTRAL_DIRECTION))
_NEUTRAL_PALM *= np.sign(_NEUTRAL_PALM[0])
_MAX_SUPINATION = np.radians(150)


def compute_roll(direction: Array, palm: Array) -> float:
    """Pronation in radians from the neutral palm direction for unit vector `direction`."""
    neutral = _compute_neutral_palm(direction)
    roll = np.arctan2(palm @ np.cross(neutral, direction), palm @ neutral)
    return float((roll + _MAX_SUPINATION) % (2 * np.pi) - _MAX_SUPINATION)


def compute_basis(poses: Array) -> Array:
    """`[..., 3, 3]`, whose rows are the hand's radial, distal and palmar axes."""
    direction = poses[..., DIRECTION]
    # Interpolation between opposite directions passes through neutral instead of through zero.
    shortfall = (1 - np.linalg.norm(direction, axis=-1, keepdims=True)).clip(0)
    distal = normalize(direction + shortfall**2 * _NEUTRAL_DIRECTION)
    neutral, roll = _compute_neutral_palm(distal), poses[..., ROLL, None]
    palmar = neutral * np.cos(roll) + np.cross(neutral, distal) * np.sin(roll)
    return np.stack([np.cross(distal, palmar), distal, palmar], axis=-2)


def compute_hand(poses: Array, palm_length: float) -> Array:
    """`[..., 21, 3]` landmarks in body units."""
    local = compute_landmarks(poses[..., JOINTS]) * palm_length
    return np.asarray(poses[..., None, WRIST] + local @ compute_basis(poses))


def solve_elbow(poses: Array) -> Array:
    """Two-bone inverse kinematics. The elbow hangs, and swivels to reduce the wrist's bend."""
    reach = poses[..., WRIST] - SHOULDER
    distance = np.linalg.norm(reach, axis=-1, keepdims=True).clip(0.2)
    axis = normalize(reach)
    along = (_UPPER_ARM_LENGTH**2 - _FOREARM_LENGTH**2 + distance**2) / (2 * distance)
    along = along.clip(max=_UPPER_ARM_LENGTH)
    pole = _ELBOW_POLE - _ELBOW_COMPLIANCE * poses[..., DIRECTION]
    lateral = normalize(pole - axis * (axis * pole).sum(axis=-1, keepdims=True))
    return np.asarray(SHOULDER + axis * along + lateral * np.sqrt(_UPPER_ARM_LENGTH**2 - along**2))


def locate_arm_point(name: str, pose: Array) -> Array:
    """The position of an `ARM_POINTS` entry."""
    elbow = solve_elbow(pose)
    joint = {"forearm": pose[WRIST], "elbow": elbow, "upperarm": SHOULDER}[name]
    return np.asarray((elbow + joint) / 2 + (0, -0.06, -0.08))


def _compute_neutral_palm(direction: Array) -> Array:
    """`_NEUTRAL_PALM` under the shortest rotation from `_NEUTRAL_DIRECTION` to `direction`."""
    scale = (direction @ _NEUTRAL_PALM) / (1 + direction @ _NEUTRAL_DIRECTION + 1e-9)
    return normalize(
        _NEUTRAL_PALM - np.asarray(scale)[..., None] * (_NEUTRAL_DIRECTION + direction)
    )
