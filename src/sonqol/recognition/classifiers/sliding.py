"""`lstm-1024`'s way to find words where the hands never drop: a window that slides."""

from collections.abc import Sequence
from itertools import groupby, pairwise

import numpy as np

from sonqol.recognition.segmentation.tiling import Span
from sonqol.recognition.track import Floats

THRESHOLD = 0.8
_STRIDE = 0.2
_WINDOW = 0.6
"""Of a long sign's length."""
_SHORTEST_PHRASE = 1.3
"""In long signs."""
_FEWEST_WINDOWS = 2
_DOUBT = -1


def sliding_windows(stretch: Span, sign_seconds: float) -> list[Span]:
    """None for a stretch that is short enough to be one sign."""
    start, end = stretch
    if end - start < sign_seconds * _SHORTEST_PHRASE:
        return []
    length = sign_seconds * _WINDOW
    firsts = np.linspace(start, end - length, round((end - start - length) / _STRIDE) + 1)
    return [(float(first), float(first + length)) for first in firsts]


def cut_at_changes(stretch: Span, windows: Sequence[Span], probabilities: Floats) -> list[Span]:
    """A piece for each run of windows that pass the threshold with one sign.

    A whole window's length without one is a piece too, since it may be a sign outside the pack.
    """
    labels = np.where(probabilities.max(axis=1) >= THRESHOLD, probabilities.argmax(axis=1), _DOUBT)
    middles, length = np.mean(windows, axis=1), windows[0][1] - windows[0][0]
    runs: list[tuple[int, float, float]] = []
    for label, places in groupby(range(len(labels)), key=labels.__getitem__):
        times = middles[list(places)]
        if times[-1] - times[0] >= length if label == _DOUBT else len(times) >= _FEWEST_WINDOWS:
            first = runs.pop()[1] if runs and runs[-1][0] == label else times[0]
            runs.append((label, first, times[-1]))
    cuts = [float(before[2] + after[1]) / 2 for before, after in pairwise(runs)]
    return list(pairwise([stretch[0], *cuts, stretch[1]]))
