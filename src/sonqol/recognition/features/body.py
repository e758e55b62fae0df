"""Body units: the origin between the shoulders, which are level and one unit apart."""

from collections.abc import Sequence

import numpy as np

from sonqol.domain.errors import VideoError, VideoProblem
from sonqol.recognition.features.median import median
from sonqol.recognition.track import RIGHT_EYE, SHOULDERS, Floats, Mask, Track

# Adult proportions in body units, for landmark sets that have no shoulders.
PALM_LENGTH = 0.3
EYE = np.array([-0.11, -0.66])
USUAL_TOP_OF_SIGN = -0.2

_STEADYING_SECONDS = 1.5
_KNUCKLES = [5, 9, 13, 17]


def has_body(track: Track) -> bool:
    return bool(shoulders_seen(track).any())


def in_body_units(track: Track) -> Track:
    """Follow a drifting camera, but not the shoulders' own jitter and shrugs."""
    seen = shoulders_seen(track)
    if not seen.any():
        raise VideoError(
            VideoProblem.NO_PERSON, "No shoulders are in view. Film from the waist up."
        )
    times, shoulders = track.times[seen], track.points[seen][:, SHOULDERS, :2]
    anchors = times[np.unique((times / _STEADYING_SECONDS * 2).astype(int), return_index=True)[1]]
    firsts = np.searchsorted(times, anchors - _STEADYING_SECONDS)
    lasts = np.searchsorted(times, anchors + _STEADYING_SECONDS)
    steady = np.array([median(shoulders[a:b], axis=0) for a, b in zip(firsts, lasts, strict=True)])

    # As complex numbers, one division levels and scales.
    left, right = (np.interp(track.times, anchors, steady[:, side] @ [1, 1j]) for side in (0, 1))
    centre, across = ((left + right) / 2)[:, None], (left - right)[:, None]
    flat = (track.points[..., 0] + 1j * track.points[..., 1] - centre) * (1 / across)
    points = np.empty(track.points.shape, np.float32)
    points[..., 0], points[..., 1] = flat.real, flat.imag
    points[..., 2] = track.points[..., 2] / np.abs(across)
    return Track(track.times, points)


def with_assumed_shoulders(tracks: Sequence[Track]) -> list[Track]:
    """Give shoulders to one signer's hands-only clips, each of which shows a hand.

    The hands' size gives the width. The eye gives the place or, without it, where this signer's
    hands usually go.
    """
    palms = np.array([_palm_length(track) for track in tracks])
    # One clip's palm is often foreshortened, so lean on the signer's usual one.
    widths = np.sqrt(palms * np.median(palms)) / PALM_LENGTH
    usual_top = np.median([np.nanpercentile(t.hands[..., 1].mean(axis=2), 15) for t in tracks])
    placed = []
    for track, width in zip(tracks, widths, strict=True):
        eyes = track.points[:, RIGHT_EYE, :2]
        if np.isfinite(eyes).any():
            centre = np.nanmedian(eyes, axis=0) - EYE * width
        else:
            centre = np.array([track.aspect / 2, usual_top - USUAL_TOP_OF_SIGN * width])
        points = track.points.copy()
        points[:, SHOULDERS] = [[centre[0] + side * width / 2, centre[1], 0] for side in (1, -1)]
        placed.append(Track(track.times, points, track.aspect))
    return placed


def shoulders_seen(track: Track) -> Mask:
    left, right = track.points[:, SHOULDERS, :2].swapaxes(0, 1)
    width = np.linalg.norm(left - right, axis=-1)
    return np.asarray(np.isfinite(width) & (width > 0))


def _palm_length(track: Track) -> float:
    hands: Floats = track.hands[track.hand_seen][..., :2]
    lengths = np.linalg.norm(hands[:, _KNUCKLES] - hands[:, :1], axis=-1).mean(axis=1)
    return float(np.percentile(lengths, 80))
