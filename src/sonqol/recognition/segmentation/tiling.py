"""Finds the words of a stretch in which the hands never drop.

Dynamic programming tiles the stretch with signs and filler. A span earns its quality for each of
its seconds. Each sign also costs a fixed amount, so a stretch is only split when the parts
explain it clearly better.

Measuring a span runs the encoder, so few are measured: first a sparse lattice, and then, for some
rounds, those that the best tiling would use if the rest were better than their neighbours suggest.
"""

from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import NDArray

from sonqol.recognition.track import Floats

Span = tuple[float, float]
Quality = Callable[[list[Span]], Floats]
"""On a scale where the nearest wrong sign is 0 and another signer's right sign is 1."""

SHORTEST_PHRASE = 1.1
_LONGEST_SIGN = 6.0
_TICK = 0.2
_SIGN_TICKS = [2, 3, 4, 5, 6, 8, 10, 13]
_LATTICE = {2: 2, 3: 2, 5: 3, 8: 4, 13: 6}
"""Lengths of span, each with the most ticks from one start to the next."""
_ROUNDS = 5
_NEIGHBOUR_FOCUS = 8

# On the scale of `Quality`.
_FILLER = -0.8
_SIGN_COST = 0.5
_SPLIT_COST = 0.2
_SPLIT_COST_A_SECOND = 0.11
_HOPE = 2.0


def word_spans(stretch: Span, quality: Quality) -> list[Span]:
    seconds = stretch[1] - stretch[0]
    if seconds < SHORTEST_PHRASE:
        return [stretch]
    may_be_one = seconds <= _LONGEST_SIGN
    survey = SpanScorer(stretch, quality, may_be_one=may_be_one)
    for _ in range(_ROUNDS):
        hoped = survey.hoped_gains()
        rival = [int(hoped.argmax())] if may_be_one else []
        if not survey.measure([*best_tiling(survey.pairs, hoped)[1], *rival]):
            break

    gains = survey.measured_gains()
    total, chosen = best_tiling(survey.pairs, gains)
    as_one = gains.max() + _SPLIT_COST + _SPLIT_COST_A_SECOND * seconds
    if not chosen or (may_be_one and total <= as_one):
        return [stretch]
    return survey.spans(chosen)


def best_tiling(
    pairs: Sequence[tuple[int, int]], gains: NDArray[np.floating]
) -> tuple[float, list[int]]:
    """The pairs that do not overlap and gain the most. They must come in order of their ends."""
    best, last = [0.0], [-1]
    for index, ((start, end), gain) in enumerate(zip(pairs, gains.tolist(), strict=True)):
        while len(best) <= end:
            best.append(best[-1])
            last.append(last[-1])
        if best[start] + gain > best[end]:
            best[end], last[end] = best[start] + gain, index
    chosen, end = [], len(best) - 1
    while last[end] >= 0:
        chosen.append(last[end])
        end = pairs[last[end]][0]
    return best[-1], chosen[::-1]


class SpanScorer:
    """Every span that may be a sign, as a pair of ticks, and what is known of its quality."""

    def __init__(self, stretch: Span, quality: Quality, *, may_be_one: bool) -> None:
        ticks = round((stretch[1] - stretch[0]) / _TICK)
        self._quality = quality
        self._moments: list[float] = np.linspace(*stretch, ticks + 1).tolist()
        whole = [(0, ticks)] if may_be_one else []
        pairs = [(end - n, end) for end in range(ticks + 1) for n in _SIGN_TICKS if n <= end]
        places = {pair: place for place, pair in enumerate(dict.fromkeys(pairs + whole))}
        self.pairs = list(places)
        self._starts, self._ends = np.array(self.pairs).T.copy()
        self._lengths = self._ends - self._starts
        self._longest = int(self._lengths.max())
        self._measured = np.full(len(places), -np.inf)
        self._weights, self._sums, self._nearest = np.zeros((3, len(places)))
        self.measure([places[pair] for pair in _lattice(ticks) + whole])

    def spans(self, places: Sequence[int]) -> list[Span]:
        pairs = (self.pairs[place] for place in places)
        return [(self._moments[start], self._moments[end]) for start, end in pairs]

    def measure(self, places: Sequence[int]) -> bool:
        """False if all of them had been measured."""
        new = sorted({place for place in places if self._measured[place] == -np.inf})
        if new:
            self._measured[new] = self._quality(self.spans(new))
        for place in new:
            self._tell_neighbours(place)
        return bool(new)

    def measured_gains(self) -> NDArray[np.floating]:
        return self._gains(self._measured)

    def hoped_gains(self) -> NDArray[np.floating]:
        """The less a span overlaps a measured one, the more it may surpass its neighbours."""
        hoped = self._sums / self._weights + _HOPE * (1 - self._nearest)
        return self._gains(np.where(self._measured > -np.inf, self._measured, hoped))

    def _gains(self, quality: NDArray[np.floating]) -> NDArray[np.floating]:
        tick = self._moments[1] - self._moments[0]
        return np.asarray((quality - _FILLER) * self._lengths * tick - _SIGN_COST)

    def _tell_neighbours(self, place: int) -> None:
        start, end = self.pairs[place]
        near = slice(*self._ends.searchsorted([start + 1, end + self._longest]))
        shared = np.minimum(self._ends[near], end) - np.maximum(self._starts[near], start)
        overlap = np.maximum(shared, 0) / (self._lengths[near] + (end - start) - shared)
        weights = overlap**_NEIGHBOUR_FOCUS
        self._weights[near] += weights
        self._sums[near] += weights * self._measured[place]
        np.maximum(self._nearest[near], overlap, out=self._nearest[near])


def _lattice(ticks: int) -> list[tuple[int, int]]:
    pairs = []
    for length, stride in _LATTICE.items():
        room = ticks - length
        if room >= 0:
            steps = -(-room // stride)
            starts = (round(room * step / max(steps, 1)) for step in range(steps + 1))
            pairs += [(start, start + length) for start in starts]
    return pairs
