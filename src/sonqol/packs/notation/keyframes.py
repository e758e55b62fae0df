"""Solves a hand clause's keyframes into arm poses."""

from dataclasses import dataclass

import numpy as np

from sonqol.packs.notation import arm_model
from sonqol.packs.notation.arm_model import DIRECTION, JOINTS, MIRROR, ROLL, WRIST
from sonqol.packs.notation.hand_model import compute_joints, locate_point, normalize
from sonqol.packs.notation.signer import SignerParameters
from sonqol.packs.notation.syntax import DIRECTIONS, Array, Contact, HandClause, Keyframe

LEFT, RIGHT = 0, 1

_SPACE_LOCATIONS = ("front", "side", "opposite-side")
_BODY_OFFSET_FRACTION = 0.25
_RELAXATION_ITERATIONS = 2


@dataclass(frozen=True, eq=False)
class SolvedClause:
    """A clause with a pose for each keyframe, in the coordinates of a right arm."""

    clause: HandClause
    poses: Array
    vector_scale: Array
    """Multiplies the clause's displacements and effect axes."""


def solve_clause(
    clause: HandClause,
    signer: SignerParameters,
    side: int,
    *,
    mirror_directions: bool = False,
    mirror_movement: bool = False,
    other: SolvedClause | None = None,
) -> SolvedClause:
    """`other` is the opposite hand, which contacts with `on_other_hand` refer to."""
    direction_scale = MIRROR if mirror_directions else np.ones(3)
    vector_scale = (MIRROR if mirror_movement else np.ones(3)) * signer.amplitude_scale
    poses: list[Array] = []
    for index, keyframe in enumerate(clause.keyframes):
        pose = _orient_hand(keyframe, signer, side, direction_scale)
        if contact := keyframe.contact:
            point = locate_point(contact.point, keyframe.handshape, pose[JOINTS])
            target = _locate_target(contact, signer, other, index)
            target = target + direction_scale * contact.offset
        else:
            point, target = np.zeros(3), poses[-1][WRIST]
        target = target + vector_scale * keyframe.displacement
        _position_hand(pose, point * signer.palm_length, target, signer.wrist_relaxation)
        poses.append(pose)
    return SolvedClause(clause, np.array(poses), vector_scale)


def _orient_hand(
    keyframe: Keyframe, signer: SignerParameters, side: int, direction_scale: Array
) -> Array:
    pose = np.zeros(arm_model.POSE_SIZE)
    direction = normalize(direction_scale * keyframe.finger_direction)
    pose[ROLL] = arm_model.compute_roll(direction, direction_scale * keyframe.palm_direction)
    pose[ROLL] += signer.roll_offset[side]
    tilt = signer.upward_tilt * (1 - abs(direction[1])) * np.array(DIRECTIONS["up"])
    pose[DIRECTION] = normalize(direction + tilt + signer.direction_offset[side])
    pose[JOINTS] = compute_joints(keyframe.handshape) + signer.joint_offset
    return pose


def _position_hand(pose: Array, point: Array, target: Array, relaxation: float) -> None:
    """Set `pose` in place so that the local `point` is at `target`, with the wrist relaxed."""
    written_direction = pose[DIRECTION].copy()
    for _ in range(_RELAXATION_ITERATIONS):
        pose[WRIST] = target - point @ arm_model.compute_basis(pose)
        forearm = normalize(pose[WRIST] - arm_model.solve_elbow(pose))
        pose[DIRECTION] = normalize(written_direction + relaxation * forearm)
    pose[WRIST] = target - point @ arm_model.compute_basis(pose)


def _locate_target(
    contact: Contact, signer: SignerParameters, other: SolvedClause | None, index: int
) -> Array:
    if not contact.on_other_hand:
        fraction = 1 if contact.location in _SPACE_LOCATIONS else _BODY_OFFSET_FRACTION
        location = np.array(arm_model.LOCATIONS[contact.location])
        # A lateral offset at the midline would separate or cross two hands that touch there.
        return np.asarray(location + fraction * signer.space_offset * (location[0] != 0, 1, 1))
    assert other is not None
    index = min(index, len(other.poses) - 1)
    pose = other.poses[index]
    if contact.location in arm_model.ARM_POINTS:
        position = arm_model.locate_arm_point(contact.location, pose)
    else:
        handshape = other.clause.keyframes[index].handshape
        point = locate_point(contact.location, handshape, pose[JOINTS]) * signer.palm_length
        position = pose[WRIST] + point @ arm_model.compute_basis(pose)
    return np.asarray(MIRROR * position)
