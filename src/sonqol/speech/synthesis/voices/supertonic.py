"""Supertonic 3: one neural voice for Korean and thirty other languages, on its makers' library."""

from collections.abc import Sequence
from pathlib import Path

from sonqol.speech.audio import resample
from sonqol.speech.hub import HubModel
from sonqol.speech.synthesis.voices.base import Speech, VoiceError, Words

_MODEL = "supertonic-3"
_STYLE = "F1"
CONFIG = "onnx/tts.json"
_NETWORKS = ("duration_predictor", "text_encoder", "vector_estimator", "vocoder")

# Stated here because importing the library loads ONNX Runtime; a test keeps them in step.
LANGUAGES = frozenset(
    "ar bg cs da de el en es et fi fr hi hr hu id it ja ko lt lv nl pl pt ro ru sk sl sv tr uk vi".split()  # noqa: E501, SIM905
)
ON_HUB = HubModel(
    _MODEL,
    f"supertone-oss-archive/{_MODEL}",
    (
        CONFIG,
        "onnx/unicode_indexer.json",
        f"voice_styles/{_STYLE}.json",
        *(f"onnx/{network}.onnx" for network in _NETWORKS),
    ),
    optional=("LICENSE",),
    revision="aafc6e32416a594460b32413efc49d7fe4ce6d46",
)


class Supertonic:
    name = _MODEL
    longest = 120
    local = True

    def __init__(self, directory: Path) -> None:
        from supertonic import TTS

        self._engine = TTS(_MODEL, directory, auto_download=False, intra_op_num_threads=1)
        styles = self._engine.voice_style_names
        self._style = self._engine.get_voice_style(_STYLE if _STYLE in styles else styles[0])

    def say(self, passages: Sequence[Words], language: str) -> list[Speech]:
        return [self._say(" ".join(words), language) for words in passages]

    def _say(self, text: str, language: str) -> Speech:
        _, unknown = self._engine.model.text_processor.validate_text(text)
        if any(character.isalnum() for character in unknown):
            raise VoiceError("The text has letters that this voice lacks.")
        readable = text.translate(dict.fromkeys(map(ord, unknown), " "))
        sound, _ = self._engine.synthesize(readable, self._style, lang=language)
        return Speech(resample(sound[0], self._engine.sample_rate))
