"""When each frame is shown, from timestamps that cannot be trusted."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray

# Frames are stored a little out of order. A longer step back or forward is a clock being reset.
_REORDERED_FRAMES = 16
_LONGEST_STEP_BACK = 0.5
_LONGEST_STEP_FORWARD = 60.0


@dataclass(frozen=True, eq=False)
class Timeline:
    places: NDArray[np.intp]
    """For each frame as stored, its place in the order of showing."""
    times: NDArray[np.float64]
    """For each place, seconds from the first frame. Always increasing."""

    @classmethod
    def of(cls, stamps: Sequence[float | None], usual_step: float) -> Self:
        """`stamps` are in seconds, as stored: perhaps negative, repeated, missing or restarting."""
        steady = _without_jumps(stamps, usual_step)
        order = np.argsort(steady, kind="stable")
        distinct, firsts = np.unique(steady[order], return_index=True)
        # Frames with one stamp share the time until the next.
        end = distinct[-1] + (len(order) - firsts[-1]) * usual_step
        times = np.interp(np.arange(len(order)), [*firsts, len(order)], [*distinct, end])
        return cls(np.argsort(order), times - times[0])

    def sampled_frames(self, per_second: float) -> NDArray[np.intp]:
        """The places of the frames nearest to an even beat."""
        beats = np.arange(int(self.times[-1] * per_second + 0.5) + 1) / per_second
        # A tie goes to the earlier frame, however the file rounds its timestamps.
        borders = (self.times[:-1] + self.times[1:]) / 2 + 1e-3
        return np.unique(np.searchsorted(borders, beats))


def _without_jumps(stamps: Sequence[float | None], usual_step: float) -> NDArray[np.float64]:
    steady: list[float] = []
    offset, latest = 0.0, -usual_step
    for stamp in stamps:
        if stamp is None:
            stamp = latest + usual_step - offset
        earliest = min(steady[-_REORDERED_FRAMES:], default=np.inf) - _LONGEST_STEP_BACK
        if not earliest <= stamp + offset <= latest + _LONGEST_STEP_FORWARD:
            offset = latest + usual_step - stamp
        steady.append(stamp + offset)
        latest = max(latest, steady[-1])
    return np.round(steady, 6)
