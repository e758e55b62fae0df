"""Each recipe's values for a frame, and the windows of frames that its network reads."""

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike

from sonqol.recognition.classifiers.config import Recipe
from sonqol.recognition.classifiers.moments import Moments, Signing
from sonqol.recognition.segmentation.tiling import Span
from sonqol.recognition.track import ELBOWS, SHOULDERS, WRISTS, Floats

_FINGERS = np.array([[0, *range(first, first + 4)] for first in range(1, 21, 4)])
_FACE = slice(0, 11)
_ARMS = slice(11, 17)
_HAND_SPREAD = 0.6
_PLACE_SCALE = 4
_POSE_SCALE = np.array([1, 1, 0.1], np.float32)
"""MediaPipe's pose depth is mostly noise."""
_RAISED = 1.15
"""A raised finger's tip is this many times as far from the palm's far side as its middle joint."""


def sequence(signing: Signing, span: Span) -> Floats:
    """A sign's frames, twice as many as the network reads, for `windows` to choose among."""
    moments = signing.moments(span, 2 * signing.design.window[0])
    parts = _PARTS[signing.design.recipe](moments)
    return np.concatenate([part.reshape(len(part), -1) for part in parts], axis=1, dtype=np.float32)


def windows(frames: Floats, shares: ArrayLike) -> Floats:
    """`[windows, steps, values]`, for rows of first and last share of a `sequence`."""
    firsts, lasts = np.asarray(shares).T * (len(frames) - 1)
    places = np.linspace(firsts, lasts, len(frames) // 2, axis=-1)
    return np.asarray(frames[np.rint(places).astype(int)])


def _lstm_augmented(moments: Moments) -> list[Floats]:
    """For each hand, 63 coordinates and 15 joint angles; then 99 of the pose and 2 elbow angles."""
    bends = _bends(moments.hands[:, :, _FINGERS]) * moments.present[..., None, None]
    arms = np.array([SHOULDERS, ELBOWS, WRISTS]).T
    elbows = _bends(moments.pose[:, arms, :2])[..., 0] * moments.pose_seen[:, arms].all(axis=-1)
    points = _hand_points(moments.hands)
    pose = moments.pose * _POSE_SCALE
    return [points[:, 1], bends[:, 1], points[:, 0], bends[:, 0], pose, elbows]


def _lstm_1024(moments: Moments) -> list[Floats]:
    """33 pose points with their visibility, and 21 points of each hand."""
    pose = np.dstack([moments.pose * _POSE_SCALE, moments.pose_seen])
    return [pose, _hand_points(moments.hands)]


def _bilstm_flow(moments: Moments) -> list[Floats]:
    """84 keypoint values, 8 of the boxes, and each keypoint's flow as a size and an angle."""
    flat = moments.hands[..., :2]
    low, high = flat.min(axis=2), flat.max(axis=2)
    parts = [_hand_points(flat), np.dstack([(low + high) / 2, high - low]) * _PLACE_SCALE]
    if moments.flow is not None:
        speed, across, down = np.moveaxis(moments.flow, -1, 0)
        parts.append(np.stack([speed, np.arctan2(down, across) / np.pi * (speed > 0)], axis=-1))
    return parts


def _crnn(moments: Moments) -> list[Floats]:
    """The paper's five groups of features, each with its weight, and then the grey frame."""
    assert moments.frames is not None
    flat = moments.hands[..., :2]
    # The thumb closes toward the little finger's knuckle, and the others toward the wrist.
    bases = moments.hands[:, :, [17, 0, 0, 0, 0]]
    tips, middles = (
        np.linalg.norm(moments.hands[:, :, _FINGERS[:, joint]] - bases, axis=-1) for joint in (4, 2)
    )
    raised = (tips > middles * _RAISED).astype(np.float32)
    fingers = np.dstack([raised, raised.sum(axis=-1) / 5])
    reach = flat.mean(axis=2)[:, :, None] - moments.pose[:, None, SHOULDERS, :2]
    distances = np.linalg.norm(reach, axis=-1) * moments.present[..., None]
    pose = moments.pose[..., :2]
    groups = [
        (0.3, fingers),
        (0.3, _hand_points(flat)),
        (0.2, distances),
        (0.1, pose[:, _ARMS]),
        (0.1, pose[:, _FACE]),
    ]
    # Over the root of its size, so that a group counts by its weight and not by its many values.
    weighted = [values * (40 * weight / np.sqrt(values[0].size)) for weight, values in groups]
    return [*weighted, moments.frames]


def _hand_points(hands: Floats) -> Floats:
    """The wrist's place, then the other points from the wrist, at one size for every hand."""
    wrists = hands[:, :, :1]
    spread = np.sqrt(hands[..., :2].var(axis=2).sum(axis=-1))[..., None, None]
    shape = (hands[:, :, 1:] - wrists) * _HAND_SPREAD / (spread + 1e-3)
    return np.concatenate([wrists * _PLACE_SCALE, shape], axis=2)


def _bends(chains: Floats) -> Floats:
    """The angle at each inner joint of `[..., joints, axes]`; 0 is straight."""
    bones = np.diff(chains, axis=-2)
    bones /= np.linalg.norm(bones, axis=-1, keepdims=True) + 1e-6
    return np.asarray(np.arccos((bones[..., 1:, :] * bones[..., :-1, :]).sum(axis=-1).clip(-1, 1)))


_PARTS: dict[Recipe, Callable[[Moments], list[Floats]]] = {
    Recipe.LSTM_AUGMENTED: _lstm_augmented,
    Recipe.LSTM_1024: _lstm_1024,
    Recipe.BILSTM_FLOW: _bilstm_flow,
    Recipe.CRNN: _crnn,
}
