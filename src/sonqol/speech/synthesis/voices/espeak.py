"""espeak-ng: a plain voice for a hundred languages, and the phonemes that Piper reads."""

import json
import re
import subprocess
import sys
import unicodedata
from base64 import b64decode
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import espeakng_loader
import numpy as np

from sonqol.speech.audio import resample
from sonqol.speech.synthesis.voices.base import Speech, VoiceError, Words

_PROGRAM = Path(__file__).with_name("espeak_process.py")
_TIMEOUT_S = 30
_LANGUAGE_SWITCH = re.compile(r"\([^)]*\)")
_OWN_CODES = {"zh": "cmn", "no": "nb"}


class Espeak:
    name = "espeak-ng"
    longest = 300
    local = True

    def say(self, passages: Sequence[Words], language: str) -> list[Speech]:
        answer = _run("speak", [" ".join(words) for words in passages], language)
        spoken = []
        for words, result in zip(passages, answer["results"], strict=True):
            sound = np.frombuffer(b64decode(result["sound"]), np.int16).astype(np.float32)
            sound /= 2**15
            seconds = len(sound) / answer["rate"]
            starts = _starts(words, result["words"], seconds)
            spoken.append(Speech(resample(sound, answer["rate"]), starts))
        return spoken


def phonemes(texts: Sequence[str], language: str) -> list[str]:
    """Each text in the International Phonetic Alphabet, without its punctuation."""
    results = _run("phonemes", texts, language)["results"]
    return [" ".join(_LANGUAGE_SWITCH.sub("", result).split()) for result in results]


def _starts(words: Words, events: list[tuple[int, float]], seconds: float) -> list[float]:
    """A number raises several events, and a word that leans on its neighbour raises none."""
    offsets = np.cumsum([0, *(len(word) + 1 for word in words)])
    heard = {len(words): seconds}
    for position, second in events:
        heard.setdefault(max(int(np.searchsorted(offsets, position, "right")) - 1, 0), second)
    heard.setdefault(0, 0.0)
    known = sorted(index for index in heard if index <= len(words))
    # Decomposed, Hangul has about a letter for each sound.
    sounds = np.cumsum([0, *(len(unicodedata.normalize("NFD", word)) for word in words)])
    starts = np.interp(sounds[:-1], sounds[known], [heard[index] for index in known])
    return [float(start) for start in np.maximum.accumulate(starts)]


def _run(job: str, texts: Sequence[str], language: str) -> Any:
    request = {
        "library": espeakng_loader.get_library_path(),
        "language": _OWN_CODES.get(language, language),
        "job": job,
        "texts": list(texts),
    }
    try:
        process = subprocess.run(
            [sys.executable, "-I", "-S", _PROGRAM],
            input=json.dumps(request).encode(),
            cwd=Path(espeakng_loader.get_data_path()).parent,
            capture_output=True,
            timeout=_TIMEOUT_S,
            check=True,
        )
        answer = json.loads(process.stdout)
    except (subprocess.SubprocessError, OSError, ValueError) as error:
        raise VoiceError("espeak-ng could not read this text aloud.") from error
    if answer is None:
        raise VoiceError(f"There is no voice for the language {language!r}.")
    return answer
