"""Turns notation lines into landmark tracks and examples."""

import hashlib
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from sonqol.packs.example import Example, Origin
from sonqol.packs.notation import arm_model
from sonqol.packs.notation.keyframes import RIGHT
from sonqol.packs.notation.signer import SignerParameters
from sonqol.packs.notation.syntax import Array, Form, NotationLine
from sonqol.packs.notation.trajectory import FRAME_RATE, compute_trajectory
from sonqol.recognition.track import ELBOWS, NOSE, POINTS, POSE_POINTS, SHOULDERS, Track

EXAMPLES_PER_LINE = 4

_MAX_VISIBLE_WRIST_Y = 1.35
_CAMERA_Y = -0.1
_STEPS_PER_UNIT = 128
"""Under 3 mm, which is finer than notation and makes a pack smaller."""
_TRACKED_DEPTH_SCALE = 0.65
"""The tracker underestimates depth within a hand."""


def synthesize_track(form: Form, signer: SignerParameters) -> Track:
    """The sign in body units at `FRAME_RATE`, as a camera in front of `signer` would track it."""
    poses = compute_trajectory(form, signer)
    side_scale = np.stack([arm_model.MIRROR, np.ones(3)])
    hands = arm_model.compute_hand(poses, signer.palm_length) * side_scale[:, None]
    hands = _project(hands, signer)
    hands[..., 2] = (hands[..., 2] - hands[..., :1, 2]) * _TRACKED_DEPTH_SCALE
    wrist_y = poses[..., arm_model.WRIST][..., 1]
    # A sign that the right hand makes below the limit stays visible.
    right_limit = max(_MAX_VISIBLE_WRIST_Y, float(np.median(wrist_y[:, RIGHT])) + 0.1)
    hands[wrist_y > (_MAX_VISIBLE_WRIST_Y, right_limit)] = np.nan

    points = np.full((len(poses), POINTS, 3), np.nan, np.float32)
    points[:, POSE_POINTS:] = hands.reshape(len(poses), -1, 3)
    points[:, SHOULDERS] = arm_model.SHOULDER * side_scale
    points[:, ELBOWS] = _project(arm_model.solve_elbow(poses) * side_scale, signer)
    points[:, NOSE] = _project(np.array(arm_model.LOCATIONS["nose"]), signer)
    return Track((np.arange(len(poses)) / FRAME_RATE).astype(np.float32), points)


def synthesize_examples(
    line: NotationLine, count: int = EXAMPLES_PER_LINE, *, variant: int = 0, seed: int = 0
) -> list[Example]:
    """The first example is the line as written; the others have random signers.

    The result depends only on the arguments, so editing one line changes no other sign.
    """
    digest = hashlib.sha256(line.sign_id.encode()).digest()
    generator = np.random.default_rng([seed, variant, *digest[:8]])
    examples = []
    for index in range(count):
        signer = SignerParameters.sample(generator) if index else SignerParameters()
        track = synthesize_track(line.forms[index % len(line.forms)], signer)
        example = Example(track, 0, float(track.times[-1]), origin=Origin.NOTATION, variant=variant)
        examples.append(_quantize_points(example.as_prototype()))
    return examples


def synthesize_signs(
    lines: Iterable[NotationLine], count: int = EXAMPLES_PER_LINE
) -> dict[str, list[Example]]:
    """By sign id, `count` examples of each line. Each line of one sign is a variant of it."""
    examples: defaultdict[str, list[Example]] = defaultdict(list)
    for line in lines:
        variant = len(examples[line.sign_id]) // count
        examples[line.sign_id] += synthesize_examples(line, count, variant=variant)
    return dict(examples)


def _quantize_points(example: Example) -> Example:
    points = np.round(example.track.points * _STEPS_PER_UNIT) / _STEPS_PER_UNIT
    return replace(example, track=replace(example.track, points=points.astype(np.float32)))


def _project(points: Array, signer: SignerParameters) -> Array:
    """Perspective projection that leaves the plane of the shoulders at scale 1."""
    cosine, sine = np.cos(signer.camera_yaw), np.sin(signer.camera_yaw)
    rotated = points @ np.array([(cosine, 0, -sine), (0, 1, 0), (sine, 0, cosine)])
    scale = signer.camera_distance / (signer.camera_distance + rotated[..., 2:]).clip(1)
    center = np.array([0, _CAMERA_Y, 0])
    return np.asarray(center + (rotated - center) * scale)
