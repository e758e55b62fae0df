"""Telling a hand that signs from one that hangs or lies idle."""

import numpy as np

from sonqol.domain.errors import VideoError, VideoProblem
from sonqol.recognition.features.hands import LONGEST_DROPOUT, Hands, bridged, runs
from sonqol.recognition.features.median import median
from sonqol.recognition.track import Floats, Mask

# Heights are in body units below the shoulders: the belly is near 1 and the hips near 1.5.
HANGING_HEIGHT = 1.3
LOW_HEIGHT = 0.6
SHORTEST_SIGN = 0.15
"""Seconds. Anything briefer is a twitch or a false detection."""

_STILL_SPEED = 0.45
_STILL_REACH = 0.12
_SWAY = 0.5
_ABOVE_REST = 0.15
_LYING_HEIGHT = 0.75
_HIPS = 1.45
_APART = 0.55
_SETTLING = 0.6
_SAME_TAKE = 0.7


def signing_spans(times: Floats, hands: Hands) -> list[tuple[float, float]]:
    """The stretches between the moments when the hands are gone or lowered to rest."""
    if len(times) < 2:
        return []

    def between(resting: Mask) -> list[tuple[float, float]]:
        spans = times[runs(bridged(times, ~resting, LONGEST_DROPOUT))]
        return [(float(start), float(end)) for start, end in spans if end - start >= SHORTEST_SIGN]

    return between(_resting(times, hands)) or between(_resting_among_low_signs(hands))


def join_takes(spans: list[tuple[float, float]]) -> list[tuple[float, float]]:
    """Merge spans whose rest is too short to separate two takes."""
    joined: list[tuple[float, float]] = []
    for start, end in spans:
        if joined and start - joined[-1][1] < _SAME_TAKE:
            start = joined.pop()[0]
        joined.append((start, end))
    return joined


def main_span(times: Floats, hands: Hands) -> tuple[float, float]:
    """The sign in a clip that holds one, leaving out a reach for the camera or a second take."""
    joined = join_takes(signing_spans(times, hands))
    if not joined:
        raise no_signs_error()
    lift = ((HANGING_HEIGHT - hands.palms[..., 1]).clip(0.1, 1) * hands.present).max(axis=1)
    return max(joined, key=lambda span: lift[(times >= span[0]) & (times <= span[1])].sum())


def no_signs_error() -> VideoError:
    return VideoError(
        VideoProblem.NO_SIGNS,
        "The hands stay at rest, or show for only a moment. Sign with both hands in view.",
    )


def without_idle_hand(windows: Hands) -> Hands:
    """Hide a hand that hangs, or lies low and still while the other signs away from it."""
    palms = windows.palms
    heights = palms[..., 1]
    present = windows.present & (heights < _HIPS)
    # A few signs are made at the hips, with nothing higher.
    present |= windows.present & ~present.any(axis=(-2, -1), keepdims=True)

    usual = median(palms, axis=-3)
    reach = median(np.linalg.norm(palms - usual[..., None, :, :], axis=-1), axis=-2)
    height = usual[..., 1]
    gap = median(np.linalg.norm(palms[..., 0, :] - palms[..., 1, :], axis=-1), axis=-1)
    other_signs = np.flip(present.any(axis=-2), -1) & (height[..., ::-1] < height - _ABOVE_REST)
    idle = (height > LOW_HEIGHT) & (reach < _STILL_REACH) & other_signs & (gap > _APART)[..., None]
    return Hands(windows.points, present & ~idle[..., None, :])


def _resting(times: Floats, hands: Hands) -> Mask:
    heights = np.where(hands.present, hands.palms[..., 1], np.inf)
    highest = heights.min(axis=1)
    if highest.min() > LOW_HEIGHT:
        return np.ones(len(times), bool)

    still = _speeds(times, hands) < _STILL_SPEED
    lying = ((heights > HANGING_HEIGHT) | ((heights > _LYING_HEIGHT) & still)).all(axis=1)
    resting = highest > HANGING_HEIGHT
    for first, last in runs(lying & ~resting):
        at_an_end = first == 0 or last == len(times) - 1
        if at_an_end or times[last] - times[first] >= LONGEST_DROPOUT - 0.05:
            # Settling and setting off belong to the rest, but a low sign beside it does not.
            level = median(highest[first : last + 1], axis=0) - _ABOVE_REST
            near = (times > times[first] - _SETTLING) & (times < times[last] + _SETTLING)
            resting |= near & (highest > level)
    return np.asarray(resting)


def _resting_among_low_signs(hands: Hands) -> Mask:
    """Where no hand ever rises, only moving tells a low sign from rest."""
    resting = np.ones(len(hands.present), bool)
    for lowest, reach in ((_HIPS, _STILL_REACH), (np.inf, _SWAY)):
        for side, within in enumerate((hands.present & (hands.palms[..., 1] < lowest)).T):
            for first, last in runs(within):
                if np.ptp(hands.points[first : last + 1, side, :, :2], axis=0).max() > reach:
                    resting[first : last + 1] = False
        if not resting.all():
            break
    return resting


def _speeds(times: Floats, hands: Hands) -> Floats:
    """Body units a second, of the average point, so that moving fingers count too."""
    velocity = np.gradient(hands.points[..., 0] + 1j * hands.points[..., 1], times, axis=0)
    return np.asarray(np.abs(velocity).mean(axis=-1))
