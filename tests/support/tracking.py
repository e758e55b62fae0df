"""The real tracker, and a way to tell whether two tracks show the same signing."""

from functools import cache

import numpy as np

from sonqol.recognition.features.body import in_body_units
from sonqol.recognition.tracking import Tracker
from sonqol.settings import Settings

_ABOVE_THE_BELLY = 0.9
_NEAR = 0.3


@cache
def tracker():
    return Tracker(Settings().cache, Settings().models)


def palms(track):
    """`[looks, 2]` places as `x + yj` in shoulder widths, NaN where unseen."""
    return in_body_units(track).hands[..., :2].mean(axis=2) @ [1, 1j]


def agreement(track, truth, *, mirrored=False, delay=0.0):
    """The share of `truth`'s raised hands that `track` has at that time, place and side."""
    true = palms(truth)
    found = palms(track)[np.abs(track.times - delay - truth.times[:, None]).argmin(axis=1)]
    if mirrored:
        found = -found[:, ::-1].conj()
    raised = true.imag < _ABOVE_THE_BELLY
    return (np.abs(found - true)[raised & np.isfinite(true)] < _NEAR).mean()


def identical(track, other):
    return np.array_equal(track.times, other.times) and np.array_equal(
        track.points, other.points, equal_nan=True
    )
