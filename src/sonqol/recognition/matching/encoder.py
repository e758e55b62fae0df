"""Windows of signing as unit vectors that are close when the sign is the same."""

import hashlib
from abc import ABC, abstractmethod
from pathlib import Path
from typing import NamedTuple

import numpy as np

from sonqol.domain.errors import SetupError
from sonqol.inference.runtime import load_network
from sonqol.recognition.features.hands import STEPS
from sonqol.recognition.features.vectors import (
    FEATURES,
    first_hand_leads,
    leading_hand_first,
    swapped,
)
from sonqol.recognition.matching.calibration import Calibration
from sonqol.recognition.matching.warping import weighted
from sonqol.recognition.track import Floats

FOLDER = Path(__file__).with_name("data")
SHIPPED = FOLDER / "encoder.onnx"
PLAIN_CALIBRATION = FOLDER / "plain.json"

_BATCH = 4
"""Of every call, because each change of size makes the runtime plan again."""


class Encoding(NamedTuple):
    embedding: Floats
    wholeness: Floats
    """The log-odds that the window holds exactly one sign."""
    crowding: Floats
    """The window's similarity to the nearest signs that the encoder was trained on."""


class Encoder(ABC):
    """The same for a sign and its mirror image, whatever the subclass computes."""

    def __init__(self, identity: str, calibration: Calibration) -> None:
        self.identity = identity
        self.calibration = calibration

    def encode(self, features: Floats) -> Encoding:
        """Read each window with its leading hand first or, in doubt, both ways."""
        leads = first_hand_leads(features)
        shares = np.concatenate([leads, 1 - leads])
        needed = np.flatnonzero(shares)
        outputs = self._run(np.concatenate([features, swapped(features)])[needed])
        both = np.zeros((len(shares), outputs.shape[1]), np.float32)
        both[needed] = outputs * shares[needed, None]
        return _encoding(both[: len(features)] + both[len(features) :])

    def encode_roughly(self, features: Floats) -> Encoding:
        """Read each window one way only: enough to find words, though not to name them."""
        return _encoding(self._run(leading_hand_first(features)))

    @abstractmethod
    def _run(self, features: Floats) -> Floats:
        """A row for each window: its embedding, then its wholeness and crowding."""


class LearnedEncoder(Encoder):
    """An ONNX file with one output for each member of an ensemble."""

    def __init__(self, path: Path, cache: Path, calibration: Calibration) -> None:
        super().__init__(hashlib.sha256(path.read_bytes()).hexdigest(), calibration)
        self._network = load_network(path, cache, shape=(_BATCH, STEPS, 2, FEATURES))

    def _run(self, features: Floats) -> Floats:
        padded = np.resize(features, (-(-len(features) // _BATCH), _BATCH, *features.shape[1:]))
        members = np.concatenate([self._network(batch) for batch in padded], axis=1)
        outputs = np.hstack([*members[..., :-2], members[..., -2:].mean(axis=0)])
        return outputs[: len(features)]


class PlainEncoder(Encoder):
    """Shaped features averaged over quarters of the window. Nothing in it was learned."""

    def __init__(self, calibration: Calibration) -> None:
        super().__init__("plain", calibration)

    def _run(self, features: Floats) -> Floats:
        steps = weighted(features)
        quarters = steps.reshape(len(steps), 4, -1, *steps.shape[2:]).mean(axis=2)
        return np.pad(unit(quarters.reshape(len(steps), -1)), ((0, 0), (0, 2)))


def load_encoder(setting: str, cache: Path) -> Encoder:
    """`shipped`, `off`, or an ONNX file with its calibration beside it."""
    if setting == "off":
        return PlainEncoder(Calibration.model_validate_json(PLAIN_CALIBRATION.read_bytes()))
    path = SHIPPED if setting == "shipped" else Path(setting).expanduser()
    try:
        calibration = Calibration.model_validate_json(path.with_suffix(".json").read_bytes())
        return LearnedEncoder(path, cache, calibration)
    except (OSError, ValueError, RuntimeError) as error:
        raise SetupError(
            f"SONQOL_ENCODER is {setting!r}. Set it to shipped, to off, or to an .onnx file from"
            " `sonqol train encoder` with its .json file beside it."
        ) from error


def _encoding(outputs: Floats) -> Encoding:
    return Encoding(unit(outputs[:, :-2]), outputs[:, -2], outputs[:, -1])


def unit(vectors: Floats) -> Floats:
    return np.asarray(vectors / (np.linalg.norm(vectors, axis=-1, keepdims=True) + 1e-9))
