"""Where words start in the sound of a voice that does not say.

espeak-ng reads the same words and does say. Dynamic time warping carries its times over.
"""

from collections.abc import Sequence
from functools import cache

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from sonqol.speech.audio import RATE, Samples
from sonqol.speech.synthesis.voices.base import Speech

Reals = NDArray[np.float64]

_HOP, _WINDOW = RATE // 100, 640
_BANDS, _COEFFICIENTS = 26, 9
_PAUSE_DB = 38
_WARP_COST = 0.1


def align(samples: Samples, guide: Speech) -> Sequence[float]:
    """The second at which each of the guide's words starts in `samples`."""
    assert guide.starts is not None
    heard, heard_times = _features(samples)
    known, known_times = _features(guide.samples)
    # At one length, the best path stays near the diagonal however fast either voice speaks.
    stretched = np.linspace(0, len(known) - 1, len(heard)).round().astype(int)
    path = _warp(heard @ -known[stretched].T)
    frames = np.searchsorted(known_times[stretched][path], guide.starts)
    return [float(second) for second in heard_times[np.minimum(frames, len(heard) - 1)]]


@cache
def _mel_filters() -> Reals:
    mels = np.log1p(np.fft.rfftfreq(_WINDOW, 1 / RATE) / 700)
    centres, spacing = np.linspace(np.log1p(200 / 700), np.log1p(10), _BANDS, retstep=True)
    return np.maximum(1 - abs(mels[:, None] - centres) / spacing, 0)


def _features(samples: Samples) -> tuple[Reals, Reals]:
    """Unit cepstral vectors and their times. Pauses are left out: voices place them differently."""
    frames = sliding_window_view(np.pad(samples, _WINDOW // 2), _WINDOW)[::_HOP]
    bands = abs(np.fft.rfft(frames * np.hanning(_WINDOW))) ** 2 @ _mel_filters()
    energy = bands.sum(axis=1)
    sounding = energy >= energy.max() * 10 ** (-_PAUSE_DB / 10)
    levels = np.log(bands[sounding] + bands.mean(axis=0) * 1e-2 + 1e-12)
    basis = np.cos(np.outer(np.arange(_BANDS) + 0.5, np.arange(_COEFFICIENTS)) * np.pi / _BANDS)
    cepstra = levels @ basis
    padded = np.pad(cepstra, ((2, 2), (0, 0)), mode="edge")
    features = np.hstack([cepstra - cepstra.mean(axis=0), padded[4:] - padded[:-4]])
    features /= np.sqrt(features.std(axis=0)) + 1e-9
    features /= np.linalg.norm(features, axis=1, keepdims=True) + 1e-9
    return features, np.flatnonzero(sounding) * _HOP / RATE


def _warp(costs: Reals) -> NDArray[np.intp]:
    """For each row, the column on the cheapest path that advances 0 to 3 columns a row."""
    rows, columns = costs.shape
    penalties = _WARP_COST * np.array([1, 0, 1, 3])[:, None]
    total = np.r_[0.0, np.full(columns - 1, np.inf)]
    steps = np.zeros((rows, columns), np.int8)
    options = np.full((len(penalties), columns), np.inf)
    for row in range(1, rows):
        for step in range(min(len(penalties), columns)):
            options[step, step:] = total[: columns - step]
        priced = options + penalties
        steps[row] = priced.argmin(axis=0)
        total = priced.min(axis=0) + costs[row]
    path = np.full(rows, columns - 1)
    for row in range(rows - 1, 0, -1):
        path[row - 1] = path[row] - steps[row, path[row]]
    return path
