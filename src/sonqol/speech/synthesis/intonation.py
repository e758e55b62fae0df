"""Gives each spoken word its pitch, by Praat's pitch-synchronous overlap-add (PSOLA)."""

import threading
from collections.abc import Sequence

import numpy as np
import parselmouth
from numpy.typing import NDArray
from parselmouth.praat import call

from sonqol.domain.sentence import Mood
from sonqol.speech.audio import RATE, Samples

Reals = NDArray[np.float64]

_STEP_S = 0.01
_FLOOR_HZ, _CEILING_HZ = 65.0, 500.0
_WIDEST = 12.0
# How much of the voice's own movement within a word is kept, and at most how many semitones.
_OWN_SHARE, _OWN_LIMIT = 0.4, 1.0
_GLIDE_FRAMES = 5
# The last part of the last word. In Korean, this alone may tell a question from a statement.
_ENDING_SHARE = 0.3
_ENDINGS = {Mood.STATEMENT: -1.5, Mood.REQUEST: -1.5, Mood.QUESTION: 4.5, Mood.EXCLAMATION: -3.0}

_PRAAT = threading.Lock()  # Praat has global state.


def level_hz(samples: Samples) -> float | None:
    """The median pitch, if anything is voiced."""
    with _PRAAT:
        _, hertz = _voiced(_sound(samples).to_pitch(_STEP_S, _FLOOR_HZ, _CEILING_HZ))
    return float(np.median(hertz)) if len(hertz) else None


def impose(
    samples: Samples,
    starts: Sequence[float],
    semitones: Sequence[float],
    level: float,
    ending: Mood | None,
) -> Samples:
    """Move each word's median pitch to its `semitones` from `level`, keeping the timing."""
    with _PRAAT:
        sound = _sound(samples)
        span = max(level * 0.55, 50.0), level * 2
        times, hertz = _voiced(sound.to_pitch(_STEP_S, *span))
        if not len(times):
            return samples
        words = np.maximum(np.searchsorted(starts, times, "right") - 1, 0)
        melody = _melody(12 * np.log2(hertz), words, semitones, ending)
        manipulation = call(sound, "To Manipulation", _STEP_S, *span)
        tier = call("Create PitchTier", "melody", 0, sound.xmax)
        for time, pitch in zip(times, level * 2 ** (melody / 12), strict=True):
            call(tier, "Add point", time, pitch)
        call([manipulation, tier], "Replace pitch tier")
        result = call(manipulation, "Get resynthesis (overlap-add)")
        return np.array(result.values[0, : len(samples)], np.float32)


def _sound(samples: Samples) -> parselmouth.Sound:
    # Praat refuses a sound shorter than three of its longest periods.
    return parselmouth.Sound(np.pad(samples.astype(np.float64), (0, RATE // 10)), RATE)


def _voiced(pitch: parselmouth.Pitch) -> tuple[Reals, Reals]:
    hertz = pitch.selected_array["frequency"]
    return pitch.xs()[hertz > 0], hertz[hertz > 0]


def _melody(
    own: Reals, words: NDArray[np.intp], semitones: Sequence[float], ending: Mood | None
) -> Reals:
    """The pitch of each voiced frame, in semitones from the voice's level."""
    melody = np.empty_like(own)
    for word in np.unique(words):
        within = words == word
        shape = np.clip(
            (own[within] - np.median(own[within])) * _OWN_SHARE, -_OWN_LIMIT, _OWN_LIMIT
        )
        if ending is not None and word == words[-1]:
            tail = np.interp(np.linspace(0, 1, len(shape)), [1 - _ENDING_SHARE, 1], [0, 1])
            shape = shape * (1 - tail) * 0.5 + tail * _ENDINGS[ending]
        target = np.clip(np.nan_to_num(semitones[word]), -_WIDEST, _WIDEST)
        melody[within] = target + shape - np.median(shape)
    padded = np.pad(melody, _GLIDE_FRAMES // 2, mode="edge")
    return np.convolve(padded, np.full(_GLIDE_FRAMES, 1 / _GLIDE_FRAMES), "valid")
