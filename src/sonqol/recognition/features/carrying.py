"""Mends landmarks from other trackers, which often lose a hand for most of a sign."""

from dataclasses import replace

import numpy as np

from sonqol.recognition.features.body import has_body, in_body_units
from sonqol.recognition.features.hands import Hands
from sonqol.recognition.track import POSE_POINTS, WRISTS, Track

_RAISED_WRIST = 1.2


def with_hands_carried(track: Track) -> Track:
    """Where an arm is raised but its hand is missing, put the nearest seen shape on its wrist."""
    if not has_body(track) or np.isnan(track.points[:, WRISTS, 0]).all():
        return track
    raised = in_body_units(track).points[:, WRISTS, 1] < _RAISED_WRIST
    wrists = np.pad(track.points[:, WRISTS, None, :2], [(0, 0)] * 3 + [(0, 1)])
    shapes = track.hands - wrists
    # A hanging hand's shape is the last resort.
    shapes[~raised & (raised & track.hand_seen).any(axis=0)] = np.nan
    carried = Hands.of(_with_hands(track, shapes)).points + wrists
    lost = raised & ~track.hand_seen & track.hand_seen.any(axis=0)
    return _with_hands(track, np.where(lost[..., None, None], carried, track.hands))


def _with_hands(track: Track, hands: np.ndarray) -> Track:
    points = [track.points[:, :POSE_POINTS], hands.reshape(len(hands), -1, 3)]
    return replace(track, points=np.concatenate(points, axis=1))
