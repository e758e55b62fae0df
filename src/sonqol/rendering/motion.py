"""A sign's sparse looks as smooth movement that starts and ends with the hands lowered."""

import numpy as np
from numpy.typing import NDArray

from sonqol.domain.errors import InvalidInputError
from sonqol.recognition.track import ELBOWS, NOSE, SHOULDERS, Track
from sonqol.rendering.anatomy import (
    MIDDLE,
    NOSE_AT_REST,
    OUTWARD,
    RELAXED_HAND,
    WRIST,
    Arm,
    Figure,
    Places,
    Reals,
    assumed_depth,
    assumed_elbow,
    palm_length,
)

RISE_S = 0.3
"""How long a hand takes between rest and the sign."""

_WRIST_AT_REST = 0.62 + 1.82j


class Motion:
    """One sign, from `start` to `end` on its own clock, with rest before and after."""

    def __init__(self, sign: Track) -> None:
        times = sign.times.astype(np.float64)
        if not len(times):
            raise InvalidInputError("A sign with no landmarks cannot be drawn.")
        self.start, self.end = float(times[0] - RISE_S), float(times[-1] + RISE_S)
        self._nose = _Sway(times, _places(sign.points[:, NOSE]), NOSE_AT_REST)
        # Nothing records which hand is nearer; the busier one usually acts on the other.
        self._arms = sorted((_ArmMotion(sign, side) for side in (0, 1)), key=lambda a: a.travel)

    @property
    def reach(self) -> Places:
        """Every place that the picture must show."""
        crown = self._nose.places - 0.45j
        return np.concatenate([crown, *(arm.reach for arm in self._arms)])

    def at(self, time: float) -> Figure:
        return Figure(self._nose.at(time), tuple(arm.at(time) for arm in self._arms))


class _Sway:
    """A point of the body that leaves its resting place for the sign and returns."""

    def __init__(self, times: Reals, places: Places, rest: complex, steady: bool = True) -> None:
        seen = np.isfinite(places)
        known = np.interp(times, times[seen], places[seen]) if seen.any() else times * 0 + rest
        if steady:
            known = np.convolve(np.pad(known, 2, mode="edge"), [1, 2, 3, 2, 1], "valid") / 9
        self._times = np.r_[times[0] - RISE_S, times, times[-1] + RISE_S]
        self.places: Places = np.r_[rest, known, rest].astype(np.complex128)
        # Catmull-Rom, at a standstill at both ends.
        spans = self._times[2:] - self._times[:-2]
        self._speeds = np.r_[0, (self.places[2:] - self.places[:-2]) / np.maximum(spans, 1e-6), 0]

    def locate(self, time: float) -> tuple[int, float]:
        """The key before `time`, and the share of the way to the next."""
        position = float(np.interp(time, self._times, np.arange(len(self._times))))
        key = min(int(position), len(self._times) - 2)
        return key, position - key

    def at(self, time: float) -> complex:
        key, share = self.locate(time)
        (start, end), (leaving, arriving) = self.places[key : key + 2], self._speeds[key : key + 2]
        span = self._times[key + 1] - self._times[key]
        bend = span * share * (1 - share) * ((1 - share) * leaving - share * arriving)
        return complex(start + (end - start) * share**2 * (3 - 2 * share) + bend)


class _ArmMotion:
    def __init__(self, sign: Track, side: int) -> None:
        self._outward = outward = OUTWARD[side]
        times = sign.times.astype(np.float64)
        rest = complex(_WRIST_AT_REST.real * outward, _WRIST_AT_REST.imag)
        self._shoulder = _Sway(times, _places(sign.points[:, SHOULDERS[side]]), outward / 2)

        seen = np.isfinite(sign.hands[:, side, :, :2]).all(axis=(1, 2))
        hands, elbows = _places(sign.hands[seen, side]), _places(sign.points[seen, ELBOWS[side]])
        depths = np.nan_to_num(sign.hands[seen, side, :, 2]).astype(np.float64)
        self.reach = hands.ravel()
        self.travel = float(abs(np.diff(hands, axis=0)).sum())
        if seen.any():
            times = times[seen]
        else:
            times, hands, depths = times[:1], rest + 0.3 * RELAXED_HAND[None], np.zeros((1, 21))
            elbows = np.full(1, np.nan, np.complex128)

        self._palm = palm_length(hands, depths)
        if not depths.any():
            depths = np.array([assumed_depth(hand, outward, self._palm) for hand in hands])
        wrists = hands[:, WRIST]
        self._wrist = _Sway(times, wrists, rest, steady=False)
        self._elbow_offset = _Sway(times, elbows - assumed_elbow(wrists, outward), 0)
        shapes = hands - wrists[:, None]
        self._shapes = np.vstack([self._lowered(shapes[0]), shapes, self._lowered(shapes[-1])])
        self._depths = np.pad(depths, ((1, 1), (0, 0)), mode="edge")

    def _lowered(self, shape: Places) -> Places:
        """The same hand, pointing down and inward: it keeps its shape as it leaves the picture."""
        direction = 1j - 0.6 * self._outward
        turned = shape * np.exp(1j * (np.angle(direction) - np.angle(shape[MIDDLE[0]])))
        lowered: Places = turned - 1j * turned.imag.min()
        return lowered

    def at(self, time: float) -> Arm:
        wrist = self._wrist.at(time)
        key, share = self._wrist.locate(time)
        elbow = complex(assumed_elbow(np.array(wrist), self._outward)) + self._elbow_offset.at(time)
        return Arm(
            shoulder=self._shoulder.at(time),
            elbow=elbow,
            hand=wrist + _between(self._shapes[key], self._shapes[key + 1], share),
            depth=self._depths[key] * (1 - share) + self._depths[key + 1] * share,
            palm=self._palm,
            outward=self._outward,
        )


def _between(first: Places, second: Places, share: float) -> Places:
    """Turn the hand while it changes shape; a straight blend would shrink it half-way."""
    turn = np.angle(np.vdot(first, second))
    blend = first * (1 - share) + second * np.exp(-1j * turn) * share
    turned: Places = blend * np.exp(1j * turn * share)
    return turned


def _places(points: NDArray[np.float32]) -> Places:
    return (points[..., 0] + 1j * points[..., 1]).astype(np.complex128)
