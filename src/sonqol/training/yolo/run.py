"""`yolo-hands` from samples to an ONNX model."""

import hashlib
from pathlib import Path

from sonqol.domain.errors import InvalidInputError
from sonqol.files import write_atomically
from sonqol.training.export import checked_onnx
from sonqol.training.loop import Checkpoint, History, OnStep, fit
from sonqol.training.splits import Split
from sonqol.training.yolo.frames import batch_of, labelled_frames
from sonqol.training.yolo.learning import hand_learner
from sonqol.training.yolo.network import HandDetector

MODEL_FILE = "yolo-hands.onnx"


def train_tracker(
    split: Split,
    directory: Path,
    *,
    size: int,
    epochs: int,
    seed: int,
    start: Path | None = None,
    on_step: OnStep = lambda *_: None,
) -> tuple[History, float]:
    """Write the model into `folder`. Returns the history, and how far ONNX is from torch."""
    learned, held_out = ([f for s in part for f in labelled_frames(s, size)] for part in split[:2])
    if not learned:
        raise InvalidInputError("No frame of the clips to learn from could be labelled.")
    digest = hashlib.sha256(repr((size, seed, len(held_out))).encode())
    digest.update(start.read_bytes() if start else b"")
    for frame in learned:
        digest.update(frame.jpeg.tobytes() + frame.hands.tobytes())
    network, history = fit(
        lambda: hand_learner(learned, held_out, size, epochs, start),
        epochs,
        seed,
        on_step,
        Checkpoint(directory / "checkpoint.pt", digest.hexdigest()),
    )
    assert isinstance(network, HandDetector)
    network.save(directory / "yolo-hands.pt")
    onnx, difference = checked_onnx(network, batch_of([learned[0], learned[-1]], size, None)[0])
    write_atomically(directory / MODEL_FILE, onnx)
    return history, difference
