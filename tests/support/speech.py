"""Sentences to speak, and a pitch meter that shares no code with the speaker."""

import io
import wave
from contextlib import suppress

import av
import numpy as np
import parselmouth
from parselmouth.praat import call

from sonqol.domain.sentence import Mood, Sentence, WordPitch, Writer

RATE = 16_000
# Praat has no Kazakh. Tatar is near enough to find the words by, once four letters are changed.
_AS_TATAR = str.maketrans("қғұі", "кгуе")
_PRAAT_LANGUAGES = {"kk": "Tatar", "ko": "Korean", "en": "English (America)"}


def sentence(text, language="kk", semitones=(), mood=Mood.STATEMENT):
    contour = tuple(map(WordPitch, text.split(), semitones, strict=False))
    return Sentence(text, language, mood, Writer.RULES, contour=contour)


def samples_of(note):
    resampler = av.AudioResampler("flt", "mono", RATE)
    with av.open(io.BytesIO(note)) as container:
        frames = [
            piece for frame in container.decode(audio=0) for piece in resampler.resample(frame)
        ]
    return np.concatenate([frame.to_ndarray()[0] for frame in frames]).astype(np.float64)


def seconds_of(note):
    return len(samples_of(note)) / RATE


def wav(samples, rate=RATE, channels=1):
    stream = io.BytesIO()
    with wave.open(stream, "wb") as file:
        file.setparams((channels, 2, rate, 0, "NONE", ""))
        file.writeframes(
            np.repeat(np.clip(samples, -1, 1) * 32767, channels).astype("<i2").tobytes()
        )
    return stream.getvalue()


def pitch_track(samples):
    """Times, and semitones above 100 Hz, of the voiced frames, by the YIN method."""
    window, shortest, longest, hop = 400, RATE // 500, RATE // 60, RATE // 200
    frames = np.lib.stride_tricks.sliding_window_view(samples, window + longest)[::hop]
    lags = np.arange(1, longest)
    differences = np.transpose(
        [((frames[:, :window] - frames[:, lag : lag + window]) ** 2).sum(axis=1) for lag in lags]
    )
    normalised = differences * lags / (differences.cumsum(axis=1) + 1e-12)
    times, pitches = [], []
    for index, row in enumerate(normalised):
        dips = (
            np.flatnonzero((row[1:-1] < 0.2) & (row[1:-1] < row[:-2]) & (row[1:-1] <= row[2:])) + 1
        )
        dips = dips[dips >= shortest]
        if len(dips) and frames[index, :window].std() > 0.02:
            before, at, after = row[dips[0] - 1 : dips[0] + 2]
            period = lags[dips[0]] + (before - after) / (2 * (before - 2 * at + after))
            times.append((index * hop + (window + period) / 2) / RATE)
            pitches.append(12 * np.log2(RATE / period / 100))
    return np.array(times), np.array(pitches)


def word_spans(samples, words, language):
    """By Praat's own forced aligner, from the sound alone. None if it loses a word."""
    # Praat runs some words together, unless commas part them.
    for separator in (" ", ", "):
        text = separator.join(word.strip(".,?!") for word in words).lower().translate(_AS_TATAR)
        with suppress(parselmouth.PraatError):
            if len(spans := _aligned(samples, text, language)) == len(words):
                return spans
    return None


def _aligned(samples, text, language):
    sound = parselmouth.Sound(samples, RATE)
    grid = call(sound, "To TextGrid", "text", "")
    call(grid, "Set interval text", 1, 1, text)
    synthesizer = call("Create SpeechSynthesizer", _PRAAT_LANGUAGES[language], "Male1")
    call(synthesizer, "Speech output settings", RATE, 0.01, 1.0, 1.0, 150, "IPA")
    aligned = call([sound, grid, synthesizer], "To TextGrid (align)", 1, 1, 1, -35, 0.1, 0.1)
    return [
        tuple(call(aligned, f"Get {end} time of interval", 3, index) for end in ("start", "end"))
        for index in range(1, call(aligned, "Get number of intervals", 3) + 1)
        if call(aligned, "Get label of interval", 3, index).strip()
    ]


def word_pitches(note, spoken):
    """Each word's median pitch in the note, in semitones above 100 Hz; NaN where unmeasured."""
    samples, words = samples_of(note), spoken.text.split()
    spans = word_spans(samples, words, spoken.language)
    if spans is None:
        return np.full(len(words), np.nan)
    times, pitches = pitch_track(samples)
    voiced = [pitches[(times >= start) & (times < end)] for start, end in spans]
    return np.array([np.median(frames) if len(frames) else np.nan for frames in voiced])


def pitch_errors(note, spoken):
    """Each word's distance from its marked pitch, once the voice's level is taken away."""
    offsets = word_pitches(note, spoken) - [pitch.semitones for pitch in spoken.contour]
    return abs(offsets - np.median(offsets))


def hertz_of(note):
    return 100 * 2 ** (np.median(pitch_track(samples_of(note))[1]) / 12)
