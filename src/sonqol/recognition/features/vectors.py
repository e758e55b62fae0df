"""Shaped features: what a window shows of each hand's shape, place and movement.

The left hand is described as its own mirror image. So a mirrored or left-handed sign has the
same features with the two hands swapped, and putting the leading hand first undoes it.
"""

from itertools import combinations

import numpy as np

from sonqol.recognition.features.hands import Hands
from sonqol.recognition.features.rest import HANGING_HEIGHT, without_idle_hand
from sonqol.recognition.track import Floats

SHAPE = slice(0, 42)
BONES = slice(42, 82)
SPANS = slice(82, 97)
PLACE = slice(97, 101)
PATH = slice(101, 105)
MOVEMENT = slice(105, 109)
PAIR = slice(109, 115)
SIZE = 115
PRESENT = 116
FEATURES = 117

_PARENTS = [0, 1, 2, 3, 0, 5, 6, 7, 0, 9, 10, 11, 0, 13, 14, 15, 0, 17, 18, 19]
_TIP_PAIRS = np.array(list(combinations([0, 4, 8, 12, 16, 20], 2))).T
_INDEX_TIP = 8
_AS_RIGHT_HAND = np.array([-1, 1], np.float32)[:, None]


def shaped_features(windows: Hands) -> Floats:
    """`[windows, steps, 2, FEATURES]`, all zero where a hand is absent or idle."""
    present = without_idle_hand(windows).present.astype(np.float32)[..., None]
    # Complex numbers make lengths and directions one operation each.
    points = (windows.points[..., 0] * _AS_RIGHT_HAND + 1j * windows.points[..., 1]).astype("c8")

    centre = points.mean(axis=-1, keepdims=True)
    spread = np.sqrt((np.abs(points - centre) ** 2).mean(axis=-1, keepdims=True)) + 1e-3
    shape = (points - centre) * (1 / spread)
    bones = _direction(shape[..., 1:] - shape[..., _PARENTS], softness=0.1)
    spans = np.abs(shape[..., _TIP_PAIRS[0]] - shape[..., _TIP_PAIRS[1]]) - 1

    place = np.concatenate([centre, points[..., _INDEX_TIP, None]], axis=-1)
    usual = (centre * present).sum(axis=1, keepdims=True) / (present.sum(1, keepdims=True) + 1e-6)
    movement = _direction(np.gradient(place, axis=1), softness=0.04)
    other = -place[:, :, ::-1].conj()
    pair = np.concatenate([other - place, other[..., :1] - place[..., 1:]], axis=-1)
    pair = _direction(pair, softness=0.5) * present[:, :, ::-1]

    parts = [shape, bones, spans, place * 2, (place - usual) * 3, movement, pair * 2]
    columns = [np.ascontiguousarray(part).view(np.float32) for part in parts]
    size = np.log(spread / 0.12).clip(-1, 1)
    return np.concatenate([*columns, size, present], axis=-1, dtype=np.float32) * present


def swapped(features: Floats) -> Floats:
    """The same windows, signed with the other hand."""
    return features[..., ::-1, :]


def first_hand_leads(features: Floats) -> Floats:
    """Per window, from 0 to 1: how likely it is that the first hand is the dominant one."""
    moving = np.linalg.norm(features[..., MOVEMENT], axis=-1)
    lift = (HANGING_HEIGHT - features[..., PLACE.start + 1] / 2).clip(0) * features[..., PRESENT]
    effort = (moving + lift).mean(axis=-2)
    lead = (effort[..., 0] - effort[..., 1]) / (effort.sum(axis=-1) + 1e-6)
    return np.asarray((0.5 + 3 * lead).clip(0, 1))


def leading_hand_first(features: Floats) -> Floats:
    leads = first_hand_leads(features) >= 0.5
    return np.where(leads[..., None, None, None], features, swapped(features))


def _direction(vectors: np.ndarray, softness: float) -> np.ndarray:
    """Unit vectors, fading to zero below a length of `softness`, where the direction is noise."""
    return np.asarray(vectors * (1 / (np.abs(vectors) + np.float32(softness))))
