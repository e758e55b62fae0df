"""A sentence as sound in one voice: its passages, their pitch, and a tone for each gap."""

from collections.abc import Sequence

import numpy as np

from sonqol.domain.sentence import Mood, Sentence
from sonqol.speech.audio import RATE, Samples
from sonqol.speech.synthesis.alignment import align
from sonqol.speech.synthesis.script import Passage, passages
from sonqol.speech.synthesis.voices.base import Speech, Voice, VoiceError
from sonqol.speech.synthesis.voices.espeak import Espeak

GAP_TONE_HZ = 880

_PEAK = 0.8
_SILENCE = np.zeros(RATE // 8, np.float32)
_SLOWEST_S_PER_CHARACTER = 0.5
# Neutral words that every language can read.
_COUNTING = ("27", "364.")


class Renderer:
    def __init__(self) -> None:
        self._levels: dict[tuple[Voice, str], float | None] = {}

    def render(self, voice: Voice, sentence: Sentence, language: str) -> Samples:
        script = passages(sentence, voice.longest)
        worded = [passage for passage in script if passage.words]
        spoken = voice.say([passage.words for passage in worded], language) if worded else []
        if not isinstance(voice, Espeak):
            _check(worded, spoken)
        if sentence.contour and spoken:
            sounds = iter(self._intoned(voice, worded, spoken, sentence, language))
        else:
            sounds = (speech.samples for speech in spoken)
        pieces = [_SILENCE]
        for passage in script:
            pieces += [_levelled(next(sounds)) if passage.words else _gap_tone(), _SILENCE]
        return np.concatenate([*pieces, _SILENCE])

    def _intoned(
        self,
        voice: Voice,
        script: Sequence[Passage],
        spoken: Sequence[Speech],
        sentence: Sentence,
        language: str,
    ) -> list[Samples]:
        from sonqol.speech.synthesis.intonation import (  # Praat takes a while to load.
            impose,
            level_hz,
        )

        # A voice's level must not rise with an exclamation, so it is measured on neutral words.
        if voice.local and (voice, language) not in self._levels:
            self._levels[voice, language] = level_hz(voice.say([_COUNTING], language)[0].samples)
        level = self._levels.get((voice, language)) or level_hz(
            np.concatenate([speech.samples for speech in spoken])
        )
        if level is None:
            return [speech.samples for speech in spoken]
        timed = zip(script, spoken, self._starts(script, spoken, language), strict=True)
        return [
            impose(
                speech.samples,
                starts,
                passage.semitones,
                level,
                _closing_mood(sentence) if passage is script[-1] else None,
            )
            for passage, speech, starts in timed
        ]

    def _starts(
        self, script: Sequence[Passage], spoken: Sequence[Speech], language: str
    ) -> list[Sequence[float]]:
        told = [speech.starts for speech in spoken if speech.starts is not None]
        if len(told) == len(spoken):
            return told
        guides = Espeak().say([passage.words for passage in script], language)
        return [align(speech.samples, guide) for speech, guide in zip(spoken, guides, strict=True)]


def _closing_mood(sentence: Sentence) -> Mood:
    """A text may ask in one of its sentences, and still end in a statement."""
    return Mood.STATEMENT if sentence.text.endswith(".") else sentence.mood


def _check(script: Sequence[Passage], spoken: Sequence[Speech]) -> None:
    for passage, speech in zip(script, spoken, strict=True):
        if not abs(speech.samples).max(initial=0) > 1e-3:
            raise VoiceError("It gave only silence.")
        if len(speech.samples) / RATE > 5 + _SLOWEST_S_PER_CHARACTER * len(passage.text):
            raise VoiceError("It said far more than the text.")


def _levelled(samples: Samples) -> Samples:
    return samples * np.float32(_PEAK / max(float(abs(samples).max(initial=0)), 1e-2))


def _gap_tone() -> Samples:
    """Soft, and far above any voice, so that nobody takes it for a word."""
    times = np.arange(int(0.4 * RATE)) / RATE
    tone = 0.12 * np.sin(2 * np.pi * GAP_TONE_HZ * times) * np.hanning(len(times)) ** 0.5
    return np.asarray(tone, np.float32)
