"""Interpolates solved keyframes into a pose for each frame and hand."""

from dataclasses import replace

import numpy as np

from sonqol.packs.notation import arm_model
from sonqol.packs.notation.arm_model import DIRECTION, JOINTS, ROLL, WRIST
from sonqol.packs.notation.hand_model import FINGER_ANGLES, THUMB_BONES, compute_joints
from sonqol.packs.notation.keyframes import LEFT, RIGHT, SolvedClause, solve_clause
from sonqol.packs.notation.signer import SignerParameters
from sonqol.packs.notation.syntax import (
    Array,
    Effect,
    EffectKind,
    FingerState,
    Form,
    HandClause,
    Handshape,
    Movement,
    Symmetry,
    ThumbState,
)

FRAME_RATE = 30

_STROKE_SECONDS = 0.36
_RETURN_SECONDS = 0.2
_EFFECT_SECONDS = 0.7
_HOLD_SECONDS = 0.12
_MIN_MOVEMENT_SECONDS = 0.45
_TRANSITION_SECONDS = 0.3
_RISE_SECONDS = 0.4
_OSCILLATION_CYCLES = 2

_REST_POSE = np.concatenate(
    [
        (-0.5, 1.45, -0.35),
        (0.35, 0.75, -0.55),
        (0.5,),
        compute_joints(Handshape((FingerState.CURVED,) * 4, ThumbState.BESIDE)),
    ]
)


def compute_trajectory(form: Form, signer: SignerParameters) -> Array:
    """`[frames, 2, POSE_SIZE]` at `FRAME_RATE`: the left arm (mirrored), then the right."""
    movements = [_compute_movement(movement, signer) for movement in form]
    body = _join_sequences(movements, _TRANSITION_SECONDS * signer.duration_scale)
    rest = np.stack([_REST_POSE, _REST_POSE])
    rise, fall = (_compute_rise(rest, pose, signer) for pose in (body[0], body[-1]))
    return np.concatenate([rise, body, fall[::-1]])


def _compute_rise(rest: Array, pose: Array, signer: SignerParameters) -> Array:
    """The handshape and orientation form earlier than the wrist arrives."""
    phase = _sample_phase(_RISE_SECONDS * signer.duration_scale)
    rise = _interpolate(rest, pose, phase**0.6)
    rise[..., WRIST] = _interpolate(rest, pose, phase)[..., WRIST]
    return rise[phase >= 1 - signer.transition_fraction]


def _compute_movement(movement: Movement, signer: SignerParameters) -> Array:
    left, phase_shift = None, 0.0
    match movement.left:
        case HandClause() as clause:
            left = solve_clause(clause, signer, LEFT, mirror_directions=True, mirror_movement=True)
        case Symmetry() as symmetry:
            is_parallel = symmetry is Symmetry.PARALLEL
            left = solve_clause(movement.right, signer, LEFT, mirror_movement=is_parallel)
            if symmetry is Symmetry.ALTERNATING:
                left, phase_shift = replace(left, poses=left.poses[::-1]), np.pi
    right = solve_clause(movement.right, signer, RIGHT, other=left)
    hands = [
        _compute_hand(left, signer, phase_shift) if left else _REST_POSE[None],
        _compute_hand(right, signer, 0),
    ]
    frame_count = max(*map(len, hands), _count_frames(_MIN_MOVEMENT_SECONDS))
    frames = np.stack([_resample(hand, frame_count) for hand in hands], axis=1)
    hold_count = _count_frames(_HOLD_SECONDS * signer.duration_scale)
    return np.pad(frames, [(hold_count // 2, hold_count), (0, 0), (0, 0)], mode="edge")


def _compute_hand(solved: SolvedClause, signer: SignerParameters, phase_shift: float) -> Array:
    clause, strokes = solved.clause, []
    time_scale = signer.duration_scale * clause.duration_scale / clause.repeat_count**0.4
    for index, keyframe in enumerate(clause.keyframes):
        is_periodic = any(effect.kind is not EffectKind.ARC for effect in keyframe.effects)
        seconds = _EFFECT_SECONDS if is_periodic else _STROKE_SECONDS if index else 0
        phase = _sample_phase(seconds * time_scale)
        stroke = _interpolate(solved.poses[max(index - 1, 0)], solved.poses[index], phase)
        for effect in keyframe.effects:
            _apply_effect(stroke, effect, phase, phase_shift, solved.vector_scale)
        strokes.append(stroke)
    cycle = _join_sequences(strokes, _RETURN_SECONDS * time_scale)
    return _join_sequences([cycle] * clause.repeat_count, _STROKE_SECONDS * time_scale * 0.8)


def _apply_effect(
    poses: Array, effect: Effect, phase: Array, phase_shift: float, vector_scale: Array
) -> None:
    """Modify `poses` in place. `phase` runs from 0 to 1."""
    axes = [vector_scale * axis for axis in effect.axes]
    turn = 2 * np.pi * phase[:, None]
    angle = _OSCILLATION_CYCLES * turn + phase_shift
    radial, _, palmar = arm_model.compute_basis(poses).swapaxes(0, 1)
    joints = poses[:, JOINTS]
    match effect.kind:
        case EffectKind.ARC:
            poses[:, WRIST] += axes[0] * np.sin(np.pi * _ease(phase))[:, None]
        case EffectKind.SHAKE:
            poses[:, WRIST] += axes[0] * np.sin(angle) / 2
        case EffectKind.TAP:
            poses[:, WRIST] -= (
                axes[0] * (1 + np.cos(0.75 * _OSCILLATION_CYCLES * turn + phase_shift)) / 2
            )
        case EffectKind.CIRCLE:
            turn += phase_shift
            poses[:, WRIST] += (axes[0] * np.sin(turn) - axes[1] * np.cos(turn)) / 2
        case EffectKind.TWIST:
            poses[:, ROLL] += 0.6 * np.sin(angle[:, 0])
        case EffectKind.NOD:
            poses[:, DIRECTION] += 0.5 * palmar * np.sin(angle)
            poses[:, WRIST] += 0.04 * palmar * np.sin(angle)
        case EffectKind.WAVE:
            poses[:, DIRECTION] += 0.3 * radial * np.sin(angle)
            poses[:, WRIST] += 0.06 * radial * np.sin(angle)
        case EffectKind.WIGGLE:
            joints[:, FINGER_ANGLES][:, 1::4] += 0.2 + 0.35 * np.sin(angle + 1.3 * np.arange(4))
        case EffectKind.RUB:
            joints[:, THUMB_BONES][:, 3::3] += 0.4 * np.sin(angle)
            joints[:, FINGER_ANGLES][:, 2::4] += 0.2 * np.sin(angle)


def _join_sequences(sequences: list[Array], transition_seconds: float) -> Array:
    """Concatenate, with a transition wherever a sequence starts away from the previous end."""
    joined = [sequences[0]]
    for sequence in sequences[1:]:
        if not np.allclose(joined[-1][-1], sequence[0], atol=0.01):
            phase = _sample_phase(transition_seconds)
            joined.append(_interpolate(joined[-1][-1], sequence[0], phase))
        joined.append(sequence)
    return np.concatenate(joined)


def _interpolate(start: Array, end: Array, phase: Array) -> Array:
    return start + np.multiply.outer(_ease(phase), end - start)


def _resample(poses: Array, frame_count: int) -> Array:
    indexes = np.linspace(0, len(poses) - 1, frame_count)
    lower, upper = np.floor(indexes).astype(int), np.ceil(indexes).astype(int)
    return np.asarray(poses[lower] + (indexes - lower)[:, None] * (poses[upper] - poses[lower]))


def _ease(phase: Array) -> Array:
    return phase**2 * (3 - 2 * phase)


def _sample_phase(seconds: float) -> Array:
    return np.linspace(0, 1, _count_frames(seconds))


def _count_frames(seconds: float) -> int:
    return max(1, round(seconds * FRAME_RATE))
