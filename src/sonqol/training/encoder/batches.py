"""Training windows: each clip cut, paced and framed as another signer might have made it."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from sonqol.recognition.features.hands import STEPS, Hands
from sonqol.recognition.features.rest import HANGING_HEIGHT, LOW_HEIGHT, signing_spans
from sonqol.recognition.track import Track

Doubles = NDArray[np.float64]
Indices = NDArray[np.intp]


class Windows:
    """Draws random windows from clips in body units, each of which holds one sign."""

    def __init__(self, tracks: Sequence[Track]) -> None:
        self.random = np.random.default_rng(0)
        clips = [Hands.of(track) for track in tracks]
        self._hands = Hands(
            np.concatenate([clip.points for clip in clips]),
            np.concatenate([clip.present for clip in clips]),
        )
        ends = np.cumsum([len(track.times) for track in tracks])
        self._bounds = np.stack([np.r_[0, ends[:-1]], ends - 1], axis=1)
        self._signs = self._bounds[:, :1] + list(map(_sign_steps, tracks, clips, strict=False))
        heights = self._hands.palms[..., 1]
        low = self._hands.present & (heights > LOW_HEIGHT + 0.1) & (heights < HANGING_HEIGHT)
        self._low_steps = [np.flatnonzero(low[:, side]) for side in range(2)]

    def signs(self, clips: Indices) -> Hands:
        """One whole sign from each of `clips`, some repeated, some amid fluent signing."""
        count = len(clips)
        progress = self._uneven_pace(count)
        twice = np.where(progress < 0.5, progress * 1.6, progress * 1.6 - 0.6)
        progress = np.where(self._chance(0.1, (count, 1)), twice, progress)
        cuts = self.random.uniform(-0.08, 0.28, (2, count, 1))
        windows = self._cut(clips, cuts[0] + progress * (1 - cuts.sum(axis=0)))

        windows = self._with_dropout(windows)
        step = np.arange(STEPS)
        for distance in (step, step[::-1]):
            length = self.random.uniform(1, 4, (count, 1)) * self._chance(0.2, (count, 1))
            neighbour = self._cut(self._any_clips(count), np.full((count, STEPS), 0.5))
            windows = _mix(windows, neighbour, (1 - (distance + 0.5) / (length + 1e-6)).clip(0))
        return self._as_another_signer(windows)

    def non_signs(self, count: int) -> Hands:
        """Windows that are no one sign: two in a row, the move between two, or half of each."""
        progress = self._uneven_pace(count)
        middle = self.random.uniform(0.35, 0.65, (count, 1))
        kept = self.random.choice([0.0, 0.25, 0.7, 0.8, 0.9], (count, 1))
        join = np.where(kept == 0, 1.0, self.random.uniform(0.08, 0.25, (count, 1)))
        first = 0.8 - kept * (1 - progress / middle).clip(0)
        second = 0.2 + kept * ((progress - middle) / (1 - middle)).clip(0)
        windows = _mix(
            self._cut(self._any_clips(count), first),
            self._cut(self._any_clips(count), second),
            ((progress - middle) / join + 0.5).clip(0, 1),
        )
        return self._as_another_signer(windows)

    def _cut(self, clips: Indices, progress: Doubles) -> Hands:
        starts, ends = self._signs[clips].T[..., None]
        places = starts + progress * (ends - starts)
        return self._hands.at(places.clip(*self._bounds[clips].T[..., None]))

    def _with_dropout(self, windows: Hands) -> Hands:
        """A straight line in place of some steps, as where the tracker's gap was bridged."""
        count, step = len(windows.points), np.arange(STEPS)
        first = self.random.integers(0, STEPS - 3, (count, 1))
        last = np.minimum(first + self.random.integers(2, 6, (count, 1)), STEPS - 1)
        rows = np.arange(count)[:, None]
        before, after = (Hands(windows.points[rows, at], windows.present) for at in (first, last))
        line = _mix(before, after, (step - first) / (last - first))
        return _mix(
            windows, line, 1.0 * self._chance(0.2, (count, 1)) * (step > first) * (step < last)
        )

    def _uneven_pace(self, count: int) -> Doubles:
        speeds = np.exp(self.random.normal(0, 0.55, (count, 5))).repeat(3, axis=1)
        progress = np.pad(speeds.cumsum(axis=1), ((0, 0), (1, 0)))
        return np.asarray(progress / progress[:, -1:])

    def _as_another_signer(self, windows: Hands) -> Hands:
        windows = self._with_other_idle_hand(windows)
        count = len(windows.points)
        centres = windows.points.mean(axis=-2, keepdims=True)
        shapes = windows.points - centres

        # Turn each hand in three dimensions, as a camera elsewhere would see it.
        turn = self._noise(0.26, count, 1, 1, 3, 3) + self._noise(0.14, count, 1, 2, 3, 3)
        turn = np.triu(turn, 1) - np.triu(turn, 1).swapaxes(-1, -2)
        rotation = np.eye(3, dtype=np.float32) + turn + turn @ turn / 2
        shapes = shapes @ rotation[..., :2] * np.exp(self._noise(0.1, count, 1, 1, 1, 1))
        jitter = np.abs(self._noise(0.012, count, 1, 1, 1, 1))
        shapes += self._noise(0.014, count, 1, 2, 21, 2) + self._noise(1, *shapes.shape) * jitter

        usual = centres[..., :2].mean(axis=(1, 2), keepdims=True)
        reach = np.exp(self._noise(0.15, count, 1, 1, 1, 1))
        places = usual + (centres[..., :2] - usual) * reach
        places += self._noise(0.11, count, 1, 1, 1, 2) + self._noise(0.03, count, 1, 2, 1, 2)
        lens = np.eye(2, dtype=np.float32) + self._noise(0.07, count, 1, 1, 2, 2)

        lost = self._chance(0.04, (count, STEPS // 4, 2)).repeat(4, axis=1)
        return Hands((places + shapes) @ lens, windows.present & ~lost)

    def _with_other_idle_hand(self, windows: Hands) -> Hands:
        """Where one hand never rises, take it away or lay somebody else's low hand there."""
        points, present = windows.points.copy(), windows.present.copy()
        highest = np.where(present, windows.palms[..., 1], np.inf).min(axis=1)
        for side, low_steps in enumerate(self._low_steps):
            idle = (highest[:, side] > LOW_HEIGHT) & (highest[:, 1 - side] < highest[:, side] - 0.4)
            rows = np.flatnonzero(idle & self._chance(0.6, (len(idle),)))
            if len(low_steps):
                steps = self.random.choice(low_steps, (len(rows), 1))
                points[rows, :, side] = self._hands.points[steps, side]
                present[rows, :, side] = self._chance(0.5, (len(rows), 1))
        return Hands(points, present)

    def _any_clips(self, count: int) -> Indices:
        return self.random.integers(len(self._signs), size=count)

    def _chance(self, probability: float, shape: tuple[int, ...]) -> NDArray[np.bool_]:
        return self.random.random(shape) < probability

    def _noise(self, deviation: float, *shape: int) -> NDArray[np.float32]:
        return self.random.standard_normal(shape, np.float32) * np.float32(deviation)


def _sign_steps(track: Track, hands: Hands) -> Indices:
    spans = signing_spans(track.times, hands) or [(track.times[0], track.times[-1])]
    return np.searchsorted(track.times, [spans[0][0], spans[-1][1]])


def _mix(first: Hands, second: Hands, share: Doubles) -> Hands:
    """Move from one window's hands to the other's; a hand that only one has just appears."""
    share = share[..., None].astype(np.float32)
    both = first.present & second.present
    weight = np.where(both, share, share > 0.5)[..., None, None]
    present = np.where(share > 0.5, second.present, first.present)
    return Hands(first.points + (second.points - first.points) * weight, present)
