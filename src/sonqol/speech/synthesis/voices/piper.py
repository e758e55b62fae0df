"""Piper voices: one VITS network that reads espeak-ng's phonemes."""

import json
import re
import unicodedata
from collections.abc import Sequence
from difflib import SequenceMatcher
from pathlib import Path
from typing import Any

import numpy as np

from sonqol.speech.audio import resample
from sonqol.speech.synthesis.voices import espeak
from sonqol.speech.synthesis.voices.base import Speech, VoiceError, Words

_START, _PAD, _END = "^", "_", "$"
_CLAUSE_END = re.compile(r"([,;:.?!])\W*$")
# A serialised graph node: its output's name, its own name, and the operator Ceil.
_CEIL = b"\x22\x04Ceil"
_NODE_NAMES = re.compile(rb"\x12[\x01-\x7f]([!-~]+)\x1a[\x01-\x7f][!-~]+\Z")


def read_config(network: Path) -> Any:
    return json.loads(network.with_name(f"{network.name}.json").read_bytes())


def language_of(network: Path) -> str:
    config = read_config(network)
    code: str = config.get("language", {}).get("family") or config["espeak"]["voice"]
    return code.partition("-")[0]


class Piper:
    longest = 300
    local = True

    def __init__(self, network: Path, speaker: int | None = None) -> None:
        import onnxruntime

        self.name = network.stem
        self._config = config = read_config(network)
        if config.get("phoneme_type", "espeak") != "espeak":
            raise VoiceError(f"{network.name} does not read espeak-ng's phonemes.")
        inference = {"noise_scale": 0.667, "length_scale": 1, "noise_w": 0.8}
        scales = [config.get("inference", {}).get(key, value) for key, value in inference.items()]
        self._settings: dict[str, Any] = {"scales": np.array(scales, np.float32)}
        if config["num_speakers"] > 1:
            chosen = config.get("default_speaker_id", 0) if speaker is None else speaker
            self._settings["sid"] = np.array([chosen], np.int64)
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        options.log_severity_level = 3
        self._session = onnxruntime.InferenceSession(
            _telling_durations(network.read_bytes()), options, ["CPUExecutionProvider"]
        )

    def say(self, passages: Sequence[Words], language: str) -> list[Speech]:
        texts = {text for words in passages for text in (*words, *_clauses(words))}
        spelled = espeak.phonemes([*texts], self._config["espeak"]["voice"])
        sounds = {
            text: unicodedata.normalize("NFD", phonemes)
            for text, phonemes in zip(texts, spelled, strict=True)
        }
        return [self._say(words, sounds) for words in passages]

    def _say(self, words: Words, sounds: dict[str, str]) -> Speech:
        flowing = " ".join(sounds[clause] + _mark(clause) for clause in _clauses(words))
        table = self._config["phoneme_id_map"]
        ids, id_of_phoneme = [*table[_START], *table[_PAD]], []
        for phoneme in flowing:
            id_of_phoneme.append(len(ids))
            if phoneme in table:
                ids += [*table[phoneme], *table[_PAD]]
        id_of_phoneme.append(len(ids))
        ids += table[_END]

        inputs = {
            "input": np.array([ids], np.int64),
            "input_lengths": np.array([len(ids)], np.int64),
        }
        sound, *durations = self._session.run(None, inputs | self._settings)
        rate = self._config["audio"]["sample_rate"]
        samples = resample(sound.ravel(), rate)
        if not durations or durations[-1].size != len(ids):
            return Speech(samples)
        edges = np.cumsum([0, *durations[-1].ravel()])
        seconds = edges / edges[-1] * sound.size / rate
        firsts = _first_phonemes([sounds[word] for word in words], flowing)
        # A word is already heard in the padding before its first phoneme.
        return Speech(samples, [float(seconds[id_of_phoneme[first] - 1]) for first in firsts])


def _clauses(words: Words) -> list[str]:
    ends = [index + 1 for index, word in enumerate(words[:-1]) if _mark(word)]
    return [" ".join(words[a:b]) for a, b in zip([0, *ends], [*ends, len(words)], strict=True)]


def _mark(text: str) -> str:
    return found[1] if (found := _CLAUSE_END.search(text)) else ""


def _first_phonemes(alone: list[str], flowing: str) -> list[int]:
    """Where each word starts in flowing speech, in which words merge and lose their stress."""
    blocks = SequenceMatcher(None, " ".join(alone), flowing, autojunk=False).get_matching_blocks()
    pairs = [(0, 0), *((a + step, b + step) for a, b, size in blocks for step in (0, size))]
    offsets = np.cumsum([0, *(len(word) + 1 for word in alone[:-1])])
    return [round(place) for place in np.interp(offsets, *np.transpose(pairs))]


def _telling_durations(model: bytes) -> bytes:
    """Add each phoneme's length, the result of the network's only Ceil, to its outputs.

    Protocol buffers merge when joined, so this appends `graph { output { name } }`.
    """
    at = model.find(_CEIL)
    node = _NODE_NAMES.search(model[max(at - 200, 0) : max(at, 0)])
    if node is None or len(node[1]) > 100:
        return model
    addition = node[1]
    for tag in (b"\x0a", b"\x62", b"\x3a"):
        addition = tag + bytes([len(addition)]) + addition
    return model + addition
