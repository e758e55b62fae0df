"""`sonqol train encoder`, from samples to a calibrated ONNX file."""

import hashlib
import zlib
from collections.abc import Sequence
from pathlib import Path
from typing import cast

import torch

from sonqol.datasets.clip import Sample
from sonqol.domain.errors import InvalidInputError
from sonqol.evaluation.trials import cases_of
from sonqol.files import write_atomically
from sonqol.recognition.features.hands import STEPS
from sonqol.recognition.features.vectors import FEATURES
from sonqol.recognition.matching.calibration import Calibration
from sonqol.recognition.matching.encoder import Encoder, LearnedEncoder, PlainEncoder
from sonqol.training.encoder.calibration import UNFITTED, fit_calibration
from sonqol.training.encoder.ensemble import ensemble
from sonqol.training.encoder.learning import encoder_learner
from sonqol.training.encoder.network import SignClassifier
from sonqol.training.export import to_onnx
from sonqol.training.loop import Checkpoint, OnStep, fit

MEMBERS = 2
"""Networks trained apart. Two small ones read strangers better than either does alone."""
_HELD_OUT_SHARE = 0.06
_FEWEST_HELD_OUT = 3


def split_by_sign(samples: Sequence[Sample]) -> tuple[list[Sample], list[Sample]]:
    """The samples to learn from, and those of the signs kept back to calibrate on.

    A corpus's `test` split is in neither.
    """
    usable = [sample for sample in samples if sample.clip.split != "test"]
    signers: dict[str, set[object]] = {}
    for sample in usable:
        signers.setdefault(str(sample.clip.gloss), set()).add(sample.clip.signer or sample)
    shared = [sign for sign, people in signers.items() if len(people) > 1]
    count = max(round(len(signers) * _HELD_OUT_SHARE), _FEWEST_HELD_OUT)
    if len(shared) < count or len(signers) < 2 * count:
        raise InvalidInputError(
            f"Training needs at least {2 * count} signs, {count} of them by two or more signers."
        )
    held_out = set(sorted(shared, key=lambda sign: zlib.crc32(sign.encode()))[:count])
    return (
        [sample for sample in usable if str(sample.clip.gloss) not in held_out],
        [sample for sample in usable if str(sample.clip.gloss) in held_out],
    )


def train_encoder(
    samples: Sequence[Sample], out: Path, epochs: int, seed: int, on_step: OnStep
) -> None:
    """An interrupted run carries on from checkpoints beside `out`.

    `on_step` counts the epochs of all the members.
    """
    digest = hashlib.sha256(repr((epochs, seed)).encode())
    for sample in samples:
        digest.update(str(sample.clip.gloss).encode() + sample.example.track.points.tobytes())
    saves = [out.with_suffix(f".checkpoint{member}") for member in range(MEMBERS)]

    def trained(member: int) -> bytes:
        network, _ = fit(
            lambda: encoder_learner(samples, epochs),
            epochs,
            seed + member,
            lambda done, loss: on_step(member * epochs + done, loss),
            Checkpoint(saves[member], digest.hexdigest()),
        )
        cast(SignClassifier, network).keep_only_crowd()
        return to_onnx(network, torch.zeros(2, STEPS, 2, FEATURES))

    write_atomically(out, ensemble([trained(member) for member in range(MEMBERS)]))
    for path in saves:
        path.unlink()


def calibrate(path: Path | None, held_out: Sequence[Sample], cache: Path) -> Calibration:
    """For the encoder at `path` or, with none, for matching without an encoder."""
    encoder: Encoder = LearnedEncoder(path, cache, UNFITTED) if path else PlainEncoder(UNFITTED)
    return fit_calibration([cases_of(encoder, held_out)])
