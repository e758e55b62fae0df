"""How each recipe's network learns from labelled sequences."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from sonqol.recognition.classifiers.config import Recipe
from sonqol.recognition.classifiers.features import windows
from sonqol.recognition.matching.descriptor import VOTING_WINDOWS
from sonqol.recognition.track import Floats
from sonqol.training.loop import Learner, device, low_precision
from sonqol.training.signs import networks
from sonqol.training.signs.augmentation import augmented

Labelled = tuple[Floats, int]
"""A sign's frames, and the network's output that stands for it."""
Batch = tuple[Tensor, Tensor]

_LOOSEST_END = 0.25
_FEWEST_BATCHES = 4
_CLIPS_MEASURED = 128


@dataclass(frozen=True)
class Method:
    network: Callable[[int, int], nn.Module]
    epochs: int
    windows_per_clip: int
    """In each epoch."""
    batch: int = 32
    rate: float = 1e-3
    weight_decay: float = 0
    slows_on_plateau: bool = False
    augment: Callable[[Floats, np.random.Generator], Floats] | None = None


METHODS = {
    Recipe.LSTM_AUGMENTED: Method(networks.lstm_augmented, 100, 4, augment=augmented),
    Recipe.LSTM_1024: Method(networks.lstm_1024, 60, 1, batch=16),
    Recipe.BILSTM_FLOW: Method(
        networks.bilstm_flow, 250, 4, weight_decay=5e-4, slows_on_plateau=True
    ),
    Recipe.CRNN: Method(networks.crnn, 200, 2),
}


def sign_learner(
    method: Method, signs: int, learned: Sequence[Labelled], held_out: Sequence[Labelled]
) -> Learner[Batch]:
    mean = np.mean([frames.mean(axis=0) for frames, _ in learned], axis=0)
    network = nn.Sequential(networks.Centred(torch.tensor(mean)), method.network(len(mean), signs))
    optimiser = torch.optim.Adam(
        network.parameters(), method.rate, weight_decay=method.weight_decay, fused=True
    )
    plateau = torch.optim.lr_scheduler.ReduceLROnPlateau(optimiser, factor=0.5)

    def logits(inputs: Tensor) -> Tensor:
        with low_precision():
            outputs: Tensor = network(inputs.to(device()))
        return outputs.float().cpu()

    def measure() -> dict[str, float]:
        some = held_out[:: len(held_out) // _CLIPS_MEASURED + 1]
        if not some:
            return {}
        inputs, labels = _stacked([(windows(f, VOTING_WINDOWS[:1])[0], sign) for f, sign in some])
        read = logits(inputs)
        return {
            "held-out loss": functional.cross_entropy(read, labels).item(),
            "held-out accuracy": (read.argmax(dim=1) == labels).float().mean().item(),
        }

    return Learner(
        network,
        lambda random: _batches(method, learned, random),
        lambda batch: functional.cross_entropy(logits(batch[0]), batch[1]),
        [optimiser],
        [plateau] if method.slows_on_plateau else [],
        longest_gradient=1.0,
        measure=measure,
    )


def _batches(
    method: Method, learned: Sequence[Labelled], random: np.random.Generator
) -> Iterator[Batch]:
    def drawn(frames: Floats) -> Floats:
        first, last = random.uniform(0, _LOOSEST_END, 2)
        window: Floats = windows(frames, [(first, 1 - last)])[0]
        return method.augment(window, random) if method.augment else window

    # A handful of clips still gets several steps an epoch.
    count = len(learned) * method.windows_per_clip
    steps = max(-(-count // method.batch), _FEWEST_BATCHES)
    size = min(max(-(-count // steps), 2), method.batch)
    order = np.concatenate(
        [random.permutation(len(learned)) for _ in range(method.windows_per_clip)]
    )
    for places in np.resize(order, (steps, size)):
        yield _stacked([(drawn(learned[place][0]), learned[place][1]) for place in places])


def _stacked(rows: Sequence[Labelled]) -> Batch:
    inputs, labels = zip(*rows, strict=True)
    return torch.from_numpy(np.stack(inputs)), torch.tensor(labels)
